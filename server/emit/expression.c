#include "emit/printer.h"

#include "emit/escape.h"
#include "lang/literal.h"

const char *type_spelling(const struct printer *printer, const struct type *type)
{
    return printer->dialect->place == PLACE_HOST && type->host_name ? type->host_name : type->name;
}

static const struct node *skip_implied(const struct node *node)
{
    return node->is_implied ? node_at(node, 0) : node;
}

static bool needs_cast(const struct printer *printer, const struct node *node)
{
    return node->kind == NODE_CALL && printer->dialect->place == PLACE_DEVICE &&
           node->overload->device_result_differs;
}

static bool starts_with_minus(const struct node *node)
{
    node = skip_implied(node);
    return node->kind == NODE_NUMBER ? *node->text == '-'
                                     : node->kind == NODE_OPERATION && node->op == OP_NEGATE;
}

static enum precedence precedence_of(const struct printer *printer, const struct node *node)
{
    if (node->kind == NODE_OPERATION)
        return operator_info(node->op)->precedence;
    if (node->kind == NODE_CHOICE)
        return PRECEDENCE_CHOICE;
    bool is_prefixed =
        node->kind == NODE_CONVERT || needs_cast(printer, node) || starts_with_minus(node);
    return is_prefixed ? PRECEDENCE_UNARY : PRECEDENCE_PRIMARY;
}

void print_operands(struct printer *printer, const struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++) {
        write_text(printer->out, i > first ? ", " : "");
        print_expression(printer, node_at(node, i), PRECEDENCE_ANY);
    }
}

// Compilers warn of a && b || c, a < b == c, !a == b and a + b << c, so those get brackets as well.
static enum precedence needed_by(const struct node *node, size_t index)
{
    const struct node *operand = node_at(node, index);
    const struct operator_info *info = operator_info(node->op);
    bool is_operation = operand->kind == NODE_OPERATION;
    if (is_operation && operand->type == &type_bool && info->family == FAMILY_COMPARISON)
        return PRECEDENCE_PRIMARY;
    if (is_operation && operand->op == OP_AND && node->op == OP_OR)
        return PRECEDENCE_PRIMARY;
    if (info->family == FAMILY_BITS && !(index == 0 && is_operation && operand->op == node->op))
        return PRECEDENCE_UNARY;
    // Operators group to the left, and a + (b + c) is not (a + b) + c in floating point.
    return info->precedence + (index > 0);
}

static void print_operation(struct printer *printer, const struct node *node)
{
    const char *spelling = operator_info(node->op)->spelling;
    if (node_count(node) == 1) {
        bool would_decrement = node->op == OP_NEGATE && starts_with_minus(node_at(node, 0));
        write_text(printer->out, spelling);
        print_expression(printer, node_at(node, 0),
                         would_decrement ? PRECEDENCE_PRIMARY : PRECEDENCE_UNARY);
        return;
    }
    print_expression(printer, node_at(node, 0), needed_by(node, 0));
    write_format(printer->out, " %s ", spelling);
    print_expression(printer, node_at(node, 1), needed_by(node, 1));
}

static void print_choice(struct printer *printer, const struct node *node)
{
    print_expression(printer, node_at(node, 0), PRECEDENCE_OR);
    write_text(printer->out, " ? ");
    print_expression(printer, node_at(node, 1), PRECEDENCE_OR);
    write_text(printer->out, " : ");
    print_expression(printer, node_at(node, 2), PRECEDENCE_CHOICE);
}

static void print_call(struct printer *printer, const struct node *node)
{
    const char *spelling = node->overload->spelling[printer->dialect->place];
    write_format(printer->out, "%s(", spelling ? spelling : node->builtin->name);
    write_text(printer->out, node_atomic_target(node) ? "&" : "");
    print_operands(printer, node, 0);
    write_text(printer->out, node->builtin->flags ? node->builtin->flags : "");
    write_text(printer->out, ")");
}

