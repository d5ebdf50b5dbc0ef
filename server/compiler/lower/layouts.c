// Gives every name of an array its layout, from the declaration down through launches and calls. A
// kernel or function that is given several mixes of layouts gets a copy for each.
#include "compiler/lower/lowering.h"

#include "compiler/analysis/effects.h"

// The first mix of layouts keeps the routine itself.
struct variants {
    const struct node *untouched; // a copy from before that
    struct map by_mix;            // of struct symbol
    struct list copies;           // of struct node
};

struct spreading {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct map variants; // by the routine's symbol
    struct list pending; // code whose parameters have their layouts
    size_t copied_nodes;
};

struct copying {
    struct spreading *spreading;
    struct map symbols; // old to new
};

static void copy_symbol(struct node *node, void *context)
{
    struct copying *copying = context;
    copying->spreading->copied_nodes++;
    if (!node->symbol || node->kind == NODE_NAME)
        return;
    struct symbol *symbol = symbol_create(copying->spreading->arena, *node->symbol);
    map_set_at(copying->spreading->arena, &copying->symbols, node->symbol, symbol);
    node->symbol = symbol;
}

static struct symbol *copied(const struct copying *copying, struct symbol *symbol)
{
    struct symbol *copy = symbol ? map_get_at(&copying->symbols, symbol) : NULL;
    return copy ? copy : symbol;
}

static void rebind(struct node *node, void *context)
{
    if (node->kind == NODE_NAME)
        node->symbol = copied(context, node->symbol);
    else if (node->symbol)
        node->symbol->shape_owner = copied(context, node->symbol->shape_owner);
}

// A call of the routine itself still names the original, whose variants it picks from.
static struct node *copy_routine(struct spreading *spreading, const struct node *routine)
{
    struct copying copying = {.spreading = spreading};
    struct node *copy = node_clone(spreading->arena, routine);
    node_walk(copy, copy_symbol, &copying);
    map_set_at(spreading->arena, &copying.symbols, routine->symbol, NULL);
    node_walk(copy, rebind, &copying);
    copy->symbol->definition = copy;
    copy->symbol->launches = (struct list){0};
    return copy;
}

static bool is_array_of_records(const struct node *node)
{
    return node->type->kind == TYPE_ARRAY && node->type->element->kind == TYPE_RECORD;
}

// A digit for each array of records among the arguments.
static const char *mix_of(struct arena *arena, const struct node *call)
{
    // The host's own copy of an array is always one of structures.
    const struct symbol *routine = node_callee(call);
    if (routine->role == ROLE_FUNCTION && routine->side == SIDE_HOST && !node_uses_device(call))
        return "";
    struct buffer mix = {0};
    for (size_t i = first_argument(call); i < node_count(call); i++) {
        if (is_array_of_records(node_at(call, i)))
            buffer_add_char(&mix, (char)('0' + node_at(call, i)->symbol->layout));
    }
    return buffer_move(&mix, arena);
}

// Null past the limits.
static struct symbol *add_variant(struct spreading *spreading, struct symbol *routine,
                                  struct variants *variants, bool has_arrays)
{
    if (variants->by_mix.count == 0) {
        variants->untouched = has_arrays ? copy_routine(spreading, routine->definition) : NULL;
        routine->launches = (struct list){0};
        return routine;
    }
    if (variants->by_mix.count == MAX_COPIES || spreading->copied_nodes > MAX_COPIED_NODES)
        return NULL;
    struct node *copy = copy_routine(spreading, variants->untouched);
    copy->symbol->needs_prototype = copy->symbol->side == SIDE_HOST;
    list_add(spreading->arena, &variants->copies, copy);
    return copy->symbol;
}

static void bind_call(struct spreading *spreading, struct node *call)
{
    size_t first = first_argument(call);
    struct arena *arena = spreading->arena;
    struct symbol *routine = node_callee(call);
    struct variants *variants = map_get_at(&spreading->variants, routine);
    if (!variants) {
        variants = arena_alloc(arena, sizeof *variants);
        map_set_at(arena, &spreading->variants, routine, variants);
    }
    const char *mix = mix_of(arena, call);
    struct symbol *variant = map_get(&variants->by_mix, mix);
    if (!variant) {
        variant = add_variant(spreading, routine, variants, *mix);
        if (!variant) {
            report_error(spreading->diagnostics, call->origin, "too-large",
                         "“%s” needs a copy for each mix of layouts, and has too many. Give more "
                         "of its arrays the same layout.",
                         routine->name);
            return;
        }
        const struct node *parameters = routine_parameters(variant->definition);
        for (size_t i = first; *mix && i < node_count(call); i++) {
            if (is_array_of_records(node_at(call, i)))
                node_at(parameters, i - first)->symbol->layout = node_at(call, i)->symbol->layout;
        }
        map_set(arena, &variants->by_mix, mix, variant);
        list_add(arena, &spreading->pending, variant->definition);
    }
    callee_name(call)->symbol = variant;
    if (call->kind == NODE_LAUNCH)
        list_add(arena, &variant->launches, call);
}

static void spread(struct node *node, void *context)
{
    const struct node *choice = node->kind == NODE_ARRAY ? node->symbol->layout_choice : NULL;
    if (choice)
        node->symbol->layout = choice->symbol ? choice->symbol->layout : layout_named(choice->text);
    else if (node->kind == NODE_INVOKE || node->kind == NODE_LAUNCH)
        bind_call(context, node);
}

// Each copy follows its original, so callees still come first.
static void insert_copies(const struct spreading *spreading, struct node *routines)
{
    struct list originals = routines->operands;
    routines->operands = (struct list){0};
    list_foreach (struct node *routine, &originals) {
        const struct variants *variants = map_get_at(&spreading->variants, routine->symbol);
        node_add(spreading->arena, routines, routine);
        if (variants)
            list_add_all(spreading->arena, &routines->operands, &variants->copies);
    }
}

static void spread_from(struct spreading *spreading, struct node *code)
{
    list_add(spreading->arena, &spreading->pending, code);
    list_foreach (struct node *routine, &spreading->pending)
        node_walk(routine, spread, spreading);
    spreading->pending.count = 0;
}

bool lower_layouts(struct program *program, struct diagnostics *diagnostics)
{
    if (!program->has_layouts)
        return true;
    struct spreading spreading = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    size_t errors_before = diagnostics->error_count;
    spread_from(&spreading, program->host);
    // A kernel that is never launched is printed too, and calls functions.
    node_foreach (struct node *kernel, program->kernels) {
        if (!map_get_at(&spreading.variants, kernel->symbol))
            spread_from(&spreading, kernel);
    }
    insert_copies(&spreading, program->instances[SIDE_HOST]);
    insert_copies(&spreading, program->instances[SIDE_DEVICE]);
    insert_copies(&spreading, program->kernels);
    return diagnostics->error_count == errors_before;
}
