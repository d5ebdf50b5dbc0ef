// What Oclgrind finds, in terms of blocks and names.
#include "tools/inspect/findings.h"

#include <stdio.h>

enum { MAX_LOCATIONS = 2000, KEY_SIZE = 50, MAX_NAMED_SOURCES = 8 };

// No array starts this low.
static const uint64_t NULL_RANGE = UINT64_C(1) << 32;

static bool is_statement(const struct node *node)
{
    return node->kind >= NODE_SEQUENCE && !node->is_value;
}

static const struct location *location_of(struct findings *findings,
                                          const struct logged_entity *entity)
{
    static const struct location nowhere;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%ld %ld", entity->line, entity->column);
    struct location *location = map_get(&findings->locations, key);
    if (location || findings->locations.count == MAX_LOCATIONS)
        return location ? location : &nowhere;
    struct arena *arena = findings->compilation->diagnostics.arena;
    location = arena_alloc(arena, sizeof *location);
    location->nodes = writer_nodes_at(&findings->compilation->kernel, entity->line, entity->column);
    for (size_t i = 0; i < location->nodes.count; i++) {
        const struct node *node = location->nodes.items[i];
        const struct node *outer = i > 0 ? location->nodes.items[i - 1] : NULL;
        // A call or raw text is a statement where it stands right in a body.
        bool is_in_body = outer && outer == location->statement && outer->kind != NODE_ASSIGN &&
                          outer->kind != NODE_DECLARE && outer->kind != NODE_RETURN;
        if (is_statement(node) || (is_in_body && !node->is_value))
            location->statement = node;
        location->origin = node->origin;
    }
    map_set(arena, &findings->locations, arena_text(arena, key), location);
    return location;
}

