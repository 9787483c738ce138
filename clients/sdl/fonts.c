#include "clients/sdl/fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "clients/native/program.h"
#include "common/text.h"

enum {
    MAX_FACES = 128,
    NO_FACE = -1,
    ZERO_WIDTH_JOINER = 0x200d,
    EMOJI_SELECTOR = 0xfe0f,
    FIRST_EMOJI = 0x1f000,
    REPLACEMENT_CHARACTER = 0xfffd,
};

typedef struct Face {
    FcPattern *pattern;
    FcCharSet *characters;
    bool is_picture;
    bool broken;
    TTF_Font *font; /* opened when it is first needed */
} Face;

/* The regular faces, best first, and after them the bold ones. */
struct Fonts {
    int count, first_bold;
    Face faces[2 * MAX_FACES];
};

static void add_face(Fonts *fonts, FcPattern *pattern)
{
    Face face = {.pattern = pattern};
    FcBool coloured = FcFalse, outlined = FcTrue;
    FcPatternGetBool(pattern, FC_COLOR, 0, &coloured);
    FcPatternGetBool(pattern, FC_OUTLINE, 0, &outlined);
    if (FcPatternGetCharSet(pattern, FC_CHARSET, 0, &face.characters) != FcResultMatch ||
        !(outlined || coloured))
        return;
    face.is_picture = coloured;
    FcPatternReference(pattern);
    fonts->faces[fonts->count++] = face;
}

static void add_system_faces(Fonts *fonts, FcPattern *preferred, const char *wish)
{
    int end = fonts->count + MAX_FACES;
    if (preferred)
        add_face(fonts, preferred);
    FcPattern *pattern = must_have(FcNameParse((const FcChar8 *)wish));
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *set = FcFontSort(NULL, pattern, FcTrue, NULL, &(FcResult){0});
    for (int i = 0; set && i < set->nfont && fonts->count < end; i++)
        add_face(fonts, set->fonts[i]);
    if (set)
        FcFontSetDestroy(set);
    FcPatternDestroy(pattern);
}

