// The variables and facts at one point of the code, and how two ways through a branch meet again.
#include "compiler/analysis/range_walk.h"

enum { MAX_STEPS = 200000, MAX_DEPTH = 500 };

struct binding {
    const struct symbol *symbol;
    struct value value;
    const struct value *previous;
    const struct binding *next;
};

bool path_step(struct ranges *ranges)
{
    ranges->has_given_up |= ++ranges->steps > MAX_STEPS || ranges->depth > MAX_DEPTH;
    return !ranges->has_given_up;
}

const struct value *path_value(const struct ranges *ranges, const struct symbol *symbol)
{
    return map_get_at(&ranges->values, symbol);
}

void ranges_declare(struct ranges *ranges, const struct symbol *symbol, struct value value)
{
    bool is_shared = symbol->is_volatile || symbol->space == SPACE_LOCAL ||
                     (symbol->is_global && symbol->role == ROLE_VARIABLE);
    // A write through a pointer or to an image is meant to leave that as it is.
    bool is_reference = symbol->type->kind == TYPE_ARRAY ||
                        (ranges->listener.reads_intent &&
                         (symbol->type->kind == TYPE_POINTER || symbol->type->kind == TYPE_IMAGE));
    if (!is_reference && (is_shared || map_get_at(&ranges->escaped, symbol)))
        return;
    struct binding *binding = arena_alloc(ranges->algebra.arena, sizeof *binding);
    *binding = (struct binding){symbol, value, path_value(ranges, symbol), ranges->path.bindings};
    ranges->path.bindings = binding;
    map_set_at(ranges->algebra.arena, &ranges->values, symbol, &binding->value);
}

void path_assign(struct ranges *ranges, const struct symbol *symbol, struct value value)
{
    if (path_value(ranges, symbol))
        ranges_declare(ranges, symbol, value);
}

void path_rewind(struct ranges *ranges, struct path earlier)
{
    for (const struct binding *undone = ranges->path.bindings; undone != earlier.bindings;
         undone = undone->next)
        map_set_at(ranges->algebra.arena, &ranges->values, undone->symbol, undone->previous);
    ranges->path = earlier;
}

void path_assume(struct ranges *ranges, struct value test, bool outcome)
{
    struct path *path = &ranges->path;
    path->facts = fact_add_all(ranges->algebra.arena, test.when[outcome], path->facts);
    path->guarding_queries |= test.queries;
    ranges->tested_queries |= test.queries;
}

void path_obscure(struct ranges *ranges)
{
    if (!ranges->path.facts || ranges->path.facts->poly)
        ranges->path.facts = fact_add(ranges->algebra.arena, NULL, ranges->path.facts);
}

struct fork path_fork(struct ranges *ranges, struct value test)
{
    struct fork fork = {.test = test, .start = ranges->path, .jumps = ranges->jumps};
    path_assume(ranges, test, true);
    return fork;
}

void path_turn(struct ranges *ranges, struct fork *fork)
{
    fork->ends[true] = ranges->path;
    path_rewind(ranges, fork->start);
    path_assume(ranges, fork->test, false);
}

static const struct poly *merge_numbers(struct ranges *ranges, const struct fork *fork,
                                        const struct poly *if_true, const struct poly *if_false)
{
    if (!if_true || !if_false)
        return NULL;
    if (poly_equal(if_true, if_false))
        return if_true;
    const struct alternative *both = NULL;
    for (int way = 0; way < 2; way++)
        both = alternative_add(ranges->algebra.arena,
                               (struct alternative){way ? if_true : if_false, fork->ends[way].facts,
                                                    fork->start.facts, both});
    return number_among(&ranges->algebra, both);
}

struct value path_merge(struct ranges *ranges, const struct fork *fork, struct value if_true,
                        struct value if_false)
{
    if (fork->ends[true].has_ended || fork->ends[false].has_ended)
        return fork->ends[true].has_ended ? if_false : if_true;
    return (struct value){.number = merge_numbers(ranges, fork, if_true.number, if_false.number),
                          .pointee = if_true.pointee ? if_true.pointee : if_false.pointee,
                          .queries = if_true.queries | if_false.queries,
                          .may_be_unset = if_true.may_be_unset || if_false.may_be_unset};
}

// A variable from before a fork that is set after it, and its value at the end of each way.
struct change {
    const struct symbol *symbol;
    const struct value *before, *after[2];
};

static struct list find_changes(struct ranges *ranges, const struct fork *fork)
{
    struct arena *arena = ranges->algebra.arena;
    struct list changes = {0};
    struct map by_symbol = {0};
    for (int way = 0; way < 2; way++) {
        for (const struct binding *binding = fork->ends[way].bindings;
             binding != fork->start.bindings && path_step(ranges); binding = binding->next) {
            const struct value *before = path_value(ranges, binding->symbol);
            struct change *change = map_get_at(&by_symbol, binding->symbol);
            if (before && !change) {
                change = arena_alloc(arena, sizeof *change);
                *change = (struct change){binding->symbol, before, {before, before}};
                map_set_at(arena, &by_symbol, binding->symbol, change);
                list_add(arena, &changes, change);
            }
            if (change && change->after[way] == before)
                change->after[way] = &binding->value;
        }
    }
    return changes;
}

void path_join(struct ranges *ranges, struct fork *fork)
{
    const struct path *ends = fork->ends;
    fork->ends[false] = ranges->path;
    path_rewind(ranges, fork->start);
    struct list changes = find_changes(ranges, fork);
    list_foreach (const struct change *change, &changes)
        path_assign(ranges, change->symbol,
                    path_merge(ranges, fork, *change->after[true], *change->after[false]));
    ranges->path.has_ended = ends[true].has_ended && ends[false].has_ended;
    if (ends[true].has_ended || ends[false].has_ended)
        ranges->path.facts = ends[ends[false].has_ended].facts;
    else if (ranges->jumps != fork->jumps)
        path_obscure(ranges);
}
