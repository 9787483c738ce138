/* What keeping order reads: a list of words, a name, a token, a peer's order, and a line to log. */
#include <stdlib.h>
#include <string.h>

#include "server/admin/orders.h"
#include "server/admin/word_list.h"
#include "server/base/allocate.h"
#include "server/base/log_line.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_words(Bytes bytes, const char *text)
{
    BlockedWords words;
    char problem[128];
    Text fault = TEXT_IN(problem);
    if (!word_list_parse(&words, bytes, &fault))
        return;
    blocked_words_match(&words, text);
    blocked_words_free(&words);
}

static void check_log_line(const char *text)
{
    cJSON *facts = cJSON_CreateObject();
    for (int n = 0; n < 8; n++)
        cJSON_AddStringToObject(facts, "name", text);
    for (int form = 0; form < 4; form++) {
        char line[LOG_LINE_SIZE];
        bool is_json = form % 2 == 1;
        LogEntry entry = {"info", text, form < 2 ? facts : NULL, UINT32_MAX};
        size_t length = log_line_write(&entry, is_json, line);
        cJSON *parsed = cJSON_Parse(line);
        if (strchr(line, '\n') != line + length - 1 || !utf8_valid(bytes_of_string(line)) ||
            (is_json && parsed == NULL))
            abort();
        cJSON_Delete(parsed);
    }
    cJSON_Delete(facts);
}

static void obey(Admin *admin, const char *text)
{
    cJSON *order = cJSON_Parse(text);
    admin->server = &(Server){.hub = hub_create(&(HubDef){.limits = DEFAULT_LIMITS})};
    cJSON_Delete(orders_obey(admin, order));
    hub_destroy(admin->server->hub);
    admin->server = NULL;
    cJSON_Delete(order);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Admin admin;
    static double now_ms;
    char *text = allocate(size + 1);
    memcpy(text, data, size);
    check_words((Bytes){data, size}, text);
    check_log_line(text);
    obey(&admin, text);
    if (guard_check(&admin.guard, (Address){0}, text, text, now_ms += GUESS_INTERVAL_MS) ==
        TOKEN_RIGHT)
        abort();
    free(text);
    return 0;
}
