// An array's shape and first contents. memory.cpp moves them.
#include "commands.hpp"
#include "data.hpp"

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

static Shape shape_from_file(const Request &request, const Table &table, const Shape &declared,
                             bool may_differ)
{
    Shape shape = declared;
    for (int axis = 0; axis < shape.rank; axis++)
        shape.sizes[axis] = table.sizes[axis];
    if (describe(shape) == describe(declared))
        return shape;
    // Kernels rely on "same as": they index both arrays with one set of sizes.
    if (declared.owner)
        request.refuse(phrase("its size is %s, but it must be the same as that of %s, which is %s",
                              describe(shape), quoted(declared.owner), describe(declared)));
    if (!may_differ)
        request.refuse(phrase(
            "its size is %s, but the array's is %s; an input array takes its size from its file",
            describe(shape), describe(declared)));
    return shape;
}

static void take_elements(ArrayBase &array, const Table &table)
{
    if (table.lent && array.planes() == Planes::None) {
        array.storage->lent = table.lent;
        return;
    }
    char *memory = static_cast<char *>(array.on_host(true));
    expect_to_fill(memory, array.storage->bytes);
    if (table.lent)
        std::memcpy(memory, table.lent, size_t(array.length()) * array.layout().size);
    else
        table.write(memory);
}

ArrayBase::ArrayBase(const char *name, const Layout &layout, Shape shape, int line)
    : storage(new Storage), name_(name), layout_(layout), shape_(shape), line_(line)
{
}

// Since it delegates, the storage is released if it throws.
ArrayBase::ArrayBase(const char *name, const Layout &layout, Shape shape, Kind kind, File file,
                     Planes planes, int line)
    : ArrayBase(name, layout, shape, line)
{
    Table table;
    bool is_sized = kind == Kind::SizedInput;
    bool is_input = kind == Kind::Input || kind == Kind::FlatInput || is_sized;
    const char *given = is_input ? input_path(name) : nullptr;
    std::string path = given ? given : file.name ? nearby_file(file.name, FileUse::Read, line) : "";
    bool is_supplied = is_input && supply_input(name, shape, table);
    from_file_ = !path.empty() || is_supplied;
    std::string source = is_supplied ? table.source : path;
    Request request{name, source, layout, shape.rank, line, kind == Kind::FlatInput};
    if (is_sized)
        request.keep_axes();
    request.channels = channels_of(layout, shape);
    request.columns = is_input ? input_columns(name) : nullptr;
    if (from_file_) {
        if (!is_supplied)
            table = load_table(request);
        fit_table(request, table);
        shape_ = is_sized ? arrange_axes(table.sizes, shape, joined_size)
                          : shape_from_file(request, table, shape, is_input);
    } else if (request.columns) {
        fail(Fault::Usage, "usage", line,
             phrase("--columns %s: that array reads no file. Give it one with --in.", name));
    }
    storage->is_buffer = kind == Kind::Buffer;
    storage->outlives_driver = kind == Kind::Constant;
    take_shape(shape_, planes, line);
    reports_stores_ = begin_reporting_stores(*this);
    if (from_file_ && length_ > 0)
        take_elements(*this, table);
}

void ArrayBase::take_shape(Shape shape, Planes planes, int line)
{
    shape_ = shape;
    shape_.owner = name_;
    for (long long size : shape_.sizes) {
        if (size < 0 || size > max_elements || count_elements(shape_.sizes) > max_elements)
            fail(Fault::Program, "bad-size", line,
                 phrase(
                     "The array %s cannot have the size %s. An array holds from 0 to %s elements.",
                     quoted(name_), describe(shape_), max_elements));
    }
    length_ = int(count_elements(shape_.sizes));
    storage->bytes = max(length_, 1) * layout_.size; // OpenCL has no empty buffers
    if (planes != Planes::None)
        split_into(planes);
}

ArrayBase::~ArrayBase()
{
    release_storage(storage, line_);
}

Element ArrayBase::element() const
{
    return layout_.numbers[0].element;
}

void ArrayBase::become_part_of(ArrayBase &whole, long long first)
{
    if (length_ == 0 || first < 0 || first > whole.length_ - length_)
        fail(Fault::Program, "out-of-bounds", line_,
             phrase("The sub-buffer %s cannot be the %s elements from %s on of %s, which has %s.",
                    quoted(name_), length_, first, quoted(whole.name_), whole.length_));
    storage->whole = whole.storage->whole;
    storage->offset = whole.storage->offset + size_t(first) * layout_.size;
    storage->whole->part_count++;
}

void ArrayBase::prepare_host(bool will_write)
{
    if (storage->is_buffer)
        fail(Fault::Program, "wrong-place", line_,
             phrase("The host uses the elements of the buffer %s, which stays on the device. Read "
                    "it into an array first, or map it.",
                    quoted(name_)));
    view.data = host_memory(*this, will_write ? Access::Write : Access::Read, line_);
    view.can_read = true;
    view.can_write = will_write;
}

void ArrayBase::report_store(long long position, int line)
{
    report_stores(*this, position, 1, line);
}

void share(std::initializer_list<Argument> arrays)
{
    for (const Argument &argument : arrays)
        argument.array->on_host(argument.is_written);
}

void ArrayBase::fill(const void *values, long long count, int line)
{
    if (count != length_)
        fail(Fault::Program, "bad-size", line,
             phrase("%s has %s elements, but its list has %s numbers.", quoted(name_), length_,
                    count));
    if (count > 0)
        std::memcpy(on_host(true), values, count * layout_.size);
    report_stores(*this, 0, count, line);
}

void require_same_shape(const ArrayBase &a, const ArrayBase &b, int line)
{
    if (describe(a.shape()) != describe(b.shape()))
        fail(Fault::Program, "bad-size", line,
             phrase("%s and %s must have the same size, but have %s and %s.", quoted(a.name()),
                    quoted(b.name()), describe(a.shape()), describe(b.shape())));
}

void ArrayBase::swap(ArrayBase &other, int line)
{
    require_same_shape(*this, other, line);
    for (const ArrayBase *array : {this, &other}) {
        const Storage &held = *array->storage;
        if (held.whole != &held || held.part_count > 0 || held.is_mapped)
            fail(
                Fault::Program, "wrong-place", line,
                phrase(
                    held.is_mapped
                        ? "%s cannot be swapped, because it is mapped."
                        : "%s cannot be swapped, because it shares its memory with another buffer.",
                    quoted(array->name_)));
    }
    if (planes_ == other.planes_) {
        std::swap(storage, other.storage);
        std::swap(storage->is_buffer, other.storage->is_buffer);
    } else {
        swap_on_host(*this, other, line);
    }
    view = other.view = {};
}

void ArrayBase::fail_index(Index index, int axis) const
{
    static const char *const axes[][2] = {
        {"%s has no layer %s. %s", "Its layers go from 0 to %s."},
        {"%s has no row %s. %s", "Its rows go from 0 to %s."},
        {"%s has no column %s. %s", "Its columns go from 0 to %s."},
        {"%s has no element %s. %s", "Its elements go from 0 to %s."}};
    const auto &[lack, range] = axes[shape_.rank == 1 ? 3 : 3 - shape_.rank + axis];
    long long size = shape_.sizes[axis];
    fail(Fault::Program, "out-of-bounds", index.line,
         phrase(lack, quoted(name_), index.value,
                size == 0 ? phrase("It is empty.") : phrase(range, size - 1)));
}

} // namespace bcl
