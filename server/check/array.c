// Array declarations, and the blocks that visit every position of a shape.
#include "check/checker.h"

// Declares one index for each axis, from the operand `first` on.
static void declare_indices(struct checker *checker, struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++) {
        node_at(node, i)->symbol->type = &type_int;
        scope_declare(checker, node_at(node, i)->symbol);
    }
}

// False if the block has not one index for each axis, or the rank is unknown.
static bool indices_match(struct checker *checker, struct node *node, size_t first, int rank)
{
    if (rank > 0 && rank != (int)(node_count(node) - first))
        refuse(checker, node, "type-mismatch", "This goes over a %s, so use the block with %d %s.",
               rank_noun(rank), rank, rank == 1 ? "index" : "indices");
    return rank == (int)(node_count(node) - first);
}

static void check_formula(struct checker *checker, struct node *fill, const struct type *element,
                          int rank)
{
    struct scope scope = scope_open(checker);
    declare_indices(checker, fill, FORMULA_INDICES);
    check_value(checker, node_at(fill, FORMULA_VALUE), element);
    scope_close(checker, &scope);
    if (!indices_match(checker, fill, FORMULA_INDICES, rank))
        node_replace(fill, node_create(checker->arena, NODE_ERROR, fill->origin));
}

static void check_random(struct checker *checker, struct node *fill, const struct type *element)
{
    struct node *low = node_at(fill, 1);
    struct node *high = node_at(fill, 2);
    check_value(checker, node_at(fill, 0), &type_int);
    for (size_t i = 1; i <= 2; i++) {
        struct node *limit = node_at(fill, i);
        check_value(checker, limit, element->kind == TYPE_REAL ? &type_float : &type_int);
        if (limit->is_constant && !type_holds(element, limit->value))
            convert_for_storing(checker, limit, element);
    }
    if (low->is_constant && high->is_constant && low->value > high->value)
        refuse(checker, fill, "out-of-range",
               "The first limit, %Lg, is above the second, %Lg. Swap them.", low->value,
               high->value);
    checker->device_is_fixed = true;
}

void check_array(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    struct node *shape = node_at(node, 0);
    struct node *fill = node_at(node, 1);
    const struct type *element = symbol->type;
    symbol->type = &type_error;
    if (require_host(checker, node, "Make the array before the parallel work starts.")) {
        if (symbol->role == ROLE_INPUT && checker->here.is_nested)
            refuse(checker, node, "wrong-place",
                   "An input array belongs to the whole program. Move it out of this loop or "
                   "branch.");
        int rank = check_shape(checker, shape);
        if (fill->kind == NODE_FILL_FORMULA)
            check_formula(checker, fill, element, rank);
        else if (fill->kind == NODE_FILL_RANDOM)
            check_random(checker, fill, element);

        if (rank == 0)
            node_replace(node, node_create(checker->arena, NODE_ERROR, node->origin));
        else
            symbol->type = type_array(checker->arena, element, rank);
        if (rank > 0 && shape->kind == NODE_QUERY) {
            struct symbol *model = node_at(shape, 0)->symbol;
            symbol->shape_owner = model->shape_owner ? model->shape_owner : model;
        }
    }
    scope_declare(checker, symbol);
}

void check_parallel(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node,
                      "Use a counting loop here, or give the outer loop more indices."))
        return;
    checker->device_is_fixed = true;
    int rank = check_shape(checker, node_at(node, PARALLEL_SHAPE));

    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here =
        (struct surroundings){.place = PLACE_DEVICE, .in_parallel = true, .is_nested = true};
    declare_indices(checker, node, PARALLEL_INDICES);
    check_body(checker, node_at(node, PARALLEL_BODY), checker->here);
    scope_close(checker, &scope);
    checker->here = outer;

    if (!indices_match(checker, node, PARALLEL_INDICES, rank))
        node_replace(node, node_create(checker->arena, NODE_ERROR, node->origin));
}
