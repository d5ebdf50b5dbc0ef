#include "tools/compare/verification.h"

#include "compiler/settings.h"
#include "runtime/common/verification.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_OUTPUTS = 10000, MAX_WORD_BYTES = 1024, BYTES_FOR_EACH_PART = 64 };

struct part {
    const char *bytes;
    size_t length;
};

// A top-level array, or the values that a pattern has put in a variable.
struct output {
    const char *name;
    const char *key;       // the same for all its names in --result
    const char *reference; // the file that it is verified against, or null
    bool is_of_kernel;
    bool is_computed; // by a kernel or by the host; an input is not
    bool is_right, is_all_zeros;
    struct part description;
    struct list parts; // the first of them, as far as there was room
};

// ---- Which results are verified

bool names_results(const struct benchmark_options *options)
{
    return options->results.count + options->references.count + options->reference_uploads.count >
           0;
}

// The --result that lists the name, or null.
static const char *result_with(const struct benchmark_options *options, const char *name)
{
    list_foreach (const char *names, &options->results) {
        for (const char *at = names; at; at = (at = strchr(at, '=')) ? at + 1 : NULL) {
            if (text_equal(at, name) || setting_value(at, name))
                return names;
        }
    }
    return NULL;
}

static const char *key_of(const struct benchmark_options *options, const char *name)
{
    const char *names = result_with(options, name);
    return names ? names : name;
}

struct reference {
    const char *name, *file;
};

static struct list list_references(const struct benchmark_options *options, struct arena *arena)
{
    struct list all = {0};
    for (size_t i = 0; i < options->references.count + options->reference_uploads.count; i++) {
        struct reference *reference = arena_alloc(arena, sizeof *reference);
        if (i < options->references.count) {
            const char *flag = options->references.items[i];
            size_t length = strcspn(flag, "=");
            *reference = (struct reference){arena_copy(arena, flag, length), flag + length + 1};
        } else {
            const struct upload *upload =
                options->reference_uploads.items[i - options->references.count];
            *reference = (struct reference){upload->name, upload->file_name};
        }
        list_add(arena, &all, reference);
    }
    return all;
}

// The last one given, or null.
static const struct reference *find_reference(const struct verification *verification,
                                              const char *key)
{
    const struct reference *found = NULL;
    list_foreach (const struct reference *reference, &verification->references) {
        if (text_equal(key_of(verification->options, reference->name), key))
            found = reference;
    }
    return found;
}

// ---- The launcher's events

static const char *word_of(struct arena *arena, const char *bytes, size_t length)
{
    return arena_copy(arena, bytes, length < MAX_WORD_BYTES ? length : MAX_WORD_BYTES);
}

static void answer(const struct run *run, char kind, struct part rest)
{
    if (job_answer_part(run->launcher, &kind, 1))
        job_answer(run->launcher, &(struct buffer){(char *)rest.bytes, rest.length, 0});
}

static const struct output *counterpart(const struct verification *verification,
                                        const struct output *output)
{
    return verification->standard ? map_get(&verification->standard->by_key, output->key) : NULL;
}

// Null if it is not to be verified.
static struct output *add_output(struct verification *verification, const struct event *event)
{
    const struct benchmark_options *options = verification->options;
    struct results *own = &verification->own;
    if (event->text_length == 0 || ++verification->output_count > MAX_OUTPUTS)
        return NULL;
    struct output *output = arena_alloc(&own->arena, sizeof *output);
    output->name = word_of(&own->arena, event->text + 1, event->text_length - 1);
    output->key = key_of(options, output->name);
    output->is_of_kernel = event->text[0] == OUTPUT_OF_KERNEL;
    output->is_computed =
        output->is_of_kernel || map_get(&verification->written_arrays, output->name);
    // Every candidate has read the same file.
    bool is_wanted =
        names_results(options)
            ? result_with(options, output->name) || find_reference(verification, output->key)
            : output->is_computed || event->text[0] != OUTPUT_FROM_FILE;
    if (!is_wanted)
        return NULL;
    list_add(&own->arena, &own->outputs, output);
    map_set(&own->arena, &own->by_key, output->key, output);
    return output;
}

static void on_output(struct run *run, struct verification *verification, const struct event *event)
{
    struct output *output = verification->current = add_output(verification, event);
    const struct reference *reference = output ? find_reference(verification, output->key) : NULL;
    const struct output *kept = output ? counterpart(verification, output) : NULL;
    if (reference) {
        output->reference = reference->file;
        answer(run, VERIFY_WITH_FILE, (struct part){reference->name, strlen(reference->name)});
    } else if (kept && kept->description.length > 0) {
        answer(run, VERIFY_WITH_KEPT, kept->description);
    } else if (output && !verification->standard) {
        answer(run, VERIFY_KEEP, (struct part){0});
    } else {
        run_answer(run, NULL);
    }
}

