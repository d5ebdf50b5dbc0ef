// Rewrites statements. masks.c takes over those that hold a barrier at which a group may part.
#include "compiler/instrument/rewriter.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

// The value, with what gives the variable its companions worked out before it.
static struct node *rewrite_first_value(struct rewriter *rewriter, const struct node *declaration,
                                        const struct node *value, struct sink *sink)
{
    const struct symbol *symbol = declaration->symbol;
    struct node *setup = NULL;
    if (symbol->type->kind == TYPE_POINTER) {
        struct node *pointer = stash(rewriter, &setup, rewrite_used(rewriter, value, declaration));
        return then(rewriter, then(rewriter, setup, move_region(rewriter, symbol, value)), pointer);
    }
    if (carries_unset(rewriter, value))
        *sink = sink_for_store(rewriter, declaration, SPACE_PRIVATE, symbol->type, &setup);
    return then(rewriter, setup, rewrite_into(rewriter, value, *sink));
}

// A compiler may take an unset value to be one number in a test and another in the access.
static struct node *make_start(struct rewriter *rewriter, const struct node *declaration)
{
    const struct symbol *symbol = declaration->symbol;
    if (symbol->type->kind == TYPE_HANDLE || symbol->space == SPACE_LOCAL)
        return NULL;
    struct node *zero = make_zero(rewriter, symbol->type);
    if (symbol->type->kind == TYPE_POINTER)
        zero = then(rewriter, move_region(rewriter, symbol, zero), zero);
    zero->is_untraced = true;
    return zero;
}

bool clears_unset_memory(const struct rewriter *rewriter)
{
    return rewriter->form == FORM_ASSUMING || rewriter->form == FORM_TESTED;
}

struct node *rewrite_declaration(struct rewriter *rewriter, const struct node *declaration,
                                 struct node **later)
{
    struct arena *arena = rewriter->lowering->arena;
    struct symbol *symbol = declaration->symbol;
    struct sink sink = {0};
    struct node *copy = NULL;
    struct node *value = NULL;
    if (symbol->type == &type_sampler)
        return make_sequence(rewriter->lowering, copy_of(rewriter, declaration),
                             move_region(rewriter, symbol, declared_value(declaration)));
    bool is_unset = starts_unset(rewriter->survey, declaration);
    rewriter->clears |= is_unset;
    if (is_unset && symbol->space == SPACE_LOCAL && clears_unset_memory(rewriter)) {
        node_add(arena, rewriter->temporaries, copy_of(rewriter, declaration));
        list_add(arena, &rewriter->locals, symbol);
    } else if (declaration->kind == NODE_ARRAY) {
        copy = copy_of(rewriter, declaration);
        if (is_unset && symbol->space != SPACE_LOCAL && rewriter->form != FORM_TO_TRACE &&
            rewriter->form != FORM_MASKED)
            node_add(arena, copy, make(rewriter->lowering, NODE_FILL_ZEROS, NULL, NULL, NULL));
    } else {
        copy = shell_of(rewriter, declaration);
        value = node_count(declaration) > 0
                    ? rewrite_first_value(rewriter, declaration, declared_value(declaration), &sink)
                    : make_start(rewriter, declaration);
    }
    if (value && later) {
        symbol->is_written |= symbol->type->kind != TYPE_POINTER; // so that it is not constant
        *later = make_store(rewriter, symbol, value);
        (*later)->origin = declaration->origin;
        (*later)->is_untraced = value->is_untraced;
        // That store is left out if only some of the group come to its barrier.
        struct node *start =
            node_contains(declaration, node_has_barrier) ? make_start(rewriter, declaration) : NULL;
        if (start)
            node_add(arena, copy, start);
    } else if (value) {
        node_add(arena, copy, value);
    }
    struct node *result = make_sequence(rewriter->lowering, copy, NULL);
    if (symbol->type->kind == TYPE_POINTER)
        return result;
    node_add(arena, result, make_region_hook(rewriter, symbol));
    struct node *birth = note_birth(rewriter, symbol, is_unset ? NULL : news_in(rewriter, sink));
    if (birth && value && later)
        *later = then(rewriter, *later, birth);
    else if (birth)
        node_add(arena, result, birth);
    return result;
}

static struct node *rewrite_return(struct rewriter *rewriter, const struct node *node)
{
    struct node *setup = NULL;
    struct node *value = NULL;
    if (node_count(node) > 0) {
        bool is_tracked = tracks_unset(rewriter, rewriter->routine->symbol);
        struct sink sink = {0};
        if (is_tracked)
            sink = sink_for_store(rewriter, node, SPACE_PRIVATE, return_value(node)->type, &setup);
        value = rewrite_into(rewriter, return_value(node), sink);
        if (is_tracked) {
            value = stash(rewriter, &setup, value);
            setup = then(rewriter, setup,
                         PROBE(rewriter, "give_news", &type_void, news_in(rewriter, sink)));
        }
        value = then(rewriter, setup, value);
    }
    struct node *masked = mask_jump(rewriter, node, value);
    struct node *copy = shell_of(rewriter, node);
    if (masked)
        return masked;
    if (value)
        node_add(rewriter->lowering->arena, copy, value);
    struct node *tests = test_waits(rewriter);
    return tests ? make_sequence(rewriter->lowering, tests, copy) : copy;
}

