// From a text file's bytes to its lines and cells.
#include "text.hpp"

#include <locale>

namespace bcl
{

// Only a byte-order mark makes a file UTF-16. Any other is taken byte for byte, which keeps the
// numbers right even where a heading is in some other encoding than UTF-8.
static std::string decode(const Request &request, std::string bytes)
{
    bool is_big_endian = bytes.compare(0, 2, "\xFE\xFF") == 0;
    if (!is_big_endian && bytes.compare(0, 2, "\xFF\xFE") != 0)
        return bytes;
    std::u16string units(bytes.size() / 2, 0);
    for (size_t i = 0; i < units.size(); i++)
        units[i] = char16_t(static_cast<unsigned char>(bytes[2 * i + is_big_endian]) |
                            static_cast<unsigned char>(bytes[2 * i + !is_big_endian]) << 8);
    std::string text(3 * units.size(), 0);
    std::mbstate_t state{};
    const char16_t *last = units.data() + units.size();
    const char16_t *read = nullptr;
    char *written = nullptr;
    std::use_facet<std::codecvt<char16_t, char, std::mbstate_t>>(std::locale::classic())
        .out(state, units.data(), last, read, text.data(), text.data() + text.size(), written);
    if (read != last || bytes.size() % 2 != 0)
        request.refuse(phrase("its UTF-16 is damaged or cut off; save it again, as UTF-8"));
    text.resize(size_t(written - text.data()));
    return text;
}

static void replace_all(std::string &text, std::string_view from, std::string_view to)
{
    std::string result;
    size_t start = 0;
    for (size_t at = text.find(from); at != nowhere; at = text.find(from, start)) {
        result.append(text, start, at - start).append(to);
        start = at + from.size();
    }
    if (start > 0)
        text = result.append(text, start);
}

bool could_group_thousands(std::string_view text, size_t start, size_t end)
{
    std::string_view before = text.substr(start - min(start, size_t(4)), min(start, size_t(4)));
    size_t first = before.find_last_not_of(decimal_digits) + 1;
    size_t digits = before.size() - first;
    std::string_view after = text.substr(end, 4);
    return digits >= 1 && digits <= 3 && before[first] != '0' &&
           (first == 0 || (before[first - 1] != ',' && before[first - 1] != '.')) &&
           min(after.find_first_not_of(decimal_digits), after.size()) == 3;
}

// In place, since a file from Windows has one on every line.
static void unify_line_breaks(std::string &text)
{
    size_t kept = text.find('\r');
    for (size_t at = kept; at < text.size();) {
        text[kept++] = '\n';
        at += text[at + 1] == '\n' ? 2 : 1;
        size_t length = min(text.find('\r', at), text.size()) - at;
        std::char_traits<char>::move(&text[kept], &text[at], length);
        kept += length;
        at += length;
    }
    text.resize(min(kept, text.size()));
}

std::string plain_text(const Request &request, std::string bytes)
{
    std::string text = decode(request, std::move(bytes));
    if (text.find('\0') != nowhere)
        request.refuse(phrase(
            "it is a binary file, or UTF-16 without a byte-order mark; save it as text in UTF-8"));
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    // This spares a copy of most files that have one.
    if (text.compare(0, byte_order_mark.size(), byte_order_mark) == 0)
        text.erase(0, byte_order_mark.size());
    replace_all(text, byte_order_mark, "");
    replace_all(text, "\xE2\x88\x92", "-"); // minus sign
    unify_line_breaks(text);
    text.erase(text.find_last_not_of('\x1A') + 1); // DOS's end of file
    // A no-break space in 1 234 stays, or one number would be read as two.
    for (size_t at = 0; (at = text.find("\xC2\xA0", at)) != nowhere; at += 2) {
        if (!could_group_thousands(text, at, at + 2))
            text[at] = text[at + 1] = ' ';
    }
    return text;
}

std::string_view trim(std::string_view text, std::string_view characters)
{
    size_t start = text.find_first_not_of(characters);
    return start == nowhere ? ""
                            : text.substr(start, text.find_last_not_of(characters) + 1 - start);
}

bool Line::is_filled() const
{
    bool starts_like_number = !text.empty() && text[0] >= '-' && text[0] <= '9';
    return starts_like_number || (!is_comment() && text.find_first_not_of(" \t,;\"") != nowhere);
}

bool Line::is_lone_gap() const
{
    return trim(text) == "\"\"";
}

// Where the cell that this quote opens ends, if it is quoted as spreadsheets do it.
static size_t find_closing_quote(std::string_view text, size_t opening)
{
    auto is_edge = [&](size_t at) {
        return at >= text.size() || std::string_view(",;\t\n").find(text[at]) != nowhere;
    };
    if (!is_edge(opening - 1))
        return nowhere;
    size_t at = text.find('"', opening + 1);
    while (at != nowhere && text.substr(at + 1, 1) == "\"")
        at = text.find('"', at + 2);
    return at != nowhere && is_edge(at + 1) ? at : nowhere;
}

void Lines::join_quoted_lines(Line &line)
{
    size_t quote = rest.find('"');
    for (; quote < line.text.size(); quote = rest.find('"', quote + 1)) {
        size_t closing = line.is_comment() ? nowhere : find_closing_quote(rest, quote);
        if (closing == nowhere)
            continue;
        quote = closing;
        if (closing < line.text.size())
            continue;
        number += size_t(std::count(rest.begin() + line.text.size(), rest.begin() + closing, '\n'));
        line.text = rest.substr(0, rest.find('\n', closing));
    }
    rest_at_quote = rest.size() - min(quote, rest.size());
}

// A quote that does not enclose the whole cell stays, and so makes it no number.
static std::string_view unquote(std::string_view cell)
{
    if (!cell.empty() && cell[0] > '\'' && cell.back() > '\'')
        return cell;
    cell = trim(cell);
    if (cell.size() >= 2 && cell[0] == cell.back() && (cell[0] == '"' || cell[0] == '\''))
        return trim(cell.substr(1, cell.size() - 2));
    return cell;
}

Splitter::Splitter(std::string_view separators) : merges_(separators.find(' ') != nowhere)
{
    for (unsigned char separator : separators)
        separates_[separator] = true;
}

void Splitter::split(std::string_view line, Cells &cells, size_t most) const
{
    const char *const end = line.data() + line.size();
    auto is_in_cell = [&](const char *at) {
        return at < end && !separates_[static_cast<unsigned char>(*at)];
    };
    cells.clear();
    for (const char *at = line.data(); cells.size() < most; at++) {
        const char *start = at;
        while (is_in_cell(at) && (*at == ' ' || *at == '\t'))
            at++;
        // A quote further on, as in 5" disk, is an ordinary character.
        for (bool is_quoted = false; at < end && (is_quoted || *at == '"'); at++)
            is_quoted ^= *at == '"';
        while (is_in_cell(at))
            at++;
        if (at > start || !merges_)
            cells.emplace_back(unquote({start, size_t(at - start)}));
        if (at == end)
            return;
    }
}

Cells split(std::string_view line, std::string_view separators, size_t most)
{
    Cells cells;
    Splitter(separators).split(line, cells, most);
    return cells;
}

size_t unpadded_size(const Cells &cells)
{
    size_t size = cells.size();
    while (size > 0 && cells[size - 1].empty())
        size--;
    return size;
}

Cells split_unpadded(std::string_view line, std::string_view separators)
{
    Cells cells = split(line, separators);
    cells.resize(unpadded_size(cells));
    return cells;
}

bool is_number(std::string_view cell)
{
    double value = 0;
    if (parse_plain_number(Element::Double, cell, &value))
        return true;
    std::string text(cell);
    std::replace(text.begin(), text.end(), ',', '.');
    return parse_number(Element::Double, text, &value).empty() ||
           parse_number(Element::Bool, text, &value).empty();
}

} // namespace bcl
