// The launches of each pattern.
#include "pattern_sizes.h"
#include "pattern_steps.hpp"

namespace bcl::pattern
{

namespace
{

using Sharing = Steps::Sharing;

// Long enough to hide the start of a work-item on a CPU, and short enough to keep all cores busy.
constexpr int cpu_stretch = 1 << 16;

// How many parts of this size cover the count. Even nothing takes one, which writes the result.
int parts(long long count, long long size)
{
    return int(max((count + size - 1) / size, 1LL));
}

Range groups(long long count, int group_size)
{
    return exactly(count * group_size).in_groups_of(group_size);
}

Range groups_of_one(Shape items)
{
    return exactly(items).in_groups_of(items.rank == 1 ? Shape(1) : Shape(1, 1));
}

int tile_length(const Steps &steps, size_t element_size)
{
    return steps.group_size * tile_elements_each(element_size);
}

// Launches a step over `count` parts of the data. Each is a group of a GPU, or a work-item of a
// CPU, whose kernel may take further arguments.
void launch_parts(const Steps &steps, const std::string &step, int count, std::vector<Argument> own,
                  Arguments cpu_only = {})
{
    if (!steps.is_on_cpu)
        return steps.launch(step + "on_gpu", groups(count, steps.group_size), own);
    own.insert(own.end(), cpu_only);
    steps.launch(step + "on_cpu", groups_of_one(count), own);
}

// What one group of a GPU, or one work-item of a CPU, runs through.
int stretch_length(const Steps &steps, int length, int most_groups)
{
    int round_length = REDUCE_EACH * steps.group_size;
    return steps.is_on_cpu ? cpu_stretch
                           : parts(parts(length, most_groups), round_length) * round_length;
}

void find_offsets(const Steps &steps, ArrayBase &totals, int rows, int count)
{
    if (steps.is_on_cpu || count <= 16)
        steps.launch("short_offsets", groups_of_one(rows), {writes(totals), count});
    else
        steps.launch("offsets", groups(rows, steps.group_size), {writes(totals), count});
}

// The three launches of a scan or a filter. A CPU's work-item takes `ways` stretches.
void total_then_finish(Steps &steps, int length, size_t total_size, int ways)
{
    // Stretches that are a power of two apart would share sets of the cache.
    int stretch = cpu_stretch / ways + 80;
    int count = parts(length, steps.is_on_cpu ? ways * stretch : tile_length(steps, total_size));
    int total_count = steps.is_on_cpu ? ways * count : count;
    ArrayBase &totals = steps.scratch((total_count + 1) * total_size);
    launch_parts(steps, "totals_", count, {writes(totals), length}, {stretch});
    find_offsets(steps, totals, 1, total_count);
    launch_parts(steps, "", count, {totals, length}, {stretch});
}

} // namespace

void map(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::InPlace, line);
    int length = steps.source_length();
    steps.require_length(steps.target(), length);
    int count = parts(length, steps.is_on_cpu ? cpu_stretch : MAP_EACH * steps.group_size);
    launch_parts(steps, "", count, {length}, {cpu_stretch});
}

void reduce(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    int length = steps.source_length();
    steps.require_length(steps.target(), 1, true);
    // With many, all compute units end at nearly the same time.
    int stretch = stretch_length(steps, length, 16384);
    int count = parts(length, stretch);
    ArrayBase &totals = steps.scratch(count * steps.target_size());
    launch_parts(steps, "", count, {writes(totals), length, stretch});
    int finishers = steps.largest_group("finish");
    steps.launch("finish", exactly(finishers).in_groups_of(finishers), {totals, count});
}

void scan(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::InPlace, line);
    steps.require_length(steps.target(), steps.source_length());
    total_then_finish(steps, steps.source_length(), steps.target_size(), SCAN_WAYS);
}

void filter(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    steps.require_length(steps.target(), steps.source_length(), true);
    steps.require_length(steps.target(1), 1, true);
    total_then_finish(steps, steps.source_length(), sizeof(int), 1);
}

void histogram(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    int length = steps.source_length();
    int bins = steps.target().length();
    int stretch = stretch_length(steps, length, 1024); // each group adds to every bin
    steps.launch("clear", at_least(bins), {bins});
    launch_parts(steps, "", parts(length, stretch), {bins, length, stretch});
}

