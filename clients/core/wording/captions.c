/* The functions here choose whole sentences. captions_write names the values in them. */
#include "clients/core/wording/captions.h"

#include "clients/core/wording/scoreboard.h"
#include "common/sentence.h"

typedef struct Reader {
    const Frame *frame;
    const PartyInfo *party;
    const ResultInfo *result;
    const Participant *you; /* as a party's guest, or NULL */
    const Participant *own; /* row of the result, or NULL */
    bool hosts;
    bool is_queued; /* for a place in a full party, so `you` is NULL */

    /* One table's result means little to whoever did not play at it, if there were others. */
    bool follows_leaders;

    /* Of the party on its podium or if it follows the leaders, and else of the result. */
    const Ranking *ranking;
    int winner_count;
    int winning_team;

    /* Those whom a start would leave behind, besides the reader, and the name of one. */
    int missing;
    const char *missing_name;
    bool is_ready;
} Reader;

static const char *progress(const PartyInfo *party)
{
    if (party->stage == STAGE_WAITING)
        return N_("Waiting room");
    if (party->unfinished)
        return N_("Not finished");
    if (party->stage == STAGE_FINISHED)
        return scoreboard_has_points(party) ? N_("Final standings") : N_("The party is over");
    if (party->best > 0)
        return N_("The final");
    bool watches_a_table = party->heats > 1 && party->stage == STAGE_PLAY && !party->you.seated;
    return watches_a_table ? N_("Round {round} of {rounds} · Table {heat} of {heats}")
                           : N_("Round {round} of {rounds}");
}

static const char *own_place(const Reader *reader)
{
    const PartyInfo *party = reader->party;
    if (reader->is_queued)
        return N_("{queue_place, ordinal} in line");
    if (reader->you == NULL)
        return "";
    bool has_table = party->heats > 1 && reader->you->seated && party->stage != STAGE_FINISHED;
    if (reader->you->place == 0 || !scoreboard_has_points(party))
        return has_table ? N_("Table {your_heat}") : "";
    return has_table ? N_("{place, ordinal} of {guests} · Table {your_heat}")
                     : N_("{place, ordinal} of {guests}");
}

static const char *guest_count(const PartyInfo *party)
{
    return party->count == 0 ? N_("Waiting for guests")
                             : N_("{guests, plural, one {# guest} other {# guests}}");
}

static const char *game_winner(const Reader *reader)
{
    const ResultInfo *result = reader->result;
    if (result->failed)
        return N_("Stopped by an error in the game");
    if (result->skipped)
        return N_("Skipped");
    if (result->abandoned)
        return N_("Ended early");
    bool is_one_of_many = reader->party->heats > 1;
    if (is_one_of_many && result->kind == OUTCOME_TEAMS && reader->winning_team != NO_TEAM)
        return N_("Team {winning_team} wins your table!");
    if (is_one_of_many && result->kind == OUTCOME_PLACES && reader->winner_count == 1)
        return reader->own == result->ranking.participants ? N_("You win your table!")
                                                           : N_("{winner} wins your table!");
    if (result->kind == OUTCOME_TEAMS)
        return reader->winning_team != NO_TEAM ? N_("Team {winning_team} wins!") : N_("A draw");
    if (result->kind == OUTCOME_PLACES && reader->winner_count == 2 && result->ranking.count > 2)
        return N_("{winner} and {second} win!");
    if (result->kind == OUTCOME_PLACES && reader->winner_count != 1)
        return N_("A draw");
    if (result->kind == OUTCOME_PLACES)
        return reader->own == result->ranking.participants ? N_("You win!") : N_("{winner} wins!");
    if (result->won)
        return reader->own != NULL ? N_("You win!") : N_("Victory!");
    if (reader->party->stage != STAGE_NO_PARTY)
        return N_("Well played");
    const Status *status = &reader->frame->status;
    return status->results && *status->banner ? "{scene_banner}" : N_("Game over");
}

