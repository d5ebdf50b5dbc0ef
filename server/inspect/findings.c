#include "inspect/findings.h"

#include "base/utf8.h"
#include "lang/place.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_FINDINGS = 100, MAX_SPOTS = 2000, KEY_SIZE = 100 };

static struct arena *arena_of(const struct findings *findings)
{
    return findings->subject->diagnostics->arena;
}

// Null past the most that are kept. A new one has no count yet.
static struct finding *find(struct findings *findings, const char *code, const void *a,
                            const void *b)
{
    char key[KEY_SIZE];
    bool is_in_order = (uintptr_t)a < (uintptr_t)b;
    snprintf(key, sizeof key, "%s %p %p", code, is_in_order ? a : b, is_in_order ? b : a);
    struct finding *finding = map_get(&findings->by_key, key);
    if (finding || findings->items.count == MAX_FINDINGS)
        return finding;
    struct arena *arena = arena_of(findings);
    finding = arena_alloc(arena, sizeof *finding);
    finding->code = code;
    map_set(arena, &findings->by_key, arena_printf(arena, "%s", key), finding);
    list_add(arena, &findings->items, finding);
    return finding;
}

// Counts it. Null unless it is the first, or the first with a block, and so needs its words.
static struct finding *add(struct findings *findings, const char *code, const void *key,
                           const struct origin *origin, double count)
{
    struct finding *finding = find(findings, code, key, NULL);
    if (!finding)
        return NULL;
    finding->count += count;
    if (finding->message && (finding->origin || !origin))
        return NULL;
    finding->origin = origin;
    return finding;
}

// ---- What the probes find

static const char *describe_bad_index(struct diagnostics *diagnostics, const struct site *site,
                                      const char *item, const char *index, long long size)
{
    switch (query_for_axis(site->rank, site->axis)) {
    case QUERY_LENGTH:
        return translate_printf(diagnostics,
                                "Work-item %s uses “%s[%s]”, but the length of “%s” is %lld. Test "
                                "the index first.",
                                item, site->name, index, site->name, size);
    case QUERY_COLUMNS:
        return translate_printf(diagnostics,
                                "Work-item %s uses column %s of “%s”, whose number of columns is "
                                "%lld. Test the index first.",
                                item, index, site->name, size);
    case QUERY_ROWS:
        return translate_printf(diagnostics,
                                "Work-item %s uses row %s of “%s”, whose number of rows is %lld. "
                                "Test the index first.",
                                item, index, site->name, size);
    default:
        return translate_printf(diagnostics,
                                "Work-item %s uses layer %s of “%s”, whose number of layers is "
                                "%lld. Test the index first.",
                                item, index, site->name, size);
    }
}

static const char *spell(struct arena *arena, const struct type *type, int64_t number)
{
    return type_lane(type)->is_signed ? arena_printf(arena, "%lld", (long long)number)
                                      : arena_printf(arena, "%llu", (unsigned long long)number);
}

// "50000 × 50000 = 2500000000". The result is left out where it is too long to be exact.
static const char *spell_operation(struct arena *arena, const struct site *site, int64_t a,
                                   int64_t b)
{
    long double x = a;
    long double y = b;
    if (site->op == OP_NEGATE)
        return arena_printf(arena, "−(%.0Lf) = %.0Lf", x, -x);
    const char *sign = site->op == OP_ADD        ? "+"
                       : site->op == OP_SUBTRACT ? "−"
                       : site->op == OP_MULTIPLY ? "×"
                                                 : "÷";
    long double result = site->op == OP_ADD        ? x + y
                         : site->op == OP_SUBTRACT ? x - y
                         : site->op == OP_MULTIPLY ? x * y
                                                   : -x;
    bool is_exact = result < 0x1p64L && result > -0x1p64L;
    return arena_printf(arena, is_exact ? "%.0Lf %s %.0Lf = %.0Lf" : "%.0Lf %s %.0Lf", x, sign, y,
                        result);
}

static const char *describe_arithmetic(struct diagnostics *diagnostics, const struct site *site,
                                       bool is_by_zero, const char *item, int64_t a, int64_t b)
{
    if (is_by_zero && site->is_host)
        return translate(diagnostics, "The host divides by zero here. Test the divisor first.");
    if (is_by_zero)
        return translate_printf(diagnostics,
                                "Work-item %s divides by zero here. Test the divisor first.", item);
    const char *operation = spell_operation(diagnostics->arena, site, a, b);
    const char *type = type_phrase(diagnostics, site->type);
    if (site->is_host)
        return translate_printf(
            diagnostics, "The host works out %s, which does not fit in %s. Use a wider type.",
            operation, type);
    return translate_printf(
        diagnostics, "Work-item %s works out %s, which does not fit in %s. Use a wider type.", item,
        operation, type);
}

