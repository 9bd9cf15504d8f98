/* A reduction of every row of one input with every row of the other, blocked as a matrix product
 * is. */
#ifndef OPMILL_SRC_PAIRS_H
#define OPMILL_SRC_PAIRS_H

#include "tile.h"

/* Input 0 moves only with `down` and `along`, and input 1 only with `across` and `along`. */
typedef struct opmi_pairing {
    opmi_axis down;
    opmi_axis across;
    opmi_axis along;
} opmi_pairing;

/* If the call has this pattern and gains from it, takes the two axes out of `kept`. */
bool opmi_find_pairs(const opmi_call *call, opmi_walk *kept, const opmi_walk *reduced,
                     opmi_pairing *pairing);

opm_status opmi_reduce_pairs(const opmi_call *call, const opmi_pairing *pairing,
                             const opmi_walk *outer, opmi_place origin);

#endif
