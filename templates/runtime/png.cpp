// PNG files, through libpng if the program is built with it.
#include "internal.hpp"

#ifdef BLOCKCL_PNG
#include <png.h>
#endif

namespace bcl
{

#ifdef BLOCKCL_PNG

// A small file can claim any size.
constexpr size_t max_png_pixels = size_t(1) << 28;

static unsigned char grey_of(const unsigned char *pixel)
{
    return static_cast<unsigned char>((299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) /
                                      1000);
}

Table parse_png(const Request &request, const std::string &file)
{
    if (request.rank != 2 || request.lanes == 2 || request.lanes > 4)
        request.refuse(
            phrase("a picture goes into a matrix of numbers, or of vectors with 3 or 4 lanes"));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    auto refuse = [&] { request.refuse(phrase("it is not a whole PNG file (%s)", image.message)); };
    if (!png_image_begin_read_from_memory(&image, file.data(), file.size()))
        refuse();
    size_t count = size_t(image.width) * image.height;
    if (count > max_png_pixels)
        request.refuse(phrase("it has more than %s pixels", max_png_pixels));
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // or libpng would brighten a 16-bit picture
    std::vector<unsigned char> pixels(count * 4);
    if (!png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr))
        refuse();

    size_t size = info(request.element).size;
    auto lanes = size_t(request.lanes);
    long double scale = info(request.element).kind == 'f' ? 255 : 1;
    Table table{{image.height, image.width}, std::vector<char>(count * lanes * size)};
    if (lanes > 1)
        table.sizes.push_back(request.lanes);
    for (size_t i = 0; i < count * lanes; i++) {
        unsigned char value =
            lanes == 1 ? grey_of(&pixels[i * 4]) : pixels[i / lanes * 4 + i % lanes];
        Phrase problem = store_number(request.element, value / scale, &table.bytes[i * size]);
        if (!problem.empty())
            request.refuse(phrase("the value %s %s", value, problem));
    }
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
