/* Touch screens, gamepads and loudspeakers, which a virtual X server does not have. */
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

#include "clients/sdl/devices.h"
#include "clients/sdl/synth.h"
#include "clients/sdl/ui.h"

static const Window WINDOW = {.zoom = 2, .scale = 4, .size = {800, 500}};

static InputDevices devices;
static Action actions[MAX_ACTIONS];

static int touch(Uint32 type, SDL_FingerID finger, float x)
{
    SDL_Event event = {.tfinger = {type, .fingerId = finger, .x = x, .y = 0.5F}};
    return devices_translate(&devices, &WINDOW, &event, actions);
}

static int tilt(Sint16 value)
{
    SDL_Event event = {
        .caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTX, .value = value}};
    return devices_translate(&devices, &WINDOW, &event, actions);
}

static void press(Ui *ui, SDL_GameControllerButton button)
{
    SDL_Event event = {
        .cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = button, .state = SDL_PRESSED}};
    assert_int_equal(devices_translate(&devices, &WINDOW, &event, actions), 1);
    assert_true(ui_act(ui, actions[0]));
}

static void assert_points_at(double x, PointerState state)
{
    assert_int_equal(actions[0].kind, ACTION_POINTER);
    assert_near(actions[0].pixel.x, x, 0.5);
    assert_near(actions[0].pixel.y, 250, 0.5);
    assert_int_equal(actions[0].pointer, state);
}

static void assert_key(Action action, Key key, bool down)
{
    assert_int_equal(action.kind, ACTION_KEY);
    assert_int_equal(action.key, key);
    assert_int_equal(action.down, down);
}

TEST(the_newest_finger_steers_and_the_one_before_takes_over)
{
    touch(SDL_FINGERDOWN, 1, 0.25F);
    assert_points_at(200, POINTER_PRESSED);
    touch(SDL_FINGERDOWN, 2, 0.75F);
    touch(SDL_FINGERMOTION, 1, 0.5F);
    assert_points_at(600, POINTER_PRESSED);
    touch(SDL_FINGERUP, 2, 0.75F);
    assert_points_at(400, POINTER_PRESSED);
    touch(SDL_FINGERUP, 1, 0.5F);
    assert_points_at(400, POINTER_GONE);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 0.5F), 0);
}

TEST(the_mouse_comes_in_points_whatever_the_pixel_ratio)
{
    SDL_Event event = {.motion = {SDL_MOUSEMOTION, .x = 400, .y = 500}};
    devices_translate(&devices, &WINDOW, &event, actions);
    assert_points_at(200, POINTER_HOVERING);
}

TEST(a_stick_has_a_dead_zone_does_not_flutter_and_lets_go_when_unplugged)
{
    assert_int_equal(tilt(-11000), 0);
    assert_int_equal(tilt(-32768), 1);
    assert_key(actions[0], KEY_LEFT, true);
    assert_int_equal(tilt(-11000), 0);
    assert_int_equal(tilt(32767), 2);
    assert_key(actions[0], KEY_LEFT, false);
    assert_key(actions[1], KEY_RIGHT, true);
    devices_translate(&devices, &WINDOW, &(SDL_Event){SDL_CONTROLLERDEVICEREMOVED}, actions);
    assert_int_equal(actions[0].kind, ACTION_RELEASE);
}

