#include "server/net/refusals.h"

#include "server/base/log.h"

typedef struct Reason {
    const char *label;
    LogLevel level; /* a warning is something that the host may want to act on */
    const char *words;
} Reason;

#define WARN LOG_LEVEL_WARN
#define INFO LOG_LEVEL_INFO

static const Reason REASONS[ALL_REFUSALS] = {
    [REFUSAL_BAD_MESSAGE] = {"bad_message", LOG_LEVEL_DEBUG, "sent a bad message"},
    [REFUSAL_MESSAGE_RATE] = {"message_rate", WARN,
                              "passed --max-message-rate and --max-message-burst"},
    [REFUSAL_INPUT_LEAD] = {"input_lead", INFO, "sent an input past --max-input-lead"},
    [REFUSAL_NAME_CUT] = {"name_cut", INFO, "had a name cut to --max-name"},
    [REFUSAL_ROOMS] = {"rooms", WARN, "was refused a room by --max-rooms"},
    [REFUSAL_ROOMS_PER_ADDRESS] = {"rooms_per_address", WARN,
                                   "was refused a room by --max-rooms-per-address"},
    [REFUSAL_JOIN_TIMEOUT] = {"join_timeout", INFO, "did not join within --join-timeout"},
    [REFUSAL_SILENCE] = {"silence", INFO, "gave no sign of life within --silence-timeout"},
    [REFUSAL_STALLED_READER] = {"stalled_reader", INFO, "read nothing within --silence-timeout"},
    [REFUSAL_ROOM_FULL] = {"room_full", LOG_LEVEL_DEBUG, "found a room full"},
    [REFUSAL_OVERLOAD] = {"overload", WARN, "was refused, as the server is overloaded"},
    [REFUSAL_UNAVAILABLE] = {"unavailable", INFO, "was refused, as the server is unavailable"},
    [REFUSAL_OPERATOR] = {"operator", INFO, "was turned away on the operator's orders"},
    [REFUSAL_BLOCKED_WORD] = {"blocked_word", INFO, "used one of the --blocked-words"},
    [REFUSAL_PASSWORD_GUESSES] = {"password_guesses", WARN,
                                  "must wait, after too many wrong passwords for a party"},
    [REFUSAL_MEMORY] = {"memory", WARN, "was refused, as the server is near its memory limit"},
    [REFUSAL_CONNECTIONS] = {"connections", WARN, "was refused by --max-connections"},
    [REFUSAL_CONNECTIONS_PER_ADDRESS] = {"connections_per_address", WARN,
                                         "was refused by --max-connections-per-address"},
    [REFUSAL_DESCRIPTORS] =
        {"descriptors", WARN,
         "was refused for lack of descriptors; raise `ulimit -n` or lower --max-connections"},
    [REFUSAL_ORIGIN] =
        {"origin", WARN,
         "came from a page that is not at this server's address. If it is the same server behind "
         "a proxy, set --trusted-proxy or --public-url; let another site in with --allow-origin"},
    [REFUSAL_BAD_REQUEST] = {"bad_request", LOG_LEVEL_DEBUG, "sent a bad request"},
    [REFUSAL_REQUEST_TIMEOUT] = {"request_timeout", INFO,
                                 "sent no whole request within --request-timeout"},
    [REFUSAL_BUSY] = {"busy", WARN, "was refused, as too many answers are under way"},
    [REFUSAL_MESSAGE_SIZE] = {"message_size", WARN, "sent a message past --max-message"},
    [REFUSAL_INVALID_TEXT] = {"invalid_text", INFO, "sent text that is not UTF-8"},
    [REFUSAL_BACKLOG] = {"backlog", INFO, "fell behind by more than --max-backlog"},
};

void refusals_add(Refusals *refusals, int reason, const char *address, const char *detail)
{
    const Reason *row = &REASONS[reason];
    refusals->counts[reason]++;
    log_kind(row->level, row, "%s %s%s%.200s", address != NULL ? address : "a client", row->words,
             detail != NULL ? ": " : "", detail != NULL ? detail : "");
}

void refusals_write_metrics(void *context, MetricsPage *page)
{
    const Refusals *refusals = context;
    metrics_family(page, "carom_refusals_total", "counter", "Times that someone was turned away.");
    for (size_t i = 0; i < ALL_REFUSALS; i++)
        metrics_sample(page, "reason", REASONS[i].label, (double)refusals->counts[i]);
}
