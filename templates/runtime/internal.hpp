// Shared by the runtime's own files. Programs include only blockcl.hpp.
#pragma once

#include "blockcl.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

namespace bcl
{

// Indices are int, and a launch may round a size up to a whole group.
constexpr long long max_elements = 2'000'000'000;

inline std::string lower_case(std::string text)
{
    for (char &letter : text)
        letter = char(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

// ---- report.cpp

// The exit statuses.
enum class Fault { Program = 1, Usage = 2, Machine = 3 };

[[noreturn]] void fail(Fault fault, const char *code, int line, const std::string &message);
void check(cl_int status, const char *call, int line);

// blockcl listens on a pipe when it runs the program, to put each event on its block.
bool is_watched();
void report_device(const std::string &name);
void report_build_log(const std::string &log);
void report_launch(const char *kernel, int line, double milliseconds);

// ---- options.cpp

// What --in or --device gave, or null.
const char *input_path(const char *array);
const char *device_flag();
std::string kernel_path();

// ---- device.cpp

struct Device {
    cl_device_id id;
    std::string name;
    cl_context context;
    cl_command_queue queue;
};

// Opens the chosen device on first use.
Device &device(int line);

template <class T> T device_info(cl_device_id id, cl_device_info key)
{
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are handles
    check(clGetDeviceInfo(id, key, sizeof value, &value, nullptr), "clGetDeviceInfo", 0);
    return value;
}
std::string device_text(cl_device_id id, cl_device_info key);

// ---- build.cpp, launch.cpp

// Builds kernel.cl on first use.
cl_kernel find_kernel(const char *name, int line);
// Whether the built source calls printf.
bool kernels_print();
// Both wait, and return device time in milliseconds. The event is released.
double finish_event(cl_event event, int line);
double wait_for_launches();

// ---- number.cpp

struct ElementInfo {
    const char *name;
    size_t size;
    char kind; // as NumPy has it: b, i, u or f
};

const ElementInfo &info(Element element);
long double load_number(Element element, const void *value);
std::string format_number(Element element, const void *value);
// Both return "", or the rest of a sentence that starts with the value: "is not a number".
std::string store_number(Element element, long double number, void *value);
std::string parse_number(Element element, const std::string &text, void *value);

// ---- array.cpp

// "3 x 4"
std::string describe(const Shape &shape);
// The product of the sizes, or max_elements + 1 if it is more.
long long count_elements(const Shape &shape);

void require_same_shape(const ArrayBase &a, const ArrayBase &b, int line);

// ---- files.cpp, csv.cpp, npy.cpp

// What an input array wants from its file.
struct Request {
    const char *array;
    std::string path;
    Element element;
    int rank;
    int line;

    [[noreturn]] void refuse(const std::string &problem) const;
};

struct Table {
    std::vector<long long> sizes;
    std::vector<char> bytes;
};

bool read_file(const std::string &path, std::string &contents);
// The table has the requested rank.
Table load_table(const Request &request);
// Ends the program unless the path's ending names a known format.
void require_known_format(const std::string &path);
// Ends the program now, and not after its work, if the file cannot be written.
void require_writable(const std::string &array, const std::string &path);
void save_array(ArrayBase &array, const std::string &path);

Table parse_csv(const Request &request, std::string text);
Table parse_npy(const Request &request, const std::string &file);
void write_csv(ArrayBase &array, FILE *file, char separator);
void write_npy(ArrayBase &array, FILE *file);

} // namespace bcl
