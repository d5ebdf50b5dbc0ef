// Warns of an index that is sure to leave its array. The range analysis follows the host, and this
// file leads it into each parallel loop and kernel, with the sizes and arguments of that launch.
#include "compiler/check/checker.h"

#include "compiler/analysis/witness.h"

#include <math.h>

struct bounds_checker {
    struct checker *checker;
    struct ranges ranges;
    struct list warnings; // of struct warning; they are void if the analysis gives up

    // Of the launch or parallel loop that is being followed.
    const struct node *launch;
    const struct fact *is_asked_for; // of a work-item that “at least” has not added
    struct list accesses;
};

struct warning {
    const struct node *node;
    const char *code, *message;
};

static void add_warning(struct bounds_checker *bounds, const struct node *node, const char *code,
                        const char *format, const struct symbol *array)
{
    struct warning *warning = arena_alloc(bounds->checker->arena, sizeof *warning);
    *warning = (struct warning){
        node, code, translate_printf(bounds->checker->diagnostics, format, array->name)};
    list_add(bounds->checker->arena, &bounds->warnings, warning);
}

// Whether the goal is sure to be met at the access, where `more` holds too.
static bool is_reached(struct bounds_checker *bounds, const struct access *access,
                       const struct poly *goal, const struct fact *more)
{
    struct ranges *ranges = &bounds->ranges;
    struct arena *arena = ranges->algebra.arena;
    if (poly_range(goal).high < 0)
        return false;
    const struct fact *facts = witness_relate_ids(ranges, goal, access->facts, access->facts);
    return witness_exists(&ranges->algebra, goal,
                          witness_add_bounds(arena, goal, fact_add_all(arena, more, facts)));
}

static bool is_local_id(const struct ranges *ranges, const struct poly *index)
{
    bool found = false;
    for (int dimension = 0; dimension < MAX_RANK; dimension++)
        found |= poly_equal(index, ranges->grid[dimension][GRID_LOCAL_ID]);
    return found;
}

static void check_index(struct bounds_checker *bounds, const struct access *access, int axis)
{
    struct arena *arena = bounds->checker->arena;
    const struct node *place = access->place;
    const struct symbol *array = place->member ? place->member : access_base(place)->symbol;
    const struct poly *index = access->indices[axis];
    const struct poly *past_end = poly_add(arena, index, -1, access->sizes[axis]);
    const struct poly *before_start = poly_scale(arena, index, -1, -1);
    bool goes_past = is_reached(bounds, access, past_end, NULL);
    if (!goes_past && !is_reached(bounds, access, before_start, NULL))
        return;
    if (bounds->is_asked_for && !is_local_id(&bounds->ranges, index) &&
        !is_reached(bounds, access, goes_past ? past_end : before_start, bounds->is_asked_for))
        add_warning(bounds, bounds->launch, "out-of-bounds",
                    PHRASE("“At least” adds work-items to fill the last group, and their index is "
                           "outside “%s”. Test the index in the kernel, or choose “exactly”."),
                    array);
    else
        add_warning(bounds, place, "out-of-bounds",
                    !goes_past ? PHRASE("This index goes below 0, where “%s” has no element. Test "
                                        "the index first, or narrow its range.")
                    : is_local_id(&bounds->ranges, index)
                        ? PHRASE("A group has more work-items than “%s” has room for. Make the "
                                 "array as large as the group, or test the index first.")
                        : PHRASE("This index goes past the end of “%s”. Test the index first, or "
                                 "narrow its range."),
                    array);
}

static void check_access(void *context, const struct access *access)
{
    struct bounds_checker *bounds = context;
    if (access->is_in_address || !access->sizes[0])
        return;
    for (int axis = 0; axis < access->rank; axis++)
        check_index(bounds, access, axis);
    if (bounds->launch && access->array) {
        struct access *copy = arena_alloc(bounds->checker->arena, sizeof *copy);
        *copy = *access;
        list_add(bounds->checker->arena, &bounds->accesses, copy);
    }
}

