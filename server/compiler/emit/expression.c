// Expressions, with no more brackets and casts than C and its compilers' warnings call for.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"
#include "compiler/lang/literal.h"

static const struct node *skip_implied(const struct node *node)
{
    return node->is_implied ? cast_value(node) : node;
}

static bool needs_cast(const struct printer *printer, const struct node *node)
{
    return node->kind == NODE_CALL && !is_on_host(printer) &&
           node->overload->device_result_differs && node->type->kind != TYPE_VECTOR;
}

static bool starts_with_minus(const struct node *node)
{
    node = skip_implied(node);
    if (node->kind == NODE_ASSIGN)
        return node->op == OP_SUBTRACT;
    return node->kind == NODE_NUMBER ? *node->text == '-'
                                     : node->kind == NODE_OPERATION && node->op == OP_NEGATE;
}

static enum precedence precedence_of(const struct printer *printer, const struct node *node)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return operator_info(node->op)->precedence;
    case NODE_CHOICE:
        return PRECEDENCE_CHOICE;
    case NODE_ASSIGN:
        return is_increment(node) ? PRECEDENCE_UNARY : PRECEDENCE_EFFECT;

    case NODE_CONVERT:
        return node->cast.is_lanewise ? PRECEDENCE_PRIMARY : PRECEDENCE_UNARY;
    case NODE_VECTOR:
    case NODE_NEW_RECORD:
        return language_of(printer)->literal_precedence;
    case NODE_ADDRESS:
    case NODE_POINTEE:
    case NODE_REPOINT:
    case NODE_NULL:
    case NODE_SIZE_OF:
    case NODE_RAW:
        return PRECEDENCE_UNARY;
    default:
        return needs_cast(printer, node) || starts_with_minus(node) ? PRECEDENCE_UNARY
                                                                    : PRECEDENCE_PRIMARY;
    }
}

void print_operands(struct printer *printer, const struct node *node, size_t first)
{
    for (size_t i = first; i < node_count(node); i++) {
        write_text(printer->out, i > first ? ", " : "");
        print_expression(printer, node_at(node, i), PRECEDENCE_ANY);
    }
}

// Compilers warn of a && b || c, a < b == c, !a == b and a + b << c, so those get brackets as well.
static enum precedence operand_precedence(const struct node *node, size_t index)
{
    const struct node *operand = node_at(node, index);
    const struct operator_info *info = operator_info(node->op);
    bool is_operation = operand->kind == NODE_OPERATION;
    enum operator_family inner = operator_info(operand->op)->family;
    bool is_test = inner == FAMILY_COMPARISON || inner == FAMILY_LOGIC;
    if (is_operation && is_test && info->family == FAMILY_COMPARISON)
        return PRECEDENCE_PRIMARY;
    if (node->op == OP_COMMA)
        return PRECEDENCE_EFFECT;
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
        bool would_decrement = node->op == OP_NEGATE && starts_with_minus(operation_left(node));
        write_text(printer->out, spelling);
        print_expression(printer, operation_left(node),
                         would_decrement ? PRECEDENCE_PRIMARY : PRECEDENCE_UNARY);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        const struct node *operand = node_at(node, i);
        if (i > 0)
            write_format(printer->out, node->op == OP_COMMA ? "%s " : " %s ", spelling);
        print_expression(
            printer, node->type->kind == TYPE_POINTER ? unwidened_index(printer, operand) : operand,
            operand_precedence(node, i));
    }
}

static void print_choice(struct printer *printer, const struct node *node)
{
    print_expression(printer, choice_condition(node), PRECEDENCE_OR);
    write_text(printer->out, " ? ");
    print_expression(printer, choice_then(node), PRECEDENCE_OR);
    write_text(printer->out, " : ");
    print_expression(printer, choice_else(node), PRECEDENCE_CHOICE);
}

static void print_number(struct printer *printer, const struct node *node)
{
    // After an error nothing may have decided the type.
    const struct type *type = node->type;
    if (type->is_open || type == &type_error)
        write_text(printer->out, node->text);
    else
        write_text(printer->out, literal_spell(printer->out->arena, node->text, type,
                                               language_of(printer)->long_suffix));
}

static void print_name(struct printer *printer, const struct symbol *symbol)
{
    if (!symbol || !symbol->code_name)
        write_text(printer->out, "/* ? */");
    else if (symbol->role == ROLE_KERNEL)
        write_format(printer->out, "\"%s\"", symbol->code_name);
    else if (symbol->is_global && !printer->is_in_namespace)
        write_format(printer->out, "%s%s", printer->dialect->user_namespace, symbol->code_name);
    else
        write_text(printer->out, symbol->code_name);
}

