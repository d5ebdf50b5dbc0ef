// PNG files, through libpng if the program is built with it.
#include "data.hpp"

#ifdef BLOCKCL_PNG
#include <png.h>
#include <string_view>
#endif

namespace bcl
{

#ifdef BLOCKCL_PNG

namespace
{

// A small file can claim any size, but deflate packs at most this many bytes into one.
constexpr size_t max_png_packing = 1032;
constexpr size_t max_png_pixels = size_t(1) << 28;
constexpr unsigned full_level = 65535;

// The numbers that the file stores. libpng's simpler interface would correct their gamma, and has
// 16 bits only for linear light.
class PngReader
{
public:
    PngReader(const Request &request, std::string_view file) : request_(request), unread_(file) {}
    PngReader(const PngReader &) = delete;
    PngReader &operator=(const PngReader &) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read()
    {
        read_header();
        png_set_expand(png_); // palettes, fewer than 8 bits, and a transparent colour
        int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        channels_ = png_get_channels(png_, info_);
        sample_bytes_ = png_get_bit_depth(png_, info_) / 8;
        size_t row_bytes = png_get_rowbytes(png_, info_);
        samples_.resize(rows * row_bytes);
        for (size_t row = 0; row < rows * passes; row++)
            png_read_row(png_, &samples_[row % rows * row_bytes], nullptr);
    }

    // Red, green, blue or opacity, from 0 to full_level.
    unsigned level(size_t pixel, size_t lane) const
    {
        if (lane == 3 && channels_ % 2 == 1)
            return full_level;
        size_t channel = lane == 3 ? channels_ - 1 : channels_ < 3 ? 0 : lane;
        const unsigned char *sample = &samples_[(pixel * channels_ + channel) * sample_bytes_];
        return unsigned(sample[0]) << 8 | sample[sample_bytes_ - 1];
    }

    size_t rows = 0, columns = 0;

private:
    void read_header()
    {
        size_t file_size = unread_.size();
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, refuse,
                                      [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        if (!info_)
            throw std::bad_alloc();
        png_set_read_fn(png_, this, take);
        // Text and colour profiles are passed over, and so never unpacked.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        rows = png_get_image_height(png_, info_);
        columns = png_get_image_width(png_, info_);
        if (rows > max_png_pixels / columns)
            request_.refuse(phrase("it has more than %s pixels", max_png_pixels));
        if (rows * png_get_rowbytes(png_, info_) / max_png_packing > file_size)
            request_.refuse(phrase("it is cut off: it holds fewer elements than its header says"));
    }

    static void take(png_structp png, png_bytep bytes, size_t count)
    {
        std::string_view &unread = static_cast<PngReader *>(png_get_io_ptr(png))->unread_;
        if (count > unread.size())
            png_error(png, "read beyond end of data");
        unread.remove_prefix(unread.copy(reinterpret_cast<char *>(bytes), count));
    }

    static void refuse(png_structp png, png_const_charp reason)
    {
        static_cast<PngReader *>(png_get_error_ptr(png))
            ->request_.refuse(phrase("it is not a whole PNG file (%s)", reason));
    }

    const Request &request_;
    std::string_view unread_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    size_t channels_ = 0, sample_bytes_ = 0;
    std::vector<unsigned char> samples_;
};

// In thousandths of a level, which keeps a grey exact.
unsigned lane_level(const PngReader &picture, size_t pixel, size_t lane, size_t lanes)
{
    if (lanes > 1)
        return 1000 * picture.level(pixel, lane);
    return 299 * picture.level(pixel, 0) + 587 * picture.level(pixel, 1) +
           114 * picture.level(pixel, 2);
}

} // namespace

Table parse_png(const Request &request, const std::string &file)
{
    if ((request.rank != 2 && !request.is_flat) || request.wants_records() ||
        request.lanes() == 2 || request.lanes() > 4)
        request.refuse(
            phrase("a picture goes into a matrix of numbers, or of vectors with 3 or 4 lanes"));
    PngReader picture(request, file);
    picture.read();

    Element element = request.element_at(0);
    size_t size = info(element).size;
    auto lanes = size_t(request.lanes());
    size_t count = picture.rows * picture.columns * lanes;
    Table table{{static_cast<long long>(picture.rows), static_cast<long long>(picture.columns)},
                std::vector<char>(count * size)};
    if (lanes > 1)
        table.sizes.push_back(request.lanes());
    constexpr unsigned step = full_level / 255;
    bool is_real = info(element).kind == 'f';
    bool is_rounded = false;
    for (size_t i = 0; i < count; i++) {
        size_t pixel = i / lanes;
        unsigned level = lane_level(picture, pixel, i % lanes, lanes);
        unsigned byte = (level + 500 * step) / (1000 * step);
        is_rounded |= !is_real && picture.level(pixel, i % lanes) % step != 0;
        Phrase problem = store_number(element, {is_real ? level / (1000.0 * full_level) : byte},
                                      &table.bytes[i * size]);
        if (!problem.empty())
            request.refuse(phrase("in row %s, column %s, the value %s %s", pixel / picture.columns,
                                  pixel % picture.columns, byte, problem));
    }
    if (is_rounded)
        std::fprintf(stderr,
                     "note: %s has 16 bits a channel, which \"%s\" gets as 0 to 255. An array of "
                     "float keeps them all.\n",
                     request.shown_path().c_str(), request.array);
    return table;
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

[[noreturn]] static void fail_without_libpng(int line)
{
    fail(Fault::Machine, "no-feature", line,
         phrase("This program was built without libpng, so it has no .png files. Use .npy, or "
                "install libpng and pkg-config and run `make clean program`."));
}

Table parse_png(const Request &request, const std::string &)
{
    fail_without_libpng(request.line);
}

std::string encode_png(const Picture &, int line)
{
    fail_without_libpng(line);
}

#endif

} // namespace bcl
