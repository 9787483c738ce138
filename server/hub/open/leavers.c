#include "server/hub/open/leavers.h"

#include "server/base/allocate.h"
#include "server/hub/room.h"

static void reserve(OpenRoom *open, uint32_t count)
{
    open->leavers = reallocate(open->leavers, (count + 1) * sizeof *open->leavers);
}

void leavers_add(Room *room, int seat)
{
    OpenRoom *open = room->open;
    const Sitter *sitter = &open->sitters[seat];
    Leaver leaver = {sitter->identity, room_placing(room, seat), sitter->banked};
    leaver.placing.left = true;
    if (leaver.placing.score == 0 || room->game_id[0] == '\0')
        return;
    if (open->leaver_count < MAX_LEAVERS) {
        reserve(open, open->leaver_count);
        open->leavers[open->leaver_count++] = leaver;
        return;
    }
    Leaver *least = open->leavers;
    for (Leaver *other = least; other < open->leavers + MAX_LEAVERS; other++)
        least = other->placing.score < least->placing.score ? other : least;
    if (least->placing.score < leaver.placing.score)
        *least = leaver;
}

static uint32_t index_of(const OpenRoom *open, const Digest *identity)
{
    uint32_t i = 0;
    while (i < open->leaver_count && !digest_matches(&open->leavers[i].identity, identity))
        i++;
    return i;
}

bool leavers_include(const OpenRoom *open, const Digest *identity)
{
    return index_of(open, identity) < open->leaver_count;
}

/* Not by world_add_score, for their team has kept these points. */
static void raise_score(Room *room, int seat, uint32_t score)
{
    WorldBase *base = room->game->state;
    Player *player = &base->players[world_player_index(base, seat)];
    if (player->score < score)
        player->score = score;
}

void leavers_return(Room *room, int seat)
{
    OpenRoom *open = room->open;
    uint32_t i = index_of(open, &open->sitters[seat].identity);
    if (i == open->leaver_count)
        return;
    raise_score(room, seat, open->leavers[i].placing.score);
    open->sitters[seat].banked = open->leavers[i].banked;
    ARRAY_REMOVE(open->leavers, open->leaver_count, i);
}

void leavers_add_to_result(const Room *room, GameResult *result)
{
    for (uint32_t i = 0; i < room->open->leaver_count; i++)
        game_result_add(result, room->open->leavers[i].placing);
}

void leavers_bank(Room *room)
{
    OpenRoom *open = room->open;
    const WorldBase *base = room->game->state;
    for (uint32_t i = 0; i < base->player_count; i++)
        open->sitters[base->players[i].player].banked = base->players[i].score;
    for (uint32_t i = 0; i < open->leaver_count; i++)
        open->leavers[i].banked = open->leavers[i].placing.score;
}

void leavers_rewind(Room *room)
{
    OpenRoom *open = room->open;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->game->holders[seat].occupant == OCCUPANT_PERSON)
            raise_score(room, seat, open->sitters[seat].banked);
    }
    for (uint32_t i = open->leaver_count; i-- > 0;) {
        open->leavers[i].placing.score = open->leavers[i].banked;
        if (open->leavers[i].banked == 0)
            ARRAY_REMOVE(open->leavers, open->leaver_count, i);
    }
}

void leavers_forget(OpenRoom *open)
{
    open->leaver_count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        open->sitters[seat].banked = 0;
}

void leavers_archive(OpenRoom *open, Archive *archive)
{
    archive_number(archive, &open->leaver_count, MAX_LEAVERS);
    reserve(open, open->leaver_count);
    for (Leaver *leaver = open->leavers; leaver < open->leavers + open->leaver_count; leaver++) {
        if (archive_is_loading(archive))
            *leaver = (Leaver){.placing.left = true};
        digest_archive(&leaver->identity, archive);
        archive_text(archive, leaver->placing.name, sizeof leaver->placing.name);
        archive_number(archive, &leaver->placing.player, MAX_SEATS - 1);
        archive_number(archive, &leaver->placing.team, MAX_TEAMS - 1);
        archive_number(archive, &leaver->placing.score, UINT32_MAX);
        archive_number(archive, &leaver->banked, UINT32_MAX);
    }
}
