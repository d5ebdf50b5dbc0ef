#include "tools/grade/assignment.h"

#include "base/unicode.h"
#include "compiler/project/xml_reader.h"
#include "tools/grade/block_rules.h"

#include <stdlib.h>

bool refuse_solution(const struct lesson *lesson, const struct diagnostics *errors,
                     struct diagnostics *diagnostics)
{
    return refuse_lesson(diagnostics, lesson_path(lesson, diagnostics->arena, "solution.xml"),
                         "The solution fails its own lesson. %s",
                         diagnostics_first_error(errors)->message);
}

static void fix_constants(struct compilation *compilation, void *context)
{
    const struct assignment *assignment = context;
    contract_fix_constants(&assignment->lesson->rubric, &compilation->program,
                           &compilation->diagnostics);
}

static void impose_contract(struct compilation *compilation, void *context)
{
    const struct assignment *assignment = context;
    contract_impose(&assignment->contract, &compilation->program, &compilation->diagnostics);
}

void assignment_adjust(const struct assignment *assignment, struct compilation *compilation)
{
    compilation->adjust = fix_constants;
    // The contract comes from the first compile, which is the solution's.
    compilation->adjust_checked = assignment->contract.rubric ? impose_contract : NULL;
    compilation->adjust_context = (void *)assignment;
}

static enum status compile(const struct assignment *assignment, const char *xml, size_t length,
                           struct compilation *compilation)
{
    compilation_init(compilation, assignment->catalogue);
    compilation->diagnostics.language = assignment->language;
    assignment_adjust(assignment, compilation);
    return compilation_check(compilation, xml, length);
}

static enum status apply_rules(const struct assignment *assignment, struct compilation *compilation)
{
    const struct rubric *rubric = &assignment->lesson->rubric;
    struct diagnostics *diagnostics = &compilation->diagnostics;
    struct list blocks = blocks_in_use(compilation);
    block_rules_apply(rubric, &assignment->offered, &blocks, compilation);
    if (diagnostics->error_count == 0 && !rubric->allows_host_work)
        host_work_report(rubric, &compilation->program, diagnostics);
    if (diagnostics->error_count == 0 && rubric->needs_waits)
        waits_report(&compilation->program, diagnostics);
    return diagnostics->error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
}

enum status assignment_check(const struct assignment *assignment, const char *xml, size_t length,
                             struct compilation *compilation)
{
    enum status status = compile(assignment, xml, length, compilation);
    return status == STATUS_OK ? apply_rules(assignment, compilation) : status;
}

static bool study_solution(struct assignment *assignment, struct compilation *solution,
                           struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    const struct lesson *lesson = assignment->lesson;
    const struct rubric *rubric = &lesson->rubric;
    const char *bytes = text_file_encode(arena, lesson->solution);
    if (compile(assignment, bytes, strlen(bytes), solution) != STATUS_OK)
        return refuse_solution(lesson, &solution->diagnostics, diagnostics);
    const char *path = lesson_path(lesson, arena, "lesson.json");
    if (!block_rules_are_known(rubric, solution->catalogue, path, diagnostics) ||
        !contract_derive(&assignment->contract, rubric, &solution->program, path, diagnostics))
        return false;
    for (size_t i = 0; i < rubric->toolbox.count; i++)
        map_set(arena, &assignment->offered, rubric->toolbox.items[i], lesson);
    struct list blocks = blocks_in_use(solution);
    list_foreach (const struct block *block, &blocks) {
        const char *type = block->origin.type;
        if (!map_get(&assignment->offered, type))
            map_set(arena, &assignment->offered, arena_text(arena, type), lesson);
    }
    impose_contract(solution, assignment);
    return apply_rules(assignment, solution) == STATUS_OK ||
           refuse_solution(lesson, &solution->diagnostics, diagnostics);
}

// It may have gaps for the student to fill, but the editor must be able to open it.
static bool can_open_start(const struct lesson *lesson, struct diagnostics *diagnostics)
{
    struct arena arena = {0};
    struct diagnostics errors = {.arena = &arena, .language = diagnostics->language};
    bool ok = xml_read_text(&arena, lesson->start, &(struct list){0}, &errors) ||
              refuse_lesson(diagnostics, lesson_path(lesson, diagnostics->arena, "start.xml"), "%s",
                            diagnostics_first_error(&errors)->message);
    arena_finish(&arena);
    return ok;
}

bool assignment_open(struct assignment *assignment, struct lesson *lesson,
                     struct compilation *owner)
{
    struct diagnostics *diagnostics = &owner->diagnostics;
    *assignment = (struct assignment){
        .lesson = lesson, .catalogue = owner->catalogue, .language = diagnostics->language};
    if (!lesson_read(lesson, diagnostics) || !can_open_start(lesson, diagnostics))
        return false;
    struct compilation solution;
    bool ok = study_solution(assignment, &solution, diagnostics);
    compilation_finish(&solution);
    return ok;
}

static int compare_lessons(const void *left, const void *right)
{
    const struct lesson *a = *(const struct lesson *const *)left;
    const struct lesson *b = *(const struct lesson *const *)right;
    return a->rubric.order != b->rubric.order ? (a->rubric.order < b->rubric.order ? -1 : 1)
                                              : strcmp(a->id, b->id);
}

static json_t *lesson_to_json(const struct lesson *lesson)
{
    json_t *toolbox = json_from_texts(&lesson->rubric.toolbox);
    return json_pack("{ss ss ss so ss? ss ss}", "id", lesson->id, "title", lesson->title, "text",
                     lesson->text, "toolbox", toolbox, "picture", lesson->picture, "start",
                     lesson->start, "solution", lesson->solution);
}

json_t *lessons_reply(const char *folder, struct compilation *owner)
{
    struct list found = lessons_find(folder, &owner->diagnostics);
    struct list sound = {0};
    for (size_t i = 0; i < found.count; i++) {
        if (assignment_open(&(struct assignment){0}, found.items[i], owner))
            list_add(&owner->arena, &sound, found.items[i]);
    }
    if (sound.count > 0)
        qsort(sound.items, sound.count, sizeof *sound.items, compare_lessons);
    json_t *lessons = json_array();
    for (size_t i = 0; i < sound.count; i++)
        json_array_append_new(lessons, lesson_to_json(sound.items[i]));
    const char *reading = lessons_reading(folder, &owner->diagnostics);
    json_t *reply = diagnostics_reply(&owner->diagnostics);
    json_object_update_new(reply, json_pack("{so ss}", "lessons", lessons, "reading", reading));
    return reply;
}
