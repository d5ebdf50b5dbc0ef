// Packed, each file is a line with its length and path, and then its bytes.
#include "launcher.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace bcl
{

namespace fs = std::filesystem;

static const fs::path &cache_folder()
{
    static const fs::path folder = fs::temp_directory_path() / "driver";
    return folder;
}

void confine_driver_cache()
{
    setenv("XDG_CACHE_HOME", cache_folder().c_str(), 1);
    setenv("POCL_CACHE_DIR", cache_folder().c_str(), 1);
    setenv("CUDA_CACHE_PATH", (cache_folder() / "nvidia").c_str(), 1);
}

std::string pack_driver_cache()
{
    // In order, so that equal folders give equal texts.
    std::set<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(cache_folder(), error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->is_regular_file(error) &&
            entry->path().filename().string().rfind("temp", 0) != 0)
            files.insert(entry->path());
    }
    std::string packed;
    for (const fs::path &path : files) {
        std::ostringstream contents;
        contents << std::ifstream(path, std::ios::binary).rdbuf();
        packed += std::to_string(contents.str().size()) + " " +
                  path.lexically_relative(cache_folder()).string() + "\n" + contents.str();
    }
    return packed;
}

void unpack_driver_cache(const std::string &packed)
{
    std::istringstream in(packed);
    size_t length = 0;
    for (std::string name; in >> length && std::getline(in.ignore(), name);) {
        if (length > packed.size() || name[0] == '/' || name.find("..") != std::string::npos)
            return;
        std::string contents(length, '\0');
        fs::path path = cache_folder() / name;
        std::error_code ignored;
        fs::create_directories(path.parent_path(), ignored);
        if (in.read(contents.data(), std::streamsize(length)))
            std::ofstream(path, std::ios::binary) << contents;
    }
}

} // namespace bcl
