/*
 * libwebsockets answers 403 without a callback if a request's target has a stray % or is an
 * absolute URL. Browsers send the first and proxies the second, so the request line is repaired
 * before the library sees it.
 */
#pragma once

#include "server/base/buffer.h"

/* Adds the repaired bytes to `mended`, and returns how many bytes at the start of `request` they
 * replace. Returns 0 if nothing is wrong, or the target is not complete yet. */
size_t first_line_mend(Bytes request, Buffer *mended);
