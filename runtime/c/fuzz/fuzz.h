/* What the parts of the driver for fuzzing share with each other and with the instrumented program.
 *
 * One process makes all the runs. Before each, every variable of the executable is put back as it
 * was, the driver's own too, unless it is KEPT. */
#ifndef PW_RUNTIME_FUZZ_FUZZ_H
#define PW_RUNTIME_FUZZ_FUZZ_H

#include "../native/driver.h"

#include <stdbool.h>

enum { PAGE = 4096 };

/* Work of the libc that has not yet been charged to a call, in about the time of one edge. */
extern uint64_t __pw_work;

/* ---- messages.c ---- */

/* The next request, which lasts until the one after it. Ends the process if there is none. */
char *__pw_receive(size_t *size);
/* Makes room at the end of the reply. It lasts until more is made. */
void *__pw_reply_room(size_t size);
/* The reply so far. */
char *__pw_reply(size_t *size);
void __pw_send(void);
_Noreturn void __pw_give_up(const char *why);

/* ---- run.c ---- */

void __pw_runs_begin(void);
/* Ticks of CPU time so far. */
uint32_t __pw_ticks(void);
/* Calls the function, and says how it ended. The heap and the variables stay as it left them. It is
 * stopped after so many ticks, or soon after it has passed a cost other than 0. */
void __pw_guard(void (*function)(void *), void *argument, uint32_t ticks, uint32_t cost,
                pw_c_batch_run *run);
/* Ends the run, at a place that the address of some code stands for. */
_Noreturn void __pw_end_run(const char *end, const void *code);

/* Notes a fault that has damaged nothing, and lets the run go on. */
void __pw_survive(const char *end, const void *code);

/* ---- snapshot.c ---- */

void __pw_snapshot_take(void);
void __pw_snapshot_restore(void);
/* For a write that has trapped. True if it was only the first to its page, and may be repeated. */
bool __pw_snapshot_admit(void *address);

/* ---- shadow.c ---- */

enum { RED_ZONE = 0xfa, FREED = 0xfd };

static inline uint8_t *__pw_shadow_of(const void *address) {
  return (uint8_t *)((uintptr_t)address >> 3) + PW_C_SHADOW_OFFSET;
}

/* Both start at a multiple of 8. */
void __pw_poison(const void *start, size_t size, uint8_t why);
void __pw_unpoison(const void *start, size_t size);
/* It is a fault unless all of the bytes may be touched. A read of a few more than that is survived.
 */
void __pw_require_readable(const void *start, size_t size, const void *code);
void __pw_require_writable(const void *start, size_t size, const void *code);
/* Forgets the red zones of the frames that were left without a return. */
void __pw_unpoison_stack(const void *deepest);

/* ---- heap.c ---- */

void __pw_heap_reset(size_t limit);

/* ---- coverage.c ---- */

bool __pw_counts_fit(const pw_c_batch_range *ranges, size_t count);
/* Takes the run's path and cost from the counters, and clears them. True if any count is new. */
bool __pw_counts_take(pw_c_batch_run *run);
void __pw_counts_clear(void);
/* What the run has cost so far. */
uint64_t __pw_counts_sum(void);
/* Adds the counts to the reply, and gives how many there are. */
uint32_t __pw_counts_send(void);

/* ---- operands.c ---- */

/* Says which comparisons the next run is to log: these, or all. */
void __pw_operands_watch(const uint32_t *sites, size_t count, bool all);
/* Adds them to the reply, and gives how many there are. */
uint32_t __pw_operands_send(void);

#endif