// A loop that looks for something in an array would never find it past the end, where every element
// reads as 0. So it ends once its work-item has had many faults. One that only counts is left as it
// is, for the driver to unroll. A loop that a group makes together may steer a barrier, so it
// counts only the faults that all have had.
static struct node *rewrite_loop(struct rewriter *rewriter, const struct node *loop)
{
    struct arena *arena = rewriter->lowering->arena;
    struct node *copy = shell_of(rewriter, loop);
    struct node *start = NULL;
    size_t tests_in_steering = 0;
    bool is_alike = is_alike_in_group(rewriter->survey, loop);
    const size_t *tests = is_alike ? &rewriter->group_test_count : &rewriter->test_count;
    bool body_steers = loop->kind != NODE_FOR ||
                       is_changed_by(loop_condition(loop), loop_body(loop)) ||
                       is_changed_by(for_step(loop), loop_body(loop));
    node_foreach (const struct node *part, loop) {
        size_t tests_before = *tests;
        struct node *rewritten = part == loop_condition(loop)
                                     ? rewrite_used(rewriter, part, loop)
                                     : instrument_statement(rewriter, part);
        // A declaration may have become several statements, which go before the loop.
        if (loop->kind == NODE_FOR && part == for_declaration(loop)) {
            start = rewritten;
            rewritten = make_zero(rewriter, &type_void);
        } else if (body_steers || part != loop_body(loop)) {
            tests_in_steering += *tests - tests_before;
        }
        node_add(arena, copy, rewritten);
    }
    if (tests_in_steering > 0 && (is_alike || !node_contains(loop, node_has_barrier)))
        node_set(copy, loop->kind == NODE_WHILE ? 0 : 1,
                 both(rewriter,
                      PROBE(rewriter, is_alike ? "group_goes_on" : "goes_on", &type_bool, NULL),
                      loop_condition(copy)));
    return start ? make(rewriter->lowering, NODE_SCOPED, NULL, start,
                        make_sequence(rewriter->lowering, copy, NULL))
                 : copy;
}

// An if, a switch, a case, a print or a scope.
static struct node *rewrite_parts(struct rewriter *rewriter, const struct node *node)
{
    struct node *copy = shell_of(rewriter, node);
    node_foreach (const struct node *part, node)
        node_add(rewriter->lowering->arena, copy,
                 part->kind == NODE_SEQUENCE || node->kind == NODE_SEQUENCE
                     ? instrument_statement(rewriter, part)
                     : rewrite_used(rewriter, part, node));
    return copy;
}

// A break or a continue inside it stays inside it.
static struct node *rewrite_breakable(struct rewriter *rewriter, const struct node *node)
{
    struct masks unmasked = {0};
    struct masks *masks = rewriter->masks ? rewriter->masks : &unmasked;
    struct masks outer = *masks;
    masks->break_to = 0;
    masks->continue_to = node->kind == NODE_SWITCH ? masks->continue_to : 0;
    struct node *copy = (node->kind == NODE_SWITCH ? rewrite_parts : rewrite_loop)(rewriter, node);
    masks->break_to = outer.break_to;
    masks->continue_to = outer.continue_to;
    return copy;
}

// The hint goes right above its loop. The shadowed form builds sooner without it.
static struct node *rewrite_unroll(struct rewriter *rewriter, const struct node *unroll)
{
    struct node *body = instrument_statement(rewriter, unroll_body(unroll));
    struct node *loop = body;
    while (node_count(loop) > 0 && (loop->kind == NODE_SEQUENCE || loop->kind == NODE_SCOPED))
        loop = node_last(loop);
    if (rewriter->form != FORM_SHADOWED && node_is_loop(loop)) {
        struct node *hint = node_add(rewriter->lowering->arena, shell_of(rewriter, unroll),
                                     node_detach(rewriter->lowering->arena, loop));
        if (node_count(unroll) > UNROLL_TIMES)
            node_add(rewriter->lowering->arena, hint, copy_of(rewriter, unroll_times(unroll)));
        node_replace(loop, hint);
    }
    return body;
}

struct node *instrument_statement(struct rewriter *rewriter, const struct node *statement)
{
    struct node *masked = NULL;
    rewriter->lowering->origin = statement->origin;
    switch (statement->kind) {
    case NODE_DECLARE:
    case NODE_ARRAY:
        return rewrite_declaration(rewriter, statement, NULL);
    case NODE_RETURN:
        return rewrite_return(rewriter, statement);
    case NODE_BREAK:
    case NODE_CONTINUE:
        masked = mask_jump(rewriter, statement, NULL);
        return masked ? masked : copy_of(rewriter, statement);
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_SWITCH:
        return rewrite_breakable(rewriter, statement);
    case NODE_UNROLL:
        return rewrite_unroll(rewriter, statement);
    case NODE_SEQUENCE:
    case NODE_IF:
    case NODE_CASE:
    case NODE_SCOPED:
    case NODE_PRINT_FORMAT:
        return rewrite_parts(rewriter, statement);
    case NODE_HINT:
        return copy_of(rewriter, statement);
    default:
        return rewrite_into(rewriter, statement, (struct sink){0});
    }
}
