// runtime/launcher/preview.cpp is the other end.
#include "tools/run/preview.h"

#include "base/unicode.h"
#include "compiler/lang/operands.h"

#include <string.h>

// The file is anyone's, and a reader that it misled might send anything.
enum { MAX_TOLD_BYTES = 1024 * 1024 };

// ---- The array's type, as words

static bool add_type(struct arena *arena, struct list *words, const struct type *type);

// An array in a record has a group for each axis.
static bool add_field(struct arena *arena, struct list *words, const struct symbol *field)
{
    size_t rank = field->fixed_shape ? node_count(field->fixed_shape) : 0;
    for (size_t axis = 0; axis < rank; axis++)
        ADD_WORDS(arena, words, "[",
                  arena_printf(arena, "%.0Lf", node_at(field->fixed_shape, axis)->value));
    bool ok = add_type(arena, words, rank > 0 ? field->type->element : field->type);
    for (size_t axis = 0; axis < rank; axis++)
        list_add(arena, words, "end");
    return ok;
}

static bool add_record(struct arena *arena, struct list *words, const struct symbol *record)
{
    if (record->size == 0)
        return false;
    const struct node *fields = record_fields(record->definition);
    struct buffer names = {0};
    node_foreach (const struct node *field, fields) {
        if (!field->symbol)
            continue;
        buffer_add_text(&names, names.length > 0 ? ", " : "{");
        for (const char *letter = field->symbol->name; *letter; letter++)
            buffer_add(&names, *letter == ',' ? ";" : letter, 1);
    }
    bool ok = names.length > 0;
    ADD_WORDS(arena, words, buffer_move(&names, arena), "1");
    node_foreach (const struct node *field, fields)
        ok = ok && (!field->symbol || add_field(arena, words, field->symbol));
    list_add(arena, words, "end");
    return ok;
}

static bool add_type(struct arena *arena, struct list *words, const struct type *type)
{
    if (type->kind == TYPE_RECORD)
        return add_record(arena, words, type->record);
    if (type->kind == TYPE_VECTOR)
        ADD_WORDS(arena, words, "(", arena_printf(arena, "%d", type->lanes), type->element->name,
                  "end");
    else
        list_add(arena, words, type->name);
    return type_is_numeric(type) || type->kind == TYPE_BOOL;
}

// An ordinary input has runs only in 3D. If its last size is not known here, it may well be 3.
static int previewed_run(const struct symbol *array)
{
    if (array->is_sized)
        return array->run;
    return array->type->rank != 3 ? 1 : array->run == 0 ? 3 : array->run;
}

bool preview_prepare(struct run *run, const struct compilation *project, const char *array)
{
    struct arena *arena = &run->compilation->arena;
    struct list *words = &run->request.arguments;
    const struct node *host = project->program.host;
    for (size_t i = 0; host && i < node_count(host); i++) {
        const struct symbol *symbol = node_at(host, i)->symbol;
        if (node_at(host, i)->kind != NODE_ARRAY || symbol->role != ROLE_INPUT ||
            !text_equal(symbol->name, array) || symbol->type->rank == 0)
            continue;
        ADD_WORDS(arena, words, arena_text(arena, array),
                  arena_printf(arena, "%d", symbol->type->rank),
                  symbol->is_sized  ? "sized"
                  : symbol->is_flat ? "flat"
                                    : "shaped",
                  arena_printf(arena, "%d", previewed_run(symbol)));
        return add_type(arena, words, symbol->type->element);
    }
    return false;
}

// ---- The job

struct preview {
    struct diagnostics *diagnostics;
    struct file_service files;
    json_t *members;
    struct buffer pending_events, notes;
    size_t told_bytes;
    json_t *table, *shape;
};

// Each ends with a NUL.
static json_t *cells_of(const struct event *event)
{
    json_t *cells = json_array();
    for (size_t at = 0, length = 0; at < event->text_length; at += length + 1) {
        length = strnlen(event->text + at, event->text_length - at);
        json_array_append_new(cells, json_from_bytes(event->text + at, length));
    }
    return cells;
}

static void add_to_table(struct preview *preview, const char *member, json_t *value)
{
    json_array_append_new(json_object_get(preview->table, member), value);
}