static const char *party_leader(const Reader *reader)
{
    if (reader->ranking->team_count > 1)
        return reader->winning_team != NO_TEAM ? N_("Team {winning_team} leads")
                                               : N_("The teams are level");
    return reader->winner_count == 1 ? N_("{winner} leads") : N_("The lead is shared");
}

static const char *what_broke_the_tie(const PartyInfo *party)
{
    if (party->tiebreak == TIEBREAK_LOT)
        return N_("A tie on points and scores: {winner} is first by lot.");
    return party->tiebreak == TIEBREAK_SCORE
               ? N_("A tie on points: {winner} is first on game scores.")
               : "";
}

static const char *party_winner(const Reader *reader)
{
    if (reader->party->unfinished)
        return N_("The standings so far");
    if (!scoreboard_has_points(reader->party))
        return reader->party->deleted ? N_("Results deleted") : N_("No results");
    if (reader->ranking->team_count > 1)
        return reader->winning_team != NO_TEAM ? N_("Team {winning_team} wins!")
                                               : N_("The teams draw!");
    if (reader->winner_count == 1)
        return reader->you && reader->you->place == 1 ? N_("You win the party!")
                                                      : N_("{winner} wins!");
    /* There may be more winners than the guests that are listed, so they are not counted. */
    return reader->winner_count == 2 ? N_("{winner} and {second} win!")
                                     : N_("A shared first place!");
}

static const char *own_team(const Reader *reader)
{
    return reader->you && reader->you->team != NO_TEAM ? N_("You are in team {team}.") : "";
}

/* `own` is the reader's row of the result or of the standings. */
static const char *own_teams_fate(const Reader *reader, const Participant *own)
{
    if (own == NULL || own->team == NO_TEAM || reader->winning_team == NO_TEAM)
        return "";
    return own->team == reader->winning_team ? N_("Your team won!") : N_("Your team lost.");
}

static const char *place_change(const Frame *frame)
{
    switch (frame->place_change) {
    case PLACE_SEAT_LOST:
        return N_(
            "Your seat and score could not be kept while you were away, so you start afresh.");
    case PLACE_QUEUE_LOST: return N_("Your place in line could not be kept while you were away.");
    case PLACE_NEW_TEAM:
        return frame->team != NO_TEAM
                   ? N_("To keep the teams even, you are now in team {new_team}.")
                   : "";
    case PLACE_ADMITTED: return N_("A place came free. You are in!");
    case PLACE_RETURNED: return N_("The host has given you back your place and your points.");
    default: return "";
    }
}

/* What this round holds for the reader. */
static const char *own_part(const Reader *reader)
{
    const PartyInfo *party = reader->party;
    if (reader->you && reader->you->seated)
        return party->best > 0    ? N_("You are in the final!")
               : party->heats > 1 ? N_("You play now, at table {your_heat}!")
                                  : N_("You play now!");
    if (reader->you && party->best > 0)
        return N_("Pick a finalist to cheer for!");
    if (reader->you)
        return party->next > 0 && party->next_best == 0 ? N_("You play from the next round.")
                                                        : N_("You are watching this round.");
    return "";
}

/* For the big screen, which has no part of its own. */
static const char *who_plays(const PartyInfo *party)
{
    if (party->you.guest != NO_GUEST)
        return "";
    if (party->best > 0)
        return N_("Cheer for a finalist on your phone!");
    return party->heats > 1 ? N_("Everybody plays at once, at {heats} tables.") : "";
}

static const char *crowds_fate(const ResultInfo *result)
{
    if (!result->has_goal || result->abandoned)
        return "";
    return result->won ? N_("Together you did it!") : N_("Together you fell short.");
}

