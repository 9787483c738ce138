/* An intrusive circular list. An item can be removed in constant time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The head of a list, or an item's place in one. Alone, it points at itself. */
typedef struct ListNode {
    struct ListNode *previous, *next;
} ListNode;

#define LIST_ITEM(node, Type, member) ((Type *)((char *)(node)-offsetof(Type, member)))

/* The body may remove the current node, but no other. */
#define LIST_EACH(node, head)                                                              \
    for (ListNode * (node) = (head)->next, *node##_after = (node)->next; (node) != (head); \
         (node) = node##_after, node##_after = (node)->next)

static inline void list_init(ListNode *node)
{
    *node = (ListNode){node, node};
}

static inline bool list_is_empty(const ListNode *head)
{
    return head->next == head;
}

/* Harmless for a node that is in no list. */
static inline void list_remove(ListNode *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
    list_init(node);
}

/* Takes the node out of whatever list it was in. */
static inline void list_append(ListNode *head, ListNode *node)
{
    list_remove(node);
    *node = (ListNode){head->previous, head};
    head->previous->next = node;
    head->previous = node;
}

/* Empties `other` onto the end of `head`. */
static inline void list_append_all(ListNode *head, ListNode *other)
{
    if (list_is_empty(other))
        return;
    other->next->previous = head->previous;
    head->previous->next = other->next;
    other->previous->next = head;
    head->previous = other->previous;
    list_init(other);
}
