/* What the tables of a large wall tell each other. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* So long after the map finds that the crowd has won, every panel knows it. */
enum {
    MURAL_NEWS_TICKS = MURAL_PARCEL_DELAY + 2,
};

/* In each step of play: notes what the teams have gained here, if it is time to tell the map. */
void mural_count_gains(Mural *game);

void mural_send(const void *state, ParcelList *parcels);
bool mural_receive(void *state, const Parcel *parcel);
