/* The messages that must arrive: welcomes, errors, and a place in the queue. */
#pragma once

#include "server/audience/definitions.h"

void viewer_send_text(const Viewer *viewer, Bytes message);
/* The same, and deletes the message. */
void viewer_send(const Viewer *viewer, cJSON *message);
void viewer_send_error(const Viewer *viewer, const char *code, const char *sentence);
void viewer_send_queue_place(const Viewer *viewer, uint32_t place);

/* `reason` says why it comes unasked, or is NULL. */
void viewer_send_welcome(Viewer *viewer, const char *reason);
