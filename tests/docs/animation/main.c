/*
 * Films bots at play, with the native client's painter and no window or server. The frames go to
 * the standard output, one PPM image after another. The same arguments give the same film.
 */
#include "clients/core/picture.h"
#include "clients/sdl/painter.h"
#include "common/scenes.h"
#include "common/setup.h"

#include <stdio.h>
#include <stdlib.h>

#define USAGE                                                                              \
    "Usage: film MODE PLAYERS TEAMS VIEWER WIDTH HEIGHT FIRST_TICK FRAMES TICKS_A_FRAME\n" \
    "VIEWER is a player's number, or -1 for a spectator. An upright picture is a phone's.\n"

enum {
    SEED = 7,
    /* Trails and sparks have a past, so drawing begins a little before the film does. */
    RUN_UP_TICKS = 40,
};

typedef struct Script {
    int players, teams, viewer, width, height, first_tick, frames, ticks_a_frame;
} Script;

static const char *const NAMES[MAX_SEATS] = {
    "Ada",   "Bao",   "Carmen", "Dev",   "Elif",  "Femi",   "Greta", "Hiro",
    "Ines",  "Jonas", "Kiri",   "Luca",  "Mei",   "Noor",   "Omar",  "Priya",
    "Quinn", "Rosa",  "Sven",   "Tariq", "Uma",   "Viktor", "Wren",  "Ximena",
    "Yusuf", "Zoë",   "Anders", "Bea",   "Chidi", "Dalia",  "Emil",  "Freya",
};

static AnyState state;
static Timeline timeline;
static Frame frame;

static void deal(const World *world, Script script)
{
    Setup setup = setup_default(world);
    setup.teams = (uint32_t)script.teams;
    world_deal(world, &state, SEED, world_default_content(world), &setup);
    for (int player = 0; player < script.players; player++)
        world_join(world, &state, player);
    timeline_clear(&timeline);
    timeline.me = script.viewer;
}

static void step(const Scene *scene)
{
    const World *world = scene->world;
    for (int player = 0; player < (int)state.base.player_count; player++)
        world_set_input(&state, player, world->bot(&state, player, SKILL_NORMAL));
    world_step(world, &state, world_default_content(world));
    timeline_show(&timeline, scene, &state, timeline.tick + 1, STATE_CONFIRMED);
    timeline_place(&timeline, (double)timeline.tick);
}

static void draw(Script script)
{
    static const Devices NO_DEVICES;
    frame.shapes.count = frame.shapes.text_size = 0;
    frame.view = (View){.state = &state,
                        .confirmed = &state,
                        .bodies = &timeline.motion.drawn,
                        .me = script.viewer,
                        .time_s = (double)timeline.tick / TICKS_PER_SECOND};
    memory_copy(frame.view.names, NAMES, sizeof NAMES);
    Viewport viewport = {.area = {0, 0, script.width, script.height},
                         .touch = script.width < script.height};
    picture_draw(&timeline, viewport, &NO_DEVICES, 1000.0 / TICKS_PER_SECOND, &frame);
}

static bool write_frame(const SDL_Surface *surface)
{
    printf("P6 %d %d 255\n", surface->w, surface->h);
    for (int y = 0; y < surface->h; y++) {
        const uint32_t *row = (const uint32_t *)surface->pixels + y * surface->pitch / 4;
        for (int x = 0; x < surface->w; x++) {
            for (int shift = 16; shift >= 0; shift -= 8)
                putchar_unlocked((int)(row[x] >> shift & 0xff));
        }
    }
    return fflush(stdout) == 0;
}

static bool film(const Scene *scene, Script script)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, script.width, script.height, 32, SDL_PIXELFORMAT_RGB888);
    Fonts *fonts = fonts_open(NULL);
    if (surface == NULL || fonts == NULL)
        return false;
    Painter *painter = painter_create(SDL_CreateSoftwareRenderer(surface), fonts);
    deal(scene->world, script);
    for (int tick = 0, taken = 0; taken < script.frames; tick++) {
        timeline.watched = tick >= script.first_tick - RUN_UP_TICKS;
        step(scene);
        if (timeline.watched)
            draw(script);
        if (tick < script.first_tick + taken * script.ticks_a_frame)
            continue;
        painter_begin(painter, 1, scene->background);
        paint_shapes(painter, &frame.shapes);
        painter_present(painter);
        if (!write_frame(surface))
            return false;
        taken++;
    }
    return true;
}

int main(int count, char **arguments)
{
    int numbers[sizeof(Script) / sizeof(int)];
    bool valid = count == 2 + COUNT_OF(numbers);
    for (size_t i = 0; valid && i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = (int)strtol(arguments[2 + i], &end, 10);
        valid = *end == '\0';
    }
    for (const Scene *const *scene = SCENES; valid && *scene != NULL; scene++) {
        if (string_equal((*scene)->world->mode, arguments[1])) {
            Script script;
            memory_copy(&script, numbers, sizeof script);
            return !film(*scene, script);
        }
    }
    (void)fputs(USAGE, stderr);
    return 2;
}
