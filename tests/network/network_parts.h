/* What the server's side of the simulation and the peers' call in each other. */
#pragma once

#include "tests/network/network.h"

Packet *connection_send(Connection *connection, Pipe *pipe, PacketKind kind, Bytes bytes);
void connection_close(Connection *connection, Pipe *pipe, int code);

void peer_start(Peer *peer);
void peer_receive(Connection *connection, const Packet *packet);
void peer_draw(Peer *peer);
/* Carries out what the client has asked for. */
void peer_run_commands(Peer *peer);
