/* What the core tells a guest, from the messages that a server sends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/core/client.h"
#include "clients/core/wording/captions.h"
#include "clients/core/wording/scoreboard.h"
#include "common/scenes.h"
#include "common/sentence.h"
#include "tests/support/test.h"

#define NAMED(name) "\u2068" name "\u2069"
#define PLAN                                                                           \
    "'rounds':3,'plan':[{'world':'breakout','mode':'ring'},{'world':'circles','mode':" \
    "'catch'},{'world':'breakout','mode':'ring'}]"
#define ADA_AND_BO                                                         \
    "'count':2,'guests':[{'guest':0,'name':'Ada','place':1,'points':100}," \
    "{'guest':1,'name':'Bo','place':2,'points':20}]"
#define CROWD "'count':1000,'guests':[{'place':1,'points':100}]"
#define AS_ADA "'you':{'guest':0,'name':'Ada','place':1,'points':100}"
#define AS_BO "'you':{'guest':1,'name':'Bo','place':2,'points':20}"

static Client *client;
static Frame frame; /* a copy, so that a test can stand in for the game's picture */
static Captions captions;
static int votes_sent;
static char last_sent[MAX_SENT_TEXT + 1]; /* pings aside */

static void run_commands(void)
{
    static const char VOTE[] = "{\"type\":\"vote\",\"round\":2}";
    for (Command command; client_next_command(client, &command);) {
        if (command.kind == COMMAND_OPEN)
            client_opened(client, 0);
        else if (command.kind == COMMAND_SEND_TEXT && command.message.size == strlen(VOTE))
            votes_sent += memory_equal(command.message.data, VOTE, strlen(VOTE));
        if (command.kind == COMMAND_SEND_TEXT &&
            memmem(command.message.data, command.message.size, "ping", 4) == NULL)
            snprintf(last_sent, sizeof last_sent, "%.*s", (int)command.message.size,
                     command.message.data);
    }
}

static void look(void)
{
    frame = *client_advance(client, 0);
    frame.scene = SCENES[0];
    captions_write(&frame, (CaptionsDef){.hosts = frame.host_token[0] != '\0', .bidi = true},
                   &captions);
    run_commands();
}

