// Types, and the declarations of names.
#include "compiler/emit/printer.h"

const char *type_spelling(const struct printer *printer, const struct type *type)
{
    if (type->kind == TYPE_RECORD && type->record->code_name)
        return arena_printf(printer->out->arena, "%s%s",
                            printer->is_in_namespace ? "" : printer->dialect->user_namespace,
                            type->record->code_name);
    return language_of(printer)->type_name(printer->out->arena, type);
}

const char *affixed_spelling(const struct printer *printer, struct affixes affixes,
                             const struct type *type)
{
    return arena_printf(printer->out->arena, "%s%s%s", affixes.before, type_spelling(printer, type),
                        affixes.after);
}

const char *stored_spelling(const struct printer *printer, const struct type *type)
{
    return type_spelling(printer, type == &type_bool ? language_of(printer)->stored_bool : type);
}

const char *pointee_spelling(const struct printer *printer, const struct type *type)
{
    if (printer->aliased && list_contains(printer->aliased, type))
        return arena_printf(printer->out->arena, "bcl_any_%s", type_spelling(printer, type));
    return stored_spelling(printer, type);
}

const char *pointer_spelling(const struct printer *printer, const char *element, enum space space,
                             bool is_written)
{
    const struct space_qualifiers *qualifiers = &target_of(printer)->spaces[space];
    return arena_printf(printer->out->arena, "%s%s *",
                        is_written ? qualifiers->pointer : qualifiers->pointer_to_const, element);
}

const char *qualified_spelling(const struct printer *printer, const char *type, bool is_volatile)
{
    return is_volatile ? arena_printf(printer->out->arena, "volatile %s", type) : type;
}

const char *unused_attribute(const struct printer *printer, const struct symbol *symbol)
{
    bool is_used = symbol->is_read || symbol->type == &type_guard;
    return is_used ? "" : language_of(printer)->unused_attribute;
}

void print_pointer_declarator(struct printer *printer, const struct symbol *symbol,
                              const char *element, enum space space)
{
    element = qualified_spelling(printer, element, symbol->is_volatile);
    write_format(printer->out, "%s%s%s%s", unused_attribute(printer, symbol),
                 pointer_spelling(printer, element, space, symbol->is_written),
                 symbol->is_restrict ? target_of(printer)->restrict_qualifier : "",
                 symbol->code_name);
}

void print_declarator(struct printer *printer, const struct symbol *symbol)
{
    const struct type *type = symbol->type;
    if (type->kind == TYPE_POINTER) {
        print_pointer_declarator(printer, symbol, pointee_spelling(printer, type->element),
                                 type->space);
        return;
    }
    enum space space = symbol->space == SPACE_LOCAL ? SPACE_LOCAL : SPACE_PRIVATE;
    bool is_constant =
        (symbol->role != ROLE_VARIABLE && !symbol->is_written) || type == &type_sampler;
    write_format(printer->out, "%s%s%s%s %s", unused_attribute(printer, symbol),
                 target_of(printer)->spaces[space].variable,
                 !is_constant ? ""
                 : printer->declares_members && symbol->role == ROLE_CONSTANT
                     ? "static inline const "
                     : "const ",
                 qualified_spelling(printer, type_spelling(printer, type), symbol->is_volatile),
                 symbol->code_name);
}
