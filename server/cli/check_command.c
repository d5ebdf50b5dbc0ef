#include "cli/cli.h"

#include "base/files.h"
#include "project/xml_reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum status check_project(struct invocation *invocation)
{
    const char *path = invocation->operand;
    struct buffer xml = {0};
    bool is_read = text_equal(path, "-")
                       ? file_read_descriptor(STDIN_FILENO, MAX_PROJECT_BYTES, &xml)
                       : file_read(path, MAX_PROJECT_BYTES, &xml);
    enum status status = STATUS_PROJECT_FAULT;
    if (is_read)
        status = compilation_check(&invocation->compilation, buffer_text(&xml), xml.length);
    else
        report_error(&invocation->compilation.diagnostics, NULL, "read-failed",
                     "Cannot read %s: %s.", path, strerror(errno));
    buffer_finish(&xml);
    return status;
}

const struct command check_command = {
    .name = "check",
    .usage = "FILE [--json]",
    .summary = "Prints a project's errors and warnings. It needs no device or compiler.",
    .flag_help = "  --json             print {\"ok\", \"diagnostics\"}\n",
    .operand = OPERAND_REQUIRED,
    .flags = FLAG(JSON),
    .run = check_project,
};
