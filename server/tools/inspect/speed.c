// A GPU runs 32 neighbours in step, a warp, and fetches global memory in sectors of 32 bytes. So
// this lines up what the work-items of a warp did at one block in one round of its loops.
#include "tools/inspect/speed.h"

#include "base/unicode.h"
#include "runtime/common/hash.h"

#include <stdlib.h>

enum { SECTOR_BYTES = 32 };
// Past these, a pair of kernels that differ in nothing else differ clearly in time.
static const double most_split_share = 0.5, least_busy_share = 0.75;
static const double most_read_ratio = 3.5, most_written_ratio = 1.75;

struct visit {
    uint32_t site, warp;
    uint64_t round; // a hash of the rounds of the loops around it
    uint64_t fact;  // an address, or whether a test held
};

// How far one work-item has come at a site.
struct counter {
    const struct traced_item *item;
    uint64_t outer_round, count, round;
};

struct tally {
    double visits, splits;  // by warps; those where a test came out both ways
    double busy, present;   // work-items in a loop's rounds, and those that wait there too
    double fetched, needed; // sectors
};

static bool is_measured(const struct site *site)
{
    return site->kind == PROBE_LOOP || site->is_switch ||
           (site->kind == PROBE_BRANCH && !site->is_generated) ||
           (site->has_address && site->space == SPACE_GLOBAL && site->kind != PROBE_SET);
}

static size_t add_visits(struct visit *visits, const struct traced_item *item, size_t step_count,
                         uint32_t warp, struct counter *counters)
{
    size_t count = 0;
    for (const struct step *step = item->steps; step < item->steps + step_count; step++) {
        const struct site *site = step->site;
        if (!is_measured(site))
            continue;
        struct counter loop = site->loop ? counters[site->loop->number] : (struct counter){0};
        uint64_t outer_round = loop.item == item ? loop.round : 0;
        struct counter *counter = &counters[site->number];
        if (counter->item != item || counter->outer_round != outer_round)
            *counter = (struct counter){item, outer_round, 0, 0};
        counter->count++;
        counter->round =
            hash_bytes(HASH_START ^ outer_round, &counter->count, sizeof counter->count);
        uint64_t fact = site->has_address ? step->address
                        : site->is_switch ? (unsigned char)*step->value
                                          : *step->value != 0;
        visits[count++] = (struct visit){(uint32_t)site->number, warp, counter->round, fact};
    }
    return count;
}

static int compare_rounds(const struct visit *a, const struct visit *b)
{
    return a->site != b->site   ? (a->site < b->site ? -1 : 1)
           : a->warp != b->warp ? (a->warp < b->warp ? -1 : 1)
                                : (a->round > b->round) - (a->round < b->round);
}

static int compare_visits(const void *left, const void *right)
{
    const struct visit *a = left;
    const struct visit *b = right;
    int order = compare_rounds(a, b);
    return order ? order : (a->fact > b->fact) - (a->fact < b->fact);
}

// The addresses are in order.
static void tally_access(struct tally *tally, const struct visit *visits, size_t count, size_t size)
{
    double bytes = 0;
    double sectors = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t gap = i > 0 ? visits[i].fact - visits[i - 1].fact : size;
        uint64_t last = (visits[i].fact + size - 1) / SECTOR_BYTES;
        uint64_t first = visits[i].fact / SECTOR_BYTES;
        uint64_t next = i > 0 ? (visits[i - 1].fact + size - 1) / SECTOR_BYTES + 1 : first;
        bytes += (double)(gap < size ? gap : size);
        sectors += (double)(last + 1 - (next > first ? next : first));
    }
    double needed = (double)(size_t)((bytes + SECTOR_BYTES - 1) / SECTOR_BYTES);
    // A row that starts in the middle of a sector costs one more, which the next warp uses. Gaps
    // that idle neighbours leave in one row are no fault of the index.
    double row = (double)(WARP_SIZE * size) / SECTOR_BYTES;
    tally->fetched += sectors <= row + 1 ? needed : sectors;
    tally->needed += needed;
}

static void tally_warp(struct tally *tally, const struct site *site, const struct visit *visits,
                       size_t count)
{
    size_t most = 0;
    double rounds = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        size_t held = 0;
        for (end = start; end < count && compare_rounds(&visits[start], &visits[end]) == 0; end++)
            held += visits[end].fact != 0;
        if (site->has_address)
            tally_access(tally, visits + start, end - start, type_size(site->type));
        tally->visits++;
        tally->splits += visits[start].fact != visits[end - 1].fact;
        tally->busy += (double)held;
        rounds += held > 0;
        most = end - start > most ? end - start : most;
    }
    tally->present += rounds * (double)most;
}