/* Single quotes stand for double ones. */
static void hear(const char *type, const char *members)
{
    static char message[MAX_SERVER_MESSAGE];
    snprintf(message, sizeof message, "{'type':'%s'%s%s}", type, *members ? "," : "", members);
    for (char *quote = message; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    client_received(client, bytes_of_string(message), true, 0);
    look();
}

static void join(const char *welcome)
{
    client_connect(client, &(ClientDef){0}, 0);
    run_commands();
    hear("welcome", welcome);
    votes_sent = 0;
}

static void join_party(void)
{
    join("'party':true,'guest':1,'tick':600");
}

/* "place name tag score +gain", without what a row lacks, and the rows set off by commas. */
static const char *rows_of(void (*list)(const Frame *, Scoreboard *))
{
    static Scoreboard board;
    static char rows[1024];
    list(&frame, &board);
    Text text = TEXT_IN(rows);
    for (const ScoreRow *row = board.rows; row < board.rows + board.count; row++) {
        NamedValue values[] = {{"place", .number = row->place},
                               {"score", .number = (int)row->score},
                               {"gain", .number = row->gain},
                               {0}};
        text_add(&text, row > board.rows ? "," : "");
        sentence_add(&text, row->place > 0 ? "{place}" : "", values);
        sentence_add(&text, row->name, values);
        sentence_add(&text, row->tag, values);
        sentence_add(&text, row->score != NO_SCORE ? "{score}" : "", values);
        sentence_add(&text, row->gain != NO_SCORE ? "+{gain}" : "", values);
    }
    return rows;
}

TEST(numbers_are_grouped_and_ordinals_mind_the_teens)
{
    static const struct {
        int number;
        const char *words;
    } CASES[] = {{1, "1st"},     {2, "2nd"},          {3, "3rd"},
                 {4, "4th"},     {11, "11th"},        {13, "13th"},
                 {21, "21st"},   {112, "112th"},      {1002, "1,002nd"},
                 {999, "999th"}, {20030, "20,030th"}, {INT32_MAX, "2,147,483,647th"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char words[32];
        Text text = TEXT_IN(words);
        sentence_add(&text, "{n, ordinal}", (NamedValue[]){{"n", .number = CASES[i].number}, {0}});
        assert_string_equal(words, CASES[i].words);
    }
}

TEST(a_plural_takes_the_first_form_that_fits)
{
    static const char *const WORDS[] = {"#: none.", "#: 1 star for Ada.", "#: 2 stars for Ada."};
    char words[32];
    for (int n = 0; n < (int)COUNT_OF(WORDS); n++) {
        SAY(words, "#: {n, plural, =0 {none} one {# star for {name}} other {# stars for {name}}}.",
            {"n", .number = n}, {"name", .text = "Ada"});
        assert_string_equal(words, WORDS[n]);
    }
    SAY(words, "{n}{unknown} {n, plural, one {", {"n", .number = -1200});
    assert_string_equal(words, "-1,200 ");
}

TEST(the_waiting_room_greets_a_guest_and_takes_no_name_for_a_pattern)
{
    join_party();
    hear("party", "'phase':'waiting','count':1,'title':'{round} club',"
                  "'you':{'guest':1,'name':'{points}','team':1}");
    assert_string_equal(captions.headline, "{round} club");
    assert_string_equal(captions.guest_count, "1 guest");
    assert_string_equal(captions.detail,
                        "You are in, " NAMED("{points}") "! You are in team Orange.");
    assert_string_equal(captions.status, "The host starts the party.");
    assert_string_equal(captions.action, "");
}

TEST(an_intro_tells_everyone_their_part_and_a_guest_their_place)
{
    static const char *const CASES[][4] = {
        {"'heats':1,'you':{'guest':1,'heat':1,'seated':true}", "Round 1 of 3", "You play now!", ""},
        {"'heats':4,'you':{'guest':1,'heat':2,'seated':true,'place':1}", "Round 1 of 3",
         "You play now, at table 2!", "Table 2"},
        {"'heats':42," CROWD ",'you':{'guest':1,'heat':7,'seated':true,'place':212}",
         "Round 1 of 3", "You play now, at table 7!", "212th of 1,000 · Table 7"},
        {"'heats':4", "Round 1 of 3", "", ""},
        {"'heats':4,'next':2,'you':{'guest':1}", "Round 1 of 3", "You play from the next round.",
         ""},
        {"'best':8," CROWD ",'you':{'guest':1,'seated':true,'place':3,'team':0}", "The final",
         "You are in the final!", "3rd of 1,000"},
        {"'best':8," CROWD ",'you':{'guest':1,'place':9}", "The final",
         "Pick a finalist to cheer for!", "9th of 1,000"},
        {"'best':8", "The final", "", ""},
    };
    join_party();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char party[512];
        snprintf(party, sizeof party, "'phase':'playing','stage':'intro','round':1,%s,%s", PLAN,
                 CASES[i][0]);
        hear("party", party);
        assert_string_equal(captions.progress, CASES[i][1]);
        assert_string_equal(captions.detail, CASES[i][2]);
        assert_string_equal(captions.own_place, CASES[i][3]);
        assert_string_equal(captions.headline, "Ring");
    }
    hear("party", "'phase':'playing','stage':'intro','heats':4,'until':660");
    assert_string_equal(captions.status, "Everybody plays at once, at 4 tables. Starting in 1…");
}

TEST(a_table_that_is_done_waits_for_the_others)
{
    join("'party':true,'guest':1,'role':'player','player':0");
    hear("party", "'phase':'playing','stage':'play','heats':2,'heat_over':true");
    assert_string_equal(captions.headline, "Your table is done");
    assert_string_equal(captions.detail, "The points come when all tables have finished.");
}

TEST(a_game_that_a_fault_has_ended_says_so)
{
    join("'party':true,'guest':1,'role':'player','player':0");
    hear("party", "'phase':'playing','stage':'play','heats':2,'heat_over':true,'heat_failed':true");
    assert_string_equal(captions.headline, "Stopped by an error in the game");
    hear("party", "'phase':'results','result':{'kind':'together','skipped':true,'failed':true}");
    assert_string_equal(captions.headline, "Stopped by an error in the game");
}

TEST(whoever_finds_the_party_full_is_told_their_place_in_line_and_when_they_are_in)
{
    static const char FULL[] =
        "The party is full. You are 3rd in line, and join when a place is free.";
    join_party();
    hear("party", "'phase':'finished'," ADA_AND_BO ",'you':{'guest':7,'queue_place':3}");
    assert_string_equal(captions.detail, FULL);
    assert_string_equal(captions.own_place, "3rd in line");
    assert_string_equal(captions.seat_action, "");
    assert_string_equal(rows_of(scoreboard_of_party), "1 Ada 100");
    hear("party", "'phase':'playing','stage':'play','you':{'guest':7,'queue_place':3}");
    assert_string_equal(captions.status, FULL);
    hear("welcome", "'party':true,'guest':7,'reason':'admitted'");
    assert_string_equal(captions.notice, "A place came free. You are in!");
}

TEST(after_a_round_at_many_tables_a_guest_hears_of_theirs_and_the_hall_of_the_leaders)
{
    static const char *const CASES[][2] = {
        {AS_BO, "You win your table!"},
        {"'locked':false", NAMED("Ada") " leads"},
        {"'team_points':[50,70]", "Team Orange leads"},
    };
    join_party();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char party[512];
        snprintf(party, sizeof party,
                 "'phase':'results','heat':2,'heats':3,'next':2,'plan':[{},{'best':8}],%s,%s,"
                 "'result':{'places':[{'place':1,'guest':1,'name':'Bo'}]}",
                 ADA_AND_BO, CASES[i][0]);
        hear("party", party);
        assert_string_equal(captions.headline, CASES[i][1]);
        assert_string_equal(captions.result_title, "Table 2 of 3");
        assert_string_equal(captions.status, "The final for the best 8 when the host is ready.");
    }
}

