// The names of a node's operands. `assign_target(node)` gives the operand, and ASSIGN_TARGET is its
// position, for node_set. A constant that stands alone is where a row of like operands starts.
#pragma once

#include "compiler/lang/node.h"

#define OPERAND(name, POSITION, index)                                                             \
    static inline struct node *name(const struct node *node)                                       \
    {                                                                                              \
        return node_at(node, index);                                                               \
    }                                                                                              \
    enum { POSITION = (index) } // NOLINT(bugprone-macro-parentheses): it declares the name

OPERAND(operation_left, OPERATION_LEFT, 0); // or the only operand
OPERAND(operation_right, OPERATION_RIGHT, 1);
OPERAND(choice_condition, CHOICE_CONDITION, 0);
OPERAND(choice_then, CHOICE_THEN, 1);
OPERAND(choice_else, CHOICE_ELSE, 2);
OPERAND(cast_value, CAST_VALUE, 0); // of NODE_CONVERT, NODE_REINTERPRET and NODE_REPOINT
OPERAND(address_place, ADDRESS_PLACE, 0);
OPERAND(query_array, QUERY_ARRAY, 0);
OPERAND(probed_value, PROBED_VALUE, 0);
OPERAND(callee_name, CALLEE_NAME, 0); // of NODE_INVOKE and NODE_LAUNCH
enum { INVOKE_ARGUMENTS = 1 };

// The array, record, vector or pointer of NODE_ELEMENT, NODE_MEMBER, NODE_SWIZZLE or NODE_POINTEE.
OPERAND(access_base, ACCESS_BASE, 0);
enum { ACCESS_INDICES = 1 };
OPERAND(element_index, ELEMENT_INDEX,
        1); // the first; after lowering, the only one of an array parameter
OPERAND(element_pitch, ELEMENT_PITCH, 2); // after lowering, of an array in planes

OPERAND(declared_value, DECLARED_VALUE, 0);
OPERAND(array_shape, ARRAY_SHAPE, 0);
OPERAND(array_fill, ARRAY_FILL, 1);
OPERAND(sub_buffer_parent, SUB_BUFFER_PARENT, 1);
OPERAND(sub_buffer_start, SUB_BUFFER_START, 2);
OPERAND(formula_value, FORMULA_VALUE, 0);
enum { FORMULA_INDICES = 1 };
OPERAND(random_seed, RANDOM_SEED, 0);
OPERAND(random_low, RANDOM_LOW, 1);
OPERAND(random_high, RANDOM_HIGH, 2);

OPERAND(assign_target, ASSIGN_TARGET, 0);
OPERAND(assign_value, ASSIGN_VALUE, 1);
OPERAND(if_condition, IF_CONDITION, 0); // of the first branch
OPERAND(if_body, IF_BODY, 1);
OPERAND(switch_value, SWITCH_VALUE, 0);
OPERAND(switch_cases, SWITCH_CASES, 1);
OPERAND(case_body, CASE_BODY, 0);
OPERAND(case_value, CASE_VALUE, 1);
OPERAND(return_value, RETURN_VALUE, 0);
OPERAND(chosen_device, CHOSEN_DEVICE, 0);
OPERAND(scoped_guard, SCOPED_GUARD, 0);
OPERAND(scoped_body, SCOPED_BODY, 1);
OPERAND(qualified_name, QUALIFIED_NAME, 0);
OPERAND(hint_group, HINT_GROUP, 0);

// See loop_condition and loop_body too.
OPERAND(for_declaration, FOR_DECLARATION, 0);
OPERAND(for_step, FOR_STEP, 2);
OPERAND(count_counter, COUNT_COUNTER, 0);
OPERAND(count_first, COUNT_FIRST, 1);
OPERAND(count_limit, COUNT_LIMIT, 2);
OPERAND(count_step, COUNT_STEP, 3);
OPERAND(repeat_times, REPEAT_TIMES, 0);
OPERAND(loop_variable, LOOP_VARIABLE, 0); // of NODE_RANGE and NODE_EACH
OPERAND(range_first, RANGE_FIRST, 1);
OPERAND(range_last, RANGE_LAST, 2);
OPERAND(range_step, RANGE_STEP, 3);
OPERAND(each_list, EACH_LIST, 1);
OPERAND(unroll_body, UNROLL_BODY, 0);
OPERAND(unroll_times, UNROLL_TIMES, 1);
OPERAND(threads_loop, THREADS_LOOP, 0);
enum { THREADS_SHARED = 1 };

OPERAND(parallel_shape, PARALLEL_SHAPE, 0);
OPERAND(parallel_body, PARALLEL_BODY, 1);
enum { PARALLEL_INDICES = 2 };
OPERAND(grouped_shape, GROUPED_SHAPE, 0);
OPERAND(grouped_group, GROUPED_GROUP, 1);
OPERAND(launch_items, LAUNCH_ITEMS, 1);
OPERAND(launch_group, LAUNCH_GROUP, 2);
OPERAND(launch_offset, LAUNCH_OFFSET, 3);
enum { LAUNCH_ARGUMENTS = 4 };
OPERAND(offset_items, OFFSET_ITEMS, 0);
OPERAND(offset_first, OFFSET_FIRST, 1);

OPERAND(routine_parameters, ROUTINE_PARAMETERS, 0); // of NODE_KERNEL and NODE_FUNCTION
OPERAND(routine_body, ROUTINE_BODY, 1);
OPERAND(record_fields, RECORD_FIELDS, 0);

static inline struct node *call_argument(const struct node *call, size_t index)
{
    return node_at(call, index);
}

// The function that NODE_INVOKE calls, or the kernel that NODE_LAUNCH starts.
static inline struct symbol *node_callee(const struct node *node)
{
    return callee_name(node)->symbol;
}

static inline size_t first_argument(const struct node *node)
{
    return node->kind == NODE_LAUNCH ? LAUNCH_ARGUMENTS : INVOKE_ARGUMENTS;
}

// Of NODE_WHILE, NODE_DO and NODE_FOR.
static inline struct node *loop_condition(const struct node *loop)
{
    return node_at(loop, loop->kind == NODE_WHILE ? 0 : 1);
}

static inline struct node *loop_body(const struct node *loop)
{
    return loop->kind == NODE_DO ? node_first(loop) : node_last(loop);
}
