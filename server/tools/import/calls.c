// Calls of the source's own functions, and of the built-in ones that the catalogue describes.
#include "tools/import/translator.h"

#include "compiler/lang/ast.h"

const char *called_function(const struct syntax *call)
{
    return syntax_bare(syntax_at(call, 0))->name;
}

// The fixed array in `a`, `(float *)a` or `&a[0][0]`, or null.
static struct syntax *fixed_array_in(struct translator *t, struct syntax *node)
{
    node = syntax_bare(node);
    const struct type *element =
        syntax_is(node, "CStyleCastExpr") && node->c.type->kind == TYPE_POINTER
            ? node->c.type->element
            : NULL;
    if (text_equal(node->opcode, "&") || element)
        node = syntax_bare(syntax_at(node, 0));
    while (syntax_is(node, "ArraySubscriptExpr") && syntax_is_zero(t->tree, syntax_at(node, 1)))
        node = syntax_bare(syntax_at(node, 0));
    bool is_array = syntax_is(node, "DeclRefExpr") && node->c.type->kind == TYPE_ARRAY;
    return is_array && (!element || element == node->c.type->element) ? node : NULL;
}

static bool has_size(const struct syntax *array, const char *query, long double size)
{
    int rank = array->c.type->rank;
    for (int axis = 0; axis < rank; axis++) {
        if (text_equal(query, query_name(query_for_axis(rank, axis))))
            return size == array->c.sizes[axis];
    }
    return size == c_type_elements(&array->c);
}

// The blocks pass an array's sizes along with it, so the call must do just that.
static void check_size_argument(struct translator *t, const struct syntax *function,
                                struct syntax *call, size_t index)
{
    const struct syntax *parameter = syntax_at(function, index);
    size_t owner = 0;
    while (owner < index && !text_equal(syntax_at(function, owner)->name, parameter->size_of))
        owner++;
    const struct syntax *array = syntax_bare(syntax_at(call, owner + 1))->target;
    struct syntax *size = syntax_at(call, index + 1);
    const struct syntax *named = syntax_bare(size)->target;
    const struct syntax *fixed = fixed_array_in(t, syntax_at(call, owner + 1));
    bool is_its_size = named && named->size_of
                           ? array && named->shape_key == array->shape_key &&
                                 text_equal(named->size_query, parameter->size_query)
                           : fixed && syntax_evaluate(t->tree, size) &&
                                 has_size(fixed, parameter->size_query, size->value);
    if (!is_its_size)
        give_up(t, "This passes another size than that of the array.");
}

static struct value own_call(struct translator *t, struct syntax *node,
                             const struct syntax *function, bool is_statement)
{
    if (!function->block_name)
        return lacks_name(t, function->name);
    struct list arguments = {0};
    for (size_t i = 1; i < node->children.count; i++) {
        const struct syntax *parameter = syntax_at(function, i - 1);
        struct syntax *whole =
            parameter->project_rank > 0 ? fixed_array_in(t, syntax_at(node, i)) : NULL;
        if (parameter->size_of)
            check_size_argument(t, function, node, i - 1);
        else
            list_add(t->arena, &arguments,
                     as_stored(t, value_of(t, whole ? whole : syntax_at(node, i))));
    }
    struct draft *block = block_of(
        t,
        is_statement ? "function_do FUNCTION=" : "function_call FUNCTION=", function->block_name);
    draft_plug_all(block, "ARG", &arguments);
    return typed(block, node->c.type);
}

static void index_call_form(struct translator *t, const json_t *entry)
{
    const json_t *meaning = json_object_get(entry, "meaning");
    const char *function = json_text_at(meaning, "function");
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(meaning, "operands"), index, item)
        function = json_is_string(item) ? function : NULL;
    if (!function || !text_equal(json_text_at(meaning, "node"), "call"))
        return;
    const json_t *dropdown = map_get(
        &catalogue_block_type(t->catalogue, json_text_at(entry, "type"))->parts, "FUNCTION");
    if (*function != '$')
        map_set(t->arena, &t->call_forms, function, entry);
    json_array_foreach (json_object_get(dropdown, "options"), index, item) {
        const char *name = json_string_value(json_array_get(item, 1));
        if (!map_get(&t->call_forms, name))
            map_set(t->arena, &t->call_forms, name, entry);
    }
}

static const json_t *call_form(struct translator *t, const char *name)
{
    const json_t *categories = json_object_get(catalogue_json(t->catalogue), "categories");
    bool is_indexed = t->call_forms.count > 0;
    for (size_t i = 0; !is_indexed && i < json_array_size(categories); i++) {
        const json_t *blocks = json_object_get(json_array_get(categories, i), "blocks");
        for (size_t j = 0; j < json_array_size(blocks); j++)
            index_call_form(t, json_array_get(blocks, j));
    }
    return map_get(&t->call_forms, name);
}

// The catalogue's name: vstore4 takes its width from its value.
static const char *catalogue_name(struct translator *t, const char *name)
{
    if (text_equal(name, "vloada_half"))
        return "vload_half";
    if (text_starts_with(name, "atom_"))
        return arena_printf(t->arena, "atomic%s", name + strlen("atom"));
    size_t digits = strcspn(name, "0123456789");
    if (!text_starts_with(name, "vstore"))
        return name;
    return arena_printf(t->arena, "%.*s%s", (int)digits, name,
                        name + digits + strspn(name + digits, "0123456789"));
}

