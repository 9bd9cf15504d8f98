/* Rows so short that a batch of them stays in the first cache through every step.
 *
 * Such batches are small, so the jobs are made once and only their pointers move. Memory is then
 * read and written in turns of a few kilobytes, which the hardware overlaps. The bits are those of
 * any other batching.
 */
#ifndef OPMILL_SRC_PIPELINE_H
#define OPMILL_SRC_PIPELINE_H

#include "fold.h"

/* How many of `whole`'s rows make a batch, or 0 if the call does not suit a pipeline. */
int64_t opmi_pipeline_rows(const opmi_call *call, const opmi_rows *rows, const opmi_batch *whole);

/* Runs every step on the rows of `span`, `batch_rows` at a time. */
void opmi_run_pipeline(const opmi_context *context, const opmi_rows *rows, opmi_batch span,
                       int64_t batch_rows);

#endif
