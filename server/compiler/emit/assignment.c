// Assignments, in the shortest of C's forms: x++, x += y or x = y.
#include "compiler/emit/printer.h"

#include "compiler/emit/planes.h"

static bool is_name_of(const struct node *node, const struct symbol *symbol)
{
    return node->kind == NODE_NAME && node->symbol == symbol;
}

// Whether x = x * y can be written x *= y. Clang would warn of x |= x.
static bool updates_itself(const struct node *target, const struct node *value)
{
    enum operator_family family = operator_info(value->op)->family;
    return target->kind == NODE_NAME && value->kind == NODE_OPERATION && node_count(value) == 2 &&
           type_is_numeric(value->type) && family <= FAMILY_BITS &&
           is_name_of(operation_left(value), target->symbol) &&
           !(family == FAMILY_BITS && is_name_of(operation_right(value), target->symbol));
}

bool is_increment(const struct node *assignment)
{
    const struct node *value = assign_value(assignment);
    bool adds = assignment->op == OP_ADD || assignment->op == OP_SUBTRACT;
    return assignment->increment || (adds && value->kind == NODE_NUMBER && value->value == 1 &&
                                     value->type->kind == TYPE_INTEGER);
}

static void print_increment(struct printer *printer, const struct node *node)
{
    const char *sign = node->op == OP_ADD ? "++" : "--";
    bool is_prefix = node->is_value && node->increment != INCREMENT_POSTFIX;
    // *p++ would move the pointer.
    bool needs_brackets = !is_prefix && assign_target(node)->kind == NODE_POINTEE;
    write_text(printer->out, is_prefix ? sign : needs_brackets ? "(" : "");
    print_lvalue(printer, assign_target(node));
    write_format(printer->out, "%s%s", needs_brackets ? ")" : "", is_prefix ? "" : sign);
}

void print_assignment(struct printer *printer, const struct node *node)
{
    const struct node *target = assign_target(node);
    const struct node *value = assign_value(node);
    if (print_split_assignment(printer, node))
        return;
    if (is_increment(node)) {
        print_increment(printer, node);
        return;
    }
    print_lvalue(printer, target);
    bool updates = node->op == OP_NONE && updates_itself(target, value);
    if (updates && !node->is_value && is_increment(value)) {
        write_text(printer->out, value->op == OP_ADD ? "++" : "--");
    } else if (updates) {
        write_format(printer->out, " %s= ", operator_info(value->op)->spelling);
        print_expression(printer, operation_right(value), PRECEDENCE_ANY);
    } else if (node->op == OP_NONE) {
        write_text(printer->out, " = ");
        print_stored_value(printer, value);
    } else {
        write_format(printer->out, " %s= ", operator_info(node->op)->spelling);
        print_expression(printer, value, PRECEDENCE_ANY);
    }
}
