/*
 * What must hold for every entry of WORLDS and SCENES. The built-in worlds get these checks from
 * properties_test.c and scenes_test.c, and a game outside the checkout from main.c.
 */
#pragma once

#include "common/draw/scene.h"

/* It has one of the two functions. */
typedef struct Check {
    const char *name;
    void (*of_world)(const World *world);
    void (*of_scene)(const Scene *scene);
} Check;

/* The first fault that it finds, or NULL. The variable WORLD, if set, names the only world or mode
 * to look at. */
const char *check_run(const Check *check);

/* Ends the running check. */
__attribute__((noreturn, format(printf, 1, 2))) void check_fail(const char *format, ...);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : check_fail(__VA_ARGS__))
