// A graph of what may influence what, whatever the order of the statements. Its spots are
// statements, variables, and arrays' elements and sizes. A statement takes in all that it reads and
// whatever decides that it runs, and passes that on to all that it changes.
#include "tools/grade/host_work.h"

#include "base/buffer.h"
#include "compiler/analysis/accesses.h"

// What enters a function by a call must not leave by another's return.
enum passage { PASSAGE_PLAIN, PASSAGE_CALL, PASSAGE_RETURN };
enum taint { TAINT_NONE, TAINT_FROM_CALLER, TAINT_OWN };

struct spot {
    struct link *links;
    enum taint taint;
    const struct origin *cause; // the block where the taint began
    bool is_global;
};

struct link {
    struct spot *to;
    enum passage passage;
    struct link *next;
};

// A function's size stands for its being called, and its value for its result.
struct symbol_spots {
    struct spot value, size;
};

struct graph {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct map symbols;
    struct map poisoned; // symbols
    struct list pending; // spots whose taint has risen
    struct spot goal;    // the device and the outputs
};

// Where a statement stands.
struct site_of_code {
    struct spot *control; // decides whether it runs
    struct spot *loop, *choice;
    struct symbol_spots *function; // or null
};

static void follow_sequence(struct graph *graph, const struct node *sequence,
                            struct site_of_code site);

static struct symbol_spots *spots_of(struct graph *graph, const struct symbol *symbol)
{
    struct symbol_spots *spots = map_get_at(&graph->symbols, symbol);
    if (!spots) {
        spots = arena_alloc(graph->arena, sizeof *spots);
        spots->value.is_global = symbol->is_global;
        map_set_at(graph->arena, &graph->symbols, symbol, spots);
    }
    return spots;
}

static void join(struct graph *graph, struct spot *from, struct spot *to, enum passage passage)
{
    struct link *link = arena_alloc(graph->arena, sizeof *link);
    *link = (struct link){to, passage, from->links};
    from->links = link;
}

static void taint(struct graph *graph, struct spot *spot, enum taint level,
                  const struct origin *cause)
{
    level = spot->is_global ? TAINT_OWN : level;
    if (level <= spot->taint)
        return;
    spot->taint = level;
    spot->cause = cause;
    list_add(graph->arena, &graph->pending, spot);
}

static bool is_zero(const struct node *value)
{
    return value->is_constant && value->value == 0 && type_is_number(value->type);
}

static void note_read(struct graph *graph, const struct symbol *symbol, struct spot *statement)
{
    join(graph, &spots_of(graph, symbol)->value, statement, PASSAGE_PLAIN);
    join(graph, &spots_of(graph, symbol)->size, statement, PASSAGE_PLAIN);
}

static void note_size_read(struct graph *graph, const struct node *query, struct spot *statement)
{
    join(graph, &spots_of(graph, query_array(query)->symbol)->size, statement, PASSAGE_PLAIN);
}

static void follow_device_code(struct graph *graph, const struct node *node)
{
    if (node->kind == NODE_NAME && node->symbol)
        note_read(graph, node->symbol, &graph->goal);
    else if (node->kind == NODE_QUERY)
        note_size_read(graph, node, &graph->goal);
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++)
        follow_device_code(graph, node_at(node, i));
}

static void note_change(struct graph *graph, const struct node *node, const struct node *target,
                        struct spot *statement)
{
    const struct symbol *root = place_root(target);
    if (!root)
        return;
    struct spot *value = &spots_of(graph, root)->value;
    join(graph, statement, value, PASSAGE_PLAIN);
    bool sets_element = root->type->kind == TYPE_ARRAY && target->type->kind != TYPE_ARRAY;
    bool clears = node->kind == NODE_ASSIGN && node->op == OP_NONE && is_zero(assign_value(node));
    if (sets_element && (!clears || map_get_at(&graph->poisoned, root)))
        taint(graph, value, TAINT_OWN, node->origin);
}

static void follow(struct graph *graph, const struct node *node, struct spot *statement,
                   struct site_of_code site);

static void follow_operands(struct graph *graph, const struct node *node, size_t first,
                            struct spot *statement, struct site_of_code site)
{
    for (size_t i = first; i < node_count(node); i++)
        follow(graph, node_at(node, i), statement, site);
}

