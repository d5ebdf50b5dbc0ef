// Shared by the files that read packs and link them.
#pragma once

#include "base/buffer.h"
#include "compiler/project/block.h"
#include "compiler/project/pack.h"

// A field or an input that has a name.
struct pack_part {
    const char *name;
    const char *path;
    json_t *json; // as the editor gets it
};

struct pack_reader {
    struct arena *arena;
    const struct catalogue *catalogue;
    const char *label;
    const struct origin *origin;
    struct diagnostics *diagnostics;

    // The block being read.
    const char *path;
    const json_t *given;
    json_t *entry;     // only what has been checked gets here, and so to the page
    struct list parts; // of struct pack_part
};

// pack.c. Reports a fault at the member `key` of `path`, or at `path` if that is null. Gives false.
bool pack_fault(struct pack_reader *reader, const char *path, const char *key, const char *format,
                ...) PRINTF_LIKE(4);
// `keys` has a space between each two.
bool pack_allow_keys(struct pack_reader *reader, const char *path, const json_t *object,
                     const char *keys);
// Copies the member "colour", if there is one.
bool pack_read_colour(struct pack_reader *reader, const char *path, const json_t *from, json_t *to);

// pack_appearance.c: fills `entry` and `parts`.
bool pack_read_appearance(struct pack_reader *reader);
struct pack_part *pack_part_named(const struct pack_reader *reader, const char *name);
bool pack_part_is(const struct pack_part *part, const char *type);

// pack_signature.c: gives the block its holes, and returns their meanings in `operands`.
bool pack_read_signature(struct pack_reader *reader, struct pack_block *block, json_t *operands);

// pack_body.c: reads the signature and the body, and gives the entry its meaning.
bool pack_read_meaning(struct pack_reader *reader, struct pack_block *block);

// pack_size.c: the size of one use of the block. `parts` holds its struct pack_part.
size_t pack_block_size(const struct pack_block *block, const struct list *parts);
// The sizes of the pack blocks in a stack, and of all that their placeholders repeat.
size_t pack_growth(const struct catalogue *catalogue, const struct block *stack);
