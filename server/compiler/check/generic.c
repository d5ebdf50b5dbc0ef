// Finds the number or vector type that a call's signature stands for.
#include "compiler/check/checker.h"

static const struct slot *slot_at(const struct node *call, size_t index)
{
    return &call->overload->parameters[index];
}

// The narrowest type that holds all generic arguments. Nothing is promoted to int.
static const struct type *join_numbers(const struct node *call)
{
    const struct type *joined = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < node_count(call); i++) {
            const struct node *argument = node_at(call, i);
            if (slot_at(call, i)->kind != SLOT_GENERIC || !type_is_number(argument->type) ||
                argument->type->is_open != pass)
                continue;
            bool adapts = pass == 1 && joined &&
                          (joined->kind == TYPE_REAL ||
                           (argument->type == &type_open_integer && argument->is_constant &&
                            type_holds(joined, argument->value)));
            const struct type *type = adapts ? joined : default_type(argument);
            joined = joined && joined != type ? type_common(joined, type) : type;
        }
    }
    return joined;
}

// A place or a pointer settles the type, since it cannot be converted. Next comes any vector.
static const struct type *settled_type(const struct node *call)
{
    const struct type *vector = NULL;
    for (size_t i = 0; i < node_count(call); i++) {
        const struct slot *slot = slot_at(call, i);
        const struct type *type = node_at(call, i)->type;
        bool is_vector = type->kind == TYPE_VECTOR;
        if (slot->kind == SLOT_GENERIC && (slot->is_pointer || slot->is_written))
            return slot->is_pointer ? type->element : type;
        if (slot->kind == SLOT_GENERIC && !vector && is_vector)
            vector = type;
    }
    return vector;
}

// A load has no generic argument. Its pointer gives the lane, and its entry their number.
static const struct type *loaded_type(const struct node *call)
{
    size_t last = node_count(call) - 1;
    const struct type *lane =
        slot_at(call, last)->kind == SLOT_HALF ? &type_float : node_at(call, last)->type->element;
    const struct type *type = type_vector(lane, __builtin_ctz(call->overload->lane_counts));
    return type ? type : &type_void;
}

static void choose_overload(struct node *call, const struct type *lane)
{
    call->overload = builtin_overload(call->builtin, lane->kind);
    for (size_t i = call->builtin->overloads.count; i-- > 0;) {
        if (overload_admits(call->builtin->overloads.items[i], lane))
            call->overload = call->builtin->overloads.items[i];
    }
}

static bool admits_lanes(const struct overload *overload, int lanes)
{
    return overload->lane_counts == 0 || overload->lane_counts >> lanes & 1;
}

// "2, 3 or 4"
static const char *list_lane_counts(struct checker *checker, unsigned counts)
{
    const char *list = NULL;
    for (int lanes = 1; lanes <= MAX_LANES; lanes++) {
        if (!(counts >> lanes & 1))
            continue;
        list = !list ? arena_printf(checker->arena, "%d", lanes)
               : counts >> lanes == 1
                   ? translate_printf(checker->diagnostics, "%s or %d", list, lanes)
                   : arena_printf(checker->arena, "%s, %d", list, lanes);
    }
    return list;
}

static void refuse_generic(struct checker *checker, struct node *call, const struct type *type)
{
    const struct overload *overload = call->overload;
    struct buffer wanted = {0};
    list_foreach (const struct overload *each, &call->builtin->overloads) {
        for (size_t j = 0; j < each->lane_types.count; j++)
            buffer_printf(&wanted, "%s%s", wanted.length > 0 ? ", " : "",
                          ((const struct type *)each->lane_types.items[j])->name);
    }
    if (wanted.length == 0)
        buffer_add_text(&wanted, translate(checker->diagnostics,
                                           overload->generic_kind == TYPE_INTEGER ? "whole numbers"
                                           : overload->generic_kind == TYPE_REAL  ? "reals"
                                                                                  : "numbers"));
    const char *types = buffer_move(&wanted, checker->arena);
    if (overload->lane_counts > 2)
        types = translate_printf(checker->diagnostics, "%s with %s lanes", types,
                                 list_lane_counts(checker, overload->lane_counts));
    refuse(checker, call, "type-mismatch", "“%s” works on %s, but %s. %s", call->builtin->name,
           types,
           type == &type_void ? "its pointer does not lead to numbers"
                              : translate_printf(checker->diagnostics, "it is given %s",
                                                 type_phrase(checker->diagnostics, type)),
           call->builtin->rule == RULE_ATOMIC
               ? "Change the array’s type, or add fractions up with a reduction."
               : "Change its type, or put it in an “as” block.");
}

