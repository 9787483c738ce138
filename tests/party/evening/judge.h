/* What must hold all evening. It is checked in the room at each tick, and in what visitors are
 * told. */
#pragma once

#include "tests/party/evening/state.h"

void judge_tick(Evening *evening, Room *room);
/* Hands a message to the hub, and checks that a command has an effect only if it is a host's. */
void judge_receive(Evening *evening, Wire *wire, Bytes message);
void judge_party_message(Visitor *visitor, const cJSON *party);
/* Once everything has settled. */
void judge_the_end(Evening *evening);
