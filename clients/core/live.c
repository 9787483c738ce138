#include "clients/core/live.h"

#include "common/scenes.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds.h"
#include "proto/heat_note.h"

enum {
    FIRST_PINGS_MS = 50,          /* until the clock has enough samples to know the jitter */
    FIRST_BATCHED_PINGS_MS = 125, /* in every third batch, as a mirror sends each pong alone */
    PLAYER_PING_MS = 200,
    SPECTATOR_PING_MS = 15000,
    SECOND_PING_MS = 2000, /* the first pong comes while a page is still busy starting */
    MAX_DAMAGED_STREAMS = 3,
    SOUND_STREAM_MS = 10000,
};

void live_start(Live *live, const ClientDef *def, Outbox *outbox, double now_ms)
{
    link_start(&live->link, outbox, def->seed, now_ms);
    seat_start(&live->seat, def);
    input_sender_start(&live->sender);
    live->link.patient = def->watch;
    live->link.was_answered = live->seat.token[0] != '\0'; /* before a reload */
    live->no_prediction = def->no_prediction;
    live->prediction.all_in_present = def->all_in_present;
    live->replay[0] = '\0';
    live->damaged_streams = 0;
    live->ticks_received = 0;
    live->room_tick = 0;
    live->join_took_ms = 0;
    live->reactions = (Reactions){0};
    live->vote = 0;
    live->vote_sent = false;
    live->mode = LIVE_WAITING;
}

void live_opened(Live *live, double now_ms)
{
    if (live->link.phase != PHASE_OPENING)
        return;
    link_opened(&live->link, now_ms);
    live->mode = LIVE_WAITING;
    live->reactions.has_baseline = false;
    live->seat.unanswered = 0;
    live->seat.unattended = live->input_source->is_bot;
    seat_ask(&live->seat, &live->link, now_ms);
}

/* A new connection brings a new table and keyframe, which mend whatever was wrong just once. */
static void reject_stream(Live *live, double now_ms)
{
    live->mode = LIVE_WAITING;
    if (!link_is_open(&live->link))
        return;
    if (now_ms - live->link.phase_since_ms > SOUND_STREAM_MS)
        live->damaged_streams = 0;
    if (++live->damaged_streams < MAX_DAMAGED_STREAMS)
        link_try_again(&live->link, now_ms);
    else
        link_fail(&live->link, "bad_stream",
                  N_("The server sends a game that this client cannot read."));
}

/* A welcome's options and a party's message both have them. */
static void receive_settings(Live *live, Json settings)
{
    room_info_read_team_names(live->room, settings);
    if (json_is_true(json_member(settings, "nicknames")))
        seat_withhold_name(&live->seat);
}

/* A welcome that changes no seat leaves the stream and the clock alone. If the world is a new one,
 * its table follows. */
static void receive_welcome(Live *live, const Welcome *welcome, double now_ms)
{
    bool same_seat = welcome->unasked && welcome->player == live->seat.player;
    seat_welcomed(&live->seat, &live->link, welcome, now_ms);
    /* A result that is still held is sent again after the answer to a join. */
    live->room->result.held &= welcome->unasked;
    live->vote_sent &= welcome->unasked;
    if (!welcome->party && live->room->party.stage != STAGE_NO_PARTY)
        room_info_clear(live->room);
    receive_settings(live, welcome->settings);
    live->rate = welcome->rate;
    live->crowd = welcome->crowd;
    live->room_tick = (int64_t)welcome->tick;
    live->input_source->devices.paused |= welcome->paused;
    if (same_seat)
        return;
    /* A spectator knows at most its best round trip, and a clock that is early does less harm. */
    double guess_ms = scalar_max(1.5 * live->link.round_trip_ms, live->join_took_ms);
    double sent_ms = welcome->unasked ? now_ms - guess_ms : live->seat.asked_ms;
    if (!welcome->unasked)
        live->join_took_ms = now_ms - sent_ms;
    input_sender_start(&live->sender);
    prediction_start(&live->prediction, welcome->tick, sent_ms, now_ms);
    live->mode = LIVE_WAITING;
    live->timeline->me = welcome->player;
}

