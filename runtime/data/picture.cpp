// Turns a matrix into colours, and shows them.
#include "data.hpp"

#include <cmath>

namespace bcl
{

// Larger pictures are thinned out for showing, but not for saving.
constexpr int max_shown_side = 1536;
constexpr int max_terminal_side = 78;

// The values that are black and white. Plain numbers are stretched to their own range, unless they
// are bytes or fractions already.
static std::pair<long double, long double> brightness_range(ArrayBase &array)
{
    long double natural = info(array.element()).kind == 'f' ? 1 : 255;
    if (array.layout().numbers.size() > 1 || array.element() == Element::UChar)
        return {0, natural};
    long double low = INFINITY;
    long double high = -INFINITY;
    for (int i = 0; i < array.length(); i++) {
        long double value = load_number(array.element(), element_at(array, i)).real;
        low = std::isfinite(value) ? min(low, value) : low;
        high = std::isfinite(value) ? max(high, value) : high;
    }
    if (low >= high || (natural == 1 && low >= 0 && high <= 1))
        return {0, natural};
    return {low, high};
}

Picture paint(ArrayBase &array, int step, int line)
{
    const Layout &layout = array.layout();
    int channels = int(layout.numbers.size());
    if (array.shape().rank != 2 || array.length() == 0 || layout.is_record || channels == 2 ||
        channels > 4)
        fail(Fault::Program, "bad-size", line,
             phrase("%s is no picture. That takes a matrix with at least one element, of numbers "
                    "or of vectors with 3 or 4 lanes.",
                    quoted(array.name())));
    auto [black, white] = brightness_range(array);
    Picture picture{(array.rows() - 1) / step + 1, (array.columns() - 1) / step + 1, channels, {}};
    for (long long row = 0; row < array.rows(); row += step) {
        for (long long column = 0; column < array.columns(); column += step) {
            const char *pixel = element_at(array, row * array.columns() + column);
            for (const Layout::Number &number : layout.numbers) {
                auto level =
                    double((load_number(number.element, pixel + number.offset).real - black) /
                           (white - black));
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
    if (!is_output_read())
        return;
    int side = max(max(array.rows(), array.columns()), 1);
    static bool has_told = false;
    if (prints_to_terminal()) {
        draw_in_terminal(paint(array, (side - 1) / max_terminal_side + 1, line));
    } else if (is_watched()) {
        report_picture(encode_png(paint(array, (side - 1) / max_shown_side + 1, line), line), line);
    } else if (!has_told) {
        std::fputs("note: pictures show only in a terminal. Save one with --out NAME=FILE.png.\n",
                   stderr);
        has_told = true;
    }
}

} // namespace bcl
