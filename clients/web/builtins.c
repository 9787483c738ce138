/* What the compiler expects of a C library. WebAssembly's own instructions copy and fill. */
#include <stddef.h>

int memcmp(const void *first, const void *second, size_t size);

int memcmp(const void *first, const void *second, size_t size)
{
    const unsigned char *a = first;
    const unsigned char *b = second;
    for (size_t i = 0; i < size; i++) {
        if (a[i] != b[i])
            return a[i] - b[i];
    }
    return 0;
}
