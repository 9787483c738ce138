/*
 * The window. It has three kinds of pixel: the device's; the system's points, in which mouse events
 * come; and the logical ones in which everything is laid out, which grow with a large window.
 */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "common/vec2.h"

typedef struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    double chosen_zoom; /* 0 lets the window's size choose */
    double zoom;        /* points for each logical pixel */
    double scale;       /* the device's pixels for each logical one */
    Vec2 size;          /* in logical pixels */
} Window;

/* Logs why if it fails. */
bool window_open(Window *window, double zoom, bool full_screen);
void window_close(Window *window);

/* Catches up with a resize, or a move to another screen. */
void window_measure(Window *window);
double window_refresh_ms(const Window *window);
bool window_is_hidden(const Window *window);
void window_toggle_full_screen(Window *window);
