/* What it means for a party that a guest comes or goes. The first five are as in a Policy. */
#pragma once

#include "server/room/party/state.h"

Denial party_check_client(const Room *room, Capabilities capabilities, bool watches);
Denial party_admit(Room *room, const Guest *guest, const JoinMessage *join);
void party_arrived(Room *room, Guest *guest, bool is_new);
/* Gives the places that have become free to those who wait for one. */
void party_serve_queue(Room *room);
bool party_is_full(const Room *room);
void party_departed(Room *room, Guest *guest);
void party_renamed(Room *room, const Guest *guest, const char *name, bool by_moderator);

/* The connection of `newcomer` becomes that of `absent`, who keeps the points of both. */
void party_hand_over(Room *room, Guest *absent, Guest *newcomer);
/* Sends away the guests whose clients cannot play the rounds that the host has chosen since. */
void party_dismiss_the_unable(Room *room);
/* Forgets every guest and every removal. Those who are connected stay to watch. */
void party_forget_everyone(Room *room);
/* Forgets the names of those who are not here. */
void party_forget_the_absent(Room *room);
