// An array's filling becomes statements after its declaration: loops for a formula, a launch for
// random numbers, and an assignment for a list.
#include "compiler/lower/lowering.h"

static struct node *lower_formula(struct lowering *lowering, struct symbol *array,
                                  const struct node *fill)
{
    int rank = array->type->rank;
    struct node *element =
        make(lowering, NODE_ELEMENT, array->type->element, make_name(lowering, array), NULL);
    for (int axis = 0; axis < rank; axis++)
        node_add(lowering->arena, element,
                 make_name(lowering, node_at(fill, FORMULA_INDICES + axis)->symbol));

    struct node *statement = make(lowering, NODE_ASSIGN, NULL, element, formula_value(fill));
    for (int axis = rank - 1; axis >= 0; axis--)
        statement =
            make_for(lowering, node_at(fill, FORMULA_INDICES + axis)->symbol,
                     make_number(lowering, 0, &type_int), OP_LESS,
                     make_query(lowering, query_for_axis(rank, axis), array),
                     make_number(lowering, 1, &type_int), make_sequence(lowering, statement, NULL));
    return statement;
}

// One kernel serves all arrays of an element type, seen as flat lists.
static struct symbol *add_random_kernel(struct lowering *lowering, const struct type *element)
{
    bool is_real = element->kind == TYPE_REAL;
    const struct type *limit_type = is_real ? &type_float : &type_int;
    struct symbol *values =
        make_symbol(lowering, ROLE_ARGUMENT, "values", type_array(lowering->arena, element, 1));
    struct symbol *seed = make_symbol(lowering, ROLE_ARGUMENT, "seed", &type_int);
    struct symbol *low = make_symbol(lowering, ROLE_ARGUMENT, "low", limit_type);
    struct symbol *high = make_symbol(lowering, ROLE_ARGUMENT, "high", limit_type);
    struct symbol *index = make_symbol(lowering, ROLE_INDEX, "i", &type_int);

    struct node *draw =
        make_call(lowering, is_real ? "random_float" : "random_int", make_name(lowering, seed));
    struct node *position = make_conversion(lowering, make_name(lowering, index), &type_long);
    position->is_implied = true;
    node_add(lowering->arena, draw, position);
    node_add(lowering->arena, draw, make_name(lowering, low));
    node_add(lowering->arena, draw, make_name(lowering, high));
    struct node *target = make(lowering, NODE_ELEMENT, element, make_name(lowering, values),
                               make_name(lowering, index));
    struct node *store =
        make(lowering, NODE_ASSIGN, NULL, target, make_conversion(lowering, draw, element));

    struct list indices = {0};
    struct list sizes = {0};
    list_add(lowering->arena, &indices, make_declaration(lowering, index, NULL));
    list_add(lowering->arena, &sizes, make_query(lowering, QUERY_LENGTH, values));
    struct symbol *kernel =
        add_guarded_kernel(lowering, arena_printf(lowering->arena, "fill_random_%s", element->name),
                           &indices, &sizes, make_sequence(lowering, store, NULL));
    kernel->fills_array = true;
    struct symbol *parameters[] = {values, seed, low, high};
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        add_parameter(lowering, kernel, parameters[i]);
    return kernel;
}

static struct node *lower_random(struct lowering *lowering, struct symbol *array,
                                 const struct node *fill)
{
    const struct type *element = array->type->element;
    struct symbol *kernel = map_get(&lowering->random_kernels, element->name);
    if (!kernel) {
        kernel = add_random_kernel(lowering, element);
        map_set(lowering->arena, &lowering->random_kernels, element->name, kernel);
    }
    struct node *shape =
        make(lowering, NODE_SHAPE, type_shape(1), make_query(lowering, QUERY_LENGTH, array), NULL);
    struct node *launch = make_launch(lowering, kernel, shape);
    node_add(lowering->arena, launch, make_name(lowering, array));
    list_add_all(lowering->arena, &launch->operands, &fill->operands);
    list_add(lowering->arena, &kernel->launches, launch);
    return launch;
}

void lower_fill(struct node *node, void *context)
{
    struct lowering *lowering = context;
    if (node->kind != NODE_ARRAY || node_count(node) != ARRAY_FILL + 1)
        return;
    struct symbol *array = node->symbol;
    struct node *fill = array_fill(node);
    bool is_initialiser = fill->kind == NODE_FILL_ZEROS || fill->kind == NODE_LIST;
    if ((array->space != SPACE_GLOBAL && is_initialiser) || fill->kind == NODE_FILL_FILE)
        return;
    node->operands.count = ARRAY_FILL;
    if (fill->kind == NODE_FILL_ZEROS || fill->kind == NODE_FILL_UNSET)
        return;

    lowering->origin = fill->origin;
    struct node *statement = fill;
    if (fill->kind == NODE_FILL_FORMULA)
        statement = lower_formula(lowering, array, fill);
    else if (fill->kind == NODE_FILL_RANDOM)
        statement = lower_random(lowering, array, fill);
    else if (fill->kind == NODE_LIST)
        statement = make(lowering, NODE_ASSIGN, NULL, make_name(lowering, array), fill);
    if (array->role == ROLE_INPUT) {
        struct node *from_file = make_query(lowering, QUERY_FROM_FILE, array);
        statement = make(lowering, NODE_IF, NULL, make_operation(lowering, OP_NOT, from_file, NULL),
                         make_sequence(lowering, statement, NULL));
    }
    node_wrap(lowering->arena, node, NODE_SEQUENCE, &type_error);
    if (array->is_sized)
        array->definition = node_first(node);
    node_add(lowering->arena, node, statement);
}
