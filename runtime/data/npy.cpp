// NumPy's .npy format: a magic string, a version, a Python dictionary, then the raw elements.
#include "data.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace bcl
{

namespace
{

constexpr char npy_magic[] = "\x93NUMPY";
constexpr size_t npy_magic_size = sizeof npy_magic - 1;
constexpr size_t max_npy_axes = 64; // as in NumPy

struct NpyHeader {
    NpyElement element = {};
    bool is_structured = false;
    bool is_column_major = false;
    std::vector<long long> sizes;
    size_t data_start = 0;
};

char native_byte_order()
{
    const unsigned short one = 1;
    return *reinterpret_cast<const char *>(&one) ? '<' : '>';
}

const char *dictionary_value(const Request &request, const std::string &dictionary, const char *key)
{
    size_t at = dictionary.find(key);
    at =
        dictionary.find_first_not_of("'\": ", at == std::string::npos ? at : at + std::strlen(key));
    if (at == std::string::npos)
        request.refuse(phrase("its header has no %s", key));
    return dictionary.c_str() + at;
}

std::string from_latin1(const std::string &bytes)
{
    std::string text;
    for (unsigned char letter : bytes) {
        if (letter >= 0x80)
            text += char(0xC0 | letter >> 6);
        text += char(letter >= 0x80 ? letter & 0xBF : letter);
    }
    return text;
}

NpyHeader parse_header(const Request &request, const std::string &file)
{
    if (file.size() < 12 || file.compare(0, npy_magic_size, npy_magic) != 0)
        request.refuse(phrase("it is not a NumPy .npy file"));
    size_t length_bytes = file[npy_magic_size] == 1 ? 2 : 4;
    size_t start = npy_magic_size + 2 + length_bytes;
    size_t length = 0;
    for (size_t i = 1; i <= length_bytes; i++)
        length = length << 8 | static_cast<unsigned char>(file[start - i]);
    if (length > file.size() - start)
        request.refuse(phrase("it is cut off in its header"));
    std::string dictionary = file.substr(start, length);
    if (file[npy_magic_size] < 3)
        dictionary = from_latin1(dictionary);

    NpyHeader header;
    header.data_start = start + length;
    const char *type = dictionary_value(request, dictionary, "descr");
    header.is_structured = *type == '[';
    if (!header.is_structured)
        header.element.numbers.push_back({std::string(type, std::strcspn(type, "'\"")), 0});
    else if (request.wants_records())
        header.element = take_npy_fields(request, dictionary, size_t(type - dictionary.c_str()));
    else
        request.refuse(phrase("its elements are not plain numbers"));
    header.is_column_major = *dictionary_value(request, dictionary, "fortran_order") == 'T';
    const char *at = dictionary_value(request, dictionary, "shape");
    for (at += std::strspn(at, "( "); *at != ')'; at += std::strspn(at, "L, ")) {
        char *end = nullptr;
        header.sizes.push_back(std::strtoll(at, &end, 10));
        if (end == at || header.sizes.back() < 0 || header.sizes.back() > max_elements ||
            header.sizes.size() > max_npy_axes)
            request.refuse(phrase("the shape in its header is damaged or too large"));
        at = end;
    }
    return header;
}

long double half_to_number(const char *item)
{
    unsigned short bits = 0;
    std::memcpy(&bits, item, sizeof bits);
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? std::ldexp(fraction, -24)
                                  : std::ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

// Reals of half and of extended precision have no Element. Like NumPy, this takes the latter to be
// the long double of the machine that reads it.
struct StoredType {
    bool is_half, is_extended, is_swapped;
    Element element;
    size_t size, offset;

    AnyNumber load(const char *item) const
    {
        if (!is_extended)
            return is_half ? AnyNumber{half_to_number(item)} : load_number(element, item);
        long double number = 0;
        std::memcpy(&number, item, sizeof number);
        return {number};
    }
};

StoredType stored_type(const Request &request, const NpyNumber &number)
{
    const std::string &text = number.type;
    char kind = text.size() > 2 ? text[1] : '\0';
    size_t size = kind ? std::strtoul(text.c_str() + 2, nullptr, 10) : 0;
    bool is_swapped = text[0] == (native_byte_order() == '<' ? '>' : '<');
    for (int i = 0; i <= int(Element::Double); i++) {
        if (info(Element(i)).kind == kind && info(Element(i)).size == size)
            return {false, false, is_swapped, Element(i), size, number.offset};
    }
    if (kind != 'f' || (size != 2 && size != sizeof(long double)))
        request.refuse(phrase("its elements are not plain numbers"));
    return {size == 2, size != 2, is_swapped, Element::Bool, size, number.offset};
}

std::string item_text(const StoredType &type, const char *item)
{
    if (!type.is_half && !type.is_extended)
        return format_number(type.element == Element::Bool ? Element::UChar : type.element, item);
    char text[40] = {};
    std::snprintf(text, sizeof text, "%.18Lg", type.load(item).real);
    return text;
}

// Where the element with this row-major position is in a column-major file.
size_t column_major_position(size_t position, const std::vector<long long> &sizes)
{
    size_t result = 0;
    for (size_t axis = sizes.size(); axis-- > 0;) {
        auto size = size_t(sizes[axis]);
        result = result * size + position % size;
        position /= size;
    }
    return result;
}

} // namespace

Table parse_npy(const Request &request, const std::string &file)
{
    NpyHeader header = parse_header(request, file);
    std::vector<StoredType> types;
    types.reserve(header.element.numbers.size());
    for (const NpyNumber &number : header.element.numbers)
        types.push_back(stored_type(request, number));
    size_t stride = header.is_structured ? header.element.size : types[0].size;
    auto count = size_t(count_elements(header.sizes));
    if (count > (file.size() - header.data_start) / stride)
        request.refuse(phrase("it is cut off: it holds fewer elements than its header says"));

    const char *data = file.data() + header.data_start;
    // A byte that is said to be a bool may hold anything.
    if (!request.wants_records() && types[0].element == request.element_at(0) &&
        types[0].element != Element::Bool && !types[0].is_swapped && !header.is_column_major)
        return {header.sizes, std::vector<char>(data, data + count * stride)};

    Table table{header.sizes, {}, header.is_structured};
    // Otherwise the numbers would be refused one by one, for the types of the wrong fields.
    long long row = table.sizes.empty() ? 1 : table.sizes.back();
    if (request.wants_records() && !header.is_structured && row % request.lanes() != 0)
        request.refuse(
            phrase("its rows do not match the record, which has %s number(s)", request.lanes()));
    table.bytes.resize(request.wants_records() ? count * types.size() / size_t(request.lanes()) *
                                                     packed_size(request.layout)
                                               : count * info(request.element_at(0)).size);
    char *target = table.bytes.data();
    for (size_t i = 0; i < count * types.size(); i++) {
        const StoredType &type = types[i % types.size()];
        size_t index = i / types.size();
        size_t position =
            header.is_column_major ? column_major_position(index, header.sizes) : index;
        char item[sizeof(long double)];
        std::memcpy(item, data + position * stride + type.offset, type.size);
        if (type.is_swapped)
            std::reverse(item, item + type.size);
        Phrase problem = store_number(request.element_at(i), type.load(item), target);
        if (!problem.empty()) {
            size_t rank = header.sizes.size();
            std::string name = rank <= 1 ? std::to_string(index)
                                         : format_indices(index, header.sizes.data(), rank);
            if (header.is_structured)
                name += request.layout.numbers[i % types.size()].path;
            request.refuse(phrase("element %s (%s) %s", name, item_text(type, item), problem));
        }
        target += info(request.element_at(i)).size;
    }
    return table;
}

static std::string python_string(const std::string &text)
{
    std::string literal = "'";
    for (unsigned char letter : text) {
        char escape[8];
        bool is_plain = letter >= ' ' && letter != '\'' && letter != '\\';
        std::snprintf(escape, sizeof escape, is_plain ? "%c" : "\\x%02x", letter);
        literal += escape;
    }
    return literal + "'";
}

// A vector's lanes are a last axis. A record is a structured type, with a field for each number.
static std::string npy_dictionary(const ArrayBase &array)
{
    auto type_of = [](Element element) {
        return std::string("'") + native_byte_order() + info(element).kind +
               std::to_string(info(element).size) + "'";
    };
    const Layout &layout = array.layout();
    std::string fields;
    for (size_t i = 0; layout.is_record && i < layout.numbers.size(); i++)
        fields += "(" + python_string(layout.numbers[i].path.substr(1)) + ", " +
                  type_of(layout.numbers[i].element) + "), ";
    std::string dictionary =
        "{'descr': " + (layout.is_record ? "[" + fields + "]" : type_of(array.element())) +
        ", 'fortran_order': False, 'shape': (";
    for (int axis = 0; axis < array.shape().rank; axis++)
        dictionary += std::to_string(array.shape().sizes[axis]) + ", ";
    if (!layout.is_record && layout.numbers.size() > 1)
        dictionary += std::to_string(layout.numbers.size());
    return dictionary + ")}";
}

void write_npy(ArrayBase &array, FILE *file)
{
    const Layout &layout = array.layout();
    std::string dictionary = npy_dictionary(array);
    // Version 3 has a longer header, in UTF-8. The elements start at a multiple of 64 bytes.
    size_t length_bytes = layout.is_record ? 4 : 2;
    size_t used = npy_magic_size + 2 + length_bytes + dictionary.size() + 1;
    dictionary += std::string((64 - used % 64) % 64, ' ') + "\n";
    std::fprintf(file, "%s%c%c", npy_magic, layout.is_record ? 3 : 1, 0);
    for (size_t i = 0; i < length_bytes; i++)
        std::fputc(int(dictionary.size() >> (8 * i) & 0xFF), file);
    std::fputs(dictionary.c_str(), file);

    if (packed_size(layout) == layout.size) {
        std::fwrite(array.on_host(false), layout.size, size_t(array.length()), file);
        return;
    }
    for (int i = 0; i < array.length(); i++) {
        for (const Layout::Number &number : layout.numbers)
            std::fwrite(element_at(array, i) + number.offset, info(number.element).size, 1, file);
    }
}

} // namespace bcl
