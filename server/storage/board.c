#include "server/storage/board.h"

#include "common/text.h"

#include <ctype.h>
#include <stdio.h>

void board_name(const BoardKey *key, char name[BOARD_SIZE])
{
    char players[16];
    snprintf(players, sizeof players, "%02u", key->players);
    const char *parts[] = {key->world, key->mode, key->players > 0 ? players : NULL, key->levels,
                           key->options != NULL && key->options[0] != '\0' ? key->options : NULL};
    Text text = text_in(name, BOARD_SIZE);
    text_add(&text, key->ranked ? "ranked" : "unranked");
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i] != NULL; i++) {
        text_add(&text, "/");
        text_add(&text, parts[i]);
    }
    /* A level set answers to its name in any case. */
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
}
