/* Allocation for things whose number and size are bounded by the server's limits. If even those
 * cannot be allocated, the server cannot work, so these functions abort. */
#pragma once

#include <stddef.h>

/* Zeroed. */
void *allocate(size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t size) __attribute__((returns_nonnull));

/* Ends the process. No room is blamed for it. */
_Noreturn void out_of_memory(void);
