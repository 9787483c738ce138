#include "server/party/guests.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_POINTS = 1000, /* for one round, with room for other rules */
};

static uint32_t team_size(const GuestList *list, uint32_t team)
{
    uint32_t size = 0;
    EACH_GUEST (guest, list)
        size += guest->team == team && guest_can_play(guest);
    return size;
}

static uint32_t smallest_team(const GuestList *list, uint32_t teams)
{
    uint32_t smallest = 0;
    for (uint32_t team = 1; team < teams; team++) {
        if (team_size(list, team) < team_size(list, smallest))
            smallest = team;
    }
    return smallest;
}

Guest *guests_add(GuestList *list, uint32_t teams)
{
    Guest guest = {.number = ++list->last_number, .team = smallest_team(list, teams)};
    list->all[list->count] = guest;
    return &list->all[list->count++];
}

void guests_remove(GuestList *list, Guest *guest)
{
    size_t index = (size_t)(guest - list->all);
    ARRAY_REMOVE(list->all, list->count, index);
}

Guest *guests_find(GuestList *list, uint32_t number)
{
    EACH_GUEST (guest, list) {
        if (guest->number == number)
            return guest;
    }
    return NULL;
}

uint32_t guests_connected(const GuestList *list)
{
    uint32_t count = 0;
    EACH_GUEST (guest, list)
        count += guest->connected;
    return count;
}

void guests_name(GuestList *list, Guest *guest, const char *wish, uint32_t max_characters)
{
    char name[NAME_SIZE];
    if (wish[0] == '\0')
        snprintf(name, sizeof name, "Player %u", guest->number);
    else
        text_copy(name, sizeof name, wish);
    NameKey taken[MAX_GUESTS];
    size_t count = 0;
    EACH_GUEST (other, list) {
        if (other != guest)
            taken[count++] = other->name_key;
    }
    guest->name_key = name_make_distinct(name, sizeof name, max_characters, taken, count);
    text_copy(guest->name, sizeof guest->name, name);
}

void guests_even_teams(GuestList *list, uint32_t teams)
{
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->all[i].team >= teams)
            list->all[i].team = smallest_team(list, teams);
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (uint32_t i = list->count; i-- > 0;) {
            Guest *guest = &list->all[i];
            uint32_t smallest = smallest_team(list, teams);
            if (guest_can_play(guest) &&
                team_size(list, guest->team) > team_size(list, smallest) + 1) {
                guest->team = smallest;
                moved = true;
            }
        }
    }
}

uint32_t guests_team_points(const GuestList *list, uint32_t team)
{
    /* Round by round, so that a latecomer or an absentee costs the team nothing. */
    double total = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        uint32_t sum = 0;
        uint32_t players = 0;
        EACH_GUEST (guest, list) {
            sum += guest->team == team ? guest->points[round] : 0;
            players += guest->team == team && guest->points[round] > 0;
        }
        total += players > 0 ? (double)sum / players : 0;
    }
    return (uint32_t)lround(total);
}

uint32_t guest_points(const Guest *guest)
{
    uint32_t points = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        points += guest->points[round];
    return points;
}

uint32_t guests_place(const GuestList *list, const Guest *guest)
{
    uint32_t points = guest_points(guest);
    uint32_t place = 1;
    EACH_GUEST (other, list)
        place += guest_points(other) > points;
    return place;
}

void guests_rank(const GuestList *list, const Guest *standings[MAX_GUESTS])
{
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t points = guest_points(&list->all[i]);
        uint32_t rank = i;
        for (; rank > 0 && guest_points(standings[rank - 1]) < points; rank--)
            standings[rank] = standings[rank - 1];
        standings[rank] = &list->all[i];
    }
}

static void archive_guest(Guest *guest, Archive *archive)
{
    archive_number(archive, &guest->number, UINT32_MAX);
    archive_text(archive, guest->name, sizeof guest->name);
    if (archive_is_loading(archive))
        guest->name_key = name_key(guest->name);
    archive_flag(archive, &guest->renamed);
    digest_archive(&guest->token, archive);
    digest_archive(&guest->browser, archive);
    digest_archive(&guest->host_token, archive);
    archive_flag(archive, &guest->hosts);
    archive_number(archive, &guest->away_ticks, BRIEF_ABSENCE_TICKS);
    archive_number(archive, &guest->team, MAX_TEAMS - 1);
    archive_number(archive, &guest->heat, UINT16_MAX);
    archive_flag(archive, &guest->late);
    archive_flag(archive, &guest->seated);
    archive_number(archive, &guest->seat, MAX_SEATS - 1);
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        archive_number(archive, &guest->points[round], MOST_POINTS);
}

void guests_archive(GuestList *list, Archive *archive)
{
    archive_number(archive, &list->count, MAX_GUESTS);
    archive_number(archive, &list->last_number, INT32_MAX);
    uint32_t previous = 0;
    EACH_GUEST (guest, list) {
        archive_guest(guest, archive);
        archive->failed |= guest->number <= previous || guest->number > list->last_number;
        previous = guest->number;
    }
}
