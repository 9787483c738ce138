/* The limits that rooms and sessions enforce, and the reasons for which they turn someone away. */
#pragma once

#include <stdint.h>

enum {
    MAX_FORGIVE_MS = 250,
};

typedef struct Limits {
    uint32_t message_rate; /* a second, from one client */
    uint32_t message_burst;
    uint32_t input_lead_ticks;
    uint32_t forgive_ms, contest_forgive_ms; /* of lateness */
    uint32_t forgive_budget_ms;              /* a second, for one player, at MAX_FORGIVE_MS */
    uint32_t name_characters;                /* at most MAX_NAME_CHARACTERS */
    uint32_t rooms;
    uint32_t rooms_per_address;
    double join_timeout_ms;
    double silence_timeout_ms; /* also for a reader that takes nothing */
    double seat_grace_ms;
    double idle_timeout_ms; /* then a player in a full room gives way; at most 254 s */
} Limits;

#define DEFAULT_LIMITS                      \
    ((Limits){.message_rate = 240,          \
              .message_burst = 1000,        \
              .input_lead_ticks = 120,      \
              .forgive_ms = MAX_FORGIVE_MS, \
              .contest_forgive_ms = 100,    \
              .forgive_budget_ms = 350,     \
              .name_characters = 24,        \
              .rooms = 4096,                \
              .rooms_per_address = 256,     \
              .join_timeout_ms = 10000,     \
              .silence_timeout_ms = 15000,  \
              .seat_grace_ms = 30000,       \
              .idle_timeout_ms = 120000})

typedef enum Refusal {
    REFUSAL_BAD_MESSAGE, /* and every other error that is the client's own mistake */
    REFUSAL_MESSAGE_RATE,
    REFUSAL_INPUT_LEAD,
    REFUSAL_NAME_CUT,
    REFUSAL_ROOMS,
    REFUSAL_ROOMS_PER_ADDRESS,
    REFUSAL_JOIN_TIMEOUT,
    REFUSAL_SILENCE,
    REFUSAL_STALLED_READER,
    REFUSAL_ROOM_FULL,
    REFUSAL_OVERLOAD,
    REFUSAL_UNAVAILABLE, /* the server is stopping, or its cluster cannot be reached */
    REFUSAL_OPERATOR,
    REFUSAL_BLOCKED_WORD,
    REFUSAL_PASSWORD_GUESSES,
    REFUSAL_MEMORY,
    REFUSAL_COUNT,
} Refusal;