static const char *own_gain(const Reader *reader)
{
    if (reader->own == NULL)
        return "";
    if (reader->result->kind != OUTCOME_PLACES || reader->result->skipped)
        return N_("+{gain, plural, one {# point} other {# points}}.");
    return N_("{result_place, ordinal} place: +{gain, plural, one {# point} other {# points}}.");
}

static const char *own_standing(const Reader *reader)
{
    int points = reader->you ? reader->you->points : 0;
    if (points == 0)
        return "";
    if (reader->party->stage == STAGE_FINISHED)
        return N_("You came {place, ordinal} of {guests}, with "
                  "{points, plural, one {# point} other {# points}}.");
    return N_("Overall you are {place, ordinal} of {guests}, with "
              "{points, plural, one {# point} other {# points}}.");
}

/* Empty while the clock runs. */
static const char *pause_reason(const PartyInfo *party)
{
    if (party->paused)
        return N_("The host has paused the party.");
    return party->deserted ? N_("Waiting for the guests to come back.") : "";
}

static const char *when(const Reader *reader, const char *timed, const char *for_host,
                        const char *for_guest)
{
    return reader->party->until > 0 ? timed : reader->hosts ? for_host : for_guest;
}

static const char *what_comes_next(const Reader *reader)
{
    const PartyInfo *party = reader->party;
    if (*pause_reason(party))
        return pause_reason(party);
    if (party->stage == STAGE_INTRO)
        return when(reader, N_("Starting in {seconds}…"), N_("Starting when you are ready."),
                    N_("Starting when the host is ready."));
    if (party->next == 0)
        return when(reader, N_("The podium in {seconds}…"), N_("The podium when you are ready."),
                    N_("The podium when the host is ready."));
    if (party->next_best > 0)
        return when(reader, N_("The final for the best {finalists} in {seconds}…"),
                    N_("The final for the best {finalists} when you are ready."),
                    N_("The final for the best {finalists} when the host is ready."));
    if (party->choice_count > 0 || party->plan[party->next - 1] == NULL)
        return when(reader, N_("Next round in {seconds}…"), N_("Next round when you are ready."),
                    N_("Next round when the host is ready."));
    return when(reader, N_("{next_game} in {seconds}…"), N_("{next_game} when you are ready."),
                N_("{next_game} when the host is ready."));
}

static const char *who_is_missing(const Reader *reader)
{
    if (reader->missing == 0)
        return N_("Press Start when everyone is here.");
    return reader->missing == 1
               ? N_("{missing_name} is away, and can join in after the start.")
               : N_("{missing} guests are away. They can join in after the start.");
}

static const char *who_is_next(const PartyInfo *party)
{
    return party->newcomers == 0
               ? ""
               : N_("{newcomers, plural, one {# new guest is} other {# new guests are}} waiting.");
}

static const char *results_link_note(const PartyInfo *party)
{
    bool is_temporary = *party->results_id && party->results_temporary;
    return is_temporary ? N_("The results link ends when this server stops.") : "";
}

static const char *why_no_results(const PartyInfo *party)
{
    if (party->deleted)
        return N_("The host has deleted the results and the replays.");
    /* Whoever came later cannot tell the two apart. */
    bool has_results = scoreboard_has_points(party) || party->unfinished;
    return has_results ? "" : N_("Nobody played, or the host deleted the results.");
}

static const char *host_action(const PartyInfo *party)
{
    switch (party->stage) {
    case STAGE_WAITING: return N_("Start");
    case STAGE_INTRO: return N_("Start now");
    case STAGE_RESULTS:
        return party->next == 0       ? N_("To the podium")
               : party->next_best > 0 ? N_("To the final")
                                      : N_("Next round");
    case STAGE_FINISHED: return N_("Play again");
    default: return "";
    }
}

static const char *player_action(const Reader *reader)
{
    const ResultInfo *result = reader->result;
    if (reader->frame->unstarted)
        return reader->is_ready || reader->missing == 0 ? N_("Start now") : N_("Ready");
    if (reader->frame->awaits_result)
        return "";
    if (!result->held)
        return reader->frame->paused ? N_("Play on") : "{scene_action}";
    return result->kind == OUTCOME_TOGETHER && !result->won ? N_("Try again") : N_("Play again");
}

