// Assignments, as statements and inside expressions.
#include "compiler/check/checker.h"

#include "compiler/lang/swizzle.h"

#include <math.h>

static void check_variable_target(struct checker *checker, struct node *target)
{
    static const char *const fixed_kinds[] = {
        [ROLE_PARAMETER] = "a parameter",
        [ROLE_CONSTANT] = "a constant",
        [ROLE_INDEX] = PHRASE("set by its loop"),
    };
    const struct symbol *symbol = target->symbol;
    if (target->type->kind == TYPE_ARRAY)
        refuse(checker, target, "type-mismatch",
               "“%s” is an array. Use a “set [ ]” block to change one element.", symbol->name);
    else if (target->type->kind == TYPE_HANDLE && target->type != &type_copy)
        refuse(checker, target, "read-only", "“%s” is %s, which cannot change. Make another.",
               symbol->name, type_phrase(checker->diagnostics, target->type));
    else if (target->type->kind == TYPE_IMAGE)
        refuse(checker, target, "type-mismatch", "“%s” is an image. Use a “set pixel” block.",
               symbol->name);
    else if (symbol->role != ROLE_VARIABLE && symbol->role != ROLE_ARGUMENT)
        refuse(checker, target, "read-only",
               "“%s” is %s, so it cannot change. Copy it into a variable.", symbol->name,
               fixed_kinds[symbol->role]);
    else if (symbol->side != checker->here.side)
        refuse(checker, target, "read-only",
               "Every work-item has its own copy of “%s”, so a change would be lost. Store results "
               "in an array, one element for each work-item.",
               symbol->name);
}

void refuse_constant_memory(struct checker *checker, struct node *place)
{
    refuse(checker, place, "read-only",
           "This is in constant memory, so it cannot change. Use an ordinary array.");
}

bool require_changeable(struct checker *checker, struct node *place)
{
    struct swizzle swizzle;
    if (place->type == &type_error)
        return false;
    if (place->kind == NODE_NAME) {
        check_variable_target(checker, place);
    } else if (place->kind == NODE_SWIZZLE &&
               swizzle_parse(place->text, access_base(place)->type->lanes, &swizzle) &&
               swizzle_repeats(&swizzle)) {
        refuse(checker, place, "bad-lanes", "“%s” names a lane twice, so it cannot be set.",
               place->text);
    } else if (place->kind == NODE_SWIZZLE || place->kind == NODE_MEMBER) {
        if (!require_changeable(checker, access_base(place)))
            place->type = &type_error;
    } else if (place->kind != NODE_ELEMENT && place->kind != NODE_POINTEE) {
        refuse(checker, place, "read-only",
               "This is only a value. Its socket needs something that can change: a variable, an "
               "element, a field or lanes.");
    } else if (place_space(place) == SPACE_CONSTANT) {
        refuse_constant_memory(checker, place);
    }
    return place->type != &type_error;
}

bool require_addressable(struct checker *checker, struct node *place)
{
    if (place->kind == NODE_SWIZZLE && place->type != &type_error) {
        refuse(checker, place, "type-mismatch",
               "The lanes of a vector have no address. Use a variable, and copy it.");
        return false;
    }
    return place_space(place) == SPACE_CONSTANT || require_changeable(checker, place);
}

static void check_change(struct checker *checker, struct node *node, const struct type *type)
{
    struct node *step = assign_value(node);
    if (!check_numbers(checker, node, ASSIGN_VALUE, 1))
        return;
    // This reads better, and lets an unsigned variable count down.
    if (step->kind == NODE_NUMBER && step->value < 0 && type_holds(type, -step->value)) {
        node->op = node->op == OP_ADD ? OP_SUBTRACT : OP_ADD;
        step->text++;
        step->value = -step->value;
    }
    bool has_fraction =
        step->type->kind == TYPE_REAL && !(step->is_constant && step->value == floorl(step->value));
    if (type->kind == TYPE_REAL || !has_fraction) {
        convert_for_storing(checker, step, type);
        return;
    }
    // As in x = x + step, it is the sum that loses its fraction.
    convert(checker, step, default_type(step));
    warn_about(checker, step, "lossy-conversion",
               "The sum is stored as %s, so its fraction is dropped. Change by a whole number.",
               type_phrase(checker->diagnostics, type));
}

// x *= y is checked as x * y is, which leaves y in the type that C then works in.
static void check_update(struct checker *checker, struct node *node)
{
    const struct type *type = assign_target(node)->type;
    struct node *value = assign_value(node);
    struct node *operation = node_create(checker->arena, NODE_OPERATION, node->origin);
    operation->op = node->op;
    node_add(checker->arena, operation, node_clone(checker->arena, assign_target(node)));
    node_add(checker->arena, operation, value);
    check_expression(checker, value);
    type_operation(checker, operation);
    if (operation->type->is_open)
        convert(checker, operation, default_type(operation));

    if (node->op == OP_REMAINDER && type_lane(operation->type)->kind == TYPE_REAL)
        refuse(checker, node, "type-mismatch",
               "C has no such step for reals. Use “set” with a “remainder” block.");
    else if (operation->type->kind == TYPE_REAL && type->kind == TYPE_INTEGER)
        warn_about(checker, node, "lossy-conversion",
                   "The result is stored as %s, so its fraction is dropped. Use whole numbers, "
                   "and “quotient” in place of ÷.",
                   type_phrase(checker->diagnostics, type));
    else if (!type_is_number(operation->type) || !type_is_number(type))
        fit_value(checker, operation, type);
}

void check_assignment(struct checker *checker, struct node *node)
{
    struct node *target = assign_target(node);
    check_expression(checker, target);
    require_changeable(checker, target);
    const struct type *type = target->type;
    bool is_step = node->increment != INCREMENT_NONE;
    bool takes_steps = type_is_number(type) || type->kind == TYPE_POINTER;
    if (node->op != OP_NONE && type != &type_error && !takes_steps &&
        (is_step || type->kind != TYPE_VECTOR))
        refuse(checker, target, "type-mismatch",
               "%s is %s, so this operator does not work on it. Use a plain “set”.",
               subject_phrase(checker, target), type_phrase(checker->diagnostics, type));

    node->type = target->type;
    if (node->op == OP_NONE || target->type == &type_error)
        check_value(checker, assign_value(node), target->type);
    else if (type_is_number(type) && (node->op == OP_ADD || node->op == OP_SUBTRACT))
        check_change(checker, node, type);
    else
        check_update(checker, node);

    bool keeps_value = node->op == OP_NONE || node->op == OP_BIT_AND || node->op == OP_BIT_OR;
    const struct node *value = assign_value(node);
    if (keeps_value && target->type != &type_error && !target->is_standard &&
        is_same_value(target,
                      value->kind == NODE_CONVERT && value->is_implied ? cast_value(value) : value))
        warn_about(checker, node, "no-effect",
                   "This sets something to the value that it has already. Change one side, or "
                   "remove the block.");
}