/* Each sample is the room's tick when a message arrived, less this client's when it left. */
static void receive_pong(Live *live, const Pong *pong, double now_ms)
{
    double sent_ms;
    if (!link_pong(&live->link, pong->id, now_ms - pong->held_ms, &sent_ms) || pong->now < 0 ||
        live->mode != LIVE_PREDICTING)
        return;
    Clock *clock = &live->prediction.clock;
    const SentInput *sent = input_log_at(&live->sender.log, pong->input_tick);
    if (sent != NULL && sent->tick == pong->input_tick)
        clock_extra_sample(clock,
                           (double)sent->tick - pong->input_early - ticks_of_ms(sent->sent_ms));
    clock_sample(clock, pong->now - ticks_of_ms(sent_ms), now_ms);
}

static void receive_error(Live *live, const Problem *error, double now_ms)
{
    if (string_equal(error->code, "kicked") || string_equal(error->code, "game_failed"))
        link_fail(&live->link, error->code, error->sentence);
    else if (live->seat.unanswered > 0)
        seat_refused(&live->seat, &live->link, error, now_ms);
    else if (string_equal(error->code, "bad_message"))
        input_sender_refused(&live->sender, now_ms);
}

void live_vote(Live *live, int round)
{
    live->vote = round;
    live->vote_sent = live->link.phase == PHASE_JOINED;
    char message[48];
    Text text = TEXT_IN(message);
    text_add(&text, "{\"type\":\"vote\",\"round\":");
    text_add_integer(&text, round);
    text_add(&text, "}");
    if (live->vote_sent)
        link_send_text(&live->link, message);
}

void live_say_ready(Live *live, bool may_start)
{
    int player = live->seat.player;
    if (!live->roster->unstarted || player == NO_PLAYER || live->link.phase != PHASE_JOINED)
        return;
    if (!live->roster->players[player].ready)
        link_send_text(&live->link, "{\"type\":\"ready\"}");
    else if (may_start)
        link_send_text(&live->link, "{\"type\":\"ready\",\"all\":true}");
}

static void receive_party(Live *live, Json message)
{
    if (!live->seat.in_party)
        return;
    int ballot = live->room->party.ballot;
    room_info_read_party(live->room, message);
    receive_settings(live, message);
    if (live->room->party.ballot != ballot)
        live->vote = 0;
    if (live->vote != 0 && !live->vote_sent)
        live_vote(live, live->vote);
}

static void receive_outcome(Live *live, Json message)
{
    if (live->seat.in_party)
        return;
    room_info_read_result(live->room, message);
    live->room->result.held = true;
}

static void receive_text(Live *live, Bytes text, double now_ms)
{
    ServerMessage message;
    server_message_parse(live->document, text, &message);
    switch (message.type) {
    case MESSAGE_UNKNOWN: return;
    case MESSAGE_WELCOME: receive_welcome(live, &message.welcome, now_ms); break;
    case MESSAGE_ROSTER:
        if (!live->seat.has_overview || message.roster.heat == 1)
            *live->roster = message.roster;
        break;
    case MESSAGE_PONG: receive_pong(live, &message.pong, now_ms); break;
    case MESSAGE_RESULT: text_copy(live->replay, sizeof live->replay, message.replay); break;
    case MESSAGE_QUEUE: live->seat.queue_place = message.queue_place; break;
    case MESSAGE_ERROR: receive_error(live, &message.error, now_ms); break;
    case MESSAGE_PARTY: receive_party(live, message.json); break;
    case MESSAGE_OUTCOME: receive_outcome(live, message.json); break;
    case MESSAGE_OUTCOME_OVER: live->room->result.held = false; break;
    }
}