TEST(everyone_is_told_what_they_wait_for)
{
    static const char *const CASES[][4] = {
        {"'next':2,'until':721", "Catch in 3…", "Catch in 3…", "Next round"},
        {"'next':2,'until':500", "Catch in 1…", "Catch in 1…", "Next round"},
        {"'next':2", "Catch when the host is ready.", "Catch when you are ready.", "Next round"},
        {"'next':0,'until':660", "The podium in 1…", "The podium in 1…", "To the podium"},
        {"'next':2,'until':720,'voting':true,'choices':[2,3]", "Next round in 2…",
         "Next round in 2…", "Next round"},
        {"'next':2,'paused':true", "The host has paused the party.",
         "The host has paused the party.", "Next round"},
        {"'next':2,'deserted':true", "Waiting for the guests to come back.",
         "Waiting for the guests to come back.", "Next round"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (int hosts = 0; hosts <= 1; hosts++) {
            char party[512];
            snprintf(party, sizeof party, "'phase':'results','round':1,%s,%s", PLAN, CASES[i][0]);
            join(hosts ? "'party':true,'tick':600,'host_token':'h'" : "'party':true,'tick':600");
            hear("party", party);
            assert_string_equal(captions.status, CASES[i][1 + hosts]);
            assert_string_equal(captions.action, hosts ? CASES[i][3] : "");
        }
    }
}

TEST(a_game_without_a_clock_has_the_partys_and_a_pause_says_why)
{
    join_party();
    hear("party", "'phase':'playing','stage':'play','until':1201");
    assert_int_equal(frame.seconds_left, 11);
    hear("party", "'phase':'playing','stage':'play','paused':true");
    assert_string_equal(captions.headline, "Paused");
    assert_string_equal(captions.detail, "The host has paused the party.");
}

TEST(a_heats_result_gives_the_winner_the_gain_and_the_standing)
{
    join_party();
    hear("party", "'phase':'results','round':1,'heat':1,'heats':1,'next':2," PLAN "," ADA_AND_BO
                  "," AS_BO ",'result':{'kind':'places','places':["
                  "{'place':1,'player':1,'guest':0,'name':'Ada','score':9,'points':100},"
                  "{'place':2,'player':2,'name':'Chip','bot':true,'score':5},"
                  "{'place':3,'player':0,'guest':1,'name':'Bo','score':0,'points':20}]}");
    assert_string_equal(captions.headline, NAMED("Ada") " wins!");
    assert_string_equal(captions.detail,
                        "3rd place: +20 points. Overall you are 2nd of 2, with 20 points.");
    assert_string_equal(captions.result_title, "This round");
    assert_string_equal(rows_of(scoreboard_of_result), "1 Ada 9 +100, 3 Bo you 0 +20");
    assert_string_equal(rows_of(scoreboard_of_party), "1 Ada 100, 2 Bo you 20");
}

TEST(the_podium_names_its_winners)
{
    static const char *const CASES[][3] = {
        {ADA_AND_BO "," AS_BO, NAMED("Ada") " wins!", "You came 2nd of 2, with 20 points."},
        {ADA_AND_BO "," AS_ADA, "You win the party!", "You came 1st of 2, with 100 points."},
        {ADA_AND_BO ",'you':{'guest':2,'place':3}", NAMED("Ada") " wins!", ""},
        {ADA_AND_BO ",'tiebreak':'score'", NAMED("Ada") " wins!",
         "A tie on points: " NAMED("Ada") " is first on game scores."},
        {ADA_AND_BO ",'tiebreak':'lot'", NAMED("Ada") " wins!",
         "A tie on points and scores: " NAMED("Ada") " is first by lot."},
        {ADA_AND_BO ",'team_points':[20,100.4]", "Team Orange wins!", ""},
        {ADA_AND_BO ",'team_points':[60,20,60]", "The teams draw!", ""},
        {"'guests':[{'name':'Ada','place':1,'points':60},{'name':'Bo','place':1}]",
         NAMED("Ada") " and " NAMED("Bo") " win!", ""},
        {"'guests':[{'place':1,'points':60},{'place':1},{'place':1}]", "A shared first place!", ""},
        {"'guests':[{'guest':1,'place':1}],'you':{'guest':1,'place':1}", "No results",
         "Nobody played, or the host deleted the results."},
    };
    join_party();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char party[512];
        snprintf(party, sizeof party, "'phase':'finished',%s", CASES[i][0]);
        hear("party", party);
        assert_string_equal(captions.headline, CASES[i][1]);
        assert_string_equal(captions.detail, CASES[i][2]);
    }
}

