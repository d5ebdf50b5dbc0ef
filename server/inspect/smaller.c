#include "inspect/smaller.h"

#include "lang/literal.h"

#include <math.h>

enum { SMALL_ITEM_COUNT = 4096, LARGE_ITEM_COUNT = 4 * SMALL_ITEM_COUNT };

struct search {
    struct arena arena;
    struct map declarations; // by symbol, until each is visited
    struct list pending;
};

static void note_declaration(struct node *node, void *context)
{
    struct search *search = context;
    if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY)
        map_set_at(&search->arena, &search->declarations, node->symbol, node);
}

static void note_name(struct node *node, void *context)
{
    struct search *search = context;
    const struct node *declaration =
        node->kind == NODE_NAME ? map_get_at(&search->declarations, node->symbol) : NULL;
    if (!declaration || node_count(declaration) == 0)
        return;
    map_set_at(&search->arena, &search->declarations, node->symbol, NULL);
    list_add(&search->arena, &search->pending, declaration);
}

static long double value_of(const struct node *parameter, const struct list *settings)
{
    const char *name = parameter->symbol->name;
    long double value = node_at(parameter, 0)->value;
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        if (text_starts_with(setting, name) && setting[strlen(name)] == '=')
            literal_parse(setting + strlen(name) + 1, &value);
    }
    return value;
}

json_t *smaller_settings(const struct program *program, const struct launch *launch,
                         const struct list *settings)
{
    if (launch_item_count(launch) <= LARGE_ITEM_COUNT)
        return NULL;
    struct search search = {0};
    node_walk(program->host, note_declaration, &search);
    const struct list *launches = &launch->kernel->symbol->launches;
    for (size_t i = 0; i < launches->count; i++)
        node_walk(node_at(launches->items[i], LAUNCH_ITEMS), note_name, &search);

    // By a power of two, so that a size stays a multiple of its group.
    long double divisor =
        exp2l(ceill(log2l(launch_item_count(launch) / SMALL_ITEM_COUNT) / launch->rank));
    json_t *smaller = NULL;
    for (size_t i = 0; i < search.pending.count; i++) {
        struct node *declaration = search.pending.items[i];
        const struct symbol *symbol = declaration->symbol;
        if (symbol->role != ROLE_PARAMETER) {
            node_walk(node_at(declaration, 0), note_name, &search);
            continue;
        }
        long double value = value_of(declaration, settings);
        if (symbol->type->kind != TYPE_INTEGER || !(value >= divisor && value <= INT64_MAX))
            continue;
        smaller = smaller ? smaller : json_object();
        json_object_set_new(smaller, symbol->name, json_integer((json_int_t)(value / divisor)));
    }
    arena_finish(&search.arena);
    return smaller;
}
