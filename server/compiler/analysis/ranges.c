// Follows statements and calls, and hands each other kind of node to the file that knows it.
#include "compiler/analysis/range_walk.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

const struct range range_of_sizes = {0, 2e9L};
const struct range range_of_launch_sizes = {1, 2.1e9L};

// A call that is being followed.
struct call {
    const struct fact *facts; // at its start
    const struct alternative *results;
    struct value last_result;
};

void ranges_add_ids(struct ranges *ranges, int dimension)
{
    struct arena *arena = ranges->algebra.arena;
    const struct poly **grid = ranges->grid[dimension];
    const struct poly *ends[] = {
        [GRID_GLOBAL_ID] = poly_add(arena, grid[GRID_OFFSET], 1, grid[GRID_GLOBAL_SIZE]),
        [GRID_LOCAL_ID] = grid[GRID_LOCAL_SIZE],
        [GRID_GROUP_ID] = grid[GRID_GROUP_COUNT],
    };
    for (enum grid_query id = 0; id < COUNT_OF(ends); id++) {
        struct term *term =
            term_create(&ranges->algebra, (struct range){0, range_of_launch_sizes.high});
        term->is_counter = true;
        term_confine(arena, term, id == GRID_GLOBAL_ID ? grid[GRID_OFFSET] : NULL,
                     poly_scale(arena, ends[id], 1, -1), NULL);
        if (id == GRID_LOCAL_ID)
            term_confine(arena, term, NULL,
                         poly_add(arena, grid[GRID_GLOBAL_ID], -1, grid[GRID_OFFSET]), NULL);
        grid[id] = term->poly;
    }
}

static void follow_operands(struct ranges *ranges, const struct node *node)
{
    node_foreach (const struct node *operand, node)
        ranges_follow(ranges, operand);
}

static struct value follow_name(struct ranges *ranges, const struct node *name)
{
    const struct value *known = name->symbol ? path_value(ranges, name->symbol) : NULL;
    struct value value = known ? *known : (struct value){.may_be_unset = true};
    if (value.may_be_unset && name->symbol && ranges->listener.unset_read)
        ranges->listener.unset_read(ranges->listener.context, name->symbol);
    value.may_be_unset = false;
    return value;
}

static void follow_raw(struct ranges *ranges, const struct node *node)
{
    ranges->has_given_up |= !ranges->listener.trusts_code;
    node_foreach (const struct node *operand, node) {
        ranges_follow(ranges, operand);
        ranges->path.has_ended = false; // the text need not run a body that jumps
    }
}

static void follow_declaration(struct ranges *ranges, const struct node *node)
{
    const struct symbol *symbol = node->symbol;
    struct value value = {.may_be_unset = true};
    if (symbol->role == ROLE_PARAMETER)
        value = (struct value){0};
    else if (node_count(node) > 0)
        value = ranges_follow(ranges, declared_value(node));
    if (symbol->role == ROLE_PARAMETER && symbol->type->kind == TYPE_INTEGER)
        value.number = term_create_input(
            &ranges->algebra, arena_printf(ranges->algebra.arena, "%p", (const void *)symbol),
            range_of_type(symbol->type));
    ranges_declare(ranges, symbol, value);
}

int ranges_follow_shape(struct ranges *ranges, const struct node *shape,
                        const struct poly *sizes[MAX_RANK])
{
    bool is_listed = shape->kind == NODE_SHAPE;
    int rank = is_listed ? (int)node_count(shape) : shape->type->rank;
    const struct extent *model =
        shape->kind == NODE_QUERY ? ranges_follow(ranges, query_array(shape)).extent : NULL;
    for (int axis = 0; axis < rank; axis++) {
        sizes[axis] = is_listed ? ranges_follow(ranges, node_at(shape, (size_t)axis)).number
                      : model   ? model->sizes[query_for_axis(rank, axis)]
                                : number_unknown(&ranges->algebra, &type_int);
    }
    return rank;
}

// A file brings its own shape, and an input's constant size often only stands in for that.
static bool may_come_from_file(const struct node *array, const struct poly *size)
{
    bool reads_file = node_count(array) > ARRAY_FILL && array_fill(array)->kind == NODE_FILL_FILE;
    return !array->symbol->shape_owner &&
           (reads_file || (array->symbol->role == ROLE_INPUT && !poly_latest(size)));
}

