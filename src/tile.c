#include "tile.h"

#include "draws.h"
#include "map_plane.h"

/* Elements that pass through a second, small buffer at a time. */
enum { RELAY = 512 };

opmi_grid opmi_locate(const opmi_context *context, const opm_operand *operand,
                      const opmi_plane *plane) {
    const opmi_call *call = context->call;
    const int number = operand->number;
    if (operand->source == OPM_FROM_ROW)
        return opmi_on_track(context->row_values[number], plane, OPM_TRACK_ROW, operand->size);
    if (operand->source == OPM_FROM_KEPT && context->kept[number])
        return opmi_on_track(context->kept[number], plane, OPM_TRACK_KEPT, operand->size);
    if (operand->source == OPM_FROM_INPUT && !opmi_is_converted(call, operand))
        return opmi_on_track(call->inputs[number], plane, number, 1);
    if (operand->source == OPM_FROM_OUTPUT && call->outputs[number].data &&
        !call->outputs[number].errors_at && call->outputs[number].dtype == operand->dtype)
        return opmi_on_track(call->outputs[number].data, plane, OPM_TRACK_OUTPUT + number, 1);
    return (opmi_grid){NULL, 0, 0};
}

static void fetch_index(const opmi_call *call, const opmi_plane *plane, int64_t *to) {
    const int64_t columns = plane->across.extent;
    const int64_t down = plane->down.stride.track[OPM_TRACK_INDEX];
    const int64_t across = plane->across.stride.track[OPM_TRACK_INDEX];
    const int64_t together = down == columns * across ? plane->down.extent : 1;
    for (int64_t row = 0; row < plane->down.extent; row += together)
        opmi_support_of(call)->count(to + row * columns, (size_t)(together * columns),
                                     plane->origin.track[OPM_TRACK_INDEX] + row * down, across);
}

/* Draws come in runs of consecutive logical indices, so find the direction in which those lie. */
static void fetch_draws(const opmi_call *call, const opm_operand *draw, const opm_value *limit,
                        const opmi_plane *plane, char *to) {
    const int64_t rows = plane->down.extent;
    const int64_t columns = plane->across.extent;
    const int64_t down = plane->down.stride.track[OPM_TRACK_DRAW];
    const int64_t across = plane->across.stride.track[OPM_TRACK_DRAW];
    const int64_t first = plane->origin.track[OPM_TRACK_DRAW];
    if (across == 1) {
        const int64_t together = down == columns ? rows : 1;
        for (int64_t row = 0; row < rows; row += together)
            opmi_draw(call, draw, limit, (uint64_t)(first + row * down),
                      (size_t)(together * columns), to + row * columns * draw->size);
        return;
    }
    opm_value relay[RELAY];
    const opmi_grid from = opmi_packed((const char *)relay, 1, draw->size);
    const int64_t together = down == 1 ? RELAY : 1;
    for (int64_t column = 0; column < columns; column++) {
        for (int64_t row = 0; row < rows; row += together) {
            const size_t count = (size_t)opmi_least(together, rows - row);
            const opmi_grid part =
                opmi_packed(to + (row * columns + column) * draw->size, columns, draw->size);
            opmi_draw(call, draw, limit, (uint64_t)(first + row * down + column * across), count,
                      from.data);
            opmi_support_of(call)->copy(&part, &from, count, 1, draw->size);
        }
    }
}

/* Against one limit, a draw's first digit nearly always decides. */
static void fetch_odds(const opmi_context *context, const opm_operand *odds,
                       const opmi_plane *plane, char *to) {
    const opmi_call *call = context->call;
    const uint8_t size = (uint8_t)opmi_dtypes[odds->term].size;
    const opm_operand input = {
        .source = OPM_FROM_INPUT, .dtype = odds->term, .size = size, .number = odds->arg};
    const opm_operand draw = {
        .source = OPM_FROM_UNIFORM, .dtype = odds->term, .size = size, .number = odds->number};
    opm_value limits[RELAY];
    opm_value draws[RELAY];
    if (!plane->down.stride.track[odds->arg] && !plane->across.stride.track[odds->arg]) {
        const opmi_plane corner = opmi_part_of(plane, 0, 0, 1, 1);
        opmi_fetch(context, &input, &corner, (char *)limits);
        fetch_draws(call, odds, limits, plane, to);
        return;
    }
    const int64_t room = (int64_t)(sizeof limits / size);
    const int64_t columns = opmi_least(plane->across.extent, room);
    for (int64_t row = 0; row < plane->down.extent; row += room / columns) {
        for (int64_t column = 0; column < plane->across.extent; column += columns) {
            const opmi_plane part = opmi_part_of(plane, row, column, room / columns, columns);
            opmi_fetch(context, &input, &part, (char *)limits);
            fetch_draws(call, &draw, NULL, &part, (char *)draws);
            opmi_support_of(call)->below(
                to + row * plane->across.extent + column, (char *)draws, (char *)limits,
                (size_t)(part.down.extent * part.across.extent), odds->term);
        }
    }
}

