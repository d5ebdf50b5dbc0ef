// OpenCL's spelling of the plain host. compiler/plain/ decides where a program creates, moves,
// launches, waits and releases, and these files say which calls of the OpenCL 1.2 API do each step.
//
// plain.c has the table that the plan is given, with the set-up and the queues. plain_memory.c has
// buffers and their commands, plain_launch.c has launches, and plain_call.c has questions about
// devices. The skeleton is templates/plain.cpp.in, and the helpers are in templates/plain/.
#pragma once

#include "compiler/plain/target.h"

extern const struct plain_target opencl_plain_target;

// A checked call of a clEnqueue function. `arguments` go between the queue and the wait list.
struct node *opencl_enqueue(struct plain *plain, const char *function, struct node *arguments);
// Puts a call that reports through `status`, and the test of that.
void opencl_put_checked(struct plain *plain, const char *function, struct node *statement);
// The variable that holds the kernel's cl_kernel.
struct node *opencl_kernel_handle(struct plain *plain, const struct symbol *kernel);

// The rest are entries of the table, which target.h describes.
void opencl_create_buffer(struct plain *plain, const struct array *array);
void opencl_create_sub_buffer(struct plain *plain, const struct array *array, struct node *first);
void opencl_create_constant(struct plain *plain, struct node *name, const struct array *constant);
void opencl_declare_region_part(struct plain *plain, const char *name, struct node *const *sizes,
                                const struct array *array, int unused_axis);
struct node *opencl_transfer(struct plain *plain, const struct transfer *transfer);
struct node *opencl_fill(struct plain *plain, const struct array *array, bool with_zeros);
struct node *opencl_map(struct plain *plain, const struct array *buffer);

void opencl_declare_range(struct plain *plain, struct launch *launch);
void opencl_declare_offset(struct plain *plain, const struct launch *launch);
struct node *opencl_value_argument(struct plain *plain, struct node *value,
                                   const struct symbol *parameter);
struct node *opencl_launch(struct plain *plain, const struct launch *launch);

struct node *opencl_call(struct plain *plain, struct node *call);
