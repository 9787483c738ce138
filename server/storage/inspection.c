#include "server/storage/inspection.h"

#include "common/memory.h"
#include "server/storage/schema.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    /* Checking all of a file of this size takes some tens of milliseconds. */
    SMALL_FILE_BYTES = 8 << 20,
    STAMP_PENDING = 1 << 30, /* the file itself may not have it yet */
    STAMP_DRIFT = 1000,      /* each change of the schema adds one */
};

static off_t file_size(const char *path, const char *suffix)
{
    char *name = sqlite3_mprintf("%s%s", path, suffix);
    struct stat status;
    off_t size = name != NULL && stat(name, &status) == 0 ? status.st_size : 0;
    sqlite3_free(name);
    return size;
}

/* Even a read-only connection makes and changes files beside the database, unless it takes no
 * locks and keeps the log's index in memory; or is told not to look for a log. */
static bool connect_to(const char *path, bool with_log, sqlite3 **sqlite)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *letter = path; *letter != '\0'; letter++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*letter);
    sqlite3_str_appendall(uri, with_log ? "?vfs=unix-none" : "?immutable=1");
    char *name = sqlite3_str_finish(uri);
    int code = sqlite3_open_v2(name, sqlite, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(name);
    return code == SQLITE_OK &&
           sqlite3_db_config(*sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
           sqlite3_exec(*sqlite, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK;
}

bool inspection_connect(const char *path, sqlite3 **sqlite)
{
    return connect_to(path, file_size(path, "-wal") > 0, sqlite);
}

__attribute__((format(printf, 2, 3))) static bool fail(char *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, DATABASE_PROBLEM_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

static bool set_number(sqlite3 *sqlite, const char *pragma, int number)
{
    char sql[64];
    snprintf(sql, sizeof sql, "PRAGMA %s = %d", pragma, number);
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL) == SQLITE_OK;
}

bool inspection_stamp_file(sqlite3 *sqlite)
{
    unsigned bits;
    sqlite3_randomness(sizeof bits, &bits);
    int stamp = (int)(bits % (STAMP_PENDING / 2));
    if (!set_number(sqlite, "schema_version", stamp | STAMP_PENDING))
        return false;
    /* Another program's long read can hold this up, and then the run goes without a stamp. */
    return sqlite3_wal_checkpoint_v2(sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) !=
               SQLITE_OK ||
           set_number(sqlite, "schema_version", stamp);
}

/* This writes the first page, which has the stamp too. */
bool inspection_stamp_log(sqlite3 *sqlite)
{
    return set_number(sqlite, "user_version", SCHEMA_VERSION);
}

static bool log_belongs(const char *path, sqlite3 *with_log)
{
    sqlite3 *alone = NULL;
    int own = connect_to(path, false, &alone) ? schema_number(alone, "PRAGMA schema_version") : -1;
    sqlite3_close(alone);
    int logged = schema_number(with_log, "PRAGMA schema_version");
    /* A crash may have left either unreadable by itself, which the other checks tell from damage.
     */
    if (own < 0 || logged < 0 || (logged & STAMP_PENDING) != 0)
        return true;
    int drift = logged - (own & ~STAMP_PENDING);
    return drift >= 0 && drift < STAMP_DRIFT;
}

static bool ends_can_be_read(sqlite3 *sqlite)
{
    static const char *const TABLES[] = {"rooms", "contents", "recordings", "results", "replays"};
    bool readable = true;
    for (size_t i = 0; i < COUNT_OF(TABLES) && readable; i++) {
        char sql[128];
        snprintf(sql, sizeof sql,
                 "SELECT (SELECT min(rowid) FROM %s) <= (SELECT max(rowid) FROM %s)", TABLES[i],
                 TABLES[i]);
        readable = schema_number(sqlite, sql) >= 0;
    }
    return readable;
}

/* A page that was cut short reads as zeroes, which the integrity check misses inside a blob. */
static bool is_cut_short(sqlite3 *sqlite, const char *path)
{
    off_t pages = schema_number(sqlite, "PRAGMA page_count");
    return file_size(path, "-wal") == 0 &&
           file_size(path, "") < pages * schema_number(sqlite, "PRAGMA page_size");
}

static bool copy_schema(sqlite3 *from, sqlite3 *to)
{
    sqlite3_stmt *row = NULL;
    bool copied = sqlite3_prepare_v2(from,
                                     "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' "
                                     "ORDER BY type != 'table'",
                                     -1, &row, NULL) == SQLITE_OK;
    while (copied && sqlite3_step(row) == SQLITE_ROW) {
        sqlite3_stmt *create = NULL;
        /* What an operator has added may need an extension. Only Carom's own tables matter. */
        if (sqlite3_prepare_v2(to, (const char *)sqlite3_column_text(row, 0), -1, &create, NULL) ==
            SQLITE_OK)
            sqlite3_step(create);
        sqlite3_finalize(create);
    }
    sqlite3_finalize(row);
    return copied && set_number(to, "user_version", schema_number(from, "PRAGMA user_version"));
}

static bool has_columns_of(sqlite3 *sqlite, sqlite3 *model)
{
    sqlite3_stmt *row = NULL;
    bool has = sqlite3_prepare_v2(model,
                                  "SELECT printf('SELECT count(%s) FROM %s', c.name, t.name) "
                                  "FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
                                  "WHERE t.type = 'table'",
                                  -1, &row, NULL) == SQLITE_OK;
    while (has && sqlite3_step(row) == SQLITE_ROW)
        has = schema_number(sqlite, (const char *)sqlite3_column_text(row, 0)) >= 0;
    sqlite3_finalize(row);
    return has;
}

/* Migrates an empty copy of its tables, which must then have all that a new database has. */
static bool has_its_tables(sqlite3 *sqlite)
{
    sqlite3 *copy = NULL, *model = NULL;
    bool has = sqlite3_open(":memory:", &copy) == SQLITE_OK &&
               sqlite3_open(":memory:", &model) == SQLITE_OK && copy_schema(sqlite, copy) &&
               schema_migrate(copy) && schema_migrate(model) && has_columns_of(copy, model);
    sqlite3_close(copy);
    sqlite3_close(model);
    return has;
}

typedef struct Subject {
    const char *path;
    const char *name, *cure; /* for the message */
    bool thorough, may_be_blank;
    char *problem;
} Subject;

static bool fail_as_damaged(const Subject *subject, const char *how)
{
    return fail(subject->problem, "%s is damaged (%s). %s", subject->name, how, subject->cure);
}

static bool is_sound(sqlite3 *sqlite, const Subject *subject, int version)
{
    if (is_cut_short(sqlite, subject->path))
        return fail_as_damaged(subject, "it was cut short");
    bool sound =
        subject->thorough || version < SCHEMA_VERSION ||
                file_size(subject->path, "") <= SMALL_FILE_BYTES
            ? schema_number(sqlite,
                            "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)") == 1
            : ends_can_be_read(sqlite);
    if (!sound)
        return fail_as_damaged(subject, "it fails its integrity check");
    return has_its_tables(sqlite) || fail_as_damaged(subject, "its tables have been altered");
}

static bool is_ours_and_sound(sqlite3 *sqlite, const Subject *subject)
{
    const char *name = subject->name;
    if (!log_belongs(subject->path, sqlite))
        return fail(
            subject->problem,
            "%s was replaced, and %s-wal is the log of the file that was there before. "
            "Stop any server, and use `carom restore`; or remove the log to lose what it holds",
            name, name);
    int tables = schema_number(sqlite, "SELECT count(*) FROM sqlite_master");
    if (tables < 0)
        return fail_as_damaged(subject, sqlite3_errmsg(sqlite));
    int application = schema_number(sqlite, "PRAGMA application_id");
    int version = schema_number(sqlite, "PRAGMA user_version");
    bool blank = tables == 0 && application == 0 && version == 0;
    if (!(blank && subject->may_be_blank) && (application != SCHEMA_APPLICATION || version < 1))
        return fail(subject->problem, "%s is not Carom's database. Choose another", name);
    if (version > SCHEMA_VERSION)
        return fail(subject->problem,
                    "%s is from a newer release of Carom: its schema is version %d, and "
                    "this release knows up to %d. Upgrade, or choose another",
                    name, version, SCHEMA_VERSION);
    return is_sound(sqlite, subject, version);
}

static bool inspect(const Subject *subject)
{
    sqlite3 *sqlite = NULL;
    bool passes = inspection_connect(subject->path, &sqlite)
                      ? is_ours_and_sound(sqlite, subject)
                      : fail(subject->problem, "%s: %s", subject->name, sqlite3_errmsg(sqlite));
    sqlite3_close(sqlite);
    return passes;
}

bool inspection_passes(const char *path, bool thorough, char problem[DATABASE_PROBLEM_SIZE])
{
    if (file_size(path, "") == 0)
        return file_size(path, "-wal") == 0 ||
               fail(problem, "%s is missing or empty, but its log is not. " DATABASE_CURE, path);
    return inspect(&(Subject){.path = path,
                              .name = path,
                              .cure = DATABASE_CURE,
                              .thorough = thorough,
                              .may_be_blank = true,
                              .problem = problem});
}

/* What a shell that takes a program's output for text leaves at the start of the file. */
static bool has_byte_order_mark(const char *path)
{
    char start[4] = "";
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return false;
    (void)!fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0 ||
           string_equal(start, "\xef\xbb\xbf");
}

bool inspection_passes_backup(const char *path, const char *name,
                              char problem[DATABASE_PROBLEM_SIZE])
{
    if (file_size(path, "") == 0)
        return fail(problem, "%s is empty. Use another backup", name);
    if (has_byte_order_mark(path))
        return fail(
            problem,
            "%s is damaged: it was saved as text (UTF-16 or UTF-8), as PowerShell's > does. "
            "Make the backup again, into a named file or from cmd.exe",
            name);
    return inspect(&(Subject){.path = path,
                              .name = name,
                              .cure = "Use another backup",
                              .thorough = true,
                              .problem = problem});
}
