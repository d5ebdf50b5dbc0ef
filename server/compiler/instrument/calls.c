// The built-in functions that reach memory, wait for the group, or can fail.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/instrument/moves.h"
#include "compiler/lang/place.h"

#include <string.h>

static struct node *with_argument(struct rewriter *rewriter, struct node *call,
                                  struct node *argument)
{
    return node_add(rewriter->lowering->arena, call, argument);
}

static struct node *stash_used(struct rewriter *rewriter, struct node **setup,
                               const struct node *call, size_t index)
{
    return stash(rewriter, setup, rewrite_used(rewriter, call_argument(call, index), call));
}

// The call gives the old value, so working on that repeats its sum.
static struct node *test_atomic_sum(struct rewriter *rewriter, const struct node *call,
                                    struct node *copy)
{
    const char *verb = call->builtin->name + strlen("atomic_");
    bool adds = text_equal(verb, "add") || text_equal(verb, "inc");
    if (!(adds || text_equal(verb, "sub") || text_equal(verb, "dec")) || !call->type->is_signed)
        return copy;
    struct node *setup = NULL;
    struct node *amount =
        node_count(copy) > 1 ? copy_of(rewriter, call_argument(copy, 1)) : make_int(rewriter, 1);
    copy->is_value = true;
    struct node *old = stash(rewriter, &setup, copy);
    struct node *test =
        test_update(rewriter, call, adds ? OP_ADD : OP_SUBTRACT, copy_of(rewriter, old), amount);
    return then(rewriter, then(rewriter, setup, test), old);
}

// A compare-and-swap that finds another value has only read it.
static struct node *note_swap(struct rewriter *rewriter, const struct node *call,
                              const struct place_access *access, struct node *copy)
{
    struct node *setup = NULL;
    copy->is_value = true;
    struct node *old = stash(rewriter, &setup, copy);
    struct node *has_swapped = make_operation(rewriter->lowering, OP_EQUAL, copy_of(rewriter, old),
                                              copy_of(rewriter, call_argument(copy, 1)));
    struct node *note =
        make_choice(rewriter, has_swapped, note_atomic(rewriter, call, access, true),
                    note_atomic(rewriter, call, access, false));
    return then(rewriter, then(rewriter, setup, note), old);
}

static struct node *rewrite_atomic(struct rewriter *rewriter, const struct node *call)
{
    struct place_access access = resolve_place(rewriter, call_argument(call, 0), true);
    struct node *copy = with_argument(rewriter, shell_of(rewriter, call), access.place);
    for (size_t i = 1; i < node_count(call); i++)
        with_argument(rewriter, copy, stash_used(rewriter, &access.setup, call, i));
    if (access.region && text_equal(call->builtin->name, "atomic_cmpxchg"))
        return finish_access(rewriter, &access, note_swap(rewriter, call, &access, copy));
    struct node *note = note_atomic(rewriter, call, &access, true);
    return finish_access(rewriter, &access,
                         then(rewriter, note, test_atomic_sum(rewriter, call, copy)));
}

// fract and its like store a second result in their last argument.
static struct node *rewrite_two_results(struct rewriter *rewriter, const struct node *call)
{
    struct place_access access = resolve_place(rewriter, node_last(call), true);
    struct node *copy = shell_of(rewriter, call);
    for (size_t i = 0; i + 1 < node_count(call); i++)
        with_argument(
            rewriter, copy,
            stash(rewriter, &access.setup, rewrite_value(rewriter, call_argument(call, i))));
    struct node *note = note_write(rewriter, call, &access, make_int(rewriter, 0), NULL);
    return finish_access(rewriter, &access,
                         then(rewriter, note, with_argument(rewriter, copy, access.place)));
}

static struct node *rewrite_vector_move(struct rewriter *rewriter, const struct node *call,
                                        const struct vector_move *move)
{
    struct node *setup = NULL;
    struct node *copy = shell_of(rewriter, call);
    struct sink sink = {0};
    if (move->is_store) {
        const struct node *value = call_argument(call, 0);
        if (carries_unset(rewriter, value))
            sink = sink_for_store(rewriter, call, place_space(move->pointer), value->type, &setup);
        with_argument(rewriter, copy, stash(rewriter, &setup, rewrite_into(rewriter, value, sink)));
        copy->type = &type_void;
    }
    struct node *index = stash_used(rewriter, &setup, call, move->index_operand);
    struct node *distance =
        make_operation(rewriter->lowering, OP_MULTIPLY,
                       make_conversion(rewriter->lowering, copy_of(rewriter, index), &type_long),
                       make_int(rewriter, (long long)move->stride));
    struct place_access access =
        resolve_pointer(rewriter, call, move->pointer, distance,
                        make_int(rewriter, (long long)move->bytes), move->alignment);
    access.setup = then(rewriter, setup, access.setup);
    access.bytes = move->bytes;
    access.type = move->type;
    with_argument(rewriter, with_argument(rewriter, copy, index), access.place);
    // One real gives different halves by different roundings.
    struct node *value = strstr(call->builtin->name, "_rt") ? NULL : call_argument(copy, 0);
    struct node *note = move->is_store
                            ? note_write(rewriter, call, &access, news_in(rewriter, sink), value)
                            : note_read(rewriter, call, &access);
    return finish_access(rewriter, &access, then(rewriter, note, copy));
}

