#include "server/room/party/votes.h"

void votes_clear(Party *party)
{
    memory_clear(party->votes, sizeof party->votes);
    party->ballot++;
}

static bool is_voting(const Party *party)
{
    return party->options.voting && party->phase != PARTY_FINISHED;
}

static uint32_t first_open_round(const Party *party)
{
    return party_is_under_way(party) ? party->round + 1 : 0;
}

static uint32_t earliest_twin(const Party *party, uint32_t round)
{
    uint32_t twin = first_open_round(party);
    while (!round_equal(party_round_at(party, twin), party_round_at(party, round)))
        twin++;
    return twin;
}

/* A final keeps its place in the order, so no round can be brought past one. */
static uint32_t end_of_choices(const Party *party)
{
    uint32_t end = first_open_round(party);
    while (end < party->options.plan.count && party_round_at(party, end)->best == 0)
        end++;
    return end;
}

bool votes_offer(const Party *party, uint32_t round)
{
    return is_voting(party) && round >= first_open_round(party) && round < end_of_choices(party) &&
           earliest_twin(party, round) == round;
}

void votes_heed(Party *party)
{
    uint32_t next = first_open_round(party), count = end_of_choices(party);
    uint32_t votes[MAX_ROUNDS] = {0};
    for (uint32_t round = next; round < count && party->options.voting; round++)
        votes[earliest_twin(party, round)] += party->votes[round];
    uint32_t winner = next;
    for (uint32_t round = next; round < count; round++)
        winner = votes[round] > votes[winner] ? round : winner;
    uint32_t *order = party->run.order, chosen = order[winner];
    memory_move(&order[next + 1], &order[next], (winner - next) * sizeof chosen);
    order[next] = chosen;
    votes_clear(party);
}

Ballot votes_count(Room *room, uint32_t ballot, const uint32_t votes[MAX_ROUNDS])
{
    Party *party = party_of(room);
    if (ballot == party->ballot)
        memory_copy(party->votes, votes, sizeof party->votes);
    return (Ballot){party->ballot, is_voting(party) ? party->options.plan.count : 0,
                    party_is_under_way(party) ? party_round(party)->best : 0};
}
