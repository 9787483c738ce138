/*
 * Turns shapes into triangles. SDL's renderer has no anti-aliasing, so each shape gets a fringe,
 * one pixel wide, across which it fades to nothing.
 */
#pragma once

#include <SDL_render.h>
#include <stdbool.h>

#include "common/draw/shape.h"

enum {
    MAX_OUTLINE_POINTS = 256,
    MAX_MESH_VERTICES = 16384,
    MAX_MESH_INDICES = 5 * MAX_MESH_VERTICES,
};

typedef struct Mesh {
    int vertex_count, index_count;
    SDL_Vertex vertices[MAX_MESH_VERTICES];
    int indices[MAX_MESH_INDICES];
} Mesh;

/* Whether any one shape still fits. */
bool mesh_has_room(const Mesh *mesh);
/* `scale` is the device's pixels for each of the shape's. Text, pictures and nonsense add nothing.
 */
void mesh_add(Mesh *mesh, const Shape *shape, double scale);

SDL_Color to_sdl_colour(Colour colour);