static void say(char *caption, const char *pattern, const NamedValue *values)
{
    Text text = {caption, CAPTION_SIZE, .length = string_length(caption)};
    sentence_add(&text, pattern, values);
}

static void describe_watching(const Frame *frame, const NamedValue *values, Captions *captions)
{
    bool is_explained = frame->queue_place == 0 && *frame->problem;
    if (is_explained)
        say(captions->status, "{problem}", values);
    else if (frame->free_seats == 0)
        say(captions->status, N_("Every seat is taken."), values);

    if (frame->queue_place == 1)
        say(captions->status, N_("The next free one is yours."), values);
    else if (frame->queue_place > 1)
        say(captions->status, N_("You are {queue_place, ordinal} in line."), values);
    else
        say(captions->seat_action, frame->free_seats ? N_("Take a seat") : N_("Wait for a seat"),
            values);
}

static const char *why_unstarted(const Reader *reader)
{
    const Frame *frame = reader->frame;
    bool is_awaited = frame->me != NO_PLAYER && !reader->is_ready;
    if (reader->missing > 0 && is_awaited)
        return N_("The game starts when everyone is ready.");
    if (reader->missing > 0)
        return reader->missing == 1 ? N_("Waiting for {missing_name}.")
                                    : N_("Waiting for {missing} players.");
    for (uint32_t i = 0; i < frame->standing_count; i++) {
        if (!frame->standings[i].bot && frame->standings[i].player != frame->me)
            return N_("Everyone else is ready.");
    }
    return is_awaited ? N_("Invite your friends first, or start without them.")
                      : N_("Waiting for players.");
}

static const char *own_outcome(const Reader *reader)
{
    if (reader->result->abandoned)
        return reader->result->held ? N_("The game has no winner.")
                                    : ""; /* a party's may have one */
    if (reader->result->kind == OUTCOME_PLACES && reader->own && reader->own->place > 1)
        return N_("You came {result_place, ordinal} of {places}.");
    return own_teams_fate(reader, reader->own);
}

static void describe_open_room(const Reader *reader, const NamedValue *values, Captions *captions)
{
    if (reader->result->shown) {
        say(captions->headline, game_winner(reader), values);
        say(captions->detail, crowds_fate(reader->result), values);
        say(captions->detail, own_outcome(reader), values);
    } else if (reader->frame->unstarted) {
        say(captions->headline, reader->is_ready ? N_("You are ready") : N_("Get ready"), values);
        say(captions->detail, why_unstarted(reader), values);
    } else if (reader->frame->held && reader->frame->standing_count == 0) {
        /* The game stands still, and with it any countdown. */
        say(captions->detail, N_("Waiting for players."), values);
    } else if (!reader->frame->awaits_result) {
        say(captions->headline, "{scene_banner}", values);
        say(captions->detail, "{scene_detail}", values);
    }

    if (reader->frame->me != NO_PLAYER)
        say(captions->action, player_action(reader), values);
    else if (reader->frame->scene != NULL)
        describe_watching(reader->frame, values, captions);
}

static void describe_play(const Reader *reader, const NamedValue *values, Captions *captions)
{
    /* The scene has a result a moment before the party, whose own it is to show. */
    if (*pause_reason(reader->party)) {
        say(captions->headline, N_("Paused"), values);
        say(captions->detail, pause_reason(reader->party), values);
    } else if (reader->party->heat_over) {
        say(captions->headline,
            reader->party->heat_failed       ? N_("Stopped by an error in the game")
            : reader->frame->me != NO_PLAYER ? N_("Your table is done")
                                             : N_("This table is done"),
            values);
        say(captions->detail, N_("The points come when all tables have finished."), values);
    } else if (!reader->frame->status.results) {
        say(captions->headline, "{scene_banner}", values);
        say(captions->detail, "{scene_detail}", values);
    }
    if (reader->frame->me == NO_PLAYER)
        say(captions->status, own_part(reader), values);
}

