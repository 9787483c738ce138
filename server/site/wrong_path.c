#include "server/site/wrong_path.h"

#include "common/text.h"
#include "server/hub/hub.h"

#include <string.h>

#define STYLE_FILE "wrong-path.css"

static const char STYLE[] =
    "body{margin:0;min-height:100vh;touch-action:manipulation;display:grid;place-items:center;"
    "background:#0b0e1a;"
    "color:#e8ebf7;font:18px/1.5 system-ui,sans-serif}"
    "main{box-sizing:border-box;max-width:29rem;padding:1.5rem}h1{line-height:1.2}label{display:"
    "block;margin-top:2rem}"
    "p.room{display:flex;gap:.5rem;margin-top:.5rem}input{flex:1;width:0}"
    "a,button,input{display:inline-block;box-sizing:border-box;min-height:48px;padding:.6rem "
    "1.2rem;"
    "border:1px solid #7d86ad;border-radius:10px;background:#171c33;color:inherit;font:inherit}"
    "a{background:#ffd166;color:#0b0e1a;border:0;font-weight:600;text-decoration:none}";

/* libwebsockets links to this from the bare page of its own refusals. It is sent as the last
 * of its connection, or the browser's next try would take that for a new one. */
static const char REFUSAL_STYLE[] =
    "body{font:18px/1.5 system-ui,sans-serif;max-width:26rem;margin:20vh auto;padding:1rem}"
    "body::after{content:'This address cannot be read. If it has a % sign, remove that or write "
    "it as %25.'}";

/* Each @ is the way back to the lobby. Nothing of the request is written into it. */
static const char PAGE[] =
    "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
    "<title>Nothing here</title><link rel=\"icon\" href=\"@icon.svg\">"
    "<link rel=\"stylesheet\" href=\"@" STYLE_FILE "\">"
    "<main><h1>There is nothing at this address</h1>"
    "<p>The link may be mistyped, or cut short.</p><p><a href=\"@\">Go to the lobby</a></p>"
    "<form action=\"@\"><label for=\"room\">Or type the name of a room</label><p class=\"room\">"
    "<input id=\"room\" name=\"room\" required autocapitalize=\"none\" autocomplete=\"off\" "
    "autocorrect=\"off\" spellcheck=\"false\">"
    "<button>Join</button></p></form></main></html>\n";

enum {
    MAX_DEPTH = 32,
};

/* Relative, so that it holds under a proxy's prefix. */
static void add_way_back(Text *text, const char *path)
{
    text_add(text, "./");
    for (int depth = 0; depth < MAX_DEPTH && (path = strchr(path, '/')) != NULL; depth++, path++)
        text_add(text, "../");
}

/* People also type /room=NAME, or add a slash. */
static bool read_room(const char *path, char room[ROOM_NAME_SIZE])
{
    char name[ROOM_NAME_SIZE + 1];
    path += strncmp(path, "room=", strlen("room=")) == 0 ? strlen("room=") : 0;
    size_t length = strcspn(path, "/");
    if (length >= sizeof name || (path[length] != '\0' && path[length + 1] != '\0'))
        return false;
    text_copy(name, length + 1, path);
    return room_name_read(name, room);
}

static void redirect(HttpRequest *request, const char *path, const char *room)
{
    char location[ROOM_NAME_SIZE + 32];
    Text text = TEXT_IN(location);
    add_way_back(&text, path);
    text_add(&text, "?room=");
    text_add(&text, room);
    text_add(&text, http_query(request, "watch") != NULL ? "&watch" : "");
    http_respond(request, &(HttpResponse){.status = 302, .type = HTTP_TEXT, .location = location});
}

static void respond_with_page(HttpRequest *request, const char *path)
{
    char page[sizeof PAGE + 4 * (MAX_DEPTH + 1) * sizeof "../"];
    Text text = TEXT_IN(page);
    for (const char *letter = PAGE; *letter != '\0'; letter++) {
        if (*letter == '@')
            add_way_back(&text, path);
        else
            text_add_character(&text, (uint8_t)*letter);
    }
    http_respond(request,
                 &(HttpResponse){.status = 404, .type = HTTP_HTML, .body = bytes_of_string(page)});
}

void wrong_path_answer(HttpRequest *request, const char *path)
{
    char room[ROOM_NAME_SIZE];
    if (strncmp(path, "api/", strlen("api/")) == 0)
        http_respond_error(request, 404, "There is nothing at this address.");
    else if (read_room(path, room))
        redirect(request, path, room);
    else
        respond_with_page(request, path);
}

static void get_style(void *style, HttpRequest *request)
{
    http_respond(request, &(HttpResponse){.type = "text/css; charset=utf-8",
                                          .body = bytes_of_string(style),
                                          .is_static = true,
                                          .closes = style == REFUSAL_STYLE});
}

void wrong_path_add_route(Routes *routes)
{
    http_route(routes, "/" STYLE_FILE, get_style, (void *)STYLE);
    http_route(routes, "/error.css", get_style, (void *)REFUSAL_STYLE);
}
