// Rewrites an expression, and leaves each kind that has tests to its own file.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/effects.h"
#include "compiler/analysis/uniformity.h"
#include "compiler/instrument/parts.h"
#include "compiler/instrument/risks.h"

struct node *rewrite_into(struct rewriter *rewriter, const struct node *value, struct sink sink)
{
    struct sink outer = rewriter->sink;
    size_t lump = sink.takes_one_lump ? part_count(value->type) : 1;
    sink.takes_one_lump = false;
    rewriter->sink = fit_sink(rewriter, sink, value->type);
    struct node *rewritten =
        lump > 1 ? rewrite_in_lumps(rewriter, value, lump) : rewrite_value(rewriter, value);
    rewriter->sink = outer;
    return rewritten;
}

struct node *rewrite_used(struct rewriter *rewriter, const struct node *value,
                          const struct node *user)
{
    return rewrite_into(rewriter, value, (struct sink){.user = user});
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

static struct sink sink_at(struct rewriter *rewriter, const struct node *node, size_t index)
{
    // An unset divisor may be zero, even if the result is dropped.
    bool is_divisor = index == OPERATION_RIGHT && divides_wholes(node);
    bool is_dropped = node->op == OP_COMMA && index == 0;
    if (is_divisor || (node->type->kind == TYPE_POINTER && !is_dropped))
        return (struct sink){.user = node};
    return is_dropped ? (struct sink){0} : sink_for_operand(rewriter, node, index);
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

// A number that is made of several lanes counts as set if any of them is.
static struct node *rewrite_reinterpretation(struct rewriter *rewriter, const struct node *node)
{
    const struct node *value = node_first(node);
    size_t lump = type_size(type_lane(node->type)) / type_size(type_lane(value->type));
    if (lump <= 1 || rewriter->sink.takes_every_byte || !carries_unset(rewriter, value) ||
        takes_bits_of_abs(node, value))
        return rewrite_operands(rewriter, node);
    return node_add(rewriter->lowering->arena, shell_of(rewriter, node),
                    rewrite_in_lumps(rewriter, value, lump));
}

struct node *rewrite_value(struct rewriter *rewriter, const struct node *value)
{
    rewriter->lowering->origin = value->origin;
    if (value->is_constant)
        return copy_of(rewriter, value);
    if (rewriter->form == FORM_MASKED && !(value->kind == NODE_INVOKE && node_has_barrier(value)))
        return rewrite_operands(rewriter, value);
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
    case NODE_REINTERPRET:
        return rewrite_reinterpretation(rewriter, value);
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
