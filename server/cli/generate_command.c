#include "cli/cli.h"

#include "compiler/settings.h"
#include "tools/export/export.h"

static enum status choose_form(struct invocation *invocation)
{
    const char *library = flag_value(invocation, "--library");
    bool is_unchecked = flag_is_given(invocation, "--unchecked");
    invocation->compilation.is_plain = flag_is_given(invocation, "--plain");
    if (library && invocation->compilation.is_plain)
        return usage_error(invocation, "Give either --plain or --library.");
    if (!library && is_unchecked)
        return usage_error(invocation, "--unchecked needs --library.");
    return library ? export_as_library(&invocation->compilation, library, is_unchecked) : STATUS_OK;
}

static enum status generate(struct invocation *invocation)
{
    const char *folder = flag_value(invocation, "--output");
    if (!folder || !*folder)
        return usage_error(invocation, "Name the folder to write with -o DIR.");
    struct list settings = flag_values(invocation, "--set");
    enum status status = choose_form(invocation);
    if (status == STATUS_OK)
        status = check_project(invocation);
    for (size_t i = 0; status == STATUS_OK && i < settings.count; i++)
        status = settings_apply(&invocation->compilation, settings.items[i]);
    if (status == STATUS_OK)
        status = compilation_emit(&invocation->compilation);
    if (status != STATUS_OK)
        return status;
    return export_to_folder(&invocation->compilation, folder, flag_is_given(invocation, "--force"));
}

const struct command generate_command = {
    .name = "generate",
    .usage = "FILE -o DIR [--plain | --library NAME] [flags]",
    .summary = "Writes a project as source code that `make -C DIR` builds.",
    .flag_help =
        "  -o, --output DIR   where the sources, Makefile, CMakeLists.txt and README go\n"
        "  --plain            one host.cpp of plain OpenCL calls, without the runtime\n"
        "  --library NAME     a shared library, with NAME.h for C and NAME.py for Python\n"
        "  --unchecked        a library that does not test its indices and arithmetic\n"
        "  --set NAME=VALUE   change the default of a parameter\n"
        "  --force            replace files in DIR that were edited, or are not blockcl's\n"
        "  --json             print {\"ok\", \"diagnostics\"}\n",
    .operand = OPERAND_REQUIRED,
    .run = generate,
};