// That the copy declares or sets, somewhere in `node`.
static const struct symbol *event_of(const struct node *node, const struct node *copy)
{
    if (node_count(node) > 0 && node_last(node) == copy)
        return node->kind == NODE_ASSIGN ? assign_target(node)->symbol : node->symbol;
    const struct symbol *event = NULL;
    for (size_t i = 0; !event && i < node_count(node); i++)
        event = event_of(node_at(node, i), copy);
    return event;
}

// No barrier ends a copy, so its local end races with every access until its own wait. Raw text
// may wait unseen.
static struct node *hold_local_end(struct rewriter *rewriter, const struct node *call,
                                   const struct place_access *access, struct node *count,
                                   bool writes)
{
    const struct symbol *event = event_of(rewriter->routine, call);
    if (!access->region || place_space(access->original) != SPACE_LOCAL || !event ||
        traits_of(rewriter->survey, rewriter->routine) & TRAIT_HAS_RAW)
        return NULL;
    const struct symbol *pending = pending_copy_of(rewriter, event);
    return make_store(rewriter, pending,
                      PROBE(rewriter, "begin_copy", pending->type,
                            copy_of(rewriter, access->region), copy_of(rewriter, access->offset),
                            make_int(rewriter, (long long)access->bytes), copy_of(rewriter, count),
                            make_int(rewriter, writes)));
}

// Every work-item must make the call, so a copy that would leave its arrays copies nothing.
static struct node *rewrite_group_copy(struct rewriter *rewriter, const struct node *call)
{
    enum { TARGET, SOURCE, COUNT, STRIDE };
    struct node *setup = NULL;
    struct node *guard = NULL;
    struct node *notes = NULL;
    struct node *copy = shell_of(rewriter, call);
    struct node *count = stash_used(rewriter, &setup, call, COUNT);
    struct node *stride = node_count(call) > STRIDE ? stash_used(rewriter, &setup, call, STRIDE)
                                                    : make_int(rewriter, 1);
    struct node *digest =
        PROBE(rewriter, "mix", &type_long, copy_of(rewriter, count), copy_of(rewriter, stride));
    for (size_t end = TARGET; end <= SOURCE; end++) {
        const struct node *pointer = call_argument(call, end);
        size_t bytes = type_size(pointer->type->element);
        struct node *step = place_space(pointer) == SPACE_LOCAL ? make_int(rewriter, 1) : stride;
        struct place_access access =
            resolve_pointer(rewriter, call, pointer, NULL,
                            PROBE(rewriter, "span", &type_long, copy_of(rewriter, count),
                                  copy_of(rewriter, step), make_int(rewriter, (long long)bytes)),
                            bytes);
        access.bytes = bytes;
        setup = then(rewriter, setup, access.setup);
        guard = both(rewriter, guard, access.guard);
        digest = PROBE(rewriter, "mix", &type_long, digest, copy_of(rewriter, access.offset));
        notes = then(rewriter, notes,
                     note_copy(rewriter, call, &access, end == TARGET ? TOUCH_WRITE : TOUCH_READ,
                               count, step));
        notes =
            then(rewriter, notes, hold_local_end(rewriter, call, &access, count, end == TARGET));
        with_argument(rewriter, copy, access.place);
    }
    setup = then(rewriter, setup, open_copy(rewriter, event_of(rewriter->routine, call), call));
    if (likely_variance(rewriter->survey, call) == DIFFERS_PER_ITEM)
        guard = both(rewriter, make_agreement(rewriter, call, &setup, digest), guard);
    struct node *made = make_choice(rewriter, guard, then(rewriter, notes, count),
                                    make_zero(rewriter, count->type));
    with_argument(rewriter, copy, stash(rewriter, &setup, made));
    if (node_count(call) > STRIDE)
        with_argument(rewriter, copy, stride);
    return then(rewriter, setup, copy);
}

static struct node *lane_of(struct rewriter *rewriter, const struct node *coordinates, int lane,
                            int rank)
{
    if (lane >= rank)
        return make_int(rewriter, 0);
    struct node *pick = make(rewriter->lowering, NODE_SWIZZLE, coordinates->type->element,
                             copy_of(rewriter, coordinates), NULL);
    pick->text = arena_printf(rewriter->lowering->arena, "s%d", lane);
    return pick;
}