void radix_sort(int key_bytes, const char *name, Arguments targets, Arguments sources,
                Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::InPlace, line);
    steps.gather_sources();
    int length = steps.source_length();
    const std::vector<Argument> results = steps.targets;
    std::vector<Argument> spares;
    for (const Argument &result : results) {
        steps.require_length(*result.array, length);
        spares.emplace_back(steps.scratch(result.array->storage->bytes));
    }
    int digit_bits = steps.is_on_cpu ? SORT_CPU_DIGIT_BITS : SORT_GPU_DIGIT_BITS;
    constexpr int stretch = 4 * cpu_stretch;
    int count = parts(length, steps.is_on_cpu ? stretch : tile_length(steps, steps.target_size()));
    ArrayBase &totals = steps.scratch((count + 1) * sizeof(int) << digit_bits);
    // An even number of passes ends in the targets.
    for (int pass = 0; length > 0 && pass < max(8 * key_bytes / digit_bits, 2); pass++) {
        steps.targets = pass % 2 == 0 ? spares : results;
        int shift = pass * digit_bits;
        launch_parts(steps, "totals_", count, {writes(totals), length, shift}, {stretch});
        find_offsets(steps, totals, 1 << digit_bits, count);
        launch_parts(steps, "", count, {totals, length, shift}, {stretch});
        steps.sources = steps.targets;
    }
}

void transpose(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    steps.gather_sources();
    int rows = steps.source().rows();
    int columns = steps.source().columns();
    steps.require_shape(steps.target(), {columns, rows});
    int side = transpose_tile_side(steps.target_size());
    int more_rows =
        side > TRANSPOSE_SMALLEST_SIDE && rows % TRANSPOSE_SECTOR != 0 ? int(TRANSPOSE_SECTOR) : 0;
    if (steps.source().length() == 0)
        return;
    if (steps.is_on_cpu)
        steps.launch("on_cpu", groups_of_one({parts(rows, side), parts(columns, side)}),
                     {rows, columns});
    else
        steps.launch(
            "on_gpu",
            groups(1LL * parts(rows + more_rows, side) * parts(columns, side), steps.group_size),
            {rows, columns});
}

void stencil(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    steps.gather_sources();
    int rows = steps.source().rows();
    int columns = steps.source().columns();
    steps.require_shape(steps.target(), steps.source().shape());
    if (steps.is_on_cpu)
        steps.launch("on_cpu", groups_of_one({rows, parts(columns, cpu_stretch)}),
                     {rows, columns, cpu_stretch});
    else
        steps.launch("on_gpu", at_least(steps.source().length()), {rows, columns});
}

void product(const char *name, Arguments targets, Arguments sources, Arguments others, int line)
{
    Steps steps(name, targets, sources, others, Sharing::Never, line);
    int rows = steps.source().rows();
    int depth = steps.source().columns();
    int columns = steps.source(1).columns();
    steps.require_shape(steps.source(1), {depth, columns});
    steps.require_shape(steps.target(), {rows, columns});
    if (steps.target().length() == 0)
        return;
    int side = product_tile_side(steps.group_size);
    int height = steps.is_on_cpu ? PRODUCT_CPU_HEIGHT : side;
    int width = steps.is_on_cpu ? PRODUCT_CPU_WIDTH : side;
    int down = parts(rows, height);
    int across = parts(columns, width);
    constexpr long long step = PRODUCT_DEPTH_STEP;
    long long padded = (depth + step - 1) / step * step;
    // A GPU fetches one slice past the end.
    ArrayBase &left = steps.scratch((down * padded + step) * height * steps.target_size());
    ArrayBase &right = steps.scratch((across * padded + step) * width * steps.target_size());
    steps.launch("pack_left",
                 exactly({down, padded / step, height}).in_groups_up_to({1, 1, height}),
                 {writes(left), rows, depth});
    steps.launch(
        "pack_right",
        exactly({across, padded, width}).in_groups_up_to({1, PATTERN_LARGEST_GROUP / width, width}),
        {writes(right), columns, depth});
    if (steps.is_on_cpu)
        steps.launch("on_cpu", groups_of_one({across, down}), {left, right, rows, columns, depth});
    else
        steps.launch("on_gpu", groups(1LL * down * across, side * side / PRODUCT_GPU_EACH),
                     {left, right, rows, columns, depth});
}

} // namespace bcl::pattern
