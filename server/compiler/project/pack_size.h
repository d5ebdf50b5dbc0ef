// A few bytes of XML can use a pack's block that stands for megabytes, so what packs add to a
// project is measured before it is built.
#pragma once

#include "compiler/project/block.h"
#include "compiler/project/pack.h"

enum { MAX_PACK_GROWTH = 32 * 1024 * 1024 };

// Of one use of the block. `parts` holds its struct pack_part.
size_t pack_block_size(const struct pack_block *block, const struct list *parts);
// Of its body of blocks, which a project gets once.
size_t pack_function_size(const struct pack_block *block);

// The sizes of the pack blocks in a stack, and of all that their placeholders repeat.
size_t pack_growth(const struct catalogue *catalogue, const struct block *stack);
