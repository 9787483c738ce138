#include "clients/sdl/visit.h"

#include <stdio.h>

#include "clients/sdl/identity.h"

static void read_news(void *context, Bytes message, bool is_text)
{
    Visit *visit = context;
    if (is_text)
        room_news_read(&visit->news, message);
}

/* A party, or a result that is still held, is sent again after the join. */
static void forget_result(void *context)
{
    Visit *visit = context;
    visit->news.result.present &= visit->news.party.moment != MOMENT_NO_PARTY;
}

static const ConnectionHandlers OBSERVER = {.opened = forget_result, .received = read_news};

void visit_connect(Visit *visit, const RoomOrder *order)
{
    AppContext *app = visit->app;
    bool opens = order && order->world;
    OptionsText options = opens ? room_order_write(order) : (OptionsText){""};
    Identity identity = identity_of(&visit->address, app->name);
    visit->gave_password = *app->password != '\0';
    memory_clear(&visit->news, sizeof visit->news);
    remote_connect(&visit->remote, &visit->address,
                   (ClientDef){.name = app->name,
                               .watch = visit->address.watch,
                               .world = opens ? order->world->name : NULL,
                               .options = options.text,
                               .browser = identity.text,
                               .password = app->password,
                               .wait = true});
    visit->frame = client_advance(visit->remote.client, monotonic_ms());
}

void visit_begin(Visit *visit, AppContext *app, const WebAddress *address, const RoomOrder *order)
{
    visit->app = app;
    visit->address = *address;
    remote_create(&visit->remote, &app->network);
    visit->remote.observer = &OBSERVER;
    visit->remote.observer_context = visit;
    visit_connect(visit, order);
    invitation_start(&visit->invitation, &app->network, address);
}

void visit_end(Visit *visit)
{
    remote_destroy(&visit->remote);
    invitation_clear(&visit->invitation);
}

bool visit_is_watching(const Visit *visit)
{
    const Frame *frame = visit->frame;
    return frame->link == LINK_LIVE && frame->scene && frame->me == NO_PLAYER &&
           frame->guest == NO_GUEST && frame->queue_place == 0;
}

/* The socket knows better than the core why a server cannot be reached. */
Sentence visit_explain(const Visit *visit)
{
    Sentence sentence = failure_describe(visit->remote.failure, &visit->address);
    if (string_equal(visit->frame->problem_code, "no_such_room"))
        snprintf(sentence.text, sizeof sentence.text, "There is no room called \"%s\" just now.",
                 visit->address.room);
    else if (!*sentence.text)
        text_copy(sentence.text, sizeof sentence.text, visit->frame->problem);
    return sentence;
}

void visit_open_replay(const Visit *visit, const char *id)
{
    char link[URL_SIZE + 64];
    snprintf(link, sizeof link, "%s?replay=%s", address_lobby(&visit->address).text, id);
    app_open(visit->app, link);
}
