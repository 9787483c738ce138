#include "clients/sdl/pictures.h"

#include <png.h>

#include "clients/native/program.h"
#include "clients/sdl/asset_files.h"
#include "common/text.h"

SDL_Surface *pictures_decode(const char *name, Bytes png)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    SDL_Surface *surface = NULL;
    if (png_image_begin_read_from_memory(&image, png.data, png.size) &&
        image.width <= MAX_PICTURE_SIDE && image.height <= MAX_PICTURE_SIDE)
        surface = SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height, 32,
                                                 SDL_PIXELFORMAT_RGBA32);
    image.format = PNG_FORMAT_RGBA;
    if (surface && png_image_finish_read(&image, NULL, surface->pixels, surface->pitch, NULL))
        return surface;
    program_log("Cannot show the picture %s: %s.", name,
                png.size == 0    ? "there is no such asset"
                : *image.message ? image.message
                                 : "it is too large");
    png_image_free(&image);
    SDL_FreeSurface(surface);
    return NULL;
}

SDL_Texture *pictures_get(Pictures *pictures, SDL_Renderer *renderer, const char *name)
{
    for (size_t i = 0; i < pictures->count; i++)
        if (string_equal(pictures->cached[i].name, name))
            return pictures->cached[i].texture;
    if (pictures->count == MAX_PICTURES)
        return NULL;

    CachedPicture *picture = &pictures->cached[pictures->count++];
    text_copy(picture->name, sizeof picture->name, name);
    SDL_Surface *surface = pictures_decode(name, asset_bytes(name));
    picture->texture = surface ? SDL_CreateTextureFromSurface(renderer, surface) : NULL;
    SDL_FreeSurface(surface);
    if (picture->texture)
        SDL_SetTextureScaleMode(picture->texture, SDL_ScaleModeLinear);
    return picture->texture;
}

void pictures_clear(Pictures *pictures)
{
    for (; pictures->count > 0; pictures->count--)
        if (pictures->cached[pictures->count - 1].texture)
            SDL_DestroyTexture(pictures->cached[pictures->count - 1].texture);
}
