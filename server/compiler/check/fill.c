// What a new array is filled with.
#include "compiler/check/checker.h"

#include <ctype.h>
#include <string.h>

// Each takes about as much memory as a block.
enum { MAX_LISTED_NUMBERS = 1000000 };

static const char separators[] = " \t\n,;";

static void check_formula(struct checker *checker, struct node *fill, const struct type *element,
                          int rank)
{
    struct scope scope = scope_open(checker);
    declare_indices(checker, fill, FORMULA_INDICES);
    check_value(checker, formula_value(fill), element);
    scope_close(checker, &scope);
    if (!indices_match(checker, fill, FORMULA_INDICES, rank))
        discard(checker, fill);
}

static void check_random(struct checker *checker, struct node *fill, const struct type *element)
{
    struct node *low = random_low(fill);
    struct node *high = random_high(fill);
    check_value(checker, random_seed(fill), &type_int);
    for (size_t i = RANDOM_LOW; i <= RANDOM_HIGH; i++) {
        struct node *limit = node_at(fill, i);
        check_value(checker, limit, element->kind == TYPE_REAL ? &type_float : &type_int);
        if (limit->is_constant && !type_holds(element, limit->value))
            convert_for_storing(checker, limit, element);
    }
    if (low->is_constant && high->is_constant && low->value > high->value)
        refuse(checker, fill, "out-of-range",
               "The first limit, %Lg, is above the second, %Lg. Swap them.", low->value,
               high->value);
    checker->device_is_used = true;
}

static void group_into_vectors(struct checker *checker, struct node *fill,
                               const struct type *vector)
{
    struct list numbers = fill->operands;
    fill->operands = (struct list){0};
    for (size_t i = 0; i < numbers.count; i++) {
        if (i % (size_t)vector->lanes == 0) {
            node_add(checker->arena, fill, node_create(checker->arena, NODE_VECTOR, fill->origin));
            node_last(fill)->type = vector;
        }
        node_add(checker->arena, node_last(fill), numbers.items[i]);
    }
}

// False, after a report, if they are too many.
static bool count_numbers(struct checker *checker, struct node *fill)
{
    for (const char *at = fill->text; *(at += strspn(at, separators));
         at += strcspn(at, separators)) {
        if (++checker->listed_numbers > MAX_LISTED_NUMBERS) {
            reject(checker, fill, "too-large",
                   "The project lists more than %d numbers. Read them from a file.",
                   MAX_LISTED_NUMBERS);
            return false;
        }
    }
    return true;
}

static void check_list(struct checker *checker, struct node *fill, const struct type *element,
                       const struct node *shape)
{
    for (const char *comma = strchr(fill->text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > fill->text && isdigit((unsigned char)comma[-1]) &&
            isdigit((unsigned char)comma[1])) {
            reject(checker, fill, "bad-number",
                   "A comma between digits could mean two things. Put a space between numbers, and "
                   "write a fraction with a point.");
            return;
        }
    }
    if (!count_numbers(checker, fill))
        return;
    for (const char *at = fill->text; *(at += strspn(at, separators));) {
        size_t length = strcspn(at, separators);
        struct node *number = node_create(checker->arena, NODE_NUMBER, fill->origin);
        number->text = arena_copy(checker->arena, at, length);
        check_value(checker, number, type_lane(element));
        node_add(checker->arena, fill, number);
        at += length;
    }
    int lanes = type_lanes(element);
    long double needed = constant_volume(shape) * lanes;
    if (needed >= 0 && needed != node_count(fill))
        reject(checker, fill, "bad-size",
               "The array has %s, but there are %zu numbers here. Make the two agree.",
               lanes > 1 ? translate_printf(checker->diagnostics, "%.0Lf elements of %d lanes",
                                            constant_volume(shape), lanes)
                         : translate_printf(checker->diagnostics, "%.0Lf elements",
                                            constant_volume(shape)),
               node_count(fill));
    else if (node_count(fill) % (size_t)lanes != 0)
        reject(checker, fill, "bad-size", "These %zu numbers do not fill whole vectors of %d.",
               node_count(fill), lanes);
    else if (lanes > 1)
        group_into_vectors(checker, fill, element);
}

static void check_file(struct checker *checker, struct node *fill)
{
    const char *name = fill->text;
    if (!*name || *name == '/' || strchr(name, '\\') || text_starts_with(name, "../") ||
        strstr(name, "/../"))
        refuse(checker, fill, "bad-input",
               "Give the name of a file in the project’s folder, such as data.csv. For any other "
               "file, use an input array and --in.");
}

void check_fill(struct checker *checker, struct node *array, const struct type *element, int rank)
{
    struct node *fill = array_fill(array);
    bool needs_numbers =
        fill->kind == NODE_LIST || (fill->kind == NODE_FILL_FILE && element->kind != TYPE_RECORD);
    if ((needs_numbers && !type_is_numeric(element)) ||
        (fill->kind == NODE_FILL_RANDOM && !type_is_number(element))) {
        if (element != &type_error)
            refuse(checker, fill, "type-mismatch",
                   "This gives plain numbers, but the array holds %s. Use a “for each” block.",
                   element->name);
        discard(checker, fill);
    } else if (fill->kind == NODE_FILL_FORMULA) {
        check_formula(checker, fill, element, rank);
    } else if (fill->kind == NODE_LIST) {
        check_list(checker, fill, element, array_shape(array));
    } else if (fill->kind == NODE_FILL_RANDOM) {
        if (require_host(checker, fill, "Use “for each” with a random block."))
            check_random(checker, fill, element);
    } else if (fill->kind == NODE_FILL_FILE && require_host(checker, fill, "Pass the array in.")) {
        check_file(checker, fill);
    }
}
