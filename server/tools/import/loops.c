// Loops. A for loop takes the simplest block that does the same: count, for, or else while.
#include "tools/import/translator.h"

#include <stdlib.h>

static struct syntax *assigned_variable(struct syntax *node)
{
    node = syntax_skip_parens(node);
    struct syntax *name = syntax_skip_parens(syntax_at(node, 0));
    return node->is_assignment && syntax_is(name, "DeclRefExpr") ? name->target : NULL;
}

static bool mentions(const struct syntax *node, const struct syntax *variable)
{
    for (size_t i = 0; i < variable->uses.count; i++) {
        if (syntax_is_within(variable->uses.items[i], node))
            return true;
    }
    return false;
}

static bool starts_by_setting(const struct syntax *loop, const struct syntax *variable)
{
    struct syntax *start = syntax_at(loop, C_FOR_START);
    return syntax_is(loop, "ForStmt") && text_equal(start->opcode, "=") &&
           assigned_variable(start) == variable && !mentions(syntax_at(start, 1), variable);
}

bool belongs_to_loops(struct syntax *variable)
{
    for (size_t i = 0; i < variable->uses.count; i++) {
        int loops = 0;
        const struct syntax *use = variable->uses.items[i];
        for (const struct syntax *outer = use; outer; outer = outer->parent)
            loops += starts_by_setting(outer, variable);
        if (loops != 1 || text_equal(syntax_user(use)->opcode, "&"))
            return false;
    }
    return variable->uses.count > 0;
}

// The one variable that the loop declares and steps, or null.
static struct syntax *counter_of(const struct syntax *loop)
{
    struct syntax *start = syntax_at(loop, C_FOR_START);
    struct syntax *counter = assigned_variable(syntax_at(loop, C_FOR_STEP));
    if (!counter || counter->c.is_volatile || !syntax_at(loop, C_FOR_CONDITION)->json ||
        !(type_is_numeric(counter->c.type) || counter->c.type->kind == TYPE_POINTER))
        return NULL;
    bool is_declared = counter->parent == start && start->children.count == 1 &&
                       counter->children.count == 1 && !start->refusal;
    return is_declared || (counter->is_declared_later && starts_by_setting(loop, counter)) ? counter
                                                                                           : NULL;
}

bool has_step_in_body(const struct syntax *loop)
{
    return syntax_is(loop, "ForStmt") && syntax_at(loop, C_FOR_STEP)->json && !counter_of(loop);
}

static bool changes_within(const struct syntax *variable, const struct syntax *node)
{
    list_foreach (const struct syntax *use, &variable->uses) {
        if (syntax_may_write(use) &&
            (syntax_is_within(use, node) || !syntax_user(use)->is_assignment))
            return true;
    }
    return false;
}

// The count block works out its limit and its step once.
static bool is_invariant(const struct syntax *node, const struct syntax *loop)
{
    const struct syntax *target = node->target;
    if (syntax_is(node, "DeclRefExpr"))
        return !target || syntax_is(target, "EnumConstantDecl") ||
               !(target->c.is_volatile || target->c.space == SPACE_LOCAL ||
                 (type_is_number(target->c.type) && changes_within(target, loop)));
    bool is_same = !syntax_is(node, "ArraySubscriptExpr") && !syntax_is(node, "MemberExpr") &&
                   !syntax_is(node, "ExtVectorElementExpr") && !syntax_has_effect(node) &&
                   !(syntax_is(node, "UnaryOperator") && syntax_at(node, 0)->c.is_pointer);
    for (size_t i = 0; is_same && i < node->children.count; i++)
        is_same = is_invariant(syntax_at(node, i), loop);
    return is_same;
}

static bool is_plain_int(struct value value)
{
    return is_whole(value) && fits(value, &type_int) &&
           (value.type->is_open || promotes_to(value, &type_int));
}

