#include "server/levels/catalogue.h"

#include "common/text.h"
#include "proto/protocol.h"
#include "server/base/allocate.h"
#include "server/levels/content_file.h"
#include "server/levels/level_lines.h"
#include "server/levels/level_reader.h"
#include "server/levels/set_summary.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Where Debian, other distributions and a build from source put LBreakout2's sets. */
static const char *const INSTALLED_FOLDERS[] = {
    "/usr/share/games/lbreakout2/levels",
    "/usr/share/lbreakout2/levels",
    "/usr/local/share/lbreakout2/levels",
};

typedef enum SetSource {
    SOURCE_BUILT_IN,
    SOURCE_HOST,
    SOURCE_INSTALLED,
} SetSource;

static const char *const SOURCE_NAMES[] = {"built-in", "host", "lbreakout2"};

typedef struct Set {
    char name[SET_NAME_SIZE];
    const ContentKind *kind;
    SetSource source;
    Bytes content;
} Set;

struct Catalogue {
    Set *sets;
    size_t count;
    char *list_json; /* LBreakout2's list, cached because building it reads every set */
};

static void report(const CatalogueDef *def, const char *path, const char *cause)
{
    LevelProblem problem;
    (void)snprintf(problem.message, sizeof problem.message, "%.700s: %s", path, cause);
    if (def->report != NULL)
        def->report(def->context, problem.message, false);
}

static const Set *find_set(const Catalogue *catalogue, const ContentKind *kind, const char *name)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        if (catalogue->sets[i].kind == kind && strcasecmp(catalogue->sets[i].name, name) == 0)
            return &catalogue->sets[i];
    }
    return NULL;
}

static void add_set(Catalogue *catalogue, const Set *set)
{
    catalogue->sets = reallocate(catalogue->sets, (catalogue->count + 1) * sizeof *set);
    catalogue->sets[catalogue->count++] = *set;
}

/* The length of the kind's extension, with its dot, if `path` ends in it. Otherwise 0. */
static size_t ending_size(const char *path, const ContentKind *kind)
{
    size_t length = strlen(path), ending = 1 + strlen(kind->extension);
    bool has_it = length > ending && path[length - ending] == '.' &&
                  strcasecmp(path + length - ending + 1, kind->extension) == 0;
    return has_it ? ending : 0;
}

static const ContentKind *kind_of(const World *const *worlds, const char *path)
{
    const ContentKind *any_file = NULL;
    for (; *worlds != NULL; worlds++) {
        const ContentKind *kind = world_content_kind(*worlds);
        if (kind == &LBREAKOUT2_LEVELS)
            any_file = kind;
        else if (kind != NULL && ending_size(path, kind) > 0)
            return kind;
    }
    return any_file;
}

static void name_after_file(Set *set, const char *path)
{
    Bytes name = bytes_of_string(strrchr(path, '/') + 1);
    name.size -= ending_size(path, set->kind);
    level_lines_decode(name, set->name, sizeof set->name);
}

static void add_file(Catalogue *catalogue, const CatalogueDef *def, const char *path,
                     SetSource source)
{
    Set set = {.kind = kind_of(def->worlds, path), .source = source};
    if (set.kind == NULL) {
        report(def, path, "no game here takes a file with that ending");
        return;
    }
    name_after_file(&set, path);
    if (set.name[0] == '\0' || find_set(catalogue, set.kind, set.name) != NULL) {
        /* A host's copy of an installed set is meant to take its place. */
        if (source == SOURCE_HOST)
            report(def, path, "its name is blank, or another set has it already; rename the file");
        return;
    }

    LevelProblem problem = {""};
    set.content = set.kind == &LBREAKOUT2_LEVELS ? level_reader_read_file(path, true, &problem)
                                                 : content_file_read(set.kind, path, &problem);
    if (set.content.size > 0)
        add_set(catalogue, &set);
    if (problem.message[0] != '\0' && def->report != NULL)
        def->report(def->context, problem.message, set.content.size > 0);
}

