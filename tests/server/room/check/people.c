#include "tests/server/room/check/people.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/worlds.h"
#include "server/base/allocate.h"

enum {
    /* A mirror has found the room's new owner by then. */
    FAILOVER_MS = 400,
    /* What a client did so long ago is in the store, so that a kill cannot undo it. */
    STORED_MS = 300,
    /* A crowd's changes wait for the checkpoint of each second. */
    CROWD_STORED_MS = 1000 + STORED_MS,
};

static void trace(const Tab *tab, const char *direction, Bytes message)
{
    const Evening *evening = tab->person->evening;
    if (evening->def.traces)
        printf("%.0f person %td %s %.*s\n", venue_now_ms(), tab->person - evening->people,
               direction, (int)message.size, (const char *)message.data);
}

void tab_become(Tab *tab, uint32_t id)
{
    Evening *evening = tab->person->evening;
    KnownGuest *before = &evening->guests[tab->guest];
    if (tab->guest != id && before->tab == tab) {
        before->tab = NULL;
        before->away_since_ms = venue_now_ms();
        if (!evening->restarting || tab->silent)
            evening->script->went(evening, tab->guest, false);
    }
    if (tab->guest != id)
        tab->team = NO_TEAM;
    tab->guest = id;
    if (id == 0)
        return;
    evening->guests[id].tab = tab;
    evening->guests[id].person = tab->person;
    tab->person->guest = id;
}

static void check_identity(const Tab *tab, uint32_t id)
{
    const Person *person = tab->person;
    Evening *evening = person->evening;
    const KnownGuest *was = &evening->guests[person->guest], *is = &evening->guests[id];
    REQUIRE(evening, !was->removed, "removed guest %u is back as guest %u", person->guest, id);
    REQUIRE(evening, id == person->guest || person->guest == 0 || was->may_be_forgotten,
            "guest %u has lost their place, and is guest %u now", person->guest, id);
    REQUIRE(evening, id == person->guest || id > evening->last_guest,
            "a stranger has been made guest %u", id);
    REQUIRE(evening, is->tab == NULL || is->tab == tab, "guest %u has two connections", id);
}

static void take_welcome(Tab *tab, cJSON *welcome)
{
    Person *person = tab->person;
    Evening *evening = person->evening;
    uint32_t id = int_in(welcome, "guest") > 0 ? (uint32_t)int_in(welcome, "guest") : 0;
    REQUIRE(evening, flag_in(welcome, "party") == evening->def.party && item_in(welcome, "options"),
            "a welcome lacks `party` or `options`");
    if (id != 0) {
        check_identity(tab, id);
        evening->last_guest = id > evening->last_guest ? id : evening->last_guest;
        evening->guests[id].may_be_forgotten = false;
        text_copy(person->token, TOKEN_SIZE, string_in(welcome, "token"));
    }
    evening->sights[SIGHT_SEATED_LATER] +=
        id != 0 && id == tab->guest && tab->seat == NO_SEAT && item_in(welcome, "player") != NULL;
    evening->script->welcomed(tab, welcome);
    tab_become(tab, id);
    tab->inside = true;
    tab->seat = int_in(welcome, "player") >= 0 ? int_in(welcome, "player") : NO_SEAT;
    tab->hosts = item_in(welcome, "host_token") != NULL;
    if (tab->hosts)
        text_copy(person->host_token, TOKEN_SIZE, string_in(welcome, "host_token"));
    cJSON_Delete(tab->welcome);
    tab->welcome = welcome;
}

static void take_notice(Tab *tab, cJSON *notice)
{
    tab->person->evening->script->noticed(tab, notice);
    cJSON_Delete(tab->notice);
    tab->notice = notice;
}

static void take_roster(Evening *evening, const cJSON *roster)
{
    evening->people_seated = 0;
    EACH_IN(player, roster, "players")
    evening->people_seated += !flag_in(player, "bot");
}

static bool is_of_type(Bytes message, const char *opening)
{
    return message.size >= strlen(opening) && memory_equal(message.data, opening, strlen(opening));
}

