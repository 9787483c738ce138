#include "common/worlds/breakout/arcade/level_set.h"

#include "common/text.h"

Bytes level_set_open(Bytes content)
{
    Bytes header = bytes_of_string(LEVEL_SET_HEADER);
    if (content.size < header.size || !memory_equal(content.data, header.data, header.size))
        return (Bytes){0};
    return (Bytes){content.data + header.size, content.size - header.size};
}

static bool take_line(Bytes *rest, Bytes *line)
{
    for (size_t size = 0; size < rest->size; size++) {
        if (rest->data[size] == '\n') {
            *line = (Bytes){rest->data, size};
            *rest = (Bytes){rest->data + size + 1, rest->size - size - 1};
            return true;
        }
    }
    return false;
}

static bool take_text(Bytes *rest, char text[LEVEL_TEXT_SIZE])
{
    Bytes line;
    if (!take_line(rest, &line) || line.size >= LEVEL_TEXT_SIZE || !utf8_valid(line))
        return false;
    memory_copy(text, line.data, line.size);
    text[line.size] = '\0';
    return string_length(text) == line.size;
}

static bool take_grid(Bytes *rest, uint8_t cells[LEVEL_CELLS], int (*meaning_of)(uint8_t symbol))
{
    Bytes line;
    if (!take_line(rest, &line))
        return false;
    memory_clear(cells, LEVEL_CELLS);
    size_t filled = 0;
    int meaning = -1;
    for (size_t i = 0; i < line.size; i++) {
        size_t count = 1;
        if (line.data[i] >= LEVEL_RUN)
            count = line.data[i] - LEVEL_RUN;
        else
            meaning = meaning_of(line.data[i]);
        if (meaning < 0 || count > LEVEL_CELLS - filled)
            return false;
        while (count-- > 0)
            cells[filled++] = (uint8_t)meaning;
    }
    return true;
}

bool level_set_take(Bytes *rest, Level *level)
{
    return take_text(rest, level->name) && take_text(rest, level->author) &&
           take_grid(rest, level->bricks, brick_kind_of_symbol) &&
           take_grid(rest, level->bonuses, bonus_of_symbol);
}

Bytes level_set_skip(Bytes rest, uint32_t count)
{
    const uint64_t lines_per_level = 4;
    Bytes line;
    for (uint64_t i = 0; i < count * lines_per_level; i++) {
        if (!take_line(&rest, &line))
            return (Bytes){0};
    }
    return rest;
}

static uint8_t *pack_text(uint8_t *end, const char *text)
{
    while (*text != '\0')
        *end++ = (uint8_t)*text++;
    *end++ = '\n';
    return end;
}

static uint8_t *pack_grid(uint8_t *end, const char symbols[LEVEL_CELLS])
{
    size_t size = LEVEL_CELLS;
    while (size > 0 && symbols[size - 1] == '.')
        size--;
    for (size_t cell = 0; cell < size;) {
        char symbol = symbols[cell++];
        unsigned run = LEVEL_RUN;
        for (; cell < size && symbols[cell] == symbol && run < UINT8_MAX; cell++)
            run++;
        *end++ = (uint8_t)symbol;
        if (run > LEVEL_RUN)
            *end++ = (uint8_t)run;
    }
    *end++ = '\n';
    return end;
}

Bytes level_pack(const Level *level, uint8_t buffer[MAX_PACKED_LEVEL])
{
    char bricks[LEVEL_CELLS], bonuses[LEVEL_CELLS];
    for (size_t cell = 0; cell < LEVEL_CELLS; cell++) {
        bricks[cell] = BRICK_TYPES[level->bricks[cell]].symbol;
        bonuses[cell] = BONUS_TYPES[level->bonuses[cell]].symbol;
    }
    uint8_t *end = pack_text(pack_text(buffer, level->name), level->author);
    end = pack_grid(pack_grid(end, bricks), bonuses);
    return (Bytes){buffer, (size_t)(end - buffer)};
}

uint32_t level_breakable(const Level *level)
{
    uint32_t count = 0;
    for (size_t cell = 0; cell < LEVEL_CELLS; cell++)
        count += brick_is_breakable(level->bricks[cell]);
    return count;
}
