// Notes each access of the shadowed form in the shadows of shared memory, to find races.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/lang/place.h"
#include "runtime/common/checks.h"

// Accesses of one class, other than the plain one, do not race with each other.
// A read of a place that the work-item also writes is the last that a shadow should name, since the
// write will want the name of another work-item.
enum { CLASS_PLAIN, CLASS_ATOMIC, CLASS_BEFORE_STORE = 16 };

bool has_shadows(struct rewriter *rewriter, const struct node *place)
{
    const struct symbol *root = place_root(place);
    if (rewriter->form != FORM_SHADOWED || !root)
        return false;
    switch (place_space(place)) {
    case SPACE_GLOBAL:
        return memory_of(rewriter->survey, root)->may_be_shadowed;
    case SPACE_PRIVATE:
        return tracks_unset(rewriter, root) && !keeps_own_news(rewriter, root);
    default:
        return place_space(place) == SPACE_LOCAL;
    }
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

static const char *probe_for(struct rewriter *rewriter, const char *verb,
                             const struct place_access *access)
{
    return arena_printf(rewriter->lowering->arena, "%s_%s", verb,
                        space_name(place_space(access->original)));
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

struct node *note_read(struct rewriter *rewriter, const struct node *owner,
                       const struct place_access *access)
{
    const struct node *place = access->original;
    if (!access->region)
        return follow_read(rewriter, access);
    // One probe serves a number both as a stamp and for its news.
    bool is_number = access->type->kind != TYPE_RECORD && access->type->kind != TYPE_VECTOR;
    bool is_private = place_space(place) == SPACE_PRIVATE;
    bool needs_stamp = !is_private && !cannot_race(rewriter->survey, place);
    if (!is_number && !needs_stamp)
        return follow_read(rewriter, access);
    struct node *read =
        PROBE(rewriter, probe_for(rewriter, needs_stamp ? "read" : "peek", access), &type_int,
              needs_stamp ? add_access(rewriter, owner, access, TOUCH_READ) : NULL,
              copy_of(rewriter, access->region), copy_of(rewriter, access->offset),
              make_int(rewriter, (long long)access->bytes),
              needs_stamp ? make_int(rewriter, class_of_read(rewriter, place)) : NULL,
              make_int(rewriter, rewriter->sink.takes_every_byte));
    if (!is_number)
        return then(rewriter, read, follow_read(rewriter, access));
    return tracks_unset(rewriter, place_root(place)) ? pass_news(rewriter, read, 0, 1) : read;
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
    enum { MOST_COMPARED_BYTES = 256 };
    if (!access->region || place_space(access->original) == SPACE_PRIVATE)
        return follow_write(rewriter, access, news);
    if (value && access->bytes <= MOST_COMPARED_BYTES)
        return note_store(rewriter, owner, access, value);
    return PROBE(rewriter, probe_for(rewriter, "write", access), &type_int,
                 add_access(rewriter, owner, access, TOUCH_WRITE),
                 copy_of(rewriter, access->region), copy_of(rewriter, access->offset),
                 make_int(rewriter, (long long)access->bytes), make_int(rewriter, CLASS_PLAIN));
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
              make_int(rewriter, CLASS_ATOMIC), stores ? NULL : make_int(rewriter, 0));
    bool only_stores = text_equal(call->builtin->name, "atomic_xchg") && !call->is_value;
    if (only_stores || !tracks_unset(rewriter, place_root(access->original)))
        return note;
    return pass_news_to(rewriter, (struct sink){.user = call}, note, &type_int);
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
    return pass_news_to(rewriter, (struct sink){.user = call}, copy, &type_int);
}