void findings_add_fault(struct findings *findings, struct launch_facts *facts,
                        const struct site *site, double count, const int64_t *numbers)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    int64_t a = numbers[MAX_RANK];
    int64_t b = numbers[MAX_RANK + 1];
    bool is_index = site->kind == PROBE_INDEX;
    bool is_by_zero =
        b == 0 && (site->op == OP_QUOTIENT || site->op == OP_DIVIDE || site->op == OP_REMAINDER);
    facts->has_bad_index |= is_index;
    struct finding *finding = add(findings,
                                  is_index     ? "out-of-bounds"
                                  : is_by_zero ? "division-by-zero"
                                               : "overflow",
                                  site->origin, site->origin, count);
    if (!finding)
        return;
    const char *item = launch_item_name(&facts->launch, diagnostics->arena, numbers);
    finding->message = is_index ? describe_bad_index(diagnostics, site, item,
                                                     spell(diagnostics->arena, site->type, a), b)
                                : describe_arithmetic(diagnostics, site, is_by_zero, item, a, b);
    if (is_index && a == b)
        finding->mend = mend_range_test(findings->subject->program, site);
}

// ---- What Oclgrind finds

static bool is_statement(const struct node *node)
{
    return node->kind >= NODE_SEQUENCE && !node->is_value;
}

static const struct spot *spot_of(struct findings *findings, const struct logged_party *party)
{
    static const struct spot nowhere;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%ld %ld", party->line, party->column);
    struct spot *spot = map_get(&findings->spots, key);
    if (spot || findings->spots.count == MAX_SPOTS)
        return spot ? spot : &nowhere;
    struct arena *arena = arena_of(findings);
    spot = arena_alloc(arena, sizeof *spot);
    spot->nodes = writer_nodes_at(findings->subject->kernel, party->line, party->column);
    for (size_t i = 0; i < spot->nodes.count; i++) {
        const struct node *node = spot->nodes.items[i];
        const struct node *outer = i > 0 ? spot->nodes.items[i - 1] : NULL;
        // A call or raw text is a statement where it stands right in a body.
        bool is_in_body = outer && outer == spot->statement && outer->kind != NODE_ASSIGN &&
                          outer->kind != NODE_DECLARE && outer->kind != NODE_RETURN;
        if (is_statement(node) || (is_in_body && !node->is_value))
            spot->statement = node;
        spot->origin = node->origin;
    }
    map_set(arena, &findings->spots, arena_printf(arena, "%s", key), spot);
    return spot;
}

// Oclgrind gives each array a range of 2^48 addresses, which starts with it.
static const struct base *base_near(const struct launch_facts *facts, const struct logged *message)
{
    const struct base *near = NULL;
    for (size_t i = 0; i < facts->bases.count; i++) {
        const struct base *base = facts->bases.items[i];
        enum space space = base->site->space == SPACE_CONSTANT ? SPACE_GLOBAL : base->site->space;
        if (space != message->space ||
            message->address - base->address + (UINT64_C(1) << 47) >= UINT64_C(1) << 48)
            continue;
        if (!near || base_holds(base, base->site->space, message->address))
            near = base;
    }
    return near;
}

static const char *describe_place(struct arena *arena, const struct base *base, uint64_t address)
{
    struct buffer text = {0};
    if (base)
        base_describe(&text, base, address, NULL);
    return base ? buffer_move(&text, arena) : "?";
}

// For a race, Oclgrind splits a flat number that holds the launch's offset as if it did not.
static void mend_id(const struct launch *launch, const int64_t *logged, int64_t *id)
{
    uint64_t flat = 0;
    for (int d = MAX_RANK - 1; d >= 0; d--)
        flat = flat * (uint64_t)launch->items[d] + (uint64_t)(logged[d] - launch->first[d]);
    for (int d = 0; d < MAX_RANK; d++) {
        id[d] = launch->first[d] + (int64_t)(flat % (uint64_t)launch->items[d]);
        flat /= (uint64_t)launch->items[d];
    }
}

