// The catalogue in blocks/: every block's appearance and meaning, and the built-in functions.
// It does not change once loaded, so threads share it. A project's packs go in an overlay.
#pragma once

#include "base/map.h"
#include "compiler/lang/builtin.h"

#include <jansson.h>

// Where a block can be put.
enum block_form {
    FORM_VALUE,
    FORM_FILL,
    FORM_STATEMENT,
    FORM_PARAMETER,
    FORM_CASE,
    FORM_FIELD,
    FORM_DEFINITION,
};

struct block_type {
    enum block_form form;
    const json_t *entry;
    const json_t *meaning;
    const json_t *repeat; // its numbered sockets, or null
    bool has_branches;
    struct map parts;                   // the JSON of each field and socket, by name
    const struct pack_block *from_pack; // null for a built-in block
};

struct catalogue {
    struct arena arena;
    json_t *json; // {"categories": [...]}, as the editor gets it
    struct map block_types;
    struct map builtins;
    struct map reserved_names;
    struct list reserved_patterns;
    const struct catalogue *base; // what an overlay adds to, or null
    struct list packs;            // of struct pack
    json_t *pack_json;            // keeps alive the text that they point to
    const char *error;
};

// False if the catalogue is faulty, with the reason in `error`. Finish it either way.
bool catalogue_init(struct catalogue *catalogue);
void catalogue_init_overlay(struct catalogue *overlay, const struct catalogue *base);
// Takes a zeroed one too.
void catalogue_finish(struct catalogue *catalogue);

// `entry` has been checked, and must outlive the catalogue's use.
void catalogue_add_block(struct catalogue *catalogue, const json_t *entry,
                         const struct pack_block *from_pack);

const struct block_type *catalogue_block_type(const struct catalogue *catalogue, const char *type);
const struct builtin *catalogue_builtin(const struct catalogue *catalogue, const char *name);

// Whether C++, OpenCL C or one of their headers has taken this name.
bool catalogue_reserves(const struct catalogue *catalogue, const char *name);

// What a field holds where the XML leaves it out. Never null.
const char *field_default(const struct block_type *type, const char *name);

// The form of block that a socket takes, from the JSON of the socket.
enum block_form socket_form(const json_t *part);

// The text of an object's member; null if it is absent or not text.
const char *json_text_at(const json_t *object, const char *key);
