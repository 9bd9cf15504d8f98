/* Running a map step over one plane of any layout. */
#ifndef OPMILL_SRC_MAP_PLANE_H
#define OPMILL_SRC_MAP_PLANE_H

#include "tile.h"

/* A row shorter than this is joined to its neighbours, rather than given a kernel call. */
enum { OPM_SHORT_ROW = 128 };

void opmi_map_plane(const opmi_context *context, const opm_step *step, const opmi_plane *plane);

/* Fills a block of OPM_BLOCK_BYTES with one element. */
static inline void opmi_fill_block(const opmi_call *call, char *block, const char *element,
                                   size_t size) {
    const opmi_grid to = {block, 0, (ptrdiff_t)size};
    const opmi_grid from = {(char *)element, 0, 0};
    opmi_support_of(call)->copy(&to, &from, 1, OPM_BLOCK_BYTES / size, size);
}

#endif
