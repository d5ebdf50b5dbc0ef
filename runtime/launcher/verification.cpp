// Verifies a candidate's results, against reference files or against those of an earlier candidate,
// which blockcl keeps without reading them. server/tools/compare/verification.c is the other end.
#include "verification.h"
#include "benchmark.hpp"
#include "data.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <list>

namespace bcl
{

namespace
{

// Each is NAME=PATH.
std::vector<std::string> reference_files;
// Each is NAME=A,B.
std::vector<std::string> reference_columns;

// All the values that one pattern has put in one variable.
struct PatternValues {
    std::string name;
    const Layout *layout;
    std::string bytes;
};
std::list<PatternValues> pattern_values;

struct ExpectedHead {
    Shape shape = 0;
    size_t element_bytes = 0, number_count = 0, part_count = 0;
};

std::string pack(const Expected &expected)
{
    std::vector<ExpectedHead> head = {
        {expected.shape, expected.element_bytes, expected.numbers.size(), expected.hashes.size()}};
    return std::string(bytes_of(head))
        .append(bytes_of(expected.numbers))
        .append(bytes_of(expected.hashes));
}

template <class T> std::vector<T> take_items(std::string_view &packed, size_t count)
{
    std::vector<T> items(count);
    packed.remove_prefix(packed.copy(reinterpret_cast<char *>(items.data()), count * sizeof(T)));
    return items;
}

Expected unpack(std::string_view packed)
{
    ExpectedHead head = take_items<ExpectedHead>(packed, 1)[0];
    return {head.shape, head.element_bytes, take_items<Expected::Number>(packed, head.number_count),
            take_items<size_t>(packed, head.part_count)};
}

void send_verdict(const Elements &actual, const Expected &expected, const PartSource &fetch)
{
    static const char *const codes[] = {"same", "size", "values", "unknown"};
    double tolerance = std::strtod(variable("BLOCKCL_TOLERANCE").c_str(), nullptr);
    Mismatch found = find_mismatch(actual, expected, fetch, tolerance);
    std::string words;
    for (const std::string &word :
         {found.place, found.actual, found.expected, std::to_string(found.count),
          std::to_string(found.total), format_number(Element::Double, &found.tolerance_needed)})
        words += word + '\0';
    send_event("verdict", words, 0, 0, codes[int(found.kind)]);
}

void compare_with_kept(const Elements &actual, std::string_view packed)
{
    std::string part;
    send_verdict(actual, unpack(packed), [&](size_t index) {
        part.clear();
        ask("get-part", std::to_string(index), part);
        return std::string_view(part);
    });
}

// That of the last setting with this name, or null.
const char *value_for(const std::string &name, const std::vector<std::string> &settings)
{
    auto names_it = [&](const std::string &setting) { return setting.rfind(name + "=", 0) == 0; };
    auto found = std::find_if(settings.rbegin(), settings.rend(), names_it);
    return found == settings.rend() ? nullptr : found->c_str() + name.size() + 1;
}

// Removes each use of the flag whose value `takes` accepts.
template <class Takes> void take_flags(int &argc, char **argv, const char *flag, Takes takes)
{
    int kept = 1;
    for (int i = 1; i < argc; i++) {
        if (std::strcmp(argv[i - 1], flag) == 0 && takes(std::string(argv[i])))
            kept--;
        else
            argv[kept++] = argv[i];
    }
    argc = kept;
}

void compare_with_file(const std::string &name, const Elements &actual)
{
    const int rank = actual.shape.rank;
    Request request{name.c_str(), value_for(name, reference_files), actual.layout, rank, 0,
                    rank == 1};
    request.columns = value_for(name, reference_columns);
    request.channels = channels_of(actual.layout, actual.shape);
    require_known_format(request.path, FileUse::Read, Fault::Usage, 0);
    Table table = load_table(request);
    fit_table(request, table);
    auto count = size_t(count_elements(table.sizes));
    if (count > size_t(max_elements))
        request.refuse(phrase("it has more than %s elements", max_elements));
    std::unique_ptr<char[]> bytes(new char[count * actual.layout.size]);
    if (count > 0)
        table.write(bytes.get());
    Elements reference{actual.shape, actual.layout, bytes.get()};
    std::copy_n(table.sizes.begin(), rank, reference.shape.sizes);
    send_verdict(actual, expect(reference), [&](size_t index) { return reference.part(index); });
}

void send_to_keep(const Elements &elements)
{
    bool is_zeros = true;
    for (size_t i = 0; is_zeros && i < elements.part_count(); i++)
        is_zeros = elements.part(i).find_first_not_of('\0') == std::string_view::npos;
    send_event("keep", pack(expect(elements)), 0, 0, is_zeros ? "zeros" : "-");
    for (size_t i = 0; i < elements.part_count(); i++)
        send_event("keep-part", elements.part(i));
}

// It spares making a copy on the host, if only the device has them.
std::shared_ptr<const void> readable_elements(ArrayBase &array)
{
    if (!is_written_by_kernel(array) || !needs_plain_download(array))
        return {std::shared_ptr<void>(), array.on_host(false)};
    return mapped_bytes(Submission(0).use(array, Access::Read), array.storage->bytes);
}

// The elements are read only if blockcl wants them.
void verify(const std::string &name, output_origin origin, const std::function<Elements()> &read)
{
    std::string answer;
    if (!ask("output", char(origin) + name, answer))
        return;
    if (answer[0] == VERIFY_KEEP)
        send_to_keep(read());
    else if (answer[0] == VERIFY_WITH_KEPT)
        compare_with_kept(read(), std::string_view(answer).substr(1));
    else
        compare_with_file(answer.substr(1), read());
}

} // namespace

void take_reference_flags(int &argc, char **argv)
{
    const std::string_view mark = REFERENCE_MARK;
    std::vector<std::string> inputs;
    take_flags(argc, argv, "--in", [&](const std::string &setting) {
        bool is_reference = setting.rfind(mark, 0) == 0;
        if (is_reference)
            reference_files.push_back(setting.substr(mark.size()));
        else
            inputs.push_back(setting);
        return is_reference;
    });
    // The columns of an array that has a reference, and no input file, are the reference's.
    take_flags(argc, argv, "--columns", [&](const std::string &setting) {
        const std::string name = setting.substr(0, setting.find('='));
        bool is_of_reference = value_for(name, reference_files) && !value_for(name, inputs);
        if (is_of_reference)
            reference_columns.push_back(setting);
        return is_of_reference;
    });
}

void verify_array(ArrayBase &array)
{
    if (is_timing_repeats())
        return;
    // What a faulty launch has made must not be kept.
    send_findings();
    record_final_state(array);
    output_origin origin = is_written_by_kernel(array) ? OUTPUT_OF_KERNEL
                           : array.from_file()         ? OUTPUT_FROM_FILE
                                                       : OUTPUT_OF_HOST;
    std::shared_ptr<const void> elements;
    verify(array.name(), origin, [&] {
        elements = readable_elements(array);
        return Elements{array.shape(), array.layout(), static_cast<const char *>(elements.get())};
    });
}

void report_result(const char *name, const Layout &layout, const void *value)
{
    if (!is_benchmark || is_timing_repeats())
        return;
    // A pattern may set variables of two types, such as a value and its position.
    std::string own_name = name;
    for (PatternValues &known : pattern_values) {
        if (known.name == own_name && known.layout == &layout) {
            known.bytes.append(static_cast<const char *>(value), layout.size);
            return;
        }
        if (known.name == own_name)
            own_name += "'";
    }
    pattern_values.push_back({own_name, &layout, {static_cast<const char *>(value), layout.size}});
}

void verify_variables()
{
    for (const PatternValues &values : pattern_values) {
        auto length = static_cast<long long>(values.bytes.size() / values.layout->size);
        verify(values.name, OUTPUT_OF_KERNEL, [&] {
            return Elements{length, *values.layout, values.bytes.data()};
        });
    }
}

} // namespace bcl
