#include "tools/grade/elements.h"

#include "tools/inspect/values.h"

#include <math.h>

enum { POISON_BYTE = 0x5A };

static void add_numbers(struct arena *arena, struct list *numbers, const struct type *type,
                        size_t offset, const char *part)
{
    if (type->kind == TYPE_RECORD) {
        const struct node *fields = record_fields(type->record->definition);
        for (size_t i = 0; i < node_count(fields); i++) {
            const struct symbol *field = node_at(fields, i)->symbol;
            const char *path = arena_printf(arena, "%s.%s", part, field->name);
            struct items held = field_items(field);
            for (size_t j = 0; j < held.count; j++)
                add_numbers(arena, numbers, held.type,
                            offset + field->offset + j * type_size(held.type),
                            held.rank > 0 ? arena_printf(arena, "%s[%zu]", path, j) : path);
        }
    } else if (type->kind == TYPE_VECTOR) {
        for (int i = 0; i < type->lanes; i++)
            add_numbers(arena, numbers, type->element,
                        offset + (size_t)i * type_size(type->element),
                        type->lanes <= 4 ? arena_printf(arena, "%s.%c", part, "xyzw"[i])
                                         : arena_printf(arena, "%s.s%x", part, i));
    } else {
        struct element_number *number = arena_alloc(arena, sizeof *number);
        *number = (struct element_number){type, offset, part};
        list_add(arena, numbers, number);
    }
}

struct element_form element_form_of(struct arena *arena, const struct type *type)
{
    struct element_form form = {arena_text(arena, type->name), type_size(type), {0}};
    if (form.size <= MAX_ELEMENT_BYTES)
        add_numbers(arena, &form.numbers, type, 0, "");
    return form;
}

bool element_forms_agree(const struct element_form *a, const struct element_form *b)
{
    bool agree = a->size == b->size && a->numbers.count == b->numbers.count;
    for (size_t i = 0; agree && i < a->numbers.count; i++) {
        const struct element_number *left = a->numbers.items[i];
        const struct element_number *right = b->numbers.items[i];
        agree = left->type == right->type && left->offset == right->offset;
    }
    return agree;
}

struct interval {
    double low, high;
};

// One range serves all the fields of a record, so each takes the part that it can hold.
static struct interval whole_limits(const struct type *type, const struct graded_array *array)
{
    if (type == &type_bool)
        return (struct interval){0, 1};
    return (struct interval){fmax(ceil(array->low), (double)type_lowest(type)),
                             fmin(floor(array->high), (double)type_highest(type))};
}

bool element_form_suits(const struct element_form *form, const struct graded_array *array)
{
    for (size_t i = 0; array->is_input && i < form->numbers.count; i++) {
        const struct type *type = ((const struct element_number *)form->numbers.items[i])->type;
        if (type->kind != TYPE_REAL &&
            whole_limits(type, array).low > whole_limits(type, array).high)
            return false;
    }
    return true;
}

static void fill_number(const struct type *type, const struct graded_array *array,
                        struct generator *generator, char *bytes)
{
    if (type->kind == TYPE_REAL) {
        value_store(type, bytes,
                    array->is_input ? generator_real(generator, array->low, array->high) : NAN);
    } else if (array->is_input) {
        struct interval limits = whole_limits(type, array);
        value_store(type, bytes, generator_whole(generator, limits.low, limits.high));
    } else {
        // A bool has no value to spare, so only chance can show that it was never set.
        memset(bytes, type == &type_bool ? (int)generator_whole(generator, 0, 1) : POISON_BYTE,
               type_size(type));
    }
}

void elements_fill(const struct element_form *form, const struct graded_array *array,
                   struct generator *generator, char *bytes, size_t count)
{
    for (size_t i = 0; !array->starts_as_zeros && i < count; i++) {
        for (size_t j = 0; j < form->numbers.count; j++) {
            const struct element_number *number = form->numbers.items[j];
            fill_number(number->type, array, generator, bytes + i * form->size + number->offset);
        }
    }
}

bool number_is_poison(const struct element_number *number, const char *element)
{
    const char *bytes = element + number->offset;
    if (number->type->kind == TYPE_REAL)
        return isnan(value_load(number->type, bytes));
    // Adding to a wide number leaves its high bytes, which come last.
    size_t size = type_size(number->type);
    for (size_t i = size >= 4 ? size / 2 : 0; i < size; i++) {
        if (bytes[i] != POISON_BYTE)
            return false;
    }
    return true;
}

bool numbers_agree(const struct element_number *number, const char *got, const char *expected,
                   double tolerance)
{
    long double actual = value_load(number->type, got + number->offset);
    long double wanted = value_load(number->type, expected + number->offset);
    if (number->type->kind != TYPE_REAL || !isfinite(wanted))
        return actual == wanted || (isnan(actual) && isnan(wanted));
    return fabsl(actual - wanted) <= tolerance * fmaxl(1, fabsl(wanted));
}

const char *number_text(const struct element_number *number, struct arena *arena,
                        const char *element)
{
    struct buffer text = {0};
    value_describe(&text, number->type, element + number->offset, type_size(number->type));
    return buffer_move(&text, arena);
}
