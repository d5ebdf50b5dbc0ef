// Where the news of an unset value goes. Each operand gets a sink of its own, which says what
// becomes of each of its parts, so a lane that is dropped on the way does no harm.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/instrument/parts.h"
#include "compiler/lang/place.h"
#include "compiler/lang/swizzle.h"

#include <string.h>

static uint64_t target_of(struct sink sink, size_t part)
{
    if (!sink.targets)
        return sink.user != NULL;
    return part < sink.count ? sink.targets[part] : 0;
}

// The same sink for a value of this type, none of whose parts leads anywhere yet.
static struct sink retarget(struct rewriter *rewriter, struct sink sink, const struct type *type)
{
    sink.count = part_count(type);
    sink.targets = arena_alloc(rewriter->lowering->arena, sink.count * sizeof *sink.targets);
    return sink;
}

bool takes_parts(struct sink sink, size_t first, size_t count)
{
    bool takes = false;
    for (size_t i = first; !takes && i < first + count; i++)
        takes = target_of(sink, i) != 0;
    return takes;
}

// Each part of the operand spoils all of the result.
static struct sink spread(struct rewriter *rewriter, struct sink sink, const struct type *type)
{
    if (!sink.targets)
        return sink;
    struct sink own = retarget(rewriter, sink, type);
    for (size_t i = 0; i < sink.count; i++)
        own.targets[0] |= sink.targets[i];
    for (size_t i = 1; i < own.count; i++)
        own.targets[i] = own.targets[0];
    return own;
}

struct sink fit_sink(struct rewriter *rewriter, struct sink sink, const struct type *type)
{
    return sink.targets && sink.count != part_count(type) ? spread(rewriter, sink, type) : sink;
}

struct sink sink_for_first_lanes(struct rewriter *rewriter, const struct node *user,
                                 const struct type *type, int count)
{
    struct sink sink = retarget(rewriter, (struct sink){.user = user}, type);
    for (size_t i = 0; i < sink.count; i++)
        sink.targets[i] = i < (size_t)count;
    return sink;
}

static struct sink make_accumulator(struct rewriter *rewriter, const struct type *type,
                                    struct node **setup)
{
    struct sink sink = {.accumulator = make_temporary(rewriter, &type_ulong)};
    *setup = then(rewriter, *setup, make_store(rewriter, sink.accumulator, make_int(rewriter, 0)));
    sink = retarget(rewriter, sink, type);
    for (size_t i = 0; i < sink.count; i++)
        sink.targets[i] = news_bits(sink.count, i, i + 1);
    return sink;
}

struct sink sink_for_store(struct rewriter *rewriter, const struct node *owner, enum space space,
                           const struct type *type, struct node **setup)
{
    if (space == SPACE_PRIVATE)
        return make_accumulator(rewriter, type, setup);
    return (struct sink){.user = owner,
                         .takes_every_byte = space == SPACE_GLOBAL,
                         .takes_one_lump = space == SPACE_LOCAL};
}

static size_t lane_behind(const struct node *place, size_t lane)
{
    return (size_t)__builtin_ctz(picked_lanes(place, 1U << lane));
}

struct sink sink_for_assignment(struct rewriter *rewriter, const struct node *assignment,
                                struct node **setup)
{
    const struct node *target = assign_target(assignment);
    struct sink whole = sink_for_store(rewriter, assignment, place_space(target),
                                       vector_of_lanes(target)->type, setup);
    if (!whole.targets || target->kind != NODE_SWIZZLE)
        return whole;
    struct sink own = retarget(rewriter, whole, target->type);
    for (size_t i = 0; i < own.count; i++)
        own.targets[i] = target_of(whole, lane_behind(target, i));
    return own;
}

