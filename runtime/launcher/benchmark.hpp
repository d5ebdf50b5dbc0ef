// Shared by the files that measure a candidate of a comparison or a tuning.
#pragma once

#include "launcher.hpp"

namespace bcl
{

// ---- benchmark.cpp

// Calls `run_once`, and then takes turns until they end or one fails. Returns the last status.
int run_benchmark(const std::function<int()> &run_once);
// Whether the first run is over.
bool is_timing_repeats();
// Such a kernel only makes an array's first contents, so its time does not count.
bool fills_array(const char *kernel);
void count_kernel_time(const char *kernel, double milliseconds);

// ---- replay.cpp

struct KernelPlan;

// The work-items and groups of a recorded launch.
struct Placement {
    const char *name;
    cl_kernel kernel; // the bare one
    const KernelPlan *plan;
    Shape asked;
    bool rounds_up;
    Grid grid;
    bool driver_chooses;
};

// Before a check has changed the launch, and after it has been queued.
void record_launch(const Launch &launch);
void end_recorded_launch();
// The array has lasted until the program's end.
void record_final_state(const ArrayBase &array);
bool is_written_by_kernel(const ArrayBase &array);
// False if the launches cannot be replayed.
bool finish_recording();
std::vector<Placement> recorded_placements();
void replay_launches(const std::vector<Placement> &placements);
// The same, and gives a hash of each buffer that the launches write. None if they write an image.
std::vector<size_t> replay_and_hash(const std::vector<Placement> &placements);
// For reading on the host, while it lasts. A CPU makes no copy for that.
std::shared_ptr<const void> mapped_bytes(cl_mem buffer, size_t bytes);

// ---- regroup.cpp

// With the groups that the text gives, if any. False if it cannot stand for a run in those.
bool replay_in_groups(const std::string &groups);

// ---- verification.cpp

// Takes the flags that name reference files out of the program's.
void take_reference_flags(int &argc, char **argv);
void verify_array(ArrayBase &array);
// What patterns have put in variables.
void verify_variables();

// ---- numbers_match.cpp

// What a result must be. Its elements come in parts, each of which is fetched only if the result's
// own part has another hash.
struct Expected {
    struct Number {
        Element element;
        size_t offset;
        double usual; // the median magnitude of this lane or field
    };

    Shape shape = 0;
    size_t element_bytes = 1;
    std::vector<Number> numbers;
    std::vector<size_t> hashes;
};

// Elements on the host.
struct Elements {
    Shape shape;
    const Layout &layout;
    const char *bytes;

    size_t part_count() const;
    std::string_view part(size_t index) const;
};

// Empty if the part is not to be had.
using PartSource = std::function<std::string_view(size_t index)>;

struct Mismatch {
    enum class Kind { None, Size, Values, Unknown } kind = Kind::None;
    // Of the first number that differs, or the two sizes.
    std::string place, actual, expected;
    size_t count = 0, total = 0;
    double tolerance_needed = 0; // infinite if none would do
};

Expected expect(const Elements &elements);
Mismatch find_mismatch(const Elements &actual, const Expected &expected, const PartSource &fetch,
                       double tolerance);

} // namespace bcl
