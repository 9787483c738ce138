/* Memory for things whose number and size are bounded by the server's limits. If the system has
 * none left even for those, nothing can be served, so these abort. */
#pragma once

#include <stddef.h>

/* Zeroed. */
void *allocate(size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t size) __attribute__((returns_nonnull));
