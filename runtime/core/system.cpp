// Files, and what the program says beside its output.
#include "data.hpp"

#include <cerrno>
#include <cstdlib>
#include <unistd.h>

namespace bcl
{

bool read_file(const std::string &path, std::string &contents)
{
    FILE *file = std::fopen(path.c_str(), "rb");
    if (!file)
        return false;
    char chunk[64 * 1024];
    while (!std::feof(file) && !std::ferror(file))
        contents.append(chunk, std::fread(chunk, 1, sizeof chunk, file));
    bool ok = !std::ferror(file);
    std::fclose(file);
    return ok;
}

FILE *create_file(const std::string &path)
{
    return std::fopen(path.c_str(), "wb");
}

bool can_create_file(const std::string &path)
{
    // "x" makes the file only if there is none.
    FILE *file = std::fopen(path.c_str(), "wbx");
    if (!file)
        return errno == EEXIST;
    std::fclose(file);
    std::remove(path.c_str());
    return true;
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
    std::string contents;
    return read_file(beside_program(name), contents) ? contents : "";
}

std::string kernel_source(int line)
{
    std::string path = beside_program("kernel.cl");
    std::string source;
    if (!read_file(path, source))
        fail(Fault::Program, "build-failed", line,
             phrase("Cannot read %s. Keep it beside the program.", path));
    return source;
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

void report_build_log(const std::string &log)
{
    if (!log.empty())
        std::fprintf(stderr, "Build log of kernel.cl:\n%s\n", log.c_str());
}

bool supply_input(const char *, const Shape &, Table &)
{
    return false;
}

} // namespace bcl
