#include "server/commands/levels.h"

#include "server/commands/file_command.h"
#include "server/levels/level_reader.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
};

static const char HELP[] =
    "Usage: carom levels [--json] FILE\n"
    "\n"
    "Checks a level set in LBreakout2's format, and draws each level's bricks and bonuses.\n"
    "To play the set, put FILE in a folder and start the server with --levels FOLDER.\n"
    "\n"
    "  --json     list the levels as {\"levels\":[{\"name\",\"author\",\"breakable\"}]}\n"
    "  --help     show this text\n"
    "  --version  show the version\n"
    "\n"
    "A level is the line \"Level:\", its author, its name, the line \"Bricks:\", 18 rows of 14\n"
    "symbols, the line \"Bonus:\", and 18 more rows. '.' is an empty cell.\n"
    "\n"
    "Bricks:\n"
    "  d-k F-K  one hit      a b c  1, 2, 3 hits   x y z  the same, healing   v  hidden, 4 hits\n"
    "  *  explodes           !  grows bricks       E  unbreakable\n"
    "  #  needs an energy ball                     @  the same, and scatters the ball\n"
    "\n"
    "Bonuses (a number is points):";

static void print_help(void)
{
    printf("%s", HELP);
    for (int bonus = BONUS_NONE + 1; bonus < BONUS_COUNT; bonus++)
        printf("%s  %c %-10s", bonus % 6 == 1 ? "\n" : "", BONUS_TYPES[bonus].symbol,
               BONUS_NAMES[bonus]);
    printf("\n");
}

static void draw_level(const Level *level, unsigned number)
{
    uint32_t breakable = level_breakable(level);
    printf("Level %u: %s%s%s\n", number, level->name[0] != '\0' ? level->name : "(no name)",
           level->author[0] != '\0' ? ", by " : "", level->author);
    if (breakable == 0)
        printf("Nothing to break, so play skips it.\n");
    else
        printf("%u brick%s to break\n", breakable, breakable == 1 ? "" : "s");

    printf("+--- Bricks ---+  +--- Bonus ----+\n");
    for (size_t row = 0; row < LEVEL_ROWS; row++) {
        char bricks[LEVEL_COLUMNS + 1] = "";
        char bonuses[LEVEL_COLUMNS + 1] = "";
        for (size_t column = 0; column < LEVEL_COLUMNS; column++) {
            uint8_t kind = level->bricks[row * LEVEL_COLUMNS + column];
            uint8_t bonus = level->bonuses[row * LEVEL_COLUMNS + column];
            bricks[column] = (char)(kind == BRICK_NONE ? ' ' : BRICK_TYPES[kind].symbol);
            bonuses[column] = (char)(kind == BRICK_NONE ? ' ' : BONUS_TYPES[bonus].symbol);
        }
        printf("|%s|  |%s|\n", bricks, bonuses);
    }
    printf("+--------------+  +--------------+\n\n");
}

static void draw_set(Bytes content)
{
    unsigned count = 0;
    unsigned skipped = 0;
    Bytes rest = level_set_open(content);
    for (Level level; level_set_take(&rest, &level);) {
        draw_level(&level, ++count);
        skipped += level_breakable(&level) == 0;
    }
    printf("The set is fine: %u level%s", count, count == 1 ? "" : "s");
    if (skipped > 0)
        printf(", %u with nothing to break", skipped);
    printf(".\n");
}

static bool print_json(Bytes content)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *levels = cJSON_AddArrayToObject(root, "levels");
    Bytes rest = level_set_open(content);
    for (Level level; level_set_take(&rest, &level);) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", level.name);
        cJSON_AddStringToObject(entry, "author", level.author);
        cJSON_AddNumberToObject(entry, "breakable", level_breakable(&level));
        cJSON_AddItemToArray(levels, entry);
    }
    char *json = cJSON_PrintUnformatted(root);
    bool printed = json != NULL && puts(json) >= 0;
    cJSON_free(json);
    cJSON_Delete(root);
    return printed;
}

static int show_file(const char *path, const char *chosen)
{
    LevelProblem problem;
    Bytes content = level_reader_read_file(path, false, &problem);
    if (content.size == 0) {
        (void)fprintf(stderr, "%s\n", problem.message);
        return EXIT_FAILED;
    }
    bool printed = true;
    if (chosen != NULL)
        printed = print_json(content);
    else
        draw_set(content);
    level_reader_free(content);
    if (printed && fflush(stdout) == 0)
        return EXIT_OK;
    perror("carom levels: cannot write the result");
    return EXIT_FAILED;
}

int levels_command(int argc, char **argv)
{
    static const FileCommand COMMAND = {.name = "levels",
                                        .arguments = "[--json] FILE",
                                        .switches = {"--json"},
                                        .no_file = "name the file to check",
                                        .print_help = print_help,
                                        .run = show_file};
    return file_command_run(&COMMAND, argc, argv);
}
