// The shadows of the arrays that a loop on all cores writes. Each cell of them remembers the first
// round that wrote its element and the first that read it. Accesses must come in the order of their
// rounds, so that any other round in a cell is an earlier one.
#pragma once

#include "checks.h"
#include "launcher.hpp"
#include "thread_probes.hpp"

#include <cstdint>
#include <map>
#include <memory>

namespace bcl::probe
{

constexpr int site_bits = 20, digest_bits = 24;

struct RoundAccess {
    uint64_t cell : 40;
    uint64_t site : site_bits;
    uint64_t use : 4; // 0 for an array without a shadow
    uint32_t round;   // from 1
    uint32_t digest;  // of the value that it stores, or 0
};

class RoundShadows
{
public:
    // Memory without gaps, of one array or of several that overlap.
    struct Region {
        const char *start, *end;
        const Layout *layout;
        size_t cells_each; // an element has one cell, or one for each of its numbers
        size_t first_cell;
    };

    struct Race {
        uint32_t rounds[2]; // the earlier first
        uint32_t kind;      // as checks.h has them
        size_t cell;
        long long count;
    };
    // The first at each pair of sites, the earlier first.
    using Races = std::map<std::pair<int, int>, Race>;

    RoundShadows(std::initializer_list<LoopArray> arrays, size_t most_cells);

    // Null if the address has no shadow.
    const Region *region_at(const void *address) const;
    void add(const RoundAccess &access);
    // "grid[2, 3]", or "points[5].x".
    std::string name_of(size_t cell) const;

    Races races;
    bool ran_out_of_cells = false;

private:
    struct Cell {
        uint32_t writer, reader; // 0 for none
        uint64_t write_site : site_bits;
        uint64_t read_site : site_bits;
        uint64_t digest : digest_bits;
    };
    static_assert(sizeof(Cell) == 16);
    // Only the pages that are used take memory.
    static constexpr size_t page_cells = 256;

    Cell *cell_at(size_t cell);
    void note_race(const RoundAccess &access, uint32_t round, int site, uint32_t kind);

    std::vector<LoopArray> arrays_;
    std::vector<Region> regions_;
    std::vector<std::unique_ptr<Cell[]>> pages_;
    size_t pages_left_;
};

// Whether each round can only use elements of its own, in every array that the loop writes.
bool rounds_are_apart(std::initializer_list<LoopArray> arrays);

} // namespace bcl::probe
