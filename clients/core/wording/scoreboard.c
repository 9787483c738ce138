#include "clients/core/wording/scoreboard.h"

#include "clients/core/wording/leaders.h"
#include "common/sentence.h"

static ScoreRow *add_row(Scoreboard *board, RowKind kind, const char *name, Colour colour)
{
    static const char *const TAGS[] = {
        [ROW_PLAYER] = "",       [ROW_YOU] = N_("you"),   [ROW_BOT] = N_("bot"),
        [ROW_AWAY] = N_("away"), [ROW_LEFT] = N_("left"), [ROW_REST] = "",
        [ROW_TEAM] = "",
    };
    ScoreRow *row = &board->rows[board->count++];
    *row = (ScoreRow){kind,
                      name,
                      translated(TAGS[kind]),
                      colour,
                      .score = NO_SCORE,
                      .gain = NO_SCORE,
                      .seat = NO_PLAYER,
                      .team = NO_TEAM,
                      .fans = NO_SCORE};
    return row;
}

static void add_team(Scoreboard *board, const Frame *frame, int team, int64_t score)
{
    ScoreRow row =
        *add_row(board, ROW_TEAM, room_team_name(frame->room, team), colour_of_team(team));
    row.team = team;
    row.score = score;
    int place = board->team_count++;
    for (; place > 0 && board->rows[place - 1].score < score; place--)
        board->rows[place] = board->rows[place - 1];
    board->rows[place] = row;
}

static void add_teams(Scoreboard *board, const Frame *frame, const Ranking *ranking)
{
    for (int team = 0; team < ranking->team_count; team++)
        add_team(board, frame, team, ranking->team_scores[team]);
}

static ScoreRow *add_participant(Scoreboard *board, const Participant *participant, bool is_reader)
{
    RowKind kind = is_reader           ? ROW_YOU
                   : participant->bot  ? ROW_BOT
                   : participant->left ? ROW_LEFT
                   : participant->away ? ROW_AWAY
                                       : ROW_PLAYER;
    int seat = participant->colour != NO_PLAYER ? participant->colour : participant->player;
    Colour colour = participant->team != NO_TEAM ? colour_of_team(participant->team)
                    : seat != NO_PLAYER          ? colour_of_player(seat)
                                                 : 0;
    ScoreRow *row = add_row(board, kind, participant->name, colour);
    row->team = participant->team;
    return row;
}

static bool is_ahead(const ScoreRow *row, const ScoreRow *other)
{
    return row->place > 0 && other->place > 0 ? row->place < other->place
                                              : row->score > other->score;
}

/* Bots do not count, or the last of the guests would be named for being ahead of them. */
static Position position_of(const Scoreboard *board, const ScoreRow *row)
{
    Position position = {0};
    for (int i = board->team_count; i < board->count; i++) {
        const ScoreRow *other = &board->rows[i];
        if (other->kind == ROW_BOT)
            continue;
        position.people++;
        position.ahead += is_ahead(other, row);
        position.beats_some |= is_ahead(row, other);
    }
    return position;
}

/* Leaves the teams, the leaders and the reader in the list of a party's game. */
static void keep_leaders(Scoreboard *board)
{
    bool keeps[COUNT_OF(board->rows)];
    int named = 0, count = board->team_count;
    for (int i = count; i < board->count; i++) {
        const ScoreRow *row = &board->rows[i];
        Position position = position_of(board, row);
        bool leads = named < MAX_LEADERS_NAMED && (position.people < 2 || position_leads(position));
        named += leads;
        keeps[i] = leads || row->kind == ROW_YOU;
    }
    for (int i = count; i < board->count; i++) {
        if (keeps[i])
            board->rows[count++] = board->rows[i];
    }
    board->count = count;
}

void scoreboard_of_game(const Frame *frame, Scoreboard *board)
{
    board->count = board->team_count = 0;
    for (uint32_t i = 0; i < frame->team_count; i++)
        add_team(board, frame, frame->teams[i].team, frame->teams[i].score);
    int place = 0;
    for (uint32_t i = 0; i < frame->standing_count; i++) {
        const Standing *standing = &frame->standings[i];
        RowKind kind = standing->player == frame->me ? ROW_YOU
                       : standing->bot               ? ROW_BOT
                       : standing->connected         ? ROW_PLAYER
                                                     : ROW_AWAY;
        const char *name = *standing->name ? standing->name : kind == ROW_YOU ? _("You") : _("Bot");
        ScoreRow *row = add_row(board, kind, name, standing->colour);
        row->seat = standing->player;
        row->team = standing->team;
        if (frame->room->party.best > 0)
            row->fans = frame->fans[standing->player];
        if (frame->unstarted && standing->ready && kind == ROW_PLAYER)
            row->tag = _("ready");
        if (!frame->status.scored)
            continue;
        if (i == 0 || standing->score < standing[-1].score)
            place = (int)i + 1;
        row->place = frame->standings[0].score > 0 && frame->status.whole_teams == NULL ? place : 0;
        row->score = standing->score;
    }
    if (frame->in_party)
        keep_leaders(board);
}

