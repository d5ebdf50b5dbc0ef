// NumPy's .npz files, which are zip archives of .npy files, through libzip if the program is built
// with it.
#include "data.hpp"

#ifdef BLOCKCL_ZIP
#include <zip.h>
#endif

namespace bcl
{

#ifdef BLOCKCL_ZIP

namespace
{

class NpzArchive
{
public:
    NpzArchive(const Request &request, Source source)
        : request_(request), source_(std::move(source))
    {
    }

    // Returns the member's size.
    size_t open_member()
    {
        zip_source_t *bytes = zip_source_function_create(serve, this, &error_);
        archive_.reset(bytes ? zip_open_from_source(bytes, ZIP_RDONLY, &error_) : nullptr);
        if (!archive_) {
            zip_source_free(bytes);
            refuse(&error_);
        }
        zip_uint64_t index = find_member();
        zip_stat_t status;
        member_.reset(zip_fopen_index(archive_.get(), index, 0));
        if (!member_ || zip_stat_index(archive_.get(), index, 0, &status) != 0)
            refuse(zip_get_error(archive_.get()));
        return unread_ = status.size;
    }

    size_t read_member(char *target, size_t count)
    {
        // libzip hands zlib a count of 32 bits.
        constexpr size_t most = size_t(1) << 24;
        size_t done = 0;
        for (size_t taken = 1; done < count && taken > 0; done += taken)
            taken = read_some(target + done, min(count - done, most));
        unread_ -= min(unread_, done);
        // The checksum is tested by a read that finds the end.
        char beyond = 0;
        if (unread_ == 0)
            read_some(&beyond, 1);
        return done;
    }

private:
    [[noreturn]] void refuse(zip_error_t *error) const
    {
        // Without the list at its end, an archive is taken for none.
        bool is_cut_off = zip_error_code_zip(error) == ZIP_ER_NOZIP;
        std::string reason = zip_error_strerror(error);
        request_.refuse(phrase("it is not a whole .npz file (%s)",
                               is_cut_off ? phrase("it is cut off") : verbatim(reason)));
    }

    size_t read_some(char *target, size_t count)
    {
        zip_int64_t taken = zip_fread(member_.get(), target, count);
        if (taken < 0)
            refuse(zip_file_get_error(member_.get()));
        return size_t(taken);
    }

    zip_uint64_t find_member() const
    {
        constexpr size_t most_listed = 200;
        const std::string ending = ".npy";
        std::vector<zip_uint64_t> members;
        std::string names;
        zip_int64_t named = -1;
        auto count = zip_uint64_t(zip_get_num_entries(archive_.get(), 0));
        for (zip_uint64_t index = 0; index < count; index++) {
            const char *found = zip_get_name(archive_.get(), index, 0);
            std::string name = found ? found : "";
            if (named < 0 && name == request_.array + ending)
                named = zip_int64_t(index);
            size_t stem = name.size() - min(name.size(), ending.size());
            if (name.substr(stem) != ending)
                continue;
            members.push_back(index);
            if (request_.on_member)
                request_.on_member(name.substr(0, stem));
            if (names.size() < most_listed)
                names +=
                    (names.empty() ? "" : ", ") + quoted(name.substr(0, min(stem, most_listed)));
        }
        if (named >= 0)
            return zip_uint64_t(named);
        if (members.empty())
            request_.refuse(phrase("it holds no array"));
        if (members.size() > 1)
            request_.refuse(phrase("it holds %s arrays (%s), and none is called %s", members.size(),
                                   names, quoted(request_.array)));
        return members[0];
    }

    // How libzip reads the archive.
    static zip_int64_t serve(void *self, void *data, zip_uint64_t length, zip_source_cmd_t command)
    {
        auto &archive = *static_cast<NpzArchive *>(self);
        size_t &position = archive.position_;
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_READ:
            length = archive.source_.read(position, static_cast<char *>(data), length);
            position += length;
            return zip_int64_t(length);
        case ZIP_SOURCE_SEEK: {
            zip_int64_t offset = zip_source_seek_compute_offset(position, archive.source_.size,
                                                                data, length, &archive.error_);
            position = offset < 0 ? position : size_t(offset);
            return offset < 0 ? -1 : 0;
        }
        case ZIP_SOURCE_TELL:
            return zip_int64_t(position);
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t *>(data)->size = archive.source_.size;
            static_cast<zip_stat_t *>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_ERROR:
            return zip_error_to_data(&archive.error_, data, length);
        default:
            return 0;
        }
    }

    struct ZipError : zip_error_t {
        ZipError() { zip_error_init(this); }
        ~ZipError() { zip_error_fini(this); }
    };

    const Request &request_;
    Source source_;
    size_t position_ = 0;
    size_t unread_ = 0; // of the member
    ZipError error_;
    std::unique_ptr<zip_t, void (*)(zip_t *)> archive_{nullptr, zip_discard};
    std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> member_{nullptr, zip_fclose};
};

} // namespace

Table parse_npz(const Request &request, const Source &source)
{
    auto archive = std::make_shared<NpzArchive>(request, source);
    return parse_npy(request,
                     {archive->open_member(), [archive](size_t, char *target, size_t count) {
                          return archive->read_member(target, count);
                      }});
}

#else

Table parse_npz(const Request &request, const Source &)
{
    fail_without_library("libzip", ".npz", request.line);
}

#endif

} // namespace bcl
