// An array becomes a std::vector, a buffer on the device or both, and some numbers for its sizes.
#include "compiler/plain/target.h"

// A std::vector<bool> packs its bits, so no device could copy it.
const char *element_spelling(const struct array *array)
{
    const struct type *element = array->symbol->type->element;
    return element == &type_bool ? "char" : element->host_name;
}

static int rank_of(const struct array *array)
{
    return array->symbol->type->rank;
}

static const char *size_word(int rank, int axis)
{
    return query_name(query_for_axis(rank, axis));
}

// The sizes are those of a function's parameter, until a declaration gives others.
void name_array(struct plain *plain, struct array *array)
{
    struct symbol *symbol = array->symbol;
    const char *name = symbol->code_name;
    bool is_buffer = symbol->role == ROLE_BUFFER;
    array->host = is_buffer ? derive_symbol(plain, name, "mapped", symbol->type) : symbol;
    array->buffer = is_buffer ? symbol
                              : derive_symbol(plain, name, "buffer",
                                              type_spelt(plain, plain->target->buffer_parameter));
    array->label = derive_symbol(plain, name, "name", type_spelt(plain, "const char *"));
    for (int axis = 0; axis < rank_of(array); axis++)
        array->sizes[axis] = make_name(
            &plain->make, derive_symbol(plain, name, size_word(rank_of(array), axis), &type_int));
}

struct node *host_copy(struct plain *plain, const struct array *array)
{
    if (array->symbol->role == ROLE_BUFFER && !array->is_mapped)
        refuse_tracking(plain, array);
    return name_of(plain, array->host);
}

struct node *host_address(struct plain *plain, const struct array *array)
{
    return code(plain, array->is_mapped ? "$" : "$.data()", host_copy(plain, array));
}

struct node *device_copy(struct plain *plain, const struct array *array)
{

    if (array->whole->mapped_count > 0 || array->symbol->role == ROLE_CONSTANT)
        refuse_tracking(plain, array);
    return name_of(plain, array->buffer);
}

struct node *array_label(struct plain *plain, const struct array *array)
{
    return array->symbol->role == ROLE_ARGUMENT ? name_of(plain, array->label)
                                                : code_text(plain, array->symbol->name);
}

struct node *array_length(struct plain *plain, const struct array *array)
{
    struct node *length = array->sizes[0];
    for (int axis = 1; axis < rank_of(array); axis++)
        length = make_operation(&plain->make, OP_MULTIPLY, length, array->sizes[axis]);
    return length;
}

struct node *array_sizes(struct plain *plain, const struct array *array)
{
    struct node *shape = code(plain, "{$...}");
    for (int axis = 0; axis < rank_of(array); axis++)
        node_add(plain->make.arena, shape, array->sizes[axis]);
    return shape;
}

struct node *times_size(struct plain *plain, struct node *count, const char *element)
{
    struct node *size = code(plain, arena_printf(plain->make.arena, "sizeof(%s)", element));
    return make_operation(&plain->make, OP_MULTIPLY, count, size);
}

struct node *array_bytes(struct plain *plain, const struct array *array)
{
    return times_size(plain, array_length(plain, array), element_spelling(array));
}

struct node *has_elements(struct plain *plain, const struct array *array)
{
    return all_positive(plain, array->sizes, rank_of(array));
}

static bool never_changes(const struct node *size)
{
    return size->type == &type_int &&
           (size->kind == NODE_NUMBER || (size->kind == NODE_NAME && size->symbol &&
                                          !size->symbol->is_written && !size->symbol->is_global));
}

static struct node *evaluate_size(struct plain *plain, struct node *size, const char *owner,
                                  const char *word)
{
    rewrite_expression(plain, size);
    while (size->is_implied)
        size = cast_value(size);
    if (never_changes(size))
        return size;
    struct symbol *symbol = derive_symbol(plain, owner, word, &type_int);
    remember_value(plain, symbol, size);
    put(plain, make_declaration(&plain->make, symbol, size));
    return name_of(plain, symbol);
}

int evaluate_shape(struct plain *plain, struct node *shape, const char *owner, struct node **sizes)
{
    const struct array *model = shape->kind == NODE_QUERY && shape->query == QUERY_SHAPE
                                    ? array_of(plain, query_array(shape))
                                    : NULL;
    int rank = model ? rank_of(model) : shape->kind == NODE_SHAPE ? (int)node_count(shape) : 0;
    for (int axis = 0; axis < MAX_RANK; axis++) {
        if (axis >= rank)
            sizes[axis] = make(&plain->make, NODE_ERROR, NULL, NULL, NULL);
        else if (model)
            sizes[axis] = model->sizes[axis];
        else
            sizes[axis] =
                evaluate_size(plain, node_at(shape, (size_t)axis), owner, size_word(rank, axis));
    }
    return rank;
}

bool is_same_size(const struct node *left, const struct node *right)
{
    if (left->kind != right->kind || left->type != right->type)
        return false;
    if (left->kind == NODE_OPERATION)
        return left->type == &type_int && left->op == right->op && node_count(left) == 2 &&
               is_same_size(operation_left(left), operation_left(right)) &&
               is_same_size(operation_right(left), operation_right(right));
    return never_changes(left) && left->symbol == right->symbol && left->value == right->value;
}

void require_same_size(struct plain *plain, struct node *left, struct node *right,
                       const char *message)
{
    long double left_value = 0;
    long double right_value = 0;
    if (is_same_size(left, right) ||
        (known_value(plain, left, &left_value) && known_value(plain, right, &right_value) &&
         left_value == right_value))
        return;
    put_code(plain, "#require(@$, $@)", make_operation(&plain->make, OP_EQUAL, left, right),
             code_text(plain, message));
}

void require_same_shape(struct plain *plain, const struct array *left, const struct array *right)
{
    for (int axis = 0; axis < rank_of(left) && axis < rank_of(right); axis++)
        require_same_size(plain, left->sizes[axis], right->sizes[axis],
                          arena_printf(plain->make.arena, "%s and %s must have the same size.",
                                       left->symbol->name, right->symbol->name));
}

static void create_sub_buffer(struct plain *plain, struct array *array, const struct node *node)
{
    const struct array *whole = array_of(plain, sub_buffer_parent(node));
    // A sub-buffer cannot be divided again, and a parameter might be one.
    if (whole != array->whole || whole->symbol->role != ROLE_BUFFER)
        refuse_tracking(plain, array);
    rewrite_expression(plain, sub_buffer_start(node));
    plain->target->create_sub_buffer(plain, array, sub_buffer_start(node));
}

void declare_array(struct plain *plain, struct node *node)
{
    struct arena *arena = plain->make.arena;
    struct array *array = array_of(plain, node);
    plain->comment = plain->comment ? plain->comment : "";
    evaluate_shape(plain, array_shape(node), node->symbol->code_name, array->sizes);
    array->state = (struct array_state){.is_zeros = true};
    make_visible(plain, array);
    if (node->symbol->role != ROLE_BUFFER && (array->copies & ON_BOTH) != ON_DEVICE) {
        put_code(plain, arena_printf(arena, "std::#vector<%s> $($)", element_spelling(array)),
                 name_of(plain, array->host), array_length(plain, array));
        array->state.fresh = ON_HOST;
    }
    if (!(array->copies & ON_DEVICE))
        return;
    if (array->whole != array)
        create_sub_buffer(plain, array, node);
    else
        plain->target->create_buffer(plain, array);
    add_cleanup(plain, code(plain, plain->target->release_buffer, name_of(plain, array->buffer)));
}
