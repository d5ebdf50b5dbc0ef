// Follows a kernel, and lists the uses of its arrays. A global id is `group id * group size + local
// id` here, so that both ways of writing it are one.
#include "compiler/analysis/size_inference.h"

#include "compiler/analysis/range_walk.h"
#include "compiler/lang/place.h"

enum { MAX_USES = 4000 };

static bool is_shared_memory(const struct symbol *array)
{
    return array && array->space != SPACE_PRIVATE &&
           (array->role == ROLE_ARGUMENT || array->space == SPACE_LOCAL);
}

static struct use *add_use(struct footprint *footprint, const struct symbol *array, bool is_read)
{
    const struct ranges *ranges = footprint->sizing->ranges;
    struct use *use = arena_alloc(footprint->sizing->arena, sizeof *use);
    *use = (struct use){
        .array = array,
        .rank = 1,
        .facts = ranges->path.facts,
        .is_read = is_read,
        .tests_local_id =
            dimensions_asked(ranges->path.guarding_queries | ranges->jump_queries, GRID_LOCAL_ID),
    };
    footprint->is_partial |= footprint->uses.count == MAX_USES;
    if (is_shared_memory(array) && footprint->uses.count < MAX_USES)
        list_add(footprint->sizing->arena, &footprint->uses, use);
    return use;
}

// Any index of a run of elements.
static const struct poly *within_run(struct sizing *sizing, const struct poly *first,
                                     const struct poly *count)
{
    if (!count || poly_value(count) <= 1)
        return count ? first : NULL;
    struct term *term = term_create(&sizing->ranges->algebra, (struct range){0, INT32_MAX});
    term_confine(sizing->arena, term, NULL, poly_scale(sizing->arena, count, 1, -1), NULL);
    return poly_add(sizing->arena, first, 1, term->poly);
}

static const struct poly *in_elements(struct sizing *sizing, const struct poly *offset,
                                      struct recast recast)
{
    return recast.parts > 0
               ? size_quotient(sizing, offset, poly_constant(sizing->arena, recast.parts))
               : offset;
}

static void note_access(void *context, const struct access *access)
{
    struct footprint *footprint = context;
    struct sizing *sizing = footprint->sizing;
    const struct node *assignment = access->assignment;
    if (access->is_in_address)
        return;
    struct use *use = add_use(footprint, access->array, !assignment || assignment->op != OP_NONE);
    if (access_base(access->place)->type->kind == TYPE_POINTER) {
        footprint->is_partial |= !access->array && place_space(access->place) == SPACE_GLOBAL;
        use->indices[0] = in_elements(
            sizing,
            within_run(sizing, access->offset, poly_constant(sizing->arena, access->recast.width)),
            access->recast);
        return;
    }
    use->rank = access->rank;
    memcpy(use->indices, access->indices, sizeof use->indices);
    memcpy(use->sizes, access->sizes, sizeof use->sizes);
}

static void note_image_call(struct footprint *footprint, const struct node *call,
                            const struct value arguments[3])
{
    const struct symbol *image = arguments[0].extent->array;
    bool is_read = text_equal(call->builtin->name, "read_image");
    if (!is_read && !text_equal(call->builtin->name, "write_image")) {
        list_add(footprint->sizing->arena, &footprint->measured_images, image);
        return;
    }
    struct use *use = add_use(footprint, image, is_read);
    use->rank = image->type->rank;
    for (int axis = 0; axis < use->rank; axis++)
        use->indices[axis] = lane_of(arguments[is_read ? 2 : 1], use->rank - 1 - axis);
}

