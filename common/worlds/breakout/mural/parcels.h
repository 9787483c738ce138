/* What the tables of a large wall tell each other. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* So long after the map finds that the crowd has won, every panel knows it. */
enum {
    MURAL_NEWS_TICKS = MURAL_PARCEL_DELAY + 2,
};

void mural_send(const void *state, ParcelList *parcels);
bool mural_receive(void *state, const Parcel *parcel);
