#include "tests/server/room/party/crowd/member.h"

#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "proto/protocol.h"
#include "proto/record.h"
#include "server/audience/tally.h"
#include "server/base/clock.h"
#include "tests/bench/load/websocket.h"

static const char *const JOIN_KEYS[] = {
    [MEMBER_HOST] = "\"role\":\"spectator\",\"options\":{\"hosted\":true,\"rounds\":["
                    "{\"world\":\"breakout\",\"mode\":\"ring\",\"seconds\":3600},"
                    "{\"world\":\"circles\",\"mode\":\"catch\"}]}",
    [MEMBER_GUEST] = "\"role\":\"player\"",
    [MEMBER_SPECTATOR] = "\"role\":\"spectator\"",
};

void member_open(Member *member, MemberKind kind, int port)
{
    member->kind = kind;
    member->socket = websocket_open(port, "/ws/crowd", PROTOCOL_BINARY);
}

void member_say(const Member *member, const char *format, ...)
{
    char text[256];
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
        member_say(
            member,
            "{\"type\":\"join\",\"knows\":[\"party\",\"breakout/ring\",\"circles/catch\"],%s}",
            JOIN_KEYS[member->kind]);
    }
    for (Frame frame; member->upgraded && websocket_take_frame(&rest, &frame);)
        take_frame(member, frame, takings);
    buffer_drop(&member->unread, member->unread.size - rest.size);
}
