#include "tools/inspect/coverage.h"

#include "base/unicode.h"

enum { MAX_LEFT_OUT = 100 };

void coverage_leave_out(struct coverage *coverage, const char *reason, const struct origin *origin,
                        const char *message)
{
    coverage->left_out = coverage->left_out ? coverage->left_out : json_array();
    if (json_array_size(coverage->left_out) < MAX_LEFT_OUT)
        json_array_append_new(coverage->left_out, json_pack("{ss so so}", "reason", reason, "block",
                                                            origin_to_json(origin), "message",
                                                            json_from_text(message)));
}

static void fail(struct coverage *coverage, const char *reason, const struct origin *origin,
                 const char *message)
{
    coverage_leave_out(coverage, reason, origin, message);
    coverage->failure = message;
    coverage->failure_origin = origin;
}

// runtime/launcher/shadows.cpp writes it: two counts, and the kernel's name.
static void add_launch_left_out(struct coverage *coverage, const struct event *event)
{
    struct compilation *compilation = coverage->compilation;
    struct diagnostics *diagnostics = &compilation->diagnostics;
    long long counts[2];
    if (event->text_length < sizeof counts || json_array_size(coverage->left_out) == MAX_LEFT_OUT)
        return;
    memcpy(counts, event->text, sizeof counts);
    const struct node *kernel = kernel_named(&compilation->program, event->text + sizeof counts,
                                             event->text_length - sizeof counts);
    if (!kernel)
        return;
    const char *name = kernel->symbol->name;
    const struct origin *origin = writer_origin_at(&compilation->host, event->line, 0);
    if (text_equal(event->code, "groups"))
        coverage_leave_out(coverage, "groups", origin,
                           translate_printf(diagnostics,
                                            "Races and unset values were looked for in %lld of the "
                                            "%lld groups of “%s”: the first, the last and some "
                                            "between.",
                                            counts[0], counts[1], name));
    else if (text_equal(event->code, "launches"))
        coverage_leave_out(coverage, "launches", origin,
                           translate_printf(diagnostics,
                                            "Races and unset values were not looked for in “%s” "
                                            "after its launch number %lld.",
                                            name, counts[0]));
    else if (text_equal(event->code, "elements"))
        coverage_leave_out(coverage, "elements", origin,
                           translate_printf(diagnostics,
                                            "Races were looked for only at the start and the end "
                                            "of the large arrays of “%s”.",
                                            name));
    else if (text_equal(event->code, "accesses"))
        coverage_leave_out(coverage, "elements", origin,
                           translate_printf(diagnostics,
                                            "Races and unset values were looked for only in the "
                                            "first %lld accesses of each work-item of “%s”.",
                                            counts[0], name));
    else
        fail(coverage, "launches", origin,
             translate_printf(diagnostics,
                              "There was no memory left to look for races and unset values in "
                              "“%s”. Use smaller arrays, or a higher --max-memory.",
                              name));
}

void coverage_add(struct coverage *coverage, const struct event *event)
{
    struct compilation *compilation = coverage->compilation;
    if (text_equal(event->name, "left-out")) {
        add_launch_left_out(coverage, event);
    } else if (text_equal(event->name, "rounds-left-out")) {
        const struct site *loop = probes_site(&compilation->probes, (uint64_t)event->line);
        coverage_leave_out(coverage, "rounds", loop ? loop->origin : NULL,
                           translate(&compilation->diagnostics,
                                     "This loop is long or runs often, so races were "
                                     "looked for only in some of its rounds."));
    } else if (text_equal(event->name, "not-built") && !coverage->failure) {
        fail(coverage, "not-built", NULL,
             translate(&compilation->diagnostics,
                       "The kernels did not build with their checks, so they ran without them. "
                       "The usual causes are raw text and build options."));
    } else if (text_equal(event->name, "launch")) {
        const struct node *kernel =
            kernel_named(&compilation->program, event->text, event->text_length);
        if (kernel)
            map_set_at(&compilation->arena, &coverage->launched, kernel, kernel);
    }
}

struct raw_search {
    struct coverage *coverage;
    struct map seen; // origins, since a function has a copy for each side
};

static void note_raw_text(struct node *node, void *context)
{
    struct raw_search *search = context;
    struct compilation *compilation = search->coverage->compilation;
    if (node->kind != NODE_RAW || !node->origin || map_get_at(&search->seen, node->origin))
        return;
    map_set_at(&compilation->arena, &search->seen, node->origin, node);
    coverage_leave_out(search->coverage, "raw-text", node->origin,
                       translate(&compilation->diagnostics,
                                 "This block is raw text, so what it does was not checked."));
}

json_t *coverage_finish(struct coverage *coverage, bool has_ended)
{
    struct compilation *compilation = coverage->compilation;
    node_foreach (const struct node *kernel, compilation->program.kernels) {
        if (has_ended && !kernel->symbol->fills_array && !map_get_at(&coverage->launched, kernel))
            coverage_leave_out(coverage, "never-ran", kernel->origin,
                               translate_printf(&compilation->diagnostics,
                                                "“%s” never ran, so it was not checked.",
                                                kernel->symbol->name));
    }
    struct raw_search search = {.coverage = coverage};
    node_walk(compilation->program.preamble, note_raw_text, &search);
    program_walk(&compilation->program, note_raw_text, &search);
    return coverage->left_out ? coverage->left_out : json_array();
}
