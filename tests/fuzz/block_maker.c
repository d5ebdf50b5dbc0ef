#include "block_maker.h"

#include "preview.h"

static const char numbers[] =
    "0|1|2|3|4|-1|7|16|31|32|64|255|256|1000|65536|0.5|2.0|-0.0|1e39|1e-46|1e4932|0xFF|16777217|"
    "2147483647|-2147483648|4294967295|2000000000|9223372036854775807|-9223372036854775808|"
    "18446744073709551615|Infinity|NaN";
static const char types[] = "auto|void|bool|char|uchar|short|int|uint|long|ulong|half|float|double|"
                            "int2|float3|float4|uchar4|double8|long16";
static const char texts[] =
    "|x|xy|wzyx|s0|hi|even|main|kernel|dot|my var|2x|m\xC3\xA9\x64ia|\xF0\x9F\x99\x82|*/|\\|?\?/|"
    "a\nb|%d|%s %5.2f|%v4hlf|%|%n|${A}|1 2 3|in.csv|#pragma omp";

void maker_learn(struct maker *maker, const struct block *block)
{
    const struct block_type *type = catalogue_block_type(maker->catalogue, block->origin.type);
    if (!type)
        return;
    list_add(&maker->arena, &maker->blocks[type->form], block);
    for (size_t i = 0; i < block->fields.count; i++) {
        const struct field *field = block->fields.items[i];
        const json_t *part = map_get(&type->parts, field->name);
        if (json_object_get(part, "declares") ||
            text_equal(json_text_at(part, "type"), "field_variable"))
            list_add(&maker->arena, &maker->names, field->text);
    }
}

const char *make_text(struct maker *maker, const json_t *part)
{
    struct dice *dice = &maker->dice;
    const char *kind = json_text_at(part, "type");
    const json_t *options = json_object_get(part, "options");
    const char *usual = json_text_at(part, "text");
    const char *name = maker->names.count > 0 ? pick(dice, &maker->names) : "x";
    if (text_equal(kind, "field_type") && one_in(dice, 2))
        return one_in(dice, 5) ? name : pick_word(dice, &maker->arena, types);
    if (options)
        return json_string_value(
            json_array_get(json_array_get(options, roll(dice, json_array_size(options))), 1));
    if (text_equal(kind, "field_literal") || text_equal(kind, "field_number"))
        return pick_word(dice, &maker->arena, numbers);
    if (text_equal(kind, "field_reference") || text_equal(kind, "field_variable"))
        return name;
    if (usual && !one_in(dice, 3))
        return usual;
    return one_in(dice, 3) ? name : pick_word(dice, &maker->arena, texts);
}

static void add_part(struct maker *maker, struct block *block, const json_t *part, int depth)
{
    const char *name = json_text_at(part, "name");
    if (name && text_starts_with(json_text_at(part, "type"), "field_"))
        block_add_field(&maker->arena, &block->fields, name, make_text(maker, part));
    else if (name)
        block_add_socket(&maker->arena, block, name, make_any(maker, socket_form(part), depth - 1));
}

static void add_numbered_sockets(struct maker *maker, struct block *block, const json_t *repeat,
                                 int depth)
{
    struct arena *arena = &maker->arena;
    size_t count = roll(&maker->dice, 5);
    bool is_procedure = json_object_get(repeat, "fromArguments") != NULL;
    block_add_field(arena, &block->mutation, is_procedure ? "name" : "items",
                    is_procedure ? make_text(maker, NULL) : arena_printf(arena, "%zu", count));
    for (size_t i = 0; i < count; i++) {
        if (is_procedure)
            block_add_field(arena, &block->arguments, "arg", make_text(maker, NULL));
        block_add_socket(arena, block,
                         arena_printf(arena, "%s%zu", json_text_at(repeat, "socket"), i),
                         make_any(maker, FORM_VALUE, depth - 1));
    }
}

struct block *make_block(struct maker *maker, const json_t *entry, int depth)
{
    struct block *block = block_make(&maker->arena, json_text_at(entry, "type"));
    block->origin.id = arena_printf(&maker->arena, "%zu", roll(&maker->dice, 1000));
    const char *key = NULL;
    const json_t *row = NULL;
    json_object_foreach ((json_t *)entry, key, row) {
        for (size_t i = 0; text_starts_with(key, "args") && i < json_array_size(row); i++)
            add_part(maker, block, json_array_get(row, i), depth);
    }
    if (json_object_get(entry, "repeat"))
        add_numbered_sockets(maker, block, json_object_get(entry, "repeat"), depth);
    return block;
}

static const struct list *entries_of(enum block_form form)
{
    static struct arena arena;
    static struct list entries[FORM_DEFINITION + 1];
    if (entries[form].count > 0)
        return &entries[form];
    const struct catalogue *catalogue = built_in_catalogue();
    size_t i = 0;
    size_t j = 0;
    const json_t *category = NULL;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(catalogue_json(catalogue), "categories"), i, category) {
        json_array_foreach (json_object_get(category, "blocks"), j, entry) {
            if (catalogue_block_type(catalogue, json_text_at(entry, "type"))->form == form)
                list_add(&arena, &entries[form], entry);
        }
    }
    return &entries[form];
}

struct block *make_any(struct maker *maker, enum block_form form, int depth)
{
    struct dice *dice = &maker->dice;
    if (form == FORM_VALUE && one_in(dice, 4)) {
        const char *leaf = one_in(dice, 2) ? "math_number" : "var_get";
        return make_block(maker, catalogue_block_type(maker->catalogue, leaf)->entry, 0);
    }
    const struct block *known = pick(dice, &maker->blocks[form]);
    if (depth > 0 && (!known || one_in(dice, 2)))
        return make_block(maker, pick(dice, entries_of(form)), depth);
    return known ? block_copy(&maker->arena, known) : NULL;
}
