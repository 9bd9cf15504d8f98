/* Running the parts of one call side by side. */
#ifndef OPMILL_SRC_PARALLEL_H
#define OPMILL_SRC_PARALLEL_H

#include <opmill/core.h>

/* Below this many bytes read and written per thread, waking one costs more than it saves. */
enum { OPM_BYTES_PER_THREAD = 1 << 20 };

/* How many parts a call that moves `bytes` should be split into. */
static inline int opmi_parts_for(double bytes) {
    if (bytes < 2.0 * OPM_BYTES_PER_THREAD)
        return 1;
    const int most = opm_threads();
    const double worthwhile = bytes / OPM_BYTES_PER_THREAD;
    return worthwhile < most ? (int)worthwhile : most;
}

/* Calls work(context, part) for each part in [0, parts), in the caller's floating-point mode. */
void opmi_run_parts(int parts, void (*work)(void *context, int part), void *context);

/* Where part `part` of `parts` starts in [0, count), in whole multiples of `grain`. */
static inline int64_t opmi_part_start(int64_t count, int64_t grain, int part, int parts) {
    const int64_t grains = (count + grain - 1) / grain;
    const int64_t spare = grains % parts;
    const int64_t start = (grains / parts * part + (part < spare ? part : spare)) * grain;
    return start < count ? start : count;
}

#endif
