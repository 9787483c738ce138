/* What the files of this folder share. docs/hosting.md tells an operator what they do. */
#pragma once

#include "server/admin/bans.h"
#include "server/admin/blocked_words.h"
#include "server/admin/guard.h"
#include "server/admin/peers.h"
#include "server/service.h"

#include <time.h>

typedef struct Admin {
    Server *server;
    Peers *peers; /* NULL for a server that stands alone */
    BlockedWords words;
    TokenGuard guard;

    BanList bans;
    bool bans_stale;   /* the store may know better than the read that is under way */
    bool reading_bans; /* and is being asked */
    uv_timer_t timer;
    char sentence[128]; /* the newest reason for a refusal */
} Admin;

static inline double admin_now_s(void)
{
    return (double)time(NULL);
}
