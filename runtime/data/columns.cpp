// Decides which columns of a text file an array gets, and in which order.
#include "text.hpp"

#include <map>
#include <set>

namespace bcl
{

namespace
{

// Of the rows at the top. A row that is too short has an empty cell.
Cells column_cells(const Sheet &sheet, size_t column)
{
    Cells found;
    for (const Line &line : sheet.top_rows) {
        Cells cells = split(line.text, sheet.separators, column + 1);
        found.push_back(column < cells.size() ? cells[column] : "");
    }
    return found;
}

std::vector<bool> find_columns_of_numbers(const Sheet &sheet, size_t width)
{
    std::vector<bool> has_number(width);
    for (const Line &line : sheet.top_rows) {
        Cells cells = split(line.text, sheet.separators, width);
        for (size_t i = 0; i < cells.size(); i++)
            has_number[i] = has_number[i] || is_number(cells[i]);
    }
    return has_number;
}

bool is_whole_or_label(std::string_view cell)
{
    return !is_number(cell) || cell.find_first_of(".,") == nowhere;
}

bool counts_rows(const Cells &cells)
{
    size_t first = cells[0] == "1";
    for (size_t i = 0; i < cells.size(); i++) {
        if (cells[i] != std::to_string(first + i))
            return false;
    }
    return true;
}

// ---- Headings

enum class RowNames { None, Perhaps, Surely };

// R's write.table puts no name over the rows' names, so its header is one short. So is many a
// title, and the first column has to tell them apart.
RowNames judge_short_header(const Sheet &sheet, const Line &header, const Cells &names)
{
    const Line &row = sheet.top_rows[0];
    Cells first = column_cells(sheet, 0);
    if (header.number + 1 != row.number || count_cells(names, stands_for_number) > 0 ||
        count_cells(first, is_whole_or_label) < first.size())
        return RowNames::None;
    if (trim(header.text)[0] == '"' && trim(row.text)[0] == '"' && trim(row.text).back() != '"')
        return RowNames::Surely;
    bool is_prose = sheet.separators == " \t" || header.text.find(", ") != nowhere;
    if (names.size() == 1 || (is_prose && first.size() == 1))
        return RowNames::None;
    if (counts_rows(first) || count_cells(first, is_number) == 0)
        return RowNames::Surely;
    return is_prose ? RowNames::None : RowNames::Perhaps;
}

struct NameLine {
    size_t line;
    Cells names; // one for each column
    bool is_doubtful = false;
};

// The lines that have a name for each column, such as names and then units.
std::vector<NameLine> find_headers(const Sheet &sheet)
{
    std::vector<NameLine> headers;
    if (sheet.headings.empty() && !sheet.comment)
        return headers;
    const Cells row = split(sheet.top_rows[0].text, sheet.separators);
    const size_t width = unpadded_size(row);
    for (const Line &line : sheet.headings) {
        NameLine header{line.number, split_unpadded(line.text, sheet.separators)};
        RowNames row_names = header.names.size() + 1 == width && !header.names.empty()
                                 ? judge_short_header(sheet, line, header.names)
                                 : RowNames::None;
        if (row_names != RowNames::None)
            header.names.insert(header.names.begin(), "");
        header.is_doubtful = row_names == RowNames::Perhaps;
        if (header.names.size() >= width && header.names.size() <= row.size())
            headers.push_back(header);
    }
    if (headers.empty() && sheet.comment) {
        NameLine header{sheet.comment->number,
                        split_unpadded(sheet.comment->text.substr(1), sheet.separators), true};
        if (header.names.size() == width && count_cells(header.names, is_number) == 0)
            headers.push_back(header);
    }
    // Above a single column, every title fits.
    if (width == 1)
        std::reverse(headers.begin(), headers.end());
    return headers;
}

// ---- --columns

// From 1, with or without the # that keeps it from being a heading. 0 if it is no such number.
size_t column_number(std::string_view name)
{
    unsigned number = 0;
    name.remove_prefix(name.substr(0, 1) == "#");
    return parse_plain_number(Element::UInt, name, &number) ? number : 0;
}

// The exact spelling decides, if there is one.
std::vector<size_t> columns_called(const std::vector<NameLine> &headers, std::string_view name)
{
    std::vector<size_t> found;
    if (name.empty() || (name[0] == '#' && column_number(name) > 0))
        return found;
    for (bool ignores_case : {false, true}) {
        auto spelling = [&](std::string_view text) {
            return ignores_case ? lower_case(std::string(text)) : std::string(text);
        };
        for (auto header = headers.begin(); header != headers.end() && found.empty(); header++) {
            for (size_t i = 0; i < header->names.size(); i++) {
                if (spelling(header->names[i]) == spelling(name))
                    found.push_back(i);
            }
        }
    }
    return found;
}

std::string_view heading_of(const std::vector<NameLine> &headers, size_t column)
{
    return !headers.empty() && column < headers[0].names.size() ? headers[0].names[column] : "";
}

// The shortest way to name it that needs no quotes between commas.
std::string key_of(const std::vector<NameLine> &headers, size_t column)
{
    std::string heading(heading_of(headers, column));
    std::string number = std::to_string(column + 1);
    if (heading.find_first_of(",\"'") == nowhere &&
        columns_called(headers, heading) == std::vector<size_t>{column})
        return heading;
    return columns_called(headers, number).empty() ? number : "#" + number;
}

// With "..." for those past the first few.
template <class Name> std::string list_some(size_t count, const char *link, Name name)
{
    constexpr size_t most = 20;
    std::string list;
    for (size_t i = 0; i < min(count, most + 1); i++)
        list += (i > 0 ? link : "") + (i < most ? name(i) : std::string("..."));
    return list;
}

size_t find_column(const Request &request, const std::vector<NameLine> &headers,
                   std::string_view name, size_t width)
{
    std::vector<size_t> found = columns_called(headers, name);
    std::string shown = quoted(std::string(name));
    if (found.size() > 1)
        request.refuse(phrase("columns %s and %s are both called %s; give --columns a number",
                              found[0] + 1, found[1] + 1, shown));
    if (!found.empty())
        return found[0];
    if (size_t number = column_number(name); number >= 1 && number <= width)
        return number - 1;
    if (headers.empty())
        request.refuse(
            phrase("it has no column %s; with no header, they go by their numbers, from 1 to %s",
                   shown, width));
    auto heading = [&](size_t i) { return quoted(std::string(headers[0].names[i].substr(0, 40))); };
    request.refuse(phrase("it has no column %s; they are %s, or 1 to %s by number", shown,
                          list_some(headers[0].names.size(), ", ", heading), width));
}

// "name,2023,2024" looks like a row, until --columns asks for 2023.
void adopt_header(Sheet &sheet, const Cells &wanted, size_t width)
{
    NameLine first{0, split(sheet.top_rows[0].text, sheet.separators)};
    auto is_missing = [&](std::string_view name) { return columns_called({first}, name).empty(); };
    auto is_column = [&](std::string_view name) { return column_number(name) - 1 < width; };
    if (sheet.top_rows.size() < 2 || count_cells(wanted, is_column) == wanted.size() ||
        count_cells(first.names, is_number) == width || count_cells(wanted, is_missing) > 0)
        return;
    sheet.headings.push_back(sheet.top_rows[0]);
    sheet.top_rows.erase(sheet.top_rows.begin());
    while (sheet.body.number <= sheet.headings.back().number)
        sheet.body.next();
}

// Below the picked headings, a line that lacks their values is a row, whatever its other cells say.
// Among units, a dash is a column without one.
void refuse_rows_of_gaps(const Request &request, const Sheet &sheet, const Selection &selection)
{
    for (const Line &line : sheet.headings) {
        const Cells cells = split(line.text, sheet.separators);
        auto is_gap = [&](size_t column) {
            return column < cells.size() && cells[column] != "-" && is_missing_value(cells[column]);
        };
        if (line.number <= selection.header_line ||
            !std::all_of(selection.picked.begin(), selection.picked.end(), is_gap))
            continue;
        const size_t column = selection.picked[0];
        request.refuse(
            phrase("on line %s, value %s (%s) %s", line.number, column + 1,
                   quoted(std::string(cells[column].substr(0, 40))),
                   cells[column].empty() ? phrase("is empty") : phrase("is not a number")));
    }
}

// No header fits a first row that is too short, which would be the wrong thing to complain of.
void refuse_short_first_row(const Request &request, const Sheet &sheet, size_t width)
{
    const std::vector<Line> &rows = sheet.top_rows;
    size_t below = rows.size() > 1 ? split_unpadded(rows[1].text, sheet.separators).size() : 0;
    if (below > width)
        request.refuse(phrase("line %s has %s value(s), but line %s has %s", rows[1].number, below,
                              rows[0].number, width));
}

void pick_columns(const Request &request, Sheet &sheet, Selection &selection)
{
    const size_t width = selection.width = split(sheet.top_rows[0].text, sheet.separators).size();
    Cells wanted = split(request.columns, ",");
    if (find_headers(sheet).empty())
        adopt_header(sheet, wanted, width);
    std::vector<NameLine> headers = find_headers(sheet);
    if (headers.empty())
        refuse_short_first_row(request, sheet, width);
    for (std::string_view name : wanted)
        selection.picked.push_back(find_column(request, headers, name, width));
    auto named = std::find_if(headers.begin(), headers.end(), [&](const NameLine &header) {
        return std::any_of(wanted.begin(), wanted.end(), [&](std::string_view name) {
            return !columns_called({header}, name).empty();
        });
    });
    if (named != headers.end()) {
        selection.header_line = named->line;
        refuse_rows_of_gaps(request, sheet, selection);
    } else if (!headers.empty()) {
        selection.header_line = headers[0].line;
    }
}

// ---- Without --columns

// In a single row, an empty cell on the left may be a missing value.
size_t find_margin(const Sheet &sheet)
{
    size_t margin = sheet.top_rows.size() > 1 ? nowhere : 0;
    for (const Line &line : sheet.top_rows) {
        Cells cells = split(line.text, sheet.separators, margin);
        auto filled = std::find_if(cells.begin(), cells.end(),
                                   [](std::string_view cell) { return !cell.empty(); });
        margin = size_t(filled - cells.begin());
    }
    return margin;
}

// pandas and R leave the columns that number or name the rows without a name of their own.
size_t pass_over_index(const Request &request, const Sheet &sheet, const NameLine &header,
                       size_t margin)
{
    constexpr size_t most_levels = 8;
    size_t end = margin;
    while (end + 1 < header.names.size() && header.names[end].empty())
        end++;
    // So a header looks once pandas has read such a file, and written it again.
    while (end + 1 < header.names.size() && header.names[end].substr(0, 10) == "Unnamed: 0")
        end++;
    for (size_t column = margin; column < end; column++) {
        Cells cells = column_cells(sheet, column);
        bool repeats = std::set<std::string_view>(cells.begin(), cells.end()).size() < cells.size();
        if (header.is_doubtful || end - margin > most_levels ||
            count_cells(cells, is_whole_or_label) < cells.size() ||
            (repeats && end == margin + 1 && count_cells(cells, is_number) > 0))
            request.refuse(phrase("column %s has no name on line %s, so it may or may not be data; "
                                  "say which columns to take, as in %s",
                                  column + 1, header.line,
                                  suggest_columns(request, sheet, end, nowhere)));
    }
    return end;
}

// The column of each of a record's numbers, if this line names them all in another order. Otherwise
// columns go by position, so a name in another's place is a mistake.
std::vector<size_t> named_columns(const Request &request, const NameLine &header, size_t first)
{
    const std::vector<Layout::Number> &numbers = request.layout.numbers;
    const std::vector<std::string> names(
        header.names.begin() + long(min(first, header.names.size())), header.names.end());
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
                              header.line, first + misplaced + 1, quoted(names[misplaced]),
                              quoted(numbers[misplaced].path.substr(1))));
    return columns;
}

