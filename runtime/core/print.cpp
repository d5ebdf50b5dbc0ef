// Prints values and arrays.
#include "internal.hpp"

namespace bcl
{

static bool is_one_line(const ArrayBase &array)
{
    return array.shape().rank == 1 && !array.layout().is_record;
}

static void print_cell(const char *gap, const std::string &text, size_t width)
{
    print_part((gap + std::string(width - min(width, text.size()), ' ') + text).c_str());
}

void print_value(const Layout &layout, const void *value)
{
    if (is_printing())
        print_part(format_value(layout, value).c_str());
}

// A list is one line, unless it is of records. A matrix has a line a row, with its columns lined
// up.
void print_part(ArrayBase &array)
{
    if (!is_printing())
        return;
    auto text_at = [&](int i) { return format_value(array.layout(), element_at(array, i)); };
    size_t width = 0;
    for (int i = 0; array.shape().rank > 1 && i < array.length(); i++)
        width = max(width, text_at(i).size());

    for (int i = 0; i < array.length(); i++) {
        const char *gap = i % array.columns() != 0
                              ? (is_one_line(array) || array.shape().rank > 1 ? " " : "\n")
                          : i % (array.rows() * array.columns()) != 0 ? "\n"
                                                                      : "\n\n";
        print_cell(i == 0 ? "" : gap, text_at(i), width);
    }
}

void print_named(ArrayBase &array)
{
    const char *gap = array.length() == 0 ? "" : is_one_line(array) ? " " : "\n";
    print(array.name(), " =", gap, array);
}

// As in NumPy.
constexpr int most_printed_in_full = 1000, shown_at_each_end = 3;
constexpr int left_out = -1;

static std::vector<int> ends_of_axis(int size)
{
    std::vector<int> shown;
    for (int i = 0; i < size; i++) {
        bool skips = i == shown_at_each_end && size > 2 * shown_at_each_end + 1;
        shown.push_back(skips ? left_out : i);
        i = skips ? size - shown_at_each_end - 1 : i;
    }
    return shown;
}

// The cells of each line. A line without any parts two layers.
static std::vector<std::vector<std::string>> summary_lines(ArrayBase &array)
{
    std::vector<std::vector<std::string>> lines;
    for (int layer : ends_of_axis(array.layers())) {
        if (layer != 0)
            lines.emplace_back();
        for (int row : layer == left_out ? std::vector{left_out} : ends_of_axis(array.rows())) {
            std::vector<std::string> &cells = lines.emplace_back();
            long long start = (1LL * layer * array.rows() + row) * array.columns();
            for (int column : ends_of_axis(array.columns()))
                cells.push_back(
                    row == left_out || column == left_out
                        ? "..."
                        : format_value(array.layout(), element_at(array, start + column)));
        }
    }
    return lines;
}

void print_summary(ArrayBase &array)
{
    if (!is_printing())
        return;
    if (array.length() <= most_printed_in_full) {
        print_named(array);
        return;
    }
    auto lines = summary_lines(array);
    size_t width = 0;
    for (const auto &cells : lines) {
        for (const std::string &cell : cells)
            width = array.shape().rank > 1 ? max(width, cell.size()) : 0;
    }
    const char *gap = is_one_line(array) || array.shape().rank > 1 ? " " : "\n";
    const std::string title = array.name() + (" (" + describe(array.shape())) + ") =";
    print_part((title + (is_one_line(array) ? " " : "\n")).c_str());
    for (const auto &cells : lines) {
        for (size_t i = 0; i < cells.size(); i++)
            print_cell(i > 0 ? gap : "", cells[i], width);
        print_part("\n");
    }
}

} // namespace bcl
