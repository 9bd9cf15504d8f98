#include "cases.h"

#define PLAIN_ADD(name, type)                            \
    static opm_status name(const flat_arguments *call) { \
        typedef type element;                            \
        const element *restrict x = call->inputs[0];     \
        const element *restrict y = call->inputs[1];     \
        element *restrict z = call->output;              \
        for (size_t i = 0, n = call->count; i < n; i++)  \
            z[i] = (element)(x[i] + y[i]);               \
        return OPM_OK;                                   \
    }
PLAIN_ADD(add_1, uint8_t)
PLAIN_ADD(add_2, uint16_t)
PLAIN_ADD(add_4, float)
PLAIN_ADD(add_8, double)

flat_function *plain_add(size_t size) {
    if (size <= 2)
        return size == 1 ? add_1 : add_2;
    return size == 4 ? add_4 : add_8;
}
