#include "cli/cli.h"

#include "base/files.h"
#include "compiler/project/xml_reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void report_unreadable(struct diagnostics *diagnostics, const char *path, const char *reason)
{
    report_error(diagnostics, NULL, "read-failed", "Cannot read %s: %s.", path, reason);
}

enum status report_unwritable(struct invocation *invocation, const char *path)
{
    report_error(&invocation->compilation.diagnostics, NULL, "write-failed", "Cannot write %s: %s.",
                 path, strerror(errno));
    return STATUS_PROJECT_FAULT;
}

bool read_project(const char *path, struct buffer *xml, struct diagnostics *diagnostics)
{
    bool is_read = text_equal(path, "-")
                       ? file_read_descriptor(STDIN_FILENO, MAX_PROJECT_BYTES, xml)
                       : file_read(path, MAX_PROJECT_BYTES, xml);
    if (!is_read)
        report_unreadable(diagnostics, path, strerror(errno));
    return is_read;
}

enum status check_project(struct invocation *invocation)
{
    struct buffer *xml = &invocation->file;
    if (!read_project(invocation->operand, xml, &invocation->compilation.diagnostics))
        return STATUS_PROJECT_FAULT;
    return compilation_check(&invocation->compilation, buffer_text(xml), xml->length);
}

const struct command check_command = {
    .name = "check",
    .usage = "FILE [--json]",
    .summary = "Prints a project's errors and warnings. It needs no device or compiler.",
    .flag_help = "  --json             print {\"ok\", \"diagnostics\"}\n",
    .operand = OPERAND_REQUIRED,
    .run = check_project,
};
