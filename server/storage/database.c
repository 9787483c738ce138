#include "server/storage/database.h"

#include "server/base/allocate.h"
#include "server/storage/data_folder.h"
#include "server/storage/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* FULL: a result that was reported as saved survives a power cut too. Temporary tables stay in
 * memory because a container may have no other folder to write to. What is deleted is overwritten,
 * since it has names in it. */
#define SETTINGS                                                                        \
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;" \
    "PRAGMA journal_size_limit = 16777216; PRAGMA busy_timeout = 250; PRAGMA secure_delete = ON"

const char *const DATABASE_SUFFIXES[] = {"", "-wal", "-shm", "-journal", NULL};

bool database_fail(Database *database, const char *format, ...)
{
    if (!database->failed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(database->problem, sizeof database->problem, format, arguments);
        va_end(arguments);
    }
    database->failed = true;
    return false;
}

bool database_fail_as_sqlite_did(Database *database)
{
    int code = sqlite3_errcode(database->sqlite);
    int cause = sqlite3_system_errno(database->sqlite);
    bool has_cause = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0;
    return database_fail(database, "%s: %s%s%s", database->path ? database->path : "memory",
                         sqlite3_errmsg(database->sqlite), has_cause ? ": " : "",
                         has_cause ? strerror(cause) : "");
}

Database *database_create(const char *folder)
{
    Database *database = allocate(sizeof *database);
    database->lock = -1;
    if (folder != NULL) {
        /* SQLite would take a path that begins with "file:" for a URI. */
        const char *start = strncmp(folder, "file:", strlen("file:")) == 0 ? "./" : "";
        database->folder = sqlite3_mprintf("%s", folder);
        database->path = sqlite3_mprintf("%s%s/" DATABASE_FILE, start, folder);
    }
    return database;
}

static void disconnect(Database *database)
{
    for (int i = 0; i < MAX_STATEMENTS; i++)
        sqlite3_finalize(database->statements[i].prepared);
    memset(database->statements, 0, sizeof database->statements);
    sqlite3_close(database->sqlite);
    database->sqlite = NULL;
}

static struct stat status_of(const Database *database, const char *suffix)
{
    struct stat status = {0};
    char path[PATH_MAX];
    if (database->path != NULL &&
        snprintf(path, sizeof path, "%s%s", database->path, suffix) < PATH_MAX)
        stat(path, &status);
    return status;
}

static void note_files(Database *database)
{
    database->file = status_of(database, "");
    database->log = status_of(database, "-wal");
}

static bool files_are_in_place(const Database *database)
{
    return status_of(database, "").st_ino == database->file.st_ino &&
           status_of(database, "-wal").st_ino == database->log.st_ino;
}

static bool file_was_written(const Database *database)
{
    struct stat now = status_of(database, "");
    return now.st_ino != database->file.st_ino || now.st_size != database->file.st_size ||
           memcmp(&now.st_mtim, &database->file.st_mtim, sizeof now.st_mtim) != 0;
}

/* Closing would otherwise write the log into a file that it may not belong to. */
static void let_go(Database *database)
{
    if (database->writable && file_was_written(database))
        sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    disconnect(database);
    if (database->lock >= 0)
        close(database->lock);
    database->lock = -1;
    database->inspected = database->writable = false;
}

void database_destroy(Database *database)
{
    let_go(database);
    sqlite3_free(database->folder);
    sqlite3_free(database->path);
    free(database);
}

static bool may_write(Database *database, const char *path)
{
    char problem[DATABASE_PROBLEM_SIZE];
    return data_folder_may_write(path, TEXT_IN(problem)) || database_fail(database, "%s", problem);
}

