/*
 * libwebsockets answers 403, and calls nobody, if a request's target has a % that begins no escape
 * or is a whole URL. Browsers send the first and proxies the second, so such a line is mended
 * before the library sees it.
 */
#pragma once

#include "server/base/buffer.h"

/* Returns how many bytes at the start of `request` are to be replaced by what it adds to `mended`:
 * 0 if nothing is wrong, or the target has not come whole. */
size_t first_line_mend(Bytes request, Buffer *mended);
