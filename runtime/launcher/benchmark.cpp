// One candidate of a tuning. The program runs several times in one process, so that the device is
// opened once, and is warm for the repeats.
#include "launcher.hpp"

#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace bcl
{

namespace
{

// server/tools/tune/benchmark.c reads these, and has room for this many.
constexpr int least_repeats = 3, most_repeats = 9;
constexpr size_t most_chunks = size_t(1) << 21;

// What stands for a run of elements, so that an array of any size can be compared.
struct Chunk {
    std::uint64_t hash = 0; // of what must be equal: whole numbers, infinities and NaNs
    double sum = 0;         // of the other reals, each with a weight of its own
    double norm = 0;
};

bool is_warming_up = true;

std::uint64_t scramble(std::uint64_t bits)
{
    return random_bits(0, static_cast<long long>(bits));
}

// Weights differ in sign and size, so that faults neither cancel nor hide in another order.
double weight_at(std::uint64_t position)
{
    std::uint64_t bits = scramble(position);
    return (double(bits & 2) - 1) * (0.5 + double(bits >> 40) / (1 << 24));
}

Chunk digest(const char *first, size_t count, size_t stride, Element element)
{
    Chunk chunk;
    long double squares = 0; // those of doubles need the wider range
    for (size_t i = 0; i < count; i++) {
        const char *bytes = first + i * stride;
        std::uint64_t bits = 0;
        double real = 0;
        if (info(element).kind == 'f')
            real = double(load_number(element, bytes).real);
        else
            std::memcpy(&bits, bytes, info(element).size);
        if (std::isfinite(real)) {
            chunk.sum += count == 1 ? real : real * weight_at(i + 1);
            squares += static_cast<long double>(real) * real;
        } else {
            bits = std::isnan(real) ? 1 : 2 + (real < 0);
        }
        chunk.hash = scramble(chunk.hash + bits + 1);
    }
    chunk.norm = double(std::sqrt(squares));
    return chunk;
}

} // namespace

bool is_timing_repeats()
{
    return !is_warming_up;
}

// One event for each lane or field, since each has a scale of its own.
void send_digests(ArrayBase &array)
{
    constexpr size_t most_of_one = size_t(1) << 18;
    static size_t room = most_chunks;
    if (!is_warming_up)
        return;
    const Layout &layout = array.layout();
    const auto length = size_t(array.length());
    size_t allowed = max(size_t(1), min(most_of_one, room / 4 / layout.numbers.size()));
    size_t each = max(size_t(1), (length + allowed - 1) / allowed);
    for (const Layout::Number &number : layout.numbers) {
        std::vector<Chunk> chunks;
        for (size_t at = 0; at < length; at += each)
            chunks.push_back(digest(element_at(array, static_cast<long long>(at)) + number.offset,
                                    min(each, length - at), layout.size, number.element));
        room -= min(room, chunks.size());
        std::string heading = array.name() + number.path + '\0' + describe(array.shape()) + '\0';
        send_event("digest", heading.append(bytes_of(chunks)), int(each));
    }
}

void report_result(const char *name, const Layout &layout, const void *value)
{
    if (!is_benchmark || !is_warming_up)
        return;
    for (const Layout::Number &number : layout.numbers) {
        const char *bytes = static_cast<const char *>(value) + number.offset;
        std::vector<Chunk> chunks = {digest(bytes, 1, 0, number.element)};
        std::string heading = name + number.path + '\0' + "1" + '\0';
        send_event("digest", heading.append(bytes_of(chunks)), 1);
    }
}

int run_benchmark(const std::function<int()> &run_once)
{
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds enough(500);
    // No one reads it, and its repeats could pass the limit on output.
    if (!std::freopen("/dev/null", "w", stdout))
        return EXIT_FAILURE;
    Clock::time_point start;
    for (int round = 0; round <= most_repeats; round++) {
        if (round > least_repeats && Clock::now() - start > enough)
            break;
        if (int status = run_once())
            return status;
        send_findings();
        send_event("round", "");
        if (is_warming_up)
            start = Clock::now();
        is_warming_up = false;
    }
    return EXIT_SUCCESS;
}

} // namespace bcl
