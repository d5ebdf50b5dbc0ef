// Text and lists that behave as Blockly's standard blocks do. Only programs that use them
// include this header.
#pragma once

#include "blockcl.hpp"

#include <memory>
#include <string>
#include <vector>

namespace bcl
{

struct Text : std::string {
    using std::string::string;
    Text(std::string text) : std::string(std::move(text)) {}
};

// A copy refers to the same items, as in JavaScript. Places count from 1.
template <class T> struct List {
    using Item = T;

    List() = default;
    explicit List(std::initializer_list<T> first) { items->assign(first); }

    std::shared_ptr<std::vector<T>> items = std::make_shared<std::vector<T>>();
};

Text value_text(const Layout &layout, const void *value);

// Anything that can be joined.
struct Part {
    Part(const char *text) : text(text) {}
    Part(Text text) : text(std::move(text)) {}
    template <class T, class = IfValue<T>>
    Part(const T &value) : text(value_text(layout_of<T>(), &value))
    {
    }
    template <class T> Part(const List<T> &list)
    {
        for (size_t i = 0; i < list.items->size(); i++)
            text.append(i > 0 ? "," : "").append(Part(T((*list.items)[i])).text);
    }

    Text text;
};

Text join(std::initializer_list<Part> parts);
// In UTF-16 code units.
double text_length(const Text &text);

inline void print_part(const Text &text)
{
    print_part(text.c_str());
}

template <class T> void print_part(const List<T> &list)
{
    print_part(Part(list).text);
}

// The index of a place from 1 to `count`. Any other ends the program, where Blockly would go on
// with "undefined".
size_t index_of_place(double place, size_t count, int line);

template <class T> double list_length(const List<T> &list)
{
    return double(list.items->size());
}

template <class T> List<T> list_repeat(const T &item, double times)
{
    List<T> list;
    while (list_length(list) < times)
        list.items->push_back(item);
    return list;
}

inline List<Text> list_repeat(const char *item, double times)
{
    return list_repeat(Text(item), times);
}

template <class T> T list_get(const List<T> &list, double place, int line = __builtin_LINE())
{
    return (*list.items)[index_of_place(place, list.items->size(), line)];
}

template <class T>
T list_get_from_end(const List<T> &list, double place, int line = __builtin_LINE())
{
    return list.items->rbegin()[index_of_place(place, list.items->size(), line)];
}

template <class T> void list_append(const List<T> &list, const typename List<T>::Item &item)
{
    list.items->push_back(item);
}

template <class T>
void list_insert(const List<T> &list, double place, const typename List<T>::Item &item,
                 int line = __builtin_LINE())
{
    list.items->insert(list.items->begin() + index_of_place(place, list.items->size() + 1, line),
                       item);
}

// Setting the place after the last makes the list longer.
template <class T>
void list_set(const List<T> &list, double place, const typename List<T>::Item &item,
              int line = __builtin_LINE())
{
    if (place == list_length(list) + 1)
        list_append(list, item);
    else
        (*list.items)[index_of_place(place, list.items->size(), line)] = item;
}

template <class T>
void list_set_from_end(const List<T> &list, double place, const typename List<T>::Item &item,
                       int line = __builtin_LINE())
{
    list.items->rbegin()[index_of_place(place, list.items->size(), line)] = item;
}

template <class T>
void list_insert_from_end(const List<T> &list, double place, const typename List<T>::Item &item,
                          int line = __builtin_LINE())
{
    list.items->insert(list.items->end() - 1 - index_of_place(place, list.items->size(), line),
                       item);
}

} // namespace bcl
