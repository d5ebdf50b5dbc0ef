// What a routine does that bears on how it is launched for a check.
#include "compiler/instrument/survey.h"

#include "base/buffer.h"
#include "compiler/analysis/effects.h"
#include "compiler/instrument/raw_habits.h"
#include "compiler/lang/place.h"
#include "compiler/lang/raw_text.h"

struct gathering {
    const struct survey *survey;
    unsigned of_definitions; // raw ones, which any raw text may call
    unsigned traits;
};

static unsigned traits_of_text(const char *text)
{
    // Wider than HABIT_WAITS, since a barrier that is missed here is reported as a race.
    bool has_barrier = raw_mentions(text, "barrier") || raw_mentions(text, "work_group_") ||
                       raw_mentions(text, "sub_group_") || raw_mentions(text, "wait_group_events");
    return TRAIT_HAS_RAW | TRAIT_SEES_GROUPS | (raw_mentions(text, "get_") ? TRAIT_RAW_IDS : 0) |
           (has_barrier ? TRAIT_RAW_BARRIERS : 0) |
           (raw_mentions(text, "atom") ? TRAIT_HAS_ATOMICS | TRAIT_MAY_WAIT : 0);
}

static bool is_atomic(const struct node *node)
{
    return node->kind == NODE_CALL && node->builtin->rule == RULE_ATOMIC;
}

static bool reads_news(const struct node *node)
{
    if (is_atomic(node))
        return node->is_value && place_space(call_argument(node, 0)) == SPACE_GLOBAL;
    return (node->kind == NODE_ELEMENT || node->kind == NODE_POINTEE) &&
           place_space(node) == SPACE_GLOBAL && place_is_volatile(node);
}

// A loop around this only tries again, and so needs no other group to run.
static bool swaps_what_it_saw(const struct node *node)
{
    return is_atomic(node) && text_equal(node->builtin->name, "atomic_cmpxchg") &&
           !call_argument(node, 1)->is_constant;
}

static bool may_wait(const struct gathering *gathering, const struct node *loop)
{
    if (loop->kind == NODE_FOR && !node_contains(loop_condition(loop), reads_news) &&
        !node_contains_kind(loop, NODE_BREAK))
        return false;
    bool may_call_atomics =
        gathering->traits & TRAIT_HAS_ATOMICS && node_contains_kind(loop, NODE_INVOKE);
    return (may_call_atomics || node_contains(loop, reads_news)) &&
           !node_contains(loop, swaps_what_it_saw);
}

static bool asks_of_groups(const struct node *call)
{
    const char *name = call->builtin->name;
    return node_has_barrier(call) || text_starts_with(name, "get_local_") ||
           text_equal(name, "get_group_id") || text_equal(name, "get_num_groups");
}

static bool breaks_in_text(const struct node *node)
{
    bool breaks = node->habits & HABIT_BREAKS;
    for (size_t i = 0; !breaks && !node_is_loop(node) && i < node_count(node); i++)
        breaks = breaks_in_text(node_at(node, i));
    return breaks;
}

// Masks cannot reach into raw text, and do not know the loops around the bodies of a pack's block.
static bool hides_control(const struct node *node)
{
    return node->kind == NODE_RAW && (node->habits & HABIT_RETURNS || node_contains(node, waits) ||
                                      node_contains(node, node_is_jump));
}

// A statement with no barrier goes under a test as a whole, and so gets a scope of its own.
static bool resists_test(const struct node *node)
{
    if (node->kind != NODE_SEQUENCE && !node_contains(node, node_has_barrier))
        return breaks_in_text(node) || (!node->is_value && node->habits & HABIT_IS_OPEN);
    bool resists = node->stands_for_text;
    for (size_t i = 0; !resists && i < node_count(node); i++)
        resists = resists_test(node_at(node, i));
    return resists;
}

bool can_be_masked(const struct node *routine)
{
    return !node_contains_kind(routine, NODE_RAW) ||
           (!node_contains(routine, hides_control) && !resists_test(routine_body(routine)));
}

static void gather(struct node *node, void *context)
{
    struct gathering *gathering = context;
    unsigned *traits = &gathering->traits;
    *traits |= may_skip_barrier(node) ? TRAIT_SKIPS_BARRIERS : 0;
    if (node->kind == NODE_RAW)
        *traits |= traits_of_text(node->text) | gathering->of_definitions;
    else if (node->kind == NODE_INVOKE)
        *traits |= traits_of(gathering->survey, node_callee(node)->definition);
    else if (node->kind == NODE_CALL)
        *traits |= (is_atomic(node) ? TRAIT_HAS_ATOMICS : 0) |
                   (asks_of_groups(node) ? TRAIT_SEES_GROUPS : 0);
    else if (node_is_loop(node) && may_wait(gathering, node))
        *traits |= TRAIT_MAY_WAIT;
    else if ((node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) &&
             starts_unset(gathering->survey, node))
        *traits |= TRAIT_HAS_UNSET | (node->symbol->space == SPACE_LOCAL ? TRAIT_SEES_GROUPS : 0);
}

void find_traits(struct survey *survey, const struct program *program)
{
    struct gathering gathering = {.survey = survey};
    node_foreach (const struct node *node, program->preamble) {
        if (node->kind == NODE_RAW && node->is_for_device)
            gathering.of_definitions |= traits_of_text(node->text);
    }
    // Callees come before their callers.
    const struct node *code[] = {program->instances[SIDE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        node_foreach (struct node *routine, code[i]) {
            gathering.traits = 0;
            node_walk(routine, gather, &gathering);
            if (node_contains(routine, waits) && !can_be_masked(routine))
                gathering.traits |= TRAIT_DEFIES_MASKS;
            map_set_count_at(survey->arena, &survey->traits, routine, gathering.traits);
        }
    }
}

unsigned traits_of(const struct survey *survey, const struct node *routine)
{
    return (unsigned)map_count_at(&survey->traits, routine);
}
