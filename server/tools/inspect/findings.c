#include "tools/inspect/findings.h"

#include "base/unicode.h"

#include <stdio.h>

enum { MAX_FINDINGS = 100, KEY_SIZE = 100 };

struct finding *findings_count(struct findings *findings, const char *code, const void *a,
                               const void *b, const struct fault_record *record)
{
    char key[KEY_SIZE];
    bool is_in_order = (uintptr_t)a < (uintptr_t)b;
    snprintf(key, sizeof key, "%s %p %p", code, is_in_order ? a : b, is_in_order ? b : a);
    struct finding *finding = map_get(&findings->by_key, key);
    if (!finding && findings->items.count == MAX_FINDINGS)
        return NULL;
    if (!finding) {
        struct arena *arena = findings->compilation->diagnostics.arena;
        finding = arena_alloc(arena, sizeof *finding);
        finding->code = code;
        map_set(arena, &findings->by_key, arena_text(arena, key), finding);
        list_add(arena, &findings->items, finding);
    }
    finding->count += record->count;
    finding->is_count_cut |= record->count >= MOST_COUNTED_FAULTS;
    return finding;
}

// An access that is not made gives 0 or sets nothing, and a work-item that misses a barrier skips
// its stores. What follows from that is no news.
static bool is_explained(enum probe_kind kind, const struct fault_record *record,
                         const bool *has_kind)
{
    bool has_bad_access = has_kind[PROBE_INDEX] || has_kind[PROBE_POINTER] || has_kind[PROBE_PIXEL];
    if (kind == PROBE_USE)
        return has_bad_access || has_kind[PROBE_ARRIVAL];
    if (kind == PROBE_WAIT)
        return has_kind[PROBE_ARRIVAL];
    bool is_arithmetic =
        kind == PROBE_ARITHMETIC || kind == PROBE_CONVERSION || kind == PROBE_FACTOR;
    bool came_first = record->facts[2] != 0;
    return is_arithmetic && ((has_bad_access && !came_first) || has_kind[PROBE_USE]);
}

// A read that races may come before the store that it should have waited for.
static bool is_unset_by_race(const struct probes *probes, const struct fault_record *use,
                             const struct list *records)
{
    bool has_race = false;
    list_foreach (const struct fault_record *record, records)
        has_race |=
            probes_site(probes, record->site)->kind == PROBE_ACCESS && record->base == use->base;
    return has_race && probes_site(probes, use->site)->kind == PROBE_USE;
}

void findings_add_launch(struct findings *findings, const struct launch *launch,
                         const struct list *records)
{
    const struct probes *probes = &findings->compilation->probes;
    bool has_kind[PROBE_ACCESS + 1] = {false};
    list_foreach (const struct fault_record *record, records)
        has_kind[probes_site(probes, record->site)->kind] = true;
    // Races come last, since a wrong index or a missed barrier is the surer lead.
    for (int takes_races = 0; takes_races <= 1; takes_races++) {
        list_foreach (const struct fault_record *record, records) {
            const struct site *site = probes_site(probes, record->site);
            if ((site->kind == PROBE_ACCESS) == takes_races &&
                !is_explained(site->kind, record, has_kind) &&
                !is_unset_by_race(probes, record, records))
                (takes_races ? findings_add_race : findings_add_test)(findings, launch, site,
                                                                      record);
        }
    }
}

json_t *trace_of_item(int64_t launch, int rank, const int64_t *id, const char *place)
{
    json_t *trace = json_pack("{sI so}", "launch", (json_int_t)launch, "item",
                              launch_sizes_to_json(&(struct launch){.rank = rank}, id));
    if (place)
        json_object_set_new(trace, "place", json_from_text(place));
    return trace;
}

const char *describe_element(struct compilation *compilation, const struct launch *launch,
                             const struct fault_record *record, int64_t offset)
{
    const struct site *site = probes_site(&compilation->probes, record->base - 1ULL);
    if (!site || site->kind != PROBE_BASE)
        return "?";
    struct buffer text = {0};
    base_describe_offset(&text, launch, site, offset);
    return buffer_move(&text, compilation->diagnostics.arena);
}

static void report(const struct findings *findings, struct finding *finding)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    if (!finding->message)
        describe_race(findings, finding);
    const char *repeats =
        finding->count <= 1 ? ""
        : finding->is_count_cut
            ? translate_printf(diagnostics, "This happened at least %.0f times.", finding->count)
            : translate_printf(diagnostics, "This happened %.0f times.", finding->count);
    report_error(diagnostics, finding->origin, finding->code, "%.*s%s%s",
                 (int)strlen(finding->message), finding->message, *repeats ? " " : "", repeats);
    json_t *details = json_pack("{sI s[] so* so*}", "count", (json_int_t)finding->count, "others",
                                "mend", finding->fixit, "trace", finding->trace);
    if (finding->other && finding->other != finding->origin && finding->other->id)
        json_array_append_new(json_object_get(details, "others"), origin_to_json(finding->other));
    diagnostics_add_details(diagnostics, details);
}

void findings_report(struct findings *findings)
{
    for (size_t i = 0; i < findings->items.count; i++)
        report(findings, findings->items.items[i]);
    findings->items.count = 0;
}
