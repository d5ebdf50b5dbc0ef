#include "compiler/analysis/local_indices.h"

#include "compiler/analysis/ranges.h"
#include "compiler/lang/place.h"
#include "compiler/lang/raw_text.h"

struct finder {
    struct ranges ranges;
    struct local_indices found;
};

static int count_terms(const double *factors)
{
    return (factors[0] != 0) + (factors[1] != 0) + (factors[2] != 0);
}

bool affine_is_local_id(const struct affine *value)
{
    return !value->has_unknown && value->constant == 0 && count_terms(value->sizes) == 0 &&
           count_terms(value->ids) == 1 && value->ids[0] + value->ids[1] + value->ids[2] == 1;
}

static struct affine affine_of(const struct ranges *ranges, const struct poly *poly)
{
    if (!poly)
        return (struct affine){.has_unknown = true};
    struct affine value = {.constant = (double)poly_factor(poly, &(struct monomial){0})};
    for (int d = 0; d < MAX_RANK; d++) {
        value.ids[d] = (double)poly_factor(poly, ranges->grid[d][GRID_LOCAL_ID]->monomials);
        value.sizes[d] = (double)poly_factor(poly, ranges->grid[d][GRID_LOCAL_SIZE]->monomials);
    }
    int known = count_terms(value.ids) + count_terms(value.sizes) + (value.constant != 0);
    value.has_unknown = (size_t)known < poly->count;
    return value;
}

static void note_index(struct finder *finder, const struct access *access, int axis,
                       const struct poly *poly)
{
    struct arena *arena = finder->ranges.algebra.arena;
    struct affine value = affine_of(&finder->ranges, poly);
    // tile[x][y] belongs to another work-item.
    bool is_transposed = access->rank > 1 && value.ids[access->rank - 1 - axis] != 1;
    finder->found.shares_elements |= is_transposed || !affine_is_local_id(&value);
    if (dimensions_asked(access->guarding_queries, GRID_LOCAL_ID) || count_terms(value.ids) == 0)
        return;
    struct local_index *index = arena_alloc(arena, sizeof *index);
    *index = (struct local_index){access->array, axis, value};
    list_add(arena, &finder->found.unguarded, index);
}

static void note_access(void *context, const struct access *access)
{
    if (!access->array || access->array->space != SPACE_LOCAL || access->is_in_address)
        return;
    if (access_base(access->place)->type->kind == TYPE_POINTER) {
        note_index(context, access, access->array->type->rank == 1 ? 0 : FLAT_AXIS, access->offset);
        return;
    }
    for (int axis = 0; axis < access->rank; axis++)
        note_index(context, access, axis, access->indices[axis]);
}

static bool leads_to_local_array(const struct node *value)
{
    bool is_reference = value->type->kind == TYPE_ARRAY || value->type->kind == TYPE_POINTER;
    const struct symbol *root = is_reference ? place_root(value) : NULL;
    return root && place_space(value) == SPACE_LOCAL && !type_is_storable(root->type);
}

// What is not followed may use any element of an array that it is given.
static void note_unseen_uses(void *context, const struct node *node)
{
    struct finder *finder = context;
    if (node->kind != NODE_CALL && node->kind != NODE_REPOINT && node->kind != NODE_RAW)
        return;
    node_foreach (const struct node *operand, node)
        finder->found.shares_elements |= leads_to_local_array(operand);
    finder->found.reads_group_size |=
        node->kind == NODE_RAW && raw_mentions(node->text, "get_local_size");
}

static bool declares_local_array(const struct node *node)
{
    return (node->kind == NODE_ARRAY || node->kind == NODE_DECLARE) &&
           node->symbol->space == SPACE_LOCAL && node->symbol->type->kind == TYPE_ARRAY;
}

static void follow_any_launch(struct ranges *ranges, const struct node *kernel)
{
    struct arena *arena = ranges->algebra.arena;
    for (int d = 0; d < MAX_RANK; d++) {
        ranges->grid[d][GRID_LOCAL_SIZE] =
            term_create(&ranges->algebra, range_of_launch_sizes)->poly;
        ranges_add_ids(ranges, d);
    }
    const struct node *parameters = routine_parameters(kernel);
    struct value *arguments = arena_alloc(arena, (node_count(parameters) + 1) * sizeof *arguments);
    for (size_t i = 0; i < node_count(parameters); i++) {
        if (declares_local_array(node_at(parameters, i)))
            arguments[i] = local_list_of(arena, node_at(parameters, i)->symbol, NULL);
    }
    ranges_call(ranges, kernel, arguments);
}

struct local_indices local_indices_find(struct arena *arena, const struct program *program,
                                        const struct node *kernel)
{
    if (!node_contains(kernel, declares_local_array))
        return (struct local_indices){0};
    struct finder finder = {0};
    struct ranges *ranges = &finder.ranges;
    ranges_start(ranges, arena, program,
                 (struct range_listener){.visit = note_unseen_uses,
                                         .access = note_access,
                                         .context = &finder,
                                         .trusts_code = true});
    follow_any_launch(ranges, kernel);
    finder.found.dimensions = dimensions_asked(ranges->queries, GRID_LOCAL_ID);
    finder.found.reads_group_size |= dimensions_asked(ranges->queries, GRID_LOCAL_SIZE) ||
                                     dimensions_asked(ranges->queries, GRID_GROUP_COUNT);
    finder.found.tests_global_id = dimensions_asked(ranges->tested_queries, GRID_GLOBAL_ID) ||
                                   dimensions_asked(ranges->tested_queries, GRID_GROUP_ID);
    return ranges->has_given_up ? (struct local_indices){0} : finder.found;
}
