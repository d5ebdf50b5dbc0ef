// The types that blocks name: built-in ones, and the project's records.
#include "compiler/front/builder.h"

static void declare_record(struct builder *builder, const struct block *block)
{
    const struct field *field = field_find(&block->fields, "NAME");
    const char *name = declared_name(builder, &block->origin, field ? field->text : "");
    if (!*name) {
        report_error(builder->diagnostics, &block->origin, "missing-name",
                     "This block needs a name. Type one into it.");
        return;
    }
    if (type_named(name) || text_equal(name, "auto") || map_get(&builder->records_by_name, name)) {
        report_error(builder->diagnostics, &block->origin, "duplicate-name",
                     "There already is a type called “%s”. Choose another name.", name);
        return;
    }
    struct type *type = arena_alloc(builder->arena, sizeof *type);
    struct symbol *symbol = arena_alloc(builder->arena, sizeof *symbol);
    *type = (struct type){.kind = TYPE_RECORD, .name = name, .record = symbol};
    *symbol =
        (struct symbol){.role = ROLE_RECORD, .name = name, .origin = &block->origin, .type = type};
    map_set(builder->arena, &builder->records_by_name, name, type);
    // An id that two blocks share identifies neither.
    if (block->origin.id)
        map_set(builder->arena, &builder->records_by_id, block->origin.id,
                map_get(&builder->records_by_id, block->origin.id) ? &type_error : type);
}

void declare_records(struct builder *builder, const struct list *stacks)
{
    list_foreach (const struct block *block, stacks) {
        const struct block_type *type =
            catalogue_block_type(builder->catalogue, block->origin.type);
        if (type && !block->is_disabled &&
            text_equal(json_text_at(type->meaning, "node"), "record"))
            declare_record(builder, block);
    }
}

struct symbol *record_symbol(struct builder *builder, const struct instance *instance)
{
    const struct type *type =
        map_get(&builder->records_by_name, trimmed_text(builder, instance_field(instance, "NAME")));
    return type && type->record->origin == &instance->block->origin ? type->record : NULL;
}

const struct type *build_type(struct builder *builder, const struct instance *instance,
                              const char *source)
{
    if (!source || *source != '$')
        return type_named(source);
    const struct field *field = field_find(&instance->block->fields, source + 1);
    const char *name = instance_field(instance, source + 1);
    const json_t *options = json_object_get(map_get(&instance->type->parts, source + 1), "options");
    if (text_equal(name, "auto") &&
        text_equal(name, json_string_value(json_array_get(json_array_get(options, 0), 1))))
        return NULL;

    const struct type *type = options ? type_named(name) : NULL;
    if (!type)
        type = map_get(&builder->records_by_id, field ? field->id : NULL);
    if (!type || type == &type_error)
        type = map_get(&builder->records_by_name, trimmed_text(builder, name));
    if (type)
        return type;
    if (*name)
        report_error(builder->diagnostics, &instance->block->origin, "unknown-name",
                     "There is no type called “%s”. Pick one from the menu, or make a record block "
                     "of that name.",
                     name);
    else
        report_error(builder->diagnostics, &instance->block->origin, "unknown-name",
                     "No record is chosen. Make a record block, and pick it from the menu.");
    return &type_error;
}
