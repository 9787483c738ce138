#include "server/base/memory_limits.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define KIB 1024.0

/* Where one version of cgroups keeps its figures. */
typedef struct CgroupLayout {
    const char *controller; /* as /proc/self/cgroup has it */
    const char *mount;
    const char *limit, *throttle, *usage;
    const char *active_cache, *inactive_cache; /* keys in memory.stat */
} CgroupLayout;

static const CgroupLayout CGROUP_LAYOUTS[] = {
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", NULL, "memory.usage_in_bytes",
     "total_active_file ", "total_inactive_file "},
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.high", "memory.current", "active_file ",
     "inactive_file "},
};

typedef struct KernelFile {
    char text[8192];
} KernelFile;

/* A file that cannot be read is empty. */
static void read_kernel_file(KernelFile *file, const char *folder, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    size_t size = 0;
    FILE *stream = fopen(path, "re");
    if (stream != NULL) {
        size = fread(file->text, 1, sizeof file->text - 1, stream);
        fclose(stream);
    }
    file->text[size] = '\0';
}

/* The number on the line that begins with `key`. */
static double number_after(const KernelFile *file, const char *key, double otherwise)
{
    const char *line = file->text;
    while (strncmp(line, key, strlen(key)) != 0) {
        line = strchr(line, '\n');
        if (line == NULL)
            return otherwise;
        line++;
    }
    const char *digits = line + strlen(key);
    char *end;
    double number = (double)strtoull(digits, &end, 10);
    return end != digits ? number : otherwise;
}

static double number_in(const char *folder, const char *name, double otherwise)
{
    KernelFile file;
    read_kernel_file(&file, folder, name);
    return number_after(&file, "", otherwise);
}

static double left_in_cgroup(const CgroupLayout *layout, const char *folder)
{
    double limit = number_in(folder, layout->limit, INFINITY);
    if (layout->throttle != NULL)
        limit = fmin(limit, number_in(folder, layout->throttle, INFINITY));
    /* For no limit, version 2 says "max", and version 1 a number near 2^63. */
    if (limit > 0x1p62)
        return INFINITY;
    /* Cached files count as used, but the kernel drops them before it kills. */
    KernelFile stat;
    read_kernel_file(&stat, folder, "memory.stat");
    return limit - number_in(folder, layout->usage, 0) +
           number_after(&stat, layout->active_cache, 0) +
           number_after(&stat, layout->inactive_cache, 0);
}

/* Every group above the process limits it too. A container may see its own group at the top of the
 * tree, and nothing at the path that it is told. */
static double left_in_cgroups(const CgroupLayout *layout, const char *root,
                              const KernelFile *membership)
{
    const char *group = strstr(membership->text, layout->controller);
    if (group == NULL)
        return INFINITY;
    group += strlen(layout->controller);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%.*s", root, layout->mount, (int)strcspn(group, "\n"),
             group);
    char *below_mount = folder + strlen(root) + strlen(layout->mount);
    double left = left_in_cgroup(layout, folder);
    for (char *slash; (slash = strrchr(below_mount, '/')) != NULL;) {
        *slash = '\0';
        left = fmin(left, left_in_cgroup(layout, folder));
    }
    return left;
}

static double left_under_rlimit(int resource, double used)
{
    struct rlimit limit;
    bool is_set = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_set ? (double)limit.rlim_cur - used : INFINITY;
}

MemoryLeft memory_left(const char *root)
{
    MemoryLeft left;
    KernelFile file;
    read_kernel_file(&file, root, "proc/self/status");
    left.held = KIB * number_after(&file, "RssAnon:", 0);
    left.mappable = fmin(left_under_rlimit(RLIMIT_AS, KIB * number_after(&file, "VmSize:", 0)),
                         left_under_rlimit(RLIMIT_DATA, KIB * number_after(&file, "VmData:", 0)));

    read_kernel_file(&file, root, "proc/meminfo");
    left.physical = KIB * number_after(&file, "MemAvailable:", INFINITY);
    read_kernel_file(&file, root, "proc/self/cgroup");
    for (size_t i = 0; i < sizeof CGROUP_LAYOUTS / sizeof *CGROUP_LAYOUTS; i++)
        left.physical = fmin(left.physical, left_in_cgroups(&CGROUP_LAYOUTS[i], root, &file));
    return left;
}
