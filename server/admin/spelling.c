#include "server/admin/spelling.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "server/base/allocate.h"
#include "server/base/folding.h"

enum {
    MAX_DECOMPOSITION = 18, /* the most code points that Unicode makes of one */
    LONG_VOWEL_MARK = 0x30fc,
    BRAILLE_BLANK = 0x2800,
    RIGHT_SINGLE_QUOTE = 0x2019,
    /* Fewer are a person's initials. */
    MIN_SPELLED_OUT = 3,
};

typedef struct CodePoints {
    uint32_t first, last;
} CodePoints;

static bool is_within(uint32_t code_point, CodePoints range)
{
    return code_point >= range.first && code_point <= range.last;
}

static utf8proc_category_t category_of(uint32_t code_point)
{
    return utf8proc_category((utf8proc_int32_t)code_point);
}

static bool is_mark(uint32_t code_point)
{
    utf8proc_category_t category = category_of(code_point);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

/* Other scripts' marks stay, since there they are what tells words apart. */
static bool is_decoration(uint32_t code_point)
{
    static const CodePoints ACCENTS[] = {
        {0x0300, 0x036f}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff},
        {0xfe20, 0xfe2f}, {0x0591, 0x05c7}, {0x064b, 0x065f}, /* the last two Hebrew and Arabic */
    };
    for (size_t i = 0; i < COUNT_OF(ACCENTS); i++) {
        if (is_within(code_point, ACCENTS[i]))
            return is_mark(code_point);
    }
    bool is_skin_tone = is_within(code_point, (CodePoints){0x1f3fb, 0x1f3ff});
    return is_skin_tone || code_point == U'ـ';
}

static LetterKind script_of(uint32_t code_point)
{
    static const struct {
        CodePoints range;
        LetterKind kind;
    } SCRIPTS[] = {
        {{0x0e00, 0x109f}, LETTER_UNSPACED}, {{0x1780, 0x17ff}, LETTER_UNSPACED},
        {{0x3005, 0x3007}, LETTER_HAN},      {{0x3040, 0x309f}, LETTER_HIRAGANA},
        {{0x30a0, 0x30ff}, LETTER_KATAKANA}, {{0x3400, 0x9fff}, LETTER_HAN},
        {{0xf900, 0xfaff}, LETTER_HAN},      {{0x20000, 0x3ffff}, LETTER_HAN},
    };
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        if (is_within(code_point, SCRIPTS[i].range))
            return SCRIPTS[i].kind;
    }
    return LETTER_SPACED;
}

static LetterKind kind_of(uint32_t code_point)
{
    utf8proc_category_t category = category_of(code_point);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME)
        return script_of(code_point);
    if (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO)
        return LETTER_DIGIT;
    if ((category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC) ||
        category == UTF8PROC_CATEGORY_PC || category == UTF8PROC_CATEGORY_PD || code_point == '.' ||
        code_point == '\'' || code_point == RIGHT_SINGLE_QUOTE || code_point == BRAILLE_BLANK)
        return LETTER_SPACE;
    /* An emoji that is newer than the library is unassigned. */
    bool is_emoji = category == UTF8PROC_CATEGORY_SO || category == UTF8PROC_CATEGORY_CN;
    return is_emoji ? LETTER_EMOJI : LETTER_SIGN;
}

const char *letter_look_alikes(const Letter *letter)
{
    static const char *const LETTERS[] = {
        ['0'] = "o", ['1'] = "il", ['3'] = "e", ['4'] = "a", ['5'] = "s", ['7'] = "t",
        ['8'] = "b", ['9'] = "g",  ['@'] = "a", ['$'] = "s", ['!'] = "i",
    };
    bool has_any = letter->code_point < COUNT_OF(LETTERS) && LETTERS[letter->code_point] != NULL;
    return has_any ? LETTERS[letter->code_point] : "";
}

static void add_letter(Spelling *spelling, uint32_t code_point, bool is_hump)
{
    Letter last = spelling->count > 0 ? spelling->letters[spelling->count - 1]
                                      : (Letter){.kind = LETTER_SPACE};
    Letter letter = {letter_without_stroke(code_point), kind_of(code_point), .is_hump = is_hump};
    if (letter.kind == LETTER_SPACE) {
        if (last.kind == LETTER_SPACE)
            return;
        letter.code_point = ' ';
    } else if (letter_is_in_word(&last)) {
        letter.is_attached =
            is_mark(code_point) || is_within(code_point, (CodePoints){0x1160, 0x11ff});
        if (letter.is_attached || code_point == LONG_VOWEL_MARK)
            letter.kind = last.kind;
    }
    spelling->letters[spelling->count++] = letter;
}

