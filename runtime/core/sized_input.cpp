// Sizes that follow the input files, and files that must agree with each other and with --set.
#include "data.hpp"

namespace bcl
{

// One row or one column, which says nothing of where the rows of a matrix end.
static bool is_line(const Shape &shape)
{
    int long_axes = 0;
    for (int axis = 0; axis < shape.rank; axis++)
        long_axes += shape.sizes[axis] != 1;
    return long_axes <= 1;
}

Shape arrange_axes(std::vector<long long> sizes, const Shape &known, long long &joined_size)
{
    size_t rank = size_t(known.rank);
    while (sizes.size() > rank && sizes.front() == 1)
        sizes.erase(sizes.begin());
    while (sizes.size() > rank) {
        joined_size *= sizes.back();
        sizes[sizes.size() - 2] *= sizes.back();
        sizes.pop_back();
    }
    // Text has no third axis, so the channels of a pixel stand side by side in a row.
    long long last = known.sizes[rank - 1];
    if (rank == 3 && sizes.size() == 2 && last != open_size && sizes.back() % last == 0) {
        sizes.back() /= last;
        sizes.push_back(last);
    }
    // Planes stand one below another.
    long long planes = known.sizes[0];
    if (rank == 3 && sizes.size() == 2 && planes != open_size && sizes.front() % planes == 0) {
        sizes.front() /= planes;
        sizes.insert(sizes.begin(), planes);
    }
    sizes.insert(sizes.begin(), rank - sizes.size(), 1);
    Shape shape = known;
    for (size_t axis = 0; axis < rank; axis++)
        shape.sizes[axis] = sizes[axis];
    return shape;
}

static bool has_say(const Axis &axis)
{
    return axis.array.from_file() && axis.factor != 0 && axis.divisor > 0;
}

static bool is_flat_matrix(const Axis &axis)
{
    return axis.array.shape().rank > 1 && is_line(axis.array.shape());
}

static long long value_from(const Axis &axis)
{
    long long size = axis.array.shape().sizes[axis.axis];
    return max((size * axis.divisor - axis.offset) / axis.factor, 0LL);
}

// A matrix that came as one line agrees with any value here, and fit() counts its elements.
static bool agrees(const Axis &axis, long long value)
{
    return is_flat_matrix(axis) || value_from(axis) == value - value % axis.divisor;
}

// The lower it is, the more surely the axis tells its parameter.
static int vagueness(const Axis &axis)
{
    return 2 * is_flat_matrix(axis) + (axis.divisor > 1);
}

static Phrase evidence(const char *name, const Axis &axis)
{
    return phrase("%s has the size %s, so %s is %s", quoted(axis.array.name()),
                  describe(axis.array.shape()), quoted(name), value_from(axis));
}

static void hold_to_setting(const char *name, long long value, const Axis &axis, int line)
{
    if (agrees(axis, value))
        return;
    if (axis.array.shape().rank > 1 || value_from(axis) < value)
        fail(Fault::Program, "bad-size", line,
             phrase("%s, but it was set to %s. Leave it to follow the file.", evidence(name, axis),
                    value));
    axis.array.may_be_longer = true;
    report_note(quoted(name) + " is set to " + std::to_string(value) + ", so only the start of " +
                quoted(axis.array.name()) + " is used.");
}

// Rows of `3 * w` are meant to take the channels of a picture. Rows of `w` are not, and nothing
// says which of the file's axes they would be.
static void refuse_spare_axes(const char *name, const Axis &axis, int line)
{
    int rank = axis.array.shape().rank;
    if (rank > 1 && axis.axis == rank - 1 && axis.array.joined_size > 1 &&
        axis.factor % axis.array.joined_size != 0)
        fail(Fault::Program, "bad-size", line,
             phrase("The input %s has %s axes, but its file has more. Save it with that many, or "
                    "set %s to %s to join the last ones.",
                    quoted(axis.array.name()), rank, quoted(name), value_from(axis)));
}

// Null if no file has a say.
static const Axis *deciding_axis(std::initializer_list<Axis> axes)
{
    const Axis *found = nullptr;
    for (const Axis &axis : axes) {
        if (has_say(axis) && (!found || vagueness(axis) < vagueness(*found)))
            found = &axis;
    }
    return found;
}

void read_size(const char *name, Element element, void *value, std::initializer_list<Axis> axes,
               int line)
{
    bool is_set = read_parameter(name, element, value, line);
    const Axis *decider = is_set ? nullptr : deciding_axis(axes);
    for (const Axis &axis : axes) {
        if (!has_say(axis))
            continue;
        if (!decider)
            hold_to_setting(name, (long long)load_number(element, value).whole, axis, line);
        else if (!agrees(axis, value_from(*decider)))
            fail(Fault::Program, "bad-size", line,
                 phrase("The inputs disagree: %s, but %s.", evidence(name, *decider),
                        evidence(name, axis)));
    }
    if (!decider)
        return;
    refuse_spare_axes(name, *decider, line);
    Phrase problem = parse_number(element, std::to_string(value_from(*decider)), value);
    if (!problem.empty())
        fail(Fault::Program, "bad-size", line,
             phrase("%s, but that %s.", evidence(name, *decider), problem));
}

void ArrayBase::fit(Shape shape, int line)
{
    long long count = count_elements(shape.sizes);
    if (from_file_ && may_be_longer && count <= length_)
        return;
    if (from_file_ && describe(shape) != describe(shape_) && !(is_line(shape_) && count == length_))
        fail(Fault::Program, "bad-size", line,
             phrase(shape.rank > 1 && is_line(shape_)
                        ? "The input %s has the size %s, but this program needs %s. For values in "
                          "one row or column, set the parameters that give its size."
                        : "The input %s has the size %s, but this program needs %s.",
                    quoted(name_), describe(shape_), describe(shape)));
    take_shape(shape, planes_, line);
}

} // namespace bcl
