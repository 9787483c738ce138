#include "tests/common/worlds/checks/check.h"

#include "common/scenes.h"
#include "common/worlds.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf way_out;
static const World *subject;
static char fault[1024];

void check_fail(const char *format, ...)
{
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (subject == NULL)
        (void)snprintf(fault, sizeof fault, "%s", cause);
    else
        (void)snprintf(fault, sizeof fault, "%s%s%s: %s", subject->name,
                       subject->mode[0] != '\0' ? "/" : "", subject->mode, cause);
    longjmp(way_out, 1);
}

static bool turn_to(const World *world)
{
    const char *only = getenv("WORLD");
    subject = world;
    return only == NULL || string_equal(only, world->name) || string_equal(only, world->mode);
}

static void run_over_lists(const Check *check)
{
    for (const World *const *world = WORLDS; check->of_world != NULL && *world != NULL; world++) {
        if (turn_to(*world))
            check->of_world(*world);
    }
    for (const Scene *const *scene = SCENES; check->of_scene != NULL && *scene != NULL; scene++) {
        subject = NULL;
        REQUIRE((*scene)->world != NULL, "entry %td of SCENES has no `world`", scene - SCENES);
        if (turn_to((*scene)->world))
            check->of_scene(*scene);
    }
}

const char *check_run(const Check *check)
{
    if (setjmp(way_out) != 0)
        return fault;
    run_over_lists(check);
    return NULL;
}
