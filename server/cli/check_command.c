#include "cli/cli.h"

#include "base/files.h"
#include "compiler/project/xml_reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool read_project_at(const char *path, struct buffer *xml, struct diagnostics *diagnostics)
{
    bool is_read = text_equal(path, "-")
                       ? file_read_descriptor(STDIN_FILENO, MAX_PROJECT_BYTES, xml)
                       : file_read(path, MAX_PROJECT_BYTES, xml);
    if (!is_read)
        report_error(diagnostics, NULL, "read-failed", "Cannot read %s: %s.", path,
                     strerror(errno));
    return is_read;
}

bool read_project(struct invocation *invocation, struct buffer *xml)
{
    return read_project_at(invocation->operand, xml, &invocation->compilation.diagnostics);
}

enum status check_project(struct invocation *invocation)
{
    struct buffer xml = {0};
    enum status status = STATUS_PROJECT_FAULT;
    if (read_project(invocation, &xml))
        status = compilation_check(&invocation->compilation, buffer_text(&xml), xml.length);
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
