// Arrays from and to files. csv.cpp, npy.cpp and png.cpp know the formats.
#include "internal.hpp"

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

static void require_format(const std::string &path, Fault fault, int line)
{
    std::string ending = extension(path);
    if (ending != ".npy" && ending != ".csv" && ending != ".txt" && ending != ".tsv" &&
        ending != ".png")
        fail(fault, fault == Fault::Usage ? "usage" : "bad-input", line,
             phrase("%s does not end in .csv, .tsv, .txt, .npy or .png, so its format is unknown.",
                    quoted(path)));
}

void require_known_format(const std::string &path)
{
    require_format(path, Fault::Usage, 0);
}

std::string nearby_file(const std::string &path, int line)
{
    if (path.find_first_of("\\:") != std::string::npos || path[0] == '/' ||
        ("/" + path).find("/../") != std::string::npos)
        fail(Fault::Program, "bad-input", line,
             phrase("%s is outside the project's folder. Only --in and --out reach such files.",
                    quoted(path)));
    require_format(path, Fault::Program, line);
    return in_folder(path);
}

// The lanes of vectors are a last axis. In text, they stand side by side in a row.
static void fit_lanes(const Request &request, Table &table)
{
    std::vector<long long> &sizes = table.sizes;
    if (int(sizes.size()) == request.rank + 1 && sizes.back() == request.lanes)
        sizes.pop_back();
    else if (int(sizes.size()) == request.rank && sizes.back() % request.lanes == 0)
        sizes.back() /= request.lanes;
    else
        request.refuse(phrase("its rows do not hold whole vectors of %s numbers", request.lanes));
    if (request.lanes != 3)
        return;
    // Three lanes take the room of four.
    size_t packed = 3 * info(request.element).size;
    std::vector<char> padded(table.bytes.size() / 3 * 4);
    for (size_t i = 0; i < table.bytes.size() / packed; i++)
        std::memcpy(&padded[i * packed / 3 * 4], &table.bytes[i * packed], packed);
    table.bytes = std::move(padded);
}

// A list may be given as one row or one column.
static void fit_rank(const Request &request, std::vector<long long> &sizes)
{
    bool is_line = sizes.size() == 2 && (sizes[0] <= 1 || sizes[1] <= 1);
    if (request.rank == 1 && (sizes.empty() || is_line))
        sizes = {is_line ? sizes[0] * sizes[1] : 1};
    if (int(sizes.size()) == request.rank)
        return;
    if (request.rank == 1 && sizes.size() == 2)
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
    if (request.lanes > 1)
        fit_lanes(request, table);
    fit_rank(request, table.sizes);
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
    bool ok = file != nullptr;
    if (ok) {
        if (!png.empty())
            std::fwrite(png.data(), 1, png.size(), file);
        else if (extension(path) == ".npy")
            write_npy(array, file);
        else
            write_csv(array, file, extension(path) == ".tsv" ? '\t' : ',');
        ok = !std::ferror(file);
        ok = std::fclose(file) == 0 && ok;
    }
    if (!ok)
        fail_to_save(array.name(), path, line);
}

void save(ArrayBase &array, Words file, int line)
{
    save_array(array, nearby_file(file.text, line), line);
}

} // namespace bcl
