// Arrays from and to files. csv.cpp, npy.cpp and png.cpp know the formats.
#include "data.hpp"

#include <cerrno>
#include <cstring>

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

static std::string extension(const std::string &path)
{
    size_t dot = path.find_last_of("./");
    return dot != std::string::npos && path[dot] == '.' ? lower_case(path.substr(dot)) : "";
}

void require_known_format(const std::string &path, Fault fault, int line)
{
    std::string ending = extension(path);
    if (ending != ".npy" && ending != ".csv" && ending != ".txt" && ending != ".tsv" &&
        ending != ".png")
        fail(fault, fault == Fault::Usage ? "usage" : "bad-input", line,
             phrase("%s does not end in .csv, .tsv, .txt, .npy or .png, so its format is unknown.",
                    quoted(path)));
}

std::string nearby_file(const std::string &path, int line)
{
    if (path.find_first_of("\\:") != std::string::npos || path[0] == '/' ||
        ("/" + path).find("/../") != std::string::npos)
        fail(Fault::Program, "bad-input", line,
             phrase("%s is outside the project's folder. Only --in and --out reach such files.",
                    quoted(path)));
    require_known_format(path, Fault::Program, line);
    return in_folder(path);
}

// The numbers of a vector or a record are a last axis. In text, they stand side by side in a row.
static void fit_lanes(const Request &request, std::vector<long long> &sizes)
{
    // A list of vectors may be one row or one column of all their lanes.
    bool is_line = request.rank == 1 && !request.wants_records() && sizes.size() == 2 &&
                   (sizes[0] <= 1 || sizes[1] <= 1);
    if (is_line)
        sizes = {sizes[0] * sizes[1]};
    if (int(sizes.size()) == request.rank + 1 && sizes.back() == request.lanes())
        sizes.pop_back();
    else if ((int(sizes.size()) == request.rank || (request.is_flat && !sizes.empty())) &&
             sizes.back() % request.lanes() == 0)
        sizes.back() /= request.lanes();
    else if (!sizes.empty() && sizes[0] == 0 && request.rank == 1)
        sizes = {0};
    else
        request.refuse(phrase(request.wants_records()
                                  ? "its rows do not match the record, which has %s number(s)"
                                  : "its rows do not hold whole vectors of %s numbers",
                              request.lanes()));
}

// Records have gaps between their fields, and three lanes take the room of four.
static void add_padding(const Layout &layout, std::vector<char> &bytes)
{
    size_t packed = packed_size(layout);
    if (packed == 0 || packed == layout.size)
        return;
    std::vector<char> padded(bytes.size() / packed * layout.size);
    const char *from = bytes.data();
    for (size_t start = 0; start < padded.size(); start += layout.size) {
        for (const Layout::Number &number : layout.numbers) {
            std::memcpy(&padded[start + number.offset], from, info(number.element).size);
            from += info(number.element).size;
        }
    }
    bytes = std::move(padded);
}

// A list may be given as one row or one column.
static void fit_rank(const Request &request, std::vector<long long> &sizes)
{
    bool is_line = sizes.size() == 2 && (sizes[0] <= 1 || sizes[1] <= 1);
    if (request.rank == 1 && (sizes.empty() || is_line || request.is_flat))
        sizes = {count_elements(sizes)};
    if (int(sizes.size()) == request.rank)
        return;
    if (request.rank == 1 && sizes.size() == 2 && !request.wants_records())
        request.refuse(phrase(
            sizes[1] == 2 ? "it has %s rows of %s numbers, but a list needs one row or one column "
                            "(if the commas are decimal commas, make them points)"
                          : "it has %s rows of %s numbers, but a list needs one row or one column",
            sizes[0], sizes[1]));
    request.refuse(phrase(request.rank == 3
                              ? "it has %s dimension(s), but the array has %s; use a .npy file"
                              : "it has %s dimension(s), but the array has %s",
                          sizes.size(), request.rank));
}

Table load_table(const Request &request)
{
    std::string contents;
    if (!read_file(request.path, contents))
        request.refuse(phrase(std::strerror(errno)));
    std::string ending = extension(request.path);
    Table table = ending == ".npy"   ? parse_npy(request, contents)
                  : ending == ".png" ? parse_png(request, contents)
                                     : parse_csv(request, std::move(contents));
    if (request.lanes() > 1 && !table.counts_records)
        fit_lanes(request, table.sizes);
    if (!request.keeps_axes)
        fit_rank(request, table.sizes);
    add_padding(request.layout, table.bytes);
    return table;
}

[[noreturn]] static void fail_to_save(const std::string &array, const std::string &path, int line)
{
    Phrase reason = phrase(std::strerror(errno));
    fail(Fault::Program, "write-failed", line,
         phrase("Cannot save %s to %s: %s.", quoted(array), without_lead(path), reason));
}

void require_writable(const std::string &array, const std::string &path)
{
    if (!can_create_file(path))
        fail_to_save(array, path, 0);
}

void save_array(ArrayBase &array, const std::string &path, int line)
{
    // Whatever can fail comes before the file is emptied.
    array.on_host(false);
    std::string png = extension(path) == ".png" ? encode_png(paint(array, 1, line), line) : "";
    FILE *file = create_file(path);
    if (!file)
        fail_to_save(array.name(), path, line);
    if (!png.empty())
        std::fwrite(png.data(), 1, png.size(), file);
    else if (extension(path) == ".npy")
        write_npy(array, file);
    else
        write_csv(array, file, extension(path) == ".tsv" ? '\t' : ',');
    bool has_failed = std::ferror(file);
    if (std::fclose(file) != 0 || has_failed)
        fail_to_save(array.name(), path, line);
}

void save(ArrayBase &array, Words file, int line)
{
    save_array(array, nearby_file(file.text, line), line);
}

} // namespace bcl
