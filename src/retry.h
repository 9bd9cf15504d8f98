/* Rejection sampling: a map whose second output says whether its first is accepted. */
#ifndef OPMILL_SRC_RETRY_H
#define OPMILL_SRC_RETRY_H

#include "tile.h"

/* Each element gets the value of its first accepted attempt, or of its last. */
void opmi_map_until_accepted(const opmi_context *context, const opm_step *step,
                             const opmi_plane *plane);

#endif