TEST(the_podium_says_when_its_link_will_not_last_or_is_gone)
{
    join_party();
    hear("party", "'phase':'finished','results_id':'a'," ADA_AND_BO);
    assert_string_equal(captions.status, "");
    hear("party", "'phase':'finished','results_id':'a','results_temporary':true," ADA_AND_BO);
    assert_string_equal(captions.status, "The results link ends when this server stops.");
    for (int message = 0; message < 2; message++) {
        hear("party", "'phase':'finished','results_temporary':true");
        assert_string_equal(captions.headline, "Results deleted");
        assert_string_equal(captions.detail, "The host has deleted the results and the replays.");
    }
    join_party();
    hear("party", "'phase':'finished'");
    assert_string_equal(captions.detail, "Nobody played, or the host deleted the results.");
}

TEST(standings_include_a_reader_who_is_not_among_the_first)
{
    join_party();
    hear("party", "'phase':'finished','team_points':[20,100]," ADA_AND_BO
                  ",'you':{'guest':7,'name':'Cy','place':30,'points':1}");
    assert_string_equal(rows_of(scoreboard_of_party),
                        "Orange 100, Blue 20, 1 Ada 100, 30 Cy you 1");
}

TEST(saved_standings_name_no_winner_until_they_are_final)
{
    client_create(client);
    client_read_standings(
        client, bytes_of_string("{\"guests\":[{\"name\":\"Ada\",\"place\":1,\"points\":60}]}"));
    look();
    assert_string_equal(captions.headline, "The standings so far");
    assert_string_equal(captions.status, "");
    assert_string_equal(rows_of(scoreboard_of_party), "1 Ada 60");
}

