// Parameters that would make a launch small enough to check.
#include "tools/inspect/findings.h"

#include "compiler/lang/literal.h"
#include "compiler/settings.h"

#include <math.h>

enum { SMALL_ITEM_COUNT = 4096, LARGE_ITEM_COUNT = 4 * SMALL_ITEM_COUNT, MAX_VISITS = 1000 };

struct search {
    struct arena arena;
    struct map declarations; // by symbol
    struct list parameters;  // the declarations of those that the size grows with
    int visits;
};

static void note_declaration(struct node *node, void *context)
{
    struct search *search = context;
    if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY)
        map_set_at(&search->arena, &search->declarations, node->symbol, node);
}

// A check has put a probe in the place of each signed operation.
static enum operator_kind operator_of(const struct node *node)
{
    return node->kind == NODE_PROBE ? node->site->op : node->op;
}

// The power of the parameters with which a size grows: 2 for width × height.
static int degree_of(struct search *search, const struct node *node)
{
    const struct node *declaration =
        node->kind == NODE_NAME ? map_get_at(&search->declarations, node->symbol) : NULL;
    if (search->visits++ > MAX_VISITS || (declaration && node_count(declaration) == 0))
        return 0;
    if (declaration && node->symbol->role != ROLE_PARAMETER)
        return degree_of(search, declared_value(declaration));
    if (declaration && node->type->kind == TYPE_INTEGER) {
        list_add(&search->arena, &search->parameters, declaration);
        return 1;
    }
    enum operator_kind op = operator_of(node);
    if (op == OP_DIVIDE || op == OP_QUOTIENT || op == OP_SHIFT_RIGHT)
        return degree_of(search, node_first(node));
    int degree = 0;
    node_foreach (struct node *operand, node) {
        int part = degree_of(search, operand);
        degree = node->kind == NODE_SHAPE || op == OP_MULTIPLY ? degree + part
                 : part > degree                               ? part
                                                               : degree;
    }
    bool is_axis =
        node->kind == NODE_QUERY && node->query != QUERY_LENGTH && node->query != QUERY_SHAPE;
    return is_axis && degree > 0 ? 1 : degree;
}

// A size that its groups divided stays one.
static long double shrink(long double value, long double divisor, const struct launch *launch)
{
    long double step = 1;
    for (int d = 0; d < launch->rank; d++) {
        if (fmodl(value, launch->group[d]) == 0 && launch->group[d] <= value / divisor)
            step = fmaxl(step, launch->group[d]);
    }
    return floorl(value / divisor / step) * step;
}

static long double value_of(const struct node *parameter, const struct list *settings)
{
    long double value = declared_value(parameter)->value;
    for (size_t i = 0; i < settings->count; i++) {
        const char *text = setting_value(settings->items[i], parameter->symbol->name);
        if (text)
            literal_parse(text, &value);
    }
    return value;
}

json_t *smaller_settings(const struct program *program, const struct launch *launch,
                         const struct list *settings)
{
    const struct list *launches = &launch->kernel->symbol->launches;
    if (launch_item_count(launch) <= LARGE_ITEM_COUNT || launches->count == 0)
        return NULL;
    const struct node *own = launches->items[0];
    list_foreach (const struct node *node, launches) {
        if (node->origin == launch->origin)
            own = node;
    }
    struct search search = {0};
    node_walk(program->host, note_declaration, &search);
    int degree = degree_of(&search, launch_items(own));
    json_t *smaller = NULL;
    for (size_t i = 0; degree > 0 && i < search.parameters.count; i++) {
        const struct node *parameter = search.parameters.items[i];
        long double divisor =
            exp2l(ceill(log2l(launch_item_count(launch) / SMALL_ITEM_COUNT) / degree));
        long double value = value_of(parameter, settings);
        if (!(value >= divisor && value <= INT64_MAX))
            continue;
        smaller = smaller ? smaller : json_object();
        json_object_set_new(smaller, parameter->symbol->name,
                            json_integer((json_int_t)shrink(value, divisor, launch)));
    }
    arena_finish(&search.arena);
    return smaller;
}
