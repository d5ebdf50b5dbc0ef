// Elements, fields, lanes and addresses.
#include "compiler/emit/printer.h"

#include "compiler/emit/planes.h"
#include "compiler/lang/swizzle.h"

static bool is_access(const struct node *node)
{
    return node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE;
}

void print_lvalue(struct printer *printer, const struct node *node)
{
    if (!is_access(node)) {
        print_expression(printer, node, PRECEDENCE_UNARY);
        return;
    }
    struct span *span = span_open_node(printer->out, node);
    print_access(printer, node, true);
    span_close(printer->out, span);
}

static void print_base(struct printer *printer, const struct node *node, bool is_lvalue)
{
    if (is_lvalue && is_access(access_base(node)))
        print_lvalue(printer, access_base(node));
    else
        print_expression(printer, access_base(node), PRECEDENCE_PRIMARY);
}

// The host tests an index into a record's array, like any other.
static void print_subscripts(struct printer *printer, const struct node *node)
{
    const struct node *shape =
        node->member && is_on_host(printer) ? node->member->fixed_shape : NULL;
    for (size_t i = ACCESS_INDICES; i < node_count(node); i++) {
        const struct node *index = node_at(node, i);
        write_text(printer->out, "[");
        if (shape && i <= node_count(shape) && !index->is_constant)
            print_host_index(printer, index, node_at(shape, i - ACCESS_INDICES));
        else
            print_stored_value(printer, unwidened_index(printer, index));
        write_text(printer->out, "]");
    }
}

static void print_member(struct printer *printer, const struct node *node, bool is_lvalue)
{
    const struct node *record = access_base(node);
    bool has_arrow = record->kind == NODE_POINTEE;
    print_base(printer, has_arrow ? record : node, is_lvalue);
    write_format(printer->out, "%s%s", has_arrow ? "->" : ".",
                 node->member ? node->member->code_name : "/* ? */");
    print_subscripts(printer, node);
}

static void print_swizzle(struct printer *printer, const struct node *node, bool is_lvalue)
{
    int lane_count = access_base(node)->type->lanes;
    print_base(printer, node, is_lvalue);
    if (node->type == &type_error || !swizzle_parse(node->text, lane_count, &(struct swizzle){0}))
        write_text(printer->out, "./* ? */");
    else
        write_text(printer->out, language_of(printer)->spell_lanes(printer->out->arena, node->text,
                                                                   lane_count, is_lvalue));
}

void print_access(struct printer *printer, const struct node *node, bool is_lvalue)
{
    if (print_split_access(printer, node, is_lvalue))
        return;
    if (node->kind == NODE_POINTEE) {
        write_text(printer->out, "*");
        print_expression(printer, access_base(node), PRECEDENCE_UNARY);
    } else if (node->kind == NODE_MEMBER) {
        print_member(printer, node, is_lvalue);
    } else if (node->kind == NODE_SWIZZLE) {
        print_swizzle(printer, node, is_lvalue);
    } else if (is_on_host(printer)) {
        print_host_element(printer, node, is_lvalue);
    } else {
        print_base(printer, node, false);
        print_subscripts(printer, node);
    }
}

void print_address(struct printer *printer, const struct node *place)
{
    if (place->kind == NODE_POINTEE) {
        print_expression(printer, access_base(place), PRECEDENCE_UNARY);
        return;
    }
    // A C matrix does not decay to the address of its first element.
    bool is_array = place->type->kind == TYPE_ARRAY;
    bool is_c_matrix = is_array && place->symbol->fixed_shape && place->type->rank > 1;
    write_text(printer->out, !is_array || is_c_matrix ? "&" : "");
    print_lvalue(printer, place);
    for (int axis = 0; is_c_matrix && axis < place->type->rank; axis++)
        write_text(printer->out, "[0]");
}

// The private C matrix that the place is, or is an element of. Otherwise null.
static const struct symbol *private_matrix_at(const struct node *place)
{
    const struct node *whole = place->kind == NODE_ELEMENT ? access_base(place) : place;
    const struct symbol *symbol = whole->kind == NODE_NAME ? whole->symbol : NULL;
    bool is_matrix =
        symbol && symbol->fixed_shape && symbol->type->kind == TYPE_ARRAY &&
        symbol->type->rank > 1 && symbol->space == SPACE_PRIVATE &&
        (whole == place || node_count(place) == ACCESS_INDICES + (size_t)symbol->type->rank);
    return is_matrix ? symbol : NULL;
}

// Strictly, a pointer that starts at `&m[0][0]` may not leave that row, and Rusticl holds it to
// that.
void print_pointer_to(struct printer *printer, const struct node *place)
{
    const struct symbol *matrix = is_on_host(printer) ? NULL : private_matrix_at(place);
    if (!matrix) {
        print_address(printer, place);
        return;
    }
    bool is_moved = false;
    for (size_t i = ACCESS_INDICES; place->kind == NODE_ELEMENT && i < node_count(place); i++)
        is_moved |= !node_at(place, i)->is_constant || node_at(place, i)->value != 0;
    const char *element = qualified_spelling(
        printer, stored_spelling(printer, matrix->type->element), matrix->is_volatile);
    write_format(printer->out, "%s(%s)%s", is_moved ? "(" : "",
                 pointer_spelling(printer, element, SPACE_PRIVATE, true), matrix->code_name);
    for (size_t axis = 0; is_moved && axis < (size_t)matrix->type->rank; axis++) {
        write_text(printer->out, " + ");
        print_expression(printer, node_at(place, ACCESS_INDICES + axis), PRECEDENCE_PRODUCT);
        for (size_t inner = axis + 1; inner < (size_t)matrix->type->rank; inner++) {
            write_text(printer->out, " * ");
            print_expression(printer, node_at(matrix->fixed_shape, inner), PRECEDENCE_UNARY);
        }
    }
    write_text(printer->out, is_moved ? ")" : "");
}
