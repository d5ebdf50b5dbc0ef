// The calls of accessors, and which ones the code needs.
#include "compiler/emit/planes.h"

// "Particle.position.x"
static void add_path(struct buffer *out, const struct node *place)
{
    if (place->kind == NODE_ELEMENT) {
        buffer_add_text(out, place->type->record->code_name);
        return;
    }
    add_path(out, access_base(place));
    buffer_printf(out, ".%s", place->member->code_name);
}

// Drivers put the names of functions into assembly text, so they are ASCII.
static const char *unique_name(struct arena *arena, const struct accessors *accessors,
                               const char *wanted_name)
{
    struct buffer letters = {0};
    for (; *wanted_name; wanted_name++) {
        if ((unsigned char)*wanted_name < 0x80)
            buffer_add(&letters, *wanted_name == '.' ? "_" : wanted_name, 1);
    }
    const char *name = buffer_move(&letters, arena);
    while (map_get(&accessors->by_name, name))
        name = arena_printf(arena, "%s_%zu", name, accessors->all.count);
    return name;
}

static const char *name_of(struct printer *printer, struct accessor wanted)
{
    static const char *const verbs[] = {
        [ACCESS_LOAD] = "load", [ACCESS_STORE] = "store", [ACCESS_ADDRESS] = "at"};
    struct arena *arena = printer->out->arena;
    struct accessors *accessors = printer->accessors;
    const struct symbol *array = access_base(layout_split_element(wanted.place))->symbol;
    struct buffer text = {0};
    buffer_printf(&text, "bcl_%s_%s_", layout_name(array->layout), verbs[wanted.access]);
    add_path(&text, wanted.place);
    const char *wanted_name = buffer_move(&text, arena);
    const char *key = arena_printf(arena, "%s %d %d %d", wanted_name, array->space,
                                   wanted.gives_value, wanted.is_traced);
    struct accessor *accessor = map_get(&accessors->by_key, key);
    if (!accessor) {
        accessor = arena_alloc(arena, sizeof *accessor);
        *accessor = wanted;
        accessor->name = unique_name(arena, accessors, wanted_name);
        map_set(arena, &accessors->by_key, key, accessor);
        map_set(arena, &accessors->by_name, accessor->name, accessor);
        list_add(arena, &accessors->all, accessor);
    }
    return accessor->name;
}

// The array, its pitch, the element's index, and then those into the record's own arrays.
static void print_position(struct printer *printer, const struct node *place)
{
    if (place->kind == NODE_ELEMENT) {
        print_expression(printer, access_base(place), PRECEDENCE_ANY);
        write_text(printer->out, ", ");
        print_expression(printer, element_pitch(place), PRECEDENCE_ANY);
        write_text(printer->out, ", ");
        print_stored_value(printer, element_index(place));
        return;
    }
    print_position(printer, access_base(place));
    write_text(printer->out, node_count(place) > 1 ? ", " : "");
    print_operands(printer, place, ACCESS_INDICES);
}

// Only a store has an `assignment`.
static void print_accessor_call(struct printer *printer, enum access access,
                                const struct node *place, const struct node *assignment)
{
    struct accessor wanted = {.access = access,
                              .place = place,
                              .gives_value = assignment && assignment->is_value,
                              .is_traced = place->site != NULL};
    write_format(printer->out, "%s(", name_of(printer, wanted));
    print_position(printer, place);
    if (assignment) {
        write_text(printer->out, ", ");
        print_stored_value(printer, assign_value(assignment));
    }
    if (place->site)
        write_format(printer->out, ", " PROBE_NAME ", %zu", place->site->number);
    write_text(printer->out, ")");
}

bool print_split_access(struct printer *printer, const struct node *place, bool is_lvalue)
{
    if (is_on_host(printer) || !layout_split_element(place))
        return false;
    write_text(printer->out, is_lvalue ? "(*" : "");
    print_accessor_call(printer, is_lvalue ? ACCESS_ADDRESS : ACCESS_LOAD, place, NULL);
    write_text(printer->out, is_lvalue ? ")" : "");
    return true;
}

bool print_split_assignment(struct printer *printer, const struct node *assignment)
{
    const struct node *target = assign_target(assignment);
    if (is_on_host(printer) || assignment->op != OP_NONE || !layout_split_element(target))
        return false;
    print_accessor_call(printer, ACCESS_STORE, target, assignment);
    return true;
}

void print_accessors(struct printer *printer, const struct node *routines)
{
    // Whether a place is read or changed shows only in printing it, so the code is printed twice.
    struct writer draft = {.arena = printer->out->arena};
    struct printer draft_printer = *printer;
    draft_printer.out = &draft;
    node_foreach (const struct node *routine, routines)
        print_routine(&draft_printer, routine);
    writer_finish(&draft);

    const struct list *all = &printer->accessors->all;
    if (all->count > 0)
        write_text(printer->out,
                   "\n// An array of records lies in planes, each with room for `pitch` elements. "
                   "In soa a plane\n// holds one field of every record, and in soa16 it holds 16 "
                   "bytes of each.\n");
    for (size_t i = 0; i < all->count; i++) {
        write_text(printer->out, i > 0 ? "\n" : "");
        print_accessor(printer, all->items[i]);
    }
}
