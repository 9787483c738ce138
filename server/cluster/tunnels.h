/* The mirror's end of each tunnel. Messages are numbered, and where one is lost the client
 * reconnects, which costs it nothing but a moment. */
#pragma once

#include "server/cluster/cluster.h"

/* These three are the Directory's. */
void *tunnel_open(void *mirror, Session *session, const char *address, bool exempt);
void tunnel_send(void *self, Bytes message, bool is_text);
void tunnel_close(void *self);

void tunnels_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
/* Has each quiet tunnel speak up, for a loss shows only in what comes after it. */
void tunnels_poll(Cluster *cluster, double now_ms);
void tunnels_free_all(Cluster *cluster);