// The elements that a built-in function reaches through its pointer at `position`.
static const struct poly *index_in_call(struct sizing *sizing, const struct node *call,
                                        const struct value arguments[3], size_t position)
{
    struct arena *arena = sizing->arena;
    const char *name = call->builtin->name;
    struct value pointer = arguments[position];
    const struct poly *width =
        poly_constant(arena, pointer.recast.width > 0 ? pointer.recast.width : 1);
    const struct poly *first = pointer.offset;
    if (text_starts_with(name, "vload") || text_starts_with(name, "vstore")) {
        const struct node *vector = position == 1 ? call : call_argument(call, 0);
        width = poly_scale(arena, width, type_lanes(vector->type), 0);
        first =
            poly_add(arena, first, 1, poly_multiply(arena, arguments[position - 1].number, width));
    } else if (call->builtin->rule == RULE_GROUP_COPY) {
        width = node_count(call) == 3 ? poly_multiply(arena, width, arguments[2].number) : NULL;
    }
    return in_elements(sizing, within_run(sizing, first, width), pointer.recast);
}

static void note_call(void *context, const struct node *call, const struct value arguments[3])
{
    struct footprint *footprint = context;
    if (arguments[0].extent && arguments[0].extent->array->type->kind == TYPE_IMAGE)
        note_image_call(footprint, call, arguments);
    for (size_t i = 0; i < 3 && call->builtin->rule != RULE_GLOBAL; i++) {
        bool is_read =
            call->builtin->rule == RULE_ATOMIC || !call->overload->parameters[i].is_written;
        if (arguments[i].pointee)
            add_use(footprint, arguments[i].pointee, is_read)->indices[0] =
                index_in_call(footprint->sizing, call, arguments, i);
    }
}

static void note_node(void *context, const struct node *node)
{
    struct footprint *footprint = context;
    footprint->has_local_memory |= node->kind == NODE_ARRAY && node->symbol->space == SPACE_LOCAL;
    if (node->kind != NODE_RAW)
        return;
    footprint->is_partial |= node->text && strstr(node->text, "_id");
    node_foreach (const struct node *name, node) {
        if (name->type->kind == TYPE_ARRAY || name->type->kind == TYPE_IMAGE)
            add_use(footprint, name->symbol, true);
        else if (name->type->kind == TYPE_POINTER &&
                 path_value(footprint->sizing->ranges, name->symbol))
            add_use(footprint, path_value(footprint->sizing->ranges, name->symbol)->pointee, true);
    }
}

// A position that is not `n - 1` is taken to be below it.
static const struct fact *note_comparison(void *context, const struct poly *difference)
{
    struct footprint *footprint = context;
    struct sizing *sizing = footprint->sizing;
    const struct term *term = varying_term(difference);
    if (!term)
        return NULL;
    enum order slope = size_sign(sizing, poly_coefficient(sizing->arena, difference, term));
    const struct poly *margin =
        poly_scale(sizing->arena, difference, slope == ORDER_LESS ? 1 : -1, 0);
    list_add(sizing->arena, &footprint->comparisons, margin);
    bool is_last = margin && poly_factor(margin, &(struct monomial){0}) == -1 &&
                   size_sign(sizing, fixed_part(sizing, margin)) == ORDER_MORE;
    return is_last ? fact_add(sizing->arena, poly_scale(sizing->arena, margin, 1, -1), NULL) : NULL;
}

static const struct term *new_id(struct sizing *sizing, const struct poly *count)
{
    struct term *id = term_create(&sizing->ranges->algebra, (struct range){0, INT32_MAX});
    id->is_counter = true;
    term_confine(sizing->arena, id, NULL, poly_scale(sizing->arena, count, 1, -1), NULL);
    return id;
}

static const struct poly *new_count(struct sizing *sizing)
{
    const char *name = arena_printf(sizing->arena, "#%zu", sizing->by_term.count);
    return size_name_add(sizing, name, SIZE_GROUP_COUNT)->poly;
}

static struct dimension start_dimension(struct sizing *sizing, int d, const struct poly *group_size)
{
    struct arena *arena = sizing->arena;
    const struct poly **grid = sizing->ranges->grid[d];
    const struct poly *size = group_size ? group_size : new_count(sizing);
    const struct poly *count = new_count(sizing);
    const struct term *group_id = new_id(sizing, count);
    const struct term *local_id = new_id(sizing, size);
    grid[GRID_OFFSET] = poly_constant(arena, 0);
    grid[GRID_GROUP_ID] = group_id->poly;
    grid[GRID_LOCAL_ID] = poly_value(size) == 1 ? grid[GRID_OFFSET] : local_id->poly;
    grid[GRID_LOCAL_SIZE] = size;
    grid[GRID_GROUP_COUNT] = count;
    grid[GRID_GLOBAL_SIZE] = poly_multiply(arena, size, count);
    grid[GRID_GLOBAL_ID] =
        poly_add(arena, poly_multiply(arena, size, group_id->poly), 1, grid[GRID_LOCAL_ID]);
    return (struct dimension){group_id, local_id, poly_latest(count), .group_size = size};
}

