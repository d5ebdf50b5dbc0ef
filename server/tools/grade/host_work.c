// A taint analysis. An element that the host reads or sets is a source, and the device and the
// graded outputs are the sink. The taint spreads over a dependence graph, which ignores the order
// of the statements. Its vertices are statements, variables, and arrays' elements and sizes. A
// statement depends on all that it reads and on whatever decides that it runs, and all that it
// changes depends on it.
#include "tools/grade/block_rules.h"

#include "compiler/analysis/accesses.h"

// What enters a function by a call must not leave by another's return.
enum edge_kind { EDGE_FLOW, EDGE_CALL, EDGE_RETURN };
enum taint { TAINT_NONE, TAINT_FROM_CALLER, TAINT_OWN };

struct vertex {
    struct edge *edges;
    enum taint taint;
    const struct origin *cause; // the block where the taint began
    bool is_global;
};

struct edge {
    struct vertex *to;
    enum edge_kind kind;
    struct edge *next;
};

// A function's size stands for its being called, and its value for its result.
struct symbol_vertices {
    struct vertex value, size;
    bool is_poisoned;
};

struct graph {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct map symbols;
    struct list worklist; // vertices whose taint has risen
    struct vertex sink;   // the device and the outputs
};

// The vertices that a node's flows start from and end at.
struct context {
    struct vertex *statement; // that the node is a part of
    struct vertex *control;   // decides whether it runs
    struct vertex *loop, *choice;
    struct symbol_vertices *function; // or null
};

static void follow(struct graph *graph, const struct node *node, struct context context);

static struct symbol_vertices *vertices_of(struct graph *graph, const struct symbol *symbol)
{
    struct symbol_vertices *vertices = map_get_at(&graph->symbols, symbol);
    if (!vertices) {
        vertices = arena_alloc(graph->arena, sizeof *vertices);
        vertices->value.is_global = symbol->is_global;
        map_set_at(graph->arena, &graph->symbols, symbol, vertices);
    }
    return vertices;
}

static void add_edge(struct graph *graph, struct vertex *from, struct vertex *to,
                     enum edge_kind kind)
{
    struct edge *edge = arena_alloc(graph->arena, sizeof *edge);
    *edge = (struct edge){to, kind, from->edges};
    from->edges = edge;
}

static void taint(struct graph *graph, struct vertex *vertex, enum taint level,
                  const struct origin *cause)
{
    level = vertex->is_global ? TAINT_OWN : level;
    if (level <= vertex->taint)
        return;
    vertex->taint = level;
    vertex->cause = cause;
    list_add(graph->arena, &graph->worklist, vertex);
}

static bool is_zero(const struct node *value)
{
    return value->is_constant && value->value == 0 && type_is_number(value->type);
}

static void note_read(struct graph *graph, const struct symbol *symbol, struct vertex *statement)
{
    add_edge(graph, &vertices_of(graph, symbol)->value, statement, EDGE_FLOW);
    add_edge(graph, &vertices_of(graph, symbol)->size, statement, EDGE_FLOW);
}

static void note_size_read(struct graph *graph, const struct node *query, struct vertex *statement)
{
    add_edge(graph, &vertices_of(graph, query_array(query)->symbol)->size, statement, EDGE_FLOW);
}

static void follow_device_code(struct graph *graph, const struct node *node)
{
    if (node->kind == NODE_NAME && node->symbol)
        note_read(graph, node->symbol, &graph->sink);
    else if (node->kind == NODE_QUERY)
        note_size_read(graph, node, &graph->sink);
    for (size_t i = 0; node->kind != NODE_QUERY && i < node_count(node); i++)
        follow_device_code(graph, node_at(node, i));
}

static void note_change(struct graph *graph, const struct node *node, const struct node *target,
                        struct vertex *statement)
{
    const struct symbol *root = place_root(target);
    if (!root)
        return;
    struct vertex *value = &vertices_of(graph, root)->value;
    add_edge(graph, statement, value, EDGE_FLOW);
    bool sets_element = root->type->kind == TYPE_ARRAY && target->type->kind != TYPE_ARRAY;
    bool clears = node->kind == NODE_ASSIGN && node->op == OP_NONE && is_zero(assign_value(node));
    if (sets_element && (!clears || vertices_of(graph, root)->is_poisoned))
        taint(graph, value, TAINT_OWN, node->origin);
}

