// The program's start and end, and its flags.
#include "data.hpp"

#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace bcl
{

namespace
{

struct Setting {
    std::string name;
    const char *value;
};

// One of the flags that take NAME=VALUE.
struct NamedFlag {
    const char *flag;
    const char *unknown; // the format for a name that it lacks
    const char *help;
    std::vector<std::string> names = {};
    std::vector<Setting> settings = {};

    std::string list_names() const
    {
        std::string list;
        for (const std::string &name : names)
            list += (list.empty() ? "" : ", ") + name;
        return list.empty() ? "none" : list;
    }

    void add(const char *argument)
    {
        // A name may itself hold "=", so the longest one that fits wins.
        const std::string *found = nullptr;
        for (const std::string &name : names) {
            if (std::strncmp(argument, (name + "=").c_str(), name.size() + 1) == 0 &&
                (!found || name.size() > found->size()))
                found = &name;
        }
        if (found) {
            settings.push_back({*found, argument + found->size() + 1});
            return;
        }
        const char *equals = std::strchr(argument, '=');
        Phrase problem = equals ? phrase(unknown, quoted(std::string(argument, equals)))
                                : phrase("this needs a name, \"=\" and a value");
        fail(Fault::Usage, "usage", 0,
             phrase("%s %s: %s. The names are: %s.", flag, argument, problem,
                    names.empty() ? phrase("none") : verbatim(list_names())));
    }

    const char *find(const char *name) const
    {
        const char *value = nullptr;
        for (const Setting &setting : settings) {
            if (setting.name == name)
                value = setting.value;
        }
        return value;
    }
};

struct Options {
    std::string program;
    const char *device = nullptr;
    std::string folder;
    NamedFlag set{"--set", PHRASE("there is no parameter called %s"),
                  "NAME=VALUE  changes a parameter"};
    NamedFlag in{"--in", PHRASE("there is no input array called %s"),
                 "NAME=PATH    reads an array from .csv, .txt, .npy, .npz, .png or .jpg"};
    NamedFlag columns{"--columns", PHRASE("there is no input array called %s"),
                      "NAME=A,B  picks a text file's columns, by heading or number"};
    NamedFlag out{"--out", PHRASE("there is no top-level array called %s"),
                  "NAME=PATH   saves an array at the end"};

    std::vector<NamedFlag *> named() { return {&set, &in, &columns, &out}; }
};

Options &options()
{
    static Options instance;
    return instance;
}

[[noreturn]] void show_help()
{
    std::printf("Usage: %s [flags]\n\n", options().program.c_str());
    std::printf("  --device SPEC     an index, cpu, gpu, or part of a device's name\n");
    std::printf("  --folder DIR      where file blocks read and save; by default here\n");
    for (const NamedFlag *flag : options().named())
        std::printf("  %s %s: %s\n", flag->flag, flag->help, flag->list_names().c_str());
    std::exit(0);
}

// The later array would replace the earlier one.
void require_file_of_its_own(const Setting &setting)
{
    auto normal = [](const char *path) { return std::filesystem::path(path).lexically_normal(); };
    for (const Setting &other : options().out.settings) {
        if (other.name != setting.name && normal(other.value) == normal(setting.value))
            fail(Fault::Usage, "usage", 0,
                 phrase("--out would save both %s and %s to %s. Give each a file of its own.",
                        quoted(setting.name), quoted(other.name), setting.value));
    }
}

void read_flags(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *equals = std::strchr(argv[i], '=');
        std::string flag = equals ? std::string(argv[i], size_t(equals - argv[i])) : argv[i];
        if (flag == "--help" || flag == "-h")
            show_help();
        NamedFlag *named = nullptr;
        for (NamedFlag *candidate : options().named()) {
            if (flag == candidate->flag)
                named = candidate;
        }
        if (!named && flag != "--device" && flag != "--folder")
            fail(Fault::Usage, "usage", 0, phrase("Unknown flag %s. Try --help.", flag));
        if (!equals && i + 1 == argc)
            fail(Fault::Usage, "usage", 0, phrase("%s needs a value. Try --help.", flag));
        const char *value = equals ? equals + 1 : argv[++i];
        if (named)
            named->add(value);
        else if (flag == "--folder")
            options().folder = value;
        else
            options().device = value;
    }
}

} // namespace

void start(int argc, char **argv, Names parameters, Names inputs, Names outputs)
{
    options().program = argc > 0 ? argv[0] : "program";
    options().set.names.assign(parameters.begin(), parameters.end());
    options().in.names.assign(inputs.begin(), inputs.end());
    options().columns.names = options().in.names;
    options().out.names.assign(outputs.begin(), outputs.end());
    read_flags(argc, argv);
    for (const Setting &setting : options().in.settings)
        require_known_format(setting.value, FileUse::Read, Fault::Usage, 0);
    for (const Setting &setting : options().out.settings) {
        require_known_format(setting.value, FileUse::Write, Fault::Usage, 0);
        require_writable(setting.name, setting.value);
        require_file_of_its_own(setting);
    }
    if (options().device)
        use_device(options().device, 0);
}

int finish(std::initializer_list<Output> arrays)
{
    finish_all();
    for (const Setting &setting : options().out.settings) {
        for (const Output &output : arrays) {
            if (setting.name == output.array.name())
                save_array(output.array, setting.value, 0);
        }
    }
    for (const Output &output : arrays)
        report_array(output.array);
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        fail(Fault::Program, "write-failed", 0,
             phrase("The program's output could not be written."));
    return 0;
}

bool read_parameter(const char *name, Element element, void *value, int line)
{
    const char *text = options().set.find(name);
    if (!text)
        return false;
    Phrase problem = parse_number(element, text, value);
    if (!problem.empty())
        fail(Fault::Usage, "usage", line, phrase("--set %s: %s %s.", name, quoted(text), problem));
    return true;
}

void fixed_parameter(const char *name, const char *value, int line)
{
    if (options().set.find(name))
        fail(Fault::Usage, "usage", line,
             phrase("--set %s: this program was generated for %s. To change that, give --set to "
                    "blockcl generate.",
                    name, value));
}

std::string in_folder(const std::string &file)
{
    const std::string &folder = options().folder;
    return folder + (folder.empty() || folder.back() == '/' ? "" : "/") + file;
}

const char *input_path(const char *array)
{
    return options().in.find(array);
}

const char *input_columns(const char *array)
{
    return options().columns.find(array);
}

const std::string &program_name()
{
    return options().program;
}

} // namespace bcl
