#include "server/storage/replay_file.h"

#include "proto/replay.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/storage/name_list.h"

#include <stdio.h>

enum {
    /* Names take far more than ids, and seats can change in every tick. Later rosters are empty. */
    MAX_ROSTER_BYTES = 1024 * 1024,
};

Bytes replay_file_seating_note(const Table *table, uint8_t *scratch)
{
    BitWriter note = record_begin(scratch, MAX_RECORD_SIZE);
    bits_write(&note, NOTE_SEATING, 8);
    for (int player = 0; player < MAX_SEATS; player++) {
        if (table_occupant(table, player) == OCCUPANT_NONE)
            continue;
        bits_write_varint(&note, (uint64_t)player);
        bits_write_varint(&note, table_guest(table, player));
    }
    return record_end(&note, RECORD_NOTE);
}

static void write_name(BitWriter *note, const cJSON *result, uint32_t player, uint32_t guest)
{
    const char *name = name_list_find(cJSON_GetObjectItemCaseSensitive(result, "players"), guest);
    if (name == NULL)
        name = name_list_find(cJSON_GetObjectItemCaseSensitive(result, "passers_by"), guest);
    char usual[NAME_SIZE];
    snprintf(usual, sizeof usual, guest == 0 ? "Bot %u" : "Player %u",
             guest == 0 ? player + 1 : guest);
    bits_write_bytes(note, bytes_of_string(name != NULL ? name : usual));
}

static Bytes roster_note(Bytes seating, const cJSON *result, uint8_t *scratch)
{
    BitWriter note = record_begin(scratch, MAX_RECORD_SIZE);
    bits_write(&note, NOTE_ROSTER, 8);
    BitReader reader = {.bytes = seating};
    for (int i = 0; i < MAX_SEATS; i++) {
        uint32_t player = (uint32_t)bits_read_varint(&reader);
        uint32_t guest = (uint32_t)bits_read_varint(&reader);
        if (reader.failed)
            break;
        bits_write_varint(&note, player);
        bits_write_varint(&note, guest == 0 ? ROSTER_FLAG_BOT : 0);
        write_name(&note, result, player, guest);
    }
    return record_end(&note, RECORD_NOTE);
}

/* With the keys of an `outcome` message. A replay's viewer is none of its guests. */
static Bytes result_note(const cJSON *result, uint8_t *scratch)
{
    static const char *const KEYS[] = {"kind",         "won",         "level",       "abandoned",
                                       "winning_team", "team_scores", "other_scores"};
    cJSON *outcome = cJSON_CreateObject();
    if (!cJSON_HasObjectItem(result, "kind"))
        cJSON_AddStringToObject(outcome, "kind", OUTCOME_KIND_NAMES[OUTCOME_TOGETHER]);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        cJSON_AddItemToObject(
            outcome, KEYS[i],
            cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(result, KEYS[i]), true));
    cJSON *row, *rows = cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(result, "players"), true);
    cJSON_ArrayForEach(row, rows) cJSON_DeleteItemFromObjectCaseSensitive(row, "guest");
    cJSON_AddItemToObject(outcome, "places", rows);

    char *text = json_print(outcome);
    BitWriter note = record_begin(scratch, MAX_RECORD_SIZE);
    bits_write(&note, NOTE_RESULT, 8);
    bits_write_bytes(&note, bytes_of_string(text));
    free(text);
    return record_end(&note, RECORD_NOTE);
}

static void add_block(Buffer *file, Bytes record)
{
    static const uint8_t blank_note[REPLAY_BLOCK_NOTE_SIZE];
    size_t start = file->size;
    buffer_add(file, (Bytes){blank_note, sizeof blank_note});
    buffer_add(file, record);
    replay_seal_block(file->data + start, file->size - start);
}

/* What follows the kind of the seating note that opens a block. Its data is NULL if none does. */
static Bytes seating_of(Bytes block)
{
    Record record;
    record_take(&block, &record);
    if (!record_take(&block, &record) || !replay_is_note(record, NOTE_SEATING))
        return (Bytes){0};
    return (Bytes){record.body.data + 1, record.body.size - 1};
}

/* The stored blocks are copied whole, so only the new ones cost a checksum. */
Buffer replay_file_create(Bytes recording, const char *result)
{
    Buffer file = {0};
    cJSON *json = cJSON_Parse(result);
    uint8_t *scratch = allocate(MAX_RECORD_SIZE);
    size_t copied = 0, place = REPLAY_HEADER_SIZE;
    for (bool is_full = false; place < recording.size && !is_full;) {
        Bytes rest = {recording.data + place, recording.size - place};
        size_t size = replay_block_size(rest);
        if (size == 0 || size > rest.size)
            break;
        Bytes seating = seating_of((Bytes){rest.data, size});
        if (seating.data != NULL) {
            is_full = file.size - copied > MAX_ROSTER_BYTES;
            buffer_add(&file, (Bytes){recording.data + copied, place - copied});
            add_block(&file, roster_note(is_full ? (Bytes){0} : seating, json, scratch));
            copied = place;
        }
        place += size;
    }
    buffer_add(&file, (Bytes){recording.data + copied, recording.size - copied});
    if (copied > 0)
        add_block(&file, result_note(json, scratch));
    free(scratch);
    cJSON_Delete(json);
    return file;
}