static void print_invocation(struct printer *printer, const struct node *node)
{
    const char *name = node_at(node, 0)->symbol->code_name;
    write_format(printer->out, "%s%s(", printer->dialect->function_prefix, name ? name : "/* ? */");
    for (size_t i = 1; i < node_count(node); i++) {
        // A function takes the address of the first element, which a C matrix does not decay to.
        const struct symbol *array = node_at(node, i)->symbol;
        bool is_c_matrix =
            array && array->space != SPACE_GLOBAL && array->fixed_shape && array->type->rank > 1;
        write_text(printer->out, i > 1 ? ", " : "");
        write_text(printer->out, is_c_matrix ? "&" : "");
        print_expression(printer, node_at(node, i), PRECEDENCE_ANY);
        for (int axis = 0; is_c_matrix && axis < array->type->rank; axis++)
            write_text(printer->out, "[0]");
    }
    write_text(printer->out, ")");
}

static void print_number(struct printer *printer, const struct node *node)
{
    // After an error nothing may have decided the type.
    const struct type *type = node->type;
    if (type->is_open || type == &type_error)
        write_text(printer->out, node->text);
    else
        write_text(printer->out, literal_spell(printer->out->arena, node->text, type,
                                               printer->dialect->long_suffix));
}

static void print_bare(struct printer *printer, const struct node *node)
{
    struct writer *out = printer->out;
    switch (node->kind) {
    case NODE_NUMBER:
        print_number(printer, node);
        break;
    case NODE_BOOLEAN:
        write_text(out, node->value != 0 ? "true" : "false");
        break;
    case NODE_TEXT:
        write_text(out, escape_string(out->arena, node->text));
        break;
    case NODE_JOIN:
    case NODE_ITEMS:
        // Braces are worked out from left to right.
        write_format(out, "%s({",
                     node->kind == NODE_JOIN ? "bcl::join" : type_spelling(printer, node->type));
        print_operands(printer, node, 0);
        write_text(out, "})");
        break;
    case NODE_NAME:
        if (node->symbol && node->symbol->is_global && !printer->is_in_namespace)
            write_text(out, printer->dialect->function_prefix);
        write_text(out,
                   node->symbol && node->symbol->code_name ? node->symbol->code_name : "/* ? */");
        break;
    case NODE_OPERATION:
        print_operation(printer, node);
        break;
    case NODE_CHOICE:
        print_choice(printer, node);
        break;
    case NODE_CONVERT:
        write_format(out, "(%s)", type_spelling(printer, node->type));
        print_expression(printer, node_at(node, 0), PRECEDENCE_UNARY);
        break;
    case NODE_CALL:
        if (needs_cast(printer, node))
            write_format(out, "(%s)", type_spelling(printer, node->type));
        print_call(printer, node);
        break;
    case NODE_INVOKE:
        print_invocation(printer, node);
        break;
    case NODE_ELEMENT:
        printer->dialect->print_element(printer, node, false);
        break;
    case NODE_QUERY:
        print_expression(printer, node_at(node, 0), PRECEDENCE_PRIMARY);
        write_format(out, ".%s()", query_name(node->query));
        break;
    case NODE_SHAPE:
        write_text(out, node_count(node) == 1 ? "" : "{");
        print_operands(printer, node, 0);
        write_text(out, node_count(node) == 1 ? "" : "}");
        break;
    default:
        write_text(out, "/* ? */");
        break;
    }
}

void print_expression(struct printer *printer, const struct node *node, enum precedence needed)
{
    node = skip_implied(node);
    bool needs_brackets = precedence_of(printer, node) < needed;
    struct span *span = span_open(printer->out, node->origin);
    write_text(printer->out, needs_brackets ? "(" : "");
    print_bare(printer, node);
    write_text(printer->out, needs_brackets ? ")" : "");
    span_close(printer->out, span);
}

void print_stored_value(struct printer *printer, const struct node *node)
{
    if (!needs_cast(printer, node)) {
        print_expression(printer, node, PRECEDENCE_ANY);
        return;
    }
    struct span *span = span_open(printer->out, node->origin);
    print_call(printer, node);
    span_close(printer->out, span);
}
