#include "check/checker.h"

#include "lang/literal.h"

#include <string.h>

// The runtime has the same limit, for sizes that are not constant.
enum { MAX_SIZE = 2000000000 };

static void check_literal(struct checker *checker, struct node *node)
{
    const struct type *type = literal_parse(node->text, &node->value);
    if (!type) {
        refuse(checker, node, "bad-number", "“%s” is not a number. %s", node->text,
               strchr(node->text, ',') ? "Write a fraction with a point, as in 2.5."
                                       : "Write one such as 3, 2.5, 1e-3 or 0xFF.");
        node->kind = NODE_ERROR;
        return;
    }
    node->type = type;
    node->is_constant = true;
}

static void check_conversion(struct checker *checker, struct node *node)
{
    struct node *value = node_at(node, 0);
    check_expression(checker, value);
    if (!type_is_number(value->type) && value->type != &type_bool) {
        refuse_type(checker, value, "a number");
        return;
    }
    // Whole numbers wrap around, but a real that does not fit has no defined result.
    if (value->is_constant && value->type->kind == TYPE_REAL &&
        (value->value <= type_lowest(node->type) - 1 ||
         value->value >= type_highest(node->type) + 1))
        convert_for_storing(checker, value, node->type);
    else
        convert(checker, value, node->type);

    // The block's place in the source map goes to whatever now gives the value.
    const struct origin *origin = node->origin;
    node_replace(node, value);
    if (node->kind == NODE_CONVERT)
        node->origin = origin;
}

// The array's rank, or 0 after an error.
static int check_array_name(struct checker *checker, struct node *name)
{
    scope_bind(checker, name);
    if (name->type->kind == TYPE_ARRAY)
        return name->type->rank;
    if (name->type != &type_error)
        refuse(checker, name, "type-mismatch", "“%s” is %s, not an array. Pick an array.",
               name->symbol->name, type_describe(checker->arena, name->type));
    return 0;
}

static void check_element(struct checker *checker, struct node *node)
{
    struct node *array = node_at(node, 0);
    int rank = check_array_name(checker, array);
    for (size_t i = 1; i < node_count(node); i++) {
        struct node *index = node_at(node, i);
        check_whole_number(checker, index);
        if (index->is_constant && index->value < 0)
            refuse(checker, index, "out-of-bounds", "An index cannot be %.0Lf. The first is 0.",
                   index->value);
        const struct node *shape =
            rank == (int)node_count(node) - 1 ? array->symbol->fixed_shape : NULL;
        if (shape && index->is_constant && index->value >= node_at(shape, i - 1)->value)
            refuse(checker, index, "out-of-bounds",
                   "This index is %.0Lf, but for “%s” it must be below %.0Lf.", index->value,
                   array->symbol->name, node_at(shape, i - 1)->value);
    }
    if (rank == (int)node_count(node) - 1)
        node->type = array->type->element;
    else if (rank > 0)
        refuse(checker, node, "type-mismatch", "“%s” is a %s, so use the block with %d %s.",
               array->symbol->name, rank_noun(rank), rank, rank == 1 ? "index" : "indices");
}

static void check_query(struct checker *checker, struct node *node)
{
    int rank = check_array_name(checker, node_at(node, 0));
    if (rank == 0)
        return;
    bool is_axis = node->query != QUERY_LENGTH && node->query != QUERY_SHAPE;
    if (is_axis && (rank == 1 || node->query < query_for_axis(rank, 0)))
        refuse(checker, node, "type-mismatch", "“%s” is a %s, so it has no %s. Ask for its %s.",
               node_at(node, 0)->symbol->name, rank_noun(rank), query_name(node->query),
               rank == 1 ? "length" : "rows or columns");
    else
        node->type = node->query == QUERY_SHAPE ? type_shape(rank) : &type_int;
}

