// Prints the proofs of each project that it is given, as one line of JSON, for test_proofs.py.
#include "base/files.h"
#include "compiler/analysis/proofs.h"
#include "compiler/compile.h"
#include "compiler/lang/place.h"
#include "compiler/project/xml_reader.h"

struct listing {
    const struct proofs *proofs;
    json_t *sites;
};

static void add_site(struct listing *listing, const struct node *node, const char *what,
                     enum proof proof)
{
    static const char *const names[] = {"none", "assumed", "certain"};
    json_array_append_new(listing->sites,
                          json_pack("[s? s s]", node->origin->id, what, names[proof]));
}

static bool can_go_wrong(const struct node *node)
{
    if (node->kind == NODE_CONVERT)
        return node->type->kind == TYPE_INTEGER && cast_value(node)->type->kind == TYPE_REAL;
    bool is_operation = node->kind == NODE_OPERATION || node->kind == NODE_ASSIGN;
    const struct type *type = node->kind == NODE_ASSIGN ? assign_target(node)->type : node->type;
    return is_operation && node->op != OP_NONE && type->kind == TYPE_INTEGER &&
           operator_info(node->op)->family == FAMILY_ARITHMETIC &&
           (type_promoted(type)->is_signed || node->op == OP_QUOTIENT || node->op == OP_REMAINDER);
}

static void list_sites(struct listing *listing, const struct node *node)
{
    static const char *const axes[] = {"index 0", "index 1", "index 2"};
    bool is_place = node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER;
    for (int axis = 0; is_place && axis < place_index_count(node); axis++) {
        add_site(listing, node, axes[axis], proof_of_index(listing->proofs, node, axis));
        list_sites(listing, place_index(node, axis));
    }
    if (can_go_wrong(node))
        add_site(listing, node, "operation", proof_of_operation(listing->proofs, node));
    if (node->kind == NODE_DECLARE && node_count(node) == 0 && node->symbol->role == ROLE_VARIABLE)
        add_site(listing, node, "set",
                 may_be_read_unset(listing->proofs, node->symbol) ? PROOF_NONE : PROOF_CERTAIN);
    for (size_t i = 0; i < (is_place ? ACCESS_INDICES : node_count(node)); i++)
        list_sites(listing, node_at(node, i));
}

static json_t *describe_routine(const struct proofs *proofs, const struct node *routine)
{
    struct listing listing = {proofs, json_array()};
    list_sites(&listing, routine_body(routine));
    json_t *parameters = json_array();
    json_t *own_places = json_array();
    node_foreach (const struct node *parameter, routine_parameters(routine)) {
        const struct symbol *symbol = parameter->symbol;
        const struct size_parameter *size = symbol->size_of;
        json_array_append_new(
            parameters, size ? json_sprintf("%s %s", size->array->name, query_name(size->query))
                             : json_string(symbol->name));
        if (proof_of_own_places(proofs, symbol) != PROOF_NONE)
            json_array_append_new(own_places, json_string(symbol->name));
    }
    return json_pack("{so so so ss?}", "sites", listing.sites, "parameters", parameters,
                     "own_places", own_places, "assumptions",
                     assumptions_of(proofs, routine->symbol));
}

// Null if the project has an error.
static json_t *describe_project(struct compilation *compilation, const struct buffer *xml)
{
    if (compilation_check(compilation, buffer_text(xml), xml->length) != STATUS_OK ||
        compilation_emit(compilation) != STATUS_OK)
        return json_null();
    const struct program *program = &compilation->program;
    const struct proofs *proofs = prove_kernels(&compilation->arena, program);
    const struct node *groups[] = {program->kernels, program->instances[SIDE_DEVICE]};
    json_t *routines = json_object();
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        node_foreach (const struct node *routine, groups[i])
            json_object_set_new(routines, routine->symbol->code_name,
                                describe_routine(proofs, routine));
    }
    return routines;
}

int main(int argc, char **argv)
{
    struct catalogue catalogue;
    xml_reader_init();
    catalogue_init(&catalogue);
    for (int i = 1; i < argc; i++) {
        struct buffer xml = {0};
        struct compilation compilation;
        compilation_init(&compilation, &catalogue);
        json_t *description =
            file_read(argv[i], SIZE_MAX, &xml) ? describe_project(&compilation, &xml) : NULL;
        json_dumpf(description, stdout, JSON_ENCODE_ANY);
        putchar('\n');
        json_decref(description);
        compilation_finish(&compilation);
        buffer_finish(&xml);
    }
    catalogue_finish(&catalogue);
    return 0;
}
