// The names in formulas, their defaults, and the order in which a host can work them out.
#include "compiler/analysis/size_inference.h"

#include <math.h>

enum { USUAL_LENGTH = 64, USUAL_SIDE = 8, USUAL_ODD_SIZE = 3 };

// For each dimension of a launch, and last for a launch that has only one.
static const char *const item_names[] = {"columns", "rows", "layers", "items"};
static const char *const group_names[] = {"group_columns", "group_rows", "group_layers",
                                          "group_size"};

static const char shares_name[] = "shares";

struct size_name *size_name_add(struct sizing *sizing, const char *text, enum size_kind kind)
{
    struct size_name *name = arena_alloc(sizing->arena, sizeof *name);
    *name = (struct size_name){.name = text, .kind = kind, .type = &type_int};
    name->poly = term_create_input(&sizing->ranges->algebra, text, range_of_sizes);
    map_set(sizing->arena, &sizing->by_name, text, name);
    map_set_at(sizing->arena, &sizing->by_term, poly_latest(name->poly), name);
    return name;
}

struct size_name *size_name_make_up(struct sizing *sizing, const char *wanted, enum size_kind kind)
{
    struct size_name *name = map_get(&sizing->made_up, wanted);
    if (name)
        return name;
    name = size_name_add(sizing, sizing->fresh_name(sizing->context, wanted), kind);
    name->is_made_up = true;
    map_set(sizing->arena, &sizing->made_up, wanted, name);
    return name;
}

struct size_name *size_name_for_items(struct sizing *sizing, int rank, int dimension)
{
    return size_name_make_up(sizing, item_names[rank == 1 ? MAX_RANK : dimension], SIZE_SCALAR);
}

struct size_name *size_name_for_group(struct sizing *sizing, int rank, int dimension)
{
    static const int usual_sizes[MAX_RANK] = {64, 8, 4};
    struct size_name *name =
        size_name_make_up(sizing, group_names[rank == 1 ? MAX_RANK : dimension], SIZE_GROUP);
    name->value = name->value ? name->value : poly_constant(sizing->arena, usual_sizes[rank - 1]);
    return name;
}

struct size_name *size_name_for_shares(struct sizing *sizing)
{
    struct size_name *name = size_name_make_up(sizing, shares_name, SIZE_GROUP);
    name->value = poly_constant(sizing->arena, USUAL_SIDE);
    return name;
}

const struct poly *axis_name(struct sizing *sizing, const char *array, int rank, int axis)
{
    const char *query = query_name(query_for_axis(rank, axis));
    return size_name_make_up(sizing, arena_printf(sizing->arena, "%s_%s", array, query),
                             SIZE_SCALAR)
        ->poly;
}

struct size_name *sizing_name(struct sizing *sizing, const char *text)
{
    struct size_name *name = map_get(&sizing->by_name, text);
    if (!name && text_equal(text, shares_name))
        return size_name_for_shares(sizing);
    for (int rank = 1; rank <= MAX_RANK; rank++) {
        for (int d = 0; !name && d < rank; d++) {
            if (text_equal(text, item_names[rank == 1 ? MAX_RANK : d]))
                name = size_name_for_items(sizing, rank, d);
            else if (text_equal(text, group_names[rank == 1 ? MAX_RANK : d]))
                name = size_name_for_group(sizing, rank, d);
        }
    }
    return name;
}

struct size_name *sizing_name_of(const struct sizing *sizing, const struct term *term)
{
    return map_get_at(&sizing->by_term, term);
}

struct size_name *size_lone_name(const struct sizing *sizing, const struct poly *size)
{
    const struct term *term = poly_latest(size);
    return term && poly_equal(size, term->poly) ? sizing_name_of(sizing, term) : NULL;
}

// Adds the names that the formula has, and those in their defaults.
static void add_names(const struct sizing *sizing, const struct poly *size, struct list *names,
                      bool with_defaults)
{
    poly_foreach_term(term, size)
    {
        const struct size_name *name = sizing_name_of(sizing, term);
        if (!name) {
            add_names(sizing, term->dividend, names, with_defaults);
            add_names(sizing, term->divisor, names, with_defaults);
        } else if (name->kind != SIZE_CONSTANT && !list_contains(names, name)) {
            list_add(sizing->arena, names, name);
            add_names(sizing, with_defaults ? name->value : NULL, names, true);
        }
    }
}

