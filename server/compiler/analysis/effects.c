#include "compiler/analysis/effects.h"

#include "base/buffer.h"
#include "compiler/analysis/accesses.h"

static unsigned builtin_effects(const struct node *call)
{
    const struct builtin *builtin = call->builtin;
    const struct overload *overload = builtin->overloads.items[0];
    bool takes_array = node_count(call) > 0 && call_argument(call, 0)->type->kind == TYPE_ARRAY;
    return (builtin->is_barrier ? EFFECT_BARRIER : 0) |
           (builtin->rule >= RULE_SET_UP ? EFFECT_USES_DEVICE : 0) |
           (builtin->changes_list ? EFFECT_CHANGES_SHARED : 0) |
           (builtin->is_random ? EFFECT_RANDOM : 0) |
           (overload->result.type == &type_void ? EFFECT_OTHER : 0) |
           (takes_array ? EFFECT_TAKES_WHOLE_ARRAY : 0);
}

static unsigned callee_effects(const struct symbol *function)
{
    // Blockly promises the order of a procedure's output, as it does that of its changes.
    bool is_ordered = function->is_standard && function->effects & EFFECT_PRINTS;
    return function->effects | (is_ordered ? EFFECT_CHANGES_SHARED : 0) |
           (function->is_summarised ? 0 : EFFECT_OTHER);
}

static unsigned operand_effects(const struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        if (node_changes(node, i))
            return EFFECT_WRITES;
    }
    return 0;
}

static bool is_global(const struct node *name)
{
    return name->symbol && name->symbol->is_global;
}

unsigned node_effects(const struct node *node)
{
    switch (node->kind) {
    case NODE_NAME:
        return is_global(node) || (node->symbol && node->type->kind == TYPE_LIST)
                   ? EFFECT_READS_SHARED
                   : 0;
    case NODE_ASSIGN:
        return EFFECT_WRITES | (is_global(assign_target(node)) ? EFFECT_CHANGES_SHARED : 0);
    case NODE_CALL:
        return builtin_effects(node) | operand_effects(node);
    case NODE_INVOKE:
        return callee_effects(node_callee(node)) | operand_effects(node);
    case NODE_RAW:
        return EFFECT_OTHER | operand_effects(node);
    case NODE_PRINT:
    case NODE_PRINT_ARRAYS:
    case NODE_PRINT_FORMAT:
        return EFFECT_PRINTS;
    case NODE_LAUNCH:
    case NODE_PARALLEL:
    case NODE_PATTERN:
    case NODE_FILL_RANDOM:
        return EFFECT_USES_DEVICE | operand_effects(node);
    default:
        return 0;
    }
}

bool node_has_effect(const struct node *node)
{
    return node_effects(node) & ~(EFFECT_READS_SHARED | EFFECT_TAKES_WHOLE_ARRAY);
}

bool is_same_value(const struct node *a, const struct node *b)
{
    if (a->kind != b->kind || a->type != b->type || a->op != b->op || a->symbol != b->symbol ||
        a->value != b->value || node_count(a) != node_count(b) || a->builtin != b->builtin ||
        a->member != b->member || node_has_effect(a) || a->kind == NODE_BOOLEAN ||
        a->kind == NODE_TEXT)
        return false;
    if ((a->kind == NODE_SWIZZLE && !text_equal(a->text, b->text)) ||
        a->cast.is_lanewise != b->cast.is_lanewise || a->cast.saturates != b->cast.saturates ||
        a->cast.rounding != b->cast.rounding)
        return false;
    if (a->kind == NODE_QUERY)
        return a->query == b->query && query_array(a)->symbol == query_array(b)->symbol;
    bool is_same = true;
    for (size_t i = 0; is_same && i < node_count(a); i++)
        is_same = is_same_value(node_at(a, i), node_at(b, i));
    return is_same;
}

bool node_has_barrier(const struct node *node)
{
    return node_effects(node) & EFFECT_BARRIER;
}

bool node_uses_device(const struct node *node)
{
    return node_effects(node) & EFFECT_USES_DEVICE;
}

// What a function writes is its own, or else an argument, which node_changes finds at each call.
static void add_to_summary(struct node *node, void *context)
{
    struct symbol *function = context;
    function->effects |= node_effects(node) & ~EFFECT_WRITES;
    enum variance variance = node->kind == NODE_INVOKE ? node_callee(node)->variance
                             : node->kind == NODE_CALL ? node->builtin->variance
                                                       : SAME_IN_LAUNCH;
    if (variance > function->variance)
        function->variance = variance;
}

void summarise_function(struct symbol *function)
{
    node_walk(function->definition, add_to_summary, function);
    function->is_summarised = true;
}
