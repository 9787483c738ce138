#include "clients/sdl/briefing.h"

#include <math.h>

#include "clients/sdl/card.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    ROW_HEIGHT = 42,
    COLUMN_WIDTH = 360,
    ROWS_IN_A_COLUMN = 7,
    STEPPER_WIDTH = 176,
};

static Box whole_window(AppContext *app)
{
    ui_begin_modal(&app->ui, app->window.size);
    return (Box){0, 0, app->window.size.x, app->window.size.y};
}

static BriefingChoice ask(Ui *ui, Box foot, const char *label, BriefingChoice choice)
{
    foot = box_around(box_at(foot, 0.5), COLUMN_WIDTH, foot.height);
    bool goes_on =
        ui_button(ui, box_column(foot, 0, 2, GAP), (Button){label, "briefing", .primary = true});
    bool closes = ui_button(ui, box_column(foot, 1, 2, GAP), (Button){.label = "Back"});
    return goes_on ? choice : closes ? BRIEFING_CLOSED : BRIEFING_OPEN;
}

BriefingChoice briefing_show_how_to(AppContext *app, HowTo how_to)
{
    Card card = {"How to play", how_to.scene->title, .foot_height = BUTTON_HEIGHT};
    return ask(&app->ui, card_show_how_to(app, whole_window(app), card, how_to), "Play",
               BRIEFING_PLAY);
}

/* Returns -1 or 1 for the button that was pressed, and else 0. */
static int draw_stepper(Ui *ui, Box row, const char *label, const char *value)
{
    row = box_inset(row, 0, 4);
    Box stepper = cut_right(&row, STEPPER_WIDTH);
    paint_text(ui->painter, box_at(row, 0), label,
               (Pen){15, THEME_INK, .max_width = row.width - 8});
    bool less = ui_button(ui, cut_left(&stepper, row.height), (Button){"−", .of = label});
    bool more = ui_button(ui, cut_right(&stepper, row.height), (Button){"+", .of = label});
    paint_text(ui->painter, box_at(stepper, 0.5), value,
               (Pen){15, THEME_INK, true, 0.5, stepper.width - 4});
    return more - less;
}

static Sentence describe_value(const Field *option, double value)
{
    if (option->type == FIELD_BOOL)
        return sentence_of("%s", value != 0 ? "yes" : "no");
    if (option->type == FIELD_ENUM)
        return sentence_of("%s", option->names[(int)value]);
    bool means_none = option->offset == offsetof(Setup, teams) && value == 0;
    return means_none ? (Sentence){"none"} : sentence_of("%g", value);
}

static Box row_at(Box body, int index, int rows, int columns)
{
    Box row = box_column(body, index / rows, columns, 2 * GAP);
    row.height /= rows;
    row.y += (index % rows) * row.height;
    return row;
}

BriefingChoice briefing_show_options(AppContext *app, const Scene *scene, NewRoom *new_room)
{
    Ui *ui = &app->ui;
    SetupTable table = setup_table(new_room->world);
    int own = 0;
    while (table.fields[own].name)
        own++;
    int columns = own + 3 > ROWS_IN_A_COLUMN ? 2 : 1, rows = (own + 3 + columns - 1) / columns;
    Card card = {"New room", scene->title, .foot_height = BUTTON_HEIGHT};
    Box foot;
    Box body = card_begin(app, whole_window(app), card,
                          vec2(columns * COLUMN_WIDTH, rows * ROW_HEIGHT), &foot);

    for (int i = 0; i < own; i++) {
        const Field *option = &table.fields[i];
        Sentence value = describe_value(option, field_number(option, &new_room->setup));
        new_room_step(new_room, option,
                      draw_stepper(ui, row_at(body, i, rows, columns), option->label, value.text));
    }
    new_room->bots += draw_stepper(ui, row_at(body, own, rows, columns), "Bots",
                                   sentence_of("%d", new_room->bots).text);
    new_room->bots = (int)scalar_clamp(new_room->bots, 0, world_max_players(new_room->world) - 1);
    int skill = (int)new_room->skill + draw_stepper(ui, row_at(body, own + 1, rows, columns),
                                                    "Their skill", SKILL_NAMES[new_room->skill]);
    new_room->skill = (Skill)scalar_clamp(skill, SKILL_EASY, SKILL_HARD);
    new_room->unlisted ^=
        draw_stepper(ui, row_at(body, own + 2, rows, columns), "Listed in the lobby",
                     new_room->unlisted ? "no" : "yes") != 0;
    return ask(ui, foot, "Open the room", BRIEFING_NEW_ROOM);
}
