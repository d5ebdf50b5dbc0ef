// What a trace records: each store, each read of memory, each test and each barrier. Values within
// an expression are left alone, since watching a product would keep it from being fused with a sum.
#include "compiler/instrument/instrument.h"

#include "compiler/instrument/probing.h"
#include "compiler/lang/place.h"

static void trace_node(struct prober *prober, struct node *node);

static void trace_operands(struct prober *prober, struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++)
        trace_node(prober, node_at(node, i));
}

static bool is_place(const struct node *node)
{
    if (node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE)
        return is_place(access_base(node));
    return node->kind == NODE_ELEMENT || node->kind == NODE_POINTEE ||
           (node->kind == NODE_NAME && node->symbol->role != ROLE_CONSTANT);
}

// Whether only its address tells which place it is, or other work-items can see it.
static bool is_memory(const struct node *place)
{
    if (place->kind == NODE_NAME)
        return place->symbol->space == SPACE_LOCAL;
    return place->kind == NODE_ELEMENT || place->kind == NODE_POINTEE || node_count(place) > 1 ||
           is_memory(access_base(place));
}

static bool can_record(const struct type *type)
{
    return type == &type_bool || (type_is_storable(type) && !type->is_open);
}

// Traces what is worked out on the way to a place, but not the place itself.
static void trace_path(struct prober *prober, struct node *place)
{
    bool goes_on = place->kind == NODE_MEMBER || place->kind == NODE_SWIZZLE;
    if (goes_on)
        trace_path(prober, access_base(place));
    trace_operands(prober, place, goes_on);
}

static void cast_pointer(struct prober *prober, struct node *node, const struct type *pointer)
{
    node_wrap(prober->lowering->arena, node, NODE_REPOINT, pointer);
    node->named_type = pointer->element;
}

static void record_pointer(struct prober *prober, struct site *site, struct node *pointer,
                           const struct type *type)
{
    site->space = type->space;
    site->has_address = true;
    node_replace(pointer,
                 make_address_probe(prober, site, node_detach(prober->lowering->arena, pointer)));
    cast_pointer(prober, pointer, type);
}

// The place becomes *(T *)bcl_at(&place). Lanes have no address, so their vector stands for them.
static void record_address(struct prober *prober, struct site *site, struct node *place)
{
    struct arena *arena = prober->lowering->arena;
    site->lane_mask = place->kind == NODE_SWIZZLE ? picked_lanes(place, ~0U) : 0;
    for (; place->kind == NODE_SWIZZLE; place = access_base(place))
        site->lanes = arena_printf(arena, ".%s%s", place->text, site->lanes ? site->lanes : "");
    const struct type *type = place->type;
    const struct type *pointer = type_pointer(arena, type, place_space(place));
    prober->lowering->origin = place->origin;
    node_replace(place, make_address(prober, node_detach(prober->lowering->arena, place)));
    record_pointer(prober, site, place, pointer);
    node_wrap(arena, place, NODE_POINTEE, type);
}

static void record_value(struct prober *prober, struct site *site, struct node *value)
{
    if (prober->probes->only_counts)
        return;
    if (site->type->kind == TYPE_POINTER) {
        record_pointer(prober, site, value, site->type);
    } else if (can_record(site->type)) {
        site->has_value = true;
        node_replace(value, make_probe(prober, site, "value", site->type,
                                       node_detach(prober->lowering->arena, value), NULL));
    }
}

static struct site *watch_place(struct prober *prober, enum probe_kind kind,
                                const struct node *owner, struct node *place)
{
    const char *name = place_name(prober->lowering->arena, place);
    trace_path(prober, place);
    struct site *site = add_site(prober, is_memory(place) ? kind : PROBE_SET, owner);
    site->name = name;
    site->type = place->type;
    if (place->type->kind == TYPE_RECORD && layout_split_element(place)) {
        // No pointer can lead to it, so its accessor records where it is.
        site->space = place_space(place);
        site->has_address = true;
        place->site = site;
    } else if (is_memory(place))
        record_address(prober, site, place);
    return site;
}

static void trace_assignment(struct prober *prober, struct node *node)
{
    trace_operands(prober, node, 1);
    if (assign_target(node)->kind == NODE_NAME && assign_target(node)->symbol->is_temporary)
        return;
    struct site *site = watch_place(prober, node->op == OP_NONE ? PROBE_WRITE : PROBE_UPDATE, node,
                                    assign_target(node));
    site->op = node->op;
    site->is_before_step = node->is_value && node->increment == INCREMENT_POSTFIX;
    // As a statement, x++ may as well be ++x.
    if (!node->is_value && node->increment)
        node->increment = INCREMENT_PREFIX;
    node->is_value = true;
    record_value(prober, site, node);
}

