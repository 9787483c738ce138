/* The worlds' pictures and sounds, which are inside the program. The build writes the table. */
#pragma once

#include "common/memory.h"

typedef struct AssetFile {
    const char *name; /* as a scene names it: "puck.png" */
    Bytes bytes;
} AssetFile;

/* Ends in one with no name. */
extern const AssetFile ASSET_FILES[];
