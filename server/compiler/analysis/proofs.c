// Follows each kernel with the range analysis, for any launch: its arguments, the sizes of its
// arrays and those of its grid are inputs. What the prover asks of them becomes its assumptions.
#include "compiler/analysis/proofs.h"

#include "compiler/analysis/arithmetic.h"
#include "compiler/analysis/effects.h"
#include "compiler/analysis/own_places.h"
#include "compiler/analysis/prover.h"
#include "compiler/lang/place.h"

enum { MAX_ASSUMPTIONS = 200 };

// Of one node, at the call that proves least. An operation has only the first.
struct verdicts {
    enum proof proofs[MAX_RANK];
};

struct proofs {
    struct map verdicts;    // by node, and by the symbol of an array parameter
    struct map declared;    // the variables of the code that was followed to its end
    struct map read_unset;  // those that may be read before they are set
    struct map assumptions; // by kernel
};

struct kernel_prover {
    struct proofs *proofs;
    struct ranges ranges;

    // Of the kernel that is being followed.
    const struct symbol *kernel;
    struct list assumptions;
    struct map own_places;   // by array parameter, while it is used only element by element
    bool values_are_assumed; // some operation's result is what it seems only by an assumption
};

static void note_verdict(struct kernel_prover *prover, const void *subject, int axis,
                         enum proof proof)
{
    struct arena *arena = prover->ranges.algebra.arena;
    struct verdicts *verdicts = map_get_at(&prover->proofs->verdicts, subject);
    if (!verdicts) {
        verdicts = arena_alloc(arena, sizeof *verdicts);
        *verdicts = (struct verdicts){{PROOF_CERTAIN, PROOF_CERTAIN, PROOF_CERTAIN}};
        map_set_at(arena, &prover->proofs->verdicts, subject, verdicts);
    }
    if (proof < verdicts->proofs[axis])
        verdicts->proofs[axis] = proof;
}

static enum proof assume(struct kernel_prover *prover, const char *condition)
{
    if (!condition)
        return PROOF_NONE;
    if (!*condition)
        return prover->values_are_assumed ? PROOF_ASSUMED : PROOF_CERTAIN;
    list_foreach (const char *earlier, &prover->assumptions) {
        if (text_equal(earlier, condition))
            return PROOF_ASSUMED;
    }
    if (prover->assumptions.count == MAX_ASSUMPTIONS)
        return PROOF_NONE;
    list_add(prover->ranges.algebra.arena, &prover->assumptions, condition);
    return PROOF_ASSUMED;
}

static enum proof prove(struct kernel_prover *prover, const struct fact *goals,
                        const struct fact *facts)
{
    bool may_assume = prover->kernel && !prover->kernel->pattern;
    return assume(prover, condition_for(&prover->ranges.algebra, goals, facts, may_assume));
}

static bool prove_operation(void *context, const struct node *node, const struct fact *goals,
                            const struct fact *facts)
{
    struct kernel_prover *prover = context;
    enum proof proof = prove(prover, goals, facts);
    note_verdict(prover, node, 0, proof);
    prover->values_are_assumed |= proof == PROOF_ASSUMED;
    return proof != PROOF_NONE;
}

static void prove_access(void *context, const struct access *access)
{
    struct kernel_prover *prover = context;
    struct arena *arena = prover->ranges.algebra.arena;
    for (int axis = 0; axis < access->rank; axis++) {
        const struct fact *goals = fact_add_in_bounds(arena, access, axis, NULL);
        note_verdict(prover, access->place, axis, prove(prover, goals, access->facts));
    }
    struct own_places *places =
        access->array ? map_get_at(&prover->own_places, access->array) : NULL;
    if (places)
        own_places_add(&prover->ranges, places, access);
}

static void note_unset_read(void *context, const struct symbol *variable)
{
    struct kernel_prover *prover = context;
    map_set_at(prover->ranges.algebra.arena, &prover->proofs->read_unset, variable, variable);
}

static bool is_assignment(const struct node *node)
{
    return node->kind == NODE_ASSIGN;
}

// Whether all that is known after the statement is still true if it is left out. The analysis
// knows nothing of what a call with a barrier gives, so that may be stored.
static bool may_be_left_out(const struct node *statement)
{
    bool stores = statement->kind == NODE_DECLARE ||
                  (statement->kind == NODE_ASSIGN && !statement->is_value &&
                   (statement->op == OP_NONE || statement->type->kind != TYPE_INTEGER));
    node_foreach (const struct node *operand, statement)
        stores = stores && !node_contains(operand, is_assignment);
    return stores;
}