// Whether another argument decides the type that a literal is to take.
static bool has_guide(const struct overload *overload, const struct value *values, size_t index)
{
    const struct type *wanted = values[index].meant;
    if (overload->parameters[index].kind != SLOT_GENERIC)
        return overload->parameters[index].kind != SLOT_MASK && overload->result.kind != SLOT_WIDER;
    for (size_t i = 0; i < overload->parameter_count; i++) {
        const struct slot *slot = &overload->parameters[i];
        const struct type *type =
            slot->is_pointer || slot->is_written ? values[i].type->element : values[i].type;
        if (i != index && slot->kind == SLOT_GENERIC && type &&
            (type == wanted || (type->kind == TYPE_VECTOR && type_lane(type) == type_lane(wanted))))
            return true;
    }
    return false;
}

static void fit_arguments(struct translator *t, const struct overload *overload,
                          struct value *values)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < overload->parameter_count; i++) {
            const struct slot *slot = &overload->parameters[i];
            struct value *value = &values[i];
            if (value->type->is_open != pass || slot->is_pointer || slot->is_written)
                continue;
            if (slot->kind == SLOT_INDEX)
                value->block = as_index(t, *value);
            else if (pass == 0 || !fits(*value, type_lane(value->meant)) ||
                     !has_guide(overload, values, i))
                *value = materialize(t, *value);
        }
    }
}

// The blocks' abs is signed, their tests give true or false, and narrow numbers become ints.
static struct value built_in_result(struct translator *t, const struct syntax *node,
                                    const struct builtin *builtin, struct draft *block,
                                    const struct type *first)
{
    const struct type *type = node->c.type;
    const struct slot *result = &((const struct overload *)builtin->overloads.items[0])->result;
    const struct type *own = text_equal(builtin->name, "abs") ? first : type;
    if (type->kind == TYPE_VECTOR)
        return reinterpreted(t, typed(block, own), type);
    if (result->kind == SLOT_TEST || result->type == &type_bool)
        own = &type_bool;
    else if (result->kind == SLOT_GENERIC && !builtin->is_exact && own->kind == TYPE_INTEGER)
        own = type_promoted(own);
    struct value value = typed(block, own);
    value.meant = type;
    if (own->bits > type->bits && own != &type_bool) {
        value.low = type_lowest(type);
        value.high = type_highest(type);
    }
    return value;
}

static struct value built_in_call(struct translator *t, struct syntax *node, const char *name)
{
    const json_t *entry = call_form(t, name);
    const struct builtin *builtin = catalogue_builtin(t->catalogue, name);
    const struct overload *overload = builtin ? builtin->overloads.items[0] : NULL;
    if (!entry || !overload || !overload->spelling[SIDE_DEVICE] ||
        overload->parameter_count + 1 != node->children.count)
        return lacks_function(t, called_function(node));
    struct value values[MAX_BUILTIN_ARGUMENTS] = {{.type = &type_void}};
    for (size_t i = 0; i < overload->parameter_count; i++)
        values[i] = value_of(t, syntax_at(node, i + 1));
    if (t->failure)
        return give_up(t, t->failure);
    fit_arguments(t, overload, values);
    const json_t *meaning = json_object_get(entry, "meaning");
    struct draft *block = block_of(t, json_text_at(entry, "type"));
    if (*json_text_at(meaning, "function") == '$')
        draft_set_field(block, "FUNCTION", name);
    for (size_t i = 0; i < overload->parameter_count; i++)
        draft_plug(
            block, json_string_value(json_array_get(json_object_get(meaning, "operands"), i)),
            slot_is_place(&overload->parameters[i]) ? pointee_of(t, values[i]) : values[i].block);
    return built_in_result(t, node, builtin, block, values[0].type);
}

// The blocks of atomics come in pairs, with and without a value, and have short forms for arrays.
static struct value shape_atomic(struct translator *t, struct value value, bool is_statement)
{
    struct draft *block = value.block;
    struct draft *target = draft_socket(block, "TARGET");
    const char *function = draft_field(block, "FUNCTION");
    struct draft *operand = draft_socket(block, "VALUE");
    if (draft_is(block, "atomic_step") && is_statement) {
        function = text_equal(function, "atomic_inc") ? "atomic_add" : "atomic_sub";
        operand = number_block(t, 1);
    } else if (!function || !operand) {
        return value;
    }
    const char *type = is_statement ? "atomic_change" : "atomic_fetch";
    if (draft_is(target, "array_get"))
        block =
            block_of(t, arena_printf(t->arena, "%s FUNCTION= ARRAY= VALUE INDEX", type), function,
                     draft_field(target, "ARRAY"), operand, draft_socket(target, "INDEX"));
    else
        block = block_of(t, arena_printf(t->arena, "%s_at FUNCTION= VALUE TARGET", type), function,
                         operand, target);
    return typed(block, value.type);
}

struct value call_of(struct translator *t, struct syntax *node, bool is_statement)
{
    const struct syntax *callee = syntax_bare(syntax_at(node, 0))->target;
    if (callee && callee->definition)
        return own_call(t, node, callee->definition, is_statement);
    struct value value;
    if (special_call(t, node, is_statement, &value))
        return value;
    const char *name = catalogue_name(t, called_function(node));
    value = built_in_call(t, node, name);
    return text_starts_with(name, "atomic_") ? shape_atomic(t, value, is_statement) : value;
}
