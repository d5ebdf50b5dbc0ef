// Loads and stores. The indices of a place are worked out once, and then tested. If a test fails,
// the access is not made: a load gives 0, and a store does nothing.
#include "compiler/instrument/rewriter.h"

#include "compiler/instrument/risks.h"
#include "compiler/lang/place.h"

bool is_loadable(const struct node *node)
{
    if (node->kind == NODE_SWIZZLE || (node->kind == NODE_MEMBER && !place_index_count(node)))
        return is_loadable(access_base(node));
    return node->kind == NODE_ELEMENT || node->kind == NODE_POINTEE || node->kind == NODE_MEMBER ||
           (node->kind == NODE_NAME && (type_is_storable(node->type) || node->type == &type_bool));
}

// A copy of the node in which the stand-ins take the place of the indices.
static struct node *with_indices(struct rewriter *rewriter, const struct node *node,
                                 const struct node *place, struct node *const *stand_ins)
{
    for (int axis = 0; axis < place_index_count(place); axis++) {
        if (node == place_index(place, axis))
            return copy_of(rewriter, stand_ins[axis]);
    }
    struct node *copy = shell_of(rewriter, node);
    node_foreach (const struct node *operand, node)
        node_add(rewriter->lowering->arena, copy,
                 with_indices(rewriter, operand, place, stand_ins));
    return copy;
}

static const struct symbol *indexed_symbol(const struct node *place)
{
    return place->kind == NODE_MEMBER ? place->member : access_base(place)->symbol;
}

static struct node *size_of_axis(struct rewriter *rewriter, const struct node *place, int axis)
{
    const struct symbol *array = indexed_symbol(place);
    if (array->fixed_shape)
        return make_int(rewriter, (long long)node_at(array->fixed_shape, axis)->value);
    return PROBE(rewriter, "size_of", &type_int, region_of_symbol(rewriter, array),
                 make_int(rewriter, query_for_axis(place_index_count(place), axis)));
}

// Null if the index is proven. A pattern's own element is within the sizes that the runtime gives.
static struct node *test_index(struct rewriter *rewriter, const struct node *place, int axis,
                               const struct node *stand_in)
{
    const struct node *index = place_index(place, axis);
    if (rewriter->routine->symbol->pattern ||
        !must_test(rewriter, proof_of_index(rewriter->survey->proofs, place, axis)))
        return NULL;
    struct site *site = add_check_site(rewriter, PROBE_INDEX, place);
    site->name = indexed_symbol(place)->name;
    site->symbol = index->kind == NODE_NAME ? index->symbol : NULL;
    site->axis = axis;
    site->rank = place_index_count(place);
    site->type = index->type;
    return PROBE(rewriter, "index", &type_bool, site_of(rewriter, site),
                 copy_of(rewriter, stand_in), size_of_axis(rewriter, place, axis));
}

static struct node *scaled(struct rewriter *rewriter, struct node *count, struct node *size)
{
    return make_operation(rewriter->lowering, OP_MULTIPLY,
                          make_conversion(rewriter->lowering, count, &type_long), size);
}

static void advance(struct rewriter *rewriter, struct place_access *access, struct node *bytes)
{
    access->offset = make_operation(rewriter->lowering, OP_ADD, access->offset, bytes);
}

// An element of an array, or a field with any indices of its own. `access` holds its base.
static void add_indices(struct rewriter *rewriter, struct place_access *access,
                        const struct node *place, bool is_tested)
{
    struct node *stand_ins[MAX_RANK] = {0};
    struct node *position = NULL;
    for (int axis = 0; axis < place_index_count(place); axis++) {
        struct node *index = rewrite_used(rewriter, place_index(place, axis), place);
        struct node *test = NULL;
        stand_ins[axis] = index;
        if (is_tested) {
            stand_ins[axis] = stash(rewriter, &access->setup, index);
            test = test_index(rewriter, place, axis, stand_ins[axis]);
        }
        access->guard = both(rewriter, access->guard, test);
        if (!access->region)
            continue;
        struct node *own = copy_of(rewriter, stand_ins[axis]);
        position = !position
                       ? own
                       : make_operation(
                             rewriter->lowering, OP_ADD,
                             scaled(rewriter, position, size_of_axis(rewriter, place, axis)), own);
    }
    if (position)
        advance(rewriter, access,
                scaled(rewriter, position, make_int(rewriter, (long long)type_size(place->type))));
    struct node *base = access->place;
    access->place = node_add(rewriter->lowering->arena, shell_of(rewriter, place), base);
    for (size_t i = ACCESS_INDICES; i < node_count(place); i++)
        node_add(rewriter->lowering->arena, access->place,
                 with_indices(rewriter, node_at(place, i), place, stand_ins));
}