struct sink sink_behind_lanes(struct rewriter *rewriter, struct sink sink, const struct node *place)
{
    if (place->kind != NODE_SWIZZLE || !takes_parts(sink, 0, part_count(place->type)))
        return place->kind == NODE_SWIZZLE ? (struct sink){0} : sink;
    struct sink own = retarget(rewriter, sink, vector_of_lanes(place)->type);
    for (size_t i = 0; i < part_count(place->type); i++) {
        // The upper half of three lanes has a fourth.
        if (lane_behind(place, i) < own.count)
            own.targets[lane_behind(place, i)] |= target_of(sink, i);
    }
    return own;
}

static const struct symbol *field_given_at(const struct node *record, size_t index)
{
    node_foreach (const struct node *field, record_fields(record->type->record->definition)) {
        if (field->kind == NODE_DECLARE && index-- == 0)
            return field->symbol;
    }
    return NULL;
}

static size_t lane_bytes(const struct type *type)
{
    return type_size(type_lane(type));
}

// Whether the node's result rests on that part of the operand, in this part of its own.
static void follow_parts(const struct node *node, size_t index, struct sink result, struct sink own)
{
    const struct type *type = node_at(node, index)->type;
    size_t count = part_count(node->type);
    struct swizzle picked = {0};
    if (node->kind == NODE_SWIZZLE)
        swizzle_parse(node->text, type_lanes(type), &picked);
    for (int i = 0; i < picked.count; i++) {
        if ((size_t)picked.lanes[i] < own.count)
            own.targets[picked.lanes[i]] |= target_of(result, (size_t)i);
    }
    if (node->kind == NODE_MEMBER) {
        size_t first = first_part_of_field(type, node->member);
        for (size_t i = 0; i < count; i++)
            own.targets[first + i % part_count_of_field(node->member)] |= target_of(result, i);
    } else if (node->kind == NODE_REINTERPRET) {
        for (size_t at = 0; at < count * lane_bytes(node->type); at++) {
            if (at / lane_bytes(type) < own.count)
                own.targets[at / lane_bytes(type)] |=
                    target_of(result, at / lane_bytes(node->type));
        }
    } else if (node->kind == NODE_CALL) { // a cross product
        for (size_t i = 0; i < 3; i++)
            own.targets[i] = target_of(result, (i + 1) % 3) | target_of(result, (i + 2) % 3);
    } else if (node->kind == NODE_VECTOR) {
        size_t first = 0;
        for (size_t i = 0; i < index; i++)
            first += part_count(node_at(node, i)->type);
        for (size_t i = 0; i < own.count; i++)
            own.targets[i] = target_of(result, first + i);
    } else if (node->kind == NODE_NEW_RECORD) {
        const struct symbol *field = field_given_at(node, index);
        size_t first = first_part_of_field(node->type, field);
        for (size_t i = 0; own.count == part_count_of_field(field) && i < own.count; i++)
            own.targets[i] = target_of(result, first + i);
    }
}

// Which of these operands is dropped is known only as it runs.
static bool may_be_dropped(const struct node *node, size_t index)
{
    if (node->kind == NODE_CHOICE)
        return index > 0 && choice_condition(node)->type->kind == TYPE_VECTOR;
    const char *name = node->kind == NODE_CALL ? node->builtin->name : "";
    return index + 1 < node_count(node) &&
           (strstr(name, "select") || text_starts_with(name, "shuffle"));
}

struct sink sink_for_operand(struct rewriter *rewriter, const struct node *node, size_t index)
{
    struct sink sink = rewriter->sink;
    const struct type *type = node_at(node, index)->type;
    if (!takes_parts(sink, 0, part_count(node->type)) || may_be_dropped(node, index))
        return (struct sink){0};
    const char *name = node->kind == NODE_CALL ? node->builtin->name : "";
    if (strstr(name, "normalize") || (node->kind == NODE_MEMBER && index >= ACCESS_INDICES))
        return spread(rewriter, sink, type);
    bool moves_parts = node->kind == NODE_SWIZZLE || node->kind == NODE_MEMBER ||
                       node->kind == NODE_REINTERPRET || node->kind == NODE_NEW_RECORD ||
                       (node->kind == NODE_VECTOR && node_count(node) > 1) ||
                       text_equal(name, "cross");
    if (!moves_parts)
        return sink;
    struct sink own = retarget(rewriter, sink, type);
    follow_parts(node, index, sink, own);
    return own;
}

