#include "server/commands/new.h"

#include "common/text.h"
#include "server/commands/file_command.h"
#include "server/commands/template_files.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#define FRAGMENT "share/carom/carom.mk"
#define DEFAULT_HOME "/usr/local"

static const char HELP[] =
    "Usage: carom new DIR\n"
    "\n"
    "Writes a small, complete game into DIR, and names it after that folder. It replaces no file.\n"
    "`make -C DIR dev` then serves the game, and builds it again at each save.\n"
    "\n"
    "  --help     show this text\n"
    "  --version  show the version\n";

typedef struct Project {
    const char *folder;
    char name[32];            /* "air-hockey" */
    char title[NAME_MAX + 1]; /* "Air Hockey" */
    char home[PATH_MAX];      /* where Carom is installed */
} Project;

static bool fail(const char *path, const char *cause)
{
    (void)fprintf(stderr, "carom new: %s: %s\n", path, cause);
    return false;
}

/* Keeps only the words, so that the title holds nothing that C, JSON or make would read as
 * syntax. */
static void make_title(Project *project, const char *folder_name)
{
    Text title = TEXT_IN(project->title);
    bool in_word = false;
    for (const uint8_t *at = (const uint8_t *)folder_name; *at != '\0'; at++) {
        bool is_letter = isalnum(*at) || *at >= 0x80;
        if (is_letter && !in_word && title.length > 0)
            text_add(&title, " ");
        if (is_letter)
            text_add(&title, (char[]){(char)(in_word ? *at : toupper(*at)), '\0'});
        in_word = is_letter;
    }
}

static bool make_name(Project *project)
{
    uint8_t *plain = NULL;
    if (utf8proc_map((const uint8_t *)project->title, 0, &plain,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK |
                         UTF8PROC_CASEFOLD) < 0)
        return false;
    Text name = TEXT_IN(project->name);
    bool parted = false;
    for (const uint8_t *at = plain; *at != '\0'; at++) {
        if (isalnum(*at))
            text_add(&name, (char[]){'-', (char)*at, '\0'} + (parted && name.length > 0 ? 0 : 1));
        parted = *at == ' ' || (parted && !isalnum(*at));
    }
    free(plain);
    return name.length > 0 && !name.cut;
}

static bool name_project(Project *project)
{
    char path[PATH_MAX];
    if (realpath(project->folder, path) == NULL)
        text_copy(path, sizeof path, project->folder);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/'; length--)
        path[length - 1] = '\0';
    make_title(project, basename(path));
    return make_name(project) ||
           fail(project->folder, "the game is named after its folder, so that needs a name of up "
                                 "to 31 characters, with Latin letters or digits");
}

/* The program is in the bin/ of an installed copy, or else beside the sdk/ of a checkout's build.
 */
static bool find_home(Project *project)
{
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program) == NULL)
        return false;
    *strrchr(program, '/') = '\0';
    for (const char *const *way = (const char *[]){"..", "sdk", NULL}; *way != NULL; way++) {
        char path[2 * PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s/" FRAGMENT, program, *way);
        if (access(path, R_OK) != 0)
            continue;
        path[strlen(path) - strlen(FRAGMENT)] = '\0';
        return realpath(path, project->home) != NULL;
    }
    return false;
}

static void choose_home(Project *project)
{
    if (!find_home(project)) {
        text_copy(project->home, sizeof project->home, DEFAULT_HOME);
        (void)fputs("carom new: to build the game, first run `make install` in Carom's checkout, "
                    "or install its package.\n",
                    stderr);
    } else if (strpbrk(project->home, " \t\n#$%:;\\'\"()&") != NULL) {
        fail(project->home, "make cannot read this path. Install Carom under one with no spaces "
                            "or punctuation, and set CAROM_HOME in the game's Makefile");
    }
}

static bool make_folders_for(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = mkdir(path, 0777) == 0 || errno == EEXIST || fail(path, strerror(errno));
        *slash = '/';
        if (!made)
            return false;
    }
    return true;
}

static void fill_in(const Project *project, const char *text, FILE *file)
{
    const char *const blanks[][2] = {
        {"@NAME@", project->name}, {"@TITLE@", project->title}, {"@HOME@", project->home}};
    while (*text != '\0') {
        size_t i = 0;
        while (i < COUNT_OF(blanks) && strncmp(text, blanks[i][0], strlen(blanks[i][0])) != 0)
            i++;
        bool is_blank = i < COUNT_OF(blanks);
        (void)(is_blank ? fputs(blanks[i][1], file) : fputc(*text, file));
        text += is_blank ? strlen(blanks[i][0]) : 1;
    }
}

static bool write_file(const Project *project, const TemplateFile *source, char *path)
{
    if (!make_folders_for(path))
        return false;
    FILE *file = fopen(path, "wx");
    if (file == NULL)
        return fail(path, strerror(errno));
    fill_in(project, (const char *)source->bytes.data, file);
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) || fail(path, strerror(errno));
}

static bool is_free(const Project *project, const TemplateFile *source, char *path)
{
    (void)project;
    (void)source;
    return access(path, F_OK) != 0 || fail(path, "is there already, so nothing was written");
}

static bool for_each_file(const Project *project,
                          bool (*act)(const Project *, const TemplateFile *, char *path))
{
    for (const TemplateFile *source = TEMPLATE_FILES; source->name != NULL; source++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", project->folder, source->name) >= PATH_MAX)
            return fail(project->folder, strerror(ENAMETOOLONG));
        if (!act(project, source, path))
            return false;
    }
    return true;
}

static int run(const char *folder, const char *chosen)
{
    (void)chosen;
    Project project = {.folder = folder};
    if (!name_project(&project) || !for_each_file(&project, is_free))
        return EXIT_FAILURE;
    choose_home(&project);
    if (!for_each_file(&project, write_file))
        return EXIT_FAILURE;
    const char *quote = strchr(folder, ' ') != NULL ? "\"" : "";
    printf("Wrote %s. To play it, and to see each change as you save:\n\n    make -C %s%s%s dev\n",
           project.title, quote, folder, quote);
    return EXIT_SUCCESS;
}

static void print_help(void)
{
    (void)fputs(HELP, stdout);
}

int new_command(int argc, char **argv)
{
    static const FileCommand COMMAND = {.name = "new",
                                        .arguments = "DIR",
                                        .no_file = "name the game's folder",
                                        .print_help = print_help,
                                        .run = run};
    return file_command_run(&COMMAND, argc, argv);
}