// Empty if there is no room. The elements leave some for the descriptions, whose hashes can still
// show that a result is the same.
static struct part keep(struct verification *verification, const struct event *event, size_t room)
{
    verification->kept_bytes += event->text_length + BYTES_FOR_EACH_PART;
    if (verification->kept_bytes > room) {
        verification->kept_bytes -= event->text_length + BYTES_FOR_EACH_PART;
        return (struct part){0};
    }
    return (struct part){arena_copy(&verification->own.arena, event->text, event->text_length),
                         event->text_length};
}

static void keep_description(struct verification *verification, const struct event *event)
{
    verification->current->description = keep(verification, event, verification->room);
    verification->current->is_all_zeros = text_equal(event->code, "zeros");
}

static void keep_part(struct verification *verification, const struct event *event)
{
    struct arena *arena = &verification->own.arena;
    struct part part = keep(verification, event, verification->room / 8 * 7);
    if (part.length == 0) {
        verification->current = NULL;
        return;
    }
    list_add(arena, &verification->current->parts,
             memcpy(arena_alloc(arena, sizeof part), &part, sizeof part));
}

static void send_part(const struct run *run, const struct output *kept, const struct event *event)
{
    char digits[24] = {0};
    memcpy(digits, event->text, event->text_length < sizeof digits ? event->text_length : 0);
    size_t index = strtoul(digits, NULL, 10);
    const struct part *part = kept && index < kept->parts.count ? kept->parts.items[index] : NULL;
    run_answer(run, part ? &(struct buffer){(char *)part->bytes, part->length, 0} : NULL);
}

// The words of a "verdict" event, each of which ends with a NUL.
enum { PLACE, ACTUAL, EXPECTED, COUNT, TOTAL, TOLERANCE_NEEDED, WORD_COUNT };

static const char *explain_values(struct diagnostics *messages, const struct output *output,
                                  const char *source, const char *const *words)
{
    // Past this, rounding is not the cause.
    const double widest_advised = 0.01;
    const char *fact = translate_printf(
        messages, "“%s” differs at %s: it has %s, where %s has %s. Numbers that differ: %s of %s.",
        output->name, words[PLACE], words[ACTUAL], source, words[EXPECTED], words[COUNT],
        words[TOTAL]);
    double needed = strtod(words[TOLERANCE_NEEDED], NULL);
    if (!(needed > 0 && needed <= widest_advised))
        return fact;
    double step = pow(10, floor(log10(needed)));
    return arena_printf(messages->arena, "%s %s", fact,
                        translate_printf(messages, "A tolerance of %g would accept them.",
                                         (floor(needed / step) + 1) * step));
}

static const char *explain(const struct verification *verification, const char *code,
                           const char *const *words)
{
    struct diagnostics *messages = verification->messages;
    const struct output *output = verification->current;
    const char *owner = output->reference        ? output->reference
                        : verification->standard ? verification->standard->owner
                                                 : NULL;
    const char *source = owner ? arena_printf(messages->arena, "“%s”", owner)
                               : translate(messages, "the first result");
    if (text_equal(code, "values"))
        return explain_values(messages, output, source, words);
    if (!text_equal(code, "size"))
        return translate_printf(messages,
                                "“%s” is not bit for bit as in %s, and there was no room to "
                                "compare its numbers. Use less data, or a higher --max-memory.",
                                output->name, source);
    if (!owner)
        return translate_printf(messages, "“%s” has the size %s, where it first had %s.",
                                output->name, words[ACTUAL], words[EXPECTED]);
    return translate_printf(messages, "“%s” has the size %s, where %s has %s.", output->name,
                            words[ACTUAL], source, words[EXPECTED]);
}

static void on_verdict(struct verification *verification, const struct event *event)
{
    struct arena *arena = verification->messages->arena;
    struct measurement *measurement = verification->measurement;
    struct output *output = verification->current;
    output->is_right = text_equal(event->code, "same");
    if (output->is_right || measurement->mismatch.array)
        return;
    const char *words[WORD_COUNT];
    for (size_t i = 0, at = 0; i < WORD_COUNT; i++) {
        size_t length = strnlen(event->text + at, event->text_length - at);
        words[i] = word_of(arena, event->text + at, length);
        at += length + (at + length < event->text_length);
    }
    measurement->mismatch = (struct mismatch){
        arena_text(arena, output->name), *words[PLACE] ? words[PLACE] : NULL, words[ACTUAL],
        words[EXPECTED], !output->is_computed && !output->reference};
    measurement->reason = explain(verification, event->code, words);
}

static void on_event(struct run *run, void *state, const struct event *event)
{
    struct verification *verification = state;
    struct output *output = verification->current;
    if (text_equal(event->name, "output"))
        on_output(run, verification, event);
    else if (text_equal(event->name, "get-part"))
        send_part(run, output ? counterpart(verification, output) : NULL, event);
    else if (output && text_equal(event->name, "keep"))
        keep_description(verification, event);
    else if (output && text_equal(event->name, "keep-part"))
        keep_part(verification, event);
    else if (output && text_equal(event->name, "verdict"))
        on_verdict(verification, event);
}

