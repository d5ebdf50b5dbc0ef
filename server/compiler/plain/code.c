// Pieces of C++ as nodes, and the names and sizes that go into them.
#include "compiler/plain/plan.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const struct builtin code_builtin = {.name = "code"};
static const struct overload code_overload = {0};

struct node *make_code(struct plain *plain, const char *pattern, ...)
{
    struct node *node = make(&plain->make, NODE_CALL, &type_void, NULL, NULL);
    node->builtin = &code_builtin;
    node->overload = &code_overload;
    node->text = pattern;
    va_list operands;
    va_start(operands, pattern);
    for (struct node *operand; (operand = va_arg(operands, struct node *));)
        node_add(plain->make.arena, node, operand);
    va_end(operands);
    return node;
}

struct node *code_from(struct plain *plain, const char *pattern, const struct node *model)
{
    struct node *node = code(plain, pattern);
    node->operands = model->operands;
    return node;
}

struct node *code_text(struct plain *plain, const char *text)
{
    struct node *node = make(&plain->make, NODE_TEXT, &type_text, NULL, NULL);
    node->text = text;
    return node;
}

bool is_code(const struct node *node)
{
    return node->kind == NODE_CALL && node->builtin == &code_builtin;
}

bool print_code(struct printer *printer, const struct node *node)
{
    if (!is_code(node))
        return false;
    struct wrapped_list list;
    bool is_in_list = false;
    size_t used = 0;
    for (const char *at = node->text; *at; at++) {
        if (text_starts_with(at, "$...")) {
            for (size_t first = used; used < node_count(node); used++) {
                if (used > first && is_in_list)
                    wrapped_next(&list);
                else if (used > first)
                    write_text(printer->out, ", ");
                print_expression(printer, node_at(node, used), PRECEDENCE_ANY);
            }
            at += strlen("...");
        } else if (*at == '$') {
            print_expression(printer, node_at(node, used++), PRECEDENCE_ANY);
        } else if (*at == '@' && !is_in_list) {
            is_in_list = true;
            list = wrapped_begin(printer);
            wrapped_next(&list);
        } else if (*at == '@') {
            is_in_list = false;
            wrapped_end(&list);
        } else if (*at == ',' && is_in_list) {
            wrapped_next(&list);
            at++;
        } else if (*at != '#') {
            write_text(printer->out, (const char[]){*at, '\0'});
        }
    }
    return true;
}

void put(struct plain *plain, struct node *statement)
{
    statement->comment = plain->comment;
    plain->comment = NULL;
    node_add(plain->make.arena, plain->out, statement);
}

struct node *begin_if(struct plain *plain, struct node *condition)
{
    struct node *outer = plain->out;
    if (condition) {
        struct node *body = make_sequence(&plain->make, NULL, NULL);
        put(plain, make(&plain->make, NODE_IF, NULL, condition, body));
        plain->out = body;
    }
    return outer;
}

struct node *begin_block(struct plain *plain)
{
    struct node *outer = plain->out;
    struct node *body = make_sequence(&plain->make, NULL, NULL);
    put(plain,
        make(&plain->make, NODE_SCOPED, NULL, make_sequence(&plain->make, NULL, NULL), body));
    plain->out = body;
    return outer;
}

void end_block(struct plain *plain, struct node *outer)
{
    plain->out = outer;
}

struct symbol *derive_symbol(struct plain *plain, const char *owner, const char *suffix,
                             const struct type *type)
{
    struct arena *arena = plain->make.arena;
    const char *wanted = arena_printf(arena, "%s_%s", owner, suffix);
    const char *name = map_get(&plain->derived, wanted);
    if (!name) {
        // C++ reserves names with two underscores in a row.
        const char *base =
            text_ends_with(owner, "_") ? arena_printf(arena, "%s%s", owner, suffix) : wanted;
        name = base;
        for (int number = 2; map_get(&plain->taken, name) || is_reserved(plain, name); number++)
            name = arena_printf(arena, "%s_%d", base, number);
        map_set(arena, &plain->taken, name, name);
        map_set(arena, &plain->derived, wanted, name);
    }
    struct symbol *symbol = make_symbol(&plain->make, ROLE_ARGUMENT, name, type);
    symbol->code_name = name;
    return symbol;
}

const struct type *type_spelt(struct plain *plain, const char *spelling)
{
    struct type *type = arena_alloc(plain->make.arena, sizeof *type);
    *type = (struct type){.kind = TYPE_HANDLE, .name = spelling, .host_name = spelling};
    return type;
}

struct node *name_of(struct plain *plain, struct symbol *symbol)
{
    symbol->is_read = true;
    return make_name(&plain->make, symbol);
}

static bool known_operation(const struct plain *plain, const struct node *node, long double *value)
{
    long double left = 0;
    long double right = 0;
    if (node_count(node) != 2 || !known_value(plain, operation_left(node), &left) ||
        !known_value(plain, operation_right(node), &right))
        return false;
    *value = node->op == OP_ADD                    ? left + right
             : node->op == OP_SUBTRACT             ? left - right
             : node->op == OP_MULTIPLY             ? left * right
             : node->op == OP_DIVIDE && right != 0 ? truncl(left / right)
                                                   : NAN;
    return *value >= 0 && *value <= INT_MAX;
}

bool known_value(const struct plain *plain, const struct node *node, long double *value)
{
    if (node->type->kind != TYPE_INTEGER)
        return false;
    if (node->kind == NODE_NAME && map_get_at(&plain->known_values, node->symbol))
        node = map_get_at(&plain->known_values, node->symbol);
    *value = node->value;
    return node->is_constant || node->kind == NODE_NUMBER ||
           (node->kind == NODE_OPERATION && known_operation(plain, node, value));
}

void remember_value(struct plain *plain, struct symbol *symbol, const struct node *value)
{
    long double known = 0;
    if (!symbol->is_written && known_value(plain, value, &known) && known >= 0 && known <= INT_MAX)
        map_set_at(plain->make.arena, &plain->known_values, symbol,
                   make_number(&plain->make, (int)known, &type_int));
}

struct node *all_positive(struct plain *plain, struct node *const *sizes, int count)
{
    struct node *all = NULL;
    for (int i = 0; i < count; i++) {
        long double value = 0;
        if (known_value(plain, sizes[i], &value) && value > 0)
            continue;
        struct node *test = make_operation(&plain->make, OP_GREATER, sizes[i],
                                           make_number(&plain->make, 0, &type_int));
        all = all ? make_operation(&plain->make, OP_AND, all, test) : test;
    }
    return all;
}
