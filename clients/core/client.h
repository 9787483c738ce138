/*
 * Everything that a client does but I/O: joining, reconnecting, decoding, the clock, prediction,
 * and turning a state into shapes and sounds. A front end owns a socket, some devices and a
 * surface, and passes the time:
 *
 *     Client *client = client_create(malloc(client_size()));
 *     client_connect(client, &(ClientDef){.name = "Ada"}, now_ms);
 *     for (;;) {
 *         ... client_opened, client_received, client_closed, client_key, client_pointer ...
 *         const Frame *frame = client_frame(client, now_ms);
 *         for (Command command; client_next_command(client, &command);)
 *             ... open, close or write to the socket ...
 *         ... draw frame->shapes and play frame->tones ...
 *         ... lay out what wording/captions.h and wording/scoreboard.h make of the frame ...
 *     }
 *
 * Any call may leave commands behind, so drain them after each. Times are milliseconds on a clock
 * that never goes back. Pixels are the front end's logical ones, before any pixel ratio.
 */
#pragma once

#include "clients/core/types/connection.h"
#include "clients/core/types/controls.h"
#include "clients/core/types/frame.h"

typedef struct Client Client;

size_t client_size(void);
/* `memory` has client_size() bytes, aligned as by malloc. There is nothing to destroy. */
Client *client_create(void *memory);

/* What to show. Each of these ends whatever came before it. */

void client_connect(Client *client, const ClientDef *def, double now_ms);

/* Runs a world here, played by bots. It shows nothing unless scene_has_demo. */
void client_demonstrate(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms);
/* The same, with one more seat that the devices steer: for trying the controls. A game that ends
 * is dealt anew. Use a client of its own for this while another one holds the connection. */
void client_practise(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms);
/* The same, but a bot plays the viewer's `seat`, and a hand shows how it is steered: with a finger
 * if the viewport has `touch`, and else with a mouse. */
void client_teach(Client *client, const Scene *scene, uint32_t seat, uint32_t seed, double now_ms);

/* Plays a replay file, which must outlive the playing. A damaged one gives LINK_FAILED. */
void client_play_replay(Client *client, Bytes file, double now_ms);
void client_seek(Client *client, double position_ms);
/* 0 pauses, 1 is as it was played. */
void client_set_speed(Client *client, double speed);

/* The socket, which speaks PROTOCOL_BINARY. */

bool client_next_command(Client *client, Command *command);
void client_opened(Client *client, double now_ms);
/* One whole message, of at most MAX_SERVER_MESSAGE bytes. */
void client_received(Client *client, Bytes message, bool is_text, double now_ms);
/* `code` is the close frame's, or 1006 without one. */
void client_closed(Client *client, int code, double now_ms);
/* Retries and watches the link, for when no frames are drawn. Once a second is enough. */
void client_poll(Client *client, double now_ms);
/* Sends a JSON message that the core has no call for: a command, a cheer. False if the room has not
 * been joined, or if it is longer than MAX_SENT_TEXT. */
bool client_send(Client *client, const char *text);

/* A party. */

/* For one of PartyInfo's `choices`. It is sent again after a reconnection. */
void client_vote(Client *client, int round);
/* Shows the podium of an answer of /api/parties/ID, which lists every guest, as `party` does only
 * for a host. It lasts until the next `party`. */
void client_read_standings(Client *client, Bytes results);
/* Asks to be sent every table while watching, or only one again. The client itself then shows the
 * first heat, and overview/overview.h shows them all. */
void client_ask_overview(Client *client, bool wanted);

/* The seat. */

/* Asks for a seat, or for a new name in the one held. */
void client_take_seat(Client *client, const char *name);
/* Does what an open room's `action` caption says: gets ready, starts, plays on or plays again. */
void client_act(Client *client);
/* Gives the seat up and stays to watch. */
void client_watch(Client *client);
/* Gives the seat up and closes the socket. */
void client_leave(Client *client);
/* Tries again at once, from LINK_RECONNECTING or LINK_FAILED. */
void client_retry(Client *client, double now_ms);

/* The devices. */

void client_set_viewport(Client *client, Viewport viewport);
/* `source` (0 to 31) tells apart the keys and buttons that mean the same, such as A and Left. A
 * press that is over before the next tick still counts for one. */
void client_key(Client *client, Key key, int source, bool down);
void client_pointer(Client *client, Vec2 pixel, PointerState state);
/* Lets go of everything at once, as when the window loses the focus. */
void client_release(Client *client);
/* Asks for a pause or ends it, at once, also while no frames are drawn. */
void client_set_paused(Client *client, bool paused);
/* Has a bot play in place of the devices. No result is held for it. */
void client_use_bot(Client *client, Skill skill);

/* The result. */

/* Advances to `now_ms`. The frame is valid until the next call on this client. */
const Frame *client_frame(Client *client, double now_ms);
/* The same, but it lists no shapes or tones: for bots. */
const Frame *client_advance(Client *client, double now_ms);
/* Adds the shapes and tones to what client_advance gave last. The two make client_frame. */
const Frame *client_draw(Client *client);

/* Draws a scene's legend at the top of `area`, in light lettering for a dark ground: that of the
 * game that shows, or of a new one if this client shows another world or none. Only the frame's
 * `shapes` and `picture`, which they cover, mean anything. Both are empty without a legend. */
const Frame *client_legend(Client *client, const Scene *scene, Box area, double max_row_height);

/* A frame may span several ticks. This shows each of them, for measuring what players see. */

void client_observe(Client *client, StepObserver *observer, void *context);
