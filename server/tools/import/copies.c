// Copies by a whole group, and their events. Each copy block has an event of its own, where C may
// join several to one or keep them in an array.
#include "tools/import/translator.h"

#include <math.h>

#define ONE_EVENT_EACH PHRASE("Each copy block has an event of its own, which a wait names.")

struct open_copy {
    const char *name;
    long double slot;
};

static bool is_copy(const struct syntax *node)
{
    return syntax_is(node, "CallExpr") && text_starts_with(called_function(node), "async_");
}

static bool is_wait(const struct syntax *node)
{
    return syntax_is(node, "CallExpr") && text_equal(called_function(node), "wait_group_events");
}

// The variable in `e`, `&e` or `e[1]`; null for 0.
static struct syntax *event_in(struct syntax *node)
{
    const struct syntax *name = syntax_find(node, "DeclRefExpr");
    return name ? name->target : NULL;
}

// Its place in an array of events, as in `e[1]`, `&e[1]` or `e + 1`. NaN unless that is constant.
static long double slot_of(const struct translator *t, struct syntax *event)
{
    struct syntax *node = syntax_bare(event);
    if (syntax_is(node, "UnaryOperator"))
        return slot_of(t, syntax_at(node, 0));
    if (syntax_is(node, "DeclRefExpr"))
        return 0;
    bool is_offset =
        syntax_is(node, "ArraySubscriptExpr") || text_equal(syntax_text(node, "opcode"), "+");
    return is_offset
               ? slot_of(t, syntax_at(node, 0)) + syntax_value(t->tree, syntax_at(node, 1), NAN)
               : NAN;
}

static struct syntax *statement_around(struct syntax *node)
{
    while (node->parent && *syntax_text(node->parent, "valueCategory"))
        node = node->parent;
    return node;
}

static struct syntax *copy_in(struct syntax *statement)
{
    struct syntax *call = syntax_bare(statement->is_assignment || syntax_is(statement, "VarDecl")
                                          ? syntax_last(statement)
                                          : statement);
    return is_copy(call) ? call : NULL;
}

// Whether all of its uses are copies and waits in one sequence of statements that ends with a wait.
static bool is_used_in_sequence(struct syntax *event)
{
    const struct syntax *sequence = copy_in(event) ? event->parent->parent : NULL;
    struct syntax *statement = NULL;
    for (size_t i = 0; i < event->uses.count; i++) {
        statement = statement_around(event->uses.items[i]);
        sequence = sequence ? sequence : statement->parent;
        if (statement->parent != sequence || !(copy_in(statement) || is_wait(statement)) ||
            (i == 0 && is_wait(statement) && !copy_in(event)))
            return false;
    }
    return syntax_is(sequence, "CompoundStmt") && is_wait(statement);
}

static struct draft *copy_block(struct translator *t, struct syntax *call, const char *name,
                                bool is_new)
{
    bool is_strided = strstr(called_function(call), "strided");
    if (is_strided && !is_new)
        return give_up(t, ONE_EVENT_EACH).block;
    struct draft *to = value_of(t, syntax_at(call, 1)).block;
    struct draft *from = value_of(t, syntax_at(call, 2)).block;
    struct draft *copy = block_of(t,
                                  !is_new      ? "group_copy_again COPY= COUNT FROM TO"
                                  : is_strided ? "group_copy_strided NAME= COUNT FROM TO"
                                               : "group_copy NAME= COUNT FROM TO",
                                  name, as_index(t, value_of(t, syntax_at(call, 3))), from, to);
    if (is_strided)
        draft_plug(copy, "STRIDE", as_index(t, value_of(t, syntax_at(call, 4))));
    return copy;
}

static void add_open_copy(struct translator *t, struct stack *stack, struct syntax *call,
                          struct syntax *event, long double slot)
{
    // A copy that joins no other takes the event away from the one before.
    struct list kept = {0};
    list_foreach (struct open_copy *earlier, &event->open_copies) {
        if (earlier->slot != slot || event_in(syntax_last(call)))
            list_add(t->arena, &kept, earlier);
    }
    event->open_copies = kept;
    struct open_copy *open = arena_alloc(t->arena, sizeof *open);
    *open = (struct open_copy){event->block_name ? fresh_name(t, event->name) : event->name, slot};
    event->block_name = event->name;
    list_add(t->arena, &event->open_copies, open);
    add_block(t, stack, copy_block(t, call, open->name, true));
}

bool add_event(struct translator *t, struct stack *stack, struct syntax *variable)
{
    if (!strstr(syntax_type_text(variable), "event_t"))
        return false;
    struct syntax *call = copy_in(variable);
    bool is_fresh = !call || !event_in(syntax_last(call));
    variable->is_declared_later =
        !variable->stays_in_place && is_fresh && is_used_in_sequence(variable);
    variable->open_copies = (struct list){0};
    if (call && is_fresh)
        add_open_copy(t, stack, call, variable, 0);
    else if (!variable->is_declared_later)
        give_up(t, ONE_EVENT_EACH);
    return true;
}

static void add_wait(struct translator *t, struct stack *stack, struct syntax *call)
{
    struct syntax *event = event_in(syntax_at(call, 2));
    if (!event || !event->block_name) {
        lacks_name(t, event ? event->name : "0");
        return;
    }
    // Waiting for more than the source does would hide a race from the check.
    long double first = slot_of(t, syntax_at(call, 2));
    long double end = first + syntax_value(t->tree, syntax_at(call, 1), NAN);
    struct list left = {0};
    bool is_known = !isnan(end);
    list_foreach (struct open_copy *open, &event->open_copies) {
        bool is_awaited = open->slot >= first && open->slot < end;
        is_known &= !isnan(open->slot);
        if (is_awaited)
            add_block(t, stack, block_of(t, "group_copy_wait COPY=", open->name));
        if (!is_awaited || !event->is_declared_later)
            list_add(t->arena, &left, open);
    }
    event->open_copies = left;
    if (!is_known)
        give_up(t, ONE_EVENT_EACH);
}

bool add_copy_or_wait(struct translator *t, struct stack *stack, struct syntax *node)
{
    struct syntax *call = copy_in(node);
    if (is_wait(node))
        add_wait(t, stack, node);
    if (!call)
        return is_wait(node);
    struct syntax *joined = event_in(syntax_last(call));
    struct syntax *event = node->is_assignment ? event_in(syntax_at(node, 0)) : joined;
    if (event && event->is_declared_later && (!joined || joined == event))
        add_open_copy(t, stack, call, event,
                      slot_of(t, node->is_assignment ? syntax_at(node, 0) : syntax_last(call)));
    else if (event && event->block_name && !joined)
        add_block(t, stack, copy_block(t, call, event->block_name, false));
    else if (!event)
        add_block(t, stack, copy_block(t, call, fresh_name(t, "copy"), true));
    else
        give_up(t, ONE_EVENT_EACH);
    return true;
}
