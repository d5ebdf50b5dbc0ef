// Judges whether many work-items change one element. divergence.c brings it the assignments.
#include "compiler/check/checker.h"

unsigned axes_of(const struct node *shape)
{
    int rank = shape->type->kind == TYPE_SHAPE ? shape->type->rank : 0;
    unsigned axes = 0;
    for (int axis = 0; axis < rank; axis++) {
        const struct node *size =
            shape->kind == NODE_SHAPE ? node_at(shape, (size_t)(rank - 1 - axis)) : shape;
        axes |= size->is_constant && size->value <= 1 ? 0 : 1U << axis;
    }
    return axes;
}

static bool mentions(const struct node *node, const struct node *element)
{
    bool found = is_same_value(node, element);
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = mentions(node_at(node, i), element);
    return found;
}

static bool counts(const struct node *assignment)
{
    const struct node *value = assign_value(assignment);
    return assignment->op == OP_NONE ? value->op == OP_ADD && operation_right(value)->is_constant
                                     : assignment->op == OP_ADD && value->is_constant;
}

// Why the element is shared, or null if it does not seem to be.
static const char *describe_sharing(const struct device_body *code, const struct node *assignment,
                                    struct control control)
{
    const struct node *target = assign_target(assignment);
    const struct node *value = assign_value(assignment);
    bool accumulates = assignment->op != OP_NONE || mentions(value, target);
    if (control.picks_one) {
        bool is_one_a_group =
            control.sources != 0 && (control.sources & ~FROM_IDS) == 0 && code->has_several_groups;
        return is_one_a_group && accumulates && variance_of(target) == SAME_IN_LAUNCH
                   ? " The test leaves one in every group."
                   : NULL;
    }
    // Raising a flag is sound, since every writer stores the same; so may be a store under a test.
    if (variance_of(target) != DIFFERS_PER_ITEM)
        return accumulates || (control.variance != DIFFERS_PER_ITEM &&
                               variance_of(value) == DIFFERS_PER_ITEM)
                   ? ""
                   : NULL;
    unsigned sources = sources_of_address(target);
    if (!accumulates)
        return NULL;
    if (sources & FROM_DATA)
        return sources == FROM_DATA && counts(assignment)
                   ? " Its index comes from data, in which a value can occur twice."
                   : NULL;
    // A group may be flat, so local memory can leave a dimension out.
    return place_space(target) == SPACE_GLOBAL && code->axes & ~sources
               ? " Its index leaves out one of their dimensions."
               : NULL;
}

void check_shared_write(struct checker *checker, const struct device_body *code,
                        const struct node *assignment, struct control control)
{
    const char *reason = code->is_alone ? NULL : describe_sharing(code, assignment, control);
    if (reason)
        warn_about(
            checker, assignment, "shared-write",
            code->is_threads
                ? "Many cores change this one element of “%s” at the same time, so changes get "
                  "lost.%s Use “change” on a variable from outside the loop, or give each its own "
                  "element."
                : "Many work-items change this one element of “%s” at the same time, so changes "
                  "get lost.%s Use an atomic block or a reduction, or give each its own element.",
            place_root(assign_target(assignment))->name, reason);
}
