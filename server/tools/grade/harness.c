#include "tools/grade/exam.h"

#include "base/utf8.h"

#include <stdlib.h>

enum { MAX_ARRAY_MB = 16, MAX_ARRAY_BYTES = MAX_ARRAY_MB * 1024 * 1024 };

void answer_key_init(struct answer_key *key, struct arena *arena, const struct contract *contract,
                     uint32_t seed)
{
    const struct scheme *scheme = contract->scheme;
    *key = (struct answer_key){.arena = arena, .contract = contract, .seed = seed};
    for (int round = 0; round < scheme->rounds; round++) {
        key->values[round] = arena_alloc(arena, (scheme->parameters.count + 1) * sizeof(double));
        key->sheets[round] = arena_alloc(arena, scheme->arrays.count * sizeof(struct sheet));
        draw_parameters(scheme, seed, round, key->values[round]);
    }
}

static const struct scheme *scheme_of(const struct exam *exam)
{
    return exam->key->contract->scheme;
}

static int round_count(const struct exam *exam)
{
    return exam->counts ? 1 : scheme_of(exam)->rounds;
}

static int round_of(const struct exam *exam)
{
    return exam->counts ? scheme_of(exam)->rounds - 1 : exam->rounds_begun - 1;
}

static const struct drawn_parameter *parameter_at(const struct exam *exam, size_t index)
{
    return scheme_of(exam)->parameters.items[index];
}

const char *exam_describe_round(const struct exam *exam, struct arena *arena)
{
    struct buffer text = {0};
    for (size_t i = 0; exam->rounds_begun > 0 && i < scheme_of(exam)->parameters.count; i++)
        buffer_printf(&text, "%s%s = %.10g", i > 0 ? ", " : "", parameter_at(exam, i)->name,
                      exam->key->values[round_of(exam)][i]);
    for (size_t i = 0; exam->rounds_begun > 0 && i < scheme_of(exam)->constants.count; i++) {
        const struct fixed_constant *constant = scheme_of(exam)->constants.items[i];
        buffer_printf(&text, "%s%s = %.0f", text.length > 0 ? ", " : "", constant->name,
                      constant->value);
    }
    return buffer_move(&text, arena);
}

static bool has_all_results(const struct exam *exam)
{
    return exam->rounds_begun == 0 || exam->results == scheme_of(exam)->arrays.count;
}

// The program's flags, each with a NUL after it.
static enum exam_reply begin_round(struct exam *exam, struct buffer *flags)
{
    if (exam->message || !has_all_results(exam) || exam->rounds_begun == round_count(exam))
        return EXAM_ENDS;
    exam->rounds_begun++;
    exam->results = 0;
    for (size_t i = 0; i < scheme_of(exam)->parameters.count; i++) {
        if (!exam->key->contract->parameter_types[i])
            continue;
        buffer_printf(flags, "--set=%s=%.17g", parameter_at(exam, i)->name,
                      exam->key->values[round_of(exam)][i]);
        buffer_add(flags, "", 1);
    }
    return EXAM_ANSWERS;
}

// An event about an array starts with its name and a NUL. Null if it is not graded.
static const struct contracted_array *array_of(const struct exam *exam, const struct event *event,
                                               struct sheet **sheet)
{
    bool has_name = exam->rounds_begun > 0 && memchr(event->text, '\0', event->text_length);
    for (size_t i = 0; has_name && i < scheme_of(exam)->arrays.count; i++) {
        const struct contracted_array *array = &exam->key->contract->arrays[i];
        if (text_equal(array->graded->name, event->text)) {
            *sheet = &exam->key->sheets[round_of(exam)][i];
            return array;
        }
    }
    return NULL;
}

static void blame(struct exam *exam, const struct contracted_array *array, const char *code,
                  const char *message)
{
    exam->code = code;
    exam->message = message;
    exam->origin = contract_origin(exam->subject.program, array->graded->name);
}

