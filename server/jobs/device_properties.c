#include "jobs/device_properties.h"

#include "base/buffer.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum form {
    SHOWN_AS_NUMBER,
    SHOWN_AS_BYTES,
    SHOWN_AS_TRUTH,
    SHOWN_AS_FLAGS,
    SHOWN_AS_VERSION,
    SHOWN_AS_TEXT,
    SHOWN_AS_SIZES,
    SHOWN_AS_VERSIONS
};

#define PROPERTY(key, form)                                                                        \
    {                                                                                              \
#key, NULL, (key), (form)                                                                  \
    }
#define FLAGS(key, words)                                                                          \
    {                                                                                              \
#key, (words), (key), SHOWN_AS_FLAGS                                                       \
    }

static const char real_flags[] = "denormals inf-nan round-to-nearest round-to-zero round-to-inf "
                                 "fma soft-float correctly-rounded-divide-sqrt";
static const char atomic_flags[] =
    "relaxed acquire-release sequential work-item work-group device all-devices";

// The most wanted come first.
static const struct property {
    const char *name;
    const char *flags; // a word for each bit, from the lowest
    cl_device_info key;
    enum form form;
} properties[] = {
    PROPERTY(CL_DEVICE_NAME, SHOWN_AS_TEXT),
    FLAGS(CL_DEVICE_TYPE, "default cpu gpu accelerator custom"),
    PROPERTY(CL_DEVICE_VENDOR, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_VERSION, SHOWN_AS_TEXT),
    PROPERTY(CL_DRIVER_VERSION, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_OPENCL_C_VERSION, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_MAX_COMPUTE_UNITS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_CLOCK_FREQUENCY, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_GLOBAL_MEM_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_LOCAL_MEM_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_MAX_WORK_GROUP_SIZE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_WORK_ITEM_SIZES, SHOWN_AS_SIZES),
    PROPERTY(CL_DEVICE_EXTENSIONS, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_ADDRESS_BITS, SHOWN_AS_NUMBER),
    FLAGS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, atomic_flags),
    FLAGS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, atomic_flags),
    PROPERTY(CL_DEVICE_AVAILABLE, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_BUILT_IN_KERNELS, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, SHOWN_AS_VERSIONS),
    PROPERTY(CL_DEVICE_COMPILER_AVAILABLE, SHOWN_AS_TRUTH),
    FLAGS(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "supported replaceable-default"),
    FLAGS(CL_DEVICE_DOUBLE_FP_CONFIG, real_flags),
    PROPERTY(CL_DEVICE_ENDIAN_LITTLE, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_ERROR_CORRECTION_SUPPORT, SHOWN_AS_TRUTH),
    FLAGS(CL_DEVICE_EXECUTION_CAPABILITIES, "kernel native-kernel"),
    PROPERTY(CL_DEVICE_EXTENSIONS_WITH_VERSION, SHOWN_AS_VERSIONS),
    PROPERTY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, SHOWN_AS_BYTES),
    FLAGS(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, "read-only read-write"),
    PROPERTY(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_HOST_UNIFIED_MEMORY, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_ILS_WITH_VERSION, SHOWN_AS_VERSIONS),
    PROPERTY(CL_DEVICE_IL_VERSION, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_IMAGE2D_MAX_HEIGHT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE2D_MAX_WIDTH, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE3D_MAX_DEPTH, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE3D_MAX_HEIGHT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE3D_MAX_WIDTH, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_IMAGE_SUPPORT, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_LINKER_AVAILABLE, SHOWN_AS_TRUTH),
    FLAGS(CL_DEVICE_LOCAL_MEM_TYPE, "local global"),
    PROPERTY(CL_DEVICE_MAX_CONSTANT_ARGS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_MAX_NUM_SUB_GROUPS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_ON_DEVICE_EVENTS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_ON_DEVICE_QUEUES, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_PARAMETER_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_MAX_PIPE_ARGS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_READ_IMAGE_ARGS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_SAMPLERS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MEM_BASE_ADDR_ALIGN, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_NUMERIC_VERSION, SHOWN_AS_VERSION),
    PROPERTY(CL_DEVICE_OPENCL_C_ALL_VERSIONS, SHOWN_AS_VERSIONS),
    PROPERTY(CL_DEVICE_OPENCL_C_FEATURES, SHOWN_AS_VERSIONS),
    FLAGS(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, "numa L4 L3 L2 L1 next"),
    PROPERTY(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PARTITION_PROPERTIES, SHOWN_AS_SIZES),
    PROPERTY(CL_DEVICE_PARTITION_TYPE, SHOWN_AS_SIZES),
    PROPERTY(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PIPE_MAX_PACKET_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_PIPE_SUPPORT, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, SHOWN_AS_TRUTH),
    PROPERTY(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_PRINTF_BUFFER_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_PROFILE, SHOWN_AS_TEXT),
    PROPERTY(CL_DEVICE_PROFILING_TIMER_RESOLUTION, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, SHOWN_AS_BYTES),
    PROPERTY(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, SHOWN_AS_BYTES),
    FLAGS(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, "out-of-order profiling"),
    FLAGS(CL_DEVICE_QUEUE_PROPERTIES, "out-of-order profiling"),
    PROPERTY(CL_DEVICE_REFERENCE_COUNT, SHOWN_AS_NUMBER),
    FLAGS(CL_DEVICE_SINGLE_FP_CONFIG, real_flags),
    PROPERTY(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, SHOWN_AS_TRUTH),
    FLAGS(CL_DEVICE_SVM_CAPABILITIES, "coarse-buffer fine-buffer fine-system atomics"),
    PROPERTY(CL_DEVICE_VENDOR_ID, SHOWN_AS_NUMBER),
    PROPERTY(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, SHOWN_AS_TRUTH),
};

