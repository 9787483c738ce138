#include "tests/party/evening/visitor.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "tests/party/evening/judge.h"

void visitor_say(Visitor *visitor, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    if (visitor->wire != NULL)
        wire_send(visitor->wire, &visitor->wire->up, PACKET_TEXT, bytes_of_string(text), 0);
}

static void add_key(Text *keys, const char *key, const char *value)
{
    if (value[0] == '\0')
        return;
    const char *parts[] = {",'", key, "':'", value, "'"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text_add(keys, parts[i]);
}

void visitor_join(Visitor *visitor)
{
    Evening *evening = visitor->evening;
    char keys[1536];
    Text text = TEXT_IN(keys);
    text_add(&text, "'knows':['party'");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        const char *parts[] = {",'", (*world)->name, "/", (*world)->mode, "'"};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            text_add(&text, parts[i]);
    }
    text_add(&text, "]");
    char name[16];
    snprintf(name, sizeof name, "V%d", visitor->index);
    add_key(&text, "name", name);
    add_key(&text, "role", visitor->watches ? "spectator" : "player");
    add_key(&text, "token", visitor->token);
    add_key(&text, "host_token", visitor->host_token);
    /* Half of them prove who they are by the token alone. */
    bool by_token = visitor->token[0] != '\0' && visitor->index % 2 == 0 && !visitor->watches;
    add_key(&text, "browser", by_token ? "" : name);
    add_key(&text, "password", by_token ? "" : EVENING_PASSWORD);
    bool opens = visitor->index == 0 && visitor->host_token[0] == '\0';
    visitor_say(visitor, "{'type':'join','rate':10,%s,'options':{%s}}", keys,
                opens ? evening->options : "");
}

void visitor_connect(Visitor *visitor)
{
    Evening *evening = visitor->evening;
    Wire *wire = allocate(sizeof *wire);
    *wire = (Wire){.next = evening->wires, .visitor = visitor};
    evening->wires = visitor->wire = wire;
    visitor->welcomed = false;
    visitor->reconnect_ms = INFINITY;
    wire_send(wire, &wire->up, PACKET_OPEN, (Bytes){0}, 0);
    visitor_join(visitor);
}

void visitor_vanish(Visitor *visitor, double away_ms)
{
    if (visitor->wire != NULL)
        pipe_clear(&visitor->wire->up);
    visitor->wire = NULL;
    visitor->welcomed = false;
    visitor->reconnect_ms = visitor->kicked ? INFINITY : visitor->evening->now_ms + away_ms;
}

void visitor_cut(Visitor *visitor, double away_ms)
{
    Wire *wire = visitor->wire;
    visitor_vanish(visitor, away_ms);
    if (wire != NULL)
        wire_send(wire, &wire->up, PACKET_CLOSE, (Bytes){0}, CLOSE_ABNORMAL);
}

static void read_welcome(Visitor *visitor, const cJSON *welcome)
{
    visitor->welcomed = true;
    text_copy(visitor->host_token, TOKEN_SIZE, string_in(welcome, "host_token"));
    bool plays = string_equal(string_in(welcome, "role"), "player");
    visitor->player = plays ? (int)number_in(welcome, "player") : -1;
    if (!cJSON_HasObjectItem(welcome, "guest"))
        return;
    visitor->guest = (uint32_t)number_in(welcome, "guest");
    text_copy(visitor->token, TOKEN_SIZE, string_in(welcome, "token"));
    visitor_say(visitor, "{'type':'input','move':%d,'launch':true}", visitor->index % 3 - 1);
}

static void read_error(Visitor *visitor, const char *code)
{
    Evening *evening = visitor->evening;
    if (string_equal(code, "kicked")) {
        evening_require(evening, visitor->doomed, "a guest is kicked whom no host named");
        visitor->kicked = true;
        visitor_cut(visitor, INFINITY);
    } else if (string_equal(code, "bad_token")) {
        visitor->token[0] = '\0';
        visitor_join(visitor);
    } else if (string_equal(code, "not_host")) {
        /* A crash may have come between a promotion and its checkpoint. */
        if (!visitor->welcomed && visitor->index != 0 && visitor->host_token[0] != '\0') {
            visitor->host_token[0] = '\0';
            visitor_join(visitor);
        }
    } else if (string_equal(code, "locked") || string_equal(code, "room_full")) {
        visitor_cut(visitor, 5000);
    } else {
        bool has_left = string_equal(code, "not_a_player") && !visitor->steady;
        evening_require(evening, has_left || string_equal(code, "bad_command"),
                        "an error has no cause");
    }
}

static void read_text(Visitor *visitor, Bytes text)
{
    cJSON *message = cJSON_ParseWithLength((const char *)text.data, text.size);
    evening_require(visitor->evening, message != NULL, "a message is no JSON");
    const char *type = string_in(message, "type");
    if (string_equal(type, "welcome"))
        read_welcome(visitor, message);
    else if (string_equal(type, "party"))
        judge_party_message(visitor, message);
    else if (string_equal(type, "error"))
        read_error(visitor, string_in(message, "code"));
    cJSON_Delete(message);
}

void visitor_receive(Wire *wire, const Packet *packet)
{
    Visitor *visitor = wire->visitor;
    Evening *evening = visitor->evening;
    Bytes bytes = {packet->data, packet->size};
    if (visitor->wire != wire)
        return;
    switch (packet->kind) {
    case PACKET_TEXT: read_text(visitor, bytes); break;
    case PACKET_PING: wire_send(wire, &wire->up, PACKET_PING, (Bytes){0}, 0); break;
    case PACKET_CLOSE: visitor_vanish(visitor, random_between(&evening->random, 50, 1500)); break;
    default:
        for (Record record; record_take(&bytes, &record);)
            evening_require(evening,
                            decoder_read(visitor->decoder, record, WORLDS) != DECODED_ERROR,
                            "a stream cannot be decoded");
    }
}
