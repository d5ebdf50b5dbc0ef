// The rows of a text file, to and from numbers. text.hpp tells how a file is taken apart.
#include "text.hpp"

#include <cmath>

namespace bcl
{

namespace
{

// Goes through a sheet's rows.
class RowCursor
{
public:
    explicit RowCursor(const Sheet &sheet)
        : lines_(sheet.body), splitter_(sheet.separators), has_tabs_(sheet.separators == "\t"),
          is_one_column_(unpadded_size(split(sheet.top_rows[0].text, sheet.separators, 100)) <= 1)
    {
    }

    bool advance()
    {
        while (std::optional<Line> next = lines_.next()) {
            if (next->is_filled() || (is_one_column_ && next->is_lone_gap())) {
                line = *next;
                return true;
            }
            if (!empty_row && !next->is_comment() && !next->is_lone_gap() &&
                !trim(next->text, has_tabs_ ? " " : " \t").empty())
                empty_row = next->number;
        }
        return false;
    }

    void split_line() { splitter_.split(line.text, cells); }

    Line line{};
    Cells cells;
    size_t empty_row = 0; // the first line so far that has cells, and all of them empty

private:
    Lines lines_;
    Splitter splitter_;
    bool has_tabs_, is_one_column_;
};

// ---- Points and commas

bool ends_like_thousands(std::string_view cell, char mark)
{
    return cell.size() > 4 && cell.find(mark) == cell.size() - 4 &&
           could_group_thousands(cell, cell.size() - 4, cell.size() - 3);
}

// What only all the rows together show.
struct Style {
    bool has_comma = false, has_point = false;
    // By semicolons between cells, or by a comma that cannot group thousands.
    bool comma_is_decimal = false;
    bool point_is_decimal = false; // by one that cannot group thousands
    bool doubts_points = false;    // even in an array that takes fractions
    bool has_bare_commas = false;  // they separate values, and no number has a point

    void observe(std::string_view cell)
    {
        bool is_with_comma = cell.find(',') != nowhere;
        has_comma |= is_with_comma;
        comma_is_decimal |= is_with_comma && !ends_like_thousands(cell, ',');
        for (size_t at = 0; !point_is_decimal && (at = cell.find('.', at)) != nowhere; at++) {
            has_point = true;
            point_is_decimal = !could_group_thousands(cell, at, at + 1);
        }
    }
};

// No program writes the fractions of one column both as 950 and as 12.500.
class MixedPoints
{
public:
    void observe(size_t column, std::string_view cell)
    {
        columns_.resize(max(columns_.size(), column + 1));
        Seen &seen = columns_[column];
        bool has_point = cell.find('.') != nowhere;
        seen.bare |= !has_point && !cell.empty();
        seen.padded |= has_point && cell.back() == '0';
        is_found |= seen.bare && seen.padded;
    }

