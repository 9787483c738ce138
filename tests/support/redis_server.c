#include "tests/support/redis_server.h"

#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_NS UINT64_C(30000000000)

static uint16_t free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    close(listener);
    return ntohs(address.sin_port);
}

void redis_server_start(RedisServer *server)
{
    const char *password = server->password != NULL ? server->password : "";
    char port[8], url[128];
    snprintf(port, sizeof port, "%u", server->url.port != 0 ? server->url.port : free_port());
    snprintf(url, sizeof url, "redis://:%s@127.0.0.1:%s", password, port);
    assert_null(redis_url_read(url, &server->url));
    signal(SIGPIPE, SIG_IGN);

    server->process = fork();
    assert_true(server->process >= 0);
    if (server->process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execlp("redis-server", "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "",
               "--dbfilename", "none.rdb", "--logfile", "/dev/null", "--requirepass", password,
               NULL);
        perror("redis-server");
        _exit(1);
    }
}

void redis_server_stop(RedisServer *server)
{
    kill(server->process, SIGKILL);
    waitpid(server->process, NULL, 0);
}

void run_loop_once(uv_loop_t *loop, uint64_t since_ns, const char *awaited)
{
    if (uv_hrtime() - since_ns > PATIENCE_NS)
        fail_msg("timed out waiting for %s", awaited);
    uv_run(loop, UV_RUN_NOWAIT);
    usleep(50);
}

void finish_loop(uv_loop_t *loop)
{
    RUN_UNTIL(loop, !uv_loop_alive(loop));
    assert_int_equal(uv_loop_close(loop), 0);
}
