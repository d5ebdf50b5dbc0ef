// Finds what wrote a wrong element of a graded answer, while its round runs again.
//
// Each array that could pass its elements on to the wrong one has a shadow, which holds each
// element's last writer. A store sets it, a copy carries it along, and a swap moves it with the
// memory. For a launch, a twin with the probes of templates/probes/writers.cl runs first and tells
// which work-item wrote what. server/tools/grade/last_writer.c is the other end.
#include "launcher.hpp"

#include <cstring>
#include <map>
#include <mutex>

namespace bcl
{

namespace
{

struct Writer {
    enum Kind { Nothing, Host, Copy, Kernel, Store } kind;
    int line;
    int launch;
    int site, argument, position; // of a Store, whose kernel has its own view of the array
    cl_ulong item;                // counted from the launch's first, along dimension 0 first
};

// The wrong number, and what the probes need to know of each site.
struct Watch {
    enum { Position, PartSize, ElementSize, Part, ArgumentCount, SiteCount, Sites };

    Watch()
    {
        std::string answer;
        ask("get-watch", "", answer);
        array = answer.substr(0, answer.find('\0'));
        words.resize((answer.size() - array.size() - 1) / sizeof(cl_ulong));
        std::memcpy(words.data(), &answer[array.size() + 1], words.size() * sizeof(cl_ulong));
    }

    std::string array;
    std::vector<cl_ulong> words; // from ElementSize on, they start the probes' memory
};

const Watch &watch()
{
    static const Watch asked;
    return asked;
}

std::map<const Storage *, std::vector<Writer>> shadows;

bool has_shadow(const ArrayBase &array)
{
    return finds_writers && array.layout().size == watch().words[Watch::ElementSize];
}

Writer *shadow_of(const ArrayBase &array)
{
    const Storage &storage = *array.storage;
    std::vector<Writer> &shadow = shadows[storage.whole];
    shadow.resize(storage.whole->bytes / array.layout().size);
    return &shadow[storage.offset / array.layout().size];
}

std::vector<char> contents_on_device(ArrayBase &array, int line)
{
    std::vector<char> bytes(array.storage->bytes);
    Submission reading(line);
    cl_mem buffer = reading.use(array, Access::Read);
    reading
        .submit_quietly("clEnqueueReadBuffer", clEnqueueReadBuffer, buffer, CL_TRUE, 0,
                        bytes.size(), bytes.data())
        ->wait();
    return bytes;
}

// An array that the launch under way may write.
struct Target {
    ArrayBase &array;
    int argument;
    size_t first_stamp;
    std::vector<char> before;
};

struct {
    int number;
    std::vector<Target> targets;
    std::vector<cl_ulong> words;
} watched_launch;

// Raw text, group copies and second results have no probe, and show only by what they change.
void note_writers(const Target &target, int line)
{
    constexpr int site_bits = 24;
    const std::vector<char> after = contents_on_device(target.array, line);
    const std::vector<cl_ulong> &asked = watch().words;
    Writer *shadow = shadow_of(target.array);
    for (int i = 0; i < target.array.length(); i++) {
        size_t at = size_t(i) * asked[Watch::ElementSize] + asked[Watch::Part];
        if (cl_ulong stamp = watched_launch.words[target.first_stamp + size_t(i)]) {
            int site = int(stamp % (1 << site_bits)) - 1;
            shadow[i] = {Writer::Store,   line, watched_launch.number, site,
                         target.argument, i,    stamp >> site_bits};
        } else if (std::memcmp(&target.before[at], &after[at], asked[Watch::PartSize]) != 0) {
            shadow[i] = {Writer::Kernel, line, watched_launch.number, 0, 0, 0, 0};
        }
    }
}

// The positions of a box's elements, row by row.
std::vector<size_t> positions_in(const Shape &shape, const Shape &corner, const Shape &size)
{
    std::vector<size_t> positions = {0};
    for (int axis = 0; axis < shape.rank; axis++) {
        std::vector<size_t> inner;
        for (size_t outer : positions) {
            for (long long i = 0; i < size.sizes[axis]; i++)
                inner.push_back(outer * size_t(shape.sizes[axis]) + size_t(corner.sizes[axis] + i));
        }
        positions = std::move(inner);
    }
    return positions;
}

} // namespace

bool begin_reporting_stores(ArrayBase &array)
{
    // An array that is gone may have had this address.
    shadows.erase(array.storage);
    return has_shadow(array);
}

void report_stores(ArrayBase &array, long long first, long long count, int line)
{
    if (!has_shadow(array))
        return;
    static std::mutex threads;
    std::lock_guard lock(threads);
    std::fill_n(shadow_of(array) + first, count, Writer{Writer::Host, line, 0, 0, 0, 0, 0});
}

void report_copy(ArrayBase &from, const Shape &from_position, ArrayBase &to,
                 const Shape &to_position, const Shape &size, int line)
{
    if (!has_shadow(from) || !has_shadow(to))
        return;
    const Writer *source = shadow_of(from);
    std::vector<Writer> moved;
    for (size_t at : positions_in(from.shape(), from_position, size))
        moved.push_back(source[at].kind == Writer::Nothing
                            ? Writer{Writer::Copy, line, 0, 0, 0, 0, 0}
                            : source[at]);
    Writer *target = shadow_of(to);
    auto next = moved.begin();
    for (size_t at : positions_in(to.shape(), to_position, size))
        target[at] = *next++;
}

void begin_watched_launch(const Launch &launch, long long number)
{
    constexpr size_t argument_words = 3;
    auto &[launch_number, targets, words] = watched_launch;
    launch_number = int(number);
    words.assign(watch().words.begin() + Watch::ElementSize, watch().words.end());
    words[Watch::ArgumentCount - Watch::ElementSize] = launch.arguments.size();
    size_t entry = words.size();
    words.resize(entry + launch.arguments.size() * argument_words);
    upload_arguments(launch);
    for (size_t i = 0; i < launch.arguments.size(); i++, entry += argument_words) {
        const Argument &argument = launch.arguments[i];
        if (!argument.is_written || !has_shadow(*argument.array))
            continue;
        ArrayBase &array = *argument.array;
        if (launch.is_pattern || argument.pixel != Argument::Pixel::None) {
            std::fill_n(shadow_of(array), array.length(),
                        Writer{Writer::Kernel, launch.line, launch_number, 0, 0, 0, 0});
            continue;
        }
        targets.push_back({array, int(i), words.size(), contents_on_device(array, launch.line)});
        words[entry + 1] = cl_ulong(array.length());
        words[entry + 2] = words.size();
        words.resize(words.size() + size_t(array.length()));
    }
    if (targets.empty())
        return;
    describe_launch(launch);
    run_twin(launch, words.data(), words.size() * sizeof(cl_ulong));
}

void end_watched_launch(const Command &command)
{
    for (const Target &target : watched_launch.targets)
        note_writers(target, command.line);
    watched_launch.targets.clear();
}

void send_writer(ArrayBase &array)
{
    if (!has_shadow(array) || watch().array != array.name())
        return;
    cl_ulong position = watch().words[Watch::Position];
    if (position < cl_ulong(array.length()))
        send_event("writer", bytes_of(std::vector<Writer>{shadow_of(array)[position]}));
}

} // namespace bcl
