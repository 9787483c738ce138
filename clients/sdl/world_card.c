#include "clients/sdl/world_card.h"

#include <math.h>
#include <stdlib.h>

#include "clients/native/net_client.h"
#include "clients/native/program.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    BOTS = 3,
    HEAD_START_MS = 7000, /* so that the picture begins in play, not with a countdown */
    HEAD_START_STEP_MS = 50,
    PADDING = 12,
    TITLE_HEIGHT = 32,
    BUTTONS_HEIGHT = 38,
};

WorldCard world_card_create(const Scene *scene)
{
    WorldCard card = {scene, client_create(must_have(malloc(client_size()))), HEAD_START_MS};
    client_demonstrate(card.preview, scene, BOTS, random_seed(), 0);
    for (int time_ms = 0; time_ms < HEAD_START_MS; time_ms += HEAD_START_STEP_MS)
        client_advance(card.preview, time_ms);
    return card;
}

void world_card_destroy(WorldCard *card)
{
    free(card->preview);
}

static double picture_height(double width)
{
    return round(fmin(0.68 * width, 200));
}

static Pen blurb_pen(double card_width)
{
    return (Pen){13, THEME_MUTED, .max_width = card_width - 2 * PADDING};
}

double world_card_height(const WorldCard *card, Painter *painter, double width)
{
    return picture_height(width) + TITLE_HEIGHT + BUTTONS_HEIGHT + 3 * PADDING +
           ceil(painter_measure_paragraph(painter, card->scene->blurb, blurb_pen(width)));
}

static void draw_preview(WorldCard *card, AppContext *app, Box box)
{
    Box inner = box_inset(box, 3, 3);
    client_set_viewport(card->preview, (Viewport){inner, .calm = app->calm});
    const Frame *frame = client_frame(card->preview, card->time_ms);
    paint_box(app->painter, box, 9, frame->shapes.background);
    painter_clip(app->painter, &inner);
    paint_shapes(app->painter, &frame->shapes);
    painter_clip(app->painter, NULL);
}

CardChoice world_card_draw(WorldCard *card, AppContext *app, Box box, double elapsed_ms,
                           bool enabled)
{
    Painter *painter = app->painter;
    const Scene *scene = card->scene;
    paint_box(painter, box, 14, THEME_PANEL);
    paint_outline(painter, box_inset(box, 0.5, 0.5), 14, 1, THEME_LINE);

    Box rest = box_inset(box, PADDING, PADDING);
    Box picture = cut_top(&rest, picture_height(box.width));
    card->time_ms += app->calm ? 0 : elapsed_ms;
    if (picture.y + picture.height > 0 && picture.y < app->window.size.y)
        draw_preview(card, app, (Box){box.x + 6, box.y + 6, box.width - 12, picture.height + 4});
    paint_text(painter, box_at(cut_top(&rest, TITLE_HEIGHT), 0), scene->title,
               (Pen){18, THEME_INK, .bold = true, .max_width = rest.width});
    paint_paragraph(painter, vec2(rest.x, rest.y), scene->blurb, blurb_pen(box.width));

    Box row = cut_bottom(&rest, BUTTONS_HEIGHT);
    Box play = cut_left(&row, round(0.4 * row.width));
    cut_left(&row, 8);
    bool plays = ui_button(&app->ui, play,
                           (Button){"Play", scene->title, .primary = true, .disabled = !enabled});
    bool opens = ui_button(&app->ui, row, (Button){"New room", scene->title, .disabled = !enabled});
    return plays ? CHOICE_PLAY : opens ? CHOICE_NEW_ROOM : CHOICE_NONE;
}