TEST(a_hosts_list_of_every_guest_is_read_whole)
{
    static char party[MAX_SERVER_MESSAGE - 32];
    Text text = TEXT_IN(party);
    text_add(&text, "'guests':[");
    for (int guest = 0; guest < MAX_LISTED; guest++) {
        char entry[256];
        snprintf(entry, sizeof entry,
                 "%s{'guest':%d,'name':'Guest %d','points':%d,'place':%d,'connected':true,"
                 "'seated':true,'player':0,'team':0,'heat':1,'host':true}",
                 guest > 0 ? "," : "", guest, guest, MAX_LISTED - guest, guest + 1);
        text_add(&text, entry);
    }
    text_add(&text, "],'count':1024,'phase':'finished'");
    join_party();
    hear("party", party);
    assert_string_equal(captions.guest_count, "1,024 guests");
    assert_string_equal(frame.room->party.ranking.participants[1023].name, "Guest 1023");
}

/* Guests A, B, C and so on, with these places in the standings and in a result. */
static void hear_places(const char *places)
{
    char rows[1024], party[2400];
    Text text = TEXT_IN(rows);
    size_t count = string_length(places);
    for (size_t i = 0; i < count; i++) {
        char row[64];
        snprintf(row, sizeof row, "%s{'name':'%c','place':%c,'points':1}", i > 0 ? "," : "",
                 (char)('A' + i), places[i]);
        text_add(&text, row);
    }
    snprintf(party, sizeof party,
             "'phase':'results','count':%zu,'last_place':%c,'guests':[%s],'result':{'places':[%s]}",
             count, places[count - 1], rows, rows);
    hear("party", party);
}

TEST(a_partys_lists_name_the_better_half_and_never_who_is_last)
{
    static const struct {
        const char *places;
        int named;
    } CASES[] = {{"1", 1},    {"12", 1},   {"11", 2},    {"123", 1},    {"113", 2},
                 {"1234", 2}, {"1222", 1}, {"12345", 3}, {"123333", 2}, {"111111111111", 10}};
    static Scoreboard board;
    join_party();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        hear_places(CASES[i].places);
        scoreboard_of_party(&frame, &board);
        assert_int_equal(board.count, CASES[i].named);
        scoreboard_of_result(&frame, &board);
        assert_int_equal(board.count, CASES[i].named);
    }
}

TEST(a_vote_is_among_different_games_and_outlasts_a_reconnection_but_not_its_ballot)
{
    join_party();
    hear("party", "'voting':true,'choices':[1,3]," PLAN);
    assert_int_equal(frame.room->party.choice_count, 0);
    hear("party", "'voting':true,'choices':[1,2,3]," PLAN);
    assert_int_equal(frame.room->party.choice_count, 2);
    client_vote(client, 2);
    hear("party", PLAN);
    assert_int_equal(votes_sent, 1);

    client_closed(client, CLOSE_ABNORMAL, 0);
    client_retry(client, 0);
    run_commands();
    hear("welcome", "'party':true,'guest':1");
    hear("party", PLAN);
    assert_int_equal(votes_sent, 2);
    assert_int_equal(frame.vote, 2);
    hear("party", "'ballot':1," PLAN);
    assert_int_equal(frame.vote, 0);
}