// Many work-items may raise one flag.
static bool store_one_constant(const struct node *a, const struct node *b)
{
    return a && b && a->kind == NODE_ASSIGN && b->kind == NODE_ASSIGN && a->op == OP_NONE &&
           b->op == OP_NONE && node_at(a, 1)->is_constant && node_at(b, 1)->is_constant &&
           !node_at(a, 1)->type->element && node_at(a, 1)->type->kind != TYPE_RECORD &&
           node_at(a, 1)->value == node_at(b, 1)->value;
}

static void add_race(struct findings *findings, struct launch_facts *facts,
                     const struct logged *message)
{
    bool has_reader = message->kind == LOGGED_READ_WRITE_RACE;
    bool swaps = has_reader && (message->parties[1].loads || message->parties[0].stores);
    const struct logged_party *parties[] = {&message->parties[swaps], &message->parties[!swaps]};
    const struct spot *spots[] = {spot_of(findings, parties[0]), spot_of(findings, parties[1])};
    if (!has_reader && store_one_constant(spots[0]->statement, spots[1]->statement))
        return;
    facts->has_race = true;
    struct finding *finding = find(findings, "race", spots[0]->statement, spots[1]->statement);
    if (!finding)
        return;
    int64_t ids[2][MAX_RANK];
    for (int i = 0; i < 2; i++)
        mend_id(&facts->launch, parties[i]->id, ids[i]);
    bool crosses = message->space == SPACE_GLOBAL && parties[0]->has_id && parties[1]->has_id &&
                   !launch_in_one_group(&facts->launch, ids[0], ids[1]);
    struct race *race = &finding->races[!has_reader ? RACE_WRITE
                                        : crosses   ? RACE_READ_ACROSS_GROUPS
                                                    : RACE_READ];
    finding->count++;
    if (race->place)
        return;
    struct arena *arena = arena_of(findings);
    race->place = describe_place(arena, base_near(facts, message), message->address);
    race->space = message->space;
    race->is_in_parallel_loop = facts->launch.kernel->symbol->is_generated;
    for (int i = 0; i < 2; i++) {
        race->items[i] = parties[i]->has_id ? launch_item_name(&facts->launch, arena, ids[i]) : "?";
        race->spots[i] = spots[i];
    }
}

static void add_bad_address(struct findings *findings, struct launch_facts *facts,
                            const struct logged *message, const struct spot *spot)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    struct finding *finding = add(findings, "out-of-bounds", spot->statement, spot->origin, 1);
    if (!finding)
        return;
    const char *item = launch_item_name(&facts->launch, diagnostics->arena, message->parties[0].id);
    const struct base *base =
        message->kind == LOGGED_BAD_ADDRESS ? base_near(facts, message) : NULL;
    finding->message =
        base
            ? translate_printf(diagnostics,
                               "Work-item %s reaches outside “%s”, whose length is %.0f, from “%s” "
                               "on. Test the index first.",
                               item, base->site->name, base->length,
                               describe_place(diagnostics->arena, base, message->address))
            : translate_printf(diagnostics,
                               "Work-item %s reaches outside its array. Test the index first.",
                               item);
}

struct suspects {
    const struct symbol *first;
    bool has_several;
};

static void note_suspect(struct node *node, void *context)
{
    struct suspects *suspects = context;
    const struct symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
    if (!symbol || !(symbol->space == SPACE_LOCAL ||
                     (symbol->space == SPACE_PRIVATE && symbol->type->kind == TYPE_ARRAY)))
        return;
    suspects->has_several |= suspects->first && suspects->first != symbol;
    suspects->first = suspects->first ? suspects->first : symbol;
}

// Oclgrind speaks where an unset value is used. It came from the only memory near by that can be.
static const struct symbol *source_of_unset(const struct spot *spot)
{
    struct suspects suspects = {0};
    if (spot->statement)
        node_walk((struct node *)spot->statement, note_suspect, &suspects);
    if (!suspects.first && spot->nodes.count > 0)
        node_walk(spot->nodes.items[0], note_suspect, &suspects);
    return suspects.has_several ? NULL : suspects.first;
}

static void add_unset(struct findings *findings, const struct launch_facts *facts,
                      const struct logged *message, const struct spot *spot)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    // One unset value spreads to all that is made from it, so only its first use is news.
    struct finding *finding = add(findings, "uninitialised", facts->launch.kernel, spot->origin, 1);
    if (!finding)
        return;
    const char *item = launch_item_name(&facts->launch, diagnostics->arena, message->parties[0].id);
    const struct symbol *source = source_of_unset(spot);
    finding->other = source ? source->origin : NULL;
    finding->message =
        source ? translate_printf(diagnostics,
                                  "Work-item %s uses a value of “%s” that was never set. Set every "
                                  "element before it is read.",
                                  item, source->name)
               : translate_printf(diagnostics,
                                  "Work-item %s uses a value that was never set. Local memory, and "
                                  "a private array with no filling, start without one.",
                                  item);
}

