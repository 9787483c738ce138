/*
 * The names beside paddles, fish and pointers. If two would overlap, one fades out, but never the
 * leader's. The viewer's own tag is a badge that reads "You", and in a team game each tag begins
 * with its team's shape. So neither relies on colour.
 */
#pragma once

#include "common/draw/scene.h"

typedef struct NameTag {
    int player;
    Vec2 centre;
    Vec2 subject; /* what the viewer's badge points at, from above or below */
} NameTag;

typedef struct NameTags {
    double size;    /* the font size; a tag is NAME_TAG_HEIGHT times as high */
    Box within;     /* tags are moved to stay in here */
    bool on_light;  /* the background is light, so the text is dark */
    Colour backing; /* behind each name, where names cross other things; 0 for none */
    uint32_t count;
    NameTag tags[MAX_SEATS];
    double
        clear_radius; /* tags are moved aside to stay out of this disc around (0, 0); 0 for none */
} NameTags;

#define NAME_TAG_HEIGHT 1.3

void name_tags_draw(const NameTags *tags, const View *view, Canvas *canvas);
