/*
 * lossy-wire NEAR FAR DELAY_MS LOSS_PERCENT SECONDS
 *
 * Makes two tun devices, and carries IP packets between them, late or not at all. Whatever is
 * resent, the kernel's own TCP resends. It prints a line once the devices are there.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include "common/random.h"
#include "common/scalar.h"
#include "common/text.h"

enum {
    MAX_UNDER_WAY = 1024, /* in each direction; more are dropped, as by a full router */
    MAX_DATAGRAM = 1500,
};

typedef struct Datagram {
    double arrival_ms;
    ssize_t size;
    uint8_t bytes[MAX_DATAGRAM];
} Datagram;

typedef struct Direction {
    int from, to;
    size_t sent, arrived;
    Datagram under_way[MAX_UNDER_WAY]; /* a ring */
} Direction;

typedef struct Wire {
    double delay_ms, loss;
    Random random;
    Direction directions[2];
} Wire;

static double clock_ms(void)
{
    return (double)uv_hrtime() / 1e6;
}

static int create_device(const char *name)
{
    struct ifreq wish = {.ifr_flags = IFF_TUN | IFF_NO_PI};
    text_copy(wish.ifr_name, sizeof wish.ifr_name, name);
    int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
    if (device < 0 || ioctl(device, TUNSETIFF, &wish) != 0)
        err(EXIT_FAILURE, "cannot make the device %s", name);
    return device;
}

static void take_in(Wire *wire, Direction *direction)
{
    Datagram datagram = {.arrival_ms = clock_ms() + wire->delay_ms};
    while ((datagram.size = read(direction->from, datagram.bytes, MAX_DATAGRAM)) > 0) {
        bool has_room = direction->sent - direction->arrived < MAX_UNDER_WAY;
        if (has_room && random_next(&wire->random) >= wire->loss)
            direction->under_way[direction->sent++ % MAX_UNDER_WAY] = datagram;
    }
}

/* Returns how long it may sleep. A device that is not up yet refuses packets, which are lost. */
static double hand_over(Direction *direction)
{
    for (; direction->arrived < direction->sent; direction->arrived++) {
        const Datagram *first = &direction->under_way[direction->arrived % MAX_UNDER_WAY];
        if (first->arrival_ms > clock_ms())
            return first->arrival_ms - clock_ms();
        if (write(direction->to, first->bytes, (size_t)first->size) < 0)
            continue;
    }
    return 100;
}

int main(int argc, char **argv)
{
    if (argc != 6)
        errx(2, "usage: lossy-wire NEAR FAR DELAY_MS LOSS_PERCENT SECONDS");
    static Wire wire = {.random.seed = 1};
    wire.delay_ms = strtod(argv[3], NULL);
    wire.loss = strtod(argv[4], NULL) / 100;
    struct pollfd devices[2];
    for (int side = 0; side < 2; side++) {
        devices[side] = (struct pollfd){.fd = create_device(argv[1 + side]), .events = POLLIN};
        wire.directions[side].from = wire.directions[1 - side].to = devices[side].fd;
    }
    puts("The devices are there.");
    fflush(stdout);

    for (double end_ms = clock_ms() + 1000 * strtod(argv[5], NULL); clock_ms() < end_ms;) {
        double sleep_ms =
            scalar_min(hand_over(&wire.directions[0]), hand_over(&wire.directions[1]));
        poll(devices, 2, (int)scalar_max(sleep_ms, 0) + 1);
        take_in(&wire, &wire.directions[0]);
        take_in(&wire, &wire.directions[1]);
    }
    return EXIT_SUCCESS;
}
