#include "tests/network/match.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/base/allocate.h"
#include "tests/network/risky_player.h"
#include "tests/network/wall.h"

enum {
    USUAL_PLAYERS = 4,
    WALL_GUESTS = 64,      /* four panels, each as on the largest wall */
    LAST_MOMENT_TICKS = 6, /* a save is a late one if the paddle was not in place 100 ms before */
    AT_REST_TICKS = 30,
};

static const double DRIFT_PPM = 200;

typedef struct Match Match;

typedef struct Contestant {
    Match *match;
    Peer *peer;
    RiskyPlayer risky_player;
    FrameChecker frame_checker;
    SeamChecker seam_checker;
    int64_t shown_tick, hit_tick;
    Vec2 hit_centre;
    RallyPaddle paddles[LAST_MOMENT_TICKS]; /* its own, at the last ticks shown */

    /* Without prediction: where its hand has put the paddle, and since when that is at rest. */
    double hand_left;
    uint32_t hand_board, resting_ticks;
} Contestant;

struct Match {
    MatchDef def;
    HitChecker hit_checker;
    Sights sights;
    SeamSights seam_sights;
    Contestant contestants[MAX_PEERS];
    double lead_sum, frames, hits_in_view, hits_drawn_off;
    AnyState scratch;
};

/*
 * A snapshot cannot disagree with the server. What fails without prediction is that the player
 * times the paddle against a ball that is long past. So the hit that such a player sees is the
 * snapshot's ball meeting the paddle where the hand has put it, as in a client that moves its own
 * paddle at once and takes the rest from the server.
 */
static const void *step_with_hand(Contestant *contestant, const void *before, const Rally *rally)
{
    const RallyMode *mode = contestant->match->def.mode;
    AnyState *state = &contestant->match->scratch;
    int me = contestant->peer->frame->me;
    Input input = contestant->risky_player.input;
    bool rests = input.move == 0 && !input.aiming;
    contestant->resting_ticks = rests ? contestant->resting_ticks + 1 : 0;
    if (contestant->resting_ticks > AT_REST_TICKS || contestant->hand_board != rally->board)
        contestant->hand_left = rally->paddles[me].left;
    contestant->hand_board = rally->board;

    memory_copy(state, before, mode->world->state_size);
    mode->place_paddle(state, me, contestant->hand_left);
    world_set_input(state, me, input);
    world_step(mode->world, state, (Bytes){0});
    return state;
}

static void note_touches(Contestant *contestant, const Rally *before, const Rally *after, Step step)
{
    HitChecker *hit_checker = &contestant->match->hit_checker;
    int me = contestant->peer->frame->me;
    RallyPaddle *earlier = &contestant->paddles[step.tick % LAST_MOMENT_TICKS];
    for (const RallyBall *ball = before->balls; ball < before->balls + before->ball_count; ball++) {
        Touch touch = rally_touch(before, after, ball->id);
        if (touch.kind == TOUCH_NONE)
            continue;
        int64_t known_tick = step.confirmed_tick - (step.confirmed_tick == step.tick);
        hit_checker_note(hit_checker,
                         (Claim){me, ball->id, touch, step.tick, known_tick, before->panel,
                                 seam_checker_is_following(&contestant->seam_checker, ball->id)});
        if (touch.kind == TOUCH_HIT && touch.player == me) {
            hit_checker->tally.last_moment_hits += rally_gap(after, *earlier, ball->centre.x) > 0;
            contestant->hit_tick = step.tick;
            contestant->hit_centre = ball->centre;
        }
    }
    *earlier = after->paddles[me];
}

/* Only the first showing of a tick counts: that is what the player acts on. */
static void on_step(void *context, Step step)
{
    Contestant *contestant = context;
    const MatchDef *def = &contestant->match->def;
    int me = contestant->peer->frame->me;
    if (step.tick <= contestant->shown_tick || world_player(step.before, me) == NULL)
        return;
    contestant->shown_tick = step.tick;

    Rally before;
    Rally after;
    def->mode->read(step.before, me, &before);
    def->mode->read(def->no_prediction ? step_with_hand(contestant, step.before, &before)
                                       : step.after,
                    me, &after);
    contestant->hand_left = after.paddles[me].left;
    note_touches(contestant, &before, &after, step);
}

/* In classic a ball stays where it is for the tick of a bounce, so it must be drawn right there. */
static void measure_ball_lag(Contestant *contestant)
{
    const BodyList *bodies = contestant->peer->frame->view.bodies;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < bodies->count; i++)
        nearest = fmin(nearest, vec2_distance(bodies->bodies[i].position, contestant->hit_centre));
    contestant->match->hits_in_view++;
    contestant->match->hits_drawn_off += nearest > 1e-9;
    contestant->hit_tick = 0;
}

