/*
 * Decodes a snapshot stream with the stream's own field table, and converts its states to this
 * build's layout by field name. So it reads streams of older and newer releases too.
 *
 *     for (Record record; record_take(&message, &record);) {
 *         if (decoder_read(decoder, record, WORLDS) == DECODED_STATE &&
 *             decoder_state(decoder, &state))
 *             ... `state` is that of tick decoder->history.tick ...
 *     }
 */
#pragma once

#include "proto/field_table.h"
#include "proto/history.h"

/* All zeroes is a decoder that waits for a table. It must not move once it has read one. */
typedef struct Decoder {
    const World *world; /* NULL if the stream's world is not among those given */
    bool has_table, has_state;
    bool same_fields; /* the stream's table is that of `world`, so no state needs converting */
    FieldTable table;
    History history;
    AnyState images[HISTORY_IMAGES];
} Decoder;

typedef enum Decoded {
    DECODED_NOTHING, /* a note */
    DECODED_TABLE,
    DECODED_STATE,
    DECODED_ERROR, /* damaged or out of order; the next table or keyframe may recover */
} Decoded;

/* `worlds` are those that a table may name; it ends in NULL. */
Decoded decoder_read(Decoder *decoder, Record record, const World *const *worlds);

/* Writes the newest state in the layout of `decoder->world`. Returns false if there is none or it
 * fails world_check; `state` is then undefined. */
bool decoder_state(const Decoder *decoder, void *state);

/* The same for any state in the layout of the decoder's history. */
bool decoder_convert(const Decoder *decoder, const void *decoded, void *state);

/* Whether this build's step gives the same result as that of the stream's server. */
bool decoder_can_predict(const Decoder *decoder);
