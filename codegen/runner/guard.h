/* Memory between two pages that fault when touched. WebAssembly has none, so there they do not. */
#ifndef OPMILL_RUNNER_GUARD_H
#define OPMILL_RUNNER_GUARD_H

#include <stdlib.h>

/* A multiple of every system's page size. */
enum { GUARD_BYTES = 64 << 10 };

typedef struct guarded {
    char *start;
    char *end;
} guarded;

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static inline char *map_with_guards(size_t bytes) {
    char *whole = VirtualAlloc(NULL, bytes + 2 * GUARD_BYTES, MEM_RESERVE, PAGE_NOACCESS);
    return whole ? VirtualAlloc(whole + GUARD_BYTES, bytes, MEM_COMMIT, PAGE_READWRITE) : NULL;
}

static inline void release_guarded(guarded memory) {
    VirtualFree(memory.start - GUARD_BYTES, 0, MEM_RELEASE);
}
#elif defined(__wasm__)
static inline char *map_with_guards(size_t bytes) { return aligned_alloc(GUARD_BYTES, bytes); }
static inline void release_guarded(guarded memory) { free(memory.start); }
#else
#include <sys/mman.h>

static inline char *map_with_guards(size_t bytes) {
    char *whole =
        mmap(NULL, bytes + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (whole == MAP_FAILED || mprotect(whole + GUARD_BYTES, bytes, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    return whole + GUARD_BYTES;
}

static inline void release_guarded(guarded memory) {
    munmap(memory.start - GUARD_BYTES, (size_t)(memory.end - memory.start) + 2 * GUARD_BYTES);
}
#endif

static inline guarded guarded_memory(size_t least_bytes) {
    const size_t bytes = (least_bytes / GUARD_BYTES + 1) * GUARD_BYTES;
    char *start = map_with_guards(bytes);
    if (!start)
        abort();
    return (guarded){start, start + bytes};
}

#endif
