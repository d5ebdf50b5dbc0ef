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
constexpr size_t max_npy_header_bytes = size_t(1) << 26;

struct NpyHeader {
    NpyElement element = {};
    bool is_structured = false;
    bool is_complex = false;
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

std::string read_dictionary(const Request &request, const Source &source, size_t &data_start)
{
    char lead[npy_magic_size + 2] = {};
    if (source.size < 12 || source.read(0, lead, sizeof lead) != sizeof lead ||
        std::memcmp(lead, npy_magic, npy_magic_size) != 0)
        request.refuse(phrase("it is not a NumPy .npy file"));
    char version = lead[npy_magic_size];
    unsigned char digits[4] = {};
    size_t start = sizeof lead;
    start += source.read(start, reinterpret_cast<char *>(digits), version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = sizeof digits; i-- > 0;)
        length = length << 8 | digits[i];
    std::string dictionary(min(length, min(source.size, max_npy_header_bytes)), 0);
    if (source.read(start, dictionary.data(), dictionary.size()) != length ||
        length > source.size - start)
        request.refuse(phrase("it is cut off in its header"));
    data_start = start + length;
    return version < 3 ? from_latin1(dictionary) : dictionary;
}

// A complex number is two reals.
NpyElement plain_npy_element(const std::string &type)
{
    size_t size = type.size() > 2 ? std::strtoul(type.c_str() + 2, nullptr, 10) : 0;
    if (size == 0 || type[1] != 'c')
        return {{{type, 0}}, size};
    std::string part = type.substr(0, 1) + "f" + std::to_string(size / 2);
    return {{{part, 0}, {part, size / 2}}, size / 2 * 2};
}

NpyHeader parse_header(const Request &request, const Source &source)
{
    NpyHeader header;
    std::string dictionary = read_dictionary(request, source, header.data_start);
    const char *type = dictionary_value(request, dictionary, "descr");
    header.is_structured = *type == '[';
    if (!header.is_structured)
        header.element = plain_npy_element(std::string(type, std::strcspn(type, "'\"")));
    else if (request.wants_records())
        header.element = take_npy_fields(request, dictionary, size_t(type - dictionary.c_str()));
    else
        request.refuse(phrase("its elements are not plain numbers"));
    header.is_complex = !header.is_structured && header.element.numbers.size() == 2;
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

// Goes through the elements in the file's order, and knows each one's position, row by row.
class NpyWalk
{
public:
    explicit NpyWalk(const NpyHeader &header)
    {
        auto step = size_t(count_elements(header.sizes));
        for (size_t axis = 0; header.is_column_major && step > 0 && axis < header.sizes.size();
             axis++) {
            step /= size_t(header.sizes[axis]);
            axes_.push_back({size_t(header.sizes[axis]), step, 0});
        }
    }

    size_t next()
    {
        size_t position = position_;
        position_ += axes_.empty();
        for (Axis &axis : axes_) {
            position_ += axis.step;
            if (++axis.index < axis.size)
                break;
            position_ -= axis.step * axis.size;
            axis.index = 0;
        }
        return position;
    }

    void skip(size_t count) { position_ += count; }

private:
    struct Axis {
        size_t size, step, index;
    };

    std::vector<Axis> axes_; // none in a file that is in that order already
    size_t position_ = 0;
};

// Reads the elements into an array's memory, a piece of the file at a time.
class NpyReader
{
public:
    NpyReader(const Request &request, Source source)
        : request_(request), source_(std::move(source)), header_(parse_header(request, source_)),
          count_(size_t(count_elements(header_.sizes))), offset_(header_.data_start)
    {
        for (const NpyNumber &number : header_.element.numbers)
            types_.push_back(stored_type(request, number));
        for (const Layout::Number &number : request.layout.numbers) {
            starts_.push_back(packed_size_);
            packed_size_ += info(number.element).size;
        }
        size_t bytes = source_.size - header_.data_start;
        if (count_ > bytes / header_.element.size)
            refuse_as_cut_off();
        if (count_ * header_.element.size < bytes)
            request.refuse(phrase("it has %s more bytes than the shape in its header needs, so it "
                                  "is damaged or holds several arrays",
                                  bytes - count_ * header_.element.size));
    }

    // Without its `write`.
    Table table() const
    {
        Table table{header_.sizes, nullptr, header_.is_structured};
        if (header_.is_complex)
            add_complex_axis(table);
        // Otherwise the numbers would be refused one by one, for the types of the wrong fields.
        long long row = table.sizes.empty() ? 1 : table.sizes.back();
        if (request_.wants_records() && !table.counts_elements && row % request_.lanes() != 0)
            request_.refuse(phrase("its rows do not match the record, which has %s number(s)",
                                   request_.lanes()));
        return table;
    }

    void write(char *target)
    {
        const StoredType &type = types_[0];
        const size_t stride = header_.element.size;
        // A byte that is said to be a bool may hold anything.
        if (is_uniform() && type.element == request_.element_at(0) &&
            type.element != Element::Bool && !type.is_swapped && !header_.is_column_major)
            return read(target, count_ * stride);
        constexpr size_t piece_bytes = size_t(1) << 21;
        const size_t most = max(piece_bytes / stride, size_t(1));
        std::vector<char> piece(min(most, count_) * stride);
        NpyWalk walk(header_);
        for (size_t done = 0; done < count_; done += most) {
            size_t count = min(most, count_ - done);
            read(piece.data(), count * stride);
            swap_bytes(piece.data(), count);
            if (is_uniform() && convert_piece(piece.data(), count, done, walk, target))
                continue;
            for (size_t i = 0; i < count; i++)
                convert_element(&piece[i * stride], walk.next(), target);
        }
    }

private:
    [[noreturn]] void refuse_as_cut_off() const
    {
        request_.refuse(phrase("it is cut off: it holds fewer elements than its header says"));
    }

    void add_complex_axis(Table &table) const
    {
        table.counts_elements = request_.lanes() == 2;
        if (table.counts_elements)
            return;
        table.sizes.push_back(2);
        if (request_.lanes() != 1 ||
            (!request_.is_flat && request_.rank != int(table.sizes.size())))
            request_.refuse(phrase("it holds complex numbers, which take an array of float2 or "
                                   "double2, or one of numbers with a last axis of 2"));
    }

    // Whether all the numbers go from one plain type to one other.
    bool is_uniform() const
    {
        return !request_.wants_records() && !types_[0].is_half && !types_[0].is_extended;
    }

    void read(char *target, size_t bytes)
    {
        if (source_.read(offset_, target, bytes) != bytes)
            refuse_as_cut_off();
        offset_ += bytes;
    }

    void swap_bytes(char *elements, size_t count) const
    {
        for (const StoredType &type : types_) {
            for (size_t i = 0; type.is_swapped && i < count; i++) {
                char *item = elements + i * header_.element.size + type.offset;
                std::reverse(item, item + type.size);
            }
        }
    }

    bool convert_piece(const char *piece, size_t count, size_t first, NpyWalk &walk, char *target)
    {
        const Element element = request_.element_at(0);
        const size_t size = info(element).size * types_.size();
        converted_.resize(header_.is_column_major ? count * size : 0);
        if (!convert_numbers(types_[0].element, piece, element,
                             header_.is_column_major ? converted_.data() : target + first * size,
                             count * types_.size()))
            return false;
        if (!header_.is_column_major)
            walk.skip(count);
        for (size_t at = 0; at < converted_.size(); at += size)
            std::memcpy(target + walk.next() * size, &converted_[at], size);
        return true;
    }

    void convert_element(const char *stored, size_t position, char *target) const
    {
        for (size_t part = 0; part < types_.size(); part++) {
            const StoredType &type = types_[part];
            const char *item = stored + type.offset;
            size_t number = position * types_.size() + part;
            char *place =
                target + number / starts_.size() * packed_size_ + starts_[number % starts_.size()];
            Element element = request_.element_at(number);
            if (type.element == element && element != Element::Bool)
                std::memcpy(place, item, type.size);
            else if (Phrase problem = store_number(element, type.load(item), place);
                     !problem.empty())
                request_.refuse(phrase("element %s (%s) %s", name_of(position, part),
                                       item_text(type, item), problem));
        }
    }

    std::string name_of(size_t position, size_t part) const
    {
        size_t rank = header_.sizes.size();
        std::string name = rank <= 1 ? std::to_string(position)
                                     : format_indices(position, header_.sizes.data(), rank);
        return name + (header_.is_structured ? request_.layout.numbers[part].path : "");
    }

    const Request &request_;
    const Source source_;
    const NpyHeader header_;
    const size_t count_;
    size_t offset_; // of what is still to be read
    std::vector<StoredType> types_;
    std::vector<size_t> starts_; // of each number of one of the array's elements, without padding
    size_t packed_size_ = 0;
    std::vector<char> converted_;
};

} // namespace

Table parse_npy(const Request &request, const Source &source)
{
    auto reader = std::make_shared<NpyReader>(request, source);
    Table table = reader->table();
    table.write = [reader](char *target) { reader->write(target); };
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
