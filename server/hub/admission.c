#include "server/hub/admission.h"

#include "common/scalar.h"
#include "common/sentence.h"
#include "server/hub/session.h"
#include "server/hub/state.h"
#include "server/room/room.h"

enum {
    MATURE_TICKS = 40 * TICKS_PER_SECOND,
};

/* Slowing idle games that take less of the core than this would gain nothing. */
#define WORTH_SLOWING 0.03

static Newcomer kind_of(const JoinMessage *join, bool opens_room)
{
    if (!opens_room)
        return join->spectator ? NEWCOMER_SPECTATOR : NEWCOMER_PLAYER;
    const cJSON *bots = cJSON_GetObjectItemCaseSensitive(join->options, "bots");
    bool has_bots = cJSON_IsNumber(bots) && bots->valueint > 0;
    return join->spectator && !join->hosted && has_bots ? NEWCOMER_IDLE_ROOM : NEWCOMER_ROOM;
}

bool admission_check(Session *session, const JoinMessage *join, double now_ms)
{
    const Hub *hub = session->hub;
    bool opens_room = hub_room_named(hub, session->room_name) == NULL;
    if (!list_is_empty(&hub->awake) && (overload_policy(&hub->overload).refusing ||
                                        !budget_affords(&hub->budget, kind_of(join, opens_room))))
        session_refuse(session, REFUSAL_OVERLOAD, "server_full",
                       N_("The server is too busy for anyone new. Try again in a moment."));
    else if (hub->def.has_memory != NULL &&
             !hub->def.has_memory(hub->def.context, opens_room, now_ms))
        session_refuse(session, REFUSAL_MEMORY, "server_full",
                       N_("The server has no memory left for anyone new. Try again later."));
    else
        return true;
    return false;
}

void admission_note(const Session *session, uint32_t bots)
{
    budget_promise(&session->hub->budget, viewer_plays(session->viewer), bots);
}

void admission_review(Hub *hub, double now_ms)
{
    double players = 0, young = 0;
    LIST_EACH (node, &hub->awake) {
        HubRoom *room = LIST_ITEM(node, HubRoom, awake);
        room->idle = room->room != NULL && !room_is_played_in(room->room);
        if (room->room == NULL || room->idle)
            continue;
        Headcount count = room_headcount(room->room);
        double heads = count.people + count.bots;
        players += heads;
        young += heads * scalar_max(1 - (double)(hub->tick - room->opened_tick) / MATURE_TICKS, 0);
    }
    budget_review(&hub->budget, players > 0 ? young / players : 0, now_ms);
    hub->overload.has_idle_games = hub->budget.shares[WORK_IDLE_GAMES] >= WORTH_SLOWING;
}