struct place_access resolve_pointer(struct rewriter *rewriter, const struct node *owner,
                                    const struct node *pointer, struct node *distance,
                                    struct node *bytes, size_t alignment)
{
    struct place_access access = {.original = pointer};
    access.place = stash(rewriter, &access.setup, rewrite_used(rewriter, pointer, owner));
    struct node *region = stash(rewriter, &access.setup, region_of(rewriter, pointer));
    access.offset = PROBE(rewriter, "offset", &type_long, copy_of(rewriter, region),
                          copy_of(rewriter, access.place));
    if (distance)
        advance(rewriter, &access, distance);
    access.offset = stash(rewriter, &access.setup, access.offset);
    struct site *site = add_check_site(rewriter, PROBE_POINTER, owner);
    site->name = place_name(rewriter->lowering->arena, pointer);
    access.guard =
        PROBE(rewriter, "pointer", &type_bool, site_of(rewriter, site), copy_of(rewriter, region),
              copy_of(rewriter, access.offset), bytes, make_int(rewriter, (long long)alignment));
    access.region = has_shadows(rewriter, pointer) ? region : NULL;
    return access;
}

// *p and p[i]
static struct place_access resolve_pointee(struct rewriter *rewriter, const struct node *place)
{
    struct node *setup = NULL;
    struct node *size = make_int(rewriter, (long long)type_size(place->type));
    struct node *index =
        place->kind == NODE_ELEMENT
            ? stash(rewriter, &setup, rewrite_used(rewriter, element_index(place), place))
            : NULL;
    struct place_access access = resolve_pointer(
        rewriter, place, access_base(place),
        index ? scaled(rewriter, copy_of(rewriter, index), copy_of(rewriter, size)) : NULL, size,
        type_alignment(place->type));
    access.setup = then(rewriter, setup, access.setup);
    access.place = node_add(rewriter->lowering->arena, shell_of(rewriter, place), access.place);
    if (index)
        node_add(rewriter->lowering->arena, access.place, index);
    return access;
}

static struct place_access resolve_name(struct rewriter *rewriter, const struct node *name,
                                        bool is_tested)
{
    struct place_access access = {.place = copy_of(rewriter, name),
                                  .offset = make_int(rewriter, 0)};
    if (is_tested && has_shadows(rewriter, name))
        access.region = region_of_symbol(rewriter, name->symbol);
    return access;
}

struct place_access resolve_place(struct rewriter *rewriter, const struct node *place,
                                  bool is_tested)
{
    struct place_access access = {0};
    bool is_access = place->kind == NODE_ELEMENT || place->kind == NODE_POINTEE ||
                     place->kind == NODE_MEMBER || place->kind == NODE_SWIZZLE;
    if (place->kind == NODE_NAME) {
        access = resolve_name(rewriter, place, is_tested);
    } else if (!is_access) { // a record that is only a value
        access.place =
            stash(rewriter, &access.setup, rewrite_into(rewriter, place, (struct sink){0}));
    } else if (access_base(place)->type->kind != TYPE_POINTER) {
        access = resolve_place(rewriter, access_base(place), is_tested);
        if (place->kind == NODE_MEMBER && access.region)
            advance(rewriter, &access, make_int(rewriter, (long long)place->member->offset));
        if (place->kind == NODE_SWIZZLE)
            access.place =
                node_add(rewriter->lowering->arena, shell_of(rewriter, place), access.place);
        else
            add_indices(rewriter, &access, place, is_tested);
    } else if (is_tested) {
        access = resolve_pointee(rewriter, place);
    } else {
        access.place = shell_of(rewriter, place);
        node_foreach (const struct node *operand, place)
            node_add(rewriter->lowering->arena, access.place,
                     rewrite_used(rewriter, operand, place));
    }
    access.original = place;
    if (place->kind != NODE_SWIZZLE && is_loadable(place)) {
        access.type = place->type;
        access.bytes = type_size(place->type);
    }
    return access;
}

struct node *finish_access(struct rewriter *rewriter, const struct place_access *access,
                           struct node *action)
{
    if (access->guard)
        action = make_choice(rewriter, access->guard, action, make_zero(rewriter, action->type));
    return then(rewriter, access->setup, action);
}

struct node *rewrite_load(struct rewriter *rewriter, const struct node *place)
{
    struct place_access access = resolve_place(rewriter, place, true);
    return finish_access(rewriter, &access,
                         then(rewriter, note_read(rewriter, place, &access), access.place));
}

