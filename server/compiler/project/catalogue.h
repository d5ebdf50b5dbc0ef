// The catalogue says what every block looks like and what it means, and lists the built-in
// functions. It is written as JSON in blocks/, so most new blocks and functions need no C.
//
// A project uses few of its entries, and parsing them all would take longer than most compiles. So
// the build links the files into one entry a line, and each is parsed when it is first asked for.
// Threads may share a catalogue. A project's packs go into an overlay, which lasts one compile.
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
    struct catalogue_entry *whole;
    struct map block_types; // of struct catalogue_entry
    struct map builtins;    // of struct catalogue_entry
    struct map reserved_names;
    struct list reserved_patterns;
    const struct catalogue *base; // what an overlay adds to, or null
    struct list packs;            // of struct pack
    json_t *owned_json;           // keeps alive the text that entries and packs point to
};

void catalogue_init(struct catalogue *catalogue);
void catalogue_init_overlay(struct catalogue *overlay, const struct catalogue *base);
// Takes a zeroed one too.
void catalogue_finish(struct catalogue *catalogue);

// `json` has been checked, and must outlive the catalogue's use.
void catalogue_add_block(struct catalogue *catalogue, const json_t *json,
                         const struct pack_block *from_pack);

// {"categories": [...]}, as the editor gets it. An overlay has only its packs' categories.
json_t *catalogue_json(const struct catalogue *catalogue);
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
