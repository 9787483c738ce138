/* cJSON's printer is not used here: it drops the last digit of some doubles, and it is slow. */
#include "proto/json/state_json.h"

#include <stdio.h>

enum {
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1023,
    /* Ten times a fraction of this many bits, and one more, still fits 64. */
    MAX_FRACTION_BITS = 59,
};

static void add_byte(Text *text, uint8_t byte)
{
    text_add_bytes(text, (Bytes){&byte, 1});
}

/*
 * Adds the fewest digits of `fraction` / 2^bits that identify the double, by Steele and White's
 * method: stop as soon as the remainder is less than half the distance to the next double.
 */
static void add_fraction(Text *text, uint64_t fraction, int bits)
{
    const uint64_t one = (uint64_t)2 << bits;
    uint64_t rest = 2 * fraction;
    uint64_t margin = 1;
    uint8_t digits[24] = {'.'};
    size_t count = 1;
    bool can_round_down = false;
    bool can_round_up = false;
    while (!can_round_down && !can_round_up) {
        rest *= 10;
        margin *= 10;
        digits[count++] = (uint8_t)('0' + (rest >> (bits + 1)));
        rest &= one - 1;
        can_round_down = rest < margin;
        can_round_up = one - rest < margin;
    }
    if (can_round_up && (!can_round_down || 2 * rest > one))
        digits[count - 1]++;
    text_add_bytes(text, (Bytes){digits, count});
}

void state_json_write_number(double value, Text *text)
{
    uint64_t pattern;
    memory_copy(&pattern, &value, sizeof pattern);
    const uint64_t leading_one = (uint64_t)1 << MANTISSA_BITS;
    uint64_t mantissa = leading_one | (pattern & (leading_one - 1));
    int fraction_bits = EXPONENT_BIAS + MANTISSA_BITS - (int)(pattern >> MANTISSA_BITS & 0x7ff);

    if (value == 0) {
        text_add(text, pattern == 0 ? "0" : "-0.0");
    } else if (fraction_bits < 0 || fraction_bits > MAX_FRACTION_BITS) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.17g", value);
        text_add(text, digits);
    } else {
        uint64_t fraction = mantissa & (((uint64_t)1 << fraction_bits) - 1);
        if (value < 0)
            add_byte(text, '-');
        text_add_integer(text, (int64_t)(mantissa >> fraction_bits));
        if (fraction != 0)
            add_fraction(text, fraction, fraction_bits);
    }
}

void state_json_write_string(Bytes string, Text *text)
{
    static const uint8_t HEX[] = "0123456789abcdef";
    add_byte(text, '"');
    for (size_t i = 0; i < string.size; i++) {
        uint8_t byte = string.data[i];
        if (byte < ' ') {
            const uint8_t escape[] = {'\\', 'u', '0', '0', HEX[byte >> 4], HEX[byte & 15]};
            text_add_bytes(text, (Bytes){escape, sizeof escape});
            continue;
        }
        if (byte == '"' || byte == '\\')
            add_byte(text, '\\');
        add_byte(text, byte);
    }
    add_byte(text, '"');
}

static void write_array(const Field *field, const uint8_t *owner, Text *text)
{
    add_byte(text, '[');
    for (uint32_t i = 0; i < field_count(field, owner); i++) {
        const uint8_t *element = owner + field_element(field, i);
        if (i > 0)
            add_byte(text, ',');
        if (field->type == FIELD_LIST)
            state_json_write(field->members, element, text);
        else
            text_add_integer(text, *element);
    }
    add_byte(text, ']');
}

/* A state that was relayed from another process is unchecked, so its value may have no name. */
static void write_enum(const Field *field, const uint8_t *owner, Text *text)
{
    uint64_t value = field_bits(field, owner);
    if (field_accepts(field, (double)value))
        state_json_write_string(bytes_of_string(field->names[value]), text);
    else
        text_add_integer(text, (int64_t)value);
}

static void write_value(const Field *field, const uint8_t *owner, Text *text)
{
    switch (field->type) {
    case FIELD_BOOL: text_add(text, field_bits(field, owner) != 0 ? "true" : "false"); break;
    case FIELD_ENUM: write_enum(field, owner, text); break;
    case FIELD_TEXT:
        state_json_write_string((Bytes){owner + field->offset, field_count(field, owner)}, text);
        break;
    case FIELD_OBJECT: state_json_write(field->members, owner + field->offset, text); break;
    case FIELD_BYTES:
    case FIELD_LIST: write_array(field, owner, text); break;
    default: state_json_write_number(field_number(field, owner), text);
    }
}

void state_json_write(const Field *fields, const void *state, Text *text)
{
    add_byte(text, '{');
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field != fields)
            add_byte(text, ',');
        state_json_write_string(bytes_of_string(field->name), text);
        add_byte(text, ':');
        write_value(field, state, text);
    }
    add_byte(text, '}');
}
