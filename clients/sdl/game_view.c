#include "clients/sdl/game_view.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "clients/sdl/card.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    BAR_HEIGHT = 54,
    BAR_PADDING = 8,
    MAX_HEARTS = 5,
    HURRY_SECONDS = 10,
    TOUCH_BUTTON_SIZE = 84,
};

static void draw_standard_buttons(GameView *view)
{
    AppContext *app = view->app;
    Box back = cut_left(&view->bar, view->bar.height);
    if (ui_button(&app->ui, back, (Button){"Lobby", .icon = ICON_BACK}))
        app_go_to_lobby(app);
    if (game_view_button(view, (Button){"Full screen", "bar", .icon = ICON_FULL_SCREEN}))
        window_toggle_full_screen(&app->window);
    if (game_view_button(view,
                         (Button){"Mute", .icon = app->speaker.muted ? ICON_MUTED : ICON_SOUND}))
        app->speaker.muted = !app->speaker.muted;
}

GameView game_view_begin(AppContext *app, Client *client, double foot_height, double now_ms)
{
    Painter *painter = app->painter;
    Box rest = {0, 0, app->window.size.x, app->window.size.y};
    Box bar = cut_top(&rest, BAR_HEIGHT);
    Box side = cut_right(&rest, round(fmin(256, 0.25 * rest.width)));
    Box foot = cut_bottom(&rest, foot_height);

    /* The panels overlap by a pixel, so that no seam shows between them. */
    client_set_viewport(client, (Viewport){box_inset(rest, 1, 1), app->touch, .calm = app->calm});
    const Frame *frame = client_frame(client, now_ms);
    speaker_play(&app->speaker, frame->tones, frame->tone_count);

    painter_begin(painter, app->window.scale,
                  frame->scene ? frame->shapes.background : THEME_GROUND);
    paint_shapes(painter, &frame->shapes);
    const Box panels[] = {bar, side, foot};
    for (size_t i = 0; i < COUNT_OF(panels); i++)
        paint_box(painter, box_inset(panels[i], -1, -1), 0, THEME_PANEL);
    ui_begin(&app->ui, false);

    GameView view = {app,
                     frame,
                     box_inset(bar, BAR_PADDING, BAR_PADDING),
                     .side = box_inset(side, BAR_PADDING, 0),
                     .foot = foot,
                     .picture = rest};
    cut_bottom(&view.side, BAR_PADDING);
    draw_standard_buttons(&view);
    return view;
}

bool game_view_button(GameView *view, Button button)
{
    double width = view->bar.height;
    if (button.icon == ICON_NONE)
        width = 28 + painter_measure(view->app->painter, button.label, (Pen){14, .bold = true});
    Box box = cut_right(&view->bar, width);
    cut_right(&view->bar, 6);
    return ui_button(&view->app->ui, box, button);
}

static void add_fact(GameView *view, const char *fact, Pen pen)
{
    pen.max_width = fmin(pen.max_width > 0 ? pen.max_width : INFINITY, view->bar.width);
    if (*fact && pen.max_width > 2 * pen.size)
        cut_left(&view->bar, paint_text(view->app->painter, box_at(view->bar, 0), fact, pen) + 16);
}

static void add_lives(GameView *view, int32_t lives)
{
    bool counted = lives == 0 || lives > MAX_HEARTS;
    for (int i = 0; i < (counted ? 1 : lives) && view->bar.width > 18; i++)
        paint_icon(view->app->painter, ICON_HEART, box_at(cut_left(&view->bar, 18), 0.4), 17,
                   THEME_HEART);
    char number[16];
    snprintf(number, sizeof number, "%" PRId32, lives);
    cut_left(&view->bar, counted ? 2 : 12);
    add_fact(view, counted ? number : "", (Pen){15, THEME_HEART, .bold = true});
}

void game_view_title(GameView *view, const char *title, const char *subtitle)
{
    cut_left(&view->bar, 12);
    add_fact(view, title, (Pen){17, THEME_INK, .bold = true, .max_width = 0.3 * view->bar.width});
    add_fact(view, subtitle, (Pen){15, THEME_MUTED, .max_width = fmax(1, view->bar.width - 70)});
}

static void add_clock(GameView *view, int seconds)
{
    bool hurries = seconds <= HURRY_SECONDS;
    Box box = cut_left(&view->bar, seconds < 600 ? 62 : 76);
    paint_box(view->app->painter, box_inset(box, 0, 3), 9, hurries ? THEME_HEART : THEME_RAISED);
    paint_text(view->app->painter, box_at(box, 0.5),
               sentence_of("%d:%02d", seconds / 60, seconds % 60).text,
               (Pen){19, hurries ? THEME_GROUND : THEME_INK, .bold = true, .align = 0.5});
    cut_left(&view->bar, 14);
}

