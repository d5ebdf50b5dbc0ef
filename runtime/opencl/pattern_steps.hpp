// What the patterns share: their arguments, the tests of those, and memory between launches.
#pragma once

#include "commands.hpp"

#include <exception>

namespace bcl::pattern
{

class Steps
{
public:
    // Whether a target may be a source too.
    enum class Sharing { Never, InPlace };

    Steps(const char *name, Arguments targets, Arguments sources, Arguments others, Sharing sharing,
          int line);
    Steps(const Steps &) = delete;
    Steps &operator=(const Steps &) = delete;
    // Sets the targets that had a staging copy, unless the pattern has failed.
    ~Steps() noexcept(false); // NOLINT(bugprone-exception-escape)

    // For a pattern that moves whole elements: only formulas can read an array in planes.
    void gather_sources();

    ArrayBase &target(size_t index = 0) const { return *targets[index].array; }
    ArrayBase &source(size_t index = 0) const { return *sources[index].array; }
    // Of a target's elements, in bytes.
    size_t target_size() const
    {
        return targets[0].layout ? size_t(targets[0].size) : target().layout().size;
    }

    // The length that all sources must have.
    int source_length() const;
    void require_length(const ArrayBase &array, int length, bool may_be_longer = false) const;
    void require_shape(const ArrayBase &array, const Shape &shape) const;

    // Memory that lasts until the next pattern on this device. Each call gives another piece.
    ArrayBase &scratch(size_t bytes);
    // The kernel takes the pattern's arguments, and then `own`.
    void launch(const std::string &suffix, const Range &range,
                const std::vector<Argument> &own) const;

    // The largest power of two, up to `group_size`, that a group of this kernel may have.
    int largest_group(const std::string &suffix) const;

    const int group_size; // that the kernels were built for
    const bool is_on_cpu;
    std::vector<Argument> targets, sources;

private:
    void stage(Argument &argument, bool is_target);

    struct StagingCopy {
        std::shared_ptr<ArrayBase> records;
        ArrayBase *target; // or null
    };

    std::vector<StagingCopy> staging_copies_;
    const char *name_;
    Arguments others_;
    int line_;
    int scratch_count_ = 0;
    int exceptions_before_ = std::uncaught_exceptions();
};

} // namespace bcl::pattern
