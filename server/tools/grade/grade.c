#include "tools/grade/grade.h"

#include "base/text_file.h"
#include "base/unicode.h"
#include "jobs/devices.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <sys/random.h>

// One of the runs of a project.
struct graded_run {
    struct run run;
    struct harness harness;
};

// One project on its way through the lesson.
struct attempt {
    const char *xml;
    size_t length;
    bool is_solution;
    struct compilation checked; // gets all of its diagnostics
    struct graded_run first;
    const char *round;  // the parameters with which it failed, or null
    json_t *mismatch;   // or null
    const char *unseen; // the first thing that its check left out, or null
};

uint32_t grader_fresh_seed(void)
{
    // Few enough digits to copy from a table.
    enum { SEED_COUNT = 1000000000 };
    uint32_t seed = (uint32_t)fmod(now_seconds() * 1e6, SEED_COUNT);
    return getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed % SEED_COUNT : seed;
}

bool grader_parse_seed(const char *text, uint32_t *seed)
{
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    *seed = (uint32_t)number;
    return isdigit((unsigned char)*text) && !*end && number <= UINT32_MAX;
}

bool grader_init(struct grader *grader, struct lesson *lesson, uint32_t seed,
                 struct compilation *owner)
{
    *grader = (struct grader){.owner = owner, .cancel_descriptor = -1, .key.seed = seed};
    if (!assignment_open(&grader->assignment, lesson, owner))
        return false;
    answer_key_init(&grader->key, &owner->arena, &grader->assignment, seed);
    return true;
}

static const char *device_of(const struct grader *grader)
{
    return grader->is_on_cpu ? "cpu" : "any";
}

struct device_use grader_choose_device(struct grader *grader, const json_t *devices)
{
    grader->is_on_cpu = devices_find(devices, "cpu") >= 0;
    // Beside a CPU, the runs' sandboxes have no GPU for a submission to reach.
    return (struct device_use){.choice = device_of(grader), .may_use_others = !grader->is_on_cpu};
}

// Initialises `compilation` and `graded`. The run is then to be prepared.
static enum status set_up(struct grader *grader, const struct attempt *attempt,
                          struct harness harness, struct compilation *compilation,
                          struct graded_run *graded)
{
    enum status status =
        assignment_check(&grader->assignment, attempt->xml, attempt->length, compilation);
    *graded = (struct graded_run){
        .run = {.request = {.device = device_of(grader),
                            .hides_gpus = grader->is_on_cpu,
                            .is_on_cpu = grader->is_on_cpu},
                .compilation = compilation,
                .runner = grader->runner,
                .client.cancel_descriptor = grader->cancel_descriptor},
        .harness = harness,
    };
    // A solution is trusted, so later gradings may load the code that the driver made of it.
    graded->run.request.owner = attempt->is_solution ? "solution" : NULL;
    // PoCL would compile each kernel anew for the groups of each round.
    run_set_variable(&graded->run, "POCL_WORK_GROUP_SPECIALIZATION", "0");
    graded->harness.key = &grader->key;
    harness_attach(&graded->run, &graded->harness);
    return status;
}

static enum status prepare_check(struct grader *grader, struct attempt *attempt)
{
    struct harness harness = {.task = attempt->is_solution ? HARNESS_SOLVE : HARNESS_COMPARE};
    enum status status = set_up(grader, attempt, harness, &attempt->checked, &attempt->first);
    return status == STATUS_OK ? run_prepare(&attempt->first.run) : status;
}

// A pass must not vouch for what the check did not see, such as raw text.
static void warn_of_unseen(struct attempt *attempt, const json_t *check)
{
    struct diagnostics *diagnostics = &attempt->checked.diagnostics;
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(check, "left_out"), index, item) {
        const char *message = arena_text(diagnostics->arena, json_text_at(item, "message"));
        struct origin origin = {.id = arena_text(diagnostics->arena, json_text_at(item, "block"))};
        report_warning(diagnostics, &origin, "check-incomplete", "%.*s", (int)strlen(message),
                       message);
        attempt->unseen = attempt->unseen ? attempt->unseen : message;
    }
}

static enum status execute(struct attempt *attempt, struct graded_run *graded)
{
    enum status status = run_program(&graded->run);
    if (status == STATUS_OK)
        warn_of_unseen(attempt, json_object_get(graded->run.result.members, "check"));
    run_result_finish(&graded->run.result);
    attempt->round = harness_describe_round(&graded->harness, &attempt->checked.arena);
    attempt->mismatch = graded->harness.mismatch;
    return status;
}

