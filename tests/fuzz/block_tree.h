// Makes, copies and writes block trees, which the product only reads.
#pragma once

#include "base/buffer.h"
#include "compiler/project/block.h"

struct block *block_make(struct arena *arena, const char *type);
// `fields` is a block's fields, mutation or arguments.
void block_add_field(struct arena *arena, struct list *fields, const char *name, const char *text);
void block_add_socket(struct arena *arena, struct block *block, const char *name,
                      struct block *content);

// With what is inside it, but without the blocks below it.
struct block *block_copy(struct arena *arena, const struct block *block);

void blocks_write(struct buffer *xml, const struct list *stacks);
