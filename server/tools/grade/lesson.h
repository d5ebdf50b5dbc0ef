// A lesson's files, from the binary or from a teacher's folder. They are read at each use.
#pragma once

#include "tools/grade/rubric.h"

// A folder on disk, or among the embedded files.
struct directory {
    const char *path; // with its final slash
    bool is_embedded;
};

// Its texts are UTF-8.
struct lesson {
    const char *id;
    struct directory directory;
    struct rubric rubric;
    const char *title, *text; // in the diagnostics' language, if the lesson has that
    const char *picture;      // or null
    const char *start, *solution;
};

// A lesson of which only `id` and `directory` are set.
struct lesson *lesson_at(struct arena *arena, const char *folder);
// The same for the built-in lessons and those in `folder`, which may be null. Reports a folder that
// cannot be read.
struct list lessons_find(const char *folder, struct diagnostics *diagnostics);
// Null if there is none.
struct lesson *lessons_pick(const struct list *lessons, const char *id);

// Sets the rest, in the diagnostics' arena. False after an error.
bool lesson_read(struct lesson *lesson, struct diagnostics *diagnostics);
const char *lesson_path(const struct lesson *lesson, struct arena *arena, const char *file);

// The text that ends the course. Never null.
const char *lessons_reading(const char *folder, struct diagnostics *diagnostics);
