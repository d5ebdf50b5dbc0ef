// The structured types of .npy files, such as [('id', '<i4'), ('position', '<f4', (3,))], and how
// their numbers pair up with a record's.
#include "data.hpp"

#include <cctype>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <set>

namespace bcl
{

namespace
{

// Far beyond any record.
constexpr size_t max_depth = 40;
constexpr size_t max_bytes = 1 << 20;

struct FileField {
    std::string path; // ".position"
    NpyNumber number;
};

class FieldReader
{
public:
    FieldReader(const Request &request, const char *text) : at(text), request_(request) {}

    void read_list(const std::string &owner, size_t depth)
    {
        require(depth < max_depth && take('['));
        while (!take(']')) {
            read_field(owner, depth);
            take(',');
        }
    }

    const char *at;
    std::vector<FileField> fields;
    size_t size = 0;

private:
    void require(bool holds) const
    {
        if (!holds)
            request_.refuse(phrase("the fields in its header are damaged or too large"));
    }

    char next()
    {
        at += std::strspn(at, " ");
        return *at;
    }

    bool take(char mark)
    {
        bool is_next = next() == mark;
        at += is_next;
        return is_next;
    }

    std::string read_string()
    {
        char quote = next();
        require(quote == '\'' || quote == '"');
        std::string text;
        for (at++; *at != quote; at++) {
            bool is_escaped = *at == '\\';
            at += is_escaped;
            require(*at != '\0');
            if (is_escaped && *at == 'x' && at[1] && at[2]) {
                text += char(std::strtol(std::string(at + 1, 2).c_str(), nullptr, 16));
                at += 2;
            } else {
                text += *at;
            }
        }
        at++;
        return text;
    }

    // A name may come second in a pair, after a title.
    std::string read_name()
    {
        if (!take('('))
            return read_string();
        read_string();
        require(take(','));
        std::string name = read_string();
        require(take(')'));
        return name;
    }

    // The elements in a shape.
    size_t read_count()
    {
        size_t count = 1;
        require(take('('));
        while (!take(')')) {
            char *end = nullptr;
            size_t extent = std::strtoul(at, &end, 10);
            require(end != at && extent > 0 && extent <= max_bytes / count);
            count *= extent;
            at = end + (*end == 'L');
            take(',');
        }
        return count;
    }

    void add(const std::string &path, const std::string &type, size_t offset)
    {
        require(path.size() <= max_bytes && (path_bytes_ += path.size()) <= 64 * max_bytes);
        fields.push_back({path, {type, offset}});
    }

    void read_field(const std::string &owner, size_t depth)
    {
        require(take('('));
        std::string name = read_name();
        require(take(','));
        size_t first = fields.size();
        size_t start = size;
        if (next() == '[') {
            read_list(owner + "." + name, depth + 1);
        } else {
            std::string type = read_string();
            size_t bytes = type.size() > 2 ? std::strtoul(type.c_str() + 2, nullptr, 10) : 0;
            if (bytes == 0 || type.size() > 10)
                request_.refuse(phrase("its elements are not plain numbers"));
            if (!name.empty()) // NumPy's padding has none
                add(owner + "." + name, type, size);
            size += bytes;
        }
        size_t count = take(',') && next() == '(' ? read_count() : 1;
        size_t stride = size - start;
        require(take(')') && stride > 0 && stride <= (max_bytes - start) / count);
        for (size_t i = 1, end = fields.size(); end > first && i < count; i++) {
            for (size_t j = first; j < end; j++)
                add(fields[j].path, fields[j].number.type, fields[j].number.offset + i * stride);
        }
        size = start + count * stride;
    }

    const Request &request_;
    size_t path_bytes_ = 0;
};

// How many numbers each field of a record has.
using FieldSizes = std::map<std::string, size_t>;

// The path without indices or a lane, which the order of the numbers stands for.
std::string field_of(const std::string &path)
{
    std::string field;
    bool is_index = false;
    for (char letter : path) {
        is_index |= letter == '[';
        field.append(is_index ? 0 : 1, letter);
        is_index &= letter != ']';
    }
    size_t dot = field.rfind('.');
    bool is_lane = dot > 0 && field.size() - dot == 3 && field[dot + 1] == 's' &&
                   std::isxdigit(static_cast<unsigned char>(field.back()));
    return field.substr(0, is_lane ? dot : std::string::npos);
}

// NumPy calls fields f0, f1 and so on where nobody has named them.
bool are_unnamed(const std::vector<FileField> &fields, const FieldSizes &wanted)
{
    for (size_t i = 0; i < fields.size(); i++) {
        if (fields[i].path != ".f" + std::to_string(i) || wanted.count(fields[i].path))
            return false;
    }
    return true;
}

// A vector may be a structure, as in PyOpenCL, where one of three lanes has a fourth field.
void name_lanes(std::vector<FileField> &fields, const FieldSizes &wanted)
{
    std::vector<FileField> named;
    for (FileField &field : fields) {
        std::string owner = field.path.substr(0, field.path.rfind('.'));
        std::string last = field.path.substr(owner.size() + 1);
        bool is_in_vector = !wanted.count(field_of(field.path)) && wanted.count(field_of(owner));
        size_t lane = last.size() == 1 ? std::string("xyzw").find(last) : std::string::npos;
        if (is_in_vector && lane != std::string::npos)
            field.path = owner + ".s" + std::to_string(lane);
        if (!is_in_vector || last != "padding0")
            named.push_back(std::move(field));
    }
    fields = std::move(named);
}

std::vector<NpyNumber> pair_with_record(const Request &request, std::vector<FileField> fields)
{
    const std::vector<Layout::Number> &record = request.layout.numbers;
    FieldSizes wanted;
    std::set<std::string> paths;
    for (const Layout::Number &number : record) {
        wanted[field_of(number.path)]++;
        paths.insert(number.path);
    }
    if (fields.size() == record.size() && are_unnamed(fields, wanted)) {
        for (size_t i = 0; i < fields.size(); i++)
            fields[i].path = record[i].path;
    }
    name_lanes(fields, wanted);

    std::map<std::string, NpyNumber> by_path;
    std::map<std::string, std::deque<NpyNumber>> by_field;
    for (const FileField &field : fields) {
        bool has_index = field.path.find('[') != std::string::npos;
        if (has_index ? !paths.count(field.path) : !wanted.count(field_of(field.path)))
            request.refuse(phrase("it has a field %s, which the record lacks",
                                  quoted(field.path.substr(1, 80))));
        by_path[field.path] = field.number;
        by_field[field_of(field.path)].push_back(field.number);
    }
    for (const auto &[field, count] : wanted) {
        if (by_field[field].size() != count)
            request.refuse(phrase("it has %s number(s) for the field %s, but the record has %s",
                                  by_field[field].size(), quoted(field.substr(1)), count));
    }
    // A number with no name of its own goes by its place in its field.
    std::vector<NpyNumber> numbers;
    for (const Layout::Number &number : record) {
        std::deque<NpyNumber> &rest = by_field[field_of(number.path)];
        numbers.push_back(by_path.count(number.path) ? by_path[number.path] : rest.front());
        rest.pop_front();
    }
    return numbers;
}

} // namespace

NpyElement take_npy_fields(const Request &request, std::string &header, size_t start)
{
    FieldReader reader(request, header.c_str() + start);
    reader.read_list("", 0);
    // A field may be called "shape", like a key of the header.
    header.erase(start, size_t(reader.at - header.c_str()) - start);
    return {pair_with_record(request, std::move(reader.fields)), reader.size};
}

} // namespace bcl