static void fetch_halves(const opmi_call *call, int input, const opmi_plane *plane, char *to) {
    const size_t rows = (size_t)plane->down.extent;
    const size_t columns = (size_t)plane->across.extent;
    const opmi_grid from = opmi_on_track(call->inputs[input], plane, input, 1);
    const opmi_grid tile = opmi_packed(to, plane->across.extent, sizeof(opm_f16));
    const bool is_run = rows == 1 && from.column_stride == tile.column_stride;
    if (!is_run)
        opmi_support_of(call)->copy(&tile, &from, rows, columns, sizeof(opm_f16));
    opmi_support_of(call)->from_half(to, is_run ? from.data : to, rows * columns,
                                     call->variant->input_dtypes[input]);
}

static void compute_kept(const opmi_context *context, const opm_operand *operand, opmi_plane plane,
                         char *to) {
    opmi_context alone = {.call = context->call, .row_values = context->row_values};
    alone.kept[operand->number] = to;
    plane.origin.track[OPM_TRACK_KEPT] = 0;
    plane.down.stride.track[OPM_TRACK_KEPT] = plane.across.extent;
    plane.across.stride.track[OPM_TRACK_KEPT] = 1;
    opmi_map_plane(&alone, &context->call->variant->steps[operand->arg], &plane);
}

void opmi_fetch(const opmi_context *context, const opm_operand *operand, const opmi_plane *plane,
                char *to) {
    const opmi_grid from = opmi_locate(context, operand, plane);
    const opmi_grid tile = opmi_packed(to, plane->across.extent, operand->size);
    if (from.data)
        opmi_support_of(context->call)
            ->copy(&tile, &from, (size_t)plane->down.extent, (size_t)plane->across.extent,
                   operand->size);
    else if (operand->source == OPM_FROM_INPUT)
        fetch_halves(context->call, operand->number, plane, to);
    else if (operand->source == OPM_FROM_INDEX)
        fetch_index(context->call, plane, (int64_t *)to);
    else if (operand->source == OPM_FROM_KEPT)
        compute_kept(context, operand, *plane, to);
    else if (operand->source == OPM_FROM_ODDS)
        fetch_odds(context, operand, plane, to);
    else
        fetch_draws(context->call, operand, &context->call->args[operand->arg], plane, to);
}

static void copy_out(const opmi_call *call, int output, const opmi_plane *plane,
                     const char *values) {
    const size_t size = opmi_dtypes[call->outputs[output].dtype].size;
    const opmi_grid to =
        opmi_on_track(call->outputs[output].data, plane, OPM_TRACK_OUTPUT + output, 1);
    const opmi_grid from = opmi_packed(values, plane->across.extent, size);
    const int64_t count = plane->down.extent * plane->across.extent;
    const bool is_dense = to.column_stride == from.column_stride &&
                          (to.row_stride == from.row_stride || plane->down.extent == 1);
    if (call->streams && is_dense && count >= OPM_SHORTEST_STREAM)
        opmi_support_of(call)->stream(to.data, values, (size_t)count * size);
    else
        opmi_support_of(call)->copy(&to, &from, (size_t)plane->down.extent,
                                    (size_t)plane->across.extent, size);
}

/* Bools become 0 and 1 of the output's dtype: in place where its rows are contiguous. */
static void expand_out(const opmi_call *call, const opmi_plane *plane, const char *bools) {
    const size_t size = opmi_dtypes[call->outputs[0].dtype].size;
    const int64_t columns = plane->across.extent;
    const bool direct =
        plane->across.stride.track[OPM_TRACK_OUTPUT] == (int64_t)size && columns >= RELAY / 8;
    const int64_t part_columns = direct ? columns : opmi_least(columns, RELAY);
    const int64_t part_rows = direct ? 1 : RELAY / part_columns;
    opm_value relay[RELAY];
    opm_value one;
    (void)opmi_convert_number(opm_int(1), call->outputs[0].dtype, &one);
    for (int64_t row = 0; row < plane->down.extent; row += part_rows) {
        for (int64_t column = 0; column < columns; column += part_columns) {
            const opmi_plane part = opmi_part_of(plane, row, column, part_rows, part_columns);
            char *to = direct ? call->outputs[0].data + part.origin.track[OPM_TRACK_OUTPUT]
                              : (char *)relay;
            opmi_support_of(call)->expand(to, bools + row * columns + column,
                                          (size_t)(part.down.extent * part.across.extent), one,
                                          size);
            if (!direct)
                copy_out(call, 0, &part, to);
        }
    }
}

void opmi_deliver(const opmi_call *call, int output, opm_dtype dtype, const opmi_plane *plane,
                  char *results) {
    const opmi_output *target = &call->outputs[output];
    const size_t rows = (size_t)plane->down.extent;
    const size_t columns = (size_t)plane->across.extent;
    if (!target->data)
        return;
    if (target->errors_at) {
        const opmi_grid sums = opmi_on_track(target->data, plane, OPM_TRACK_OUTPUT + output, 1);
        opmi_support_of(call)->add_up(&sums, target->errors_at, results, rows, columns, dtype);
    } else if (target->dtype != dtype && dtype == OPM_BOOL) {
        expand_out(call, plane, results);
    } else {
        if (target->dtype != dtype)
            opmi_support_of(call)->to_half(results, results, rows * columns, target->dtype);
        copy_out(call, output, plane, results);
    }
}