static bool receive_table(Live *live, Record record, double now_ms)
{
    live->mode = LIVE_WAITING;
    if (decoder_read(&live->decoder, record, WORLDS) != DECODED_TABLE)
        return false;
    live->scene = live->decoder.world != NULL ? scenes_find(live->decoder.world) : NULL;
    if (live->scene == NULL) {
        link_fail(&live->link, "unknown_world", N_("This room's game needs a newer client."));
        return true;
    }
    if (!world_is_loaded(live->scene->world)) {
        live->mode = LIVE_LOADING;
        timeline_clear(live->timeline);
        live->timeline->me = live->seat.player;
        return true;
    }
    finals_start(&live->finals);
    live->sender.repeats = true; /* a new game knows nothing of what is held down */
    bool plays = live->seat.player != NO_PLAYER;
    /* Whoever plays from the snapshots alone needs each of them at once. */
    if (plays && live->seat.predicts && !decoder_can_predict(&live->decoder)) {
        live->seat.predicts = false;
        seat_ask(&live->seat, &live->link, now_ms);
    }
    if (plays && !live->no_prediction && decoder_can_predict(&live->decoder)) {
        live->mode = LIVE_PREDICTING;
        live->prediction.confirmed_tick = -1;
    } else {
        live->mode = LIVE_PLAYING_BACK;
        playback_start(&live->playback, &live->decoder, &live->finals, live->scene, live->rate,
                       plays && live->no_prediction);
    }
    return true;
}

static void receive_piggybacked_pong(Live *live, Bytes text, double now_ms)
{
    ServerMessage message;
    server_message_parse(live->document, text, &message);
    if (message.type == MESSAGE_PONG)
        receive_pong(live, &message.pong, now_ms);
}

static bool receive_note(Live *live, Record note, Bytes bytes, double now_ms)
{
    if (note.body.size > 0 && note.body.data[0] == NOTE_PONG)
        receive_piggybacked_pong(live, (Bytes){note.body.data + 1, note.body.size - 1}, now_ms);
    reactions_read(&live->reactions, note.body);
    if (!finals_is_note(note))
        return true;
    if (live->mode == LIVE_PREDICTING) {
        finals_read_note(&live->finals, &live->decoder.history, note.body);
        live->prediction.corrected = true;
    }
    /* Whoever plays from the snapshots alone cannot wait until they are final. */
    bool watches = live->mode == LIVE_PLAYING_BACK && live->seat.player == NO_PLAYER;
    return !watches || playback_add(&live->playback, live->timeline, note, bytes, now_ms);
}

static bool receive_snapshot(Live *live, Record record)
{
    const History *history = &live->decoder.history;
    if (decoder_read(&live->decoder, record, WORLDS) != DECODED_STATE ||
        !decoder_state(&live->decoder, &live->decoded))
        return false;
    live->sender.repeats |= prediction_confirm(&live->prediction, live->timeline, live->scene,
                                               &live->sender.log, &live->decoded, history->tick);
    finals_add(&live->finals, history);
    if (!decoder_convert(&live->decoder, finals_state(&live->finals, history), &live->decoded))
        return false;
    prediction_prove(&live->prediction, live->timeline, &live->decoded, finals_tick(&live->finals));
    return true;
}

static bool awaits_world(const Live *live)
{
    return live->mode == LIVE_LOADING || live->mode == LIVE_LOADED;
}

static bool receive_record(Live *live, Record record, Bytes bytes, double now_ms)
{
    if (record.kind == RECORD_NOTE)
        return receive_note(live, record, bytes, now_ms);
    if (record.kind == RECORD_TABLE)
        return receive_table(live, record, now_ms);
    live->ticks_received++;
    if (awaits_world(live))
        return true;
    if (live->mode == LIVE_PLAYING_BACK)
        return playback_add(&live->playback, live->timeline, record, bytes, now_ms);
    return live->mode == LIVE_PREDICTING && receive_snapshot(live, record);
}

/* Of an overview, it follows the first heat, which every round has. overview/ takes the others. */
static void receive_records(Live *live, Bytes rest, double now_ms)
{
    HeatNote note = {.heat = 1};
    while (rest.size > 0 && live->link.phase == PHASE_JOINED) {
        const uint8_t *start = rest.data;
        Record record;
        if (!record_take(&rest, &record) ||
            (!heat_note_read(record, &note) && note.heat == 1 &&
             !receive_record(live, record, (Bytes){start, (size_t)(rest.data - start)}, now_ms)))
            reject_stream(live, now_ms);
    }
}