static const char *judge(struct diagnostics *diagnostics, const struct site *site,
                         const struct tally *tally)
{
    double most_ratio = site->kind == PROBE_READ ? most_read_ratio : most_written_ratio;
    bool is_apart = site->has_address && tally->fetched >= most_ratio * tally->needed;
    const char *index = is_apart ? strchr(site->name, '[') : NULL;
    if (index && strchr(index, '.') && !site->lanes)
        return translate_printf(
            diagnostics,
            "Neighbouring work-items use fields in “%s” that lie apart, so a GPU moves %.1f times "
            "the memory that they need. Give the array the layout soa, and let the last index "
            "follow dimension 0.",
            arena_copy(diagnostics->arena, site->name, (size_t)(index - site->name)),
            tally->fetched / tally->needed);
    if (is_apart)
        return translate_printf(
            diagnostics,
            "Neighbouring work-items use elements of “%s” that lie apart, so a "
            "GPU moves %.1f times the memory that they need. Let the last index "
            "follow dimension 0.",
            arena_copy(diagnostics->arena, site->name, strcspn(site->name, "[")),
            tally->fetched / tally->needed);
    // A range test splits one warp, once.
    if ((site->kind == PROBE_BRANCH || site->is_switch) && tally->splits > 1 &&
        tally->splits > most_split_share * tally->visits)
        return translate_printf(diagnostics,
                                "Neighbouring work-items part ways here in %.0f of 100 cases, so a "
                                "GPU runs both ways in turn. Let runs of 32 go the same way.",
                                100 * tally->splits / tally->visits);
    if (site->kind == PROBE_LOOP && tally->busy < least_busy_share * tally->present)
        return translate_printf(
            diagnostics,
            "Neighbouring work-items leave this loop at different times, so on "
            "a GPU only %.0f of 100 are at work in it. Give neighbours equal work.",
            100 * tally->busy / tally->present);
    return NULL;
}

static struct list judge_all(struct compilation *compilation, const struct visit *visits,
                             size_t count)
{
    struct arena *arena = compilation->diagnostics.arena;
    struct list marks = {0};
    for (size_t start = 0, end = 0; start < count;) {
        const struct site *site = probes_site(&compilation->probes, visits[start].site);
        struct tally tally = {0};
        for (; start < count && visits[start].site == site->number; start = end) {
            while (end < count && visits[end].site == site->number &&
                   visits[end].warp == visits[start].warp)
                end++;
            tally_warp(&tally, site, visits + start, end - start);
        }
        const char *message = judge(&compilation->diagnostics, site, &tally);
        if (!message)
            continue;
        struct diagnostic *mark = arena_alloc(arena, sizeof *mark);
        *mark = (struct diagnostic){.code = site->has_address ? "uncoalesced" : "divergence",
                                    .message = message,
                                    .origin.id = site->origin ? site->origin->id : NULL};
        list_add(arena, &marks, mark);
    }
    return marks;
}

struct list speed_marks(const struct trace *trace, struct compilation *compilation)
{
    const int64_t *group = trace->launch.group;
    uint64_t group_size = (uint64_t)(group[0] * group[1] * group[2]);
    size_t room = 1;
    for (size_t i = 0; i < trace->items.count; i++)
        room += ((const struct traced_item *)trace->items.items[i])->step_count;
    struct visit *visits = require_memory(malloc(room * sizeof *visits));
    struct counter *counters =
        require_memory(calloc(compilation->probes.sites.count + 1, sizeof *counters));
    // Every trace is cut to the shortest that ran out of room, or the others would seem to have
    // left.
    size_t count = 0;
    size_t shortest_cut = SIZE_MAX;
    list_foreach (const struct traced_item *item, &trace->items) {
        if (item->is_cut && item->step_count < shortest_cut)
            shortest_cut = item->step_count;
    }
    list_foreach (struct traced_item *item, &trace->items) {
        uint32_t warp = (uint32_t)(item->slot - item->slot % group_size % WARP_SIZE);
        count += add_visits(visits + count, item,
                            item->step_count < shortest_cut ? item->step_count : shortest_cut, warp,
                            counters);
    }
    qsort(visits, count, sizeof *visits, compare_visits);
    struct list marks = judge_all(compilation, visits, count);
    free(counters);
    free(visits);
    return marks;
}

static json_t *marks_to_json(struct list marks)
{
    json_t *array = json_array();
    list_foreach (const struct diagnostic *mark, &marks)
        json_array_append_new(array, json_pack("{ss so so}", "code", mark->code, "block",
                                               origin_to_json(&mark->origin), "message",
                                               json_from_text(mark->message)));
    return array;
}

json_t *speed_of(const struct trace *trace, struct compilation *compilation, double copy_rate)
{
    const struct launch *launch = &trace->launch;
    double reads = 0;
    double writes = 0;
    double bytes = 0;
    double count = (double)trace->items.count;
    list_foreach (const struct traced_item *item, &trace->items) {
        reads += item->traffic.reads;
        writes += item->traffic.writes;
        bytes += (double)item->traffic.read_bytes + item->traffic.written_bytes;
    }
    return json_pack("{so so sI sf sf sf sf sf so sf}", "kernel",
                     json_from_text(launch->kernel->symbol->code_name), "block",
                     origin_to_json(launch->origin), "launch", (json_int_t)launch->number, "items",
                     launch_item_count(launch), "traced_items", count, "reads", reads / count,
                     "writes", writes / count, "bytes", bytes / count, "marks",
                     marks_to_json(speed_marks(trace, compilation)), "copy_gbps", copy_rate);
}
