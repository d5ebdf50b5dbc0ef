// A pack is a JSON file of the user's own blocks; docs/packs.md describes the format. Each block
// has an appearance, a signature and a body, which is source text with holes or a function of
// blocks. Loading checks all three, and turns them into an entry of the catalogue like any built-in
// one.
#pragma once

#include "base/diagnostics.h"
#include "compiler/lang/raw_text.h"
#include "compiler/project/catalogue.h"

enum { PACK_FORMAT = 1, MAX_PACK_BYTES = 4 * 1024 * 1024 };

struct pack {
    const char *name;
    const char *text;
    json_t *category; // as the editor gets it
};

// What a pack's block has beyond a built-in one.
struct pack_block {
    const struct pack *pack;
    struct raw_template source;  // unless it has a function
    const char *top[SIDE_COUNT]; // source text for the top of each file, or null
    const char *function;        // one of those in `xml`, or null
    const char *xml;
    size_t expanded_size; // what each use adds to a project, in bytes
};

// Adds the whole pack, or reports its first fault and adds nothing. It comes either from the file
// `label` or from the block at `origin`; the other is null.
bool pack_load(struct catalogue *catalogue, const char *bytes, size_t length, const char *label,
               const struct origin *origin, struct diagnostics *diagnostics);

// Takes the packs out of a project's top-level blocks and into `overlay`, and adds the definitions
// that the pack blocks in use need. `uncarried` gets the packs in use that only `base` has.
// Returns the catalogue to compile with: `base` itself if there are no packs.
const struct catalogue *packs_apply(struct catalogue *overlay, const struct catalogue *base,
                                    struct list *stacks, struct list *uncarried,
                                    struct diagnostics *diagnostics);

// The name that a pack block's function has in a project.
const char *pack_function_name(struct arena *arena, const char *type);
