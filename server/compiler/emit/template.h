// The template engine.
//
//   {{key}}                                 text from the values, or a fragment
//   {{#if key}} ... {{else}} ... {{/if}}    false, null, "" and [] count as false
//   {{#each key}} ... {{/each}}             {{.}} is the item; an object's keys are visible too
//   {{> path}}  {{> *key}}                  another file of templates/, named directly or by a key
//
// A tag that is alone on its line, other than a text key, takes the line with it.
#pragma once

#include "base/map.h"
#include "compiler/emit/writer.h"

struct template_data {
    const json_t *values;
    struct map fragments; // of struct writer: whole lines, with their spans
};

// Returns null, or what is wrong with the template: an unknown key, say.
const char *template_render(struct writer *out, const char *source,
                            const struct template_data *data);
const char *template_render_file(struct writer *out, const char *path,
                                 const struct template_data *data);
