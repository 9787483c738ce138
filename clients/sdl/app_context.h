/* What the screens share: the devices, the user's settings, and the way to the next screen. */
#pragma once

#include <limits.h>

#include "clients/native/failure.h"
#include "clients/native/network.h"
#include "clients/native/new_room.h"
#include "clients/sdl/speaker.h"
#include "clients/sdl/ui.h"
#include "clients/sdl/window.h"

typedef struct Destination {
    WebAddress address;  /* a room, a replay, or else the lobby */
    char file[PATH_MAX]; /* a replay's; if there is one, it comes first */
    NewRoom new_room;    /* what to open the room with if it is new; or it has no world */
    bool briefed;        /* the user has just read how that world is played */
    uint32_t inventions; /* of the room's name, if the user did not choose it */
} Destination;

/* Reads a link or a file's name. A file leaves the address as it is. Returns NULL, or a sentence
 * that says what is wrong. */
const char *destination_parse(Destination *destination, const char *typed);

/* Makes up a name for a new room of the new room's world. */
void destination_invent_room(Destination *destination);

typedef struct AppContext {
    EventLoop network;
    Window window;
    Painter *painter;
    Ui ui;
    Speaker speaker;

    char name[NAME_SIZE];
    char password[NAME_SIZE];
    bool calm;
    ButtonPad pad; /* as the last frame showed it */
    bool touch;    /* the pointer was last a finger */

    Destination destination; /* of the screen that shows, or if `leaving` of the next */
    bool leaving, quitting;
    bool from_command_line; /* the command line asked for this screen, which has not yet been
                               reached */
    bool failed;            /* for the exit code */

    Sentence toast;
    double toast_until_ms;
} AppContext;

void app_go(AppContext *app, const Destination *destination);
void app_go_to_lobby(AppContext *app);
/* Goes to a link or a file that the user has typed, pasted or dropped, or says why not. */
void app_open(AppContext *app, const char *typed);

/* Logs that a screen's destination cannot be reached. If the command line asked for it, quits. */
void app_fail(AppContext *app, const char *sentence);
/* Shows a sentence for a few seconds. */
void app_toast(AppContext *app, const char *sentence);
/* Puts it on the clipboard, and says so. False if there is none. */
bool app_copy_link(AppContext *app, const char *link);
void app_set_title(AppContext *app, const char *title);

/* A screen's own struct begins with this. */
typedef struct Screen Screen;
struct Screen {
    void (*act)(Screen *screen, Action action); /* one that the widgets had no use for */
    void (*draw)(Screen *screen, double now_ms);
    void (*idle)(Screen *screen, double now_ms); /* in place of `draw` while hidden; or NULL */
    void (*close)(Screen *screen);
};
