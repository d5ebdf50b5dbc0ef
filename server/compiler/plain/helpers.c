// The helpers and standard headers at the top of the file. A program gets only those that its code
// needs: patterns mark the names that they use, and each helper lists its own.
#include "compiler/plain/target.h"

#include "base/embedded.h"
#include "compiler/lang/raw_text.h"

#include <ctype.h>
#include <string.h>

// These come before the target's own, which may use them.
static const struct helper first_helpers[] = {
    {"require", .headers = H_CSTDIO | H_CSTDLIB},
    {"require_region", .uses = {"require"}},
    {0},
};

static const struct helper last_helpers[] = {
    {.name = "absolute"},
    {"clamped", .headers = H_ALGORITHM},
    {"step_towards", .headers = H_CMATH},
    {"round_half_up", .headers = H_CMATH},
    {.name = "enlarge_stacks"},
    {.name = "random_bits"},
    {"random_int", H_ALGORITHM, .uses = {"random_bits"}},
    {"random_float", H_CMATH, .uses = {"random_bits"}},
    {"real_text", .headers = H_ALGORITHM | H_CHARCONV | H_CMATH | H_STRING},
    {"element_text", .headers = H_STRING},
    {"print_elements", H_ALGORITHM | H_CSTDIO | H_VECTOR, .uses = {"element_text"}},
    {"print_array", H_ALGORITHM | H_CSTDIO | H_VECTOR, .uses = {"print_elements"}},
    {"compare_arrays", .headers = H_ALGORITHM | H_CMATH | H_CSTDIO | H_CSTDLIB | H_TYPE_TRAITS},
    {0},
};

// The other names that the plan declares.
static const char *const variables[] = {
    "fill_value", "from_origin", "my", "queue", "region_size", "to_origin", NULL,
};

// One for each bit of enum header, with some of the names that it declares.
static const struct {
    const char *file;
    const char *names[6];
} standard_headers[] = {
    {"<algorithm>", {"min", "max", "find"}},
    {"<cctype>", {"tolower"}},
    {"<charconv>", {"to_chars"}},
    {"<chrono>", {"chrono"}},
    {"<cmath>", {"sqrt", "fma", "fabs", "isnan", "floor"}},
    {.file = "<cstdint>"},
    {"<cstdio>", {"printf", "fprintf", "fflush"}},
    {"<cstdlib>", {"exit"}},
    {.file = "<cstring>"},
    {"<string>", {"string"}},
    {"<type_traits>", {"is_same_v", "is_floating_point_v"}},
    {"<utility>", {"swap"}},
    {"<vector>", {"vector"}},
};

static bool is_listed(const char *const *list, const char *name)
{
    while (*list && !text_equal(*list, name))
        list++;
    return *list != NULL;
}

static const struct helper *find_helper(const struct plain *plain, const char *name)
{
    const struct helper *tables[] = {first_helpers, plain->target->helpers, last_helpers};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct helper *helper = tables[i]; helper->name; helper++) {
            if (text_equal(helper->name, name) || text_equal(helper->macro, name))
                return helper;
        }
    }
    return NULL;
}

bool is_reserved(const struct plain *plain, const char *name)
{
    const char *prefix = plain->target->api_prefix;
    return (text_starts_with(name, prefix) && isupper((unsigned char)name[strlen(prefix)])) ||
           find_helper(plain, name) || is_listed(variables, name) ||
           is_listed(plain->target->variables, name);
}

void need_helper(struct plain *plain, const char *name)
{
    const struct helper *helper = find_helper(plain, name);
    if (!helper || map_get(&plain->needed, helper->name))
        return;
    map_set(plain->make.arena, &plain->needed, helper->name, helper);
    plain->headers |= helper->headers;
    for (size_t i = 0; i < COUNT_OF(helper->uses) && helper->uses[i]; i++)
        need_helper(plain, helper->uses[i]);
}

// No name that matters is longer than the room for it.
struct word {
    char text[32];
    size_t length;
};

static struct word word_at(const char *text)
{
    struct word word = {0};
    while (isalnum((unsigned char)text[word.length]) || text[word.length] == '_')
        word.length++;
    memcpy(word.text, text, word.length < sizeof word.text ? word.length : 0);
    return word;
}

static void need_header(struct plain *plain, const char *name)
{
    for (size_t i = 0; *name && i < COUNT_OF(standard_headers); i++)
        plain->headers |= is_listed(standard_headers[i].names, name) ? 1U << i : 0;
}

// Raw text may use the standard library. Any other word of the same spelling merely costs a line.
void need_headers_for(struct plain *plain, const char *text)
{
    while (text && *text) {
        struct word word = word_at(text);
        need_header(plain, word.text);
        text += word.length > 0 ? word.length : 1;
    }
}

void note_needs(struct node *node, void *plain)
{
    need_headers_for(plain, node->comment);
    need_headers_for(plain, node->symbol ? node->symbol->code_name : NULL);
    if (node->kind == NODE_TEXT || node->kind == NODE_RAW || node->kind == NODE_PRINT_FORMAT)
        need_headers_for(plain, node->text);
    const char *at = node->text;
    for (size_t length = 0; node->kind == NODE_RAW && (at = raw_next_word(at, &length));
         at += length)
        need_helper(plain, word_at(at).text);
    while (is_code(node) && (at = strchr(at, '#'))) {
        struct word word = word_at(++at);
        need_helper(plain, word.text);
        need_header(plain, word.text);
    }
}

// Those that the runtime compiles too are kept with it.
static const char *helper_path(struct arena *arena, const char *name)
{
    const char *shared = arena_printf(arena, "runtime/%s.inc", name);
    return embedded_find(shared) ? shared : arena_printf(arena, "plain/%s.cpp.in", name);
}

void add_needs(struct plain *plain, json_t *values, const struct list *headers)
{
    json_t *paths = json_array();
    const struct helper *tables[] = {first_helpers, plain->target->helpers, last_helpers};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct helper *helper = tables[i]; helper->name; helper++) {
            if (map_get(&plain->needed, helper->name))
                json_array_append_new(paths,
                                      json_string(helper_path(plain->make.arena, helper->name)));
        }
    }
    json_t *files = json_array();
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++) {
        bool is_needed = plain->headers & 1U << i;
        list_foreach (const char *header, headers)
            is_needed |= text_equal(header, standard_headers[i].file);
        if (is_needed)
            json_array_append_new(files, json_string(standard_headers[i].file));
    }
    json_object_set_new(values, "helpers", paths);
    json_object_set_new(values, "headers", files);
    json_object_set_new(values, "has_check", json_boolean(map_get(&plain->needed, "check")));
}