// The header may show that the first row is not what it seems.
void check_header(const Request &request, const Sheet &sheet)
{
    const Line &header = sheet.headings.back();
    const Line &row = sheet.top_rows[0];
    Cells names = split_unpadded(header.text, sheet.separators);
    Cells cells = split(row.text, sheet.separators);
    if (sheet.separators == "," && names.size() > 1 && cells.size() == 2 * names.size() &&
        row.text.find('.') == nowhere)
        request.refuse(phrase("line %s has %s value(s), but line %s has %s (if the commas are "
                              "decimal commas, make them points)",
                              row.number, cells.size(), header.number, names.size()));
    for (size_t i = 0; names.size() > 1 && names.size() == cells.size() && i < cells.size(); i++) {
        if (cells[i].empty() && !names[i].empty())
            request.refuse(phrase("on line %s, value %s (%s) %s", row.number, i + 1, quoted(""),
                                  phrase("is empty")));
    }
}

void select_by_header(const Request &request, const Sheet &sheet, Selection &selection)
{
    selection.passed_over = selection.margin = find_margin(sheet);
    if (sheet.headings.empty())
        return;
    check_header(request, sheet);
    std::vector<NameLine> headers = find_headers(sheet);
    // A row of units may have gaps of its own.
    if (!headers.empty())
        selection.passed_over = pass_over_index(request, sheet, headers[0], selection.margin);
    for (size_t i = 0; request.wants_records() && selection.order.empty() && i < headers.size();
         i++)
        selection.order = named_columns(request, headers[i], selection.passed_over);
}

