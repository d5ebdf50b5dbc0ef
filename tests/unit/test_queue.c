#include "unit.h"

#include "jobs/queue.h"

// Students who send one job after another must not keep a longer list waiting for ever.
static void every_student_has_a_turn_in_each_round(void **state)
{
    (void)state;
    struct queue queue;
    queue_init(&queue, 1, 10);
    struct ticket tickets[] = {
        {.student = "a"}, {.student = "a"}, {.student = "a"}, {.student = "b"}, {.student = "c"}};
    bool is_in[COUNT_OF(tickets)];
    for (size_t i = 0; i < COUNT_OF(tickets); i++)
        is_in[i] = queue_join(&queue, &tickets[i]) == ADMITTED;
    char order[10] = "";
    for (size_t turn = 0; turn < sizeof order - 1; turn++) {
        size_t i = 0;
        while (!is_in[i] || queue_place(&queue, &tickets[i]) != 0)
            assert_true(++i < COUNT_OF(tickets));
        order[turn] = *tickets[i].student;
        queue_leave(&queue, &tickets[i]);
        is_in[i] = order[turn] != 'a' && queue_join(&queue, &tickets[i]) == ADMITTED;
    }
    assert_string_equal(order, "abcabcabc");
    queue_leave(&queue, &tickets[3]);
    queue_leave(&queue, &tickets[4]);
}

static void a_job_that_needs_two_gpus_is_not_overtaken(void **state)
{
    (void)state;
    struct queue queue;
    queue_init(&queue, 8, 10);
    struct ticket first = {.student = "a", .gpus = 1};
    struct ticket both = {.student = "b", .gpus = 3};
    struct ticket second = {.student = "c", .gpus = 2};
    struct ticket neither = {.student = "d"};
    struct ticket *all[] = {&first, &both, &second, &neither};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        assert_int_equal(queue_join(&queue, all[i]), ADMITTED);
    assert_true(first.place == 0 && both.place == 1 && second.place == 2 && neither.place == 0);
    queue_leave(&queue, &first);
    assert_true(both.place == 0 && second.place == 1);
    queue_leave(&queue, &both);
    assert_int_equal(second.place, 0);
    queue_leave(&queue, &second);
    queue_leave(&queue, &neither);
}

int test_queue(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_student_has_a_turn_in_each_round),
        TEST(a_job_that_needs_two_gpus_is_not_overtaken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
