// Reads a pack as a whole, and adds it to a catalogue.
#include "compiler/project/pack_reader.h"

#include "base/text_file.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HUE = 360, MAX_TITLE_BYTES = 120, MAX_BLOCKS_IN_PACK = 1000 };

bool pack_fault(struct pack_reader *reader, const char *path, const char *key, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = translate_message(reader->diagnostics, format, arguments);
    va_end(arguments);
    const char *place =
        key ? arena_printf(reader->arena, "%s%s%s", path, *path ? "." : "", key) : path;
    if (reader->label)
        report_error(reader->diagnostics, reader->origin, "bad-pack",
                     "The pack “%s” has a fault at %s: %s", reader->label, place, problem);
    else
        report_error(reader->diagnostics, reader->origin, "bad-pack",
                     "This pack has a fault at %s: %s", place, problem);
    return false;
}

bool pack_allow_keys(struct pack_reader *reader, const char *path, const json_t *object,
                     const char *keys)
{
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach ((json_t *)object, key, value) {
        if (!text_has_word(keys, key))
            return pack_fault(reader, path, key,
                              "There is no such key here. Remove it, or use one of these: %s.",
                              keys);
    }
    return true;
}

static bool is_colour(const json_t *colour)
{
    const char *text = json_string_value(colour);
    if (!text)
        return json_is_number(colour) && json_number_value(colour) >= 0 &&
               json_number_value(colour) <= MAX_HUE;
    size_t length = strlen(text);
    if (*text == '#')
        return (length == 4 || length == 7) &&
               strspn(text + 1, "0123456789abcdefABCDEF") == length - 1;
    return length > 0 && !text[strspn(text, "0123456789")] && strtol(text, NULL, 10) <= MAX_HUE;
}

bool pack_read_colour(struct pack_reader *reader, const char *path, const json_t *from, json_t *to)
{
    json_t *colour = json_object_get(from, "colour");
    if (colour && !is_colour(colour))
        return pack_fault(reader, path, "colour",
                          "Give a hue from 0 to 360, or a colour such as \"#4553b8\".");
    if (colour)
        json_object_set(to, "colour", colour);
    return true;
}

static bool read_type(struct pack_reader *reader, const struct map *siblings)
{
    // The editor has these beside the catalogue's.
    static const char editors_own[] =
        "project_format blockcl_unknown lists_create_with_container lists_create_with_item "
        "text_create_join_container text_create_join_item procedures_mutatorcontainer "
        "procedures_mutatorarg";
    const char *name = json_text_at(reader->given, "type");
    if (!name || !raw_is_name(name) || !isalpha((unsigned char)*name))
        return pack_fault(reader, reader->path, "type",
                          "Give the block a type of letters, digits and _ that starts with a "
                          "letter, such as my_block.");
    if (strlen(name) > MAX_TITLE_BYTES)
        return pack_fault(reader, reader->path, "type",
                          "This name has more than %d bytes. Choose a shorter one.",
                          MAX_TITLE_BYTES);
    const struct block_type *namesake = catalogue_block_type(reader->catalogue, name);
    if ((namesake && !namesake->from_pack) || text_has_word(editors_own, name))
        return pack_fault(reader, reader->path, "type",
                          "“%s” is a built-in block, which a pack cannot replace. Choose another "
                          "type.",
                          name);
    if (map_get(siblings, name) || map_get(&reader->catalogue->block_types, name))
        return pack_fault(reader, reader->path, "type",
                          "A pack already has a block of type “%s”. Choose another type.", name);
    json_object_set_new(reader->entry, "type", json_string(name));
    // A project's copy takes the place of one from --blocks, which the toolbox already shows.
    if (namesake)
        json_object_set_new(reader->entry, "hidden", json_true());
    return true;
}

static bool read_blocks(struct pack_reader *reader, const json_t *blocks, struct pack *pack,
                        struct map *by_type)
{
    if (!json_is_array(blocks) || json_array_size(blocks) > MAX_BLOCKS_IN_PACK)
        return pack_fault(reader, "", "blocks", "Give a list of at most %d blocks.",
                          MAX_BLOCKS_IN_PACK);
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        reader->path = arena_printf(reader->arena, "blocks[%zu]", i);
        reader->given = json_array_get(blocks, i);
        reader->entry = json_object();
        reader->parts = (struct list){0};
        json_array_append_new(json_object_get(pack->category, "blocks"), reader->entry);
        struct pack_block *block = arena_alloc(reader->arena, sizeof *block);
        block->pack = pack;
        if (!json_is_object(reader->given))
            return pack_fault(reader, reader->path, NULL, "Give an object, in { and }.");
        if (!read_type(reader, by_type) || !pack_read_appearance(reader) ||
            !pack_read_meaning(reader, block))
            return false;
        block->expanded_size = pack_block_size(block, &reader->parts);
        map_set(reader->arena, by_type, json_text_at(reader->entry, "type"), block);
    }
    return true;
}