static struct site *trace_value(struct prober *prober, const struct node *owner, struct node *value,
                                enum probe_kind kind)
{
    trace_node(prober, value);
    struct site *site = add_site(prober, kind, owner);
    site->type = kind == PROBE_BRANCH ? &type_bool : value->type;
    if (can_record(site->type))
        record_value(prober, site, value);
    return site;
}

static void trace_declaration(struct prober *prober, struct node *node, bool stands_alone)
{
    struct symbol *symbol = node->symbol;
    if (node->kind == NODE_DECLARE && node_count(node) > 0 && !declared_value(node)->is_untraced) {
        trace_node(prober, declared_value(node));
        struct site *site = add_site(prober, PROBE_SET, node);
        site->name = symbol->name;
        site->type = symbol->type;
        record_value(prober, site, declared_value(node));
    }
    if (stands_alone && (node->kind == NODE_ARRAY || symbol->type->kind == TYPE_RECORD ||
                         symbol->space == SPACE_LOCAL))
        append_statement(prober, node, make_base_probe(prober, symbol));
}

static void trace_loop(struct prober *prober, struct node *node)
{
    size_t test = node->kind == NODE_WHILE ? 0 : 1;
    size_t first = node->kind == NODE_FOR;
    if (node_at(node, test)->is_untraced) {
        trace_operands(prober, node, 0);
        return;
    }
    if (node->kind == NODE_FOR && for_declaration(node)->kind == NODE_DECLARE)
        trace_declaration(prober, for_declaration(node), false);
    else
        first = 0;
    struct site *site = add_site(prober, PROBE_LOOP, node);
    site->type = &type_bool;
    prober->loop = site;
    trace_operands(prober, node, first);
    prober->loop = site->loop;
    record_value(prober, site, node_at(node, test));
}

static void trace_branches(struct prober *prober, struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        if (i % 2 == 0 && i + 1 < node_count(node) && !node_at(node, i)->is_untraced)
            trace_value(prober, node, node_at(node, i), PROBE_BRANCH);
        else
            trace_node(prober, node_at(node, i));
    }
}

// vloadn(i, p) becomes vloadn(0, p + i * n), so that one address says where it is.
static void trace_vector_move(struct prober *prober, struct node *call, bool is_store)
{
    struct lowering *lowering = prober->lowering;
    struct node *index = node_at(call, is_store);
    struct node *pointer = node_at(call, is_store + 1);
    const char *name = arena_printf(lowering->arena, "%s[…]", place_name(lowering->arena, pointer));
    const struct type *vector = is_store ? call_argument(call, 0)->type : call->type;
    const struct type *type = type_pointer(lowering->arena, vector->element, place_space(pointer));
    trace_operands(prober, call, 0);
    struct site *site = add_site(prober, is_store ? PROBE_WRITE : PROBE_READ, call);
    site->name = name;
    site->type = vector;
    struct node *start = make_operation(
        lowering, OP_ADD, pointer,
        make_operation(lowering, OP_MULTIPLY, make_conversion(lowering, index, &type_long),
                       make_number(lowering, vector->lanes, &type_long)));
    record_pointer(prober, site, start, type);
    node_set(call, is_store, make_number(lowering, 0, &type_int));
    node_set(call, is_store + 1, start);
    record_value(prober, site, is_store ? call_argument(call, 0) : call);
}

static void trace_barrier(struct prober *prober, struct node *barrier)
{
    const struct site *site = add_site(prober, PROBE_BARRIER, barrier);
    append_statement(prober, barrier, make_probe(prober, site, "step", &type_void, NULL, NULL));
}

static void trace_call(struct prober *prober, struct node *call)
{
    const char *name = call->builtin->name;
    if (text_equal(name, "vstore") || (text_starts_with(name, "vload") && !strstr(name, "half"))) {
        trace_vector_move(prober, call, text_equal(name, "vstore"));
    } else if (call->builtin->rule == RULE_ATOMIC) {
        trace_operands(prober, call, 1);
        record_value(prober, watch_place(prober, PROBE_ATOMIC, call, call_argument(call, 0)), call);
    } else {
        for (size_t i = 0; i < node_count(call); i++)
            (slot_is_place(&call->overload->parameters[i]) ? trace_path
                                                           : trace_node)(prober, node_at(call, i));
        if (call->builtin->is_barrier && call->type == &type_void)
            trace_barrier(prober, call);
    }
}

