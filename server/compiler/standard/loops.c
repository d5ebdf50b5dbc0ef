// Blockly's "count with" and "for each item" as C's for, step for step as its own generator does.
// A loop's `symbol` is set if its variable is its own.
#include "compiler/standard/translator.h"

#include "compiler/lang/literal.h"

struct rewriter {
    struct translator *translator;
    struct node *loop;
    struct node *statements; // what the loop becomes
};

static struct node *make(const struct rewriter *rewriter, enum node_kind kind, struct node *first,
                         struct node *second)
{
    struct arena *arena = rewriter->translator->arena;
    struct node *node = node_create(arena, kind, rewriter->loop->origin);
    if (first)
        node_add(arena, node, first);
    return second ? node_add(arena, node, second) : node;
}

static struct node *operate(const struct rewriter *rewriter, enum node_kind kind,
                            enum operator_kind op, struct node *left, struct node *right)
{
    struct arena *arena = rewriter->translator->arena;
    struct node *node = make(rewriter, kind, node_clone(arena, left), node_clone(arena, right));
    node->op = op;
    return node;
}

static struct node *number(const struct rewriter *rewriter, const char *text)
{
    struct node *node = make(rewriter, NODE_NUMBER, NULL, NULL);
    node->text = text;
    return node;
}

static struct node *call(const struct rewriter *rewriter, const char *function, struct node *first,
                         struct node *second)
{
    struct arena *arena = rewriter->translator->arena;
    struct node *node = make(rewriter, NODE_CALL, node_clone(arena, first),
                             second ? node_clone(arena, second) : NULL);
    node->builtin = catalogue_builtin(rewriter->translator->catalogue, function);
    return node;
}

// Declares a variable named after the loop's. Sets `name` to a use of it.
static struct node *helper(const struct rewriter *rewriter, const char *suffix, struct node *value,
                           struct node **name)
{
    struct arena *arena = rewriter->translator->arena;
    struct node *declaration = make(rewriter, NODE_DECLARE, value, NULL);
    const char *text = arena_printf(arena, "%s %s", loop_variable(rewriter->loop)->text, suffix);
    declaration->symbol = symbol_create(
        arena,
        (struct symbol){.name = text, .origin = rewriter->loop->origin, .is_generated = true});
    add_variable(rewriter->translator, declaration->symbol);
    *name = make(rewriter, NODE_NAME, NULL, NULL);
    (*name)->text = text;
    (*name)->reference = declaration->symbol->id;
    return declaration;
}

static struct node *stored(const struct rewriter *rewriter, const char *suffix, struct node *value)
{
    struct node *name = NULL;
    node_add(rewriter->translator->arena, rewriter->statements,
             helper(rewriter, suffix, value, &name));
    return name;
}

// A plain variable is read anew each time, so the body can change it.
static struct node *stored_unless_plain(const struct rewriter *rewriter, const char *suffix,
                                        struct node *value)
{
    return value->kind == NODE_NUMBER || value->kind == NODE_NAME ? value
                                                                  : stored(rewriter, suffix, value);
}

static struct node *set_variable(const struct rewriter *rewriter, struct node *value)
{
    if (!rewriter->loop->symbol)
        return operate(rewriter, NODE_ASSIGN, OP_NONE, loop_variable(rewriter->loop), value);
    struct node *declaration =
        make(rewriter, NODE_DECLARE, node_clone(rewriter->translator->arena, value), NULL);
    declaration->symbol = rewriter->loop->symbol;
    return declaration;
}

static void add_for(const struct rewriter *rewriter, struct node *start, struct node *condition,
                    struct node *step, struct node *body)
{
    struct arena *arena = rewriter->translator->arena;
    struct node *loop = node_add(arena, make(rewriter, NODE_FOR, start, condition), step);
    node_add(arena, rewriter->statements, node_add(arena, loop, body));
}

static bool is_literal(const struct node *node, long double *value)
{
    return node->kind == NODE_NUMBER && literal_parse(node->text, value);
}

static void rewrite_range(const struct rewriter *rewriter)
{
    const struct node *loop = rewriter->loop;
    struct node *counter = loop_variable(loop);
    struct node *first = range_first(loop);
    struct node *last = range_last(loop);
    struct node *step = range_step(loop);
    struct node *condition = NULL;
    enum operator_kind advance = OP_ADD;
    long double values[3];
    if (is_literal(first, &values[0]) && is_literal(last, &values[1]) &&
        is_literal(step, &values[2])) {
        bool goes_up = values[0] <= values[1];
        step->text += *step->text == '-';
        advance = goes_up ? OP_ADD : OP_SUBTRACT;
        condition = operate(rewriter, NODE_OPERATION, goes_up ? OP_LESS_EQUAL : OP_GREATER_EQUAL,
                            counter, last);
    } else {
        first = stored_unless_plain(rewriter, "start", first);
        last = stored_unless_plain(rewriter, "end", last);
        // The size of the step is worked out first, in case that changes a plain variable.
        step = call(rewriter, "step_towards", stored_unless_plain(rewriter, "by", step), first);
        step = stored(rewriter, "step",
                      node_add(rewriter->translator->arena, step,
                               node_clone(rewriter->translator->arena, last)));
        condition =
            make(rewriter, NODE_CHOICE,
                 operate(rewriter, NODE_OPERATION, OP_GREATER_EQUAL, step, number(rewriter, "0")),
                 operate(rewriter, NODE_OPERATION, OP_LESS_EQUAL, counter, last));
        node_add(rewriter->translator->arena, condition,
                 operate(rewriter, NODE_OPERATION, OP_GREATER_EQUAL, counter, last));
    }
    add_for(rewriter, set_variable(rewriter, first), condition,
            operate(rewriter, NODE_ASSIGN, advance, counter, step), loop_body(loop));
}

static void rewrite_each(const struct rewriter *rewriter)
{
    struct node *list = stored_unless_plain(rewriter, "list", each_list(rewriter->loop));
    // Items that the body adds are not visited.
    struct node *count = stored(rewriter, "count", call(rewriter, "list_length", list, NULL));
    struct node *place = NULL;
    struct node *start = helper(rewriter, "place", number(rewriter, "1"), &place);
    struct node *body = make(rewriter, NODE_SEQUENCE,
                             set_variable(rewriter, call(rewriter, "list_get", list, place)),
                             loop_body(rewriter->loop));
    add_for(rewriter, start, operate(rewriter, NODE_OPERATION, OP_LESS_EQUAL, place, count),
            operate(rewriter, NODE_ASSIGN, OP_ADD, place, number(rewriter, "1")), body);
}

void rewrite_standard_loop(struct node *node, void *context)
{
    if (node->kind != NODE_RANGE && node->kind != NODE_EACH)
        return;
    struct rewriter rewriter = {context, node, NULL};
    rewriter.statements = make(&rewriter, NODE_SEQUENCE, NULL, NULL);
    if (node->kind == NODE_RANGE)
        rewrite_range(&rewriter);
    else
        rewrite_each(&rewriter);
    node_replace(node, rewriter.statements);
}
