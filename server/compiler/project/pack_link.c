// Links a project with its packs: loads those that it carries, and adds the functions, records and
// raw text that their blocks need, under names that cannot clash with the project's own.
#include "compiler/project/pack.h"

#include "base/buffer.h"
#include "compiler/project/pack_size.h"
#include "compiler/project/xml_reader.h"

#include <string.h>

// For text that uses cl_uchar and the like, which the runtime's headers keep to themselves.
static const char opencl_header[] = "#ifndef CL_TARGET_OPENCL_VERSION\n"
                                    "#define CL_TARGET_OPENCL_VERSION 120\n"
                                    "#endif\n"
                                    "#ifdef __APPLE__\n"
                                    "#include <OpenCL/opencl.h>\n"
                                    "#else\n"
                                    "#include <CL/cl.h>\n"
                                    "#endif";

struct linker {
    struct arena *arena;
    struct catalogue *overlay;
    struct diagnostics *diagnostics;
    struct list *stacks;
    struct list *uncarried;
    struct map seen;   // block types
    struct map shared; // the records and raw definitions so far
    size_t size;       // that the packs have added so far
};

// The definitions of one pack block, on their way into the project.
struct import {
    struct linker *linker;
    const struct origin *origin;
    struct map new_names;
};

static void walk(struct block *block, void (*visit)(struct block *block, void *context),
                 void *context)
{
    for (; block; block = (struct block *)socket_content(&block->next)) {
        if (block->is_disabled)
            continue;
        visit(block, context);
        for (size_t i = 0; i < block->sockets.count; i++)
            walk((struct block *)socket_content(block->sockets.items[i]), visit, context);
    }
}

static const char *text_of(const struct block *block, const char *name)
{
    const struct field *field = field_find(&block->fields, name);
    return field ? field->text : "";
}

static const char *name_of(const struct block *block)
{
    return text_of(block, "NAME");
}

static bool is_record(const struct block *block)
{
    return text_equal(block->origin.type, "record_define");
}

// Records are shared by name, so that the project can pass them in, and raw definitions by their
// text. False if the project has this one already.
static bool claim(struct linker *linker, const struct block *block)
{
    bool is_raw = text_equal(block->origin.type, "raw_definition");
    if (block->is_disabled || (!is_raw && !is_record(block)))
        return true;
    const char *key = arena_printf(linker->arena, "%s %s", text_of(block, "SIDE"),
                                   is_raw ? text_of(block, "TEXT") : name_of(block));
    bool is_new = !map_get(&linker->shared, key);
    map_set(linker->arena, &linker->shared, key, block);
    return is_new;
}

// Whether the field names a value or a routine, as opposed to a record or one of its fields.
static bool holds_name(const json_t *part)
{
    const char *kind = json_text_at(part, "declares");
    if (!kind)
        kind = json_string_value(json_array_get(json_object_get(part, "offers"), 0));
    return kind && !text_equal(kind, "record") && !text_ends_with(kind, "field");
}

// Its problems and its code belong to the block that the user sees.
static void adopt_block(struct block *block, void *context)
{
    struct import *import = context;
    const struct block_type *type =
        catalogue_block_type(import->linker->overlay, block->origin.type);
    block->origin.id = import->origin->id;
    block->origin.line = import->origin->line;
    for (size_t i = 0; type && i < block->fields.count; i++) {
        struct field *field = block->fields.items[i];
        const char *new_name = map_get(&import->new_names, field->text);
        field->id = NULL;
        if (new_name && holds_name(map_get(&type->parts, field->name)))
            field->text = new_name;
    }
}

// Functions and constants get names of their own, which the project's do not clash with.
static void name_definitions(struct import *import, const struct block *block)
{
    struct arena *arena = import->linker->arena;
    do {
        if (!is_record(block) && *name_of(block))
            map_set(arena, &import->new_names, name_of(block),
                    arena_printf(arena, "%s %s", import->origin->type, name_of(block)));
    } while ((block = socket_content(&block->next)));
}

static void import_function(struct linker *linker, const struct pack_block *body,
                            const struct origin *origin)
{
    struct import import = {.linker = linker, .origin = origin};
    struct list stacks = {0};
    xml_read_text(linker->arena, body->xml, &stacks, linker->diagnostics);
    for (size_t i = 0; i < stacks.count; i++)
        name_definitions(&import, stacks.items[i]);
    map_set(linker->arena, &import.new_names, body->function,
            pack_function_name(linker->arena, origin->type));
    for (size_t i = 0; i < stacks.count; i++) {
        struct block *top = stacks.items[i];
        if (!claim(linker, top))
            continue;
        walk(top, adopt_block, &import);
        list_add(linker->arena, linker->stacks, top);
    }
}