static void describe_party(const Reader *reader, const NamedValue *values, Captions *captions)
{
    const PartyInfo *party = reader->party;
    const Participant *you = reader->you;
    say(captions->progress, progress(party), values);
    say(captions->own_place, own_place(reader), values);
    say(captions->guest_count, guest_count(party), values);
    say(captions->action, reader->hosts ? host_action(party) : "", values);
    say(captions->seat_action, you || reader->is_queued ? "" : N_("Join the party"), values);
    if (reader->is_queued)
        say(party->stage == STAGE_PLAY ? captions->status : captions->detail,
            N_("The party is full. You are {queue_place, ordinal} in line, and join when a place "
               "is "
               "free."),
            values);
    switch (party->stage) {
    case STAGE_WAITING:
        say(captions->headline, *party->title ? "{title}" : N_("Join the party"), values);
        say(captions->detail, you ? N_("You are in, {name}!") : "", values);
        say(captions->detail, own_team(reader), values);
        say(captions->status,
            reader->hosts ? who_is_missing(reader) : N_("The host starts the party."), values);
        break;
    case STAGE_INTRO:
        say(captions->headline, "{game}", values);
        say(captions->detail, own_part(reader), values);
        say(captions->detail, party->best > 0 ? "" : own_team(reader), values);
        say(captions->status, who_plays(party), values);
        say(captions->status, what_comes_next(reader), values);
        break;
    case STAGE_RESULTS:
        say(captions->headline,
            reader->follows_leaders ? party_leader(reader) : game_winner(reader), values);
        say(captions->detail, crowds_fate(reader->result), values);
        say(captions->detail, own_teams_fate(reader, reader->own), values);
        say(captions->detail, own_gain(reader), values);
        say(captions->detail, own_standing(reader), values);
        say(captions->status, what_comes_next(reader), values);
        say(captions->result_title,
            party->heats > 1 ? N_("Table {heat} of {heats}") : N_("This round"), values);
        break;
    case STAGE_FINISHED:
        say(captions->headline, party_winner(reader), values);
        if (you && you->next_run)
            say(captions->detail, N_("You are in, {name}! You play when the host starts again."),
                values);
        else if (scoreboard_has_points(party))
            say(captions->detail, own_teams_fate(reader, you), values);
        say(captions->detail, own_standing(reader), values);
        say(captions->detail, what_broke_the_tie(party), values);
        say(captions->status, who_is_next(party), values);
        say(captions->detail, why_no_results(party), values);
        say(captions->status, results_link_note(party), values);
        break;
    default: describe_play(reader, values, captions);
    }
}

/* NO_TEAM if the best are level. */
static int leading_team(const Ranking *ranking)
{
    int leader = NO_TEAM, best = -1;
    for (int team = 0; team < ranking->team_count; team++) {
        if (ranking->team_scores[team] < best)
            continue;
        leader = ranking->team_scores[team] > best ? team : NO_TEAM;
        best = ranking->team_scores[team];
    }
    return leader;
}

static void count_the_missing(Reader *reader)
{
    const Frame *frame = reader->frame;
    const Ranking *guests = &reader->party->ranking;
    reader->missing = reader->party->away;
    reader->missing_name = "";
    for (int i = 0; i < guests->count; i++) {
        if (guests->participants[i].away)
            reader->missing_name = guests->participants[i].name;
    }
    for (uint32_t i = 0; frame->unstarted && i < frame->standing_count; i++) {
        const Standing *standing = &frame->standings[i];
        if (standing->player == frame->me) {
            reader->is_ready = standing->ready;
        } else if (!standing->ready) {
            reader->missing++;
            reader->missing_name = standing->name;
        }
    }
}