static void find_limits(const struct answer_key *key, double *limits)
{
    const struct rubric *rubric = key->contract->rubric;
    for (int kind = 0; kind < TRAFFIC_COUNT; kind++) {
        const struct allowance *allowance = &rubric->allowances[kind];
        double base = key->cost.traffic[kind];
        // Beside a solution that launches nothing, no depth is too much.
        bool is_open = allowance->factor == 0 || (kind == TRAFFIC_DEPTH && base == 0);
        for (size_t i = 0; i < rubric->arrays.count; i++) {
            if (rubric->arrays.items[i] == allowance->per)
                base = (double)key->references[rubric->rounds - 1][i].length;
        }
        limits[kind] = is_open ? INFINITY : allowance->factor * base;
    }
}

static enum status count(struct grader *grader, struct attempt *attempt)
{
    struct answer_key *key = &grader->key;
    struct compilation traced;
    struct graded_run second;
    struct harness harness = {.task = HARNESS_COUNT,
                              .only_round = key->contract->rubric->rounds - 1};
    enum status status = set_up(grader, attempt, harness, &traced, &second);
    if (status == STATUS_OK)
        status = run_prepare(&second.run);
    if (status == STATUS_OK)
        status = execute(attempt, &second);
    if (status == STATUS_OK) {
        if (attempt->is_solution)
            key->cost = second.harness.cost;
        double limits[TRAFFIC_COUNT];
        find_limits(key, limits);
        budget_report(key->contract->rubric, &second.harness.cost, &key->cost, limits,
                      &traced.diagnostics);
        status = traced.diagnostics.error_count == 0 ? STATUS_OK : STATUS_PROJECT_FAULT;
    }
    diagnostics_adopt_errors(&attempt->checked.diagnostics, &traced.diagnostics);
    compilation_finish(&traced);
    return status;
}

// The mismatch is the last of the diagnostics.
static void blame(struct diagnostics *diagnostics, const struct last_writer *writer)
{
    struct arena *arena = diagnostics->arena;
    struct diagnostic *mismatch = diagnostics->items.items[diagnostics->items.count - 1];
    mismatch->message = arena_printf(arena, "%s %s", mismatch->message, writer->sentence);
    if (writer->origin)
        mismatch->origin = origin_copy(arena, writer->origin);
    if (writer->trace)
        diagnostics_add_details(diagnostics, json_pack("{so}", "trace", writer->trace));
}

// Repeats the round of a wrong element, to move its mark from the array to what wrote it. If that
// run fails, the mark is still true where it is.
static void find_writer(struct grader *grader, struct attempt *attempt)
{
    const struct harness *failed = &attempt->first.harness;
    struct compilation watched;
    struct graded_run again;
    struct harness harness = {.task = HARNESS_REPLAY, .only_round = harness_round(failed)};
    struct last_writer writer = {.wrong = failed->wrong};
    enum status status = set_up(grader, attempt, harness, &watched, &again);
    last_writer_attach(&again.run, &writer);
    if (status == STATUS_OK && run_prepare(&again.run) == STATUS_OK)
        run_program(&again.run);
    if (writer.sentence)
        blame(&attempt->checked.diagnostics, &writer);
    harness_add_round_to_traces(failed);
    run_result_finish(&again.run.result);
    compilation_finish(&watched);
}

static enum status check_and_count(struct grader *grader, struct attempt *attempt)
{
    enum status status = execute(attempt, &attempt->first);
    if (attempt->mismatch)
        find_writer(grader, attempt);
    return status == STATUS_OK ? count(grader, attempt) : status;
}

static const char *code_of(const struct compilation *compilation, struct arena *arena)
{
    return arena_printf(arena, "%s%s", buffer_text(&compilation->host.text),
                        buffer_text(&compilation->kernel.text));
}

// Whether the run failed for a reason that says nothing about the project.
static bool was_cut_off(const struct diagnostics *diagnostics)
{
    static const char *const codes[] = {"stopped", "cannot-start", "no-compiler"};
    const struct diagnostic *error = diagnostics_first_error(diagnostics);
    for (size_t i = 0; error && i < COUNT_OF(codes); i++) {
        if (text_equal(error->code, codes[i]))
            return true;
    }
    return false;
}

