/* What a client sends: counted, read, and handed to whichever part acts on it. */
#pragma once

#include "server/hub/definitions.h"

void dispatch_receive(Session *session, Bytes message, bool is_text, double now_ms);
/* For a message that has been counted already. */
void dispatch_message(Session *session, Bytes bytes, bool is_text, double now_ms);
