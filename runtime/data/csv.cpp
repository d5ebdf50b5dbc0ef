// Tables of numbers as text, in the forms that people and spreadsheets save. What could mean two
// things is refused.
#include "data.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <locale>
#include <map>
#include <set>
#include <string_view>

namespace bcl
{

namespace
{

constexpr auto nowhere = std::string::npos;
constexpr char decimal_digits[] = "0123456789";

struct Line {
    size_t number;
    std::string_view text;
};

using Cells = std::vector<std::string>;

// ---- Bytes to lines

// Only a byte-order mark makes a file UTF-16. Any other is taken byte for byte, which keeps the
// numbers right even where a heading is in some other encoding than UTF-8.
std::string decode(const Request &request, std::string bytes)
{
    bool is_big_endian = bytes.compare(0, 2, "\xFE\xFF") == 0;
    if (!is_big_endian && bytes.compare(0, 2, "\xFF\xFE") != 0)
        return bytes;
    std::u16string units(bytes.size() / 2, 0);
    for (size_t i = 0; i < units.size(); i++)
        units[i] = char16_t(static_cast<unsigned char>(bytes[2 * i + is_big_endian]) |
                            static_cast<unsigned char>(bytes[2 * i + !is_big_endian]) << 8);
    std::string text(3 * units.size(), 0);
    std::mbstate_t state{};
    const char16_t *last = units.data() + units.size();
    const char16_t *read = nullptr;
    char *written = nullptr;
    std::use_facet<std::codecvt<char16_t, char, std::mbstate_t>>(std::locale::classic())
        .out(state, units.data(), last, read, text.data(), text.data() + text.size(), written);
    if (read != last || bytes.size() % 2 != 0)
        request.refuse(phrase("its UTF-16 is damaged or cut off; save it again, as UTF-8"));
    text.resize(size_t(written - text.data()));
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

// Whether the mark from `start` to `end` could separate thousands, as in 1,234 and 1 234.
bool could_group_thousands(std::string_view text, size_t start, size_t end)
{
    std::string_view before = text.substr(start - min(start, size_t(4)), min(start, size_t(4)));
    size_t first = before.find_last_not_of(decimal_digits) + 1;
    size_t digits = before.size() - first;
    std::string_view after = text.substr(end, 4);
    return digits >= 1 && digits <= 3 && before[first] != '0' &&
           (first == 0 || (before[first - 1] != ',' && before[first - 1] != '.')) &&
           min(after.find_first_not_of(decimal_digits), after.size()) == 3;
}

std::string normalise(std::string text)
{
    replace_all(text, "\xEF\xBB\xBF", "");  // byte-order mark
    replace_all(text, "\xE2\x88\x92", "-"); // minus sign
    replace_all(text, "\r\n", "\n");
    replace_all(text, "\r", "\n");
    text.erase(text.find_last_not_of('\x1A') + 1); // DOS's end of file
    // A no-break space in 1 234 stays, or one number would be read as two.
    for (size_t at = 0; (at = text.find("\xC2\xA0", at)) != nowhere; at += 2) {
        if (!could_group_thousands(text, at, at + 2))
            text[at] = text[at + 1] = ' ';
    }
    return text;
}

std::string_view trim(std::string_view text, const char *characters = " \t")
{
    size_t start = text.find_first_not_of(characters);
    return start == nowhere ? ""
                            : text.substr(start, text.find_last_not_of(characters) + 1 - start);
}

// Programs write a row of one empty value so, to tell it from an empty row.
bool is_lone_gap(const Line &line)
{
    return trim(line.text) == "\"\"";
}

// All but empty rows and # comments.
std::vector<Line> filled_lines(std::string_view text)
{
    std::vector<Line> lines;
    for (size_t start = 0, number = 1; start < text.size(); number++) {
        size_t end = min(text.find('\n', start), text.size());
        Line line{number, text.substr(start, end - start)};
        start = end + 1;
        bool is_comment = line.text.substr(0, 2) == "# " || line.text == "#";
        if (is_lone_gap(line) || (!is_comment && !trim(line.text, " \t,;\"").empty()))
            lines.push_back(line);
    }
    return lines;
}

// ---- Lines to cells

// A quote that does not enclose the whole cell stays, and so makes it no number.
std::string unquote(std::string_view cell)
{
    cell = trim(cell);
    if (cell.size() >= 2 && cell[0] == cell.back() && (cell[0] == '"' || cell[0] == '\''))
        cell = trim(cell.substr(1, cell.size() - 2));
    return std::string(cell);
}

// Where spaces are among the separators, several in a row count as one.
Cells split(std::string_view line, std::string_view separators)
{
    Cells cells;
    bool merges = separators.find(' ') != nowhere;
    bool is_quoted = false;
    for (size_t start = 0, at = 0; at <= line.size(); at++) {
        is_quoted ^= at < line.size() && line[at] == '"';
        if (at < line.size() && (is_quoted || separators.find(line[at]) == nowhere))
            continue;
        if (at > start || !merges)
            cells.push_back(unquote(line.substr(start, at - start)));
        start = at + 1;
    }
    return cells;
}

// Spreadsheets pad every row to the widest.
Cells split_unpadded(std::string_view line, std::string_view separators)
{
    Cells cells = split(line, separators);
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

bool is_number(std::string cell)
{
    std::replace(cell.begin(), cell.end(), ',', '.');
    double value = 0;
    return parse_number(Element::Double, cell, &value).empty() ||
           parse_number(Element::Bool, cell, &value).empty();
}

template <class Test> size_t count_cells(const Cells &cells, Test test)
{
    return size_t(std::count_if(cells.begin(), cells.end(), test));
}

bool is_all_numbers(const Cells &cells)
{
    return !cells.empty() && count_cells(cells, is_number) == cells.size();
}

// Whether `test` holds for some position outside quotes.
template <class Test> bool holds_unquoted(std::string_view line, Test test)
{
    bool is_quoted = false;
    for (size_t at = 0; at < line.size(); at++) {
        is_quoted ^= line[at] == '"';
        if (!is_quoted && test(line, at))
            return true;
    }
    return false;
}

// As in "1,5 2,5", where the commas cannot be what separates the values.
bool is_space_between_values(std::string_view line, size_t at)
{
    if (line[at] != ' ' || std::string_view(" \t,").find(line[at - 1]) != nowhere)
        return false;
    size_t end = line.find_first_not_of(' ', at);
    return line[end] != '\t' && line[end] != ',' && !could_group_thousands(line, at, end);
}

std::string_view find_separators(const Line *first, const Line *last)
{
    auto find = [&](auto test) {
        return std::find_if(
            first, last, [&](const Line &line) { return holds_unquoted(trim(line.text), test); });
    };
    auto has = [&](char mark) {
        // A tab after a comma only lines the values up.
        return find([&](std::string_view line, size_t at) {
                   return line[at] == mark && (mark != '\t' || line[at - 1] != ',');
               }) != last;
    };
    if (has(';'))
        return ";";
    const Line *spaced = find(is_space_between_values);
    if (spaced != last && is_all_numbers(split(spaced->text, " \t")))
        return " \t";
    return has('\t') ? "\t" : has(',') ? "," : " \t";
}

// ---- Headings

// A number, a mistyped one, or what programs write in place of a missing one.
bool stands_for_number(const std::string &cell)
{
    auto is_digit = [&](size_t at) {
        return at < cell.size() && std::isdigit(static_cast<unsigned char>(cell[at]));
    };
    for (size_t at = cell.find('.', 1); at != nowhere; at = cell.find('.', at + 1)) {
        if (is_digit(at - 1) && is_digit(at + 1))
            return true;
    }
    for (const char *missing : {"n/a", "na", "null", "none", "-", "?", "#n/a"}) {
        if (lower_case(cell) == missing)
            return true;
    }
    for (std::string_view currency : {"€", "£", "¥"}) {
        if (cell.compare(0, currency.size(), currency) == 0 && is_digit(currency.size()))
            return true;
    }
    bool is_spreadsheet_error =
        cell.size() > 1 && cell[0] == '#' && (cell.back() == '!' || cell.back() == '?');
    bool is_full_width = cell.size() > 2 && cell.substr(0, 2) == "\xEF\xBC" && cell[2] >= '\x90' &&
                         cell[2] <= '\x99';
    return is_spreadsheet_error || is_full_width || is_digit(cell.find_first_not_of("+-.([$")) ||
           is_number(cell.substr(0, cell.find(' ')));
}

bool is_words(const Line &line)
{
    return count_cells(split(line.text, ",;\t"), stands_for_number) == 0;
}

// Whether a line above the first row of numbers is a title or a header, and not a row with a slip.
bool is_heading(const Line &line, std::string_view separators, size_t columns)
{
    if (columns == 1)
        return is_words(line);
    Cells cells = split_unpadded(line.text, separators);
    if (cells.size() == columns)
        return count_cells(cells, is_number) == 0 &&
               count_cells(cells, stands_for_number) < columns;
    cells = split_unpadded(line.text, std::string(separators) + ",;\t");
    return cells.empty() ||
           (!is_number(cells[0]) && 2 * count_cells(cells, is_number) <= cells.size());
}

struct Sheet {
    std::vector<Line> headings;
    std::vector<Line> rows;
    std::string_view separators;
};

Sheet find_rows(const std::vector<Line> &lines)
{
    const Line *top = lines.data();
    const Line *end = top + lines.size();
    const Line *first = std::find_if(
        top, end, [](const Line &line) { return is_all_numbers(split(line.text, " \t,;")); });
    if (first == end)
        first = std::find_if_not(top, end, is_words);
    if (first == end)
        return {lines, {}, ""};
    std::string_view separators = find_separators(first, end);
    size_t columns = split_unpadded(first->text, separators).size();
    // Below a line that names the columns, one with a number in it is a row.
    bool has_names = false;
    first = std::find_if_not(top, first, [&](const Line &line) {
        bool is_row =
            has_names && !is_words(line) && line.text.find_first_of(decimal_digits) != nowhere;
        has_names |= columns > 1 && split_unpadded(line.text, separators).size() >= columns;
        return !is_row && is_heading(line, separators, columns);
    });
    // In a single column it is a missing value, unless a heading is below it.
    if (columns == 1 && first > top && is_lone_gap(first[-1]))
        first--;
    Sheet sheet{{}, {}, separators};
    for (const Line *line = top; line < end; line++) {
        if (!is_lone_gap(*line) || (columns == 1 && line >= first))
            (line < first ? sheet.headings : sheet.rows).push_back(*line);
    }
    return sheet;
}

// The column of each of a record's numbers, if this line names them all in another order. Otherwise
// columns go by position, so a name in another's place is a mistake.
std::vector<size_t> named_columns(const Request &request, const Line &header, const Cells &names)
{
    const std::vector<Layout::Number> &numbers = request.layout.numbers;
    if (names.size() != numbers.size())
        return {};
    std::map<std::string, size_t> column_of;
    for (size_t i = 0; i < names.size(); i++)
        column_of["." + names[i]] = i;
    // Where two fields differ only in case, the exact names decide.
    for (size_t i = 0; i < names.size(); i++)
        column_of.emplace("." + lower_case(names[i]), i);
    std::vector<size_t> columns;
    size_t misplaced = nowhere;
    for (size_t i = 0; i < numbers.size(); i++) {
        auto found = column_of.find(numbers[i].path);
        found = found != column_of.end() ? found : column_of.find(lower_case(numbers[i].path));
        if (found == column_of.end())
            continue;
        columns.push_back(found->second);
        misplaced = found->second != i ? min(misplaced, found->second) : misplaced;
    }
    if (misplaced == nowhere)
        return {};
    if (std::set<size_t>(columns.begin(), columns.end()).size() < numbers.size())
        request.refuse(phrase("on line %s, column %s is called %s, but the record has %s there",
                              header.number, misplaced + 1, quoted(names[misplaced]),
                              quoted(numbers[misplaced].path.substr(1))));
    return columns;
}

// Empty if the columns go by position.
std::vector<size_t> find_order(const Request &request, const Sheet &sheet, size_t margin)
{
    std::vector<size_t> order;
    for (size_t i = 0; request.wants_records() && order.empty() && i < sheet.headings.size(); i++) {
        Cells names = split_unpadded(sheet.headings[i].text, sheet.separators);
        names.erase(names.begin(), names.begin() + long(min(margin, names.size())));
        order = named_columns(request, sheet.headings[i], names);
    }
    return order;
}

// The header may show that a column of the first row is not what it seems.
void check_header(const Request &request, const Sheet &sheet)
{
    const Line &header = sheet.headings.back();
    Cells names = split_unpadded(header.text, sheet.separators);
    Cells cells = split(sheet.rows[0].text, sheet.separators);
    if (sheet.separators == "," && names.size() > 1 && cells.size() == 2 * names.size() &&
        sheet.rows[0].text.find('.') == nowhere)
        request.refuse(phrase("line %s has %s value(s), but line %s has %s (if the commas are "
                              "decimal commas, make them points)",
                              sheet.rows[0].number, cells.size(), header.number, names.size()));
    if (names.size() < 2 || names.size() != cells.size())
        return;
    if (names[0].empty() && !cells[0].empty())
        request.refuse(phrase("the first column has no name on line %s, so it may only number the "
                              "rows; remove the column, or name it",
                              header.number));
    for (size_t i = 0; i < cells.size(); i++) {
        if (cells[i].empty() && !names[i].empty())
            request.refuse(phrase("on line %s, value %s (%s) %s", sheet.rows[0].number, i + 1,
                                  quoted(""), phrase("is empty")));
    }
}

// ---- Cells to numbers

bool could_group_thousands(const std::string &cell, char mark)
{
    size_t at = cell.find(mark);
    return at != nowhere && cell.size() - at == 4 && could_group_thousands(cell, at, at + 1);
}

// What only all the rows together show.
struct Style {
    size_t margin = 0;         // empty columns on the left
    std::vector<size_t> order; // from find_order
    bool has_comma = false;
    // By semicolons between cells, or by a comma that cannot group thousands.
    bool comma_is_decimal = false;
    bool point_is_decimal = false; // by one that cannot group thousands
    bool has_bare_commas = false;  // they separate values, and no number has a point
};

Style survey(const Sheet &sheet)
{
    Style style;
    // In a single row, an empty cell on the left may be a missing value.
    style.margin = sheet.rows.size() > 1 ? nowhere : 0;
    bool has_point = false;
    for (const Line &line : sheet.rows) {
        for (size_t at = 0; !style.point_is_decimal && (at = line.text.find('.', at)) != nowhere;
             at++) {
            has_point = true;
            style.point_is_decimal = !could_group_thousands(line.text, at, at + 1);
        }
        bool may_hold_comma = line.text.find(sheet.separators == "," ? '"' : ',') != nowhere;
        if (style.margin == 0 && !may_hold_comma)
            continue;
        Cells cells = split(line.text, sheet.separators);
        for (size_t i = 0; i < cells.size(); i++) {
            bool has_comma = cells[i].find(',') != nowhere;
            style.margin = cells[i].empty() ? style.margin : min(style.margin, i);
            style.has_comma |= has_comma;
            style.comma_is_decimal |= has_comma && !could_group_thousands(cells[i], ',');
        }
    }
    style.comma_is_decimal |= sheet.separators == ";" && !has_point;
    style.has_bare_commas = sheet.separators == "," && !has_point;
    return style;
}

Phrase read_cell(Element element, std::string cell, const Style &style, void *value)
{
    if (cell.empty())
        return phrase("is empty");
    size_t comma = cell.find(',');
    if (comma != nowhere && (!style.comma_is_decimal || cell.find('.') != nowhere))
        return phrase(
            "has a comma that may separate thousands; remove it, or make it a decimal point");
    if (style.has_comma && style.comma_is_decimal && could_group_thousands(cell, '.'))
        return phrase(
            "has a point that may separate thousands; remove it, or make it a decimal comma");
    if (info(element).kind != 'f' && !style.point_is_decimal && could_group_thousands(cell, '.'))
        return phrase("has a point that may separate thousands; write the whole number without it");
    if (comma != nowhere)
        cell[comma] = '.';
    return parse_number(element, cell, value);
}

// As in 1,05 and 2,000,000. A date has more cells than the one, and shorter ones than the other.
bool may_continue_number(const Cells &cells, size_t index)
{
    const std::string &cell = cells[index];
    return index > 0 && cell.size() > 1 && cell[0] == '0' && cells[index - 1][0] != '0' &&
           cell.find_first_not_of(decimal_digits) == nowhere &&
           (cells.size() == 2 || cell.size() == 3);
}

// Returns the number of its values.
size_t read_row(const Request &request, const Line &line, const Cells &cells, const Style &style,
                std::vector<char> &bytes)
{
    if (cells.size() <= style.margin)
        request.refuse(phrase("the value on line %s is empty", line.number));
    size_t count = cells.size() - style.margin;
    if (request.wants_records() && count % size_t(request.lanes()) != 0)
        request.refuse(phrase("line %s has %s value(s), but the record has %s number(s)",
                              line.number, count, request.lanes()));
    for (size_t position = 0; position < count; position++) {
        size_t i = style.margin + position;
        if (size_t width = style.order.size())
            i += style.order[position % width] - position % width;
        Element element = request.element_at(position);
        size_t size = info(element).size;
        bytes.resize(bytes.size() + size);
        Phrase problem = read_cell(element, cells[i], style, &bytes[bytes.size() - size]);
        if (problem.empty() && style.has_bare_commas && may_continue_number(cells, i))
            problem = phrase("starts with 0, so its comma may be part of one number; write numbers "
                             "with no comma, and no 0 in front");
        if (!problem.empty())
            request.refuse(phrase("on line %s, value %s (%s) %s", line.number, i + 1,
                                  quoted(cells[i].substr(0, 40)), problem));
    }
    return count;
}

// ---- Notes on what was read in the usual way, but might have been meant otherwise

// pandas names columns so. Only a point in the numbers below makes such a row stand out.
bool may_number_columns(const Sheet &sheet)
{
    Cells cells = split_unpadded(sheet.rows[0].text, sheet.separators);
    for (size_t i = 0; i < cells.size(); i++) {
        if (cells[i] != std::to_string(i))
            return false;
    }
    return cells.size() > 1 && sheet.rows.size() > 1 && sheet.rows[1].text.find('.') != nowhere;
}

void print_notes(const Request &request, const Sheet &sheet, size_t columns)
{
    auto note = [&](size_t line, const char *text) {
        std::fprintf(stderr, "note: line %zu of %s %s\n", line, request.shown_path().c_str(), text);
    };
    for (const Line &line : sheet.headings)
        note(line.number, "is no row of numbers, so it counts as a heading.");
    if (sheet.rows.empty())
        std::fprintf(stderr, "note: %s is empty, so \"%s\" has no elements.\n",
                     request.shown_path().c_str(), request.array);
    else if (sheet.headings.empty() && may_number_columns(sheet))
        note(sheet.rows[0].number, "counts as data. Remove it if it only numbers the columns.");
    for (size_t i = 1; columns == 1 && i < sheet.rows.size(); i++) {
        if (size_t next = sheet.rows[i - 1].number + 1; sheet.rows[i].number != next)
            return note(next, "has no value, so it is skipped, like any other such line.");
    }
}

} // namespace

Table parse_csv(const Request &request, std::string text)
{
    text = normalise(decode(request, std::move(text)));
    if (text.find('\0') != nowhere)
        request.refuse(phrase(
            "it is a binary file, or UTF-16 without a byte-order mark; save it as text in UTF-8"));
    Sheet sheet = find_rows(filled_lines(text));
    if (!sheet.headings.empty() && sheet.rows.empty())
        request.refuse(phrase("it holds no numbers"));
    if (!sheet.headings.empty())
        check_header(request, sheet);
    Style style = survey(sheet);
    style.order = find_order(request, sheet, style.margin);

    Table table;
    size_t columns = 0;
    for (const Line &line : sheet.rows) {
        size_t count = read_row(request, line, split_unpadded(line.text, sheet.separators), style,
                                table.bytes);
        columns = columns ? columns : count;
        if (count == columns)
            continue;
        bool may_be_decimal = sheet.separators == "," && count + columns == 3;
        request.refuse(phrase(may_be_decimal
                                  ? "line %s has %s value(s), but line %s has %s (if the commas "
                                    "are decimal commas, make them points)"
                                  : "line %s has %s value(s), but line %s has %s",
                              line.number, count, sheet.rows[0].number, columns));
    }
    print_notes(request, sheet, columns);
    if (request.is_flat && request.lanes() == 1 && columns == 2 && style.has_bare_commas)
        std::fprintf(stderr,
                     "note: each line of %s counts as two numbers. If its commas are "
                     "decimal commas, make them points.\n",
                     request.shown_path().c_str());
    table.sizes = {static_cast<long long>(sheet.rows.size()), static_cast<long long>(columns)};
    return table;
}

void write_csv(ArrayBase &array, FILE *file, char separator)
{
    int columns = array.shape().rank == 1 ? 1 : array.columns();
    const std::vector<Layout::Number> &numbers = array.layout().numbers;
    for (int i = 0; i < array.length(); i++) {
        for (const Layout::Number &number : numbers) {
            const char *value = element_at(array, i) + number.offset;
            long double loaded = load_number(number.element, value).real;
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