void show_excerpt(const Request &request, const Sheet &sheet, const Selection *selection)
{
    constexpr size_t most_columns = 500, most_rows = 6, most_bytes = 60;
    if (!request.on_excerpt)
        return;
    const std::vector<NameLine> headers = find_headers(sheet);
    const size_t filled = unpadded_size(split(sheet.top_rows[0].text, sheet.separators));
    const size_t width = max(filled, headers.empty() ? 0 : headers[0].names.size());
    if (width > most_columns)
        return;
    Excerpt excerpt;
    std::vector<bool> has_number = find_columns_of_numbers(sheet, width);
    for (size_t i = 0; i < width; i++)
        excerpt.columns.push_back({std::string(heading_of(headers, i).substr(0, most_bytes)),
                                   key_of(headers, i), has_number[i]});
    for (size_t i = 0; selection && i < selection->count_in(width); i++)
        excerpt.taken.push_back(selection->column_of(i));
    for (size_t i = 0; i < min(sheet.top_rows.size(), most_rows); i++) {
        excerpt.rows.emplace_back();
        for (std::string_view cell : split(sheet.top_rows[i].text, sheet.separators, width))
            excerpt.rows.back().emplace_back(cell.substr(0, most_bytes));
    }
    request.on_excerpt(excerpt);
}

} // namespace

