#include "clients/sdl/desk.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "clients/native/program.h"
#include "common/text.h"

enum {
    TOAST_MS = 4000
};

static bool names_file(const char *typed)
{
    if (strstr(typed, "://"))
        return false;
    struct stat status;
    const char *extension = strrchr(typed, '.');
    return typed[0] == '/' || typed[0] == '.' || (extension && strcmp(extension, ".replay") == 0) ||
           (stat(typed, &status) == 0 && S_ISREG(status.st_mode));
}

const char *destination_parse(Destination *destination, const char *typed)
{
    *destination = (Destination){.address = destination->address};
    if (!names_file(typed))
        return address_parse(&destination->address, typed);
    text_copy(destination->file, sizeof destination->file, typed);
    return NULL;
}

void desk_go(Desk *desk, const Destination *destination)
{
    desk->destination = *destination;
    desk->leaving = true;
    desk->on_errand = false;
}

void desk_go_to_lobby(Desk *desk)
{
    Destination lobby = {.address = desk->destination.address};
    lobby.address.room[0] = lobby.address.replay[0] = '\0';
    lobby.address.watch = false;
    desk_go(desk, &lobby);
}

void desk_open(Desk *desk, const char *typed)
{
    Destination destination = desk->destination;
    const char *problem = destination_parse(&destination, typed);
    if (problem)
        desk_toast(desk, problem);
    else
        desk_go(desk, &destination);
}

void desk_fail(Desk *desk, const char *sentence)
{
    program_log("%s", sentence);
    desk->failed = true;
    desk->quitting |= desk->on_errand;
}

void desk_toast(Desk *desk, const char *sentence)
{
    text_copy(desk->toast.text, sizeof desk->toast.text, sentence);
    desk->toast_until_ms = monotonic_ms() + TOAST_MS;
}

void desk_set_title(Desk *desk, const char *title)
{
    char whole[256];
    snprintf(whole, sizeof whole, "%s%sCarom", title, *title ? " - " : "");
    if (strcmp(whole, SDL_GetWindowTitle(desk->window.handle)) != 0)
        SDL_SetWindowTitle(desk->window.handle, whole);
}