static bool read_header(struct pack_reader *reader, const json_t *json, struct pack *pack)
{
    pack->name = json_text_at(json, "name");
    bool has_name = pack->name && *pack->name && strlen(pack->name) <= MAX_TITLE_BYTES;
    if (has_name && !reader->label)
        reader->label = pack->name;
    // JSON has one kind of number, and some programs write 1 as 1.0.
    double format = json_number_value(json_object_get(json, "format"));
    if (format < 1 || format != floor(format))
        return pack_fault(reader, "", "format",
                          "A pack is an object with \"format\": %d, a \"name\" and \"blocks\". Put "
                          "the JSON from Block Factory among its blocks.",
                          PACK_FORMAT);
    if (format > PACK_FORMAT)
        return pack_fault(reader, "", "format",
                          "It is in format %lld, but this blockcl reads up to format %d. Open it "
                          "with a newer blockcl.",
                          (long long)fmin(format, INT_MAX), PACK_FORMAT);
    if (!has_name)
        return pack_fault(reader, "", "name", "Give the pack a short name, as text.");
    list_foreach (const struct pack *other, &reader->catalogue->packs) {
        if (text_equal(other->name, pack->name))
            return pack_fault(reader, "", "name",
                              "There already is a pack called “%s”. Remove one, or rename it.",
                              pack->name);
    }
    json_object_set_new(pack->category, "name", json_string(pack->name));
    return pack_allow_keys(reader, "", json, "format name colour description blocks") &&
           pack_read_colour(reader, "", json, pack->category);
}

bool pack_load(struct catalogue *catalogue, const char *bytes, size_t length, const char *label,
               const struct origin *origin, struct diagnostics *diagnostics)
{
    struct pack_reader reader = {.arena = &catalogue->arena,
                                 .catalogue = catalogue,
                                 .label = label,
                                 .origin = origin,
                                 .diagnostics = diagnostics};
    if (length > MAX_PACK_BYTES)
        return pack_fault(&reader, "", "blocks", "A pack holds at most %d MB. Split it.",
                          MAX_PACK_BYTES >> 20);
    struct text_file file = text_file_decode(bytes, length, diagnostics);
    if (file.fault) {
        report_error(diagnostics, origin, "bad-pack", "%s",
                     label ? arena_printf(diagnostics->arena, "%s: %s", label, file.fault)
                           : file.fault);
        return false;
    }
    json_error_t error;
    json_t *json = json_loads(file.text, JSON_REJECT_DUPLICATES, &error);
    if (!json && label)
        report_error(diagnostics, origin, "bad-pack",
                     "The pack “%s” is not JSON at line %d, column %d: %s. Mend the text there.",
                     label, error.line, error.column, error.text);
    else if (!json)
        report_error(diagnostics, origin, "bad-pack",
                     "This pack is not JSON at line %d, column %d: %s. Mend the text there.",
                     error.line, error.column, error.text);
    if (!json)
        return false;
    struct pack *pack = arena_alloc(reader.arena, sizeof *pack);
    pack->text = arena_text(reader.arena, file.text);
    pack->category = json_pack("{ss sb s[]}", "colour", "#0f766e", "basic", true, "blocks");
    json_array_append_new(catalogue->owned_json, json);
    json_array_append_new(catalogue->owned_json, pack->category);
    struct map by_type = {0};
    if (!read_header(&reader, json, pack) ||
        !read_blocks(&reader, json_object_get(json, "blocks"), pack, &by_type))
        return false;

    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(pack->category, "blocks"), index, entry)
        catalogue_add_block(catalogue, entry, map_get(&by_type, json_text_at(entry, "type")));
    json_array_append(json_object_get(catalogue_json(catalogue), "categories"), pack->category);
    list_add(reader.arena, &catalogue->packs, pack);
    return true;
}
