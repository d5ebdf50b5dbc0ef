// Adds the probes that find races between the rounds of a loop on all cores.
//
// Only an array that a loop writes can have a race, and not even that if every index on one axis is
// the loop's own. The other written arrays are watched, with those that may be the same memory
// under another name. Each access to a watched array gets a probe, in the loop and in the functions
// that the array is passed to. The loop itself tells the launcher its arrays, and where each round
// begins. runtime/launcher/threads.cpp does the rest.
#include "compiler/instrument/instrument.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/flow.h"
#include "compiler/instrument/probing.h"

// As runtime/core/thread_probes.hpp has them.
enum { READS = 1, WRITES = 2, STORES_VALUE = 4 };
static const struct type type_loop = {.name = "bcl::probe::Loop", .kind = TYPE_HANDLE};
static const struct type type_loop_array = {.name = "bcl::probe::LoopArray", .kind = TYPE_HANDLE};
static const struct type type_round = {.name = "bcl::probe::Round", .kind = TYPE_HANDLE};

// How a loop uses an array from outside it.
struct loop_array {
    struct symbol *symbol;
    bool is_written, is_watched;
    unsigned own_axes; // a bit for each on which every index is the loop's counter
};

struct loop {
    struct arena *arena;
    struct node *node;
    struct symbol *counter;
    struct list arrays;   // of struct loop_array
    struct map by_symbol; // the same
    struct map inside;    // the arrays that a round makes
};

struct watcher {
    struct prober prober;
    struct list loops;
    struct map loops_by_node;
    struct flow parameters;  // reaches those that a watched array is passed to
    struct list split_types; // of the elements whose fields or lanes are used alone
    const struct loop *loop; // around the node being probed, or null
};

static unsigned axes_at_counter(const struct loop *loop, const struct node *element)
{
    unsigned axes = 0;
    for (size_t i = ACCESS_INDICES; i < node_count(element); i++) {
        const struct node *index = node_at(element, i);
        if (index->kind == NODE_NAME && index->symbol == loop->counter)
            axes |= 1U << (i - ACCESS_INDICES);
    }
    return axes;
}

// Null for anything but an array from outside the loop.
static struct loop_array *find_array(struct loop *loop, struct symbol *symbol)
{
    if (!symbol || symbol->type->kind != TYPE_ARRAY || map_get_at(&loop->inside, symbol))
        return NULL;
    struct loop_array *array = map_get_at(&loop->by_symbol, symbol);
    if (!array) {
        array = arena_alloc(loop->arena, sizeof *array);
        *array = (struct loop_array){.symbol = symbol, .own_axes = ~0U};
        map_set_at(loop->arena, &loop->by_symbol, symbol, array);
        list_add(loop->arena, &loop->arrays, array);
    }
    return array;
}

static void note_uses(struct node *node, void *context)
{
    struct loop *loop = context;
    if (node->kind == NODE_ARRAY)
        map_set_at(loop->arena, &loop->inside, node->symbol, node);
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        bool is_changed = node_changes(node, i);
        bool is_whole = operand->kind == NODE_NAME && operand->type->kind == TYPE_ARRAY;
        struct loop_array *array =
            is_changed || is_whole ? find_array(loop, place_root(operand)) : NULL;
        if (!array)
            continue;
        array->is_written |= is_changed;
        if (is_whole)
            array->own_axes &= node->kind == NODE_ELEMENT ? axes_at_counter(loop, node) : 0;
    }
}

// A function may be given one array twice, and a buffer may be part of another.
static bool may_overlap(const struct symbol *a, const struct symbol *b)
{
    return a != b && a->role == b->role && a->type->element == b->type->element &&
           (a->role == ROLE_ARGUMENT || a->role == ROLE_BUFFER);
}

static bool is_watched_in(const struct loop *loop, const struct symbol *symbol)
{
    const struct loop_array *array = loop ? map_get_at(&loop->by_symbol, symbol) : NULL;
    return array && array->is_watched;
}

