// Tables of numbers as text, in the forms that people and spreadsheets save. What could mean two
// things is refused.
#include "internal.hpp"

#include <cctype>
#include <cmath>
#include <string_view>

namespace bcl
{

namespace
{

constexpr auto nowhere = std::string::npos;

struct Line {
    size_t number;
    std::string_view text;
};

// Numbers are ASCII, so other characters need only stay something that is not a number.
std::string narrow_utf16(const std::string &wide, bool is_big_endian)
{
    std::string text;
    for (size_t i = 0; i + 1 < wide.size(); i += 2) {
        unsigned letter = static_cast<unsigned char>(wide[i + is_big_endian]) |
                          static_cast<unsigned char>(wide[i + !is_big_endian]) << 8;
        if (letter != 0xFEFF)
            text += letter < 0x80      ? char(letter)
                    : letter == 0x2212 ? '-'
                    : letter == 0xA0   ? ' '
                                       : '?';
    }
    return text;
}

void replace_all(std::string &text, std::string_view from, std::string_view to)
{
    std::string result;
    size_t start = 0;
    for (size_t at = text.find(from); at != nowhere; at = text.find(from, start)) {
        result.append(text, start, at - start).append(to);
        start = at + from.size();
    }
    if (start > 0)
        text = result.append(text, start);
}

std::string normalise(std::string text)
{
    if (text.size() >= 2 && (text.compare(0, 2, "\xFF\xFE") == 0 || text[1] == '\0'))
        text = narrow_utf16(text, false);
    else if (text.size() >= 2 && (text.compare(0, 2, "\xFE\xFF") == 0 || text[0] == '\0'))
        text = narrow_utf16(text, true);
    replace_all(text, "\xEF\xBB\xBF", "");  // byte-order mark
    replace_all(text, "\xE2\x88\x92", "-"); // minus sign
    replace_all(text, "\xC2\xA0", " ");     // no-break space
    replace_all(text, "\r\n", "\n");
    replace_all(text, "\r", "\n");
    replace_all(text, "\x1A", ""); // DOS's end of file
    return text;
}

std::string_view trim(std::string_view text, const char *characters = " \t")
{
    size_t start = text.find_first_not_of(characters);
    return start == nowhere ? ""
                            : text.substr(start, text.find_last_not_of(characters) + 1 - start);
}

bool is_number(std::string_view text)
{
    double value = 0;
    return parse_number(Element::Double, std::string(text), &value).empty();
}

// A number, a mistyped one, or what programs write in place of a missing one.
bool stands_for_number(std::string_view cell)
{
    auto is_digit = [&](size_t at) {
        return at < cell.size() && std::isdigit(static_cast<unsigned char>(cell[at]));
    };
    for (size_t at = cell.find('.', 1); at != nowhere; at = cell.find('.', at + 1)) {
        if (is_digit(at - 1) && is_digit(at + 1))
            return true;
    }
    for (const char *missing : {"n/a", "na", "null", "none", "-", "?", "#n/a"}) {
        if (lower_case(std::string(cell)) == missing)
            return true;
    }
    bool is_spreadsheet_error =
        cell.size() > 1 && cell[0] == '#' && (cell.back() == '!' || cell.back() == '?');
    bool is_full_width = cell.size() > 2 && cell.substr(0, 2) == "\xEF\xBC" && cell[2] >= '\x90' &&
                         cell[2] <= '\x99';
    return is_spreadsheet_error || is_full_width || is_digit(cell.find_first_not_of("+-.([$")) ||
           is_number(cell.substr(0, cell.find(' ')));
}

bool is_heading(std::string_view line)
{
    for (size_t start = 0; start < line.size();) {
        size_t end = min(line.find_first_of(",;\t", start), line.size());
        if (stands_for_number(trim(line.substr(start, end - start), " \"'")))
            return false;
        start = end + 1;
    }
    return true;
}

// The lines that hold data: not empty rows, # comments, or headings above the first number.
std::vector<Line> data_lines(const Request &request, std::string_view text)
{
    std::vector<Line> lines;
    bool has_heading = false;
    for (size_t start = 0, number = 1; start < text.size(); number++) {
        size_t end = min(text.find('\n', start), text.size());
        std::string_view line = text.substr(start, end - start);
        start = end + 1;
        if (trim(line) == "\"\"")
            request.refuse(phrase("the value on line %s is empty", number));
        if (trim(line, " \t,;\"").empty() || line.substr(0, 2) == "# " || line == "#")
            continue;
        if (lines.empty() && is_heading(line)) {
            has_heading = true;
            std::fprintf(stderr,
                         "note: line %zu of %s has no numbers, so it counts as a heading.\n",
                         number, request.shown_path().c_str());
        } else {
            lines.push_back({number, line});
        }
    }
    if (lines.empty() && has_heading)
        request.refuse(phrase("it holds no numbers"));
    if (lines.empty())
        std::fprintf(stderr, "note: %s is empty, so \"%s\" has no elements.\n",
                     request.shown_path().c_str(), request.array);
    return lines;
}

char find_separator(const std::vector<Line> &lines)
{
    for (char separator : {';', '\t', ','}) {
        for (const Line &line : lines) {
            bool is_quoted = false;
            for (char letter : trim(line.text)) {
                is_quoted ^= letter == '"';
                if (letter == separator && !is_quoted)
                    return separator;
            }
        }
    }
    return ' ';
}

std::vector<std::string> split(std::string_view line, char separator)
{
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    for (char letter : separator == ' ' ? trim(line) : line) {
        if (letter == '"')
            is_quoted = !is_quoted;
        else if (letter != separator || is_quoted)
            cells.back() += letter;
        else if (separator != ' ' || !cells.back().empty())
            cells.emplace_back();
    }
    for (std::string &cell : cells)
        cell = std::string(trim(cell));
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

// Whether the mark could be a thousands separator, as in 1,234.
bool could_group_thousands(const std::string &cell, char mark)
{
    size_t at = cell.find(mark);
    size_t first = cell.find_first_not_of("+-");
    return at != nowhere && cell.size() - at == 4 && at > first && at - first <= 3 &&
           cell[first] != '0';
}

// A comma inside a cell is a decimal comma if the file shows it: by semicolons between cells, or
// by a comma that cannot group thousands.
struct DecimalMarks {
    bool has_comma = false;
    bool comma_is_decimal = false;
};

DecimalMarks survey_marks(const std::vector<Line> &lines, char separator)
{
    DecimalMarks marks;
    bool has_point = false;
    for (const Line &line : lines) {
        has_point |= line.text.find('.') != nowhere;
        if (line.text.find(separator == ',' ? '"' : ',') == nowhere)
            continue;
        for (const std::string &cell : split(line.text, separator)) {
            bool has_comma = cell.find(',') != nowhere;
            marks.has_comma |= has_comma;
            marks.comma_is_decimal |= has_comma && !could_group_thousands(cell, ',');
        }
    }
    marks.comma_is_decimal |= separator == ';' && !has_point;
    return marks;
}

Phrase read_cell(const Request &request, std::string cell, const DecimalMarks &marks, void *value)
{
    if (cell.empty())
        return phrase("is empty");
    size_t comma = cell.find(',');
    if (comma != nowhere && (!marks.comma_is_decimal || cell.find('.') != nowhere))
        return phrase(
            "has a comma that may separate thousands; remove it, or make it a decimal point");
    if (marks.has_comma && marks.comma_is_decimal && could_group_thousands(cell, '.'))
        return phrase(
            "has a point that may separate thousands; remove it, or make it a decimal comma");
    if (comma != nowhere)
        cell[comma] = '.';
    return parse_number(request.element, cell, value);
}

} // namespace

Table parse_csv(const Request &request, std::string text)
{
    text = normalise(std::move(text));
    if (text.find('\0') != nowhere)
        request.refuse(phrase("it is not a text file"));
    std::vector<Line> lines = data_lines(request, text);
    char separator = find_separator(lines);
    DecimalMarks marks = survey_marks(lines, separator);
    size_t size = info(request.element).size;

    Table table;
    size_t columns = 0;
    for (const Line &line : lines) {
        std::vector<std::string> cells = split(line.text, separator);

        for (size_t i = 0; i < cells.size(); i++) {
            table.bytes.resize(table.bytes.size() + size);
            Phrase problem =
                read_cell(request, cells[i], marks, &table.bytes[table.bytes.size() - size]);
            if (!problem.empty())
                request.refuse(phrase("on line %s, value %s (%s) %s", line.number, i + 1,
                                      quoted(cells[i].substr(0, 40)), problem));
        }
        if (&line == &lines[0])
            columns = cells.size();
        if (cells.size() != columns)
            request.refuse(phrase("line %s has %s value(s), but line %s has %s", line.number,
                                  cells.size(), lines[0].number, columns));
    }
    // In a single column, an empty row may be a missing value.
    for (size_t i = 1; columns == 1 && i < lines.size(); i++) {
        if (lines[i].number == lines[i - 1].number + 1)
            continue;
        std::fprintf(
            stderr,
            "note: line %zu of %s has no value, so it is skipped, like any other such line.\n",
            lines[i - 1].number + 1, request.shown_path().c_str());
        break;
    }
    table.sizes = {static_cast<long long>(lines.size()), static_cast<long long>(columns)};
    return table;
}

void write_csv(ArrayBase &array, FILE *file, char separator)
{
    int columns = array.shape().rank == 1 ? 1 : array.columns();
    const std::vector<Layout::Number> &numbers = array.layout().numbers;
    for (int i = 0; i < array.length(); i++) {
        for (const Layout::Number &number : numbers) {
            const char *value = element_at(array, i) + number.offset;
            long double loaded = load_number(number.element, value);
            if (loaded == 0 && std::signbit(loaded))
                std::fputc('-', file);
            std::fputs(format_number(
                           number.element == Element::Bool ? Element::UChar : number.element, value)
                           .c_str(),
                       file);
            std::fputc((i + 1) % columns == 0 && &number == &numbers.back() ? '\n' : separator,
                       file);
        }
    }
}

} // namespace bcl
