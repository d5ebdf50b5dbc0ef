// Arrays from and to files. csv.cpp and npy.cpp know the formats.
#include "internal.hpp"

#include <cerrno>
#include <cstring>

namespace bcl
{

void Request::refuse(const std::string &problem) const
{
    fail(Fault::Program, "bad-input", line,
         "Cannot read \"" + std::string(array) + "\" from " + path + ": " + problem + ".");
}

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

static std::string extension(const std::string &path)
{
    size_t dot = path.find_last_of("./");
    return dot != std::string::npos && path[dot] == '.' ? lower_case(path.substr(dot)) : "";
}

void require_known_format(const std::string &path)
{
    std::string ending = extension(path);
    if (ending != ".npy" && ending != ".csv" && ending != ".txt" && ending != ".tsv")
        fail(Fault::Usage, "usage", 0,
             "\"" + path +
                 "\" does not end in .csv, .tsv, .txt or .npy, so its format is unknown.");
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
        request.refuse(
            "it has " + std::to_string(sizes[0]) + " rows of " + std::to_string(sizes[1]) +
            " numbers, but a list needs one row or one column" +
            (sizes[1] == 2 ? " (if the commas are decimal commas, make them points)" : ""));
    request.refuse("it has " + std::to_string(sizes.size()) + " dimension(s), but the array has " +
                   std::to_string(request.rank) + (request.rank == 3 ? "; use a .npy file" : ""));
}

Table load_table(const Request &request)
{
    std::string contents;
    if (!read_file(request.path, contents))
        request.refuse(std::strerror(errno));
    Table table = extension(request.path) == ".npy" ? parse_npy(request, contents)
                                                    : parse_csv(request, std::move(contents));
    fit_rank(request, table.sizes);
    return table;
}

[[noreturn]] static void fail_to_save(const std::string &array, const std::string &path)
{
    std::string reason = std::strerror(errno);
    fail(Fault::Program, "write-failed", 0,
         "Cannot save \"" + array + "\" to " + path + ": " + reason + ".");
}

void require_writable(const std::string &array, const std::string &path)
{
    // "x" makes the file only if there is none, so an old one is left as it is.
    if (FILE *file = std::fopen(path.c_str(), "wbx")) {
        std::fclose(file);
        std::remove(path.c_str());
    } else if (errno != EEXIST) {
        fail_to_save(array, path);
    }
}

void save_array(ArrayBase &array, const std::string &path)
{
    array.on_host(false); // before the file is emptied, in case the device fails
    FILE *file = std::fopen(path.c_str(), "wb");
    bool ok = file != nullptr;
    if (ok) {
        if (extension(path) == ".npy")
            write_npy(array, file);
        else
            write_csv(array, file, extension(path) == ".tsv" ? '\t' : ',');
        ok = !std::ferror(file);
        ok = std::fclose(file) == 0 && ok;
    }
    if (!ok)
        fail_to_save(array.name(), path);
}

} // namespace bcl
