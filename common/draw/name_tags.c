#include "common/draw/name_tags.h"

#include "common/sentence.h"
#include "common/text.h"

enum {
    MAX_LABEL_CHARACTERS = 10,
    ELLIPSIS = 0x2026,
    FIRST_WIDE_CHARACTER = 0x2600, /* roughly: from here on come pictures and ideographs */
};

#define DARK 0x0b1020ffU

typedef struct TagLabel {
    char text[4 * MAX_LABEL_CHARACTERS + 1];
    Vec2 centre;
    double width, opacity;
} TagLabel;

/* The core has no font, so it estimates the width. The front end shrinks text that is wider. */
static TagLabel label_for(const NameTags *tags, const NameTag *tag, const char *name)
{
    TagLabel label = {.opacity = 1};
    Text text = TEXT_IN(label.text);
    Bytes rest = bytes_of_string(name);
    for (int count = 1; count <= MAX_LABEL_CHARACTERS && rest.size > 0; count++) {
        uint32_t character = utf8_take(&rest);
        if (character == UTF8_INVALID || (count == MAX_LABEL_CHARACTERS && rest.size > 0))
            character = ELLIPSIS;
        text_add_character(&text, character);
        label.width += tags->size * (character >= FIRST_WIDE_CHARACTER ? 1.1 : 0.6);
    }
    label.width += 0.3 * tags->size;

    Box box = tags->within;
    Vec2 margin = vec2(label.width / 2 + 0.3 * tags->size, tags->size * NAME_TAG_HEIGHT / 2);
    label.centre.x = scalar_clamp(tag->centre.x, box.x + margin.x, box.x + box.width - margin.x);
    label.centre.y = scalar_clamp(tag->centre.y, box.y + margin.y, box.y + box.height - margin.y);
    return label;
}

/* From 1 for labels well apart to 0 for labels that touch, so that neither pops out of sight. */
static double clearance(const TagLabel *a, const TagLabel *b, double size)
{
    double across = scalar_abs(a->centre.x - b->centre.x) - (a->width + b->width) / 2;
    double down = scalar_abs(a->centre.y - b->centre.y) - size;
    return scalar_clamp(scalar_max(across / (0.6 * size), down / (0.25 * size)), 0, 1);
}

static void draw_badge(Canvas *canvas, const TagLabel *label, const NameTag *tag,
                       const NameTags *tags)
{
    Colour fill = tags->on_light ? DARK : COLOUR_WHITE;
    Colour ink = tags->on_light ? COLOUR_WHITE : DARK;
    double size = tags->size;
    double height = size * NAME_TAG_HEIGHT;
    double width = label->width + 0.6 * size;
    Vec2 centre = label->centre;
    double x = scalar_clamp(tag->subject.x, centre.x - size / 2, centre.x + size / 2);
    double side = tag->subject.y < centre.y ? -height : height;
    canvas_triangle(canvas, vec2(x - 0.4 * size, centre.y + 0.4 * side),
                    vec2(x + 0.4 * size, centre.y + 0.4 * side), vec2(x, centre.y + 0.78 * side),
                    fill);
    canvas_box(canvas, (Box){centre.x - width / 2, centre.y - height / 2, width, height},
               height / 2, fill);
    canvas_text(canvas, centre, label->text, (TextStyle){ink, size, 0.5, label->width});
}

static void draw_name(Canvas *canvas, const TagLabel *label, Colour own, const NameTags *tags)
{
    double size = tags->size;
    Box box = {label->centre.x - label->width / 2, label->centre.y - size / 2, label->width, size};
    Colour colour = colour_mix(own, tags->on_light ? DARK : COLOUR_WHITE, 0.3);
    canvas_box(canvas, box, size / 3, colour_fade(tags->backing, label->opacity));
    canvas_text(canvas, label->centre, label->text,
                (TextStyle){colour_fade(colour, label->opacity), size, 0.5, label->width});
}

void name_tags_draw(const NameTags *tags, const View *view, Canvas *canvas)
{
    TagLabel shown[MAX_SEATS];
    uint32_t shown_count = 0;
    for (const NameTag *tag = tags->tags; tag < tags->tags + tags->count; tag++) {
        if (tag->player == view->me) {
            shown[shown_count] = label_for(tags, tag, _("You"));
            draw_badge(canvas, &shown[shown_count], tag, tags);
            shown[shown_count++].width += 0.6 * tags->size;
        }
    }
    for (const NameTag *tag = tags->tags; tag < tags->tags + tags->count; tag++) {
        if (tag->player == view->me || view->names[tag->player][0] == '\0')
            continue;
        TagLabel label = label_for(tags, tag, view->names[tag->player]);
        for (uint32_t i = 0; i < shown_count; i++)
            label.opacity = scalar_min(label.opacity, clearance(&label, &shown[i], tags->size));
        if (label.opacity == 0)
            continue;
        draw_name(canvas, &label, colour_of_seat(view->state, tag->player), tags);
        shown[shown_count++] = label;
    }
}
