// Gives every symbol its name in the code. No name hides another, because a reference that was
// bound by id may reach past a declaration with the same name.
#include "compiler/lower/lowering.h"

#include "compiler/lang/swizzle.h"
#include "compiler/lower/identifier.h"

#include <ctype.h>
#include <string.h>

struct namer {
    struct lowering *lowering;
    const struct map *globals; // the code names of constants and of the device's functions
    struct map users_names;    // kept free for their owners
    struct map taken;          // the code names that are in scope, with their symbols
    struct map last_suffixes;  // by the name without one
    struct list visible;
};

static void note_users_name(struct node *node, void *context)
{
    struct namer *namer = context;
    if (node->symbol && !node->symbol->is_generated)
        map_set(namer->lowering->arena, &namer->users_names, node->symbol->name, node->symbol);
}

static bool is_free(const struct namer *namer, const struct symbol *symbol, const char *name)
{
    if (map_get(&namer->taken, name) || map_get(namer->globals, name))
        return false;
    return (!symbol->is_generated && text_equal(symbol->name, name)) ||
           !map_get(&namer->users_names, name);
}

// No number up to this one is free while the holder is visible, or ever if there is none.
struct suffix {
    int number;
    const struct symbol *holder;
    struct suffix *outer;
};

static struct suffix *add_suffix(struct namer *namer, const char *base, struct suffix suffix)
{
    struct suffix *copy = arena_alloc(namer->lowering->arena, sizeof *copy);
    *copy = suffix;
    map_set(namer->lowering->arena, &namer->last_suffixes, base, copy);
    return copy;
}

// Takes the lowest free number, without trying again those that are known to be in use.
static const char *numbered_name(struct namer *namer, const struct symbol *symbol, const char *base)
{
    struct arena *arena = namer->lowering->arena;
    struct suffix *last = map_get(&namer->last_suffixes, base);
    if (!last)
        last = add_suffix(namer, base, (struct suffix){.number = 1});
    while (last->holder && map_get(&namer->taken, last->holder->code_name) != last->holder)
        last = last->outer;
    for (int number = last->number + 1;; number++) {
        const char *name = arena_printf(arena, "%s_%d", base, number);
        if (catalogue_reserves(namer->lowering->catalogue, name))
            name = arena_printf(arena, "%s_", name);
        if (is_free(namer, symbol, name)) {
            add_suffix(namer, base, (struct suffix){number, symbol, last});
            return name;
        }
        if (number == last->number + 1 &&
            (map_get(&namer->users_names, name) || map_get(namer->globals, name)))
            last->number = number;
    }
}

static void assign(struct namer *namer, struct symbol *symbol)
{
    struct arena *arena = namer->lowering->arena;
    const struct catalogue *catalogue = namer->lowering->catalogue;
    // Drivers put the names of kernels and functions into assembly text.
    bool is_routine = symbol->role == ROLE_KERNEL || symbol->role == ROLE_FUNCTION;
    const char *base = identifier_from_name(arena, symbol->name, is_routine);
    // On the device a constant is a macro, which would replace the lane in v.w too.
    bool is_reserved =
        catalogue_reserves(catalogue, base) ||
        (symbol->role == ROLE_CONSTANT && swizzle_parse(base, MAX_LANES, &(struct swizzle){0}));
    const char *name = is_reserved ? arena_printf(arena, "%s_", base) : base;

    if (!is_free(namer, symbol, name))
        name = numbered_name(namer, symbol, base);
    symbol->code_name = name;
    map_set(arena, &namer->taken, name, symbol);
    list_add(arena, &namer->visible, symbol);
}

static void leave_scope(struct namer *namer, size_t visible_count)
{
    while (namer->visible.count > visible_count) {
        const struct symbol *symbol = namer->visible.items[--namer->visible.count];
        map_set(namer->lowering->arena, &namer->taken, symbol->code_name, NULL);
    }
}

static void name_statement(struct namer *namer, struct node *node)
{
    if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) {
        assign(namer, node->symbol);
        return;
    }
    size_t visible_count = namer->visible.count;
    node_foreach (struct node *operand, node) {
        name_statement(namer, operand);
        if (node->kind == NODE_IF)
            leave_scope(namer, visible_count);
    }
    if (node->kind != NODE_SEQUENCE)
        leave_scope(namer, visible_count);
}

static void name_locals(struct lowering *lowering, const struct map *globals, struct node *code)
{
    struct namer namer = {.lowering = lowering, .globals = globals};
    node_walk(code, note_users_name, &namer);
    name_statement(&namer, code);
}

static void name_routines(struct namer *namer, const struct node *routines)
{
    node_foreach (struct node *routine, routines)
        note_users_name(routine, namer);
    node_foreach (struct node *routine, routines)
        assign(namer, routine->symbol);
}

// A pattern's kernels and helpers add "_" and a word to its name, which no other name may look
// like.
static void set_patterns_apart(struct arena *arena, const struct program *program)
{
    const struct node *scopes[] = {program->constants, program->records,
                                   program->instances[SIDE_DEVICE], program->kernels};
    struct map beginnings = {0};
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        node_foreach (const struct node *definition, scopes[i]) {
            const struct symbol *symbol = definition->symbol;
            const char *name = symbol && symbol->code_name ? symbol->code_name : "";
            for (const char *at = name; (at = strchr(at, '_')); at++) {
                if (!isdigit((unsigned char)at[1]))
                    map_set(arena, &beginnings, arena_copy(arena, name, (size_t)(at - name)), name);
            }
        }
    }
    node_foreach (const struct node *definition, program->kernels) {
        struct symbol *kernel = definition->symbol;
        while (kernel->pattern && map_get(&beginnings, kernel->code_name))
            kernel->code_name = arena_printf(arena, "%s_", kernel->code_name);
    }
}

void lower_names(struct lowering *lowering)
{
    const struct program *program = lowering->program;
    struct namer constants = {.lowering = lowering, .globals = &(struct map){0}};
    node_walk(program->constants, note_users_name, &constants);
    name_statement(&constants, program->constants);
    node_walk(program->globals, note_users_name, &constants);
    name_statement(&constants, program->globals);

    name_routines(&constants, program->records);
    node_foreach (struct node *record, program->records)
        name_locals(lowering, &constants.taken, record_fields(record));

    // The host calls its functions through their namespace, so no variable can hide one.
    name_routines(&(struct namer){.lowering = lowering, .globals = &constants.taken},
                  program->instances[SIDE_HOST]);
    node_foreach (struct node *function, program->instances[SIDE_HOST])
        name_locals(lowering, &constants.taken, function);
    name_locals(lowering, &constants.taken, program->host);

    name_routines(&constants, program->instances[SIDE_DEVICE]);
    name_routines(&(struct namer){.lowering = lowering, .globals = &constants.taken},
                  program->kernels);
    set_patterns_apart(lowering->arena, program);
    node_foreach (struct node *function, program->instances[SIDE_DEVICE])
        name_locals(lowering, &constants.taken, function);
    node_foreach (struct node *kernel, program->kernels)
        name_locals(lowering, &constants.taken, kernel);
}
