#include "tests/server/room/party/crowd/member.h"

#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "proto/protocol.h"
#include "proto/record.h"
#include "server/audience/tally.h"
#include "server/base/clock.h"
#include "tests/bench/load/websocket.h"

#define JOIN                                                                                  \
    "{\"type\":\"join\",\"knows\":[\"party\",\"breakout/ring\",\"circles/catch\",\"fishbowl/" \
    "feast\"]"

enum {
    LEAD_TICKS = 6,
};

void member_open(Member *member, MemberKind kind, int port)
{
    member->kind = kind;
    member->socket = websocket_open(port, "/ws/crowd", PROTOCOL_BINARY);
}

void member_drop(Member *member)
{
    close(member->socket);
    member->upgraded = member->streaming = member->plays = false;
    member->unread.size = 0;
}

void member_steer(const Member *member, double phase)
{
    InputBatch batch = {.snapshot_ticks = BATCH_TICKS, .count = BATCH_TICKS};
    for (int i = 0; i < BATCH_TICKS; i++) {
        double angle = phase + i / 42.0;
        Input input = {0};
        input_aim(&input, sin(angle));
        input_point(&input, (Vec2){4 * sin(angle), 4 * cos(angle)}, false);
        batch.inputs[i] = (InputMessage){member->tick + LEAD_TICKS + i, input};
    }
    uint8_t buffer[MAX_BATCH_MESSAGE];
    websocket_send(member->socket, OPCODE_BINARY, input_batch_write(&batch, buffer));
}

void member_say(const Member *member, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    websocket_send(member->socket, OPCODE_TEXT, bytes_of_string(text));
}

static void count_tick(Member *member, Record record, Takings *takings)
{
    int64_t tick = member->tick + 1;
    if (record.kind == RECORD_KEYFRAME && !record_keyframe_tick(record, &tick))
        errx(1, "a keyframe is damaged");
    if (member->plays && member->in_step && tick > member->tick) {
        takings->player_ticks++;
        takings->missed_ticks += (uint64_t)(tick - member->tick - 1);
        takings->longest_gap_ms = fmax(takings->longest_gap_ms, clock_ms() - member->heard_ms);
    }
    member->tick = tick;
    member->in_step = true;
    member->heard_ms = clock_ms();
}

static void count_cheers(Member *member, Bytes note, Takings *takings)
{
    RoomTally tally;
    if (!tally_read_note(&tally, note))
        return;
    uint32_t cheers = 0;
    for (size_t i = 0; i < CHEER_KINDS; i++)
        cheers += tally.cheers[i];
    takings->cheers_shown += cheers - member->cheers;
    member->cheers = cheers;
}

static void take_snapshots(Member *member, Bytes message, Takings *takings)
{
    takings->arriving -= !member->streaming;
    member->streaming = true;
    if (member->kind == MEMBER_SPECTATOR)
        return;
    Record record;
    for (Bytes start = message; record_take(&message, &record); start = message) {
        if (record.kind == RECORD_DELTA || record.kind == RECORD_KEYFRAME)
            count_tick(member, record, takings);
        else if (member->kind == MEMBER_HOST)
            count_cheers(member, start, takings);
    }
}

static bool begins_with(Bytes message, const char *text)
{
    return message.size >= strlen(text) && memory_equal(message.data, text, strlen(text));
}

/* Keeps what it has if the message lacks the key. `opening` runs up to the value's first quote. */
static void copy_value(Bytes message, const char *opening, char *value, size_t size)
{
    const char *found = memmem(message.data, message.size, opening, strlen(opening));
    if (found != NULL)
        memory_copy(value, found + strlen(opening), size - 1);
}

static void send_join(const Member *member)
{
    if (member->kind == MEMBER_HOST)
        member_say(member,
                   JOIN ",\"role\":\"spectator\",\"overview\":true,\"options\":{\"hosted\":true,"
                        "\"auto\":false,\"rounds\":[%s]}}",
                   member->rounds);
    else if (member->token[0] != '\0')
        member_say(member, JOIN ",\"token\":\"%s\"}", member->token);
    else
        member_say(member, JOIN ",\"role\":\"%s\",\"name\":\"Sam\"}",
                   member->kind == MEMBER_GUEST ? "player" : "spectator");
}

static void take_frame(Member *member, Frame frame, Takings *takings)
{
    Bytes payload = frame.payload;
    if (frame.opcode == OPCODE_PING) {
        websocket_send(member->socket, OPCODE_PONG, payload);
        return;
    }
    if (frame.opcode == OPCODE_CLOSE || begins_with(payload, "{\"type\":\"error\""))
        errx(1, "a client was turned away: %.*s", (int)payload.size, payload.data);
    takings->spectator_messages += member->kind == MEMBER_SPECTATOR;
    takings->spectator_bytes += member->kind == MEMBER_SPECTATOR ? payload.size : 0;
    if (frame.opcode == OPCODE_BINARY) {
        take_snapshots(member, payload, takings);
    } else if (begins_with(payload, "{\"type\":\"welcome\"")) {
        static const char ROLE[] = "\"role\":\"player\"";
        member->plays = memmem(payload.data, payload.size, ROLE, sizeof ROLE - 1) != NULL;
        member->in_step = false;
        copy_value(payload, "\"token\":\"", member->token, TOKEN_SIZE);
    } else if (member->kind == MEMBER_HOST) {
        copy_value(payload, "\"results_id\":\"", member->results_id, PARTY_ID_SIZE);
    }
}

void member_read(Member *member, Takings *takings)
{
    static uint8_t chunk[64 * 1024];
    ssize_t size = recv(member->socket, chunk, sizeof chunk, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN)
        return;
    if (size <= 0)
        errx(1, "a client was dropped");
    buffer_add(&member->unread, (Bytes){chunk, (size_t)size});
    Bytes rest = buffer_bytes(&member->unread);
    if (!member->upgraded && websocket_take_response(&rest, &member->upgraded)) {
        if (!member->upgraded)
            errx(1, "a connection was refused");
        send_join(member);
    }
    for (Frame frame; member->upgraded && websocket_take_frame(&rest, &frame);)
        take_frame(member, frame, takings);
    buffer_drop(&member->unread, member->unread.size - rest.size);
}
