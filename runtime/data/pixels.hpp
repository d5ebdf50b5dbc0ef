// What the readers of PNG and JPEG files share: rows of samples become an array's elements.
#pragma once

#include "data.hpp"

namespace bcl
{

struct PixelFormat {
    size_t rows, columns; // as the file stores them
    size_t channels;      // grey, grey and opacity, RGB, or RGB and opacity
    size_t sample_bytes;  // 1 or 2, with the high byte first
    int orientation;      // from 1 to 8, as EXIF numbers the turns and mirrorings
};

// Refuses an array that can hold no picture.
void require_picture_array(const Request &request);
// A small file can claim any size, but each format packs only so many pixels into a byte.
void require_picture_size(const Request &request, size_t rows, size_t columns, size_t most_pixels);

// Gives each row in turn, from the top of the stored picture.
using RowReader = std::function<const unsigned char *()>;
Table picture_table(const Request &request, const PixelFormat &format, RowReader next_row);

} // namespace bcl