static struct node *rewrite_pixel(struct rewriter *rewriter, const struct node *call)
{
    const struct node *image = call_argument(call, 0);
    bool is_write = image->type->is_writable;
    struct place_access access = {.original = image, .bytes = 1};
    struct node *copy = with_argument(rewriter, shell_of(rewriter, call), copy_of(rewriter, image));
    if (!is_write)
        with_argument(rewriter, copy, copy_of(rewriter, call_argument(call, 1)));
    const struct node *point = call_argument(call, is_write ? 1 : 2);
    struct sink axes = sink_for_first_lanes(rewriter, call, point->type, image->type->rank);
    struct node *at = stash(rewriter, &access.setup, rewrite_into(rewriter, point, axes));
    with_argument(rewriter, copy, at);
    struct site *site = add_check_site(rewriter, PROBE_PIXEL, call);
    site->name = image->symbol->name;
    site->rank = image->type->rank;
    struct node *lanes[MAX_RANK];
    for (int lane = 0; lane < MAX_RANK; lane++)
        lanes[lane] = lane_of(rewriter, at, lane, site->rank);
    access.guard = PROBE(rewriter,
                         is_write                               ? "pixel"
                         : at->type->element->kind == TYPE_REAL ? "sampled_point"
                                                                : "sampled_pixel",
                         &type_bool, site_of(rewriter, site), region_of(rewriter, image),
                         is_write ? NULL : region_of(rewriter, call_argument(call, 1)), lanes[0],
                         lanes[1], lanes[2]);
    if (!is_write)
        return finish_access(rewriter, &access, copy);

    struct sink sink = {.user = call, .takes_every_byte = true};
    with_argument(rewriter, copy,
                  stash(rewriter, &access.setup, rewrite_into(rewriter, node_last(call), sink)));
    copy->type = &type_void;
    if (has_shadows(rewriter, image)) {
        access.region = region_of(rewriter, image);
        access.offset = PROBE(rewriter, "pixel_number", &type_long, region_of(rewriter, image),
                              copy_of(rewriter, lanes[0]), copy_of(rewriter, lanes[1]),
                              copy_of(rewriter, lanes[2]));
    }
    struct node *note = note_write(rewriter, call, &access, make_int(rewriter, 0), node_last(copy));
    return finish_access(rewriter, &access, then(rewriter, note, copy));
}

// Waiting for a copy orders both of its ends.
struct node *note_barrier(struct rewriter *rewriter, const struct node *barrier)
{
    const char *name = barrier->builtin->name;
    struct node *note = PROBE(rewriter, "pass_barrier", &type_void,
                              make_int(rewriter, !text_equal(name, "barrier_global")),
                              make_int(rewriter, !text_equal(name, "barrier_local")));
    note = then(rewriter, close_copy(rewriter, barrier), note);
    if (node_count(barrier) == 0 || rewriter->form != FORM_SHADOWED)
        return note;
    const struct symbol *pending = pending_copy_of(rewriter, place_root(call_argument(barrier, 0)));
    return then(rewriter, PROBE(rewriter, "end_copy", &type_void, mention(rewriter, pending)),
                note);
}

// The shadows lie in global memory, whichever memory the barrier is for. A driver's wait for a copy
// need not wait for the other work-items.
static struct node *rewrite_barrier(struct rewriter *rewriter, const struct node *barrier)
{
    if (rewriter->form != FORM_SHADOWED) {
        struct node *close = close_copy(rewriter, barrier);
        struct node *copy = copy_of(rewriter, barrier);
        return close ? make_sequence(rewriter->lowering, close, copy) : copy;
    }
    struct node *wait = PROBE(rewriter, "full_barrier", &type_void, NULL);
    struct node *noted = then(rewriter, wait, note_barrier(rewriter, barrier));
    if (node_count(barrier) == 0)
        return noted;
    return then(rewriter, then(rewriter, copy_of(rewriter, barrier), noted),
                copy_of(rewriter, wait));
}

// The shadowed form runs some of the groups at a time, under the ids that they would have had.
static bool is_answered_anew(const struct rewriter *rewriter, const char *name)
{
    return rewriter->form == FORM_SHADOWED &&
           (text_starts_with(name, "get_global_") || text_equal(name, "get_group_id") ||
            text_equal(name, "get_num_groups"));
}

struct node *rewrite_call(struct rewriter *rewriter, const struct node *call)
{
    const struct builtin *builtin = call->builtin;
    struct vector_move move;
    if (builtin->rule == RULE_ATOMIC)
        return rewrite_atomic(rewriter, call);
    if (builtin->rule == RULE_GROUP_COPY)
        return rewrite_group_copy(rewriter, call);
    if (builtin->is_barrier)
        return rewrite_barrier(rewriter, call);
    if (builtin->rule == RULE_READS_IMAGE || text_equal(builtin->name, "write_image"))
        return rewrite_pixel(rewriter, call);
    if (as_vector_move(call, &move))
        return rewrite_vector_move(rewriter, call, &move);
    if (node_count(call) > 0 && slot_is_place(&call->overload->parameters[node_count(call) - 1]))
        return rewrite_two_results(rewriter, call);
    if (is_answered_anew(rewriter, builtin->name))
        return PROBE(rewriter, builtin->name, &type_int,
                     rewrite_used(rewriter, call_argument(call, 0), call));

    struct node *copy = rewrite_operands(rewriter, call);
    test_arguments(rewriter, call, copy);
    return copy;
}
