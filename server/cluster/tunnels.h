/* The mirror's end of each tunnel. Messages are numbered, and where one is lost the client
 * reconnects, which costs it nothing but a moment. */
#pragma once

#include "server/cluster/cluster.h"

/* These three are the Directory's. */
void *tunnel_open(void *mirror, Session *session, const char *address, bool exempt);
void tunnel_send(void *tunnel, Bytes message, bool is_text);
void tunnel_close(void *tunnel);

void tunnels_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
void tunnels_free_all(Cluster *cluster);
