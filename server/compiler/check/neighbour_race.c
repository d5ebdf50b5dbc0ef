// Finds races such as a[i] = a[i - 1] + a[i]: one work-item writes an element that another, a fixed
// number of ids away, uses with no barrier between.
#include "compiler/check/checker.h"

#include "compiler/analysis/witness.h"

#include <math.h>

// Each is held against all the others.
enum { MAX_ACCESSES = 64 };

// The facts under which the access is made, and made within its array.
static const struct fact *facts_of(struct arena *arena, const struct access *access,
                                   const struct fact *next)
{
    next = fact_add_all(arena, access->facts, next);
    for (int axis = 0; axis < access->rank; axis++)
        next = fact_add_in_bounds(arena, access, axis, next);
    return next;
}

// How many ids on from the writer the other work-item is, along one dimension. Only the local id
// tells of a local array.
static long double find_distance(struct ranges *ranges, const struct access *write,
                                 const struct access *other, int dimension)
{
    struct arena *arena = ranges->algebra.arena;
    enum grid_query kind = write->array->space == SPACE_LOCAL ? GRID_LOCAL_ID : GRID_GLOBAL_ID;
    const struct term *id = poly_latest(ranges->grid[dimension][kind]);
    for (int axis = 0; axis < write->rank; axis++) {
        const struct poly *index = other->indices[axis];
        if (!poly_mentions(index, id))
            continue;
        long double distance = poly_value(poly_add(arena, write->indices[axis], -1, index)) /
                               poly_value(poly_coefficient(arena, index, id));
        if (distance == floorl(distance))
            return distance;
    }
    return 0;
}

// The facts of a work-item, as they are for the one that is `distances` on from it in its group.
static const struct fact *move_on(struct ranges *ranges, const struct fact *facts,
                                  const long double distances[MAX_RANK])
{
    struct arena *arena = ranges->algebra.arena;
    for (int dimension = 0; dimension < MAX_RANK; dimension++) {
        for (enum grid_query kind = GRID_GLOBAL_ID; kind <= GRID_LOCAL_ID; kind++) {
            const struct poly *id = ranges->grid[dimension][kind];
            if (id && distances[dimension] != 0)
                facts = facts_substitute(arena, facts, poly_latest(id),
                                         poly_scale(arena, id, 1, distances[dimension]));
        }
    }
    return facts;
}

static bool meet(struct ranges *ranges, const struct access *write, const struct access *other)
{
    struct arena *arena = ranges->algebra.arena;
    long double distances[MAX_RANK];
    bool is_apart = false;
    for (int dimension = 0; dimension < MAX_RANK; dimension++) {
        distances[dimension] = find_distance(ranges, write, other, dimension);
        is_apart |= distances[dimension] != 0;
    }
    for (int axis = 0; is_apart && axis < write->rank; axis++) {
        const struct fact index = {other->indices[axis], NULL};
        is_apart = poly_equal(move_on(ranges, &index, distances)->poly, write->indices[axis]);
    }
    if (!is_apart)
        return false;
    const struct poly *zero = poly_constant(arena, 0);
    const struct fact *ids = witness_relate_ids(
        ranges, zero, facts_of(arena, write, facts_of(arena, other, NULL)), NULL);
    const struct fact *facts = witness_add_bounds(arena, zero, facts_of(arena, write, ids));
    const struct fact *moved =
        move_on(ranges, witness_add_bounds(arena, zero, facts_of(arena, other, ids)), distances);
    for (; moved; moved = moved->next)
        facts = fact_add(arena, moved->poly, facts);
    return witness_exists(&ranges->algebra, zero, facts);
}

// Stores of a value that all the work-items share do not race with each other.
static bool stores_shared_value(const struct access *access)
{
    return access->assignment && access->assignment->op == OP_NONE &&
           variance_of(assign_value(access->assignment)) != DIFFERS_PER_ITEM;
}

static bool may_conflict(const struct access *write, const struct access *other)
{
    return write->assignment && write->array == other->array &&
           write->array->space != SPACE_PRIVATE && write->barriers == other->barriers &&
           !place_is_volatile(write->place) && !place_is_volatile(other->place) &&
           !(stores_shared_value(write) && stores_shared_value(other));
}

const struct access *find_neighbour_race(struct ranges *ranges, const struct list *accesses)
{
    size_t count = accesses->count < MAX_ACCESSES ? accesses->count : MAX_ACCESSES;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            if (i != j && may_conflict(accesses->items[i], accesses->items[j]) &&
                meet(ranges, accesses->items[i], accesses->items[j]))
                return accesses->items[i];
        }
    }
    return NULL;
}
