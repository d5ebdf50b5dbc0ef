// Links a project with its packs: loads those that it carries, and adds the functions, records and
// raw text that their blocks need, under names that cannot clash with the project's own.
#include "compiler/project/pack_reader.h"

#include "compiler/project/xml_reader.h"

#include <string.h>

enum { MAX_PACK_GROWTH = 32 * 1024 * 1024 };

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
    const char *key = arena_printf(linker->arena, "%s %s", block_field(block, "SIDE", ""),
                                   block_field(block, is_raw ? "TEXT" : "NAME", ""));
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
static void adopt_block(const struct linker *linker, struct block *block, const struct origin *use,
                        const struct map *new_names)
{
    const struct block_type *type = catalogue_block_type(linker->overlay, block->origin.type);
    block->origin.id = use->id;
    block->origin.line = use->line;
    for (size_t i = 0; type && i < block->fields.count; i++) {
        struct field *field = block->fields.items[i];
        const char *new_name = map_get(new_names, field->text);
        field->id = NULL;
        if (new_name && holds_name(map_get(&type->parts, field->name)))
            field->text = new_name;
    }
}

// Functions and constants get names of their own, which the project's do not clash with.
static void name_definitions(struct arena *arena, struct map *new_names, const struct block *stack,
                             const char *prefix)
{
    for (const struct block *block = stack; block; block = socket_content(&block->next)) {
        const char *name = block_field(block, "NAME", "");
        if (!is_record(block) && *name)
            map_set(arena, new_names, name, arena_printf(arena, "%s %s", prefix, name));
    }
}

static void import_function(struct linker *linker, const struct pack_block *body,
                            const struct origin *origin)
{
    struct arena *arena = linker->arena;
    struct list stacks = {0};
    xml_read_text(arena, body->xml, &stacks, linker->diagnostics);
    struct map new_names = {0};
    list_foreach (const struct block *stack, &stacks)
        name_definitions(arena, &new_names, stack, origin->type);
    map_set(arena, &new_names, body->function, pack_function_name(arena, origin->type));
    struct list blocks = {0};
    list_foreach (const struct block *stack, &stacks) {
        if (!claim(linker, stack))
            continue;
        blocks_flatten(arena, &blocks, stack);
        list_add(arena, linker->stacks, stack);
    }
    list_foreach (struct block *block, &blocks)
        adopt_block(linker, block, origin, &new_names);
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

static void note_use(struct linker *linker, const struct block *block)
{
    const struct block_type *type = catalogue_block_type(linker->overlay, block->origin.type);
    if (!type || !type->from_pack || map_get(&linker->seen, block->origin.type))
        return;
    map_set(linker->arena, &linker->seen, block->origin.type, block);
    const struct pack_block *body = type->from_pack;
    bool is_carried = map_get(&linker->overlay->block_types, block->origin.type) != NULL;
    if (!is_carried && !list_contains(linker->uncarried, body->pack))
        list_add(linker->arena, linker->uncarried, body->pack);

    if (body->function && (linker->size += strlen(body->xml)) <= MAX_PACK_GROWTH)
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
    list_foreach (struct block *block, linker->stacks) {
        claim(linker, block);
        if (!is_pack(block)) {
            linker->stacks->items[kept++] = block;
            continue;
        }
        const char *text = block_field(block, "PACK", "");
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
    list_foreach (struct block *top, stacks) {
        const struct block_type *type = catalogue_block_type(overlay, top->origin.type);
        if (type && type->form == FORM_VALUE) // a loose value does nothing
            continue;
        struct list blocks = {0};
        blocks_flatten(linker.arena, &blocks, top);
        list_foreach (const struct block *block, &blocks)
            note_use(&linker, block);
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
