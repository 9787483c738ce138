#include "clients/core/net/json.h"

#include "common/scalar.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATES_END = 0xe000,
    MAX_EXPONENT = 400,
};

Json json_parse(JsonDocument *document, Bytes text)
{
    jsmn_parser parser;
    jsmn_init(&parser);
    document->text = text;
    document->count =
        jsmn_parse(&parser, (const char *)text.data, text.size, document->tokens, MAX_JSON_TOKENS);
    return (Json){document->count > 0 ? document : NULL, 0};
}

static Bytes text_of(Json value, jsmntype_t type)
{
    if (value.document == NULL)
        return (Bytes){0};
    jsmntok_t token = value.document->tokens[value.token];
    if (token.type != type)
        return (Bytes){0};
    return (Bytes){value.document->text.data + token.start, (size_t)(token.end - token.start)};
}

/* The first token from `position` on, if `parent` holds it. */
static Json child_from(Json parent, Json previous, int position)
{
    const JsonDocument *document = previous.document;
    if (document == NULL)
        return previous;
    int next = previous.token + 1;
    while (next < document->count && document->tokens[next].start < position)
        next++;
    bool inside =
        next < document->count && document->tokens[next].start < document->tokens[parent.token].end;
    return (Json){inside ? document : NULL, next};
}

static Json first_child(Json parent, jsmntype_t type)
{
    return text_of(parent, type).size > 0 ? child_from(parent, parent, 0) : (Json){0};
}

Json json_next(Json parent, Json child)
{
    if (child.document == NULL)
        return child;
    return child_from(parent, child, child.document->tokens[child.token].end);
}

Json json_member(Json object, const char *key)
{
    Json name = first_child(object, JSMN_OBJECT);
    while (name.document != NULL && !json_is_string(name, key))
        name = json_next(object, json_next(object, name));
    return json_next(object, name);
}

Json json_first(Json array)
{
    return first_child(array, JSMN_ARRAY);
}

static bool spells(Bytes text, const char *string)
{
    size_t same = 0;
    while (same < text.size && string[same] != '\0' && text.data[same] == (uint8_t)string[same])
        same++;
    return same == text.size && string[same] == '\0';
}

bool json_is_true(Json value)
{
    return spells(text_of(value, JSMN_PRIMITIVE), "true");
}

bool json_is_string(Json value, const char *string)
{
    return spells(text_of(value, JSMN_STRING), string);
}

Bytes json_object_text(Json object)
{
    return text_of(object, JSMN_OBJECT);
}

static uint8_t take_byte(Bytes *rest)
{
    if (rest->size == 0)
        return 0;
    rest->size--;
    return *rest->data++;
}

static bool take_if(Bytes *rest, char expected)
{
    return rest->size > 0 && rest->data[0] == expected && take_byte(rest);
}

/* Appends digits to `value`, and says how many there were. */
static int take_digits(Bytes *rest, double *value)
{
    int count = 0;
    for (; rest->size > 0 && rest->data[0] >= '0' && rest->data[0] <= '9'; count++)
        *value = *value * 10 + (take_byte(rest) - '0');
    return count;
}

/* Fractions may be off in their last bit, which is harmless because they are only used for
 * times. */
double json_as_number(Json value, double min, double max, double otherwise)
{
    Bytes rest = text_of(value, JSMN_PRIMITIVE);
    double sign = take_if(&rest, '-') ? -1 : 1;
    double number = 0;
    if (take_digits(&rest, &number) == 0)
        return otherwise;
    int exponent = take_if(&rest, '.') ? -take_digits(&rest, &number) : 0;
    if (take_if(&rest, 'e') || take_if(&rest, 'E')) {
        bool negative = !take_if(&rest, '+') && take_if(&rest, '-');
        double written = 0;
        take_digits(&rest, &written);
        exponent += (int)scalar_min(written, MAX_EXPONENT) * (negative ? -1 : 1);
    }
    double scale = 1;
    for (int i = 0; i < exponent || i < -exponent; i++)
        scale *= 10;
    number = sign * (exponent < 0 ? number / scale : number * scale);
    return rest.size == 0 && number >= min && number <= max ? number : otherwise;
}

/* jsmn has checked that the four are hex digits. */
static uint32_t take_hex(Bytes *rest)
{
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t digit = take_byte(rest);
        value = value * 16 + (digit & 15) + (digit > '9' ? 9 : 0);
    }
    return value;
}

static uint32_t take_escape(Bytes *rest)
{
    uint8_t letter = take_byte(rest);
    if (letter != 'u')
        return letter >= 'a' ? ' ' : letter; /* \n, \t and their kind */
    uint32_t high = take_hex(rest);
    if (high < HIGH_SURROGATES || high >= SURROGATES_END)
        return high;
    Bytes after = *rest;
    uint32_t low = take_if(&after, '\\') && take_if(&after, 'u') ? take_hex(&after) : 0;
    if (high >= LOW_SURROGATES || low < LOW_SURROGATES || low >= SURROGATES_END)
        return UTF8_INVALID;
    *rest = after;
    return 0x10000 + ((high - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
}

static bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

void json_as_string(Json value, char *buffer, size_t capacity)
{
    Text text = text_in(buffer, capacity);
    for (Bytes rest = text_of(value, JSMN_STRING); rest.size > 0 && !text.cut;) {
        uint32_t character = take_if(&rest, '\\') ? take_escape(&rest) : utf8_take(&rest);
        if (!is_control(character))
            text_add_character(&text,
                               character == UTF8_INVALID ? REPLACEMENT_CHARACTER : character);
    }
}

void json_add_string(Text *text, const char *string)
{
    text_add(text, "\"");
    for (Bytes rest = bytes_of_string(string); rest.size > 0;) {
        uint32_t character = utf8_take(&rest);
        if (character == '"' || character == '\\')
            text_add(text, "\\");
        if (!is_control(character))
            text_add_character(text, character == UTF8_INVALID ? REPLACEMENT_CHARACTER : character);
    }
    text_add(text, "\"");
}
