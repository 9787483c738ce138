/*
 * A scene defines how one world looks, sounds and is steered. It only reads states. The client core
 * calls it in the same way for a prediction, a spectator's view, a replay and a demo. Every state
 * that it is given has passed world_check.
 */
#pragma once

#include "common/draw/canvas.h"
#include "common/draw/legend.h"
#include "common/world.h"

enum {
    NO_PLAYER = -1,
    MAX_BODIES = 384,
    MAX_EVENTS = 64,
    STATUS_TEXT_SIZE = 256,
    MAX_HOW_TO_LINES = 4,
    MAX_ASSETS = 32,
};

/* Something that moves. The core interpolates it between ticks, smooths its corrections and draws
 * its trail. The scene gets the result from view_body. */
typedef struct Body {
    uint32_t key; /* unique in a state. To make a body jump instead of glide, give it a new key */
    Vec2 position;
    double angle;     /* in radians; interpolated the short way round */
    double exactness; /* 0 to 1: the share of a correction that is applied without smoothing */
    double trail;     /* the trail's width, or 0 */
    Colour colour;    /* the trail's, and the marker's */
    bool alert;       /* while it is out of view, a marker at the view's edge points to it */
    /* 0 to 1: how much the body's path depends on another player's input. At 1 it is drawn at the
     * newest snapshot's tick, not the predicted one. It may then still be in the view's bodies
     * after it has left the view's state. */
    double doubt;
    uint32_t look; /* any value that the scene needs to draw a delayed body as it was then */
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
    /* Prediction may simulate an event many times, and the key makes it play once. It must be the
     * same each time, even if the event moves by a few ticks. It must differ from the key of any
     * other event within a second or two. */
    uint32_t key;
    bool needs_proof; /* plays only from a final tick: a lost life, a score, a level's end */
    Vec2 position;
    Colour colour;
    uint32_t sparks;
    double reach; /* how far the sparks fly */
    Tone tone;
    bool doubtful; /* caused by another player, so it plays only when a snapshot confirms it */
} Event;

typedef struct EventList {
    uint32_t count;
    Event events[MAX_EVENTS];
} EventList;

/* Text that the front end shows around and over the picture. An empty string is not shown. */
typedef struct Status {
    char heading[STATUS_TEXT_SIZE]; /* "Level 2 of 4" */
    char banner[STATUS_TEXT_SIZE];  /* large, over the picture: "3", "Paused", "Level cleared" */
    char detail[STATUS_TEXT_SIZE];  /* under the banner, or alone: "Launch to play on" */
    char action[STATUS_TEXT_SIZE];  /* a button that sends `launch`: "Play again" */
    int32_t lives;                  /* -1 in a world without lives */
    bool scored;                    /* the scores are worth showing now */
    bool results;                   /* show everyone's score with the banner */
    bool can_pause;
    bool in_overtime; /* play has ended, so no clock is shown */
    /* Set it in one panel of many: the teams' scores in the whole game, which are shown in place of
     * the panel's. Its players are then listed without places. */
    const Team *whole_teams;
} Status;

/* The combined state of the player's input devices. */
typedef struct Controls {
    int move, move_y; /* keys and sticks: -1, 0 or 1 */
    bool launch;      /* the launch key or button */
    bool pause;
    bool pointing; /* a mouse or finger is over the view, and was used after the keys */
    bool pressed;
    Vec2 pointer;    /* in world units; it may lie outside the world */
    uint8_t buttons; /* the named buttons. The core adds them to the input that `steer` returns */
    Vec2 stick;      /* the touch joystick, up to 1 long, if the scene is `steered_by_stick` */
} Controls;

typedef struct View {
    const void *state;     /* the moment to draw; for a player, a prediction */
    const void *confirmed; /* a state that the server has confirmed, at or before `state` */
    const BodyList *bodies;
    int me;                       /* NO_PLAYER for a spectator */
    const char *names[MAX_SEATS]; /* by player number; "" where unknown */
    double time_s;                /* for decoration that moves by itself */
    bool calm;                    /* the user asked for reduced motion */
    Box window; /* the part of the world that is in view, while the view follows a focus */
    /* A big screen draws it as a part of a whole board (see BoardPlace). That screen has the meter
     * and the beacons, and its picture shows wherever the scene draws nothing. */
    bool is_part;
} View;

/* Where to draw a body of `view->state`. An unknown key gives `otherwise`. */
Body view_body(const View *view, uint32_t key, Body otherwise);

