// A teacher's lesson.json. If it loads, every round's parameters are drawn.
#include "target.h"
#include "tools/grade/draw.h"

#include <math.h>

static void check_round(const struct rubric *rubric, struct arena *arena, uint32_t seed, int round)
{
    double *values = arena_alloc(arena, (rubric->parameters.count + 1) * sizeof *values);
    draw_parameters(rubric, seed, round, values);
    for (size_t i = 0; i < rubric->parameters.count; i++) {
        const struct drawn_parameter *parameter = rubric->parameters.items[i];
        REQUIRE(values[i] >= parameter->low && values[i] <= parameter->high);
        REQUIRE(parameter->is_real || fmod(values[i], fmax(parameter->multiple_of, 1)) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    if (size % 31 == 0)
        diagnostics.language = translation_find("ja");
    struct rubric rubric;
    bool is_read = rubric_read(&rubric, arena_copy(&arena, (const char *)data, size), "lesson.json",
                               &diagnostics);
    REQUIRE(diagnostics.error_count == !is_read);
    for (int round = 0; is_read && round < rubric.rounds; round++)
        check_round(&rubric, &arena, (uint32_t)size, round);
    arena_finish(&arena);
    return 0;
}
