// Says what a race is, and what would mend it.
#include "tools/inspect/findings.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"
#include "compiler/lang/place.h"

// As kernel.cl has it: "tile[me + 1]". Null if the access is not to an element.
static const char *code_of(const struct findings *findings, const struct racer *racer)
{
    const struct writer *kernel = &findings->compilation->kernel;
    list_foreach (const struct span *span, &kernel->spans) {
        if (span->node == racer->site->place && span->node->kind == NODE_ELEMENT)
            return arena_copy(findings->compilation->diagnostics.arena,
                              kernel->text.bytes + span->start, span->end - span->start);
    }
    return NULL;
}

// Whether barriers keep the rounds of a loop apart, and yet each round reads the same element.
static bool keeps_one_partner(const struct racer *reader)
{
    const struct node *loop = loop_with_barriers(reader);
    const struct node *place = reader->site->place;
    bool follows = !loop;
    for (int axis = 0; !follows && axis < place_index_count(place); axis++)
        follows = is_changed_by(place_index(place, axis), loop);
    return !follows;
}

static const char *advise_on_one_block(const struct findings *findings, struct finding *finding,
                                       const struct race *race)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    if ((finding->fixit = fixit_barrier_of_loop(race)))
        return translate(diagnostics,
                         "The barrier in this loop waits for the other kind of memory. "
                         "Let it wait for both.");
    if ((finding->fixit = fixit_between_rounds(race)))
        return translate(diagnostics, "Put a barrier between the rounds of the loop.");
    const char *read = code_of(findings, &race->racers[0]);
    const char *written = code_of(findings, &race->racers[1]);
    if (!read || !written)
        return translate(diagnostics, "Read into a variable first, and put a barrier before the "
                                      "block that writes.");
    return translate_printf(diagnostics,
                            keeps_one_partner(&race->racers[0])
                                ? "The one reads “%s” and the other writes “%s”, in every round of "
                                  "the loop. Check that the index of the read is the partner that "
                                  "you meant."
                                : "The one reads “%s” and the other writes “%s”. If both indices "
                                  "are right, read into a variable first, and put a barrier before "
                                  "the block that writes.",
                            read, written);
}

static const char *advise_a_barrier(struct diagnostics *diagnostics, struct finding *finding,
                                    const struct race *race)
{
    const struct racer *next_round = NULL;
    finding->fixit = fixit_with_barrier(race, &next_round);
    if (json_object_get(finding->fixit, "field"))
        return translate(diagnostics, "The barrier between these two blocks waits for the other "
                                      "kind of memory. Let it wait for both.");
    if (next_round && race->racers[0].site->touch == TOUCH_READ)
        return translate(diagnostics,
                         next_round == &race->racers[0]
                             ? "The read is in the next round of the loop, so put a barrier after "
                               "the block that writes."
                             : "The write is in the next round of the loop, so put a barrier after "
                               "the block that reads.");
    if (finding->fixit)
        return translate(diagnostics, "Put a barrier between these two blocks.");
    return translate(diagnostics, "Put a barrier between these two blocks, at a place that every "
                                  "work-item of the group reaches.");
}

// Whether a copy that the group has started may still be under way at the other access.
static bool follows_a_copy(const struct race *race)
{
    const struct site *a = race->racers[0].site;
    const struct site *b = race->racers[1].site;
    return (a->number < b->number ? a : b)->is_copy;
}

static const char *advise(const struct findings *findings, struct finding *finding,
                          const struct race *race)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    if (race->is_in_parallel_loop)
        return translate(diagnostics, "Write to a second array, or use two parallel loops.");
    if (race->is_across_groups)
        return translate(diagnostics, "They are in different groups, and no barrier waits for "
                                      "another group. Use two launches.");
    if (follows_a_copy(race))
        return translate(diagnostics, "Wait for the copy first.");
    if (race->racers[0].statement == race->racers[1].statement)
        return advise_on_one_block(findings, finding, race);
    return advise_a_barrier(diagnostics, finding, race);
}

