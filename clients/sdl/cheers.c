#include "clients/sdl/cheers.h"

#include <math.h>
#include <stdio.h>

#include "clients/sdl/layout.h"

enum {
    RISE_MS = 2200,
    MOST_OF_A_KIND_AT_ONCE = 4,
    LANE_WIDTH = 90,
    BUTTON_WIDTH = 46,
};

static const char *const SYMBOLS[TALLIED_CHEERS] = {"👏", "🎉", "❤️", "😂", "😮", "🔥"};

void cheer_send(Client *client, int kind)
{
    char message[48];
    snprintf(message, sizeof message, "{\"type\":\"cheer\",\"cheer\":%d}", kind);
    client_send(client, message);
}

void cheers_draw_buttons(AppContext *app, Client *client, Box row)
{
    row = box_around(box_at(row, 0.5), TALLIED_CHEERS * BUTTON_WIDTH, row.height);
    for (int kind = 0; kind < TALLIED_CHEERS; kind++)
        if (ui_button(&app->ui, box_column(row, kind, TALLIED_CHEERS, 6),
                      (Button){.label = SYMBOLS[kind]}))
            cheer_send(client, kind);
}

void cheers_draw(Cheers *cheers, AppContext *app, const Frame *frame, Box area, double now_ms)
{
    for (int kind = 0; kind < TALLIED_CHEERS; kind++)
        for (uint32_t i = 0; i < frame->cheers[kind] && i < MOST_OF_A_KIND_AT_ONCE; i++)
            cheers->rising[cheers->count++ % MAX_RISING_CHEERS] =
                (RisingCheer){kind, now_ms + 60 * i, random_next(&cheers->random)};

    for (uint32_t i = 0; i < cheers->count && i < MAX_RISING_CHEERS; i++) {
        const RisingCheer *cheer = &cheers->rising[i];
        double age = (now_ms - cheer->since_ms) / RISE_MS;
        if (age < 0 || age >= 1)
            continue;
        double risen = app->calm ? 0.6 * fmod(7 * cheer->across, 1) : 0.6 * age;
        Vec2 at = vec2(area.x + area.width - 24 - LANE_WIDTH * cheer->across,
                       area.y + area.height * (1 - risen) - 24);
        paint_text(app->painter, at, SYMBOLS[cheer->kind],
                   (Pen){28, colour_fade(COLOUR_WHITE, fmin(1, 3 * (1 - age))), .align = 0.5});
    }
}