TEST(an_open_rooms_result_is_worded_for_the_reader)
{
    static const char *const CASES[][4] = {
        {"'kind':'places','places':[{'place':1,'guest':5},{'place':2}]", "You win!", "",
         "Play again"},
        {"'kind':'places','places':[{'place':1,'player':1,'guest':4,'name':'Cy'}]",
         NAMED("Cy") " wins!", "", "Play again"},
        {"'kind':'places','places':[{'place':1,'name':'Al'},{'place':1,'name':'Cy'},"
         "{'place':3,'guest':5}]",
         NAMED("Al") " and " NAMED("Cy") " win!", "You came 3rd of 3.", "Play again"},
        {"'kind':'places','places':[{'place':1},{'place':1,'guest':5}]", "A draw", "",
         "Play again"},
        {"'kind':'teams','winning_team':0", "Team Blue wins!", "", "Play again"},
        {"'kind':'teams','winning_team':0,'places':[{'guest':5,'team':0}]", "Team Blue wins!",
         "Your team won!", "Play again"},
        {"'kind':'teams','winning_team':0,'places':[{'guest':5,'team':1}]", "Team Blue wins!",
         "Your team lost.", "Play again"},
        {"'kind':'teams'", "A draw", "", "Play again"},
        {"'kind':'together','won':true,'places':[{'guest':5}]", "You win!", "", "Play again"},
        {"'kind':'together','won':true", "Victory!", "", "Play again"},
        {"'kind':'together'", "Game over", "", "Try again"},
        {"'kind':'places','abandoned':true,'places':[{'place':1,'name':'Cy'},{'place':2,'guest':5}"
         "]",
         "Ended early", "The game has no winner.", "Play again"},
    };
    join("'role':'player','player':1,'guest':5");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        hear("outcome", CASES[i][0]);
        assert_string_equal(captions.headline, CASES[i][1]);
        assert_string_equal(captions.detail, CASES[i][2]);
        assert_string_equal(captions.action, CASES[i][3]);
    }
    assert_string_equal(rows_of(scoreboard_of_result), "Cy 0, you 0");
    hear("outcome",
         "'kind':'teams','team_scores':[6,8],'other_scores':[0,3],'replay':'r','places':["
         "{'name':'Al','team':0,'score':6,'guest':5},"
         "{'name':'Cy','team':1,'score':5,'guest':4,'left':true}]");
    assert_string_equal(rows_of(scoreboard_of_result),
                        "Orange 8, Blue 6, Cy left 5, Other points 3, Al you 6");
    assert_string_equal(frame.replay, "r");
    hear("outcome_over", "");
    assert_string_equal(captions.headline, "");
    assert_string_equal(rows_of(scoreboard_of_result), "");
}

TEST(a_heat_that_the_host_ends_early_has_a_winner)
{
    join_party();
    hear("party", "'phase':'results','you':{'guest':1},'result':{'kind':'teams','abandoned':true,"
                  "'winning_team':1,'places':[{'guest':1,'team':1,'points':80}]}");
    assert_string_equal(captions.headline, "Team Orange wins!");
    assert_string_equal(captions.detail, "Your team won! +80 points.");
}

TEST(whoever_joins_at_the_podium_waits_and_is_in_no_standings)
{
    join_party();
    hear("party", "'phase':'finished','team_points':[20,100]," ADA_AND_BO
                  ",'you':{'guest':7,'name':'Cy','team':0,'next_run':true}");
    assert_string_equal(captions.detail,
                        "You are in, " NAMED("Cy") "! You play when the host starts again.");
    assert_string_equal(rows_of(scoreboard_of_party), "Orange 100, Blue 20, 1 Ada 100");
    hear("party", "'phase':'finished','others':[{'connected':true},{'connected':false}]");
    assert_string_equal(captions.status, "1 new guest is waiting.");
}

TEST(a_host_is_told_who_is_away_before_the_start)
{
    join("'party':true,'host_token':'h'");
    hear("party", "'count':2,'present':1,'guests':[{'name':'Al','connected':false},{'name':'Bo'}]");
    assert_string_equal(captions.status, NAMED("Al") " is away, and can join in after the start.");
    hear("party", "'count':30,'present':18");
    assert_string_equal(captions.status, "12 guests are away. They can join in after the start.");
}

