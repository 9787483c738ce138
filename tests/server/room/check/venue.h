/* The servers of one check: the room's owner with its recorder and its store, and perhaps a mirror.
 * A message is handled, and answered, before the call that sends it returns. */
#pragma once

#include "server/hub/hub.h"
#include "server/storage/store.h"

#define VENUE_ROOM "check"

typedef struct Venue Venue;
typedef struct Link Link;

/* These must not call the functions below, except venue_read. */
typedef struct VenueListener {
    void (*received)(void *client, Bytes message, bool is_text);
    /* The link is gone. `code` is 0 if its server is. */
    void (*closed)(void *client, int code);
} VenueListener;

Venue *venue_create(uint32_t seed, bool has_mirror, VenueListener listener);
void venue_destroy(Venue *venue);

/* The owner's, until it is restarted. */
Hub *venue_hub(const Venue *venue);
double venue_now_ms(void);
/* Runs until the owner has ticked, or until that time if it comes first. */
void venue_step(Venue *venue, double until_ms);
/* Ends the owner, which `saves` first or is killed, and starts another from the store. Says why the
 * room could not be restored, or returns NULL. */
const char *venue_restart(Venue *venue, bool saves);
void venue_read(Venue *venue, StoreQuery query, StoreCallback *done, void *context);

Link *venue_connect(Venue *venue, void *client, bool to_mirror, bool binary);
void link_send(Link *link, const char *text);
void link_send_binary(Link *link, Bytes message);
/* It answers no more pings, as when a phone locks. */
void link_fall_silent(Link *link);
/* Then it is sent only what a real connection would have to queue. */
void link_set_backed_up(Link *link, bool backed_up);
void link_hang_up(Link *link);
