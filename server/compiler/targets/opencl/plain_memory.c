// Buffers, and the commands that write, read, copy, fill and map them.
#include "compiler/targets/opencl/plain.h"

// OpenCL has no empty buffers.
static struct node *buffer_bytes(struct plain *plain, const struct array *array)
{
    struct node *length = array_length(plain, array);
    if (has_elements(plain, array))
        length = code(plain, "std::#max($, 1)", length);
    return times_size(plain, length, element_spelling(array));
}

void opencl_create_buffer(struct plain *plain, const struct array *array)
{
    opencl_put_checked(
        plain, "clCreateBuffer",
        code(plain, "cl_mem $ = clCreateBuffer(@context, CL_MEM_READ_WRITE, $, nullptr, &status@)",
             name_of(plain, array->buffer), buffer_bytes(plain, array)));
}

void opencl_create_sub_buffer(struct plain *plain, const struct array *array, struct node *first)
{
    struct node *region =
        name_of(plain, derive_symbol(plain, array->symbol->code_name, "region", &type_void));
    put_code(plain, "const cl_buffer_region $ = {$, $}", region,
             times_size(plain, first, element_spelling(array)), array_bytes(plain, array));
    opencl_put_checked(plain, "clCreateSubBuffer",
                       code(plain,
                            "cl_mem $ = clCreateSubBuffer(@$, CL_MEM_READ_WRITE, "
                            "CL_BUFFER_CREATE_TYPE_REGION, &$, &status@)",
                            name_of(plain, array->buffer), name_of(plain, array->whole->buffer),
                            region));
}

void opencl_create_constant(struct plain *plain, struct node *name, const struct array *constant)
{
    opencl_put_checked(
        plain, "clCreateBuffer",
        code(plain,
             "cl_mem $ = clCreateBuffer(@context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, "
             "$, $, &status@)",
             name, array_bytes(plain, constant), host_address(plain, constant)));
}

// OpenCL counts bytes along a row, then rows, then layers.
void opencl_declare_region_part(struct plain *plain, const char *name, struct node *const *sizes,
                                const struct array *array, int unused_axis)
{
    int rank = array->symbol->type->rank;
    struct node *triple =
        code(plain, arena_printf(plain->make.arena, "const size_t %s[] = {$, $, $}", name));
    for (int axis = rank - 1; axis >= rank - MAX_RANK; axis--)
        node_add(plain->make.arena, triple,
                 axis < 0           ? make_number(&plain->make, unused_axis, &type_int)
                 : axis == rank - 1 ? times_size(plain, sizes[axis], element_spelling(array))
                                    : code(plain, "size_t($)", sizes[axis]));
    put(plain, triple);
}

// The bytes of a row and of a layer. OpenCL works out a 0 for itself.
static struct node *pitches(struct plain *plain, const struct array *array)
{
    int rank = array->symbol->type->rank;
    struct node *row = array->sizes[rank - 1];
    const char *element = element_spelling(array);
    if (rank < MAX_RANK)
        return code(plain, "$, 0", times_size(plain, row, element));
    struct node *layer = make_operation(&plain->make, OP_MULTIPLY, array->sizes[1], row);
    return code(plain, "$, $", times_size(plain, row, element), times_size(plain, layer, element));
}

static struct node *copy_on_device(struct plain *plain, const struct transfer *transfer)
{
    struct node *to = device_copy(plain, transfer->to);
    struct node *from = device_copy(plain, transfer->from);
    if (!transfer->is_region)
        return opencl_enqueue(
            plain, "clEnqueueCopyBuffer",
            code(plain, "$, $, 0, 0, $", from, to, array_bytes(plain, transfer->to)));
    return opencl_enqueue(plain, "clEnqueueCopyBufferRect",
                          code(plain, "$, $, from_origin, to_origin, region_size, $, $", from, to,
                               pitches(plain, transfer->from), pitches(plain, transfer->to)));
}

// A write and a read both name the buffer first.
struct node *opencl_transfer(struct plain *plain, const struct transfer *transfer)
{
    if (transfer->from_side == transfer->to_side)
        return copy_on_device(plain, transfer);
    struct arena *arena = plain->make.arena;
    bool writes = transfer->from_side == ON_HOST;
    const struct array *on_device = writes ? transfer->to : transfer->from;
    const struct array *on_host = writes ? transfer->from : transfer->to;
    struct node *address = host_address(plain, on_host);
    struct node *buffer = device_copy(plain, on_device);
    const char *blocking = transfer->blocks ? "CL_TRUE" : "CL_FALSE";
    if (!transfer->is_region)
        return opencl_enqueue(plain, writes ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer",
                              code(plain, arena_printf(arena, "$, %s, 0, $, $", blocking), buffer,
                                   array_bytes(plain, transfer->to), address));
    const char *pattern =
        arena_printf(arena, "$, %s, %s, region_size, $, $, $", blocking,
                     writes ? "to_origin, from_origin" : "from_origin, to_origin");
    return opencl_enqueue(
        plain, writes ? "clEnqueueWriteBufferRect" : "clEnqueueReadBufferRect",
        code(plain, pattern, buffer, pitches(plain, on_device), pitches(plain, on_host), address));
}

struct node *opencl_fill(struct plain *plain, const struct array *array, bool with_zeros)
{
    const char *pattern =
        with_zeros ? "$, &#zero_byte, 1, 0, $" : "$, &fill_value, sizeof fill_value, 0, $";
    return opencl_enqueue(
        plain, "clEnqueueFillBuffer",
        code(plain, pattern, device_copy(plain, array), array_bytes(plain, array)));
}

struct node *opencl_map(struct plain *plain, const struct array *buffer)
{
    const char *element = element_spelling(buffer);
    struct node *queue = current_queue(plain);
    struct node *handle = device_copy(plain, buffer);
    struct node *address = name_of(plain, buffer->host);
    const char *pattern =
        arena_printf(plain->make.arena,
                     "%s *$ = (%s *)clEnqueueMapBuffer(@$, $, CL_TRUE, CL_MAP_READ | "
                     "CL_MAP_WRITE, 0, $, 0, nullptr, nullptr, &status@)",
                     element, element);
    opencl_put_checked(plain, "clEnqueueMapBuffer",
                       code(plain, pattern, address, queue, handle, buffer_bytes(plain, buffer)));
    return code(plain, "#CHECK(clEnqueueUnmapMemObject(@$, $, $, 0, nullptr, nullptr@))", queue,
                handle, address);
}
