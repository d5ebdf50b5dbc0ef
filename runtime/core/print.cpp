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

} // namespace bcl
