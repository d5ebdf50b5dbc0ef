// Turns a picture's samples into elements: colours or greys, of any type, the right way up.
#include "pixels.hpp"

#include <cstddef>
#include <cstring>
#include <optional>

namespace bcl
{

namespace
{

constexpr size_t max_picture_pixels = size_t(1) << 28;
constexpr unsigned full_level = 65535;
constexpr unsigned levels_in_step = full_level / 255;
// Levels are counted in thousandths, which keeps a grey exact.
constexpr unsigned level_parts = 1000;

// Where the pixels of the stored picture go in the upright one, counted in elements.
struct PixelPlacement {
    explicit PixelPlacement(const PixelFormat &format)
    {
        bool is_transposed = format.orientation >= 5;
        // By orientation: 1 if the stored columns run backwards, and 2 if the rows do.
        constexpr int reversals[] = {0, 1, 3, 2, 0, 2, 3, 1};
        int reversed = reversals[format.orientation - 1];
        rows = is_transposed ? format.columns : format.rows;
        columns = is_transposed ? format.rows : format.columns;
        row_step = is_transposed ? 1 : std::ptrdiff_t(columns);
        column_step = is_transposed ? std::ptrdiff_t(columns) : 1;
        if (reversed & 1)
            reverse(column_step, format.columns);
        if (reversed & 2)
            reverse(row_step, format.rows);
    }

    void reverse(std::ptrdiff_t &step, size_t count)
    {
        first += step * std::ptrdiff_t(count - 1);
        step = -step;
    }

    std::ptrdiff_t of(size_t row, size_t column) const
    {
        return first + std::ptrdiff_t(row) * row_step + std::ptrdiff_t(column) * column_step;
    }

    size_t rows, columns;
    std::ptrdiff_t first = 0, row_step, column_step;
};

class PixelWriter
{
public:
    PixelWriter(const Request &request, const PixelFormat &format, char *target)
        : request_(request), format_(format), placement_(format), target_(target),
          element_(request.element_at(0)), lanes_(size_t(max(request.lanes(), request.channels))),
          size_(info(element_).size),
          pixel_size_(request.channels ? lanes_ * size_ : request.layout.size),
          is_real_(info(element_).kind == 'f')
    {
        // A bool or a char does not hold every byte.
        has_table_ = format.sample_bytes == 1 && (lanes_ > 1 || format.channels < 3) &&
                     element_ != Element::Bool && element_ != Element::Char;
        for (unsigned byte = 0; has_table_ && byte < 256; byte++)
            store_number(element_, {value_of(byte * levels_in_step * level_parts)},
                         &by_byte_[byte * size_]);
    }

    void write_row(size_t row, const unsigned char *samples)
    {
        if (!has_table_)
            return convert_row(row, samples);
        auto look_up = size_ == 1   ? &PixelWriter::look_up_row<1>
                       : size_ == 2 ? &PixelWriter::look_up_row<2>
                       : size_ == 4 ? &PixelWriter::look_up_row<4>
                                    : &PixelWriter::look_up_row<8>;
        (this->*look_up)(row, samples);
    }

    bool has_rounded = false, has_lost_colours = false;

private:
    char *element_of_pixel(size_t row, size_t column) const
    {
        return target_ + placement_.of(row, column) * std::ptrdiff_t(pixel_size_);
    }

    // Of red, green, blue or opacity. None for the opacity of a picture that has none.
    std::optional<size_t> channel_of(size_t lane) const
    {
        if (lane == 3 && format_.channels % 2 == 1)
            return {};
        return lane == 3 ? format_.channels - 1 : format_.channels < 3 ? 0 : lane;
    }

    double value_of(unsigned level) const
    {
        constexpr unsigned step = level_parts * levels_in_step;
        unsigned byte = (level + step / 2) / step;
        return is_real_ ? level / (double(level_parts) * full_level) : byte;
    }

    template <size_t size> void look_up_row(size_t row, const unsigned char *samples) const
    {
        const size_t columns = format_.columns;
        const size_t channels = format_.channels;
        const std::ptrdiff_t step = placement_.column_step * std::ptrdiff_t(pixel_size_);
        char *const start = element_of_pixel(row, 0);
        if (size == 1 && channels == lanes_ && step == std::ptrdiff_t(channels))
            return void(std::memcpy(start, samples, columns * channels));
        const char *const table = by_byte_;
        if (lanes_ == 1) {
            for (size_t i = 0; i < columns; i++)
                std::memcpy(start + std::ptrdiff_t(i) * step, table + samples[i * channels] * size,
                            size);
            return;
        }
        const size_t gap = *channel_of(1);
        const size_t opacity = lanes_ == 4 ? channel_of(3).value_or(0) : 0;
        const unsigned last = lanes_ == 4 ? 255 : 0; // of three lanes, the fourth is padding
        const bool has_fourth = pixel_size_ == 4 * size;
        for (size_t i = 0; i < columns; i++, samples += channels) {
            const unsigned bytes[] = {samples[0], samples[gap], samples[2 * gap],
                                      opacity ? samples[opacity] : last};
            char *element = start + std::ptrdiff_t(i) * step;
            std::memcpy(element, table + bytes[0] * size, size);
            std::memcpy(element + size, table + bytes[1] * size, size);
            std::memcpy(element + 2 * size, table + bytes[2] * size, size);
            if (has_fourth)
                std::memcpy(element + 3 * size, table + bytes[3] * size, size);
        }
    }

