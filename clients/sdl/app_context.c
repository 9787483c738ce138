#include "clients/sdl/app_context.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "clients/native/net_client.h"
#include "clients/native/program.h"
#include "common/scenes.h"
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

void destination_invent_room(Destination *destination)
{
    const World *world = destination->new_room.world;
    const char *game = world->seconds > 0 && *world->mode ? world->mode : world->name;
    /* The word that a server blocks may be the game's own name. */
    snprintf(destination->address.room, sizeof destination->address.room, "%.24s-%05" PRIu32,
             destination->inventions++ % 2 == 0 ? game : "room", random_seed() % 100000);
}

void app_go(AppContext *app, const Destination *destination)
{
    app->destination = *destination;
    app->leaving = true;
    app->from_command_line = false;
}

void app_go_to_lobby(AppContext *app)
{
    Destination lobby = {.address = app->destination.address};
    lobby.address.room[0] = lobby.address.replay[0] = '\0';
    lobby.address.watch = false;
    app_go(app, &lobby);
}

void app_open(AppContext *app, const char *typed)
{
    Destination destination = app->destination;
    const char *problem = destination_parse(&destination, typed);
    if (problem)
        app_toast(app, problem);
    else
        app_go(app, &destination);
}

void app_fail(AppContext *app, const char *sentence)
{
    program_log("%s", sentence);
    app->failed = true;
    app->quitting |= app->from_command_line;
}

void app_toast(AppContext *app, const char *sentence)
{
    text_copy(app->toast.text, sizeof app->toast.text, sentence);
    app->toast_until_ms = monotonic_ms() + TOAST_MS;
}

bool app_copy_link(AppContext *app, const char *link)
{
    bool copied = SDL_SetClipboardText(link) == 0;
    app_toast(app, copied ? "The link is copied." : "There is no clipboard to copy it to.");
    return copied;
}

void app_set_title(AppContext *app, const char *title)
{
    char whole[256];
    snprintf(whole, sizeof whole, "%s%s%s", title, *title ? " - " : "", GAME_TITLE);
    if (strcmp(whole, SDL_GetWindowTitle(app->window.handle)) != 0)
        SDL_SetWindowTitle(app->window.handle, whole);
}
