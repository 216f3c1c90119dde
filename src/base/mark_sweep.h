/* A conservative mark-and-sweep collector that takes over an arena's allocation for a while.
 *
 * Nothing moves, and nothing needs to describe its layout: any aligned word that points into an
 * object keeps it. Small objects share blocks by size class, and a large one has a block to itself.
 * What the arena held before the collector was attached is never freed, and is a root. */
#ifndef PW_BASE_MARK_SWEEP_H
#define PW_BASE_MARK_SWEEP_H

#include "base/memory.h"

typedef struct pw_mark_sweep pw_mark_sweep;

/* Until it is detached, the arena must not be reset, freed or copied. */
pw_mark_sweep *pw_mark_sweep_attach(pw_arena *arena);
/* Frees the collector. Its objects become ordinary allocations of the arena. */
void pw_mark_sweep_detach(pw_mark_sweep *self);

/* The bytes of the objects that have not been freed. */
size_t pw_mark_sweep_used(const pw_mark_sweep *self);

/* ---- A collection: begin, mark from each root, and sweep. Nothing is allocated meanwhile. ---- */

/* `observe`, unless it is NULL, is shown all the memory that is found to be live. */
void pw_mark_sweep_begin(pw_mark_sweep *self, pw_arena_visitor *observe, void *context);
/* Keeps all that these aligned bytes lead to. `collector` is the pw_mark_sweep, so that this is a
 * pw_arena_visitor. An observer may call it. */
void pw_mark_sweep_mark(void *collector, void *bytes, size_t size);
void pw_mark_sweep_sweep(pw_mark_sweep *self);

#endif
