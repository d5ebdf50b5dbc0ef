// A constant or a parameter with a list of values to try, and the group sizes that go with it.
#include "tools/tune/parts.h"

#include "compiler/lang/literal.h"
#include "compiler/outline.h"

#include <math.h>

// ---- The launches whose local memory depends on it

static bool mentions(const struct node *node, const struct map *symbols)
{
    bool is_found = node->kind == NODE_NAME && node->symbol && map_get_at(symbols, node->symbol);
    for (size_t i = 0; !is_found && i < node_count(node); i++)
        is_found = mentions(node_at(node, i), symbols);
    return is_found;
}

// The symbol, and the constants and variables that are worked out from it.
static struct map find_dependants(struct compilation *compilation, const struct symbol *symbol)
{
    struct map symbols = {0};
    map_set_at(&compilation->arena, &symbols, symbol, symbol);
    const struct node *homes[] = {compilation->program.constants, compilation->program.host};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        node_foreach (const struct node *node, homes[i]) {
            if (node->kind == NODE_DECLARE && mentions(node, &symbols))
                map_set_at(&compilation->arena, &symbols, node->symbol, node->symbol);
        }
    }
    return symbols;
}

static bool sizes_local_array(const struct node *node, const struct map *symbols)
{
    bool is_found = node->kind == NODE_ARRAY && node->symbol->space == SPACE_LOCAL &&
                    mentions(array_shape(node), symbols);
    for (size_t i = 0; !is_found && i < node_count(node); i++)
        is_found = sizes_local_array(node_at(node, i), symbols);
    return is_found;
}

static bool sizes_local_memory(const struct node *launch, const struct map *symbols)
{
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
        if (node_parameter(launch, i)->space == SPACE_LOCAL &&
            mentions(node_at(launch, i), symbols))
            return true;
    }
    return sizes_local_array(node_callee(launch)->definition, symbols);
}

// A group of plain numbers follows along each axis that has the value which the project has.
static void add_follower(struct tuning *tuning, struct choice *choice, const struct open_site *site,
                         size_t index)
{
    struct arena *arena = &tuning->project->arena;
    const struct choice_value *now = choice->values.items[0];
    const struct node *group = launch_group(site->node);
    struct follower *follower = arena_alloc(arena, sizeof *follower);
    *follower = (struct follower){.site = index,
                                  .origin = origin_copy(arena, site->origin),
                                  .kernel = arena_text(arena, node_callee(site->node)->name)};
    bool is_plain = group->kind == NODE_SHAPE;
    bool follows = false;
    for (size_t axis = 0; is_plain && axis < node_count(group); axis++) {
        is_plain = is_plain_size(node_at(group, axis));
        int size = is_plain ? (int)node_at(group, axis)->value : 0;
        follower->group.sizes[follower->group.rank++] = size;
        follows |= follower->axis_follows[axis] = size == now->sizes[0];
    }
    list_add(arena, is_plain && follows ? &choice->followers : &choice->fixed_groups, follower);
}

static void find_followers(struct tuning *tuning, struct choice *choice, const struct list *sites,
                           const struct map *symbols)
{
    for (size_t i = 0; i < sites->count; i++) {
        const struct open_site *site = sites->items[i];
        // A launch in a function is checked in a copy, so the site has no kernel.
        if (site->gives_group && node_callee(site->node) &&
            !mentions(launch_group(site->node), symbols) && sizes_local_memory(site->node, symbols))
            add_follower(tuning, choice, site, i);
    }
}

// ---- The list

static struct choice_value number_value(const char *text)
{
    long double number = 0;
    bool is_size = literal_parse(text, &number) && type_holds(&type_int, number);
    return (struct choice_value){.text = text, .sizes = {is_size ? (int)number : 0}};
}