/* Hidden files and editors' backups are not sets. */
static int may_be_set(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void add_folder(Catalogue *catalogue, const CatalogueDef *def, const char *folder,
                       SetSource source)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, may_be_set, alphasort);
    if (count < 0) {
        if (source == SOURCE_HOST || errno != ENOENT)
            report(def, folder, strerror(errno));
        return;
    }
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + NAME_MAX + 1];
        (void)snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (!is_folder(path))
            add_file(catalogue, def, path, source);
        free(entries[i]);
    }
    free((void *)entries);
}

static int compare_sets(const void *first, const void *second)
{
    const Set *a = first;
    const Set *b = second;
    return a->source != b->source ? (int)a->source - (int)b->source : strcasecmp(a->name, b->name);
}

Catalogue *catalogue_create(const CatalogueDef *def)
{
    Catalogue *catalogue = allocate(sizeof *catalogue);
    bool has_levels = kind_of(def->worlds, "") != NULL;
    if (has_levels)
        add_set(catalogue, &(Set){BUILT_IN_SET_NAME, &LBREAKOUT2_LEVELS, SOURCE_BUILT_IN,
                                  level_set_built_in()});
    for (size_t i = 0; i < def->folder_count; i++)
        add_folder(catalogue, def, def->folders[i], SOURCE_HOST);
    for (size_t i = 0; has_levels && i < COUNT_OF(INSTALLED_FOLDERS); i++)
        add_folder(catalogue, def, INSTALLED_FOLDERS[i], SOURCE_INSTALLED);
    if (catalogue->count > 0)
        qsort(catalogue->sets, catalogue->count, sizeof(Set), compare_sets);
    return catalogue;
}

void catalogue_destroy(Catalogue *catalogue)
{
    if (catalogue == NULL)
        return;
    for (size_t i = 0; i < catalogue->count; i++) {
        if (catalogue->sets[i].source != SOURCE_BUILT_IN)
            level_reader_free(catalogue->sets[i].content);
    }
    free(catalogue->sets);
    free(catalogue->list_json);
    free(catalogue);
}

size_t catalogue_count(const Catalogue *catalogue)
{
    return catalogue->count;
}

const char *catalogue_name(const Catalogue *catalogue, size_t index)
{
    return catalogue->sets[index].name;
}

Bytes catalogue_content(const Catalogue *catalogue, const ContentKind *kind, const char *name)
{
    const Set *set = find_set(catalogue, kind, name);
    return set != NULL ? set->content : (Bytes){0};
}

static cJSON *summary_of(const Set *set)
{
    if (set->kind == &LBREAKOUT2_LEVELS)
        return set_summary_create(set->name, SOURCE_NAMES[set->source], set->content);
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "name", set->name);
    cJSON_AddStringToObject(summary, "source", SOURCE_NAMES[set->source]);
    return summary;
}

static char *print_and_delete(cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static char *list_of(const Catalogue *catalogue, const ContentKind *kind)
{
    cJSON *list = cJSON_CreateObject();
    cJSON *sets = cJSON_AddArrayToObject(list, "sets");
    for (size_t i = 0; i < catalogue->count; i++) {
        if (catalogue->sets[i].kind == kind)
            cJSON_AddItemToArray(sets, summary_of(&catalogue->sets[i]));
    }
    return print_and_delete(list);
}

char *catalogue_list_json(Catalogue *catalogue, const ContentKind *kind)
{
    if (kind != &LBREAKOUT2_LEVELS)
        return list_of(catalogue, kind);
    if (catalogue->list_json == NULL)
        catalogue->list_json = list_of(catalogue, kind);
    return catalogue->list_json != NULL ? strdup(catalogue->list_json) : NULL;
}

char *catalogue_set_json(const Catalogue *catalogue, const ContentKind *kind, const char *name)
{
    const Set *set = find_set(catalogue, kind, name);
    if (set == NULL)
        return NULL;
    cJSON *summary = summary_of(set);
    if (kind == &LBREAKOUT2_LEVELS)
        set_summary_add_preview(summary, set->content);
    return print_and_delete(summary);
}
