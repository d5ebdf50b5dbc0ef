// In place of core/system.cpp. A sandbox has none of the user's files, so blockcl reads and
// writes them.
#include "launcher.hpp"

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <unistd.h>

namespace bcl
{

static bool request(const char *event, std::string_view text)
{
    std::string nothing;
    return ask(event, text, nothing);
}

bool read_file(const std::string &path, std::string &contents)
{
    return ask("read", path, contents);
}

static ssize_t write_part(void *, const char *bytes, size_t length)
{
    constexpr size_t part = 1 << 20;
    for (size_t at = 0; at < length; at += part)
        send_event("write", {bytes + at, min(part, length - at)});
    return ssize_t(length);
}

static int save_parts(void *cookie)
{
    std::unique_ptr<std::string> path(static_cast<std::string *>(cookie));
    return request("save", *path) ? 0 : EOF;
}

FILE *create_file(const std::string &path)
{
    // A candidate may be wrong, so it must not replace the user's files.
    if (is_benchmark)
        return std::fopen("/dev/null", "w");
    return fopencookie(new std::string(path), "w", {nullptr, write_part, nullptr, save_parts});
}

bool can_create_file(const std::string &path)
{
    return request("may-save", path);
}

std::string job_file(const char *name)
{
    // The program may start in another folder.
    static const std::filesystem::path folder = std::filesystem::current_path();
    std::ifstream file(folder / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string kernel_source(int)
{
    static const std::string source = job_file("kernel.cl");
    return source;
}

std::string file_beside_kernels(const char *name)
{
    return job_file(name);
}

bool wants_bare_kernels()
{
    return !is_checked;
}

size_t declared_local_bytes(const char *kernel)
{
    const std::string list = variable("BLOCKCL_LOCAL_BYTES");
    const std::string key = std::string(" ") + kernel + "=";
    size_t at = list.find(key);
    return at == std::string::npos ? 0 : std::strtoull(&list[at + key.size()], nullptr, 10);
}

size_t memory_limit()
{
    const char *bytes = std::getenv("BLOCKCL_MEMORY_LIMIT");
    return bytes ? std::strtoull(bytes, nullptr, 10) : SIZE_MAX;
}

size_t spare_memory()
{
    size_t all_pages = 0;
    size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    return memory_limit() - min(memory_limit(), resident_pages * size_t(getpagesize()));
}

bool prints_to_terminal()
{
    return std::getenv("BLOCKCL_TERMINAL");
}

} // namespace bcl
