// Shared by the runtime's own files, and free of OpenCL. Programs include only blockcl.hpp.
#pragma once

#include "blockcl.hpp"
#include "phrase.hpp"

#include <cctype>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace bcl
{

// Indices are int, and a launch may round a size up to a whole group.
constexpr long long max_elements = 2'000'000'000;

// The product of the sizes, or max_elements + 1 if it is more.
template <class Sizes> long long count_elements(const Sizes &sizes)
{
    long long count = 1;
    for (long long size : sizes)
        count = min(count * clamp(size, 0LL, max_elements + 1), max_elements + 1);
    return count;
}

inline std::string lower_case(std::string text)
{
    for (char &letter : text)
        letter = char(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

inline std::string quoted(const std::string &name)
{
    return "\"" + name + "\"";
}

// ---- maths.cpp

unsigned long long random_bits(int seed, long long draw);

// ---- report.cpp

// The exit statuses.
enum class Fault { Program = 1, Usage = 2, Machine = 3 };

[[noreturn]] void fail(Fault fault, const char *code, int line, const Phrase &message);

// ---- options.cpp

// What --in or --columns gave, or null.
const char *input_path(const char *array);
const char *input_columns(const char *array);
std::string in_folder(const std::string &file);
const std::string &program_name();

// ---- system.cpp, of which blockcl's own runs have another version

std::string kernel_source(int line);
// Empty if there is no such file.
std::string file_beside_kernels(const char *name);
// " NAME=BYTES" for each kernel that blockcl has seen declare local memory.
const char *declared_local_bytes();
// True only with --unchecked.
bool wants_bare_kernels();
// In bytes.
size_t memory_limit();
// Whether an array of this size takes much of that.
bool is_short_of_memory_for(size_t bytes);

bool prints_to_terminal();

void report_error(const char *code, int line, const Phrase &message);
// For what did not stop the program. The text is the rest of a line that starts with "note: ".
void report_note(const std::string &text);
void report_build_log(const std::string &log);
// Only blockcl listens to these.
bool is_watched();
void report_device(const std::string &name);
void report_launch(const char *kernel, int line, double milliseconds);
void report_array(ArrayBase &array);
// What a pattern has put in a variable.
void report_result(const char *name, const Layout &layout, const void *value);
void report_picture(const std::string &png, int line);
bool logs_calls();
// The calls since the last such report were made for this line.
void report_call(int line);
// What the log of calls is to show for a handle or an address.
void report_name(const void *handle, const std::string &name);
// For the grader, which asks what wrote a wrong element. The first is called for each new array,
// and says whether to report the host's stores to its single elements.
bool begin_reporting_stores(ArrayBase &array);
void report_stores(ArrayBase &array, long long first, long long count, int line);
void report_copy(ArrayBase &from, const Shape &from_position, ArrayBase &to,
                 const Shape &to_position, const Shape &size, int line);
// For checked runs and traces.
struct Launch;
struct Command;
void before_launch(Launch &launch);
void after_launch(const std::shared_ptr<Command> &command);
// The host may now use what the commands that it waited for have made.
void after_waiting();
// What they have taken so far, which the program's clocks leave out.
double &stopped_seconds();

// ---- number.cpp

struct ElementInfo {
    const char *name;
    size_t size;
    char kind; // as NumPy has it: b, i, u or f
};

// A number of any element type. A long double alone would not do: on Apple's and some other Arm
// processors it is only a double, which does not hold every long.
struct AnyNumber {
    long double real; // the nearest, if it is `whole`
    bool is_whole = false;
    __int128 whole = 0;
};

const ElementInfo &info(Element element);
AnyNumber load_number(Element element, const void *value);
std::string format_number(Element element, const void *value);
// "[1, 3]" for the element at this position, counted row by row.
std::string format_indices(size_t position, const long long *sizes, size_t rank);
// Both return nothing, or the rest of a sentence that starts with the value: "is not a number".
Phrase store_number(Element element, const AnyNumber &number, void *value);
Phrase parse_number(Element element, const std::string &text, void *value);

// ---- layout.cpp

struct Layout {
    struct Number {
        Element element;
        size_t offset;
        std::string path;   // ".position.x"
        std::string before; // when it is printed
    };
    // A number, or a whole vector.
    struct Field {
        size_t offset, size;
    };
    struct Group {
        char bracket;
        const char *names;
        int count;
        std::string path;
    };

    size_t size;
    std::vector<Number> numbers;
    std::string after;
    bool is_record = false;

    // While it is being built.
    const char *sample;
    std::vector<Group> groups;

    std::vector<Field> fields = {};
};

// Of its numbers alone.
inline size_t packed_size(const Layout &layout)
{
    size_t size = 0;
    for (const Layout::Number &number : layout.numbers)
        size += info(number.element).size;
    return size;
}

std::string format_value(const Layout &layout, const void *value);
// On the host, for reading.
const char *element_at(ArrayBase &array, long long position);

// ---- sized_input.cpp

// A file's sizes, with as many axes as the array has.
// `joined_size` is multiplied by the size of each axis that goes into the one before it.
Shape arrange_axes(std::vector<long long> sizes, const Shape &known, long long &joined_size);

// ---- array.cpp

// "3 x 4"
std::string describe(const Shape &shape);
void require_same_shape(const ArrayBase &a, const ArrayBase &b, int line);

} // namespace bcl
