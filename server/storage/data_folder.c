#include "server/storage/data_folder.h"

#include "server/base/allocate.h"
#include "server/net/address.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* The XDG specification has a relative path ignored. */
static bool find_state_home(Text path)
{
    const char *state = getenv("XDG_STATE_HOME");
    if (state != NULL && state[0] == '/') {
        text_add(&path, state);
        return true;
    }
    char home[PATH_MAX];
    if (uv_os_homedir(home, &(size_t){sizeof home}) != 0 || home[0] != '/')
        return false;
    text_add(&path, home);
    text_add(&path, "/.local/state");
    return true;
}

char *data_folder_default(const NetworkOptions *network)
{
    char state[PATH_MAX];
    if (!find_state_home(TEXT_IN(state)))
        return NULL;
    /* Letting others in, with 0.0.0.0, must not change the folder. */
    Address host;
    address_read_host(network_host(network), &host);
    AddressText name = address_text(host);
    bool usual = address_is_any(host) || string_equal(name.text, DEFAULT_HOST);
    char *path;
    if (asprintf(&path, "%s/%s/port-%u%s%s", state, program_invocation_short_name, network->port,
                 usual ? "" : "-at-", usual ? "" : name.text) < 0)
        out_of_memory();
    return path;
}

int data_folder_make(char *path)
{
    for (char *slash = path; *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        int cause = mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
        *slash = '/';
        if (cause != 0)
            return cause;
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}

static void describe_denial(const char *path, const struct stat *status, bool is_parent,
                            Text *problem)
{
    char sentence[3 * PATH_MAX];
    unsigned user = geteuid();
    if (is_parent)
        snprintf(
            sentence, sizeof sentence,
            "%s belongs to user %u, and this program, user %u, may not make or reach a folder "
            "in it. Make the folder and give it over with chown, or choose another with --data",
            path, status->st_uid, user);
    else if (status->st_uid == user)
        snprintf(
            sentence, sizeof sentence,
            "%s belongs to user %u, who runs this program, but is read-only. Run `chmod u+rwX` "
            "on it, or choose another folder with --data",
            path, user);
    else
        snprintf(sentence, sizeof sentence,
                 "%s belongs to user %u, and this program, user %u, may not write it. Run `chown "
                 "-R %u:%u` on it (under Docker, on the host)%s",
                 path, status->st_uid, user, user, getegid(),
                 S_ISDIR(status->st_mode) ? ", or choose another folder with --data"
                                          : ", or bring it in with `carom restore`");
    text_add(problem, sentence);
}

bool data_folder_may_write(const char *path, Text problem)
{
    char copy[PATH_MAX], *nearest = copy;
    text_copy(copy, sizeof copy, path);
    struct stat status = {0};
    bool is_parent = false;
    for (; stat(nearest, &status) != 0 && strlen(nearest) > 1; is_parent = true)
        nearest = dirname(nearest);
    int needs = S_ISDIR(status.st_mode) ? W_OK | X_OK | (is_parent ? 0 : R_OK) : R_OK | W_OK;
    if (faccessat(AT_FDCWD, nearest, needs, AT_EACCESS) == 0)
        return true;
    if (errno == EROFS) {
        text_add(&problem, path);
        text_add(&problem, " is on a read-only file system. Mount it for writing, or choose "
                           "another folder with --data");
        return false;
    }
    if (errno != EACCES && errno != EPERM)
        return true;
    if (is_parent) {
        text_add(&problem, path);
        text_add(&problem, " cannot be used: ");
    }
    describe_denial(nearest, &status, is_parent, &problem);
    return false;
}
