#include "compiler/instrument/moves.h"

#include "base/buffer.h"

enum { HALF_BYTES = 2 };

bool as_vector_move(const struct node *node, struct vector_move *move)
{
    const char *name = node->kind == NODE_CALL ? node->builtin->name : "";
    bool is_store = text_starts_with(name, "vstore");
    if (!is_store && !text_starts_with(name, "vload"))
        return false;
    const struct type *value = is_store ? call_argument(node, 0)->type : node->type;
    bool is_half = node->overload->parameters[is_store + 1].kind == SLOT_HALF;
    bool is_aligned = text_starts_with(name, is_store ? "vstorea" : "vloada");
    size_t lane_bytes = is_half ? HALF_BYTES : type_size(type_lane(value));
    size_t lanes = (size_t)type_lanes(value);
    size_t stride = lane_bytes * (is_aligned && lanes == 3 ? 4 : lanes);
    *move = (struct vector_move){.is_store = is_store,
                                 .index_operand = is_store,
                                 .pointer = call_argument(node, is_store + 1),
                                 .lane_bytes = lane_bytes,
                                 .bytes = lane_bytes * lanes,
                                 .stride = stride,
                                 .alignment = is_aligned ? stride : lane_bytes};
    return true;
}