struct size_name *size_take_as(struct sizing *sizing, const struct poly *value,
                               const struct poly *size)
{
    struct size_name *scalar = size_lone_name(sizing, value);
    struct list used = {0};
    add_names(sizing, size, &used, true);
    if (!scalar || !size || scalar->kind != SIZE_SCALAR || scalar->value || scalar->is_taken ||
        list_contains(&used, scalar))
        return NULL;
    scalar->value = size;
    return scalar;
}

struct size_name *size_equate(struct sizing *sizing, const struct poly *value,
                              const struct poly *size)
{
    struct size_name *scalar = size_take_as(sizing, value, size);
    if (!scalar || scalar->is_made_up)
        return scalar;
    scalar->doubt = DOUBT_TAKEN_AS;
    size_require(sizing, (struct size_condition){value, size, false, 0});
    return scalar;
}

struct ordering {
    struct sizing *sizing;
    struct list in_launches;
    bool has_inputs; // whose sizes are not fixed
};

// Whether the size is `factor * name + offset`, with the name written once, or `name / constant`.
static bool can_solve(struct sizing *sizing, const struct poly *size, const struct size_name *name)
{
    const struct term *quotient = poly_latest(size);
    if (poly_equal(size, quotient->poly) && poly_equal(quotient->dividend, name->poly))
        return !isnan(size_value(sizing, quotient->divisor)) && !size_has(sizing, size, SIZE_GROUP);
    int count = 0;
    poly_foreach_term(term, size) count +=
        term->poly == name->poly ? 1 : 2 * size_mentions(term->poly, poly_latest(name->poly));
    return count == 1;
}

static struct list undeclared_in(const struct sizing *sizing, const struct poly *size)
{
    struct list all = {0};
    struct list open = {0};
    add_names(sizing, size, &all, false);
    list_foreach (const struct size_name *name, &all) {
        if (!list_contains(&sizing->names, name))
            list_add(sizing->arena, &open, name);
    }
    return open;
}

static bool is_axis(const struct sizing *sizing, const struct size_name *name, bool of_input)
{
    list_foreach (const struct sized_buffer *buffer, &sizing->buffers) {
        for (int axis = 0; !buffer->is_open && axis < buffer->shape.rank; axis++) {
            if ((buffer->is_input || !of_input) &&
                poly_equal(buffer->shape.sizes[axis], name->poly))
                return true;
        }
    }
    return false;
}

static void declare(struct ordering *ordering, struct size_name *name, bool follows_inputs,
                    bool is_told)
{
    struct sizing *sizing = ordering->sizing;
    if (list_contains(&sizing->names, name))
        return;
    struct list needed = undeclared_in(sizing, name->value);
    list_foreach (struct size_name *other, &needed)
        declare(ordering, other, is_axis(sizing, other, false), is_axis(sizing, other, true));
    name->follows_inputs = follows_inputs && name->kind == SIZE_SCALAR;
    if (is_told)
        name->doubt = DOUBT_NONE;
    else if (name->kind == SIZE_SCALAR && !name->value && ordering->has_inputs)
        name->doubt = DOUBT_UNTOLD;
    list_add(sizing->arena, &sizing->names, name);
}

// Declares the names of one axis. Without `forces`, only if it has just one that is open.
static bool declare_axis(struct ordering *ordering, const struct poly *size, bool is_input,
                         bool forces)
{
    struct list open = undeclared_in(ordering->sizing, size);
    struct size_name *unknown = NULL;
    size_t scalars = 0;
    list_foreach (struct size_name *name, &open) {
        scalars += name->kind == SIZE_SCALAR;
        if (name->kind == SIZE_SCALAR && can_solve(ordering->sizing, size, name) &&
            (!unknown || list_contains(&ordering->in_launches, name)))
            unknown = name;
    }
    if (open.count == 0 || (!forces && (scalars > 1 || !unknown)))
        return false;
    list_foreach (struct size_name *name, &open) {
        if (name != unknown)
            declare(ordering, name, false, false);
    }
    if (unknown)
        declare(ordering, unknown, true, is_input);
    return true;
}

static bool declare_next(struct ordering *ordering, bool of_inputs, bool forces)
{
    list_foreach (const struct sized_buffer *buffer, &ordering->sizing->buffers) {
        for (int axis = 0; !buffer->is_open && axis < buffer->shape.rank; axis++) {
            if (buffer->is_input == of_inputs &&
                declare_axis(ordering, buffer->shape.sizes[axis], of_inputs, forces))
                return true;
        }
    }
    return false;
}