static struct value image_value(struct sizing *sizing, const struct symbol *image)
{
    struct extent *extent = arena_alloc(sizing->arena, sizeof *extent);
    extent->array = image;
    for (int axis = 0; axis < image->type->rank; axis++)
        extent->sizes[query_for_axis(image->type->rank, axis)] =
            axis_name(sizing, image->name, image->type->rank, axis);
    return (struct value){.extent = extent};
}

static const struct poly *part_name(struct sizing *sizing, const struct symbol *whole,
                                    const char *part, const struct type *type)
{
    struct size_name *name = size_name_make_up(
        sizing, arena_printf(sizing->arena, "%s_%s", whole->name, part), SIZE_SCALAR);
    name->type = type;
    name->is_made_up = false;
    return name->poly;
}

static struct value record_value(struct sizing *sizing, const struct symbol *record)
{
    struct map *fields = arena_alloc(sizing->arena, sizeof *fields);
    node_foreach (const struct node *field, record_fields(record->type->record->definition)) {
        if (field->kind == NODE_DECLARE && field->symbol->type->kind == TYPE_INTEGER)
            map_set_at(sizing->arena, fields, field->symbol,
                       part_name(sizing, record, field->symbol->name, field->symbol->type));
    }
    return (struct value){.fields = fields};
}

static struct value vector_value(struct sizing *sizing, const struct symbol *vector)
{
    const struct poly **lanes = arena_alloc(sizing->arena, MAX_FOLLOWED_LANES * sizeof(void *));
    for (int i = 0; i < vector->type->lanes; i++)
        lanes[i] = part_name(sizing, vector, (char[]){"xyzw"[i], 0}, vector->type->element);
    return (struct value){.lanes = lanes};
}

static struct value parameter_value(struct sizing *sizing, const struct symbol *parameter)
{
    const struct type *type = parameter->type;
    if (type->kind == TYPE_ARRAY)
        return local_list_of(sizing->arena, parameter, NULL);
    if (type->kind == TYPE_IMAGE)
        return image_value(sizing, parameter);
    if (type->kind == TYPE_RECORD)
        return record_value(sizing, parameter);
    if (type_lane(type)->kind != TYPE_INTEGER || type_lanes(type) > MAX_FOLLOWED_LANES)
        return (struct value){0};
    if (type->kind == TYPE_VECTOR)
        return vector_value(sizing, parameter);
    struct size_name *name = map_get(&sizing->by_name, parameter->name);
    if (!name) {
        name = size_name_add(sizing, parameter->name, SIZE_SCALAR);
        name->type = type;
    }
    if (name->is_position)
        return (struct value){.number =
                                  term_create(&sizing->ranges->algebra, range_of_sizes)->poly};
    return (struct value){.number = name->poly};
}

// Whether an id counts down from the scalar, as in `(h - 1 - y) * w`.
static bool is_mirror(const struct footprint *footprint, const struct poly *index,
                      const struct term *scalar)
{
    struct arena *arena = footprint->sizing->arena;
    const struct poly *down = poly_scale(arena, poly_coefficient(arena, index, scalar), -1, 0);
    bool found = false;
    for (int d = 0; poly_mentions(index, scalar) && d < MAX_RANK; d++) {
        const struct dimension *dimension = &footprint->dimensions[d];
        found |= poly_equal(poly_coefficient(arena, index, dimension->group_id), down) ||
                 poly_equal(poly_coefficient(arena, index, dimension->local_id), down);
    }
    return found;
}