// By dimension, as the grid has them. One that the shape lacks gets `otherwise`.
static void follow_sizes(struct ranges *ranges, const struct node *shape, int otherwise,
                         const struct poly *sizes[MAX_RANK])
{
    const struct poly *by_axis[MAX_RANK];
    int rank = ranges_follow_shape(ranges, shape, by_axis);
    for (int dimension = 0; dimension < MAX_RANK; dimension++)
        sizes[dimension] = dimension < rank ? by_axis[rank - 1 - dimension]
                                            : poly_constant(ranges->algebra.arena, otherwise);
}

static void start_ids(struct ranges *ranges, int dimension, const struct poly *first,
                      const struct poly *count)
{
    const struct poly **grid = ranges->grid[dimension];
    grid[GRID_OFFSET] = first;
    grid[GRID_GLOBAL_SIZE] = count;
    ranges_add_ids(ranges, dimension);
    struct arena *arena = ranges->algebra.arena;
    ranges->path.facts = fact_add(arena, poly_scale(arena, count, 1, -1), ranges->path.facts);
}

static void follow_parallel_loop(struct ranges *ranges, const struct node *loop)
{
    const struct node *shape = parallel_shape(loop);
    const struct poly *sizes[MAX_RANK];
    follow_sizes(ranges, shape->kind == NODE_GROUPED ? grouped_shape(shape) : shape, 1, sizes);
    for (int dimension = 0; dimension < shape->type->rank && dimension < MAX_RANK; dimension++) {
        const struct poly **grid = ranges->grid[dimension];
        start_ids(ranges, dimension, poly_constant(ranges->algebra.arena, 0), sizes[dimension]);
        ranges_declare(ranges, node_at(loop, node_count(loop) - 1 - (size_t)dimension)->symbol,
                       (struct value){.number = grid[GRID_GLOBAL_ID]});
        grid[GRID_LOCAL_ID] = grid[GRID_GROUP_ID] = grid[GRID_GLOBAL_SIZE] = NULL;
    }
    ranges_follow_body(ranges, parallel_body(loop));
}

// Whether some launches leave the last group short. The group is null if the runtime picks it: it
// then fills dimension 0 first, with a power of two.
static bool leaves_room(const struct poly *items, const struct poly *group, int dimension)
{
    long double size = group ? poly_value(group) : USUAL_GROUP_SIZE;
    if (!group && poly_value(items) >= 1)
        size = fminl(size, exp2l(ceill(log2l(poly_value(items)))));
    if (!poly_has_only_inputs(items) || (group ? !poly_has_only_inputs(group) : dimension > 0))
        return false;
    if (isnan(size))
        return !poly_mentions(items, poly_latest(group)) && poly_latest(items);
    bool is_multiple = true;
    for (size_t i = 0; i < items->count; i++)
        is_multiple &= fmodl(items->monomials[i].factor, size) == 0;
    return !is_multiple;
}

// Of the work-items that “at least” may add, the first stands for all.
static void start_dimension(struct bounds_checker *bounds, int dimension, const struct poly *first,
                            const struct poly *items, const struct poly *group)
{
    struct algebra *algebra = &bounds->ranges.algebra;
    struct arena *arena = algebra->arena;
    const struct poly **grid = bounds->ranges.grid[dimension];
    bool has_spare = bounds->launch->rounds_up && leaves_room(items, group, dimension);
    const struct poly *groups = poly_constant(arena, ceill(poly_value(items) / poly_value(group)));
    grid[GRID_LOCAL_SIZE] = group ? group : term_create(algebra, range_of_launch_sizes)->poly;
    grid[GRID_GROUP_COUNT] = groups ? groups : term_create(algebra, range_of_launch_sizes)->poly;
    start_ids(&bounds->ranges, dimension, first, poly_scale(arena, items, 1, has_spare));
    if (bounds->launch->rounds_up)
        grid[GRID_GLOBAL_SIZE] = poly_multiply(arena, groups, group);
    const struct poly *position = poly_add(arena, grid[GRID_GLOBAL_ID], -1, first);
    if (has_spare)
        bounds->is_asked_for =
            fact_add(arena, poly_scale(arena, poly_add(arena, items, -1, position), 1, -1),
                     bounds->is_asked_for);
}

