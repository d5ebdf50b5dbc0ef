// Arrays from and to files. Each format has a file of its own.
#include "data.hpp"
#include "data_formats.h"

#include <cerrno>
#include <cstdint>
#include <cstring>
#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bcl
{

// Under blockcl, a path may start with a made-up folder, from "<" to ">/".
static std::string without_lead(const std::string &path)
{
    size_t mark = path.find(">/");
    return path[0] == '<' && mark != std::string::npos ? path.substr(mark + 2) : path;
}

std::string Request::shown_path() const
{
    return without_lead(path);
}

void Request::refuse(const Phrase &problem) const
{
    fail(Fault::Program, "bad-input", line,
         phrase("Cannot read %s from %s: %s.", quoted(array), shown_path(), problem));
}

void require_known_format(const std::string &path, FileUse use, Fault fault, int line)
{
    const data_format *format = data_format_of(path.c_str());
    if (!format || (use == FileUse::Write && !format->is_written))
        fail(fault, fault == Fault::Usage ? "usage" : "bad-input", line,
             phrase(format ? "%s is in a format that is only read. Save as .csv, .tsv, .txt, .npy "
                             "or .png."
                    : use == FileUse::Write
                        ? "%s does not end in .csv, .tsv, .txt, .npy or .png, so its format is "
                          "unknown."
                        : "%s does not end in .csv, .tsv, .txt, .npy, .npz, .png, .jpg or .jpeg, "
                          "so its format is unknown.",
                    quoted(without_lead(path))));
}

std::string nearby_file(const std::string &path, FileUse use, int line)
{
    if (path.find_first_of("\\:") != std::string::npos || path[0] == '/' ||
        ("/" + path).find("/../") != std::string::npos)
        fail(Fault::Program, "bad-input", line,
             phrase("%s is outside the project's folder. Only --in and --out reach such files.",
                    quoted(path)));
    require_known_format(path, use, Fault::Program, line);
    return in_folder(path);
}

void fail_without_library(const char *library, const char *ending, int line)
{
    fail(Fault::Machine, "no-feature", line,
         phrase("This program was built without %s, so it has no %s files. Use .npy, or install "
                "that library and pkg-config and run `make clean && make`.",
                library, ending));
}

void expect_to_fill([[maybe_unused]] void *memory, [[maybe_unused]] size_t bytes)
{
#ifdef MADV_HUGEPAGE
    constexpr size_t large_page = size_t(2) << 20;
    size_t gap = -reinterpret_cast<uintptr_t>(memory) % large_page;
    if (bytes >= gap + large_page)
        madvise(static_cast<char *>(memory) + gap, (bytes - gap) / large_page * large_page,
                MADV_HUGEPAGE);
#endif
}

Source source_in_memory(std::string bytes)
{
    auto owned = std::make_shared<std::string>(std::move(bytes));
    return {owned->size(), [owned](size_t offset, char *target, size_t count) {
                return owned->copy(target, count, min(offset, owned->size()));
            }};
}

static std::string first_bytes(const Request &request, const Source &source, size_t count)
{
    std::string bytes;
    bytes.reserve(count);
    expect_to_fill(bytes.data(), count);
    bytes.resize(count);
    if (source.read(0, bytes.data(), count) != count)
        request.refuse(phrase("it changed or failed while it was being read"));
    return bytes;
}

// Within a family, the contents decide: the web is full of JPEG files that are called .png.
Table load_table(const Request &request)
{
    data_family family = data_format_of(request.path.c_str())->family;
    if (request.columns && family != DATA_TEXT)
        request.refuse(phrase("only a text file has columns for --columns to pick"));
    Source source;
    if (!open_file(request.path, source))
        request.refuse(phrase(std::strerror(errno)));
    if (family == DATA_TEXT)
        return parse_csv(request, first_bytes(request, source, source.size));
    std::string start = first_bytes(request, source, min(source.size, size_t(2)));
    if (family == DATA_NUMPY)
        return start == "PK" ? parse_npz(request, source) : parse_npy(request, source);
    bool is_called_png = data_format_of(request.path.c_str())->ending == std::string(".png");
    bool is_png = start == "\x89P" || (is_called_png && start != "\xFF\xD8");
    return is_png ? parse_png(request, source)
                  : parse_jpeg(request, first_bytes(request, source, source.size));
}

[[noreturn]] static void fail_to_save(const std::string &array, const std::string &path, int line)
{
    if (errno == EEXIST)
        fail(Fault::Program, "file-exists", line,
             phrase("Cannot save %s to %s: blockcl did not write that file, or it has been changed "
                    "since. Save under another name, or replace it with --force.",
                    quoted(array), without_lead(path)));
    Phrase reason = phrase(std::strerror(errno));
    fail(Fault::Program, "write-failed", line,
         phrase("Cannot save %s to %s: %s.", quoted(array), without_lead(path), reason));
}

void require_writable(const std::string &array, const std::string &path)
{
    if (!can_write_file(path))
        fail_to_save(array, path, 0);
}

void save_array(ArrayBase &array, const std::string &path, int line)
{
    // Whatever can end the program comes before there is a draft to leave behind.
    array.on_host(false);
    const data_format &format = *data_format_of(path.c_str());
    std::string png = format.family == DATA_PICTURE ? encode_png(paint(array, 1, line), line) : "";
    auto write = [&](FILE *file) {
        if (format.family == DATA_PICTURE)
            std::fwrite(png.data(), 1, png.size(), file);
        else if (format.family == DATA_NUMPY)
            write_npy(array, file);
        else
            write_csv(array, file, format.ending == std::string(".tsv") ? '\t' : ',');
    };
    if (!write_file(path, write))
        fail_to_save(array.name(), path, line);
    if (format.family == DATA_PICTURE)
        note_painted_range(array, without_lead(path));
}

void save(ArrayBase &array, Words file, int line)
{
    save_array(array, nearby_file(file.text, FileUse::Write, line), line);
}

} // namespace bcl