static void on_received(void *client, Bytes message, bool is_text)
{
    Tab *tab = client;
    Evening *evening = tab->person->evening;
    for (Record record; !is_text && tab->decoder != NULL && record_take(&message, &record);)
        REQUIRE(evening, decoder_read(tab->decoder, record, WORLDS) != DECODED_ERROR,
                "a stream cannot be decoded");
    if (!is_text || is_of_type(message, "{\"type\":\"snapshot\"") ||
        (tab != projector(evening) && is_of_type(message, "{\"type\":\"roster\"")))
        return;
    trace(tab, "<-", message);
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    if (says(json, "type", "welcome")) {
        take_welcome(tab, json);
    } else if (says(json, "type", "party") || says(json, "type", "outcome")) {
        take_notice(tab, json);
    } else {
        if (says(json, "type", "outcome_over"))
            take_notice(tab, NULL);
        else if (says(json, "type", "roster"))
            take_roster(evening, json);
        else if (says(json, "type", "error"))
            text_copy(tab->error, sizeof tab->error, string_in(json, "code"));
        cJSON_Delete(json);
    }
}

static void on_closed(void *client, int code)
{
    Tab *tab = client;
    Person *person = tab->person;
    Evening *evening = person->evening;
    trace(tab, "--", bytes_of_string("closed"));
    REQUIRE(evening,
            code == 0 || code == CLOSE_KICKED || tab->silent || tab != person->tab ||
                evening->restarting,
            "a connection was closed with code %d", code);
    tab_become(tab, 0);
    tab->link = NULL;
    if (tab != person->tab)
        return;
    person->tab = NULL;
    person->cut_off = evening->restarting && !tab->silent;
}

const VenueListener PEOPLE_LISTENER = {on_received, on_closed};

const char *tab_say(Tab *tab, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    trace(tab, "->", bytes_of_string(text));
    tab->error[0] = '\0';
    tab->person->evening->acted_ms = venue_now_ms();
    link_send(tab->link, text);
    return tab->error;
}

bool person_is_active(const Person *person)
{
    return person->tab != NULL && person->tab->inside && !person->tab->silent;
}

static void open_tab(Person *person)
{
    Evening *evening = person->evening;
    Tab *tab = person->tab = allocate(sizeof *tab);
    *tab = (Tab){.person = person, .seat = NO_SEAT, .team = NO_TEAM};
    if (person->binary && person - evening->people <= 2)
        tab->decoder = allocate(sizeof *tab->decoder);
    list_init(&tab->node);
    list_append(&evening->tabs, &tab->node);
    tab->link = venue_connect(evening->venue, tab, evening->mirrored && person != evening->people,
                              person->binary);
}

static void add_key(Text *keys, const char *key, const char *value)
{
    char pair[128];
    snprintf(pair, sizeof pair, ",'%s':'%s'", key, value);
    text_add(keys, value[0] != '\0' ? pair : "");
}

/* Whoever is in the room already has no need to give the password again. */
static const char *send_join(Person *person, bool with_token)
{
    const Evening *evening = person->evening;
    Tab *tab = person->tab;
    char buffer[1024];
    Text keys = TEXT_IN(buffer);
    text_add(&keys, "'knows':['party'");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        char name[80];
        snprintf(name, sizeof name, ",'%s/%s'", (*world)->name, (*world)->mode);
        text_add(&keys, name);
    }
    text_add(&keys, person->unattended ? "],'unattended':true" : "]");
    add_key(&keys, "role", person->watches ? "spectator" : "player");
    add_key(&keys, "password", tab->inside || !evening->def.party ? "" : EVENING_PASSWORD);
    add_key(&keys, "token", with_token && !person->watches ? person->token : "");
    add_key(&keys, "host_token", person->promoted_as == person->guest ? person->host_token : "");
    return tab_say(tab, "{'type':'join','name':'N%u','browser':'b%u','wait':true,'rate':%d,%s%s}",
                   person->name, person->browser, person->binary ? 10 : 1, buffer,
                   evening->options);
}

static bool may_be_refused(const Person *person, const char *error)
{
    const Evening *evening = person->evening;
    const KnownGuest *guest = &evening->guests[person->guest];
    if (string_equal(error, "kicked"))
        return guest->removed;
    bool is_stranger = person->guest == 0 || guest->may_be_forgotten;
    return is_stranger && !person->watches &&
           ((string_equal(error, "locked") && evening->locked) ||
            (string_equal(error, "room_full") && evening->last_guest >= MAX_GUESTS));
}

