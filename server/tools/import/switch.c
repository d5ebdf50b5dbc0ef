// A switch whose labels all stand directly in its body.
#include "tools/import/translator.h"

static bool is_label(const struct syntax *node)
{
    return syntax_is(node, "CaseStmt") || syntax_is(node, "DefaultStmt");
}

static size_t count_labels(const struct syntax *node)
{
    size_t count = is_label(node);
    for (size_t i = 0; i < node->children.count; i++)
        count += syntax_is(syntax_at(node, i), "SwitchStmt") ? 0 : count_labels(syntax_at(node, i));
    return count;
}

// The labels and statements in one list, though Clang puts a statement inside its label.
static struct list flatten(struct translator *t, struct syntax *body, size_t *labels)
{
    struct list flat = {0};
    size_t count = syntax_is(body, "CompoundStmt") ? body->children.count : 1;
    for (size_t i = 0; i < count; i++) {
        struct syntax *node = syntax_is(body, "CompoundStmt") ? syntax_at(body, i) : body;
        for (; is_label(node); node = syntax_last(node), ++*labels)
            list_add(t->arena, &flat, node);
        list_add(t->arena, &flat, node);
    }
    return flat;
}

static bool is_used_after(const struct syntax *declarations, size_t token)
{
    for (size_t i = 0; syntax_is(declarations, "DeclStmt") && i < declarations->children.count;
         i++) {
        const struct list *uses = &syntax_at(declarations, i)->uses;
        if (uses->count > 0 && ((const struct syntax *)uses->items[uses->count - 1])->first > token)
            return true;
    }
    return false;
}

static struct draft *case_block(struct translator *t, struct syntax *label)
{
    if (syntax_is(label, "DefaultStmt"))
        return block_of(t, "switch_default");
    struct syntax *constant = syntax_at(label, 0);
    if (label->children.count > 2 || !syntax_evaluate(t->tree, constant))
        return give_up(t, "No block stands for this kind of statement.").block;
    struct value value = value_of(t, constant);
    bool is_known = value.is_constant && is_whole(value) && value.low == constant->value;
    return block_of(t, "switch_case VALUE",
                    is_known ? value.block : number_block(t, constant->value));
}

// A break at the end is part of the case's block.
static void close_case(struct translator *t, struct draft *block, struct stack body, bool is_last)
{
    struct draft **end = &body.first;
    while (*end && (*end)->next)
        end = &(*end)->next;
    bool leaves = draft_is(*end, "switch_leave");
    bool jumps = draft_is(*end, "controls_flow_statements") || draft_is(*end, "kernel_return") ||
                 draft_is(*end, "function_return") || draft_is(*end, "function_leave");
    if (*end && leaves) {
        t->pending = (*end)->comment;
        attach_comments(t, block);
        *end = NULL;
    }
    draft_set_field(block, "END", leaves || jumps || is_last ? "LEAVE" : "FALL_THROUGH");
    draft_plug_stack(block, "DO", body.first);
}

// Returns the index of the next label.
static size_t add_case(struct translator *t, struct stack *cases, const struct list *flat,
                       size_t at)
{
    struct syntax *label = flat->items[at];
    struct draft *block = case_block(t, label);
    take_own_comments(t, syntax_last(label)->first - 1 > label->first && label->children.count > 1
                             ? syntax_at(label, 0)->last + 1
                             : label->first + 1);
    add_block(t, cases, block);
    size_t end = at + 1;
    while (end < flat->count && !is_label(flat->items[end]))
        end++;
    struct stack body = {0};
    for (size_t i = at + 1; i < end; i++) {
        struct syntax *node = flat->items[i];
        if (end < flat->count && is_used_after(node, ((struct syntax *)flat->items[end])->first))
            give_up(t, "A variable of one case is used in another.");
        // A case is a scope of its own.
        if (i == at + 1 && (i + 1 == end || syntax_is(flat->items[i + 1], "BreakStmt")))
            add_body(t, &body, node);
        else
            add_statement(t, &body, node);
    }
    close_case(t, block, body, end == flat->count);
    return end;
}

void add_switch(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct syntax *body = syntax_last(node);
    size_t labels = 0;
    struct list flat = flatten(t, body, &labels);
    if (labels != count_labels(body) || (flat.count > 0 && !is_label(flat.items[0]))) {
        give_up(
            t, "A switch block has nothing before its first case, and no case inside a statement.");
        return;
    }
    struct value value = value_of(t, syntax_at(node, 0));
    value = promotes_to(value, value.meant) ? value : materialize(t, value);
    struct draft *block = block_of(t, "logic_switch VALUE", value.block);
    take_own_comments(t, body->first);
    add_block(t, stack, block);
    struct stack cases = {0};
    for (size_t at = 0; at < flat.count;)
        at = add_case(t, &cases, &flat, at);
    draft_plug_stack(block, "CASES", cases.first);
    take_trivia(t, NULL, body->last);
    attach_comments(t, cases.last ? cases.last : block);
}
