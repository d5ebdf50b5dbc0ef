// In place of a program's flags, terminal and exit: what the blocks get from a library's caller,
// and give back to it.
#include "data.hpp"
#include "session.hpp"

#include <cstdarg>
#include <cstring>
#include <utility>

namespace bcl
{

static const Given *given_as(const char *name)
{
    int port = port_named(name);
    return port >= 0 && session().given[size_t(port)].is_set ? &session().given[size_t(port)]
                                                             : nullptr;
}

bool read_parameter(const char *name, Element element, void *value, int)
{
    const Given *given = given_as(name);
    if (given)
        std::memcpy(value, given->value, info(element).size);
    return given;
}

void fixed_parameter(const char *, const char *, int) {}

bool supply_input(const char *name, const Shape &, Table &table)
{
    const Given *given = given_as(name);
    if (!given)
        return false;
    if (!given->data && count_elements(given->sizes) > 0)
        fail(Fault::Usage, "usage", 0, verbatim(quoted(name) + " was set to a null pointer."));
    table.sizes = given->sizes;
    table.counts_elements = table.is_padded = true;
    table.lent = given->data;
    table.source = "the caller's array";
    return true;
}

const char *input_path(const char *)
{
    return nullptr;
}

const char *input_columns(const char *)
{
    return nullptr;
}

std::string in_folder(const std::string &file)
{
    return file;
}

Result::Result(ArrayBase &array, const Given &given)
    : ArrayBase(array.name(), array.layout(), array.shape(), Kind::Array, {}, array.planes(), 0),
      is_as_given(given.is_set && given.data && array.storage->lent == given.data)
{
    give_back_lent(array);
    std::swap(storage, array.storage);
    array.view = {};
}

// A caller tends to take the same arrays after each run. For a small one, a second wait for the
// device would cost more than a copy on the host.
static void fetch_small_results(std::initializer_list<Output> arrays)
{
    constexpr size_t most_bytes = 64 * 1024;
    std::vector<ArrayBase *> wanted;
    for (const Output &output : arrays) {
        auto port = size_t(port_named(output.array.name()));
        if (session().was_taken[port] && output.array.storage->bytes <= most_bytes &&
            needs_plain_download(output.array))
            wanted.push_back(&output.array);
        session().was_taken[port] = false;
    }
    for (ArrayBase *array : wanted)
        start_download(*array,
                       array == wanted.back() || !queues_reads_well() ? Wait::Yes : Wait::No, 0);
}

int finish(std::initializer_list<Output> arrays)
{
    bool looks = start_look_for_faults();
    fetch_small_results(arrays);
    if (looks)
        end_look_for_faults();
    finish_all();
    throw_kept_failure();
    for (const Output &output : arrays) {
        auto port = size_t(port_named(output.array.name()));
        session().results[port] = std::make_unique<Result>(output.array, session().given[port]);
    }
    // Those that this run had no use for make way for its own.
    for (auto &[number, device] : context().devices)
        release_spare_buffers(device);
    context().spares_buffers = true;
    return 0;
}

void fail(Fault fault, const char *code, int, const Phrase &message)
{
    bool tells_log = std::strcmp(code, "build-failed") == 0;
    throw Failure{fault, code, message.english + (tells_log ? "\n" + session().build_log : "")};
}

// ---- Printing

bool is_printing()
{
    return context().session && session().prints;
}

void print_part(const char *text)
{
    if (!is_printing())
        return;
    std::lock_guard lock(session().printing);
    session().printed += text;
}

// NOLINTNEXTLINE(cert-dcl50-cpp): so the compiler checks the arguments against the format
void print_formatted(const char *format, ...)
{
    if (!is_printing())
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = std::vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    std::string text(size_t(max(length, 0)) + 1, 0);
    va_start(arguments, format);
    std::vsnprintf(text.data(), text.size(), format, arguments);
    va_end(arguments);
    print_part(text.c_str());
}

bool prints_to_terminal()
{
    return false;
}

void report_note(const std::string &text)
{
    print("note: ", text.c_str());
}

void report_build_log(const std::string &log)
{
    session().build_log = log;
}

} // namespace bcl
