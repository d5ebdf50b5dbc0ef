#include "compiler/project/format.h"

#include "base/buffer.h"

#include <stdlib.h>

static bool is_readable(const struct block *marker, struct diagnostics *diagnostics)
{
    const struct field *field = field_find(&marker->fields, "VERSION");
    char *end = NULL;
    long version = field ? strtol(field->text, &end, 10) : 0;
    if (version < 1 || *end)
        report_error(diagnostics, &marker->origin, "bad-block",
                     "The project’s format must be a whole number from 1 up.");
    else if (version > PROJECT_FORMAT)
        report_error(diagnostics, &marker->origin, "newer-format",
                     "This project is in format %ld, but this blockcl reads up to format %d. Open "
                     "it with a newer blockcl.",
                     version, PROJECT_FORMAT);
    else
        return true;
    return false;
}

bool format_accept(struct list *stacks, struct diagnostics *diagnostics)
{
    size_t kept = 0;
    list_foreach (struct block *block, stacks) {
        if (!text_equal(block->origin.type, "project_format"))
            stacks->items[kept++] = block;
        else if (!is_readable(block, diagnostics))
            return false;
    }
    stacks->count = kept;
    return true;
}
