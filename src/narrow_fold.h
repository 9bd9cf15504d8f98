/* Folding down the columns of a dense, narrow matrix, such as a list of points.
 *
 * Several of its lines are joined into one that fills the registers. Each column then has that
 * many totals, which are merged pairwise.
 */
#ifndef OPMILL_SRC_NARROW_FOLD_H
#define OPMILL_SRC_NARROW_FOLD_H

#include "tile.h"

/* How many lines to join, of a plane whose `down` axis is reduced; 1 if it does not suit. */
int64_t opmi_lines_to_join(const opmi_call *call, const opmi_plane *plane);

/* Leaves each column's totals, widened. */
void opmi_fold_narrow(const opmi_context *context, const opm_step *step, const opmi_plane *plane,
                      int64_t joined, char *const *totals);

#endif