// The launch that follows does the printing.
static void trace_printing(struct prober *prober, struct node *node)
{
    struct node *values = make_sequence(prober->lowering, NULL, NULL);
    node_foreach (struct node *value, node) {
        if (!can_record(value->type))
            continue;
        trace_value(prober, node, value, PROBE_VALUE);
        node_add(prober->lowering->arena, values, value);
    }
    node_replace(node, values);
}

static void trace_raw(struct prober *prober, struct node *node)
{
    for (size_t i = 0; node->source && i < node_count(node); i++) {
        struct node *operand = node_at(node, i);
        // The text may change a place, or take its address.
        (is_place(operand) ? trace_path : trace_node)(prober, operand);
    }
}

static void trace_node(struct prober *prober, struct node *node)
{
    if (node->is_constant || node->is_untraced || node->kind == NODE_HINT)
        return;
    if (is_place(node) && can_record(node->type) && is_memory(node))
        record_value(prober, watch_place(prober, PROBE_READ, node, node), node);
    else if (node->kind == NODE_ADDRESS)
        trace_path(prober, address_place(node));
    else if (node->kind == NODE_ASSIGN)
        trace_assignment(prober, node);
    else if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY)
        trace_declaration(prober, node, true);
    else if (node->kind == NODE_WHILE || node->kind == NODE_DO || node->kind == NODE_FOR)
        trace_loop(prober, node);
    else if (node->kind == NODE_IF)
        trace_branches(prober, node);
    else if (node->kind == NODE_CALL)
        trace_call(prober, node);
    else if (node->kind == NODE_PROBE && node->builtin) // a check's vote stands for the barrier
        trace_barrier(prober, node);
    else if (node->kind == NODE_PRINT_FORMAT)
        trace_printing(prober, node);
    else if (node->kind == NODE_RAW)
        trace_raw(prober, node);
    else if (node->kind == NODE_SWITCH || (node->kind == NODE_RETURN && node_count(node) > 0)) {
        trace_value(prober, node, node_first(node), PROBE_VALUE)->is_switch =
            node->kind == NODE_SWITCH;
        trace_operands(prober, node, 1);
    } else
        trace_operands(prober, node, 0);
}

static struct node *make_argument_probes(struct prober *prober, const struct node *function)
{
    struct node *sequence = make_sequence(prober->lowering, NULL, NULL);
    const struct node *parameters = routine_parameters(function);
    node_foreach (struct node *parameter, parameters) {
        struct symbol *symbol = parameter->symbol;
        if (symbol->is_generated || !can_record(symbol->type))
            continue;
        struct site *site = add_site(prober, PROBE_SET, parameter);
        struct node *name = make_name(prober->lowering, symbol);
        site->name = symbol->name;
        site->type = symbol->type;
        record_value(prober, site, name);
        node_add(prober->lowering->arena, sequence, name);
    }
    return sequence;
}

static void mark_range_test(const struct probes *probes, size_t first_site)
{
    for (size_t i = first_site; i < probes->sites.count; i++) {
        struct site *site = probes->sites.items[i];
        if (site->kind == PROBE_BRANCH) {
            site->is_generated = true;
            return;
        }
    }
}

void instrument_steps(struct arena *arena, const struct catalogue *catalogue,
                      struct program *program, struct probes *probes)
{
    struct lowering lowering = {.arena = arena, .catalogue = catalogue, .program = program};
    struct prober prober = {.lowering = &lowering, .probes = probes, .side = SIDE_DEVICE};
    const struct node *code[] = {program->instances[SIDE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        node_foreach (struct node *routine, code[i]) {
            bool is_kernel = routine->kind == NODE_KERNEL;
            if (routine->symbol->pattern)
                continue;
            struct node *start = is_kernel ? make_kernel_bases(&prober, routine)
                                           : make_argument_probes(&prober, routine);
            size_t first_site = probes->sites.count;
            trace_node(&prober, routine_body(routine));
            prepend_statements(&prober, routine, start);
            if (is_kernel && routine->symbol->is_generated)
                mark_range_test(probes, first_site);
        }
    }
}