static Reader reader_of(const Frame *frame, bool hosts)
{
    const PartyInfo *party = &frame->room->party;
    const ResultInfo *result = &frame->room->result;
    const Participant *own = scoreboard_own_result(frame);
    bool follows_leaders =
        party->stage == STAGE_RESULTS && party->heats > 1 && own == NULL && !result->skipped;
    bool is_overall = party->stage == STAGE_FINISHED || follows_leaders;
    bool is_queued = party->you.guest != NO_GUEST && party->you.queue_place > 0;
    Reader reader = {
        .frame = frame,
        .party = party,
        .result = result,
        .you = party->you.guest != NO_GUEST && !is_queued ? &party->you : NULL,
        .own = own,
        .is_queued = is_queued,
        .follows_leaders = follows_leaders,
        .hosts = hosts,
        .ranking = is_overall ? &party->ranking : &result->ranking,
        .winning_team = is_overall ? leading_team(&party->ranking) : result->winning_team,
    };
    while (reader.winner_count < reader.ranking->count &&
           reader.ranking->participants[reader.winner_count].place == 1)
        reader.winner_count++;
    count_the_missing(&reader);
    return reader;
}

static const char *game_title(const PartyInfo *party, int round)
{
    return round > 0 && party->plan[round - 1] != NULL ? translated(party->plan[round - 1]->title)
                                                       : "";
}

void captions_write(const Frame *frame, CaptionsDef def, Captions *captions)
{
    Reader reader = reader_of(frame, def.hosts);
    const PartyInfo *party = reader.party;
    const NamedValue values[] = {
        {"title", .text = party->title},
        {"game", .text = game_title(party, party->round)},
        {"next_game", .text = game_title(party, party->next)},
        {"round", .number = party->round},
        {"rounds", .number = party->rounds},
        {"heat", .number = party->heat},
        {"heats", .number = party->heats},
        {"seconds", .number = frame->party_seconds_left > 1 ? frame->party_seconds_left : 1},
        {"guests", .number = party->count},
        {"name", party->you.name, .isolated = def.bidi},
        {"team", .text = room_team_name(frame->room, party->you.team)},
        {"new_team", .text = room_team_name(frame->room, frame->team)},
        {"missing", .number = reader.missing},
        {"missing_name", reader.missing_name, .isolated = def.bidi},
        {"newcomers", .number = party->newcomers},
        {"place", .number = party->you.place},
        {"points", .number = party->you.points},
        {"your_heat", .number = party->you.heat},
        {"winner", reader.ranking->participants[0].name, .isolated = def.bidi},
        {"second", reader.ranking->participants[1].name, .isolated = def.bidi},
        {"winning_team", .text = room_team_name(frame->room, reader.winning_team)},
        {"places", .number = reader.ranking->count},
        {"result_place", .number = reader.own ? reader.own->place : 0},
        {"gain", .number = reader.own ? reader.own->points : 0},
        {"queue_place",
         .number = reader.is_queued ? party->you.queue_place : (int)frame->queue_place},
        {"finalists", .number = party->next_best},
        {"problem", .text = translated(frame->problem)},
        {"scene_banner", .text = frame->status.banner},
        {"scene_detail", .text = frame->status.detail},
        {"scene_action", .text = frame->status.action},
        {0},
    };
    memory_clear(captions, sizeof *captions);
    say(captions->notice, place_change(frame), values);
    if (party->stage == STAGE_NO_PARTY)
        describe_open_room(&reader, values, captions);
    else
        describe_party(&reader, values, captions);
}

void captions_write_points(int points, char caption[CAPTION_SIZE])
{
    caption[0] = '\0';
    say(caption, N_("{points, plural, one {# point} other {# points}}"),
        (NamedValue[]){{"points", .number = points}, {0}});
}