static const char *describe_sizes(struct arena *arena, const int64_t *sizes, int rank,
                                  const char *separator)
{
    struct buffer text = {0};
    for (int axis = 0; axis < rank; axis++)
        buffer_printf(&text, "%s%lld", axis > 0 ? separator : "", (long long)sizes[axis]);
    return buffer_move(&text, arena);
}

static void size_as_given(const struct exam *exam, const struct graded_array *array, int64_t *sizes)
{
    for (int axis = 0; axis < array->rank; axis++) {
        sizes[axis] = (int64_t)array->shape[axis].number;
        for (size_t i = 0; i < scheme_of(exam)->parameters.count; i++) {
            if (parameter_at(exam, i) == array->shape[axis].parameter)
                sizes[axis] = (int64_t)exam->key->values[round_of(exam)][i];
        }
    }
}

static bool note_sizes(struct exam *exam, const struct contracted_array *array, struct sheet *sheet,
                       const int64_t *sizes)
{
    double length = 1;
    for (int axis = 0; axis < MAX_RANK; axis++)
        length *= sizes[axis] < 0 ? MAX_ARRAY_BYTES + 1.0 : (double)sizes[axis];
    if (length * (double)array->form.size > MAX_ARRAY_BYTES) {
        blame(exam, array, "bad-size",
              translate_printf(exam->subject.diagnostics,
                               "A graded array may have from 0 to %d MB, but “%s” has the size %s.",
                               MAX_ARRAY_MB, array->graded->name,
                               describe_sizes(exam->key->arena, sizes, array->rank, " x ")));
        return false;
    }
    memcpy(sheet->sizes, sizes, sizeof sheet->sizes);
    sheet->length = (size_t)length;
    return true;
}

// The question holds the sizes that the program declares. The answer is sizes and elements, or
// nothing for an array that is not graded.
static enum exam_reply supply(struct exam *exam, const struct event *event, struct buffer *answer)
{
    struct sheet *sheet = NULL;
    const struct contracted_array *array = array_of(exam, event, &sheet);
    int64_t sizes[MAX_RANK];
    if (!array || event->text_length != strlen(event->text) + 1 + sizeof sizes)
        return EXAM_ANSWERS;
    memcpy(sizes, event->text + event->text_length - sizeof sizes, sizeof sizes);
    size_as_given(exam, array->graded, sizes);
    if (exam->writes_key && !exam->counts && !note_sizes(exam, array, sheet, sizes))
        return EXAM_ENDS;
    struct diagnostics *diagnostics = exam->subject.diagnostics;
    if (memcmp(sizes, sheet->sizes, sizeof sizes) != 0) {
        blame(exam, array, "mismatch",
              translate_printf(
                  diagnostics, "“%s” has the size %s, but it should have %s.", array->graded->name,
                  describe_sizes(diagnostics->arena, sizes, array->rank, " x "),
                  describe_sizes(diagnostics->arena, sheet->sizes, array->rank, " x ")));
        return EXAM_ENDS;
    }
    size_t size = sheet->length * array->form.size;
    char *bytes = require_memory(calloc(size + 1, 1));
    struct dice dice = dice_for(exam->key->seed, round_of(exam), array->graded->name);
    elements_fill(&array->form, array->graded, &dice, bytes, sheet->length);
    buffer_add(answer, (const char *)sizes, sizeof sizes);
    buffer_add(answer, bytes, size);
    free(bytes);
    return EXAM_ANSWERS;
}

static json_t *sizes_to_json(const struct exam *exam)
{
    json_t *sizes = json_object();
    for (size_t i = 0; i < scheme_of(exam)->parameters.count; i++) {
        double value = exam->key->values[round_of(exam)][i];
        json_object_set_new(sizes, parameter_at(exam, i)->name,
                            parameter_at(exam, i)->is_real ? json_real(value)
                                                           : json_integer((json_int_t)value));
    }
    return sizes;
}