static void add_flags(struct buffer *text, const char *words, uint64_t bits)
{
    for (; *words; bits >>= 1) {
        int length = (int)strcspn(words, " ");
        if (bits & 1)
            buffer_printf(text, "%s%.*s", text->length > 0 ? " " : "", length, words);
        words += length + (words[length] == ' ');
    }
    buffer_add_text(text, text->length > 0 ? "" : "0");
}

static void add_version(struct buffer *text, cl_version version)
{
    buffer_printf(text, "%u.%u.%u", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version),
                  CL_VERSION_PATCH(version));
}

static void add_number(struct buffer *text, const struct property *property, uint64_t number)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && number >> 10 * (unit + 1) > 0)
        unit++;
    if (property->form == SHOWN_AS_FLAGS)
        add_flags(text, property->flags, number);
    else if (property->form == SHOWN_AS_VERSION)
        add_version(text, (cl_version)number);
    else if (property->form == SHOWN_AS_TRUTH)
        buffer_add_text(text, number ? "true" : "false");
    else if (property->form == SHOWN_AS_BYTES && unit > 0)
        buffer_printf(text, "%" PRIu64 " (%.4g %s)", number,
                      (double)number / (double)(1ULL << 10 * unit), units[unit]);
    else
        buffer_printf(text, "%" PRIu64, number);
}

// `value` has room for any number, and ends with a NUL.
static void add_value(struct buffer *text, const struct property *property, const void *value,
                      size_t size)
{
    if (property->form == SHOWN_AS_TEXT) {
        buffer_add_text(text, value);
    } else if (property->form == SHOWN_AS_SIZES) {
        for (size_t i = 0; i < size / sizeof(size_t); i++)
            buffer_printf(text, "%s%zu", i > 0 ? " " : "", ((const size_t *)value)[i]);
    } else if (property->form == SHOWN_AS_VERSIONS) {
        for (size_t i = 0; i < size / sizeof(cl_name_version); i++) {
            const cl_name_version *item = (const cl_name_version *)value + i;
            buffer_printf(text, "%s%.*s ", i > 0 ? ", " : "", (int)sizeof item->name, item->name);
            add_version(text, item->version);
        }
    } else {
        add_number(text, property,
                   size == sizeof(cl_uint) ? *(const cl_uint *)value : *(const cl_ulong *)value);
    }
}

json_t *device_properties(__typeof__(clGetDeviceInfo) *get_info, cl_device_id device)
{
    json_t *all = json_object();
    for (const struct property *each = properties; each < properties + COUNT_OF(properties);
         each++) {
        size_t size = 0;
        if (get_info(device, each->key, 0, NULL, &size) != CL_SUCCESS)
            continue;
        void *value = require_memory(calloc(size + sizeof(cl_ulong), 1));
        struct buffer text = {0};
        if (size == 0 || get_info(device, each->key, size, value, NULL) == CL_SUCCESS) {
            add_value(&text, each, value, size);
            json_object_set_new(all, each->name, json_from_text(buffer_text(&text)));
        }
        buffer_finish(&text);
        free(value);
    }
    return all;
}
