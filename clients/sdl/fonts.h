/* The system's fonts. One font rarely has every character, so a string is set in runs. */
#pragma once

#include <SDL_ttf.h>

#include "common/memory.h"

typedef struct Fonts Fonts;

/* `preferred` is a font's file, or NULL. Logs why, and returns NULL, if there is no font. */
Fonts *fonts_open(const char *preferred);
void fonts_close(Fonts *fonts);

/* Takes a character off `rest`, with the accents or the further emoji that are joined to it. */
void fonts_skip_symbol(Bytes *rest);

enum {
    RUN_SIZE = 96
};

typedef struct TextRun {
    int face;
    char text[RUN_SIZE]; /* valid UTF-8, padded with zeroes; it may be empty */
} TextRun;

/* Takes as many characters off `rest` as one face can show. */
TextRun fonts_take_run(Fonts *fonts, Bytes *rest, bool bold);

typedef struct Lettering {
    SDL_Surface *surface; /* white, unless it is a picture. NULL if there is nothing to see */
    int baseline;         /* from the top */
    bool is_picture;      /* an emoji, with colours of its own */
} Lettering;

/* The caller frees the surface. */
Lettering fonts_render(Fonts *fonts, const TextRun *run, int pixels);