/* The lock is on the folder itself: it needs no file, and ends with the process. */
DatabaseAccess database_claim(Database *database)
{
    int cause = data_folder_make(database->folder);
    int folder = open(database->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        cause = cause != 0 ? cause : errno;
        if (cause == ENOTDIR || may_write(database, database->folder))
            database_fail(database, "%s cannot be used as a folder: %s", database->folder,
                          strerror(cause));
        return cause == ENOSPC || cause == EDQUOT ? DATABASE_UNWRITABLE : DATABASE_REFUSED;
    }
    /* Where the file system has no such locks, SQLite's own still keep the file whole. */
    if (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(folder);
        database_fail(database, "another server is using %s. Stop it, or give each its own folder",
                      database->folder);
        return DATABASE_REFUSED;
    }
    database->lock = folder;
    return DATABASE_WRITABLE;
}

static bool connect_for_writing(Database *database)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const char *path = database->path != NULL ? database->path : ":memory:";
    if (sqlite3_open_v2(path, &database->sqlite, flags, NULL) != SQLITE_OK)
        return database_fail_as_sqlite_did(database);
    if (sqlite3_db_readonly(database->sqlite, "main") == 1)
        return database_fail(database, "%s is read-only", path);
    if (database->path != NULL)
        page_wiper_attach(&database->wiper, database->sqlite);
    return (sqlite3_exec(database->sqlite, SETTINGS, NULL, NULL, NULL) == SQLITE_OK &&
            schema_migrate(database->sqlite) && inspection_stamp_file(database->sqlite)) ||
           database_fail_as_sqlite_did(database);
}

/* Unlike a full disk, this does not mend by itself. */
static bool is_ours_to_write(Database *database)
{
    bool ours = may_write(database, database->folder);
    for (const char *const *suffix = DATABASE_SUFFIXES; ours && *suffix != NULL; suffix++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s", database->path, *suffix);
        ours = may_write(database, path);
    }
    return ours;
}

DatabaseAccess database_open(Database *database)
{
    database->failed = false;
    if (database->writable)
        return DATABASE_WRITABLE;
    if (database->folder != NULL && !database->inspected) {
        DatabaseAccess access = database->lock < 0 ? database_claim(database) : DATABASE_WRITABLE;
        if (access != DATABASE_WRITABLE)
            return access;
        database->inspected = is_ours_to_write(database) &&
                              inspection_passes(database->path, false, database->problem);
        database->failed = !database->inspected;
        if (database->failed)
            return DATABASE_REFUSED;
    }
    disconnect(database);
    database->writable = connect_for_writing(database);
    note_files(database);
    if (database->writable)
        return DATABASE_WRITABLE;
    disconnect(database);
    if (database->path == NULL || !inspection_connect(database->path, &database->sqlite) ||
        schema_number(database->sqlite, "PRAGMA user_version") < 1)
        disconnect(database);
    return DATABASE_UNWRITABLE;
}

static void run(Database *database, const char *sql)
{
    if (!database->failed && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        database_fail_as_sqlite_did(database);
}

static bool check_files(Database *database)
{
    if (!database->writable || files_are_in_place(database))
        return true;
    let_go(database);
    return database_fail(
        database,
        "%s or its log was removed or replaced while the server ran, so what it held may be gone",
        database->path);
}

void database_begin(Database *database)
{
    database->failed = false;
    if (!check_files(database))
        return;
    /* That may have been no more than a checkpoint by the sqlite3 shell. The inspection tells. */
    if (database->writable && file_was_written(database))
        let_go(database);
    database_open(database);
    run(database, "BEGIN IMMEDIATE");
    if (!database->failed && !inspection_stamp_log(database->sqlite))
        database_fail_as_sqlite_did(database);
}

bool database_commit(Database *database)
{
    run(database, "COMMIT");
    if (database->failed && database->writable)
        sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
    if (check_files(database))
        note_files(database);
    return !database->failed;
}

bool database_empty_log(Database *database)
{
    int code =
        sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    /* The cached pages have not been wiped, and must not reach the log again. */
    sqlite3_db_release_memory(database->sqlite);
    if (files_are_in_place(database))
        note_files(database);
    return code == SQLITE_OK;
}