TEST(a_move_to_another_team_is_told_once_the_new_team_is_known)
{
    join_party();
    hear("party", "'you':{'guest':1,'team':0}");
    hear("welcome", "'party':true,'guest':1,'reason':'team'");
    assert_string_equal(captions.notice, "");
    hear("party", "'you':{'guest':1,'team':1}");
    assert_string_equal(captions.notice, "To keep the teams even, you are now in team Orange.");
    assert_int_equal(client_advance(client, 11000)->place_change, PLACE_UNCHANGED);
}

static void lose_token(const char *welcome)
{
    join(welcome);
    client_closed(client, CLOSE_ABNORMAL, 0);
    client_retry(client, 0);
    run_commands();
    assert_non_null(strstr(last_sent, "\"token\":\"old\""));
    hear("error", "'code':'bad_token'");
}

TEST(a_place_is_called_lost_only_if_the_room_has_refused_its_token)
{
    join("'role':'player','player':0,'guest':1,'token':'old'");
    hear("welcome", "'role':'player','player':0,'guest':1,'token':'new'");
    assert_string_equal(captions.notice, "");

    lose_token("'role':'player','player':0,'guest':1,'token':'old'");
    hear("welcome", "'role':'player','player':0,'guest':1,'token':'new'");
    assert_int_equal(frame.place_change, PLACE_SEAT_LOST);

    lose_token("'waiting':true,'guest':1,'token':'old'");
    hear("welcome", "'waiting':true,'guest':1,'token':'new'");
    assert_string_equal(captions.notice,
                        "Your place in line could not be kept while you were away.");
}

TEST(a_guest_whom_the_party_has_forgotten_watches_until_they_choose_to_play)
{
    lose_token("'party':true,'guest':1,'token':'old'");
    assert_non_null(strstr(last_sent, "\"role\":\"spectator\""));
    hear("welcome", "'party':true");
    assert_string_equal(frame.problem_code, "forgotten");
    assert_string_equal(captions.notice, "");

    join("'party':true,'guest':1,'token':'old'");
    hear("welcome", "'party':true,'reason':'reset'");
    hear("welcome", "'party':true,'reason':'round'");
    assert_string_equal(frame.problem_code, "forgotten");
    client_take_seat(client, "Cy");
    hear("welcome", "'party':true,'guest':2,'token':'new'");
    assert_string_equal(frame.problem_code, "");
}

TEST(a_partys_token_costs_no_seat_in_an_open_room_of_its_name)
{
    lose_token("'party':true,'guest':1,'token':'old'");
    hear("welcome", "");
    assert_non_null(strstr(last_sent, "\"role\":\"player\""));
}

TEST(a_room_that_waits_says_for_whom_and_only_the_ready_start_it_for_all)
{
    static const char *const CASES[][4] = {
        {"{'player':1},{'player':2,'bot':true,'ready':true}",
         "Invite your friends first, or start without them.", "Start now", "{\"type\":\"ready\"}"},
        {"{'player':1},{'player':2}", "The game starts when everyone is ready.", "Ready",
         "{\"type\":\"ready\"}"},
        {"{'player':1},{'player':2,'ready':true}", "Everyone else is ready.", "Start now",
         "{\"type\":\"ready\"}"},
        {"{'player':1,'ready':true},{'player':2,'name':'Bo'}", "Waiting for " NAMED("Bo") ".",
         "Start now", "{\"type\":\"ready\",\"all\":true}"},
    };
    join("'role':'player','player':1");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char roster[256];
        snprintf(roster, sizeof roster, "'unstarted':true,'players':[%s]", CASES[i][0]);
        hear("roster", roster);
        assert_string_equal(captions.detail, CASES[i][1]);
        assert_string_equal(captions.action, CASES[i][2]);
        last_sent[0] = '\0';
        client_act(client);
        run_commands();
        assert_string_equal(last_sent, CASES[i][3]);
    }
}

