// Calls the libraries of test_library_from_c.py. It is both C and C++.
#include "bodies.h"
#include "gather.h"
#include "saxpy.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "not true: %s\n", condition);
    exit(1);
}

static void *add_in_place(void *factor)
{
    enum { LENGTH = 1000, ROUNDS = 50 };
    float x[LENGTH];
    float y[LENGTH] = {0};
    for (int i = 0; i < LENGTH; i++)
        x[i] = (float)i;
    saxpy_context *context = saxpy_open(NULL);
    saxpy_set_a(context, *(float *)factor);
    saxpy_set_x(context, x, LENGTH);
    saxpy_set_y(context, y, LENGTH);
    for (int round = 0; round < ROUNDS; round++)
        EXPECT(saxpy_run(context) == 0 && saxpy_get_y(context, y, LENGTH) == 0);
    for (int i = 0; i < LENGTH; i++)
        EXPECT(y[i] == *(float *)factor * ROUNDS * (float)i);

    // The run's own x, whatever has become of the caller's.
    memset(x, 0, sizeof x);
    EXPECT(saxpy_get_x(context, y, LENGTH) == 0 && y[7] == 7);

    size_t length = 0;
    saxpy_clear(context);
    saxpy_enable_printing(context, true);
    EXPECT(saxpy_run(context) == 0 && saxpy_shape_y(context, &length) == 0 && length == 4);
    EXPECT(strcmp(saxpy_printed(context), "y = 0 1 2 3\n") == 0);
    saxpy_close(context);
    return NULL;
}

static void make_mistakes(void)
{
    int32_t table[] = {10, 20};
    int32_t places[] = {1, 2};
    int32_t found[2] = {0};
    gather_context *context = gather_open("cpu");
    EXPECT(gather_get_found(context, found, 2) == 2 && strstr(gather_error(context), "no result"));
    gather_set_table(context, NULL, 2);
    EXPECT(gather_run(context) == 2 && strstr(gather_error(context), "null pointer"));
    gather_set_table(context, table, (size_t)-1);
    EXPECT(gather_run(context) == 1 && strcmp(gather_error_code(context), "bad-size") == 0);

    gather_set_divisor(context, 7);
    gather_set_table(context, table, 2);
    gather_set_places(context, places, 2);
    EXPECT(gather_run(context) == 1 && strcmp(gather_error_code(context), "out-of-bounds") == 0);
    EXPECT(gather_get_found(context, found, 2) == 2);
    places[1] = 0;
    EXPECT(gather_run(context) == 0 && *gather_error(context) == '\0');
    EXPECT(gather_get_found(context, found, 1) == 2 && gather_get_found(context, NULL, 2) == 2);
    EXPECT(gather_shape_found(context, NULL) == 2);
    EXPECT(gather_get_found(context, found, 2) == 0 && found[0] == 5 && found[1] == 6);
    gather_close(context);

    EXPECT(gather_run(NULL) == 2 && *gather_error(NULL));
    gather_close(NULL);
}

static void use_records(void)
{
    bodies_record_Body grid[2][3];
    memset(grid, 0, sizeof grid);
    grid[1][2].kind = -5;
    grid[1][2].at[2] = 1.5f;
    size_t sizes[2] = {0};
    bodies_context *context = bodies_open(NULL);
    bodies_set_grid(context, grid[0], 2, 3);
    EXPECT(bodies_run(context) == 0 && bodies_shape_grid(context, sizes) == 0);
    EXPECT(sizes[0] == 2 && sizes[1] == 3 && bodies_get_grid(context, grid[0], 3, 2) == 2);
    EXPECT(bodies_get_grid(context, grid[0], 2, 3) == 0);
    EXPECT(grid[1][2].tags[1].count == -5 && grid[1][2].at[2] == 3);
    bodies_close(context);
}

int main(void)
{
    float factors[] = {2, 3};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        EXPECT(pthread_create(&threads[i], NULL, add_in_place, &factors[i]) == 0);
    make_mistakes();
    use_records();
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    puts("all is well");
    return 0;
}
