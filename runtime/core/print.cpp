// Prints values and arrays.
#include "internal.hpp"

namespace bcl
{

void print_part(const char *text)
{
    std::fputs(text, stdout);
}

static bool is_one_line(const ArrayBase &array)
{
    return array.shape().rank == 1 && !array.layout().is_record;
}

void print_value(const Layout &layout, const void *value)
{
    if (is_output_read())
        print_part(format_value(layout, value).c_str());
}

// A list is one line, unless it is of records. A matrix has a line a row, with its columns lined
// up.
void print_part(ArrayBase &array)
{
    if (!is_output_read())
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
        std::printf("%s%*s", i == 0 ? "" : gap, int(width), text_at(i).c_str());
    }
}

void print_named(ArrayBase &array)
{
    const char *gap = array.length() == 0 ? "" : is_one_line(array) ? " " : "\n";
    print(array.name(), " =", gap, array);
}

} // namespace bcl
