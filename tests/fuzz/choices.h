/* A fuzzer's bytes as a series of choices. */
#ifndef OPMILL_FUZZ_CHOICES_H
#define OPMILL_FUZZ_CHOICES_H

#include "harness.h"

typedef struct choices {
    const uint8_t *next;
    const uint8_t *end;
    uint64_t state; /* goes on where the bytes end, so that a short input is a whole call too */
} choices;

static inline choices choices_from(const uint8_t *bytes, size_t size) {
    choices from = {bytes, bytes + size, size};
    for (size_t k = 0; k < size; k++)
        from.state = next_bits(&from.state) ^ bytes[k];
    return from;
}

static inline int choose_below(choices *from, size_t limit) {
    size_t bits = 0;
    for (size_t range = 1; range < limit; range <<= 8)
        bits = bits << 8 | (from->next < from->end ? *from->next++ : next_bits(&from->state) & 255);
    return (int)(bits % limit);
}

/* Zero bytes, which a fuzzer favours, choose the usual case. */
static inline bool one_in(choices *from, int odds) {
    return choose_below(from, (size_t)odds) == odds - 1;
}

#define ONE_OF(from, ...) \
    ((const int64_t[]){__VA_ARGS__})[choose_below(from, COUNT_OF(((int64_t[]){__VA_ARGS__})))]

#endif
