#include "clients/native/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/version.h"

static const char *program_name = "carom";

/* A server's words end up in these lines, and must not be able to steer the terminal. */
__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments)
{
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    for (unsigned char *at = (unsigned char *)line; *at != '\0'; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            at[0] = at[1] = ' ';
        if (*at < ' ' || *at == 0x7f)
            *at = ' ';
    }
    fprintf(stderr, "%s: %s\n", program_name, line);
}

void program_log(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void program_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", program_name);
    exit(EXIT_WRONG_CALL);
}

void *must_have(void *memory)
{
    if (!memory) {
        program_log("Out of memory.");
        exit(EXIT_FAILURE);
    }
    return memory;
}

int program_next_flag(const Program *program, int argc, char **argv)
{
    program_name = program->name;
    int flag = getopt_long(argc, argv, ":h", program->flags, NULL);
    switch (flag) {
    case 'h': fputs(program->usage, stdout); exit(EXIT_SUCCESS);
    case 'V': printf("%s %s\n", program->name, CAROM_VERSION); exit(EXIT_SUCCESS);
    case ':': program_refuse("%s needs a value.", argv[optind - 1]);
    case '?':
        /* Within a word like -name, getopt has not yet moved on to the next argument. */
        if (optopt != 0 && argv[optind - 1][0] != '-')
            program_refuse("There is no flag -%c.", optopt);
        program_refuse("There is no flag %s.", argv[optind - 1]);
    default: return flag;
    }
}

const char *program_operand(int argc, char **argv)
{
    if (optind + 1 < argc)
        program_refuse("'%s' is one argument too many. Put quotes around a name with spaces.",
                       argv[optind + 1]);
    return optind < argc ? argv[optind] : NULL;
}

double program_number(const char *flag, double low, double high)
{
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end != '\0' || !(value >= low && value <= high))
        program_refuse("%s takes a number from %.10g to %.10g, not '%s'.", flag, low, high, optarg);
    return value;
}

int program_integer(const char *flag, int low, int high)
{
    char *end;
    long value = strtol(optarg, &end, 10);
    if (end == optarg || *end != '\0' || value < low || value > high)
        program_refuse("%s takes a whole number from %d to %d, not '%s'.", flag, low, high, optarg);
    return (int)value;
}
