/* Running a map step over one plane of any layout. */
#ifndef OPMILL_SRC_MAP_PLANE_H
#define OPMILL_SRC_MAP_PLANE_H

#include "tile.h"

/* A row shorter than this is joined to its neighbours, rather than given a kernel call. */
enum { OPM_SHORT_ROW = 128 };

void opmi_map_plane(const opmi_context *context, const opm_step *step, const opmi_plane *plane);

#endif
