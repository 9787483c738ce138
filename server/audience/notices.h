/* Keeps an audience told of its room: the notice for the crowd, and one for each guest and host. */
#pragma once

#include "server/audience/definitions.h"

/* Call it last in each tick. While a result is being stored, nothing is said of it, so that no
 * crash can change a result that someone has seen. A slow store holds it back for a second at most.
 */
void audience_send_notices(Audience *audience, bool is_storing_a_result);
