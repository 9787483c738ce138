#include "server/room/nicknames.h"

#include <stdio.h>

/* Short, and none that a child could be teased with. */
static const char *const QUALITIES[] = {
    "Agile",  "Amber",  "Bold",   "Brave",  "Breezy", "Bright", "Calm",  "Cheery",
    "Clever", "Cosmic", "Cosy",   "Daring", "Deft",   "Eager",  "Epic",  "Fair",
    "Fleet",  "Gentle", "Glad",   "Golden", "Grand",  "Happy",  "Hardy", "Jazzy",
    "Jolly",  "Keen",   "Kind",   "Lively", "Loyal",  "Lucky",  "Lunar", "Magic",
    "Merry",  "Mighty", "Nimble", "Noble",  "Plucky", "Polar",  "Quick", "Royal",
    "Silver", "Smart",  "Snowy",  "Solar",  "Starry", "Sunny",  "Swift", "Wise",
};
static const char *const ANIMALS[] = {
    "Alpaca",  "Badger", "Bear",   "Bee",     "Bison",  "Condor", "Crane",  "Deer",
    "Dolphin", "Dove",   "Dragon", "Eagle",   "Elk",    "Falcon", "Finch",  "Fox",
    "Gecko",   "Hare",   "Hawk",   "Heron",   "Ibis",   "Jaguar", "Koala",  "Lark",
    "Lemur",   "Lion",   "Llama",  "Lynx",    "Moose",  "Orca",   "Osprey", "Otter",
    "Owl",     "Panda",  "Parrot", "Penguin", "Puffin", "Puma",   "Rabbit", "Raven",
    "Robin",   "Seal",   "Swan",   "Tiger",   "Toucan", "Wolf",   "Wren",   "Zebra",
};

enum {
    WORDS = COUNT_OF(ANIMALS),
    /* It shares no factor with WORDS, so it visits each word, and not in the alphabet's order. */
    STRIDE = 19,
};

_Static_assert(COUNT_OF(QUALITIES) == WORDS, "each pass over the animals shifts the qualities");

/* Any WORDS * WORDS numbers in a row give different names. */
static void write_nickname(const Room *room, uint64_t number, char name[NAME_SIZE])
{
    char whole[32];
    snprintf(whole, sizeof whole, "%s %s", QUALITIES[(number + number / WORDS) % WORDS],
             ANIMALS[number * STRIDE % WORDS]);
    name_tidy(whole, room->environment->limits.name_characters, text_in(name, NAME_SIZE));
}

void nickname_of_guest(const Room *room, const Guest *guest, char name[NAME_SIZE])
{
    write_nickname(room, (uint64_t)(uint32_t)name_key(room->name) + guest->id, name);
}

void nickname_at_random(const Room *room, char name[NAME_SIZE])
{
    write_nickname(room, room_random(room), name);
}

void nicknames_give_to_all(Room *room)
{
    EACH_GUEST (guest, &room->guests)
        guest->name_key = 0;
    EACH_GUEST (guest, &room->guests) {
        char name[NAME_SIZE];
        nickname_of_guest(room, guest, name);
        if (guest->name[0] != '\0')
            guests_name(&room->guests, guest, name, room->environment->limits.name_characters);
        guest->renamed = false;
    }
}
