#include "retry.h"

#include <string.h>

enum { MOST_ATTEMPTS = 256, TILE = 256 };

/* One tile's attempts. The elements that still wait are packed together, so no lane is wasted. */
typedef struct attempts {
    _Alignas(OPM_LINE_BYTES) opm_value inputs[OPM_MAX_STEP_INPUTS][TILE];
    opm_value results[TILE];
    opm_value offered[TILE];
    opm_bool accepted[TILE];
    uint16_t places[TILE]; /* where each waiting element lies in the tile */
    uint16_t kept[TILE];   /* and where it lay in the attempt before */
} attempts;

static bool is_draw(const opm_operand *operand) {
    return operand->source != OPM_FROM_INPUT && operand->source != OPM_FROM_INDEX;
}

static inline __attribute__((always_inline)) void move_sized(char *to, const char *from,
                                                             const uint16_t *places, size_t count,
                                                             size_t size, bool scatters) {
    for (size_t k = 0; k < count; k++)
        memmove(to + (scatters ? places[k] : k) * size, from + (scatters ? k : places[k]) * size,
                size);
}

/* Gathers the elements at `places`, which rise, or scatters to them. */
static inline __attribute__((always_inline)) void
move(void *to, const void *from, const uint16_t *places, size_t count, size_t size, bool scatters) {
    if (size == 4)
        move_sized(to, from, places, count, 4, scatters);
    else if (size == 8)
        move_sized(to, from, places, count, 8, scatters);
    else
        move_sized(to, from, places, count, size, scatters);
}

/* Drops the accepted elements from `places`, and gives how many are left. */
static size_t keep_waiting(attempts *room, size_t count) {
    size_t left = 0;
    for (size_t k = 0; k < count; k++) {
        room->kept[left] = (uint16_t)k;
        room->places[left] = room->places[k];
        left += !room->accepted[k];
    }
    return left;
}

static void settle_tile(opmi_call *call, const opm_step *step, const opmi_plane *tile,
                        attempts *room) {
    const opmi_context context = {.call = call};
    opm_job job = {.count = (size_t)(tile->down.extent * tile->across.extent),
                   .args = call->args,
                   .out = {(char *)room->results, (char *)room->accepted}};
    for (size_t k = 0; k < job.count; k++)
        room->places[k] = (uint16_t)k;
    for (call->attempt = 0; job.count && call->attempt < MOST_ATTEMPTS; call->attempt++) {
        for (int k = 0; k < step->in_count; k++) {
            const opm_operand *operand = opmi_operand_of(call, step->in[k]);
            char *buffer = (char *)room->inputs[k];
            job.in[k] = buffer;
            if (!call->attempt || is_draw(operand))
                opmi_fetch(&context, operand, tile, buffer);
            if (call->attempt)
                move(buffer, buffer, is_draw(operand) ? room->places : room->kept, job.count,
                     operand->size, false);
        }
        step->kernel[call->target](&job);
        if (call->attempt)
            move(room->results, room->offered, room->places, job.count, call->variant->output_size,
                 true);
        job.out[0] = (char *)room->offered;
        job.count = memchr(room->accepted, 0, job.count) ? keep_waiting(room, job.count) : 0;
    }
}

void opmi_map_until_accepted(const opmi_context *context, const opm_step *step,
                             const opmi_plane *plane) {
    opmi_call call = *context->call;
    attempts room;
    const int64_t columns = opmi_least(plane->across.extent, TILE);
    for (int64_t row = 0; row < plane->down.extent; row += TILE / columns) {
        for (int64_t column = 0; column < plane->across.extent; column += columns) {
            const opmi_plane tile = opmi_part_of(plane, row, column, TILE / columns, columns);
            settle_tile(&call, step, &tile, &room);
            opmi_deliver(&call, 0, call.variant->output_dtype, &tile, (char *)room.results);
        }
    }
}
