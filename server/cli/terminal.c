#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>

void print_harmless(FILE *out, const char *text)
{
    for (; *text; text++)
        fputc((unsigned char)*text < ' ' || *text == 0x7F ? '?' : *text, out);
}

void print_diagnostics(struct invocation *invocation)
{
    const struct list *items = &invocation->compilation.diagnostics.items;
    struct buffer line = {0};
    while (!flag_value(invocation, FLAG_JSON) && invocation->diagnostics_shown < items->count) {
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
        print_harmless(stderr, line.bytes);
        fputs("]\n", stderr);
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
