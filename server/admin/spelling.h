/* A text as --blocked-words compares it: without case, width or accents, and split into words. */
#pragma once

#include "common/text.h"

typedef enum LetterKind {
    LETTER_SPACE, /* one for each run of spaces, hyphens, dots and the like */
    LETTER_SIGN,  /* other punctuation */
    LETTER_EMOJI,
    LETTER_DIGIT,
    LETTER_SPACED, /* of a script that puts spaces between words */
    LETTER_HAN,
    LETTER_HIRAGANA,
    LETTER_KATAKANA,
    LETTER_UNSPACED, /* Thai, Lao, Tibetan, Burmese or Khmer */
} LetterKind;

typedef struct Letter {
    uint32_t code_point;
    LetterKind kind;
    bool is_attached; /* a mark, or the rest of a Hangul syllable */
    bool is_hump;     /* a capital after a small letter */
    bool begins_word, ends_word;
} Letter;

typedef struct Spelling {
    size_t count;
    Letter *letters;
} Spelling;

/* Skips what is invisible or not UTF-8. A space beside a sign is left out, so "a & b" is "a&b". */
Spelling spelling_of(Bytes text);
/* The same, but letters that stand one by one, as in "w o r d" or "w.o.r.d", make a word. */
Spelling spelling_joined(Bytes text);
void spelling_free(Spelling *spelling);

static inline bool letter_is_in_word(const Letter *letter)
{
    return letter->kind >= LETTER_DIGIT;
}

static inline bool letter_is_unspaced(const Letter *letter)
{
    return letter->kind >= LETTER_HAN;
}

/* The Latin letters that a digit or a sign may stand for, or "". */
const char *letter_look_alikes(const Letter *letter);
