#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>

void print_line(FILE *out, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = arena_vprintf(&arena, format, arguments); *at; at++)
        fputc((unsigned char)*at < ' ' || *at == 0x7F ? '?' : *at, out);
    va_end(arguments);
    fputc('\n', out);
    arena_finish(&arena);
}

void print_diagnostics(struct invocation *invocation)
{
    const struct list *items = &invocation->compilation.diagnostics.items;
    struct buffer line = {0};
    while (!flag_is_given(invocation, "--json") && invocation->diagnostics_shown < items->count) {
        const struct diagnostic *item = items->items[invocation->diagnostics_shown++];
        if (item->origin.line > 0)
            buffer_printf(&line, "%s:%d", invocation->operand, item->origin.line);
        else
            buffer_add_text(&line, "blockcl");
        buffer_printf(&line, ": %s: %s [%s", severity_name(item->severity), item->message,
                      item->code);
        if (item->origin.type)
            buffer_printf(&line, ", block %s", item->origin.type);
        if (item->origin.id)
            buffer_printf(&line, " “%s”", item->origin.id);
        print_line(stderr, "%s]", line.bytes);
        buffer_finish(&line);
    }
}

int catch_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGQUIT);
    sigaddset(&signals, SIGTERM);
    // nohup asks for this one to be ignored.
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}
