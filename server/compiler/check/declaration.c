// Variables, parameters and constants.
#include "compiler/check/checker.h"

static bool suits_role(const struct checker *checker, const struct type *type,
                       enum symbol_role role)
{
    if (type == &type_bool || type_is_number(type))
        return true;
    if (type == &type_copy)
        return checker->here.side == SIDE_DEVICE;
    return role != ROLE_PARAMETER &&
           (type_is_storable(type) || type->kind == TYPE_POINTER || type == &type_sampler);
}

static void type_declaration(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    struct node *value = declared_value(node);
    if (symbol->type && symbol->type->kind != TYPE_POINTER) {
        check_value(checker, value, symbol->type);
        return;
    }
    check_expression(checker, value);
    if (symbol->type)
        require_pointer(checker, value);
    else if (type_is_number(value->type))
        convert_for_storing(checker, value, variable_type(value));
    else if (!suits_role(checker, value->type, symbol->role))
        refuse_type(checker, value,
                    symbol->role == ROLE_PARAMETER ? "a number, true or false"
                                                   : "a number, a vector, a record, true or false");
    symbol->type = value->type;
}

void check_declaration(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    if (symbol->role != ROLE_VARIABLE && symbol->role != ROLE_HANDLE && checker->here.is_nested) {
        refuse(checker, node, "wrong-place",
               "%s belongs to the whole program. Move it out of this loop, branch or kernel.",
               symbol->role == ROLE_CONSTANT ? "A constant" : "A parameter");
        symbol->role = ROLE_VARIABLE;
    }
    if (symbol->space == SPACE_LOCAL && !require_kernel_top(checker, node))
        symbol->type = &type_error;
    if (node_count(node) > 0)
        type_declaration(checker, node);
    if (symbol->role == ROLE_PARAMETER)
        symbol->position = checker->parameter_count++;
    if (symbol->follows_inputs)
        check_size_parameter(checker, node);
    scope_declare(checker, symbol);
}

void check_constant(struct checker *checker, struct node *node)
{
    node->symbol->definition = node;
    if (node->kind == NODE_ARRAY) {
        check_array(checker, node);
        return;
    }
    struct node *value = declared_value(node);
    size_t errors_before = checker->diagnostics->error_count;
    type_declaration(checker, node);
    fold_choices(value);
    if (!is_fixed_value(value)) {
        if (checker->diagnostics->error_count == errors_before && value->type != &type_error)
            refuse(checker, value, "not-constant",
                   "A constant is made of numbers, arithmetic, choices and the constants above it. "
                   "For anything else, use a variable.");
        node->symbol->type = &type_error;
    }
    make_integer_constant(checker, value);
    scope_declare(checker, node->symbol);
}
