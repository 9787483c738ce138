#include "clients/sdl/party_view.h"

#include "clients/sdl/card.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    HEADING_HEIGHT = 30,
    STATUS_HEIGHT = 24,
    MAX_CHOICES_SHOWN = 4,
    PODIUM_WIDTH = 500,
    PODIUM_HEIGHT = 210,
    PODIUM_STEPS = 3,
};

void party_draw_standings(const Visit *visit, GameView *view)
{
    Painter *painter = view->app->painter;
    Box heading = box_inset(cut_top(&view->side, HEADING_HEIGHT), 9, 0);
    Pen pen = {13, THEME_MUTED, .bold = true};
    paint_text(painter, box_at(heading, 0), visit->captions.guest_count, pen);
    pen.align = 1;
    if (scoreboard_has_points(visit->party))
        paint_text(painter, box_at(heading, 1), "Points", pen);
    Scoreboard board;
    scoreboard_of_party(visit->frame, &board);
    paint_scoreboard(painter, view->side, &board, 1);
}

/* With room in its foot for the status, and for a row of buttons under that. */
static Card card_of(const Captions *captions, bool has_buttons)
{
    double status_height = *captions->status ? STATUS_HEIGHT : 0;
    return (Card){captions->progress, captions->headline, captions->detail,
                  status_height + (has_buttons ? BUTTON_HEIGHT + GAP : 0)};
}

static void draw_status(const Visit *visit, Box foot, const char *more)
{
    paint_text(visit->app->painter, box_at(cut_top(&foot, STATUS_HEIGHT), 0.5),
               sentence_of("%s%s", visit->captions.status, more).text,
               (Pen){15, THEME_MUTED, .align = 0.5, .max_width = foot.width});
}

static void draw_intro(Visit *visit, GameView *view)
{
    HowTo how_to = {visit->frame->scene, visit->remote.client};
    Card card = card_of(&visit->captions, false);
    if (how_to.scene && visit->overlay != OVERLAY_HELP)
        draw_status(visit, card_show_how_to(view->app, view->picture, card, how_to), "");
}

static int choices_shown(const PartyInfo *party)
{
    return SDL_min(party->choice_count, MAX_CHOICES_SHOWN);
}

void party_step_vote(Visit *visit, int step)
{
    const int *rounds = visit->party->choices;
    int count = choices_shown(visit->party), chosen = step > 0 ? -1 : count;
    for (int i = 0; i < count; i++)
        chosen = rounds[i] == visit->frame->vote ? i : chosen;
    if (count > 0)
        client_vote(visit->remote.client, rounds[(chosen + step + count) % count]);
}

static void draw_choice(Visit *visit, Box box, int round)
{
    const char *title = visit->party->plan[round - 1]->title;
    uint32_t votes = visit->frame->votes[round - 1];
    bool is_mine = round == visit->frame->vote;
    if (ui_button(&visit->app->ui, box, (Button){title, "vote", .primary = is_mine}))
        client_vote(visit->remote.client, round);
    if (votes > 0)
        paint_text(visit->app->painter, box_at(box_inset(box, 10, 0), 1),
                   sentence_of("%u", (unsigned)votes).text,
                   (Pen){14, is_mine ? THEME_GROUND : THEME_GOLD, .bold = true, .align = 1});
}

static void draw_results(Visit *visit, GameView *view)
{
    int choices = choices_shown(visit->party);
    Scoreboard board;
    bool follows_leaders = visit->party->heats > 1 && !scoreboard_own_result(visit->frame);
    (follows_leaders ? scoreboard_of_party : scoreboard_of_result)(visit->frame, &board);
    Card card = card_of(&visit->captions, choices > 0);
    Box foot = card_show_scores(view->app, view->picture, card, &board);
    draw_status(visit, foot, choices > 0 ? " Vote for its game:" : "");
    Box row = cut_bottom(&foot, BUTTON_HEIGHT);
    for (int i = 0; i < choices; i++)
        draw_choice(visit, box_column(row, i, choices, GAP), visit->party->choices[i]);
}

static void draw_step(Painter *painter, Box column, const Participant *guest)
{
    static const Colour METALS[] = {THEME_GOLD, 0xc9d1e6ffU, 0xd99a6cffU};
    int rank = (int)scalar_clamp(guest->place - 1, 0, 2);
    Box step = cut_bottom(&column, (column.height - 56) * (1 - 0.28 * rank));
    paint_box(painter, step, 10, METALS[rank]);
    paint_text(painter, box_at(step, 0.5), sentence_of("%d", guest->place).text,
               (Pen){34, THEME_GROUND, .bold = true, .align = 0.5});
    char points[CAPTION_SIZE];
    captions_write_points(guest->points, points);
    paint_text(painter, box_at(cut_bottom(&column, 28), 0.5), points,
               (Pen){14, THEME_MUTED, .align = 0.5});
    paint_text(painter, box_at(cut_bottom(&column, 24), 0.5), guest->name,
               (Pen){19, THEME_INK, true, 0.5, column.width});
}

static void draw_podium(Visit *visit, GameView *view)
{
    static const int COLUMNS[PODIUM_STEPS] = {1, 0, 2};
    const PartyInfo *party = visit->party;
    AppContext *app = view->app;
    int leaders = scoreboard_has_points(party) ? scoreboard_leader_count(party) : 0;
    int steps = SDL_min(leaders, PODIUM_STEPS);
    bool has_link = *party->results_id != '\0';
    Box foot;
    Box body = card_begin(app, view->picture, card_of(&visit->captions, has_link),
                          vec2(PODIUM_WIDTH, steps > 0 ? PODIUM_HEIGHT : 0), &foot);
    for (int i = 0; i < steps; i++)
        draw_step(app->painter, box_column(body, COLUMNS[i], PODIUM_STEPS, GAP),
                  &party->ranking.participants[i]);
    draw_status(visit, foot, "");
    if (has_link && ui_button(&app->ui, cut_bottom(&foot, BUTTON_HEIGHT),
                              (Button){.label = "Copy the link to the results and replays"})) {
        UrlText lobby = address_lobby(&visit->invitation.address);
        app_copy_link(app, sentence_of("%s?results=%s", lobby.text, party->results_id).text);
    }
}

void party_draw_stage(Visit *visit, GameView *view)
{
    const char *greeting = visit->captions.detail;
    switch (visit->party->stage) {
    case STAGE_NO_PARTY: break;
    case STAGE_WAITING:
        if (*greeting && !*visit->captions.notice)
            paint_notice(view->app->painter, view->picture,
                         sentence_of("%s Try the controls while you wait.", greeting).text);
        break;
    case STAGE_INTRO: draw_intro(visit, view); break;
    case STAGE_PLAY: game_view_announce(view, &visit->captions, 0); break;
    case STAGE_RESULTS: draw_results(visit, view); break;
    case STAGE_FINISHED: draw_podium(visit, view); break;
    }
}
