/* One simulated evening: the real hub, and visitors who know only the protocol, joined by delayed
 * links in virtual time. All chance comes from the seed. */
#pragma once

#include "common/random.h"
#include "proto/decoder.h"
#include "server/hub/observer.h"
#include "tests/network/pipe.h"

#define EVENING_ROOM "evening"
#define EVENING_PASSWORD "sesame"

enum {
    MAX_VISITORS = 140,
};

typedef struct Evening Evening;
typedef struct Visitor Visitor;

typedef struct Wire {
    struct Wire *next;
    Visitor *visitor;
    Pipe up, down;
    Session *session;
    bool server_done; /* the hub has closed it, or has been told that it closed */
    bool made_host;   /* its newest welcome had a host token */
    uint32_t not_host_errors;
} Wire;

/* What the judge has seen of a visitor in the party's present run. */
typedef struct Dossier {
    uint32_t guest, points;
    uint32_t plays[MAX_ROUNDS];
    bool throughout; /* it was a guest at the start, and nothing but crashes has befallen it */
} Dossier;

struct Visitor {
    Evening *evening;
    int index; /* its name is V and this, and then whatever a host or the hub adds */
    bool watches, steady;
    double delay_ms;
    Wire *wire;          /* NULL while it has none */
    double reconnect_ms; /* infinity while it stays away */
    bool welcomed, kicked;
    bool was_there; /* as a guest, when a start reached the hub */
    bool doomed;    /* a host's kick of it has reached the hub */
    char token[TOKEN_SIZE], host_token[TOKEN_SIZE];
    Decoder *decoder; /* only a few decode their stream */

    /* As its messages told it. */
    int player; /* -1 for none */
    bool sees_the_end;
    uint32_t guest, points;
    char results_id[PARTY_ID_SIZE];

    Dossier dossier;
};

/* What a crash leaves. */
typedef struct SavedRoom {
    RoomImage image;
    AnyState state;
    SeatHolder holders[MAX_SEATS];
    char game_id[REPLAY_ID_SIZE];
    Buffer guests;
} SavedRoom;

typedef struct SeenResult {
    char results_id[PARTY_ID_SIZE];
    int round, heat;
    char *text;
} SeenResult;

struct Evening {
    Random random;
    double now_ms;
    Hub *hub; /* NULL while the server is down */
    Wire *wires;
    char options[1024];
    int visitor_count;
    Visitor visitors[MAX_VISITORS]; /* the first is the projector */

    bool unsaved;
    SavedRoom saved;

    uint32_t run, deal;   /* the newest that the judge has seen */
    bool judged;          /* that run's end */
    bool cut[MAX_ROUNDS]; /* a host dropped heats of the round */
    uint32_t rounds_played, refusals;
    size_t result_count;
    SeenResult *results;
    const char *fault; /* the first */
};

static inline void evening_require(Evening *evening, bool holds, const char *fault)
{
    if (!holds && evening->fault == NULL)
        evening->fault = fault;
}

static inline bool evening_chance(Evening *evening, double share)
{
    return random_next(&evening->random) < share;
}

static inline void wire_send(Wire *wire, Pipe *pipe, PacketKind kind, Bytes bytes, int close_code)
{
    Evening *evening = wire->visitor->evening;
    double delay_ms = wire->visitor->delay_ms * random_between(&evening->random, 0.6, 1.4);
    pipe_send(pipe, kind, bytes, evening->now_ms + delay_ms)->close_code = close_code;
}

/* NULL while the server is down. */
static inline const Party *evening_party(const Evening *evening)
{
    const Room *room = evening->hub != NULL ? hub_find_room(evening->hub, EVENING_ROOM) : NULL;
    return room != NULL ? room_party(room) : NULL;
}

/* These give "" and NaN for a key that is not there. */
static inline const char *string_in(const cJSON *object, const char *key)
{
    const char *string = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return string != NULL ? string : "";
}

static inline double number_in(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}