static void on_event(void *context, const struct event *event)
{
    struct preview *preview = context;
    if (text_starts_with(event->name, "read")) {
        file_service_handle(&preview->files, event);
        return;
    }
    preview->told_bytes += event->text_length + sizeof *event;
    if (preview->told_bytes > MAX_TOLD_BYTES)
        return;
    if (text_equal(event->name, "error")) {
        event_report_error(preview->diagnostics, NULL, event);
    } else if (text_equal(event->name, "size")) {
        json_array_append_new(preview->shape, json_integer(event->line));
    } else if (text_equal(event->name, "table")) {
        json_decref(preview->table);
        preview->table = json_pack("{s[] s[] s[]}", "columns", "taken", "rows");
    } else if (text_equal(event->name, "column")) {
        json_t *cells = cells_of(event);
        add_to_table(preview, "columns",
                     json_pack("{sO sO sb}", "key", json_array_get(cells, 0), "heading",
                               json_array_get(cells, 1), "numbers", event->line != 0));
        json_decref(cells);
    } else if (text_equal(event->name, "member")) {
        preview->members = preview->members ? preview->members : json_array();
        json_array_append_new(preview->members, json_from_bytes(event->text, event->text_length));
    } else if (text_equal(event->name, "taken")) {
        add_to_table(preview, "taken", json_integer(event->line));
    } else if (text_equal(event->name, "row")) {
        add_to_table(preview, "rows", cells_of(event));
    }
}

static void on_output(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct preview *preview = context;
    if (channel != CHANNEL_REPORT)
        process_collect(&preview->notes, channel, bytes, length);
    else if (!event_stream_add(&preview->pending_events, bytes, length, on_event, preview))
        watch_end(preview->files.job->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
}

static void report_ending(struct diagnostics *diagnostics, struct outcome outcome,
                          const struct limits *limits)
{
    if (outcome_is_success(outcome) || diagnostics->error_count > 0)
        return;
    if (outcome.ending == ENDING_MEMORY_LIMIT)
        report_error(diagnostics, NULL, "memory-limit",
                     "The file takes more than the memory limit of %g MB. Use a smaller one, or "
                     "start blockcl with a higher --max-memory.",
                     limits->memory_mb);
    else if (outcome.ending == ENDING_TIME_LIMIT)
        report_error(diagnostics, NULL, "timeout",
                     "Reading the file takes more than the time limit of %g s. Save it as .npy, or "
                     "start blockcl with a higher --timeout.",
                     limits->seconds);
    else
        report_error(diagnostics, NULL, "crash", "The file could not be read.");
}

json_t *preview_read(struct run *run)
{
    const struct runner_options *options = &run->runner->options;
    struct preview preview = {.diagnostics = &run->compilation->diagnostics, .shape = json_array()};
    struct watch watch;
    watch_init(&watch, options->limits, run->client.cancel_descriptor);
    struct job job = {
        .arena = &run->compilation->arena,
        .sandbox = &run->runner->sandbox,
        .yields = options->is_for_class,
        .watch = &watch,
        .on_output = on_output,
        .context = &preview,
    };
    preview.files = (struct file_service){.job = &job,
                                          .shown_folder = "",
                                          .columns = run->request.columns,
                                          .limits = options->limits};
    job_add_launcher(&job);
    job_set_variable(&job, "BLOCKCL_PREVIEW", "1");
    list_add_all(job.arena, &job.arguments, &run->request.arguments);
    file_service_add_flags(&preview.files, &run->request.uploads);
    report_ending(preview.diagnostics, job_run(&job), &options->limits);

    json_t *reply = diagnostics_reply(preview.diagnostics);
    json_object_set_new(reply, "notes",
                        json_from_bytes(buffer_text(&preview.notes), preview.notes.length));
    if (preview.table)
        json_object_set_new(reply, "table", preview.table);
    if (preview.diagnostics->error_count == 0)
        json_object_set(reply, "shape", preview.shape);
    json_decref(preview.shape);
    if (preview.members)
        json_object_set_new(reply, "members", preview.members);
    buffer_finish(&preview.notes);
    buffer_finish(&preview.pending_events);
    file_service_finish(&preview.files);
    watch_finish(&watch);
    return reply;
}
