#include "clients/core/overview/far_ground.h"

enum {
    ONE = 1 << 16, /* pixel, in the steps of an enlargement */
};

static uint32_t *row_of(Raster raster, int y)
{
    return raster.pixels + (size_t)y * (size_t)raster.width;
}

bool far_ground_fit(FarGround *ground, Canvas canvas, Raster screen)
{
    if (ground->raster.width == screen.width && ground->raster.height == screen.height &&
        ground->canvas.scale == canvas.scale && ground->canvas.origin.x == canvas.origin.x)
        return false;
    ground->canvas = canvas;
    ground->raster = (Raster){screen.width, screen.height, ground->pixels};
    memory_clear(ground->pixels, (size_t)screen.width * (size_t)screen.height * sizeof(uint32_t));
    return true;
}

static int nearest_pixel(double value, int most)
{
    return (int)scalar_clamp(value + 0.5, 0, most);
}

void far_ground_draw_part(FarGround *ground, const Scene *scene, View view, Box part)
{
    Raster raster = ground->raster;
    Canvas canvas = ground->canvas;
    canvas.origin = vec2_add(canvas.origin, vec2_scale(vec2(part.x, part.y), canvas.scale));
    int left = nearest_pixel(canvas.origin.x, raster.width);
    int right = nearest_pixel(canvas.origin.x + part.width * canvas.scale, raster.width);
    int bottom = nearest_pixel(canvas.origin.y + part.height * canvas.scale, raster.height);
    for (int y = nearest_pixel(canvas.origin.y, raster.height); y < bottom; y++)
        memory_clear(row_of(raster, y) + left, (size_t)(right - left) * sizeof(uint32_t));

    view.is_part = true;
    view.window = (Box){0, 0, part.width, part.height};
    scene->draw_ground(&view, &canvas);
    raster_draw(raster, canvas.list->shapes, canvas.list->count);
    canvas.list->count = canvas.list->text_size = 0;
}

/* It takes the nearest pixels, which is good enough for the moment that a zoom passes through. */
void far_ground_show(const FarGround *ground, Canvas canvas, Raster screen)
{
    size_t row_size = (size_t)screen.width * sizeof(uint32_t);
    if (canvas.scale == ground->canvas.scale) {
        memory_copy(screen.pixels, ground->pixels, row_size * (size_t)screen.height);
        return;
    }
    double step = scalar_min(ground->canvas.scale / canvas.scale, 1);
    Vec2 corner = vec2_sub(ground->canvas.origin, vec2_scale(canvas.origin, step));
    double left = scalar_clamp(corner.x, 0, screen.width * (1 - step));
    uint64_t first = (uint64_t)((left + step / 2) * ONE), stride = (uint64_t)(step * ONE);
    for (int y = 0, last = -1; y < screen.height; y++) {
        int source = (int)scalar_clamp(corner.y + (y + 0.5) * step, 0, screen.height - 1);
        const uint32_t *from = row_of(ground->raster, source);
        uint32_t *row = row_of(screen, y);
        if (source == last) {
            memory_copy(row, row - screen.width, row_size);
            continue;
        }
        last = source;
        for (int x = 0; x < screen.width; x++)
            row[x] = from[(first + (uint64_t)x * stride) / ONE];
    }
}
