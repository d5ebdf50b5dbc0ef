// Calls of built-in functions, against their signatures.
#include "compiler/check/checker.h"

// Whether every argument and the result are one generic number, which may then stay open.
static bool is_plain(const struct node *call)
{
    const struct overload *overload = call->overload;
    bool plain = overload->result.kind == SLOT_GENERIC && !call->builtin->is_exact &&
                 overload->lane_types.count == 0 && overload->lane_counts == 0;
    for (size_t i = 0; plain && i < node_count(call); i++) {
        const struct slot *slot = &overload->parameters[i];
        plain = slot->kind == SLOT_GENERIC && !slot->is_written && !slot->is_pointer &&
                type_is_number(node_at(call, i)->type);
    }
    return plain;
}

static void type_plain_call(struct checker *checker, struct node *node)
{
    struct node joined = *call_argument(node, 0); // stands for the arguments so far
    bool has_negative = false;
    node_foreach (const struct node *argument, node) {
        const struct type *type = joint_type(&joined, argument);
        has_negative |= may_be_negative(argument);
        if (type != &type_open_integer)
            joined = (struct node){.type = type};
        else if (default_type(argument) != &type_int)
            joined = *argument;
    }
    // As in a comparison, -1 stays below every uint.
    const struct type *type = joined.type == &type_uint && has_negative ? &type_long : joined.type;
    node->overload = builtin_overload(node->builtin, type->kind);
    share_type(checker, node, 0,
               node->overload->generic_kind == type->kind ? type : &type_open_real);
}

static void check_argument(struct checker *checker, struct node *argument, const struct slot *slot)
{
    if (slot->kind == SLOT_KERNEL) {
        scope_bind_routine(checker, argument, ROLE_KERNEL);
    } else if (slot->kind == SLOT_SHAPE) {
        check_shape(checker, argument);
    } else if (slot->kind == SLOT_INDEX) {
        check_whole_number(checker, argument);
    } else if (slot->kind == SLOT_FIXED) {
        check_value(checker, argument, slot->type);
    } else {
        check_expression(checker, argument);
    }

    if (slot_is_place(slot) && require_addressable(checker, argument))
        require_changeable(checker, argument);
    else if (slot->is_pointer)
        require_pointer(checker, argument);
    if (slot->is_written && argument->type != &type_error &&
        place_space(argument) == SPACE_CONSTANT)
        refuse_constant_memory(checker, argument);
}

// Null if the rule holds.
static const char *describe_breach(const struct node *call)
{
    const struct node *first = node_count(call) > 0 ? call_argument(call, 0) : call;
    const struct type *type = first->type;
    enum space space = place_space(first);
    switch (call->builtin->rule) {
    case RULE_ATOMIC:
        return space != SPACE_PRIVATE
                   ? NULL
                   : "Only this work-item sees that value, so it needs no atomic "
                     "block. Use “change”.";
    case RULE_GROUP_COPY: {
        enum space source = place_space(call_argument(call, 1));
        bool crosses = (space == SPACE_LOCAL && source == SPACE_GLOBAL) ||
                       (space == SPACE_GLOBAL && source == SPACE_LOCAL);
        return crosses ? NULL : "A group copies from global to local memory, or the other way.";
    }
    case RULE_GLOBAL:
        return space == SPACE_GLOBAL ? NULL : "This block works only on global memory.";
    case RULE_READS_IMAGE:
        return !type->is_writable ? NULL
                                  : "A kernel either reads an image or writes it. Take a second "
                                    "image for reading.";
    case RULE_3D_IMAGE:
        return type->rank == 3 ? NULL : "Only a 3D image has a depth.";
    case RULE_PICTURE: {
        int lanes = type_lanes(type->element);
        bool fits = type->rank == 2 ? lanes != 2 && lanes <= 4 : type->rank == 3 && lanes == 1;
        return fits && type_is_numeric(type->element)
                   ? NULL
                   : "A picture is a matrix of numbers or of vectors with 3 or 4 lanes, or a 3D "
                     "array of numbers whose last size is 3 or 4.";
    }
    default:
        return NULL;
    }
}

static void check_rule(struct checker *checker, struct node *call)
{
    enum builtin_rule rule = call->builtin->rule;
    const char *breach = describe_breach(call);
    if (breach)
        refuse(checker, call, rule <= RULE_GLOBAL ? "wrong-place" : "type-mismatch", "%s", breach);
    else if (rule == RULE_SET_UP)
        require_start(checker, call);
    checker->reads_images |= rule == RULE_READS_IMAGE;
    checker->device_is_used |= rule >= RULE_DEVICE;
}

static void type_call(struct checker *checker, struct node *node)
{
    if (is_plain(node)) {
        type_plain_call(checker, node);
        return;
    }
    const struct type *generic = node->overload->is_generic ? bind_generic(checker, node) : NULL;
    const struct type *container = bind_container(checker, node);
    const struct slot *result = &node->overload->result;
    if (generic == &type_error || container == &type_error)
        return;
    node->type = result->kind == SLOT_FIXED  ? result->type
                 : result->kind < SLOT_ARRAY ? generic_slot_type(node, result->kind, generic)
                                             : container_slot_type(result->kind, container);
    check_rule(checker, node);
}

void check_call(struct checker *checker, struct node *node)
{
    const struct overload *first = node->builtin->overloads.items[0];
    node->overload = first;
    if (!first->spelling[checker->here.side]) {
        reject(
            checker, node, "wrong-place", "%s",
            checker->here.side == SIDE_HOST
                ? "This block works only on the device. Move it into a kernel or a parallel loop."
                : "This block works only on the host. Move it out of the kernel or parallel loop.");
        return;
    }
    bool ok = true;
    for (size_t i = 0; i < node_count(node); i++) {
        struct node *argument = node_at(node, i);
        check_argument(checker, argument, &first->parameters[i]);
        ok &= first->parameters[i].kind == SLOT_KERNEL ? argument->symbol != NULL
                                                       : argument->type != &type_error;
    }
    if (ok && node->builtin->keeps_whole_numbers &&
        type_lane(call_argument(node, 0)->type)->kind == TYPE_INTEGER)
        node_replace(node, call_argument(node, 0));
    else if (ok)
        type_call(checker, node);
}
