#include "server/storage/copies.h"

#include "server/base/allocate.h"

#include <stdlib.h>

typedef struct Copy {
    struct Copy *older;
    _Alignas(max_align_t) uint8_t data[];
} Copy;

Bytes copy_bytes(Copies *copies, Bytes bytes)
{
    if (bytes.size == 0)
        return bytes_of_string("");
    Copy *copy = reallocate(NULL, sizeof *copy + bytes.size + 1);
    copy->older = copies->newest;
    copies->newest = copy;
    memory_copy(copy->data, bytes.data, bytes.size);
    copy->data[bytes.size] = '\0';
    return (Bytes){copy->data, bytes.size};
}

const char *copy_text(Copies *copies, const char *text)
{
    return text != NULL ? (const char *)copy_bytes(copies, bytes_of_string(text)).data : NULL;
}

void copies_free(Copies *copies)
{
    while (copies->newest != NULL) {
        Copy *copy = copies->newest;
        copies->newest = copy->older;
        free(copy);
    }
}