static const struct type *find_generic(struct checker *checker, struct node *call)
{
    bool has_generic = false;
    for (size_t i = 0; i < node_count(call); i++) {
        struct node *argument = node_at(call, i);
        const struct slot *slot = slot_at(call, i);
        has_generic |= slot->kind == SLOT_GENERIC;
        if (slot->kind == SLOT_GENERIC && !slot->is_pointer && !type_is_numeric(argument->type)) {
            refuse_type(checker, argument, "a number");
            return &type_error;
        }
    }
    const struct type *type = has_generic ? settled_type(call) : loaded_type(call);
    bool can_convert = type == NULL;
    if (!type)
        type = join_numbers(call);
    choose_overload(call, type_lane(type));

    const struct overload *overload = call->overload;
    bool would_truncate = type->kind == TYPE_REAL && overload->generic_kind == TYPE_INTEGER;
    if (can_convert && !would_truncate && !overload_admits(overload, type))
        type = overload->lane_types.count > 0 ? overload->lane_types.items[0] : &type_double;
    if (overload_admits(overload, type_lane(type)) && admits_lanes(overload, type_lanes(type)))
        return type;
    refuse_generic(checker, call, type);
    return &type_error;
}

const struct type *generic_slot_type(const struct node *call, enum slot_kind kind,
                                     const struct type *generic)
{
    const struct type *lane = type_lane(generic);
    int lanes = type_lanes(generic);
    int picked = type_lanes(node_last(call)->type);
    if (kind == SLOT_PICKS || kind == SLOT_PICKED)
        lanes = picked == 1 || picked == 3 ? lanes : picked;
    switch (kind) {
    case SLOT_LANE:
        return lane;
    case SLOT_HALF:
        return &type_ushort;
    case SLOT_INTN:
        return type_vector(&type_int, lanes);
    case SLOT_REALN:
        return type_vector(type_number(TYPE_REAL, lane->bits, true), lanes);
    case SLOT_UNSIGNED:
    case SLOT_PICKS:
        return type_vector(type_number(TYPE_INTEGER, lane->bits, false), lanes);
    case SLOT_WIDER:
        return type_vector(type_number(TYPE_INTEGER, 2 * lane->bits, lane->is_signed), lanes);
    case SLOT_TEST:
        return lanes == 1 ? &type_bool : type_mask(generic);
    case SLOT_MASK:
        return type_mask(generic);
    default:
        return type_vector(lane, lanes);
    }
}

static void fit_argument(struct checker *checker, struct node *argument, const struct slot *slot,
                         const struct type *type)
{
    const struct type *given = slot->is_pointer ? argument->type->element : argument->type;
    bool is_mask = slot->kind == SLOT_MASK && type_lane(given)->kind == TYPE_INTEGER &&
                   !given->is_open && type_mask(given) == type;
    if (given == type || is_mask)
        return;
    if (slot->is_pointer || slot->is_written)
        refuse(checker, argument, "type-mismatch",
               slot->kind == SLOT_HALF ? "This holds %s, but the block needs %s here, which keeps "
                                         "the 16 bits of each half."
                                       : "This holds %s, but the block needs %s here.",
               given->name, type->name);
    else if (slot->kind == SLOT_MASK && given == &type_bool && type_is_number(type))
        convert(checker, argument, type);
    else
        fit_value(checker, argument, type);
}

const struct type *bind_generic(struct checker *checker, struct node *call)
{
    const struct type *generic = find_generic(checker, call);
    for (size_t i = 0; generic != &type_error && i < node_count(call); i++) {
        const struct slot *slot = slot_at(call, i);
        if (slot->kind < SLOT_GENERIC || slot->kind >= SLOT_ARRAY)
            continue;
        fit_argument(checker, node_at(call, i), slot, generic_slot_type(call, slot->kind, generic));
        if (node_at(call, i)->type == &type_error)
            return &type_error;
    }
    return generic;
}
