#include "lang/ast.h"

struct node *node_create(struct arena *arena, enum node_kind kind, const struct origin *origin)
{
    struct node *node = arena_alloc(arena, sizeof *node);
    node->kind = kind;
    node->origin = origin;
    node->type = &type_error;
    return node;
}

struct node *node_add(struct arena *arena, struct node *node, struct node *operand)
{
    list_add(arena, &node->operands, operand);
    return node;
}

void node_wrap(struct arena *arena, struct node *node, enum node_kind kind, const struct type *type)
{
    struct node *inner = arena_alloc(arena, sizeof *inner);
    *inner = *node;
    inner->comment = NULL;
    *node =
        (struct node){.kind = kind, .origin = node->origin, .type = type, .comment = node->comment};
    node_add(arena, node, inner);
}

void node_replace(struct node *node, const struct node *replacement)
{
    const char *comment = node->comment;
    *node = *replacement;
    node->comment = comment;
}

struct node *node_clone(struct arena *arena, const struct node *node)
{
    struct node *clone = arena_alloc(arena, sizeof *clone);
    *clone = *node;
    clone->operands = (struct list){0};
    for (size_t i = 0; i < node_count(node); i++)
        node_add(arena, clone, node_clone(arena, node_at(node, i)));
    return clone;
}

void node_walk(struct node *node, void (*visit)(struct node *node, void *context), void *context)
{
    for (size_t i = 0; i < node_count(node); i++)
        node_walk(node_at(node, i), visit, context);
    visit(node, context);
}

bool node_contains(const struct node *node, bool (*test)(const struct node *node))
{
    bool found = test(node);
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = node_contains(node_at(node, i), test);
    return found;
}

struct symbol *node_target(const struct node *target)
{
    return target->kind == NODE_ELEMENT ? node_at(target, 0)->symbol : target->symbol;
}

struct symbol *node_parameter(const struct node *invocation, size_t operand)
{
    const struct node *function = node_at(invocation, 0)->symbol->definition;
    return node_at(node_at(function, KERNEL_PARAMETERS), operand - 1)->symbol;
}

bool node_has_barrier(const struct node *node)
{
    if (node->kind == NODE_INVOKE)
        return node_at(node, 0)->symbol->has_barrier;
    return node->kind == NODE_CALL && node->builtin->is_barrier;
}

struct node *node_atomic_target(const struct node *node)
{
    bool is_atomic = node->kind == NODE_CALL && node->overload &&
                     node->overload->parameters[0] == &type_any_element;
    return is_atomic ? node_at(node, 0) : NULL;
}

const char *query_name(enum query query)
{
    static const char *const names[QUERY_COUNT] = {
        [QUERY_LENGTH] = "length",   [QUERY_LAYERS] = "layers", [QUERY_ROWS] = "rows",
        [QUERY_COLUMNS] = "columns", [QUERY_SHAPE] = "shape",   [QUERY_FROM_FILE] = "from_file",
    };
    return names[query];
}

enum query query_for_axis(int rank, int axis)
{
    return rank == 1 ? QUERY_LENGTH : (enum query)(QUERY_COLUMNS - (rank - 1 - axis));
}
