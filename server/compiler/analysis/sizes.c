// Takes the kernels through the steps of size inference, one after another.
#include "compiler/analysis/size_inference.h"

#include "compiler/analysis/range_walk.h"

// A constant keeps its name in formulas, so that they follow when it is tuned. One that is worked
// out from others stands for its definition.
static void name_constant(struct sizing *sizing, const struct node *declaration)
{
    struct ranges *ranges = sizing->ranges;
    const struct symbol *constant = declaration->symbol;
    const struct node *value = declared_value(declaration);
    struct value defined = ranges_follow(ranges, value);
    if (!size_has(sizing, defined.number, SIZE_CONSTANT) || varying_term(defined.number)) {
        struct size_name *name = size_name_add(sizing, constant->name, SIZE_CONSTANT);
        name->value = poly_constant(sizing->arena, value->value);
        ((struct term *)poly_latest(name->poly))->range =
            (struct range){value->value, value->value};
        defined.number = name->poly;
    } else {
        struct size_name *alias = arena_alloc(sizing->arena, sizeof *alias);
        *alias = (struct size_name){constant->name, SIZE_CONSTANT, .poly = defined.number};
        map_set(sizing->arena, &sizing->by_name, constant->name, alias);
    }
    ranges_declare(ranges, constant, defined);
}

void sizing_start(struct sizing *sizing, const struct program *program)
{
    sizing->ranges = arena_alloc(sizing->arena, sizeof *sizing->ranges);
    ranges_start(sizing->ranges, sizing->arena, program,
                 (struct range_listener){.trusts_code = true, .reads_intent = true});
    node_foreach (const struct node *node, program->constants) {
        if (node->kind == NODE_DECLARE && node->symbol->type->kind == TYPE_INTEGER &&
            declared_value(node)->is_constant)
            name_constant(sizing, node);
    }
}

struct sized_launch *sizing_add_launch(struct sizing *sizing, const struct node *kernel)
{
    struct sized_launch *launch = arena_alloc(sizing->arena, sizeof *launch);
    launch->kernel = kernel;
    launch->arguments =
        arena_alloc(sizing->arena, (node_count(routine_parameters(kernel)) + 1) * sizeof(void *));
    list_add(sizing->arena, &sizing->launches, launch);
    declare_parameters(sizing, kernel);
    return launch;
}

struct sized_buffer *sizing_buffer(const struct sizing *sizing, const char *name)
{
    list_foreach (struct sized_buffer *buffer, &sizing->buffers) {
        if (text_equal(buffer->name, name))
            return buffer;
    }
    return NULL;
}

static void infer_rank_and_group(struct sizing *sizing, struct sized_launch *launch)
{
    struct footprint footprint = footprint_find(sizing, launch, (const struct poly *[MAX_RANK]){0});
    launch->rank = 1;
    for (int d = 0; d < MAX_RANK; d++) {
        for (enum grid_query id = GRID_GLOBAL_ID; id <= GRID_GROUP_ID; id++)
            launch->rank = footprint_asks(&footprint, id, d) ? d + 1 : launch->rank;
    }
    int used = launch->rank;
    launch->rank = launch->items.rank > 0 ? launch->items.rank : used;
    infer_group_size(&footprint);
    if (launch->group.rank > launch->rank)
        launch->rank = launch->group.rank;
    for (; launch->group.rank > 0 && launch->group.rank < launch->rank; launch->group.rank++)
        launch->group.sizes[launch->group.rank] = poly_constant(sizing->arena, 1);
    if (launch->rank < used)
        launch->doubt = DOUBT_RANK;
}

static struct footprint follow_in_groups(struct sizing *sizing, struct sized_launch *launch)
{
    const struct poly *group[MAX_RANK];
    for (int d = 0; d < MAX_RANK; d++)
        group[d] =
            d < launch->group.rank ? launch->group.sizes[d] : poly_constant(sizing->arena, 1);
    return footprint_find(sizing, launch, group);
}

static bool is_buffer(const struct symbol *parameter)
{
    return parameter->space != SPACE_LOCAL &&
           (parameter->type->kind == TYPE_ARRAY || parameter->type->kind == TYPE_IMAGE);
}

// The second step of a reduction calls the number of partial sums `n` too. Returns the length that
// the scalar has for this kernel, or null if it means what it did before.
static const struct poly *other_meaning(const struct footprint *footprint,
                                        const struct size_name *scalar)
{
    struct sizing *sizing = footprint->sizing;
    const struct poly *found = NULL;
    list_foreach (const struct use *use, &footprint->uses) {
        const struct sized_buffer *buffer = sizing_buffer(sizing, use->array->name);
        const struct poly *last = index_highest(sizing, use->indices[0], use->facts).value;
        const struct poly *end = end_within_group(footprint, use->indices[0], use->facts);
        if (!is_buffer(use->array) || buffer->shape.rank != 1 || buffer->is_open ||
            !poly_equal(end ? end : poly_scale(sizing->arena, last, 1, 1), scalar->poly))
            continue;
        const struct poly *length = buffer->shape.sizes[0];
        if (buffer->is_given || size_compare(sizing, length, scalar->poly) != ORDER_LESS)
            return NULL;
        found = length;
    }
    return found;
}

static bool rebind_scalars(const struct footprint *footprint)
{
    struct sized_launch *launch = footprint->launch;
    const struct node *parameters = routine_parameters(launch->kernel);
    bool has_changed = false;
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        const struct size_name *scalar = map_get(&footprint->sizing->by_name, parameter->name);
        if (parameter->type->kind == TYPE_INTEGER && scalar->is_taken)
            launch->arguments[i] = other_meaning(footprint, scalar);
        has_changed |= launch->arguments[i] != NULL;
    }
    launch->doubt = has_changed ? DOUBT_REBOUND : launch->doubt;
    return has_changed;
}

static void infer_launch(struct sizing *sizing, struct sized_launch *launch)
{
    struct footprint footprint = follow_in_groups(sizing, launch);
    bool has_positions = mark_positions(&footprint);
    if (rebind_scalars(&footprint) || has_positions)
        footprint = follow_in_groups(sizing, launch);
    infer_items(&footprint);
    const struct node *parameters = routine_parameters(launch->kernel);
    bool is_guarded = !footprint.is_partial;
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (parameter->space == SPACE_LOCAL)
            launch->arguments[i] = local_list_length(&footprint, parameter);
        else if (is_buffer(parameter))
            is_guarded &= infer_shape(&footprint, parameter);
    }
    // The host tests that whole groups fit wherever spare work-items would reach a buffer.
    launch->rounds_up = footprint.has_guard && (is_guarded || launch->group.rank > 0);
    node_foreach (const struct node *parameter, parameters) {
        struct size_name *scalar = map_get(&sizing->by_name, parameter->symbol->name);
        if (scalar)
            scalar->is_taken = true;
    }
}

void sizing_infer(struct sizing *sizing)
{
    list_foreach (struct sized_launch *launch, &sizing->launches)
        infer_rank_and_group(sizing, launch);
    // A kernel with more dimensions knows more of a buffer's shape than one that sees a list.
    for (int rank = MAX_RANK; rank > 0; rank--) {
        list_foreach (struct sized_launch *launch, &sizing->launches) {
            if (launch->rank == rank)
                infer_launch(sizing, launch);
        }
    }
}
