// Arrays from and to files. Programs include only blockcl.hpp.
//
// Reading has two steps. A format's reader gives a Table, which knows its sizes. Once an array of
// that shape exists, the table writes its numbers straight into the array's memory, so that a large
// file is not held twice.
#pragma once

#include "internal.hpp"

#include <functional>
#include <string_view>

namespace bcl
{

// The top of a text file, as its reader has understood it.
struct Excerpt {
    struct Column {
        std::string heading;
        std::string key; // what --columns calls it
        bool holds_numbers;
    };

    std::vector<Column> columns;
    std::vector<size_t> taken; // the columns that the array gets, in its order
    std::vector<std::vector<std::string>> rows;
};

// 3 or 4 if so many plain numbers in a row can be the colours of a pixel, and otherwise 0.
int channels_of(const Layout &layout, const Shape &shape);

// What an input array wants from its file.
struct Request {
    const char *array;
    std::string path;
    const Layout &layout;
    int rank;
    int line;
    bool is_flat;                  // a list that takes any shape
    bool keeps_axes = false;       // the table may have any rank
    const char *columns = nullptr; // what --columns gave
    // If set, it is called before the numbers of a text file are read.
    std::function<void(const Excerpt &)> on_excerpt = nullptr;
    int channels = 0; // as channels_of() gives them
    // If set, it is called with the name of each array in an archive.
    std::function<void(const std::string &)> on_member = nullptr;

    // For an input that sizes follow, which arranges the file's axes itself.
    void keep_axes()
    {
        keeps_axes = true;
        is_flat |= rank == 1;
    }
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

struct Table {
    std::vector<long long> sizes;
    // Called at most once, while the request lasts. It may still refuse the file.
    std::function<void(char *target)> write;
    bool counts_elements = false; // the sizes count whole vectors or records, and not numbers
    bool is_padded = false; // it writes the array's gaps too, and not just number after number
    const void *lent =
        nullptr;             // in place of `write`: a library's caller's elements, with their gaps
    const char *source = ""; // for messages, if it comes from no file
};

// ---- table.cpp

Table owning_table(std::vector<long long> sizes, std::string bytes);
// Gives the table the requested rank, and has it write elements as the array lays them out.
void fit_table(const Request &request, Table &table);

// ---- system.cpp, of which blockcl's own runs have another version. A failure leaves errno.

// An open file. It is closed with the last copy of `read`.
struct Source {
    size_t size = 0;
    // Gives fewer than `count` bytes only at the end, or on a failure.
    std::function<size_t(size_t offset, char *target, size_t count)> read;
};

bool open_file(const std::string &path, Source &source);
// An old file stays whole until the new one is. EEXIST says that it is the user's own.
bool write_file(const std::string &path, const std::function<void(FILE *)> &write);
// It leaves an old file as it is.
bool can_write_file(const std::string &path);
// Only blockcl's grader has elements to give. The table is then fitted as a file's would be.
bool supply_input(const char *name, const Shape &declared, Table &table);

// ---- files.cpp

// For what can be read only once, such as a pipe.
Source source_in_memory(std::string bytes);
// It is yet to be fitted.
Table load_table(const Request &request);
enum class FileUse { Read, Write };
// Ends the program unless the path's ending names a format that has this use.
void require_known_format(const std::string &path, FileUse use, Fault fault, int line);
// Ends the program now, and not after its work, if the file cannot be written.
void require_writable(const std::string &array, const std::string &path);
// For a name that comes from the program, and not from its user.
std::string nearby_file(const std::string &path, FileUse use, int line);
void save_array(ArrayBase &array, const std::string &path, int line);
[[noreturn]] void fail_without_library(const char *library, const char *ending, int line);

// Has the system give fresh memory in large pages, which fill several times as fast.
void expect_to_fill(void *memory, size_t bytes);

// ---- number.cpp

// These are quick, and give up on whatever is unusual or faulty. That takes store_number or
// parse_number, which give the same values.
bool convert_numbers(Element from, const char *numbers, Element to, char *target, size_t count);
bool parse_plain_number(Element element, std::string_view text, void *value);
// Exactly `count` of them, with nothing but one separator between each two.
bool parse_plain_row(Element element, std::string_view row, char separator, size_t count,
                     char *target);

// ---- The formats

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
// It reads the source once, from its start to its end.
Table parse_npy(const Request &request, const Source &source);
Table parse_npz(const Request &request, const Source &source);
Table parse_png(const Request &request, const Source &source);
Table parse_jpeg(const Request &request, std::string file);
void write_csv(ArrayBase &array, FILE *file, char separator);
void write_npy(ArrayBase &array, FILE *file);

// 8 bits for each of 1, 3 or 4 channels.
struct Picture {
    int rows, columns, channels;
    std::vector<unsigned char> bytes;
};

std::string encode_png(const Picture &picture, int line);
// Takes every `step`th row and column.
Picture paint(ArrayBase &array, int step, int line);
// Says so if a saved picture does not hold the array's values as they are.
void note_painted_range(ArrayBase &array, const std::string &shown_path);

} // namespace bcl
