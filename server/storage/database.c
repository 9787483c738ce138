#include "server/storage/database.h"

#include "server/base/allocate.h"
#include "server/storage/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define IF_DAMAGED "Restore a backup, or move the folder away to start afresh"

/* FULL: a result that was reported as saved survives a power cut too. Temporary tables stay in
 * memory because a container may have no other folder to write to. */
#define SETTINGS                                                                        \
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;" \
    "PRAGMA journal_size_limit = 16777216; PRAGMA busy_timeout = 250"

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

void database_destroy(Database *database)
{
    disconnect(database);
    if (database->lock >= 0)
        close(database->lock);
    sqlite3_free(database->folder);
    sqlite3_free(database->path);
    free(database);
}

/* Makes the missing parents too. Returns 0 or an errno. */
static int make_folder(char *path)
{
    for (char *slash = path; *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        int cause = mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
        *slash = '/';
        if (cause != 0)
            return cause;
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}

/* The lock is on the folder itself: it needs no file, and ends with the process. */
static DatabaseAccess claim_folder(Database *database)
{
    int cause = make_folder(database->folder);
    int folder = open(database->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        cause = cause != 0 ? cause : errno;
        database_fail(database, "%s cannot be used as a folder: %s", database->folder,
                      strerror(cause));
        bool disk = cause == EROFS || cause == ENOSPC || cause == EDQUOT;
        return disk ? DATABASE_UNWRITABLE : DATABASE_REFUSED;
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

static off_t file_size(const char *path, const char *suffix)
{
    char *name = sqlite3_mprintf("%s%s", path, suffix);
    struct stat status;
    off_t size = name != NULL && stat(name, &status) == 0 ? status.st_size : 0;
    sqlite3_free(name);
    return size;
}

/* Even a read-only connection makes and changes files beside the database, unless it takes no
 * locks and keeps the log's index in memory; or, where there is no log, is told not to look. */
static bool connect_without_touching(Database *database)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *letter = database->path; *letter != '\0'; letter++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*letter);
    sqlite3_str_appendall(uri, file_size(database->path, "-wal") > 0 ? "?vfs=unix-none"
                                                                     : "?immutable=1");
    char *name = sqlite3_str_finish(uri);
    int code =
        sqlite3_open_v2(name, &database->sqlite, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(name);
    return code == SQLITE_OK &&
           sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) ==
               SQLITE_OK &&
           sqlite3_exec(database->sqlite, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL) ==
               SQLITE_OK;
}

static bool is_ours_and_sound(Database *database)
{
    const char *path = database->path;
    if (file_size(path, "") == 0)
        return file_size(path, "-wal") == 0 ||
               database_fail(database, "%s is missing or empty, but its log is not. " IF_DAMAGED,
                             path);
    if (!connect_without_touching(database))
        return database_fail_as_sqlite_did(database);

    sqlite3 *sqlite = database->sqlite;
    int tables = schema_number(sqlite, "SELECT count(*) FROM sqlite_master");
    if (tables < 0)
        return database_fail(database, "%s is damaged (%s). " IF_DAMAGED, path,
                             sqlite3_errmsg(sqlite));
    int application = schema_number(sqlite, "PRAGMA application_id");
    int version = schema_number(sqlite, "PRAGMA user_version");
    bool blank = tables == 0 && application == 0 && version == 0;
    if (!blank && (application != SCHEMA_APPLICATION || version < 1))
        return database_fail(database, "%s is not Carom's database. Choose another folder", path);
    if (version > SCHEMA_VERSION)
        return database_fail(database,
                             "%s is from a newer release of Carom: its schema is version %d, and "
                             "this release knows up to %d. Upgrade, or choose another folder",
                             path, version, SCHEMA_VERSION);
    if (schema_number(sqlite, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)") != 1)
        return database_fail(database, "%s is damaged (it fails its integrity check). " IF_DAMAGED,
                             path);
    return true;
}

static bool connect_for_writing(Database *database)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const char *path = database->path != NULL ? database->path : ":memory:";
    if (sqlite3_open_v2(path, &database->sqlite, flags, NULL) != SQLITE_OK)
        return database_fail_as_sqlite_did(database);
    if (sqlite3_db_readonly(database->sqlite, "main") == 1)
        return database_fail(database, "%s is read-only", path);
    return (sqlite3_exec(database->sqlite, SETTINGS, NULL, NULL, NULL) == SQLITE_OK &&
            schema_migrate(database->sqlite)) ||
           database_fail_as_sqlite_did(database);
}

DatabaseAccess database_open(Database *database)
{
    database->failed = false;
    if (database->writable)
        return DATABASE_WRITABLE;
    if (database->folder != NULL && !database->inspected) {
        DatabaseAccess access = database->lock < 0 ? claim_folder(database) : DATABASE_WRITABLE;
        if (access != DATABASE_WRITABLE)
            return access;
        database->inspected = is_ours_and_sound(database);
        if (!database->inspected) {
            disconnect(database);
            return DATABASE_REFUSED;
        }
    }
    disconnect(database);
    database->writable = connect_for_writing(database);
    if (database->writable)
        return DATABASE_WRITABLE;
    disconnect(database);
    if (database->path == NULL || !connect_without_touching(database) ||
        schema_number(database->sqlite, "PRAGMA user_version") < 1)
        disconnect(database);
    return DATABASE_UNWRITABLE;
}
