// Turns an array into colours, and shows them.
#include "data.hpp"

#include <atomic>
#include <cmath>

namespace bcl
{

// Larger pictures are thinned out for showing, but not for saving.
constexpr int max_shown_side = 1536;
constexpr int max_terminal_side = 78;

using Brightness = std::pair<long double, long double>; // the values that are black and white

// A pixel's channels are the lanes of a matrix's element, or the last axis of a 3D array.
static int channels_in(const ArrayBase &array)
{
    return array.shape().rank == 3 ? channels_of(array.layout(), array.shape())
                                   : int(array.layout().numbers.size());
}

static Brightness natural_brightness(const ArrayBase &array)
{
    return {0, info(array.element()).kind == 'f' ? 1 : 255};
}

// The lowest and the highest of its finite numbers.
static Brightness extremes(ArrayBase &array)
{
    long double low = INFINITY;
    long double high = -INFINITY;
    for (int i = 0; i < array.length(); i++) {
        for (const Layout::Number &number : array.layout().numbers) {
            long double value =
                load_number(number.element, element_at(array, i) + number.offset).real;
            low = std::isfinite(value) ? min(low, value) : low;
            high = std::isfinite(value) ? max(high, value) : high;
        }
    }
    return {low, high};
}

// Plain numbers are stretched to their own range, unless they are bytes or fractions already.
static Brightness brightness_range(ArrayBase &array)
{
    Brightness natural = natural_brightness(array);
    if (channels_in(array) > 1 || array.element() == Element::UChar)
        return natural;
    auto [low, high] = extremes(array);
    return low >= high || (natural.second == 1 && low >= 0 && high <= 1) ? natural
                                                                         : Brightness{low, high};
}

void note_painted_range(ArrayBase &array, const std::string &shown_path)
{
    if (array.element() == Element::UChar)
        return;
    auto text = [&](long double value) {
        char number[sizeof(double)] = {};
        store_number(array.element(), {value}, number);
        return format_number(array.element(), number);
    };
    auto [low, high] = extremes(array);
    Brightness natural = natural_brightness(array);
    if (brightness_range(array) != natural)
        report_note(shown_path + " is rescaled: black is " + text(low) + " and white is " +
                    text(high) + ". A .npy or .csv file keeps the values of " +
                    quoted(array.name()) + ".");
    else if (low < natural.first || high > natural.second)
        report_note(shown_path + " is clipped: " + quoted(array.name()) + " goes from " +
                    text(low) + " to " + text(high) + ", and a picture from 0 to " +
                    std::to_string(int(natural.second)) + ".");
}

Picture paint(ArrayBase &array, int step, int line)
{
    const Layout &layout = array.layout();
    const int channels = channels_in(array);
    if (array.shape().rank == 1 || array.length() == 0 || layout.is_record ||
        (channels != 1 && channels != 3 && channels != 4))
        fail(Fault::Program, "bad-size", line,
             phrase("%s is no picture. That takes a matrix with at least one element, of numbers "
                    "or of vectors with 3 or 4 lanes, or a 3D array of numbers whose last size is "
                    "3 or 4.",
                    quoted(array.name())));
    auto [black, white] = brightness_range(array);
    const auto [rows, columns, depth] = array.shape().sizes;
    const Element element = array.element();
    const size_t size = info(element).size;
    Picture picture{int(rows - 1) / step + 1, int(columns - 1) / step + 1, channels, {}};
    for (long long row = 0; row < rows; row += step) {
        for (long long column = 0; column < columns; column += step) {
            const char *number = element_at(array, (row * columns + column) * depth);
            for (int channel = 0; channel < channels; channel++, number += size) {
                auto level = double((load_number(element, number).real - black) / (white - black));
                picture.bytes.push_back(
                    level > 0 ? static_cast<unsigned char>(std::lround(min(level, 1.0) * 255)) : 0);
            }
        }
    }
    return picture;
}

// A character is two pixels, one above the other.
static void draw_in_terminal(const Picture &picture)
{
    for (int row = 0; row < picture.rows; row += 2) {
        for (int column = 0; column < picture.columns; column++) {
            for (int half = 0; half < 2 && row + half < picture.rows; half++) {
                const unsigned char *pixel =
                    &picture
                         .bytes[size_t((row + half) * picture.columns + column) * picture.channels];
                int gap = picture.channels > 1;
                std::printf("\033[%d;2;%d;%d;%dm", half ? 48 : 38, pixel[0], pixel[gap],
                            pixel[2 * gap]);
            }
            std::fputs("\u2580", stdout);
        }
        std::fputs("\033[0m\n", stdout);
    }
}

void show(ArrayBase &array, int line)
{
    if (!is_printing())
        return;
    int side = int(max(max(array.shape().sizes[0], array.shape().sizes[1]), 1LL));
    static std::atomic<bool> has_told = false;
    if (prints_to_terminal()) {
        draw_in_terminal(paint(array, (side - 1) / max_terminal_side + 1, line));
    } else if (is_watched()) {
        report_picture(encode_png(paint(array, (side - 1) / max_shown_side + 1, line), line), line);
    } else if (!has_told.exchange(true)) {
        report_note("pictures show only in a terminal. Save one with --out NAME=FILE.png.");
    }
}

} // namespace bcl
