/* The worlds' pictures and sounds, which are inside the program. The build writes the table. */
#pragma once

#include "common/memory.h"

typedef struct AssetFile {
    const char *name; /* as a scene names it: "puck.png" */
    Bytes bytes;
} AssetFile;

/* Ends in one with no name. */
extern const AssetFile ASSET_FILES[];

/* Empty if there is no such file. */
static inline Bytes asset_bytes(const char *name)
{
    const AssetFile *file = ASSET_FILES;
    while (file->name != NULL && !string_equal(file->name, name))
        file++;
    return file->name != NULL ? file->bytes : (Bytes){0};
}
