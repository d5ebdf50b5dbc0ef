// Warns before a run of two mistakes that a run often hides: a barrier that only some of a group
// reach, and an element that many work-items write.
#include "compiler/check/checker.h"

struct reporter {
    struct checker *checker;
    const struct device_body *code;
};

static void check_copy(const struct reporter *reporter, const struct node *node)
{
    bool is_group_copy = node->kind == NODE_CALL && node->builtin->rule == RULE_GROUP_COPY;
    if (is_group_copy && variance_of(node) == DIFFERS_PER_ITEM && !reporter->code->is_alone)
        warn_about(reporter->checker, node, "barrier-divergence",
                   "The whole group makes one copy, so all its work-items must give the same "
                   "values here. Use the group’s id, not the work-item’s.");
    else if (node->kind == NODE_DECLARE && node->symbol->type == &type_copy &&
             !node->symbol->is_read)
        warn_about(reporter->checker, node, "unfinished-transfer",
                   "Nothing waits for this copy, so it may never end. Add a “wait for copy” "
                   "block, or use “start copy again” for one that has a name already.");
}

// Looks through one statement, without its bodies.
static void check_barriers(void *context, const struct node *node, struct control control,
                           bool some_returned)
{
    const struct reporter *reporter = context;
    node_foreach (struct node *operand, node) {
        if (operand->kind != NODE_SEQUENCE)
            check_barriers(context, operand, control, some_returned);
    }
    if (!reporter->code->is_parallel_loop)
        check_copy(reporter, node);
    if (!node_has_barrier(node))
        return;
    if (reporter->code->is_parallel_loop)
        report_error(reporter->checker->diagnostics, node->origin, "wrong-place",
                     "A parallel loop has no groups of its own for a barrier to wait for. Use a "
                     "kernel block, or split the loop in two.");
    else if (control.variance == DIFFERS_PER_ITEM && !reporter->code->is_alone)
        warn_about(reporter->checker, node, "barrier-divergence",
                   "Some work-items of a group may %s, and the others would wait "
                   "for them or go wrong. Let all of them reach it, and put the test around "
                   "the blocks before and after it.",
                   some_returned ? "stop before this barrier" : "skip this barrier");
}

static void check_store(void *context, const struct node *assignment, struct control control)
{
    const struct reporter *reporter = context;
    // Each work-item may pass a function other arguments.
    if (!reporter->code->is_function)
        check_shared_write(reporter->checker, reporter->code, assignment, control);
}

void check_divergence(struct checker *checker, const struct device_body *code)
{
    struct reporter reporter = {checker, code};
    analyse_uniformity(code->body, code->is_threads,
                       &(struct uniformity_listener){check_barriers, check_store, &reporter});
}
