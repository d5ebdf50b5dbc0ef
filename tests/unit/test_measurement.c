#include "unit.h"

#include "tools/compare/measurement.h"

static struct timing timing_of(const double *times, size_t count)
{
    struct timing timing = {0};
    for (size_t i = 0; i < count; i++)
        timing_add(&timing, times[i]);
    return timing;
}

static bool is_faster(const double times[5], const double others[5])
{
    struct timing timing = timing_of(times, 5);
    struct timing other = timing_of(others, 5);
    return timing_is_faster(&timing, &other);
}

static void a_difference_within_the_spread_is_no_win(void **state)
{
    (void)state;
    const double slow[] = {10, 11, 10, 12, 11};
    assert_true(is_faster((double[]){8, 9, 8, 9, 8}, slow));
    assert_false(is_faster(slow, (double[]){8, 9, 8, 9, 8}));
    // One disturbed repeat is left out, and two are not.
    assert_true(is_faster((double[]){8, 9, 30, 9, 8}, slow));
    assert_false(is_faster((double[]){8, 10.5, 30, 9, 8}, slow));
    // However steady they are, 2% and 4 microseconds are too little.
    assert_false(is_faster((double[]){98, 98, 98, 98, 98}, (double[]){100, 100, 100, 100, 100}));
    assert_false(is_faster((double[]){1e-3, 1e-3, 1e-3, 1e-3, 1e-3},
                           (double[]){5e-3, 5e-3, 5e-3, 5e-3, 5e-3}));
}

int test_measurement(void)
{
    const struct CMUnitTest tests[] = {TEST(a_difference_within_the_spread_is_no_win)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
