#include "timing.h"

#include <math.h>
#include <time.h>

enum { TURN_NANOSECONDS = 200000 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double turn(const contender *runner, const flat_arguments *call, long repeats) {
    const double start = now();
    for (long k = 0; k < repeats; k++)
        runner->function(call);
    return (now() - start) / (double)repeats;
}

void race(contender *field, int count, const flat_arguments *call, int rounds) {
    for (int k = 0; k < count; k++)
        field[k].nanoseconds = INFINITY;
    for (int round = 0; round < rounds; round++) {
        for (contender *runner = field; runner < field + count; runner++) {
            if (!runner->function)
                continue;
            if (runner->target)
                opm_set_target(runner->target);
            const double warm_up = fmin(turn(runner, call, 1), runner->nanoseconds);
            const long repeats = (long)(TURN_NANOSECONDS / fmax(warm_up, 1)) + 1;
            runner->nanoseconds = fmin(runner->nanoseconds, turn(runner, call, repeats));
        }
    }
}
