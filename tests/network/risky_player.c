#include "tests/network/risky_player.h"

#include <math.h>

#include "clients/core/net/clock.h"

/* Some dashes miss, and some balls leave no time for a run-up. This leaves half of the saves. */
static const double DARING_SHARE = 0.7;
static const double FORESIGHT_TICKS = 90;

typedef struct Landing {
    uint32_t ball_key;
    double x, ticks;
} Landing;

/* Whatever is drawn with a trail is a ball in flight. */
static void look(RiskyPlayer *player, const Frame *frame, double elapsed_ticks)
{
    const BodyList *bodies = frame->view.bodies;
    Sighting now[MAX_RALLY_BALLS];
    uint32_t count = 0;
    for (const Body *body = bodies->bodies; body < bodies->bodies + bodies->count; body++) {
        if (body->trail == 0 || count == MAX_RALLY_BALLS)
            continue;
        Vec2 position = player->mode->unroll(frame->view.state, frame->me, body->position);
        if (isnan(position.x))
            continue;
        now[count] = (Sighting){.key = body->key, .position = position};
        for (const Sighting *was = player->sightings;
             was < player->sightings + player->sighting_count; was++) {
            if (was->key != body->key)
                continue;
            Vec2 moved = vec2_scale(vec2_sub(position, was->position), 1 / elapsed_ticks);
            now[count].velocity = vec2_lerp(was->velocity, moved, fmin(elapsed_ticks / 4, 1));
        }
        count++;
    }
    memory_copy(player->sightings, now, count * sizeof *now);
    player->sighting_count = count;
}

/* Where and when a falling ball comes to height `y`, with the side walls as mirrors. */
static Landing landing_at(const Rally *rally, const Sighting *ball, double y)
{
    double ticks = (y - ball->position.y) / ball->velocity.y;
    double span = rally->width - 2 * rally->radius;
    double along =
        fmod(fabs(ball->position.x + ball->velocity.x * ticks - rally->radius), 2 * span);
    return (Landing){ball->key, rally->radius + fmin(along, 2 * span - along), ticks};
}

static bool is_falling(const Sighting *ball)
{
    return ball->velocity.y > 0.01;
}

/* The ball of its plan while that falls, and else the next to land in its stretch. */
static const Sighting *choose_ball(const RiskyPlayer *player, const Rally *rally, int me)
{
    const Sighting *chosen = NULL;
    double soonest = FORESIGHT_TICKS;
    for (const Sighting *ball = player->sightings;
         ball < player->sightings + player->sighting_count; ball++) {
        if (!is_falling(ball))
            continue;
        Landing landing = landing_at(rally, ball, rally->line);
        if (ball->key == player->plan.ball_key && player->plan.dashing)
            return ball;
        bool has_passed = rally->is_kept_alone && landing.ticks < 0;
        if (rally_keeper(rally, landing.x) == me && landing.ticks < soonest && !has_passed) {
            chosen = ball;
            soonest = landing.ticks;
        }
    }
    return chosen;
}

static Plan make_plan(Random *random, const Rally *rally, RallyPaddle own, Landing landing)
{
    Plan plan = {.ball_key = landing.ball_key};
    plan.daring = random_next(random) < DARING_SHARE;
    plan.run_up = random_between(random, 2, 8);
    plan.lateness = random_between(random, -0.2, 1.1);
    plan.side = own.left + own.width / 2 < landing.x ? -1 : 1;
    double far_end = landing.x + plan.side * (own.width + 3 * rally->radius);
    if (far_end < 0 || far_end > rally->width)
        plan.side = -plan.side;
    return plan;
}

/* Where the paddle's centre should be heading. */
static double follow_plan(RiskyPlayer *player, const Rally *rally, RallyPaddle own,
                          const Sighting *ball)
{
    Plan *plan = &player->plan;
    double step = player->uses_keys ? rally->key_step : rally->pointer_step;
    if (!plan->daring)
        return landing_at(rally, ball, rally->line).x;
    Landing first = landing_at(rally, ball, rally->line);
    Landing meeting =
        landing_at(rally, ball, scalar_lerp(rally->line, rally->floor, plan->lateness));
    double ticks_away = rally_gap(rally, own, meeting.x) / step;
    plan->dashing |= meeting.ticks <= ticks_away + 1 + ticks_of_ms(player->frame_ms) / 2;
    if (plan->dashing)
        return meeting.x;
    double edge = plan->side < 0 ? fmin(first.x, meeting.x) : fmax(first.x, meeting.x);
    return edge + plan->side * (own.width / 2 + rally->radius + plan->run_up * rally->key_step);
}

static void head_for(RiskyPlayer *player, Peer *peer, const Rally *rally, double goal)
{
    const Frame *frame = peer->frame;
    RallyPaddle own = rally->paddles[frame->me];
    player->input = (Input){0};
    if (player->uses_keys) {
        double way = goal - (own.left + own.width / 2);
        player->input.move = (int8_t)(fabs(way) < 1.5 * rally->key_step ? 0 : way < 0 ? -1 : 1);
        client_key(peer->client, KEY_LEFT, 0, player->input.move < 0);
        client_key(peer->client, KEY_RIGHT, 0, player->input.move > 0);
        return;
    }
    double x = player->mode->roll(frame->view.state, frame->me, goal);
    double pixel = frame->canvas.origin.x + x * frame->canvas.scale;
    client_pointer(peer->client, vec2(round(pixel), 0), POINTER_HOVERING);
    Controls controls = {.pointing = true, .pointer.x = x};
    player->input = frame->scene->steer(frame->view.state, frame->me, controls);
}

void risky_player_play(RiskyPlayer *player, Peer *peer, const Rally *rally)
{
    const Frame *frame = peer->frame;
    player->frame_ms = peer_now(peer) - player->seen_ms;
    look(player, frame, ticks_of_ms(player->frame_ms));
    player->seen_ms = peer_now(peer);

    RallyPaddle own = rally->paddles[frame->me];
    double stretch = rally->width / frame->standing_count;
    double goal = rally->is_kept_alone ? rally->width / 2 : (frame->me + 0.5) * stretch;
    const Sighting *ball = choose_ball(player, rally, frame->me);
    if (ball == NULL) {
        player->plan = (Plan){0};
    } else {
        if (ball->key != player->plan.ball_key)
            player->plan =
                make_plan(&player->random, rally, own, landing_at(rally, ball, rally->line));
        goal = follow_plan(player, rally, own, ball);
    }
    head_for(player, peer, rally, goal);
    /* It answers whatever the words on the screen ask for. */
    bool asked = frame->status.action[0] != '\0' || frame->status.detail[0] != '\0' ||
                 (frame->status.results && frame->scene->world->seconds > 0);
    client_key(peer->client, KEY_LAUNCH, 0, asked && frame->tick % 20 < 10);
}
