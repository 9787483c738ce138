/* A room that another process owns, and its sessions' tunnels. directory.h explains them. */
#pragma once

#include "server/cluster/route.h"

/* It has no clients and no feed yet, so follow it with audience_relay and lookup_settle. */
Mirror *mirror_open(Directory *directory, const char *name, void *remote, double now_ms);
/* As a Router's `mirror_closing`. */
void mirror_close(void *self, double now_ms);

/* Sends a message to the room's owner if only that can act on it. True if nothing is left to do. */
bool mirror_forward(Directory *directory, Session *session, const ClientMessage *message,
                    Bytes bytes, bool is_text, double now_ms);
/* What the owner told a tunnel's proxy. */
void mirror_deliver(Session *session, Bytes message);
/* The session stays, and the mirror serves it alone. Does nothing for one that has no tunnel. */
void mirror_close_tunnel(Session *session, double now_ms);
/* Has those who have a tunnel reconnect, for the owner has lost their proxies. */
void mirror_cut_tunnels(Mirror *mirror, double now_ms);
