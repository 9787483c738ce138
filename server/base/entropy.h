/* The system's random numbers, for tokens, seeds and ids. */
#pragma once

#include <stddef.h>

/* Fits the `random` of a HubDef or a RecorderDef, and ignores `context`. */
void entropy_fill(void *context, void *bytes, size_t size);