static void follow_kernel(struct bounds_checker *bounds, const struct node *launch)
{
    struct ranges *ranges = &bounds->ranges;
    struct arena *arena = ranges->algebra.arena;
    const struct poly *first[MAX_RANK];
    const struct poly *items[MAX_RANK];
    const struct poly *group[MAX_RANK];
    follow_sizes(ranges, launch_offset(launch), 0, first);
    follow_sizes(ranges, launch_items(launch), 1, items);
    follow_sizes(ranges, launch_group(launch), 1, group);
    struct value *arguments = arena_alloc(arena, node_count(launch) * sizeof *arguments);
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
        struct value *argument = &arguments[i - LAUNCH_ARGUMENTS];
        *argument = ranges_follow(ranges, node_at(launch, i));
        if (node_parameter(launch, i)->space == SPACE_LOCAL)
            *argument = local_list_of(arena, node_parameter(launch, i), argument->number);
    }
    bool has_group = node_count(launch_group(launch)) > 0 && !launch->may_shrink;
    for (int dimension = 0; dimension < MAX_RANK; dimension++)
        start_dimension(bounds, dimension, first[dimension], items[dimension],
                        has_group ? group[dimension] : NULL);
    ranges_call(ranges, node_callee(launch)->definition, arguments);
}

static void follow_launch(void *context, const struct node *launch)
{
    struct bounds_checker *bounds = context;
    struct ranges *ranges = &bounds->ranges;
    bounds->launch = launch;
    if (launch->kind == NODE_LAUNCH)
        follow_kernel(bounds, launch);
    else
        follow_parallel_loop(ranges, launch);
    const struct access *write = find_neighbour_race(ranges, &bounds->accesses);
    if (write)
        add_warning(bounds, write->assignment, "race",
                    write->array->space == SPACE_LOCAL
                        ? PHRASE("One work-item changes an element of “%s” while another uses it, "
                                 "so the result depends on which comes first. Put a barrier "
                                 "between the two, and keep what is read in a variable.")
                        : PHRASE("One work-item changes an element of “%s” while another uses it, "
                                 "so the result depends on which comes first. Write to a second "
                                 "array, or give each work-item its own elements."),
                    access_base(write->place)->symbol);
    bounds->launch = NULL;
    bounds->is_asked_for = NULL;
    bounds->accesses.count = 0;
}

static bool has_shared_write(const struct checker *checker, const struct origin *block)
{
    list_foreach (const struct diagnostic *earlier, &checker->diagnostics->items) {
        if (text_equal(earlier->code, "shared-write") && earlier->origin.id == block->id &&
            earlier->origin.line == block->line)
            return true;
    }
    return false;
}

void check_bounds(struct checker *checker, const struct program *program)
{
    bool may_index = checker->has_arrays || checker->device_bodies.count > 0;
    if (!may_index || checker->diagnostics->error_count > 0)
        return;
    struct bounds_checker bounds = {.checker = checker};
    ranges_start(&bounds.ranges, checker->arena, program,
                 (struct range_listener){
                     .access = check_access, .launch = follow_launch, .context = &bounds});
    ranges_follow_host(&bounds.ranges, program);
    struct map warned = {0};
    list_foreach (const struct warning *warning, &bounds.warnings) {
        const struct origin *block = warning->node->origin;
        if (bounds.ranges.has_given_up || map_get_at(&warned, block) ||
            has_shared_write(checker, block))
            continue;
        map_set_at(checker->arena, &warned, block, warning);
        warn_about(checker, warning->node, warning->code, "%s", warning->message);
    }
}