    // From 0 to full_level.
    unsigned level_of(const unsigned char *pixel, size_t lane) const
    {
        std::optional<size_t> channel = channel_of(lane);
        if (!channel)
            return full_level;
        const unsigned char *sample = pixel + *channel * format_.sample_bytes;
        return unsigned(sample[0]) << 8 | sample[format_.sample_bytes - 1];
    }

    double grey_of(const unsigned char *pixel)
    {
        unsigned red = level_of(pixel, 0), green = level_of(pixel, 1), blue = level_of(pixel, 2);
        has_lost_colours |= red != green || green != blue;
        return value_of(299 * red + 587 * green + 114 * blue);
    }

    void find_values(const unsigned char *samples)
    {
        const size_t padded = pixel_size_ / size_;
        values_.resize(format_.columns * padded);
        bool may_round = !is_real_ && format_.sample_bytes > 1;
        for (size_t i = 0; i < format_.columns; i++) {
            const unsigned char *pixel = samples + i * format_.channels * format_.sample_bytes;
            for (size_t lane = 0; may_round && lane < lanes_; lane++)
                has_rounded |= level_of(pixel, lane) % levels_in_step != 0;
            if (lanes_ == 1)
                values_[i] = grey_of(pixel);
            for (size_t lane = 0; lanes_ > 1 && lane < lanes_; lane++)
                values_[i * padded + lane] = value_of(level_parts * level_of(pixel, lane));
        }
    }

    void convert_row(size_t row, const unsigned char *samples)
    {
        find_values(samples);
        converted_.resize(values_.size() * size_);
        char *line = placement_.column_step == 1 ? element_of_pixel(row, 0) : converted_.data();
        if (!convert_numbers(Element::Double, reinterpret_cast<const char *>(values_.data()),
                             element_, line, values_.size()))
            refuse_value(row);
        for (size_t i = 0; placement_.column_step != 1 && i < format_.columns; i++)
            std::memcpy(element_of_pixel(row, i), line + i * pixel_size_, pixel_size_);
    }

    void refuse_value(size_t row)
    {
        for (size_t i = 0; i < values_.size(); i++) {
            Phrase problem = store_number(element_, {values_[i]}, converted_.data());
            auto place = size_t(placement_.of(row, i * size_ / pixel_size_));
            if (!problem.empty())
                request_.refuse(phrase("in row %s, column %s, the value %s %s",
                                       place / placement_.columns, place % placement_.columns,
                                       unsigned(values_[i]), problem));
        }
    }

    const Request &request_;
    const PixelFormat format_;
    const PixelPlacement placement_;
    char *const target_;
    const Element element_;
    const size_t lanes_, size_, pixel_size_;
    const bool is_real_;
    bool has_table_ = false;
    char by_byte_[256 * sizeof(double)] = {};
    std::vector<double> values_; // of one row
    std::vector<char> converted_;
};

void report_notes(const Request &request, const PixelFormat &format, const PixelWriter &writer)
{
    auto note = [&](const char *has, const std::string &gets) {
        report_note(request.shown_path() + " has " + has + ", which " + quoted(request.array) +
                    " gets as " + gets);
    };
    if (writer.has_rounded)
        note("16 bits a channel", "0 to 255. An array of float keeps them all.");
    if (writer.has_lost_colours)
        note("colours", "greys. To keep them, make its elements vectors of 3 or 4 lanes, or its "
                        "size rows x columns x 3.");
    // Such a list may also be meant for so many greys at a time.
    if (request.channels && request.rank == 1 && format.channels < 3)
        note("greys", "colours, with " + std::to_string(request.channels) +
                          " numbers for each pixel. A .npy file is read as it is.");
}

} // namespace

int channels_of(const Layout &layout, const Shape &shape)
{
    long long run = shape.rank == 3 && shape.run == 1 ? shape.sizes[2] : shape.run;
    return !layout.is_record && layout.numbers.size() == 1 && (run == 3 || run == 4) ? int(run) : 0;
}

void require_picture_array(const Request &request)
{
    if ((request.rank != 2 && !request.is_flat && !request.channels) || request.wants_records() ||
        request.lanes() == 2 || request.lanes() > 4)
        request.refuse(phrase("a picture goes into a matrix of numbers or of vectors with 3 or 4 "
                              "lanes, or into a 3D array of numbers whose last size is 3 or 4"));
}

void require_picture_size(const Request &request, size_t rows, size_t columns, size_t most_pixels)
{
    if (rows > max_picture_pixels / columns)
        request.refuse(phrase("it has more than %s pixels", max_picture_pixels));
    if (rows * columns > most_pixels)
        request.refuse(phrase("it is cut off: it holds fewer elements than its header says"));
}

Table picture_table(const Request &request, const PixelFormat &format, RowReader next_row)
{
    auto write = [&request, format, next_row = std::move(next_row)](char *target) {
        PixelWriter writer(request, format, target);
        for (size_t row = 0; row < format.rows; row++)
            writer.write_row(row, next_row());
        report_notes(request, format, writer);
    };
    PixelPlacement placement(format);
    std::vector<long long> sizes{static_cast<long long>(placement.rows),
                                 static_cast<long long>(placement.columns)};
    if (request.channels)
        sizes.push_back(request.channels);
    return {sizes, write, true, true};
}

} // namespace bcl
