#include "server/base/flags.h"

#include "common/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define VARIABLE_PREFIX "CAROM_"
#define BLANKS " \t\r\n"
#define DIGITS "0123456789"

enum {
    FLAG_NAME_SIZE = 64,
};

/* A value that is being read into its member. */
typedef struct Reading {
    const Flag *flag;
    void *member;
    const char *source; /* the flag or the variable, as the user spells it */
    FlagProblem *problem;
} Reading;

static void *member_of(const Flag *flag, const void *values)
{
    return (char *)values + flag->offset;
}

static bool reject(const Reading *reading, const char *value, const char *expected)
{
    char *message = reading->problem->message;
    if (reading->flag->secret || value[0] == '\0')
        snprintf(message, FLAG_PROBLEM_SIZE, "%s needs %s", reading->source, expected);
    else
        snprintf(message, FLAG_PROBLEM_SIZE, "%s needs %s, not \"%.200s\"", reading->source,
                 expected, value);
    return false;
}

static bool read_number(const Reading *reading, const char *value)
{
    const Flag *flag = reading->flag;
    bool seconds = flag->kind == FLAG_SECONDS;
    char *end = NULL;
    double number = strtod(value, &end);
    /* strtod alone would also take hexadecimal, exponents and "nan". */
    bool plain = value[strspn(value, seconds ? DIGITS "." : DIGITS)] == '\0';
    if (!plain || end == value || *end != '\0' || number < flag->least || number > flag->most) {
        char expected[96];
        snprintf(expected, sizeof expected, "%s from %.10g to %.10g",
                 seconds ? "a number of seconds" : "a whole number", flag->least, flag->most);
        return reject(reading, value, expected);
    }
    if (seconds)
        *(double *)reading->member = number * 1000;
    else
        *(uint32_t *)reading->member = (uint32_t)number;
    return true;
}

static bool read_choice(const Reading *reading, const char *value)
{
    char buffer[128];
    Text expected = TEXT_IN(buffer);
    const char *const *choices = reading->flag->choices;
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        if (strcasecmp(value, choices[i]) == 0) {
            *(uint32_t *)reading->member = i;
            return true;
        }
        text_add(&expected, i == 0 ? "one of " : ", ");
        text_add(&expected, choices[i]);
    }
    return reject(reading, value, buffer);
}

static bool read_text(const Reading *reading, const char *value, char **text)
{
    const char *expected = reading->flag->check != NULL ? reading->flag->check(value) : NULL;
    if (expected != NULL)
        return reject(reading, value, expected);
    free(*text);
    *text = strdup(value);
    return *text != NULL || reject(reading, value, "more memory");
}

static bool read_item(const Reading *reading, const char *value)
{
    FlagList *list = reading->member;
    if (list->count == MAX_FLAG_ITEMS)
        return reject(reading, "", "at most 64 values");
    if (!read_text(reading, value, &list->items[list->count]))
        return false;
    list->count++;
    return true;
}

static bool read_words(const Reading *reading, char *value)
{
    char *rest = NULL;
    for (char *word = strtok_r(value, "," BLANKS, &rest); word != NULL;
         word = strtok_r(NULL, "," BLANKS, &rest)) {
        if (!read_item(reading, word))
            return false;
    }
    return true;
}

/* A value from an environment file may come with a byte order mark, a CR, blanks or quotes. */
static char *trim(char *value)
{
    if (strncmp(value, "\xef\xbb\xbf", 3) == 0)
        value += 3;
    value += strspn(value, BLANKS);
    size_t length = strlen(value);
    while (length > 0 && strchr(BLANKS, value[length - 1]) != NULL)
        length--;
    if (length >= 2 && strchr("\"'", value[0]) != NULL && value[length - 1] == value[0]) {
        value++;
        length -= 2;
    }
    value[length] = '\0';
    return value;
}

static bool read_trimmed(const Reading *reading, char *value)
{
    switch (reading->flag->kind) {
    case FLAG_TEXT: return read_text(reading, value, reading->member);
    case FLAG_PATHS: return read_item(reading, value);
    case FLAG_WORDS: return read_words(reading, value);
    case FLAG_CHOICE: return read_choice(reading, value);
    default: return read_number(reading, value);
    }
}

/* An empty variable counts as unset, because Compose passes a missing variable as empty. */
static bool read_value(const Reading *reading, const char *value, bool may_be_empty)
{
    char *copy = strdup(value);
    if (copy == NULL)
        return reject(reading, value, "more memory");
    char *trimmed = trim(copy);
    bool accepted = trimmed[0] != '\0' ? read_trimmed(reading, trimmed)
                                       : may_be_empty || reject(reading, "", "a value");
    free(copy);
    return accepted;
}

static void variable_name(const Flag *flag, char name[FLAG_NAME_SIZE])
{
    snprintf(name, FLAG_NAME_SIZE, VARIABLE_PREFIX "%s", flag->name);
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = *letter == '-' ? '_' : (char)toupper((unsigned char)*letter);
}

