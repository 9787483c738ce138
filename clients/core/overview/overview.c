#include "clients/core/overview/overview.h"

#include "clients/core/net/messages.h"
#include "clients/core/picture.h"
#include "clients/core/timeline/playback.h"
#include "clients/core/wording/leaders.h"
#include "common/scenes.h"
#include "common/text.h"
#include "common/worlds.h"
#include "proto/heat_note.h"

enum {
    MAX_ELAPSED_MS = 250,
    NAMED_TILE_PIXELS = 500, /* in a lower tile, names would hide the game */
};

/* Most of this is buffers that a small state never fills, and so takes no memory. */
typedef struct Heat {
    const Scene *scene; /* NULL until its field table has come */
    SeatList roster;
    Decoder decoder;
    Finals finals;
    Playback playback;
    Timeline timeline;
} Heat;

struct Overview {
    OverviewAllocator *allocate;
    uint32_t count;
    double rate;
    Heat *heats[MAX_OVERVIEW_TABLES];

    Tour tour;
    bool calm, as_one;
    double now_ms, elapsed_ms;
    OverviewFrame frame;
    Frame picture;
    TilePainter tile;
    Panorama panorama;
    JsonDocument document;
};

Overview *overview_create(OverviewAllocator *allocate)
{
    Overview *overview = allocate(sizeof *overview);
    if (overview != NULL) {
        overview->allocate = allocate;
        overview->rate = TICKS_PER_SECOND;
    }
    return overview;
}

/* NULL for a number that no overview has, or if there is no memory. */
static Heat *make_heat(Overview *overview, uint64_t number)
{
    if (number < 1 || number > MAX_OVERVIEW_TABLES)
        return NULL;
    Heat **heat = &overview->heats[number - 1];
    if (*heat == NULL && (*heat = overview->allocate(sizeof **heat)) != NULL)
        timeline_clear(&(*heat)->timeline);
    return *heat;
}

/* NULL unless it has a state to show. */
static Heat *shown_heat(const Overview *overview, uint32_t number)
{
    Heat *heat = number >= 1 && number <= overview->count ? overview->heats[number - 1] : NULL;
    return heat != NULL && heat->timeline.scene != NULL ? heat : NULL;
}

static void await_keyframe(const Overview *overview, Heat *heat)
{
    playback_start(&heat->playback, &heat->decoder, &heat->finals, heat->scene, overview->rate,
                   false);
}

static void receive_record(const Overview *overview, Heat *heat, Record record, Bytes bytes,
                           double now_ms)
{
    if (record.kind == RECORD_TABLE) {
        bool is_known = decoder_read(&heat->decoder, record, WORLDS) == DECODED_TABLE &&
                        heat->decoder.world != NULL && world_is_loaded(heat->decoder.world);
        heat->scene = is_known ? scenes_find(heat->decoder.world) : NULL;
        timeline_clear(&heat->timeline);
        finals_start(&heat->finals);
        await_keyframe(overview, heat);
    } else if (heat->scene != NULL && (record.kind != RECORD_NOTE || finals_is_note(record)) &&
               !playback_add(&heat->playback, &heat->timeline, record, bytes, now_ms)) {
        await_keyframe(overview, heat);
    }
}

/* A later round that has as many tables again must not show what these last held. */
static void set_count(Overview *overview, uint64_t count)
{
    for (; overview->count > count; overview->count--) {
        Heat *heat = overview->heats[overview->count - 1];
        if (heat != NULL) {
            heat->scene = NULL;
            timeline_clear(&heat->timeline);
        }
    }
    overview->count = count < MAX_OVERVIEW_TABLES ? (uint32_t)count : MAX_OVERVIEW_TABLES;
}

static void receive_records(Overview *overview, Bytes rest, double now_ms)
{
    Heat *heat = NULL;
    const uint8_t *start = rest.data;
    for (Record record; record_take(&rest, &record); start = rest.data) {
        HeatNote note;
        if (heat_note_read(record, &note)) {
            set_count(overview, note.count);
            heat = make_heat(overview, note.heat);
        } else if (heat != NULL) {
            receive_record(overview, heat, record, (Bytes){start, (size_t)(rest.data - start)},
                           now_ms);
        }
    }
}

static void receive_text(Overview *overview, Bytes text)
{
    ServerMessage message;
    server_message_parse(&overview->document, text, &message);
    if (message.type == MESSAGE_WELCOME)
        overview->rate = message.welcome.rate;
    if (message.type == MESSAGE_WELCOME && !message.welcome.overview)
        set_count(overview, 0);
    Heat *heat = message.type == MESSAGE_ROSTER ? make_heat(overview, message.roster.heat) : NULL;
    if (heat != NULL)
        heat->roster = message.roster;
}

