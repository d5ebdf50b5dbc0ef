#include "unit.h"

#include <stdlib.h>

int arena_setup(void **state)
{
    *state = calloc(1, sizeof(struct arena));
    return *state ? 0 : -1;
}

int arena_teardown(void **state)
{
    arena_finish(*state);
    free(*state);
    return 0;
}

int main(void)
{
    return test_base() + test_lang() + test_project() + test_emit() + test_requirements() +
               test_run() + test_queue() + test_request() + test_grade() + test_measurement() >
           0;
}