TEST(whoever_has_no_seat_is_told_why)
{
    join("'waiting':true");
    hear("queue", "'place':12");
    assert_string_equal(captions.status, "Every seat is taken. You are 12th in line.");
    assert_string_equal(captions.seat_action, "");
    hear("queue", "'place':1");
    assert_string_equal(captions.status, "Every seat is taken. The next free one is yours.");
    hear("welcome", "'reason':'idle'");
    assert_string_equal(captions.status,
                        "You were away in a full room, so someone else has your seat.");
    assert_string_equal(captions.seat_action, "Wait for a seat");
    hear("roster", "'free':1");
    assert_string_equal(captions.seat_action, "Take a seat");
}

TEST(equal_scores_in_a_game_share_a_place)
{
    join("'role':'player','player':1");
    hear("roster", "'players':[{'player':0,'name':'Ada'},{'player':1,'connected':true},"
                   "{'player':2,'bot':true,'name':'Chip'}]");
    assert_string_equal(rows_of(scoreboard_of_game), "Ada away, You you, Chip bot");
    frame.status.scored = true;
    frame.standings[0].score = frame.standings[1].score = 7;
    assert_string_equal(rows_of(scoreboard_of_game), "1 Ada away 7, 1 You you 7, 3 Chip bot 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_grouped_and_ordinals_mind_the_teens),
        cmocka_unit_test(a_plural_takes_the_first_form_that_fits),
        cmocka_unit_test(the_waiting_room_greets_a_guest_and_takes_no_name_for_a_pattern),
        cmocka_unit_test(an_intro_tells_everyone_their_part_and_a_guest_their_place),
        cmocka_unit_test(a_table_that_is_done_waits_for_the_others),
        cmocka_unit_test(a_game_that_a_fault_has_ended_says_so),
        cmocka_unit_test(
            whoever_finds_the_party_full_is_told_their_place_in_line_and_when_they_are_in),
        cmocka_unit_test(
            after_a_round_at_many_tables_a_guest_hears_of_theirs_and_the_hall_of_the_leaders),
        cmocka_unit_test(everyone_is_told_what_they_wait_for),
        cmocka_unit_test(a_game_without_a_clock_has_the_partys_and_a_pause_says_why),
        cmocka_unit_test(a_heats_result_gives_the_winner_the_gain_and_the_standing),
        cmocka_unit_test(the_podium_names_its_winners),
        cmocka_unit_test(the_podium_says_when_its_link_will_not_last_or_is_gone),
        cmocka_unit_test(standings_include_a_reader_who_is_not_among_the_first),
        cmocka_unit_test(saved_standings_name_no_winner_until_they_are_final),
        cmocka_unit_test(a_hosts_list_of_every_guest_is_read_whole),
        cmocka_unit_test(a_partys_lists_name_the_better_half_and_never_who_is_last),
        cmocka_unit_test(
            a_vote_is_among_different_games_and_outlasts_a_reconnection_but_not_its_ballot),
        cmocka_unit_test(an_open_rooms_result_is_worded_for_the_reader),
        cmocka_unit_test(a_heat_that_the_host_ends_early_has_a_winner),
        cmocka_unit_test(whoever_joins_at_the_podium_waits_and_is_in_no_standings),
        cmocka_unit_test(a_host_is_told_who_is_away_before_the_start),
        cmocka_unit_test(a_move_to_another_team_is_told_once_the_new_team_is_known),
        cmocka_unit_test(a_place_is_called_lost_only_if_the_room_has_refused_its_token),
        cmocka_unit_test(a_guest_whom_the_party_has_forgotten_watches_until_they_choose_to_play),
        cmocka_unit_test(a_partys_token_costs_no_seat_in_an_open_room_of_its_name),
        cmocka_unit_test(a_room_that_waits_says_for_whom_and_only_the_ready_start_it_for_all),
        cmocka_unit_test(whoever_has_no_seat_is_told_why),
        cmocka_unit_test(equal_scores_in_a_game_share_a_place),
    };
    client = client_create(malloc(client_size()));
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(client);
    return failures;
}
