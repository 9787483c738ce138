#include "server/levels/set_summary.h"

#include "common/text.h"
#include "common/worlds/breakout/arcade/level_set.h"

#include <stdio.h>
#include <strings.h>

enum {
    MAX_AUTHORS = 64,
    AUTHORS_IN_CREDIT = 3,
    PREVIEW_LEVELS = 12,
};

static void add_author(cJSON *authors, const char *name)
{
    int count = 0;
    const cJSON *author;
    cJSON_ArrayForEach(author, authors)
    {
        if (strcasecmp(author->valuestring, name) == 0)
            return;
        count++;
    }
    if (name[0] != '\0' && count < MAX_AUTHORS)
        cJSON_AddItemToArray(authors, cJSON_CreateString(name));
}

/* "Ann", "Ann and Bo", "Ann, Bo, Cy and 4 more". */
static void add_credit(cJSON *summary, const cJSON *authors)
{
    char credit[(AUTHORS_IN_CREDIT + 1) * LEVEL_TEXT_SIZE];
    Text text = TEXT_IN(credit);
    int count = cJSON_GetArraySize(authors);
    for (int i = 0; i < count && i < AUTHORS_IN_CREDIT; i++) {
        if (i > 0)
            text_add(&text, i == count - 1 ? " and " : ", ");
        text_add(&text, cJSON_GetArrayItem(authors, i)->valuestring);
    }
    if (count > AUTHORS_IN_CREDIT) {
        text_add(&text, " and ");
        text_add_integer(&text, count - AUTHORS_IN_CREDIT);
        text_add(&text, " more");
    }
    cJSON_AddStringToObject(summary, "credit", credit);
}

cJSON *set_summary_create(const char *name, const char *source, Bytes content)
{
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "name", name);
    cJSON_AddStringToObject(summary, "source", source);
    cJSON *authors = cJSON_AddArrayToObject(summary, "authors");

    unsigned count = 0;
    unsigned playable = 0;
    Bytes rest = level_set_open(content);
    for (Level level; level_set_take(&rest, &level); count++) {
        playable += level_breakable(&level) > 0;
        add_author(authors, level.author);
    }
    add_credit(summary, authors);
    cJSON_AddNumberToObject(summary, "levels", count);
    cJSON_AddNumberToObject(summary, "playable", playable);
    return summary;
}

static void add_palette(cJSON *summary)
{
    cJSON *palette = cJSON_AddObjectToObject(summary, "palette");
    for (size_t kind = BRICK_NONE + 1; kind < BRICK_KIND_COUNT; kind++) {
        BrickType type = BRICK_TYPES[kind];
        char colour[sizeof "#rrggbbaa"];
        if (type.traits & TRAIT_HIDES)
            (void)snprintf(colour, sizeof colour, "#%06x30", type.colour >> 8);
        else
            (void)snprintf(colour, sizeof colour, "#%06x", type.colour >> 8);
        if (type.symbol != 0)
            cJSON_AddStringToObject(palette, (char[]){type.symbol, '\0'}, colour);
    }
}

static cJSON *picture_of(const Level *level)
{
    cJSON *picture = cJSON_CreateObject();
    cJSON_AddStringToObject(picture, "name", level->name);
    cJSON_AddStringToObject(picture, "author", level->author);
    cJSON *rows = cJSON_AddArrayToObject(picture, "rows");
    for (size_t row = 0; row < LEVEL_ROWS; row++) {
        char symbols[LEVEL_COLUMNS + 1] = "";
        for (size_t column = 0; column < LEVEL_COLUMNS; column++)
            symbols[column] = BRICK_TYPES[level->bricks[row * LEVEL_COLUMNS + column]].symbol;
        cJSON_AddItemToArray(rows, cJSON_CreateString(symbols));
    }
    return picture;
}

void set_summary_add_preview(cJSON *summary, Bytes content)
{
    add_palette(summary);
    cJSON *preview = cJSON_AddArrayToObject(summary, "preview");
    unsigned count = 0;
    Bytes rest = level_set_open(content);
    for (Level level; count < PREVIEW_LEVELS && level_set_take(&rest, &level);) {
        if (level_breakable(&level) > 0) {
            cJSON_AddItemToArray(preview, picture_of(&level));
            count++;
        }
    }
}
