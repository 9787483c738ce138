#include "server/admin/blocked_words.h"

#include <stdlib.h>

#include "proto/protocol.h"
#include "server/admin/spelling.h"
#include "server/base/allocate.h"

enum {
    /* In a script without spaces a word has no edges to go by, so an entry matches anywhere if it
     * is this long, and otherwise only where it stands alone. A Han character counts twice. */
    MIN_UNSPACED_LENGTH = 4,
    /* One digit and one letter are a school class or a seat, such as "5M". */
    MIN_DISGUISED_LENGTH = 3,
};

/* Several stars in a row hide letters, as in "f***", and are no marker. */
static void take_stars(Bytes *entry, BlockedWord *word)
{
    word->open_start = entry->size > 1 && entry->data[0] == '*' && entry->data[1] != '*';
    *entry = (Bytes){entry->data + word->open_start, entry->size - word->open_start};
    word->open_end = entry->size > 1 && entry->data[entry->size - 1] == '*' &&
                     entry->data[entry->size - 2] != '*';
    entry->size -= word->open_end;
}

static void keep(BlockedWords *words, BlockedWord word, const Spelling *spelling)
{
    word.code_points = allocate((spelling->count + 1) * sizeof *word.code_points);
    for (size_t i = 0; i < spelling->count; i++)
        word.code_points[i] = spelling->letters[i].code_point;
    if (words->count == words->capacity) {
        words->capacity = 2 * words->capacity + 64;
        words->words = reallocate(words->words, words->capacity * sizeof *words->words);
    }
    words->words[words->count++] = word;
}

bool blocked_words_add(BlockedWords *words, Bytes entry)
{
    BlockedWord word = {0};
    take_stars(&entry, &word);
    Spelling spelling = spelling_of(entry);
    size_t length = 0, han_length = 0;
    bool says_something = false;
    for (size_t i = 0; i < spelling.count; i++) {
        const Letter *letter = &spelling.letters[i];
        length += !letter->is_attached;
        han_length += letter->kind == LETTER_HAN;
        says_something |= letter->kind >= LETTER_EMOJI;
    }
    bool fits = length <= MAX_NAME_CHARACTERS;
    if (says_something && fits) {
        if (length + han_length >= MIN_UNSPACED_LENGTH) {
            word.open_start |= letter_is_unspaced(&spelling.letters[0]);
            word.open_end |= letter_is_unspaced(&spelling.letters[spelling.count - 1]);
        }
        keep(words, word, &spelling);
    }
    spelling_free(&spelling);
    return fits || !says_something;
}

static int by_spelling(const void *first, const void *second)
{
    const BlockedWord *a = first, *b = second;
    size_t i = 0;
    while (a->code_points[i] == b->code_points[i] && a->code_points[i] != 0)
        i++;
    if (a->code_points[i] != b->code_points[i])
        return a->code_points[i] < b->code_points[i] ? -1 : 1;
    return 2 * (a->open_start - b->open_start) + (a->open_end - b->open_end);
}

void blocked_words_sort(BlockedWords *words)
{
    if (words->count == 0)
        return;
    qsort(words->words, words->count, sizeof *words->words, by_spelling);
    size_t kept = 1;
    for (size_t i = 1; i < words->count; i++) {
        if (by_spelling(&words->words[i], &words->words[kept - 1]) == 0)
            free(words->words[i].code_points);
        else
            words->words[kept++] = words->words[i];
    }
    words->count = kept;
}

void blocked_words_free(BlockedWords *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->words[i].code_points);
    free(words->words);
    *words = (BlockedWords){0};
}

/* The sorted list is searched as a trie, whose node is the entries that share a beginning. */
typedef struct Candidates {
    const BlockedWord *first, *end;
    size_t depth;
} Candidates;

static const BlockedWord *first_from(Candidates among, uint32_t code_point)
{
    while (among.first < among.end) {
        const BlockedWord *middle = among.first + (among.end - among.first) / 2;
        if (middle->code_points[among.depth] < code_point)
            among.first = middle + 1;
        else
            among.end = middle;
    }
    return among.first;
}

static Candidates going_on_with(Candidates among, uint32_t code_point)
{
    return (Candidates){first_from(among, code_point), first_from(among, code_point + 1),
                        among.depth + 1};
}

/* One way to read the text from `start` to `at`, and the entries that begin like that. */
typedef struct Attempt {
    const Spelling *text;
    size_t start, at;
    Candidates among;
    bool has_letter, has_look_alike;
} Attempt;

static bool is_whole_entry(const Attempt *attempt)
{
    /* A number is a number: "Room 455" spells nothing. */
    bool may_be_disguised = attempt->has_letter && attempt->among.depth >= MIN_DISGUISED_LENGTH;
    if (attempt->at == attempt->start || (attempt->has_look_alike && !may_be_disguised))
        return false;
    const Letter *letters = attempt->text->letters;
    if (attempt->at < attempt->text->count && letters[attempt->at].is_attached)
        return false;
    Candidates ended = going_on_with(attempt->among, 0);
    for (const BlockedWord *word = ended.first; word < ended.end; word++) {
        if ((word->open_start || letters[attempt->start].begins_word) &&
            (word->open_end || letters[attempt->at - 1].ends_word))
            return true;
    }
    return false;
}

static Attempt read_as(Attempt attempt, uint32_t code_point, size_t letters_taken)
{
    attempt.among = going_on_with(attempt.among, code_point);
    attempt.at += letters_taken;
    return attempt;
}

/* It goes no deeper than the longest entry. */
static bool leads_to_entry(Attempt attempt)
{
    if (attempt.among.first == attempt.among.end)
        return false;
    if (is_whole_entry(&attempt))
        return true;
    size_t left = attempt.text->count - attempt.at;
    if (left == 0)
        return false;

    /* Any punctuation, or none, may stand for the space in a phrase. */
    const Letter *letter = &attempt.text->letters[attempt.at];
    size_t gap = 0;
    while (gap < left && !letter_is_in_word(letter + gap))
        gap++;
    if (leads_to_entry(read_as(attempt, ' ', gap)))
        return true;
    if (letter->kind == LETTER_SPACE)
        return false;

    attempt.has_letter |= letter->kind >= LETTER_SPACED;
    if (leads_to_entry(read_as(attempt, letter->code_point, 1)))
        return true;
    attempt.has_look_alike = true;
    for (const char *other = letter_look_alikes(letter); *other != '\0'; other++) {
        if (leads_to_entry(read_as(attempt, (uint32_t)*other, 1)))
            return true;
    }
    return false;
}

/* Frees `text`. */
static bool holds_entry(const BlockedWords *words, Spelling text)
{
    Candidates all = {words->words, words->words + words->count, 0};
    bool found = false;
    for (size_t at = 0; at < text.count && !found; at++) {
        found = !text.letters[at].is_attached &&
                leads_to_entry((Attempt){.text = &text, .start = at, .at = at, .among = all});
    }
    spelling_free(&text);
    return found;
}

bool blocked_words_match(const BlockedWords *words, const char *text)
{
    return words->count > 0 && (holds_entry(words, spelling_of(bytes_of_string(text))) ||
                                holds_entry(words, spelling_joined(bytes_of_string(text))));
}
