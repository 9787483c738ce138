#include "clients/core/net/roster.h"

static uint32_t score_of(const void *state, int player)
{
    const Player *seat = state != NULL ? world_player(state, player) : NULL;
    return seat != NULL ? seat->score : 0;
}

/* Sorts the seated players by score, and ties by player number. */
static uint32_t rank(const SeatList *roster, const void *state, int order[MAX_SEATS])
{
    uint32_t scores[MAX_SEATS];
    uint32_t count = 0;
    for (int player = 0; player < MAX_SEATS; player++) {
        if (!roster->players[player].seated)
            continue;
        scores[player] = score_of(state, player);
        uint32_t place = count++;
        for (; place > 0 && scores[order[place - 1]] < scores[player]; place--)
            order[place] = order[place - 1];
        order[place] = player;
    }
    return count;
}

static void rank_teams(const Contest *contest, Frame *frame)
{
    const Team *teams =
        frame->status.whole_teams != NULL ? frame->status.whole_teams : contest->teams;
    for (uint32_t team = 0; team < contest->team_count; team++) {
        uint32_t score = teams[team].score;
        uint32_t place = frame->team_count++;
        for (; place > 0 && frame->teams[place - 1].score < score; place--)
            frame->teams[place] = frame->teams[place - 1];
        frame->teams[place] = (TeamStanding){(int32_t)team, colour_of_team((int)team), score,
                                             room_team_name(frame->room, (int)team)};
    }
}

void roster_report(const SeatList *roster, const void *state, Frame *frame)
{
    int order[MAX_SEATS];
    frame->standing_count = rank(roster, state, order);
    for (uint32_t place = 0; place < frame->standing_count; place++) {
        const RosterEntry *entry = &roster->players[order[place]];
        Standing *standing = &frame->standings[place];
        standing->player = order[place];
        standing->team = state != NULL ? world_team(state, order[place]) : NO_TEAM;
        standing->colour = standing->team != NO_TEAM ? colour_of_team(standing->team)
                                                     : colour_of_player(order[place]);
        standing->score = score_of(state, order[place]);
        standing->bot = entry->bot;
        standing->connected = entry->connected;
        standing->ready = entry->ready;
        memory_copy(standing->name, entry->name, string_length(entry->name) + 1);
    }
    frame->team_count = 0;
    if (state != NULL)
        rank_teams(&((const WorldBase *)state)->contest, frame);
    frame->spectators = roster->spectators;
    frame->unstarted = roster->unstarted;
    frame->seats = roster->seats;
    frame->free_seats = roster->free_seats;
}

void roster_translate_bot(char name[NAME_SIZE])
{
    static const char START[] = "Bot ";
    if (string_length(name) < sizeof START || !memory_equal(name, START, sizeof START - 1))
        return;
    int number = 0;
    for (const char *digit = name + sizeof START - 1; *digit != '\0'; digit++) {
        if (*digit < '0' || *digit > '9' || number > MAX_SEATS)
            return;
        number = 10 * number + *digit - '0';
    }
    Text text = text_in(name, NAME_SIZE);
    sentence_add(&text, N_("Bot {number}"), (NamedValue[]){{"number", .number = number}, {0}});
}