void overview_received(Overview *overview, Bytes message, bool is_text, double now_ms)
{
    if (is_text)
        receive_text(overview, message);
    else
        receive_records(overview, message, now_ms);
}

uint32_t overview_count(const Overview *overview)
{
    return overview->count;
}

void overview_restart_tour(Overview *overview)
{
    overview->tour = (Tour){0};
    panorama_restart(&overview->panorama);
}

static View view_of(const Overview *overview, const Heat *heat, bool has_names)
{
    View view = {
        .state = timeline_state(&heat->timeline),
        .confirmed = timeline_state(&heat->timeline),
        .bodies = &heat->timeline.motion.drawn,
        .me = NO_PLAYER,
        .time_s = overview->now_ms / 1000,
        .calm = overview->calm,
    };
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = has_names ? heat->roster.players[player].name : "";
    return view;
}

static Status status_of(const Overview *overview, const Heat *heat)
{
    View view = view_of(overview, heat, true);
    Status status = {.lives = -1};
    heat->timeline.scene->status(&view, &status);
    return status;
}

/* A countdown changes a few ticks apart at different tables, so their words need not be equal. */
static void choose_banner(Overview *overview)
{
    OverviewFrame *frame = &overview->frame;
    frame->banner[0] = '\0';
    for (uint32_t number = overview->as_one ? 1 : overview->count; number >= 1; number--) {
        const Heat *heat = shown_heat(overview, number);
        if (heat == NULL || (frame->close != 0 && frame->close != number))
            continue;
        Status status = status_of(overview, heat);
        text_copy(frame->banner, sizeof frame->banner, status.banner);
        if (frame->banner[0] == '\0')
            return;
    }
}

static double seconds_left(const Overview *overview)
{
    double least = -1;
    for (uint32_t number = 1; number <= overview->count; number++) {
        const Heat *heat = shown_heat(overview, number);
        const WorldBase *state = heat != NULL ? timeline_state(&heat->timeline) : NULL;
        if (state == NULL || state->contest.seconds == 0)
            continue;
        double seconds = (double)world_ticks_left(state) / TICKS_PER_SECOND;
        if (least < 0 || seconds < least)
            least = seconds;
    }
    return least;
}

/* No part is shown at a tick that another has yet to reach. */
static void advance_as_one(Overview *overview)
{
    double due = (double)MAX_TICK;
    for (uint32_t number = 1; number <= overview->count; number++) {
        Heat *heat = shown_heat(overview, number);
        if (heat != NULL)
            due = scalar_min(due, playback_due(&heat->playback, overview->now_ms) -
                                      heat->finals.open_ticks);
    }
    for (uint32_t number = 1; number <= overview->count; number++) {
        Heat *heat = shown_heat(overview, number);
        if (heat == NULL)
            continue;
        heat->timeline.watched = true;
        if (!playback_advance_to(&heat->playback, &heat->timeline, due + heat->finals.open_ticks))
            await_keyframe(overview, heat);
    }
}

static void advance_heats(Overview *overview, OverviewDef def)
{
    tour_advance(&overview->tour, (TourDef){overview->count, def.featured, def.calm},
                 overview->elapsed_ms);

    OverviewFrame *frame = &overview->frame;
    frame->close = overview->tour.heat;
    frame->closeness = tour_closeness(&overview->tour);
    for (uint32_t number = 1; number <= overview->count; number++) {
        Heat *heat = overview->heats[number - 1];
        if (heat == NULL || heat->scene == NULL)
            continue;
        Timeline *timeline = &heat->timeline;
        if (number == frame->close && !timeline->watched) {
            motion_clear(&timeline->motion);
            effects_clear(&timeline->effects);
        }
        timeline->watched = number == frame->close;
        if (!playback_advance(&heat->playback, timeline, overview->now_ms))
            await_keyframe(overview, heat);
        if (frame->grid.count == 0 && timeline->scene != NULL)
            frame->grid = grid_fit(overview->count,
                                   timeline->scene->bounds(timeline_state(timeline)), def.area);
    }
}

const OverviewFrame *overview_advance(Overview *overview, OverviewDef def, double now_ms)
{
    overview->elapsed_ms = scalar_clamp(now_ms - overview->now_ms, 0, MAX_ELAPSED_MS);
    overview->now_ms = now_ms;
    overview->calm = def.calm;
    overview->as_one = def.as_one;
    OverviewFrame *frame = &overview->frame;
    *frame = (OverviewFrame){0};
    if (def.as_one)
        advance_as_one(overview);
    else
        advance_heats(overview, def);
    choose_banner(overview);
    frame->seconds_left = seconds_left(overview);
    return frame;
}

