#include "server/net/capacity.h"

#include "server/base/log.h"

#include <sys/resource.h>

enum {
    SPARE_SOCKETS = 512,
    /* For the loop, files and databases, and for sockets that are about to be closed. */
    RESERVED_DESCRIPTORS = 48,
};

Capacity capacity_claim(uint32_t websockets)
{
    /* A limit that is higher than needed is lowered. libwebsockets keeps a table of that size, and
     * Debian's build scans all of it whenever a connection opens or closes. */
    rlim_t wanted = (rlim_t)websockets + SPARE_SOCKETS + RESERVED_DESCRIPTORS;
    struct rlimit limit = {wanted, wanted};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        getrlimit(RLIMIT_NOFILE, &limit);

    uint32_t descriptors = (uint32_t)(limit.rlim_cur < wanted ? limit.rlim_cur : wanted);
    uint32_t sockets = descriptors > 2 * RESERVED_DESCRIPTORS ? descriptors - RESERVED_DESCRIPTORS
                                                              : descriptors / 2;
    uint32_t possible = sockets - (sockets / 8 < SPARE_SOCKETS ? sockets / 8 : SPARE_SOCKETS);
    if (possible >= websockets)
        return (Capacity){websockets, sockets};
    log_info("--max-connections is %u, not %u, because `ulimit -Hn` allows %u descriptors",
             possible, websockets, descriptors);
    return (Capacity){possible, sockets};
}