// The most that the conditions allow.
static long double highest_value(struct sizing *sizing, const struct size_name *name)
{
    struct arena *arena = sizing->arena;
    const struct term *term = poly_latest(name->poly);
    long double highest = type_highest(name->type);
    list_foreach (const struct size_condition *condition, &sizing->conditions) {
        const struct poly *spare = poly_add(arena, condition->limit, -1, condition->value);
        long double cost = -size_value(sizing, poly_coefficient(arena, spare, term));
        long double room =
            size_value(sizing, poly_substitute(arena, spare, term, poly_constant(arena, 0)));
        if (!condition->divides && cost > 0 && room >= cost)
            highest = fminl(highest, floorl(room / cost));
    }
    return highest;
}

// One that meets the conditions on it.
static long double usual_value(const struct ordering *ordering, const struct size_name *name)
{
    struct sizing *sizing = ordering->sizing;
    int rank = 1;
    list_foreach (const struct sized_buffer *buffer, &sizing->buffers)
        rank = buffer->shape.rank > rank ? buffer->shape.rank : rank;
    bool is_size = list_contains(&ordering->in_launches, name) || is_axis(sizing, name, false);
    long double value = !is_size ? 1 : rank > 1 ? USUAL_SIDE : USUAL_LENGTH;
    list_foreach (const struct size_condition *condition, &sizing->conditions) {
        long double divisor = size_value(sizing, condition->limit);
        const struct poly *spare = poly_add(sizing->arena, condition->limit, -1, condition->value);
        if (!condition->divides)
            value =
                fmaxl(value, size_value(sizing, poly_add(sizing->arena, name->poly, -1, spare)));
        if (!condition->divides || !poly_equal(condition->value, name->poly) || !(divisor >= 1))
            continue;
        if (condition->remainder != 0)
            return USUAL_ODD_SIZE;
        value = ceill(fmaxl(value, USUAL_LENGTH) / divisor) * divisor;
    }
    return fminl(value, highest_value(sizing, name));
}

static void declare_all_in(struct ordering *ordering, const struct poly *size)
{
    struct list open = undeclared_in(ordering->sizing, size);
    list_foreach (struct size_name *name, &open)
        declare(ordering, name, false, false);
}

static void declare_the_rest(struct ordering *ordering)
{
    struct sizing *sizing = ordering->sizing;
    list_foreach (struct size_name *name, &ordering->in_launches)
        declare(ordering, name, false, false);
    list_foreach (const struct sized_buffer *buffer, &sizing->buffers)
        for (int axis = 0; axis < buffer->shape.rank; axis++)
            declare_all_in(ordering, buffer->shape.sizes[axis]);
    list_foreach (const struct size_condition *condition, &sizing->conditions) {
        declare_all_in(ordering, condition->value);
        declare_all_in(ordering, condition->limit);
    }
    list_foreach (const struct sized_launch *launch, &sizing->launches) {
        const struct node *parameters = routine_parameters(launch->kernel);
        for (size_t i = 0; i < node_count(parameters); i++) {
            const struct size_name *scalar =
                map_get(&sizing->by_name, node_at(parameters, i)->symbol->name);
            declare_all_in(ordering, launch->arguments[i]);
            declare_all_in(ordering, scalar && scalar->value ? scalar->poly : NULL);
        }
    }
}

void sizing_order_names(struct sizing *sizing)
{
    struct ordering ordering = {.sizing = sizing};
    list_foreach (const struct sized_launch *launch, &sizing->launches) {
        for (int d = 0; d < launch->items.rank; d++) {
            add_names(sizing, launch->items.sizes[d], &ordering.in_launches, false);
            add_names(sizing, launch->group.sizes[d], &ordering.in_launches, false);
        }
    }
    list_foreach (const struct sized_buffer *buffer, &sizing->buffers)
        ordering.has_inputs |=
            buffer->is_input && isnan(size_value(sizing, size_volume(sizing, &buffer->shape)));
    while (declare_next(&ordering, true, false) || declare_next(&ordering, true, true) ||
           declare_next(&ordering, false, false) || declare_next(&ordering, false, true))
        continue;
    declare_the_rest(&ordering);
    list_foreach (struct size_name *name, &sizing->names)
        name->value =
            name->value ? name->value : poly_constant(sizing->arena, usual_value(&ordering, name));
}