/* The part of `bounds` that is in view: where to put words that must be seen. */
Box view_window(const View *view, Box bounds);

/* The player's own colour or, in a game with teams, the team's. */
Colour colour_of_seat(const void *state, int player);

/* The Body.doubt for something that another player's input will affect in `ticks` ticks. */
double doubt_within(double ticks);

/* These drop what does not fit. */
void bodies_add(BodyList *list, Body body);
void events_add(EventList *list, Event event);

/* What a player must see. If the whole world would be too small on screen, the view follows
 * this. */
typedef struct Focus {
    Box box;       /* kept in view; if it is too large for that, its centre is */
    double detail; /* the width of the smallest thing that matters, such as a ball */
} Focus;

/* A player who has asked to be pointed out on the big screen. */
typedef struct Beacon {
    int player;
    Box place; /* in the state's own coordinates */
} Beacon;

/* Where a state lies on a board that a big screen shows in one piece, over its host's picture. */
typedef struct BoardPlace {
    Box part; /* on the board. The state's (0, 0) is its top left. If it is empty, none is drawn */
    uint32_t beacon_count;
    Beacon beacons[MAX_SEATS];

    /* The rest is read from table 0 alone. */
    Vec2 board;          /* its size */
    double close_height; /* of the piece of the board in which names can be read */
    bool needs_whole;    /* the whole board must be in view now */
    bool has_ended;      /* so nothing may hide the picture */
    double light;        /* how bright the picture is, up to 1 */
    double meter;        /* from 0 to 1 */
    bool is_urgent;      /* the meter has another colour */
    char meter_words[STATUS_TEXT_SIZE];
} BoardPlace;

/* The page translates its texts, which N_ marks (common/sentence.h). */
typedef struct Scene {
    const World *world;
    const char *title;
    const char *blurb;      /* one sentence for the lobby */
    const char *keys_hint;  /* how to play with a keyboard and mouse */
    const char *touch_hint; /* and with a finger */
    Colour background;
    bool steered_from_below; /* leaves room under the picture for a finger to steer in */

    /* The part of the world to show. */
    Box (*bounds)(const void *state);
    void (*bodies)(const void *state, int me, BodyList *bodies);
    /* Trails go between the two layers, and sparks over both. */
    void (*draw_ground)(const View *view, Canvas *canvas);
    void (*draw)(const View *view, Canvas *canvas);
    /* Lists what happened between the states of two consecutive ticks. */
    void (*events)(const void *before, const void *after, int me, EventList *events);
    /* `status` is passed in empty, with `lives` at -1. */
    void (*status)(const View *view, Status *status);
    Input (*steer)(const void *state, int me, Controls controls);

    /* The remaining members are optional. */

    /* A touch acts as a joystick centred where it began, so the finger need not cover the game. */
    bool steered_by_stick;
    /* The aim and the rules, in a few short sentences. They show as help. */
    const char *how_to[MAX_HOW_TO_LINES];
    /* Explains the objects in this game or level. Call legend_add for each. */
    void (*legend)(const void *state, Legend *legend);
    /* Called only for a seated player, after `view->bodies` have been interpolated. */
    Focus (*focus)(const View *view);
    /* On all but a large screen, the view fits the focus's box, even beyond `bounds`. */
    bool fits_focus;
    /* The PNG and WAV files in the world's assets/ folder. They load when the world is played. */
    const char *assets[MAX_ASSETS];
    /* For a world that takes content: what the lobby's picture, the practice game and the intro are
     * played with. Anyone can read it in the page. Without it, such a world has none of them. */
    Bytes (*demo_content)(void);
    /* The one sentence of a party's intro, where bots show the game. By default it is `blurb`. */
    const char *lesson;
    /* The reverse of `steer`, for the intro's hand: where the pointer is that gives `input`. It is
     * needed only if an input's `target` or position is not in the picture's own units. */
    Vec2 (*pointer_for)(const void *state, int me, Input input);
    /* A scene has both of these or neither. `placement` is passed in empty. The pattern stands in
     * for the picture on a big screen that is not the host's. */
    void (*place)(const void *state, BoardPlace *placement);
    Colour (*pattern)(const void *state, Vec2 on_board);
} Scene;

/* Whether a client can run the scene's world by itself, and the content to run it with. */
bool scene_has_demo(const Scene *scene);
Bytes scene_demo_content(const Scene *scene);
