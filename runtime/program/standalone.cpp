// What only an exported program does: its kernels lie beside it and run bare, and it has a
// terminal.
#include "commands.hpp"
#include "data.hpp"

#include <cstdlib>
#include <optional>
#include <unistd.h>

namespace bcl
{

static std::optional<std::string> read_whole(const std::string &path)
{
    Source source;
    if (!open_file(path, source))
        return std::nullopt;
    std::string contents(source.size, '\0');
    if (source.read(0, contents.data(), source.size) != source.size)
        return std::nullopt;
    return contents;
}

static std::string beside_program(const char *name)
{
    std::string program = program_name();
#ifdef __linux__
    // argv[0] has no folder when the program is found through PATH or a link.
    if (char *real = realpath("/proc/self/exe", nullptr)) {
        program = real;
        std::free(real);
    }
#endif
    return program.substr(0, program.find_last_of("/\\") + 1) + name;
}

std::string file_beside_kernels(const char *name)
{
    return read_whole(beside_program(name)).value_or("");
}

std::string kernel_source(int line)
{
    std::string path = beside_program("kernel.cl");
    std::optional<std::string> source = read_whole(path);
    if (!source)
        fail(Fault::Program, "build-failed", line,
             phrase("Cannot read %s. Keep it beside the program.", path));
    return *source;
}

bool is_printing()
{
    return true;
}

bool prints_to_terminal()
{
    return isatty(fileno(stdout));
}

void report_error(const char *, int line, const Phrase &message)
{
    if (line > 0)
        std::fprintf(stderr, "host.cpp:%d: ", line);
    std::fprintf(stderr, "error: %s\n", message.english.c_str());
}

void report_note(const std::string &text)
{
    std::fprintf(stderr, "note: %s\n", text.c_str());
}

void report_build_log(const std::string &log)
{
    if (!log.empty())
        std::fprintf(stderr, "Build log of kernel.cl:\n%s\n", log.c_str());
}

bool supply_input(const char *, const Shape &, Table &)
{
    return false;
}

const char *declared_local_bytes()
{
    return "";
}

bool wants_bare_kernels()
{
    return false;
}

Build build_kernels(cl_device_id id, const std::string &source, int line)
{
    return build_source(id, source, line);
}

void before_launch(Launch &) {}
void after_launch(const CommandPointer &) {}
void after_waiting() {}

} // namespace bcl
