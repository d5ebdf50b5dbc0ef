// Blocks that advise the device's compiler.
#include "compiler/check/checker.h"

// Compilers slow down badly beyond this.
enum { MAX_UNROLL = 1024 };

// False after a report.
static bool check_hint_value(struct checker *checker, struct node *node)
{
    if (node_count(node) == 0) {
        if (node->named_type->kind == TYPE_RECORD)
            refuse(checker, node, "type-mismatch", "Choose a number or a vector type.");
        return type_is_numeric(node->named_type);
    }
    if (check_shape(checker, hint_group(node)) == 0)
        return false;
    bool is_fixed = fix_shape(checker, hint_group(node));
    if (!is_fixed)
        refuse(checker, node, "not-constant",
               "This needs a fixed size above 0, from numbers and constants.");
    return is_fixed;
}

void check_hint(struct checker *checker, struct node *node)
{
    if (!checker->here.is_kernel_top)
        refuse(
            checker, node, "wrong-place",
            "This block describes a kernel. Put it directly in one, outside any loop or branch.");
    else if (node_hint(checker->here.kernel, node->hint) != node)
        refuse(checker, node, "duplicate-name", "This kernel already has such a block. Keep one.");
    else if (check_hint_value(checker, node))
        return;
    discard(checker, node);
}

void check_unroll(struct checker *checker, struct node *node)
{
    struct node *body = unroll_body(node);
    check_inner_body(checker, body, false);
    if (node_count(body) != 1 ||
        !(node_is_loop(node_first(body)) || node_first(body)->kind == NODE_ERROR))
        refuse(checker, node, "wrong-place", "Put one loop in this block, and nothing beside it.");
    if (node_count(node) == 1)
        return;
    struct node *times = unroll_times(node);
    check_whole_number(checker, times);
    if (times->type != &type_error &&
        !(times->is_constant && times->value >= 1 && times->value <= MAX_UNROLL))
        refuse(checker, times, "not-constant",
               "This needs a fixed number from 1 to %d, made of numbers and constants.",
               MAX_UNROLL);
    make_integer_constant(checker, times);
}
