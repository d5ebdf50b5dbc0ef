#include "unit.h"

#include "tools/grade/draw.h"

#include <math.h>

static void sizes_grow_differ_and_are_uneven(void **state)
{
    (void)state;
    struct drawn_parameter rows = {.name = "rows", .low = 20, .high = 90};
    struct drawn_parameter columns = {.name = "columns", .low = 20, .high = 90};
    struct rubric rubric = {.parameters = {(void *[]){&rows, &columns}, 2, 2}, .rounds = 3};
    for (uint32_t seed = 0; seed < 1000; seed++) {
        double before = 19;
        double sizes[2];
        for (int round = 0; round < rubric.rounds; round++) {
            draw_parameters(&rubric, seed, round, sizes);
            assert_true(fmin(sizes[0], sizes[1]) > before && sizes[0] != sizes[1]);
            assert_true((int)sizes[0] % 4 != 0 && (int)sizes[1] % 4 != 0);
            before = fmax(sizes[0], sizes[1]);
        }
        assert_true(before <= 90);
        for (int i = 0; i < 2; i++)
            assert_true((int)sizes[i] % 2 && (int)sizes[i] % 3 && (int)sizes[i] % 5);
    }
}

static void draws_stay_in_narrow_ranges(void **state)
{
    (void)state;
    struct drawn_parameter one = {.name = "one", .low = 4, .high = 4};
    struct drawn_parameter tens = {.name = "tens", .low = -11, .high = 9, .multiple_of = 10};
    struct drawn_parameter real = {.name = "real", .low = 1e-9, .high = 3e-9, .is_real = true};
    struct drawn_parameter pair = {.name = "pair", .among = (double[]){3, 8}, .among_count = 2};
    struct rubric rubric = {.parameters = {(void *[]){&one, &tens, &real, &pair}, 4, 4},
                            .rounds = MAX_GRADED_ROUNDS};
    for (uint32_t seed = 0; seed < 100; seed++) {
        double total = 0;
        for (int round = 0; round < rubric.rounds; round++) {
            double values[4];
            draw_parameters(&rubric, seed, round, values);
            assert_true(values[0] == 4 && (values[1] == -10 || values[1] == 0));
            assert_true(values[2] >= 1e-9 && values[2] <= 3e-9);
            total += values[3];
        }
        assert_true(total == 5 * (3 + 8));
    }
}

int test_grade(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sizes_grow_differ_and_are_uneven),
        TEST(draws_stay_in_narrow_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
