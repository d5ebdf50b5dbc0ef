// An array's memory on the host and on the device.
#include "internal.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace bcl
{

std::string describe(const Shape &shape)
{
    std::string text;
    for (int axis = 0; axis < shape.rank; axis++)
        text += (axis ? " x " : "") + std::to_string(shape.sizes[axis]);
    return text;
}

long long count_elements(const Shape &shape)
{
    long long count = 1;
    for (long long size : shape.sizes)
        count = min(count * min(max(size, 0LL), max_elements + 1), max_elements + 1);
    return count;
}

static std::string quoted(const char *name)
{
    return "\"" + std::string(name) + "\"";
}

static std::string megabytes(unsigned long long bytes)
{
    return std::to_string(bytes >> 20) + " MB";
}

static Shape shape_from_file(const Request &request, const Table &table, const Shape &declared)
{
    Shape shape = declared;
    for (int axis = 0; axis < shape.rank; axis++)
        shape.sizes[axis] = table.sizes[axis];
    // Kernels rely on "same as": they index both arrays with one set of sizes.
    if (declared.owner && describe(shape) != describe(declared))
        request.refuse("its size is " + describe(shape) + ", but it must be the same as that of " +
                       quoted(declared.owner) + ", which is " + describe(declared));
    return shape;
}

ArrayBase::ArrayBase(const char *name, Element element, Shape shape, bool is_input, int line)
    : name_(name), element_(element), shape_(shape), line_(line)
{
    Table table;
    from_file_ = is_input && input_path(name);
    if (from_file_) {
        Request request{name, input_path(name), element, shape.rank, line};
        table = load_table(request);
        shape_ = shape_from_file(request, table, shape);
    }
    shape_.owner = name;

    for (long long size : shape_.sizes) {
        if (size < 0 || size > max_elements || count_elements(shape_) > max_elements)
            fail(Fault::Program, "bad-size", line,
                 "The array " + quoted(name) + " cannot have the size " + describe(shape_) +
                     ". An array holds from 0 to " + std::to_string(max_elements) + " elements.");
    }
    length_ = int(count_elements(shape_));
    if (!table.bytes.empty())
        std::memcpy(on_host(true), table.bytes.data(), table.bytes.size());
}

ArrayBase::~ArrayBase()
{
    std::free(host_);
    if (device_)
        check(clReleaseMemObject(device_), "clReleaseMemObject", line_);
}

void ArrayBase::download()
{
    size_t size = info(element_).size;
    if (!host_)
        host_ = std::calloc(size_t(max(length_, 1)), size);
    if (!host_)
        fail(Fault::Program, "out-of-memory", line_,
             "The computer has no room for the " + megabytes(length_ * size) + " of " +
                 quoted(name_) + ".");
    if (device_is_fresh_ && length_ > 0) {
        wait_for_launches();
        check(clEnqueueReadBuffer(device(line_).queue, device_, CL_TRUE, 0, length_ * size, host_,
                                  0, nullptr, nullptr),
              "clEnqueueReadBuffer", line_);
    }
    host_is_fresh_ = true;
}

_cl_mem *ArrayBase::on_device(bool will_write, int line)
{
    const Device &target = device(line);
    size_t size = info(element_).size;
    size_t bytes = max(length_, 1) * size; // OpenCL has no empty buffers
    if (!device_) {
        auto limit = device_info<cl_ulong>(target.id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        if (bytes > limit)
            fail(Fault::Program, "out-of-memory", line_,
                 "The array " + quoted(name_) + " needs " + megabytes(bytes) + ", but " +
                     target.name + " allows at most " + megabytes(limit) + " for one array.");
        cl_int status = CL_SUCCESS;
        device_ = clCreateBuffer(target.context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
        check(status, "clCreateBuffer", line_);
    }

    const cl_ulong zero = 0;
    if (!device_is_fresh_ && host_is_fresh_)
        check(clEnqueueWriteBuffer(target.queue, device_, CL_TRUE, 0, bytes, host_, 0, nullptr,
                                   nullptr),
              "clEnqueueWriteBuffer", line);
    else if (!device_is_fresh_)
        check(
            clEnqueueFillBuffer(target.queue, device_, &zero, size, 0, bytes, 0, nullptr, nullptr),
            "clEnqueueFillBuffer", line);
    device_is_fresh_ = true;
    if (will_write)
        host_is_fresh_ = false;
    return device_;
}

void ArrayBase::fill(const void *values, long long count, int line)
{
    if (count != length_)
        fail(Fault::Program, "bad-size", line,
             quoted(name_) + " has " + std::to_string(length_) + " elements, but its list has " +
                 std::to_string(count) + " numbers.");
    if (count > 0)
        std::memcpy(on_host(true), values, count * info(element_).size);
}

void require_same_shape(const ArrayBase &a, const ArrayBase &b, int line)
{
    if (describe(a.shape()) != describe(b.shape()))
        fail(Fault::Program, "bad-size", line,
             quoted(a.name()) + " and " + quoted(b.name()) + " must have the same size, but have " +
                 describe(a.shape()) + " and " + describe(b.shape()) + ".");
}

void ArrayBase::swap(ArrayBase &other, int line)
{
    require_same_shape(*this, other, line);
    std::swap(host_, other.host_);
    std::swap(device_, other.device_);
    std::swap(host_is_fresh_, other.host_is_fresh_);
    std::swap(device_is_fresh_, other.device_is_fresh_);
}

void ArrayBase::fail_index(Index index, int axis) const
{
    static const char *const axes[] = {"layer", "row", "column"};
    std::string noun = shape_.rank == 1 ? "element" : axes[3 - shape_.rank + axis];
    long long size = shape_.sizes[axis];
    fail(Fault::Program, "out-of-bounds", index.line,
         quoted(name_) + " has no " + noun + " " + std::to_string(index.value) + ". " +
             (size == 0 ? "It is empty."
                        : "Its " + noun + "s go from 0 to " + std::to_string(size - 1) + "."));
}

} // namespace bcl
