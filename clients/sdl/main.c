/* carom-sdl: reads the command line, and sets up the font, the window and the network. */

#include <stdlib.h>

#include "clients/native/program.h"
#include "clients/sdl/app.h"
#include "common/text.h"

static const Program PROGRAM = {
    .name = "carom-sdl",
    .usage =
        "usage: carom-sdl [URL | FILE] [flags]\n"
        "\n"
        "Plays Carom in a window. URL is an invite link, a replay's link, or a server, whose\n"
        "rooms are shown to pick from (" DEFAULT_SERVER "). FILE is a replay.\n"
        "\n"
        "  --name NAME    what others see you as\n"
        "  --watch        join as a spectator\n"
        "  --full-screen  fill the screen\n"
        "  --mute         begin without sound\n"
        "  --calm         reduce motion: no sparks or trails\n"
        "  --scale N      the size of text and buttons, 0.5 to 4 (it follows the window's)\n"
        "  --font FILE    a TrueType or OpenType font (the system's sans-serif)\n"
        "  --help, --version\n"
        "\n"
        "Steer with the mouse, a finger, a gamepad, the arrows, or W, A, S and D. Space launches,\n"
        "P pauses, M mutes, F fills the screen, and Escape opens the menu.\n",
    .flags = (const struct option[]){{"name", required_argument, NULL, 'n'},
                                     {"watch", no_argument, NULL, 'w'},
                                     {"full-screen", no_argument, NULL, 'f'},
                                     {"mute", no_argument, NULL, 'm'},
                                     {"calm", no_argument, NULL, 'c'},
                                     {"scale", required_argument, NULL, 's'},
                                     {"font", required_argument, NULL, 't'},
                                     PROGRAM_FLAGS,
                                     {0}},
};

typedef struct Setup {
    bool full_screen;
    double zoom;
    const char *font;
} Setup;

static Setup read_command_line(Desk *desk, int argc, char **argv)
{
    Setup setup = {0};
    bool watch = false;
    for (int flag; (flag = program_next_flag(&PROGRAM, argc, argv)) != -1;) {
        switch (flag) {
        case 'n':
            if (!utf8_valid(bytes_of_string(optarg)))
                program_refuse("--name takes text in UTF-8.");
            text_copy(desk->name, sizeof desk->name, optarg);
            break;
        case 'w': watch = true; break;
        case 'f': setup.full_screen = true; break;
        case 'm': desk->speaker.muted = true; break;
        case 'c': desk->calm = true; break;
        case 's': setup.zoom = program_number("--scale", 0.5, 4); break;
        case 't': setup.font = optarg; break;
        default: break;
        }
    }
    const char *operand = program_operand(argc, argv);
    address_parse(&desk->destination.address, DEFAULT_SERVER);
    const char *problem = operand ? destination_parse(&desk->destination, operand) : NULL;
    if (problem)
        program_refuse("Cannot use '%s'. %s", operand, problem);
    desk->destination.address.watch |= watch;
    desk->on_errand = operand != NULL;
    return setup;
}

static bool run_in_window(Desk *desk, Fonts *fonts)
{
    const char *problem = network_start(&desk->network);
    if (problem) {
        program_log("%s", problem);
        return false;
    }
    desk->painter = painter_create(desk->window.renderer, fonts);
    app_run(desk);
    SDL_HideWindow(desk->window.handle);
    speaker_close(&desk->speaker);
    painter_destroy(desk->painter);
    network_stop(&desk->network);
    return !desk->failed;
}

int main(int argc, char **argv)
{
    static Desk desk;
    Setup setup = read_command_line(&desk, argc, argv);
    Fonts *fonts = fonts_open(setup.font);
    if (!fonts)
        return EXIT_FAILURE;
    bool succeeded = window_open(&desk.window, setup.zoom, setup.full_screen);
    if (succeeded) {
        succeeded = run_in_window(&desk, fonts);
        window_close(&desk.window);
    }
    fonts_close(fonts);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