void game_view_describe(GameView *view)
{
    const Frame *frame = view->frame;
    if (!frame->scene)
        return;
    if (frame->seconds_left >= 0)
        add_clock(view, frame->seconds_left);
    add_fact(view, frame->status.heading,
             (Pen){15, THEME_INK, .max_width = fmax(1, view->bar.width - 90)});
    if (frame->status.lives >= 0)
        add_lives(view, frame->status.lives);
    char audience[32];
    snprintf(audience, sizeof audience, "%" PRIu32 " watching", frame->spectators);
    add_fact(view, frame->spectators > 0 ? audience : "", (Pen){14, THEME_MUTED, .bold = false});
}

void game_view_scores(GameView *view)
{
    Scoreboard board;
    scoreboard_of_game(view->frame, &board);
    paint_scoreboard(view->app->painter, view->side, &board, 1);
}

void game_view_offer_buttons(GameView *view)
{
    AppContext *app = view->app;
    const Frame *frame = view->frame;
    app->pad =
        (ButtonPad){.world = frame->scene && frame->me != NO_PLAYER ? frame->scene->world : NULL};
    if (!app->pad.world || !app->touch)
        return;
    Box corner = box_inset(view->picture, 2 * GAP, 2 * GAP);
    Box row = cut_bottom(&corner, TOUCH_BUTTON_SIZE);
    for (uint32_t i = 0; i < world_button_count(app->pad.world); i++) {
        Box box = app->pad.boxes[i] = cut_right(&row, TOUCH_BUTTON_SIZE);
        cut_right(&row, GAP);
        paint_box(app->painter, box, TOUCH_BUTTON_SIZE, colour_fade(THEME_GROUND, 0.55));
        paint_outline(app->painter, box, TOUCH_BUTTON_SIZE, 2, colour_fade(THEME_INK, 0.8));
        paint_text(app->painter, box_at(box, 0.5), app->pad.world->buttons[i].label,
                   (Pen){16, THEME_INK, true, 0.5, box.width - 10});
    }
}

static Box draw_banner(GameView *view, const Captions *captions, int buttons)
{
    Painter *painter = view->app->painter;
    double room = view->picture.width - 64;
    Pen banner = {round(scalar_clamp(0.07 * view->picture.height, 26, 52)), THEME_INK, .bold = true,
                  .align = 0.5, .max_width = room};
    Pen detail = {15, THEME_INK, .align = 0.5, .max_width = room};
    double width = fmax(painter_measure(painter, captions->headline, banner),
                        painter_measure(painter, captions->detail, detail));
    width = fmin(room, fmax(width, 170.0 * buttons));
    double banner_height = *captions->headline ? 1.25 * banner.size : 0;
    double height = banner_height + painter_measure_paragraph(painter, captions->detail, detail) +
                    (buttons > 0 ? BUTTON_HEIGHT + GAP : 0);

    Box rest = box_around(box_at(view->frame->picture, 0.5), width, height);
    paint_box(painter, box_inset(rest, -20, -10), 16, colour_fade(THEME_GROUND, 0.85));
    paint_text(painter, box_at(cut_top(&rest, banner_height), 0.5), captions->headline, banner);
    paint_paragraph(painter, vec2(rest.x + width / 2, rest.y), captions->detail, detail);
    return cut_bottom(&rest, BUTTON_HEIGHT);
}

Box game_view_announce(GameView *view, const Captions *captions, int buttons)
{
    Scoreboard board;
    scoreboard_of_result(view->frame, &board);
    if (board.count > 0 && view->frame->scene) {
        Card card = {view->frame->scene->title, captions->headline, captions->detail,
                     buttons > 0 ? BUTTON_HEIGHT : 0};
        return card_show_scores(view->app, view->picture, card, &board);
    }
    bool has_words = *captions->headline || *captions->detail;
    return has_words || buttons > 0 ? draw_banner(view, captions, buttons) : (Box){0};
}

void paint_notice(Painter *painter, Box area, const char *sentence)
{
    Pen pen = {15, THEME_GROUND, .align = 0.5, .max_width = area.width - 56};
    Box words = {0, area.y + 22, painter_measure(painter, sentence, pen),
                 painter_measure_paragraph(painter, sentence, pen)};
    words.x = area.x + (area.width - words.width) / 2;
    paint_box(painter, box_inset(words, -16, -7), 16, THEME_GOLD);
    paint_paragraph(painter, vec2(area.x + area.width / 2, words.y), sentence, pen);
}
