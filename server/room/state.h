/* The inside of a room, for this folder and its two policies alone. */
#pragma once

#include "server/room/guest_options.h"
#include "server/room/guests.h"
#include "server/room/image.h"

/* A key to a room's commands. */
typedef struct HostKey {
    Digest token;
    uint32_t guest; /* who was promoted, and loses it if they are removed; or 0 */
} HostKey;

/* Who may come in. A room keeps digests and no secrets, so that its checkpoint lets nobody in. */
typedef struct Access {
    char salt[TOKEN_SIZE];
    bool unsalted_tokens; /* as in an open room that was stored before version 3 */
    Digest password;
    bool locked;
    uint32_t host_count;
    HostKey *hosts;
} Access;

/* A policy decides who sits where and what comes next. It refers to people by id, and sends
 * nothing. Those of its functions that follow `restored` may be NULL. */
typedef struct Policy {
    RoomTraits traits;
    bool leaving_voids_token;
    bool outlives_a_fault;    /* of its world; else the room is closed */
    bool watching_frees_seat; /* of an absent guest whose browser comes back only to watch */

    /* Why the client cannot take part, if it cannot. */
    Denial (*check_client)(const Room *room, Capabilities capabilities, bool watches);
    /* Why there is no place for a player, if there is none. `guest` is NULL for a newcomer, for
     * whom it may delete another. */
    Denial (*admit)(Room *room, const Guest *guest, const JoinMessage *join);
    /* A guest has come, or come back. Their seat, if they have one, is in use again. */
    void (*arrived)(Room *room, Guest *guest, bool is_new);
    /* They have left, or been removed. This may delete them. */
    void (*departed)(Room *room, Guest *guest);

    /* Deals, seats, and holds the tables or lets them step. */
    void (*before_step)(Room *room);
    void (*game_ended)(Room *room, uint32_t table);
    /* Until when the room stays open, if nobody has been connected since then. */
    double (*kept_until_ms)(const Room *room, double empty_since_ms);
    /* The room is about to end. */
    void (*closing)(Room *room);

    /* As room_notice. */
    char *(*notice)(Room *room, bool for_host, bool replaces);
    /* Adds the keys that all welcomes have. */
    void (*describe_room)(const Room *room, cJSON *welcome);
    /* Completes the summary. False keeps the room out of the lobby for now. */
    bool (*summarise)(const Room *room, bool is_empty, RoomSummary *summary);

    /* As room_choose_team, where guests may. */
    Denial (*choose_team)(Room *room, Guest *guest, uint32_t team);

    void (*destroy)(Room *room);
    /* Loads what a checkpoint of version 1 or 2 has beside the state. */
    void (*upgrade)(Room *room, const RoomImage *image, Archive *archive);
    /* Saves `policy_state`, or creates it. */
    void (*archive)(Room *room, Archive *archive);
    /* All has been loaded. False if its parts do not fit together. */
    bool (*restored)(Room *room);

    void (*after_step)(Room *room);
    /* A guest's link is about to be marked as down. */
    void (*dropping)(Room *room, const Guest *guest);
    void (*renamed)(Room *room, const Guest *guest, const char *name, bool by_moderator);
    Denial (*command)(Room *room, const cJSON *message);
    void (*player_ready)(Room *room, const Guest *guest, ClientMessageType type, bool for_all);
    void (*describe_guest)(const Room *room, const Guest *guest, cJSON *welcome);
    /* Adds to a roster, and says how many wait for a seat. With NULL it only counts. */
    uint32_t (*describe_roster)(const Room *room, cJSON *roster);
    /* Adds the keys of a notice that depend on which table its reader is shown. */
    void (*describe_table)(const Room *room, uint32_t table, cJSON *keys);
    /* The key `you` of a guest's personal notice. */
    cJSON *(*describe_to_guest)(Room *room, const Guest *guest);
    /* Takes the votes so far, which were cast in `ballot`, and says which ballot is open. */
    Ballot (*count_votes)(Room *room, uint32_t ballot, const uint32_t votes[MAX_ROUNDS]);
    /* As room_delete_results and room_standings_json. */
    bool (*delete_results)(Room *room, const char *id);
    char *(*write_standings)(const Room *room);
} Policy;

typedef struct TableSlot {
    Table *table;
    GameResult *result; /* its newest, until the policy clears it; or NULL */
} TableSlot;

struct Room {
    const Policy *policy;
    void *policy_state;
    RoomEnvironment *environment;
    void *owner; /* see room_owner */

    /* All its tables play one world, and step together. */
    const World *world;
    Bytes content; /* from contents_hold */
    int64_t tick;
    uint32_t table_count;
    TableSlot *tables;
    uint32_t featured; /* the table that a host has chosen for spectators, from 1; or 0 */
    bool paused;       /* by the world's own rules, so its replay need not show it */

    double now_ms;       /* as of the call that is being handled */
    uint32_t spectators; /* as of this tick */
    uint32_t revision;   /* counts the changes that a notice shows */
    uint32_t epoch;      /* counts those that make the last notice wrong, and not just old */
    RunInfo *run;        /* the policy's, if it has runs */

    GuestList guests;
    Access access;
    RoomOptions options;
    GuestOptions guest_options;
    uint64_t fence;
    char name[ROOM_NAME_SIZE];
};

static inline Table *first_table(const Room *room)
{
    return room->tables[0].table;
}

/* NULL for a guest who has no seat. */
static inline Table *table_of(const Room *room, const Guest *guest)
{
    return guest->seat != NO_SEAT ? room->tables[guest->table].table : NULL;
}

/* Has the notices made anew, and the room stored without delay. */
static inline void room_note_change(Room *room)
{
    room->revision++;
    room->environment->listener.changed(room);
}

static inline uint32_t room_random(const Room *room)
{
    uint32_t number;
    room->environment->random(room->environment->context, &number, sizeof number);
    return number;
}

static inline uint32_t room_idle_seconds(const Room *room)
{
    return (uint32_t)(room->environment->limits.idle_timeout_ms / 1000);
}
