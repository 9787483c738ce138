/* An audience's channels, one for each table. For this folder alone. */
#pragma once

#include "server/audience/state.h"

/* Opens it if it is new. It then stays as long as the audience, so a viewer may point to it. */
TableChannel *audience_channel(Audience *audience, uint32_t table);
void audience_free_channels(Audience *audience);
