/* The inside of a machine, for the interpreter and the built-ins of control. */
#ifndef PW_LANG_BEAM_MACHINE_VM_H
#define PW_LANG_BEAM_MACHINE_VM_H

#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/scheduler/hang.h"

#include <setjmp.h>

#define PW_BEAM_LIKELY(condition) __builtin_expect(!!(condition), 1)
/* Keeps a slow half out of its instruction, which then needs no stack frame. */
#define PW_BEAM_SLOW __attribute__((noinline))

enum {
  PW_BEAM_QUANTUM = 4000, /* reductions, as on the real VM */
  PW_BEAM_CALL_WORDS =
      PW_BEAM_HEADER_WORDS + 2 /* the size of every instruction that is returned to */
};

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

/* The machine holds the running process's state. */
struct pw_beam_coroutine {
  pw_beam_stacks stacks;
  pw_beam_value *y, *x;
  size_t live, x_capacity;
  const pw_beam_word *pc, *resume;
  const pw_beam_origin *line;
  pw_beam_coroutine *next_free;
};

/* A call from C that is in progress. */
typedef struct pw_beam_activation {
  struct pw_beam_activation *outer;
  pw_beam_coroutine *process; /* NULL once it has died */
  unsigned depth;
  pw_beam_result result;
  jmp_buf landing; /* goes on at the machine's `resume` */
} pw_beam_activation;

typedef struct pw_beam_line_record {
  const pw_beam_origin *origin; /* NULL until it has run */
  uint64_t cost;                /* on this path, if it is profiled */
} pw_beam_line_record;

struct pw_beam_vm {
  pw_beam beam;
  uintptr_t bases[4]; /* by pw_beam_base; that of Y is the top of the stack */
  int64_t fuel;       /* reductions left in this turn */
  /* The instruction that may raise or ask; in a built-in, its call. Fast paths leave it stale. */
  const pw_beam_word *pc;
  pw_beam_stacks stacks;
  pw_arena heap;

  const pw_beam_word *guard;       /* where an exception goes instead, or NULL */
  const pw_beam_function *builtin; /* the one that is running, or NULL */
  const pw_beam_value *arguments;  /* its arguments */
  const pw_beam_word *resume;      /* after a longjmp, or a built-in's tail call */
  size_t resume_live;              /* the arguments of that tail call */
  pw_beam_activation *activation;
  jmp_buf ended;

  pw_beam_coroutine *running, *first, *free_processes;
  PW_VECTOR(pw_beam_coroutine *)
  processes; /* all ever made; the path has had `used_processes` of them */
  size_t used_processes, live_processes;

  pw_beam_options options;
  uint64_t granted, cells, counted_calls;
  uint64_t poll_at;  /* when `cells` reaches this */
  uint64_t unpolled; /* reductions of earlier paths */

  uint32_t site_offset;   /* of the case that a select is trying */
  uint64_t decision_from; /* later questions are one decision; UINT64_MAX outside a select */

  const pw_beam_origin *line; /* the last of the user's that the process ran */
  PW_VECTOR(pw_beam_line_record) lines;
  pw_profile *profile;
  uint64_t profiled; /* the cost that has been charged to lines */
  size_t line_index;

  const struct pw_beam_trace *last_trace; /* the last that became a list */
  pw_map literal_atoms, functions, modules;
  pw_beam_value x[PW_BEAM_REGISTERS + PW_BEAM_FLOAT_REGISTERS];
  pw_beam_hang_detector watch;
};

static inline pw_beam_vm *pw_beam_vm_of(pw_beam *beam) { return (pw_beam_vm *)beam; }

static inline pw_beam_value *pw_beam_vm_at(const pw_beam_vm *vm, pw_beam_word operand) {
  return (pw_beam_value *)(vm->bases[operand.slot & 3] + (operand.slot >> 2));
}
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

/* The instruction after one with so many operands. */
static inline const pw_beam_word *pw_beam_vm_after(const pw_beam_word *pc, size_t operands) {
  return pc + operands + PW_BEAM_HEADER_WORDS;
}

/* Goes on to an instruction. Where the compiler makes this a jump, each instruction gets a branch
 * of its own to predict. Calls, returns, jumps and waits go back to the loop instead, so the C
 * stack is bounded even where it does not. */
static inline const pw_beam_word *pw_beam_vm_go(pw_beam_vm *vm, const pw_beam_word *pc) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
  return pc->run(vm, pc);
#else
  (void)vm;
  return pc;
#endif
}
static inline const pw_beam_word *pw_beam_vm_next(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  size_t operands) {
  return pw_beam_vm_go(vm, pw_beam_vm_after(pc, operands));
}
/* For a test whose first operand is the label for failure. */
static inline const pw_beam_word *pw_beam_vm_test(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  size_t operands, bool holds) {
  return holds ? pw_beam_vm_next(vm, pc, operands) : pw_beam_vm_go(vm, pc[1].label);
}