Selection select_columns(const Request &request, Sheet &sheet)
{
    // Whoever is to choose the columns must see them, even if the choice so far is refused.
    show_excerpt(request, sheet, nullptr);
    Selection selection;
    if (request.columns)
        pick_columns(request, sheet, selection);
    else
        select_by_header(request, sheet, selection);
    show_excerpt(request, sheet, &selection);
    return selection;
}

bool holds_labels(const Sheet &sheet, size_t column)
{
    size_t width = split(sheet.top_rows[0].text, sheet.separators).size();
    std::vector<bool> has_number = find_columns_of_numbers(sheet, width);
    return column < width && !has_number[column] &&
           std::find(has_number.begin(), has_number.end(), true) != has_number.end();
}

std::string suggest_columns(const Request &request, const Sheet &sheet, size_t first, size_t most)
{
    const std::vector<NameLine> headers = find_headers(sheet);
    std::vector<bool> has_number =
        find_columns_of_numbers(sheet, split(sheet.top_rows[0].text, sheet.separators).size());
    std::vector<size_t> columns;
    for (size_t i = first; i < has_number.size() && columns.size() < most; i++) {
        if (has_number[i])
            columns.push_back(i);
    }
    std::string value = request.array + ("=" + list_some(columns.size(), ",", [&](size_t i) {
                                             return key_of(headers, columns[i]);
                                         }));
    // It may be pasted into a shell.
    if (value.find_first_of(" \t!#$&()*;<>?[\\]`{|}~\"'") == nowhere)
        return "--columns " + value;
    std::string escaped;
    for (char letter : value)
        escaped += letter == '\'' ? "'\\''" : std::string(1, letter);
    return "--columns '" + escaped + "'";
}

} // namespace bcl
