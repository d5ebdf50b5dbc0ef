// The numbers in a vector or a record, with their names.
#include "internal.hpp"

#include <cstring>

namespace bcl
{

Layout &new_layout(const void *sample, long long size)
{
    return *new Layout{size_t(size), {}, "", false, static_cast<const char *>(sample), {}};
}

void add_number(Layout &layout, Element element, const void *address)
{
    layout.numbers.push_back({element, size_t(static_cast<const char *>(address) - layout.sample),
                              layout.groups.empty() ? "" : layout.groups.back().path,
                              layout.after});
    layout.after.clear();
    bool is_lane = !layout.groups.empty() && layout.groups.back().bracket == '(';
    int lanes = is_lane ? layout.groups.back().count : 1;
    if (lanes == 1)
        layout.fields.push_back({layout.numbers.back().offset, 0});
    layout.fields.back().size = info(element).size * size_t(lanes == 3 ? 4 : lanes);
}

void open_group(Layout &layout, char bracket, const char *names)
{
    layout.is_record |= bracket == '{';
    layout.groups.push_back({bracket, names, 0, ""});
    layout.after += bracket;
}

void next_in_group(Layout &layout)
{
    Layout::Group &group = layout.groups.back();
    group.path = layout.groups.size() > 1 ? layout.groups.end()[-2].path : "";
    layout.after += group.count > 0 ? ", " : "";
    if (group.bracket == '{') {
        std::string name(group.names, std::strcspn(group.names, ","));
        group.names += name.size() + std::strspn(group.names + name.size(), ", ");
        group.path += "." + name;
        layout.after += name + ": ";
    } else if (group.bracket == '(') {
        group.path += std::string(".s") + "0123456789abcdef"[group.count];
    } else {
        group.path += "[" + std::to_string(group.count) + "]";
    }
    group.count++;
}

void close_group(Layout &layout)
{
    char bracket = layout.groups.back().bracket;
    layout.after += bracket == '(' ? ')' : bracket == '[' ? ']' : '}';
    layout.groups.pop_back();
}

std::string format_value(const Layout &layout, const void *value)
{
    std::string text;
    for (const Layout::Number &number : layout.numbers)
        text += number.before +
                format_number(number.element, static_cast<const char *>(value) + number.offset);
    return text + layout.after;
}

const char *element_at(ArrayBase &array, long long position)
{
    return static_cast<const char *>(array.on_host(false)) + position * array.layout().size;
}

void fail_field_index(long long index, long long size, int line)
{
    fail(Fault::Program, "out-of-bounds", line,
         phrase("This field has no element %s. Its indices go from 0 to %s.", index, size - 1));
}

} // namespace bcl