static struct node *rewrite_pointer_move(struct rewriter *rewriter, const struct node *assignment)
{
    const struct node *target = assign_target(assignment);
    struct node *setup = NULL;
    struct node *value = rewrite_used(rewriter, assign_value(assignment), assignment);
    if (assignment->op == OP_NONE) {
        value = stash(rewriter, &setup, value);
        setup =
            then(rewriter, setup, move_region(rewriter, target->symbol, assign_value(assignment)));
    }
    struct node *copy = shell_of(rewriter, assignment);
    node_add(rewriter->lowering->arena, copy, copy_of(rewriter, target));
    return then(rewriter, setup, node_add(rewriter->lowering->arena, copy, value));
}

struct node *rewrite_assignment(struct rewriter *rewriter, const struct node *assignment)
{
    const struct node *target = assign_target(assignment);
    if (target->type->kind == TYPE_POINTER)
        return rewrite_pointer_move(rewriter, assignment);
    bool is_update = assignment->op != OP_NONE;
    bool is_tested = is_update && update_needs_test(rewriter, assignment);
    struct node *setup = NULL;
    struct sink outer = rewriter->sink;
    struct sink sink = carries_unset(rewriter, is_update ? assignment : assign_value(assignment))
                           ? sink_for_assignment(rewriter, assignment, &setup)
                           : (struct sink){0};
    struct node *value = divides_wholes(assignment)
                             ? rewrite_used(rewriter, assign_value(assignment), assignment)
                             : rewrite_into(rewriter, assign_value(assignment), sink);
    struct place_access access = resolve_place(rewriter, target, true);
    if (is_tested || access.setup || access.guard || access.region ||
        carries_unset(rewriter, target))
        value = stash(rewriter, &setup, value);
    access.setup = then(rewriter, setup, access.setup);
    rewriter->sink = sink;
    struct node *notes = is_update ? note_read(rewriter, assignment, &access) : NULL;
    rewriter->sink = outer;
    notes = then(rewriter, notes,
                 note_write(rewriter, assignment, &access, news_in(rewriter, sink),
                            is_update ? NULL : value));
    if (assignment->is_value && sink.accumulator)
        notes = then(rewriter, notes,
                     pass_news_to(rewriter, sink_behind_lanes(rewriter, outer, target),
                                  news_in(rewriter, sink), access.type));

    struct node *store = shell_of(rewriter, assignment);
    node_add(rewriter->lowering->arena, store, access.place);
    node_add(rewriter->lowering->arena, store, value);
    store->type = target->type;
    if (is_tested)
        store =
            make_choice(rewriter,
                        test_update(rewriter, assignment, assignment->op,
                                    hidden_copy(rewriter, access.place), copy_of(rewriter, value)),
                        store, hidden_copy(rewriter, access.place));
    return finish_access(rewriter, &access, then(rewriter, notes, store));
}

// A pack's text may take the address of a place that it is given, so that must stay a place. A bad
// index leads to element 0 instead.
static struct node *keep_as_place(struct rewriter *rewriter, const struct node *place)
{
    if (place->kind == NODE_NAME)
        return copy_of(rewriter, place);
    if (!is_loadable(place) || access_base(place)->type->kind == TYPE_POINTER)
        return is_loadable(place) ? resolve_place(rewriter, place, false).place
                                  : rewrite_into(rewriter, place, (struct sink){0});
    struct node *stand_ins[MAX_RANK] = {0};
    for (int axis = 0; place->kind != NODE_SWIZZLE && axis < place_index_count(place); axis++) {
        struct node *setup = NULL;
        struct node *index =
            stash(rewriter, &setup, rewrite_used(rewriter, place_index(place, axis), place));
        struct node *test = test_index(rewriter, place, axis, index);
        stand_ins[axis] = then(
            rewriter, setup,
            test ? make_choice(rewriter, test, index, make_zero(rewriter, index->type)) : index);
    }
    struct node *copy = node_add(rewriter->lowering->arena, shell_of(rewriter, place),
                                 keep_as_place(rewriter, access_base(place)));
    for (size_t i = ACCESS_INDICES; i < node_count(place); i++)
        node_add(rewriter->lowering->arena, copy,
                 with_indices(rewriter, node_at(place, i), place, stand_ins));
    return copy;
}

struct node *rewrite_raw(struct rewriter *rewriter, const struct node *raw)
{
    struct node *copy = shell_of(rewriter, raw);
    node_foreach (const struct node *operand, raw)
        node_add(rewriter->lowering->arena, copy,
                 operand->kind == NODE_SEQUENCE ? instrument_statement(rewriter, operand)
                 : operand->kind == NODE_RAW    ? copy_of(rewriter, operand)
                                                : keep_as_place(rewriter, operand));
    return copy;
}