static void on_frame(void *context, Peer *peer)
{
    Contestant *contestant = context;
    Match *match = contestant->match;
    const Frame *frame = peer->frame;
    if (frame->scene == NULL || world_player(frame->view.state, frame->me) == NULL)
        return;
    match->lead_sum += peer->lead_ticks;
    match->frames++;
    if (frame->tick == contestant->hit_tick && match->def.mode == &CLASSIC_RALLY)
        measure_ball_lag(contestant);

    Rally rally;
    match->def.mode->read(frame->view.state, frame->me, &rally);
    if (match->def.no_prediction)
        rally.paddles[frame->me].left = contestant->hand_left;
    if (match->def.mode->is_in_brick != NULL)
        frame_checker_watch(&contestant->frame_checker, peer, match->def.mode, &match->sights);
    if (rally.panel != 0)
        seam_checker_watch(&contestant->seam_checker, peer, &match->seam_sights);
    risky_player_play(&contestant->risky_player, peer, &rally);
}

static void seat_contestant(Match *match, Network *network, uint32_t index)
{
    static const double FRAME_RATES[USUAL_PLAYERS] = {30, 60, 144, 60};
    const MatchDef *def = &match->def;
    uint32_t kind = index % USUAL_PLAYERS;
    bool is_neighbour = def->neighbour != NULL && kind + 1 == USUAL_PLAYERS;
    Contestant *contestant = &match->contestants[index];
    char options[64];
    snprintf(options, sizeof options, "{\"mode\":\"%s\"}", def->mode->world->mode);
    PeerDef peer = {
        .client = {.world = "breakout",
                   .options = options,
                   .no_prediction = def->no_prediction,
                   .all_in_present = def->all_in_present},
        .line = is_neighbour ? *def->neighbour : def->line,
        .frames_per_second = def->frames_per_second ? def->frames_per_second : FRAME_RATES[kind],
        .drift_ppm = index % 2 == 0 ? DRIFT_PPM : -DRIFT_PPM,
        .on_frame = on_frame,
        .context = contestant,
    };
    contestant->match = match;
    contestant->risky_player = (RiskyPlayer){
        .mode = def->mode, .uses_keys = kind < 2, .random = {def->seed, index + 1, 0}};
    contestant->peer = network_add(network, &peer);
    if (!is_neighbour)
        client_observe(contestant->peer->client, on_step, contestant);
}

MatchResult match_play(const MatchDef *def)
{
    Network *network = network_create(&(NetworkDef){.seed = def->seed});
    Match *match = allocate(sizeof *match);
    match->def = *def;
    match->hit_checker.network = network;
    match->hit_checker.mode = def->mode;
    Wall *wall = def->mode == &MURAL_RALLY ? wall_open(network, def->seconds) : NULL;
    for (uint32_t i = 0; i < (def->players > 0 ? def->players : USUAL_PLAYERS); i++)
        seat_contestant(match, network, i);
    if (wall != NULL)
        wall_start(wall, WALL_GUESTS);

    double give_up_ms = 60000 + 10000.0 * def->hits;
    while (verdicts_total(match->hit_checker.tally.hits) < def->hits) {
        if (network->now_ms > give_up_ms) {
            fprintf(stderr, "The players of seed %u have stopped hitting the ball.\n", def->seed);
            abort();
        }
        network_run(network, 500);
        hit_checker_judge(&match->hit_checker);
    }

    HubStats stats = hub_stats(network->hub);
    stats.inputs -= wall != NULL ? wall->inputs : 0;
    MatchResult result = {
        .sights = match->sights,
        .seam_sights = match->seam_sights,
        .tally = match->hit_checker.tally,
        .late_input_share = (double)stats.late_inputs / (double)stats.inputs,
        .mean_lead_ticks = match->lead_sum / match->frames,
        .share_drawn_off = match->hits_drawn_off / fmax(match->hits_in_view, 1),
    };
    for (uint32_t i = 0; i < network->peer_count; i++)
        result.reconnections += network->peers[i].opens - 1;
    free(wall);
    free(match);
    network_destroy(network);
    return result;
}

const char *match_fault(const MatchResult *result)
{
    const Tally *tally = &result->tally;
    double all = verdicts_total(tally->hits) + verdicts_total(tally->misses);
    if (verdicts_agreement(tally->hits) < 0.999)
        return "under 99.9% of the hits seen were hits on the server";
    if (verdicts_agreement(tally->misses) < 0.999)
        return "under 99.9% of the misses seen were misses on the server";
    if (tally->hits.apart + tally->misses.apart >= 0.05 * all)
        return "5% or more of the cases had to be counted apart";
    if (result->late_input_share >= 0.005)
        return "0.5% or more of the inputs were late";
    if (result->mean_lead_ticks > 15)
        return "the mean lead was over 15 ticks";
    return NULL;
}
