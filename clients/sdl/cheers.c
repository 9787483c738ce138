#include "clients/sdl/cheers.h"

#include <math.h>

#include "clients/sdl/layout.h"

enum {
    RISE_MS = 2200,
    MOST_OF_A_KIND_AT_ONCE = 4,
    LANE_WIDTH = 90,
    BUTTON_WIDTH = 46,
};

static const char *const SYMBOLS[TALLIED_CHEERS] = {"👏", "🎉", "❤️", "😂", "😮", "🔥"};

bool cheers_offer_finalists(const Frame *frame)
{
    const PartyInfo *party = &frame->room->party;
    return party->best > 0 && frame->me == NO_PLAYER &&
           (party->stage == STAGE_INTRO || party->stage == STAGE_PLAY);
}

const Standing *cheers_favourite(const Cheers *cheers, const Frame *frame)
{
    for (uint32_t i = 0; cheers_offer_finalists(frame) && i < frame->standing_count; i++)
        if (frame->standings[i].player == cheers->favourite - 1)
            return &frame->standings[i];
    return NULL;
}

void cheers_step_favourite(Cheers *cheers, const Frame *frame, int step)
{
    for (int tries = 0; tries <= MAX_SEATS; tries++) {
        cheers->favourite = (cheers->favourite + step + MAX_SEATS + 1) % (MAX_SEATS + 1);
        if (cheers_favourite(cheers, frame))
            return;
    }
}

void cheer_send(const Cheers *cheers, const Visit *visit, int kind)
{
    const Standing *favourite = cheers_favourite(cheers, visit->frame);
    Sentence player = favourite ? sentence_of(",\"player\":%d", favourite->player) : (Sentence){""};
    client_send(visit->remote.client,
                sentence_of("{\"type\":\"cheer\",\"cheer\":%d%s}", kind, player.text).text);
}

void cheers_draw_buttons(const Cheers *cheers, const Visit *visit, Box row)
{
    row = box_around(box_at(row, 0.5), TALLIED_CHEERS * BUTTON_WIDTH, row.height);
    for (int kind = 0; kind < TALLIED_CHEERS; kind++)
        if (ui_button(&visit->app->ui, box_column(row, kind, TALLIED_CHEERS, 6),
                      (Button){.label = SYMBOLS[kind]}))
            cheer_send(cheers, visit, kind);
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
