/*
 * Where a server is, and what to open there, read from whatever a person pastes or types:
 *
 *     https://example.org/games/carom/?room=lunch&watch
 *     wss://example.org/ws/lunch
 *     192.168.1.7:8080
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "proto/protocol.h"

#define DEFAULT_SERVER "http://localhost:8080/"

enum {
    HOST_SIZE = 255 + 1,
    PREFIX_SIZE = 255 + 1,
    URL_SIZE = 768,
};

typedef struct WebAddress {
    bool secure;
    char host[HOST_SIZE]; /* an IPv6 address has no brackets */
    uint16_t port;
    char prefix[PREFIX_SIZE];    /* the lobby's path; it begins and ends in a slash */
    char room[ROOM_NAME_SIZE];   /* or empty */
    char replay[REPLAY_ID_SIZE]; /* or empty */
    bool watch;
} WebAddress;

typedef struct UrlText {
    char text[URL_SIZE];
} UrlText;

/* Returns NULL, or a sentence that says what is wrong. */
const char *address_parse(WebAddress *address, const char *typed);

/* A room's short link, SERVER/NAME, reads like a server below a path. Where no server turns out to
 * be there, this takes the path's last part for the room. False if it cannot be one. */
bool address_read_as_short_link(WebAddress *address);

bool is_room_name(const char *name);
bool address_is_loopback(const WebAddress *address);

/* "example.org:8080", as in a Host header. */
UrlText address_authority(const WebAddress *address);
/* The lobby's link. */
UrlText address_lobby(const WebAddress *address);
/* The link that invites others to play in the room. */
UrlText address_invitation(const WebAddress *address);
