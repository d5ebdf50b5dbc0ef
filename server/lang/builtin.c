#include "lang/builtin.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

const struct type type_any_array = {.kind = TYPE_ARRAY, .name = "array"};
const struct type type_any_element = {.kind = TYPE_INTEGER, .name = "element"};

const struct type type_any_list = {.kind = TYPE_LIST, .name = "list"};
const struct type type_any_item = {.kind = TYPE_LIST, .name = "item"};

static const struct type *signature_type(const char *word, size_t length)
{
    static const struct {
        const char *name;
        const struct type *type;
    } special[] = {
        {"array", &type_any_array}, {"element", &type_any_element}, {"integer", &type_open_integer},
        {"real", &type_open_real},  {"list", &type_any_list},       {"item", &type_any_item},
    };
    char name[16];
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    for (size_t i = 0; i < COUNT_OF(special); i++) {
        if (text_equal(name, special[i].name))
            return special[i].type;
    }
    return type_named(name);
}

bool overload_parse(struct overload *overload, const char *signature)
{
    static const char punctuation[] = " (,)";
    while (*signature) {
        size_t length = strcspn(signature, punctuation);
        const struct type *type = signature_type(signature, length);
        if (!type || overload->parameter_count == MAX_BUILTIN_ARGUMENTS)
            return false;
        if (overload->result)
            overload->parameters[overload->parameter_count++] = type;
        else
            overload->result = type;
        signature += length + strspn(signature + length, punctuation);
    }
    return overload->result != NULL;
}

const struct overload *builtin_overload(const struct builtin *builtin, enum type_kind kind)
{
    const struct overload *overload = NULL;
    for (size_t i = 0; i < builtin->overloads.count; i++) {
        overload = builtin->overloads.items[i];
        if (overload->parameter_count > 0 && overload->parameters[0]->kind == kind)
            break;
    }
    return overload;
}
