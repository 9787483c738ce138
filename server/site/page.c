#include "server/site/page.h"

#include "server/site/wrong_path.h"

#include <stdio.h>
#include <string.h>

static const char *type_of(const char *name)
{
    static const struct {
        const char *ending, *type;
    } TYPES[] = {
        {".html", HTTP_HTML},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".wav", "audio/wav"},
        {".ico", "image/x-icon"},
        {".woff2", "font/woff2"},
        {".webmanifest", "application/manifest+json"},
        {".json", HTTP_JSON},
        {".txt", HTTP_TEXT},
    };
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(TYPES); i++) {
        if (string_equal(ending, TYPES[i].ending))
            return TYPES[i].type;
    }
    return "application/octet-stream";
}

void page_send_file(HttpRequest *request, const char *name)
{
    const PageFile *file = PAGE_FILES;
    while (file->name != NULL && !string_equal(file->name, name[0] != '\0' ? name : "index.html"))
        file++;
    if (file->name == NULL) {
        wrong_path_answer(request, name);
        return;
    }

    bool gzip = file->gzip.size > 0 && http_accepts_gzip(request);
    char etag[64];
    snprintf(etag, sizeof etag, "%s%s", file->hash, gzip ? "-gzip" : "");
    http_respond(request, &(HttpResponse){.type = type_of(file->name),
                                          .body = gzip ? file->gzip : file->plain,
                                          .is_static = true,
                                          .is_gzip = gzip,
                                          .etag = etag});
}

static void get_file(void *context, HttpRequest *request)
{
    (void)context;
    page_send_file(request, http_path_rest(request));
}

void page_add_route(Routes *routes)
{
    http_route(routes, "/:file", get_file, NULL);
    wrong_path_add_route(routes);
}
