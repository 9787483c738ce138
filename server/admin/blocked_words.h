/* The words that no name or title may hold, whatever its case, accents, spacing or punctuation. */
#pragma once

#include "common/text.h"

enum {
    MAX_BLOCKED_WORDS_BYTES = 1024 * 1024,
};

/* All zeroes blocks nothing. */
typedef struct BlockedWords {
    size_t count;
    char **words; /* folded and sorted; none begins with another */
} BlockedWords;

/* `text` is UTF-8, with a word or a phrase on each line; one that begins with # is a comment. If
 * they fail they say why, and leave `words` empty. */
bool blocked_words_parse(BlockedWords *words, Bytes text, Text *problem);
bool blocked_words_load(BlockedWords *words, const char *path, Text *problem);
void blocked_words_free(BlockedWords *words);

bool blocked_words_match(const BlockedWords *words, const char *text);