/* Whether `text` is NAME, or NAME=VALUE. */
static bool names(const char *text, const char *name)
{
    size_t length = strcspn(text, "=");
    return length == strlen(name) && strncmp(text, name, length) == 0;
}

static const Flag *flag_of_argument(const Flag *flags, const char *argument)
{
    if (strncmp(argument, "--", 2) != 0)
        return NULL;
    for (const Flag *flag = flags; flag->name != NULL; flag++) {
        if (flag->kind != FLAG_HEADING && names(argument + 2, flag->name))
            return flag;
    }
    return NULL;
}

static const Flag *flag_of_variable(const Flag *flags, const char *entry, char name[FLAG_NAME_SIZE])
{
    for (const Flag *flag = flags; flag->name != NULL; flag++) {
        variable_name(flag, name);
        if (flag->kind != FLAG_HEADING && names(entry, name))
            return flag;
    }
    return NULL;
}

static bool is_our_variable(const char *entry)
{
    return strncmp(entry, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
           strchr(entry, '=') != NULL;
}

bool flags_is_stray_variable(const Flag *flags, const char *entry)
{
    char name[FLAG_NAME_SIZE];
    return is_our_variable(entry) && flag_of_variable(flags, entry, name) == NULL;
}

static bool read_arguments(const Flag *flags, void *values, char *const *arguments,
                           FlagProblem *problem)
{
    while (*arguments != NULL) {
        const char *argument = *arguments++;
        const Flag *flag = flag_of_argument(flags, argument);
        if (flag == NULL) {
            snprintf(problem->message, FLAG_PROBLEM_SIZE, "unknown %s \"%.*s\"",
                     argument[0] == '-' ? "flag" : "argument", (int)strcspn(argument, "="),
                     argument);
            return false;
        }
        const char *value = "";
        if (strchr(argument, '=') != NULL)
            value = strchr(argument, '=') + 1;
        else if (*arguments != NULL && strncmp(*arguments, "--", 2) != 0)
            value = *arguments++;

        char source[FLAG_NAME_SIZE];
        snprintf(source, sizeof source, "--%s", flag->name);
        if (!read_value(&(Reading){flag, member_of(flag, values), source, problem}, value, false))
            return false;
    }
    return true;
}

static bool is_among(const Flag *flags, const Flag *flag, char *const *arguments)
{
    while (*arguments != NULL && flag_of_argument(flags, *arguments) != flag)
        arguments++;
    return *arguments != NULL;
}

static bool read_environment(const Flag *flags, void *values, char *const *arguments,
                             char *const *environment, FlagProblem *problem)
{
    for (char *const *entry = environment; *entry != NULL; entry++) {
        char name[FLAG_NAME_SIZE];
        const Flag *flag = is_our_variable(*entry) ? flag_of_variable(flags, *entry, name) : NULL;
        if (flag == NULL || is_among(flags, flag, arguments))
            continue;
        Reading reading = {flag, member_of(flag, values), name, problem};
        if (!read_value(&reading, strchr(*entry, '=') + 1, true))
            return false;
    }
    return true;
}

bool flags_read(const Flag *flags, void *values, char *const *arguments, char *const *environment,
                FlagProblem *problem)
{
    if (read_arguments(flags, values, arguments, problem) &&
        read_environment(flags, values, arguments, environment, problem))
        return true;
    for (char *letter = problem->message; *letter != '\0'; letter++) {
        if (iscntrl((unsigned char)*letter))
            *letter = '?';
    }
    return false;
}

void flags_free(const Flag *flags, void *values)
{
    for (const Flag *flag = flags; flag->name != NULL; flag++) {
        if (flag->kind == FLAG_TEXT) {
            free(*(char **)member_of(flag, values));
        } else if (flag->kind == FLAG_PATHS || flag->kind == FLAG_WORDS) {
            FlagList *list = member_of(flag, values);
            while (list->count > 0)
                free(list->items[--list->count]);
        }
    }
}

static void print_default(const Flag *flag, const void *member, FILE *file)
{
    if (flag->kind == FLAG_NUMBER)
        fprintf(file, " (%u)", *(const uint32_t *)member);
    else if (flag->kind == FLAG_SECONDS)
        fprintf(file, " (%g)", *(const double *)member / 1000);
    else if (flag->kind == FLAG_CHOICE)
        fprintf(file, " (%s)", flag->choices[*(const uint32_t *)member]);
}

void flags_print_help(const Flag *flags, const void *defaults, FILE *file)
{
    for (const Flag *flag = flags; flag->name != NULL; flag++) {
        if (flag->kind == FLAG_HEADING) {
            fprintf(file, "\n%s:\n", flag->name);
            continue;
        }
        char usage[FLAG_NAME_SIZE];
        snprintf(usage, sizeof usage, "--%s %s", flag->name, flag->value_name);
        fprintf(file, "  %-32s %s", usage, flag->help);
        print_default(flag, member_of(flag, defaults), file);
        fputc('\n', file);
    }
}