/* ---- machine.c ---- */

void pw_beam_vm_poll(pw_beam_vm *vm);
pw_beam_function *pw_beam_vm_function(pw_beam_vm *vm, pw_beam_mfa name);
/* Ends the path, for code that no compiler would emit. */
_Noreturn void pw_beam_vm_corrupt(pw_beam_vm *vm, const pw_beam_word *pc);

/* ---- process.c ---- */

void pw_beam_coroutines_start(pw_beam_vm *vm);
void pw_beam_coroutines_end(pw_beam_vm *vm);
void pw_beam_coroutines_free(pw_beam_vm *vm);
/* Sets the running process aside for the one that makes the call under analysis. */
void pw_beam_coroutine_resume_first(pw_beam_vm *vm);
void pw_beam_vm_grow_values(pw_beam_vm *vm, size_t count);
void pw_beam_vm_grow_frames(pw_beam_vm *vm);
size_t pw_beam_vm_stack_bytes(const pw_beam_vm *vm);
void pw_beam_vm_push_catch(pw_beam_vm *vm, const pw_beam_word *handler, bool is_try);
/* Sets the process aside, to go on at `resume` with so many X registers. Returns what runs next. */
const pw_beam_word *pw_beam_switch(pw_beam_vm *vm, const pw_beam_word *resume, size_t live);
/* Likewise when its fuel has run out. */
const pw_beam_word *pw_beam_preempt(pw_beam_vm *vm, const pw_beam_word *resume, size_t live);

static inline void pw_beam_vm_push_frame(pw_beam_vm *vm, const pw_beam_word *call) {
  if (!PW_BEAM_LIKELY(vm->stacks.frame < vm->stacks.frames_end)) pw_beam_vm_grow_frames(vm);
  *vm->stacks.frame++ = call;
}

/* ---- call.c ---- */

/* Leaves whatever C code is running, and goes on at an instruction. */
_Noreturn void pw_beam_vm_jump(pw_beam_vm *vm, const pw_beam_word *pc);
/* Ends the first process's outermost call. */
_Noreturn void pw_beam_vm_end_call(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason);
/* Likewise, since the running process will never leave the loop with this trace. */
_Noreturn void pw_beam_vm_hang(pw_beam_vm *vm, struct pw_beam_trace *trace);
/* What the registers say after a return, or else as a handler finds them. */
pw_beam_result pw_beam_vm_result(pw_beam_vm *vm, bool raised);

/* ---- do_calls.c ---- */

/* With the arguments in the X registers: where a call of the fun goes, and how many registers are
 * then live. Raises badfun and badarity. */
const pw_beam_word *pw_beam_vm_open_fun(pw_beam_vm *vm, pw_beam_value fun, size_t count,
                                        size_t *live);

/* ---- trace.c ---- */

enum { PW_BEAM_TRACE_DEPTH = 8 };

/* A stack trace, which becomes a list only if the program asks for that. */
typedef struct pw_beam_trace {
  pw_beam_box box;
  pw_beam_value class, list; /* PW_BEAM_NO_VALUE until the list is made */
  pw_place place;
  const pw_beam_function *builtin; /* a frame above the origins, or NULL */
  pw_beam_value arguments;         /* of the top frame, or PW_BEAM_NO_VALUE */
  pw_beam_value information;       /* the top frame's error_info, or PW_BEAM_NO_VALUE */
  bool is_explained;               /* OTP has a module that words the errors of the built-in */
  size_t count;
  const pw_beam_origin *origins[PW_BEAM_TRACE_DEPTH];
} pw_beam_trace;

/* The innermost line of the user's code in the running process, or NULL. */
const pw_beam_origin *pw_beam_trace_innermost(const pw_beam_vm *vm);
/* Of the running process, with any running built-in on top. */
pw_beam_trace *pw_beam_trace_capture(pw_beam_vm *vm, pw_beam_value class);
/* From a list, or from another trace. */
pw_beam_trace *pw_beam_trace_adopt(pw_beam_vm *vm, pw_beam_value class, pw_beam_value stack);
pw_beam_value pw_beam_trace_list(pw_beam_vm *vm, pw_beam_trace *trace);

/* ---- do_exceptions.c ---- */

_Noreturn void pw_beam_vm_throw(pw_beam_vm *vm, pw_beam_value reason, pw_beam_trace *trace);
/* The atom, if the value is error, exit or throw; otherwise PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_vm_class(pw_beam_vm *vm, pw_beam_value value);

/* ---- lines.c ---- */

void pw_beam_vm_finish_profile(pw_beam_vm *vm);

#endif
