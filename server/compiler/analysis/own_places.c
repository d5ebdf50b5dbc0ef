#include "compiler/analysis/own_places.h"

#include "compiler/analysis/prover.h"

#include <math.h>

// Takes the ids off an index, the one with the widest step first.
static struct own_axis find_head(struct ranges *ranges, const struct poly *index,
                                 const struct fact *facts)
{
    struct arena *arena = ranges->algebra.arena;
    const struct poly *rest = index;
    const struct fact *goals = NULL;
    unsigned dimensions = 0;
    for (int round = 0; round < 2 * MAX_RANK; round++) {
        int dimension = MAX_RANK - 1 - round % MAX_RANK;
        const struct poly *id = ranges->grid[dimension][GRID_GLOBAL_ID];
        const struct poly *width = poly_coefficient(arena, rest, poly_latest(id));
        const struct poly *others = poly_add(arena, rest, -1, poly_multiply(arena, width, id));
        bool is_last = fabsl(poly_value(width)) == 1;
        if (!poly_has_only_inputs(width) || poly_value(width) == 0 ||
            is_last != (round >= MAX_RANK) || (is_last && !poly_has_only_inputs(others)))
            continue;
        dimensions |= 1U << dimension;
        rest = is_last ? poly_constant(arena, 0) : others;
        if (!is_last)
            goals = fact_add(arena, poly_scale(arena, poly_add(arena, width, -1, rest), 1, -1),
                             fact_add(arena, rest, goals));
    }
    return (struct own_axis){poly_add(arena, index, -1, rest), dimensions,
                             condition_for(&ranges->algebra, goals, facts, true)};
}

void own_places_add(struct ranges *ranges, struct own_places *places, const struct access *access)
{
    for (int axis = 0; axis < access->rank; axis++) {
        struct own_axis *all = &places->axes[axis];
        struct own_axis one = find_head(ranges, access->indices[axis], access->facts);
        if (places->access_count == 0)
            *all = one;
        else if (!poly_equal(all->head, one.head))
            all->head = NULL;
        else
            all->condition = condition_and(ranges->algebra.arena, all->condition, one.condition);
    }
    places->access_count++;
}

const char *own_places_condition(struct ranges *ranges, const struct own_places *places)
{
    struct arena *arena = ranges->algebra.arena;
    const char *condition = "";
    unsigned dimensions = 0;
    for (const struct own_axis *axis = places->axes; axis < places->axes + MAX_RANK; axis++) {
        if (axis->head && axis->condition && axis->dimensions & ~dimensions) {
            dimensions |= axis->dimensions;
            condition = condition_and(arena, condition, axis->condition);
        }
    }
    unsigned used_dimensions = 0;
    for (enum grid_query id = GRID_GLOBAL_ID; id <= GRID_GROUP_ID; id++)
        used_dimensions |= dimensions_asked(ranges->queries, id);
    if (dimensions == 0 || used_dimensions & ~dimensions)
        return NULL;
    for (int dimension = 0; dimension < MAX_RANK; dimension++) {
        const struct poly *size = ranges->grid[dimension][GRID_GLOBAL_SIZE];
        if (!(dimensions >> dimension & 1))
            condition = condition_and(arena, condition,
                                      condition_that(arena, poly_scale(arena, size, -1, 1)));
    }
    return condition;
}
