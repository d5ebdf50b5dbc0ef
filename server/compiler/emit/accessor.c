// The definition of one accessor. lang/layout.h says where the fields are.
#include "compiler/emit/planes.h"

// A number or a vector within what is moved.
struct leaf {
    const struct type *type;
    size_t offset;    // in the element, where every index into the record's arrays is 0
    const char *path; // from the value that is moved: ".position", or empty
};

struct definition {
    struct printer *printer;
    struct arena *arena;
    enum layout layout;
    enum space space;
    const char *type;        // of the value
    const char *index_terms; // the bytes that the indices into the record's arrays add, or null
    struct list leaves;      // by offset
    size_t index_count;
    const char *planes, *pitch, *index, *value;
};

// No name may hide the record's.
static const char *local_name(const struct definition *definition, const char *name)
{
    return text_equal(name, definition->type) ? arena_printf(definition->arena, "%s_", name) : name;
}

static void add_leaves(struct definition *definition, const struct type *type, size_t offset,
                       const char *path)
{
    struct arena *arena = definition->arena;
    if (type->kind != TYPE_RECORD) {
        struct leaf *leaf = arena_alloc(arena, sizeof *leaf);
        *leaf = (struct leaf){type, offset, path};
        list_add(arena, &definition->leaves, leaf);
        return;
    }
    node_foreach (const struct node *declaration, record_fields(type->record->definition)) {
        const struct symbol *field = declaration->symbol;
        struct items held = field_items(field);
        for (size_t position = 0; position < held.count; position++) {
            const char *indices = "";
            size_t rest = position;
            for (int axis = held.rank - 1; axis >= 0; axis--) {
                indices = arena_printf(arena, "[%zu]%s", rest % (size_t)held.sizes[axis], indices);
                rest /= (size_t)held.sizes[axis];
            }
            add_leaves(definition, held.type,
                       offset + field->offset + position * type_size(held.type),
                       arena_printf(arena, "%s.%s%s", path, field->code_name, indices));
        }
    }
}

// Declares a parameter for each index into the record's arrays. Returns the place's offset.
static size_t add_index_parameters(struct definition *definition, const struct node *place)
{
    if (place->kind == NODE_ELEMENT)
        return 0;
    size_t offset = add_index_parameters(definition, access_base(place)) + place->member->offset;
    for (size_t i = ACCESS_INDICES; i < node_count(place); i++) {
        size_t stride = type_size(place->type);
        for (size_t axis = i; axis + 1 < node_count(place); axis++)
            stride *= (size_t)node_at(place->member->fixed_shape, axis)->value;
        const char *name = local_name(
            definition, arena_printf(definition->arena, "k%zu", definition->index_count++));
        write_format(definition->printer->out, ", %s %s",
                     type_spelling(definition->printer, &type_long), name);
        definition->index_terms =
            arena_printf(definition->arena, "%s + %zu * %s",
                         definition->index_terms ? definition->index_terms : "", stride, name);
    }
    return offset;
}

// "(float *)(planes + 16 * pitch + 16 * i + 4)", with the qualifier of its memory.
static const char *address_of(const struct definition *definition, const struct type *type,
                              size_t offset, bool is_written)
{
    struct arena *arena = definition->arena;
    size_t piece = layout_piece_size(definition->layout, type);
    const char *plane = "";
    const char *within = "";
    if (definition->index_terms) {
        const char *at = arena_printf(arena, "(%zu%s)", offset, definition->index_terms);
        bool is_shared = piece > type_size(type);
        plane = arena_printf(arena, " + %s%s * %s", at, is_shared ? " / 16 * 16" : "",
                             definition->pitch);
        within = is_shared ? arena_printf(arena, " + %s %% 16", at) : "";
    } else {
        if (offset >= piece)
            plane = arena_printf(arena, " + %zu * %s", offset / piece * piece, definition->pitch);
        if (offset % piece > 0)
            within = arena_printf(arena, " + %zu", offset % piece);
    }
    const struct printer *printer = definition->printer;
    return arena_printf(
        arena, "(%s)(%s%s + %zu * %s%s)",
        pointer_spelling(printer, stored_spelling(printer, type), definition->space, is_written),
        definition->planes, plane, piece, definition->index, within);
}

static const struct leaf *leaf_at(const struct definition *definition, size_t position)
{
    return definition->leaves.items[position];
}

