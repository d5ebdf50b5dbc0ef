#include "cli/cli.h"

#include <string.h>

static const struct {
    const char *name;
    const char *short_name;
    bool takes_value;
} flags[FLAG_COUNT] = {
    [FLAG_ALLOW] = {"--allow", NULL, true},
    [FLAG_BLOCKS] = {"--blocks", NULL, true},
    [FLAG_BUILD_TIMEOUT] = {"--build-timeout", NULL, true},
    [FLAG_CACHE_SIZE] = {"--cache-size", NULL, true},
    [FLAG_CHECKED] = {"--checked", NULL, false},
    [FLAG_CSV] = {"--csv", NULL, true},
    [FLAG_DEFINE] = {"--define", "-D", true},
    [FLAG_DEVICE] = {"--device", NULL, true},
    [FLAG_FOLDER] = {"--folder", NULL, true},
    [FLAG_GLOBAL] = {"--global", NULL, true},
    [FLAG_HELP] = {"--help", "-h", false},
    [FLAG_HOST] = {"--host", NULL, true},
    [FLAG_IN] = {"--in", NULL, true},
    [FLAG_INCLUDE] = {"--include", "-I", true},
    [FLAG_ITEM] = {"--item", NULL, true},
    [FLAG_JOBS] = {"--jobs", NULL, true},
    [FLAG_JSON] = {"--json", NULL, false},
    [FLAG_KERNEL] = {"--kernel", NULL, true},
    [FLAG_LANG] = {"--lang", NULL, true},
    [FLAG_LAUNCH] = {"--launch", NULL, true},
    [FLAG_LESSONS] = {"--lessons", NULL, true},
    [FLAG_LOCAL] = {"--local", NULL, true},
    [FLAG_MAX_DISK] = {"--max-disk", NULL, true},
    [FLAG_MAX_MEMORY] = {"--max-memory", NULL, true},
    [FLAG_MAX_OUTPUT] = {"--max-output", NULL, true},
    [FLAG_MAX_PROCESSES] = {"--max-processes", NULL, true},
    [FLAG_NO_OPEN] = {"--no-open", NULL, false},
    [FLAG_NO_SANDBOX] = {"--no-sandbox", NULL, false},
    [FLAG_OUT] = {"--out", NULL, true},
    [FLAG_OUTPUT] = {"--output", "-o", true},
    [FLAG_PLAIN] = {"--plain", NULL, false},
    [FLAG_PORT] = {"--port", NULL, true},
    [FLAG_PUBLIC_URL] = {"--public-url", NULL, true},
    [FLAG_QUEUE] = {"--queue", NULL, true},
    [FLAG_SEED] = {"--seed", NULL, true},
    [FLAG_SET] = {"--set", NULL, true},
    [FLAG_SPEED] = {"--speed", NULL, false},
    [FLAG_TIMEOUT] = {"--timeout", NULL, true},
    [FLAG_TOKEN] = {"--token", NULL, true},
};

enum status usage_error(struct invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_vprintf(&invocation->compilation.arena, format, arguments);
    va_end(arguments);
    report_error(&invocation->compilation.diagnostics, NULL, "usage", "%s See `blockcl %s --help`.",
                 problem, invocation->command->name);
    return STATUS_USAGE;
}

// FLAG_COUNT if the command has no such flag. Abbreviations are not taken: a later flag could
// change what one means.
static enum flag find_flag(const struct command *command, const char *name)
{
    enum flag flag = 0;
    while (flag < FLAG_COUNT && !text_equal(flags[flag].name, name) &&
           !text_equal(flags[flag].short_name, name))
        flag++;
    bool is_for_all = flag == FLAG_HELP || flag == FLAG_BLOCKS;
    return is_for_all || command->flags >> flag & 1 ? flag : FLAG_COUNT;
}

// Takes the flag at argv[*index], and its value.
static enum status take_flag(struct invocation *invocation, int argc, char **argv, int *index)
{
    struct arena *arena = &invocation->compilation.arena;
    // As with a compiler, these two may have their value joined on.
    bool is_joined = strchr("DI", argv[*index][1]) && argv[*index][2];
    const char *equals = is_joined ? argv[*index] + 1 : strchr(argv[*index], '=');
    const char *name = arena_copy(arena, argv[*index], is_joined ? 2 : strcspn(argv[*index], "="));
    enum flag flag = find_flag(invocation->command, name);
    if (flag == FLAG_COUNT)
        return usage_error(invocation, "There is no flag %s.", name);
    if (!flags[flag].takes_value && equals)
        return usage_error(invocation, "%s takes no value.", name);
    if (flags[flag].takes_value && !equals && *index + 1 == argc)
        return usage_error(invocation, "%s needs a value.", name);
    list_add(arena, &invocation->flags[flag],
             !flags[flag].takes_value ? ""
             : equals                 ? equals + 1
                                      : argv[++*index]);
    return STATUS_OK;
}

enum status arguments_parse(struct invocation *invocation, int argc, char **argv)
{
    // Goes on after a mistake, so that a later --json still counts.
    bool ok = true;
    bool flags_have_ended = false;
    for (int i = 0; i < argc; i++) {
        bool is_flag = !flags_have_ended && argv[i][0] == '-' && argv[i][1];
        if (is_flag && text_equal(argv[i], "--")) {
            flags_have_ended = true;
        } else if (is_flag) {
            ok &= take_flag(invocation, argc, argv, &i) == STATUS_OK;
        } else if (!invocation->operand && invocation->command->operand != OPERAND_NONE) {
            invocation->operand = argv[i];
        } else if (invocation->command->operand == OPERAND_SEVERAL) {
            list_add(&invocation->compilation.arena, &invocation->more_operands, argv[i]);
        } else if (ok) {
            usage_error(invocation, "“%s” is one argument too many.", argv[i]);
            ok = false;
        }
    }
    if (ok && !invocation->operand && invocation->command->operand == OPERAND_REQUIRED &&
        !flag_value(invocation, FLAG_HELP))
        return usage_error(invocation, "Name a project file, or - for standard input.");
    return ok ? STATUS_OK : STATUS_USAGE;
}

const char *flag_value(const struct invocation *invocation, enum flag flag)
{
    const struct list *values = &invocation->flags[flag];
    return values->count > 0 ? values->items[values->count - 1] : NULL;
}

const char *flag_name(enum flag flag)
{
    return flags[flag].name;
}
