// Elements, fields, lanes and addresses.
#include "compiler/emit/printer.h"

#include "compiler/emit/planes.h"
#include "compiler/lang/swizzle.h"

const char *space_qualifier(enum space space)
{
    static const char *const qualifiers[] = {[SPACE_GLOBAL] = "__global ",
                                             [SPACE_LOCAL] = "__local ",
                                             [SPACE_PRIVATE] = "",
                                             [SPACE_CONSTANT] = "__constant "};
    return qualifiers[space];
}

const char *pointer_spelling(const struct printer *printer, const char *element, enum space space,
                             bool is_written)
{
    return arena_printf(printer->out->arena, "%s%s%s *", space_qualifier(space),
                        is_written || space == SPACE_CONSTANT ? "" : "const ", element);
}

const char *qualified_spelling(const struct printer *printer, const char *type, bool is_volatile)
{
    return is_volatile ? arena_printf(printer->out->arena, "volatile %s", type) : type;
}

void print_pointer_declarator(struct printer *printer, const struct symbol *symbol,
                              const char *element, enum space space)
{
    element = qualified_spelling(printer, element, symbol->is_volatile);
    write_format(printer->out, "%s%s%s",
                 pointer_spelling(printer, element, space, symbol->is_written),
                 symbol->is_restrict ? "restrict " : "", symbol->code_name);
}

static bool is_access(const struct node *node)
{
    return node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE;
}

void print_target(struct printer *printer, const struct node *node)
{
    if (!is_access(node)) {
        print_expression(printer, node, PRECEDENCE_UNARY);
        return;
    }
    struct span *span = span_open_node(printer->out, node);
    print_access(printer, node, true);
    span_close(printer->out, span);
}

static void print_owner(struct printer *printer, const struct node *node, bool is_target)
{
    if (is_target && is_access(access_base(node)))
        print_target(printer, access_base(node));
    else
        print_expression(printer, access_base(node), PRECEDENCE_PRIMARY);
}

// The host tests an index into a record's array, like any other.
static void print_subscripts(struct printer *printer, const struct node *node)
{
    const struct node *shape = node->member && is_host(printer) ? node->member->fixed_shape : NULL;
    for (size_t i = 1; i < node_count(node); i++) {
        bool is_tested = shape && i <= node_count(shape) && !node_at(node, i)->is_constant;
        write_text(printer->out, is_tested ? "[bcl::below(" : "[");
        print_stored_value(printer, bare_index(printer, node_at(node, i)));
        if (is_tested)
            write_format(printer->out, ", %.0Lf)", node_at(shape, i - 1)->value);
        write_text(printer->out, "]");
    }
}

// Reading and writing are spelt differently, so that a read leaves the device's copy valid.
static void print_host_element(struct printer *printer, const struct node *element, bool is_target)
{
    bool has_one_index = node_count(element) == 2;
    print_owner(printer, element, false);
    write_text(printer->out, is_target ? ".at(" : has_one_index ? "[" : "(");
    print_operands(printer, element, 1);
    write_text(printer->out, !is_target && has_one_index ? "]" : ")");
}

static void print_member(struct printer *printer, const struct node *node, bool is_target)
{
    const struct node *record = access_base(node);
    bool has_arrow = record->kind == NODE_POINTEE;
    print_owner(printer, has_arrow ? record : node, is_target);
    write_format(printer->out, "%s%s", has_arrow ? "->" : ".",
                 node->member ? node->member->code_name : "/* ? */");
    print_subscripts(printer, node);
}

static void print_swizzle(struct printer *printer, const struct node *node, bool is_target)
{
    struct swizzle swizzle;
    print_owner(printer, node, is_target);
    if (node->type == &type_error ||
        !swizzle_parse(node->text, access_base(node)->type->lanes, &swizzle)) {
        write_text(printer->out, "./* ? */");
    } else if (!is_host(printer)) {
        write_format(printer->out, ".%s", node->text);
    } else if (swizzle.count == 1) {
        write_format(printer->out, "[%d]", swizzle.lanes[0]);
    } else {
        write_text(printer->out, is_target ? ".at<" : ".lanes<");
        for (int i = 0; i < swizzle.count; i++)
            write_format(printer->out, "%s%d", i > 0 ? ", " : "", swizzle.lanes[i]);
        write_text(printer->out, ">()");
    }
}

void print_access(struct printer *printer, const struct node *node, bool is_target)
{
    if (print_split_access(printer, node, is_target))
        return;
    if (node->kind == NODE_POINTEE) {
        write_text(printer->out, "*");
        print_expression(printer, access_base(node), PRECEDENCE_UNARY);
    } else if (node->kind == NODE_MEMBER) {
        print_member(printer, node, is_target);
    } else if (node->kind == NODE_SWIZZLE) {
        print_swizzle(printer, node, is_target);
    } else if (is_host(printer)) {
        print_host_element(printer, node, is_target);
    } else {
        print_owner(printer, node, false);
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
    print_target(printer, place);
    for (int axis = 0; is_c_matrix && axis < place->type->rank; axis++)
        write_text(printer->out, "[0]");
}
