// Fits the numbers of a file, or of a caller's memory, to an array's rank, vectors and records.
#include "data.hpp"

#include <cstring>

namespace bcl
{

Table owning_table(std::vector<long long> sizes, std::string bytes)
{
    auto owned = std::make_shared<std::string>(std::move(bytes));
    return {std::move(sizes), [=](char *target) { owned->copy(target, owned->size()); }};
}

// The numbers of a vector or a record are a last axis. In text, they stand side by side in a row.
static void fit_lanes(const Request &request, std::vector<long long> &sizes)
{
    // A list of vectors may be one row or one column of all their lanes.
    bool is_line = request.rank == 1 && !request.wants_records() && sizes.size() == 2 &&
                   (sizes[0] <= 1 || sizes[1] <= 1);
    if (is_line)
        sizes = {sizes[0] * sizes[1]};
    if (int(sizes.size()) == request.rank + 1 && sizes.back() == request.lanes())
        sizes.pop_back();
    else if ((int(sizes.size()) == request.rank || (request.is_flat && !sizes.empty())) &&
             sizes.back() % request.lanes() == 0)
        sizes.back() /= request.lanes();
    else if (!sizes.empty() && sizes[0] == 0 && request.rank == 1)
        sizes = {0};
    else
        request.refuse(phrase(request.wants_records()
                                  ? "its rows do not match the record, which has %s number(s)"
                                  : "its rows do not hold whole vectors of %s numbers",
                              request.lanes()));
}

// A list may be given as one row or one column.
static void fit_rank(const Request &request, std::vector<long long> &sizes)
{
    bool is_line = sizes.size() == 2 && (sizes[0] <= 1 || sizes[1] <= 1);
    if (request.rank == 1 && (sizes.empty() || is_line || request.is_flat))
        sizes = {count_elements(sizes)};
    if (int(sizes.size()) == request.rank)
        return;
    if (request.rank == 1 && sizes.size() == 2 && !request.wants_records())
        request.refuse(
            phrase("it has %s rows of %s numbers, but a list needs one row or one column", sizes[0],
                   sizes[1]));
    request.refuse(phrase(request.rank == 3
                              ? "it has %s dimension(s), but the array has %s; use a .npy file"
                              : "it has %s dimension(s), but the array has %s",
                          sizes.size(), request.rank));
}

// With its size known, a move is a few instructions.
template <size_t lane> static void spread_triples(char *memory, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        char element[4 * lane] = {};
        std::memcpy(element, memory + i * 3 * lane, 3 * lane);
        std::memcpy(memory + i * sizeof element, element, sizeof element);
    }
}

static void spread_records(const Layout &layout, char *memory, size_t count)
{
    const size_t packed = packed_size(layout);
    std::vector<char> element(layout.size);
    for (size_t i = count; i-- > 0;) {
        const char *from = memory + i * packed;
        for (const Layout::Number &number : layout.numbers) {
            std::memcpy(&element[number.offset], from, info(number.element).size);
            from += info(number.element).size;
        }
        std::memcpy(memory + i * layout.size, element.data(), layout.size);
    }
}

// Records have gaps between their fields, and three lanes take the room of four. Going from the
// last element to the first needs no second copy.
static void add_padding(const Layout &layout, char *memory, size_t count)
{
    if (layout.is_record)
        return spread_records(layout, memory, count);
    size_t lane = info(layout.numbers[0].element).size;
    (lane == 1   ? spread_triples<1>
     : lane == 2 ? spread_triples<2>
     : lane == 4 ? spread_triples<4>
                 : spread_triples<8>)(memory, count);
}

void fit_table(const Request &request, Table &table)
{
    if (request.lanes() > 1 && !table.counts_elements)
        fit_lanes(request, table.sizes);
    if (!request.keeps_axes)
        fit_rank(request, table.sizes);
    const Layout &layout = request.layout;
    if (!table.is_padded && packed_size(layout) != layout.size)
        table.write = [&layout, write = std::move(table.write),
                       count = size_t(count_elements(table.sizes))](char *target) {
            write(target);
            add_padding(layout, target, count);
        };
    table.counts_elements = table.is_padded = true;
}

} // namespace bcl
