/* Clients that know only the protocol, and what befalls them in a room of either kind. */
#pragma once

#include "tests/server/room/check/evening.h"

extern const VenueListener PEOPLE_LISTENER;

/* In JSON here, ' stands for ". Returns the code of the error that answers it, or "". */
const char *tab_say(Tab *tab, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* It is that guest's connection from now on; or, with 0, nobody's. */
void tab_become(Tab *tab, uint32_t id);

/* On their tab if they have one, and else on a new one. */
void person_join(Person *person);
/* Either way they are back after some time, which may be longer than the evening. */
void person_leave(Person *person);
void person_drop(Person *person);
/* Whether they are in the room, and at their screen. */
bool person_is_active(const Person *person);

void people_add(Evening *evening);
/* Anyone but the projector. */
Person *people_pick(Evening *evening);
/* Someone comes, goes, locks their phone, opens a tab or changes their name; or the server stops.
 */
void people_meet_mishap(Evening *evening);
void people_wait(Evening *evening, double duration_ms);
/* Everyone goes, the projector too, and most come back after that time. */
void people_take_a_break(Evening *evening, double duration_ms);
/* Nobody comes or goes from now on, and everyone has been told everything. */
void people_settle(Evening *evening);
void people_free(Evening *evening);
