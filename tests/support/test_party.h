/* A party in room "a" of a test hub, whose host moves it on by hand. */
#pragma once

#include <stdio.h>

#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define CATCH "{'world':'circles','mode':'catch','seconds':600}"
#define CLASSIC "{'world':'breakout','mode':'classic','seconds':600}"
#define ROUNDS(rounds) "'rounds':[" rounds "]"

#define assert_number(json, path, expected) assert_near(json_number(json, path), expected, 0)
#define assert_text(json, path, expected) assert_string_equal(json_string(json, path), expected)
#define assert_length(json, path, expected) \
    assert_int_equal(cJSON_GetArraySize(json_at(json, path)), expected)

__attribute__((format(printf, 2, 3))) static inline Peer *join_with(Rig *rig, const char *format,
                                                                    ...)
{
    char keys[900];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments);
    va_end(arguments);
    return rig_join(rig, "a", keys);
}

static inline Peer *open_party(Rig *rig, const char *options)
{
    return join_with(rig, "'role':'spectator','rate':1,'options':{'hosted':true,'auto':false,%s}",
                     options);
}

/* Their browser is called what they are. */
static inline Peer *add_guest(Rig *rig, const char *name)
{
    return join_with(rig, "'rate':1,'name':'%s','browser':'%s'", name, name);
}

/* `text` is its name in quotes, and any keys. Gives the code of the refusal, or "". */
static inline const char *try_command(Peer *host, const char *text)
{
    int errors = peer_count(host, "error");
    peer_send(host, "{'type':'command','command':%s}", text);
    return peer_count(host, "error") > errors ? peer_error(host) : "";
}

#define command(host, text) assert_string_equal(try_command(host, text), "")

static inline const cJSON *welcome_of(const Peer *peer)
{
    return peer_last(peer, "welcome");
}

/* Once small changes have been gathered and sent. */
static inline const cJSON *party_seen_by(Peer *peer)
{
    rig_run_ticks(peer->rig, TICKS_PER_SECOND / 2);
    return peer_last(peer, "party");
}

static inline void add_score(Peer *player, uint32_t points)
{
    world_add_score(rig_state(player->rig, "a"), (int)json_number(welcome_of(player), "player"),
                    points);
}

/* From the waiting room, a result or the podium, to just after the next countdown. */
static inline void begin_round(Peer *host)
{
    command(host, "'start'");
    command(host, "'start'");
    rig_run_ticks(host->rig, COUNTDOWN_TICKS + 5);
}