// Whether the scalar is a stride, or a limit from above.
static bool measures(const struct footprint *footprint, const struct term *scalar)
{
    struct sizing *sizing = footprint->sizing;
    bool found = false;
    list_foreach (const struct use *use, &footprint->uses) {
        found |= varying_term(poly_coefficient(sizing->arena, use->indices[0], scalar)) != NULL ||
                 is_mirror(footprint, use->indices[0], scalar);
        for (const struct fact *fact = use->facts; fact && !found; fact = fact->next)
            found = varying_term(fact->poly) &&
                    size_sign(sizing, poly_coefficient(sizing->arena, fact->poly, scalar)) ==
                        ORDER_MORE;
    }
    return found;
}

bool mark_positions(const struct footprint *footprint)
{
    struct sizing *sizing = footprint->sizing;
    struct list seen = {0};
    bool found = false;
    list_foreach (const struct use *use, &footprint->uses) {
        const struct poly *start = fixed_part(sizing, use->indices[0]);
        poly_foreach_term(term, start)
        {
            struct size_name *name = sizing_name_of(sizing, term);
            if (!name || name->kind != SIZE_SCALAR || name->is_taken ||
                list_contains(&seen, name) ||
                !size_has(sizing, poly_coefficient(sizing->arena, start, term), SIZE_SCALAR))
                continue;
            list_add(sizing->arena, &seen, name);
            name->is_position = !measures(footprint, term);
            found |= name->is_position;
        }
    }
    return found;
}

void declare_parameters(struct sizing *sizing, const struct node *kernel)
{
    node_foreach (const struct node *declaration, routine_parameters(kernel)) {
        const struct symbol *parameter = declaration->symbol;
        if (!parameter_value(sizing, parameter).extent || parameter->space == SPACE_LOCAL ||
            sizing_buffer(sizing, parameter->name))
            continue;
        struct sized_buffer *buffer = arena_alloc(sizing->arena, sizeof *buffer);
        buffer->name = parameter->name;
        list_add(sizing->arena, &sizing->buffers, buffer);
    }
}

struct footprint footprint_find(struct sizing *sizing, struct sized_launch *launch,
                                const struct poly *const group[MAX_RANK])
{
    struct ranges *ranges = sizing->ranges;
    struct footprint footprint = {.sizing = sizing, .launch = launch};
    for (int d = 0; d < MAX_RANK; d++)
        footprint.dimensions[d] = start_dimension(sizing, d, group[d]);
    const struct node *parameters = routine_parameters(launch->kernel);
    struct value *arguments =
        arena_alloc(sizing->arena, (node_count(parameters) + 1) * sizeof *arguments);
    for (size_t i = 0; i < node_count(parameters); i++) {
        arguments[i] = parameter_value(sizing, node_at(parameters, i)->symbol);
        if (arguments[i].number && launch->arguments[i])
            arguments[i].number = launch->arguments[i];
        footprint.has_local_memory |= node_at(parameters, i)->symbol->space == SPACE_LOCAL;
    }
    struct range_listener quiet = ranges->listener;
    ranges->listener = (struct range_listener){.visit = note_node,
                                               .access = note_access,
                                               .call = note_call,
                                               .comparison = note_comparison,
                                               .context = &footprint,
                                               .trusts_code = true,
                                               .reads_intent = true};
    ranges->steps = ranges->queries = 0;
    ranges_call(ranges, launch->kernel, arguments);
    ranges->listener = quiet;
    footprint.queries = ranges->queries;
    footprint.is_partial |= ranges->has_given_up;
    ranges->has_given_up = false;
    ranges->steps = 0;
    return footprint;
}

bool footprint_asks(const struct footprint *footprint, enum grid_query query, int dimension)
{
    return dimensions_asked(footprint->queries, query) & 1U << dimension;
}

int dimension_of(const struct footprint *footprint, const struct poly *poly)
{
    int found = -1;
    for (int d = 0; d < MAX_RANK; d++) {
        if (poly_mentions(poly, footprint->dimensions[d].group_id))
            found = found < 0 ? d : MAX_RANK;
    }
    return found;
}