void person_join(Person *person)
{
    Evening *evening = person->evening;
    KnownGuest *before = &evening->guests[person->guest];
    person->return_ms = INFINITY;
    person->cut_off = false;
    if (!person_is_active(person))
        open_tab(person);
    Tab *tab = person->tab;
    evening->sights[SIGHT_SPECTATOR_PLAYS] += tab->inside && tab->guest == 0 && !person->watches;
    evening->sights[SIGHT_RETURN] += person->guest != 0 && before->tab == NULL;
    /* A second tab has its browser's id, and perhaps no token. */
    const char *error = send_join(person, chance(evening, 0.8));
    if (string_equal(error, "not_host")) {
        person->host_token[0] = '\0';
        error = send_join(person, true);
    }
    if (string_equal(error, "bad_token")) {
        REQUIRE(evening, person->guest == 0 || before->may_be_forgotten,
                "the token of guest %u is refused", person->guest);
        error = send_join(person, false);
    }
    if (error[0] != '\0') {
        REQUIRE(evening, may_be_refused(person, error), "a join is refused with %s", error);
        if (!tab->inside && tab->link != NULL)
            link_hang_up(tab->link);
        return;
    }
    REQUIRE(evening, tab->inside && (tab->guest == 0) == person->watches, "a join is not answered");
    if (tab->guest != 0)
        evening->script->came(evening, tab->guest);
    else if (person->guest != 0)
        evening->script->went(evening, person->guest, true);
}

void people_add(Evening *evening)
{
    uint32_t index = evening->person_count++;
    Person *person = &evening->people[index];
    *person = (Person){.evening = evening, .binary = index % 4 != 0};
    person->watches = index == 0 || index == 2 || (index > 2 && chance(evening, 0.1));
    person->steady = index <= 1 || (evening->def.party && chance(evening, 0.3));
    person->unattended = !evening->def.party && index > 0 && evening->random.seed % 3 == 0;
    person->browser = person->name = ++evening->serial;
    person_join(person);
}

Person *people_pick(Evening *evening)
{
    return &evening->people[1 + below(evening, evening->person_count - 1)];
}

static void restart(Evening *evening, bool saves)
{
    if (evening->def.traces)
        printf("%.0f the server is %s\n", venue_now_ms(), saves ? "stopped" : "killed");
    evening->sights[saves ? SIGHT_RESTART : SIGHT_KILL]++;
    evening->restarting = true;
    const char *problem = venue_restart(evening->venue, saves);
    REQUIRE(evening, problem == NULL, "the room cannot be restored: %s", problem);
    for (double end_ms = venue_now_ms() + (evening->mirrored ? FAILOVER_MS : 0);
         evening_goes_on(evening) && venue_now_ms() < end_ms;)
        venue_step(evening->venue, end_ms);
    for (uint32_t i = 0; i < evening->person_count && evening_goes_on(evening); i++) {
        if (evening->people[i].cut_off)
            person_join(&evening->people[i]);
    }
    evening->restarting = false;
}

static bool may_kill(const Evening *evening)
{
    double stored_ms = evening->person_count > 2 * MAX_SEATS ? CROWD_STORED_MS : STORED_MS;
    return venue_now_ms() - evening->acted_ms > stored_ms && projector(evening) != NULL;
}

static void steer(Evening *evening, const Tab *tab)
{
    char input[160];
    uint32_t x = below(evening, 2000), y = below(evening, 2000);
    snprintf(input, sizeof input, "{\"type\":\"input\",\"move\":%d,\"move_y\":%d,\"launch\":%s}",
             (int)(x % 3) - 1, (int)(y % 3) - 1, x < 200 ? "true" : "false");
    link_send(tab->link, input);
}

static void sample(Evening *evening)
{
    evening->sample_ms = venue_now_ms() + SAMPLE_MS;
    if (projector(evening) == NULL)
        return;
    evening->script->sample(evening);
    for (uint32_t i = 1; i < evening->person_count; i++) {
        Person *person = &evening->people[i];
        if (venue_now_ms() >= person->return_ms)
            person_join(person);
        else if (person_is_active(person) && person->tab->seat != NO_SEAT && chance(evening, 0.3))
            steer(evening, person->tab);
    }
}

void people_wait(Evening *evening, double duration_ms)
{
    for (double end_ms = venue_now_ms() + duration_ms;
         evening_goes_on(evening) && venue_now_ms() < end_ms;) {
        evening->has_new_result = false;
        venue_step(evening->venue, end_ms);
        if (evening->has_new_result && evening->kills_at_result && may_kill(evening))
            restart(evening, false);
        else if (venue_now_ms() >= evening->sample_ms)
            sample(evening);
    }
}

