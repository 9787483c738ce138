/* A client that comes back by itself, as a page does. */
#pragma once

#include "tests/party/evening/state.h"

/* Forgets the connection that it has, without closing it. */
void visitor_connect(Visitor *visitor);
void visitor_join(Visitor *visitor);
/* In JSON here, ' stands for ". */
void visitor_say(Visitor *visitor, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Both lose what is under way. The hub hears of a cut, but not of a vanishing. */
void visitor_cut(Visitor *visitor, double away_ms);
void visitor_vanish(Visitor *visitor, double away_ms);
void visitor_receive(Wire *wire, const Packet *packet);
