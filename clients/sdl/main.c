/* carom-sdl: reads the command line, and sets up the font, the window and the network. */

#include <stdlib.h>

#include "clients/native/connection.h"
#include "clients/native/program.h"
#include "clients/sdl/main_loop.h"
#include "common/text.h"

static const Program PROGRAM = {
    .name = "carom-sdl",
    .usage =
        "usage: carom-sdl [URL | FILE] [flags]\n"
        "\n"
        "Plays in a window. URL is an invite link, a replay's link, or a server, whose\n"
        "rooms are shown to pick from (" DEFAULT_SERVER "). FILE is a replay.\n"
        "\n"
        "  --name NAME    what others see you as\n"
        "  --password P   a party's password (it is asked for if need be)\n"
        "  --watch        join as a spectator\n"
        "  --full-screen  fill the screen\n"
        "  --mute         begin without sound\n"
        "  --calm         reduce motion: no sparks or trails\n"
        "  --scale N      the size of text and buttons, 0.5 to 4 (it follows the window's)\n"
        "  --font FILE    a TrueType or OpenType font (the system's sans-serif)\n"
        "  --help, --version\n"
        "\n"
        "Steer with the mouse, a finger, a gamepad, the arrows, or W, A, S and D. Space launches,\n"
        "H shows how to play, P pauses, M mutes, F fills the screen, and Escape opens the menu.\n",
    .flags = (const struct option[]){{"name", required_argument, NULL, 'n'},
                                     {"password", required_argument, NULL, 'p'},
                                     {"watch", no_argument, NULL, 'w'},
                                     {"full-screen", no_argument, NULL, 'f'},
                                     {"mute", no_argument, NULL, 'm'},
                                     {"calm", no_argument, NULL, 'c'},
                                     {"scale", required_argument, NULL, 's'},
                                     {"font", required_argument, NULL, 't'},
                                     PROGRAM_FLAGS,
                                     {0}},
};

typedef struct Display {
    bool full_screen;
    double zoom;
    const char *font;
} Display;

static Display read_command_line(AppContext *app, int argc, char **argv)
{
    Display display = {0};
    bool watch = false;
    for (int flag; (flag = program_next_flag(&PROGRAM, argc, argv)) != -1;) {
        switch (flag) {
        case 'n':
            if (!utf8_valid(bytes_of_string(optarg)))
                program_refuse("--name takes text in UTF-8.");
            text_copy(app->name, sizeof app->name, optarg);
            break;
        case 'p': text_copy(app->password, sizeof app->password, optarg); break;
        case 'w': watch = true; break;
        case 'f': display.full_screen = true; break;
        case 'm': app->speaker.muted = true; break;
        case 'c': app->calm = true; break;
        case 's': display.zoom = program_number("--scale", 0.5, 4); break;
        case 't': display.font = optarg; break;
        default: break;
        }
    }
    const char *operand = program_operand(argc, argv);
    address_parse(&app->destination.address, DEFAULT_SERVER);
    const char *problem = operand ? destination_parse(&app->destination, operand) : NULL;
    if (problem)
        program_refuse("Cannot use '%s'. %s", operand, problem);
    app->destination.address.watch |= watch;
    app->from_command_line = operand != NULL;
    return display;
}

static bool run_in_window(AppContext *app, Fonts *fonts)
{
    const char *problem = network_start(&app->network, CONNECTION_PROTOCOLS);
    if (problem) {
        program_log("%s", problem);
        return false;
    }
    app->painter = painter_create(app->window.renderer, fonts);
    main_loop_run(app);
    SDL_HideWindow(app->window.handle);
    speaker_close(&app->speaker);
    painter_destroy(app->painter);
    network_stop(&app->network);
    return !app->failed;
}

int main(int argc, char **argv)
{
    static AppContext app;
    Display display = read_command_line(&app, argc, argv);
    Fonts *fonts = fonts_open(display.font);
    if (!fonts)
        return EXIT_FAILURE;
    bool succeeded = window_open(&app.window, display.zoom, display.full_screen);
    if (succeeded) {
        succeeded = run_in_window(&app, fonts);
        window_close(&app.window);
    }
    fonts_close(fonts);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
