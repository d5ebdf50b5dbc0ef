// Imports a source as a new project: chooses the kernel to launch, and lays the stacks out.
#include "tools/import/import.h"

#include "base/unicode.h"
#include "tools/import/rounds.h"
#include "tools/import/starter.h"

enum { MAX_LAUNCHES = 100 };

static void write_stack(struct draft_writer *writer, const struct draft *first, int *y)
{
    if (!first)
        return;
    draft_write(writer, first, arena_printf(writer->arena, " x=\"0\" y=\"%d\"", *y));
    buffer_add_char(&writer->xml, '\n');
    *y += draft_height(first) + STACK_GAP;
}

// Returns where the next stack goes.
static int write_definitions(const struct translator *t, struct draft_writer *writer)
{
    int y = 0;
    buffer_add_text(&writer->xml, "<xml xmlns=\"https://developers.google.com/blockly/xml\">\n");
    write_stack(writer, t->constants.first, &y);
    for (size_t i = 0; i < t->definitions.count; i++)
        write_stack(writer, t->definitions.items[i], &y);
    return y;
}

static const struct syntax *raw_kernel(const struct starter *starter)
{
    list_foreach (const struct syntax *kernel, &starter->kernels) {
        if (kernel->is_raw)
            return kernel;
    }
    return NULL;
}

// The sizes are inferred from the checked kernels. If those have errors, this round is not the
// last.
static struct stack make_host(struct translator *t, struct starter *starter)
{
    struct draft_writer kernels = {.arena = t->arena, .id_prefix = ""};
    write_definitions(t, &kernels);
    buffer_add_text(&kernels.xml, "</xml>");
    struct compilation checked;
    compilation_init(&checked, t->catalogue);
    enum status status = compilation_check(&checked, buffer_text(&kernels.xml), kernels.xml.length);
    buffer_finish(&kernels.xml);
    struct sizing sizing = {.arena = &checked.arena};
    struct stack host = {0};
    if (status == STATUS_OK && starter_plan(t, starter, &checked.program, &sizing)) {
        host = starter_host(t, starter, &sizing);
        starter->guesses = starter_guesses(t, &sizing);
    }
    compilation_finish(&checked);
    return host;
}

static void write_project(struct translator *t, void *context)
{
    struct starter *starter = context;
    translate_unit(t);
    starter->notes = (struct list){0};
    struct stack host = raw_kernel(starter) ? (struct stack){0} : make_host(t, starter);
    int y = write_definitions(t, &t->writer);
    write_stack(&t->writer, host.first, &y);
    buffer_add_text(&t->writer.xml, "</xml>\n");
}

// Null after a report. An empty name is that of the first.
static struct syntax *find_kernel(struct diagnostics *diagnostics, const struct syntax_tree *tree,
                                  const char *wanted)
{
    struct buffer names = {0};
    struct syntax *chosen = NULL;
    list_foreach (struct syntax *node, &tree->own) {
        if (!is_kernel(node))
            continue;
        buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", node->name);
        if (!chosen && (!*wanted || text_equal(node->name, wanted)))
            chosen = node;
    }
    if (!chosen && names.length > 0)
        report_error(diagnostics, NULL, "unknown-name",
                     "The source has no kernel named “%s”. Its kernels are: “%s”.", wanted,
                     buffer_text(&names));
    else if (!chosen)
        report_error(diagnostics, NULL, "no-kernel",
                     "The source has no kernel, so there is nothing to launch. An #if may hide it, "
                     "or its function may lack the word __kernel.");
    buffer_finish(&names);
    return chosen;
}

// False after a report.
static bool choose_kernels(struct diagnostics *diagnostics, const struct syntax_tree *tree,
                           struct starter *starter)
{
    const struct list *names = &starter->choices->kernels;
    if (names->count > MAX_LAUNCHES) {
        report_error(diagnostics, NULL, "too-large", "A starter host launches at most %d kernels.",
                     MAX_LAUNCHES);
        return false;
    }
    for (size_t i = 0; i == 0 || i < names->count; i++) {
        struct syntax *kernel =
            find_kernel(diagnostics, tree, i < names->count ? names->items[i] : "");
        if (!kernel)
            return false;
        kernel->launch_rank = 1;
        list_add(tree->arena, &starter->kernels, kernel);
    }
    return true;
}

static enum status translate_source(struct compilation *compilation, const struct unit *unit,
                                    const struct host_choices *choices,
                                    struct import_result *result)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    struct syntax_tree tree;
    syntax_tree_init(&tree, &compilation->arena, unit);
    result->kernels = kernel_names(&tree);
    struct starter starter = {.choices = choices};
    if (!choose_kernels(diagnostics, &tree, &starter))
        return result->kernels.count > 0 ? STATUS_USAGE : STATUS_PROJECT_FAULT;
    result->xml =
        rounds_run(&(struct rounds){compilation, &tree, "b", write_project, &starter, false, NULL});
    if (!result->xml)
        return starter.is_refused ? STATUS_USAGE : STATUS_PROJECT_FAULT;
    if (raw_kernel(&starter))
        report_warning(diagnostics, NULL, "no-kernel",
                       "The kernel “%s” is raw text, which no block can launch.",
                       raw_kernel(&starter)->name);
    else
        result->guesses = starter.guesses;
    starter_report_notes(diagnostics, &starter);
    return STATUS_OK;
}

enum status import_source(struct compilation *compilation, const struct import_options *options,
                          struct import_result *result)
{
    *result = (struct import_result){0};
    struct unit unit;
    enum status status = unit_read(&unit, &options->source, &compilation->diagnostics);
    if (status == STATUS_OK)
        status = translate_source(compilation, &unit, &options->host, result);
    unit_finish(&unit);
    return status;
}

json_t *import_reply(const struct compilation *compilation, const struct import_result *result)
{
    json_t *reply = diagnostics_reply(&compilation->diagnostics);
    json_object_set_new(reply, "xml", json_from_text(result->xml));
    json_object_set_new(reply, "kernels", json_from_texts(&result->kernels));
    if (result->guesses)
        json_object_update_new(reply, json_loads(result->guesses, 0, NULL));
    return reply;
}
