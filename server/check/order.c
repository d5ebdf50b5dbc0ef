// C works out operands in any order, and compilers differ. That shows only if one operand changes
// an array that another uses, or if two print.
#include "check/checker.h"

struct effects {
    struct arena *arena;
    struct list written; // arrays
    bool has_output;
    bool has_call;
    bool reads_shared;
    bool changes_shared;
};

bool reads_shared(const struct node *node)
{
    if (node->kind == NODE_INVOKE)
        return node_at(node, 0)->symbol->reads_shared;
    return node->kind == NODE_NAME && node->symbol &&
           (node->symbol->is_global || node->type->kind == TYPE_LIST);
}

bool changes_shared(const struct node *node)
{
    if (node->kind == NODE_INVOKE) {
        // Blockly promises the order of a procedure's output too.
        const struct symbol *callee = node_at(node, 0)->symbol;
        return callee->changes_shared || (callee->is_standard && callee->has_output);
    }
    if (node->kind == NODE_ASSIGN)
        return node_at(node, 0)->symbol && node_at(node, 0)->symbol->is_global;
    return node->kind == NODE_CALL && node->builtin->changes_list;
}

static void collect_effects(struct node *node, void *context)
{
    struct effects *effects = context;
    effects->reads_shared |= reads_shared(node);
    effects->changes_shared |= changes_shared(node);
    const struct node *target = node_atomic_target(node);
    if (target && node_target(target))
        list_add(effects->arena, &effects->written, node_target(target));
    effects->has_call |=
        node->kind == NODE_INVOKE || (node->kind == NODE_CALL && node_count(node) == 0);
    if (node->kind != NODE_INVOKE)
        return;
    effects->has_output |= node_at(node, 0)->symbol->has_output;
    for (size_t i = 1; i < node_count(node); i++) {
        if (node_parameter(node, i)->is_written)
            list_add(effects->arena, &effects->written, node_at(node, i)->symbol);
    }
}

static struct effects effects_of(struct checker *checker, struct node *node)
{
    struct effects effects = {.arena = checker->arena};
    node_walk(node, collect_effects, &effects);
    return effects;
}

void require_repeatable(struct checker *checker, struct node *value)
{
    if (effects_of(checker, value).has_call)
        report_error(checker->diagnostics, value->origin, "wrong-place",
                     "This size is needed twice, so it cannot come straight from a call. Store it "
                     "in a variable first.");
}

static bool reads_elements(const struct node *node, const struct symbol *array, bool is_bare)
{
    // A bare array is only an address, and its size never changes.
    if (node->kind == NODE_QUERY || node->kind == NODE_NAME)
        return !is_bare && node->symbol == array;
    bool reads = false;
    for (size_t i = 0; !reads && i < node_count(node); i++)
        reads = reads_elements(node_at(node, i), array, false);
    return reads;
}

static bool conflicts(const struct node *node, size_t operand, const struct effects *effects)
{
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *other = node_at(node, i);
        // An element that is set is not read, but its indices are.
        bool is_target = node->kind == NODE_ASSIGN && node->op == OP_NONE && i == 0;
        for (size_t j = 0; i != operand && j < effects->written.count; j++) {
            for (size_t k = 1; is_target && k < node_count(other); k++) {
                if (reads_elements(node_at(other, k), effects->written.items[j], false))
                    return true;
            }
            if (!is_target && reads_elements(other, effects->written.items[j], true))
                return true;
        }
    }
    return false;
}

static bool others_use_shared(struct checker *checker, const struct node *node, size_t operand)
{
    for (size_t i = node->kind == NODE_ASSIGN && node->op == OP_NONE; i < node_count(node); i++) {
        struct effects effects =
            i == operand ? (struct effects){0} : effects_of(checker, node_at(node, i));
        if (effects.reads_shared || effects.changes_shared)
            return true;
    }
    return false;
}

static bool has_free_order(const struct node *node)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return operator_info(node->op)->family != FAMILY_LOGIC;
    case NODE_JOIN:
        // Its parts go from left to right, but Blockly may turn a list into text only at the end.
        for (size_t i = 0; i < node_count(node); i++) {
            if (node_at(node, i)->type->kind == TYPE_LIST)
                return true;
        }
        return false;
    case NODE_CALL:
    case NODE_INVOKE:
    case NODE_ELEMENT:
    case NODE_ASSIGN:
    case NODE_PRINT:
    case NODE_PRINT_FORMAT:
        return true;
    default:
        return false;
    }
}

// Returns whether there is a call or an atomic under `node`; without one there is nothing to check.
static bool check_order(struct checker *checker, struct node *node)
{
    size_t printers = 0;
    bool has_conflict = false;
    bool would_differ = false; // from Blockly, which goes from left to right
    bool may_act = node->kind == NODE_INVOKE || node_atomic_target(node);
    for (size_t i = 0; i < node_count(node); i++) {
        if (!check_order(checker, node_at(node, i)))
            continue;
        may_act = true;
        if (has_free_order(node)) {
            struct effects effects = effects_of(checker, node_at(node, i));
            printers += effects.has_output;
            has_conflict |= conflicts(node, i, &effects);
            would_differ |= effects.changes_shared && others_use_shared(checker, node, i);
        }
    }
    if (would_differ || has_conflict || printers > 1)
        (would_differ ? report_error : report_warning)(
            checker->diagnostics, node->origin, "evaluation-order",
            "The result depends on which part of this block is worked out first, and that is not "
            "fixed. Store one part in a variable before it.");
    return may_act;
}

void check_evaluation_order(struct checker *checker, struct node *code)
{
    check_order(checker, code);
}