static struct choice *new_listed_choice(struct tuning *tuning, struct compilation *compilation,
                                        const struct node *declaration)
{
    const struct symbol *symbol = declaration->symbol;
    if (symbol->role == ROLE_LAYOUT)
        return new_layout_choice(tuning, compilation, symbol);
    const struct node *value = declared_value(declaration);
    const char *block_type = value->origin ? value->origin->type : NULL;
    const char *field = text_equal(block_type, "math_number")   ? "NUM"
                        : text_equal(block_type, "tune_number") ? "VALUE"
                                                                : NULL;
    struct choice *choice = new_choice(tuning, CHOICE_NUMBER, symbol->name,
                                       field ? value->origin : declaration->origin, 0);
    choice->way = symbol->role == ROLE_CONSTANT ? SET_IN_CONSTANT : SET_BY_FLAG;
    choice->field = field;
    const char *present = outline_value_text(&compilation->arena, value);
    add_value(tuning, choice, number_value(*present ? present : "?"));
    return choice;
}

static bool can_take(const struct symbol *symbol, const char *text)
{
    long double number = 0;
    if (symbol->role == ROLE_LAYOUT)
        return layout_named(text) != LAYOUT_COUNT;
    if (symbol->type == &type_bool)
        return text_equal(text, "true") || text_equal(text, "false");
    return literal_parse(text, &number) &&
           (symbol->type->kind == TYPE_REAL ||
            (symbol->type->kind == TYPE_INTEGER && number == floorl(number))) &&
           type_holds(symbol->type, number);
}

static const char *list_names(struct compilation *compilation)
{
    const struct program *program = &compilation->program;
    const struct node *homes[] = {program->constants, program->host, program->layouts};
    struct buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        node_foreach (const struct node *node, homes[i]) {
            if (is_tunable_declaration(node))
                buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", node->symbol->name);
        }
    }
    return names.length > 0 ? buffer_move(&names, &compilation->arena)
                            : translate(&compilation->diagnostics, "none");
}

static bool is_listed(const struct tuning *tuning, const char *name)
{
    list_foreach (const struct choice *choice, &tuning->choices) {
        if (text_equal(choice->name, name))
            return true;
    }
    return false;
}

static bool add_values(struct tuning *tuning, struct choice *choice, const struct symbol *symbol,
                       const char *text, struct diagnostics *diagnostics)
{
    struct list words = words_split(diagnostics->arena, text, ", ;\t");
    if (words.count == 0 || words.count >= MAX_CANDIDATES) {
        report_error(diagnostics, symbol->origin, "usage",
                     "Give from 1 to %d values to try for “%s”, with commas between them.",
                     MAX_CANDIDATES - 1, symbol->name);
        return false;
    }
    list_foreach (const char *word, &words) {
        if (!can_take(symbol, word)) {
            report_error(diagnostics, symbol->origin, "usage",
                         "“%s” cannot be tried for “%s”, whose type is %s.", word, symbol->name,
                         symbol->role == ROLE_LAYOUT ? "aos/soa/soa16" : symbol->type->name);
            return false;
        }
        add_value(tuning, choice, number_value(word));
    }
    return true;
}

enum status tuning_add_list(struct tuning *tuning, struct compilation *compilation,
                            const struct list *sites, const char *list)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    // A name may itself hold "=", and a value cannot.
    const char *equals = strrchr(list, '=');
    const char *name =
        equals ? arena_copy(&compilation->arena, list, (size_t)(equals - list)) : NULL;
    const struct node *declaration = find_declaration(&compilation->program, name);
    if (!equals || !declaration) {
        report_error(diagnostics, NULL, "usage",
                     "“%s” must be the name of a constant or a parameter, “=” and the values to "
                     "try. The names are: %s.",
                     list, list_names(compilation));
        return STATUS_USAGE;
    }
    if (tuning_is_set(tuning, name) || is_listed(tuning, name)) {
        report_error(diagnostics, declaration->origin, "usage",
                     "“%s” has a list to try, and another value or list too. Give only one.", name);
        return STATUS_USAGE;
    }
    struct choice *choice = new_listed_choice(tuning, compilation, declaration);
    if (!add_values(tuning, choice, declaration->symbol, equals + 1, diagnostics))
        return STATUS_USAGE;
    struct map dependants = find_dependants(compilation, declaration->symbol);
    find_followers(tuning, choice, sites, &dependants);
    add_choice(tuning, choice);
    return STATUS_OK;
}