const TilePainter *overview_draw_tile(Overview *overview, uint32_t number)
{
    Vec2 size = overview->frame.grid.tile;
    /* The close view covers its own tile, and is the only one to move that heat's bodies on. */
    Heat *heat = number != overview->frame.close ? shown_heat(overview, number) : NULL;
    if (heat == NULL) {
        tile_paint(&overview->tile, NULL, (View){0}, size);
        return &overview->tile;
    }
    Timeline *timeline = &heat->timeline;
    Between between = {timeline_older_state(timeline), timeline_state(timeline), timeline->tick,
                       timeline->share, 0};
    motion_clear(&timeline->motion);
    motion_advance(&timeline->motion, timeline->scene, between, NO_PLAYER, 0);
    tile_paint(&overview->tile, timeline->scene,
               view_of(overview, heat, size.y >= NAMED_TILE_PIXELS), size);
    return &overview->tile;
}

const Frame *overview_draw_close(Overview *overview, Box area)
{
    Heat *heat = shown_heat(overview, overview->frame.close);
    Frame *picture = &overview->picture;
    picture->shapes.background = heat != NULL ? heat->timeline.scene->background : 0;
    picture->shapes.count = picture->shapes.text_size = picture->tone_count = 0;
    if (heat != NULL) {
        picture->view = view_of(overview, heat, true);
        picture_draw(&heat->timeline, (Viewport){.area = area, .calm = overview->calm},
                     &(Devices){0}, overview->elapsed_ms, picture);
    }
    return picture;
}

/* Table 0, if it speaks for a whole board. */
static const Heat *board_heat(const Overview *overview)
{
    const Heat *heat = overview->as_one ? shown_heat(overview, 1) : NULL;
    return heat != NULL && heat->timeline.scene->place != NULL ? heat : NULL;
}

const Panorama *overview_draw_panorama(Overview *overview, Vec2 size)
{
    const Heat *first = board_heat(overview);
    Raster raster = tile_raster(&overview->tile, size);
    if (first == NULL || raster.width == 0)
        return NULL;
    PanoramaPart parts[MAX_OVERVIEW_TABLES];
    uint32_t count = 0;
    for (uint32_t number = 1; number <= overview->count; number++) {
        Heat *heat = shown_heat(overview, number);
        if (heat != NULL && heat->timeline.scene == first->timeline.scene)
            parts[count++] = (PanoramaPart){number, &heat->timeline, view_of(overview, heat, true)};
    }
    /* A panel that has yet to come would leave a hole, through which the picture shows. */
    if (count < overview->count)
        return NULL;
    panorama_paint(&overview->panorama, (PanoramaDef){parts, count, raster, overview->elapsed_ms});
    return &overview->panorama;
}

Raster overview_draw_pattern(Overview *overview, Vec2 size)
{
    const Heat *first = board_heat(overview);
    if (first == NULL)
        return (Raster){0};
    Raster raster = tile_raster(&overview->tile, size);
    panorama_paint_pattern(&first->timeline, raster);
    return raster;
}

static void add_leader(Race *race, Leader leader)
{
    if (race->people++ == 0 || leader.score < race->lowest_score)
        race->lowest_score = leader.score;
    uint32_t place = race->count;
    for (; place > 0 && race->leaders[place - 1].score < leader.score; place--) {
        if (place < OVERVIEW_LEADERS)
            race->leaders[place] = race->leaders[place - 1];
    }
    if (place < OVERVIEW_LEADERS)
        race->leaders[place] = leader;
    race->count += race->count < OVERVIEW_LEADERS;
}

static void add_heat(Race *race, const Heat *heat)
{
    const WorldBase *state = timeline_state(&heat->timeline);
    for (uint32_t team = 0; team < state->contest.team_count; team++)
        race->team_scores[team] += state->contest.teams[team].score;
    if (state->contest.team_count > race->team_count)
        race->team_count = state->contest.team_count;
    for (int player = 0; player < MAX_SEATS; player++) {
        const RosterEntry *entry = &heat->roster.players[player];
        const Player *seat = entry->seated && !entry->bot ? world_player(state, player) : NULL;
        if (seat != NULL)
            add_leader(race, (Leader){entry->name, colour_of_seat(state, player), seat->score,
                                      world_team(state, player)});
    }
}

void overview_race(const Overview *overview, uint32_t only, Race *race)
{
    *race = (Race){0};
    for (uint32_t number = 1; number <= overview->count; number++) {
        const Heat *heat = shown_heat(overview, number);
        if (heat != NULL && (only == 0 || only == number))
            add_heat(race, heat);
    }
    for (uint32_t i = 0, ahead = 0; i < race->count; i++) {
        uint32_t score = race->leaders[i].score;
        ahead = score < race->leaders[ahead].score ? i : ahead;
        if (!position_leads((Position){(int)race->people, (int)ahead, score > race->lowest_score}))
            race->count = i;
    }
}