// What is worked out on the way to a place that is set, which is not itself read.
static void follow_target(struct graph *graph, const struct node *place, struct spot *statement,
                          struct site_of_code site)
{
    if (place->kind == NODE_NAME)
        return;
    follow_target(graph, access_base(place), statement, site);
    follow_operands(graph, place, 1, statement, site);
}

static void follow_invocation(struct graph *graph, const struct node *node, struct spot *statement,
                              struct site_of_code site)
{
    struct symbol_spots *function = spots_of(graph, node_callee(node));
    join(graph, site.control, &function->size, PASSAGE_CALL);
    join(graph, &function->value, statement, PASSAGE_RETURN);
    for (size_t i = 1; i < node_count(node); i++) {
        const struct node *argument = node_at(node, i);
        struct symbol_spots *parameter = spots_of(graph, node_parameter(node, i));
        if (argument->kind != NODE_NAME || !argument->type->element ||
            argument->type->kind == TYPE_VECTOR) {
            struct spot *value = arena_alloc(graph->arena, sizeof *value);
            follow(graph, argument, value, site);
            join(graph, value, &parameter->value, PASSAGE_CALL);
            join(graph, value, statement, PASSAGE_PLAIN);
            continue;
        }
        struct symbol_spots *array = spots_of(graph, argument->symbol);
        join(graph, &array->value, &parameter->value, PASSAGE_CALL);
        join(graph, &array->size, &parameter->size, PASSAGE_CALL);
        join(graph, &array->size, statement, PASSAGE_PLAIN);
        if (argument->type->kind == TYPE_LIST)
            join(graph, &array->value, statement, PASSAGE_PLAIN);
        if (node_changes(node, i) || argument->type->kind == TYPE_LIST)
            join(graph, &parameter->value, &array->value, PASSAGE_PLAIN);
    }
}

static void follow_array(struct graph *graph, const struct node *node, struct spot *statement,
                         struct site_of_code site)
{
    struct symbol_spots *array = spots_of(graph, node->symbol);
    follow(graph, array_shape(node), statement, site);
    join(graph, statement, &array->size, PASSAGE_PLAIN);
    follow_operands(graph, node, 1, &array->value, site);
    const struct node *fill = node_count(node) > 1 ? array_fill(node) : node;
    if (fill->kind == NODE_NAME) // a part of a buffer
        join(graph, &array->value, &spots_of(graph, fill->symbol)->value, PASSAGE_PLAIN);
    else if (fill->kind == NODE_LIST || fill->kind == NODE_FILL_FILE ||
             (fill->kind == NODE_FILL_FORMULA && !is_zero(formula_value(fill))))
        taint(graph, &array->value, TAINT_OWN, fill->origin);
}

// A jump decides whether the rest of what it leaves runs.
static void follow_jump(struct graph *graph, const struct node *node, struct spot *statement,
                        struct site_of_code site)
{
    struct spot *left = node->kind == NODE_RETURN ? (site.function ? &site.function->size : NULL)
                        : node->kind == NODE_BREAK && node->leaves_switch ? site.choice
                                                                          : site.loop;
    if (left)
        join(graph, site.control, left, PASSAGE_PLAIN);
    if (node->kind == NODE_RETURN && site.function)
        join(graph, statement, &site.function->value, PASSAGE_PLAIN);
}

static void report_raw(struct graph *graph, const struct node *node)
{
    report_error(graph->diagnostics, node->origin, "host-work",
                 "In this lesson the host may not use raw text. Let a kernel do the work.");
}

