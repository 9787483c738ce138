#include "server/hub/admission.h"

enum {
    MATURE_TICKS = 40 * TICKS_PER_SECOND,
    /* Whoever sits among bots for so long with no input is only watching them. */
    ONLOOKER_SECONDS = 60,
};

/* Slowing idle games that take less of the core than this would gain nothing. */
#define WORTH_SLOWING 0.03

bool join_is_newcomer(const Session *session, const JoinMessage *join)
{
    return session->room == NULL && (join->token == NULL || join->spectator) &&
           join->host_token == NULL;
}

static uint32_t bots_asked_for(const JoinMessage *join)
{
    const cJSON *bots = cJSON_GetObjectItemCaseSensitive(join->options, "bots");
    return cJSON_IsNumber(bots) ? (uint32_t)bots->valueint : 0;
}

static Newcomer kind_of(const Hub *hub, const Session *session, const JoinMessage *join)
{
    if (name_map_find(&hub->rooms_by_name, session->room_name) != NULL)
        return join->spectator ? NEWCOMER_SPECTATOR : NEWCOMER_PLAYER;
    return join->spectator && !join->hosted && bots_asked_for(join) > 0 ? NEWCOMER_IDLE_ROOM
                                                                        : NEWCOMER_ROOM;
}

bool admission_allows(const Hub *hub, const Session *session, const JoinMessage *join)
{
    if (!join_is_newcomer(session, join) || list_is_empty(&hub->rooms))
        return true;
    return !overload_policy(&hub->overload).refusing &&
           budget_affords(&hub->budget, kind_of(hub, session, join));
}

void admission_note(Hub *hub, const Session *session, bool opened)
{
    uint32_t bots = opened ? session->room->game->options.bots : 0;
    budget_promise(&hub->budget, session->role == ROLE_PLAYER, bots);
}

static bool is_played_in(const Room *room)
{
    const WorldBase *base = room->game->state;
    for (const Player *player = base->players; player < base->players + base->player_count;
         player++) {
        if (room->seated[player->player] != NULL &&
            (room->heads.bots == 0 || player->idle <= ONLOOKER_SECONDS))
            return true;
    }
    return room->hosted;
}

void admission_review(Hub *hub, double now_ms)
{
    double players = 0, young = 0;
    LIST_EACH (node, &hub->rooms) {
        Room *room = LIST_ITEM(node, Room, node);
        room->idle = room->game != NULL && !is_played_in(room);
        if (room->game == NULL || room->idle)
            continue;
        double heads = room->heads.people + room->heads.bots;
        players += heads;
        young += heads * scalar_max(1 - (double)(hub->tick - room->opened_tick) / MATURE_TICKS, 0);
    }
    budget_review(&hub->budget, players > 0 ? young / players : 0, now_ms);
    hub->overload.has_idle_games = hub->budget.shares[WORK_IDLE_GAMES] >= WORTH_SLOWING;
}
