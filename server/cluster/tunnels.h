/* The mirror's end of each tunnel. Messages are numbered. If one is lost, the client is made to
 * reconnect. */
#pragma once

#include "server/cluster/cluster.h"

/* These three are the Directory's. */
void *tunnel_open(void *mirror, Session *session);
void tunnel_send(void *self, Bytes message, bool is_text);
void tunnel_close(void *self);

void tunnels_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
/* Sends a keep-alive on each quiet tunnel, because a lost message is noticed only when the next one
 * arrives. */
void tunnels_poll(Cluster *cluster, double now_ms);
void tunnels_free_all(Cluster *cluster);
