// Reads a meaning out of the catalogue's JSON once, however many blocks have it.
#include "compiler/front/builder.h"

#include <assert.h>

static const char *const node_names[] = {
    [NODE_NUMBER] = "number",
    [NODE_BOOLEAN] = "boolean",
    [NODE_TEXT] = "text",
    [NODE_NAME] = "name",
    [NODE_OPERATION] = "operation",
    [NODE_CHOICE] = "choice",
    [NODE_CONVERT] = "convert",
    [NODE_REINTERPRET] = "reinterpret",
    [NODE_SIZE_OF] = "size_of",
    [NODE_VECTOR] = "vector",
    [NODE_SWIZZLE] = "swizzle",
    [NODE_NEW_RECORD] = "new_record",
    [NODE_MEMBER] = "member",
    [NODE_ADDRESS] = "address",
    [NODE_POINTEE] = "pointee",
    [NODE_REPOINT] = "repoint",
    [NODE_NULL] = "null",
    [NODE_RAW] = "raw",
    [NODE_OFFSET] = "offset",
    [NODE_GROUPED] = "grouped",
    [NODE_CALL] = "call",
    [NODE_INVOKE] = "invoke",
    [NODE_ELEMENT] = "element",
    [NODE_QUERY] = "query",
    [NODE_SHAPE] = "shape",
    [NODE_JOIN] = "join",
    [NODE_LIST] = "list",
    [NODE_ITEMS] = "items",
    [NODE_RANGE] = "range",
    [NODE_EACH] = "each",
    [NODE_SEQUENCE] = "sequence",
    [NODE_DECLARE] = "declare",
    [NODE_ARRAY] = "array",
    [NODE_ASSIGN] = "assign",
    [NODE_IF] = "if",
    [NODE_SWITCH] = "switch",
    [NODE_CASE] = "case",
    [NODE_WHILE] = "while",
    [NODE_DO] = "do",
    [NODE_FOR] = "for",
    [NODE_BREAK] = "break",
    [NODE_CONTINUE] = "continue",
    [NODE_RETURN] = "return",
    [NODE_PRINT] = "print",
    [NODE_PRINT_ARRAYS] = "print_arrays",
    [NODE_PRINT_FORMAT] = "print_format",
    [NODE_USE_DEVICE] = "use_device",
    [NODE_SCOPED] = "scoped",
    [NODE_UNROLL] = "unroll",
    [NODE_THREADS] = "threads",
    [NODE_HINT] = "hint",
    [NODE_QUALIFY] = "qualify",
    [NODE_EXTENSION] = "extension",
    [NODE_RECORD] = "record",
    [NODE_KERNEL] = "kernel",
    [NODE_FUNCTION] = "function",
    [NODE_LAUNCH] = "launch",
    [NODE_COUNT] = "count",
    [NODE_REPEAT] = "repeat",
    [NODE_PARALLEL] = "parallel",
    [NODE_PATTERN] = "pattern",
    [NODE_RULE] = "rule",
    [NODE_MAP] = "map",
    [NODE_NEIGHBOUR] = "neighbour",
    [NODE_FILL_ZEROS] = "fill_zeros",
    [NODE_FILL_UNSET] = "fill_unset",
    [NODE_FILL_FORMULA] = "fill_formula",
    [NODE_FILL_RANDOM] = "fill_random",
    [NODE_FILL_FILE] = "fill_file",
};

// The catalogue is part of the binary, and a test builds every block with every option.
int index_of(const char *const *names, size_t count, const char *name)
{
    size_t index = text_position(names, count, name);
    assert(index < count);
    return (int)index;
}

const struct recipe *recipe_of(struct builder *builder, const json_t *meaning)
{
    struct recipe *recipe = map_get_at(&builder->recipes, meaning);
    if (recipe)
        return recipe;
    recipe = arena_alloc(builder->arena, sizeof *recipe);
    *recipe = (struct recipe){
        .json = meaning,
        .cases = json_object_get(meaning, "cases"),
        .field = json_text_at(meaning, "field"),
        .text = json_text_at(meaning, "text"),
        .op = json_text_at(meaning, "operator"),
        .role = json_text_at(meaning, "role"),
        .name = json_text_at(meaning, "name"),
        .type = json_text_at(meaning, "type"),
        .choices = json_text_at(meaning, "choices"),
        .operands = json_object_get(meaning, "operands"),
        .is_standard = json_is_true(json_object_get(meaning, "standard")),
        .is_row_by_row = json_is_true(json_object_get(meaning, "rowByRow")),
    };
    if (!recipe->cases)
        recipe->kind = index_of(node_names, COUNT_OF(node_names), json_text_at(meaning, "node"));
    map_set_at(builder->arena, &builder->recipes, meaning, recipe);
    return recipe;
}