static void follow_arguments(struct node *node, void *context)
{
    struct watcher *watcher = context;
    for (size_t i = INVOKE_ARGUMENTS; node->kind == NODE_INVOKE && i < node_count(node); i++) {
        const struct node *argument = node_at(node, i);
        if (argument->type->kind != TYPE_ARRAY)
            continue;
        if (!watcher->loop)
            flow_connect(&watcher->parameters, argument->symbol, node_parameter(node, i));
        else if (is_watched_in(watcher->loop, argument->symbol))
            flow_start(&watcher->parameters, node_parameter(node, i));
    }
}

static void survey_loop(struct node *node, void *context)
{
    struct watcher *watcher = context;
    if (node->kind != NODE_THREADS)
        return;
    struct arena *arena = watcher->prober.lowering->arena;
    struct loop *loop = arena_alloc(arena, sizeof *loop);
    *loop = (struct loop){arena, node, .counter = for_declaration(threads_loop(node))->symbol};
    list_add(arena, &watcher->loops, loop);
    map_set_at(arena, &watcher->loops_by_node, node, loop);
    node_walk(loop_body(threads_loop(node)), note_uses, loop);
    list_foreach (struct loop_array *array, &loop->arrays) {
        array->is_watched = array->is_written && array->own_axes == 0;
        list_foreach (const struct loop_array *other, &loop->arrays)
            array->is_watched |= (array->is_written || other->is_written) &&
                                 may_overlap(array->symbol, other->symbol);
    }
    watcher->loop = loop;
    node_walk(loop_body(threads_loop(node)), follow_arguments, watcher);
    watcher->loop = NULL;
}

static void add_number(struct watcher *watcher, struct node *probe, int number)
{
    struct lowering *lowering = watcher->prober.lowering;
    node_add(lowering->arena, probe, make_number(lowering, number, &type_int));
}

static bool is_part(const struct node *node)
{
    return node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE;
}

// The element of a watched array that the node is, or is a part of; or null.
static const struct node *watched_element(const struct watcher *watcher, const struct node *node)
{
    while (is_part(node))
        node = access_base(node);
    const struct symbol *array = node->kind == NODE_ELEMENT ? access_base(node)->symbol : NULL;
    bool is_watched = array && (is_watched_in(watcher->loop, array) ||
                                map_get_at(&watcher->parameters.sources, array));
    return is_watched ? node : NULL;
}

static void probe_operands(struct watcher *watcher, struct node *node, size_t first);

static const struct site *probe_access(struct watcher *watcher, struct node *place, int use,
                                       const struct origin *origin)
{
    struct arena *arena = watcher->prober.lowering->arena;
    const struct node *element = watched_element(watcher, place);
    if (place != element && !list_contains(&watcher->split_types, element->type))
        list_add(arena, &watcher->split_types, element->type);
    for (struct node *part = place; part->kind != NODE_NAME; part = access_base(part))
        probe_operands(watcher, part, ACCESS_INDICES);

    // Lanes have no address.
    struct node *addressed = place;
    while (addressed->kind == NODE_SWIZZLE)
        addressed = access_base(addressed);
    struct site *site = add_site(&watcher->prober, PROBE_ROUND_ACCESS, place);
    site->origin = origin;
    struct node *operand = node_detach(arena, addressed);
    operand->is_changed = use != READS;
    struct node *probe = make_probe(&watcher->prober, site, use == READS ? "read" : "change",
                                    addressed->type, operand, NULL);
    add_number(watcher, probe, place->kind == NODE_SWIZZLE ? (int)picked_lanes(place, ~0U) : 0);
    if (use != READS)
        add_number(watcher, probe, use);
    probe->is_changed = addressed->is_changed;
    node_replace(addressed, probe);
    return site;
}

static int use_of(const struct node *node, size_t operand)
{
    if (!node_changes(node, operand))
        return READS;
    if (node->kind != NODE_ASSIGN)
        return WRITES;
    if (node->op != OP_NONE)
        return READS | WRITES;
    return WRITES | STORES_VALUE;
}

