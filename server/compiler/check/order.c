// C works out operands in any order, and compilers differ. That shows only if one operand changes
// what another uses, or if two print.
#include "compiler/check/checker.h"

#include <stdlib.h>

struct change {
    const struct symbol *root;
    const struct node *place;
    bool is_variable; // as opposed to what an array or a pointer leads to
    bool is_stepped;  // by an assignment, which unlike a call may end after those around it
    bool is_assigned; // a whole variable, where C leaves a clash undefined
};

// Each change is held against all the other operands.
enum { MAX_STEPS = 50000000 };

// Of a node and all under it.
struct summary {
    size_t first_change, change_end; // in the list of all changes
    size_t size;                     // in nodes
    unsigned effects;
};

struct order {
    struct checker *checker;
    struct list changes; // of struct change, operands before their owner
    size_t steps;
};

static void note_changes(struct order *order, const struct node *node)
{
    struct arena *arena = order->checker->arena;
    // Raw text only may change what it names.
    for (size_t i = 0; node->kind != NODE_RAW && i < node_count(node); i++) {
        const struct symbol *root = node_changes(node, i) ? place_root(node_at(node, i)) : NULL;
        if (!root)
            continue;
        struct change *change = arena_alloc(arena, sizeof *change);
        change->root = root;
        change->place = node_at(node, i);
        change->is_stepped = node->kind == NODE_ASSIGN;
        change->is_assigned = change->is_stepped && node_at(node, i)->kind == NODE_NAME;
        change->is_variable = change->is_assigned || type_is_storable(root->type);
        list_add(arena, &order->changes, change);
    }
}

void require_repeatable(struct checker *checker, struct node *value)
{
    if (node_contains(value, node_has_effect))
        report_error(checker->diagnostics, value->origin, "wrong-place",
                     "This size is needed twice, so it cannot come straight from a call. Store it "
                     "in a variable first.");
}

static bool is_innermost_field(const struct node *node)
{
    return node->kind == NODE_MEMBER && node->type->kind != TYPE_RECORD;
}

static bool is_other_field(const struct node *node, const struct change *change)
{
    return is_innermost_field(node) && is_innermost_field(change->place) &&
           node->member != change->place->member;
}

static bool target_reads(const struct node *target, const struct change *change);

static bool reads(const struct node *node, const struct change *change, bool is_bare)
{
    if (is_other_field(node, change))
        return target_reads(node, change);
    // A bare array is only an address, and its size never changes.
    if (node->kind == NODE_QUERY || node->kind == NODE_NAME)
        return (!is_bare || change->is_variable) && node->symbol == change->root;
    bool found = false;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = reads(node_at(node, i), change, false);
    return found;
}

// A place that is set is not read, but what leads to it is.
static bool target_reads(const struct node *target, const struct change *change)
{
    if (target->kind == NODE_NAME || target->kind == NODE_POINTEE)
        return change->is_assigned && reads(target, change, false);
    bool found = node_count(target) > 0 && target_reads(access_base(target), change);
    for (size_t i = ACCESS_INDICES; !found && i < node_count(target); i++)
        found = reads(node_at(target, i), change, false);
    return found;
}

// A change by this operand that another operand could see, or null.
static const struct change *find_conflict(const struct order *order, const struct node *node,
                                          size_t operand, const struct summary *summary)
{
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *other = node_at(node, i);
        bool is_target = node->kind == NODE_ASSIGN && node->op == OP_NONE && i == ASSIGN_TARGET;
        for (size_t j = summary->first_change; i != operand && j < summary->change_end; j++) {
            const struct change *change = order->changes.items[j];
            bool is_only_path = is_target || (i == ACCESS_BASE && is_other_field(node, change));
            if (is_only_path ? target_reads(other, change) : reads(other, change, true))
                return change;
            if (is_target && change->is_stepped && is_same_value(other, change->place))
                return change;
        }
    }
    return NULL;
}

static bool others_use_shared(const struct node *node, const struct summary *operands,
                              size_t operand)
{
    for (size_t i = node->kind == NODE_ASSIGN && node->op == OP_NONE; i < node_count(node); i++) {
        if (i != operand && operands[i].effects & (EFFECT_READS_SHARED | EFFECT_CHANGES_SHARED))
            return true;
    }
    return false;
}

static bool has_free_order(const struct node *node)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return node->op != OP_COMMA &&
               (operator_info(node->op)->family != FAMILY_LOGIC || node->type->kind == TYPE_VECTOR);
    case NODE_CHOICE:
        return choice_condition(node)->type->kind == TYPE_VECTOR;
    case NODE_JOIN:
        // Its parts go from left to right, but Blockly may turn a list into text only at the end.
        node_foreach (const struct node *part, node) {
            if (part->type->kind == TYPE_LIST)
                return true;
        }
        return false;
    case NODE_CALL:
    case NODE_INVOKE:
    case NODE_ELEMENT:
    case NODE_MEMBER:
    case NODE_VECTOR:
    case NODE_NEW_RECORD:
    case NODE_LAUNCH:
    case NODE_ASSIGN:
    case NODE_PRINT:
    case NODE_PRINT_FORMAT:
        return true;
    default:
        return false;
    }
}

static bool can_afford(struct order *order, const struct node *node, size_t steps)
{
    if (order->steps <= MAX_STEPS && order->steps + steps > MAX_STEPS)
        report_error(
            order->checker->diagnostics, node->origin, "too-large",
            "This block changes too many things at once to follow. Split it into statements.");
    order->steps += steps;
    return order->steps <= MAX_STEPS;
}

static void check_operands(struct order *order, const struct node *node,
                           const struct summary *operands, size_t size)
{
    size_t printers = 0;
    bool has_conflict = false;
    bool is_unsound = false; // undefined in C, or unlike Blockly, which goes from left to right
    for (size_t i = 0; i < node_count(node); i++) {
        const struct summary *summary = &operands[i];
        size_t changes = summary->change_end - summary->first_change;
        if (!can_afford(order, node, changes * (size - summary->size)))
            return;
        printers += (summary->effects & EFFECT_PRINTS) != 0;
        const struct change *conflict = changes > 0 ? find_conflict(order, node, i, summary) : NULL;
        has_conflict |= conflict != NULL;
        is_unsound |= conflict && conflict->is_assigned;
        is_unsound |=
            summary->effects & EFFECT_CHANGES_SHARED && others_use_shared(node, operands, i);
    }
    if (is_unsound || has_conflict || printers > 1)
        (is_unsound ? report_error : report_warning)(
            order->checker->diagnostics, node->origin, "evaluation-order",
            "The result depends on which part of this block is worked out first, and that is not "
            "fixed. Store one part in a variable before it.");
}

static struct summary check_order(struct order *order, const struct node *node)
{
    struct summary all = {
        .first_change = order->changes.count,
        .size = 1,
        .effects = node_effects(node),
    };
    struct summary *operands = node_count(node) > 0 && has_free_order(node)
                                   ? require_memory(calloc(node_count(node), sizeof *operands))
                                   : NULL;
    for (size_t i = 0; i < node_count(node); i++) {
        struct summary operand = check_order(order, node_at(node, i));
        all.size += operand.size;
        all.effects |= operand.effects;
        if (operands)
            operands[i] = operand;
    }
    if (operands)
        check_operands(order, node, operands, all.size);
    free(operands);
    note_changes(order, node);
    all.change_end = order->changes.count;
    return all;
}

void check_evaluation_order(struct checker *checker, struct node *code)
{
    check_order(&(struct order){.checker = checker}, code);
}
