#include "tools/inspect/findings.h"

#include <stdio.h>

enum { MAX_FINDINGS = 100, KEY_SIZE = 100 };

struct finding *findings_find(struct findings *findings, const char *code, const void *a,
                              const void *b)
{
    char key[KEY_SIZE];
    bool is_in_order = (uintptr_t)a < (uintptr_t)b;
    snprintf(key, sizeof key, "%s %p %p", code, is_in_order ? a : b, is_in_order ? b : a);
    struct finding *finding = map_get(&findings->by_key, key);
    if (finding || findings->items.count == MAX_FINDINGS)
        return finding;
    struct arena *arena = findings->compilation->diagnostics.arena;
    finding = arena_alloc(arena, sizeof *finding);
    finding->code = code;
    map_set(arena, &findings->by_key, arena_text(arena, key), finding);
    list_add(arena, &findings->items, finding);
    return finding;
}

struct finding *findings_count(struct findings *findings, const char *code, const void *key,
                               const struct origin *origin, double count)
{
    struct finding *finding = findings_find(findings, code, key, NULL);
    if (!finding)
        return NULL;
    finding->count += count;
    if (finding->message && (finding->origin || !origin))
        return NULL;
    finding->origin = origin;
    return finding;
}

static const char *describe_race(struct diagnostics *diagnostics, struct finding *finding,
                                 const struct race **shown)
{
    const struct race *write = &finding->races[RACE_WRITE];
    const struct race *across = &finding->races[RACE_READ_ACROSS_GROUPS];
    const struct race *read = across->place ? across : &finding->races[RACE_READ];
    const struct race *race = *shown = read->place ? read : write;
    bool is_one_statement = race->locations[0]->statement == race->locations[1]->statement;
    if (is_one_statement && read->place && write->place) {
        finding->fixit = fixit_with_atomic(write);
        return translate_printf(diagnostics,
                                "Work-items %s and %s change “%s” at the same time, so one change "
                                "can be lost. Use an atomic block, or a reduction.",
                                write->items[0], write->items[1], write->place);
    }
    if (race == write)
        return translate_printf(diagnostics,
                                "Work-items %s and %s both write “%s”, and either value may stay. "
                                "Let only one work-item write each element.",
                                race->items[0], race->items[1], race->place);
    const char *advice = NULL;
    if (race->is_in_parallel_loop)
        advice = translate(diagnostics, "Write to a second array, or use two parallel loops.");
    else if (race == across)
        advice = translate(diagnostics, "They are in different groups, and no barrier waits for "
                                        "another group. Use two launches.");
    else if (is_one_statement && (finding->fixit = fixit_between_rounds(race)))
        advice = translate(diagnostics, "Put a barrier between the rounds of the loop.");
    else if (is_one_statement)
        advice = translate(diagnostics, "Read into a variable first, and put a barrier before the "
                                        "block that writes.");
    else if ((finding->fixit = fixit_with_barrier(race)) &&
             json_object_get(finding->fixit, "field"))
        advice = translate(diagnostics, "The barrier between these two blocks waits for the other "
                                        "kind of memory. Let it wait for both.");
    else if (finding->fixit)
        advice = translate(diagnostics, "Put a barrier between these two blocks.");
    else
        advice = translate(diagnostics, "Put a barrier between these two blocks, at a place that "
                                        "every work-item of the group reaches.");
    return translate_printf(diagnostics, "Work-item %s reads “%s” while work-item %s writes it. %s",
                            race->items[0], race->place, race->items[1], advice);
}

static void report(const struct findings *findings, struct finding *finding)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    const struct race *race = NULL;
    if (!finding->message) {
        finding->message = describe_race(diagnostics, finding, &race);
        finding->origin = race->locations[0]->origin;
        finding->other = race->locations[1]->origin;
    }
    const char *repeats =
        finding->count <= 1 ? ""
        : findings->is_capped
            ? translate_printf(diagnostics, "This happened at least %.0f times.", finding->count)
            : translate_printf(diagnostics, "This happened %.0f times.", finding->count);
    report_error(diagnostics, finding->origin, finding->code, "%.*s%s%s",
                 (int)strlen(finding->message), finding->message, *repeats ? " " : "", repeats);
    json_t *details = json_pack("{sI s[]}", "count", (json_int_t)finding->count, "others");
    if (finding->other && finding->other != finding->origin && finding->other->id)
        json_array_append_new(json_object_get(details, "others"), origin_to_json(finding->other));
    if (finding->fixit)
        json_object_set_new(details, "mend", finding->fixit);
    diagnostics_add_details(diagnostics, details);
}

void findings_report(struct findings *findings)
{
    for (size_t i = 0; i < findings->items.count; i++)
        report(findings, findings->items.items[i]);
    findings->items.count = 0;
}
