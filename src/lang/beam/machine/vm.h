/* The machine's registers, stacks and meters: all that only the interpreter, the scheduler and
 * the built-ins of control need to see. */
#ifndef PW_LANG_BEAM_MACHINE_VM_H
#define PW_LANG_BEAM_MACHINE_VM_H

#include "explore/target/target.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/probe.h"

#include <setjmp.h>

#define PW_BEAM_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* The reductions that a process may use before it is preempted, as on the real VM. */
enum { PW_BEAM_QUANTUM = 4000 };

typedef struct pw_beam_coroutine pw_beam_coroutine;

/* An exception handler that is in force. */
typedef struct pw_beam_catch {
  const pw_beam_word *handler;
  size_t values, frames; /* the depths of the stacks */
  bool is_try;
} pw_beam_catch;

/* Calls and handlers are kept apart from Y registers, so that none has to be searched for. */
typedef struct pw_beam_stacks {
  pw_beam_value *limit, *bottom; /* Y registers grow down, from the bottom to the limit */
  const pw_beam_word **frames, **frame, **frames_end; /* the calls in progress, up to `frame` */
  PW_VECTOR(pw_beam_catch) catches;
} pw_beam_stacks;

/* What the path has cost so far, beside the machine's `cells`. */
typedef struct pw_beam_meter {
  pw_cost_kind kind;
  size_t memory_limit;
  uint64_t granted; /* reductions, of which `fuel` are not yet used */
  uint64_t counted_calls;
  uint64_t unpolled; /* reductions since the limits were last tested, those of earlier paths too */
} pw_beam_meter;

/* See machine/heap.h. */
typedef struct pw_beam_collection {
  bool is_due;                     /* at the next safe point */
  struct pw_mark_sweep *collector; /* NULL while the heap is a plain arena */
  size_t due_at;                   /* in bytes of heap and stack */
  size_t interval;                 /* the least growth between two collections */
  size_t gaps;                     /* the free slots in what the arena has taken back */
  uint64_t freed;                  /* bytes */
  size_t postponed;                /* under stress, the safe points since the last collection */
  /* Where the machine's owner keeps values that may be solver terms, or NULL. */
  void *owner;
  size_t owner_size;
  const struct pw_beam_history *history; /* the last that was begun, whose values are roots */
} pw_beam_collection;

typedef struct pw_beam_coroutine_pool {
  PW_VECTOR(pw_beam_coroutine *) all;
  pw_beam_coroutine *free; /* those that this path has recycled */
  size_t used, live;       /* how many of `all` the path has taken, and how many it still has */
} pw_beam_coroutine_pool;

typedef struct pw_beam_line_record {
  const pw_beam_origin *origin;    /* NULL until it has run */
  uint64_t cost;                   /* on this path, if it is profiled */
  const char *regex;               /* the regular expression that has the most of that, or NULL */
  uint64_t regex_lead, regex_cost; /* its lead over the others, and the cost of them all */
} pw_beam_line_record;

typedef struct pw_beam_coverage {
  PW_VECTOR(pw_beam_line_record) lines; /* by their numbers among all of the user's */
  PW_VECTOR(size_t) unsure;             /* the lines that first ran after a guess of this path */
  pw_profile *profile;                  /* NULL unless this path is profiled */
  uint64_t profiled;                    /* the cost that has been charged to lines */
  size_t line_index;                    /* the line that is being charged, or SIZE_MAX */
} pw_beam_coverage;

struct pw_beam_vm {
  pw_beam beam;

  /* ---- The running coroutine ---- */
  uintptr_t bases[4]; /* by pw_beam_base; that of Y is the top of the stack */
  int64_t fuel;       /* reductions left in this quantum */
  /* The instruction that may raise or ask; in a built-in, its call. Fast paths leave it stale. */
  const pw_beam_word *pc;
  pw_beam_stacks stacks;
  const pw_beam_origin *line; /* the last of the user's that it ran */
  pw_beam_probe *probe;       /* or NULL */
  pw_beam_coroutine *running, *first;

  /* ---- C code that is running on its behalf ---- */
  const pw_beam_word *guard;       /* where an exception goes instead, or NULL */
  const pw_beam_function *builtin; /* or NULL */
  const pw_beam_value *arguments;  /* the built-in's */
  const pw_beam_word
      *resume;            /* where to go on after a longjmp, or after the built-in's tail call */
  size_t resume_live;     /* the arguments of that tail call */
  uint32_t site_offset;   /* of the case that a switch is trying */
  uint64_t decision_from; /* later questions are one decision; UINT64_MAX outside a switch */
  struct pw_beam_activation *activation; /* the innermost */
  jmp_buf ended;                         /* where a path that has ended goes */

  pw_arena heap;
  struct pw_beam_snapshot *snapshot; /* that each path starts from, or NULL */
  pw_beam_collection collection;
  pw_beam_meter meter;
  pw_beam_coroutine_pool pool;
  pw_beam_coverage coverage;
  struct pw_beam_hang_detector *hang;
  const struct pw_beam_trace *last_trace; /* the last that became a list */

  pw_beam_program *program;
  pw_beam_instruction *const *handlers;            /* the program's, by pw_beam_operation */
  pw_beam_word native_entry[PW_BEAM_HEADER_WORDS]; /* the instruction that runs a native fun */
  const pw_beam_function *send; /* erlang:send/2, which the operator ! shows in a stack trace */
  pw_map literal_atoms, functions, modules; /* the caches of machine.h */
  pw_beam_value x[PW_BEAM_REGISTERS + PW_BEAM_FLOAT_REGISTERS];
};

static inline pw_beam_vm *pw_beam_vm_of(pw_beam *beam) { return (pw_beam_vm *)beam; }

static inline pw_beam_value *pw_beam_vm_y(const pw_beam_vm *vm) {
  return (pw_beam_value *)vm->bases[PW_BEAM_BASE_Y];
}

static inline void pw_beam_vm_set_y(pw_beam_vm *vm, pw_beam_value *y) {
  vm->bases[PW_BEAM_BASE_Y] = (uintptr_t)y;
}

/* For an instruction to call before anything that takes a pw_beam. */
static inline pw_beam *pw_beam_vm_here(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->pc = pc;
  return &vm->beam;
}

#endif
