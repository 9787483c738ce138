#include "clients/sdl/party_view.h"

#include <math.h>
#include <stdio.h>

#include "clients/sdl/card.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    HEADING_HEIGHT = 30,
    NEXT_HEIGHT = 24,
    MAX_CHOICES_SHOWN = 4,
    PODIUM_WIDTH = 500,
    PODIUM_HEIGHT = 210,
};

Sentence party_progress(const PartyNews *party)
{
    if (party->moment == MOMENT_WAITING)
        return (Sentence){"Waiting room"};
    if (party->moment == MOMENT_FINISHED)
        return (Sentence){"Final standings"};
    if (party->heats > 1)
        return sentence_of("Round %d of %d · heat %d of %d", party->round, party->rounds,
                           party->heat, party->heats);
    return sentence_of("Round %d of %d", party->round, party->rounds);
}

Sentence party_turn(const Visit *visit)
{
    const PartyNews *party = &visit->news.party;
    bool is_over = party->moment == MOMENT_RESULTS;
    if (party->you.guest == NO_GUEST || (visit->frame->me != NO_PLAYER && !is_over))
        return (Sentence){""};
    if (party->you.heat == party->heat + 1)
        return (Sentence){"You play in the next heat"};
    if (party->you.heat > party->heat)
        return sentence_of("You play in heat %d", party->you.heat);
    if (is_over)
        return (Sentence){""};
    return party->round < party->rounds ? (Sentence){"You play in the next round"}
                                        : (Sentence){"You are watching the last round"};
}

static Sentence describe_wait(const Visit *visit, const char *what)
{
    const PartyNews *party = &visit->news.party;
    if (party->paused)
        return (Sentence){"Paused by the host"};
    if (party->until == 0)
        return sentence_of("%s when the host says", what);
    double ticks = (double)(party->until - visit->frame->room_tick);
    return sentence_of("%s in %.0f s", what, fmax(1, ceil(ticks / TICKS_PER_SECOND)));
}

void party_draw_standings(const Visit *visit, GameView *view)
{
    const PartyNews *party = &visit->news.party;
    Painter *painter = view->app->painter;
    Box heading = box_inset(cut_top(&view->side, HEADING_HEIGHT), 9, 0);
    Pen pen = {13, THEME_MUTED, .bold = true};
    paint_text(painter, box_at(heading, 0),
               sentence_of("%d %s", party->count, party->count == 1 ? "guest" : "guests").text,
               pen);
    Scoreboard board = scoreboard_of_party(party);
    pen.align = 1;
    paint_text(painter, box_at(heading, 1), *board.rows[0].figure ? "Points" : "", pen);
    paint_scoreboard(painter, view->side, &board, 1);
}

static void draw_intro(Visit *visit, GameView *view)
{
    const Scene *scene = visit->frame->scene;
    Sentence progress = party_progress(&visit->news.party), turn = party_turn(visit);
    Sentence wait = describe_wait(visit, "Starts");
    Sentence under = sentence_of("%s%s%s", wait.text, *turn.text ? " · " : "", turn.text);
    if (scene)
        card_show_how_to(view->app, view->picture,
                         (Card){progress.text, scene->title, under.text, 0},
                         (HowTo){scene, visit->remote.client});
}

static int own_vote(const Visit *visit, const Vote *vote)
{
    return vote->ballot == visit->frame->ballot ? vote->round : 0;
}

static void cast_vote(Visit *visit, Vote *vote, int round)
{
    *vote = (Vote){round, visit->frame->ballot};
    client_send(visit->remote.client, sentence_of("{\"type\":\"vote\",\"round\":%d}", round).text);
}

/* A game that the plan holds several times is one choice. Returns how many rounds it listed. */
static int list_choices(const PartyNews *party, int rounds[MAX_CHOICES_SHOWN])
{
    int count = 0;
    for (int i = 0; i < party->rounds && count < MAX_CHOICES_SHOWN; i++) {
        bool is_new = party->plan[i].is_choice && party->plan[i].scene;
        for (int listed = 0; listed < count; listed++)
            is_new &= party->plan[rounds[listed] - 1].scene != party->plan[i].scene;
        if (is_new)
            rounds[count++] = i + 1;
    }
    return count > 1 ? count : 0;
}

void party_step_vote(Visit *visit, Vote *vote, int step)
{
    int rounds[MAX_CHOICES_SHOWN];
    int count = list_choices(&visit->news.party, rounds), chosen = step > 0 ? -1 : count;
    for (int i = 0; i < count; i++)
        chosen = rounds[i] == own_vote(visit, vote) ? i : chosen;
    if (count > 0)
        cast_vote(visit, vote, rounds[(chosen + step + count) % count]);
}

static void draw_choices(Visit *visit, Vote *vote, Box row, const int *rounds, int count)
{
    for (int i = 0; i < count; i++) {
        const char *title = visit->news.party.plan[rounds[i] - 1].scene->title;
        uint32_t votes = visit->frame->votes[rounds[i] - 1];
        Box box = box_column(row, i, count, GAP);
        bool is_mine = rounds[i] == own_vote(visit, vote);
        if (ui_button(&visit->app->ui, box, (Button){title, "vote", .primary = is_mine}))
            cast_vote(visit, vote, rounds[i]);
        if (votes > 0)
            paint_text(visit->app->painter, box_at(box_inset(box, 10, 0), 1),
                       sentence_of("%u", (unsigned)votes).text,
                       (Pen){14, is_mine ? THEME_GROUND : THEME_GOLD, .bold = true, .align = 1});
    }
}