static void give_up_at_nested_barriers(void *context, const struct node *node)
{
    struct kernel_prover *prover = context;
    node_foreach (const struct node *operand, node) {
        if (node_has_barrier(operand))
            prover->ranges.has_given_up |= node->kind == NODE_SEQUENCE
                                               ? node_contains(operand, is_assignment)
                                               : !may_be_left_out(node);
    }
}

// ---- The inputs, under the names that the launcher knows them by

static const struct poly *make_input(struct kernel_prover *prover, const char *name,
                                     size_t position, struct range range)
{
    struct algebra *algebra = &prover->ranges.algebra;
    return term_create_input(algebra, arena_printf(algebra->arena, "%s:%zu", name, position),
                             range);
}

static void make_grid(struct kernel_prover *prover)
{
    for (size_t dimension = 0; dimension < MAX_RANK; dimension++) {
        const struct poly **grid = prover->ranges.grid[dimension];
        grid[GRID_OFFSET] = make_input(prover, "first", dimension, range_of_sizes);
        grid[GRID_GLOBAL_SIZE] = make_input(prover, "items", dimension, range_of_launch_sizes);
        grid[GRID_LOCAL_SIZE] = make_input(prover, "group", dimension, range_of_launch_sizes);
        grid[GRID_GROUP_COUNT] = make_input(prover, "groups", dimension, range_of_launch_sizes);
        ranges_add_ids(&prover->ranges, (int)dimension);
    }
}

// Arrays of one shape share their sizes.
static const struct poly **sizes_of(struct arena *arena, struct map *shapes,
                                    const struct symbol *array)
{
    const struct symbol *owner = array->shape_owner ? array->shape_owner : array;
    struct extent *shape = map_get_at(shapes, owner);
    if (!shape) {
        shape = arena_alloc(arena, sizeof *shape);
        map_set_at(arena, shapes, owner, shape);
    }
    return shape->sizes;
}

static const struct extent *make_extent(struct kernel_prover *prover, const struct symbol *array,
                                        size_t position, const struct poly **sizes)
{
    struct arena *arena = prover->ranges.algebra.arena;
    struct extent *extent = arena_alloc(arena, sizeof *extent);
    extent->array = array;
    for (int axis = 0; axis < array->type->rank; axis++) {
        enum query query = query_for_axis(array->type->rank, axis);
        if (!sizes[query] && array->space == SPACE_LOCAL)
            sizes[query] = term_create_input(
                &prover->ranges.algebra,
                arena_printf(arena, "bytes:%zu %zu /", position, type_size(array->type->element)),
                range_of_sizes);
        else if (!sizes[query])
            sizes[query] = make_input(prover, query_name(query), position, range_of_sizes);
        extent->sizes[query] = sizes[query];
    }
    return extent;
}

// Numbers first: an array may have been dropped and only its sizes passed.
static struct value *make_arguments(struct kernel_prover *prover, const struct node *parameters)
{
    struct arena *arena = prover->ranges.algebra.arena;
    struct value *arguments = arena_alloc(arena, (node_count(parameters) + 1) * sizeof *arguments);
    struct map shapes = {0};
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *number = node_at(parameters, i)->symbol;
        const struct size_parameter *size = number->size_of;
        if (number->type->kind != TYPE_INTEGER)
            continue;
        arguments[i].number = make_input(
            prover, number->type->is_signed ? "signed" : "unsigned", i,
            size && size->query != QUERY_PITCH ? range_of_sizes : range_of_type(number->type));
        if (size)
            sizes_of(arena, &shapes, size->array)[size->query] = arguments[i].number;
    }
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *array = node_at(parameters, i)->symbol;
        if (array->type->kind != TYPE_ARRAY)
            continue;
        arguments[i].extent = make_extent(prover, array, i, sizes_of(arena, &shapes, array));
        if (array->space == SPACE_GLOBAL && array->is_written && !prover->kernel->pattern)
            map_set_at(arena, &prover->own_places, array,
                       arena_alloc(arena, sizeof(struct own_places)));
    }
    return arguments;
}

// ---- Kernels

static void drop_own_places(struct symbol *array, void *context)
{
    struct kernel_prover *prover = context;
    map_set_at(prover->ranges.algebra.arena, &prover->own_places, array, NULL);
}

