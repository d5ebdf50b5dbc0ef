#include "compiler/project/own_json.h"

#include <string.h>

// In valid JSON, commas and colons say nothing that order does not.
static char next_sign(const char **at)
{
    while (**at == ' ' || **at == '\n' || **at == ',' || **at == ':' || **at == '\r')
        ++*at;
    return **at;
}

// Numbers, words, and strings with escapes are few.
static json_t *leave_to_jansson(const char **at)
{
    json_error_t error = {0};
    json_t *value = json_loads(*at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    *at += value ? (size_t)error.position : strlen(*at);
    return value;
}

static json_t *parse_value(const char **at)
{
    char sign = next_sign(at);
    size_t length = sign == '"' ? strcspn(*at + 1, "\"\\") : 0;
    if (sign == '"' && (*at)[1 + length] == '"') {
        *at += length + 2;
        return json_stringn_nocheck(*at - length - 1, length);
    }
    if (sign != '[' && sign != '{')
        return leave_to_jansson(at);
    json_t *whole = sign == '[' ? json_array() : json_object();
    for (++*at; !strchr("]}", next_sign(at));) {
        json_t *first = parse_value(at);
        if (sign == '{')
            json_object_set_new_nocheck(whole, json_string_value(first), parse_value(at));
        else
            json_array_append(whole, first);
        json_decref(first);
    }
    *at += **at != '\0';
    return whole;
}

json_t *own_json_parse(const char *text)
{
    return parse_value(&text);
}