    bool is_found = false;

private:
    struct Seen {
        bool bare = false, padded = false;
    };
    std::vector<Seen> columns_;
};

Style survey(const Sheet &sheet, const Selection &selection)
{
    const bool may_hold_comma =
        sheet.body.rest.find(sheet.separators == "," ? '"' : ',') != nowhere;
    const bool may_hold_point = sheet.body.rest.find('.') != nowhere;
    Style style;
    MixedPoints mixed;
    auto is_settled = [&] {
        return (!may_hold_comma || style.comma_is_decimal) &&
               (!may_hold_point || style.point_is_decimal);
    };
    for (RowCursor row(sheet); !is_settled() && row.advance();) {
        row.split_line();
        for (size_t i = 0; i < selection.count_in(row.cells.size()) && !is_settled(); i++) {
            size_t column = selection.column_of(i);
            std::string_view cell = column < row.cells.size() ? row.cells[column] : "";
            style.observe(cell);
            mixed.observe(sheet.top_rows.size() > 1 ? i : 0, cell);
        }
    }
    // Semicolons come from the countries in which a point separates thousands.
    style.comma_is_decimal |= sheet.separators == ";" && !style.has_point;
    style.doubts_points =
        (style.has_comma && style.comma_is_decimal) ||
        (!style.point_is_decimal &&
         (sheet.separators == ";" || (mixed.is_found && sheet.separators != ",")));
    style.has_bare_commas = sheet.separators == "," && !style.has_point;
    return style;
}

// ---- Cells to numbers

Phrase read_cell(Element element, std::string cell, const Style &style, void *value)
{
    if (cell.empty())
        return phrase("is empty");
    size_t comma = cell.find(',');
    if (comma != nowhere) {
        bool has_point = cell.find('.') != nowhere;
        cell[comma] = '.';
        if (!style.comma_is_decimal || has_point)
            return phrase(
                "has a comma that may separate thousands; remove it, or make it a decimal point");
    } else if (ends_like_thousands(cell, '.')) {
        if (style.has_comma && style.comma_is_decimal)
            return phrase(
                "has a point that may separate thousands; remove it, or make it a decimal comma");
        if (info(element).kind != 'f' && !style.point_is_decimal)
            return phrase(
                "has a point that may separate thousands; write the whole number without it");
        if (style.doubts_points)
            return phrase("has a point that may separate thousands; write the whole number without "
                          "it, or add a 0 if it is a fraction");
    }
    return parse_plain_number(element, cell, value) ? Phrase{} : parse_number(element, cell, value);
}

// As in 1,05 and 2,000,000. A date has more cells than the one, and shorter ones than the other.
bool may_continue_number(const Cells &cells, size_t index)
{
    std::string_view cell = cells[index];
    return index > 0 && cell.size() > 1 && cell[0] == '0' && cells[index - 1].substr(0, 1) != "0" &&
           cell.find_first_not_of(decimal_digits) == nowhere &&
           (unpadded_size(cells) == 2 || cell.size() == 3);
}

class ValueReader
{
public:
    ValueReader(const Request &request, const Sheet &sheet, const Selection &selection)
        : style(survey(sheet, selection)), request_(request), sheet_(sheet), selection_(selection),
          row_(sheet)
    {
        for (const Layout::Number &number : request.layout.numbers)
            types_.push_back({number.element, info(number.element).size});
    }

    std::string read_all()
    {
        size_t next_line = sheet_.top_rows[0].number;
        while (row_.advance()) {
            if (row_.empty_row)
                request_.refuse(phrase("the cells on line %s are all empty; fill them, or remove "
                                       "the line",
                                       row_.empty_row));
            skipped_line = skipped_line || row_.line.number == next_line ? skipped_line : next_line;
            next_line = row_.line.number + 1;
            if (read_plain_row())
                continue;
            row_.split_line();
            size_t count = count_values();
            make_room(count * sizeof(double));
            read_values(count);
            if (rows++ == 0)
                begin_table(count);
            else if (count != columns)
                refuse_width(count, columns);
        }
        refuse_totals();
        bytes_.resize(used_);
        return std::move(bytes_);
    }

    const Style style;
    size_t rows = 0, columns = 0;
    size_t skipped_line = 0; // the first between two rows

private:
    // It guesses the whole from the rows at the top, so that the numbers need not move as they
    // grow.
    void begin_table(size_t count)
    {
        columns = count;
        bool may_be_plain = !request_.wants_records() && !style.doubts_points &&
                            selection_.picked.empty() && selection_.passed_over == 0;
        plain_tries_ = may_be_plain ? 100 : 0;
        const Line &last = sheet_.top_rows.back();
        auto top_bytes = size_t(last.text.end() - sheet_.top_rows[0].text.begin()) + 1;
        size_t in_top = min(used_ * sheet_.top_rows.size(), top_bytes * sizeof(double));
        bytes_.reserve((sheet_.body.rest.size() / top_bytes + 1) * in_top / 4 * 5);
        expect_to_fill(bytes_.data(), bytes_.capacity());
    }

    // Most files are numbers and separators alone, and their rows need not be split first.
    bool read_plain_row()
    {
        if (plain_tries_ == 0)
            return false;
        const auto [element, size] = types_[0];
        make_room(columns * size);
        if (!parse_plain_row(element, row_.line.text, sheet_.separators[0], columns,
                             &bytes_[used_])) {
            plain_tries_--;
            return false;
        }
        used_ += columns * size;
        rows++;
        plain_tries_++;
        return true;
    }

