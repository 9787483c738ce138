#include "proto/checksum.h"

/* Half a byte at a time: a table for whole bytes would add a kilobyte to the page. */
static const uint32_t REMAINDERS[16] = {
    0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
    0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c,
};

uint32_t checksum(Bytes bytes)
{
    uint32_t remainder = UINT32_MAX;
    for (size_t i = 0; i < bytes.size; i++) {
        remainder ^= bytes.data[i];
        remainder = remainder >> 4 ^ REMAINDERS[remainder & 15];
        remainder = remainder >> 4 ^ REMAINDERS[remainder & 15];
    }
    return ~remainder;
}