void live_received(Live *live, Bytes message, bool is_text, double now_ms)
{
    if (!link_is_open(&live->link))
        return;
    link_heard(&live->link, now_ms);
    if (is_text)
        receive_text(live, message, now_ms);
    else
        receive_records(live, message, now_ms);
}

static double ping_interval_ms(const Live *live)
{
    if (live->mode == LIVE_PREDICTING && live->prediction.clock.sample_count < CLOCK_SAMPLES / 2)
        return live->sender.batch_ticks > 1 ? FIRST_BATCHED_PINGS_MS : FIRST_PINGS_MS;
    if (live->seat.player != NO_PLAYER)
        return PLAYER_PING_MS;
    return live->link.pings < 2 ? SECOND_PING_MS : SPECTATOR_PING_MS;
}

static void poll_link(Live *live, double now_ms)
{
    link_poll(&live->link, now_ms);
    /* A join on the same connection keeps the seat, and brings the table and a keyframe. */
    if (live->mode == LIVE_LOADING && world_is_loaded(live->scene->world)) {
        live->mode = LIVE_LOADED;
        seat_ask(&live->seat, &live->link, now_ms);
    }
    double interval_ms = ping_interval_ms(live);
    bool may_piggyback = live->mode == LIVE_PREDICTING && interval_ms != FIRST_PINGS_MS;
    if (live->link.phase == PHASE_JOINED && live->sender.batch_ticks == 1)
        link_ping(&live->link, interval_ms, may_piggyback, now_ms);
}

static void poll_batch(Live *live, double now_ms)
{
    if (live->link.phase == PHASE_JOINED && live->sender.batch_ticks > 1)
        input_sender_poll(&live->sender, &live->link, ping_interval_ms(live), now_ms);
}

void live_poll(Live *live, double now_ms)
{
    poll_link(live, now_ms);
    poll_batch(live, now_ms);
}

static bool has_state(const Live *live)
{
    return (live->mode == LIVE_PREDICTING && live->prediction.confirmed_tick >= 0) ||
           (live->mode == LIVE_PLAYING_BACK && live->playback.newest_tick >= 0);
}

static void steer(Live *live, int64_t tick, double now_ms)
{
    if (live->link.phase != PHASE_JOINED || live->seat.player == NO_PLAYER)
        return;
    Input input = input_source_take(live->input_source, live->timeline);
    bool changed = input_sender_decide(&live->sender, input, tick, live->mode == LIVE_PREDICTING,
                                       live->link.outbox, now_ms);
    if (changed && tick <= live->timeline->tick)
        live->prediction.outdated = true;
}

void live_send_input(Live *live, double now_ms)
{
    if (!has_state(live) || live->link.phase != PHASE_JOINED)
        return;
    steer(live, live->sender.decided_tick + 1, now_ms);
    input_sender_flush(&live->sender, live->link.outbox, now_ms);
}

/* Those who are away count too, so that a poor link does not keep changing everyone's pace. */
static bool is_crowded(const Live *live)
{
    uint32_t people = 0;
    for (int player = 0; player < MAX_SEATS; player++)
        people += live->roster->players[player].seated && !live->roster->players[player].bot;
    return live->crowd > 0 && people >= live->crowd;
}

static void choose_pace(Live *live, double now_ms)
{
    uint32_t ticks = live->mode == LIVE_PREDICTING && is_crowded(live) ? BATCH_TICKS : 1;
    input_sender_set_batch(&live->sender, ticks, live->link.outbox, now_ms);
    prediction_allow_for_batches(&live->prediction, ticks);
}