    void make_room(size_t bytes)
    {
        constexpr size_t step = 4096;
        if (used_ + bytes > bytes_.size())
            bytes_.resize(used_ + bytes + step);
    }

    [[noreturn]] void refuse_width(size_t found, size_t expected) const
    {
        bool may_be_decimal = sheet_.separators == "," && found + expected == 3;
        request_.refuse(phrase(may_be_decimal
                                   ? "line %s has %s value(s), but line %s has %s (if the commas "
                                     "are decimal commas, make them points)"
                                   : "line %s has %s value(s), but line %s has %s",
                               row_.line.number, found, sheet_.top_rows[0].number, expected));
    }

    // With its label left out, a spreadsheet's last line would pass for data.
    void refuse_totals() const
    {
        if (rows < 2 || (selection_.picked.empty() && selection_.passed_over == 0))
            return;
        for (std::string_view cell : split(row_.line.text, sheet_.separators)) {
            std::string label = lower_case(std::string(trim(cell, ":")));
            for (const char *word : {"total", "totals", "grand total", "sum", "total geral", "合計",
                                     "総計", "Итого", "Всего"}) {
                if (label == word && !is_label_above(cell))
                    request_.refuse(phrase("line %s is labelled %s, so it may only add up the rows "
                                           "above; remove it, or change its label",
                                           row_.line.number, quoted(std::string(cell))));
            }
        }
    }

    bool is_label_above(std::string_view label) const
    {
        return std::any_of(sheet_.top_rows.begin(), sheet_.top_rows.end(), [&](const Line &line) {
            return line.number < row_.line.number && line.text.find(label) != nowhere;
        });
    }

    size_t count_values()
    {
        Cells &cells = row_.cells;
        const size_t filled = unpadded_size(cells);
        filled_width_ = rows == 0 ? filled : filled_width_;
        if (!selection_.picked.empty()) {
            // In a row of another length, the columns may have shifted.
            if (cells.size() != selection_.width && filled != filled_width_)
                refuse_width(cells.size(), selection_.width);
            cells.resize(selection_.width);
        }
        for (size_t i = 0; i < min(selection_.margin, filled); i++) {
            if (!cells[i].empty())
                request_.refuse(phrase("on line %s, value %s (%s) %s", sheet_.top_rows[0].number,
                                       i + 1, quoted(""), phrase("is empty")));
        }
        size_t count = selection_.count_in(filled);
        if (count == 0)
            request_.refuse(phrase("the value on line %s is empty", row_.line.number));
        if (request_.wants_records() && count % types_.size() != 0)
            request_.refuse(phrase("line %s has %s value(s), but the record has %s number(s)",
                                   row_.line.number, count, request_.lanes()));
        return count;
    }

    void read_values(size_t count)
    {
        char *target = &bytes_[used_];
        for (size_t position = 0, lane = 0; position < count; position++) {
            const size_t column = selection_.column_of(position);
            const std::string_view cell = row_.cells[column];
            const auto [element, size] = types_[lane];
            bool is_suspect = (style.doubts_points && ends_like_thousands(cell, '.')) ||
                              (style.has_bare_commas && cell.size() > 1 && cell[0] == '0');
            if (is_suspect || !parse_plain_number(element, cell, target))
                read_unusual_value(column, element, target);
            target += size;
            lane = lane + 1 == types_.size() ? 0 : lane + 1;
        }
        used_ = size_t(target - bytes_.data());
    }

    void read_unusual_value(size_t column, Element element, char *target) const
    {
        const std::string_view cell = row_.cells[column];
        Phrase problem = read_cell(element, std::string(cell), style, target);
        // Where a header and --columns agree on the cells, no comma is in doubt.
        bool are_cells_sure = !selection_.picked.empty() && !sheet_.headings.empty();
        if (problem.empty() && style.has_bare_commas && !are_cells_sure &&
            may_continue_number(row_.cells, column))
            problem = phrase("starts with 0, so its comma may be part of one number; write numbers "
                             "with no comma, and no 0 in front");
        if (problem.empty())
            return;
        if (!cell.empty() && holds_labels(sheet_, column))
            problem = phrase("is not a number; if its column holds labels, take only the others, "
                             "with %s",
                             suggest_columns(request_, sheet_, selection_.passed_over, nowhere));
        request_.refuse(phrase("on line %s, value %s (%s) %s", row_.line.number, column + 1,
                               quoted(std::string(cell.substr(0, 40))), problem));
    }

