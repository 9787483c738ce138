#include "common/text.h"

static bool continues_character(uint8_t byte)
{
    return (byte & 0xc0) == 0x80;
}

Text text_in(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (Text){.data = buffer, .capacity = capacity};
}

void text_add_bytes(Text *text, Bytes bytes)
{
    if (text->cut || bytes.size == 0)
        return;
    size_t size = bytes.size;
    size_t room = text->capacity - 1 - text->length;
    if (size > room) {
        text->cut = true;
        size = room;
        while (size > 0 && continues_character(bytes.data[size]))
            size--;
    }
    memory_copy(text->data + text->length, bytes.data, size);
    text->length += size;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, bytes_of_string(string));
}

void text_add_integer(Text *text, int64_t value)
{
    uint8_t digits[20];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        digits[--first] = (uint8_t)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        digits[--first] = '-';
    text_add_bytes(text, (Bytes){digits + first, sizeof digits - first});
}

void text_add_character(Text *text, uint32_t code_point)
{
    static const uint8_t LEADS[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t tail = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    uint8_t bytes[4];
    for (size_t i = tail; i > 0; i--, code_point >>= 6)
        bytes[i] = 0x80 | (code_point & 0x3f);
    bytes[0] = (uint8_t)(LEADS[tail] | code_point);
    text_add_bytes(text, (Bytes){bytes, tail + 1});
}

void text_copy(char *buffer, size_t capacity, const char *string)
{
    Text text = text_in(buffer, capacity);
    text_add(&text, string);
}

uint32_t utf8_take(Bytes *rest)
{
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = *rest->data++;
    rest->size--;
    if (lead < 0x80)
        return lead;

    size_t tail = (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    if (tail == 0 || lead >= 0xf8 || tail > rest->size)
        return UTF8_INVALID;
    uint32_t code_point = lead & (0x3fU >> tail);
    for (size_t i = 0; i < tail; i++) {
        if (!continues_character(rest->data[i]))
            return UTF8_INVALID;
        code_point = code_point << 6 | (rest->data[i] & 0x3f);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < LEAST[tail] || code_point > 0x10ffff || surrogate)
        return UTF8_INVALID;
    rest->data += tail;
    rest->size -= tail;
    return code_point;
}

bool utf8_valid(Bytes bytes)
{
    while (bytes.size > 0) {
        if (utf8_take(&bytes) == UTF8_INVALID)
            return false;
    }
    return true;
}

size_t utf8_length(Bytes bytes)
{
    size_t length = 0;
    for (size_t i = 0; i < bytes.size; i++)
        length += !continues_character(bytes.data[i]);
    return length;
}
