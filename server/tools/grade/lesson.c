#include "tools/grade/lesson.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_FILE_MB = 4, MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024 };

static const struct directory own_course = {"lessons/", true};
static const char id_characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static struct directory directory_on_disk(struct arena *arena, const char *folder)
{
    return (struct directory){
        arena_printf(arena, "%s%s", folder, text_ends_with(folder, "/") ? "" : "/"), false};
}

static bool directory_has(struct directory directory, struct arena *arena, const char *file)
{
    const char *path = arena_printf(arena, "%s%s", directory.path, file);
    return directory.is_embedded ? embedded_find(path) != NULL
                                 : access(path, F_OK) == 0 || errno == EACCES;
}

static const char *with_unix_line_breaks(struct arena *arena, const char *text)
{
    struct buffer plain = {0};
    for (const char *at = text; *at; at++) {
        if (at[0] != '\r' || at[1] != '\n')
            buffer_add_char(&plain, *at == '\r' ? '\n' : *at);
    }
    return buffer_move(&plain, arena);
}

// Null after an error.
static const char *directory_read(struct directory directory, const char *file,
                                  struct diagnostics *diagnostics)
{
    const char *path = arena_printf(diagnostics->arena, "%s%s", directory.path, file);
    if (directory.is_embedded && embedded_find(path))
        return embedded_find(path)->start;
    struct buffer bytes = {0};
    struct text_file decoded = {0};
    const char *text = NULL;
    if (directory.is_embedded || !file_read_plain(path, MAX_FILE_BYTES, &bytes))
        refuse_lesson(diagnostics, path, "This file cannot be read: %s.",
                      strerror(directory.is_embedded ? ENOENT : errno));
    else if (bytes.length > MAX_FILE_BYTES)
        refuse_lesson(diagnostics, path, "A lesson’s file may have at most %d MB.", MAX_FILE_MB);
    else if ((decoded = text_file_decode(buffer_text(&bytes), bytes.length, diagnostics)).fault)
        refuse_lesson(diagnostics, path, "%s", decoded.fault);
    else
        text = with_unix_line_breaks(diagnostics->arena, decoded.text);
    buffer_finish(&bytes);
    return text;
}

// The file of the reader's language, or else the English one, or else any. Null if there is none.
static const char *find_text(struct directory directory, const char *prefix,
                             struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    const char *file =
        arena_printf(arena, "%s%s.md", prefix, translation_tag(arena, diagnostics->language));
    const struct embedded_file *language = NULL;
    do {
        if (!directory_has(directory, arena, file))
            file = arena_printf(arena, "%s%s.md", prefix, translation_tag(arena, language));
    } while ((language = translation_next(language)));
    return directory_has(directory, arena, file) ? file : NULL;
}

const char *lesson_path(const struct lesson *lesson, struct arena *arena, const char *file)
{
    return arena_printf(arena, "%s%s", lesson->directory.path, file);
}

static bool read_text(struct lesson *lesson, struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    const char *file = find_text(lesson->directory, "", diagnostics);
    if (!file)
        return refuse_lesson(diagnostics, lesson->directory.path,
                             "The lesson has no text. Add en.md, or that of another language.");
    if (!(lesson->text = directory_read(lesson->directory, file, diagnostics)))
        return false;
    const char *line = strstr(arena_printf(arena, "\n%s", lesson->text), "\n# ");
    const char *title = line ? line + 2 + strspn(line + 2, " \t") : "";
    size_t length = strcspn(title, "\n");
    while (length > 0 && strchr(" \t", title[length - 1]))
        length--;
    lesson->title = arena_copy(arena, title, length);
    return length > 0 || refuse_lesson(diagnostics, lesson_path(lesson, arena, file),
                                       "The text needs a title: a line that starts with “# ”.");
}

bool lesson_read(struct lesson *lesson, struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    struct directory directory = lesson->directory;
    if (!*lesson->id || lesson->id[strspn(lesson->id, id_characters)])
        return refuse_lesson(diagnostics, directory.path,
                             "A lesson’s folder needs a name of Latin letters, digits, - and _.");
    const char *json = directory_read(directory, "lesson.json", diagnostics);
    return json &&
           rubric_read(&lesson->rubric, json, lesson_path(lesson, arena, "lesson.json"),
                       diagnostics) &&
           read_text(lesson, diagnostics) &&
           (lesson->start = directory_read(directory, "start.xml", diagnostics)) &&
           (lesson->solution = directory_read(directory, "solution.xml", diagnostics)) &&
           (!directory_has(directory, arena, "picture.svg") ||
            (lesson->picture = directory_read(directory, "picture.svg", diagnostics)));
}

struct lesson *lesson_at(struct arena *arena, const char *folder)
{
    struct lesson *lesson = arena_alloc(arena, sizeof *lesson);
    char *real = realpath(folder, NULL);
    lesson->id = arena_text(arena, real ? strrchr(real, '/') + 1 : "");
    lesson->directory = directory_on_disk(arena, folder);
    free(real);
    return lesson;
}

struct lesson *lessons_pick(const struct list *lessons, const char *id)
{
    list_foreach (struct lesson *lesson, lessons) {
        if (text_equal(lesson->id, id))
            return lesson;
    }
    return NULL;
}

// A folder with none of these, such as one of submissions, is not meant as a lesson.
static void add_lesson(struct list *lessons, struct arena *arena, struct directory course,
                       const char *id)
{
    struct directory directory = {arena_printf(arena, "%s%s/", course.path, id),
                                  course.is_embedded};
    if (!directory_has(directory, arena, "lesson.json") &&
        !directory_has(directory, arena, "start.xml"))
        return;
    struct lesson *lesson = lessons_pick(lessons, id);
    if (!lesson)
        list_add(arena, lessons, lesson = arena_alloc(arena, sizeof *lesson));
    *lesson = (struct lesson){.id = id, .directory = directory};
}

struct list lessons_find(const char *folder, struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    struct list lessons = {0};
    for (const struct embedded_file *file = NULL; (file = embedded_next(own_course.path, file));) {
        const char *name = file->path + strlen(own_course.path);
        if (text_ends_with(name, "/lesson.json"))
            add_lesson(&lessons, arena, own_course, arena_copy(arena, name, strcspn(name, "/")));
    }
    if (!folder)
        return lessons;
    struct list names = {0};
    struct directory course = directory_on_disk(arena, folder);
    if (!folder_list(folder, arena, &names))
        refuse_lesson(diagnostics, folder, "This folder cannot be read: %s.", strerror(errno));
    else if (directory_has(course, arena, "lesson.json"))
        refuse_lesson(diagnostics, folder, "This is one lesson. Name the folder that holds it.");
    for (size_t i = 0; i < names.count; i++)
        add_lesson(&lessons, arena, course, names.items[i]);
    return lessons;
}

const char *lessons_reading(const char *folder, struct diagnostics *diagnostics)
{
    struct directory directory =
        folder ? directory_on_disk(diagnostics->arena, folder) : own_course;
    if (!find_text(directory, "reading.", diagnostics))
        directory = own_course;
    const char *text =
        directory_read(directory, find_text(directory, "reading.", diagnostics), diagnostics);
    return text ? text : "";
}