static void note_mismatch(struct exam *exam, const struct contracted_array *array,
                          const struct sheet *sheet, size_t position,
                          const struct element_number *number, const char *got)
{
    struct diagnostics *diagnostics = exam->subject.diagnostics;
    struct arena *arena = diagnostics->arena;
    const char *expected = sheet->expected + position * array->form.size;
    int64_t index[MAX_RANK] = {0};
    json_t *listed = json_array();
    for (int axis = array->rank - 1; axis >= 0; position /= (size_t)sheet->sizes[axis--]) {
        index[axis] = (int64_t)(position % (size_t)sheet->sizes[axis]);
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
    blame(exam, array, "mismatch", message);
    exam->mismatch = json_pack("{so so so ss ss so}", "array", json_from_text(array->graded->name),
                               "index", listed, "part", json_from_text(number->part), "got", actual,
                               "expected", wanted, "sizes", sizes_to_json(exam));
}

static void compare(struct exam *exam, const struct contracted_array *array,
                    const struct sheet *sheet, const char *bytes)
{
    for (size_t i = 0, at = 0; i < sheet->length; i++, at += array->form.size) {
        for (size_t j = 0; j < array->form.numbers.count; j++) {
            const struct element_number *number = array->form.numbers.items[j];
            if (!numbers_agree(number, bytes + at, sheet->expected + at,
                               scheme_of(exam)->tolerance)) {
                note_mismatch(exam, array, sheet, i, number, bytes + at);
                return;
            }
        }
    }
}

// Against such a key, a program that does nothing would pass.
static bool is_all_poison(const struct contracted_array *array, const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->length; i++) {
        for (size_t j = 0; j < array->form.numbers.count; j++) {
            if (!number_is_poison(array->form.numbers.items[j],
                                  sheet->expected + i * array->form.size))
                return false;
        }
    }
    return sheet->length > 0 && array_is_poisoned(array->graded);
}

static void take_result(struct exam *exam, const struct event *event)
{
    struct sheet *sheet = NULL;
    const struct contracted_array *array = array_of(exam, event, &sheet);
    size_t size = array ? sheet->length * array->form.size : 0;
    if (!array || event->text_length != strlen(event->text) + 1 + size)
        return;
    const char *bytes = event->text + event->text_length - size;
    exam->results++;
    if (!array->graded->is_output || exam->counts || exam->message)
        return;
    if (!exam->writes_key) {
        compare(exam, array, sheet, bytes);
        return;
    }
    sheet->expected = arena_copy(exam->key->arena, bytes, size);
    if (round_of(exam) == round_count(exam) - 1 && is_all_poison(array, sheet))
        blame(exam, array, "mismatch",
              translate_printf(exam->subject.diagnostics,
                               "It leaves all of “%s” poisoned. An output that kernels add to must "
                               "start as “zeros”.",
                               array->graded->name));
}

enum exam_reply exam_hear(struct exam *exam, const struct event *event, struct buffer *answer)
{
    if (text_equal(event->name, "get-round"))
        return begin_round(exam, answer);
    if (text_equal(event->name, "get-array"))
        return supply(exam, event, answer);
    if (text_equal(event->name, "result"))
        take_result(exam, event);
    else if (exam->counts)
        effort_add(&exam->effort, scheme_of(exam), &exam->subject, event);
    return EXAM_SILENT;
}

void exam_report(const struct exam *exam)
{
    struct diagnostics *diagnostics = exam->subject.diagnostics;
    if (exam->message)
        report_error(diagnostics, exam->origin, exam->code, "%.*s", (int)strlen(exam->message),
                     exam->message);
    else if (exam->rounds_begun < round_count(exam) || !has_all_results(exam) ||
             exam->effort.is_damaged)
        report_error(
            diagnostics, NULL, "check-incomplete",
            "The check did not get to the end of the program, so there may be more problems.");
}