TEST(a_gamepad_and_a_finger_work_the_buttons)
{
    Ui ui = {.takes_keys = true,
             .count = 3,
             .widgets = {{1, {0, 100, 100, 40}, .primary = true},
                         {2, .box = {0, 230, 100, 40}},
                         {3, .box = {150, 230, 100, 40}}}};
    press(&ui, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_int_equal(ui.focused, 1);
    press(&ui, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press(&ui, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(ui.used, 2);

    touch(SDL_FINGERDOWN, 1, 0.25F);
    assert_true(ui_act(&ui, actions[0]));
    touch(SDL_FINGERUP, 1, 0.25F);
    ui_act(&ui, actions[0]);
    assert_int_equal(ui.used, 3);
}

TEST(a_tone_keeps_its_delay_pitch_and_length)
{
    static Synth synth;
    static float samples[SAMPLE_RATE];
    synth_start(&synth,
                (Tone){WAVE_TRIANGLE, 440, 440, .duration_ms = 500, .volume = 1, .delay_ms = 250});
    synth_render(&synth, samples, SAMPLE_RATE);
    int periods = 0;
    for (int i = 1; i < SAMPLE_RATE; i++) {
        periods += samples[i - 1] > 0 && samples[i] <= 0;
        if (i < SAMPLE_RATE / 4 || i >= 3 * SAMPLE_RATE / 4)
            assert_true(samples[i] == 0);
    }
    assert_in_range(periods, 220, 221);
}

TEST(a_din_of_tones_stays_in_range)
{
    static Synth synth;
    static float samples[2000];
    synth_start(&synth, (Tone){99, NAN, INFINITY, INFINITY, 1e9F, NAN, NULL});
    for (int i = 0; i < 100; i++)
        synth_start(&synth, (Tone){WAVE_SQUARE, 200, 900, 100, .volume = 1});
    synth_render(&synth, samples, COUNT_OF(samples));
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_true(fabsf(samples[i]) <= 1);
}

static const World SHOOTER = {.buttons = {{"shoot", "Shoot", 'm', PAD_EAST}}};

TEST(one_finger_holds_a_named_button_while_another_steers)
{
    devices = (InputDevices){.pad = {&SHOOTER, {{700, 200, 100, 100}}}};
    touch(SDL_FINGERDOWN, 1, 0.25F);
    touch(SDL_FINGERDOWN, 2, 0.9F);
    assert_key(actions[0], KEY_BUTTON, true);
    touch(SDL_FINGERMOTION, 1, 0.5F);
    assert_points_at(400, POINTER_PRESSED);
    touch(SDL_FINGERUP, 2, 0.1F);
    assert_key(actions[0], KEY_BUTTON, false);
    touch(SDL_FINGERUP, 1, 0.5F);
    assert_points_at(400, POINTER_GONE);
}

TEST(a_named_button_takes_over_its_key_and_its_pad_button_only_in_its_game)
{
    const SDL_Event events[] = {
        {.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.sym = SDLK_m}},
        {.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_B,
                     .state = SDL_PRESSED}},
    };
    const ActionKind usual[] = {ACTION_MUTE, ACTION_BACK};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        devices = (InputDevices){.pad.world = &SHOOTER};
        assert_int_equal(devices_translate(&devices, &WINDOW, &events[i], actions), 1);
        assert_key(actions[0], KEY_BUTTON, true);
        devices = (InputDevices){0};
        assert_int_equal(devices_translate(&devices, &WINDOW, &events[i], actions), 1);
        assert_int_equal(actions[0].kind, usual[i]);
    }
}

TEST(a_wav_plays_for_its_own_length_at_the_tones_volume)
{
    /* A tenth of a second of one level: 800 bytes of one channel, at 8,000 a second. */
    uint8_t wav[44 + 800] = "RIFF\x44\3\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0"
                            "\1\0\x08\0data\x20\3\0\0";
    SDL_memset(wav + 44, 192, 800);
    SoundClip clip = sound_clip_decode("level.wav", (Bytes){wav, sizeof wav});
    assert_near(clip.length, SAMPLE_RATE / 10.0, 50);

    static float samples[SAMPLE_RATE / 5];
    Synth synth = {0};
    synth_start_clip(&synth, (Tone){.volume = 0.5F}, clip);
    synth_render(&synth, samples, COUNT_OF(samples));
    assert_near(samples[SAMPLE_RATE / 20], 0.5 * 0.5 * 0.35, 0.01);
    assert_near(samples[SAMPLE_RATE / 8], 0, 0);
    free(clip.samples);
    assert_int_equal(sound_clip_decode("cut.wav", (Bytes){wav, 20}).length, 0);
}

TEST(a_field_takes_and_erases_only_whole_characters)
{
    static Ui ui = {.count = 1, .focused = 1, .takes_keys = true};
    char name[sizeof "Zoe\u0308🇩🇪🇫"] = "";
    ui.widgets[0] = (Widget){.id = 1, .text = name, .text_size = sizeof name};
    ui_act(&ui, (Action){.kind = ACTION_TYPE, .text = "Zoe\u0308🇩🇪🇫🇷"});
    assert_string_equal(name, "Zoe\u0308🇩🇪");
    const char *const left[] = {"Zoe\u0308", "Zo", "Z", "", ""};
    for (size_t i = 0; i < COUNT_OF(left); i++) {
        ui_act(&ui, (Action){.kind = ACTION_ERASE});
        assert_string_equal(name, left[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_finger_steers_and_the_one_before_takes_over),
        cmocka_unit_test(the_mouse_comes_in_points_whatever_the_pixel_ratio),
        cmocka_unit_test(a_stick_has_a_dead_zone_does_not_flutter_and_lets_go_when_unplugged),
        cmocka_unit_test(a_gamepad_and_a_finger_work_the_buttons),
        cmocka_unit_test(a_tone_keeps_its_delay_pitch_and_length),
        cmocka_unit_test(a_din_of_tones_stays_in_range),
        cmocka_unit_test(one_finger_holds_a_named_button_while_another_steers),
        cmocka_unit_test(a_named_button_takes_over_its_key_and_its_pad_button_only_in_its_game),
        cmocka_unit_test(a_wav_plays_for_its_own_length_at_the_tones_volume),
        cmocka_unit_test(a_field_takes_and_erases_only_whole_characters),
    };
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_Init(SDL_INIT_VIDEO);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
