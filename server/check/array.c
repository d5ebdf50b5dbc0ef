// Array declarations, and the blocks that visit every position of a shape.
#include "check/checker.h"

#include <ctype.h>
#include <string.h>

// For one kernel or function. A CPU driver keeps a whole group's copies on one stack.
enum { MAX_PRIVATE_BYTES = 8192 };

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
        discard(checker, fill);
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

long double constant_volume(const struct node *shape)
{
    long double volume = shape->kind == NODE_SHAPE ? 1 : -1;
    for (size_t i = 0; volume >= 0 && i < node_count(shape); i++)
        volume = node_at(shape, i)->is_constant ? volume * node_at(shape, i)->value : -1;
    return volume;
}

static void check_list(struct checker *checker, struct node *fill, const struct type *element,
                       const struct node *shape)
{
    for (const char *comma = strchr(fill->text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > fill->text && isdigit((unsigned char)comma[-1]) &&
            isdigit((unsigned char)comma[1])) {
            refuse(checker, fill, "bad-number",
                   "A comma between digits could mean two things. Put a space between numbers, and "
                   "write a fraction with a point.");
            discard(checker, fill);
            return;
        }
    }
    for (const char *at = fill->text; *(at += strspn(at, " \t\n,;"));) {
        size_t length = strcspn(at, " \t\n,;");
        struct node *number = node_create(checker->arena, NODE_NUMBER, fill->origin);
        number->text = arena_copy(checker->arena, at, length);
        check_value(checker, number, element);
        node_add(checker->arena, fill, number);
        at += length;
    }
    if (constant_volume(shape) >= 0 && constant_volume(shape) != node_count(fill)) {
        refuse(checker, fill, "bad-size",
               "The array has %.0Lf elements, but there are %zu numbers here. Make the two agree.",
               constant_volume(shape), node_count(fill));
        discard(checker, fill);
    }
}

static void check_fill(struct checker *checker, struct node *array, const struct type *element,
                       int rank)
{
    struct node *fill = node_at(array, 1);
    if (fill->kind == NODE_FILL_FORMULA)
        check_formula(checker, fill, element, rank);
    else if (fill->kind == NODE_LIST)
        check_list(checker, fill, element, node_at(array, 0));
    else if (fill->kind == NODE_FILL_RANDOM &&
             require_host(checker, fill, "Use “for each” with a random block."))
        check_random(checker, fill, element);
}

// False if the array cannot be made here.
static bool check_array_place(struct checker *checker, struct node *node)
{
    const struct symbol *symbol = node->symbol;
    if (symbol->role == ROLE_INPUT && checker->here.is_nested)
        refuse(checker, node, "wrong-place",
               "An input array belongs to the whole program. Move it out of this loop, branch or "
               "kernel.");
    else if (symbol->space == SPACE_LOCAL && !checker->here.is_kernel_top)
        refuse(checker, node, "wrong-place",
               "Local memory belongs to a group of work-items, and the host cannot see it. Put "
               "this block directly in a kernel block, outside any loop or branch.");
    else
        return true;
    return false;
}

// False if the size does not suit an array that the device makes.
static bool check_device_size(struct checker *checker, struct node *node,
                              const struct type *element)
{
    struct node *shape = node_at(node, 0);
    if (shape->kind == NODE_QUERY && node_at(shape, 0)->symbol->fixed_shape)
        node_replace(shape, node_clone(checker->arena, node_at(shape, 0)->symbol->fixed_shape));
    long double volume = constant_volume(shape);
    for (size_t i = 0; volume > 0 && i < node_count(shape); i++)
        make_integer_constant(checker, node_at(shape, i));
    if (volume <= 0)
        refuse(checker, node, "not-constant",
               "An array made on the device needs a fixed size above 0, from numbers and "
               "constants. For another size, %s.",
               node->symbol->space == SPACE_LOCAL ? "let the kernel take a local list"
                                                  : "make it on the host");
    else if (node->symbol->space == SPACE_PRIVATE &&
             (checker->private_bytes += volume * element->bits / 8) > MAX_PRIVATE_BYTES)
        refuse(checker, node, "bad-size",
               "Every work-item gets its own copy of the arrays made here, so together they can "
               "take at most %d bytes. Make this one on the host.",
               MAX_PRIVATE_BYTES);
    else
        return true;
    return false;
}

static void note_shape(struct symbol *array, struct node *shape)
{
    struct symbol *model = shape->kind == NODE_QUERY ? node_at(shape, 0)->symbol : NULL;
    if (model) {
        array->shape_owner = model->shape_owner ? model->shape_owner : model;
        array->fixed_shape = model->fixed_shape;
    } else if (array->role != ROLE_INPUT && constant_volume(shape) >= 0) {
        array->fixed_shape = shape;
    }
}

void check_array(struct checker *checker, struct node *node)
{
    struct symbol *symbol = node->symbol;
    const struct type *element = symbol->type;
    bool on_device = checker->here.place == PLACE_DEVICE;
    if (on_device && symbol->space == SPACE_GLOBAL)
        symbol->space = SPACE_PRIVATE;

    size_t errors_before = checker->diagnostics->error_count;
    int rank = check_shape(checker, node_at(node, 0));
    bool size_is_sound =
        rank > 0 && (!on_device || checker->diagnostics->error_count == errors_before);
    bool ok = check_array_place(checker, node) && size_is_sound &&
              (!on_device || check_device_size(checker, node, element));
    if (node_count(node) > 1)
        check_fill(checker, node, element, rank);
    symbol->type = ok ? type_array(checker->arena, element, rank) : &type_error;
    if (ok)
        note_shape(symbol, node_at(node, 0));
    else
        discard(checker, node);
    scope_declare(checker, symbol);
}

void check_parallel(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node,
                      "Use a counting loop here, or give the outer loop more indices."))
        return;
    checker->device_is_fixed = true;
    int rank = check_shape(checker, node_at(node, PARALLEL_SHAPE));
    require_repeatable(checker, node_at(node, PARALLEL_SHAPE));

    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here =
        (struct surroundings){.place = PLACE_DEVICE, .in_parallel = true, .is_nested = true};
    checker->private_bytes = 0;
    declare_indices(checker, node, PARALLEL_INDICES);
    check_body(checker, node_at(node, PARALLEL_BODY), checker->here);
    scope_close(checker, &scope);
    checker->here = outer;
    for (size_t i = PARALLEL_INDICES; i < node_count(node); i++)
        node_at(node, i)->symbol->variance = DIFFERS_PER_ITEM;
    note_device_body(checker, (struct device_body){
                                  .body = node_at(node, PARALLEL_BODY),
                                  .is_alone = constant_volume(node_at(node, PARALLEL_SHAPE)) == 1,
                                  .is_parallel_loop = true});

    if (!indices_match(checker, node, PARALLEL_INDICES, rank))
        discard(checker, node);
}
