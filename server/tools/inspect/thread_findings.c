// Races between the rounds of a loop on all cores, as runtime/launcher/threads.cpp reports them.
#include "tools/inspect/findings.h"

#include "base/unicode.h"

#include <math.h>

enum { MAX_PLACE_BYTES = 1024 };

static const char *describe(struct diagnostics *diagnostics, const struct round_race *race,
                            const char *place)
{
    long long earlier = race->rounds[0];
    long long later = race->rounds[1];
    if (race->kind == ROUNDS_CHANGE)
        return translate_printf(diagnostics,
                                "Rounds %lld and %lld change “%s” at the same time, so one change "
                                "can be lost. Use “change” on a variable from outside the loop, or "
                                "give each round its own element.",
                                earlier, later, place);
    if (race->kind == ROUNDS_WRITE)
        return translate_printf(diagnostics,
                                "Rounds %lld and %lld both write “%s”, and either value may stay. "
                                "Let only one round write each element.",
                                earlier, later, place);
    bool earlier_reads = race->kind == ROUNDS_READ_THEN_WRITE;
    return translate_printf(diagnostics,
                            "Round %lld reads “%s” while round %lld writes it. "
                            "Write to a second array, or use a counting loop.",
                            earlier_reads ? earlier : later, place,
                            earlier_reads ? later : earlier);
}

bool findings_add_round_race(struct findings *findings, const struct event *event)
{
    struct compilation *compilation = findings->compilation;
    struct round_race race;
    if (event->text_length < sizeof race)
        return false;
    memcpy(&race, event->text, sizeof race);
    const struct site *earlier = probes_site(&compilation->probes, race.sites[0]);
    const struct site *later = probes_site(&compilation->probes, race.sites[1]);
    if (!earlier || !later)
        return false;
    struct finding *finding =
        findings_count(findings, "race", earlier->origin, later->origin, &(struct fault_record){0});
    if (!finding)
        return true;
    finding->count = fmin(finding->count + (double)race.count, 0x1p53);
    finding->is_count_cut |= race.is_count_cut != 0;
    if (finding->message)
        return true;
    // As on a device, the block that reads comes first.
    finding->origin = (race.kind == ROUNDS_READ_THEN_WRITE ? earlier : later)->origin;
    finding->other = (race.kind == ROUNDS_READ_THEN_WRITE ? later : earlier)->origin;
    size_t length = event->text_length - sizeof race;
    const char *place =
        arena_copy(&compilation->arena, event->text + sizeof race,
                   utf8_whole_length(event->text + sizeof race,
                                     length < MAX_PLACE_BYTES ? length : MAX_PLACE_BYTES));
    finding->message = describe(&compilation->diagnostics, &race, place);
    return true;
}