    const Request &request_;
    const Sheet &sheet_;
    const Selection &selection_;
    RowCursor row_;
    std::vector<std::pair<Element, size_t>> types_; // with their sizes, of one element's numbers
    size_t filled_width_ = 0;                       // of the first row
    size_t plain_tries_ = 0; // left before read_plain_row gives up on the file
    std::string bytes_;
    size_t used_ = 0;
};

void require_one_line(const Request &request, const Sheet &sheet, const Selection &selection,
                      const ValueReader &read)
{
    if (request.rank != 1 || request.lanes() != 1 || request.is_flat || read.rows == 1 ||
        read.columns == 1)
        return;
    request.refuse(phrase(read.columns == 2 && read.style.has_bare_commas && !request.columns
                              ? "it has %s rows of %s numbers, but a list needs one row or one "
                                "column, as with %s (if the commas are decimal commas, make them "
                                "points)"
                              : "it has %s rows of %s numbers, but a list needs one row or one "
                                "column, as with %s",
                          read.rows, read.columns,
                          suggest_columns(request, sheet, selection.column_of(0), 1)));
}

// ---- Notes on what was read in the usual way, but might have been meant otherwise

// pandas names columns so. Only a point in the numbers below makes such a row stand out.
bool may_number_columns(const Sheet &sheet)
{
    if (sheet.top_rows.size() < 2 || sheet.top_rows[1].text.find('.') == nowhere)
        return false;
    Cells cells = split_unpadded(sheet.top_rows[0].text, sheet.separators);
    for (size_t i = 0; i < cells.size(); i++) {
        if (cells[i] != std::to_string(i))
            return false;
    }
    return cells.size() > 1;
}

void report_notes(const Request &request, const Sheet &sheet, const Selection &selection,
                  const ValueReader &read)
{
    auto note = [&](const char *part, size_t number, const char *text) {
        report_note(part + (" " + std::to_string(number)) + " of " + request.shown_path() + " " +
                    text);
    };
    // Whoever picks columns knows of the header.
    for (const Line &line : sheet.headings) {
        if (line.number != selection.header_line)
            note("line", line.number, "is no row of numbers, so it counts as a heading.");
    }
    for (size_t column = selection.margin; column < selection.passed_over; column++)
        note("column", column + 1,
             "has no name, so it counts as the rows' index. --columns can take it.");
    if (sheet.headings.empty() && may_number_columns(sheet))
        note("line", sheet.top_rows[0].number,
             "counts as data. Remove it if it only numbers the columns.");
    if (read.skipped_line && max(read.columns + selection.passed_over, selection.width) == 1)
        note("line", read.skipped_line,
             "has no value, so it is skipped, like any other such line.");
    if (request.is_flat && request.lanes() == 1 && read.columns == 2 &&
        read.style.has_bare_commas && !request.columns)
        report_note("each line of " + request.shown_path() +
                    " counts as two numbers. If its commas are decimal commas, make them points.");
}

} // namespace

Table parse_csv(const Request &request, std::string text)
{
    text = plain_text(request, std::move(text));
    Sheet sheet = find_sheet(text);
    if (sheet.top_rows.empty() && !sheet.headings.empty())
        request.refuse(phrase("it holds no numbers"));
    if (sheet.top_rows.empty()) {
        report_note(request.shown_path() + " is empty, so " + quoted(request.array) +
                    " has no elements.");
        return owning_table({0, 0}, "");
    }
    const Selection selection = select_columns(request, sheet);
    ValueReader reader(request, sheet, selection);
    std::string numbers = reader.read_all();
    require_one_line(request, sheet, selection, reader);
    report_notes(request, sheet, selection, reader);
    return owning_table(
        {static_cast<long long>(reader.rows), static_cast<long long>(reader.columns)},
        std::move(numbers));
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
