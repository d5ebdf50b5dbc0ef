#include "internal.hpp"

namespace bcl
{

void print_part(const char *text)
{
    std::fputs(text, stdout);
}

void print_number(Element element, const void *value)
{
    print_part(format_number(element, value).c_str());
}

// A list is one line. A matrix has a line a row, with its columns lined up.
void print_part(ArrayBase &array)
{
    const char *bytes = static_cast<const char *>(array.on_host(false));
    auto text_at = [&](int i) {
        return format_number(array.element(), bytes + i * info(array.element()).size);
    };
    size_t width = 0;
    for (int i = 0; array.shape().rank > 1 && i < array.length(); i++)
        width = max(width, text_at(i).size());

    for (int i = 0; i < array.length(); i++) {
        const char *gap = i % array.columns() != 0                    ? " "
                          : i % (array.rows() * array.columns()) != 0 ? "\n"
                                                                      : "\n\n";
        std::printf("%s%*s", i == 0 ? "" : gap, int(width), text_at(i).c_str());
    }
}

void print_named(ArrayBase &array)
{
    const char *gap = array.length() == 0 ? "" : array.shape().rank == 1 ? " " : "\n";
    print(array.name(), " =", gap, array);
}

} // namespace bcl
