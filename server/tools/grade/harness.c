#include "tools/grade/harness.h"

#include "base/unicode.h"

#include <stdlib.h>

enum { MAX_ARRAY_MB = 16, MAX_ARRAY_BYTES = MAX_ARRAY_MB * 1024 * 1024 };

void answer_key_init(struct answer_key *key, struct arena *arena,
                     const struct assignment *assignment, uint32_t seed)
{
    const struct rubric *rubric = assignment->contract.rubric;
    *key = (struct answer_key){.arena = arena,
                               .lesson = assignment->lesson->id,
                               .contract = &assignment->contract,
                               .seed = seed};
    for (int round = 0; round < rubric->rounds; round++) {
        key->values[round] = arena_alloc(arena, (rubric->parameters.count + 1) * sizeof(double));
        key->references[round] =
            arena_alloc(arena, rubric->arrays.count * sizeof(struct reference));
        draw_parameters(rubric, seed, round, key->values[round]);
    }
}

static const struct rubric *rubric_of(const struct harness *harness)
{
    return harness->key->contract->rubric;
}

static bool runs_every_round(const struct harness *harness)
{
    return harness->task == HARNESS_SOLVE || harness->task == HARNESS_COMPARE;
}

static int round_count(const struct harness *harness)
{
    return runs_every_round(harness) ? rubric_of(harness)->rounds : 1;
}

int harness_round(const struct harness *harness)
{
    return runs_every_round(harness) ? harness->rounds_begun - 1 : harness->only_round;
}

static const struct drawn_parameter *parameter_at(const struct harness *harness, size_t index)
{
    return rubric_of(harness)->parameters.items[index];
}

const char *harness_describe_round(const struct harness *harness, struct arena *arena)
{
    struct buffer text = {0};
    for (size_t i = 0; harness->rounds_begun > 0 && i < rubric_of(harness)->parameters.count; i++)
        buffer_printf(&text, "%s%s = %.10g", i > 0 ? ", " : "", parameter_at(harness, i)->name,
                      harness->key->values[harness_round(harness)][i]);
    for (size_t i = 0; harness->rounds_begun > 0 && i < rubric_of(harness)->constants.count; i++) {
        const struct fixed_constant *constant = rubric_of(harness)->constants.items[i];
        buffer_printf(&text, "%s%s = %.0f", text.length > 0 ? ", " : "", constant->name,
                      constant->value);
    }
    return buffer_move(&text, arena);
}

static bool has_all_results(const struct harness *harness)
{
    return harness->rounds_begun == 0 || harness->results == rubric_of(harness)->arrays.count;
}

// The program's flags, each with a NUL after it. False if there are no more rounds.
static bool begin_round(struct harness *harness, struct buffer *flags)
{
    if (harness->message || !has_all_results(harness) ||
        harness->rounds_begun == round_count(harness))
        return false;
    // So that the latest round is the one that the findings are about.
    if (harness->check && check_report_has_findings(harness->check))
        return false;
    harness->rounds_begun++;
    harness->results = 0;
    for (size_t i = 0; i < rubric_of(harness)->parameters.count; i++) {
        if (!harness->key->contract->parameter_types[i])
            continue;
        buffer_printf(flags, "--set=%s=%.17g", parameter_at(harness, i)->name,
                      harness->key->values[harness_round(harness)][i]);
        buffer_add(flags, "", 1);
    }
    return true;
}

// An event about an array starts with its name and a NUL. Null if it is not graded.
static const struct contracted_array *
array_of(const struct harness *harness, const struct event *event, struct reference **reference)
{
    bool has_name = harness->rounds_begun > 0 && memchr(event->text, '\0', event->text_length);
    for (size_t i = 0; has_name && i < rubric_of(harness)->arrays.count; i++) {
        const struct contracted_array *array = &harness->key->contract->arrays[i];
        if (text_equal(array->graded->name, event->text)) {
            *reference = &harness->key->references[harness_round(harness)][i];
            return array;
        }
    }
    return NULL;
}

static void fail_at_array(struct harness *harness, const struct contracted_array *array,
                          const char *code, const char *message)
{
    harness->code = code;
    harness->message = message;
    harness->origin = contract_origin(&harness->compilation->program, array->graded->name);
}

static const char *describe_sizes(struct arena *arena, const int64_t *sizes, int rank,
                                  const char *separator)
{
    struct buffer text = {0};
    for (int axis = 0; axis < rank; axis++)
        buffer_printf(&text, "%s%lld", axis > 0 ? separator : "", (long long)sizes[axis]);
    return buffer_move(&text, arena);
}

static void size_as_given(const struct harness *harness, const struct graded_array *array,
                          int64_t *sizes)
{
    for (int axis = 0; axis < array->rank; axis++) {
        sizes[axis] = (int64_t)array->shape[axis].number;
        for (size_t i = 0; i < rubric_of(harness)->parameters.count; i++) {
            if (parameter_at(harness, i) == array->shape[axis].parameter)
                sizes[axis] = (int64_t)harness->key->values[harness_round(harness)][i];
        }
    }
}

