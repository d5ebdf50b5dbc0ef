// A loop on all of the host's cores. Its rounds may read what is outside it, set elements of
// arrays, and add to variables, for which OpenMP keeps a sum per core.
#include "compiler/check/checker.h"

struct sharing {
    struct checker *checker;
    struct node *loop;
    struct map inside; // the symbols that the loop declares
    struct map shared; // the loop's operand for each symbol from outside
};

void check_threads(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Use a counting loop here."))
        return;
    struct node *count = threads_loop(node);
    check_count(checker, count);
    for (size_t i = COUNT_FIRST; i <= COUNT_LIMIT; i++) {
        if (node_at(count, i)->type->kind == TYPE_REAL)
            require_whole_number(checker, node_at(count, i));
        require_repeatable(checker, node_at(count, i));
    }
    mark_as_index(count_counter(count)->symbol, FROM_IDS);
    note_device_body(checker, (struct device_body){.body = loop_body(count), .is_threads = true});
}

static void note_declaration(struct node *node, void *context)
{
    struct sharing *sharing = context;
    if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY)
        map_set_at(sharing->checker->arena, &sharing->inside, node->symbol, node);
}

static bool is_outside(const struct sharing *sharing, const struct symbol *symbol)
{
    return symbol && (symbol->is_global || !map_get_at(&sharing->inside, symbol)) && symbol->type;
}

// The loop's operand for this symbol, which is added if there is none.
static struct node *shared_name(struct sharing *sharing, struct symbol *symbol)
{
    struct node *name = map_get_at(&sharing->shared, symbol);
    if (!name) {
        name = node_create(sharing->checker->arena, NODE_NAME, sharing->loop->origin);
        name->symbol = symbol;
        name->type = symbol->type;
        node_add(sharing->checker->arena, sharing->loop, name);
        map_set_at(sharing->checker->arena, &sharing->shared, symbol, name);
    }
    return name;
}

static bool is_sum(const struct node *node)
{
    return node->kind == NODE_ASSIGN && !node->is_value && assign_target(node)->kind == NODE_NAME &&
           (node->op == OP_ADD || node->op == OP_SUBTRACT) && type_is_number(node->type) &&
           assign_value(node)->type->kind == node->type->kind &&
           !assign_target(node)->symbol->is_global;
}

static void note_uses(struct node *node, void *context)
{
    struct sharing *sharing = context;
    if (node->kind == NODE_NAME && is_outside(sharing, node->symbol) &&
        node->type->kind == TYPE_ARRAY && node->symbol->role != ROLE_BUFFER)
        shared_name(sharing, node->symbol);
    for (size_t i = 0; i < node_count(node); i++) {
        struct symbol *root = node_changes(node, i) ? place_root(node_at(node, i)) : NULL;
        if (!is_outside(sharing, root) || node_at(node, i)->type == &type_error ||
            root->role == ROLE_BUFFER)
            continue;
        if (root->type->kind == TYPE_ARRAY || is_sum(node))
            shared_name(sharing, root)->is_changed = true;
        else if (node->kind != NODE_RAW)
            refuse(sharing->checker, node, "shared-write",
                   "All cores share “%s”, so their changes would overwrite each other. Only "
                   "“change by” can be shared, with a number of the variable’s kind. Or store each "
                   "round’s result in an array.",
                   root->name);
    }
}

static const char *describe_misfit(const struct node *node, bool is_in_inner_loop)
{
    if (node_uses_device(node) || node->kind == NODE_THREADS)
        return PHRASE("starts parallel work or waits for it");
    if (node->kind == NODE_RETURN ||
        (node->kind == NODE_BREAK && !node->leaves_switch && !is_in_inner_loop))
        return PHRASE("ends the loop early");
    if (node_effects(node) & EFFECT_TAKES_WHOLE_ARRAY)
        return PHRASE("works on a whole array");
    return node_effects(node) & EFFECT_CHANGES_SHARED && node->kind != NODE_ASSIGN
               ? PHRASE("changes what all rounds share")
               : NULL;
}

static void check_round(const struct sharing *sharing, struct node *node, bool is_in_inner_loop)
{
    struct checker *checker = sharing->checker;
    const char *misfit = describe_misfit(node, is_in_inner_loop);
    const struct node *shared =
        node->kind == NODE_NAME && node->symbol ? map_get_at(&sharing->shared, node->symbol) : NULL;
    if (misfit) {
        report_error(checker->diagnostics, node->origin, "wrong-place",
                     "This block %s, so it cannot be in a loop on all cores. Move it out.", misfit);
        return;
    }
    if (shared && type_is_number(shared->type))
        report_error(checker->diagnostics, node->origin, "shared-write",
                     "Each core adds up its own part of “%s”, so its value is known only after the "
                     "loop. Use it there.",
                     node->symbol->name);
    is_in_inner_loop |= node_is_loop(node);
    for (size_t i = is_sum(node); i < node_count(node); i++)
        check_round(sharing, node_at(node, i), is_in_inner_loop);
}

static void check_loop(struct node *node, void *checker)
{
    if (node->kind != NODE_THREADS)
        return;
    struct sharing sharing = {.checker = checker, .loop = node};
    struct node *count = threads_loop(node);
    node_walk(count, note_declaration, &sharing);
    node_walk(loop_body(count), note_uses, &sharing);
    check_round(&sharing, count_limit(count), false);
    check_round(&sharing, loop_body(count), false);
}

void check_sharing(struct checker *checker, struct node *code)
{
    node_walk(code, check_loop, checker);
}