static const char *next_up(const PartyNews *party, bool has_choices)
{
    if (party->next == 0)
        return "The podium";
    if (party->next == party->round)
        return "The next heat";
    const Scene *scene = party->plan[party->next - 1].scene;
    return scene && !has_choices ? scene->title : "The next round";
}

static void draw_results(Visit *visit, GameView *view, Vote *vote)
{
    const PartyNews *party = &visit->news.party;
    const ResultNews *result = &visit->news.result;
    int rounds[MAX_CHOICES_SHOWN];
    int choices = list_choices(party, rounds);
    Scoreboard board = scoreboard_of_result(result, NO_PLAYER, party->you.guest);
    Sentence progress = party_progress(party), headline = result_headline(result, &board);
    Sentence turn = party_turn(visit), wait = describe_wait(visit, next_up(party, choices > 0));
    Card card = {progress.text, headline.text, *turn.text ? turn.text : NULL,
                 NEXT_HEIGHT + (choices > 0 ? BUTTON_HEIGHT + GAP : 0)};
    Box foot = card_show_scores(view->app, view->picture, card, &board);
    paint_text(view->app->painter, box_at(cut_top(&foot, NEXT_HEIGHT), 0.5),
               sentence_of("%s%s", wait.text, choices > 0 ? ". Vote for the next game:" : "").text,
               (Pen){15, THEME_MUTED, .align = 0.5, .max_width = foot.width});
    cut_top(&foot, GAP);
    draw_choices(visit, vote, foot, rounds, choices);
}

static void draw_step(Painter *painter, Box column, const NewsEntry *guest)
{
    static const Colour METALS[] = {THEME_GOLD, 0xc9d1e6ffU, 0xd99a6cffU};
    int rank = (int)scalar_clamp(guest->place - 1, 0, 2);
    Box step = cut_bottom(&column, (column.height - 56) * (1 - 0.28 * rank));
    paint_box(painter, step, 10, METALS[rank]);
    paint_text(painter, box_at(step, 0.5), sentence_of("%d", guest->place).text,
               (Pen){34, THEME_GROUND, .bold = true, .align = 0.5});
    paint_text(painter, box_at(cut_bottom(&column, 28), 0.5),
               sentence_of("%d points", guest->points).text, (Pen){14, THEME_MUTED, .align = 0.5});
    paint_text(painter, box_at(cut_bottom(&column, 24), 0.5), guest->name,
               (Pen){19, THEME_INK, true, 0.5, column.width});
}

static Sentence name_champion(const PartyNews *party, const Scoreboard *board)
{
    const ScoreRow *first = &board->rows[0], *second = &board->rows[1];
    if (board->count == 0 || !*first->figure)
        return (Sentence){"The party is over"};
    if (board->count > 1 && first->is_team == second->is_team &&
        string_equal(first->figure, second->figure))
        return (Sentence){"A shared first place!"};
    return party->you.place == 1 && !first->is_team ? (Sentence){"You win the party!"}
                                                    : sentence_of("%s wins!", first->name);
}

static void draw_podium(Visit *visit, GameView *view)
{
    static const int COLUMNS[] = {1, 0, 2};
    const PartyNews *party = &visit->news.party;
    AppContext *app = view->app;
    Scoreboard board = scoreboard_of_party(party);
    Sentence headline = name_champion(party, &board);
    Sentence yours = sentence_of("You came %d of %d, with %d points", party->you.place,
                                 party->count, party->you.points);
    bool has_results = *party->results_id != '\0';
    Card card = {*party->title ? party->title : NULL, headline.text,
                 party->you.guest != NO_GUEST && has_results ? yours.text : NULL,
                 has_results ? BUTTON_HEIGHT : 0};
    Box foot;
    Box body = card_begin(app, view->picture, card,
                          vec2(PODIUM_WIDTH, has_results ? PODIUM_HEIGHT : 0), &foot);
    if (!has_results)
        return;
    for (int i = 0; i < party->guests.count && i < 3; i++)
        draw_step(app->painter, box_column(body, COLUMNS[i], 3, GAP), &party->guests.entries[i]);
    if (ui_button(&app->ui, foot, (Button){.label = "Copy the link to the results and replays"}))
        app_copy_link(app,
                      sentence_of("%s?results=%s", address_lobby(&visit->invitation.address).text,
                                  party->results_id)
                          .text);
}

void party_draw_moment(Visit *visit, GameView *view, Vote *vote)
{
    const PartyNews *party = &visit->news.party;
    Painter *painter = view->app->painter;
    switch (party->moment) {
    case MOMENT_NO_PARTY: break;
    case MOMENT_WAITING:
        paint_notice(painter, view->picture,
                     party->you.guest != NO_GUEST
                         ? "You are in! Try the controls until the host starts."
                         : "The party begins when the host starts it.");
        break;
    case MOMENT_INTRO:
        if (visit->overlay != OVERLAY_HELP)
            draw_intro(visit, view);
        break;
    case MOMENT_PLAY:
        if (party->paused)
            card_begin(view->app, view->picture, (Card){.headline = "Paused by the host"},
                       vec2(PODIUM_WIDTH, 0), &(Box){0});
        else if (!view->frame->status.results)
            game_view_announce(view, 0);
        break;
    case MOMENT_RESULTS: draw_results(visit, view, vote); break;
    case MOMENT_FINISHED: draw_podium(visit, view); break;
    }
}