static void plan_return(Person *person)
{
    static const double LONGEST_MS[] = {500, 3000, 3000, 12000, 12000, 45000, 200000};
    Evening *evening = person->evening;
    double longest_ms = LONGEST_MS[below(evening, COUNT_OF(LONGEST_MS))];
    person->return_ms = venue_now_ms() + random_between(&evening->random, 0, longest_ms);
}

void person_leave(Person *person)
{
    Evening *evening = person->evening;
    uint32_t guest = person->tab->guest;
    tab_say(person->tab, "{'type':'leave'}");
    link_hang_up(person->tab->link);
    if (guest != 0)
        evening->script->went(evening, guest, true);
    plan_return(person);
}

void person_drop(Person *person)
{
    person->evening->acted_ms = venue_now_ms();
    link_hang_up(person->tab->link);
    plan_return(person);
}

static void lock_phone(Person *person)
{
    person->tab->silent = true;
    link_fall_silent(person->tab->link);
    plan_return(person);
}

static void open_second_tab(Person *person)
{
    Tab *first = person->tab;
    person->evening->sights[SIGHT_SECOND_TAB]++;
    bool played = first->guest != 0;
    person->watches = !played;
    person->tab = NULL;
    person_join(person);
    REQUIRE(person->evening, !played || first->link == NULL, "a browser plays in two tabs");
    if (first->link != NULL)
        link_hang_up(first->link);
}

/* As on a shared tablet, or when a browser has lost its storage. */
static void come_as_someone_new(Person *person)
{
    Evening *evening = person->evening;
    link_hang_up(person->tab->link);
    evening->guests[person->guest].person = NULL;
    person->guest = 0;
    person->token[0] = person->host_token[0] = '\0';
    person->browser = person->name = ++evening->serial;
    person_join(person);
}

static void change_role(Person *person)
{
    person->watches = person->tab->guest != 0;
    person_join(person);
}

static void change_name(Person *person)
{
    person->name = ++person->evening->serial;
    person_join(person);
}

void people_meet_mishap(Evening *evening)
{
    static void (*const MISHAPS[])(Person * person) = {
        person_drop,  person_drop, person_drop, lock_phone,          open_second_tab,
        person_leave, change_role, change_name, come_as_someone_new,
    };
    Person *person = people_pick(evening);
    if (chance(evening, 0.12))
        restart(evening, !may_kill(evening) || chance(evening, 0.5));
    else if (chance(evening, 0.12))
        people_add(evening);
    else if (!person_is_active(person) || (person->tab->guest == 0 && !person->watches))
        person_join(person);
    else if (!person->steady)
        MISHAPS[below(evening, COUNT_OF(MISHAPS))](person);
}

void people_take_a_break(Evening *evening, double duration_ms)
{
    evening->sights[SIGHT_LONG_ABSENCE]++;
    LIST_EACH (node, &evening->tabs) {
        Tab *tab = LIST_ITEM(node, Tab, node);
        if (tab->link == NULL)
            continue;
        link_hang_up(tab->link);
        tab->person->return_ms = venue_now_ms() + duration_ms + below(evening, 4000);
    }
    people_wait(evening, duration_ms);
    person_join(&evening->people[0]);
    people_wait(evening, SAMPLE_MS);
}

void people_settle(Evening *evening)
{
    evening->kills_at_result = false;
    for (uint32_t i = 0; i < evening->person_count; i++)
        evening->people[i].return_ms = INFINITY;
    LIST_EACH (node, &evening->tabs) {
        const Tab *tab = LIST_ITEM(node, Tab, node);
        if (tab->link != NULL && tab->silent)
            link_hang_up(tab->link);
    }
    /* A large crowd is told of a change only every five seconds. */
    people_wait(evening, TOLD_MS + (evening->crowd > 30 ? 5000 : 0));
}

void people_free(Evening *evening)
{
    LIST_EACH (node, &evening->tabs) {
        Tab *tab = LIST_ITEM(node, Tab, node);
        cJSON_Delete(tab->welcome);
        cJSON_Delete(tab->notice);
        free(tab->decoder);
        free(tab);
    }
}