static void probe_operand(struct watcher *watcher, struct node *node, size_t index)
{
    struct node *operand = node_at(node, index);
    if (!watched_element(watcher, operand)) {
        probe_operands(watcher, operand, 0);
        return;
    }
    int use = use_of(node, index);
    const struct site *site =
        probe_access(watcher, operand, use, use == READS ? operand->origin : node->origin);
    if (!(use & STORES_VALUE))
        return;
    struct node *probe =
        make_probe(&watcher->prober, site, "stored", operand->type, assign_value(node), NULL);
    for (int i = 0; operand->kind == NODE_SWIZZLE && i < type_lanes(operand->type); i++)
        add_number(watcher, probe, __builtin_ctz(picked_lanes(operand, 1U << i)));
    node_set(node, ASSIGN_VALUE, probe);
}

static void probe_operands(struct watcher *watcher, struct node *node, size_t first)
{
    if (node->kind != NODE_THREADS) {
        for (size_t i = first; i < node_count(node); i++)
            probe_operand(watcher, node, i);
        return;
    }
    watcher->loop = map_get_at(&watcher->loops_by_node, node);
    probe_operands(watcher, loop_body(threads_loop(node)), 0);
    watcher->loop = NULL;
}

static struct node *declare_probe(struct lowering *lowering, const char *name, struct node *probe)
{
    struct symbol *symbol = make_symbol(lowering, ROLE_HANDLE, name, probe->type);
    symbol->code_name = name;
    return make_declaration(lowering, symbol, probe);
}

static struct node *describe_array(struct watcher *watcher, const struct site *site,
                                   const struct loop_array *array)
{
    struct node *probe = make_probe(&watcher->prober, site, "loop_array", &type_loop_array,
                                    make_name(watcher->prober.lowering, array->symbol), NULL);
    add_number(watcher, probe, array->is_written);
    add_number(watcher, probe, list_contains(&watcher->split_types, array->symbol->type->element));
    add_number(watcher, probe, __builtin_ffs((int)array->own_axes) - 1);
    return probe;
}

// The checker has made sure that the bounds can be worked out twice.
static void probe_loop(struct watcher *watcher, const struct loop *loop)
{
    struct lowering *lowering = watcher->prober.lowering;
    struct arena *arena = lowering->arena;
    const struct node *count = threads_loop(loop->node);
    const struct site *site = add_site(&watcher->prober, PROBE_ROUNDS, loop->node);
    struct node *probe = make_probe(&watcher->prober, site, "loop", &type_loop,
                                    node_clone(arena, declared_value(for_declaration(count))),
                                    node_clone(arena, operation_right(loop_condition(count))));
    size_t bounds = node_count(probe);
    list_foreach (const struct loop_array *array, &loop->arrays) {
        if (array->is_watched)
            node_add(arena, probe, describe_array(watcher, site, array));
    }
    struct node *guard = declare_probe(lowering, "bcl_loop", probe);
    if (node_count(probe) > bounds) {
        struct node *round =
            make_probe(&watcher->prober, site, "round", &type_round,
                       make_name(lowering, guard->symbol), make_name(lowering, loop->counter));
        struct node *body = loop_body(count);
        node_replace(body, make_sequence(lowering, declare_probe(lowering, "bcl_round", round),
                                         node_detach(arena, body)));
    }
    node_replace(loop->node, make(lowering, NODE_SCOPED, NULL, guard,
                                  make_sequence(lowering, node_detach(arena, loop->node), NULL)));
}

void instrument_threads(struct arena *arena, const struct catalogue *catalogue,
                        struct program *program, struct probes *probes)
{
    struct lowering lowering = {.arena = arena, .catalogue = catalogue, .program = program};
    struct watcher watcher = {
        .prober = {.lowering = &lowering, .probes = probes, .side = SIDE_HOST},
        .parameters.arena = arena};
    struct node *code = make_sequence(&lowering, program->instances[SIDE_HOST], program->host);
    node_walk(code, survey_loop, &watcher);
    if (watcher.loops.count == 0)
        return;
    node_walk(program->instances[SIDE_HOST], follow_arguments, &watcher);
    flow_spread(&watcher.parameters);
    probe_operands(&watcher, code, 0);
    list_foreach (const struct loop *loop, &watcher.loops)
        probe_loop(&watcher, loop);
}