const Participant *scoreboard_own_result(const Frame *frame)
{
    const PartyInfo *party = &frame->room->party;
    const Ranking *ranking = &frame->room->result.ranking;
    int guest = party->stage == STAGE_NO_PARTY ? frame->guest : party->you.guest;
    for (const Participant *row = ranking->participants;
         row < ranking->participants + ranking->count; row++) {
        if (guest != NO_GUEST && row->guest == guest)
            return row;
    }
    return NULL;
}

/* Those of one team, or with no `team` all of them. */
static void add_placings(Scoreboard *board, const Frame *frame, const ScoreRow *team)
{
    const ResultInfo *result = &frame->room->result;
    const Participant *own = scoreboard_own_result(frame);
    bool has_places = result->kind == OUTCOME_PLACES && !result->skipped && !result->abandoned;
    bool has_gains = frame->room->party.stage != STAGE_NO_PARTY;
    for (int i = 0; i < result->ranking.count; i++) {
        const Participant *placing = &result->ranking.participants[i];
        if (team != NULL && placing->team != team->team)
            continue;
        ScoreRow *row = add_participant(board, placing, placing == own);
        row->place = has_places ? placing->place : 0;
        row->score = placing->score;
        row->gain = has_gains && placing->guest != NO_GUEST ? placing->points : NO_SCORE;
    }
    if (team != NULL && result->other_scores[team->team] > 0) {
        ScoreRow *row = add_row(board, ROW_REST, _("Other points"), team->colour);
        row->score = result->other_scores[team->team];
        row->team = team->team;
    }
}

void scoreboard_of_result(const Frame *frame, Scoreboard *board)
{
    const ResultInfo *result = &frame->room->result;
    PartyStage stage = frame->room->party.stage;
    board->count = board->team_count = 0;
    if (!result->shown && stage != STAGE_RESULTS) {
        /* An old replay has no record of its result. A room's follows its game shortly. */
        if (frame->status.results && stage == STAGE_NO_PARTY && !frame->awaits_result)
            scoreboard_of_game(frame, board);
        return;
    }
    add_teams(board, frame, &result->ranking);
    bool by_team = board->team_count > 0 && !frame->in_party;
    for (int i = 0; by_team && i < board->team_count; i++)
        add_placings(board, frame, &board->rows[i]);
    if (!by_team)
        add_placings(board, frame, NULL);
    if (frame->in_party)
        keep_leaders(board);
}

bool scoreboard_has_points(const PartyInfo *party)
{
    return party->stage != STAGE_WAITING && party->ranking.count > 0 &&
           party->ranking.participants[0].points > 0;
}

int scoreboard_leader_count(const PartyInfo *party)
{
    const Ranking *ranking = &party->ranking;
    int count = 0;
    for (; count < ranking->count && count < MAX_LEADERS_NAMED; count++) {
        int place = ranking->participants[count].place;
        if (!position_leads((Position){party->count, place - 1, place < party->last_place}))
            break;
    }
    return count;
}

void scoreboard_of_party(const Frame *frame, Scoreboard *board)
{
    const PartyInfo *party = &frame->room->party;
    const Ranking *ranking = &party->ranking;
    bool has_points = scoreboard_has_points(party);
    board->count = board->team_count = 0;
    if (has_points)
        add_teams(board, frame, ranking);
    bool lacks_reader =
        party->you.guest != NO_GUEST && !party->you.next_run && party->you.queue_place == 0;
    int count = frame->in_party && has_points ? scoreboard_leader_count(party) : ranking->count;
    for (int i = 0; i < count + lacks_reader; i++) {
        const Participant *guest = i < count ? &ranking->participants[i] : &party->you;
        bool is_reader = lacks_reader && guest->guest == party->you.guest;
        ScoreRow *row = add_participant(board, guest, is_reader);
        row->place = has_points ? guest->place : 0;
        row->score = has_points ? guest->points : NO_SCORE;
        lacks_reader &= !is_reader;
    }
}
