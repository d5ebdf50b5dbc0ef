#include "app/import.h"

enum status import_into_project(struct compilation *compilation, const struct source *source,
                                const char *project, struct import_result *result)
{
    (void)source, (void)project, (void)result;
    report_error(&compilation->diagnostics, NULL, "internal", "Not yet.");
    return STATUS_PROJECT_FAULT;
}
