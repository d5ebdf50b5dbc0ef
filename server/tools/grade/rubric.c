#include "tools/grade/rubric.h"

#include "base/buffer.h"
#include "compiler/project/block.h"

#include <math.h>

enum { LESSON_FORMAT = 1, DEFAULT_ROUNDS = 3, DEFAULT_DEPTH = 8, MOST_WHOLE = 2000000000 };

struct reader {
    struct rubric *rubric;
    struct arena *arena;
    struct diagnostics *diagnostics;
    const char *path;
    struct block_rule *rule; // being read
};

// A value, and the keys that lead to it.
struct entry {
    json_t *json; // null if it is absent
    const char *key;
    const char *trail;
};

typedef bool entry_reader(struct reader *reader, struct entry entry);

bool refuse_lesson(struct diagnostics *diagnostics, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = translate_message(diagnostics, format, arguments);
    va_end(arguments);
    report_error(diagnostics, NULL, "bad-lesson", "%s: %s", path, problem);
    return false;
}

static bool must_be(const struct reader *reader, struct entry entry, const char *what)
{
    return refuse_lesson(reader->diagnostics, reader->path, "“%s” must be %s.", entry.trail, what);
}

static struct entry member(const struct reader *reader, struct entry object, const char *key)
{
    return (struct entry){
        json_object_get(object.json, key), arena_text(reader->arena, key),
        arena_printf(reader->arena, "%s%s%s", object.trail, *object.trail ? "." : "", key)};
}

static struct entry item(const struct reader *reader, struct entry list, size_t index)
{
    return (struct entry){json_array_get(list.json, index), list.key,
                          arena_printf(reader->arena, "%s[%zu]", list.trail, index)};
}

static const char *text_of(const struct reader *reader, const json_t *json)
{
    return json_is_string(json) ? arena_text(reader->arena, json_string_value(json)) : NULL;
}

static bool has_only(const struct reader *reader, struct entry object, const char *keys)
{
    if (!json_is_object(object.json))
        return must_be(reader, object, "an object in { }");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object.json, key, value) {
        if (!text_has_word(keys, key))
            return refuse_lesson(reader->diagnostics, reader->path,
                                 "There is no key “%s”. The keys here are: %s.",
                                 member(reader, object, key).trail, keys);
    }
    return true;
}

// These five accept an absent entry.
static bool each_member(struct reader *reader, struct entry object, entry_reader *read)
{
    if (object.json && !json_is_object(object.json))
        return must_be(reader, object, "an object in { }");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object.json, key, value) {
        if (!read(reader, member(reader, object, key)))
            return false;
    }
    return true;
}

static bool each_item(struct reader *reader, struct entry list, entry_reader *read)
{
    bool ok = !list.json || json_is_array(list.json) || must_be(reader, list, "a list in [ ]");
    for (size_t i = 0; ok && i < json_array_size(list.json); i++)
        ok = read(reader, item(reader, list, i));
    return ok;
}

static bool read_whole(const struct reader *reader, struct entry entry, int least, int most,
                       double *value)
{
    if (!entry.json)
        return true;
    *value = json_number_value(entry.json);
    return (json_is_integer(entry.json) && *value >= least && *value <= most) ||
           must_be(
               reader, entry,
               translate_printf(reader->diagnostics, "a whole number from %d to %d", least, most));
}

static bool read_switch(const struct reader *reader, struct entry entry, bool *is_on)
{
    *is_on = json_is_true(entry.json);
    return !entry.json || json_is_boolean(entry.json) ||
           must_be(reader, entry, PHRASE("true or false"));
}

static bool read_texts(const struct reader *reader, struct entry list, struct list *texts)
{
    bool ok = !list.json || json_is_array(list.json);
    for (size_t i = 0; ok && i < json_array_size(list.json); i++) {
        list_add(reader->arena, texts, text_of(reader, json_array_get(list.json, i)));
        ok = texts->items[texts->count - 1] != NULL;
    }
    return ok || must_be(reader, list, "a list of names in quotes");
}

static bool is_modest_number(const json_t *json)
{
    return json_is_number(json) && fabs(json_number_value(json)) <= MOST_WHOLE;
}

