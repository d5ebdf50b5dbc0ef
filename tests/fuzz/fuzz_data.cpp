// Data files. The first byte chooses the array, and the file's own start chooses the reader.
#include "data.hpp"
#include "target.h"

#include <algorithm>
#include <cstring>
#include <zlib.h>

namespace bcl
{

// These stand in for the rest of the runtime, whose `fail` ends the program.
struct Refused {
};

void Request::refuse(const Phrase &problem) const
{
    REQUIRE(!problem.empty());
    throw Refused();
}

std::string Request::shown_path() const
{
    return path;
}

Phrase fill_phrase(const char *format, std::initializer_list<Phrase> arguments)
{
    size_t holes = 0;
    for (const char *at = format; (at = std::strstr(at, "%s")); at++)
        holes++;
    REQUIRE(holes == arguments.size());
    return {format, ""};
}

} // namespace bcl

// libpng would refuse every changed chunk by its checksum.
static void mend_checksums(std::string &png)
{
    auto *bytes = reinterpret_cast<unsigned char *>(png.data());
    for (size_t at = 8; at + 12 <= png.size();) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | bytes[at + i];
        if (length > png.size() - at - 12)
            return;
        uLong sum = crc32(0, bytes + at + 4, uInt(length + 4));
        at += length + 12;
        for (size_t i = 1; i <= 4; i++, sum >>= 8)
            bytes[at - i] = sum & 0xFF;
    }
}

static bcl::Table parse(const bcl::Request &request, std::string file)
{
    if (file[0] == '\x93')
        return parse_npy(request, file);
    if (file[0] != '\x89')
        return parse_csv(request, std::move(file));
    mend_checksums(file);
    return parse_png(request, file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    constexpr int elements = int(bcl::Element::Double) + 1;
    auto element = bcl::Element(data[0] % elements);
    bcl::Layout vector{};
    vector.numbers.resize(data[0] / elements % 4 + 1, {element, 0, "", ""});
    // The first bytes that are left over choose this: a bool, and a vector of two floats.
    static const bcl::Layout record{16,
                                    {{bcl::Element::Bool, 0, ".on", ""},
                                     {bcl::Element::Float, 8, ".at.s0", ""},
                                     {bcl::Element::Float, 12, ".at.s1", ""}},
                                    "",
                                    true,
                                    nullptr,
                                    {}};
    bool is_record = data[0] >= elements * 4 * 3;
    int rank = data[0] / elements / 4 % 3 + 1;
    bcl::Request request{"a", "", is_record ? record : vector, rank, 0, size % 2 == 0};
    try {
        bcl::Table table = parse(request, std::string(data + 1, data + size));
        // The array is made from the sizes, and the bytes are copied into it.
        size_t whole = is_record ? packed_size(record) : bcl::info(element).size;
        long double bytes = whole;
        for (long long extent : table.sizes) {
            REQUIRE(extent >= 0 && extent <= bcl::max_elements);
            bytes = std::min(bytes * extent, 1e30L);
        }
        size_t parts = is_record && !table.counts_records ? record.numbers.size() : 1;
        REQUIRE(bytes == table.bytes.size() * parts && whole > 0 &&
                table.bytes.size() % whole == 0);
        for (size_t at = 0; at < table.bytes.size(); at += whole)
            REQUIRE(request.element_at(0) != bcl::Element::Bool || table.bytes[at] == 0 ||
                    table.bytes[at] == 1);
    } catch (const bcl::Refused &) {
        // The right answer to a bad file.
    }
    return 0;
}
