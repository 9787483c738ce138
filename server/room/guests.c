#include "server/room/guests.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/scalar.h"
#include "server/base/allocate.h"

enum {
    MAX_RECORDS = 2 * MAX_GUESTS + MAX_REMOVED_GUESTS + MAX_PLACINGS,
    /* A guest who dropped this shortly before a save, as at a shutdown, is expected back. */
    EXPECTED_MS = 10000,
    LONGEST_SAVED_ABSENCE_S = 3600,
};

static uint32_t rarest_colour(const GuestList *list)
{
    if (list->count > 4 * MAX_SEATS) /* too many for a gap to matter */
        return (list->last_id - 1) % MAX_SEATS;
    uint32_t uses[MAX_SEATS] = {0};
    EACH_GUEST (guest, list)
        uses[guest->colour] += !guest->removed;
    uint32_t rarest = 0;
    for (uint32_t colour = 1; colour < MAX_SEATS; colour++)
        rarest = uses[colour] < uses[rarest] ? colour : rarest;
    return rarest;
}

Guest *guests_add(GuestList *list)
{
    list->last_id++;
    Guest guest = {.id = list->last_id, .colour = rarest_colour(list), .seat = NO_SEAT};
    list->all = reallocate(list->all, (list->count + 1) * sizeof guest);
    list->all[list->count] = guest;
    return &list->all[list->count++];
}

void guests_delete(GuestList *list, Guest *guest)
{
    size_t index = (size_t)(guest - list->all);
    ARRAY_REMOVE(list->all, list->count, index);
}

void guests_free(GuestList *list)
{
    free(list->all);
    key_index_clear(&list->index);
}

static int compare_id(const void *id, const void *guest)
{
    uint32_t wanted = *(const uint32_t *)id, found = ((const Guest *)guest)->id;
    return (wanted > found) - (wanted < found);
}

Guest *guests_find(const GuestList *list, uint32_t id)
{
    return list->count > 0 ? bsearch(&id, list->all, list->count, sizeof(Guest), compare_id) : NULL;
}

static uint64_t key_of(const Digest *digest)
{
    uint64_t key;
    memory_copy(&key, digest->bytes, sizeof key);
    return key;
}

static void index_guest(GuestList *list, const Guest *guest)
{
    key_index_set(&list->index, key_of(&guest->token), guest->id);
    key_index_set(&list->index, key_of(&guest->browser), guest->id);
    if (!guest->removed)
        key_index_set(&list->index, guest->name_key, guest->id);
}

/* No key is ever taken out, so the index is made anew once most of them are stale. */
void guests_index(GuestList *list, const Guest *guest)
{
    if (guest != NULL && list->index.count < 6 * list->count) {
        index_guest(list, guest);
        return;
    }
    key_index_clear(&list->index);
    EACH_GUEST (each, list)
        index_guest(list, each);
}

static Guest *guest_of_key(const GuestList *list, uint64_t key)
{
    return guests_find(list, key_index_find(&list->index, key));
}

Guest *guests_find_by_token(const GuestList *list, const Digest *token)
{
    Guest *guest = guest_of_key(list, key_of(token));
    return guest != NULL && digest_matches(token, &guest->token) ? guest : NULL;
}

Guest *guests_find_by_browser(const GuestList *list, const Digest *browser)
{
    Guest *guest = guest_of_key(list, key_of(browser));
    return guest != NULL && digest_matches(browser, &guest->browser) ? guest : NULL;
}

uint32_t guests_count_removed(const GuestList *list)
{
    uint32_t count = 0;
    EACH_GUEST (guest, list)
        count += guest->removed;
    return count;
}

static bool name_is_taken(const void *list, NameKey key)
{
    const Guest *guest = guest_of_key(list, key);
    return guest != NULL && guest->name_key == key && !guest->removed;
}

void guests_name(GuestList *list, Guest *guest, const char *wish, uint32_t max_characters)
{
    char name[NAME_SIZE];
    if (wish[0] == '\0')
        snprintf(name, sizeof name, "Player %u", guest->id);
    else
        text_copy(name, sizeof name, wish);
    guest->name_key = 0;
    guest->name_key = name_make_distinct(name, sizeof name, max_characters, name_is_taken, list);
    text_copy(guest->name, sizeof guest->name, name);
    guests_index(list, guest);
}

static void archive_absence(Guest *guest, Archive *archive, double now_ms)
{
    double away_ms = guest->connection != NULL ? 0 : now_ms - guest->away_since_ms;
    bool expected = guest->expected || (away_ms < EXPECTED_MS && !guest->left && !guest->removed);
    uint32_t away_s = (uint32_t)scalar_clamp(away_ms / 1000, 0, LONGEST_SAVED_ABSENCE_S);
    archive_flag(archive, &expected);
    archive_number(archive, &away_s, LONGEST_SAVED_ABSENCE_S);
    archive_flag(archive, &guest->left);
    archive_flag(archive, &guest->removed);
    if (archive_is_loading(archive)) {
        guest->expected = expected;
        guest->away_since_ms = now_ms - 1000.0 * away_s;
    }
}

/* A guest's seat is saved with its table. */
static void archive_guest(Guest *guest, Archive *archive, double now_ms)
{
    archive_number(archive, &guest->id, INT32_MAX);
    archive_text(archive, guest->name, sizeof guest->name);
    archive_flag(archive, &guest->renamed);
    digest_archive(&guest->token, archive);
    digest_archive(&guest->browser, archive);
    archive_number(archive, &guest->team, MAX_TEAMS - 1);
    archive_flag(archive, &guest->chose_team);
    archive_number(archive, &guest->colour, MAX_SEATS - 1);
    archive_flag(archive, &guest->capabilities.attended);
    archive_flag(archive, &guest->hosts);
    archive_absence(guest, archive, now_ms);
    if (archive_is_loading(archive)) {
        guest->name_key = name_key(guest->name);
        guest->seat = NO_SEAT;
    }
}

void guests_archive(GuestList *list, Archive *archive, double now_ms)
{
    archive_number(archive, &list->count, MAX_RECORDS);
    archive_number(archive, &list->last_id, INT32_MAX);
    if (archive_is_loading(archive))
        list->all = allocate((list->count + 1) * sizeof(Guest));
    uint32_t previous = 0;
    EACH_GUEST (guest, list) {
        archive_guest(guest, archive, now_ms);
        archive->failed |= guest->id <= previous || guest->id > list->last_id;
        previous = guest->id;
    }
}