static void print_unbracketed(struct printer *printer, const struct node *node)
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
        print_host_callee(printer, node);
        write_text(out, "({");
        print_operands(printer, node, 0);
        write_text(out, "})");
        break;
    case NODE_NAME:
        print_name(printer, node->symbol);
        break;
    case NODE_OPERATION:
        print_operation(printer, node);
        break;
    case NODE_CHOICE:
        print_choice(printer, node);
        break;
    case NODE_CONVERT:
    case NODE_REINTERPRET:
    case NODE_REPOINT:
        print_conversion(printer, node);
        break;
    case NODE_NULL:
        write_format(out, "(%s)0",
                     pointer_spelling(printer, pointee_spelling(printer, node->named_type),
                                      node->type->space, true));
        break;
    case NODE_SIZE_OF:
        write_format(out, "(int)sizeof(%s)", stored_spelling(printer, node->named_type));
        break;
    case NODE_VECTOR:
        write_format(out, "%s(",
                     affixed_spelling(printer, language_of(printer)->vector_literal, node->type));
        print_operands(printer, node, 0);
        write_text(out, ")");
        break;
    case NODE_NEW_RECORD:
        print_new_record(printer, node);
        break;
    case NODE_ADDRESS:
        print_pointer_to(printer, address_place(node));
        break;
    case NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case NODE_RAW:
        // The cast makes the block's type true.
        write_format(out, type_is_number(node->type) ? "(%s)(" : "(",
                     type_spelling(printer, node->type));
        print_raw(printer, node);
        write_text(out, ")");
        break;
    case NODE_CALL:
        if (needs_cast(printer, node))
            write_format(out, "(%s)", type_spelling(printer, node->type));
        print_call(printer, node);
        break;
    case NODE_INVOKE:
        print_invocation(printer, node);
        break;
    case NODE_PROBE:
        print_probe(printer, node);
        break;
    case NODE_ELEMENT:
    case NODE_MEMBER:
    case NODE_SWIZZLE:
    case NODE_POINTEE:
        print_access(printer, node, false);
        break;
    case NODE_QUERY:
        print_expression(printer, query_array(node), PRECEDENCE_PRIMARY);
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
    struct span *span = span_open_node(printer->out, node);
    write_text(printer->out, needs_brackets ? "(" : "");
    print_unbracketed(printer, node);
    write_text(printer->out, needs_brackets ? ")" : "");
    span_close(printer->out, span);
}

void print_exact_value(struct printer *printer, const struct node *node, enum precedence needed)
{
    if (node->kind != NODE_NUMBER || node->type->is_open ||
        type_promoted(node->type) == node->type) {
        print_expression(printer, node, needed);
        return;
    }
    bool needs_brackets = needed > PRECEDENCE_UNARY;
    write_format(printer->out, "%s(%s)", needs_brackets ? "(" : "",
                 type_spelling(printer, node->type));
    print_expression(printer, node, PRECEDENCE_UNARY);
    write_text(printer->out, needs_brackets ? ")" : "");
}

// Whether the node is an id or a size of the launch, which fits each type that it is cast to here.
static bool is_work_item_value(const struct printer *printer, const struct node *node)
{
    if (node->kind == NODE_CONVERT && !node->cast.is_lanewise)
        return node->type->kind == TYPE_INTEGER && node->type->bits >= type_int.bits &&
               is_work_item_value(printer, cast_value(node));
    return needs_cast(printer, node) && node->overload->result.kind == SLOT_FIXED;
}

// Prints a call without its own cast, or those around it.
static void print_uncast(struct printer *printer, const struct node *node)
{
    struct span *span = span_open_node(printer->out, node);
    if (node->kind == NODE_CALL)
        print_call(printer, node);
    else
        print_uncast(printer, cast_value(node));
    span_close(printer->out, span);
}

void print_cast_value(struct printer *printer, const struct node *node)
{
    if (is_work_item_value(printer, node))
        print_uncast(printer, node);
    else
        print_expression(printer, node, PRECEDENCE_UNARY);
}

void print_stored_value(struct printer *printer, const struct node *node)
{
    if (needs_cast(printer, node) || is_work_item_value(printer, node)) {
        print_uncast(printer, node);
    } else if (node->kind == NODE_NULL) {
        struct span *span = span_open_node(printer->out, node);
        write_text(printer->out, "0");
        span_close(printer->out, span);
    } else {
        print_expression(printer, node, PRECEDENCE_ANY);
    }
}

const struct node *unwidened_index(const struct printer *printer, const struct node *index)
{
    // A conversion that the checker added has the block of its value.
    bool is_widened = index->kind == NODE_CONVERT && !index->cast.is_lanewise &&
                      index->type == &type_long && cast_value(index)->type->kind == TYPE_INTEGER &&
                      cast_value(index)->origin == index->origin;
    return is_widened && !is_on_host(printer) ? cast_value(index) : index;
}
