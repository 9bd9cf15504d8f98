/* What this machine's CPU can do. */
#ifndef OPMILL_SRC_CPU_H
#define OPMILL_SRC_CPU_H

#include <opmill/kernel.h>

/* `target` is an index in OPM_EACH_TARGET. */
bool opmi_cpu_runs(int target);

/* The size of the largest cache that a core can count on. */
size_t opmi_cpu_cache_bytes(void);

#endif
