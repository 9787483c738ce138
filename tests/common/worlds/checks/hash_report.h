/* The same long run of every world, for each compiler to build. It is freestanding. */
#pragma once

/* A line for each world: its name, the ticks run, and a hash of its states. */
const char *hash_report(void);
