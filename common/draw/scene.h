/*
 * A scene is how one world looks, sounds and is steered. It only reads states. The core calls it
 * alike for a prediction, a spectator's view, a replay and a demonstration, and every state that
 * it is given has passed world_check.
 */
#pragma once

#include "common/draw/canvas.h"
#include "common/draw/legend.h"
#include "common/world.h"

enum {
    NO_PLAYER = -1,
    MAX_BODIES = 384,
    MAX_EVENTS = 64,
    STATUS_TEXT_SIZE = 128,
    MAX_HOW_TO_LINES = 4,
    MAX_ASSETS = 32,
};

/* Something that moves. The core places it between ticks, fades its corrections and draws its
 * trail; the scene asks for the result with view_body. */
typedef struct Body {
    uint32_t key; /* unique in a state. A new key is a new body: change it to jump, not glide */
    Vec2 position;
    double angle;     /* in radians; it turns the short way */
    double exactness; /* 0 to 1: the share of a correction that is applied at once, unfaded */
    double trail;     /* the trail's width, or 0 */
    Colour colour;    /* the trail's, and the marker's */
    bool alert;       /* while it is out of view, a marker at the view's edge points to it */
    /* 0 to 1: how far its fate is in another player's hands. At 1 it is drawn as late as the
     * server's word comes, and may then be among the view's bodies after it has left the view's
     * state. */
    double doubt;
    uint32_t look; /* the scene's own, for drawing it as it was then */
} Body;

typedef struct BodyList {
    uint32_t count;
    Body bodies[MAX_BODIES];
} BodyList;

typedef enum Wave {
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SQUARE,
} Wave;

/* A note that glides from one pitch to another while it dies away, or a recorded sound. */
typedef struct Tone {
    uint32_t wave; /* a Wave */
    float from_hz, to_hz;
    float duration_ms;
    float volume; /* 0 to 1; 0 is no sound */
    float delay_ms;
    const char *sound; /* a WAV among the scene's assets, which plays in place of the note */
} Tone;

/* Something that happened in one step. */
typedef struct Event {
    uint32_t key;     /* the same when a replayed step causes it again, even a few ticks apart, and
                         different for anything else within a second or two */
    bool needs_proof; /* it waits for the server's word: a lost life, a score, a level's end */
    Vec2 position;
    Colour colour;
    uint32_t sparks;
    double reach; /* how far the sparks fly */
    Tone tone;
    bool doubtful; /* it is another player's doing, and waits for a snapshot as its body does */
} Event;

typedef struct EventList {
    uint32_t count;
    Event events[MAX_EVENTS];
} EventList;

/* Words that the front end sets around and over the picture. An empty one is not shown. */
typedef struct Status {
    char heading[STATUS_TEXT_SIZE]; /* "Level 2 of 4" */
    char banner[STATUS_TEXT_SIZE];  /* large, over the picture: "3", "Paused", "Level cleared" */
    char detail[STATUS_TEXT_SIZE];  /* under the banner, or alone: "Launch to play on" */
    char action[STATUS_TEXT_SIZE];  /* a button that sends `launch`: "Play again" */
    int32_t lives;                  /* -1 in a world without */
    bool scored;                    /* scores mean something now */
    bool results;                   /* show everyone's score with the banner */
    bool can_pause;
} Status;

/* The player's devices, summed up. */
typedef struct Controls {
    int move, move_y; /* keys and sticks: -1, 0 or 1 */
    bool launch;      /* the launch key or button */
    bool pause;
    bool pointing; /* a mouse or finger is over the view, and was used after the keys */
    bool pressed;
    Vec2 pointer;    /* in world units; it may lie outside the world */
    uint8_t buttons; /* the named ones. The core adds them to the input that `steer` gives */
    Vec2 stick;      /* a finger's pull, up to 1 long, in a scene that is `steered_by_stick` */
} Controls;

typedef struct View {
    const void *state;     /* the moment to draw; for a player, a prediction */
    const void *confirmed; /* the server's word: at or before `state` */
    const BodyList *bodies;
    int me;                       /* NO_PLAYER for whoever watches */
    const char *names[MAX_SEATS]; /* by player number; "" where unknown */
    double time_s;                /* for decoration that moves by itself */
    bool calm;                    /* the user asked for reduced motion */
    Box window; /* the part of the world that is in view, while the view follows a focus */
} View;

/* Where to draw a body of `view->state`. An unknown key gives `otherwise`. */
Body view_body(const View *view, uint32_t key, Body otherwise);

/* The part of `bounds` that is in view: where to put words that must be seen. */
Box view_window(const View *view, Box bounds);

/* The player's own colour or, in a game with teams, the team's. */
Colour colour_of_seat(const void *state, int player);

/* The Body.doubt of something that another player will decide about in so many ticks. */
double doubt_within(double ticks);

/* These drop what does not fit. */
void bodies_add(BodyList *list, Body body);
void events_add(EventList *list, Event event);

/* What a player must see. Where the whole world would be too small, the view follows this. */
typedef struct Focus {
    Box box;       /* kept in view; if even that cannot be, its middle is */
    double detail; /* the width of the smallest thing that matters, such as a ball */
} Focus;

typedef struct Scene {
    const World *world;
    const char *title;
    const char *blurb;      /* one sentence for the lobby */
    const char *keys_hint;  /* how to play with a keyboard and mouse */
    const char *touch_hint; /* and with a finger */
    Colour background;
    bool steered_from_below; /* a finger steers best from under the picture, so leave room there */

    /* The part of the world to show. */
    Box (*bounds)(const void *state);
    void (*bodies)(const void *state, int me, BodyList *bodies);
    /* Trails go between the two layers, and sparks over both. */
    void (*draw_ground)(const View *view, Canvas *canvas);
    void (*draw)(const View *view, Canvas *canvas);
    /* What happened between the states of two ticks in a row. */
    void (*events)(const void *before, const void *after, int me, EventList *events);
    /* `status` comes empty, with `lives` at -1. */
    void (*status)(const View *view, Status *status);
    Input (*steer)(const void *state, int me, Controls controls);

    /* The rest may be left out. */

    /* A finger is a stick that stands where it lands, and no pointer, so it hides nothing. */
    bool steered_by_stick;
    /* The aim and the rules, in a few short sentences. They show before play, and as help. */
    const char *how_to[MAX_HOW_TO_LINES];
    /* Shows what the things of this game, or of this level, are: a legend_add for each. */
    void (*legend)(const void *state, Legend *legend);
    /* Called only for a seated player, with `view->bodies` placed. */
    Focus (*focus)(const View *view);
    /* The PNG and WAV files in the world's folder assets/, which load when it is played. */
    const char *assets[MAX_ASSETS];
} Scene;
