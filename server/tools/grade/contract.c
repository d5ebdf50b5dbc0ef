#include "tools/grade/contract.h"

#include "base/buffer.h"

static struct node *find_declaration(const struct node *code, const char *name)
{
    node_foreach (struct node *node, code) {
        if ((node->kind == NODE_ARRAY || node->kind == NODE_DECLARE) &&
            text_equal(node->symbol->name, name))
            return node;
    }
    return NULL;
}

const struct origin *contract_origin(const struct program *program, const char *name)
{
    const struct node *node = find_declaration(program->host, name);
    return node ? node->origin : NULL;
}

void contract_fix_constants(const struct rubric *rubric, struct program *program,
                            struct diagnostics *diagnostics)
{
    list_foreach (const struct fixed_constant *constant, &rubric->constants) {
        struct node *node = find_declaration(program->constants, constant->name);
        if (!node || node->kind != NODE_DECLARE || node_count(node) == 0) {
            report_error(diagnostics, NULL, "lesson-names", "The lesson needs the constant “%s”.",
                         constant->name);
            continue;
        }
        struct node *value = node_create(diagnostics->arena, NODE_NUMBER, node->origin);
        value->text = arena_printf(diagnostics->arena, "%.0f", constant->value);
        node_set(node, DECLARED_VALUE, value);
    }
}

static bool is_parameter(const struct node *node)
{
    return node && node->symbol->role == ROLE_PARAMETER;
}

static bool is_array(const struct node *node)
{
    return node && (node->symbol->role == ROLE_ARRAY || node->symbol->role == ROLE_INPUT);
}

static bool sizes_an_input(const struct rubric *rubric, const struct drawn_parameter *parameter)
{
    list_foreach (const struct graded_array *array, &rubric->arrays) {
        for (int axis = 0; axis < array->rank; axis++) {
            if (array->shape[axis].parameter == parameter)
                return true;
        }
    }
    return false;
}

static bool can_take(const struct type *type, const struct drawn_parameter *parameter)
{
    if (parameter->is_real && type->kind != TYPE_REAL)
        return false;
    return type == &type_bool
               ? parameter->low >= 0 && parameter->high <= 1
               : type_holds(type, parameter->low) && type_holds(type, parameter->high);
}

static bool note_parameters(struct contract *contract, const struct program *solution,
                            const char *path, struct diagnostics *diagnostics)
{
    const struct list *parameters = &contract->rubric->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const struct drawn_parameter *parameter = parameters->items[i];
        const struct node *node = find_declaration(solution->host, parameter->name);
        const struct type *type = is_parameter(node) ? node->symbol->type : NULL;
        if (!type && !sizes_an_input(contract->rubric, parameter))
            return refuse_lesson(diagnostics, path, "The solution has no parameter “%s”.",
                                 parameter->name);
        if (type && !can_take(type, parameter))
            return refuse_lesson(diagnostics, path,
                                 "“%s” is %s, so it cannot take the numbers that are drawn for it.",
                                 parameter->name, type_phrase(diagnostics, type));
        contract->parameter_types[i] = type;
    }
    return true;
}

static bool note_array(struct contracted_array *array, const struct program *solution,
                       const char *path, struct diagnostics *diagnostics)
{
    const struct graded_array *graded = array->graded;
    const struct node *node = find_declaration(solution->host, graded->name);
    if (!is_array(node))
        return refuse_lesson(diagnostics, path, "The solution has no array “%s” at its top level.",
                             graded->name);
    const struct type *type = node->symbol->type;
    array->form = element_form_of(diagnostics->arena, type->element);
    array->rank = type->rank;
    array->phrase = type_phrase(diagnostics, type);
    if (graded->rank > 0 && (node->symbol->role != ROLE_INPUT || graded->rank != type->rank))
        return refuse_lesson(diagnostics, path,
                             "The shape of “%s” needs an input array with as many dimensions.",
                             graded->name);
    if (array->form.numbers.count == 0)
        return refuse_lesson(diagnostics, path, "An element of “%s” may have at most %d bytes.",
                             graded->name, MAX_ELEMENT_BYTES);
    return element_form_suits(&array->form, graded) ||
           refuse_lesson(diagnostics, path,
                         "“%s” is %s, so it cannot take the numbers that are drawn for it.",
                         graded->name, array->phrase);
}

bool contract_derive(struct contract *contract, const struct rubric *rubric,
                     const struct program *solution, const char *path,
                     struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    *contract = (struct contract){
        rubric,
        arena_alloc(arena, (rubric->parameters.count + 1) * sizeof(const struct type *)),
        arena_alloc(arena, rubric->arrays.count * sizeof *contract->arrays),
    };
    bool ok = note_parameters(contract, solution, path, diagnostics);
    for (size_t i = 0; ok && i < rubric->arrays.count; i++) {
        contract->arrays[i].graded = rubric->arrays.items[i];
        ok = note_array(&contract->arrays[i], solution, path, diagnostics);
    }
    return ok;
}

static void impose_array(const struct contracted_array *array, struct node *node,
                         struct diagnostics *diagnostics)
{
    const struct type *type = is_array(node) ? node->symbol->type : NULL;
    struct element_form form =
        type ? element_form_of(diagnostics->arena, type->element) : (struct element_form){0};
    if (type && type->rank == array->rank && element_forms_agree(&form, &array->form)) {
        node->symbol->role = ROLE_INPUT;
        node->operands.count = 1;
    } else if (type && type->rank == array->rank && text_equal(form.name, array->form.name)) {
        report_error(diagnostics, node->origin, "lesson-names",
                     "The lesson needs the record “%s” with the fields that it had at the start.",
                     form.name);
    } else {
        report_error(diagnostics, node ? node->origin : NULL, "lesson-names",
                     "The lesson needs the array “%s” at the top level, as %s.",
                     array->graded->name, array->phrase);
    }
}

void contract_impose(const struct contract *contract, struct program *program,
                     struct diagnostics *diagnostics)
{
    const struct rubric *rubric = contract->rubric;
    for (size_t i = 0; i < rubric->parameters.count; i++) {
        const char *name = ((const struct drawn_parameter *)rubric->parameters.items[i])->name;
        const struct type *type = contract->parameter_types[i];
        const struct node *node = find_declaration(program->host, name);
        if (type && (!is_parameter(node) || node->symbol->type != type))
            report_error(diagnostics, node ? node->origin : NULL, "lesson-names",
                         "The lesson needs the parameter “%s”, as %s.", name,
                         type_phrase(diagnostics, type));
    }
    for (size_t i = 0; i < rubric->arrays.count; i++) {
        const struct contracted_array *array = &contract->arrays[i];
        impose_array(array, find_declaration(program->host, array->graded->name), diagnostics);
    }
}
