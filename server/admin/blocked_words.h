/* The words that no name or title may hold. server/admin/word_list.h reads them from a file. */
#pragma once

#include "common/text.h"

typedef struct BlockedWord {
    uint32_t *code_points;     /* as spelling_of gives them, and then 0 */
    bool open_start, open_end; /* it may begin, or end, inside a word */
} BlockedWord;

/* All zeroes blocks nothing. */
typedef struct BlockedWords {
    size_t count, capacity;
    BlockedWord *words;
} BlockedWords;

/* `entry` is a word or a phrase, with a * at any end that may lie inside a word. One that has only
 * punctuation adds nothing. False if it is longer than any name or title. */
bool blocked_words_add(BlockedWords *words, Bytes entry);
/* Must come between the last addition and the first match. It drops repeats. */
void blocked_words_sort(BlockedWords *words);
void blocked_words_free(BlockedWords *words);

bool blocked_words_match(const BlockedWords *words, const char *text);
