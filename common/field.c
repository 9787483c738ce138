#include "common/field.h"

#include <float.h>

#include "common/scalar.h"

double field_number(const Field *field, const void *owner)
{
    uint64_t bits = field_bits(field, owner);
    double real;
    switch (field->type) {
    case FIELD_F64: memory_copy(&real, &bits, sizeof real); return real;
    case FIELD_FIXED: return fixed_to_double((Fixed)bits);
    case FIELD_I32: return (int32_t)bits;
    case FIELD_I8: return (int8_t)bits;
    default: return (uint32_t)bits;
    }
}

void field_range(const Field *field, double *min, double *max)
{
    static const double WHOLE_TYPE[][2] = {
        [FIELD_BOOL] = {0, 1},
        [FIELD_ENUM] = {0, UINT8_MAX},
        [FIELD_U8] = {0, UINT8_MAX},
        [FIELD_I8] = {INT8_MIN, INT8_MAX},
        [FIELD_U32] = {0, UINT32_MAX},
        [FIELD_I32] = {INT32_MIN, INT32_MAX},
        [FIELD_FIXED] = {-FIXED_LIMIT, FIXED_LIMIT},
        [FIELD_F64] = {-DBL_MAX, DBL_MAX},
        [FIELD_BYTES] = {0, UINT8_MAX},
        [FIELD_TEXT] = {1, UINT8_MAX},
    };
    bool bounded = field->min != 0 || field->max != 0;
    *min = bounded ? field->min : WHOLE_TYPE[field->type][0];
    *max = bounded ? field->max : WHOLE_TYPE[field->type][1];
    if (field->names != NULL) {
        int count = 0;
        while (field->names[count] != NULL)
            count++;
        *max = count - 1;
    }
}

bool field_accepts(const Field *field, double value)
{
    double min, max;
    field_range(field, &min, &max);
    if (!(value >= min && value <= max))
        return false;
    return field->type == FIELD_F64 || field->type == FIELD_FIXED ||
           value == (double)(int64_t)value;
}

bool field_set_number(const Field *field, void *owner, double value)
{
    if (!field_accepts(field, value))
        return false;
    uint64_t bits;
    if (field->type == FIELD_F64)
        memory_copy(&bits, &value, sizeof bits);
    else
        bits = (uint64_t)(field->type == FIELD_FIXED ? fixed_from_double(value) : (int64_t)value);
    field_set_bits(field, owner, bits);
    return true;
}

const Field *field_find(const Field *fields, const char *name)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (string_equal(field->name, name))
            return field;
    }
    return NULL;
}

Fixed fixed_from_double(double value)
{
    double scaled = scalar_clamp(value, -FIXED_LIMIT, FIXED_LIMIT) * FIXED_ONE;
    return (Fixed)(scaled + (scaled < 0 ? -0.5 : 0.5));
}
