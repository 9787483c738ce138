/* The value of a Date header. */
#pragma once

#include <time.h>

typedef struct HttpDate {
    char text[32];
} HttpDate;

/* The server never leaves the C locale, so the names are English. */
static inline HttpDate http_date_now(void)
{
    HttpDate date = {""};
    struct tm parts;
    time_t now = time(NULL);
    if (gmtime_r(&now, &parts) != NULL)
        (void)strftime(date.text, sizeof date.text, "%a, %d %b %Y %H:%M:%S GMT", &parts);
    return date;
}
