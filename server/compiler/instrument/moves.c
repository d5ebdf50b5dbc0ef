#include "compiler/instrument/moves.h"

#include "base/buffer.h"

bool as_vector_move(const struct node *node, struct vector_move *move)
{
    const char *name = node->kind == NODE_CALL ? node->builtin->name : "";
    bool is_store = text_starts_with(name, "vstore");
    if (!is_store && !text_starts_with(name, "vload"))
        return false;
    const struct type *value = is_store ? call_argument(node, 0)->type : node->type;
    bool is_half = node->overload->parameters[is_store + 1].kind == SLOT_HALF;
    bool is_aligned = text_starts_with(name, is_store ? "vstorea" : "vloada");
    const struct type *lane = is_half ? &type_ushort : type_lane(value);
    size_t lane_bytes = type_size(lane);
    size_t lanes = (size_t)type_lanes(value);
    size_t stride = lane_bytes * (is_aligned && lanes == 3 ? 4 : lanes);
    *move = (struct vector_move){.is_store = is_store,
                                 .index_operand = is_store,
                                 .pointer = call_argument(node, is_store + 1),
                                 .type = lanes > 1 ? type_vector(lane, (int)lanes) : lane,
                                 .lane_bytes = lane_bytes,
                                 .bytes = lane_bytes * lanes,
                                 .stride = stride,
                                 .alignment = is_aligned ? stride : lane_bytes};
    return true;
}
