// The group and tile sizes on which a pattern's kernels and their launches must agree. The compiler
// fills them into templates/patterns/, and the runtime's patterns.cpp launches by them, so this
// file is both C and C++.
#pragma once

#include <stddef.h>

// The macro of kernel.cl that holds the size of a pattern's groups on a GPU.
#define PATTERN_GROUP_MACRO "BCL_GROUP_SIZE"

enum {
    // It is the largest power of two in this range that the device allows, and has local memory
    // for. No kernel needs more than the bytes for each work-item, or else 22 kB for a group.
    PATTERN_LARGEST_GROUP = 256,
    PATTERN_SMALLEST_GROUP = 64,
    PATTERN_LOCAL_BYTES_EACH = 160,

    // The elements that a work-item of a GPU loads at a time.
    MAP_EACH = 4,
    REDUCE_EACH = 8,

    // The stretches that a work-item of a CPU scans side by side.
    SCAN_WAYS = 4,

    // Each pass of the sort orders the elements by so many bits of their keys.
    SORT_GPU_DIGIT_BITS = 4,
    SORT_CPU_DIGIT_BITS = 8,

    // A transpose writes whole sectors of so many elements, unless it has the smallest tiles.
    TRANSPOSE_SECTOR = 8,
    TRANSPOSE_SMALLEST_SIDE = 16,

    // The results of a product that a work-item of a GPU makes, and those of one of a CPU.
    PRODUCT_GPU_EACH = 8 * 8,
    PRODUCT_CPU_HEIGHT = 6,
    PRODUCT_CPU_WIDTH = 64,
    // The side that the two matrices share is padded to a multiple of this.
    PRODUCT_DEPTH_STEP = 16,
};

// The elements that each work-item of a scan, a filter or a sort takes. The largest group's tile
// then has at most 16 kB.
static inline int tile_elements_each(size_t element_size)
{
    return element_size <= 4 ? 16 : element_size <= 64 ? (int)(64 / element_size) : 1;
}

// Of the square of a product's results that a group of a GPU makes. product.cl has the same rule.
static inline int product_tile_side(int group_size)
{
    return group_size == PATTERN_LARGEST_GROUP ? 128 : 64;
}

static inline int transpose_tile_side(size_t element_size)
{
    return element_size <= 4 ? 64 : element_size <= 16 ? 32 : (int)TRANSPOSE_SMALLEST_SIDE;
}
