// Reads one input file as a run would, with no program and no device, so that the editor can show
// its top and refuse it at once. server/tools/run/preview.c is the other end.
#include "data.hpp"
#include "launcher.hpp"

#include <cstring>

namespace bcl
{

namespace
{

// The words retrace how a program describes its type: an opening bracket, with a record's names;
// how often its members repeat; the members; and "end". Any other word is a number's type.
void replay_type(Layout &layout, char **&word, size_t &size)
{
    const char *text = *word++;
    if (std::strchr("{[(", text[0])) {
        open_group(layout, text[0], text + 1);
        for (size_t count = std::strtoul(*word++, nullptr, 10); std::strcmp(*word, "end") != 0;) {
            char **member = word;
            for (size_t i = 0; i < count; i++) {
                next_in_group(layout);
                replay_type(layout, word = member, size);
            }
        }
        word++;
        return close_group(layout);
    }
    int element = 0;
    while (std::strcmp(info(Element(element)).name, text) != 0)
        element++;
    add_number(layout, Element(element), layout.sample);
    layout.numbers.back().offset = size;
    size += info(Element(element)).size;
}

void send_excerpt(const Excerpt &excerpt)
{
    send_event("table", "");
    for (const Excerpt::Column &column : excerpt.columns)
        send_event("column", column.key + '\0' + column.heading + '\0', column.holds_numbers);
    for (size_t column : excerpt.taken)
        send_event("taken", "", int(column));
    for (const std::vector<std::string> &row : excerpt.rows) {
        std::string cells;
        for (const std::string &cell : row)
            cells += cell + '\0';
        send_event("row", cells);
    }
}

} // namespace

// The arguments are the array's name, its rank, its kind, its run, its type, and a program's flags.
// The kind is "flat", "shaped", or "sized" for one that arranges a file's axes itself. The run is
// as the compiler's struct symbol has it.
int preview_input(int argc, char **argv)
{
    const char *name = argv[1];
    const int rank = int(std::strtol(argv[2], nullptr, 10));
    Layout layout{0, {}, "", false, "", {}};
    char **word = argv + 5;
    replay_type(layout, word, layout.size);
    // Pictures fill a fourth lane after three.
    if (!layout.is_record && layout.numbers.size() == 3)
        layout.size += layout.size / 3;
    start(argc - int(word - 1 - argv), word - 1, {}, {name});

    Request request{name, input_path(name), layout, rank, 0, std::strcmp(argv[3], "flat") == 0};
    if (std::strcmp(argv[3], "sized") == 0)
        request.keep_axes();
    request.channels = channels_of(layout, in_runs_of(int(std::strtol(argv[4], nullptr, 10)), 0));
    request.columns = input_columns(name);
    request.on_excerpt = send_excerpt;
    // The server hears only so much, and the verdict comes last.
    request.on_member = [room = 1000](const std::string &member) mutable {
        if (room > 0 && member.size() < 256) {
            room--;
            send_event("member", member);
        }
    };
    Table table = load_table(request);
    fit_table(request, table);
    size_t bytes = size_t(count_elements(table.sizes)) * layout.size;
    std::unique_ptr<char[]> memory(new char[bytes]);
    expect_to_fill(memory.get(), bytes);
    if (bytes > 0)
        table.write(memory.get());
    for (long long size : table.sizes)
        send_event("size", "", int(size));
    return EXIT_SUCCESS;
}

} // namespace bcl
