// What only the shadowed form does: it notes each access to shared memory, to find races, and it
// follows values that were never set until one is used.
//
// Shared memory has shadows. A private vector, record or array has a mark for each part instead,
// and a private number has a temporary with the news of where its lack of a value came from.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/lang/place.h"
#include "compiler/lang/swizzle.h"
#include "runtime/common/checks.h"

// Accesses of one class, other than the plain one, do not race with each other.
// A read of a place that the work-item also writes is the last that a shadow should name, since the
// write will want the name of another work-item.
enum { CLASS_PLAIN, CLASS_ATOMIC, CLASS_BEFORE_STORE = 16 };

bool tracks_unset(struct rewriter *rewriter, const struct symbol *symbol)
{
    return rewriter->form == FORM_SHADOWED && may_hold_unset(rewriter->survey, symbol);
}

static bool is_lone_number(struct rewriter *rewriter, const struct symbol *symbol)
{
    return (type_is_number(symbol->type) || symbol->type == &type_bool) &&
           symbol->space != SPACE_LOCAL && !memory_of(rewriter->survey, symbol)->is_addressed;
}

bool has_shadows(struct rewriter *rewriter, const struct node *place)
{
    const struct symbol *root = place_root(place);
    if (rewriter->form != FORM_SHADOWED || !root)
        return false;
    switch (place_space(place)) {
    case SPACE_GLOBAL:
        return memory_of(rewriter->survey, root)->may_be_shadowed;
    case SPACE_PRIVATE:
        return tracks_unset(rewriter, root) && !is_lone_number(rewriter, root);
    default:
        return place_space(place) == SPACE_LOCAL;
    }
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

struct node *pass_news(struct rewriter *rewriter, struct node *news)
{
    struct sink sink = rewriter->sink;
    if (sink.user)
        return PROBE(rewriter, "use", &type_void,
                     site_of(rewriter, add_check_site(rewriter, PROBE_USE, sink.user)), news);
    if (sink.lanes)
        return PROBE(rewriter, "gather_lanes", &type_void, mention(rewriter, sink.unset_parts),
                     make_int(rewriter, sink.lanes), news);
    if (sink.accumulator)
        return PROBE(rewriter, "gather", &type_void, mention(rewriter, sink.accumulator), news);
    return news;
}

struct sink sink_for_store(struct rewriter *rewriter, const struct node *owner, enum space space,
                           bool carries, struct node **setup)
{
    if (!carries || space != SPACE_PRIVATE)
        return (struct sink){.user = carries ? owner : NULL,
                             .takes_every_part = space == SPACE_GLOBAL};
    struct sink sink = {.accumulator = make_temporary(rewriter, &type_int)};
    *setup = then(rewriter, *setup, make_store(rewriter, sink.accumulator, make_int(rewriter, 0)));
    return sink;
}

void follow_parts(struct rewriter *rewriter, struct sink *sink, const struct node *target,
                  const struct node *value, struct node **setup)
{
    if (!sink->accumulator || !part_bytes_of_copy(target->type, place_space(target), value))
        return;
    sink->copied = value;
    sink->unset_parts = make_temporary(rewriter, &type_ulong);
    *setup = then(rewriter, *setup, make_store(rewriter, sink->unset_parts, make_int(rewriter, 0)));
}

// A probe that goes through the parts of the place. `bits` may be null.
static struct node *probe_parts(struct rewriter *rewriter, const char *name,
                                const struct place_access *access, const struct node *copied,
                                struct node *bits)
{
    size_t each = part_bytes_of_copy(copied->type, SPACE_PRIVATE, copied);
    return PROBE(rewriter, name, bits ? &type_void : &type_ulong, copy_of(rewriter, access->region),
                 copy_of(rewriter, access->offset), make_int(rewriter, (long long)each),
                 make_int(rewriter, (long long)(type_size(copied->type) / each)), bits);
}

struct node *note_parts(struct rewriter *rewriter, struct sink sink,
                        const struct place_access *target)
{
    if (!sink.copied || !target->region || target->original->kind == NODE_SWIZZLE)
        return NULL;
    return probe_parts(rewriter, "mark_parts", target, sink.copied,
                       mention(rewriter, sink.unset_parts));
}

struct node *news_in(struct rewriter *rewriter, struct sink sink)
{
    return sink.accumulator ? mention(rewriter, sink.accumulator) : make_int(rewriter, 0);
}

// Null unless the place is a number whose news is kept.
static struct symbol *news_of(struct rewriter *rewriter, const struct node *place)
{
    const struct symbol *symbol = place->kind == NODE_NAME ? place->symbol : NULL;
    if (!symbol || !tracks_unset(rewriter, symbol) || !is_lone_number(rewriter, symbol))
        return NULL;
    struct symbol *news = map_get_at(&rewriter->news, symbol);
    if (!news) {
        news = make_temporary(rewriter, &type_int);
        map_set_at(rewriter->lowering->arena, &rewriter->news, symbol, news);
    }
    return news;
}

struct node *note_birth(struct rewriter *rewriter, const struct symbol *symbol, struct node *news)
{
    const struct symbol *kept = news_of(rewriter, mention(rewriter, symbol));
    if (kept)
        return make_store(rewriter, kept, news);
    if (symbol->space == SPACE_LOCAL || !tracks_unset(rewriter, symbol))
        return NULL;
    return PROBE(rewriter, "mark_all", &type_void, region_of_symbol(rewriter, symbol), news);
}

// The site and its number in a stamp, as one number.
static struct node *add_access(struct rewriter *rewriter, const struct node *owner,
                               const struct place_access *access, enum touch touch)
{
    struct probes *probes = rewriter->all->prober.probes;
    struct site *site = add_check_site(rewriter, PROBE_ACCESS, owner);
    site->place = access->original;
    site->space = place_space(access->original);
    site->touch = touch;
    site->is_copy = owner->kind == NODE_CALL && owner->builtin->rule == RULE_GROUP_COPY;
    bool has_room = probes->accesses.count + 1 < 1 << STAMP_ACCESS_BITS;
    if (has_room)
        list_add(rewriter->lowering->arena, &probes->accesses, site);
    return make_int(rewriter, (long long)(site->number << STAMP_ACCESS_BITS |
                                          (has_room ? probes->accesses.count : 0)));
}

static struct node *offset_by(struct rewriter *rewriter, const struct place_access *access,
                              size_t bytes)
{
    return make_operation(rewriter->lowering, OP_ADD, copy_of(rewriter, access->offset),
                          make_int(rewriter, (long long)bytes));
}

static const char *probe_for(struct rewriter *rewriter, const char *verb,
                             const struct place_access *access)
{
    return arena_printf(rewriter->lowering->arena, "%s_%s", verb,
                        space_name(place_space(access->original)));
}

static const char *probe_for_read(struct rewriter *rewriter, const struct place_access *access)
{
    return probe_for(rewriter, cannot_race(rewriter->survey, access->original) ? "peek" : "read",
                     access);
}

// A loop of compare-and-swap starts by looking at what the atomics change.
static int class_of_read(struct rewriter *rewriter, const struct node *place)
{
    bool is_atomic = place_is_volatile(place) && memory_at(rewriter->survey, place)->has_atomics;
    return (is_atomic ? CLASS_ATOMIC : CLASS_PLAIN) |
           (is_also_stored(rewriter->survey, place) ? CLASS_BEFORE_STORE : 0);
}

static size_t bytes_of_lanes(const struct type *type)
{
    return type_size(type_lane(type)) * (size_t)type_lanes(type);
}

// Padding never has a value, so a record is read field by field, and a vector of three without its
// fourth lane.
static struct node *read_parts(struct rewriter *rewriter, const struct place_access *access,
                               struct node *site, const struct type *type, size_t start,
                               size_t count)
{
    bool has_gaps = type->kind == TYPE_RECORD || type_lanes(type) == 3;
    struct node *reads = NULL;
    if (type->kind == TYPE_RECORD && count == 1) {
        node_foreach (const struct node *field, record_fields(type->record->definition)) {
            struct items held = field_items(field->symbol);
            reads = then(rewriter, reads,
                         read_parts(rewriter, access, site, held.type,
                                    start + field->symbol->offset, held.count));
        }
        return reads;
    }
    size_t bytes = count == 1 ? bytes_of_lanes(type) : type_size(type) * count;
    return pass_news(rewriter,
                     PROBE(rewriter, probe_for_read(rewriter, access), &type_int,
                           copy_of(rewriter, site), copy_of(rewriter, access->region),
                           offset_by(rewriter, access, start), make_int(rewriter, (long long)bytes),
                           make_int(rewriter, class_of_read(rewriter, access->original)),
                           make_int(rewriter, count == 1 || !has_gaps)));
}

// Gives the lanes of a private vector that the place picks. Any other place is all of its bytes.
static struct swizzle lanes_of(const struct place_access *access, size_t *bytes)
{
    const struct node *place = access->original;
    struct swizzle picked = {.count = 1};
    *bytes = access->bytes;
    if (place->kind == NODE_SWIZZLE && access_base(place)->kind != NODE_SWIZZLE &&
        place_space(place) == SPACE_PRIVATE) {
        swizzle_parse(place->text, access_base(place)->type->lanes, &picked);
        *bytes = type_size(type_lane(place->type));
    }
    return picked;
}

struct node *note_read(struct rewriter *rewriter, const struct node *owner,
                       const struct place_access *access)
{
    const struct node *place = access->original;
    const struct symbol *news = news_of(rewriter, place);
    if (!access->region)
        return news ? pass_news(rewriter, mention(rewriter, news)) : NULL;
    bool is_private = place_space(place) == SPACE_PRIVATE;
    bool can_be_unset = tracks_unset(rewriter, place_root(place));
    bool takes_every_part = can_be_unset && rewriter->sink.takes_every_part;
    struct node *site =
        is_private ? make_int(rewriter, 0) : add_access(rewriter, owner, access, TOUCH_READ);
    if (takes_every_part && place->kind != NODE_SWIZZLE && is_loadable(place))
        return read_parts(rewriter, access, site, place->type, 0, 1);
    size_t bytes = 0;
    struct swizzle picked = lanes_of(access, &bytes);
    struct node *reads = NULL;
    if (can_be_unset && place == rewriter->sink.copied)
        reads = make_store(rewriter, rewriter->sink.unset_parts,
                           probe_parts(rewriter, "unset_parts", access, place, NULL));
    for (int i = 0; i < picked.count && (picked.count == 1 || takes_every_part); i++) {
        struct node *read =
            PROBE(rewriter, probe_for_read(rewriter, access), &type_int, copy_of(rewriter, site),
                  copy_of(rewriter, access->region),
                  offset_by(rewriter, access, bytes * (size_t)picked.lanes[i]),
                  make_int(rewriter, (long long)bytes),
                  make_int(rewriter, class_of_read(rewriter, place)), make_int(rewriter, 0));
        reads = then(rewriter, reads, can_be_unset ? pass_news(rewriter, read) : read);
    }
    return reads;
}

// Goes through the numbers of a value in order, to fill the padding between them.
struct padding {
    struct rewriter *rewriter;
    const struct symbol *value;
    size_t reached;
    struct node *setup;
};

static struct node *place_of(struct rewriter *rewriter, const struct symbol *temporary)
{
    return PROBE(rewriter, "place_of", &type_long, mention(rewriter, temporary));
}

static void fill_bytes(struct padding *padding, size_t start, size_t end)
{
    struct rewriter *rewriter = padding->rewriter;
    padding->setup =
        then(rewriter, padding->setup,
             PROBE(rewriter, "fill_bytes", &type_void, place_of(rewriter, padding->value),
                   make_int(rewriter, (long long)start), make_int(rewriter, (long long)end)));
}

static void pass_bytes(struct padding *padding, size_t start, size_t bytes)
{
    if (start > padding->reached)
        fill_bytes(padding, padding->reached, start);
    padding->reached = start + bytes;
}

static void pass_numbers(struct padding *padding, const struct type *type, size_t start)
{
    if (type->kind != TYPE_RECORD) {
        pass_bytes(padding, start, bytes_of_lanes(type));
        return;
    }
    node_foreach (const struct node *field, record_fields(type->record->definition)) {
        struct items held = field_items(field->symbol);
        for (size_t i = 0; i < held.count; i++)
            pass_numbers(padding, held.type,
                         start + field->symbol->offset + i * type_size(held.type));
    }
}

static bool can_compare(const struct place_access *access, const struct node *value)
{
    enum { MOST_BYTES = 256 };
    return value && place_space(access->original) != SPACE_PRIVATE && access->bytes <= MOST_BYTES;
}

static const struct node *vector_of_lanes(const struct node *place)
{
    return place->kind == NODE_SWIZZLE ? vector_of_lanes(access_base(place)) : place;
}

// The same lanes as the place has, if any, of the temporary.
static struct node *lanes_in(struct rewriter *rewriter, const struct node *place,
                             const struct symbol *temporary)
{
    if (place->kind != NODE_SWIZZLE)
        return mention(rewriter, temporary);
    return node_add(rewriter->lowering->arena, shell_of(rewriter, place),
                    lanes_in(rewriter, access_base(place), temporary));
}

// Other work-items may store the same value without a race. A device may store lanes by storing
// their whole vector, so they must also be the same lanes. The other lanes get a filling for that.
static struct node *note_store(struct rewriter *rewriter, const struct node *owner,
                               const struct place_access *access, const struct node *value)
{
    const struct node *place = access->original;
    bool is_assigned = owner->kind == NODE_ASSIGN;
    const struct type *type = is_assigned ? vector_of_lanes(place)->type : value->type;
    size_t bytes = is_assigned ? access->bytes : bytes_of_lanes(type);
    struct padding padding = {rewriter, .value = make_temporary(rewriter, type)};
    if (place->kind == NODE_SWIZZLE)
        fill_bytes(&padding, 0, bytes);
    struct node *copy = make_store(rewriter, padding.value, copy_of(rewriter, value));
    node_set(copy, ASSIGN_TARGET, lanes_in(rewriter, place, padding.value));
    padding.setup = then(rewriter, padding.setup, copy);
    pass_numbers(&padding, type, 0);
    pass_bytes(&padding, bytes, 0);
    return then(rewriter, padding.setup,
                PROBE(rewriter, probe_for(rewriter, "store", access), &type_int,
                      add_access(rewriter, owner, access, TOUCH_WRITE),
                      copy_of(rewriter, access->region), copy_of(rewriter, access->offset),
                      make_int(rewriter, (long long)access->bytes),
                      place_of(rewriter, padding.value), make_int(rewriter, (long long)bytes)));
}

struct node *note_write(struct rewriter *rewriter, const struct node *owner,
                        const struct place_access *access, struct node *news, struct node *value)
{
    const struct symbol *kept = news_of(rewriter, access->original);
    if (!access->region)
        return kept ? make_store(rewriter, kept, news) : NULL;
    if (can_compare(access, value))
        return note_store(rewriter, owner, access, value);
    bool is_private = place_space(access->original) == SPACE_PRIVATE;
    size_t bytes = 0;
    struct swizzle picked = lanes_of(access, &bytes);
    // The other lanes of the vector may have values.
    if (access->original->kind == NODE_SWIZZLE && bytes == access->bytes)
        news = make_int(rewriter, 0);
    struct node *writes = NULL;
    for (int i = 0; i < picked.count; i++)
        writes = then(rewriter, writes,
                      PROBE(rewriter, probe_for(rewriter, "write", access), &type_int,
                            is_private ? make_int(rewriter, 0)
                                       : add_access(rewriter, owner, access, TOUCH_WRITE),
                            copy_of(rewriter, access->region),
                            offset_by(rewriter, access, bytes * (size_t)picked.lanes[i]),
                            make_int(rewriter, (long long)bytes), make_int(rewriter, CLASS_PLAIN),
                            copy_of(rewriter, news)));
    return writes;
}

struct node *note_atomic(struct rewriter *rewriter, const struct node *call,
                         const struct place_access *access, bool stores)
{
    if (!access->region)
        return NULL;
    struct node *note =
        PROBE(rewriter, probe_for(rewriter, stores ? "write" : "read", access), &type_int,
              add_access(rewriter, call, access, TOUCH_ATOMIC), copy_of(rewriter, access->region),
              copy_of(rewriter, access->offset), make_int(rewriter, (long long)access->bytes),
              make_int(rewriter, CLASS_ATOMIC), make_int(rewriter, 0));
    bool only_stores = text_equal(call->builtin->name, "atomic_xchg") && !call->is_value;
    if (only_stores || !tracks_unset(rewriter, place_root(access->original)))
        return note;
    return PROBE(rewriter, "use", &type_void,
                 site_of(rewriter, add_check_site(rewriter, PROBE_USE, call)), note);
}

struct node *note_copy(struct rewriter *rewriter, const struct node *call,
                       const struct place_access *access, enum touch touch, struct node *count,
                       struct node *stride)
{
    if (!access->region)
        return NULL;
    struct node *copy =
        PROBE(rewriter, probe_for(rewriter, "copy", access), &type_int,
              add_access(rewriter, call, access, touch), copy_of(rewriter, access->region),
              copy_of(rewriter, access->offset), make_int(rewriter, (long long)access->bytes),
              copy_of(rewriter, count), copy_of(rewriter, stride),
              make_int(rewriter, touch == TOUCH_WRITE));
    if (touch == TOUCH_WRITE || !tracks_unset(rewriter, place_root(access->original)))
        return copy;
    return PROBE(rewriter, "use", &type_void,
                 site_of(rewriter, add_check_site(rewriter, PROBE_USE, call)), copy);
}
