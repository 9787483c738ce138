#include "server/storage/crash_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/text.h"
#include "proto/protocol.h"
#include "server/base/trap.h"

static void note_crash(void *path, const char *room)
{
    char line[ROOM_NAME_SIZE + 1];
    Text text = TEXT_IN(line);
    text_add(&text, room);
    text_add(&text, "\n");
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    (void)!write(file, line, text.length);
    close(file);
}

static void read_newest_lines(CrashFile *crashes)
{
    FILE *file = fopen(crashes->path, "re");
    if (file == NULL)
        return;
    if (fseek(file, -CRASH_FILE_SIZE, SEEK_END) == 0) {
        for (int byte = 0; byte != '\n' && byte != EOF;)
            byte = getc(file);
    }
    crashes->lines[fread(crashes->lines, 1, CRASH_FILE_SIZE, file)] = '\0';
    (void)fclose(file);
}

static void write_as_dealt_with(const CrashFile *crashes)
{
    FILE *file = fopen(crashes->path, "we");
    if (file == NULL)
        return;
    (void)fprintf(file, "%s\n", crashes->lines);
    (void)fclose(file);
}

void crash_file_open(CrashFile *file, const char *folder)
{
    (void)snprintf(file->path, sizeof file->path, "%s/crashes", folder);
    read_newest_lines(file);
    size_t length = strlen(file->lines);
    if (length > 1 && file->lines[length - 2] != '\n')
        write_as_dealt_with(file);
    trap_on_death(note_crash, file->path);
}

void crash_file_close(CrashFile *file)
{
    if (file->path[0] != '\0')
        trap_on_death(NULL, NULL);
}

static bool names_room(const char *line, const char *room)
{
    return strncmp(line, room, strlen(room)) == 0 && line[strlen(room)] == '\n';
}

void crash_file_forget(CrashFile *file, const char *room)
{
    size_t length = strlen(file->lines);
    for (char *line = file->lines, *end; (end = strchr(line, '\n')) != NULL;) {
        if (names_room(line, room))
            memmove(line, end + 1, strlen(end + 1) + 1);
        else
            line = end + 1;
    }
    if (strlen(file->lines) < length)
        write_as_dealt_with(file);
}

uint32_t crash_file_count(const CrashFile *file, const char *room)
{
    uint32_t count = 0;
    bool is_last = false;
    for (const char *line = file->lines, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        is_last = names_room(line, room);
        count += is_last;
    }
    return is_last ? count : 0;
}
