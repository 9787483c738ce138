#include "clients/sdl/visit.h"

#include <stdio.h>

#include "clients/sdl/identity.h"

void visit_connect(Visit *visit, const NewRoom *new_room)
{
    AppContext *app = visit->app;
    bool opens = new_room && new_room->world;
    OptionsText options = opens ? new_room_write(new_room) : (OptionsText){""};
    Identity identity = identity_of(&visit->address, app->name);
    visit->gave_password = *app->password != '\0';
    net_client_connect(&visit->remote, &visit->address,
                       (ClientDef){.name = app->name,
                                   .name_offer = opens ? NAME_AT_ONCE : NAME_ON_REQUEST,
                                   .watch = visit->address.watch,
                                   .world = opens ? new_room->world->name : NULL,
                                   .options = options.text,
                                   .browser = identity.text,
                                   .password = app->password,
                                   .wait = true});
    visit->frame = client_advance(visit->remote.client, monotonic_ms());
    visit->party = &visit->frame->room->party;
}

void visit_begin(Visit *visit, AppContext *app, const WebAddress *address, const NewRoom *new_room)
{
    visit->app = app;
    visit->address = *address;
    net_client_create(&visit->remote, &app->network);
    visit_connect(visit, new_room);
    invitation_start(&visit->invitation, &app->network, address);
}

void visit_end(Visit *visit)
{
    net_client_destroy(&visit->remote);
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
