#include "server/admin/journal.h"

#include "server/base/log.h"
#include "server/hub/observer.h"

static cJSON *facts_of(const Room *room)
{
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddStringToObject(facts, "room", room_image(room).name);
    return facts;
}

static void add_unless_empty(cJSON *facts, const char *key, const char *text)
{
    if (text != NULL && text[0] != '\0')
        cJSON_AddStringToObject(facts, key, text);
}

static void add_world(cJSON *facts, const World *world)
{
    cJSON_AddStringToObject(facts, "world", world->name);
    add_unless_empty(facts, "mode", world->mode);
}

static void *opened(void *context, Room *room)
{
    (void)context;
    RoomImage image = room_image(room);
    cJSON *facts = facts_of(room);
    if (image.hosted)
        cJSON_AddTrueToObject(facts, "party");
    else
        add_world(facts, image.world);
    add_unless_empty(facts, "title", image.options.title);
    add_unless_empty(facts, "address", hub_opened_by(room));
    log_event(image.tick == 0 ? "room_opened" : "room_restored", facts);
    return NULL;
}

/* Nothing can be deleted from a log, so it gets no name, and no id that would lead to one. */
static void finished(void *context, void *attachment, Room *room, const GameResult *result)
{
    (void)context, (void)attachment;
    uint32_t bots = 0, rows = result->count;
    for (uint32_t i = 0; i < result->count; i++)
        bots += result->places[i].bot;
    /* A game at many panels lists only its leaders. */
    if (result->players > rows) {
        rows = result->players;
        bots = room_headcount(room).bots;
    }
    cJSON *facts = facts_of(room);
    add_world(facts, result->world);
    cJSON_AddNumberToObject(facts, "people", rows - bots);
    cJSON_AddNumberToObject(facts, "bots", bots);
    if (result->count > 0)
        cJSON_AddNumberToObject(facts, "score", result->places[0].score);
    if (result->abandoned)
        cJSON_AddTrueToObject(facts, "abandoned");
    log_event("result", facts);
}

/* Only these keys of the message are told, for others may hold a password or a name. */
static void commanded(void *context, Room *room, const cJSON *message, const char *address)
{
    (void)context;
    static const char *const KEYS[] = {"command", "guest", "bots", "skill"};
    cJSON *facts = facts_of(room);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(message, KEYS[i]);
        if (cJSON_IsString(value) || cJSON_IsNumber(value))
            cJSON_AddItemToObject(facts, KEYS[i], cJSON_Duplicate(value, false));
    }
    if (cJSON_HasObjectItem(message, "options"))
        add_unless_empty(facts, "title", room_image(room).options.title);
    add_unless_empty(facts, "address", address);
    log_event("host", facts);
}

static void closed(void *context, void *attachment, Room *room, bool ended)
{
    (void)context, (void)attachment;
    int64_t seconds = room_image(room).tick / TICKS_PER_SECOND;
    cJSON *facts = facts_of(room);
    cJSON_AddNumberToObject(facts, "seconds", (double)seconds);
    cJSON_AddNumberToObject(facts, "guests", room_guests_so_far(room));
    log_event(ended ? "room_closed" : "room_moved", facts);
}

void journal_observe(Hub *hub)
{
    hub_observe(
        hub, &(Observer){
                 .opened = opened, .finished = finished, .commanded = commanded, .closed = closed});
}