// The project's names give way to the words of the text, so that neither captures the other.
static void reserve_words(struct linker *linker, const char *text)
{
    for (size_t length = 0; text && (text = raw_next_word(text, &length)); text += length)
        map_set(linker->arena, &linker->overlay->reserved_names,
                arena_copy(linker->arena, text, length), text);
}

static void add_field(struct arena *arena, struct block *block, const char *name, const char *text)
{
    struct field *field = arena_alloc(arena, sizeof *field);
    *field = (struct field){.name = name, .text = text};
    list_add(arena, &block->fields, field);
}

static void import_top(struct linker *linker, const char *text, enum side side,
                       const struct origin *origin)
{
    if (!text)
        return;
    struct block *block = arena_alloc(linker->arena, sizeof *block);
    block->origin = (struct origin){origin->id, "raw_definition", origin->line};
    add_field(linker->arena, block, "SIDE", side == SIDE_HOST ? "HOST" : "DEVICE");
    add_field(linker->arena, block, "TEXT", text);
    if (claim(linker, block))
        list_add(linker->arena, linker->stacks, block);
}

static void note_use(struct block *block, void *context)
{
    struct linker *linker = context;
    const struct block_type *type = catalogue_block_type(linker->overlay, block->origin.type);
    if (!type || !type->from_pack || map_get(&linker->seen, block->origin.type))
        return;
    map_set(linker->arena, &linker->seen, block->origin.type, block);
    const struct pack_block *body = type->from_pack;
    bool is_known = map_get(&linker->overlay->block_types, block->origin.type) != NULL;
    for (size_t i = 0; i < linker->uncarried->count; i++)
        is_known |= linker->uncarried->items[i] == body->pack;
    if (!is_known)
        list_add(linker->arena, linker->uncarried, body->pack);

    if (body->function && (linker->size += pack_function_size(body)) <= MAX_PACK_GROWTH)
        import_function(linker, body, &block->origin);
    if (body->source.text[SIDE_HOST] && raw_mentions(body->source.text[SIDE_HOST], "cl_"))
        import_top(linker, opencl_header, SIDE_HOST, &block->origin);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        reserve_words(linker, body->source.text[side]);
        import_top(linker, body->top[side], side, &block->origin);
    }
}

static bool is_pack(const struct block *block)
{
    return text_equal(block->origin.type, "raw_pack");
}

static void take_packs(struct linker *linker)
{
    size_t kept = 0;
    for (size_t i = 0; i < linker->stacks->count; i++) {
        struct block *block = linker->stacks->items[i];
        claim(linker, block);
        if (!is_pack(block)) {
            linker->stacks->items[kept++] = block;
            continue;
        }
        const char *text = text_of(block, "PACK");
        pack_load(linker->overlay, text, strlen(text), NULL, &block->origin, linker->diagnostics);
    }
    linker->stacks->count = kept;
}

const struct catalogue *packs_apply(struct catalogue *overlay, const struct catalogue *base,
                                    struct list *stacks, struct list *uncarried,
                                    struct diagnostics *diagnostics)
{
    bool has_packs = base->packs.count > 0;
    for (size_t i = 0; !has_packs && i < stacks->count; i++)
        has_packs = is_pack(stacks->items[i]);
    if (!has_packs)
        return base;

    catalogue_init_overlay(overlay, base);
    struct linker linker = {.arena = &overlay->arena,
                            .overlay = overlay,
                            .diagnostics = diagnostics,
                            .stacks = stacks,
                            .uncarried = uncarried};
    take_packs(&linker);
    // The list grows, because a pack's function may use a pack's block.
    for (size_t i = 0; i < stacks->count; i++) {
        struct block *top = stacks->items[i];
        const struct block_type *type = catalogue_block_type(overlay, top->origin.type);
        if (type && type->form == FORM_VALUE) // a loose value does nothing
            continue;
        walk(top, note_use, &linker);
        linker.size += pack_growth(overlay, top);
        if (linker.size > MAX_PACK_GROWTH) {
            report_error(diagnostics, &top->origin, "too-large",
                         "The blocks from packs would add more than %d MB to the project. Put "
                         "what they repeat in a function.",
                         MAX_PACK_GROWTH >> 20);
            stacks->count = 0;
        }
    }
    return overlay;
}
