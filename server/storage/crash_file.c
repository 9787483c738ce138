#include "server/storage/crash_file.h"

#include <fcntl.h>
#include <limits.h>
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

static void read_newest_lines(const char *path, CrashFile *crashes)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return;
    if (fseek(file, -CRASH_FILE_SIZE, SEEK_END) == 0) {
        for (int byte = 0; byte != '\n' && byte != EOF;)
            byte = getc(file);
    }
    crashes->lines[fread(crashes->lines, 1, CRASH_FILE_SIZE, file)] = '\0';
    (void)fclose(file);
}

CrashFile crash_file_open(const char *folder)
{
    static char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/crashes", folder);
    CrashFile crashes = {""};
    read_newest_lines(path, &crashes);
    size_t length = strlen(crashes.lines);
    FILE *file = length > 1 && crashes.lines[length - 2] != '\n' ? fopen(path, "we") : NULL;
    if (file != NULL) {
        (void)fprintf(file, "%s\n", crashes.lines);
        (void)fclose(file);
    }
    trap_on_death(note_crash, path);
    return crashes;
}

uint32_t crash_file_count(const CrashFile *file, const char *room)
{
    uint32_t count = 0;
    bool is_last = false;
    for (const char *line = file->lines, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        is_last = (size_t)(end - line) == strlen(room) && strncmp(line, room, strlen(room)) == 0;
        count += is_last;
    }
    return is_last ? count : 0;
}