static void follow_operands(struct graph *graph, const struct node *node, size_t first,
                            struct context context)
{
    for (size_t i = first; i < node_count(node); i++)
        follow(graph, node_at(node, i), context);
}

static void follow_sequence(struct graph *graph, const struct node *sequence,
                            struct context context)
{
    node_foreach (struct node *statement, sequence) {
        context.statement = arena_alloc(graph->arena, sizeof *context.statement);
        add_edge(graph, context.control, context.statement, EDGE_FLOW);
        follow(graph, statement, context);
    }
}

// What is worked out on the way to a place that is set, which is not itself read.
static void follow_target(struct graph *graph, const struct node *place, struct context context)
{
    if (place->kind == NODE_NAME)
        return;
    follow_target(graph, access_base(place), context);
    follow_operands(graph, place, ACCESS_INDICES, context);
}

static void follow_invocation(struct graph *graph, const struct node *node, struct context context)
{
    struct symbol_vertices *function = vertices_of(graph, node_callee(node));
    add_edge(graph, context.control, &function->size, EDGE_CALL);
    add_edge(graph, &function->value, context.statement, EDGE_RETURN);
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(node); i++) {
        const struct node *argument = node_at(node, i);
        struct symbol_vertices *parameter = vertices_of(graph, node_parameter(node, i));
        if (argument->kind != NODE_NAME || !argument->type->element ||
            argument->type->kind == TYPE_VECTOR) {
            struct context inner = context;
            inner.statement = arena_alloc(graph->arena, sizeof *inner.statement);
            follow(graph, argument, inner);
            add_edge(graph, inner.statement, &parameter->value, EDGE_CALL);
            add_edge(graph, inner.statement, context.statement, EDGE_FLOW);
            continue;
        }
        struct symbol_vertices *array = vertices_of(graph, argument->symbol);
        add_edge(graph, &array->value, &parameter->value, EDGE_CALL);
        add_edge(graph, &array->size, &parameter->size, EDGE_CALL);
        add_edge(graph, &array->size, context.statement, EDGE_FLOW);
        if (argument->type->kind == TYPE_LIST)
            add_edge(graph, &array->value, context.statement, EDGE_FLOW);
        if (node_changes(node, i) || argument->type->kind == TYPE_LIST)
            add_edge(graph, &parameter->value, &array->value, EDGE_FLOW);
    }
}

static void follow_array(struct graph *graph, const struct node *node, struct context context)
{
    struct symbol_vertices *array = vertices_of(graph, node->symbol);
    follow(graph, array_shape(node), context);
    add_edge(graph, context.statement, &array->size, EDGE_FLOW);
    context.statement = &array->value;
    follow_operands(graph, node, ARRAY_FILL, context);
    const struct node *fill = node_count(node) > 1 ? array_fill(node) : node;
    if (fill->kind == NODE_NAME) // a part of a buffer
        add_edge(graph, &array->value, &vertices_of(graph, fill->symbol)->value, EDGE_FLOW);
    else if (fill->kind == NODE_LIST || fill->kind == NODE_FILL_FILE ||
             (fill->kind == NODE_FILL_FORMULA && !is_zero(formula_value(fill))))
        taint(graph, &array->value, TAINT_OWN, fill->origin);
}

// A jump decides whether the rest of what it leaves runs.
static void follow_jump(struct graph *graph, const struct node *node, struct context context)
{
    struct vertex *left = node->kind == NODE_RETURN
                              ? (context.function ? &context.function->size : NULL)
                          : node->kind == NODE_BREAK && node->leaves_switch ? context.choice
                                                                            : context.loop;
    if (left)
        add_edge(graph, context.control, left, EDGE_FLOW);
    if (node->kind == NODE_RETURN && context.function)
        add_edge(graph, context.statement, &context.function->value, EDGE_FLOW);
}

static void report_raw(struct graph *graph, const struct node *node)
{
    report_error(graph->diagnostics, node->origin, "host-work",
                 "In this lesson the host may not use raw text. Let a kernel do the work.");
}

