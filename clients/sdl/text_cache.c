#include "clients/sdl/text_cache.h"

#include <stdlib.h>

#include "clients/native/program.h"

/* A run can only be in the set that its hash names, where it replaces the longest unused. */
enum {
    SETS = 128,
    WAYS = 8,
    MAX_TEXELS = 16 * 1024 * 1024,
};

typedef struct Entry {
    TextRun run;
    int pixels; /* 0 in an empty entry */
    uint64_t used;
    RunImage label;
} Entry;

struct TextCache {
    SDL_Renderer *renderer;
    Fonts *fonts;
    uint64_t uses;
    int64_t texels;
    Entry entries[SETS][WAYS];
};

TextCache *text_cache_create(SDL_Renderer *renderer, Fonts *fonts)
{
    TextCache *cache = must_have(calloc(1, sizeof *cache));
    cache->renderer = renderer;
    cache->fonts = fonts;
    return cache;
}

static void evict(TextCache *cache, Entry *entry)
{
    if (entry->label.texture)
        SDL_DestroyTexture(entry->label.texture);
    cache->texels -= (int64_t)entry->label.width * entry->label.height;
    *entry = (Entry){0};
}

void text_cache_clear(TextCache *cache)
{
    for (int set = 0; set < SETS; set++)
        for (int way = 0; way < WAYS; way++)
            evict(cache, &cache->entries[set][way]);
}

void text_cache_destroy(TextCache *cache)
{
    text_cache_clear(cache);
    free(cache);
}

static RunImage render(TextCache *cache, const TextRun *run, int pixels)
{
    Lettering lettering = fonts_render(cache->fonts, run, pixels);
    if (!lettering.surface)
        return (RunImage){0};
    RunImage label = {SDL_CreateTextureFromSurface(cache->renderer, lettering.surface),
                      lettering.surface->w, lettering.surface->h, lettering.baseline,
                      lettering.is_picture};
    SDL_FreeSurface(lettering.surface);
    cache->texels += (int64_t)label.width * label.height;
    return label;
}

RunImage text_cache_get(TextCache *cache, const TextRun *run, int pixels)
{
    Entry *set = cache->entries[SDL_crc32((Uint32)pixels, run->text, SDL_strlen(run->text)) % SETS];
    Entry *oldest = set;
    for (Entry *entry = set; entry < set + WAYS; entry++) {
        if (entry->pixels == pixels && memory_equal(&entry->run, run, sizeof *run)) {
            entry->used = ++cache->uses;
            return entry->label;
        }
        if (entry->used < oldest->used)
            oldest = entry;
    }
    if (cache->texels > MAX_TEXELS)
        text_cache_clear(cache);
    evict(cache, oldest);
    *oldest = (Entry){*run, pixels, ++cache->uses, render(cache, run, pixels)};
    return oldest->label;
}
