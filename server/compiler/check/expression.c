#include "compiler/check/checker.h"

#include "compiler/lang/literal.h"

#include <string.h>

// The runtime has the same limit, for sizes that are not constant.
enum { MAX_SIZE = 2000000000 };

// As in C, 0.5f is a float wherever it stands.
static bool check_float_literal(struct checker *checker, struct node *node)
{
    if (!text_ends_with(node->text, "f"))
        return false;
    const char *digits = arena_copy(checker->arena, node->text, strlen(node->text) - 1);
    if (!literal_parse(digits, &node->value))
        return false;
    node->text = digits;
    node->type = &type_open_real;
    node->is_constant = true;
    convert(checker, node, &type_float);
    return true;
}

static void check_literal(struct checker *checker, struct node *node)
{
    const struct type *type = literal_parse(node->text, &node->value);
    if (!type && check_float_literal(checker, node))
        return;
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

// The array's rank, or 0 after an error.
static int require_array(struct checker *checker, struct node *name)
{
    if (name->type->kind == TYPE_ARRAY)
        return name->type->rank;
    if (name->type != &type_error)
        refuse(checker, name, "type-mismatch", "“%s” is %s, not an array. Pick an array.",
               name->symbol->name, type_phrase(checker->diagnostics, name->type));
    return 0;
}

void check_indices(struct checker *checker, struct node *node, const struct symbol *array)
{
    bool is_pointer = array && array->type->kind == TYPE_POINTER;
    int rank = is_pointer ? 1 : array ? array->type->rank : 0;
    bool has_every_index = array && rank == (int)node_count(node) - ACCESS_INDICES;
    const struct node *shape = has_every_index ? array->fixed_shape : NULL;
    for (size_t i = ACCESS_INDICES; i < node_count(node); i++) {
        const struct node *size = shape ? node_at(shape, i - ACCESS_INDICES) : NULL;
        struct node *index = node_at(node, i);
        check_whole_number(checker, index);
        if (index->is_constant && index->value < 0 && !is_pointer)
            refuse(checker, index, "out-of-bounds", "An index cannot be %.0Lf. The first is 0.",
                   index->value);
        if (size && index->is_constant && index->value >= size->value)
            refuse(checker, index, "out-of-bounds",
                   "This index is %.0Lf, but for “%s” it must be below %.0Lf.", index->value,
                   array->name, size->value);
    }
    if (has_every_index)
        node->type = array->type->element;
    else if (array)
        refuse(checker, node, "type-mismatch", "“%s” is %s, so use the block with %s.", array->name,
               is_pointer ? "a pointer" : rank_phrase(rank), indices_phrase(rank));
}

static void check_element(struct checker *checker, struct node *node)
{
    struct node *array = access_base(node);
    scope_bind(checker, array);
    bool ok = array->type->kind == TYPE_POINTER ||
              (require_array(checker, array) > 0 && require_visible(checker, array));
    check_indices(checker, node, ok ? array->symbol : NULL);
}

static void check_query(struct checker *checker, struct node *node)
{
    scope_bind(checker, query_array(node));
    int rank = require_array(checker, query_array(node));
    if (rank == 0)
        return;
    bool is_axis = node->query != QUERY_LENGTH && node->query != QUERY_SHAPE;
    if (is_axis && (rank == 1 || node->query < query_for_axis(rank, 0)))
        refuse(checker, node, "type-mismatch",
               rank == 1 ? "“%s” is a list, so it has no %s. Ask for its length."
                         : "“%s” is a matrix, so it has no %s. Ask for its rows or columns.",
               query_array(node)->symbol->name,
               translate(checker->diagnostics, node->query == QUERY_LAYERS ? "layers"
                                               : node->query == QUERY_ROWS ? "rows"
                                                                           : "columns"));
    else
        node->type = node->query == QUERY_SHAPE ? type_shape(rank) : &type_int;
}

void require_whole_number(struct checker *checker, struct node *node)
{
    if (node->type->kind == TYPE_REAL) {
        refuse(checker, node, "type-mismatch",
               "A size or an index must be a whole number, but this can have a fraction. %s",
               node->op == OP_DIVIDE || node->kind == NODE_NAME
                   ? "Use “quotient” in place of ÷, or an “as int” block."
                   : "Use an “as int” block.");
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
    node_foreach (struct node *operand, node) {
        check_expression(checker, operand);
        require_size(checker, operand);
    }
    if (node_count(node) > 0)
        node->type = type_shape((int)node_count(node));
    else
        refuse(checker, node, "type-mismatch", "“Any size” fits only the groups of a launch.");
}

static void check_plain_literal(struct checker *checker, struct node *node)
{
    (void)checker;
    node->type = node->kind == NODE_TEXT ? &type_text : &type_bool;
}

static void check_function_value(struct checker *checker, struct node *node)
{
    check_invocation(checker, node);
    if (node->type == &type_void)
        refuse(checker, node, "type-mismatch",
               "“%s” returns nothing, so it has no value. Use the “do” block, or give it a result.",
               node_callee(node)->name);
}

static void check_any_items(struct checker *checker, struct node *node)
{
    check_items(checker, node, NULL);
}

// Each of these fits only one socket, whose block checks it.
static void reject_stray(struct checker *checker, struct node *node)
{
    if (node->kind == NODE_OFFSET)
        reject(checker, node, "type-mismatch",
               "“Starting at” fits only the work-items of a launch.");
    else if (node->kind == NODE_GROUPED)
        reject(checker, node, "type-mismatch",
               "“In groups of” fits only the size of a parallel loop.");
    else
        reject(checker, node, "wrong-place",
               "This stands for many values, so it belongs in a pattern's socket for an array.");
}

void check_expression(struct checker *checker, struct node *node)
{
    static void (*const checks[])(struct checker *, struct node *) = {
        [NODE_NUMBER] = check_literal,      [NODE_BOOLEAN] = check_plain_literal,
        [NODE_TEXT] = check_plain_literal,  [NODE_NAME] = scope_bind,
        [NODE_OPERATION] = check_operation, [NODE_CHOICE] = check_choice,
        [NODE_CONVERT] = check_conversion,  [NODE_REINTERPRET] = check_reinterpretation,
        [NODE_SIZE_OF] = check_size_of,     [NODE_VECTOR] = check_vector,
        [NODE_SWIZZLE] = check_swizzle,     [NODE_NEW_RECORD] = check_new_record,
        [NODE_MEMBER] = check_member,       [NODE_ADDRESS] = check_address,
        [NODE_POINTEE] = check_pointee,     [NODE_REPOINT] = check_repoint,
        [NODE_NULL] = check_null,           [NODE_RAW] = check_raw,
        [NODE_OFFSET] = reject_stray,       [NODE_GROUPED] = reject_stray,
        [NODE_CALL] = check_call,           [NODE_INVOKE] = check_function_value,
        [NODE_ELEMENT] = check_element,     [NODE_QUERY] = check_query,
        [NODE_SHAPE] = check_sizes,         [NODE_JOIN] = check_join,
        [NODE_ITEMS] = check_any_items,     [NODE_ASSIGN] = check_assignment,
        [NODE_MAP] = reject_stray,          [NODE_NEIGHBOUR] = check_neighbour,
    };
    node->is_value = true;
    if (node->kind != NODE_ERROR)
        checks[node->kind](checker, node);
}

void fit_value(struct checker *checker, struct node *node, const struct type *type)
{
    if (type == &type_error || (type == &type_string && node->type == &type_text))
        return;
    if (type->kind == TYPE_POINTER && !require_pointer(checker, node))
        return;
    if (type_is_number(node->type) && type_is_numeric(type)) {
        convert_for_storing(checker, node, type_lane(type));
        if (type->kind == TYPE_VECTOR && node->type != &type_error)
            node_wrap(checker->arena, node, NODE_VECTOR, type);
    } else if (node->type->kind == TYPE_VECTOR && node->type != type &&
               node->type->lanes == type_lanes(type)) {
        refuse(checker, node, "type-mismatch",
               "This is %s, but its socket needs %s. Vectors do not convert by themselves, so put "
               "it in an “as %s” block.",
               type_phrase(checker->diagnostics, node->type),
               type_phrase(checker->diagnostics, type), type->name);
    } else if (!type_equal(node->type, type)) {
        refuse_type(checker, node,
                    type_is_number(type) ? "a number" : type_phrase(checker->diagnostics, type));
    }
}

void check_value(struct checker *checker, struct node *node, const struct type *type)
{
    if (node->kind == NODE_ITEMS && type->kind == TYPE_LIST)
        check_items(checker, node, type);
    else
        check_expression(checker, node);
    fit_value(checker, node, type);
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
    return node->type->kind == TYPE_SHAPE ? node->type->rank : 0;
}
