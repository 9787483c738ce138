#pragma once

#define CAROM_VERSION "1.1.0"

/* Raised whenever a world that was compiled against the old headers could not be run. */
#define CAROM_API_VERSION 3
