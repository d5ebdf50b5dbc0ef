// Tests and stages a pattern's arrays, and launches its kernels with them.
#include "pattern_steps.hpp"

#include "context.hpp"

#include <cstring>

namespace bcl::pattern
{

// The build may still make the groups smaller.
static int built_group_size(int line)
{
    built_program(line);
    return pattern_fit(device(line).id).group_size;
}

static void require_apart(const Argument &target, const Argument &other, bool may_be_same, int line)
{
    if (!target.array || !other.array || !overlap(*target.array->storage, *other.array->storage) ||
        (may_be_same && target.array == other.array))
        return;
    fail(Fault::Program, "wrong-place", line,
         phrase("This pattern would change %s while it still uses it. Use a second array.",
                quoted(target.array->name())));
}

static void copy_on_host(ArrayBase &source, ArrayBase &target)
{
    std::memcpy(target.on_host(true), source.on_host(false),
                source.length() * source.layout().size);
}

Steps::Steps(const char *name, Arguments given_targets, Arguments given_sources, Arguments others,
             Sharing sharing, int line)
    : group_size(built_group_size(line)), is_on_cpu(pattern_fit(device(line).id).takes_cpu_shape),
      targets(given_targets), sources(given_sources), name_(name), others_(others), line_(line)
{
    for (size_t i = 0; i < targets.size(); i++) {
        for (size_t j = 0; j < i; j++)
            require_apart(targets[i], targets[j], false, line);
        for (const Argument &each : sources)
            require_apart(targets[i], each, sharing == Sharing::InPlace, line);
        for (const Argument &other : others)
            require_apart(targets[i], other, false, line);
        if (!targets[i].array)
            targets[i].array = &scratch(size_t(targets[i].size));
    }
    for (Argument &each : targets)
        stage(each, true);
}

void Steps::gather_sources()
{
    for (Argument &each : sources)
        stage(each, false);
}

// An array in planes is replaced by a copy with one record after another, made through the host.
void Steps::stage(Argument &argument, bool is_target)
{
    struct Records : ArrayBase {
        Records(const ArrayBase &model, int line)
            : ArrayBase(model.name(), model.layout(), model.shape(), Kind::Array, {}, Planes::None,
                        line)
        {
        }
    };
    ArrayBase &array = *argument.array;
    if (array.planes() == Planes::None)
        return;
    std::shared_ptr<ArrayBase> records = std::make_shared<Records>(array, line_);
    copy_on_host(array, *records);
    staging_copies_.push_back({records, is_target ? &array : nullptr});
    argument.array = records.get();
}

int Steps::source_length() const
{
    for (const Argument &each : sources)
        require_length(*each.array, source().length());
    return source().length();
}

void Steps::require_length(const ArrayBase &array, int length, bool may_be_longer) const
{
    if (array.length() < length || (array.length() > length && !may_be_longer))
        fail(Fault::Program, "bad-size", line_,
             phrase("This pattern needs a length of %s for %s, whose length is %s.", length,
                    quoted(array.name()), array.length()));
}

void Steps::require_shape(const ArrayBase &array, const Shape &shape) const
{
    if (describe(array.shape()) != describe(shape))
        fail(Fault::Program, "bad-size", line_,
             phrase("This pattern needs a size of %s for %s, whose size is %s.", describe(shape),
                    quoted(array.name()), describe(array.shape())));
}

// It is kept, since making a large buffer takes a GPU longer than most patterns do.
ArrayBase &Steps::scratch(size_t bytes)
{
    auto &buffer = context().pattern_scratch[{device(line_).number, scratch_count_++}];
    auto length = static_cast<long long>(bytes / sizeof(long long)) + 1;
    if (!buffer || buffer->length() < length) {
        buffer.reset();
        buffer = std::make_unique<Buffer<long long>>("scratch", length, line_);
    }
    return *buffer;
}

void Steps::launch(const std::string &suffix, const Range &range,
                   const std::vector<Argument> &own) const
{
    std::vector<Argument> arguments;
    arguments.reserve(targets.size() + sources.size() + others_.size() + own.size());
    for (const Argument &each : targets)
        arguments.push_back(writes(*each.array));
    arguments.insert(arguments.end(), sources.begin(), sources.end());
    arguments.insert(arguments.end(), others_);
    arguments.insert(arguments.end(), own.begin(), own.end());
    // A launch's report names its kernel later.
    launch_with(lasting(std::string(name_) + "_" + suffix), range, arguments, true, line_);
}

int Steps::largest_group(const std::string &suffix) const
{
    cl_kernel kernel = find_kernel((std::string(name_) + "_" + suffix).c_str(), line_);
    size_t limit = min(most_in_group(kernel, line_), most_along(0, line_));
    int size = group_size;
    while (size > 1 && size_t(size) > limit)
        size /= 2;
    return size;
}

// NOLINTNEXTLINE(bugprone-exception-escape): it never throws during another failure
Steps::~Steps() noexcept(false)
{
    if (std::uncaught_exceptions() > exceptions_before_)
        return;
    for (const StagingCopy &each : staging_copies_) {
        if (each.target)
            copy_on_host(*each.records, *each.target);
    }
    for (const Argument &each : targets) {
        if (!each.address)
            continue;
        Submission reading(line_);
        cl_mem buffer = reading.use(*each.array, Access::Read);
        reading
            .submit("clEnqueueReadBuffer", clEnqueueReadBuffer, buffer, CL_TRUE, 0,
                    size_t(each.size), const_cast<void *>(each.address))
            ->wait();
        retire_commands();
        report_result(name_, each.layout(), each.address);
    }
}

} // namespace bcl::pattern
