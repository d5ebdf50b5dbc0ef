#include "compiler/check/checker.h"

static void check_label(struct checker *checker, struct node *entry, const struct type *type,
                        struct map *seen)
{
    const char *label = translate(checker->diagnostics, "otherwise");
    if (node_count(entry) > 1) {
        struct node *value = case_value(entry);
        check_expression(checker, value);
        if (value->type == &type_error)
            return;
        if (value->type->kind != TYPE_INTEGER || !value->is_constant) {
            refuse(checker, value, "not-constant",
                   "A case needs a fixed whole number, made of numbers and constants.");
            return;
        }
        label = arena_printf(checker->arena, "%.0Lf", value->value == 0 ? 0 : value->value);
        convert_for_storing(checker, value, type);
        make_integer_constant(checker, value);
    }
    if (map_get(seen, label))
        refuse(checker, entry, "duplicate-case",
               "This switch already has a case for “%s”. Change or remove one of them.", label);
    map_set(checker->arena, seen, label, entry);
}

void check_switch(struct checker *checker, struct node *node)
{
    struct node *value = switch_value(node);
    const struct node *cases = switch_cases(node);
    check_expression(checker, value);
    if (type_is_number(value->type) && default_type(value)->kind == TYPE_INTEGER)
        convert(checker, value, type_promoted(default_type(value)));
    else
        refuse_type(checker, value, "a whole number");

    struct surroundings inner = checker->here;
    inner.is_nested = inner.in_switch = true;
    inner.is_kernel_top = false;
    struct map seen = {0};
    node_foreach (struct node *entry, cases) {
        if (entry->kind != NODE_CASE)
            continue;
        check_label(checker, entry, value->type == &type_error ? &type_long : value->type, &seen);
        check_body(checker, case_body(entry), inner);
    }
}
