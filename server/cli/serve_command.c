#include "cli/cli.h"

#include "http/server.h"
#include "tools/grade/lesson.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PORT = 8765, MAX_PORT = 65535, DEFAULT_QUEUE = 64 };

// What a URL and a header both carry without escaping.
static const char token_characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~+/=";

struct settings {
    long port;
    double jobs;
    double queue;
    struct runner_options runner;
};

static enum status configure_address(struct invocation *invocation, struct server *server,
                                     struct settings *settings)
{
    const char *port = flag_value(invocation, "--port");
    char *end = NULL;
    settings->port = port ? strtol(port, &end, 10) : DEFAULT_PORT;
    if (port && (*end || !*port || settings->port < 0 || settings->port > MAX_PORT))
        return usage_error(invocation, "--port needs a number from 0 to %d, not “%s”.", MAX_PORT,
                           port);
    server->host =
        flag_value(invocation, "--host") ? flag_value(invocation, "--host") : "127.0.0.1";
    if (!address_find(server->host, &server->address))
        return usage_error(invocation, "--host needs an address or name of this machine, not “%s”.",
                           server->host);
    const char *url = flag_value(invocation, "--public-url");
    if (url && !public_url_parse(&invocation->compilation.arena, url, &server->public_url))
        return usage_error(invocation,
                           "--public-url needs an address such as https://gpu.example.org/, not "
                           "“%s”.",
                           url);
    settings->runner.is_for_class = url || !address_is_loopback(&server->address);
    return STATUS_OK;
}

static enum status configure_access(struct invocation *invocation, struct server *server,
                                    bool is_for_class)
{
    const char *flag = flag_value(invocation, "--token");
    server->token = flag ? flag : getenv("BLOCKCL_TOKEN");
    if (server->token &&
        (!*server->token || server->token[strspn(server->token, token_characters)]))
        return usage_error(invocation, "%s takes letters, digits and the signs - . _ ~ + / =.",
                           flag ? "--token" : "BLOCKCL_TOKEN");
    if (is_for_class && flag_is_given(invocation, "--no-sandbox"))
        return usage_error(invocation, "A class server does not run without its sandbox.");
    if (is_for_class)
        return STATUS_OK;
    server->folder = invocation->operand ? invocation->operand : ".";
    DIR *folder = opendir(server->folder);
    if (!folder)
        return usage_error(invocation, "Cannot serve the folder %s: %s.", server->folder,
                           strerror(errno));
    closedir(folder);
    return STATUS_OK;
}

static bool configure_runs(struct invocation *invocation, struct settings *settings)
{
    // A program that never ends must not hold up all the others.
    settings->jobs = fmax(processor_count(), 2);
    settings->queue = DEFAULT_QUEUE;
    if (!flag_number(invocation, "--jobs", "jobs", 1, &settings->jobs) ||
        !flag_number(invocation, "--queue", "runs", 0, &settings->queue))
        return false;
    settings->runner.limits = settings->runner.is_for_class
                                  ? limits_for_class((unsigned)settings->jobs)
                                  : limits_for_one_user();
    return runner_flags_parse(invocation, &settings->runner);
}

static void announce(struct invocation *invocation, const struct server *server)
{
    struct arena *arena = &invocation->compilation.arena;
    const struct public_url *url = &server->public_url;
    const char *own =
        arena_printf(arena, "http://%s:%u", address_for_link(arena, &server->address, server->host),
                     server->port);
    printf("The editor is at %s%s/#token=%s\n", url->origin ? url->origin : own,
           url->origin ? url->path : "", server->token);
    if (url->origin)
        printf("The proxy must pass that address on to %s/\n", own);
    if (server_is_for_class(server))
        puts("This is a class server: anyone with the link can run programs in its sandbox.");
    if (server->runner->sandbox_problem)
        printf("Programs run without a sandbox: %s.\n", server->runner->sandbox_problem);
    puts("Press Ctrl+C to stop.");
    fflush(stdout);
    if (!flag_is_given(invocation, "--no-open") && !url->origin &&
        !open_browser(arena, arena_printf(arena, "%s/login/%s", own, server->login_code)))
        fputs("No browser could be started. Open the link above.\n", stderr);
}

static enum status serve_until_stopped(struct invocation *invocation, struct server *server,
                                       unsigned port, int stop_descriptor)
{
    struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    if (server_is_for_class(server) && server->runner->sandbox_problem) {
        report_error(diagnostics, NULL, "no-sandbox",
                     "A class server does not run without its sandbox (%s). Install bubblewrap 0.7 "
                     "or later, and allow it user namespaces.",
                     server->runner->sandbox_problem);
        return STATUS_MACHINE_LACKS;
    }
    struct runner *runner = server->runner;
    runner->builder =
        builder_create(&runner->sandbox, runner->options.limits, server_is_for_class(server));
    // A class's link and proxy depend on the port.
    bool may_take_any_port = !flag_value(invocation, "--port") && !server_is_for_class(server);
    if (!server_start(server, port) && !(may_take_any_port && server_start(server, 0))) {
        report_error(diagnostics, NULL, "cannot-listen",
                     "Cannot listen on %s port %u: %s. Choose another with --host or --port.",
                     server->host, port, strerror(errno));
        return STATUS_MACHINE_LACKS;
    }
    announce(invocation, server);
    descriptor_wait(stop_descriptor, POLLIN, -1);
    server_stop(server);
    return STATUS_OK;
}

static enum status serve(struct invocation *invocation)
{
    struct scheduler scheduler;
    struct server server = {
        .catalogue = invocation->compilation.catalogue,
        .lessons = flag_value(invocation, "--lessons"),
        .runner = &invocation->runner,
        .scheduler = &scheduler,
    };
    struct settings settings = {0};
    if (configure_address(invocation, &server, &settings) != STATUS_OK ||
        configure_access(invocation, &server, settings.runner.is_for_class) != STATUS_OK ||
        !configure_runs(invocation, &settings))
        return STATUS_USAGE;
    lessons_find(server.lessons, &invocation->compilation.diagnostics);
    if (invocation->compilation.diagnostics.error_count > 0)
        return STATUS_USAGE;

    // Before any thread starts, so that all of them leave these signals to the descriptor.
    int stop_descriptor = catch_stop_signals();
    signal(SIGPIPE, SIG_IGN);
    server_prepare_process();
    runner_init(&invocation->runner, &settings.runner);
    scheduler_init(&scheduler, (unsigned)settings.jobs, (unsigned)settings.queue,
                   settings.runner.is_for_class);
    enum status status =
        serve_until_stopped(invocation, &server, (unsigned)settings.port, stop_descriptor);
    scheduler_finish(&scheduler);
    return status;
}

const struct command serve_command = {
    .name = "serve",
    .usage = "[DIR] [flags]",
    .summary = "Serves the editor and opens it. Its Projects menu lists the .xml files in DIR.",
    .flag_help =
        "  --port N           0 takes any free port (default 8765, or any if that is taken)\n"
        "  --host ADDR        (default 127.0.0.1); one that is not loopback makes a class server\n"
        "  --public-url URL   where a proxy shows it; this makes a class server too\n"
        "  --token T          the secret that requests need (default: $BLOCKCL_TOKEN, or random)\n"
        "  --lessons DIR      offer your own lessons too\n"
        "  --no-open          do not start a browser\n"
        "  --jobs N           runs at a time (default: one for each core, at least 2)\n"
        "  --queue N          runs that may wait (default 64)\n",
    .operand = OPERAND_OPTIONAL,
    .takes_runner_flags = true,
    .run = serve,
};
