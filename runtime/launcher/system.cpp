// In place of core/system.cpp. A sandbox has none of the user's files, so blockcl reads and
// writes them.
#include "data.hpp"
#include "launcher.hpp"

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <mutex>
#include <unistd.h>

namespace bcl
{

static bool request(const char *event, std::string_view text)
{
    std::string nothing;
    return ask(event, text, nothing);
}

// blockcl keeps one file open for a job, and rounds on several cores may each want one.
static std::mutex using_file;

namespace
{

class RemoteFile
{
public:
    size_t read(size_t offset, char *target, size_t count)
    {
        // A library reads a few kilobytes at a time, and each question takes two task switches.
        constexpr size_t ahead = size_t(1) << 21;
        if (count >= ahead / 4)
            return fetch(offset, target, count);
        if (offset < start_ || offset + count > start_ + ahead_.size()) {
            start_ = offset;
            ahead_.resize(ahead);
            ahead_.resize(fetch(offset, ahead_.data(), ahead));
        }
        return ahead_.copy(target, count, offset - start_);
    }

private:
    static size_t fetch(size_t offset, char *target, size_t count)
    {
        return ask_into("read-part", bytes_of(std::vector<uint64_t>{offset, count}), target);
    }

    std::lock_guard<std::mutex> lock_{using_file};
    size_t start_ = 0;
    std::string ahead_;
};

} // namespace

// The answer is the file's size. For a pipe that is negative, and all its contents follow.
bool open_file(const std::string &path, Source &source)
{
    auto file = std::make_shared<RemoteFile>();
    std::string answer;
    if (!ask("read", path, answer))
        return false;
    int64_t size = 0;
    answer.erase(0, answer.copy(reinterpret_cast<char *>(&size), sizeof size));
    auto read = [file](size_t offset, char *target, size_t count) {
        return file->read(offset, target, count);
    };
    source = size < 0 ? source_in_memory(std::move(answer)) : Source{size_t(size), read};
    return true;
}

static ssize_t write_part(void *, const char *bytes, size_t length)
{
    constexpr size_t part = 1 << 20;
    for (size_t at = 0; at < length; at += part)
        send_event("write", {bytes + at, min(part, length - at)});
    return ssize_t(length);
}

bool write_file(const std::string &path, const std::function<void(FILE *)> &write)
{
    // A candidate may be wrong, so it must not replace the user's files.
    if (is_benchmark)
        return true;
    std::lock_guard lock(using_file);
    FILE *file = fopencookie(nullptr, "w", {nullptr, write_part, nullptr, nullptr});
    if (!file)
        return false;
    write(file);
    std::fclose(file);
    return request("save", path);
}

bool can_write_file(const std::string &path)
{
    return request("may-save", path);
}

void report_note(const std::string &text)
{
    std::fprintf(stderr, "note: %s\n", text.c_str());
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

const char *declared_local_bytes()
{
    const char *list = std::getenv("BLOCKCL_LOCAL_BYTES");
    return list ? list : "";
}

size_t memory_limit()
{
    const char *bytes = std::getenv("BLOCKCL_MEMORY_LIMIT");
    return bytes ? std::strtoull(bytes, nullptr, 10) : SIZE_MAX;
}

// A benchmark keeps buffers after their arrays have ended.
bool is_short_of_memory_for(size_t bytes)
{
    static const size_t large = memory_limit() / 8;
    return bytes > large && !is_benchmark;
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