static bool read_range(const struct reader *reader, struct entry entry, double *low, double *high)
{
    *low = json_number_value(json_array_get(entry.json, 0));
    *high = json_number_value(json_array_get(entry.json, 1));
    return (json_array_size(entry.json) == 2 && is_modest_number(json_array_get(entry.json, 0)) &&
            is_modest_number(json_array_get(entry.json, 1)) && *low <= *high) ||
           must_be(reader, entry, "a range such as [1, 99], lowest first, within ±2000000000");
}

static bool read_among(struct reader *reader, struct entry list, struct drawn_parameter *parameter)
{
    size_t count = json_array_size(list.json);
    double *numbers = arena_alloc(reader->arena, (count + 1) * sizeof *numbers);
    bool ok = count > 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = is_modest_number(json_array_get(list.json, i));
        numbers[i] = json_number_value(json_array_get(list.json, i));
        parameter->is_real |= json_is_real(json_array_get(list.json, i));
        parameter->low = i == 0 ? numbers[i] : fmin(parameter->low, numbers[i]);
        parameter->high = i == 0 ? numbers[i] : fmax(parameter->high, numbers[i]);
    }
    parameter->among = numbers;
    parameter->among_count = count;
    return ok || must_be(reader, list, "a list of one or more numbers");
}

static bool read_parameter(struct reader *reader, struct entry entry)
{
    struct drawn_parameter *parameter = arena_alloc(reader->arena, sizeof *parameter);
    list_add(reader->arena, &reader->rubric->parameters, parameter);
    parameter->name = entry.key;
    struct entry among = member(reader, entry, "among");
    if (among.json)
        return has_only(reader, entry, "among") && read_among(reader, among, parameter);
    bool is_object = json_is_object(entry.json);
    struct entry range = is_object ? member(reader, entry, "range") : entry;
    if ((is_object && !has_only(reader, entry, "range, multiple_of, among")) ||
        !read_range(reader, range, &parameter->low, &parameter->high) ||
        !read_whole(reader, member(reader, entry, "multiple_of"), 1, MOST_WHOLE,
                    &parameter->multiple_of))
        return false;
    double step = parameter->multiple_of;
    parameter->is_real = step == 0 && (json_is_real(json_array_get(range.json, 0)) ||
                                       json_is_real(json_array_get(range.json, 1)));
    return step == 0 || ceil(parameter->low / step) <= floor(parameter->high / step) ||
           must_be(reader, range, "a range that holds one of the multiples");
}

static bool read_constant(struct reader *reader, struct entry entry)
{
    struct fixed_constant *constant = arena_alloc(reader->arena, sizeof *constant);
    list_add(reader->arena, &reader->rubric->constants, constant);
    constant->name = entry.key;
    return read_whole(reader, entry, 0, MOST_WHOLE, &constant->value);
}

const struct graded_array *rubric_array(const struct rubric *rubric, const char *name)
{
    list_foreach (const struct graded_array *array, &rubric->arrays) {
        if (text_equal(array->name, name))
            return array;
    }
    return NULL;
}

static struct graded_array *array_named(struct reader *reader, const char *name)
{
    struct graded_array *array = (struct graded_array *)rubric_array(reader->rubric, name);
    if (!array) {
        array = arena_alloc(reader->arena, sizeof *array);
        *array = (struct graded_array){.name = name, .low = 1, .high = 99};
        list_add(reader->arena, &reader->rubric->arrays, array);
    }
    return array;
}

static bool read_size(const struct rubric *rubric, const json_t *json, struct given_size *size)
{
    for (size_t i = 0; i < rubric->parameters.count; i++) {
        const struct drawn_parameter *parameter = rubric->parameters.items[i];
        if (text_equal(parameter->name, json_string_value(json))) {
            size->parameter = parameter;
            return !parameter->is_real && parameter->low >= 0;
        }
    }
    size->number = json_number_value(json);
    return json_is_integer(json) && is_modest_number(json) && size->number >= 0;
}