static void follow_array(struct ranges *ranges, const struct node *node)
{
    struct arena *arena = ranges->algebra.arena;
    struct extent *extent = arena_alloc(arena, sizeof *extent);
    const struct poly *sizes[MAX_RANK] = {0};
    const struct poly *length = poly_constant(arena, 1);
    int rank = ranges_follow_shape(ranges, array_shape(node), sizes);
    for (int axis = 0; axis < rank; axis++) {
        if (may_come_from_file(node, sizes[axis]))
            sizes[axis] = term_create_input(&ranges->algebra,
                                            arena_printf(arena, "%p:%d", (void *)extent, axis),
                                            range_of_sizes);
        extent->sizes[query_for_axis(rank, axis)] = sizes[axis];
        length = poly_multiply(arena, length, sizes[axis]);
    }
    extent->array = node->symbol;
    extent->sizes[QUERY_LENGTH] = length;
    forget_changes(ranges, node);
    ranges_declare(ranges, node->symbol, (struct value){.extent = extent});
}

static struct value follow_query(struct ranges *ranges, const struct node *node)
{
    const struct extent *extent = ranges_follow(ranges, query_array(node)).extent;
    return (struct value){.number = extent ? extent->sizes[node->query] : NULL};
}

// From the test at `position` on.
static void follow_if(struct ranges *ranges, const struct node *node, size_t position)
{
    if (position + 1 >= node_count(node)) {
        if (position < node_count(node))
            ranges_follow(ranges, node_at(node, position));
        return;
    }
    struct fork fork = path_fork(ranges, ranges_follow(ranges, node_at(node, position)));
    ranges_follow(ranges, node_at(node, position + 1));
    path_turn(ranges, &fork);
    ranges->depth++;
    if (path_step(ranges))
        follow_if(ranges, node, position + 2);
    ranges->depth--;
    path_join(ranges, &fork);
}

static void note_result(struct ranges *ranges, struct value result)
{
    struct call *call = ranges->call;
    call->last_result = result;
    call->results = alternative_add(
        ranges->algebra.arena,
        (struct alternative){result.number, ranges->path.facts, call->facts, call->results});
}

static void follow_jump(struct ranges *ranges, const struct node *node)
{
    struct value result =
        node_count(node) > 0 ? ranges_follow(ranges, return_value(node)) : (struct value){0};
    if (node->kind == NODE_RETURN && ranges->call)
        note_result(ranges, result);
    ranges->jumps++;
    ranges->jump_queries |= ranges->path.guarding_queries;
    ranges->continues += node->kind == NODE_CONTINUE;
    ranges->path.has_ended = true;
}

struct value ranges_follow_body(struct ranges *ranges, const struct node *body)
{
    struct call call = {.facts = ranges->path.facts};
    struct call *caller = ranges->call;
    struct path start = ranges->path;
    size_t jumps = ranges->jumps;
    unsigned jump_queries = ranges->jump_queries;
    ranges->call = &call;
    ranges_follow(ranges, body);
    if (!ranges->path.has_ended)
        note_result(ranges, (struct value){0});
    path_rewind(ranges, start);
    ranges->call = caller;
    ranges->jumps = jumps;
    ranges->jump_queries = jump_queries;
    if (!call.results || !call.results->next)
        return call.last_result;
    return (struct value){.number = number_among(&ranges->algebra, call.results)};
}

static void note_escaped(struct symbol *root, void *context)
{
    struct ranges *ranges = context;
    map_set_at(ranges->algebra.arena, &ranges->escaped, root, root);
}

// Only assignments are followed, so a variable that can change in another way is never known.
static void note_escapes(struct node *node, void *context)
{
    const struct ranges *ranges = context;
    if (node->kind == NODE_ASSIGN || (node->kind == NODE_RAW && ranges->listener.trusts_code))
        return;
    for (size_t i = 0; i < node_count(node); i++) {
        if (node->kind == NODE_ADDRESS || node_changes(node, i))
            place_visit_roots(node_at(node, i), note_escaped, context);
    }
}

static void find_escapes(struct ranges *ranges, struct node *body)
{
    if (!map_get_at(&ranges->escaped, body))
        node_walk(body, note_escapes, ranges);
    map_set_at(ranges->algebra.arena, &ranges->escaped, body, body);
}

void ranges_follow_host(struct ranges *ranges, const struct program *program)
{
    find_escapes(ranges, program->host);
    ranges_follow(ranges, program->host);
}

struct value ranges_call(struct ranges *ranges, const struct node *routine,
                         const struct value *arguments)
{
    struct path start = ranges->path;
    find_escapes(ranges, routine_body(routine));
    node_foreach (const struct node *parameter, routine_parameters(routine))
        ranges_declare(ranges, parameter->symbol, *arguments++);
    struct value result = ranges_follow_body(ranges, routine_body(routine));
    path_rewind(ranges, start);
    return result;
}