// Null unless the loop counts an int towards a fixed limit.
static struct draft *count_block(struct translator *t, struct syntax *loop, struct syntax *counter,
                                 struct value first)
{
    struct syntax *test = syntax_skip_parens(syntax_at(loop, C_FOR_CONDITION));
    struct syntax *step = syntax_skip_parens(syntax_at(loop, C_FOR_STEP));
    bool goes_up = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    if (counter->c.type != &type_int || !is_plain_int(first) ||
        !(goes_up ? step->op == OP_ADD : test->op == OP_GREATER_EQUAL && step->op == OP_SUBTRACT) ||
        syntax_bare(syntax_at(test, 0))->target != counter ||
        syntax_at(test, 0)->c.type != &type_int || !is_invariant(syntax_at(test, 1), loop) ||
        !is_invariant(syntax_at(step, 1), loop) || changes_within(counter, test) ||
        changes_within(counter, syntax_at(loop, C_FOR_BODY)))
        return NULL;
    struct value limit = value_of(t, syntax_at(test, 1));
    struct value by =
        step->children.count > 1 ? value_of(t, syntax_at(step, 1)) : number_value(t, 1, &type_int);
    bool overshoots = limit.is_constant && (limit.low > 1 << 30 || limit.low < -(1 << 30));
    if (!is_plain_int(limit) || !is_plain_int(by) || by.low <= 0 || overshoots ||
        draft_holds_raw(limit.block))
        return NULL;
    return block_of(t, "loop_count NAME= OP= FROM TO BY", counter->block_name,
                    operator_name(test->op), first.block, limit.block, by.block);
}

// A for block takes its variable's type from the first value.
static struct draft *counting_block(struct translator *t, struct syntax *loop,
                                    struct syntax *counter)
{
    struct syntax *start = syntax_at(loop, C_FOR_START);
    struct value first = pointer_of(
        t, value_of(t, counter->parent == start ? syntax_at(counter, 0) : syntax_at(start, 1)));
    counter->block_name = counter->name;
    struct draft *block = count_block(t, loop, counter, first);
    if (block)
        return block;
    bool is_int = first.type == &type_open_integer && first.meant == &type_int && is_exact(first);
    struct draft *test = as_condition(t, value_of(t, syntax_at(loop, C_FOR_CONDITION)));
    return block_of(
        t, "loop_for NAME= FIRST CONDITION NEXT", counter->name,
        is_int ? first.block : materialize(t, first).block, test,
        as_stored(t, assigned_value(t, syntax_skip_parens(syntax_at(loop, C_FOR_STEP)))));
}

static bool is_declared_within(const struct translator *t, const char *name,
                               const struct syntax *node, const struct syntax *except)
{
    const struct list *namesakes = map_get(&t->tree->declarations, name);
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        if (namesakes->items[i] != except && syntax_is_within(namesakes->items[i], node))
            return true;
    }
    return false;
}

static bool is_hidden_in(const struct translator *t, const struct syntax *step,
                         const struct syntax *body)
{
    bool found = syntax_is(step, "DeclRefExpr") && is_declared_within(t, step->name, body, NULL);
    for (size_t i = 0; !found && i < step->children.count; i++)
        found = is_hidden_in(t, syntax_at(step, i), body);
    return found;
}

// Returns whether what it declares needs a scope of its own.
static bool add_start(struct translator *t, struct stack *stack, struct syntax *loop)
{
    struct syntax *start = syntax_at(loop, C_FOR_START);
    struct syntax *variable = assigned_variable(start);
    if (variable && variable->is_declared_later && starts_by_setting(loop, variable)) {
        add_block(t, stack,
                  block_of(t, "var_declare NAME= TYPE= VALUE", variable->name,
                           type_field(t, variable->c.type),
                           as_stored(t, value_of(t, syntax_at(start, 1)))));
        return true;
    }
    if (!syntax_is(start, "DeclStmt")) {
        add_effects(t, stack, start);
        return false;
    }
    if (start->refusal)
        give_up(t, start->refusal);
    add_declaration(t, stack, start);
    bool is_shared = false;
    for (size_t i = 0; i < start->children.count; i++)
        is_shared |=
            is_declared_within(t, syntax_at(start, i)->name, t->tree->root, syntax_at(start, i));
    return is_shared;
}

