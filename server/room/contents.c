#include "server/room/contents.h"

#include <stdlib.h>

#include "server/base/allocate.h"

typedef struct Content {
    ListNode node;
    size_t holders, size;
    uint8_t data[];
} Content;

Bytes contents_hold(ListNode *contents, Bytes content)
{
    if (content.size == 0)
        return (Bytes){0};
    LIST_EACH (node, contents) {
        Content *known = LIST_ITEM(node, Content, node);
        if (known->size == content.size && memory_equal(known->data, content.data, content.size)) {
            known->holders++;
            return (Bytes){known->data, known->size};
        }
    }
    Content *copy = allocate(sizeof *copy + content.size);
    list_init(&copy->node);
    list_append(contents, &copy->node);
    copy->holders = 1;
    copy->size = content.size;
    memory_copy(copy->data, content.data, content.size);
    return (Bytes){copy->data, copy->size};
}

void contents_release(Bytes held)
{
    if (held.size == 0)
        return;
    Content *content = LIST_ITEM(held.data, Content, data);
    if (--content->holders == 0) {
        list_remove(&content->node);
        free(content);
    }
}
