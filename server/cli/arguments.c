#include "cli/cli.h"

#include <ctype.h>
#include <string.h>

struct flag {
    const char *name; // the long one; null if the command has no such flag
    bool takes_value;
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

const char *flag_help(struct invocation *invocation)
{
    const struct command *command = invocation->command;
    return arena_printf(
        &invocation->compilation.arena, "%s%s%s", command->flag_help,
        command->takes_runner_flags ? runner_flag_help : "",
        "  --blocks PATH      load a pack of your own blocks; may be given several times\n");
}

// Abbreviations are not taken: a later flag could change what one means.
static struct flag find_flag(struct invocation *invocation, const char *name)
{
    if (text_equal(name, "-h") || text_equal(name, "--help"))
        return (struct flag){.name = "--help"};
    struct arena *arena = &invocation->compilation.arena;
    struct list lines = words_split(arena, flag_help(invocation), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        char **words = (char **)words_split(arena, lines.items[i], ", ").items;
        char **long_name = text_starts_with(words[0], "--") ? words : words + 1;
        if (text_equal(name, words[0]) || text_equal(name, long_name[0]))
            return (struct flag){long_name[0], isupper((unsigned char)*long_name[1])};
    }
    return (struct flag){0};
}

// Takes the flag at argv[*index], and its value.
static enum status take_flag(struct invocation *invocation, int argc, char **argv, int *index)
{
    struct arena *arena = &invocation->compilation.arena;
    // As with a compiler, these two may have their value joined on.
    bool is_joined = strchr("DI", argv[*index][1]) && argv[*index][2];
    const char *equals = is_joined ? argv[*index] + 1 : strchr(argv[*index], '=');
    const char *name = arena_copy(arena, argv[*index], is_joined ? 2 : strcspn(argv[*index], "="));
    struct flag flag = find_flag(invocation, name);
    if (!flag.name)
        return usage_error(invocation, "There is no flag %s.", name);
    if (!flag.takes_value && equals)
        return usage_error(invocation, "%s takes no value.", name);
    if (flag.takes_value && !equals && *index + 1 == argc)
        return usage_error(invocation, "%s needs a value.", name);
    if (!flag_is_given(invocation, flag.name))
        map_set(arena, &invocation->flags, flag.name, arena_alloc(arena, sizeof(struct list)));
    if (flag.takes_value)
        list_add(arena, map_get(&invocation->flags, flag.name),
                 equals ? equals + 1 : argv[++*index]);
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
        !flag_is_given(invocation, "--help"))
        return usage_error(invocation, "Name a project file, or - for standard input.");
    return ok ? STATUS_OK : STATUS_USAGE;
}

bool flag_is_given(const struct invocation *invocation, const char *name)
{
    return map_get(&invocation->flags, name) != NULL;
}

struct list flag_values(const struct invocation *invocation, const char *name)
{
    const struct list *values = map_get(&invocation->flags, name);
    return values ? *values : (struct list){0};
}

const char *flag_value(const struct invocation *invocation, const char *name)
{
    struct list values = flag_values(invocation, name);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}
