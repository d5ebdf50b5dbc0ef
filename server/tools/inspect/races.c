// Turns the two stamps of a race into work-items and blocks.
#include "tools/inspect/findings.h"

// A call or raw text is a statement where it stands right in a body.
static bool find_path(struct arena *arena, struct racer *racer, const struct node *node,
                      bool is_statement)
{
    bool is_wrapper = node->kind == NODE_SEQUENCE || node->kind == NODE_UNROLL;
    if (!is_wrapper)
        list_add(arena, &racer->nodes, node);
    bool is_found = node == racer->site->node;
    for (size_t i = 0; !is_found && i < node_count(node); i++)
        is_found = find_path(arena, racer, node_at(node, i), is_wrapper);
    if (is_found && is_statement && !is_wrapper && !racer->statement)
        racer->statement = node;
    racer->nodes.count -= !is_found && !is_wrapper;
    return is_found;
}

static struct racer locate(struct findings *findings, const struct site *site)
{
    struct arena *arena = findings->compilation->diagnostics.arena;
    struct racer *racer = map_get_at(&findings->racers, site);
    if (!racer) {
        racer = arena_alloc(arena, sizeof *racer);
        racer->site = site;
        find_path(arena, racer, site->routine, true);
        map_set_at(arena, &findings->racers, site, racer);
    }
    return *racer;
}

// False for a group's copy, which has the number that no work-item has.
static bool find_id(const struct launch *launch, uint64_t stamp, int64_t *id)
{
    uint64_t group_size = 1;
    uint64_t group_count = 1;
    for (int d = 0; d < MAX_RANK; d++) {
        group_size *= (uint64_t)launch->group[d];
        group_count *= (uint64_t)(launch->items[d] / launch->group[d]);
    }
    if (group_size == 0 || group_size > UINT16_MAX || group_count == 0 || group_count > INT32_MAX)
        return false;
    int member_bits = bits_for(group_size);
    uint64_t member = stamp >> STAMP_MEMBER_SHIFT & ((UINT64_C(1) << member_bits) - 1);
    uint64_t group =
        stamp >> (STAMP_MEMBER_SHIFT + member_bits) & ((UINT64_C(1) << bits_for(group_count)) - 1);
    bool is_item = member < group_size;
    member = is_item ? member : 0;
    for (int d = 0; d < MAX_RANK; d++) {
        uint64_t size = (uint64_t)launch->group[d];
        uint64_t count = (uint64_t)launch->items[d] / size;
        id[d] = launch->first[d] + (int64_t)(group % count * size + member % size);
        member /= size;
        group /= count;
    }
    return is_item;
}

static bool is_named(const struct race *race)
{
    bool has_both = true;
    for (int i = 0; i < 2; i++)
        has_both &= race->racers[i].item || race->racers[i].site->is_copy;
    return has_both;
}

void findings_add_race(struct findings *findings, const struct launch *launch,
                       const struct site *site, const struct fault_record *record)
{
    struct arena *arena = findings->compilation->diagnostics.arena;
    const struct list *accesses = &findings->compilation->probes.accesses;
    const uint64_t stamps[] = {(uint64_t)record->facts[1], (uint64_t)record->facts[0]};
    size_t number = stamps[1] % (1 << STAMP_ACCESS_BITS);
    const struct site *other =
        number > 0 && number <= accesses->count ? accesses->items[number - 1] : site;
    struct racer racers[] = {locate(findings, site), locate(findings, other)};
    for (int i = 0; i < 2; i++) {
        if (find_id(launch, stamps[i], racers[i].id))
            racers[i].item = launch_item_name(launch, arena, racers[i].id);
    }
    // A stamp that stands for several names only one, which may be the work-item itself.
    if (text_equal(racers[0].item, racers[1].item))
        racers[1].item = NULL;

    struct finding *finding =
        findings_count(findings, "race", racers[0].statement, racers[1].statement, record);
    if (!finding)
        return;
    bool swaps = other->touch <= site->touch;
    struct race race = {
        .racers = {racers[swaps], racers[!swaps]},
        .place = describe_element(findings->compilation, launch, record, record->facts[2]),
        .space = site->space,
        .is_across_groups = record->variety & FAULT_ACROSS_GROUPS && site->space != SPACE_LOCAL,
        .is_in_parallel_loop = launch->kernel->symbol->is_generated,
        .launch = launch->kernel->symbol->pattern ? 0 : launch->number,
        .rank = launch->rank};
    struct race *kept = &finding->races[race.racers[0].site->touch != TOUCH_READ ? RACE_WRITE
                                        : race.is_across_groups ? RACE_READ_ACROSS_GROUPS
                                                                : RACE_READ];
    if (!kept->place || (!is_named(kept) && is_named(&race)))
        *kept = race;
}
