// Finds races between the rounds of a loop on all cores.
//
// The loop runs on its threads as it always does, and each thread logs what its rounds use. The
// logs are then replayed against the shadows in the order of the rounds. So what is found does not
// depend on the number of threads, or on which of them ran first.
//
// A default run cuts the loop into stretches, and logs the start of each, as far as its budget
// goes. A complete check logs everything. There, a thread whose log is full waits for the rounds
// before its own to end, and replays it.
#include "round_shadows.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstring>
#include <malloc.h>
#include <mutex>
#include <set>

namespace bcl::probe
{

__thread Thread this_thread;

namespace
{

// Budgets count accesses. A loop's first execution takes up to half of what is left for those.
constexpr size_t budget_of_first_executions = 10 << 20, budget_of_repeats = 2 << 20;
constexpr size_t least_budget = 1 << 16, cost_of_an_execution = 2000,
                 rounds_as_dear_as_an_access = 4;
constexpr size_t log_length_of_a_complete_check = 1 << 16;
constexpr int even_stretches = 32;

// Rounds in a row that one thread ran, within one stretch.
struct Piece {
    long long watched_until; // the first round that is beyond the budget
    long long stretch_end;
    std::atomic<long long> end{LLONG_MIN}; // of the rounds that have finished
    long long current = 0;
    uint32_t round = 0; // the same, as the shadows count
    std::vector<RoundAccess> log;
    bool is_cut = false;
    std::map<int, std::vector<uint64_t>> values; // the numbers that each site is about to store
};

struct Execution {
    int site;
    long long first, limit;
    RoundShadows shadows;
    std::vector<long long> stretches; // their first rounds, and then the limit
    size_t log_length;                // of a stretch
    size_t *budget;                   // that it draws on; null in a complete check
    long long replayed_until = first;
    std::mutex lock = {};
    std::map<long long, Piece> pieces = {}; // by their first rounds
};

std::unique_ptr<Execution> execution;
std::atomic<bool> is_in_loop;
__thread Piece *this_piece;

void leave_out(int site)
{
    static std::set<int> told;
    if (told.insert(site).second)
        send_event("rounds-left-out", "", site);
}

// As many accesses as the run's memory limit has room for, with their cells and a wide margin.
size_t affordable_accesses(std::initializer_list<LoopArray> arrays)
{
    auto room = double(std::min(spare_memory(), SIZE_MAX / 2));
    // An array takes its memory only when it is first written.
    for (const LoopArray &used : arrays)
        room -= used.is_written ? double(used.array->storage->bytes) : 0;
    return size_t(std::max(room, 0.0)) / (8 * sizeof(RoundAccess));
}

// Spread evenly, and then ever shorter towards the end, so that the last rounds are watched too.
std::vector<long long> cut_into_stretches(long long first, long long limit)
{
    std::set<long long> starts = {limit};
    for (int i = 0; i < even_stretches; i++)
        starts.insert(first + static_cast<long long>((limit - 1.0L * first) * i / even_stretches));
    for (long long length = 1; length < (limit - first) / even_stretches && length <= 1 << 16;
         length *= 16)
        starts.insert(limit - length);
    return {starts.begin(), starts.end()};
}

// Null if the budget has nothing left for it.
Execution *plan_execution(int site, long long first, long long limit,
                          std::initializer_list<LoopArray> arrays)
{
    if (is_check_complete)
        return new Execution{site,           first,
                             limit,          {arrays, SIZE_MAX},
                             {first, limit}, log_length_of_a_complete_check,
                             nullptr};
    static size_t for_first = budget_of_first_executions, for_repeats = budget_of_repeats;
    static std::set<int> executed;
    bool is_first = executed.insert(site).second;
    if (!is_first && for_repeats < least_budget)
        return nullptr;
    size_t accesses = is_first ? for_first / 2 : for_repeats;
    accesses = std::max(std::min(accesses, affordable_accesses(arrays)), least_budget);
    std::vector<long long> stretches = cut_into_stretches(first, limit);
    return new Execution{site,
                         first,
                         limit,
                         {arrays, accesses},
                         stretches,
                         accesses / (stretches.size() - 1),
                         is_first ? &for_first : &for_repeats};
}

Piece *start_piece(long long round)
{
    const std::vector<long long> &stretches = execution->stretches;
    auto next = std::upper_bound(stretches.begin(), stretches.end() - 1, round);
    auto most = static_cast<long long>(execution->log_length);
    std::lock_guard guard(execution->lock);
    Piece &piece = execution->pieces[round];
    piece.stretch_end = *next;
    piece.watched_until = execution->budget && *next - next[-1] > most ? next[-1] + most : *next;
    return &piece;
}

void replay(Piece &piece, size_t most = SIZE_MAX)
{
    for (size_t i = 0; i < std::min(piece.log.size(), most); i++)
        execution->shadows.add(piece.log[i]);
    piece.log.clear();
}

// Also replays the pieces before it, whose threads may have left the loop.
void replay_in_turn(Piece &own)
{
    std::unique_lock guard(execution->lock);
    for (;;) {
        auto earliest = execution->pieces.begin();
        bool is_next = earliest->first == execution->replayed_until;
        if (is_next && &earliest->second == &own)
            return replay(own);
        if (is_next && earliest->second.end == std::next(earliest)->first) {
            replay(earliest->second);
            execution->replayed_until = execution->pieces.erase(earliest)->first;
        } else {
            guard.unlock();
            usleep(1000);
            guard.lock();
        }
    }
}

void log_access(int site, size_t cell, int use, uint32_t digest)
{
    Piece &piece = *this_piece;
    // A read that its own write follows at once is one change.
    RoundAccess *last = piece.log.empty() ? nullptr : &piece.log.back();
    if (last && last->use == Reads && use & Writes && last->cell == cell &&
        last->round == piece.round) {
        last->use = Reads | Writes;
        last->site = site;
        return;
    }
    if (piece.log.size() == execution->log_length && execution->budget) {
        piece.is_cut = true;
        this_thread.is_watched = false;
        return;
    }
    if (piece.log.size() == execution->log_length)
        replay_in_turn(piece);
    piece.log.push_back({cell, uint64_t(site), uint64_t(use), piece.round, digest});
}

struct Replayed {
    size_t cost;
    bool is_incomplete;
};

// A stretch that several threads ran counts only as far as one thread would have logged it.
Replayed replay_all()
{
    bool is_incomplete = false;
    long long stretch_end = execution->first;
    size_t room = 0, cost = cost_of_an_execution;
    for (auto &[first, piece] : execution->pieces) {
        if (piece.stretch_end != stretch_end)
            cost += size_t(piece.watched_until - first) / rounds_as_dear_as_an_access;
        if (piece.stretch_end != stretch_end || !execution->budget)
            room = execution->log_length;
        stretch_end = piece.stretch_end;
        size_t length = std::min(piece.log.size(), room);
        is_incomplete |= piece.is_cut || length < piece.log.size();
        cost += length;
        room -= length;
        replay(piece, length);
    }
    return {cost, is_incomplete || execution->shadows.ran_out_of_cells};
}

// server/tools/inspect/thread_findings.c reads it.
void send_races(bool is_count_cut)
{
    const long long before_first = execution->first - 1;
    for (const auto &[sites, race] : execution->shadows.races) {
        const round_race record{{before_first + race.rounds[0], before_first + race.rounds[1]},
                                uint64_t(race.count),
                                {uint32_t(sites.first), uint32_t(sites.second)},
                                race.kind,
                                is_count_cut};
        send_event("round-race", std::string(bytes_of(std::vector{record})) +
                                     execution->shadows.name_of(race.cell));
    }
}

void finish_execution()
{
    const auto start = std::chrono::steady_clock::now();
    const Replayed replayed = replay_all();
    if (replayed.is_incomplete)
        leave_out(execution->site);
    if (size_t *budget = execution->budget)
        *budget -= std::min(replayed.cost, *budget);
    send_races(replayed.is_incomplete);
    bool has_races = !execution->shadows.races.empty();
    execution.reset();
    // So that long logs do not count against the program's memory limit afterwards.
    if (replayed.cost > least_budget)
        malloc_trim(0);
    stopped_seconds() +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (has_races)
        stop_at_fault();
}

} // namespace

Loop::Loop(int site, long long first, long long limit, std::initializer_list<LoopArray> arrays)
    : shift(0ULL - limit)
{
    static unsigned long long serials = 0;
    // A loop in a round of another has only that round's thread.
    is_outermost = !is_in_loop.exchange(true);
    if (!is_outermost || limit <= first || limit - 1 == first)
        return;
    for (const LoopArray &used : arrays) {
        if (!used.array->storage->is_buffer)
            used.array->on_host(used.is_written);
    }
    if (rounds_are_apart(arrays))
        return;
    execution.reset(plan_execution(site, first, limit, arrays));
    is_watched = execution != nullptr;
    if (!is_watched) {
        leave_out(site);
        return;
    }
    shift = serials + 1 - first;
    serials = limit + shift;
}

Loop::~Loop()
{
    if (is_watched)
        finish_execution();
    if (is_outermost)
        is_in_loop = false;
}

void enter_round(const Loop &loop, long long index)
{
    if (this_thread.next_serial < loop.serial_of(execution->first) ||
        index >= this_piece->stretch_end)
        this_piece = start_piece(index);
    Piece &piece = *this_piece;
    piece.is_cut |= index >= piece.watched_until;
    piece.round = uint32_t(index - execution->first + 1);
    this_thread = {!piece.is_cut, loop.serial_of(piece.is_cut ? piece.stretch_end : index + 1)};
    piece.current = index;
}

void leave_round()
{
    this_thread.is_watched = false;
    this_piece->end.store(this_piece->current + 1, std::memory_order_release);
}

void note_value(int site, const void *value, const Layout &layout, std::initializer_list<int> lanes)
{
    constexpr size_t most_lanes = 16;
    std::vector<uint64_t> &numbers = this_piece->values[site];
    numbers.assign(lanes.size() > 0 ? most_lanes : layout.numbers.size(), 0);
    for (size_t i = 0; i < layout.numbers.size(); i++) {
        const Layout::Number &number = layout.numbers[i];
        std::memcpy(&numbers[lanes.size() > 0 ? size_t(lanes.begin()[i]) : i],
                    static_cast<const char *>(value) + number.offset, info(number.element).size);
    }
}

static uint32_t digest_of(const uint64_t *numbers, size_t count)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ hash >> 32 ^ numbers[i]) * 0x9E3779B97F4A7C15;
    return uint32_t(hash >> (64 - digest_bits)) % ((1U << digest_bits) - 1) + 1;
}

void note_use(int site, const void *address, int size, int lanes, int use)
{
    const RoundShadows::Region *region = execution->shadows.region_at(address);
    // It is logged all the same, since it took time.
    if (!region)
        return log_access(site, 0, 0, 0);
    const std::vector<uint64_t> *value = use & StoresValue ? &this_piece->values[site] : nullptr;
    const Layout &layout = *region->layout;
    const auto byte = size_t(static_cast<const char *>(address) - region->start);
    const size_t first_cell = region->first_cell + byte / layout.size * region->cells_each;
    if (region->cells_each == 1)
        return log_access(site, first_cell, use,
                          value ? digest_of(value->data(), value->size()) : 0);
    const size_t offset = byte % layout.size;
    auto first = std::partition_point(layout.numbers.begin(), layout.numbers.end(),
                                      [&](const auto &number) { return number.offset < offset; });
    for (auto at = first; at != layout.numbers.end() && at->offset < offset + size; ++at) {
        if (lanes == 0 || lanes >> (at - first) & 1)
            log_access(site, first_cell + (at - layout.numbers.begin()), use,
                       value ? digest_of(&(*value)[at - first], 1) : 0);
    }
}

} // namespace bcl::probe