// The position after the last leaf that is in the same 16 bytes as this one.
static size_t piece_end(const struct definition *definition, size_t first)
{
    size_t end = first + 1;
    while (end < definition->leaves.count && leaf_at(definition, end)->offset / PIECE_BYTES ==
                                                 leaf_at(definition, first)->offset / PIECE_BYTES)
        end++;
    return end;
}

static const struct type *stored_lane(const struct leaf *leaf)
{
    return leaf->type == &type_bool ? &type_uchar : type_lane(leaf->type);
}

// The vector of 16 bytes with the leaf's lanes.
static const struct type *piece_type(const struct leaf *leaf)
{
    return type_vector(stored_lane(leaf), PIECE_BYTES / (int)type_size(stored_lane(leaf)));
}

// Picks the leaf out of a piece that was loaded as `type`.
static const char *lanes_of(const struct definition *definition, const struct leaf *leaf,
                            const char *piece, const struct type *type)
{
    struct arena *arena = definition->arena;
    const struct language *language = language_of(definition->printer);
    const struct type *wanted = piece_type(leaf);
    if (wanted != type)
        piece = arena_printf(
            arena, "%s(%s)",
            affixed_spelling(definition->printer, language->reinterpretation, wanted), piece);
    size_t first = leaf->offset % PIECE_BYTES / type_size(stored_lane(leaf));
    const char *names =
        arena_printf(arena, "s%.*s", type_lanes(leaf->type), &"0123456789abcdef"[first]);
    return arena_printf(arena, "%s%s", piece,
                        language->spell_lanes(arena, names, wanted->lanes, false));
}

static bool can_move_piece(const struct definition *definition, const struct leaf *leaf)
{
    return definition->layout == LAYOUT_SOA16 && !definition->index_terms &&
           type_size(leaf->type) < PIECE_BYTES;
}

static const char *piece_address(const struct definition *definition, const struct leaf *leaf,
                                 bool is_written)
{
    return address_of(definition, piece_type(leaf), leaf->offset / PIECE_BYTES * PIECE_BYTES,
                      is_written);
}

static void print_load(const struct definition *definition, const struct node *place)
{
    struct writer *out = definition->printer->out;
    bool is_record = place->type->kind == TYPE_RECORD;
    if (is_record)
        write_format(out, "%s %s;\n", definition->type, definition->value);
    const char *piece = NULL;
    const struct type *type = NULL;
    for (size_t i = 0, end = 0; i < definition->leaves.count; i++) {
        const struct leaf *leaf = leaf_at(definition, i);
        bool is_in_piece = can_move_piece(definition, leaf);
        if (is_in_piece && i >= end) {
            end = piece_end(definition, i);
            type = piece_type(leaf);
            piece = local_name(definition, arena_printf(definition->arena, "piece%zu",
                                                        leaf->offset / PIECE_BYTES));
            write_format(out, "const %s %s = *%s;\n", type_spelling(definition->printer, type),
                         piece, piece_address(definition, leaf, false));
        }
        if (is_record)
            write_format(out, "%s%s = ", definition->value, leaf->path);
        write_format(out, "%s%s%s;\n", is_record ? "" : "return ", is_in_piece ? "" : "*",
                     is_in_piece ? lanes_of(definition, leaf, piece, type)
                                 : address_of(definition, leaf->type, leaf->offset, false));
    }
    if (is_record)
        write_format(out, "return %s;\n", definition->value);
}

// Whether the leaves of a piece make up one vector: their lanes have one width, and fill it.
static bool fill_one_vector(const struct definition *definition, size_t first, size_t end)
{
    size_t width = type_size(stored_lane(leaf_at(definition, first)));
    size_t bytes = 0;
    for (size_t i = first; i < end; i++) {
        const struct leaf *leaf = leaf_at(definition, i);
        bytes += type_size(stored_lane(leaf)) == width ? width * (size_t)type_lanes(leaf->type) : 0;
    }
    return bytes == PIECE_BYTES;
}

static void print_piece_store(const struct definition *definition, size_t first, size_t end)
{
    const struct printer *printer = definition->printer;
    struct writer *out = printer->out;
    const struct leaf *leader = leaf_at(definition, first);
    write_format(out, "*%s =\n", piece_address(definition, leader, true));
    write_format(
        out, "    %s(",
        affixed_spelling(printer, language_of(printer)->vector_literal, piece_type(leader)));
    for (size_t i = first; i < end; i++) {
        const struct leaf *leaf = leaf_at(definition, i);
        write_text(out, i > first ? ", " : "");
        if (stored_lane(leaf) == stored_lane(leader))
            write_format(out, "%s%s", definition->value, leaf->path);
        else
            write_format(out, "%s(%s%s)",
                         affixed_spelling(printer, language_of(printer)->reinterpretation,
                                          type_vector(stored_lane(leader), type_lanes(leaf->type))),
                         definition->value, leaf->path);
    }
    write_text(out, ");\n");
}

