// Finds the reads of local memory that cannot race, since nothing writes that memory between the
// barriers on either side. Most reads of a tile are such, and they need no stamp.
//
// A phase is the code that may run between two barriers. Where paths meet, their phases become one.
// A barrier in a function or a switch is passed over, which only makes a phase larger.
#include "compiler/instrument/survey.h"

#include "base/buffer.h"
#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"

struct phase {
    struct phase *merged_into;
    struct map written; // by memory; filled in once all phases are merged
};

struct use {
    const struct node *place;
    struct phase *phase;
};

struct phases {
    struct survey *survey;
    struct phase *current;
    struct phase *around_loop;  // has the start and the end of the innermost loop
    struct list places, writes; // of struct use
    struct map copied_to;       // by memory, since a copy outlasts barriers
};

static struct phase *merged(struct phase *phase)
{
    for (; phase->merged_into; phase = phase->merged_into) {
        if (phase->merged_into->merged_into)
            phase->merged_into = phase->merged_into->merged_into;
    }
    return phase;
}

static void merge(struct phase *kept, struct phase *other)
{
    if (merged(kept) != merged(other))
        merged(other)->merged_into = merged(kept);
}

static void add_use(struct phases *phases, struct list *uses, const struct node *place)
{
    struct use *use = arena_alloc(phases->survey->arena, sizeof *use);
    *use = (struct use){place, phases->current};
    list_add(phases->survey->arena, uses, use);
}

static bool is_local(const struct node *node)
{
    return place_root(node) && place_space(node) == SPACE_LOCAL;
}

static void note_node(struct node *node, void *context)
{
    struct phases *phases = context;
    if (node_is_jump(node) && node->kind != NODE_RETURN && phases->around_loop)
        merge(phases->around_loop, phases->current);
    if (is_local(node))
        add_use(phases, &phases->places, node);
    for (size_t i = 0; i < node_count(node); i++) {
        const struct node *operand = node_at(node, i);
        if (!is_local(operand) || !node_changes(node, i) || node_moves_pointer(node))
            continue;
        add_use(phases, &phases->writes, operand);
        if (node->kind == NODE_CALL && node->builtin->rule == RULE_GROUP_COPY)
            map_set_at(phases->survey->arena, &phases->copied_to,
                       memory_at(phases->survey, operand), node);
    }
}

static bool orders_local_memory(const struct node *node)
{
    return node->kind == NODE_CALL && (text_equal(node->builtin->name, "barrier_local") ||
                                       text_equal(node->builtin->name, "barrier_both"));
}

static void follow(struct phases *phases, struct node *node)
{
    struct phase *start = phases->current;
    struct phase *outer_loop = phases->around_loop;
    bool is_loop = node_is_loop(node);
    if (orders_local_memory(node)) {
        phases->current = arena_alloc(phases->survey->arena, sizeof *phases->current);
    } else if (node->kind == NODE_SEQUENCE || node->kind == NODE_SCOPED ||
               node->kind == NODE_UNROLL) {
        node_foreach (struct node *part, node)
            follow(phases, part);
    } else if (is_loop || node->kind == NODE_IF) {
        // Any part may be the first to run, and the last.
        phases->around_loop = is_loop ? start : outer_loop;
        node_foreach (struct node *part, node) {
            follow(phases, part);
            merge(start, phases->current);
        }
        phases->around_loop = outer_loop;
    } else {
        node_walk(node, note_node, phases);
    }
}

void find_safe_reads(struct survey *survey, const struct node *kernel)
{
    if (kernel->symbol->pattern || may_diverge(survey, kernel) ||
        traits_of(survey, kernel) & TRAIT_HAS_RAW)
        return;
    struct phases phases = {survey, .current = arena_alloc(survey->arena, sizeof(struct phase))};
    follow(&phases, routine_body(kernel));
    list_foreach (const struct use *write, &phases.writes)
        map_set_at(survey->arena, &merged(write->phase)->written, memory_at(survey, write->place),
                   write);
    list_foreach (const struct use *use, &phases.places) {
        const struct memory *memory = memory_at(survey, use->place);
        if (!map_get_at(&merged(use->phase)->written, memory) &&
            !map_get_at(&phases.copied_to, memory))
            map_set_at(survey->arena, &survey->safe_reads, use->place, use);
    }
}

bool cannot_race(const struct survey *survey, const struct node *read)
{
    return map_get_at(&survey->safe_reads, read);
}
