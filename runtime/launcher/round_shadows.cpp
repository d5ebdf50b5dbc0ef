#include "round_shadows.hpp"

#include <algorithm>

namespace bcl::probe
{

static const char *start_of(const LoopArray &used)
{
    return static_cast<const char *>(used.array->view.data);
}

static const char *end_of(const LoopArray &used)
{
    const ArrayBase &array = *used.array;
    return start_of(used) + (array.view.can_read ? array.length() * array.layout().size : 0);
}

static bool share_memory(const LoopArray &a, const LoopArray &b)
{
    return start_of(a) < end_of(b) && start_of(b) < end_of(a);
}

bool rounds_are_apart(std::initializer_list<LoopArray> arrays)
{
    for (const LoopArray &written : arrays) {
        for (const LoopArray &other : arrays) {
            bool are_alike = written.array == other.array && written.own_axis == other.own_axis;
            if (written.is_written && share_memory(written, other) &&
                (written.own_axis < 0 || !are_alike))
                return false;
        }
    }
    return true;
}

RoundShadows::RoundShadows(std::initializer_list<LoopArray> arrays, size_t most_cells)
    : arrays_(arrays), pages_left_(most_cells / page_cells)
{
    std::stable_sort(arrays_.begin(), arrays_.end(),
                     [](const auto &a, const auto &b) { return start_of(a) < start_of(b); });
    for (const LoopArray &used : arrays_) {
        if (!used.is_written)
            continue;
        const Layout &layout = used.array->layout();
        if (regions_.empty() || regions_.back().end <= start_of(used))
            regions_.push_back({start_of(used), end_of(used), &layout,
                                used.has_parts ? layout.numbers.size() : 1, 0});
        regions_.back().end = std::max(regions_.back().end, end_of(used));
    }
    size_t cells = 0;
    for (Region &region : regions_) {
        region.first_cell = cells;
        cells += size_t(region.end - region.start) / region.layout->size * region.cells_each;
    }
    pages_.resize(cells / page_cells + 1);
}

const RoundShadows::Region *RoundShadows::region_at(const void *address) const
{
    for (const Region &region : regions_) {
        if (address >= region.start && address < region.end)
            return &region;
    }
    return nullptr;
}

RoundShadows::Cell *RoundShadows::cell_at(size_t cell)
{
    std::unique_ptr<Cell[]> &page = pages_[cell / page_cells];
    if (!page && pages_left_ > 0) {
        page = std::make_unique<Cell[]>(page_cells);
        pages_left_--;
    }
    ran_out_of_cells |= !page;
    return page ? &page[cell % page_cells] : nullptr;
}

void RoundShadows::note_race(const RoundAccess &access, uint32_t round, int site, uint32_t kind)
{
    const Race first{{round, access.round}, kind, access.cell, 0};
    races.try_emplace({site, int(access.site)}, first).first->second.count++;
}

void RoundShadows::add(const RoundAccess &access)
{
    Cell *cell = access.use != 0 ? cell_at(access.cell) : nullptr;
    if (!cell)
        return;
    bool writes = access.use & Writes;
    bool stores_same_value = access.digest != 0 && access.digest == cell->digest;
    if (cell->writer != 0 && cell->writer != access.round && !stores_same_value)
        note_race(access, cell->writer, cell->write_site,
                  access.use == Reads  ? ROUNDS_WRITE_THEN_READ
                  : access.use & Reads ? ROUNDS_CHANGE
                                       : ROUNDS_WRITE);
    else if (writes && cell->reader != 0 && cell->reader != access.round)
        note_race(access, cell->reader, cell->read_site, ROUNDS_READ_THEN_WRITE);

    if (access.use & Reads && cell->reader == 0) {
        cell->reader = access.round;
        cell->read_site = access.site;
    }
    if (writes && (cell->writer == 0 || (cell->writer == access.round && !stores_same_value))) {
        cell->digest = cell->writer == 0 ? access.digest : 0;
        cell->writer = access.round;
        cell->write_site = access.site;
    }
}

std::string RoundShadows::name_of(size_t cell) const
{
    const Region &region = *std::find_if(regions_.rbegin(), regions_.rend(),
                                         [&](const Region &r) { return r.first_cell <= cell; });
    const Layout &layout = *region.layout;
    const char *element =
        region.start + (cell - region.first_cell) / region.cells_each * layout.size;
    const LoopArray &used = *std::find_if(arrays_.begin(), arrays_.end(), [&](const auto &a) {
        return element >= start_of(a) && element < end_of(a);
    });
    std::string name = region.cells_each > 1
                           ? layout.numbers[(cell - region.first_cell) % region.cells_each].path
                           : "";
    const Shape &shape = used.array->shape();
    long long position = (element - start_of(used)) / static_cast<long long>(layout.size);
    name.insert(0, "]");
    for (int axis = shape.rank; axis-- > 0; position /= shape.sizes[axis])
        name.insert(0, (axis > 0 ? ", " : "[") + std::to_string(position % shape.sizes[axis]));
    return used.array->name() + name;
}

} // namespace bcl::probe
