#include "common/draw/name_tags.h"

#include "common/draw/marks.h"
#include "common/sentence.h"
#include "common/text.h"

enum {
    MAX_LABEL_CHARACTERS = 10,
    ELLIPSIS = 0x2026,
    FIRST_WIDE_CHARACTER = 0x2600, /* roughly: from here on come pictures and ideographs */
};

#define DARK 0x0b1020ffU

/* In shares of the font size. */
#define TEAM_MARK_WIDTH 1.0
#define PADDING 0.3
/* A name that lacks room is shrunk by up to this factor, and then cut. */
#define MAX_SHRINKING 1.25

typedef struct TagLabel {
    char text[4 * MAX_LABEL_CHARACTERS + 1];
    int team;
    Vec2 centre;
    double width; /* with the team's mark */
    double opacity;
} TagLabel;

/* The core has no font, so it estimates the width. The front end shrinks text that is wider. */
static void set_text(TagLabel *label, const char *name, double size, double room)
{
    Text text = TEXT_IN(label->text);
    Bytes rest = bytes_of_string(name);
    double width = size * (PADDING + (label->team != NO_TEAM ? TEAM_MARK_WIDTH : 0));
    for (int count = 1; rest.size > 0; count++) {
        uint32_t character = utf8_take(&rest);
        bool is_last = count == MAX_LABEL_CHARACTERS || width + size > MAX_SHRINKING * room;
        if (character == UTF8_INVALID || (is_last && rest.size > 0))
            character = ELLIPSIS;
        text_add_character(&text, character);
        width += size * (character >= FIRST_WIDE_CHARACTER ? 1.1 : 0.6);
        if (is_last)
            break;
    }
    label->width = scalar_min(width, room);
}

/* Places a label as near to `centre` as the tags' limits allow. */
static TagLabel label_at(const NameTags *tags, Vec2 centre, const char *name, int team)
{
    TagLabel label = {.team = team, .opacity = 1};
    Box box = tags->within;
    double half_height = tags->size * NAME_TAG_HEIGHT / 2;
    label.centre.y = scalar_clamp(centre.y, box.y + half_height, box.y + box.height - half_height);

    double left = box.x, right = box.x + box.width;
    double near = scalar_max(scalar_abs(label.centre.y) - half_height, 0);
    if (near < tags->clear_radius) {
        double chord = scalar_sqrt(tags->clear_radius * tags->clear_radius - near * near);
        if (centre.x < 0)
            right = -chord;
        else
            left = chord;
    }
    double padding = PADDING * tags->size;
    set_text(&label, name, tags->size, scalar_max(right - left - 2 * padding, 2 * tags->size));
    double margin = label.width / 2 + padding;
    label.centre.x = scalar_clamp(centre.x, left + margin, right - margin);
    return label;
}

/* From 1 for labels well apart to 0 for labels that touch, so that neither pops out of sight. */
static double clearance(const TagLabel *a, const TagLabel *b, double size)
{
    double across = scalar_abs(a->centre.x - b->centre.x) - (a->width + b->width) / 2;
    double down = scalar_abs(a->centre.y - b->centre.y) - size;
    return scalar_clamp(scalar_max(across / (0.6 * size), down / (0.25 * size)), 0, 1);
}

static void draw_words(Canvas *canvas, const TagLabel *label, double size, Colour ink)
{
    double mark = label->team != NO_TEAM ? TEAM_MARK_WIDTH * size : 0;
    Vec2 centre = label->centre;
    marks_draw_team(canvas, label->team, vec2(centre.x - label->width / 2 + 0.55 * mark, centre.y),
                    0.34 * size, ink);
    canvas_text(canvas, vec2(centre.x + mark / 2, centre.y), label->text,
                (TextStyle){ink, size, 0.5, label->width - mark});
}

static void draw_badge(Canvas *canvas, const TagLabel *label, const NameTag *tag,
                       const NameTags *tags)
{
    Colour fill = tags->on_light ? DARK : COLOUR_WHITE;
    Colour ink = tags->on_light ? COLOUR_WHITE : DARK;
    double size = tags->size;
    double height = size * NAME_TAG_HEIGHT;
    double width = label->width + 2 * PADDING * size;
    Vec2 centre = label->centre;
    double x = scalar_clamp(tag->subject.x, centre.x - size / 2, centre.x + size / 2);
    double side = tag->subject.y < centre.y ? -height : height;
    canvas_triangle(canvas, vec2(x - 0.4 * size, centre.y + 0.4 * side),
                    vec2(x + 0.4 * size, centre.y + 0.4 * side), vec2(x, centre.y + 0.78 * side),
                    fill);
    canvas_box(canvas, (Box){centre.x - width / 2, centre.y - height / 2, width, height},
               height / 2, fill);
    draw_words(canvas, label, size, ink);
}

static void draw_name(Canvas *canvas, const TagLabel *label, Colour own, const NameTags *tags)
{
    double size = tags->size;
    Box box = {label->centre.x - label->width / 2, label->centre.y - size / 2, label->width, size};
    Colour colour = colour_mix(own, tags->on_light ? DARK : COLOUR_WHITE, 0.3);
    canvas_box(canvas, box, size / 3, colour_fade(tags->backing, label->opacity));
    draw_words(canvas, label, size, colour_fade(colour, label->opacity));
}

/* The leader's label cannot fade, so it takes the row above or below the viewer's badge. */
static TagLabel step_aside(const NameTags *tags, TagLabel label, const TagLabel *badge,
                           const char *name)
{
    double row = tags->size * NAME_TAG_HEIGHT * (label.centre.y < badge->centre.y ? -1 : 1);
    for (int side = 1; side >= -1 && clearance(&label, badge, tags->size) == 0; side -= 2)
        label =
            label_at(tags, vec2(label.centre.x, badge->centre.y + side * row), name, label.team);
    return label;
}

/* Tags are drawn in this order, and a later one gives way to an earlier. */
enum {
    OWN,
    LEADING,
    OTHER,
};

static int rank_of(int player, int me, int leader)
{
    return player == me ? OWN : player == leader ? LEADING : OTHER;
}

void name_tags_draw(const NameTags *tags, const View *view, Canvas *canvas)
{
    TagLabel shown[MAX_SEATS];
    uint32_t shown_count = 0;
    int leader = marks_leader(view->confirmed);
    for (int rank = OWN; rank <= OTHER; rank++) {
        for (const NameTag *tag = tags->tags; tag < tags->tags + tags->count; tag++) {
            if (rank != rank_of(tag->player, view->me, leader))
                continue;
            const char *name = rank == OWN ? _("You") : view->names[tag->player];
            if (name[0] == '\0')
                continue;
            TagLabel label =
                label_at(tags, tag->centre, name, world_team(view->state, tag->player));
            if (rank == LEADING && shown_count > 0)
                label = step_aside(tags, label, &shown[0], name);
            for (uint32_t i = 0; i < shown_count && rank == OTHER; i++)
                label.opacity = scalar_min(label.opacity, clearance(&label, &shown[i], tags->size));
            if (label.opacity == 0)
                continue;
            if (rank == OWN) {
                draw_badge(canvas, &label, tag, tags);
                label.width += 2 * PADDING * tags->size;
            } else {
                draw_name(canvas, &label, colour_of_seat(view->state, tag->player), tags);
            }
            shown[shown_count++] = label;
        }
    }
}
