#include "server/storage/backup.h"

#include "common/memory.h"
#include "server/storage/data_folder.h"
#include "server/storage/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct Draft {
    char path[PATH_MAX];
    int descriptor;
} Draft;

static bool fail_at(Database *database, const char *path)
{
    return database_fail(database, "%s: %s", path, strerror(errno));
}

/* An empty file under a passing name, which begins with `beside`. Drop it in any case. */
static bool open_draft(Database *database, const char *beside, Draft *draft)
{
    snprintf(draft->path, sizeof draft->path, "%s%s.part-XXXXXX", beside[0] == '/' ? "" : "./",
             beside);
    draft->descriptor = mkostemp(draft->path, O_CLOEXEC);
    return draft->descriptor >= 0 || fail_at(database, beside);
}

static bool pour(Database *database, int from, int to)
{
    char piece[64 * 1024];
    ssize_t size;
    while ((size = read(from, piece, sizeof piece)) > 0) {
        for (ssize_t done = 0, written; done < size; done += written) {
            written = write(to, piece + done, (size_t)(size - done));
            if (written < 0)
                return fail_at(database, "cannot write the backup");
        }
    }
    return size == 0 || fail_at(database, "cannot read the backup");
}

static bool write_draft(Database *database, sqlite3 *source, const char *beside, Draft *draft)
{
    if (!open_draft(database, beside, draft))
        return false;
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", draft->path);
    int code = sqlite3_exec(source, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    if (code != SQLITE_OK)
        return database_fail(database, "cannot copy the database to %s: %s", beside,
                             sqlite3_errmsg(source));
    return fsync(draft->descriptor) == 0 || fail_at(database, beside);
}

static void drop_draft(const Draft *draft)
{
    if (draft->descriptor >= 0) {
        unlink(draft->path);
        close(draft->descriptor);
    }
}

int backup_to_descriptor(Database *database)
{
    Draft draft = {.descriptor = -1};
    bool written =
        !database->failed &&
        write_draft(database, database->sqlite,
                    database->path ? database->path : P_tmpdir "/" DATABASE_FILE, &draft);
    int descriptor = written ? fcntl(draft.descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (written && descriptor < 0)
        fail_at(database, draft.path);
    drop_draft(&draft);
    return descriptor;
}

static bool inspect(Database *database, const char *path)
{
    database->failed = !inspection_passes(path, true, database->problem);
    return !database->failed;
}

/* A copy of a file that has been inspected, and that nothing is writing to. */
static bool draft_from_file(Database *database, const char *path, const char *beside, Draft *draft)
{
    sqlite3 *source = NULL;
    bool written = inspection_connect(path, &source) &&
                   schema_number(source, "PRAGMA user_version") > 0 &&
                   write_draft(database, source, beside, draft);
    sqlite3_close(source);
    return written || database_fail(database, "%s holds no database", path);
}

static bool draft_from_server(Database *database, const char *beside, Draft *draft)
{
    database->failed = false;
    if (sqlite3_open_v2(database->path, &database->sqlite, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK)
        return database_fail_as_sqlite_did(database);
    sqlite3_busy_timeout(database->sqlite, 5000);
    return write_draft(database, database->sqlite, beside, draft) && inspect(database, draft->path);
}

bool backup_to_file(Database *database, const char *path)
{
    if (access(database->path, R_OK) != 0)
        return database_fail(database, "%s: %s. Give the same --data or --port as to the server",
                             database->path, strerror(errno));
    bool is_stream = string_equal(path, BACKUP_STREAM);
    const char *beside = is_stream ? database->path : path;
    if (!is_stream && access(path, F_OK) == 0)
        return database_fail(database, "%s is there already. Choose another name", path);
    Draft draft = {.descriptor = -1};
    bool done = database_claim(database) == DATABASE_WRITABLE
                    ? inspect(database, database->path) &&
                          draft_from_file(database, database->path, beside, &draft)
                    : draft_from_server(database, beside, &draft);
    if (done && is_stream)
        done = pour(database, draft.descriptor, STDOUT_FILENO);
    else if (done)
        done = rename(draft.path, path) == 0 || fail_at(database, path);
    drop_draft(&draft);
    return done;
}

/* By links, so that the old files stay in their place until the new one takes it. */
static bool keep_old_files(Database *database, char *kept, size_t capacity)
{
    char day[16], from[PATH_MAX], to[PATH_MAX];
    strftime(day, sizeof day, "%Y-%m-%d", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    for (size_t i = 0; DATABASE_SUFFIXES[i] != NULL; i++) {
        snprintf(from, sizeof from, "%s%s", database->path, DATABASE_SUFFIXES[i]);
        if (access(from, F_OK) != 0)
            continue;
        if (kept[0] == '\0') {
            snprintf(kept, capacity, "%s/replaced-%s-XXXXXX", database->folder, day);
            if (mkdtemp(kept) == NULL)
                return fail_at(database, database->folder);
        }
        snprintf(to, sizeof to, "%s/" DATABASE_FILE "%s", kept, DATABASE_SUFFIXES[i]);
        /* Linux may forbid a link to another user's file. */
        if (link(from, to) != 0 && rename(from, to) != 0)
            return fail_at(database, to);
    }
    return true;
}

/* The server's user is the folder's owner, or one of those whom the folder lets write. */
static bool hand_over(Database *database, const Draft *draft)
{
    struct stat folder, old;
    if (fstat(database->lock, &folder) != 0)
        return fail_at(database, database->folder);
    bool shared = (folder.st_mode & (S_IWGRP | S_IWOTH)) != 0;
    uid_t owner = shared && stat(database->path, &old) == 0 ? old.st_uid : folder.st_uid;
    /* Only root may give a file away. Anyone else has shown, by writing here, that they may. */
    (void)!fchown(draft->descriptor, owner, (gid_t)-1);
    bool for_group =
        fchown(draft->descriptor, (uid_t)-1, folder.st_gid) == 0 && (folder.st_mode & S_IWGRP) != 0;
    (void)!fchmod(draft->descriptor, for_group ? 0660 : 0600);
    return true;
}

/* A crash between these steps leaves a log that does not belong, which a server refuses. */
static bool put_in_place(Database *database, const Draft *draft)
{
    if (rename(draft->path, database->path) != 0)
        return fail_at(database, database->path);
    for (size_t i = 1; DATABASE_SUFFIXES[i] != NULL; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s", database->path, DATABASE_SUFFIXES[i]);
        if (unlink(path) != 0 && errno != ENOENT)
            return fail_at(database, path);
    }
    return fsync(database->lock) == 0 || fail_at(database, database->folder);
}

static bool claim_for_writing(Database *database)
{
    char problem[DATABASE_PROBLEM_SIZE];
    if (!data_folder_may_write(database->folder, TEXT_IN(problem)))
        return database_fail(database, "%s", problem);
    return database_claim(database) == DATABASE_WRITABLE;
}

static bool inspect_backup(Database *database, const char *path, const char *name)
{
    database->failed = !inspection_passes_backup(path, name, database->problem);
    return !database->failed;
}

/* SQLite reads only files, so what comes through a pipe is put into one first. */
static bool draft_from_backup(Database *database, int source, const char *path, Draft *draft)
{
    bool is_stream = string_equal(path, BACKUP_STREAM);
    const char *name = is_stream ? "the backup on the standard input" : path;
    struct stat status;
    if (fstat(source, &status) != 0)
        return fail_at(database, name);
    if (S_ISDIR(status.st_mode))
        return database_fail(database, "%s is a folder. Give the backup's file", name);
    if (S_ISREG(status.st_mode) && !is_stream)
        return inspect_backup(database, path, name) && claim_for_writing(database) &&
               draft_from_file(database, path, database->path, draft);
    Draft input = {.descriptor = -1};
    bool done = claim_for_writing(database) && open_draft(database, database->path, &input) &&
                pour(database, source, input.descriptor) &&
                inspect_backup(database, input.path, name) &&
                draft_from_file(database, input.path, database->path, draft);
    drop_draft(&input);
    return done;
}

bool backup_restore(Database *database, const char *path, char *kept, size_t capacity)
{
    kept[0] = '\0';
    int source = string_equal(path, BACKUP_STREAM) ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (source < 0)
        return fail_at(database, path);
    Draft draft = {.descriptor = -1};
    bool done = draft_from_backup(database, source, path, &draft) && hand_over(database, &draft) &&
                keep_old_files(database, kept, capacity) && put_in_place(database, &draft);
    drop_draft(&draft);
    close(source);
    return done;
}
