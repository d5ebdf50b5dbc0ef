// Keeps track of which places have no value, in the shadowed form. A private number or vector has a
// temporary with its news. A private record or array, and whatever a pointer leads to, has a mark
// for each part instead. Local memory has a value once its shadow has a write.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/instrument/parts.h"
#include "compiler/lang/place.h"

bool tracks_unset(struct rewriter *rewriter, const struct symbol *symbol)
{
    return rewriter->form == FORM_SHADOWED && may_hold_unset(rewriter->survey, symbol);
}

bool carries_unset(struct rewriter *rewriter, const struct node *value)
{
    if (rewriter->form != FORM_SHADOWED)
        return false;
    bool carries = value->kind == NODE_NAME && tracks_unset(rewriter, value->symbol);
    for (size_t i = 0; !carries && i < node_count(value); i++)
        carries = carries_unset(rewriter, node_at(value, i));
    return carries;
}

bool keeps_own_news(struct rewriter *rewriter, const struct symbol *symbol)
{
    return (type_is_number(type_lane(symbol->type)) || symbol->type == &type_bool) &&
           symbol->space != SPACE_LOCAL && !memory_of(rewriter->survey, symbol)->is_addressed;
}

// Null unless the place is such a variable, or some of its lanes.
static struct symbol *news_of(struct rewriter *rewriter, const struct node *place)
{
    place = vector_of_lanes(place);
    const struct symbol *symbol = place->kind == NODE_NAME ? place->symbol : NULL;
    if (!symbol || !tracks_unset(rewriter, symbol) || !keeps_own_news(rewriter, symbol))
        return NULL;
    struct symbol *news = map_get_at(&rewriter->news, symbol);
    if (!news) {
        news = make_temporary(rewriter, &type_ulong);
        map_set_at(rewriter->lowering->arena, &rewriter->news, symbol, news);
    }
    return news;
}

static struct node *probe_run(struct rewriter *rewriter, const char *name,
                              const struct place_access *access, const struct part_run *run)
{
    struct node *offset =
        make_operation(rewriter->lowering, OP_ADD, copy_of(rewriter, access->offset),
                       make_int(rewriter, (long long)run->start));
    return PROBE(rewriter, name, &type_ulong, copy_of(rewriter, access->region), offset,
                 make_int(rewriter, (long long)run->each),
                 make_int(rewriter, (long long)run->count));
}

struct node *follow_read(struct rewriter *rewriter, const struct place_access *access)
{
    const struct node *place = access->original;
    struct sink outer = rewriter->sink;
    struct sink sink = sink_behind_lanes(rewriter, outer, place);
    const struct symbol *news = news_of(rewriter, place);
    if (news)
        return pass_news_to(rewriter, sink, mention(rewriter, news), access->type);
    if (!access->region || place_space(place) == SPACE_GLOBAL ||
        !tracks_unset(rewriter, place_root(place)))
        return NULL;
    const char *probe = place_space(place) == SPACE_LOCAL ? "local_parts" : "private_parts";
    struct list runs = part_runs(rewriter->lowering->arena, access->type);
    struct node *reads = NULL;
    rewriter->sink = sink;
    list_foreach (const struct part_run *run, &runs) {
        if (takes_parts(sink, run->first, run->count))
            reads = then(rewriter, reads,
                         pass_news(rewriter, probe_run(rewriter, probe, access, run), run->first,
                                   run->count));
    }
    rewriter->sink = outer;
    return reads;
}

struct node *follow_write(struct rewriter *rewriter, const struct place_access *access,
                          struct node *news)
{
    struct arena *arena = rewriter->lowering->arena;
    const struct node *place = access->original;
    bool has_lanes = place->kind == NODE_SWIZZLE;
    long long parts = has_lanes ? (long long)picked_lanes(place, ~0U) : -1;
    const struct symbol *kept = news_of(rewriter, place);
    if (kept && has_lanes)
        news = PROBE(rewriter, "with_lanes", &type_ulong, mention(rewriter, kept), news,
                     make_int(rewriter, parts));
    if (kept || !access->region)
        return kept ? make_store(rewriter, kept, news) : NULL;
    bool has_parts = part_count(access->type) > 1;
    // Padding counts as set, since a copy byte by byte reads it.
    struct node *writes =
        has_lanes
            ? NULL
            : PROBE(rewriter, "mark", &type_void, copy_of(rewriter, access->region),
                    copy_of(rewriter, access->offset), make_int(rewriter, (long long)access->bytes),
                    has_parts ? make_int(rewriter, 0) : news);
    struct list runs = part_runs(arena, access->type);
    list_foreach (const struct part_run *run, &runs) {
        if (!has_parts || run->first >= MOST_FOLLOWED_PARTS || (!has_lanes && news->is_constant))
            break;
        struct node *marks = probe_run(rewriter, "mark_parts", access, run);
        node_add(arena, marks, copy_of(rewriter, news));
        node_add(arena, marks, make_int(rewriter, (long long)run->first));
        writes = then(rewriter, writes, node_add(arena, marks, make_int(rewriter, parts)));
    }
    return writes;
}

struct node *note_birth(struct rewriter *rewriter, const struct symbol *symbol, struct node *news)
{
    if (symbol->space == SPACE_LOCAL || !tracks_unset(rewriter, symbol))
        return NULL;
    struct node *name = mention(rewriter, symbol);
    if (news && symbol->type->kind != TYPE_ARRAY) {
        struct place_access whole = resolve_place(rewriter, name, true);
        return follow_write(rewriter, &whole, news);
    }
    const struct symbol *kept = news_of(rewriter, name);
    long long origin = news ? 0 : base_number(rewriter, symbol);
    if (!kept)
        return PROBE(rewriter, "mark_all", &type_void, region_of_symbol(rewriter, symbol),
                     make_int(rewriter, origin));
    size_t count = part_count(symbol->type);
    long long parts = count > 1 ? (long long)news_bits(count, 0, count) : 0;
    return make_store(rewriter, kept, make_int(rewriter, origin | parts));
}
