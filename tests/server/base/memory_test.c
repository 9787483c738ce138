/* Limits that a test cannot set on itself, read from a folder that is laid out as the kernel's. */
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/base/memory_guard.h"
#include "server/base/memory_limits.h"
#include "tests/support/test.h"

#define MIB (1024 * 1024)

static char root[32];

static int make_root(void **fixture)
{
    (void)fixture;
    snprintf(root, sizeof root, "/tmp/carom-test-XXXXXX");
    return mkdtemp(root) == NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_root(void **fixture)
{
    (void)fixture;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

__attribute__((format(printf, 2, 3))) static void put(const char *name, const char *format, ...)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root) + 1; (slash = strchr(slash, '/')) != NULL; slash++) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

static void put_available(int mib)
{
    put("proc/meminfo", "MemTotal: 16777216 kB\nMemFree:   1024 kB\nMemAvailable:  %d kB\n",
        mib * 1024);
}

static double physical_mib(void)
{
    return memory_left(root).physical / MIB;
}

TEST(with_no_cgroup_limit_the_machine_is_the_limit)
{
    assert_true(isinf(physical_mib()));
    put_available(900);
    put("proc/self/cgroup", "4:memory:/\n0::/\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_near(physical_mib(), 900, 0);
}

TEST(the_tightest_version_2_group_counts_without_its_cached_files)
{
    put_available(900);
    put("proc/self/cgroup", "0::/system.slice/carom.service\n");
    put("sys/fs/cgroup/system.slice/carom.service/memory.max", "%d\n", 512 * MIB);
    put("sys/fs/cgroup/system.slice/carom.service/memory.high", "max\n");
    put("sys/fs/cgroup/system.slice/carom.service/memory.current", "%d\n", 500 * MIB);
    put("sys/fs/cgroup/system.slice/carom.service/memory.stat",
        "anon 1\nfile 2\ninactive_file %d\nactive_file %d\n", 200 * MIB, 100 * MIB);
    assert_near(physical_mib(), 312, 0);
    put("sys/fs/cgroup/system.slice/carom.service/memory.high", "%d\n", 400 * MIB);
    assert_near(physical_mib(), 200, 0);
    put("sys/fs/cgroup/system.slice/memory.max", "%d\n", 800 * MIB);
    put("sys/fs/cgroup/system.slice/memory.current", "%d\n", 750 * MIB);
    assert_near(physical_mib(), 50, 0);
}

TEST(a_container_finds_its_version_1_group_at_the_top_of_the_tree)
{
    put_available(900);
    put("proc/self/cgroup", "5:cpu,cpuacct:/docker/c0ffee\n4:memory:/docker/c0ffee\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "%d\n", 512 * MIB);
    put("sys/fs/cgroup/memory/memory.usage_in_bytes", "%d\n", 500 * MIB);
    put("sys/fs/cgroup/memory/memory.stat",
        "inactive_file 1\ntotal_inactive_file %d\ntotal_active_file %d\n", 20 * MIB, 10 * MIB);
    assert_near(physical_mib(), 42, 0);
}

TEST(rooms_are_refused_before_guests_and_both_come_back_with_the_memory)
{
    MemoryGuard guard = memory_guard_start(root);
    put("proc/self/status", "Name:\tcarom\nRssAnon:\t  %d kB\n", 184 * 1024);
    put_available(100);
    assert_true(memory_guard_admits(&guard, true, 0));
    put_available(99);
    assert_false(memory_guard_admits(&guard, true, 1000));
    assert_true(memory_guard_admits(&guard, false, 1000));
    put_available(49);
    assert_false(memory_guard_admits(&guard, false, 2000));
    put_available(100);
    assert_true(memory_guard_admits(&guard, true, 3000));
}

TEST(a_rush_is_admitted_on_old_figures_only_as_far_as_their_margin_goes)
{
    MemoryGuard guard = memory_guard_start(root);
    put_available(58);
    assert_true(memory_guard_admits(&guard, true, 0));
    put_available(0);
    for (int i = 0; i < 50; i++)
        assert_true(memory_guard_admits(&guard, true, 0));
    assert_false(memory_guard_admits(&guard, true, 0));
}

#define IN_NEW_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_NEW_ROOT(with_no_cgroup_limit_the_machine_is_the_limit),
        IN_NEW_ROOT(the_tightest_version_2_group_counts_without_its_cached_files),
        IN_NEW_ROOT(a_container_finds_its_version_1_group_at_the_top_of_the_tree),
        IN_NEW_ROOT(rooms_are_refused_before_guests_and_both_come_back_with_the_memory),
        IN_NEW_ROOT(a_rush_is_admitted_on_old_figures_only_as_far_as_their_margin_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
