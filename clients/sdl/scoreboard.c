#include "clients/sdl/scoreboard.h"

#include <math.h>
#include <stdio.h>

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    LEAST_ROW_HEIGHT = 18,
};

static ScoreRow *add_row(Scoreboard *board, ScoreRow row, bool scored, uint32_t figure)
{
    if (scored)
        snprintf(row.figure, sizeof row.figure, "%u", (unsigned)figure);
    board->rows[board->count] = row;
    return &board->rows[board->count++];
}

static const char *tag_of(bool mine, bool bot, bool away)
{
    return mine ? "YOU" : bot ? "BOT" : away ? "AWAY" : "";
}

/* Teams come first, and the best of them on top. */
static void add_teams(Scoreboard *board, const int figures[MAX_TEAMS], int count)
{
    bool added[MAX_TEAMS] = {0};
    for (int place = 0; place < count; place++) {
        int best = NO_TEAM;
        for (int team = 0; team < count; team++)
            if (!added[team] && (best == NO_TEAM || figures[team] > figures[best]))
                best = team;
        added[best] = true;
        add_row(board, (ScoreRow){TEAM_NAMES[best], "", colour_of_team(best), .is_team = true},
                true, (uint32_t)figures[best]);
    }
}

Scoreboard scoreboard_of_game(const Frame *frame)
{
    Scoreboard board = {0};
    for (const TeamStanding *team = frame->teams; team < frame->teams + frame->team_count; team++)
        add_row(&board, (ScoreRow){team->name, "", team->colour, .is_team = true}, true,
                team->score);
    for (uint32_t i = 0; i < frame->standing_count; i++) {
        const Standing *who = &frame->standings[i];
        bool mine = who->player == frame->me;
        ScoreRow row = {who->name, tag_of(mine, who->bot, !who->connected), who->colour,
                        .mine = mine, .away = !who->connected};
        add_row(&board, row, frame->status.scored, who->score);
    }
    return board;
}

static ScoreRow row_of(const NewsEntry *entry, bool mine)
{
    return (ScoreRow){entry->name,
                      tag_of(mine, entry->bot, entry->away),
                      entry->team != NO_TEAM ? colour_of_team(entry->team) : 0,
                      entry->place,
                      .mine = mine,
                      .away = entry->away};
}

Scoreboard scoreboard_of_result(const ResultNews *result, int me, int guest)
{
    Scoreboard board = {0};
    add_teams(&board, result->team_scores, result->team_count);
    for (int i = 0; i < result->places.count; i++) {
        const NewsEntry *entry = &result->places.entries[i];
        bool mine = guest != NO_GUEST ? entry->guest == guest
                                      : me != NO_PLAYER && entry->player == me && !entry->away;
        ScoreRow *row = add_row(&board, row_of(entry, mine), true, (uint32_t)entry->score);
        if (row->colour == 0 && entry->player != NO_PLAYER)
            row->colour = colour_of_player(entry->player);
        if (result->kind == OUTCOME_TOGETHER)
            row->place = 0;
        if (entry->guest != NO_GUEST)
            snprintf(row->gain, sizeof row->gain, "+%d", entry->points);
    }
    return board;
}

Scoreboard scoreboard_of_party(const PartyNews *party)
{
    Scoreboard board = {0};
    bool scored = *party->results_id != '\0' && party->moment != MOMENT_WAITING;
    if (scored)
        add_teams(&board, party->team_points, party->team_count);
    bool lacks_mine = party->you.guest != NO_GUEST;
    for (int i = 0; i < party->guests.count + lacks_mine; i++) {
        const NewsEntry *guest = i < party->guests.count ? &party->guests.entries[i] : &party->you;
        bool mine = guest->guest == party->you.guest;
        add_row(&board, row_of(guest, mine), scored, (uint32_t)guest->points)->place *= scored;
        lacks_mine &= !mine;
    }
    return board;
}

static void paint_ground(Painter *painter, Box box, const ScoreRow *row)
{
    if (row->is_team) {
        paint_box(painter, box_inset(box, 0, 1), 7, colour_mix(THEME_PANEL, row->colour, 0.35));
    } else if (row->mine) {
        paint_box(painter, box_inset(box, 0, 1), 7, THEME_RAISED);
        paint_outline(painter, box_inset(box, 0.5, 1.5), 7, 1, THEME_MUTED);
    }
}

static void paint_row(Painter *painter, Box box, const ScoreRow *row, bool has_gains)
{
    double size = fmin(15, floor(0.68 * box.height));
    paint_ground(painter, box, row);
    box = box_inset(box, 9, 0);
    if (row->place > 0) {
        char place[16];
        snprintf(place, sizeof place, "%d", row->place);
        paint_text(painter, box_at(cut_left(&box, 2 * size), 0.7), place,
                   (Pen){size - 1, row->place == 1 ? THEME_GOLD : THEME_MUTED, true, .align = 1});
    }
    if (row->colour != 0)
        paint_disc(painter, box_at(cut_left(&box, 1.3 * size), 0.3), 0.38 * size, row->colour);
    if (has_gains)
        paint_text(painter, box_at(cut_right(&box, 3.4 * size), 1), row->gain,
                   (Pen){size - 1, THEME_ACCENT, .bold = true, .align = 1});
    Pen figure = {size, THEME_INK, .bold = true, .align = 1};
    cut_right(&box, paint_text(painter, box_at(box, 1), row->figure, figure) + 8);

    Pen tag = {round(0.68 * size), row->mine ? THEME_GOLD : THEME_MUTED, .bold = true};
    Pen name = {size, row->away ? THEME_MUTED : THEME_INK, row->is_team,
                .max_width = fmax(1, box.width - painter_measure(painter, row->tag, tag) - 7)};
    cut_left(&box, paint_text(painter, box_at(box, 0), row->name, name) + 7);
    paint_text(painter, box_at(box, 0), row->tag, tag);
}

void paint_scoreboard(Painter *painter, Box box, const Scoreboard *board, int columns)
{
    int count = (int)fmin(board->count, columns * floor(box.height / LEAST_ROW_HEIGHT));
    int rows = (count + columns - 1) / columns, last = count - 1;
    bool has_gains = false;
    for (int i = 0; i < board->count; i++) {
        has_gains |= *board->rows[i].gain != '\0';
        last = i >= count && board->rows[i].mine ? i : last;
    }
    for (int i = 0; i < count; i++) {
        Box place = box_column(box, i / rows, columns, 16);
        place.height = fmin(SCORE_ROW_HEIGHT, box.height / rows);
        place.y += (i % rows) * place.height;
        paint_row(painter, place, &board->rows[i == count - 1 ? last : i], has_gains);
    }
}