static void follow_launch(struct ranges *ranges, const struct node *launch)
{
    struct path before = ranges->path;
    ranges->listener.launch(ranges->listener.context, launch);
    path_rewind(ranges, before);
    forget_changes(ranges, launch);
    memset(ranges->grid, 0, sizeof ranges->grid);
}

static struct value follow_invocation(struct ranges *ranges, const struct node *node)
{
    struct value *arguments =
        arena_alloc(ranges->algebra.arena, node_count(node) * sizeof *arguments);
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(node); i++)
        arguments[i - INVOKE_ARGUMENTS] = ranges_follow(ranges, node_at(node, i));
    struct value result = ranges_call(ranges, node_callee(node)->definition, arguments);
    // Checked code does not make the call if only some of the group come to it.
    return node_has_barrier(node) ? (struct value){0} : result;
}

// A statement, or an expression of whose value nothing is known.
static void follow_statement(struct ranges *ranges, const struct node *node)
{
    if (node_is_loop(node))
        follow_loop(ranges, node);
    else if (node_is_jump(node))
        follow_jump(ranges, node);
    else if (node->kind == NODE_DECLARE)
        follow_declaration(ranges, node);
    else if (node->kind == NODE_ARRAY)
        follow_array(ranges, node);
    else if (node->kind == NODE_IF)
        follow_if(ranges, node, 0);
    else if (node->kind == NODE_SWITCH)
        follow_switch(ranges, node);
    else if (node->kind == NODE_LAUNCH || node->kind == NODE_PARALLEL)
        follow_launch(ranges, node);
    else if (node->kind == NODE_PATTERN)
        forget_changes(ranges, node);
    else if (node->kind == NODE_RAW)
        follow_raw(ranges, node);
    else if (node->kind != NODE_LIST)
        follow_operands(ranges, node);
}

static struct value follow_node(struct ranges *ranges, const struct node *node)
{
    static struct value (*const expressions[])(struct ranges *, const struct node *) = {
        [NODE_NAME] = follow_name,         [NODE_OPERATION] = follow_operation,
        [NODE_CHOICE] = follow_choice,     [NODE_CONVERT] = follow_conversion,
        [NODE_ADDRESS] = follow_address,   [NODE_CALL] = follow_builtin,
        [NODE_INVOKE] = follow_invocation, [NODE_QUERY] = follow_query,
        [NODE_ASSIGN] = follow_assignment, [NODE_VECTOR] = follow_vector,
        [NODE_SWIZZLE] = follow_swizzle,   [NODE_REPOINT] = follow_repoint,
    };
    struct arena *arena = ranges->algebra.arena;
    struct value value = {0};
    if (ranges->listener.visit)
        ranges->listener.visit(ranges->listener.context, node);
    if (node->kind < COUNT_OF(expressions) && expressions[node->kind])
        value = expressions[node->kind](ranges, node);
    else if (node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER || node->kind == NODE_POINTEE)
        value = follow_access(ranges, node, NULL);
    else if (node->kind == NODE_BOOLEAN)
        value.when[node->value == 0] = fact_add(arena, poly_constant(arena, -1), NULL);
    else if (node->is_constant && node->type->kind == TYPE_INTEGER && node_count(node) == 0)
        value.number = poly_constant(arena, node->value);
    else if (node->kind == NODE_NUMBER && node->type->kind == TYPE_REAL)
        value.reals = reals_around(ranges, (struct range){node->value, node->value});
    else
        follow_statement(ranges, node);
    return value;
}

struct value ranges_follow(struct ranges *ranges, const struct node *node)
{
    unsigned earlier_queries = ranges->queries;
    ranges->queries = 0;
    ranges->depth++;
    bool is_reached = path_step(ranges) && !ranges->path.has_ended;
    struct value value = is_reached ? follow_node(ranges, node) : (struct value){0};
    ranges->depth--;
    value.queries |= ranges->queries;
    ranges->queries = earlier_queries | value.queries;
    if (node->type->kind != TYPE_INTEGER)
        value.number = NULL;
    else if (!value.number)
        value.number = number_unknown(&ranges->algebra, node->type);
    if (!value.when[false] && !value.when[true])
        value.when[false] = value.when[true] = &fact_not_understood;
    return value;
}

void ranges_start(struct ranges *ranges, struct arena *arena, const struct program *program,
                  struct range_listener listener)
{
    *ranges = (struct ranges){.algebra = {.arena = arena, .ignores_wrapping = listener.trusts_code},
                              .listener = listener};
    ranges_follow(ranges, program->constants);
}
