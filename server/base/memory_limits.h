/*
 * How much more memory this process can get, by every limit that Linux has.
 *
 * libuv cannot tell. In 1.44, uv_get_constrained_memory reads only the limit at the top of a
 * version 1 cgroup tree: not version 2, a service's own group, what is in use, or any rlimit.
 */
#pragma once

/* In bytes. Where no limit is set or none can be read, infinity is left. */
typedef struct MemoryLeft {
    double mappable; /* under RLIMIT_AS and RLIMIT_DATA, past which an allocation fails */
    double physical; /* in its cgroups and the machine, past which the process is killed */
    double held;     /* what the process has in use, apart from mapped files */
} MemoryLeft;

/* `root` is the folder that holds proc/ and sys/: "" for the real ones. */
MemoryLeft memory_left(const char *root);
