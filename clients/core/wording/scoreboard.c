#include "clients/core/wording/scoreboard.h"

static ScoreRow *add_row(Scoreboard *board, RowKind kind, const char *name, Colour colour)
{
    static const char *const TAGS[] = {
        [ROW_PLAYER] = "",   [ROW_YOU] = "you",   [ROW_BOT] = "bot",
        [ROW_AWAY] = "away", [ROW_LEFT] = "left", [ROW_TEAM] = "",
    };
    ScoreRow *row = &board->rows[board->count++];
    *row = (ScoreRow){kind, name, TAGS[kind], colour, .score = NO_SCORE, .gain = NO_SCORE};
    return row;
}

static void add_team(Scoreboard *board, int team, int64_t score)
{
    ScoreRow row = *add_row(board, ROW_TEAM, TEAM_NAMES[team], colour_of_team(team));
    row.score = score;
    int place = board->team_count++;
    for (; place > 0 && board->rows[place - 1].score < score; place--)
        board->rows[place] = board->rows[place - 1];
    board->rows[place] = row;
}

static void add_teams(Scoreboard *board, const Ranking *ranking)
{
    for (int team = 0; team < ranking->team_count; team++)
        add_team(board, team, ranking->team_scores[team]);
}

static ScoreRow *add_participant(Scoreboard *board, const Participant *participant, bool is_reader)
{
    RowKind kind = is_reader           ? ROW_YOU
                   : participant->bot  ? ROW_BOT
                   : participant->left ? ROW_LEFT
                   : participant->away ? ROW_AWAY
                                       : ROW_PLAYER;
    return add_row(board, kind, participant->name,
                   participant->team != NO_TEAM ? colour_of_team(participant->team) : 0);
}

void scoreboard_of_game(const Frame *frame, Scoreboard *board)
{
    board->count = board->team_count = 0;
    for (uint32_t i = 0; i < frame->team_count; i++)
        add_team(board, frame->teams[i].team, frame->teams[i].score);
    int place = 0;
    for (uint32_t i = 0; i < frame->standing_count; i++) {
        const Standing *standing = &frame->standings[i];
        RowKind kind = standing->player == frame->me ? ROW_YOU
                       : standing->bot               ? ROW_BOT
                       : standing->connected         ? ROW_PLAYER
                                                     : ROW_AWAY;
        const char *name = *standing->name ? standing->name : kind == ROW_YOU ? "You" : "Bot";
        ScoreRow *row = add_row(board, kind, name, standing->colour);
        if (!frame->status.scored)
            continue;
        if (i == 0 || standing->score < standing[-1].score)
            place = (int)i + 1;
        row->place = frame->standings[0].score > 0 ? place : 0;
        row->score = standing->score;
    }
}

const Participant *scoreboard_own_result(const Frame *frame)
{
    const PartyInfo *party = &frame->room->party;
    const Ranking *ranking = &frame->room->result.ranking;
    for (const Participant *row = ranking->participants;
         row < ranking->participants + ranking->count; row++) {
        bool is_own_guest = row->guest != NO_GUEST && row->guest == party->you.guest;
        bool is_own_seat = row->player != NO_PLAYER && row->player == frame->me && !row->left;
        if (!row->bot && (party->stage == STAGE_NO_PARTY ? is_own_seat : is_own_guest))
            return row;
    }
    return NULL;
}

void scoreboard_of_result(const Frame *frame, Scoreboard *board)
{
    const ResultInfo *result = &frame->room->result;
    PartyStage stage = frame->room->party.stage;
    board->count = board->team_count = 0;
    if (!result->shown && stage != STAGE_RESULTS) {
        /* An old replay has no record of its result. A party's follows its game shortly. */
        if (frame->status.results && stage == STAGE_NO_PARTY)
            scoreboard_of_game(frame, board);
        return;
    }
    add_teams(board, &result->ranking);
    const Participant *own = scoreboard_own_result(frame);
    for (int i = 0; i < result->ranking.count; i++) {
        const Participant *participant = &result->ranking.participants[i];
        ScoreRow *row = add_participant(board, participant, participant == own);
        if (row->colour == 0 && participant->player != NO_PLAYER)
            row->colour = colour_of_player(participant->player);
        row->place = result->kind == OUTCOME_TOGETHER || result->skipped ? 0 : participant->place;
        row->score = participant->score;
        row->gain =
            participant->guest != NO_GUEST && !participant->bot ? participant->points : NO_SCORE;
    }
}

bool scoreboard_has_points(const PartyInfo *party)
{
    return party->stage != STAGE_WAITING && party->ranking.count > 0 &&
           party->ranking.participants[0].points > 0;
}

void scoreboard_of_party(const Frame *frame, Scoreboard *board)
{
    const PartyInfo *party = &frame->room->party;
    const Ranking *ranking = &party->ranking;
    bool has_points = scoreboard_has_points(party);
    board->count = board->team_count = 0;
    if (has_points)
        add_teams(board, ranking);
    bool lacks_reader = party->you.guest != NO_GUEST;
    for (int i = 0; i < ranking->count + lacks_reader; i++) {
        const Participant *guest = i < ranking->count ? &ranking->participants[i] : &party->you;
        bool is_reader = lacks_reader && guest->guest == party->you.guest;
        ScoreRow *row = add_participant(board, guest, is_reader);
        row->place = has_points ? guest->place : 0;
        row->score = has_points ? guest->points : NO_SCORE;
        lacks_reader &= !is_reader;
    }
}
