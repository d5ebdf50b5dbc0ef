// A tuning as JSON, at its end or on its way.
#include "tools/tune/parts.h"

#include "base/unicode.h"

static json_t *choice_to_json(const struct choice *choice)
{
    static const char *const kinds[] = {
        [CHOICE_LAYOUT] = "layout", [CHOICE_NUMBER] = "number", [CHOICE_GROUP] = "group"};
    return json_pack("{ss so so}", "kind", kinds[choice->kind], "name",
                     json_from_text(choice->name), "block", json_from_text(choice->block));
}

static json_t *candidate_to_json(const struct tuning *tuning, size_t index)
{
    static const char *const verdicts[] = {
        [VERDICT_TIMED] = "timed", [VERDICT_SKIPPED] = "skipped", [VERDICT_DIFFERS] = "differs"};
    const struct candidate *candidate = &tuning->candidates[index];
    const struct timing *timing = &candidate->timing;
    json_t *values = json_array();
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        const struct choice_value *value = choice->values.items[candidate->picks[i]];
        json_array_append_new(values, json_from_text(value->text));
    }
    json_t *json = json_pack("{so so ss}", "values", values, "choice",
                             index == 0 ? json_null() : json_integer((json_int_t)candidate->varied),
                             "status", verdicts[candidate->verdict]);
    json_object_update_new(
        json, candidate->verdict == VERDICT_TIMED
                  ? json_pack("{sf sf sf sI}", "ms", timing->median, "min_ms", timing->least,
                              "max_ms", timing->most, "repeats", (json_int_t)timing->repeats)
                  : json_pack("{so}", "reason", json_from_text(candidate->reason)));
    return json;
}

static json_t *edit_to_json(const struct choice *choice, const struct choice_value *value)
{
    if (choice->kind != CHOICE_GROUP)
        return json_pack("{ss so ss so}", "kind", "field", "block", json_from_text(choice->block),
                         "field", "VALUE", "value", json_from_text(value->text));
    json_t *sizes = json_array();
    for (int axis = 0; axis < value->rank; axis++)
        json_array_append_new(sizes, json_integer(value->sizes[axis]));
    return json_pack("{ss so so}", "kind", "group", "block", json_from_text(choice->block), "sizes",
                     sizes);
}

json_t *tuning_report(const struct tuning *tuning)
{
    json_t *choices = json_array();
    json_t *candidates = json_array();
    json_t *edits = json_array();
    const struct candidate *winner = &tuning->candidates[tuning->winner];
    bool has_winner = tuning->count > 0 && winner->verdict == VERDICT_TIMED;
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        json_array_append_new(choices, choice_to_json(choice));
        if (has_winner && winner->picks[i] != 0)
            json_array_append_new(edits,
                                  edit_to_json(choice, choice->values.items[winner->picks[i]]));
    }
    for (size_t i = 0; i < tuning->count; i++)
        json_array_append_new(candidates, candidate_to_json(tuning, i));
    return json_pack("{so so sI so so}", "choices", choices, "candidates", candidates, "total",
                     (json_int_t)tuning->total, "winner",
                     has_winner ? json_integer((json_int_t)tuning->winner) : json_null(), "edits",
                     edits);
}
