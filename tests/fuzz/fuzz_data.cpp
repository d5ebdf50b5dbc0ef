// Data files. The first byte chooses the array, and the file's own start chooses the reader. A text
// file that starts with "=" has the value of --columns in its first line.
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

void fail(Fault, const char *, int, const Phrase &message)
{
    REQUIRE(!message.empty());
    throw Refused();
}

void report_note(const std::string &) {}

static std::string current_file;

bool open_file(const std::string &, Source &source)
{
    source = source_in_memory(std::move(current_file));
    return true;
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

static void choose_reader(bcl::Request &request, std::string &file, std::string &columns)
{
    request.path = file[0] == '\x93' || file.compare(0, 2, "PK") == 0         ? "a.npy"
                   : file[0] == '\x89' || file.compare(0, 2, "\xFF\xD8") == 0 ? "a.png"
                                                                              : "a.csv";
    if (file[0] == '\x89')
        mend_checksums(file);
    if (file[0] == '=') {
        columns = file.substr(1, file.find('\n') - 1);
        file.erase(0, columns.size() + 2);
        request.columns = columns.c_str();
    }
}

static void check_excerpt(const bcl::Excerpt &excerpt)
{
    for (const auto &row : excerpt.rows)
        REQUIRE(row.size() <= excerpt.columns.size());
}

static bcl::Layout vector_layout(bcl::Element element, size_t lanes)
{
    size_t size = bcl::info(element).size;
    bcl::Layout layout{size * (lanes == 3 ? 4 : lanes), {}, "", false, nullptr, {}};
    for (size_t lane = 0; lane < lanes; lane++)
        layout.numbers.push_back({element, lane * size, "", ""});
    return layout;
}

// An exact allocation, so that the sanitizer sees a table that writes more than its sizes say.
static void read_into_array(const bcl::Request &request)
{
    constexpr size_t most_bytes = 1 << 18;
    bcl::Table table = load_table(request);
    fit_table(request, table);
    REQUIRE(int(table.sizes.size()) == request.rank);
    for (long long extent : table.sizes)
        REQUIRE(extent >= 0 && extent <= bcl::max_elements + 1);
    size_t bytes = size_t(bcl::count_elements(table.sizes)) * request.layout.size;
    if (bytes == 0 || bytes > most_bytes)
        return;
    std::vector<char> array(bytes);
    table.write(array.data());
    for (size_t at = 0; at < bytes; at += request.layout.size)
        REQUIRE(request.element_at(0) != bcl::Element::Bool || array[at] == 0 || array[at] == 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    constexpr int elements = int(bcl::Element::Double) + 1;
    const bcl::Layout vector =
        vector_layout(bcl::Element(data[0] % elements), data[0] / elements % 4 + 1);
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
    bcl::Request request{"a", "", is_record ? record : vector, rank, 0, rank == 1 && size % 2 == 0};
    request.on_excerpt = check_excerpt;
    std::string columns;
    bcl::current_file.assign(data + 1, data + size);
    choose_reader(request, bcl::current_file, columns);
    try {
        read_into_array(request);
    } catch (const bcl::Refused &) {
        // The right answer to a bad file.
    }
    return 0;
}
