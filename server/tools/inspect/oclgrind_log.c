// A message starts at the margin, and its further lines start with a tab.
#include "tools/inspect/oclgrind_log.h"

#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { LINE_SIZE = 200 };

static const struct {
    const char *start;
    enum logged_kind kind;
} titles[] = {
    {"Read-write data race", LOGGED_READ_WRITE_RACE},
    {"Write-write data race", LOGGED_WRITE_WRITE_RACE},
    {"Invalid read of size", LOGGED_BAD_ADDRESS},
    {"Invalid write of size", LOGGED_BAD_ADDRESS},
    {"Index (", LOGGED_BAD_INDEX},
    {"Uninitialized ", LOGGED_UNSET},
    {"Controlflow depends on uninitialized", LOGGED_UNSET},
    {"Instruction depends on an uninitialized", LOGGED_UNSET},
    {"Work-group divergence", LOGGED_DIVERGENCE},
    {"Oclgrind: ", LOGGED_TOO_MANY},
};

// Copies its start, since sscanf would measure all the rest of the log.
static const char *take_line(const char *at, char line[LINE_SIZE])
{
    size_t length = strcspn(at, "\n");
    snprintf(line, LINE_SIZE, "%.*s", length < LINE_SIZE ? (int)length : LINE_SIZE, at);
    return at + length + (at[length] == '\n');
}

// The numbers after the mark, which single other characters part. Each is kept within an int.
static bool read_numbers(const char *line, const char *mark, int64_t *numbers, int count)
{
    const char *at = strstr(line, mark);
    for (int i = 0; at && i < count; i++) {
        at += i == 0 ? strlen(mark) : *at != '\0';
        char *end = NULL;
        long long number = strtoll(at, &end, 10);
        numbers[i] = number < 0 || number > INT32_MAX ? 0 : number;
        at = end;
    }
    return at != NULL;
}

static long number_after(const char *line, const char *mark)
{
    int64_t number = 0;
    read_numbers(line, mark, &number, 1);
    return (long)number;
}

static void read_title(const char *line, struct logged *message)
{
    message->kind = LOGGED_OTHER;
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (text_starts_with(line, titles[i].start))
            message->kind = titles[i].kind;
    }
    const char *address = strstr(line, " address 0x");
    message->address = address ? strtoull(address + strlen(" address "), NULL, 16) : 0;
    // Oclgrind keeps constant memory in the global.
    message->space = strstr(line, "local memory")     ? SPACE_LOCAL
                     : strstr(line, "private memory") ? SPACE_PRIVATE
                                                      : SPACE_GLOBAL;
}

static void read_detail(const char *line, struct logged *message, struct logged_entity **entity)
{
    if (text_starts_with(line, "Second entity") || text_starts_with(line, "Previous work-items"))
        *entity = &message->entities[1];
    // The source's own line comes last, and may hold anything.
    if ((*entity)->line > 0)
        return;
    if (text_starts_with(line, "At line ")) {
        (*entity)->line = number_after(line, "At line ");
        (*entity)->column = number_after(line, "(column ");
    } else if (text_starts_with(line, "Only ")) {
        message->arrived = number_after(line, "Only ");
        message->group_size = number_after(line, "out of ");
    } else if (*line == ' ') {
        (*entity)->copies = strstr(line, "@llvm.memcpy");
        (*entity)->loads = strstr(line, " = load ") || strstr(line, "vload");
        (*entity)->stores =
            text_starts_with(line, "  store ") || strstr(line, "vstore") || strstr(line, "atom");
    } else {
        (*entity)->has_id |= read_numbers(line, " Global(", (*entity)->id, MAX_RANK);
    }
}

bool oclgrind_log_next(const char **at, struct logged *message)
{
    char line[LINE_SIZE];
    while (**at == '\n' || **at == '\t')
        *at = take_line(*at, line);
    if (!**at)
        return false;
    *message = (struct logged){.title = *at};
    *at = take_line(*at, line);
    message->title_length = strlen(line);
    read_title(line, message);
    // Its reason for giving up is on a second line at the margin.
    if (text_starts_with(line, "OCLGRIND FATAL ERROR") && **at != '\t') {
        message->title = *at;
        *at = take_line(*at, line);
        message->title_length = strlen(line);
    }
    for (struct logged_entity *entity = message->entities; **at == '\t' || **at == '\n';) {
        *at = take_line(*at, line);
        read_detail(line + (*line == '\t'), message, &entity);
    }
    return true;
}
