// JPEG files, through libjpeg if the program is built with it.
#include "pixels.hpp"

#ifdef BLOCKCL_JPEG
#include <csetjmp>
#include <jpeglib.h>

#include <jerror.h>
#endif

namespace bcl
{

#ifdef BLOCKCL_JPEG

namespace
{

constexpr int exif_marker = JPEG_APP0 + 1;
// Each block of 8 x 8 pixels takes at least a bit.
constexpr size_t max_jpeg_pixels_in_byte = 512;

// EXIF is a TIFF file, whose first directory may have the orientation. Damage counts as none.
int exif_orientation(std::string_view tiff)
{
    constexpr size_t orientation_tag = 0x112, entry_size = 12, long_type = 4;
    auto number = [&](size_t at, size_t bytes) {
        size_t value = 0;
        for (size_t i = 0; i < bytes && at < tiff.size() && bytes <= tiff.size() - at; i++)
            value = value << 8 |
                    static_cast<unsigned char>(tiff[at + (tiff[0] == 'I' ? bytes - 1 - i : i)]);
        return value;
    };
    size_t directory = number(4, 4);
    for (size_t i = 0; i < number(directory, 2); i++) {
        size_t entry = directory + 2 + i * entry_size;
        size_t value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
        if (number(entry, 2) == orientation_tag && value >= 1 && value <= 8)
            return int(value);
    }
    return 1;
}

class JpegReader
{
public:
    JpegReader(const Request &request, std::string file) : request_(request), file_(std::move(file))
    {
        decoder_.err = jpeg_std_error(&errors_);
        decoder_.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = judge_warning;
    }
    JpegReader(const JpegReader &) = delete;
    JpegReader &operator=(const JpegReader &) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&decoder_); }

    PixelFormat read_header()
    {
        attempt([&] {
            jpeg_create_decompress(&decoder_);
            jpeg_mem_src(&decoder_, reinterpret_cast<unsigned char *>(file_.data()), file_.size());
            jpeg_save_markers(&decoder_, exif_marker, 0xFFFF);
            jpeg_read_header(&decoder_, TRUE);
        });
        if (decoder_.out_color_space != JCS_RGB && decoder_.out_color_space != JCS_GRAYSCALE)
            request_.refuse(phrase("its colours are CMYK, for print; save it as RGB"));
        require_picture_size(request_, decoder_.image_height, decoder_.image_width,
                             file_.size() * max_jpeg_pixels_in_byte);
        auto channels = size_t(decoder_.num_components);
#ifdef JCS_ALPHA_EXTENSIONS
        // libjpeg-turbo fills the fourth lane as it goes.
        if (request_.lanes() == 4 && channels == 3) {
            decoder_.out_color_space = JCS_EXT_RGBA;
            channels = 4;
        }
#endif
        row_.resize(decoder_.image_width * channels);
        return {decoder_.image_height, decoder_.image_width, channels, 1, orientation()};
    }

    const unsigned char *next_row()
    {
        attempt([&] {
            if (decoder_.output_scanline == 0)
                jpeg_start_decompress(&decoder_);
            JSAMPROW row = row_.data();
            jpeg_read_scanlines(&decoder_, &row, 1);
        });
        return row_.data();
    }

private:
    int orientation() const
    {
        constexpr std::string_view lead("Exif\0\0", 6);
        for (jpeg_saved_marker_ptr marker = decoder_.marker_list; marker; marker = marker->next) {
            std::string_view data(reinterpret_cast<const char *>(marker->data),
                                  marker->data_length);
            if (data.substr(0, lead.size()) == lead)
                return exif_orientation(data.substr(lead.size()));
        }
        return 1;
    }

    // libjpeg's errors must not return, and no exception may pass through it. So they jump back
    // here, past `calls`, which must own nothing.
    template <class Calls> void attempt(Calls calls)
    {
        if (setjmp(on_error_) == 0) // NOLINT(cert-err52-cpp)
            return calls();
        char reason[JMSG_LENGTH_MAX];
        errors_.format_message(reinterpret_cast<j_common_ptr>(&decoder_), reason);
        request_.refuse(phrase("it is not a whole JPEG file (%s)", reason));
    }

    static void give_up(j_common_ptr decoder)
    {
        // NOLINTNEXTLINE(cert-err52-cpp)
        std::longjmp(static_cast<JpegReader *>(decoder->client_data)->on_error_, 1);
    }

    // At lost data libjpeg only warns, and makes the pixels up. These few lose none.
    static void judge_warning(j_common_ptr decoder, int level)
    {
        int code = decoder->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
            code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
            give_up(decoder);
    }

    const Request &request_;
    std::string file_;
    jpeg_decompress_struct decoder_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf on_error_{};
    std::vector<unsigned char> row_;
};

} // namespace

Table parse_jpeg(const Request &request, std::string file)
{
    require_picture_array(request);
    auto reader = std::make_shared<JpegReader>(request, std::move(file));
    return picture_table(request, reader->read_header(), [reader] { return reader->next_row(); });
}

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param): the one with libjpeg keeps the file
Table parse_jpeg(const Request &request, std::string)
{
    fail_without_library("libjpeg", ".jpg", request.line);
}

#endif

} // namespace bcl
