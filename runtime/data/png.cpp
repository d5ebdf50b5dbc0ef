// PNG files, through libpng if the program is built with it.
#include "pixels.hpp"

#ifdef BLOCKCL_PNG
#include <csetjmp>
#include <png.h>
#endif

namespace bcl
{

#ifdef BLOCKCL_PNG

namespace
{

// Deflate packs at most this many bytes into one.
constexpr size_t max_png_packing = 1032;
constexpr size_t png_read_bytes = 1 << 16;

// The numbers that the file stores. libpng's simpler interface would correct their gamma, and has
// 16 bits only for linear light.
class PngReader
{
public:
    PngReader(const Request &request, Source source) : request_(request), source_(std::move(source))
    {
    }
    PngReader(const PngReader &) = delete;
    PngReader &operator=(const PngReader &) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    PixelFormat read_header()
    {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, give_up,
                                      [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        if (!info_)
            throw std::bad_alloc();
        attempt([&] {
            png_set_read_fn(png_, this, take);
            // Text and colour profiles are passed over, and so never unpacked.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_compression_buffer_size(png_, png_read_bytes);
#ifdef PNG_IGNORE_ADLER32
            // Each chunk has a checksum already.
            png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
            png_read_info(png_, info_);
        });
        rows_ = png_get_image_height(png_, info_);
        size_t columns = png_get_image_width(png_, info_);
        size_t pixel_bits = png_get_channels(png_, info_) * png_get_bit_depth(png_, info_);
        require_picture_size(request_, rows_, columns,
                             source_.size * max_png_packing * 8 / pixel_bits);
        attempt([&] {
            png_set_expand(png_); // palettes, fewer than 8 bits, and a transparent colour
            passes_ = size_t(png_set_interlace_handling(png_));
            png_read_update_info(png_, info_);
        });
        return {rows_, columns, png_get_channels(png_, info_),
                size_t(png_get_bit_depth(png_, info_) / 8), 1};
    }

    // No row of an interlaced picture is whole before the last pass.
    const unsigned char *next_row()
    {
        size_t row_bytes = png_get_rowbytes(png_, info_);
        if (passes_ > 1 && rows_given_ > 0)
            return &samples_[rows_given_++ * row_bytes];
        size_t held = passes_ > 1 ? rows_ : 1;
        samples_.resize(held * row_bytes);
        attempt([&] {
            for (size_t row = 0; row < held * passes_; row++)
                png_read_row(png_, &samples_[row % held * row_bytes], nullptr);
        });
        rows_given_++;
        return samples_.data();
    }

private:
    // libpng's errors must not return, and no exception may pass through it. So they jump back
    // here, past `calls`, which must own nothing.
    template <class Calls> void attempt(Calls calls)
    {
        if (setjmp(png_jmpbuf(png_)) == 0) // NOLINT(cert-err52-cpp)
            return calls();
        request_.refuse(phrase("it is not a whole PNG file (%s)", reason_));
    }

    static void take(png_structp png, png_bytep bytes, size_t count)
    {
        auto &reader = *static_cast<PngReader *>(png_get_io_ptr(png));
        if (reader.source_.read(reader.offset_, reinterpret_cast<char *>(bytes), count) != count)
            png_error(png, "read beyond end of data");
        reader.offset_ += count;
    }

    static void give_up(png_structp png, png_const_charp reason)
    {
        auto &reader = *static_cast<PngReader *>(png_get_error_ptr(png));
        std::snprintf(reader.reason_, sizeof reader.reason_, "%s", reason);
        png_longjmp(png, 1);
    }

    const Request &request_;
    const Source source_;
    size_t offset_ = 0;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    char reason_[200] = {};
    size_t rows_ = 0, passes_ = 1, rows_given_ = 0;
    std::vector<unsigned char> samples_;
};

} // namespace

Table parse_png(const Request &request, const Source &source)
{
    require_picture_array(request);
    auto reader = std::make_shared<PngReader>(request, source);
    return picture_table(request, reader->read_header(), [reader] { return reader->next_row(); });
}

std::string encode_png(const Picture &picture, int line)
{
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = png_uint_32(picture.columns);
    image.height = png_uint_32(picture.rows);
    image.format = picture.channels == 1   ? PNG_FORMAT_GRAY
                   : picture.channels == 3 ? PNG_FORMAT_RGB
                                           : PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(size, '\0');
    if (!png_image_write_to_memory(&image, png.data(), &size, 0, picture.bytes.data(), 0, nullptr))
        fail(Fault::Program, "write-failed", line,
             phrase("The picture cannot be made a PNG file: %s.", image.message));
    png.resize(size);
    return png;
}

#else

Table parse_png(const Request &request, const Source &)
{
    fail_without_library("libpng", ".png", request.line);
}

std::string encode_png(const Picture &, int line)
{
    fail_without_library("libpng", ".png", line);
}

#endif

} // namespace bcl
