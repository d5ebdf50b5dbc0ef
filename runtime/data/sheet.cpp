// Finds a text file's separator, and where its headings end and its rows begin.
#include "text.hpp"

#include <cctype>
#include <map>

namespace bcl
{

bool is_missing_value(std::string_view cell)
{
    const std::string word = lower_case(std::string(cell));
    const auto marks = {"", "n/a", "na", "<na>", "null", "none", "-", "?", "#n/a"};
    bool is_spreadsheet_error =
        cell.size() > 1 && cell[0] == '#' && (cell.back() == '!' || cell.back() == '?');
    return is_spreadsheet_error || std::find(marks.begin(), marks.end(), word) != marks.end();
}

bool stands_for_number(std::string_view cell)
{
    auto is_digit = [&](size_t at) {
        return at < cell.size() && std::isdigit(static_cast<unsigned char>(cell[at]));
    };
    for (size_t at = cell.find('.', 1); at != nowhere; at = cell.find('.', at + 1)) {
        if (is_digit(at - 1) && is_digit(at + 1))
            return true;
    }
    if (!cell.empty() && is_missing_value(cell))
        return true;
    for (std::string_view currency : {"€", "£", "¥"}) {
        if (cell.compare(0, currency.size(), currency) == 0 && is_digit(currency.size()))
            return true;
    }
    bool is_full_width = cell.size() > 2 && cell.substr(0, 2) == "\xEF\xBC" && cell[2] >= '\x90' &&
                         cell[2] <= '\x99';
    return is_full_width || is_digit(cell.find_first_not_of("+-.([$")) ||
           is_number(cell.substr(0, cell.find(' ')));
}

namespace
{

// So many show what kind of line it is.
constexpr size_t telling_cells = 1000;

bool is_all_numbers(std::string_view line, std::string_view separators)
{
    Cells cells = split(line, separators, telling_cells);
    return !cells.empty() && std::all_of(cells.begin(), cells.end(), is_number);
}

bool is_row_of_numbers(const Line &line)
{
    return is_all_numbers(line.text, " \t,;");
}

bool is_words(const Line &line)
{
    Cells cells = split(line.text, ",;\t", telling_cells);
    return std::none_of(cells.begin(), cells.end(), stands_for_number);
}

// The filled lines at the top: all the words, and a good many lines from the first number on.
std::vector<Line> top_lines(std::string_view text)
{
    constexpr size_t enough_lines = 500, enough_bytes = 1 << 18, least_lines = 4;
    std::vector<Line> top;
    size_t count = 0;
    size_t bytes = 0;
    for (Lines lines{text}; std::optional<Line> line = lines.next();) {
        if (!line->is_filled() && !line->is_lone_gap())
            continue;
        top.push_back(*line);
        if (count == 0 && is_words(*line))
            continue;
        bytes += line->text.size();
        if (++count == enough_lines || (count >= least_lines && bytes >= enough_bytes))
            break;
    }
    return top;
}

Lines lines_from(std::string_view text, const Line &first)
{
    return {text.substr(size_t(first.text.data() - text.data())), first.number};
}

// ---- Separators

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

std::string_view find_separators(const Lines &body, const Line *first, const Line *last)
{
    auto has = [&](char mark) {
        // A tab after a comma only lines the values up.
        auto is_mark = [&](std::string_view line, size_t at) {
            return line[at] == mark && (mark != '\t' || line[at - 1] != ',');
        };
        Lines lines = body.rest.find(mark) == nowhere ? Lines{} : body;
        while (std::optional<Line> line = lines.next()) {
            if (line->is_filled() && holds_unquoted(trim(line->text), is_mark))
                return true;
        }
        return false;
    };
    if (has(';'))
        return ";";
    const Line *spaced = std::find_if(first, last, [](const Line &line) {
        return line.text.find(' ') != nowhere &&
               holds_unquoted(trim(line.text), is_space_between_values);
    });
    if (spaced != last && is_all_numbers(spaced->text, " \t"))
        return " \t";
    return has('\t') ? "\t" : has(',') ? "," : " \t";
}

// ---- The first row

struct Start {
    const Line *line; // the first that is surely no heading
    std::string_view separators;
};

// Labels may hold any mark, so the separator is the one that gives the most rows of one width with
// a number in them.
std::optional<Start> find_labelled_rows(const Line *top, const Line *end)
{
    std::optional<Start> best;
    size_t most = 0;
    for (std::string_view separators : {";", "\t", ",", " \t"}) {
        std::map<size_t, std::vector<const Line *>> by_width;
        for (const Line *line = top; line < end; line++) {
            Cells cells = split(line->text, separators, telling_cells);
            if (cells.size() > 1 && std::any_of(cells.begin(), cells.end(), is_number))
                by_width[cells.size()].push_back(line);
        }
        for (const auto &[width, rows] : by_width) {
            if (rows.size() > most)
                best = Start{rows[0], separators};
            most = max(most, rows.size());
        }
    }
    return best;
}

std::optional<Start> find_start(std::string_view text, const Line *top, const Line *end)
{
    const Line *first = std::find_if(top, end, is_row_of_numbers);
    // In a long table, the odd label is empty or a number. So is the one over pandas' index.
    auto plain_rows = std::count_if(first, end, is_row_of_numbers);
    if (first == end || plain_rows * 10 < end - first ||
        (plain_rows == 1 && end - first > 1 && first->text.find_first_of(",;\t") == 0)) {
        if (std::optional<Start> labelled = find_labelled_rows(top, end))
            return labelled;
    }
    first = first != end ? first : std::find_if_not(top, end, is_words);
    if (first == end)
        return {};
    return Start{first, find_separators(lines_from(text, *first), first, end)};
}

// Over its index pandas leaves a gap, and its names may be numbers: ",0,1,2" or ",2023,2024".
bool is_header_of_numbers(const Line &line, const Line &below, std::string_view separators)
{
    Cells names = split(line.text, separators, telling_cells);
    Cells cells = split(below.text, separators, 1);
    if (!names[0].empty() || cells.empty() || cells[0].empty())
        return false;
    bool counts = names.size() > 3 || cells[0] == "0";
    for (size_t i = 1; counts && i < names.size(); i++)
        counts = names[i] == std::to_string(i - 1);
    return counts || (!is_number(cells[0]) && count_cells(names, is_number) + 1 == names.size());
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

// What a line has in the columns in which `row` has numbers. None if it is too short to be a row.
Cells cells_over_numbers(const Line &line, const Cells &row, std::string_view separators)
{
    Cells cells = split(line.text, separators, telling_cells);
    Cells found;
    // Between spaces, only the end of the line shows that empty cells follow.
    if (line.is_lone_gap() ||
        (cells.size() < unpadded_size(row) && separators.find(line.text.back()) == nowhere))
        return found;
    cells.resize(row.size());
    for (size_t i = 0; i < row.size(); i++) {
        if (is_number(row[i]))
            found.push_back(cells[i]);
    }
    return found;
}

// The first rows may lack all their numbers, as "ann,," and "ann,NA,NA" do. A spreadsheet pads a
// title to look like the former, so that one is a row only below the columns' names.
const Line *include_rows_of_gaps(const Line *top, const Line *first, const Start &start)
{
    const Cells row = split(start.line->text, start.separators, telling_cells);
    auto is_empty = [](std::string_view cell) { return cell.empty(); };
    auto is_dash = [](std::string_view cell) { return cell == "-"; };
    const Line *gaps = first;
    for (; gaps > top; gaps--) {
        Cells cells = cells_over_numbers(gaps[-1], row, start.separators);
        // Without a label, ",-,-" gives no units, and ",Na" is a header for sodium.
        bool has_label = count_cells(split(gaps[-1].text, start.separators, 1), is_empty) == 0;
        bool is_units = !has_label && count_cells(cells, is_dash) > 0 && !is_number(row[0]);
        if (cells.empty() || is_units || count_cells(cells, is_missing_value) < cells.size())
            break;
        first = has_label && count_cells(cells, is_empty) < cells.size() ? gaps - 1 : first;
    }
    // R puts no name over the rows' names.
    const size_t least_names = max(unpadded_size(row), size_t(3)) - 1;
    bool has_names = std::any_of(top, gaps, [&](const Line &line) {
        return split_unpadded(line.text, start.separators).size() >= least_names;
    });
    return has_names ? gaps : first;
}

const Line *find_first_row(const Line *top, const Line *end, const Start &start, size_t columns)
{
    // Below a line that names the columns, one with a number in it is a row.
    bool has_names = false;
    const Line *first = std::find_if_not(top, start.line, [&](const Line &line) {
        bool is_row =
            has_names && !is_words(line) && line.text.find_first_of(decimal_digits) != nowhere;
        has_names |= columns > 1 && split_unpadded(line.text, start.separators).size() >= columns;
        return !is_row && is_heading(line, start.separators, columns);
    });
    if (!has_names && first + 1 < end && is_header_of_numbers(first[0], first[1], start.separators))
        return first + 1;
    // In a single column it is a missing value, unless a heading is below it.
    if (columns == 1 && first > top && first[-1].is_lone_gap())
        return first - 1;
    return include_rows_of_gaps(top, first, start);
}

} // namespace

Sheet find_sheet(std::string_view text)
{
    const std::vector<Line> lines = top_lines(text);
    const Line *top = lines.data();
    const Line *end = top + lines.size();
    std::optional<Start> start = find_start(text, top, end);
    if (!start)
        return {lines, {}, {}, {}, ""};
    size_t columns =
        unpadded_size(split(start->line->text, start->separators, 100 * telling_cells));
    const Line *first = find_first_row(top, end, *start, columns);
    Sheet sheet{{}, {}, {}, lines_from(text, *first), start->separators};
    for (const Line *line = top; line < end; line++) {
        if (!line->is_lone_gap() || (columns == 1 && line >= first))
            (line < first ? sheet.headings : sheet.top_rows).push_back(*line);
    }
    // Between the columns' names and the first numbers, empty cells are a row like any other.
    if (columns > 1 && !sheet.headings.empty() &&
        split_unpadded(sheet.headings.back().text, sheet.separators).size() >= columns) {
        sheet.body = lines_from(text, sheet.headings.back());
        sheet.body.next();
    }
    for (Lines above{text}; above.number < first->number;) {
        if (std::optional<Line> line = above.next(); line->is_comment())
            sheet.comment = line;
    }
    return sheet;
}

} // namespace bcl
