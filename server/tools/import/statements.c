// Statements, but for declarations, loops and switches.
#include "tools/import/translator.h"

static void add_simple(struct translator *t, struct stack *stack, const struct syntax *node,
                       struct draft *draft)
{
    take_own_comments(t, node->last);
    add_block(t, stack, draft);
}

void add_body(struct translator *t, struct stack *stack, struct syntax *node)
{
    if (!syntax_is(node, "CompoundStmt")) {
        add_statement(t, stack, node);
        return;
    }
    for (size_t i = 0; i < node->children.count; i++)
        add_statement(t, stack, syntax_at(node, i));
    take_trivia(t, stack, node->last);
    if (stack->last)
        attach_comments(t, stack->last);
}

struct stack body_of(struct translator *t, struct syntax *node)
{
    struct stack stack = {0};
    if (node->json)
        add_body(t, &stack, node);
    return stack;
}

static bool declares_in_raw_text(const struct draft *first)
{
    bool found = false;
    for (const struct draft *draft = first; draft; draft = draft->next)
        found |= draft->raw_reason && (!draft->from || syntax_is(draft->from, "DeclStmt"));
    return found;
}

// A group has no braces in the code, so it would not end the life of what raw text declares.
void add_scope(struct translator *t, struct stack *stack, struct stack inner)
{
    if (!inner.first)
        return;
    stack_push(stack, declares_in_raw_text(inner.first)
                          ? block_of(t, "controls_if IF0 DO0:",
                                     number_value(t, 1, &type_bool).block, inner.first)
                          : block_of(t, "scope_group DO:", inner.first));
}

static void add_compound(struct translator *t, struct stack *stack, struct syntax *node)
{
    bool declares = false;
    for (size_t i = 0; i < node->children.count; i++) {
        const struct syntax *inner = syntax_at(node, i);
        declares |= syntax_is(inner, "DeclStmt") ||
                    (token_at(t, inner->first - 1)->kind == TOKEN_DIRECTIVE && i == 0);
    }
    if (declares)
        add_scope(t, stack, body_of(t, node));
    else
        add_body(t, stack, node);
}

static void add_if(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct draft *block = block_of(t, "controls_if");
    size_t count = 0;
    for (;; node = syntax_at(node, 2)) {
        draft_plug(block, arena_printf(t->arena, "IF%zu", count),
                   as_condition(t, value_of(t, syntax_at(node, 0))));
        take_own_comments(t, syntax_at(node, 0)->last);
        if (count == 0)
            add_block(t, stack, block);
        draft_plug_stack(block, arena_printf(t->arena, "DO%zu", count++),
                         body_of(t, syntax_at(node, 1)).first);
        attach_comments(t, block);
        if (!syntax_is(syntax_at(node, 2), "IfStmt") || syntax_at(node, 2)->refusal)
            break;
    }
    bool has_else = node->children.count > 2;
    if (has_else)
        draft_plug_stack(block, "ELSE", body_of(t, syntax_at(node, 2)).first);
    block->mutation = arena_printf(t->arena, "elseif=\"%zu\" else=\"%d\"", count - 1, has_else);
    attach_comments(t, block);
}

// `a && f()`, `a || f()` and `a ? f() : g()`.
static void add_branches(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct draft *test = as_condition(t, value_of(t, syntax_at(node, 0)));
    if (node->op == OP_OR)
        test = block_of(t, "logic_negate BOOL", test);
    struct draft *block = block_of(t, "controls_if IF0", test);
    add_block(t, stack, block);
    for (size_t i = 1; i < node->children.count; i++) {
        struct stack branch = {0};
        add_effects(t, &branch, syntax_at(node, i));
        draft_plug_stack(block, i == 1 ? "DO0" : "ELSE", branch.first);
    }
    block->mutation = node->children.count > 2 ? "else=\"1\"" : NULL;
}

void add_effects(struct translator *t, struct stack *stack, struct syntax *node)
{
    node = syntax_skip_parens(node);
    bool is_scalar = syntax_at(node, 0)->c.type->kind != TYPE_VECTOR;
    if (!syntax_has_effect(node) || add_copy_or_wait(t, stack, node))
        return;
    if (node->op == OP_COMMA || text_ends_with(node->kind, "CastExpr")) {
        for (size_t i = 0; i < node->children.count; i++)
            add_effects(t, stack, syntax_at(node, i));
    } else if (is_scalar && (node->op == OP_AND || node->op == OP_OR ||
                             syntax_is(node, "ConditionalOperator"))) {
        add_branches(t, stack, node);
    } else if (node->is_assignment) {
        add_block(t, stack, assignment_statement(t, node));
    } else {
        struct draft *block =
            syntax_is(node, "CallExpr") ? call_of(t, node, true).block : value_of(t, node).block;
        if (catalogue_block_type(t->catalogue, block->type)->form == FORM_VALUE)
            block =
                block_of(t, "var_declare TYPE=auto NAME= VALUE", fresh_name(t, "ignored"), block);
        add_block(t, stack, block);
    }
}

