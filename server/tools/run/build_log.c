#include "tools/run/build_log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Finds ":LINE:COLUMN:" in one line of the log.
static bool find_position(const char *text, long *line, long *column)
{
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        *line = strtol(colon + 1, &end, 10);
        if (!isdigit((unsigned char)colon[1]) || *end != ':' || !isdigit((unsigned char)end[1]))
            continue;
        *column = strtol(end + 1, NULL, 10);
        return true;
    }
    return false;
}

const struct origin *build_log_blame(const char *log, const char *file, const struct writer *code)
{
    // Each try reads the code from its start, and a program can send a log of any length.
    enum { MAX_TRIES = 100 };
    const struct origin *origin = NULL;
    for (int tries = 0; *log && !origin && tries < MAX_TRIES;) {
        size_t length = strcspn(log, "\n");
        char *text = require_memory(strndup(log, length));
        long line = 0;
        long column = 0;
        if (strstr(text, "error") && (!file || text_starts_with(text, file)) &&
            find_position(text, &line, &column)) {
            origin = writer_origin_at(code, line, column);
            tries++;
        }
        free(text);
        log += length + (log[length] == '\n');
    }
    return origin;
}
