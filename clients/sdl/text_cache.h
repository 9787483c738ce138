/* Textures of the runs of text that were drawn lately, so that a frame seldom renders any. */
#pragma once

#include "clients/sdl/fonts.h"

typedef struct RunImage {
    SDL_Texture *texture; /* NULL if there is nothing to see */
    int width, height, baseline;
    bool is_picture;
} RunImage;

typedef struct TextCache TextCache;

TextCache *text_cache_create(SDL_Renderer *renderer, Fonts *fonts);
void text_cache_destroy(TextCache *cache);
/* Forgets all, as when the graphics device has lost its textures. */
void text_cache_clear(TextCache *cache);

/* The texture is valid until the next call. */
RunImage text_cache_get(TextCache *cache, const TextRun *run, int pixels);
