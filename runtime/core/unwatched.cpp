// What a program does where blockcl's own runs check, limit or report something.
#include "commands.hpp"

#include <cstdint>

namespace bcl
{

size_t declared_local_bytes(const char *)
{
    return 0;
}

bool wants_bare_kernels()
{
    return false;
}

bool is_output_read()
{
    return true;
}

Build build_kernels(cl_device_id id, const std::string &source, int line)
{
    return build_source(id, source, line);
}

size_t memory_limit()
{
    return SIZE_MAX;
}

bool is_watched()
{
    return false;
}

bool logs_calls()
{
    return false;
}

bool begin_reporting_stores(ArrayBase &)
{
    return false;
}

void report_stores(ArrayBase &, long long, long long, int) {}
void report_copy(ArrayBase &, const Shape &, ArrayBase &, const Shape &, const Shape &, int) {}
void report_call(int) {}
void report_name(const void *, const std::string &) {}
void before_launch(Launch &) {}
void after_launch(const CommandPointer &) {}
void after_waiting() {}
void report_device(const std::string &) {}
void report_launch(const char *, int, double) {}
void report_result(const char *, const Layout &, const void *) {}

void report_array(ArrayBase &) {}
void report_picture(const std::string &, int) {}

} // namespace bcl
