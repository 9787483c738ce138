#include "clients/sdl/window.h"

#include <math.h>

#include "clients/native/program.h"
#include "common/scenes.h"

/* Between these two sizes, a logical pixel is a point. */
static const Vec2 SNUG = {760, 480};
static const Vec2 ROOMY = {1280, 800};

/* With no display, SDL falls back on drivers that show nothing. They count only if asked for. */
static bool start_video(void)
{
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_APP_NAME, GAME_TITLE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    bool is_blind = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    return !is_blind || (asked && *asked);
}

static Vec2 first_size(void)
{
    SDL_Rect screen = {.w = 1280, .h = 800};
    SDL_GetDisplayUsableBounds(0, &screen);
    double height = fmax(700, 0.65 * screen.h);
    return vec2(fmin(1.6 * height, 0.9 * screen.w), fmin(height, 0.9 * screen.h));
}

bool window_open(Window *window, double zoom, bool full_screen)
{
    *window = (Window){.chosen_zoom = zoom};
    if (!start_video()) {
        program_log("There is no display. Run this on a desktop (DISPLAY or WAYLAND_DISPLAY must "
                    "name one), or open the link in a browser.");
        SDL_Quit();
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    Vec2 size = first_size();
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    window->handle = SDL_CreateWindow(GAME_TITLE, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)size.x, (int)size.y, flags);
    if (window->handle)
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window->renderer) {
        program_log("Cannot open a window: %s. Try SDL_RENDER_DRIVER=software.", SDL_GetError());
        window_close(window);
        return false;
    }
    SDL_SetWindowMinimumSize(window->handle, 400, 260);
    if (full_screen)
        window_toggle_full_screen(window);
    SDL_ShowWindow(window->handle);
    window_measure(window);
    return true;
}

void window_close(Window *window)
{
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static double fitting_zoom(Vec2 points)
{
    double larger = fmin(points.x / ROOMY.x, points.y / ROOMY.y);
    return larger > 1 ? larger : fmin(1, fmin(points.x / SNUG.x, points.y / SNUG.y));
}

void window_measure(Window *window)
{
    int width, height, device_width = 0;
    SDL_GetWindowSize(window->handle, &width, &height);
    SDL_GetRendererOutputSize(window->renderer, &device_width, NULL);
    Vec2 points = vec2(fmax(width, 1), fmax(height, 1));
    window->zoom = window->chosen_zoom > 0 ? window->chosen_zoom : fitting_zoom(points);
    window->scale = window->zoom * fmax(device_width, 1) / points.x;
    window->size = vec2_scale(points, 1 / window->zoom);
}

double window_refresh_ms(const Window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return 1000.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60);
}

bool window_is_hidden(const Window *window)
{
    return SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

void window_toggle_full_screen(Window *window)
{
    bool is_full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