static void add_divergence(struct findings *findings, const struct logged *message,
                           const struct spot *spot)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    struct finding *finding = add(findings, "barrier-divergence", spot->origin, spot->origin, 1);
    if (!finding)
        return;
    finding->other = spot_of(findings, &message->parties[1])->origin;
    finding->message =
        message->group_size > 0
            ? translate_printf(diagnostics,
                               "Only %ld of %ld work-items in a group arrived here, and all must. "
                               "Move this block out of its condition, or above the return.",
                               message->arrived, message->group_size)
            : translate(diagnostics, "The work-items of one group wait for different things here. "
                                     "Let them all reach the same block, with the same values.");
}

void findings_add_logged(struct findings *findings, struct launch_facts *facts,
                         const struct logged *message)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    const struct spot *spot = spot_of(findings, &message->parties[0]);
    struct finding *finding = NULL;
    switch (message->kind) {
    case LOGGED_READ_WRITE_RACE:
    case LOGGED_WRITE_WRITE_RACE:
        add_race(findings, facts, message);
        break;
    case LOGGED_BAD_ADDRESS:
    case LOGGED_BAD_INDEX:
        if (!facts->has_bad_index)
            add_bad_address(findings, facts, message, spot);
        facts->has_bad_address = true;
        break;
    case LOGGED_UNSET:
        if (!facts->has_bad_index && !facts->has_bad_address && !facts->has_race)
            add_unset(findings, facts, message, spot);
        break;
    case LOGGED_DIVERGENCE:
        add_divergence(findings, message, spot);
        break;
    case LOGGED_TOO_MANY:
        findings->is_capped = true;
        break;
    case LOGGED_OTHER:
        if ((finding = add(findings, "check-incomplete", spot->origin, spot->origin, 1)))
            finding->message = translate_printf(
                diagnostics, "The check could not get past this. Oclgrind says: “%s”.",
                arena_copy(diagnostics->arena, message->title, message->title_length));
    }
}

// ---- Reporting

static const char *describe_race(struct diagnostics *diagnostics, struct finding *finding,
                                 const struct race **shown)
{
    const struct race *write = &finding->races[RACE_WRITE];
    const struct race *across = &finding->races[RACE_READ_ACROSS_GROUPS];
    const struct race *read = across->place ? across : &finding->races[RACE_READ];
    const struct race *race = *shown = read->place ? read : write;
    bool is_one_statement = race->spots[0]->statement == race->spots[1]->statement;
    if (is_one_statement && read->place && write->place) {
        finding->mend = mend_with_atomic(write);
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
    else if (is_one_statement)
        advice = translate(diagnostics, "Read into a variable first, and put a barrier before the "
                                        "block that writes.");
    else if ((finding->mend = mend_with_barrier(race)) && json_object_get(finding->mend, "field"))
        advice = translate(diagnostics, "The barrier between these two blocks waits for the other "
                                        "kind of memory. Let it wait for both.");
    else
        advice = translate(diagnostics, "Put a barrier between these two blocks.");
    return translate_printf(diagnostics, "Work-item %s reads “%s” while work-item %s writes it. %s",
                            race->items[0], race->place, race->items[1], advice);
}

void add_details(struct diagnostics *diagnostics, json_t *details)
{
    struct diagnostic *last = diagnostics->items.items[diagnostics->items.count - 1];
    char *text = json_dumps(details, JSON_COMPACT);
    last->details = text ? arena_printf(diagnostics->arena, "%s", text) : NULL;
    free(text);
    json_decref(details);
}

static void report(const struct findings *findings, struct finding *finding)
{
    struct diagnostics *diagnostics = findings->subject->diagnostics;
    const struct race *race = NULL;
    if (!finding->message) {
        finding->message = describe_race(diagnostics, finding, &race);
        finding->origin = race->spots[0]->origin;
        finding->other = race->spots[1]->origin;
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
        json_array_append_new(json_object_get(details, "others"),
                              json_from_text(finding->other->id));
    if (finding->mend)
        json_object_set_new(details, "mend", finding->mend);
    add_details(diagnostics, details);
}

void findings_report(struct findings *findings)
{
    for (size_t i = 0; i < findings->items.count; i++)
        report(findings, findings->items.items[i]);
    findings->items.count = 0;
}
