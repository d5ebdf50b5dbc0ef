#include "compiler/project/ids.h"

#include "base/buffer.h"

#include <string.h>

struct owner {
    const char *variable; // its name, or null for a block
    size_t count;
};

static void claim(const struct map *owners, const char *id, const char *variable)
{
    struct owner *owner = map_get(owners, id);
    if (owner && !text_equal(owner->variable, variable))
        *owner = (struct owner){variable, owner->count + 1};
}

size_t ids_resolve(struct arena *scratch, const struct id_holders *holders, size_t limit)
{
    struct map owners = {0};
    list_foreach (const struct field *reference, &holders->references) {
        if (!map_get(&owners, reference->id))
            map_set(scratch, &owners, reference->id, arena_alloc(scratch, sizeof(struct owner)));
    }
    list_foreach (const struct field *variable, &holders->variables)
        claim(&owners, variable->id, variable->text);
    list_foreach (const struct block *block, &holders->blocks)
        claim(&owners, block->origin.id, NULL);

    size_t length = 0;
    for (size_t i = 0; i < holders->references.count && length <= limit; i++) {
        struct field *reference = holders->references.items[i];
        const struct owner *owner = map_get(&owners, reference->id);
        if (owner->count > 1) {
            reference->id = NULL;
        } else if (owner->variable && !text_equal(owner->variable, reference->text)) {
            reference->text = owner->variable;
            length += strlen(owner->variable);
        }
    }
    return length;
}
