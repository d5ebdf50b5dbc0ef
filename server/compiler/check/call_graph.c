// Follows the calls from the program and its kernels.
#include "compiler/check/checker.h"

// The walk is recursive, and OpenCL compilers inline every call.
enum { MAX_CALL_DEPTH = 64 };

struct walk {
    struct checker *checker;
    struct program *program;
    struct map visited; // by address
    struct list open;   // the functions between the root and here
    const struct symbol *innermost;
    bool has_cycle; // of more than one function
};

static void visit_function(struct walk *walk, struct symbol *function);

static void follow_call(struct walk *walk, struct node *call)
{
    struct symbol *callee = node_callee(call);
    bool is_on_device = callee->side == SIDE_DEVICE;
    bool is_cycle = list_contains(&walk->open, callee);
    bool is_new = !map_get_at(&walk->visited, callee);
    if (is_cycle && is_on_device) {
        reject(walk->checker, call, "recursion",
               "This makes “%s” call itself, which a device cannot do: work-items have no call "
               "stack. Use a loop.",
               callee->name);
    } else if (is_cycle) {
        callee->needs_prototype |= callee != walk->innermost;
        walk->has_cycle |= callee->needs_prototype;
    } else if (is_new && walk->open.count == MAX_CALL_DEPTH) {
        reject(walk->checker, call, "too-large", "Functions call each other more than %d deep.",
               MAX_CALL_DEPTH);
    } else if (is_new) {
        visit_function(walk, callee);
    }
}

struct found {
    struct arena *arena;
    struct list calls;
};

static void find_call(struct node *node, void *context)
{
    struct found *found = context;
    if (node->kind == NODE_INVOKE)
        list_add(found->arena, &found->calls, node);
}

// The calls are gathered first, so that the depth of blocks and that of calls do not multiply.
static void follow_calls(struct walk *walk, struct node *code)
{
    struct found found = {.arena = walk->checker->arena};
    node_walk(code, find_call, &found);
    list_foreach (struct node *call, &found.calls)
        follow_call(walk, call);
}

static void visit_function(struct walk *walk, struct symbol *function)
{
    struct arena *arena = walk->checker->arena;
    map_set_at(arena, &walk->visited, function, function);
    list_add(arena, &walk->open, function);
    const struct symbol *caller = walk->innermost;
    walk->innermost = function;
    follow_calls(walk, function->definition);
    walk->innermost = caller;
    walk->open.count--;
    summarise_function(function);
    node_add(arena, walk->program->instances[function->side], function->definition);
}

void order_instances(struct checker *checker, struct program *program)
{
    struct walk walk = {.checker = checker, .program = program};
    follow_calls(&walk, program->host);
    follow_calls(&walk, program->kernels);
    // Functions that call each other learn of each other's effects one step a round.
    const struct node *on_host = program->instances[SIDE_HOST];
    for (int round = 0; walk.has_cycle && round < MAX_CALL_DEPTH; round++) {
        node_foreach (const struct node *function, on_host)
            summarise_function(function->symbol);
    }
    // Callees first: what a host's function writes includes what its launches write.
    mark_accesses(program->instances[SIDE_DEVICE]);
    mark_accesses(program->kernels);
    mark_accesses(program->instances[SIDE_HOST]);
}