static void require_whole_number(struct checker *checker, struct node *node)
{
    if (node->type->kind == TYPE_REAL) {
        refuse(checker, node, "type-mismatch",
               "A size or an index must be a whole number, but this can have a fraction. Use "
               "“quotient” in place of ÷, or an “as int” block.");
    } else if (node->type->kind != TYPE_INTEGER) {
        refuse_type(checker, node, "a whole number");
    } else {
        const struct type *type = type_promoted(default_type(node));
        convert_for_storing(checker, node, type == &type_int ? type : &type_long);
    }
}

static void require_size(struct checker *checker, struct node *node)
{
    require_whole_number(checker, node);
    if (node->is_constant && (node->value < 0 || node->value > MAX_SIZE))
        refuse(checker, node, "out-of-range", "A size cannot be %.0Lf. It goes from 0 to %d.",
               node->value, MAX_SIZE);
}

static void check_sizes(struct checker *checker, struct node *node)
{
    for (size_t i = 0; i < node_count(node); i++) {
        check_expression(checker, node_at(node, i));
        require_size(checker, node_at(node, i));
    }
    if (node_count(node) > 0)
        node->type = type_shape((int)node_count(node));
    else
        refuse(checker, node, "type-mismatch", "“Any size” fits only the groups of a launch.");
}

void check_expression(struct checker *checker, struct node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        check_literal(checker, node);
        break;
    case NODE_BOOLEAN:
        node->type = &type_bool;
        break;
    case NODE_TEXT:
        node->type = &type_text;
        break;
    case NODE_NAME:
        scope_bind(checker, node);
        break;
    case NODE_OPERATION:
        check_operation(checker, node);
        break;
    case NODE_CHOICE:
        check_choice(checker, node);
        break;
    case NODE_CONVERT:
        check_conversion(checker, node);
        break;
    case NODE_CALL:
        check_call(checker, node);
        break;
    case NODE_INVOKE:
        check_invocation(checker, node);
        if (node->type == &type_void)
            refuse(checker, node, "type-mismatch",
                   "“%s” returns nothing, so it has no value. Use the “do” block, or give it a "
                   "result.",
                   node_at(node, 0)->symbol->name);
        break;
    case NODE_ELEMENT:
        check_element(checker, node);
        break;
    case NODE_QUERY:
        check_query(checker, node);
        break;
    case NODE_SHAPE:
        check_sizes(checker, node);
        break;
    case NODE_JOIN:
        check_join(checker, node);
        break;
    case NODE_ITEMS:
        check_items(checker, node, NULL);
        break;
    default:
        break;
    }
}

void check_value(struct checker *checker, struct node *node, const struct type *type)
{
    if (node->kind == NODE_ITEMS && type->kind == TYPE_LIST)
        check_items(checker, node, type);
    else
        check_expression(checker, node);
    if (type == &type_string && node->type == &type_text)
        return;
    if (type_is_number(node->type) && type_is_number(type))
        convert_for_storing(checker, node, type);
    else if (type != &type_error && !type_equal(node->type, type))
        refuse_type(checker, node,
                    type_is_number(type) ? "a number" : type_describe(checker->arena, type));
}

void check_condition(struct checker *checker, struct node *node)
{
    check_expression(checker, node);
    if (node->type != &type_bool)
        refuse_type(checker, node, "true or false, such as a comparison gives");
}

void check_whole_number(struct checker *checker, struct node *node)
{
    check_expression(checker, node);
    require_whole_number(checker, node);
}

int check_shape(struct checker *checker, struct node *node)
{
    check_expression(checker, node);
    if (node->type->kind == TYPE_ARRAY) {
        node_wrap(checker->arena, node, NODE_QUERY, type_shape(node->type->rank));
        node->query = QUERY_SHAPE;
    } else if (type_is_number(node->type)) {
        require_size(checker, node);
        node_wrap(checker->arena, node, NODE_SHAPE, type_shape(1));
    } else if (node->type->kind != TYPE_SHAPE) {
        refuse_type(checker, node, "a size");
    }
    return node->type->rank;
}
