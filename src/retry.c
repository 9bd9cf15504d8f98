#include "retry.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 256,
    /* The first attempt covers a tile; later ones only its groups that still wait. */
    TILE = 256,
    GROUP = 32,
};

typedef struct attempts {
    _Alignas(OPM_LINE_BYTES) opm_value inputs[OPM_MAX_STEP_INPUTS][TILE];
    opm_value results[TILE];
    opm_value offered[GROUP];
    opm_bool accepted[TILE];
    opm_bool passed[GROUP];
} attempts;

static bool is_draw(const opm_operand *operand) {
    return operand->source != OPM_FROM_INPUT && operand->source != OPM_FROM_INDEX;
}

/* Runs the kernel on `part`, which starts `first` elements into the tile. */
static void attempt(const opmi_call *call, const opm_step *step, const opmi_plane *part,
                    int64_t first, attempts *room, void *values, opm_bool *accepted) {
    const opmi_context context = {.call = call};
    opm_job job = {.count = (size_t)(part->down.extent * part->across.extent),
                   .args = call->args,
                   .out = {values, (char *)accepted}};
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        char *buffer = (char *)room->inputs[k] + (is_draw(operand) ? 0 : first * operand->size);
        if (call->attempt == 0 || is_draw(operand))
            opmi_fetch(&context, operand, part, buffer);
        job.in[k] = buffer;
    }
    step->kernel[call->target](&job);
}

static void settle(opmi_call *call, const opm_step *step, const opmi_plane *part, int64_t first,
                   attempts *room) {
    const size_t size = call->variant->output_size;
    const size_t count = (size_t)(part->down.extent * part->across.extent);
    opm_bool *accepted = room->accepted + first;
    char *results = (char *)room->results + (size_t)first * size;
    for (call->attempt = 1; call->attempt < MOST_ATTEMPTS && memchr(accepted, 0, count);
         call->attempt++) {
        attempt(call, step, part, first, room, room->offered, room->passed);
        for (opm_bool *waiting = accepted;
             (waiting = memchr(waiting, 0, count - (size_t)(waiting - accepted))); waiting++) {
            const size_t at = (size_t)(waiting - accepted);
            memcpy(results + at * size, (char *)room->offered + at * size, size);
            *waiting = room->passed[at];
        }
    }
}

void opmi_map_until_accepted(const opmi_context *context, const opm_step *step,
                             const opmi_plane *plane) {
    opmi_call call = *context->call;
    attempts room;
    /* A group is whole rows or part of one, so that it is a plane and lies together in the tile. */
    const bool by_rows = plane->across.extent <= GROUP;
    const int64_t columns = by_rows ? plane->across.extent : TILE;
    const int64_t rows = by_rows ? TILE / columns : 1;
    for (int64_t row = 0; row < plane->down.extent; row += rows) {
        for (int64_t column = 0; column < plane->across.extent; column += columns) {
            const opmi_plane tile = opmi_part_of(plane, row, column, rows, columns);
            call.attempt = 0;
            attempt(&call, step, &tile, 0, &room, room.results, room.accepted);
            const int64_t stride = by_rows ? GROUP / columns : GROUP;
            for (int64_t at = 0; at < (by_rows ? tile.down.extent : tile.across.extent);
                 at += stride) {
                const opmi_plane group = by_rows ? opmi_part_of(&tile, at, 0, stride, columns)
                                                 : opmi_part_of(&tile, 0, at, 1, stride);
                settle(&call, step, &group, by_rows ? at * columns : at, &room);
            }
            opmi_deliver(&call, 0, call.variant->output_dtype, &tile, (char *)room.results);
        }
    }
}