// Oclgrind gives each array a range of 2^48 addresses, which starts with it.
static const struct base *base_near(const struct launch_facts *facts, const struct logged *message)
{
    const struct base *near = NULL;
    list_foreach (const struct base *base, &facts->bases) {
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
static void correct_id(const struct launch *launch, const int64_t *logged, int64_t *id)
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
           b->op == OP_NONE && assign_value(a)->is_constant && assign_value(b)->is_constant &&
           !assign_value(a)->type->element && assign_value(a)->type->kind != TYPE_RECORD &&
           assign_value(a)->value == assign_value(b)->value;
}

static void add_race(struct findings *findings, struct launch_facts *facts,
                     const struct logged *message)
{
    // An atomic counts as a read too.
    bool has_reader = message->kind == LOGGED_READ_WRITE_RACE &&
                      !(message->entities[0].stores && message->entities[1].stores);
    bool swaps = has_reader && (message->entities[1].loads || message->entities[0].stores);
    const struct logged_entity *entities[] = {&message->entities[swaps],
                                              &message->entities[!swaps]};
    const struct location *locations[] = {location_of(findings, entities[0]),
                                          location_of(findings, entities[1])};
    if (!has_reader && store_one_constant(locations[0]->statement, locations[1]->statement))
        return;
    facts->has_race = true;
    struct finding *finding =
        findings_find(findings, "race", locations[0]->statement, locations[1]->statement);
    if (!finding)
        return;
    int64_t ids[2][MAX_RANK];
    for (int i = 0; i < 2; i++)
        correct_id(&facts->launch, entities[i]->id, ids[i]);
    bool crosses = message->space == SPACE_GLOBAL && entities[0]->has_id && entities[1]->has_id &&
                   !launch_in_one_group(&facts->launch, ids[0], ids[1]);
    struct race *race = &finding->races[!has_reader ? RACE_WRITE
                                        : crosses   ? RACE_READ_ACROSS_GROUPS
                                                    : RACE_READ];
    finding->count++;
    if (race->place)
        return;
    struct arena *arena = findings->compilation->diagnostics.arena;
    race->place = describe_place(arena, base_near(facts, message), message->address);
    race->space = message->space;
    race->is_in_parallel_loop = facts->launch.kernel->symbol->is_generated;
    for (int i = 0; i < 2; i++) {
        race->items[i] =
            entities[i]->has_id ? launch_item_name(&facts->launch, arena, ids[i]) : "?";
        race->locations[i] = locations[i];
    }
}

static void add_bad_address(struct findings *findings, struct launch_facts *facts,
                            const struct logged *message, const struct location *location)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    struct finding *finding =
        findings_count(findings, "out-of-bounds", location->statement, location->origin, 1);
    if (!finding)
        return;
    const char *item =
        launch_item_name(&facts->launch, diagnostics->arena, message->entities[0].id);
    if (message->kind == LOGGED_BAD_ADDRESS && message->address < NULL_RANGE) {
        finding->message = translate_printf(
            diagnostics, "Work-item %s follows a null pointer. Set the pointer first.", item);
        return;
    }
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

// Oclgrind takes the fourth lane that pads a vector of three for part of a record's value.
static bool is_padded(const struct node *node)
{
    const struct type *type = node->symbol ? node->symbol->type : NULL;
    return type && type_lanes(type->kind == TYPE_ARRAY ? type->element : type) == 3;
}

static const char *describe_unset(struct diagnostics *diagnostics, const char *item,
                                  const struct list *sources)
{
    if (sources->count == 0 || sources->count > MAX_NAMED_SOURCES)
        return translate_printf(diagnostics,
                                "Work-item %s uses a value that was never set. Local memory, and "
                                "a private array with no filling, start without one.",
                                item);
    const struct symbol *first = sources->items[0];
    if (sources->count == 1)
        return translate_printf(diagnostics,
                                first->type->kind == TYPE_ARRAY
                                    ? "Work-item %s uses a value of “%s” that was never set. Set "
                                      "every element before it is read."
                                    : "Work-item %s uses a value of “%s” that was never set. Set "
                                      "it before it is read.",
                                item, first->name);
    struct buffer names = {0};
    for (size_t i = 0; i < sources->count; i++)
        buffer_printf(
            &names, "%s%s", i > 0 ? ", " : "",
            translate_printf(diagnostics, "“%s”", ((struct symbol *)sources->items[i])->name));
    return translate_printf(diagnostics,
                            "Work-item %s uses a value that was never set. It comes from one of "
                            "these: %s.",
                            item, buffer_move(&names, diagnostics->arena));
}

static void add_unset(struct findings *findings, const struct launch_facts *facts,
                      const struct logged *message, const struct location *location)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    if (message->entities[0].copies &&
        node_contains(findings->compilation->program.records, is_padded))
        return;
    // One unset value spreads to all that is made from it, so only its first use is news.
    struct finding *finding =
        findings_count(findings, "uninitialised", facts->launch.kernel, location->origin, 1);
    if (!finding)
        return;
    const char *item =
        launch_item_name(&facts->launch, diagnostics->arena, message->entities[0].id);
    struct list sources = unset_sources(diagnostics->arena, &findings->compilation->program,
                                        facts->launch.kernel, location);
    finding->other = sources.count == 1 ? ((struct symbol *)sources.items[0])->origin : NULL;
    finding->message = describe_unset(diagnostics, item, &sources);
}

static void add_divergence(struct findings *findings, const struct logged *message,
                           const struct location *location)
{
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    struct finding *finding =
        findings_count(findings, "barrier-divergence", location->origin, location->origin, 1);
    if (!finding)
        return;
    finding->other = location_of(findings, &message->entities[1])->origin;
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
    struct diagnostics *diagnostics = &findings->compilation->diagnostics;
    const struct location *location = location_of(findings, &message->entities[0]);
    struct finding *finding = NULL;
    switch (message->kind) {
    case LOGGED_READ_WRITE_RACE:
    case LOGGED_WRITE_WRITE_RACE:
        add_race(findings, facts, message);
        break;
    case LOGGED_BAD_ADDRESS:
    case LOGGED_BAD_INDEX:
        if (!facts->has_bad_index)
            add_bad_address(findings, facts, message, location);
        facts->has_bad_address = true;
        break;
    case LOGGED_UNSET:
        if (!facts->has_bad_index && !facts->has_bad_address && !facts->has_race)
            add_unset(findings, facts, message, location);
        break;
    case LOGGED_DIVERGENCE:
        add_divergence(findings, message, location);
        break;
    case LOGGED_TOO_MANY:
        findings->is_capped = true;
        break;
    case LOGGED_OTHER:
        if ((finding = findings_count(findings, "check-incomplete", location->origin,
                                      location->origin, 1)))
            finding->message = translate_printf(
                diagnostics, "The check could not get past this. Oclgrind says: “%s”.",
                arena_copy(diagnostics->arena, message->title, message->title_length));
    }
}
