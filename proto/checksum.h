#pragma once

#include "common/memory.h"

/* CRC-32, as in zlib and PNG. */
uint32_t checksum(Bytes bytes);
