#include "proto/player_name.h"

static bool is_unwanted(uint32_t character)
{
    static const uint32_t RANGES[][2] = {
        {0x0000, 0x001f}, /* controls */
        {0x007f, 0x009f},
        {0x061c, 0x061c}, /* direction marks */
        {0x200e, 0x200f},
        {0x2028, 0x202e}, /* line breaks, then direction embeddings and overrides */
        {0x2066, 0x206f}, /* direction isolates, then old shaping controls */
        {0xfeff, 0xfeff}, /* the byte order mark */
        {UTF8_INVALID, UTF8_INVALID},
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (character >= RANGES[i][0] && character <= RANGES[i][1])
            return true;
    }
    return false;
}

bool player_name_clean(const char *wish, uint32_t max_characters, Text name)
{
    uint32_t count = 0;
    uint32_t spaces = 0; /* held back until something follows them */
    for (Bytes rest = bytes_of_string(wish); rest.size > 0;) {
        uint32_t character = utf8_take(&rest);
        if (character == ' ') {
            spaces += count > 0;
        } else if (!is_unwanted(character)) {
            count += spaces + 1;
            if (count > max_characters)
                return true;
            for (; spaces > 0; spaces--)
                text_add_character(&name, ' ');
            text_add_character(&name, character);
        }
    }
    return false;
}
