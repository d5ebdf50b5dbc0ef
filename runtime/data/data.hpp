// Arrays from and to files. Programs include only blockcl.hpp.
#pragma once

#include "internal.hpp"

namespace bcl
{

// What an input array wants from its file.
struct Request {
    const char *array;
    std::string path;
    const Layout &layout;
    int rank;
    int line;
    bool is_flat;            // a list that takes any shape
    bool keeps_axes = false; // the table may have any rank

    bool wants_records() const { return layout.is_record; }
    // For a record, all of its numbers.
    int lanes() const { return int(layout.numbers.size()); }
    // Of the number at this position in a row.
    Element element_at(size_t position) const
    {
        return layout.numbers[wants_records() ? position % layout.numbers.size() : 0].element;
    }
    std::string shown_path() const;
    [[noreturn]] void refuse(const Phrase &problem) const;
};

// From a parser, the numbers lie one after another with no padding.
struct Table {
    std::vector<long long> sizes;
    std::vector<char> bytes;
    bool counts_records = false; // the sizes do, and not numbers
};

// In system.cpp. Only blockcl's grader has elements to give.
bool supply_input(const char *name, const Shape &declared, Table &table);
// The table has the requested rank, and its bytes are laid out as the array's.
Table load_table(const Request &request);
// Ends the program unless the path's ending names a known format.
void require_known_format(const std::string &path, Fault fault, int line);
// Ends the program now, and not after its work, if the file cannot be written.
void require_writable(const std::string &array, const std::string &path);
// For a name that comes from the program, and not from its user.
std::string nearby_file(const std::string &path, int line);
void save_array(ArrayBase &array, const std::string &path, int line);

// One number in an element of a .npy file.
struct NpyNumber {
    std::string type; // "<f4"
    size_t offset;
};

struct NpyElement {
    std::vector<NpyNumber> numbers; // in the order of the requested record's
    size_t size;
};

// Takes the list that describes a structured type out of the header's text.
NpyElement take_npy_fields(const Request &request, std::string &header, size_t start);

Table parse_csv(const Request &request, std::string text);
Table parse_npy(const Request &request, const std::string &file);
void write_csv(ArrayBase &array, FILE *file, char separator);
void write_npy(ArrayBase &array, FILE *file);

// 8 bits for each of 1, 3 or 4 channels.
struct Picture {
    int rows, columns, channels;
    std::vector<unsigned char> bytes;
};

Table parse_png(const Request &request, const std::string &file);
std::string encode_png(const Picture &picture, int line);
// Takes every `step`th row and column.
Picture paint(ArrayBase &array, int step, int line);

} // namespace bcl
