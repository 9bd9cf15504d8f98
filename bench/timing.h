/* Timing several functions against each other. */
#ifndef OPMILL_BENCH_TIMING_H
#define OPMILL_BENCH_TIMING_H

#include "flat_call.h"

typedef struct contender {
    flat_function *function; /* NULL if it sits this one out */
    const char *target;      /* set before each of its turns, if not NULL */
    double nanoseconds;      /* the best time per call */
} contender;

/* Gives each `rounds` turns in rotation, so that all meet the same moods of the machine. */
void race(contender *field, int count, const flat_arguments *call, int rounds);

#endif
