#include "tools/grade/last_writer.h"

#include "base/unicode.h"
#include "tools/inspect/inspect.h"

enum { MAX_LAUNCHES = 100000 };

enum writer_kind { WRITER_NOTHING, WRITER_HOST, WRITER_COPY, WRITER_KERNEL, WRITER_STORE };

// runtime/launcher/writers.cpp writes it. Like all that a program sends, it may be false.
struct writer_event {
    int32_t kind, line, launch;
    int32_t site, argument, position;
    uint64_t item;
};

// From 1, or 0 if the site is not the base of a kernel's parameter.
static uint64_t parameter_number(const struct program *program, const struct site *site)
{
    for (size_t k = 0; site->kind == PROBE_BASE && k < node_count(program->kernels); k++) {
        const struct node *parameters = routine_parameters(node_at(program->kernels, k));
        for (size_t i = 0; i < node_count(parameters); i++) {
            if (node_at(parameters, i)->symbol == site->symbol)
                return i + 1;
        }
    }
    return 0;
}

static void describe_watch(struct buffer *out, const struct wrong_number *wrong,
                           const struct compilation *compilation)
{
    const struct list *sites = &compilation->probes.sites;
    const uint64_t header[] = {wrong->position,
                               type_size(wrong->number->type),
                               wrong->element_size,
                               wrong->number->offset,
                               0, // the launcher counts each launch's arguments
                               sites->count};
    buffer_add(out, wrong->array, strlen(wrong->array) + 1);
    buffer_add(out, (const char *)header, sizeof header);
    list_foreach (const struct site *site, sites) {
        const uint64_t facts[] = {parameter_number(&compilation->program, site), site->lane_mask,
                                  site->lane_mask ? type_size(type_lane(site->type)) : 0};
        buffer_add(out, (const char *)facts, sizeof facts);
    }
}

static const struct launch *find_launch(const struct last_writer *writer, int64_t number)
{
    list_foreach (const struct launch *launch, &writer->launches) {
        if (launch->number == number)
            return launch;
    }
    return NULL;
}

// As the trace names it: by the kernel's own parameter.
static const char *describe_place(const struct last_writer *writer, struct compilation *compilation,
                                  const struct launch *launch, const struct writer_event *found)
{
    const struct probes *probes = &compilation->probes;
    const struct node *parameters = routine_parameters(launch->kernel);
    if ((size_t)found->argument >= node_count(parameters))
        return NULL;
    struct buffer text = {0};
    list_foreach (const struct site *site, &probes->sites) {
        if (site->kind != PROBE_BASE ||
            site->symbol != node_at(parameters, (size_t)found->argument)->symbol)
            continue;
        struct base base = base_at(launch, site, 0);
        struct step step = {.site = probes_site(probes, (uint64_t)found->site),
                            .address = (uint32_t)found->position * writer->wrong.element_size +
                                       writer->wrong.number->offset,
                            .base = &base};
        step_describe_place(&text, &step);
    }
    return buffer_move(&text, &compilation->arena);
}

static void name_store(struct last_writer *writer, struct compilation *compilation,
                       const struct writer_event *found)
{
    const struct site *site = probes_site(&compilation->probes, (uint64_t)found->site);
    const struct launch *launch = find_launch(writer, found->launch);
    if (!site || !launch || !site->has_address)
        return;
    int64_t id[MAX_RANK];
    uint64_t rest = found->item;
    for (int d = 0; d < MAX_RANK; rest /= (uint64_t)launch->items[d++])
        id[d] = launch->first[d] + (int64_t)(rest % (uint64_t)launch->items[d]);
    writer->origin = site->origin;
    writer->sentence = translate_printf(
        &compilation->diagnostics, "Work-item %s wrote it last, in launch %lld.",
        launch_item_name(launch, &compilation->arena, id), (long long)launch->number);
    writer->trace = trace_of_item(launch->number, launch->rank, id,
                                  describe_place(writer, compilation, launch, found));
}

static void name_writer(struct last_writer *writer, struct compilation *compilation,
                        const struct writer_event *found)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    if (found->kind != WRITER_NOTHING)
        writer->origin = writer_origin_at(&compilation->host, found->line, 0);
    if (found->kind == WRITER_NOTHING)
        writer->sentence = translate(diagnostics, "Nothing wrote it.");
    else if (found->kind == WRITER_HOST)
        writer->sentence = translate(diagnostics, "The host wrote it last.");
    else if (found->kind == WRITER_COPY)
        writer->sentence =
            translate(diagnostics, "It was copied from an element that nothing had written.");
    else if (found->kind == WRITER_KERNEL)
        writer->sentence =
            translate_printf(diagnostics, "Launch %lld wrote it last.", (long long)found->launch);
    else
        name_store(writer, compilation, found);
}

static void on_event(struct run *run, void *state, const struct event *event)
{
    struct last_writer *writer = state;
    struct compilation *compilation = run->compilation;
    struct writer_event found;
    if (text_equal(event->name, "get-watch")) {
        struct buffer answer = {0};
        describe_watch(&answer, &writer->wrong, compilation);
        run_answer(run, &answer);
        buffer_finish(&answer);
    } else if (text_equal(event->name, "probed") && writer->launches.count < MAX_LAUNCHES) {
        struct launch *launch = arena_alloc(&compilation->arena, sizeof *launch);
        if (launch_parse(launch, &compilation->arena, compilation, event))
            list_add(&compilation->arena, &writer->launches, launch);
    } else if (text_equal(event->name, "writer") && event->text_length == sizeof found &&
               !writer->sentence) {
        memcpy(&found, event->text, sizeof found);
        name_writer(writer, compilation, &found);
    }
}

static enum status begin(struct run *run, void *state)
{
    (void)state;
    run_set_variable(run, "BLOCKCL_WRITERS", "1");
    inspect_add_traced_kernels(run);
    return STATUS_OK;
}

void last_writer_attach(struct run *run, struct last_writer *writer)
{
    struct probes *probes = &run->compilation->probes;
    probes->traces = true;
    probes->only_counts = probes->finds_writers = true;
    // A layout changes no result. Without planes, an element's address gives its position.
    run->compilation->program.has_layouts = false;
    run_attach(run, (struct run_mode){begin, on_event, NULL, writer});
}