// Nothing is written but the value's own bytes, since the rest may be another work-item's.
static void print_store(const struct definition *definition)
{
    for (size_t i = 0; i < definition->leaves.count;) {
        const struct leaf *leaf = leaf_at(definition, i);
        size_t end = piece_end(definition, i);
        if (can_move_piece(definition, leaf) && fill_one_vector(definition, i, end)) {
            print_piece_store(definition, i, end);
            i = end;
            continue;
        }
        write_format(definition->printer->out, "*%s = %s%s;\n",
                     address_of(definition, leaf->type, leaf->offset, true), definition->value,
                     leaf->path);
        i++;
    }
}

// A record has no one address, so that of its first number stands for it.
static void print_address_probe(const struct definition *definition,
                                const struct accessor *accessor)
{
    const struct leaf *first = leaf_at(definition, 0);
    size_t bytes = definition->space != SPACE_PRIVATE ? type_size(accessor->place->type) : 0;
    bool is_store = accessor->access == ACCESS_STORE;
    write_format(definition->printer->out, "bcl_at_%s(" PROBE_NAME ", bcl_site, %s, %zu, %zu);\n",
                 space_name(definition->space),
                 address_of(definition, first->type, first->offset, false), is_store ? 0 : bytes,
                 is_store ? bytes : 0);
}

static void print_accessor_signature(struct definition *definition, const struct accessor *accessor)
{
    struct printer *printer = definition->printer;
    bool is_store = accessor->access == ACCESS_STORE;
    if (accessor->access == ACCESS_ADDRESS)
        write_text(printer->out,
                   pointer_spelling(printer, definition->type, definition->space, true));
    else
        write_format(printer->out, "%s ",
                     is_store && !accessor->gives_value ? "void" : definition->type);
    // A trace takes the address of what it only reads.
    bool is_written = is_store || (accessor->access == ACCESS_ADDRESS && !printer->is_traced);
    const char *byte = type_spelling(printer, &type_char);
    const char *count = type_spelling(printer, &type_long);
    write_format(printer->out, "%s(%s%s, %s %s, %s %s", accessor->name,
                 pointer_spelling(printer, byte, definition->space, is_written), definition->planes,
                 count, definition->pitch, count, definition->index);
    size_t offset = add_index_parameters(definition, accessor->place);
    add_leaves(definition, accessor->place->type, offset, "");
    if (is_store)
        write_format(printer->out, ", %s %s", definition->type, definition->value);
    if (accessor->is_traced)
        write_format(printer->out, ", %s, int bcl_site", probe_parameter(printer));
    write_text(printer->out, ")\n");
}

void print_accessor(struct printer *printer, const struct accessor *accessor)
{
    struct writer *out = printer->out;
    const struct symbol *array = access_base(layout_split_element(accessor->place))->symbol;
    struct definition definition = {.printer = printer,
                                    .arena = out->arena,
                                    .layout = array->layout,
                                    .space = array->space,
                                    .type = stored_spelling(printer, accessor->place->type)};
    definition.planes = local_name(&definition, "planes");
    definition.pitch = local_name(&definition, "pitch");
    definition.index = local_name(&definition, "i");
    definition.value = local_name(&definition, "value");
    print_accessor_signature(&definition, accessor);
    write_text(out, "{\n");
    out->indent++;
    // Without a pitch in any address, compilers would warn of it.
    const struct leaf *first = leaf_at(&definition, 0);
    const struct leaf *last = leaf_at(&definition, definition.leaves.count - 1);
    if (!definition.index_terms && last->offset < layout_piece_size(array->layout, last->type))
        write_format(out, "(void)%s; // this is the first plane\n", definition.pitch);
    if (accessor->is_traced)
        print_address_probe(&definition, accessor);
    if (accessor->access == ACCESS_LOAD)
        print_load(&definition, accessor->place);
    else if (accessor->access == ACCESS_STORE)
        print_store(&definition);
    else
        write_format(out, "return %s;\n",
                     address_of(&definition, first->type, first->offset, true));
    if (accessor->gives_value)
        write_format(out, "return %s;\n", definition.value);
    out->indent--;
    write_text(out, "}\n");
}
