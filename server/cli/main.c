#include "cli/cli.h"

#include "base/files.h"
#include "compiler/project/pack.h"
#include "jobs/device_query.h"
#include "tools/import/worker.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct command *const commands[] = {
    &blocks_command,   &check_command, &compare_command, &devices_command, &doctor_command,
    &generate_command, &grade_command, &import_command,  &lessons_command, &run_command,
    &serve_command,    &trace_command, &tune_command,
};

static void print_overview(FILE *out)
{
    fputs("blockcl turns blocks into OpenCL programs, and runs them.\n\n"
          "Usage: blockcl COMMAND [arguments]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`blockcl COMMAND --help` lists a command's flags. FILE may be - for standard input.\n"
          "Exit status: 0 success, 1 the project or its data is at fault, 2 wrong usage,\n"
          "3 the machine lacks something.\n",
          out);
}

// Before any thread shares the catalogue.
static enum status load_packs(struct invocation *invocation, struct catalogue *catalogue)
{
    struct diagnostics *diagnostics = &invocation->compilation.diagnostics;
    struct list paths = flag_values(invocation, "--blocks");
    list_foreach (const char *path, &paths) {
        struct buffer text = {0};
        if (file_read(path, MAX_PACK_BYTES, &text))
            pack_load(catalogue, buffer_text(&text), text.length, path, NULL, diagnostics);
        else
            report_unreadable(diagnostics, path, strerror(errno));
        buffer_finish(&text);
    }
    return diagnostics->error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
}

// A command that ends at once spends a tenth of its time in faults on the heap's small pages.
static void prefer_huge_pages(void)
{
    enum { HEAP_BYTES = 8 * 1024 * 1024, PAGE_BYTES = 4096 };
    char *start = sbrk(0);
    start += -(uintptr_t)start % PAGE_BYTES;
    mallopt(M_TOP_PAD, HEAP_BYTES);
    mallopt(M_MMAP_THRESHOLD, HEAP_BYTES / 2);
    void *volatile grown = malloc(HEAP_BYTES / 4);
    madvise(start, HEAP_BYTES, MADV_HUGEPAGE); // small pages do if it is refused
    free(grown);
}

static enum status invoke(const struct command *command, int argc, char **argv)
{
    // Never freed, since that would only delay the exit.
    static struct catalogue catalogue;
    if (command == &generate_command)
        prefer_huge_pages();
    catalogue_init(&catalogue);
    struct invocation invocation = {.command = command};
    compilation_init(&invocation.compilation, &catalogue);
    enum status status = arguments_parse(&invocation, argc, argv);
    if (flag_is_given(&invocation, "--help")) {
        printf("Usage: blockcl %s %s\n\n%s\n\n%s", command->name, command->usage, command->summary,
               flag_help(&invocation));
        compilation_finish(&invocation.compilation);
        return STATUS_OK;
    }
    if (status == STATUS_OK)
        status = load_packs(&invocation, &catalogue);
    if (status == STATUS_OK)
        status = command->run(&invocation);
    runner_finish(&invocation.runner);
    buffer_finish(&invocation.file);

    print_diagnostics(&invocation);
    if (flag_is_given(&invocation, "--json")) {
        if (!invocation.reply)
            invocation.reply = diagnostics_reply(&invocation.compilation.diagnostics);
        json_dumpf(invocation.reply, stdout,
                   JSON_REAL_PRECISION(command == &trace_command ? 17 : 9));
        putchar('\n');
    }
    json_decref(invocation.reply);
    compilation_finish(&invocation.compilation);
    return status;
}

static enum status dispatch(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : NULL;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(name, commands[i]->name))
            return invoke(commands[i], argc - 2, argv + 2);
    }
    if (text_equal(name, DEVICE_QUERY_COMMAND))
        return device_query_answer(argv[2]) ? STATUS_OK : STATUS_MACHINE_LACKS;
    if (text_equal(name, IMPORT_WORKER_COMMAND))
        return import_worker_answer() ? STATUS_OK : STATUS_USAGE;
    if (text_equal(name, "--version")) {
        puts("blockcl " BLOCKCL_VERSION);
        return STATUS_OK;
    }
    if (text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help")) {
        print_overview(stdout);
        return STATUS_OK;
    }
    if (name)
        fprintf(stderr, "blockcl: there is no command “%s”.\n\n", name);
    print_overview(stderr);
    return STATUS_USAGE;
}

// A reader that has had enough, as in `| head -1`, is no fault.
static bool has_lost_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) == 1 && output.revents & (POLLERR | POLLHUP);
}

int main(int argc, char **argv)
{
    enum status status = dispatch(argc, argv);
    errno = 0;
    if ((fflush(stdout) == 0 && !ferror(stdout)) || has_lost_reader())
        return (int)status;
    fprintf(stderr, "blockcl: the output could not be written%s%s.\n", errno ? ": " : "",
            errno ? strerror(errno) : "");
    return (int)(status == STATUS_OK ? STATUS_PROJECT_FAULT : status);
}