static bool read_input(struct reader *reader, struct entry entry)
{
    struct graded_array *array = array_named(reader, entry.key);
    array->is_input = true;
    struct entry range = member(reader, entry, "range");
    struct entry shape = member(reader, entry, "shape");
    if (!has_only(reader, entry, "range, shape") ||
        (range.json && !read_range(reader, range, &array->low, &array->high)))
        return false;
    size_t rank = json_array_size(shape.json);
    bool ok = !shape.json || (rank > 0 && rank <= MAX_RANK);
    for (; ok && array->rank < (int)rank; array->rank++)
        ok = read_size(reader->rubric, json_array_get(shape.json, (size_t)array->rank),
                       &array->shape[array->rank]);
    return ok || must_be(reader, shape,
                         "a list of 1 to 3 sizes, each a whole number from 0 or a parameter that "
                         "draws such numbers");
}

static bool read_output(struct reader *reader, struct entry entry)
{
    struct graded_array *array = array_named(reader, entry.key);
    array->is_output = true;
    struct entry start = member(reader, entry, "start");
    array->starts_as_zeros = text_equal(json_string_value(start.json), "zeros");
    if (!has_only(reader, entry, "start"))
        return false;
    if (start.json && array->is_input)
        return must_be(reader, start, PHRASE("left out, since the array is an input too"));
    return !start.json || array->starts_as_zeros ||
           text_equal(json_string_value(start.json), "poison") ||
           must_be(reader, start, PHRASE("“poison” or “zeros”"));
}

static bool read_field(struct reader *reader, struct entry entry)
{
    struct field *field = arena_alloc(reader->arena, sizeof *field);
    *field = (struct field){.name = entry.key, .text = text_of(reader, entry.json)};
    list_add(reader->arena, &reader->rule->fields, field);
    return field->text || must_be(reader, entry, "a text in quotes");
}

// The reader's language wins, and then English.
static bool read_message(struct reader *reader, struct entry entry)
{
    if (!json_is_string(entry.json))
        return must_be(reader, entry, "a text in quotes");
    if (!reader->rule->message || text_equal(entry.key, "en"))
        reader->rule->message = text_of(reader, entry.json);
    return true;
}

static bool read_rule(struct reader *reader, struct entry entry)
{
    struct block_rule *rule = reader->rule = arena_alloc(reader->arena, sizeof *rule);
    list_add(reader->arena, &reader->rubric->rules, rule);
    bool is_required = text_equal(entry.key, "require");
    const char *limit_key = is_required ? "at_least" : "more_than";
    double limit = is_required;
    struct entry message = member(reader, entry, "message");
    if (!has_only(reader, entry,
                  arena_printf(reader->arena, "blocks, fields, %s, message", limit_key)) ||
        !read_texts(reader, member(reader, entry, "blocks"), &rule->types) ||
        !each_member(reader, member(reader, entry, "fields"), read_field) ||
        !read_whole(reader, member(reader, entry, limit_key), is_required, MOST_WHOLE, &limit) ||
        !each_member(reader, message, read_message))
        return false;
    rule->least = is_required ? (size_t)limit : 0;
    rule->most = is_required ? SIZE_MAX : (size_t)limit;
    const char *language = translation_tag(reader->arena, reader->diagnostics->language);
    if (json_object_get(message.json, language))
        rule->message = text_of(reader, json_object_get(message.json, language));
    return rule->types.count > 0 ||
           must_be(reader, member(reader, entry, "blocks"), "a list of names in quotes");
}

static bool read_allowance(struct reader *reader, struct entry entry, struct allowance *allowance)
{
    if (json_is_object(entry.json)) {
        struct entry per = member(reader, entry, "per");
        allowance->per = rubric_array(reader->rubric, json_string_value(per.json));
        if (!has_only(reader, entry, "at_most, per"))
            return false;
        if (!allowance->per)
            return must_be(reader, per, "the name of an input or output");
        entry = member(reader, entry, "at_most");
    } else if (!entry.json) {
        return true;
    }
    allowance->factor = json_number_value(entry.json);
    return allowance->factor > 0 || must_be(reader, entry, "a number above 0");
}

