/*
 * The file `crashes` in the data folder, which names the rooms that the server has crashed in, one
 * on each line. An empty line follows those that a later start has dealt with. A process that is
 * killed writes nothing, so it costs no room its game.
 */
#pragma once

#include <limits.h>
#include <stdint.h>

enum {
    CRASH_FILE_SIZE = 1024, /* of its newest lines; the older ones are dropped */
};

typedef struct CrashFile {
    char path[PATH_MAX];
    char lines[CRASH_FILE_SIZE + 1];
} CrashFile;

/* Reads the file, marks it as dealt with, and has a crash of this process added to it. */
void crash_file_open(CrashFile *file, const char *folder);
void crash_file_close(CrashFile *file);
/* For a new room, which must not answer for an earlier one of its name. */
void crash_file_forget(CrashFile *file, const char *room);
/* As the `crashes` of a SavedRoom. */
uint32_t crash_file_count(const CrashFile *file, const char *room);
