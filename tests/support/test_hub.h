/* A hub in virtual time, with peers that keep what they are sent. */
#pragma once

#include <cJSON.h>

#include "proto/decoder.h"
#include "server/cluster/directory.h"

typedef struct Rig Rig;

typedef struct Peer {
    Rig *rig;
    Session *session;
    bool backed_up; /* set it, and offers are refused */
    bool deaf;      /* set it, and pings go unanswered */
    bool blind;     /* set it, and binary snapshots are only counted, which is much quicker */
    bool pinged;
    int close_code;    /* 0 while it is open */
    cJSON *inbox;      /* an array of its JSON messages, but for snapshots */
    cJSON *snapshot;   /* the newest in JSON */
    Decoder *decoder;  /* only if it speaks binary */
    uint32_t messages; /* that held snapshots */
    size_t inbox_bytes;
    uint32_t deltas, keyframes;
} Peer;

enum {
    MAX_RIG_PEERS = 2100,
};

struct Rig {
    Hub *hub;
    Directory *directory; /* if a test has given the hub one; it is destroyed with the rig */
    double now_ms;
    double cpu_ms;
    double send_cost_ms; /* how far the clock moves for each snapshot sent */
    Bytes levels;        /* set it, and every name of a level set finds it */
    uint32_t draws;
    uint32_t refusals[REFUSAL_COUNT];
    size_t peer_count;
    Peer peers[MAX_RIG_PEERS];
};

Rig *rig_create(Limits limits);
void rig_destroy(Rig *rig);
/* Lets time pass, as work does. */
static inline void rig_spend(Rig *rig, double duration_ms)
{
    rig->now_ms += duration_ms;
    rig->cpu_ms += duration_ms;
}

void rig_run(Rig *rig, double duration_ms);
void rig_run_ticks(Rig *rig, int ticks);

/* The live state of a room's world, for a test to set a scene in. */
void *rig_state(Rig *rig, const char *room);
/* Destroys the rig, and gives another in which that room has been restored. */
Rig *rig_restart(Rig *rig, const char *name);

Peer *rig_open(Rig *rig, SessionDef def);
/* Opens a JSON connection and sends a join with these keys. In JSON here, ' stands for ". */
Peer *rig_join(Rig *rig, const char *room, const char *keys);
Peer *rig_join_binary(Rig *rig, const char *room, const char *keys);

void peer_send(Peer *peer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void peer_hang_up(Peer *peer);

/* The newest message of that type, or NULL. */
const cJSON *peer_last(const Peer *peer, const char *type);
int peer_count(const Peer *peer, const char *type);
/* Of the newest welcome. */
const char *peer_token(const Peer *peer);
const char *peer_role(const Peer *peer);
/* The code of the newest message if that is an error, and else "". */
const char *peer_error(const Peer *peer);

/* These follow a path such as "players.0.name", and fail the test if it leads nowhere. */
const cJSON *json_at(const cJSON *json, const char *path);
double json_number(const cJSON *json, const char *path);
const char *json_string(const cJSON *json, const char *path);
