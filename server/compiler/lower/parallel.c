// A parallel loop becomes a kernel and a launch. What the body uses from the host becomes the
// kernel's parameters.
#include "compiler/lower/lowering.h"

#include "compiler/analysis/accesses.h"

void add_parameter(struct lowering *lowering, struct symbol *kernel, struct symbol *parameter)
{
    node_add(lowering->arena, routine_parameters(kernel->definition),
             make_declaration(lowering, parameter, NULL));
}

void add_argument(struct lowering *lowering, struct node *call, struct symbol *parameter,
                  struct node *argument)
{
    add_parameter(lowering, node_callee(call), parameter);
    node_add(lowering->arena, call, argument);
}

struct node *make_launch(struct lowering *lowering, struct symbol *kernel, struct node *shape)
{
    struct node *launch = make(lowering, NODE_LAUNCH, NULL, make_name(lowering, kernel), shape);
    launch->rounds_up = true;
    for (int i = LAUNCH_GROUP; i < LAUNCH_ARGUMENTS; i++)
        node_add(lowering->arena, launch, make(lowering, NODE_SHAPE, NULL, NULL, NULL));
    return launch;
}

struct symbol *add_guarded_kernel(struct lowering *lowering, const char *name,
                                  const struct list *indices, const struct list *sizes,
                                  struct node *body)
{
    struct node *statements = make_sequence(lowering, NULL, NULL);
    struct node *guard = NULL;
    for (size_t axis = 0; axis < indices->count; axis++) {
        // Neighbouring work-items take neighbouring columns, so their accesses coalesce.
        struct node *dimension = make_number(lowering, (int)(indices->count - 1 - axis), &type_int);
        struct node *index = indices->items[axis];
        node_add(lowering->arena, index, make_call(lowering, "get_global_id", dimension));
        node_add(lowering->arena, statements, index);
        struct node *inside = make_operation(lowering, OP_LESS, make_name(lowering, index->symbol),
                                             sizes->items[axis]);
        guard = guard ? make_operation(lowering, OP_AND, guard, inside) : inside;
    }
    node_add(lowering->arena, statements, make(lowering, NODE_IF, NULL, guard, body));
    return add_routine(lowering, ROLE_KERNEL, name, &type_error, statements);
}

static void capture_name(struct node *node, void *context)
{
    struct capture *capture = context;
    struct symbol *symbol = node->symbol;
    if (node->kind != NODE_NAME || !symbol || symbol->side != SIDE_HOST)
        return;
    node->symbol = map_get_at(&capture->parameters, symbol);
    if (node->symbol)
        return;
    node->symbol = make_symbol(capture->lowering, ROLE_ARGUMENT, symbol->name, symbol->type);
    node->symbol->is_generated = false;
    node->symbol->space = symbol->space;
    node->symbol->layout = symbol->layout;
    map_set_at(capture->lowering->arena, &capture->parameters, symbol, node->symbol);
    list_add(capture->lowering->arena, &capture->symbols, symbol);
}

struct capture capture_names(struct lowering *lowering, struct node *code)
{
    struct capture capture = {.lowering = lowering};
    node_walk(code, capture_name, &capture);
    return capture;
}

static void find_written_array(struct node *node, void *context)
{
    const struct symbol **found = context;
    for (size_t i = 0; !*found && i < node_count(node); i++) {
        const struct symbol *root = node_changes(node, i) ? place_root(node_at(node, i)) : NULL;
        if (root && root->type->kind == TYPE_ARRAY && root->space == SPACE_GLOBAL)
            *found = root;
    }
}

static const char *kernel_name(struct lowering *lowering, struct node *body)
{
    const struct symbol *written = NULL;
    node_walk(body, find_written_array, &written);
    return written ? arena_printf(lowering->arena, "compute_%s", written->name) : "parallel_loop";
}

// The size of one axis as the kernel sees it. Anything but a literal or a name is worked out by
// the host and passed in, so that the guard agrees with the launch.
static struct node *size_in_kernel(struct lowering *lowering, const struct node *loop, int axis,
                                   struct list *passed)
{
    const struct node *shape = parallel_shape(loop);
    if (shape->kind == NODE_QUERY)
        return make_query(lowering, query_for_axis(shape->type->rank, axis),
                          query_array(shape)->symbol);
    struct node *size = node_clone(lowering->arena, node_at(shape, axis));
    if (size->kind == NODE_NUMBER || size->kind == NODE_NAME || size->kind == NODE_QUERY)
        return size;
    const char *index = node_at(loop, PARALLEL_INDICES + axis)->symbol->name;
    struct symbol *count = make_symbol(
        lowering, ROLE_ARGUMENT, arena_printf(lowering->arena, "%s_count", index), size->type);
    list_add(lowering->arena, passed, make_declaration(lowering, count, size));
    return make_name(lowering, count);
}

// Inputs, outputs, then numbers, as people write them.
enum parameter_group { GROUP_INPUT, GROUP_OUTPUT, GROUP_NUMBER, GROUP_COUNT };

static enum parameter_group group_of(const struct symbol *parameter)
{
    if (parameter->type->kind != TYPE_ARRAY)
        return GROUP_NUMBER;
    return parameter->is_written ? GROUP_OUTPUT : GROUP_INPUT;
}

void pass_captured(struct lowering *lowering, struct node *launch)
{
    struct node *kernel = node_callee(launch)->definition;
    struct capture capture = capture_names(lowering, kernel);
    mark_accesses(kernel);
    for (enum parameter_group group = 0; group < GROUP_COUNT; group++) {
        list_foreach (struct symbol *symbol, &capture.symbols) {
            struct symbol *parameter = map_get_at(&capture.parameters, symbol);
            if (group_of(parameter) != group)
                continue;
            parameter->shape_owner = symbol->shape_owner ? symbol->shape_owner : symbol;
            add_argument(lowering, launch, parameter, make_name(lowering, symbol));
        }
    }
}

void lower_parallel(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_PARALLEL)
        return;
    lowering->origin = node->origin;
    struct node *shape = parallel_shape(node);
    if (shape->kind == NODE_GROUPED)
        node_set(node, PARALLEL_SHAPE, grouped_shape(shape));
    struct list indices = {0};
    struct list sizes = {0};
    struct list passed = {0};
    for (size_t i = PARALLEL_INDICES; i < node_count(node); i++) {
        list_add(lowering->arena, &sizes,
                 size_in_kernel(lowering, node, (int)indices.count, &passed));
        list_add(lowering->arena, &indices, node_at(node, i));
    }
    struct node *body = parallel_body(node);
    struct symbol *kernel =
        add_guarded_kernel(lowering, kernel_name(lowering, body), &indices, &sizes, body);
    kernel->definition->comment = node->comment;

    struct node *launch = make_launch(lowering, kernel, parallel_shape(node));
    if (shape->kind == NODE_GROUPED)
        node_set(launch, LAUNCH_GROUP, grouped_group(shape));
    pass_captured(lowering, launch);
    list_foreach (const struct node *size, &passed)
        add_argument(lowering, launch, size->symbol, declared_value(size));
    node_replace(node, launch);
    list_add(lowering->arena, &kernel->launches, node);
}