static void add_return(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct syntax *result = syntax_at(node, 0);
    if (result->json && result->c.type != &type_void) {
        add_simple(t, stack, node,
                   block_of(t, "function_return VALUE", as_stored(t, value_of(t, result))));
        return;
    }
    if (result->json)
        add_effects(t, stack, result);
    add_simple(t, stack, node, block_of(t, t->is_kernel ? "kernel_return" : "function_leave"));
}

static void add_jump(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct syntax *target = syntax_jump_target(node);
    bool is_break = syntax_is(node, "BreakStmt");
    take_own_comments(t, node->last);
    if (!is_break && has_step_in_body(target))
        add_effects(t, stack, syntax_at(target, C_FOR_STEP));
    add_block(t, stack,
              syntax_is(target, "SwitchStmt")
                  ? block_of(t, "switch_leave")
                  : block_of(t, "controls_flow_statements FLOW=", is_break ? "BREAK" : "CONTINUE"));
}

static void add_label(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct draft *label = raw_block(t, "raw_statement", NULL, node->first, node->first,
                                    translate(t->diagnostics, "The blocks have no goto."));
    draft_set_field(label, "TEXT", arena_printf(t->arena, "%s:;", node->name));
    add_block(t, stack, label);
    add_statement(t, stack, syntax_at(node, 0));
}

static void translate_statement(struct translator *t, struct stack *stack, struct syntax *node)
{
    if (syntax_is(node, "CompoundStmt")) {
        add_compound(t, stack, node);
    } else if (syntax_is(node, "DeclStmt")) {
        add_declaration(t, stack, node);
    } else if (syntax_is(node, "IfStmt")) {
        add_if(t, stack, node);
    } else if (syntax_is_loop(node) || syntax_is(node, "AttributedStmt")) {
        add_loop(t, stack, node);
    } else if (syntax_is(node, "SwitchStmt")) {
        add_switch(t, stack, node);
    } else if (syntax_is(node, "ReturnStmt")) {
        add_return(t, stack, node);
    } else if (syntax_is(node, "BreakStmt") || syntax_is(node, "ContinueStmt")) {
        add_jump(t, stack, node);
    } else if (syntax_is(node, "LabelStmt")) {
        add_label(t, stack, node);
    } else if (*syntax_text(node, "valueCategory")) {
        take_own_comments(t, node->last);
        add_effects(t, stack, node);
    } else if (!syntax_is(node, "NullStmt")) {
        give_up(t, syntax_is(node, "GotoStmt") ? "The blocks have no goto."
                                               : "No block stands for this kind of statement.");
    }
}

// Whether it holds a continue that would skip a step which the blocks have moved into the body.
static bool skips_step_in_body(const struct syntax *node, const struct syntax *outer)
{
    const struct syntax *loop = syntax_is(node, "ContinueStmt") ? syntax_jump_target(node) : NULL;
    bool found = loop && !syntax_is_within(loop, outer) && has_step_in_body(loop);
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = skips_step_in_body(syntax_at(node, i), outer);
    return found;
}

static void forget_names(struct syntax *node)
{
    if (syntax_is(node, "VarDecl") && !node->is_block_constant)
        node->block_name = NULL;
    for (size_t i = 0; i < node->children.count; i++)
        forget_names(syntax_at(node, i));
}

void add_statement(struct translator *t, struct stack *stack, struct syntax *node)
{
    take_trivia(t, stack, node->first);
    const char *pending = t->pending;
    struct stack own = {0};
    struct attempt attempt = attempt_begin(t, node);
    if (!t->failure)
        translate_statement(t, &own, node);
    const char *reason = attempt_end(t, attempt);
    if (!reason) {
        stack_append(stack, own);
    } else if (skips_step_in_body(node, node) || !node->has_range) {
        give_up(t, reason);
    } else {
        size_t last = node->last + 1;
        while (!token_is_code(token_at(t, last)))
            last++;
        last = token_is(token_at(t, last), ";") && !token_is(token_at(t, node->last), ";")
                   ? last
                   : node->last;
        forget_names(node);
        t->pending = pending;
        struct draft *raw = raw_block(t, "raw_statement", node, node->first, last, reason);
        t->cursor = last + 1;
        take_own_comments(t, last);
        add_block(t, stack, raw);
    }
}
