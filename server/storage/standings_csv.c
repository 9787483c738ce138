#include "server/storage/standings_csv.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "common/world_base.h"
#include "server/base/buffer.h"

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *string_at(const cJSON *object, const char *key)
{
    return cJSON_IsString(member(object, key)) ? member(object, key)->valuestring : "";
}

static void add(Buffer *csv, const char *text)
{
    buffer_add(csv, bytes_of_string(text));
}

static void add_number(Buffer *csv, const char *before, const cJSON *number)
{
    char digits[16] = "";
    if (cJSON_IsNumber(number))
        snprintf(digits, sizeof digits, "%d", number->valueint);
    add(csv, before);
    add(csv, digits);
}

/* Quotes do not stop a spreadsheet from running a formula; an apostrophe does. Where the list
 * separator is a semicolon, a cell may also begin after one. */
static void add_name(Buffer *csv, const char *name)
{
    bool cell_begins = true;
    add(csv, "\"");
    for (const char *letter = name; *letter != '\0'; letter++) {
        if (cell_begins && strchr("=+-@", *letter) != NULL)
            add(csv, "'");
        cell_begins = *letter == ';' || (cell_begins && (*letter == ' ' || *letter == '"'));
        add(csv, *letter == '"' ? "\"\"" : (char[]){*letter, '\0'});
    }
    add(csv, "\"");
}

static void add_heading(Buffer *csv, const cJSON *standings)
{
    add(csv, member(standings, "team_points") ? "place,name,points,team" : "place,name,points");
    const cJSON *round;
    int number = 0;
    cJSON_ArrayForEach(round, member(standings, "plan"))
    {
        char heading[32];
        snprintf(heading, sizeof heading, ",round %d ", ++number);
        add(csv, heading);
        add(csv, string_at(round, string_at(round, "mode")[0] != '\0' ? "mode" : "world"));
    }
    add(csv, "\r\n");
}

static void add_row(Buffer *csv, const cJSON *guest, const cJSON *team_names)
{
    add_number(csv, "", member(guest, "place"));
    add(csv, ",");
    add_name(csv, string_at(guest, "name"));
    add_number(csv, ",", member(guest, "points"));
    if (member(guest, "team") != NULL) {
        add(csv, ",");
        unsigned team = (unsigned)member(guest, "team")->valueint % MAX_TEAMS;
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(team_names, (int)team));
        if (name != NULL && name[0] != '\0')
            add_name(csv, name);
        else
            add(csv, TEAM_NAMES[team]);
    }
    const cJSON *points;
    cJSON_ArrayForEach(points, member(guest, "rounds")) add_number(csv, ",", points);
    add(csv, "\r\n");
}

char *standings_csv(Bytes json)
{
    cJSON *standings = cJSON_ParseWithLength((const char *)json.data, json.size);
    Buffer csv = {0};
    add(&csv, "\xef\xbb\xbf");
    add_heading(&csv, standings);
    const cJSON *guest;
    cJSON_ArrayForEach(guest, member(standings, "guests"))
        add_row(&csv, guest, member(standings, "team_names"));
    buffer_add(&csv, (Bytes){(const uint8_t *)"", 1});
    cJSON_Delete(standings);
    return (char *)csv.data;
}
