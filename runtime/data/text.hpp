// Tables of numbers as text, in the forms that people and spreadsheets save. What could mean two
// things is refused.
//
// text.cpp cuts the bytes into lines and cells. sheet.cpp tells the headings from the rows by the
// top of the file, and columns.cpp decides which columns the array gets. csv.cpp then goes through
// all the rows.
#pragma once

#include "data.hpp"

#include <algorithm>
#include <optional>

namespace bcl
{

constexpr auto nowhere = std::string::npos;
constexpr char decimal_digits[] = "0123456789";

// ---- text.cpp

// In UTF-8, with one kind of line break, space and minus sign.
std::string plain_text(const Request &request, std::string bytes);

struct Line {
    size_t number;
    std::string_view text;

    // Not a # comment, and not blanks and separators alone.
    bool is_filled() const;
    bool is_comment() const { return text.substr(0, 2) == "# " || text == "#"; }
    // Programs write a row of one empty value so, to tell it from an empty row.
    bool is_lone_gap() const;
};

// The lines of a text that are still to be read. A quoted cell may join several into one.
struct Lines {
    std::string_view rest;
    size_t number = 1;
    size_t rest_at_quote = nowhere; // the size of `rest` at its first quote, once that is known

    std::optional<Line> next()
    {
        if (rest.empty())
            return {};
        Line line{number++, rest.substr(0, rest.find('\n'))};
        if (rest.size() - line.text.size() < rest_at_quote)
            join_quoted_lines(line);
        rest.remove_prefix(min(line.text.size() + 1, rest.size()));
        return line;
    }

    void join_quoted_lines(Line &line);
};

using Cells = std::vector<std::string_view>;

std::string_view trim(std::string_view text, std::string_view characters = " \t");

// Where spaces are among the separators, several in a row count as one.
class Splitter
{
public:
    explicit Splitter(std::string_view separators);
    void split(std::string_view line, Cells &cells, size_t most = nowhere) const;

private:
    bool separates_[256] = {};
    bool merges_;
};

Cells split(std::string_view line, std::string_view separators, size_t most = nowhere);
// Spreadsheets pad every row to the widest.
size_t unpadded_size(const Cells &cells);
Cells split_unpadded(std::string_view line, std::string_view separators);

bool is_number(std::string_view cell);
// Whether the mark from `start` to `end` could separate thousands, as in 1,234 and 1 234.
bool could_group_thousands(std::string_view text, size_t start, size_t end);

template <class Test> size_t count_cells(const Cells &cells, Test test)
{
    return size_t(std::count_if(cells.begin(), cells.end(), test));
}

// ---- sheet.cpp

struct Sheet {
    std::vector<Line> headings;
    std::vector<Line> top_rows;  // the first few hundred
    std::optional<Line> comment; // the last one above the rows, where NumPy puts a header
    Lines body;                  // all that is below the headings
    std::string_view separators;
};

Sheet find_sheet(std::string_view text);
// A number, a mistyped one, or what programs write in place of a missing one.
bool stands_for_number(std::string_view cell);
// Empty, or NA or the like.
bool is_missing_value(std::string_view cell);

// ---- columns.cpp

// Which cells of each row the array gets.
struct Selection {
    size_t width = 0;           // the cells in the first row
    std::vector<size_t> picked; // by --columns; if empty, all but those that are passed over
    size_t header_line = 0;     // the line of names that --columns goes by, if any
    size_t margin = 0;          // empty columns on the left
    size_t passed_over = 0;     // those, and the ones that number or name the rows
    std::vector<size_t> order;  // the place of each of a record's numbers, if a header gives it

    size_t count_in(size_t cells) const
    {
        return picked.empty() ? cells - min(cells, passed_over) : picked.size();
    }
    size_t column_of(size_t position) const
    {
        if (!picked.empty())
            return picked[position];
        size_t place = order.empty() ? 0 : position % order.size();
        return passed_over + position + (order.empty() ? 0 : order[place] - place);
    }
};

// It may move a row that turns out to be a header. The sheet must have a row.
Selection select_columns(const Request &request, Sheet &sheet);
// Whether no row at the top has a number there, though other columns do.
bool holds_labels(const Sheet &sheet, size_t column);
// A flag that would take up to `most` of the columns of numbers, such as "--columns a=x,y".
std::string suggest_columns(const Request &request, const Sheet &sheet, size_t first, size_t most);

} // namespace bcl