static bool read_budget(struct reader *reader, struct entry budget)
{
    static const char *const keys[TRAFFIC_COUNT] = {"reads", "writes", "depth"};
    bool ok = !budget.json || has_only(reader, budget, "reads, writes, depth, launches");
    for (int i = 0; ok && i < TRAFFIC_COUNT; i++)
        ok =
            read_allowance(reader, member(reader, budget, keys[i]), &reader->rubric->allowances[i]);
    return ok && read_whole(reader, member(reader, budget, "launches"), 0, MOST_WHOLE,
                            &reader->rubric->most_launches);
}

static bool read_avoided(struct reader *reader, struct entry entry)
{
    const char *code = text_of(reader, entry.json);
    list_add(reader->arena, &reader->rubric->avoided, code);
    return text_equal(code, "uncoalesced") || text_equal(code, "divergence") ||
           must_be(reader, entry, PHRASE("“uncoalesced” or “divergence”"));
}

static bool read_settings(struct reader *reader, struct entry grade)
{
    struct rubric *rubric = reader->rubric;
    struct entry tolerance = member(reader, grade, "tolerance");
    double rounds = DEFAULT_ROUNDS;
    if (!read_whole(reader, member(reader, grade, "rounds"), 1, MAX_GRADED_ROUNDS, &rounds) ||
        !read_whole(reader, member(reader, grade, "queues"), 0, MOST_WHOLE,
                    &rubric->least_queues) ||
        !read_switch(reader, member(reader, grade, "host_work"), &rubric->allows_host_work) ||
        !read_switch(reader, member(reader, grade, "waits"), &rubric->needs_waits))
        return false;
    rubric->rounds = (int)rounds;
    if (!tolerance.json)
        return true;
    rubric->tolerance = json_number_value(tolerance.json);
    return (json_is_number(tolerance.json) && rubric->tolerance >= 0) ||
           must_be(reader, tolerance, "a number from 0");
}

static bool read_grade(struct reader *reader, struct entry grade)
{
    struct entry outputs = member(reader, grade, "outputs");
    return has_only(reader, grade,
                    "parameters, constants, inputs, outputs, rounds, tolerance, require, forbid, "
                    "budget, avoid, queues, waits, host_work") &&
           each_member(reader, member(reader, grade, "parameters"), read_parameter) &&
           each_member(reader, member(reader, grade, "constants"), read_constant) &&
           each_member(reader, member(reader, grade, "inputs"), read_input) &&
           each_member(reader, outputs, read_output) &&
           (json_object_size(outputs.json) > 0 ||
            must_be(reader, outputs, "an object that names at least one array")) &&
           each_item(reader, member(reader, grade, "require"), read_rule) &&
           each_item(reader, member(reader, grade, "forbid"), read_rule) &&
           each_item(reader, member(reader, grade, "avoid"), read_avoided) &&
           read_budget(reader, member(reader, grade, "budget")) && read_settings(reader, grade);
}

static bool read_top(struct reader *reader, struct entry top)
{
    // The format comes first: a later one may have other keys.
    struct entry format = member(reader, top, "format");
    struct entry order = member(reader, top, "order");
    if (!json_is_object(top.json) || json_number_value(format.json) != LESSON_FORMAT)
        return must_be(reader, format, PHRASE("1, the only format that this blockcl reads"));
    if (order.json)
        reader->rubric->order = json_number_value(order.json);
    return has_only(reader, top, "format, order, toolbox, grade") &&
           (!order.json || is_modest_number(order.json) || must_be(reader, order, "a number")) &&
           read_texts(reader, member(reader, top, "toolbox"), &reader->rubric->toolbox) &&
           read_grade(reader, member(reader, top, "grade"));
}

bool rubric_read(struct rubric *rubric, const char *text, const char *path,
                 struct diagnostics *diagnostics)
{
    *rubric = (struct rubric){
        .order = INFINITY,
        .allowances[TRAFFIC_DEPTH].factor = DEFAULT_DEPTH,
        .most_launches = INFINITY,
        .tolerance = 1e-4,
    };
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return refuse_lesson(diagnostics, path, "Line %d is not valid JSON: %s.", error.line,
                             error.text);
    struct reader reader = {rubric, diagnostics->arena, diagnostics, path, NULL};
    bool ok = read_top(&reader, (struct entry){json, "", ""});
    json_decref(json);
    return ok;
}