static bool note_sizes(struct harness *harness, const struct contracted_array *array,
                       struct reference *reference, const int64_t *sizes)
{
    double length = 1;
    for (int axis = 0; axis < MAX_RANK; axis++)
        length *= sizes[axis] < 0 ? MAX_ARRAY_BYTES + 1.0 : (double)sizes[axis];
    if (length * (double)array->form.size > MAX_ARRAY_BYTES) {
        fail_at_array(
            harness, array, "bad-size",
            translate_printf(&harness->compilation->diagnostics,
                             "A graded array may have from 0 to %d MB, but “%s” has the size %s.",
                             MAX_ARRAY_MB, array->graded->name,
                             describe_sizes(harness->key->arena, sizes, array->rank, " x ")));
        return false;
    }
    memcpy(reference->sizes, sizes, sizeof reference->sizes);
    reference->length = (size_t)length;
    return true;
}

// The question holds the sizes that the program declares. The answer is sizes and elements, or
// nothing for an array that is not graded. False if the program must end.
static bool supply(struct harness *harness, const struct event *event, struct buffer *answer)
{
    struct reference *reference = NULL;
    const struct contracted_array *array = array_of(harness, event, &reference);
    int64_t sizes[MAX_RANK];
    if (!array || event->text_length != strlen(event->text) + 1 + sizeof sizes)
        return true;
    memcpy(sizes, event->text + event->text_length - sizeof sizes, sizeof sizes);
    size_as_given(harness, array->graded, sizes);
    // A replay may have no sizes of the solution's to go by, and must not change any.
    struct reference own = {0};
    bool is_replay = harness->task == HARNESS_REPLAY;
    reference = is_replay ? &own : reference;
    if ((is_replay || harness->task == HARNESS_SOLVE) &&
        !note_sizes(harness, array, reference, sizes))
        return false;
    struct diagnostics *diagnostics = &harness->compilation->diagnostics;
    if (memcmp(sizes, reference->sizes, sizeof sizes) != 0) {
        fail_at_array(
            harness, array, "mismatch",
            translate_printf(
                diagnostics, "“%s” has the size %s, but it should have %s.", array->graded->name,
                describe_sizes(diagnostics->arena, sizes, array->rank, " x "),
                describe_sizes(diagnostics->arena, reference->sizes, array->rank, " x ")));
        return false;
    }
    size_t size = reference->length * array->form.size;
    char *bytes = require_memory(calloc(size + 1, 1));
    struct generator generator =
        generator_for(harness->key->seed, harness_round(harness), array->graded->name);
    elements_fill(&array->form, array->graded, &generator, bytes, reference->length);
    buffer_add(answer, (const char *)sizes, sizeof sizes);
    buffer_add(answer, bytes, size);
    free(bytes);
    return true;
}

static json_t *sizes_to_json(const struct harness *harness)
{
    json_t *sizes = json_object();
    for (size_t i = 0; i < rubric_of(harness)->parameters.count; i++) {
        double value = harness->key->values[harness_round(harness)][i];
        json_object_set_new(sizes, parameter_at(harness, i)->name,
                            parameter_at(harness, i)->is_real ? json_real(value)
                                                              : json_integer((json_int_t)value));
    }
    return sizes;
}

static void note_mismatch(struct harness *harness, const struct contracted_array *array,
                          const struct reference *reference, size_t position,
                          const struct element_number *number, const char *got)
{
    struct diagnostics *diagnostics = &harness->compilation->diagnostics;
    struct arena *arena = diagnostics->arena;
    const char *expected = reference->expected + position * array->form.size;
    harness->wrong = (struct wrong_number){array->graded->name, position, array->form.size, number};
    int64_t index[MAX_RANK] = {0};
    json_t *listed = json_array();
    for (int axis = array->rank - 1; axis >= 0; position /= (size_t)reference->sizes[axis--]) {
        index[axis] = (int64_t)(position % (size_t)reference->sizes[axis]);
        json_array_insert_new(listed, 0, json_integer(index[axis]));
    }
    const char *place = arena_printf(arena, "%s[%s]%s", array->graded->name,
                                     describe_sizes(arena, index, array->rank, ", "), number->part);
    const char *actual = number_text(number, arena, got);
    const char *wanted = number_text(number, arena, expected);
    // In a byte, poison is a value like any other.
    bool is_poisoned = array_is_poisoned(array->graded) && type_size(number->type) > 1;
    const char *message =
        is_poisoned && number_is_poison(number, got)
            ? translate_printf(diagnostics,
                               "“%s” should be %s, but it was never set, or was computed from an "
                               "element that was not.",
                               place, wanted)
        : is_poisoned && number_is_poison(number, expected)
            ? translate_printf(diagnostics, "“%s” was set to %s, but it should be left alone.",
                               place, actual)
            : translate_printf(diagnostics, "“%s” is %s, but it should be %s.", place, actual,
                               wanted);
    fail_at_array(harness, array, "mismatch", message);
    harness->mismatch =
        json_pack("{so so so ss ss so}", "array", json_from_text(array->graded->name), "index",
                  listed, "part", json_from_text(number->part), "got", actual, "expected", wanted,
                  "sizes", sizes_to_json(harness));
}

