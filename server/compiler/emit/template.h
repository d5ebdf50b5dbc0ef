// The template engine. Code that is much the same in every program is kept as text, and the
// compiler fills in the parts that differ. That text is the files of templates/ (the skeletons of
// host.cpp and kernel.cl, the patterns, the probes and the small helper functions) and the
// spellings of built-in functions in the catalogue.
//
// A template is copied to a writer as it stands, except for its tags, which are in the style of
// Handlebars:
//
//   {{key}}                                 a value, a fragment or a macro, as described below
//   {{key}}(a, b)                           a macro with arguments, which may hold tags themselves
//   {{#if key}} ... {{else}} ... {{/if}}    false, null, "" and [] count as false
//   {{#each key}} ... {{/each}}             {{.}} is the item; an object's keys are visible too
//   {{> path}}  {{> *key}}                  another template, named directly or by a key
//   {{! remark}}                            nothing
//
// A tag that is alone on its line takes the line with it, unless it is a value or a macro. An
// included template is then indented as far as its tag. A path starts in templates/, unless it
// names a file of the runtime, as "runtime/real_text.inc" does.
#pragma once

#include "base/map.h"
#include "compiler/emit/writer.h"

struct template_data {
    const json_t *values; // an object; its texts and whole numbers can be printed
    struct map fragments; // of struct writer: whole lines, with their spans

    // The rest is optional. Any other key is a macro, which this writes or refuses as unknown.
    // The arguments are texts, whose own tags are already filled in.
    bool (*write_macro)(void *context, struct writer *out, const char *key,
                        const struct list *arguments);
    // Writes the text between tags in place of the engine.
    void (*write_literal)(void *context, struct writer *out, const char *text, size_t length);
    void *context;
};

// Both return null, or what is wrong with the template: an unknown key, say.
const char *template_render(struct writer *out, const char *source,
                            const struct template_data *data);
const char *template_render_file(struct writer *out, const char *path,
                                 const struct template_data *data);