static const char *describe_store_beside_atomic(const struct findings *findings,
                                                struct finding *finding, const struct race *race)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    const struct racer *store = &race->racers[0];
    const struct racer *next_round = NULL;
    const char *advice = NULL;
    if (race->is_in_parallel_loop || race->is_across_groups) {
        advice = translate(diagnostics, "Set it on the host, or in a launch of its own.");
    } else if (store->site->number < race->racers[1].site->number) {
        finding->fixit = fixit_with_barrier(race, &next_round);
        advice = translate(diagnostics, "Put a barrier after the block that sets it.");
    }
    if (!advice || next_round || json_object_get(finding->fixit, "field")) {
        json_decref(finding->fixit);
        advice = advise_a_barrier(diagnostics, finding, race);
    }
    return translate_printf(
        diagnostics, "Work-item %s sets “%s” while work-item %s changes it with an atomic. %s",
        store->item, race->place, race->racers[1].item, advice);
}

static const char *describe_named(const struct findings *findings, struct finding *finding,
                                  const struct race *race)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    const struct racer *first = &race->racers[0];
    const struct racer *second = &race->racers[1];
    if (first->site->touch == TOUCH_READ)
        return translate_printf(
            diagnostics, "Work-item %s reads “%s” while work-item %s writes it. %s", first->item,
            race->place, second->item, advise(findings, finding, race));
    if (second->site->touch == TOUCH_ATOMIC)
        return describe_store_beside_atomic(findings, finding, race);
    return translate_printf(diagnostics,
                            "Work-items %s and %s both write “%s”, and either value may stay. "
                            "Let only one work-item write each element.",
                            first->item, second->item, race->place);
}

// One of the two is a group's copy, or a work-item that the shadow had no room to name.
static const char *describe_unnamed(const struct findings *findings, struct finding *finding,
                                    const struct race *race)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    const struct racer *known = &race->racers[!race->racers[0].item];
    const struct site *other = race->racers[!!race->racers[0].item].site;
    const char *advice = advise(findings, finding, race);
    if (!known->item)
        return translate_printf(diagnostics,
                                "Two copies use “%s” at the same time, and one writes it. %s",
                                race->place, advice);
    bool reads = known->site->touch == TOUCH_READ;
    const char *format =
        other->is_copy
            ? (reads ? PHRASE("Work-item %s reads “%s” while a group’s copy writes it. %s")
                     : PHRASE("Work-item %s writes “%s” while a group’s copy uses it. %s"))
        : reads ? PHRASE("Work-item %s reads “%s” while another work-item writes it. %s")
                : PHRASE("Work-item %s writes “%s” while another work-item uses it. %s");
    return translate_printf(diagnostics, format, known->item, race->place, advice);
}

static bool is_lost_update(const struct finding *finding, const struct race *read)
{
    const struct race *write = &finding->races[RACE_WRITE];
    return read->place && write->place && write->racers[0].item && write->racers[1].item &&
           read->racers[0].statement == read->racers[1].statement;
}

void describe_race(const struct findings *findings, struct finding *finding)
{
    const struct race *write = &finding->races[RACE_WRITE];
    const struct race *across = &finding->races[RACE_READ_ACROSS_GROUPS];
    const struct race *read = across->place ? across : &finding->races[RACE_READ];
    const struct race *race = read->place && !is_lost_update(finding, read) ? read : write;
    if (is_lost_update(finding, read)) {
        finding->fixit = fixit_with_atomic(write);
        finding->message =
            translate_printf(&findings->compilation->diagnostics,
                             "Work-items %s and %s change “%s” at the same time, so one change "
                             "can be lost. Use an atomic block, or a reduction.",
                             write->racers[0].item, write->racers[1].item, write->place);
    } else {
        bool is_named = race->racers[0].item && race->racers[1].item;
        finding->message = (is_named ? describe_named : describe_unnamed)(findings, finding, race);
    }
    // The finding is on the block of a work-item that the trace can show.
    const struct racer *shown = &race->racers[!race->racers[0].item && race->racers[1].item];
    finding->origin = shown->site->origin;
    finding->other = race->racers[shown == &race->racers[0]].site->origin;
    if (race->launch > 0)
        finding->trace = trace_of_item(race->launch, race->rank, shown->id, race->place);
}