static void drop_shared_arrays(struct node *node, void *context)
{
    struct kernel_prover *prover = context;
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        bool is_whole_array = operand->type->kind == TYPE_ARRAY && node->kind != NODE_ELEMENT;
        if (is_whole_array || node->kind == NODE_ADDRESS)
            place_visit_roots(operand, drop_own_places, prover);
    }
}

static void note_declared(struct node *node, void *context)
{
    struct kernel_prover *prover = context;
    if (node->kind == NODE_DECLARE)
        map_set_at(prover->ranges.algebra.arena, &prover->proofs->declared, node->symbol, node);
}

static void withdraw(struct node *node, void *context)
{
    struct kernel_prover *prover = context;
    for (int axis = 0; axis < MAX_RANK; axis++)
        note_verdict(prover, node, axis, PROOF_NONE);
    if (node->kind == NODE_DECLARE)
        note_unset_read(prover, node->symbol);
}

static const char *join_assumptions(struct arena *arena, const struct list *assumptions)
{
    struct buffer line = {0};
    list_foreach (const char *assumption, assumptions)
        buffer_printf(&line, line.length > 0 ? " %s &" : "%s", assumption);
    return assumptions->count > 0 ? buffer_move(&line, arena) : NULL;
}

// False if the analysis gave up.
static bool prove_kernel(struct kernel_prover *prover, struct node *kernel)
{
    struct ranges *ranges = &prover->ranges;
    struct arena *arena = ranges->algebra.arena;
    *prover = (struct kernel_prover){
        .proofs = prover->proofs, .ranges = *ranges, .kernel = kernel->symbol};
    // An operation on inputs gave a term for the last kernel's, which had the same names.
    ranges->algebra.results = (struct map){0};
    ranges->has_given_up = false;
    ranges->queries = 0;
    make_grid(prover);
    const struct value *arguments = make_arguments(prover, routine_parameters(kernel));
    node_walk(routine_body(kernel), drop_shared_arrays, prover);
    ranges_call(ranges, kernel, arguments);
    if (ranges->has_given_up)
        return false;
    node_foreach (const struct node *parameter, routine_parameters(kernel)) {
        const struct own_places *places = map_get_at(&prover->own_places, parameter->symbol);
        const char *condition = places ? own_places_condition(ranges, places) : NULL;
        note_verdict(prover, parameter->symbol, 0, assume(prover, condition));
    }
    map_set_at(arena, &prover->proofs->assumptions, kernel->symbol,
               join_assumptions(arena, &prover->assumptions));
    return true;
}

struct proofs *prove_kernels(struct arena *arena, const struct program *program)
{
    struct kernel_prover prover = {.proofs = arena_alloc(arena, sizeof *prover.proofs)};
    if (node_count(program->kernels) == 0)
        return prover.proofs;
    ranges_start(&prover.ranges, arena, program,
                 (struct range_listener){.visit = give_up_at_nested_barriers,
                                         .operation = prove_operation,
                                         .access = prove_access,
                                         .unset_read = note_unset_read,
                                         .context = &prover});
    bool knows_every_call = true;
    node_foreach (struct node *kernel, program->kernels) {
        bool is_proven = prove_kernel(&prover, kernel);
        node_walk(kernel, is_proven ? note_declared : withdraw, &prover);
        knows_every_call &= is_proven;
    }
    node_walk(program->instances[SIDE_DEVICE], knows_every_call ? note_declared : withdraw,
              &prover);
    return prover.proofs;
}

static enum proof verdict_on(const struct proofs *proofs, const void *subject, int axis)
{
    const struct verdicts *verdicts = map_get_at(&proofs->verdicts, subject);
    return verdicts ? verdicts->proofs[axis] : PROOF_NONE;
}

enum proof proof_of_operation(const struct proofs *proofs, const struct node *node)
{
    return node->is_constant ? PROOF_CERTAIN : verdict_on(proofs, node, 0);
}

enum proof proof_of_index(const struct proofs *proofs, const struct node *place, int axis)
{
    return verdict_on(proofs, place, axis);
}

enum proof proof_of_own_places(const struct proofs *proofs, const struct symbol *parameter)
{
    return verdict_on(proofs, parameter, 0);
}

bool may_be_read_unset(const struct proofs *proofs, const struct symbol *variable)
{
    return !map_get_at(&proofs->declared, variable) || map_get_at(&proofs->read_unset, variable);
}

const char *assumptions_of(const struct proofs *proofs, const struct symbol *kernel)
{
    return map_get_at(&proofs->assumptions, kernel);
}