// False if it has dealt with the node's operands too.
static bool follow_node(struct graph *graph, const struct node *node, struct spot *statement,
                        struct site_of_code site)
{
    switch (node->kind) {
    case NODE_SEQUENCE:
        site.control = statement;
        follow_sequence(graph, node, site);
        return false;
    case NODE_PARALLEL:
    case NODE_PATTERN:
        join(graph, statement, &graph->goal, PASSAGE_PLAIN);
        follow_device_code(graph, node);
        return false;
    case NODE_LAUNCH:
        join(graph, statement, &graph->goal, PASSAGE_PLAIN);
        follow_operands(graph, node, LAUNCH_ITEMS, statement, site);
        return false;
    case NODE_INVOKE:
        follow_invocation(graph, node, statement, site);
        return false;
    case NODE_ARRAY:
        follow_array(graph, node, statement, site);
        return false;
    case NODE_QUERY:
        note_size_read(graph, node, statement);
        return false;
    case NODE_NAME:
        if (node->symbol)
            note_read(graph, node->symbol, statement);
        return true;
    case NODE_ELEMENT:
        if (place_space(node) != SPACE_CONSTANT)
            taint(graph, statement, TAINT_OWN, node->origin);
        return true;
    case NODE_DECLARE:
        join(graph, statement, &spots_of(graph, node->symbol)->value, PASSAGE_PLAIN);
        return true;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
        follow_jump(graph, node, statement, site);
        return true;
    case NODE_RAW:
        report_raw(graph, node);
        return false;
    default:
        return true;
    }
}

static void follow(struct graph *graph, const struct node *node, struct spot *statement,
                   struct site_of_code site)
{
    if (node_is_loop(node))
        site.loop = statement;
    else if (node->kind == NODE_SWITCH)
        site.choice = statement;
    if (!follow_node(graph, node, statement, site))
        return;
    // The names after a loop on all cores only repeat what its body uses.
    for (size_t i = 0; i < (node->kind == NODE_THREADS ? 1 : node_count(node)); i++) {
        if (node_changes(node, i))
            note_change(graph, node, node_at(node, i), statement);
        bool is_only_set = i == 0 && node->kind == NODE_ASSIGN && node->op == OP_NONE;
        (is_only_set ? follow_target : follow)(graph, node_at(node, i), statement, site);
    }
}

static void follow_sequence(struct graph *graph, const struct node *sequence,
                            struct site_of_code site)
{
    for (size_t i = 0; i < node_count(sequence); i++) {
        struct spot *statement = arena_alloc(graph->arena, sizeof *statement);
        join(graph, site.control, statement, PASSAGE_PLAIN);
        follow(graph, node_at(sequence, i), statement, site);
    }
}

static void mark_outputs(struct graph *graph, const struct rubric *rubric, const struct node *host)
{
    for (size_t i = 0; i < node_count(host); i++) {
        const struct node *node = node_at(host, i);
        const struct graded_array *array =
            node->kind == NODE_ARRAY ? rubric_array(rubric, node->symbol->name) : NULL;
        if (array && array->is_output)
            join(graph, &spots_of(graph, node->symbol)->value, &graph->goal, PASSAGE_PLAIN);
        if (array && array_is_poisoned(array))
            map_set_at(graph->arena, &graph->poisoned, node->symbol, array);
    }
}

static void spread(struct graph *graph)
{
    for (size_t i = 0; i < graph->pending.count && graph->goal.taint == TAINT_NONE; i++) {
        const struct spot *spot = graph->pending.items[i];
        for (const struct link *link = spot->links; link; link = link->next) {
            if (link->passage != PASSAGE_RETURN || spot->taint == TAINT_OWN)
                taint(graph, link->to,
                      link->passage == PASSAGE_CALL ? TAINT_FROM_CALLER : spot->taint, spot->cause);
        }
    }
}

void host_work_report(const struct rubric *rubric, const struct program *program,
                      struct diagnostics *diagnostics)
{
    struct graph graph = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    for (size_t i = 0; i < node_count(program->preamble); i++) {
        const struct node *node = node_at(program->preamble, i);
        if (node->kind == NODE_RAW && !node->is_for_device)
            report_raw(&graph, node);
    }
    mark_outputs(&graph, rubric, program->host);
    struct spot start = {0};
    follow_sequence(&graph, program->host, (struct site_of_code){.control = &start});
    const struct node *functions = program->instances[SIDE_HOST];
    for (size_t i = 0; i < node_count(functions); i++) {
        const struct node *function = node_at(functions, i);
        struct symbol_spots *spots = spots_of(&graph, function->symbol);
        follow_sequence(&graph, routine_body(function),
                        (struct site_of_code){.control = &spots->size, .function = spots});
    }
    spread(&graph);
    if (graph.goal.taint != TAINT_NONE)
        report_error(diagnostics, graph.goal.cause, "host-work",
                     "Here the host works on an array’s elements, and that reaches a kernel or an "
                     "output. In this lesson the kernels must do the work.");
}
