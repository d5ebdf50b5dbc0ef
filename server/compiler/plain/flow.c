// Follows the host's statements, and puts a transfer wherever a stale copy is about to be used.
//
// Each loop, branch and function has an invariant for each array that it uses: the copies that are
// fresh wherever its paths meet. They are made fresh on the way in, and again at the end of each
// path, so one pass is enough. An array that only one side uses there stays on that side
// throughout.
#include "compiler/plain/target.h"

#include "compiler/analysis/effects.h"

static void rewrite_statements(struct plain *plain, const struct node *sequence)
{
    for (size_t i = 0; i < node_count(sequence) && can_go_on(plain); i++)
        rewrite_statement(plain, node_at(sequence, i));
}

void add_cleanup(struct plain *plain, struct node *statement)
{
    list_add(plain->make.arena, &plain->cleanups, statement);
}

void put_cleanups(struct plain *plain, size_t cleanup_count, size_t visible_count)
{
    // Every jump repeats them, and each takes memory.
    enum { STEPS_PER_CLEANUP = 500 };
    plain->steps += STEPS_PER_CLEANUP * (plain->cleanups.count - cleanup_count) +
                    plain->visible.count - visible_count;
    for (size_t i = visible_count; i < plain->visible.count; i++)
        await_host_copy(plain, plain->visible.items[i]);
    for (size_t i = plain->cleanups.count; i-- > cleanup_count;)
        put(plain, node_clone(plain->make.arena, plain->cleanups.items[i]));
}

static void leave_frame(struct plain *plain, const struct frame *frame)
{
    list_foreach (const struct use *use, &frame->uses) {
        make_fresh(plain, use->array, use->invariant);
        if (use->sides & ON_HOST)
            await_host_copy(plain, use->array);
    }
    put_cleanups(plain, frame->cleanup_count, frame->visible_count);
}

// At the end of a body, which a jump may have left already.
static void close_frame(struct plain *plain, const struct frame *frame)
{
    plain->make.origin = frame->node->origin;
    if (node_count(plain->out) == 0 || !node_is_jump(node_last(plain->out)))
        leave_frame(plain, frame);
    plain->cleanups.count = frame->cleanup_count;
    plain->visible.count = frame->visible_count;
}

// Leaves the arrays' states as they were before.
static void rewrite_body(struct plain *plain, struct node *body)
{
    struct saved_states saved = save_states(plain, body);
    struct node *outer = plain->out;
    plain->out = make_sequence(&plain->make, NULL, NULL);
    rewrite_statements(plain, body);
    close_frame(plain, plain->frame);
    body->operands = plain->out->operands;
    plain->out = outer;
    plain->comment = NULL;
    restore_states(plain, &saved);
}

static bool is_visible(const struct plain *plain, const struct array *array)
{
    return array->place < plain->visible.count && plain->visible.items[array->place] == array;
}

void make_visible(struct plain *plain, struct array *array)
{
    array->place = plain->visible.count;
    list_add(plain->make.arena, &plain->visible, array);
}

// A condition has no room for a transfer, so the invariant must suit it.
static unsigned choose_invariant(struct plain *plain, const struct use *use,
                                 const struct use *in_head)
{
    if (!use->writes)
        return use->sides;
    if (in_head && in_head->sides == ON_BOTH)
        refuse_tracking(plain, use->array);
    return in_head ? in_head->sides : use->last_write;
}

static void enter_frame(struct plain *plain, struct frame *frame)
{
    const struct node *node = frame->node;
    struct list all = {0};
    struct list in_head = {0};
    if (plain->arrays.count == 0)
        return;
    add_all_uses(plain, &all, node);
    node_foreach (struct node *operand, node) {
        if (operand->kind != NODE_SEQUENCE)
            add_all_uses(plain, &in_head, operand);
    }
    list_foreach (struct use *use, &all) {
        if (!is_visible(plain, use->array))
            continue;
        use->invariant = choose_invariant(plain, use, find_use(&in_head, use->array));
        make_fresh(plain, use->array, use->invariant);
        // A function in the condition may use the host's copy, whatever the invariant is.
        if ((use->sides & ON_HOST) || find_use(&in_head, use->array))
            await_host_copy(plain, use->array);
        list_add(plain->make.arena, &frame->uses, use);
    }
    bool has_invocation = frame->uses.count > 0 && node_contains_kind(node, NODE_INVOKE);
    list_foreach (const struct use *use, &frame->uses) {
        if (use->writes) {
            use->array->state.fresh = use->invariant;
            use->array->state.is_zeros = false;
        }
        if ((use->sides & ON_DEVICE) || has_invocation)
            pending_assume_any(pending_of(plain, use->array));
    }
    if (node_contains(node, node_uses_device))
        forget_event(plain, NULL);
}

static void rewrite_part(struct plain *plain, const struct node *owner, struct node *part)
{
    if (part->kind != NODE_SEQUENCE) {
        rewrite_expression(plain, part);
    } else if (owner->kind != NODE_SWITCH) {
        rewrite_body(plain, part);
    } else {
        node_foreach (struct node *branch, part) {
            if (branch->kind == NODE_CASE)
                rewrite_body(plain, case_body(branch));
        }
    }
}

static struct frame new_frame(const struct plain *plain, const struct node *node)
{
    return (struct frame){node, {0}, plain->cleanups.count, plain->visible.count, plain->frame};
}

static void rewrite_compound(struct plain *plain, struct node *node)
{
    struct frame frame = new_frame(plain, node);
    size_t count = node_count(plain->out);
    const char *comment = plain->comment;
    plain->comment = "";
    enter_frame(plain, &frame);
    plain->comment = comment || count == node_count(plain->out) ? comment : "";
    put(plain, node);
    plain->frame = &frame;
    node_foreach (struct node *operand, node)
        rewrite_part(plain, node, operand);
    plain->frame = frame.outer;
}

