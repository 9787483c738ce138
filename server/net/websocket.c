#include "server/net/websocket.h"

#include "common/text.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/net/exchange.h"
#include "server/net/headers.h"
#include "server/net/transport.h"

#include <string.h>
#include <strings.h>

static bool read_room(const Connection *connection, char room[ROOM_NAME_SIZE])
{
    const char *path = headers_get(connection, WSI_TOKEN_GET_URI);
    size_t prefix = strlen(WEBSOCKET_PATH);
    return strncmp(path, WEBSOCKET_PATH, prefix) == 0 && room_name_read(path + prefix, room);
}

static bool speaks_our_protocol(const Connection *connection)
{
    const char *offer = headers_get(connection, WSI_TOKEN_PROTOCOL);
    if (offer[0] == '\0')
        return true;
    for (size_t length = 0; offer[length] != '\0';) {
        offer += length + strspn(offer + length, ", ");
        length = strcspn(offer, ", ");
        if ((length == strlen(PROTOCOL_JSON) && strncmp(offer, PROTOCOL_JSON, length) == 0) ||
            (length == strlen(PROTOCOL_BINARY) && strncmp(offer, PROTOCOL_BINARY, length) == 0))
            return true;
    }
    return false;
}

static int refuse_request(Connection *connection, int status, const char *message)
{
    connection_note_refusal(connection, REFUSAL_BAD_REQUEST, message);
    return exchange_refuse(connection, status, message);
}

static int admit(Connection *connection)
{
    char room[ROOM_NAME_SIZE];
    if (!read_room(connection, room))
        return refuse_request(connection, 404,
                              "Connect to /ws/ROOM, where ROOM is 1 to 32 of a-z, 0-9 and -.");
    if (headers_are_too_large(connection))
        return refuse_request(connection, 431, HEADERS_TOO_LARGE);
    if (!speaks_our_protocol(connection))
        return refuse_request(connection, 400,
                              "Ask for " PROTOCOL_JSON ", " PROTOCOL_BINARY " or no subprotocol.");

    Requester requester = headers_requester(connection);
    if (!requester.origin_allowed) {
        refusals_add(connection->network->def.refusals, REFUSAL_ORIGIN,
                     address_text(requester.address).text,
                     headers_get(connection, WSI_TOKEN_ORIGIN));
        return exchange_refuse(connection, 403, "Pages of that site may not connect here.");
    }
    int status = connection_admit_websocket(connection, requester);
    if (status == 0)
        return 0;
    return exchange_refuse(connection, status,
                           status == 429 ? "Your address has too many connections."
                                         : "The server takes no more connections just now.");
}

int websocket_confirm_upgrade(Connection *connection, char *upgrade)
{
    const char *wanted = headers_get(connection, WSI_TOKEN_UPGRADE);
    if (strcasecmp(wanted, "websocket") == 0)
        return admit(connection);
    /* The library has answered any other upgrade by now, and may have freed `upgrade`. */
    if (strcasecmp(wanted, "h2c") != 0)
        return -1;
    /* Some clients offer HTTP/2 with every request. With the offer gone, they get HTTP/1.1. */
    upgrade[0] = '\0';
    return 0;
}

void websocket_open(Connection *connection)
{
    char room[ROOM_NAME_SIZE];
    read_room(connection, room);
    AddressText household = address_text(address_household(connection->address));
    SessionDef def = {
        .link = connection,
        .room = room,
        .address = household.text,
        .exempt = connection->address_count == NULL,
        .binary = string_equal(lws_get_protocol(connection->wsi)->name, PROTOCOL_BINARY),
    };
    log_debug("%s connected", household.text);
    connection_enter(connection, PHASE_OPEN);
    connection->session = hub_open(connection->network->def.hub, &def, clock_ms());
}

static void forget_message(Connection *connection)
{
    buffer_free(&connection->message);
    connection->empty_pieces = 0;
}

static void end_session(Connection *connection)
{
    Session *session = connection->session;
    connection->session = NULL;
    forget_message(connection);
    if (session == NULL)
        return;
    log_debug("%s left", address_text(connection->address).text);
    hub_closed(connection->network->def.hub, session, clock_ms());
}

void websocket_end(Connection *connection)
{
    if (connection->phase == PHASE_OPEN)
        connection_enter(connection, PHASE_CLOSING);
    transport_discard_queue(connection);
    end_session(connection);
}

static void expel(Connection *connection, NetworkRefusal refusal, CloseCode code,
                  const char *reason)
{
    connection_note_refusal(connection, refusal, NULL);
    transport_close(connection, code, reason);
    end_session(connection);
}

static void hand_over(Connection *connection, Bytes message)
{
    bool is_text = !lws_frame_is_binary(connection->wsi);
    if (is_text && !utf8_valid(message)) {
        expel(connection, REFUSAL_INVALID_TEXT, CLOSE_INVALID_TEXT, "The text is not UTF-8.");
        return;
    }
    pacer_note_message(connection->network->def.pacer);
    hub_receive(connection->network->def.hub, connection->session, message, is_text, clock_ms());
    forget_message(connection);
}

void websocket_receive(Connection *connection, Bytes piece)
{
    Network *network = connection->network;
    network->received_bytes += piece.size;
    if (connection->phase != PHASE_OPEN)
        return;

    /* Some builds of libwebsockets let these through. */
    if (lws_get_reserved_bits(connection->wsi) != 0) {
        transport_close(connection, CLOSE_BROKEN_FRAME, "A frame has reserved bits set.");
        end_session(connection);
        return;
    }

    /* A frame says how long it is, so one that is too long need not be waited for. */
    size_t limit = network->def.options->max_message_bytes;
    size_t to_come = lws_remaining_packet_payload(connection->wsi);
    connection->empty_pieces += piece.size == 0;
    if (to_come > limit || connection->message.size + piece.size + to_come > limit ||
        connection->empty_pieces > limit) {
        expel(connection, REFUSAL_MESSAGE_SIZE, CLOSE_TOO_BIG, "The message is too long.");
        return;
    }

    bool is_final = lws_is_final_fragment(connection->wsi);
    if (is_final && connection->message.size == 0) {
        hand_over(connection, piece);
        return;
    }
    buffer_add(&connection->message, piece);
    if (is_final)
        hand_over(connection, buffer_bytes(&connection->message));
}

void websocket_pong(Connection *connection)
{
    if (connection->phase == PHASE_OPEN)
        hub_heard(connection->session, clock_ms());
}
