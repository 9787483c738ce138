/* The file of --blocked-words: UTF-8, with one entry on each line, and remarks after a #. */
#pragma once

#include "server/admin/blocked_words.h"

enum {
    MAX_WORD_LIST_BYTES = 1024 * 1024,
};

/* If they fail they say why, and leave `words` empty. */
bool word_list_parse(BlockedWords *words, Bytes text, Text *problem);
bool word_list_load(BlockedWords *words, const char *path, Text *problem);
