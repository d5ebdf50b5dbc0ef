// A tuning as JSON, at its end or on its way.
#include "tools/tune/parts.h"

#include "base/unicode.h"

static json_t *choice_to_json(const struct choice *choice)
{
    static const char *const kinds[] = {
        [CHOICE_LAYOUT] = "layout", [CHOICE_NUMBER] = "number", [CHOICE_GROUP] = "group"};
    return json_pack("{ss so so}", "kind", kinds[choice->kind], "name",
                     json_from_text(choice->name), "block", origin_to_json(&choice->origin));
}

static json_t *candidate_to_json(const struct tuning *tuning, size_t index)
{
    const struct candidate *candidate = &tuning->candidates[index];
    json_t *values = json_array();
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        const struct choice_value *value = choice->values.items[candidate->picks[i]];
        json_array_append_new(values, json_from_text(value->text));
    }
    json_t *json =
        json_pack("{so so}", "values", values, "choice",
                  index == 0 ? json_null() : json_integer((json_int_t)candidate->varied));
    json_object_update_new(json, measurement_to_json(&candidate->measurement));
    return json;
}

static json_t *group_edit(const struct origin *origin, const struct choice_value *group)
{
    json_t *sizes = json_array();
    for (int axis = 0; axis < group->rank; axis++)
        json_array_append_new(sizes, json_integer(group->sizes[axis]));
    return json_pack("{ss so so}", "kind", "group", "block", origin_to_json(origin), "sizes",
                     sizes);
}

static void add_edits(json_t *edits, const struct choice *choice, const struct choice_value *value)
{
    json_array_append_new(
        edits, choice->kind == CHOICE_GROUP
                   ? group_edit(&choice->origin, value)
                   : json_pack("{ss so ss* so}", "kind", choice->field ? "field" : "value", "block",
                               origin_to_json(&choice->origin), "field", choice->field, "value",
                               json_from_text(value->text)));
    list_foreach (const struct follower *follower, &choice->followers) {
        struct choice_value group = follower_group(follower, value);
        json_t *edit = group_edit(&follower->origin, &group);
        json_object_set_new(edit, "kernel", json_from_text(follower->kernel));
        json_array_append_new(edits, edit);
    }
}

json_t *tuning_report(const struct tuning *tuning)
{
    json_t *choices = json_array();
    json_t *candidates = json_array();
    json_t *edits = json_array();
    const struct candidate *winner = tuning->winner;
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        json_array_append_new(choices, choice_to_json(choice));
        if (winner && winner->picks[i] != 0)
            add_edits(edits, choice, choice->values.items[winner->picks[i]]);
    }
    for (size_t i = 0; i < tuning->count; i++)
        json_array_append_new(candidates, candidate_to_json(tuning, i));
    return json_pack("{so so sI so so}", "choices", choices, "candidates", candidates, "total",
                     (json_int_t)tuning->total, "winner",
                     winner ? json_integer(winner - tuning->candidates) : json_null(), "edits",
                     edits);
}
