#include "tools/grade/replay.h"

#include "tools/grade/harness.h"

#include <stdlib.h>

struct replay {
    struct assignment assignment;
    struct answer_key key;
    struct harness harness;
};

bool replay_attach(struct run *run, struct lesson *lesson, uint32_t seed, const char *round_text)
{
    struct compilation *compilation = run->compilation;
    struct replay *replay = arena_alloc(&compilation->arena, sizeof *replay);
    if (!assignment_open(&replay->assignment, lesson, compilation))
        return false;
    char *end = "";
    long round = round_text ? strtol(round_text, &end, 10) : 1;
    if (*end || round < 1 || round > lesson->rubric.rounds) {
        report_error(&compilation->diagnostics, NULL, "usage",
                     "The lesson's rounds go from 1 to %d.", lesson->rubric.rounds);
        return false;
    }
    // The rules about blocks are left out: a project may be traced on its way to meeting them.
    assignment_adjust(&replay->assignment, compilation);
    answer_key_init(&replay->key, &compilation->arena, &replay->assignment, seed);
    replay->harness =
        (struct harness){.key = &replay->key, .task = HARNESS_REPLAY, .only_round = (int)round - 1};
    harness_attach(run, &replay->harness);
    return true;
}
