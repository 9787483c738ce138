/* The worlds' PNG files, as textures. Each is decoded when it is first drawn. */
#pragma once

#include <SDL_render.h>

#include "common/memory.h"

enum {
    MAX_PICTURES = 256,
    MAX_PICTURE_SIDE = 4096,
};

typedef struct CachedPicture {
    char name[64];
    SDL_Texture *texture; /* NULL if there is no such file, or it is damaged */
} CachedPicture;

/* All zeroes is empty. */
typedef struct Pictures {
    size_t count;
    CachedPicture cached[MAX_PICTURES];
} Pictures;

/* NULL, with a line in the log, unless it is a PNG. The caller frees the surface. */
SDL_Surface *pictures_decode(const char *name, Bytes png);
SDL_Texture *pictures_get(Pictures *pictures, SDL_Renderer *renderer, const char *name);
void pictures_clear(Pictures *pictures);
