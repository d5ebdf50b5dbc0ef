// An export's files. blockcl's own runs have another version.
#include "data.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <unistd.h>

namespace bcl
{

namespace
{

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(FILE *file) const { std::fclose(file); }
};
using OwnedFile = std::unique_ptr<FILE, FileCloser>;

bool read_file(const std::string &path, std::string &contents)
{
    OwnedFile file(std::fopen(path.c_str(), "rb"));
    char chunk[64 * 1024];
    while (file && !std::feof(file.get()) && !std::ferror(file.get()))
        contents.append(chunk, std::fread(chunk, 1, sizeof chunk, file.get()));
    return file && !std::ferror(file.get());
}

bool seek(FILE *file, size_t offset)
{
#ifdef _WIN32 // where off_t has 32 bits
    return _fseeki64(file, static_cast<long long>(offset), SEEK_SET) == 0;
#else
    return fseeko(file, off_t(offset), SEEK_SET) == 0;
#endif
}

// A new file beside an old one, which takes the old one's name once it is whole. What is no plain
// file, such as a pipe, is written in place.
class Draft
{
public:
    explicit Draft(const std::string &path) : path_(path)
    {
        constexpr int most_links = 40;
        old_ = fs::status(path_, error_);
        if (fs::exists(old_) && !fs::is_regular_file(old_))
            return;
        for (int links = 0; links < most_links && fs::is_symlink(path_, error_); links++)
            path_ = path_.parent_path() / fs::read_symlink(path_, error_);
        draft_ = path_.parent_path() / ".blockcl-draft-";
    }
    Draft(const Draft &) = delete;
    Draft &operator=(const Draft &) = delete;
    ~Draft()
    {
        int reason = errno;
        file_.reset();
        if (is_on_disk_)
            fs::remove(draft_, error_);
        errno = reason;
    }

    bool is_in_place() const { return draft_.empty(); }

    FILE *open()
    {
        if (is_in_place()) {
            file_.reset(std::fopen(path_.string().c_str(), "wb"));
            return file_.get();
        }
        // Renaming would get past the old file's own protection.
        if (fs::exists(old_) && access(path_.string().c_str(), W_OK) != 0)
            return nullptr;
        const std::string lead = draft_.string() + std::to_string(getpid()) + "-";
        for (int serial = 0; !file_ && (serial == 0 || errno == EEXIST); serial++) {
            draft_ = lead + std::to_string(serial);
            file_.reset(std::fopen(draft_.string().c_str(), "wbx")); // only if there is none
        }
        is_on_disk_ = bool(file_);
        if (file_ && fs::exists(old_))
            fs::permissions(draft_, old_.permissions() & fs::perms::all, error_);
        return file_.get();
    }

    bool commit()
    {
        if (std::fflush(file_.get()) != 0 || std::ferror(file_.get()))
            return false;
#ifndef _WIN32
        if (fs::is_regular_file(old_) && fsync(fileno(file_.get())) != 0)
            return false;
#endif
        if (std::fclose(file_.release()) != 0)
            return false;
        if (is_in_place())
            return true;
        fs::rename(draft_, path_, error_);
        errno = error_.default_error_condition().value();
        is_on_disk_ = bool(error_);
        return !error_;
    }

private:
    fs::path path_, draft_;
    fs::file_status old_;
    std::error_code error_;
    OwnedFile file_;
    bool is_on_disk_ = false;
};

} // namespace

bool open_file(const std::string &path, Source &source)
{
    std::error_code is_no_plain_file;
    source.size = size_t(fs::file_size(path, is_no_plain_file));
    if (is_no_plain_file) {
        std::string contents;
        if (!read_file(path, contents))
            return false;
        source = source_in_memory(std::move(contents));
        return true;
    }
    std::shared_ptr<FILE> file = OwnedFile(std::fopen(path.c_str(), "rb"));
    auto position = std::make_shared<size_t>(0);
    source.read = [file, position](size_t offset, char *target, size_t count) {
        if (offset != *position && !seek(file.get(), offset))
            return size_t(0);
        count = std::fread(target, 1, count, file.get());
        *position = offset + count;
        return count;
    };
    return bool(file);
}

bool write_file(const std::string &path, const std::function<void(FILE *)> &write)
{
    Draft draft(path);
    FILE *file = draft.open();
    if (file)
        write(file);
    return file && draft.commit();
}

// Opening a pipe would end its reader's wait.
bool can_write_file(const std::string &path)
{
    Draft draft(path);
    return draft.is_in_place() || draft.open();
}

} // namespace bcl
