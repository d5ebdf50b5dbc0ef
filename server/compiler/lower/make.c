#include "compiler/lower/lowering.h"

struct node *make(struct lowering *lowering, enum node_kind kind, const struct type *type,
                  struct node *first, struct node *second)
{
    struct node *node = node_create(lowering->arena, kind, lowering->origin);
    if (type)
        node->type = type;
    if (first)
        node_add(lowering->arena, node, first);
    if (second)
        node_add(lowering->arena, node, second);
    return node;
}

struct symbol *make_symbol(struct lowering *lowering, enum symbol_role role, const char *name,
                           const struct type *type)
{
    return symbol_create(lowering->arena, (struct symbol){.role = role,
                                                          .name = name,
                                                          .type = type,
                                                          .origin = lowering->origin,
                                                          .side = SIDE_DEVICE,
                                                          .is_generated = true});
}

struct node *make_name(struct lowering *lowering, struct symbol *symbol)
{
    struct node *node = make(lowering, NODE_NAME, symbol->type, NULL, NULL);
    node->symbol = symbol;
    return node;
}

struct node *make_number(struct lowering *lowering, int value, const struct type *type)
{
    struct node *node = make(lowering, NODE_NUMBER, type, NULL, NULL);
    node->text = arena_printf(lowering->arena, "%d", value);
    node->value = value;
    node->is_constant = true;
    return node;
}

struct node *make_operation(struct lowering *lowering, enum operator_kind op, struct node *left,
                            struct node *right)
{
    enum operator_family family = operator_info(op)->family;
    bool is_arithmetic = family == FAMILY_ARITHMETIC || family == FAMILY_BITS;
    struct node *node =
        make(lowering, NODE_OPERATION, is_arithmetic ? left->type : &type_bool, left, right);
    node->op = op;
    return node;
}

struct node *make_conversion(struct lowering *lowering, struct node *value, const struct type *type)
{
    if (value->type == type || type == &type_error)
        return value;
    return make(lowering, NODE_CONVERT, type, value, NULL);
}

struct node *make_query(struct lowering *lowering, enum query query, struct symbol *array)
{
    const struct type *type = query == QUERY_FROM_FILE ? &type_bool : &type_int;
    struct node *node = make(lowering, NODE_QUERY, type, make_name(lowering, array), NULL);
    node->query = query;
    return node;
}

struct node *make_call(struct lowering *lowering, const char *function, struct node *argument)
{
    struct node *node = make(lowering, NODE_CALL, NULL, argument, NULL);
    node->builtin = catalogue_builtin(lowering->catalogue, function);
    node->overload = node->builtin->overloads.items[0];
    if (node->overload->result.type)
        node->type = node->overload->result.type;
    return node;
}

struct node *make_declaration(struct lowering *lowering, struct symbol *symbol, struct node *value)
{
    struct node *node = make(lowering, NODE_DECLARE, NULL, value, NULL);
    node->symbol = symbol;
    return node;
}

struct node *make_sequence(struct lowering *lowering, struct node *first, struct node *second)
{
    return make(lowering, NODE_SEQUENCE, NULL, first, second);
}

struct symbol *add_routine(struct lowering *lowering, enum symbol_role role, const char *name,
                           const struct type *type, struct node *body)
{
    const struct program *program = lowering->program;
    bool is_kernel = role == ROLE_KERNEL;
    struct node *routine = make(lowering, is_kernel ? NODE_KERNEL : NODE_FUNCTION, NULL,
                                make_sequence(lowering, NULL, NULL), body);
    routine->symbol = make_symbol(lowering, role, name, type);
    routine->symbol->definition = routine;
    node_add(lowering->arena, is_kernel ? program->kernels : program->instances[SIDE_DEVICE],
             routine);
    return routine->symbol;
}

struct node *make_for(struct lowering *lowering, struct symbol *counter, struct node *first,
                      enum operator_kind op, struct node *limit, struct node *step,
                      struct node *body)
{
    struct node *compared = make_conversion(lowering, make_name(lowering, counter), limit->type);
    struct node *loop = make(lowering, NODE_FOR, NULL, make_declaration(lowering, counter, first),
                             make_operation(lowering, op, compared, limit));
    struct node *advance = make(lowering, NODE_ASSIGN, NULL, make_name(lowering, counter), step);
    advance->op = op == OP_GREATER || op == OP_GREATER_EQUAL ? OP_SUBTRACT : OP_ADD;
    node_add(lowering->arena, loop, advance);
    return node_add(lowering->arena, loop, body);
}