static struct node *gather(struct rewriter *rewriter, const char *probe, struct node *news,
                           uint64_t from, uint64_t to)
{
    return PROBE(rewriter, probe, &type_void, mention(rewriter, rewriter->sink.accumulator), news,
                 make_int(rewriter, (long long)from),
                 make_int(rewriter, (long long)(to >> ORIGIN_BITS << ORIGIN_BITS)));
}

// The bits of the news whose parts lead to just that target, or to any if it is 0.
static uint64_t bits_for_target(struct sink sink, size_t first, size_t count, uint64_t target)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t own = target_of(sink, first + i);
        bits |= own && (!target || own == target) ? news_bits(count, i, i + 1) : 0;
    }
    return bits;
}

// Where the first of the parts leads, if the others follow it in step. Otherwise 0.
static uint64_t target_in_step(struct sink sink, size_t first, size_t count, uint64_t from)
{
    size_t lowest = (size_t)__builtin_ctzll(from) - ORIGIN_BITS;
    uint64_t start = target_of(sink, first + lowest);
    bool is_in_step = __builtin_popcountll(start) == 1;
    for (size_t i = lowest; i < count && i < MOST_FOLLOWED_PARTS; i++)
        is_in_step &=
            !target_of(sink, first + i) || target_of(sink, first + i) == start << (i - lowest);
    return is_in_step ? start : 0;
}

struct node *pass_news(struct rewriter *rewriter, struct node *news, size_t first, size_t count)
{
    struct sink sink = rewriter->sink;
    uint64_t from = bits_for_target(sink, first, count, 0);
    if (!from)
        return news;
    if (sink.user)
        return PROBE(rewriter, "use", &type_void,
                     site_of(rewriter, add_check_site(rewriter, PROBE_USE, sink.user)), news,
                     make_int(rewriter, (long long)from));
    uint64_t start = count > 1 ? target_in_step(sink, first, count, from) : 0;
    if (start)
        return gather(rewriter, "gather_each", news, from, start);
    struct node *steps = NULL;
    news = count > 1 ? stash(rewriter, &steps, news) : news;
    for (size_t i = 0; i < count; i++) {
        if (!(from & news_bits(count, i, i + 1)))
            continue;
        uint64_t target = target_of(sink, first + i);
        uint64_t alike = bits_for_target(sink, first, count, target);
        steps = then(rewriter, steps,
                     gather(rewriter, "gather", copy_of(rewriter, news), alike, target));
        from &= ~alike;
    }
    return steps;
}

struct node *pass_news_to(struct rewriter *rewriter, struct sink sink, struct node *news,
                          const struct type *type)
{
    struct sink outer = rewriter->sink;
    rewriter->sink = sink;
    struct node *passed = pass_news(rewriter, news, 0, part_count(type));
    rewriter->sink = outer;
    return passed;
}

struct node *rewrite_in_lumps(struct rewriter *rewriter, const struct node *value, size_t size)
{
    struct node *setup = NULL;
    struct sink own = make_accumulator(rewriter, value->type, &setup);
    struct node *result = stash(rewriter, &setup, rewrite_into(rewriter, value, own));
    for (size_t lump = 0, first = 0; first < own.count; lump++, first += size) {
        uint64_t parts =
            news_bits(own.count, first, first + size < own.count ? first + size : own.count);
        struct node *news = PROBE(rewriter, "lump", &type_int, mention(rewriter, own.accumulator),
                                  make_int(rewriter, (long long)parts));
        setup = then(rewriter, setup, pass_news(rewriter, news, lump, 1));
    }
    return then(rewriter, setup, result);
}

struct node *news_in(struct rewriter *rewriter, struct sink sink)
{
    return sink.accumulator ? mention(rewriter, sink.accumulator) : make_int(rewriter, 0);
}
