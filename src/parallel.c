#include "parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "status.h"

enum { MOST_THREADS = 1024 };

/* 0 means the default. */
static atomic_int chosen_threads;

opm_status opm_set_threads(int count) {
    if (count < 0 || count > MOST_THREADS)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, NULL,
                        "the thread count is %d; it must be 1 to %d, or 0 for the default", count,
                        MOST_THREADS);
    chosen_threads = count;
    return OPM_OK;
}

#ifdef _OPENMP
#include <fenv.h>
#include <omp.h>

/* GNU OpenMP hangs in the child of a process that has used it, whichever library did. */
static atomic_bool forked;

#ifndef _WIN32
#include <pthread.h>

static void note_fork(void) { forked = true; }

__attribute__((constructor)) static void watch_for_fork(void) {
    pthread_atfork(NULL, NULL, note_fork);
}
#endif

int opm_threads(void) {
    if (forked)
        return 1;
    const int chosen = chosen_threads;
    if (chosen)
        return chosen;
    const char *text = getenv("OPMILL_THREADS");
    const long wanted = text ? strtol(text, NULL, 10) : 0;
    const long count = wanted > 0 ? wanted : omp_get_max_threads();
    return count < MOST_THREADS ? (int)count : MOST_THREADS;
}

void opmi_run_parts(int parts, void (*work)(void *context, int part), void *context) {
    if (parts == 1) {
        work(context, 0);
        return;
    }
    fenv_t callers;
    (void)fegetenv(&callers);
#pragma omp parallel for num_threads(parts) schedule(static)
    for (int part = 0; part < parts; part++) {
        fenv_t own;
        (void)fegetenv(&own);
        (void)fesetenv(&callers);
        work(context, part);
        (void)fesetenv(&own);
    }
}
#else
int opm_threads(void) { return 1; }

void opmi_run_parts(int parts, void (*work)(void *context, int part), void *context) {
    for (int part = 0; part < parts; part++)
        work(context, part);
}
#endif