// The block for `#pragma unroll` and its like, which takes the loop; or null.
static struct draft *unroll_block(struct translator *t, struct stack *stack, struct syntax *hinted)
{
    const struct token *token = token_at(t, hinted->first);
    struct tokens words = tokens_of_directive(t->arena, token);
    const struct syntax *attribute = hinted->attributes.items[0];
    struct syntax *times = syntax_at(attribute, 0);
    if (syntax_is(attribute, "OpenCLUnrollHintAttr")) {
        long count = attribute->last > attribute->first
                         ? strtol(token_at(t, attribute->first + 2)->text, NULL, 0)
                         : 0;
        return count > 0 ? block_of(t, "loop_unroll_by TIMES", number_block(t, count))
                         : block_of(t, "loop_unroll");
    }
    if (hinted->attributes.count > 1 || words.count < 2 || !strstr(words.items[1].text, "unroll")) {
        add_block(t, stack,
                  raw_block(t, "raw_statement", NULL, hinted->first,
                            syntax_at(hinted, 0)->first - 1,
                            translate(t->diagnostics, "No block stands for this pragma.")));
        return NULL;
    }
    if (token_is(&words.items[1], "nounroll"))
        return block_of(t, "loop_unroll_by TIMES", number_block(t, 1));
    if (!syntax_evaluate(t->tree, times))
        return block_of(t, "loop_unroll");
    const char *name = words.count == 3 ? words.items[2].text : "";
    return block_of(t, "loop_unroll_by TIMES",
                    map_get(&t->names, name) ? block_of(t, "var_get VAR=", name)
                                             : number_block(t, times->value));
}

static struct draft *plain_loop(struct translator *t, struct syntax *loop)
{
    struct syntax *test = syntax_at(loop, syntax_is(loop, "ForStmt")  ? C_FOR_CONDITION
                                          : syntax_is(loop, "DoStmt") ? 1
                                                                      : 0);
    return block_of(
        t, syntax_is(loop, "DoStmt") ? "loop_do CONDITION" : "controls_whileUntil MODE=WHILE BOOL",
        test->json ? as_condition(t, value_of(t, test)) : number_value(t, 1, &type_bool).block);
}

// do { ... } while (0) is how a macro makes one statement of several.
static bool runs_once(struct translator *t, struct syntax *loop)
{
    return syntax_is(loop, "DoStmt") && syntax_is_zero(t->tree, syntax_at(loop, 1)) &&
           !syntax_find(loop, "BreakStmt") && !syntax_find(loop, "ContinueStmt");
}

void add_loop(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct syntax *loop = syntax_is_loop(node) ? node : syntax_at(node, 0);
    if (!syntax_is_loop(loop) || runs_once(t, loop)) {
        add_statement(t, stack, syntax_at(node, 0));
        return;
    }
    bool is_for = syntax_is(loop, "ForStmt");
    struct syntax *body = syntax_is(loop, "DoStmt") ? syntax_at(loop, 0) : syntax_last(loop);
    struct syntax *counter = is_for ? counter_of(loop) : NULL;
    t->cursor += loop != node && t->cursor == node->first;
    take_own_comments(t, body->first - !syntax_is(body, "CompoundStmt"));
    struct stack own = {0};
    bool needs_scope = is_for && !counter && add_start(t, &own, loop);
    struct draft *block = counter ? counting_block(t, loop, counter) : plain_loop(t, loop);
    struct draft *hint = loop != node ? unroll_block(t, &own, node) : NULL;
    if (hint)
        draft_plug_stack(hint, "DO", block);
    add_block(t, &own, hint ? hint : block);
    struct stack inner = body_of(t, body);
    if (has_step_in_body(loop) && is_hidden_in(t, syntax_at(loop, C_FOR_STEP), body))
        give_up(t, "The loop’s body declares a name that its step uses too.");
    else if (has_step_in_body(loop))
        add_effects(t, &inner, syntax_at(loop, C_FOR_STEP));
    draft_plug_stack(block, "DO", inner.first);
    attach_comments(t, own.last);
    if (needs_scope)
        add_scope(t, stack, own);
    else
        stack_append(stack, own);
}
