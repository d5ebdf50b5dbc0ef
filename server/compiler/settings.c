#include "compiler/settings.h"

#include "compiler/lang/literal.h"

#include <math.h>
#include <string.h>

const char *setting_value(const char *setting, const char *name)
{
    bool fits = text_starts_with(setting, name) && setting[strlen(name)] == '=';
    return fits ? setting + strlen(name) + 1 : NULL;
}

// A name may itself hold "=", so the longest one that fits wins.
static struct node *find_parameter(const struct program *program, const char *setting,
                                   struct buffer *names)
{
    struct node *found = NULL;
    size_t count = node_count(program->host);
    for (size_t i = 0; i < count + node_count(program->layouts); i++) {
        struct node *node =
            i < count ? node_at(program->host, i) : node_at(program->layouts, i - count);
        if (i < count && (node->kind != NODE_DECLARE || node->symbol->role != ROLE_PARAMETER))
            continue;
        const char *name = node->symbol->name;
        buffer_printf(names, "%s%s", names->length > 0 ? ", " : "", name);
        if (setting_value(setting, name) && (!found || strlen(name) > strlen(found->symbol->name)))
            found = node;
    }
    return found;
}

static bool parse_value(struct arena *arena, struct node *value, const char *text)
{
    if (value->type == &type_bool) {
        value->kind = NODE_BOOLEAN;
        value->value = text_equal(text, "true") || text_equal(text, "1");
        return value->value != 0 || text_equal(text, "false") || text_equal(text, "0");
    }
    if (!literal_parse(text, &value->value) || !type_holds(value->type, value->value))
        return false;
    value->text =
        value->type->kind == TYPE_REAL ? text : arena_printf(arena, "%.0Lf", value->value);
    return value->type->kind == TYPE_REAL || value->value == floorl(value->value);
}

static enum status apply_layout(struct compilation *compilation, struct symbol *parameter,
                                const char *setting)
{
    enum layout layout = layout_named(setting_value(setting, parameter->name));
    if (layout == LAYOUT_COUNT) {
        report_error(&compilation->diagnostics, parameter->origin, "usage",
                     "--set %s: the value must be aos, soa or soa16.", setting);
        return STATUS_USAGE;
    }
    parameter->layout = layout;
    return STATUS_OK;
}

enum status settings_apply(struct compilation *compilation, const char *setting)
{
    struct arena *arena = &compilation->arena;
    struct buffer list = {0};
    struct node *parameter = find_parameter(&compilation->program, setting, &list);
    const char *names = buffer_move(&list, arena);
    if (!parameter) {
        report_error(&compilation->diagnostics, NULL, "usage",
                     "--set %s: this needs the name of a parameter, “=” and a value. The names "
                     "are: %s.",
                     setting, *names ? names : translate(&compilation->diagnostics, "none"));
        return STATUS_USAGE;
    }
    if (parameter->symbol->role == ROLE_LAYOUT)
        return apply_layout(compilation, parameter->symbol, setting);
    struct node *value = node_create(arena, NODE_NUMBER, parameter->origin);
    value->type = parameter->symbol->type;
    if (!parse_value(arena, value, setting_value(setting, parameter->symbol->name))) {
        report_error(&compilation->diagnostics, parameter->origin, "usage",
                     "--set %s: the value must be %s.", setting,
                     type_phrase(&compilation->diagnostics, value->type));
        return STATUS_USAGE;
    }
    node_set(parameter, DECLARED_VALUE, value);
    return STATUS_OK;
}

bool setting_is_layout(const struct program *program, const char *setting)
{
    struct buffer names = {0};
    const struct node *parameter = find_parameter(program, setting, &names);
    buffer_finish(&names);
    return parameter && parameter->symbol->role == ROLE_LAYOUT;
}
