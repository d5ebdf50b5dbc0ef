// Changes a pack value by value, so that it stays JSON.
#include "base/unicode.h"
#include "compiler/project/catalogue.h"
#include "dice.h"
#include "target.h"

#include <string.h>

static const char keys[] =
    "type|name|text|value|min|max|default|options|checked|align|colour|tooltip|message0|message1|"
    "args0|args1|output|previousStatement|nextStatement|inputsInline|mutator|signature|inputs|"
    "result|declares|binds|fields|body|both|host|device|hostTop|deviceTop|function|xml|A|NAME";
static const char words[] =
    "|input_value|input_statement|input_dummy|input_end_row|field_input|field_number|"
    "field_dropdown|field_checkbox|field_label|int|bool|text|float4|half|double|cl_uchar|&int|"
    "&float3|int[]|&int[][]|text[]|number|name|code|A|B|NAME|TRUE|#fff|360";
static const char pieces[] = "${A}|${B}|${NAME}|${|}|$|@|*|%1|%2|%3|%%|%|\"|'|\\|\n|//|/*|*/|[]|#";

// A member of an object, or an item of an array.
struct member {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
};

static void survey(struct arena *arena, struct list *members, struct member member)
{
    if (member.parent)
        list_add(arena, members, memcpy(arena_alloc(arena, sizeof member), &member, sizeof member));
    struct member inner = {.parent = member.value};
    json_object_foreach (member.value, inner.key, inner.value)
        survey(arena, members, inner);
    json_array_foreach (member.value, inner.index, inner.value)
        survey(arena, members, inner);
}

static const char *changed_text(struct dice *dice, struct arena *arena, const char *text)
{
    if (one_in(dice, 3))
        return pick_word(dice, arena, words);
    if (one_in(dice, 2))
        return scramble(arena, text);
    size_t at = roll(dice, strlen(text) + 1);
    return arena_printf(arena, "%.*s%s%s", (int)at, text, pick_word(dice, arena, pieces),
                        text + at);
}

static json_t *new_value(struct dice *dice, struct arena *arena, const struct list *members,
                         const json_t *old)
{
    if (json_is_string(old) && !one_in(dice, 4))
        return json_from_text(changed_text(dice, arena, json_string_value(old)));
    if (one_in(dice, 3))
        return json_loads(pick_word(dice, arena, "null|true|0|1|2|-1|1e308|0.5|[]|{}|\"\""),
                          JSON_DECODE_ANY, NULL);
    return json_deep_copy(((struct member *)pick(dice, members))->value);
}

static void change(struct dice *dice, struct arena *arena, const struct list *members)
{
    const struct member *member = pick(dice, members);
    const struct member *other = pick(dice, members);
    json_t *parent = member->parent;
    bool removes = one_in(dice, 6);
    if (removes && member->key)
        json_object_del(parent, member->key);
    else if (removes)
        json_array_remove(parent, member->index);
    else if (!member->key)
        json_array_insert_new(parent, member->index,
                              new_value(dice, arena, members, member->value));
    else if (other->key && one_in(dice, 6))
        json_object_set_new(parent, other->key, json_deep_copy(other->value));
    else
        json_object_set_new(parent, one_in(dice, 5) ? pick_word(dice, arena, keys) : member->key,
                            new_value(dice, arena, members, member->value));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    struct dice dice = {seed};
    struct arena arena = {0};
    struct list members = {0};
    json_t *json = one_in(&dice, 30) ? NULL : json_loadb((const char *)data, size, 0, NULL);
    survey(&arena, &members, (struct member){.value = json});
    size_t new_size = 0;
    if (members.count > 0) {
        change(&dice, &arena, &members);
        char *text = require_memory(json_dumps(json, JSON_COMPACT));
        new_size = deliver(&(struct buffer){text, strlen(text), 0}, data, max_size);
    }
    json_decref(json);
    arena_finish(&arena);
    return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, max_size);
}
