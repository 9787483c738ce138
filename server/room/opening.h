/* Where a room comes from: a join or a checkpoint. This is the one place that picks its policy. */
#pragma once

#include "server/room/definitions.h"
#include "server/room/image.h"

typedef struct RoomDef {
    RoomEnvironment *environment;
    const char *name;
    uint64_t fence;
    void *owner; /* for room_owner */
} RoomDef;

/* The room that a join describes, with nobody in it yet. If it has hosts, the request is given the
 * first one's token. NULL, with `denial` set, if there is no such room or the client could not
 * take part. */
Room *room_open(const RoomDef *def, const JoinRequest *request, Denial *denial, double now_ms);

/* A room from a copy of an image that room_save gave. Its guests are away, and keep their places.
 * NULL, with `fault` set, if the image is not that of a room. */
Room *room_restore(const RoomDef *def, const RoomImage *image, const char **fault, double now_ms);

/* What a party of so many minutes would play. NULL if no party has that length. */
cJSON *room_preview_party(uint32_t minutes, const World *const *worlds);

Denial room_deny_world(const World *const *worlds);
