#include "clients/sdl/how_to.h"

#include <ctype.h>

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    LEGEND_ROW_HEIGHT = 46,
    SPACING = 12,
};

const char *how_to_hint(const AppContext *app, const Scene *scene)
{
    const char *hint = app->touch ? scene->touch_hint : scene->keys_hint;
    return hint ? hint : "";
}

static Sentence aim_of(const Scene *scene)
{
    Sentence aim;
    Text text = TEXT_IN(aim.text);
    text_add(&text, scene->how_to[0] || !scene->blurb ? "" : scene->blurb);
    for (int i = 0; i < MAX_HOW_TO_LINES && scene->how_to[i]; i++) {
        text_add(&text, i > 0 ? " " : "");
        text_add(&text, scene->how_to[i]);
    }
    return aim;
}

static Sentence controls_of(const AppContext *app, const Scene *scene)
{
    static const char *const PAD_NAMES[] = {"A", "B", "X", "Y", "LB", "RB"};
    Sentence controls;
    Text text = TEXT_IN(controls.text);
    text_add(&text, how_to_hint(app, scene));
    for (uint32_t i = 0; i < world_button_count(scene->world) && !app->touch; i++) {
        const NamedButton *button = &scene->world->buttons[i];
        text_add(&text, " ");
        text_add(&text, button->label);
        text_add(&text, ": ");
        text_add(&text, button->key == ' ' ? "Space" : (char[]){(char)toupper(button->key), '\0'});
        text_add(&text, i == 0 ? ", right click, or " : ", or ");
        text_add(&text, PAD_NAMES[button->pad % COUNT_OF(PAD_NAMES)]);
        text_add(&text, " on a gamepad.");
    }
    return controls;
}

static double lay_out(AppContext *app, HowTo how_to, Box box, bool paints)
{
    Painter *painter = app->painter;
    Sentence aim = aim_of(how_to.scene), controls = controls_of(app, how_to.scene);
    Pen aim_pen = {16, THEME_INK, .align = 0.5, .max_width = box.width};
    Pen controls_pen = {13, THEME_ACCENT, .align = 0.5, .max_width = box.width};
    double aim_height = painter_measure_paragraph(painter, aim.text, aim_pen) + SPACING;
    double controls_height = painter_measure_paragraph(painter, controls.text, controls_pen);

    Box rest = box;
    cut_top(&rest, aim_height);
    cut_bottom(&rest, controls_height + SPACING);
    const Frame *legend = client_legend(how_to.client, how_to.scene, rest, LEGEND_ROW_HEIGHT);
    double above_controls =
        aim_height + (legend->picture.height > 0 ? legend->picture.height + SPACING : 0);
    if (paints) {
        double middle = box.x + box.width / 2;
        paint_paragraph(painter, vec2(middle, box.y), aim.text, aim_pen);
        paint_shapes(painter, &legend->shapes);
        paint_paragraph(painter, vec2(middle, box.y + above_controls), controls.text, controls_pen);
    }
    return above_controls + controls_height;
}

double how_to_height(AppContext *app, HowTo how_to, Box box)
{
    return lay_out(app, how_to, box, false);
}

void paint_how_to(AppContext *app, HowTo how_to, Box box)
{
    lay_out(app, how_to, box, true);
}