static void compare(struct harness *harness, const struct contracted_array *array,
                    const struct reference *reference, const char *bytes)
{
    for (size_t i = 0, at = 0; i < reference->length; i++, at += array->form.size) {
        list_foreach (const struct element_number *number, &array->form.numbers) {
            if (!numbers_agree(number, bytes + at, reference->expected + at,
                               rubric_of(harness)->tolerance)) {
                note_mismatch(harness, array, reference, i, number, bytes + at);
                return;
            }
        }
    }
}

// Against such a key, a program that does nothing would pass.
static bool is_all_poison(const struct contracted_array *array, const struct reference *reference)
{
    for (size_t i = 0; i < reference->length; i++) {
        for (size_t j = 0; j < array->form.numbers.count; j++) {
            if (!number_is_poison(array->form.numbers.items[j],
                                  reference->expected + i * array->form.size))
                return false;
        }
    }
    return reference->length > 0 && array_is_poisoned(array->graded);
}

static void take_result(struct harness *harness, const struct event *event)
{
    struct reference *reference = NULL;
    const struct contracted_array *array = array_of(harness, event, &reference);
    size_t size = array ? reference->length * array->form.size : 0;
    if (!array || event->text_length != strlen(event->text) + 1 + size)
        return;
    const char *bytes = event->text + event->text_length - size;
    harness->results++;
    if (!array->graded->is_output || !runs_every_round(harness) || harness->message)
        return;
    if (harness->task == HARNESS_COMPARE) {
        compare(harness, array, reference, bytes);
        return;
    }
    reference->expected = arena_copy(harness->key->arena, bytes, size);
    if (harness_round(harness) == round_count(harness) - 1 && is_all_poison(array, reference))
        fail_at_array(
            harness, array, "mismatch",
            translate_printf(&harness->compilation->diagnostics,
                             "It leaves all of “%s” poisoned. An output that kernels add to must "
                             "start as “zeros”.",
                             array->graded->name));
}

static enum status begin(struct run *run, void *state)
{
    const struct harness *harness = state;
    run_set_variable(run, "BLOCKCL_HARNESS", run->compilation->probes.only_counts ? "1" : "marks");
    if (harness->task == HARNESS_COUNT)
        inspect_add_traced_kernels(run);
    return STATUS_OK;
}

static void on_event(struct run *run, void *state, const struct event *event)
{
    struct harness *harness = state;
    struct buffer answer = {0};
    if (text_equal(event->name, "get-round"))
        run_answer(run, begin_round(harness, &answer) ? &answer : NULL);
    else if (text_equal(event->name, "get-array"))
        run_answer(run, supply(harness, event, &answer) ? &answer : NULL);
    else if (text_equal(event->name, "result"))
        take_result(harness, event);
    else if (harness->task == HARNESS_COUNT)
        cost_add(&harness->cost, rubric_of(harness), harness->compilation, event);
    buffer_finish(&answer);
}

void harness_add_round_to_traces(const struct harness *harness)
{
    struct diagnostics *diagnostics = &harness->compilation->diagnostics;
    list_foreach (struct diagnostic *diagnostic, &diagnostics->items) {
        json_t *details = diagnostic->details ? json_loads(diagnostic->details, 0, NULL) : NULL;
        if (!details)
            continue;
        json_t *trace = json_object_get(details, "trace");
        if (trace)
            json_object_set_new(
                trace, "graded",
                json_pack("{so sI si}", "lesson", json_from_text(harness->key->lesson), "seed",
                          (json_int_t)harness->key->seed, "round", harness_round(harness) + 1));
        diagnostic_set_details(diagnostic, diagnostics->arena, details);
    }
}

static void end(struct run *run, void *state, bool has_ended)
{
    struct harness *harness = state;
    struct diagnostics *diagnostics = &run->compilation->diagnostics;
    harness_add_round_to_traces(harness);
    // A wrong element would only be an effect of the other error.
    if (!has_ended || diagnostics->error_count > 0) {
        json_decref(harness->mismatch);
        harness->mismatch = NULL;
        return;
    }
    if (harness->message)
        report_error(diagnostics, harness->origin, harness->code, "%.*s",
                     (int)strlen(harness->message), harness->message);
    else if (harness->task != HARNESS_REPLAY &&
             (harness->rounds_begun < round_count(harness) || !has_all_results(harness) ||
              harness->cost.is_damaged))
        report_error(
            diagnostics, NULL, "check-incomplete",
            "The check did not get to the end of the program, so there may be more problems.");
}

void harness_attach(struct run *run, struct harness *harness)
{
    harness->compilation = run->compilation;
    if (harness->task == HARNESS_COUNT) {
        run->compilation->probes.traces = true;
        run->compilation->probes.only_counts = rubric_of(harness)->avoided.count == 0;
    }
    if (runs_every_round(harness))
        harness->check = check_attach(run, CHECK_COMPLETE);
    run_attach(run, (struct run_mode){begin, on_event, end, harness});
}
