// Imports a source as a new project: chooses the kernel to launch, and lays the stacks out.
#include "tools/import/import.h"

#include "base/unicode.h"
#include "tools/import/rounds.h"
#include "tools/import/starter.h"

#include <math.h>

static void write_stack(struct draft_writer *writer, const struct draft *first, int *y)
{
    if (!first)
        return;
    draft_write(writer, first, arena_printf(writer->arena, " x=\"0\" y=\"%d\"", *y));
    buffer_add_char(&writer->xml, '\n');
    *y += draft_height(first) + STACK_GAP;
}

static void write_project(struct translator *t, void *context)
{
    struct draft_writer *writer = &t->writer;
    const struct launch_plan *plan = context;
    translate_unit(t);
    int y = 0;
    buffer_add_text(&writer->xml, "<xml xmlns=\"https://developers.google.com/blockly/xml\">\n");
    write_stack(writer, t->constants.first, &y);
    for (size_t i = 0; i < t->definitions.count; i++)
        write_stack(writer, t->definitions.items[i], &y);
    if (!plan->kernel->is_raw)
        write_stack(writer, starter_host(t, plan).first, &y);
    buffer_add_text(&writer->xml, "</xml>\n");
}

static bool read_extent(struct diagnostics *diagnostics, const char *text, struct extent *extent)
{
    if (!text || !*text || extent_parse(text, extent))
        return true;
    report_error(diagnostics, NULL, "launch-size",
                 "“%s” is not a size. Give one to three whole numbers above 0, such as 64,32.",
                 text);
    return false;
}

static bool check_plan(struct diagnostics *diagnostics, const struct launch_plan *plan)
{
    bool is_even = plan->global.rank == plan->local.rank;
    for (int dimension = 0; is_even && dimension < plan->local.rank; dimension++)
        is_even = fmodl(plan->global.sizes[dimension], plan->local.sizes[dimension]) == 0;
    if (is_even || plan->global.rank == 0 || plan->local.rank == 0)
        return true;
    report_error(diagnostics, NULL, "launch-size",
                 "The local size must have as many dimensions as the global size, and divide it "
                 "in each.");
    return false;
}

// False after a report.
static bool choose_kernel(struct diagnostics *diagnostics, const struct syntax_tree *tree,
                          const char *wanted, struct syntax **chosen)
{
    struct buffer names = {0};
    list_foreach (struct syntax *node, &tree->own) {
        if (!is_kernel(node))
            continue;
        buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", node->name);
        if (!*chosen && (!wanted || text_equal(node->name, wanted)))
            *chosen = node;
    }
    if (!*chosen && names.length > 0)
        report_error(diagnostics, NULL, "unknown-name",
                     "The source has no kernel named “%s”. Its kernels are: “%s”.", wanted,
                     buffer_text(&names));
    else if (!*chosen)
        report_error(diagnostics, NULL, "no-kernel",
                     "The source has no kernel, so there is nothing to launch. An #if may hide it, "
                     "or its function may lack the word __kernel.");
    buffer_finish(&names);
    return *chosen;
}

static enum status translate_source(struct compilation *compilation, const struct unit *unit,
                                    const char *wanted, struct launch_plan *plan,
                                    struct import_result *result)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    struct syntax_tree tree;
    syntax_tree_init(&tree, &compilation->arena, unit);
    result->kernels = kernel_names(&tree);
    if (!choose_kernel(diagnostics, &tree, wanted, &plan->kernel))
        return result->kernels.count > 0 ? STATUS_USAGE : STATUS_PROJECT_FAULT;
    starter_plan(&tree, plan);
    result->xml =
        rounds_run(&(struct rounds){compilation, &tree, "b", write_project, plan, false, NULL});
    if (result->xml && plan->kernel->is_raw)
        report_warning(diagnostics, NULL, "no-kernel",
                       "The kernel “%s” is raw text, which no block can launch.",
                       plan->kernel->name);
    return result->xml ? STATUS_OK : STATUS_PROJECT_FAULT;
}

enum status import_source(struct compilation *compilation, const struct import_options *options,
                          struct import_result *result)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    struct launch_plan plan = {0};
    *result = (struct import_result){0};
    if (!read_extent(diagnostics, options->global, &plan.global) ||
        !read_extent(diagnostics, options->local, &plan.local) || !check_plan(diagnostics, &plan))
        return STATUS_USAGE;
    struct unit unit;
    enum status status = unit_read(&unit, &options->source, diagnostics);
    if (status == STATUS_OK)
        status = translate_source(compilation, &unit,
                                  options->kernel && *options->kernel ? options->kernel : NULL,
                                  &plan, result);
    unit_finish(&unit);
    return status;
}

json_t *import_reply(const struct compilation *compilation, const struct import_result *result)
{
    json_t *reply = diagnostics_reply(&compilation->diagnostics);
    json_object_set_new(reply, "xml", json_from_text(result->xml));
    json_object_set_new(reply, "kernels", json_from_texts(&result->kernels));
    return reply;
}
