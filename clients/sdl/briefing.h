/* The lobby's last step before a game: how it is played, or the options of a new room. */
#pragma once

#include "clients/sdl/how_to.h"

typedef enum BriefingChoice {
    BRIEFING_OPEN,
    BRIEFING_PLAY,     /* wherever there is a seat */
    BRIEFING_NEW_ROOM, /* with the chosen options */
    BRIEFING_CLOSED,
} BriefingChoice;

BriefingChoice briefing_show_how_to(AppContext *app, HowTo how_to);
/* The form follows from what the new room's world declares. */
BriefingChoice briefing_show_options(AppContext *app, const Scene *scene, NewRoom *new_room);
