#include "unit.h"

#include "jobs/events.h"
#include "jobs/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static struct outcome run_words(struct arena *arena, const char *const *words, double seconds,
                                int passed, const char **output)
{
    struct list arguments = {0};
    for (; *words; words++)
        list_add(arena, &arguments, *words);
    struct buffer collected = {0};
    struct limits limits = limits_for_one_user();
    limits.seconds = seconds;
    struct watch watch;
    watch_init(&watch, limits, -1);
    struct outcome outcome = process_run(&(struct process){
        .arguments = &arguments,
        .passed = {passed},
        .passed_count = passed >= 0,
        .watch = &watch,
        .on_output = process_collect,
        .context = &collected,
    });
    watch_finish(&watch);
    *output = buffer_move(&collected, arena);
    return outcome;
}

static void arguments_reach_the_child_untouched(void **state)
{
    const char *output = NULL;
    const char *words[] = {process_find_program(*state, "printf"), "[%s]", "$HOME; a b", "*", NULL};
    assert_true(outcome_is_success(run_words(*state, words, 60, -1, &output)));
    assert_string_equal(output, "[$HOME; a b][*]");
}

static void endings_are_told_apart(void **state)
{
    const char *output = NULL;
    struct outcome outcome =
        run_words(*state, (const char *[]){"/nonexistent", NULL}, 60, -1, &output);
    assert_true(outcome.ending == ENDING_NOT_STARTED && outcome.code == ENOENT);
    outcome = run_words(*state, (const char *[]){"/bin/sh", "-c", "exit 7", NULL}, 60, -1, &output);
    assert_true(outcome.ending == ENDING_EXITED && outcome.code == 7);
    outcome = run_words(*state, (const char *[]){"/bin/sh", "-c", "kill -TERM $$", NULL}, 60, -1,
                        &output);
    assert_true(outcome.ending == ENDING_SIGNALLED && outcome.code == SIGTERM);
}

static void the_time_limit_kills_grandchildren_too(void **state)
{
    // Every descendant holds this pipe open, so it hangs up only when the last one is gone.
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const char *output = NULL;
    const char *words[] = {"/bin/sh", "-c", "sleep 100 & sleep 100", NULL};
    assert_int_equal(run_words(*state, words, 0.3, ends[1], &output).ending, ENDING_TIME_LIMIT);
    assert_int_equal(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 30000), 1);
    close(ends[0]);
}

static void an_event_is_read_only_when_whole(void **state)
{
    const char *bytes = "error bad-size 12 1.5 4\na\nbclog";
    struct event event;
    for (size_t length = 0; length < 28; length++)
        assert_int_equal(event_parse(arena_copy(*state, bytes, length), length, &event), 0);
    assert_int_equal(event_parse(bytes, strlen(bytes), &event), 28);
    assert_string_equal(event.code, "bad-size");
    assert_true(event.line == 12 && event.number == 1.5);
    assert_memory_equal(event.text, "a\nbc", event.text_length);
}

static const char *message_of(struct arena *arena, const char *text)
{
    struct diagnostics diagnostics = {.arena = arena};
    event_report_error(&diagnostics, NULL,
                       &(struct event){.text = text, .text_length = strlen(text)});
    return ((const struct diagnostic *)diagnostics.items.items[0])->message;
}

static void an_error_is_put_together_or_shown_as_it_came(void **state)
{
    assert_string_equal(message_of(*state, "2 7:%s: %s.-1 3: %n1 5:no %s-1 1:7"), " %n: no 7.");
    const char *const damaged[] = {"", "plain", "0 99:short", "0 -1:x", "1 2:%s", "0 2:%s"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++)
        assert_string_equal(message_of(*state, damaged[i]), damaged[i]);
}

int test_run(void)
{
    const struct CMUnitTest tests[] = {
        TEST(arguments_reach_the_child_untouched),          TEST(endings_are_told_apart),
        TEST(the_time_limit_kills_grandchildren_too),       TEST(an_event_is_read_only_when_whole),
        TEST(an_error_is_put_together_or_shown_as_it_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
