// Rewrites an expression, and leaves each kind that has tests to its own file.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"
#include "compiler/instrument/risks.h"

struct node *rewrite_into(struct rewriter *rewriter, const struct node *value, struct sink sink)
{
    struct sink outer = rewriter->sink;
    rewriter->sink = sink;
    struct node *rewritten = rewrite_value(rewriter, value);
    rewriter->sink = outer;
    return rewritten;
}

struct node *rewrite_used(struct rewriter *rewriter, const struct node *value,
                          const struct node *user)
{
    return rewrite_into(rewriter, value, (struct sink){.user = user});
}

// An unset part of a vector or a record does no harm until it is used, and only whole values are
// followed. So a part is followed only if it goes straight to a block that uses every part.
static struct sink sink_for_operand(const struct rewriter *rewriter, const struct node *node)
{
    struct sink sink = rewriter->sink;
    bool gathers = node->kind == NODE_VECTOR || node->kind == NODE_NEW_RECORD;
    if ((gathers && node_count(node) > 1 && !sink.takes_every_part) ||
        (node->kind == NODE_CHOICE && choice_condition(node)->type->kind == TYPE_VECTOR))
        return (struct sink){0};
    sink.takes_every_part &= node->kind != NODE_SWIZZLE && node->kind != NODE_MEMBER;
    return sink;
}

// Whether the operand decides which of the others are worked out.
static bool is_condition(const struct node *node, size_t index)
{
    return index == 0 && node_first(node)->type->kind != TYPE_VECTOR &&
           (node->kind == NODE_CHOICE || node->op == OP_AND || node->op == OP_OR);
}

static struct node *rewrite_condition(struct rewriter *rewriter, const struct node *node)
{
    struct node *condition = rewrite_used(rewriter, node_first(node), node);
    bool guards_barrier = false;
    for (size_t i = 1; i < node_count(node); i++)
        guards_barrier |= node_contains(node_at(node, i), node_has_barrier);
    if (guards_barrier && shares_calls(rewriter))
        condition = mask_condition(rewriter, condition);
    else if (guards_barrier && variance_of(node_first(node)) == DIFFERS_PER_ITEM)
        condition = make_arrival(rewriter, node, condition);
    if (!has_region(node->type))
        return condition;
    return make_store(rewriter, outcome_of(rewriter, node), condition);
}

static struct sink sink_for_lanes(const struct rewriter *rewriter, const struct node *vector,
                                  size_t index)
{
    unsigned lanes = (1U << type_lanes(node_at(vector, index)->type)) - 1;
    for (size_t i = 0; i < index; i++)
        lanes <<= type_lanes(node_at(vector, i)->type);
    return (struct sink){.unset_parts = rewriter->sink.unset_parts, .lanes = lanes};
}

static struct sink sink_at(const struct rewriter *rewriter, const struct node *node, size_t index)
{
    if (node->op == OP_COMMA && index == 0)
        return (struct sink){0};
    if (node == rewriter->sink.copied && node->kind == NODE_VECTOR)
        return sink_for_lanes(rewriter, node, index);
    // An unset divisor may be zero, even if the result is dropped.
    bool is_divisor = index == OPERATION_RIGHT && divides_wholes(node);
    return node->type->kind == TYPE_POINTER || is_divisor ? (struct sink){.user = node}
                                                          : sink_for_operand(rewriter, node);
}

// An abs whose result needs no test.
static struct node *rewrite_untested(struct rewriter *rewriter, const struct node *call,
                                     struct sink sink)
{
    return node_add(rewriter->lowering->arena, shell_of(rewriter, call),
                    rewrite_into(rewriter, call_argument(call, 0), sink));
}

struct node *rewrite_operands(struct rewriter *rewriter, const struct node *node)
{
    struct node *copy = shell_of(rewriter, node);
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        struct sink sink = sink_at(rewriter, node, i);
        bool is_masked = i > 0 && is_condition(node, 0) && shares_calls(rewriter) &&
                         node_contains(operand, node_has_barrier);
        node_add(rewriter->lowering->arena, copy,
                 is_condition(node, i) ? rewrite_condition(rewriter, node)
                 : is_masked           ? mask_operand(rewriter, node, i, node_first(copy), sink)
                 : takes_bits_of_abs(node, operand) ? rewrite_untested(rewriter, operand, sink)
                                                    : rewrite_into(rewriter, operand, sink));
    }
    return copy;
}

// Only the access through a pointer is tested, since an address may lie past its array unused.
static struct node *rewrite_address(struct rewriter *rewriter, const struct node *address)
{
    struct place_access access = resolve_place(rewriter, address_place(address), false);
    return then(rewriter, access.setup,
                node_add(rewriter->lowering->arena, shell_of(rewriter, address), access.place));
}

struct node *rewrite_value(struct rewriter *rewriter, const struct node *value)
{
    rewriter->lowering->origin = value->origin;
    if (value->is_constant)
        return copy_of(rewriter, value);
    if (is_loadable(value))
        return rewrite_load(rewriter, value);
    switch (value->kind) {
    case NODE_ADDRESS:
        return rewrite_address(rewriter, value);
    case NODE_ASSIGN:
        return rewrite_assignment(rewriter, value);
    case NODE_OPERATION:
        return rewrite_operation(rewriter, value);
    case NODE_CONVERT:
        return rewrite_conversion(rewriter, value);
    case NODE_CALL:
        return rewrite_call(rewriter, value);
    case NODE_INVOKE:
        return rewrite_invocation(rewriter, value);
    case NODE_RAW:
        return rewrite_raw(rewriter, value);
    default:
        return rewrite_operands(rewriter, value);
    }
}