enum status grader_solve(struct grader *grader)
{
    const struct lesson *lesson = grader->assignment.lesson;
    struct diagnostics *diagnostics = &grader->owner->diagnostics;
    const char *bytes = text_file_encode(diagnostics->arena, lesson->solution);
    struct attempt attempt = {.xml = bytes, .length = strlen(bytes), .is_solution = true};
    enum status status = prepare_check(grader, &attempt);
    if (status == STATUS_OK)
        status = check_and_count(grader, &attempt);
    grader->is_solution_seen_whole = !attempt.unseen;
    if (status == STATUS_OK)
        grader->solution_code = code_of(&attempt.checked, diagnostics->arena);
    else if (status == STATUS_MACHINE_LACKS || was_cut_off(&attempt.checked.diagnostics))
        diagnostics_adopt_errors(diagnostics, &attempt.checked.diagnostics);
    else
        refuse_solution(lesson, &attempt.checked.diagnostics, diagnostics);
    compilation_finish(&attempt.checked);
    return status == STATUS_USAGE ? STATUS_PROJECT_FAULT : status;
}

static json_t *result_of(const struct grader *grader, const struct diagnostics *diagnostics,
                         const char *message)
{
    json_t *reply = diagnostics_reply(diagnostics);
    json_t *result =
        json_pack("{sb so sO sI}", "passed", diagnostics->error_count == 0, "message",
                  json_from_text(message), "diagnostics", json_object_get(reply, "diagnostics"),
                  "seed", (json_int_t)grader->key.seed);
    json_decref(reply);
    return result;
}

json_t *grader_refusal(const struct grader *grader, const struct diagnostics *errors)
{
    return result_of(grader, errors, diagnostics_first_error(errors)->message);
}

json_t *grader_failure(const struct grader *grader)
{
    json_t *result = grader_refusal(grader, &grader->owner->diagnostics);
    json_object_set_new(result, "graded", json_false());
    return result;
}

// What a race leads to, such as an overflow, differs from run to run, and is not what to mend.
static void put_race_first(struct list *diagnostics)
{
    for (size_t i = 0; i < diagnostics->count; i++) {
        struct diagnostic *race = diagnostics->items[i];
        if (race->severity == SEVERITY_ERROR && text_equal(race->code, "race")) {
            memmove(&diagnostics->items[1], &diagnostics->items[0], i * sizeof *diagnostics->items);
            diagnostics->items[0] = race;
            return;
        }
    }
}

static const char *describe_pass(struct attempt *attempt)
{
    struct diagnostics *diagnostics = &attempt->checked.diagnostics;
    return attempt->unseen
               ? translate_printf(
                     diagnostics,
                     "The results are right, but the check could not see everything. %s",
                     attempt->unseen)
               : translate(diagnostics, "The results are right, and the check found no problems.");
}

static json_t *conclude(const struct grader *grader, struct attempt *attempt)
{
    struct diagnostics *diagnostics = &attempt->checked.diagnostics;
    put_race_first(&diagnostics->items);
    const struct diagnostic *error = diagnostics_first_error(diagnostics);
    const char *message =
        !error ? describe_pass(attempt)
        : attempt->round && *attempt->round
            ? translate_printf(diagnostics, "With %s: %s", attempt->round, error->message)
            : error->message;
    json_t *result = result_of(grader, diagnostics, message);
    if (attempt->mismatch)
        json_object_set_new(result, "mismatch", attempt->mismatch);
    return result;
}

json_t *grader_mark(struct grader *grader, const char *xml, size_t length)
{
    struct attempt attempt = {.xml = xml, .length = length};
    struct compilation *checked = &attempt.checked;
    bool is_graded = true;
    if (prepare_check(grader, &attempt) == STATUS_OK) {
        is_graded = grader->solution_code || grader_solve(grader) == STATUS_OK;
        // The very code of the solution has just passed, on these inputs.
        bool is_known = grader->is_solution_seen_whole &&
                        text_equal(code_of(checked, &checked->arena), grader->solution_code);
        if (is_graded && !is_known)
            check_and_count(grader, &attempt);
    }
    if (was_cut_off(&checked->diagnostics)) {
        diagnostics_adopt_errors(&grader->owner->diagnostics, &checked->diagnostics);
        is_graded = false;
    }
    json_t *result = is_graded ? conclude(grader, &attempt) : grader_failure(grader);
    compilation_finish(checked);
    return result;
}