// The launcher takes these inputs out of the program's flags.
static void add_reference_files(struct run *run, const struct benchmark_options *options)
{
    struct arena *arena = &run->compilation->arena;
    list_foreach (const char *flag, &options->references)
        list_add(arena, &run->request.inputs, arena_printf(arena, REFERENCE_MARK "%s", flag));
    list_foreach (const struct upload *upload, &options->reference_uploads) {
        struct upload *marked = arena_alloc(arena, sizeof *marked);
        *marked = *upload;
        marked->name = arena_printf(arena, REFERENCE_MARK "%s", upload->name);
        list_add(arena, &run->request.uploads, marked);
    }
}

void verification_attach(struct run *run, struct verification *verification)
{
    struct arena *arena = &run->compilation->arena;
    verification->references = list_references(verification->options, arena);
    node_foreach (const struct node *node, run->compilation->program.host) {
        if (node->kind == NODE_ARRAY && node->symbol->is_written)
            map_set(arena, &verification->written_arrays, node->symbol->name, node);
    }
    add_reference_files(run, verification->options);
    run_set_variable(run, "BLOCKCL_TOLERANCE",
                     arena_printf(arena, "%.17g", verification->options->tolerance));
    run_attach(run, (struct run_mode){.on_event = on_event, .state = verification});
}

// ---- The verdict

struct list results_names(const struct results *results, struct arena *arena)
{
    struct list names = {0};
    list_foreach (const struct output *output, &results->outputs)
        list_add(arena, &names, arena_text(arena, output->name));
    return names;
}

bool results_hold_work(const struct results *results)
{
    list_foreach (const struct output *output, &results->outputs) {
        if (output->is_computed)
            return true;
    }
    return false;
}

void results_warn_if_zeros(const struct results *results, struct diagnostics *diagnostics)
{
    list_foreach (const struct output *output, &results->outputs) {
        if (output->is_all_zeros && results_hold_work(results)) {
            report_warning(diagnostics, NULL, "all-zeros",
                           "“%s” holds only zeros, so a wrong candidate may well agree. Give the "
                           "input arrays real data.",
                           output->name);
            return;
        }
    }
}

// Null if the candidate has every result that the options name.
static const char *find_missing_result(const struct verification *verification)
{
    const struct map *own = &verification->own.by_key;
    list_foreach (const char *names, &verification->options->results) {
        if (!map_get(own, names))
            return names;
    }
    list_foreach (const struct reference *reference, &verification->references) {
        if (!map_get(own, key_of(verification->options, reference->name)))
            return reference->name;
    }
    return NULL;
}

static void note_unmatched(struct verification *verification, const struct results *results,
                           const struct results *other)
{
    struct arena *arena = verification->messages->arena;
    list_foreach (const struct output *output, &results->outputs) {
        const struct output *match = map_get(&other->by_key, output->key);
        if (output->is_computed && !match)
            list_add(arena, &verification->measurement->unmatched, arena_text(arena, output->name));
    }
}

// Equal inputs prove nothing. Nor does what both hosts compute, if the rest goes by other names.
static bool has_compared_work(const struct verification *verification)
{
    list_foreach (const struct output *output, &verification->own.outputs) {
        const struct output *kept = counterpart(verification, output);
        if (output->is_right &&
            (names_results(verification->options) ||
             (kept && (output->is_of_kernel || kept->is_of_kernel ||
                       (output->is_computed && verification->measurement->unmatched.count == 0)))))
            return true;
    }
    return false;
}

void verification_judge(struct verification *verification)
{
    struct diagnostics *messages = verification->messages;
    struct measurement *measurement = verification->measurement;
    list_foreach (const struct output *output, &verification->own.outputs) {
        if (output->is_right)
            list_add(messages->arena, &measurement->compared,
                     arena_text(messages->arena, output->name));
    }
    if (verification->standard) {
        note_unmatched(verification, &verification->own, verification->standard);
        note_unmatched(verification, verification->standard, &verification->own);
    }
    const char *missing = find_missing_result(verification);
    measurement->verdict = VERDICT_UNVERIFIED;
    if (measurement->mismatch.array)
        measurement->verdict = VERDICT_DIFFERS;
    else if (missing)
        measurement->reason =
            translate_printf(messages, "It has no top-level array called “%s”.", missing);
    else if (verification->standard && !has_compared_work(verification))
        measurement->reason = translate(
            messages,
            "None of its results could be compared. Keep them in top-level arrays. If "
            "their names differ between the projects, pair them as a result, like c=out.");
    else
        measurement->verdict = VERDICT_TIMED;
}