void rewrite_function(struct plain *plain, struct node *function)
{
    const struct node *parameters = routine_parameters(function);
    struct list uses = {0};
    node_foreach (struct node *parameter, parameters) {
        struct array *array = array_of(plain, parameter);
        if (!array)
            continue;
        struct use *use = arena_alloc(plain->make.arena, sizeof *use);
        *use = (struct use){array, .sides = array->copies, .invariant = parameter_invariant(array)};
        list_add(plain->make.arena, &uses, use);
        make_visible(plain, array);
        array->state.fresh = use->invariant;
        pending_assume_any(pending_of(plain, array));
    }
    struct frame frame = new_frame(plain, function);
    frame.uses = uses;
    plain->frame = &frame;
    rewrite_body(plain, routine_body(function));
    plain->frame = NULL;
    plain->visible.count = 0;
}

static bool is_target(const struct node *jump, const struct node *node)
{
    if (jump->kind == NODE_RETURN)
        return node->kind == NODE_FUNCTION;
    return node_is_loop(node) || (jump->kind == NODE_BREAK && node->kind == NODE_SWITCH);
}

void put_jump(struct plain *plain, struct node *jump)
{
    const struct frame *target = plain->frame;
    while (target && !is_target(jump, target->node))
        target = target->outer;
    struct node *outer = plain->out;
    struct node *leaving = plain->out = make_sequence(&plain->make, NULL, NULL);
    if (target)
        leave_frame(plain, target);
    plain->out = outer;
    // The result may come from what is released.
    if (target && node_count(leaving) > 0 && node_count(jump) > 0) {
        const struct symbol *function = target->node->symbol;
        struct symbol *result = derive_symbol(
            plain, function->code_name,
            arena_printf(plain->make.arena, "result%.0zu", plain->result_count++), function->type);
        put(plain, make_declaration(&plain->make, result, return_value(jump)));
        node_set(jump, RETURN_VALUE, name_of(plain, result));
    }
    list_add_all(plain->make.arena, &plain->out->operands, &leaving->operands);
    put(plain, jump);
}

static void enter_scope(struct plain *plain, const struct node *scoped)
{
    const struct recording *outer = plain->scope.recording;
    plain->scope = command_scope_enter(plain->make.arena, plain->scope, scoped);
    if (plain->scope.recording == outer)
        return;
    struct symbol *event = plain->scope.recording->event;
    put_code(plain, plain->target->clear_event, name_of(plain, event));
    forget_event(plain, event);
}

// An "on queue", "record" or "map" block, or a plain group.
static void rewrite_scoped(struct plain *plain, struct node *node)
{
    const struct node *guard = scoped_call(node);
    struct array *mapped =
        command_kind(guard) == COMMAND_MAP ? array_of(plain, call_argument(guard, 0)) : NULL;
    struct list uses = prepare_uses(plain, guard);
    note_writes(&uses);

    struct frame frame = new_frame(plain, node);
    struct command_scope scope = plain->scope;
    struct node *outer = begin_block(plain);
    if (mapped)
        begin_map(plain, mapped);
    enter_scope(plain, node);
    rewrite_statements(plain, scoped_body(node));
    close_frame(plain, &frame);
    // A lone launch brings braces of its own.
    struct node *only = node_count(plain->out) == 1 ? node_first(plain->out) : NULL;
    if (only && only->kind == NODE_SCOPED && node_count(scoped_body(only)) > 0 &&
        !node_first(scoped_body(only))->comment) {
        plain->out->operands = scoped_body(only)->operands;
        node_first(plain->out)->comment = only->comment;
    }
    end_block(plain, outer);

    plain->scope = scope;
    if (mapped) {
        mapped->is_mapped = false;
        mapped->whole->mapped_count--;
        pending_assume_any(pending_of(plain, mapped->whole));
    }
}

static void rewrite_threads(struct plain *plain, struct node *node)
{
    rewrite_statement(plain, threads_loop(node));
    struct node *loop = node_at(plain->out, --plain->out->operands.count);
    plain->comment = loop->comment;
    loop->comment = NULL;
    // Its arrays are on the host by now, so only the sums are left to name.
    struct node *threads = make(&plain->make, NODE_THREADS, NULL, loop, NULL);
    for (size_t i = THREADS_SHARED; i < node_count(node); i++) {
        if (node_at(node, i)->type->kind != TYPE_ARRAY)
            node_add(plain->make.arena, threads, node_at(node, i));
    }
    put(plain, threads);
}

static bool asks_for_file(const struct node *node)
{
    return node->kind == NODE_QUERY && node->query == QUERY_FROM_FILE;
}

void rewrite_statement(struct plain *plain, struct node *node)
{
    plain->make.origin = node->origin;
    plain->comment = node->comment ? node->comment : plain->comment;
    if (node->kind == NODE_SEQUENCE)
        rewrite_statements(plain, node);
    else if (node->kind == NODE_UNROLL)
        rewrite_statement(plain, unroll_body(node));
    else if (node->kind == NODE_THREADS)
        rewrite_threads(plain, node);
    else if (node->kind == NODE_SCOPED)
        rewrite_scoped(plain, node);
    else if (node->kind == NODE_IF && node_contains(if_condition(node), asks_for_file))
        rewrite_statements(plain, if_body(node));
    else if (node->kind == NODE_IF || node->kind == NODE_SWITCH || node_is_loop(node))
        rewrite_compound(plain, node);
    else
        rewrite_simple(plain, node);
}