static bool open_face(Face *face)
{
    if (!face->font && !face->broken) {
        FcChar8 *file = NULL;
        int index = 0;
        FcPatternGetString(face->pattern, FC_FILE, 0, &file);
        FcPatternGetInteger(face->pattern, FC_INDEX, 0, &index);
        face->font = file ? TTF_OpenFontIndex((const char *)file, 16, index) : NULL;
        face->broken = !face->font;
        if (face->font)
            TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return !face->broken;
}

static int find_face(Fonts *fonts, uint32_t character, bool bold, bool only_pictures)
{
    int end = bold ? fonts->count : fonts->first_bold;
    for (int i = bold ? fonts->first_bold : 0; i < end; i++) {
        Face *face = &fonts->faces[i];
        if ((face->is_picture || !only_pictures) && FcCharSetHasChar(face->characters, character) &&
            open_face(face))
            return i;
    }
    return NO_FACE;
}

Fonts *fonts_open(const char *preferred_file)
{
    if (TTF_Init() != 0) {
        program_log("Cannot start SDL2_ttf: %s.", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = must_have(calloc(1, sizeof *fonts));
    FcFontSet *preferred = must_have(FcFontSetCreate());
    if (preferred_file && !FcFileIsDir((const FcChar8 *)preferred_file))
        FcFileScan(preferred, NULL, NULL, NULL, (const FcChar8 *)preferred_file, FcTrue);
    FcPattern *first = preferred->nfont > 0 ? preferred->fonts[0] : NULL;
    add_system_faces(fonts, first, "sans-serif");
    fonts->first_bold = fonts->count;
    add_system_faces(fonts, first, "sans-serif:bold");
    FcFontSetDestroy(preferred);

    if (preferred_file && !first)
        program_log("Cannot read a font from '%s'. Give --font a TrueType or OpenType file.",
                    preferred_file);
    else if (find_face(fonts, 'a', false, false) == NO_FACE)
        program_log("There is no font. Install one (on Debian: fonts-dejavu-core), or name a file "
                    "with --font.");
    else
        return fonts;
    fonts_close(fonts);
    return NULL;
}

void fonts_close(Fonts *fonts)
{
    for (int i = 0; i < fonts->count; i++) {
        TTF_CloseFont(fonts->faces[i].font);
        FcPatternDestroy(fonts->faces[i].pattern);
    }
    free(fonts);
    TTF_Quit();
    FcFini();
}

static uint32_t take_character(Bytes *rest)
{
    uint32_t character = utf8_take(rest);
    if (character == UTF8_INVALID)
        return REPLACEMENT_CHARACTER;
    return character < ' ' ? ' ' : character;
}

/* Whether a character means nothing but together with the one before it. */
static bool clings(uint32_t character)
{
    static const uint32_t RANGES[][2] = {
        {0x300, 0x36f},                         /* accents */
        {ZERO_WIDTH_JOINER, ZERO_WIDTH_JOINER}, /* makes one emoji of two */
        {0x20d0, 0x20ff},                       /* marks on symbols, such as a key's cap */
        {0xfe00, EMOJI_SELECTOR},               /* variants */
        {0x1f3fb, 0x1f3ff},                     /* skin tones */
        {0xe0020, 0xe007f},                     /* the regions of flags */
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++)
        if (character >= RANGES[i][0] && character <= RANGES[i][1])
            return true;
    return false;
}

void fonts_skip_symbol(Bytes *rest)
{
    utf8proc_int32_t state = 0, last = (utf8proc_int32_t)take_character(rest);
    for (Bytes after = *rest; after.size > 0; *rest = after) {
        utf8proc_int32_t next = (utf8proc_int32_t)take_character(&after);
        if (utf8proc_grapheme_break_stateful(last, next, &state))
            return;
        last = next;
    }
}

static int choose_face(Fonts *fonts, uint32_t character, Bytes after, bool bold)
{
    bool is_emoji =
        character >= FIRST_EMOJI || (after.size > 0 && utf8_take(&after) == EMOJI_SELECTOR);
    int face = is_emoji ? find_face(fonts, character, bold, true) : NO_FACE;
    if (face == NO_FACE)
        face = find_face(fonts, character, bold, false);
    /* Where no font has it, the usual one shows its box. */
    return face != NO_FACE ? face : find_face(fonts, 'a', false, false);
}

TextRun fonts_take_run(Fonts *fonts, Bytes *rest, bool bold)
{
    TextRun run = {.face = NO_FACE};
    Text text = TEXT_IN(run.text);
    while (rest->size > 0 && text.length + 4 < RUN_SIZE) {
        Bytes after = *rest;
        uint32_t character = take_character(&after);
        bool follows = run.face != NO_FACE && clings(character);
        int face = follows ? run.face : choose_face(fonts, character, after, bold);
        if (run.face != NO_FACE && face != run.face)
            break;
        run.face = face;
        text_add_character(&text, character);
        *rest = after;
    }
    return run;
}

/* In steps of a half at most, as one long step would skip most of the pixels. */
static SDL_Surface *resize(SDL_Surface *surface, int height)
{
    while (surface && surface->h != height) {
        int step = SDL_max(height, (surface->h + 1) / 2);
        SDL_Surface *resized = SDL_CreateRGBSurfaceWithFormat(
            0, SDL_max(1, surface->w * step / surface->h), step, 32, surface->format->format);
        if (resized)
            SDL_SoftStretchLinear(surface, NULL, resized, NULL);
        SDL_FreeSurface(surface);
        surface = resized;
    }
    return surface;
}

Lettering fonts_render(Fonts *fonts, const TextRun *run, int pixels)
{
    Face *face = &fonts->faces[run->face];
    TTF_SetFontSize(face->font, pixels);
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(face->font, run->text, (SDL_Color){255, 255, 255, 255});
    if (!face->is_picture)
        return (Lettering){.surface = surface, .baseline = TTF_FontAscent(face->font)};
    /* Emoji fonts hold pictures of one size, whatever is asked for. */
    int height = pixels + pixels / 6;
    return (Lettering){resize(surface, height), .baseline = height * 4 / 5, .is_picture = true};
}