static Spelling fold(Bytes text)
{
    Spelling spelling = {0};
    size_t capacity = 0;
    bool after_small = false;
    while (text.size > 0) {
        uint32_t character = utf8_take(&text);
        if (character == UTF8_INVALID)
            continue;
        if (spelling.count + MAX_DECOMPOSITION > capacity) {
            capacity = 2 * capacity + MAX_DECOMPOSITION;
            spelling.letters = reallocate(spelling.letters, capacity * sizeof *spelling.letters);
        }
        utf8proc_int32_t parts[MAX_DECOMPOSITION];
        utf8proc_ssize_t count = utf8proc_decompose_char(
            (utf8proc_int32_t)character, parts, MAX_DECOMPOSITION,
            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, &(int){0});
        bool is_hump = after_small && category_of(character) == UTF8PROC_CATEGORY_LU;
        for (utf8proc_ssize_t i = 0; i < count && i < MAX_DECOMPOSITION; i++) {
            if (is_decoration((uint32_t)parts[i]))
                continue;
            add_letter(&spelling, (uint32_t)parts[i], is_hump && i == 0);
            after_small = category_of(character) == UTF8PROC_CATEGORY_LL;
        }
    }
    if (spelling.count > 0 && spelling.letters[spelling.count - 1].kind == LETTER_SPACE)
        spelling.count--;
    return spelling;
}

/* Whether the digits that begin at `at` reach the edge of their word, going by `step`. */
static bool digits_reach_edge(const Spelling *spelling, size_t at, size_t step)
{
    while (at < spelling->count && spelling->letters[at].kind == LETTER_DIGIT)
        at += step;
    return at >= spelling->count || spelling->letters[at].kind != LETTER_SPACED;
}

/* For two letters or digits in a row, of which `at` is the second. */
static bool is_word_break(const Spelling *spelling, size_t at)
{
    const Letter *before = &spelling->letters[at - 1], *after = &spelling->letters[at];
    if (before->kind == after->kind)
        return after->is_hump;
    /* A digit among Latin letters stands for one, as in "cl4ss". */
    if (before->kind == LETTER_SPACED && after->kind == LETTER_DIGIT)
        return digits_reach_edge(spelling, at, 1);
    if (before->kind == LETTER_DIGIT && after->kind == LETTER_SPACED)
        return digits_reach_edge(spelling, at - 1, SIZE_MAX);
    /* Japanese writes a word's ending in hiragana. */
    return before->kind != LETTER_HAN || after->kind != LETTER_HIRAGANA;
}

static bool leans_on_a_word(const Letter *letter, const Letter *neighbour)
{
    return letter_is_in_word(neighbour) && letter_look_alikes(letter)[0] != '\0';
}

static void mark_words(Spelling *spelling)
{
    if (spelling->count == 0)
        return;
    spelling->letters[0].begins_word = spelling->letters[spelling->count - 1].ends_word = true;
    for (size_t at = 1; at < spelling->count; at++) {
        Letter *before = &spelling->letters[at - 1], *after = &spelling->letters[at];
        if (letter_is_in_word(before) && letter_is_in_word(after)) {
            before->ends_word = after->begins_word = is_word_break(spelling, at);
        } else {
            before->ends_word = !leans_on_a_word(before, after);
            after->begins_word = !leans_on_a_word(after, before);
        }
    }
}

static void drop_spaces_beside_signs(Spelling *spelling)
{
    Letter *letters = spelling->letters;
    size_t kept = 0;
    for (size_t at = 0; at < spelling->count; at++) {
        /* No space is first or last. */
        if (letters[at].kind != LETTER_SPACE ||
            (letter_is_in_word(&letters[kept - 1]) && letter_is_in_word(&letters[at + 1])))
            letters[kept++] = letters[at];
    }
    spelling->count = kept;
}

Spelling spelling_of(Bytes text)
{
    Spelling spelling = fold(text);
    mark_words(&spelling);
    drop_spaces_beside_signs(&spelling);
    return spelling;
}

/* The end of the letter at `at` with its marks, if it stands alone. Otherwise `at`. */
static size_t end_of_lone_letter(const Spelling *spelling, size_t at)
{
    const Letter *letters = spelling->letters;
    if (at == spelling->count || !letter_is_in_word(&letters[at]) ||
        (at > 0 && letter_is_in_word(&letters[at - 1])))
        return at;
    size_t end = at + 1;
    while (end < spelling->count && letters[end].is_attached)
        end++;
    return end < spelling->count && letter_is_in_word(&letters[end]) ? at : end;
}

/* The end of the last lone letter of a row that begins at `at`, if it is a word. Otherwise `at`. */
static size_t end_of_spelled_word(const Spelling *spelling, size_t at)
{
    size_t count = 0, end = at;
    for (size_t next = at; end_of_lone_letter(spelling, next) > next; count++) {
        next = end = end_of_lone_letter(spelling, next);
        while (next < spelling->count && !letter_is_in_word(&spelling->letters[next]))
            next++;
    }
    bool are_syllables = letter_is_unspaced(&spelling->letters[at]) ||
                         (at + 1 < end && spelling->letters[at + 1].is_attached);
    return count >= MIN_SPELLED_OUT || are_syllables ? end : at;
}

Spelling spelling_joined(Bytes text)
{
    Spelling apart = fold(text);
    Spelling joined = {.letters = allocate(apart.count * sizeof *joined.letters)};
    for (size_t at = 0, word_end = 0; at < apart.count; at++) {
        if (at >= word_end)
            word_end = end_of_spelled_word(&apart, at);
        if (at >= word_end || letter_is_in_word(&apart.letters[at]))
            joined.letters[joined.count++] = apart.letters[at];
    }
    spelling_free(&apart);
    mark_words(&joined);
    drop_spaces_beside_signs(&joined);
    return joined;
}

void spelling_free(Spelling *spelling)
{
    free(spelling->letters);
    *spelling = (Spelling){0};
}
