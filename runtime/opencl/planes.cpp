// Arrays of records that a device holds in planes. The host's copy is always one record after
// another, so they are rearranged on the way there and back.
#include "commands.hpp"

#include <algorithm>
#include <cstring>

namespace bcl
{

namespace
{

constexpr size_t piece_bytes = 16;

// The part of each record that has a plane, which starts at byte `offset` times the pitch.
using Piece = Layout::Field;

std::vector<Piece> pieces_of(const ArrayBase &array)
{
    std::vector<Piece> pieces;
    for (const Layout::Field &field : array.layout().fields) {
        size_t size = array.planes() == Planes::Soa16 ? max(field.size, piece_bytes) : field.size;
        if (pieces.empty() || pieces.back().offset + pieces.back().size <= field.offset)
            pieces.push_back({field.offset / size * size, size});
    }
    return pieces;
}

// Calls move(byte among the records, byte among the planes, count) for every piece.
template <class Move> void for_each_piece(const ArrayBase &array, Move move)
{
    const std::vector<Piece> pieces = pieces_of(array);
    const size_t record = array.layout().size;
    const auto pitch = size_t(array.pitch());
    for (size_t i = 0; i < size_t(array.length()); i++) {
        for (const Piece &piece : pieces)
            move(i * record + piece.offset, piece.offset * pitch + i * piece.size,
                 min(piece.size, record - piece.offset));
    }
}

} // namespace

// An odd multiple of 32. The multiple aligns a GPU's reads. If it were even, planes could lie a
// large power of two apart, and push each other out of a CPU's cache.
int ArrayBase::pitch() const
{
    return ((length_ + 31) / 32 | 1) * 32;
}

void ArrayBase::split_into(Planes planes)
{
    size_t step = planes == Planes::Soa16 ? piece_bytes : 1;
    planes_ = planes;
    storage->bytes = (layout_.size + step - 1) / step * step * size_t(pitch());
}

std::vector<char> to_planes(const ArrayBase &array, const void *records)
{
    std::vector<char> planes(array.storage->bytes);
    for_each_piece(array, [&](size_t in_records, size_t in_planes, size_t count) {
        std::memcpy(&planes[in_planes], static_cast<const char *>(records) + in_records, count);
    });
    return planes;
}

void from_planes(const ArrayBase &array, const std::vector<char> &planes, void *records)
{
    for_each_piece(array, [&](size_t in_records, size_t in_planes, size_t count) {
        std::memcpy(static_cast<char *>(records) + in_records, &planes[in_planes], count);
    });
}

void swap_on_host(ArrayBase &a, ArrayBase &b, int line)
{
    char *first = static_cast<char *>(host_memory(a, Access::Write, line));
    char *second = static_cast<char *>(host_memory(b, Access::Write, line));
    std::swap_ranges(first, first + size_t(a.length()) * a.layout().size, second);
}

} // namespace bcl
