#include "server/base/archive.h"

#include <string.h>

#include "common/text.h"
#include "proto/bits.h"
#include "proto/protocol.h"

void archive_number(Archive *archive, uint32_t *number, uint32_t most)
{
    if (!archive_is_loading(archive)) {
        uint8_t digits[8];
        BitWriter writer = bits_writer(digits, sizeof digits);
        bits_write_varint(&writer, *number);
        buffer_add(archive->saved, bits_finish(&writer));
        return;
    }
    BitReader reader = {.bytes = archive->rest, .failed = archive->failed};
    uint64_t value = bits_read_varint(&reader);
    archive->failed = reader.failed || value > most;
    *number = archive->failed ? 0 : (uint32_t)value;
    size_t size = reader.position / 8;
    if (!archive->failed)
        archive->rest = (Bytes){archive->rest.data + size, archive->rest.size - size};
}

void archive_flag(Archive *archive, bool *flag)
{
    uint32_t number = *flag;
    archive_number(archive, &number, 1);
    *flag = number;
}

void archive_bytes(Archive *archive, void *bytes, size_t size)
{
    if (!archive_is_loading(archive)) {
        buffer_add(archive->saved, (Bytes){bytes, size});
    } else if (archive->failed || size > archive->rest.size) {
        archive->failed = true;
        memset(bytes, 0, size);
    } else {
        memcpy(bytes, archive->rest.data, size);
        archive->rest = (Bytes){archive->rest.data + size, archive->rest.size - size};
    }
}

void archive_span(Archive *archive, Bytes *bytes)
{
    uint32_t size = (uint32_t)bytes->size;
    archive_number(archive, &size, UINT32_MAX);
    if (!archive_is_loading(archive)) {
        buffer_add(archive->saved, *bytes);
        return;
    }
    archive->failed |= size > archive->rest.size;
    *bytes = (Bytes){archive->rest.data, archive->failed ? 0 : size};
    if (bytes->size > 0)
        archive->rest = (Bytes){archive->rest.data + size, archive->rest.size - size};
}

void archive_text(Archive *archive, char *text, size_t capacity)
{
    uint32_t length = (uint32_t)strnlen(text, capacity - 1);
    archive_number(archive, &length, (uint32_t)capacity - 1);
    archive_bytes(archive, text, length);
    text[length] = '\0';
    if (strlen(text) != length || !utf8_valid(bytes_of_string(text)))
        archive->failed = true;
}

void archive_world(Archive *archive, const World **world, const World *const *worlds)
{
    char name[WORLD_NAME_SIZE] = "";
    char mode[WORLD_NAME_SIZE] = "";
    if (*world != NULL) {
        text_copy(name, sizeof name, (*world)->name);
        text_copy(mode, sizeof mode, (*world)->mode);
    }
    archive_text(archive, name, sizeof name);
    archive_text(archive, mode, sizeof mode);
    if (archive_is_loading(archive)) {
        *world = world_find(worlds, name, mode);
        archive->failed |= *world == NULL && name[0] != '\0';
    }
}