// False if it has dealt with the node's operands too.
static bool follow_node(struct graph *graph, const struct node *node, struct context context)
{
    switch (node->kind) {
    case NODE_SEQUENCE:
        context.control = context.statement;
        follow_sequence(graph, node, context);
        return false;
    case NODE_PARALLEL:
    case NODE_PATTERN:
        add_edge(graph, context.statement, &graph->sink, EDGE_FLOW);
        follow_device_code(graph, node);
        return false;
    case NODE_LAUNCH:
        add_edge(graph, context.statement, &graph->sink, EDGE_FLOW);
        follow_operands(graph, node, LAUNCH_ITEMS, context);
        return false;
    case NODE_INVOKE:
        follow_invocation(graph, node, context);
        return false;
    case NODE_ARRAY:
        follow_array(graph, node, context);
        return false;
    case NODE_QUERY:
        note_size_read(graph, node, context.statement);
        return false;
    case NODE_NAME:
        if (node->symbol)
            note_read(graph, node->symbol, context.statement);
        return true;
    case NODE_ELEMENT:
        if (place_space(node) != SPACE_CONSTANT)
            taint(graph, context.statement, TAINT_OWN, node->origin);
        return true;
    case NODE_DECLARE:
        add_edge(graph, context.statement, &vertices_of(graph, node->symbol)->value, EDGE_FLOW);
        return true;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
        follow_jump(graph, node, context);
        return true;
    case NODE_RAW:
        report_raw(graph, node);
        return false;
    default:
        return true;
    }
}

static void follow(struct graph *graph, const struct node *node, struct context context)
{
    if (node_is_loop(node))
        context.loop = context.statement;
    else if (node->kind == NODE_SWITCH)
        context.choice = context.statement;
    if (!follow_node(graph, node, context))
        return;
    // The names after a loop on all cores only repeat what its body uses.
    for (size_t i = 0; i < (node->kind == NODE_THREADS ? 1 : node_count(node)); i++) {
        if (node_changes(node, i))
            note_change(graph, node, node_at(node, i), context.statement);
        bool is_only_set = i == ASSIGN_TARGET && node->kind == NODE_ASSIGN && node->op == OP_NONE;
        (is_only_set ? follow_target : follow)(graph, node_at(node, i), context);
    }
}

static void mark_outputs(struct graph *graph, const struct rubric *rubric, const struct node *host)
{
    node_foreach (const struct node *node, host) {
        const struct graded_array *array =
            node->kind == NODE_ARRAY ? rubric_array(rubric, node->symbol->name) : NULL;
        if (array && array->is_output)
            add_edge(graph, &vertices_of(graph, node->symbol)->value, &graph->sink, EDGE_FLOW);
        if (array && array_is_poisoned(array))
            vertices_of(graph, node->symbol)->is_poisoned = true;
    }
}

static void propagate(struct graph *graph)
{
    for (size_t i = 0; i < graph->worklist.count && graph->sink.taint == TAINT_NONE; i++) {
        const struct vertex *vertex = graph->worklist.items[i];
        for (const struct edge *edge = vertex->edges; edge; edge = edge->next) {
            if (edge->kind != EDGE_RETURN || vertex->taint == TAINT_OWN)
                taint(graph, edge->to, edge->kind == EDGE_CALL ? TAINT_FROM_CALLER : vertex->taint,
                      vertex->cause);
        }
    }
}

void host_work_report(const struct rubric *rubric, const struct program *program,
                      struct diagnostics *diagnostics)
{
    struct graph graph = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    node_foreach (const struct node *node, program->preamble) {
        if (node->kind == NODE_RAW && !node->is_for_device)
            report_raw(&graph, node);
    }
    mark_outputs(&graph, rubric, program->host);
    struct vertex start = {0};
    follow_sequence(&graph, program->host, (struct context){.control = &start});
    const struct node *functions = program->instances[SIDE_HOST];
    for (size_t i = 0; i < node_count(functions); i++) {
        const struct node *function = node_at(functions, i);
        struct symbol_vertices *vertices = vertices_of(&graph, function->symbol);
        follow_sequence(&graph, routine_body(function),
                        (struct context){.control = &vertices->size, .function = vertices});
    }
    propagate(&graph);
    if (graph.sink.taint != TAINT_NONE)
        report_error(diagnostics, graph.sink.cause, "host-work",
                     "Here the host works on an array’s elements, and that reaches a kernel or an "
                     "output. In this lesson the kernels must do the work.");
}
