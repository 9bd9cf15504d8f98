/* Elementwise calls of any layout. */
#ifndef OPMILL_SRC_MAP_H
#define OPMILL_SRC_MAP_H

#include "call.h"
#include "walk.h"

/* Uses up `walk`, which must not be empty. */
void opmi_map(const opmi_call *call, opmi_walk *walk, opmi_place origin);

/* Copies elements of `size` bytes from track 0 to the first output's track. Uses up `walk`. */
void opmi_copy_walk(const opmi_call *call, char *to, const char *from, opmi_walk *walk,
                    size_t size);

#endif