/* Only the newest tick of a frame gets a new input. For those before it, it would be late. */
static void advance_prediction(Live *live, double now_ms)
{
    Prediction *prediction = &live->prediction;
    double position = prediction_position(prediction, live->link.round_trip_ms, now_ms);
    int64_t tick = (int64_t)position + 1;
    if (input_sender_is_due(&live->sender, tick, now_ms)) {
        if (live->timeline->tick < tick || prediction->outdated)
            prediction_run(prediction, live->timeline, &live->sender.log, tick - 1);
        steer(live, tick, now_ms);
    }
    prediction_run(prediction, live->timeline, &live->sender.log, tick);
    timeline_place(live->timeline, position);
}

static void advance_playback(Live *live, double now_ms)
{
    int64_t local_tick = (int64_t)ticks_of_ms(now_ms);
    if (!playback_advance(&live->playback, live->timeline, now_ms))
        reject_stream(live, now_ms);
    else if (input_sender_is_due(&live->sender, local_tick, now_ms))
        steer(live, local_tick, now_ms);
}

void live_advance(Live *live, double now_ms)
{
    poll_link(live, now_ms);
    if (has_state(live) && live->link.phase == PHASE_JOINED) {
        choose_pace(live, now_ms);
        if (live->mode == LIVE_PREDICTING)
            advance_prediction(live, now_ms);
        else
            advance_playback(live, now_ms);
    }
    poll_batch(live, now_ms);
}

static bool game_is_over(const Timeline *timeline)
{
    const World *world = timeline->scene != NULL ? timeline->scene->world : NULL;
    return world != NULL && world_has_outcome(world) &&
           world_outcome(world, timeline_confirmed(timeline)).over;
}

/* A replay belongs to the result that shows. The timeline lags behind the message, so the id is
 * forgotten when a result ends, and not merely while there is none. */
static void report_replay(Live *live, Frame *frame, bool over)
{
    if (!over && frame->replay[0] != '\0')
        live->replay[0] = '\0';
    text_copy(frame->replay, sizeof frame->replay, over ? live->replay : "");
}

static void report_result(ResultInfo *result, Frame *frame, bool over)
{
    result->shown = result->held || (result->shown && frame->status.results);
    frame->awaits_result = over && !result->shown;
    if (result->shown && result->replay[0] != '\0')
        text_copy(frame->replay, sizeof frame->replay, result->replay);
}

/* A game with no clock of its own has the party's. */
static void report_party_clock(const PartyInfo *party, Frame *frame)
{
    double ticks = scalar_clamp((double)(party->until - frame->room_tick), 0, INT32_MAX);
    frame->party_seconds_left =
        party->until > 0 ? (int32_t)((ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND) : -1;
    if (party->stage == STAGE_PLAY && frame->seconds_left < 0)
        frame->seconds_left = frame->status.in_overtime ? -1 : frame->party_seconds_left;
}

void live_report(Live *live, Frame *frame, double now_ms)
{
    const Link *link = &live->link;
    frame->link = link_state(link, now_ms);
    frame->round_trip_ms = link->round_trip_ms;
    frame->ticks_received = live->ticks_received;
    if (has_state(live))
        live->room_tick = live->mode == LIVE_PREDICTING ? live->prediction.confirmed_tick
                                                        : live->playback.newest_tick;
    frame->room_tick = live->room_tick;
    frame->awaited = awaits_world(live) ? live->scene : NULL;
    frame->in_party = live->seat.in_party;
    frame->guest = live->seat.guest;
    frame->queue_place = live->seat.queue_place;
    frame->vote = live->vote;
    reactions_report(&live->reactions, frame);
    text_copy(frame->host_token, sizeof frame->host_token, live->seat.host_token);
    text_copy(frame->problem_code, sizeof frame->problem_code, link->problem.code);
    text_copy(frame->problem, sizeof frame->problem, link->problem.sentence);
    text_copy(frame->token, sizeof frame->token, live->seat.token);
    text_copy(frame->build, sizeof frame->build, live->seat.build);
    frame->status.can_pause &= !frame->unstarted;
    seat_report(&live->seat, frame, now_ms);
    bool over = game_is_over(live->timeline);
    report_replay(live, frame, over);
    report_result(&live->room->result, frame, over);
    report_party_clock(&live->room->party, frame);
}
