#include "server/faults/scenario_folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/storage/data_folder.h"

void scenario_folder_start(ScenarioFolder *folder, uv_loop_t *loop, const char *data)
{
    folder->loop = loop;
    folder->work.data = folder;
    folder->is_shared = data == NULL;
    char temporary[PATH_MAX / 2] = "/tmp";
    uv_os_tmpdir(temporary, &(size_t){sizeof temporary});
    if (data != NULL)
        snprintf(folder->path, sizeof folder->path, "%s/faults", data);
    else
        snprintf(folder->path, sizeof folder->path, "%s/carom-faults-%u", temporary, geteuid());
}

/* A world's name may hold any character. */
static void name_file(const char *name, char file[SCENARIO_NAME_SIZE])
{
    snprintf(file, SCENARIO_NAME_SIZE, "%.100s.json", name);
    for (size_t i = 0; i < strlen(file) - strlen(".json"); i++)
        file[i] = isalnum((unsigned char)file[i]) || file[i] == '_' ? file[i] : '-';
}

/* Another user may have put a folder or a link of that name in the temporary folder. */
static DIR *open_folder(const ScenarioFolder *folder)
{
    char path[PATH_MAX];
    text_copy(path, sizeof path, folder->path);
    if ((errno = data_folder_make(path)) != 0)
        return NULL;
    int descriptor = open(path, O_DIRECTORY | O_CLOEXEC | (folder->is_shared ? O_NOFOLLOW : 0));
    struct stat status;
    if (descriptor < 0)
        return NULL;
    if (!folder->is_shared || (fstat(descriptor, &status) == 0 && status.st_uid == geteuid()))
        return fdopendir(descriptor);
    close(descriptor);
    errno = EACCES;
    return NULL;
}

/* False if there are no more than there may be. */
static bool remove_oldest(DIR *folder)
{
    char oldest[NAME_MAX + 1] = "";
    double oldest_s = 0;
    uint32_t count = 0;
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat status;
        if (fnmatch("*-*-*.json", entry->d_name, 0) != 0 ||
            fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        double written_s = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        if (count++ == 0 || written_s < oldest_s) {
            oldest_s = written_s;
            text_copy(oldest, sizeof oldest, entry->d_name);
        }
    }
    return count > MAX_SCENARIOS && unlinkat(dirfd(folder), oldest, 0) == 0;
}

/* Returns an errno. A reader never sees half a file, even where several servers share a folder. */
static int write_file(int folder, const WaitingScenario *scenario)
{
    char partial[32];
    snprintf(partial, sizeof partial, "%d-being-written.json", getpid());
    int file = openat(folder, partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0)
        return errno;
    int error = dprintf(file, "%s\n", scenario->text) < 0 ? errno : 0;
    close(file);
    if (error == 0 && renameat(folder, partial, folder, scenario->name) != 0)
        error = errno;
    if (error != 0)
        unlinkat(folder, partial, 0);
    return error;
}

static void write_first(uv_work_t *work)
{
    ScenarioFolder *folder = work->data;
    DIR *opened = open_folder(folder);
    folder->error = opened != NULL ? write_file(dirfd(opened), folder->waiting) : errno;
    if (opened == NULL)
        return;
    while (remove_oldest(opened))
        continue;
    closedir(opened);
}

static void on_written(uv_work_t *work, int status)
{
    (void)status;
    ScenarioFolder *folder = work->data;
    if (folder->error != 0)
        log_warn("cannot write the scenario of a fault to %s: %s", folder->path,
                 strerror(folder->error));
    else
        log_kind(LOG_LEVEL_WARN, folder->waiting->kind,
                 "to see the fault again, run `carom sim %s/%s`", folder->path,
                 folder->waiting->name);
    free(folder->waiting->text);
    ARRAY_REMOVE(folder->waiting, folder->count, 0);
    if (folder->count > 0)
        uv_queue_work(folder->loop, work, write_first, on_written);
}

bool scenario_folder_takes(const ScenarioFolder *folder, const char *name)
{
    char file[SCENARIO_NAME_SIZE];
    name_file(name, file);
    bool takes = folder->count < MAX_SCENARIOS;
    for (uint32_t i = 0; i < folder->count; i++)
        takes &= !string_equal(folder->waiting[i].name, file);
    return takes;
}

void scenario_folder_write(ScenarioFolder *folder, const char *name, char *text, const void *kind)
{
    WaitingScenario *scenario = &folder->waiting[folder->count++];
    name_file(name, scenario->name);
    scenario->text = text;
    scenario->kind = kind;
    if (folder->count == 1)
        uv_queue_work(folder->loop, &folder->work, write_first, on_written);
}
