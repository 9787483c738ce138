#include "server/net/response_head.h"

#include "common/text.h"
#include "server/net/http_date.h"

#include <ctype.h>
#include <string.h>

/* The page loads nothing from another host, and runs no inline script. */
#define CONTENT_SECURITY_POLICY                                                           \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "        \
    "img-src 'self' data: blob:; connect-src 'self'; font-src 'self'; media-src 'self'; " \
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; "       \
    "frame-ancestors"

static const char *status_words(int status)
{
    switch (status) {
    case 200: return "OK";
    case 302: return "Found";
    case 304: return "Not Modified";
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 409: return "Conflict";
    case 414: return "URI Too Long";
    case 426: return "Upgrade Required";
    case 429: return "Too Many Requests";
    case 431: return "Request Header Fields Too Large";
    case 503: return "Service Unavailable";
    default: return status < 400 ? "OK" : "Error";
    }
}

/* Each header begins by ending the line before it. */
static void add_header(Text *head, const char *name, const char *value)
{
    text_add(head, "\r\n");
    text_add(head, name);
    text_add(head, ": ");
    text_add(head, value);
}

static void add_quoted(Text *head, const char *value)
{
    text_add(head, "\"");
    for (size_t i = 0; value[i] != '\0' && i < 100; i++) {
        bool plain = isalnum((unsigned char)value[i]) || strchr("-._", value[i]) != NULL;
        text_add_character(head, plain ? (uint32_t)value[i] : '_');
    }
    text_add(head, "\"");
}

static void add_caching(Text *head, const HttpResponse *response)
{
    if (response->max_age_seconds > 0) {
        add_header(head, "Cache-Control", "max-age=");
        text_add_integer(head, response->max_age_seconds);
    } else {
        add_header(head, "Cache-Control", response->etag != NULL ? "no-cache" : "no-store");
    }
    if (response->etag != NULL) {
        add_header(head, "ETag", "");
        add_quoted(head, response->etag);
    }
    add_header(head, "Vary", "Accept-Encoding, Origin");
}

static void add_content(Text *head, const HttpRequest *request, const HttpResponse *response)
{
    add_header(head, "Content-Type", response->type != NULL ? response->type : HTTP_JSON);
    if (response->more == NULL) {
        add_header(head, "Content-Length", "");
        text_add_integer(head, (int64_t)response->body.size);
    } else if (request->takes_chunks) {
        add_header(head, "Transfer-Encoding", "chunked");
    }
    if (response->is_gzip)
        add_header(head, "Content-Encoding", "gzip");
    if (response->download_name != NULL) {
        add_header(head, "Content-Disposition", "attachment; filename=");
        add_quoted(head, response->download_name);
    }
}

void response_head_write(HttpRequest *request, const HttpResponse *response, int status)
{
    Text head = TEXT_IN(request->head);
    text_add(&head, "HTTP/1.1 ");
    text_add_integer(&head, status);
    text_add(&head, " ");
    text_add(&head, status_words(status));

    add_header(&head, "Date", http_date_now().text);
    if (status != 304)
        add_content(&head, request, response);
    add_caching(&head, response);
    add_header(&head, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    text_add(&head, request->is_unframed ? " 'none'" : request->connection->network->framers);
    add_header(&head, "X-Content-Type-Options", "nosniff");
    add_header(&head, "Referrer-Policy", "same-origin");
    if (request->cors_origin[0] != '\0')
        add_header(&head, "Access-Control-Allow-Origin", request->cors_origin);
    if (response->location != NULL)
        add_header(&head, "Location", response->location);
    if (status == 401)
        add_header(&head, "WWW-Authenticate", "Bearer");
    if (status == 405)
        add_header(&head, "Allow",
                   request->route != NULL && !request->is_post ? "POST" : "GET, HEAD");
    if (status == 426)
        add_header(&head, "Upgrade", "websocket");
    if (status == 429 || status == 503)
        add_header(&head, "Retry-After", "5");
    add_header(&head, "Connection", request->is_last ? "close" : "keep-alive");
    text_add(&head, "\r\n\r\n");
    request->head_size = head.length;
}
