/* Setting up a kernel call that covers several rows of a plane. */
#ifndef OPMILL_SRC_ROWS_JOB_H
#define OPMILL_SRC_ROWS_JOB_H

#include "tile.h"

/* Whether a step reads an operand as a repeated block. A map can; a fold needs the whole row. */
bool opmi_is_repeated(const opmi_call *call, const opm_step *step, const opm_operand *operand,
                      const opmi_plane *plane);

/* Whether it reads the operand through a tile. */
bool opmi_is_staged(const opmi_call *call, const opm_step *step, const opm_operand *operand,
                    const opmi_plane *plane);

/* The bytes per element that a step's inputs need in tiles, over a plane. */
int64_t opmi_staged_bytes(const opmi_call *call, const opm_step *step, const opmi_plane *plane);

/* Fills in all of `job` but its outputs, and returns what is left of `space`. */
char *opmi_start_job(const opmi_context *context, const opm_step *step, const opmi_plane *tile,
                     char *space, opm_job *job);

/* Runs a map that reads row values over a plane whose rows are the batch's. */
void opmi_map_by_rows(const opmi_context *context, const opm_step *step, const opmi_plane *plane);

#endif
