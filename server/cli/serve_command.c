#include "cli/cli.h"

#include "http/server.h"
#include "run/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_PORT = 8765, MAX_PORT = 65535 };

// What a URL and a header both carry without escaping.
static const char token_characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~+/=";

// The browser outlives the server, so it gets a session of its own and is not waited for.
static bool open_browser(struct arena *arena, const char *url)
{
    const char *wanted = getenv("BROWSER");
    const char *program = process_find_program(arena, wanted && *wanted ? wanted : "xdg-open");
    if (!program)
        return false;
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);

    char *arguments[] = {(char *)program, (char *)url, NULL};
    bool started = posix_spawn(NULL, program, &actions, &attributes, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return started;
}

static enum status configure(struct invocation *invocation, struct server *server, const char *host,
                             long *port)
{
    const char *port_text = flag_value(invocation, FLAG_PORT);
    char *end = NULL;
    *port = port_text ? strtol(port_text, &end, 10) : DEFAULT_PORT;
    if (port_text && (*end || !*port_text || *port < 0 || *port > MAX_PORT))
        return usage_error(invocation, "--port needs a number from 0 to %d, not “%s”.", MAX_PORT,
                           port_text);
    if (!server_is_loopback(host))
        return usage_error(
            invocation,
            "--host must be a loopback address such as 127.0.0.1, because a run executes "
            "native code. Use an SSH tunnel to reach another machine.");
    server->token = flag_value(invocation, FLAG_TOKEN);
    if (server->token &&
        (!*server->token || server->token[strspn(server->token, token_characters)]))
        return usage_error(invocation,
                           "--token takes letters, digits and the signs - . _ ~ + / =.");

    server->folder = invocation->operand ? invocation->operand : ".";
    DIR *folder = opendir(server->folder);
    if (!folder)
        return usage_error(invocation, "Cannot serve the folder %s: %s.", server->folder,
                           strerror(errno));
    closedir(folder);
    return timeout_parse(invocation, &server->timeout_seconds) ? STATUS_OK : STATUS_USAGE;
}

static enum status serve(struct invocation *invocation)
{
    struct arena *arena = &invocation->compilation.arena;
    struct server server = {.catalogue = invocation->compilation.catalogue};
    const char *host =
        flag_value(invocation, FLAG_HOST) ? flag_value(invocation, FLAG_HOST) : "127.0.0.1";
    long port = 0;
    enum status status = configure(invocation, &server, host, &port);
    if (status != STATUS_OK)
        return status;

    // Before any thread starts, so that all of them leave these signals to the descriptor.
    struct pollfd stop = {catch_stop_signals(), POLLIN, 0};
    signal(SIGPIPE, SIG_IGN);
    bool may_take_any_port = !flag_value(invocation, FLAG_PORT);
    if (!server_start(&server, host, (unsigned)port) &&
        !(may_take_any_port && server_start(&server, host, 0))) {
        report_error(&invocation->compilation.diagnostics, NULL, "cannot-listen",
                     "Cannot listen on %s port %ld: %s. Choose another with --port.", host, port,
                     strerror(errno));
        return STATUS_MACHINE_LACKS;
    }
    printf("The editor is at http://%s/#token=%s\nPress Ctrl+C to stop.\n", server.authority,
           server.token);
    fflush(stdout);
    if (!flag_value(invocation, FLAG_NO_OPEN) &&
        !open_browser(
            arena, arena_printf(arena, "http://%s/login/%s", server.authority, server.login_code)))
        fputs("No browser could be started. Open the link above.\n", stderr);

    while (poll(&stop, 1, -1) < 0 && errno == EINTR)
        continue;
    server_stop(&server);
    return STATUS_OK;
}

const struct command serve_command = {
    .name = "serve",
    .usage = "[DIR] [flags]",
    .summary = "Serves the editor and opens it. Its Open menu lists the .xml files in DIR.",
    .flag_help =
        "  --port N           0 takes any free port (default 8765, or any if that is taken)\n"
        "  --host ADDR        a loopback address (default 127.0.0.1)\n"
        "  --token T          the secret that requests need (default: random)\n"
        "  --timeout SECONDS  stop each run after this long (default 60)\n"
        "  --no-open          do not start a browser\n",
    .operand = OPERAND_OPTIONAL,
    .flags = 1U << FLAG_PORT | 1U << FLAG_HOST | 1U << FLAG_TOKEN | 1U << FLAG_TIMEOUT |
             1U << FLAG_NO_OPEN,
    .run = serve,
};
