/* The inside of a machine, for the interpreter and the built-ins of control. */
#ifndef PW_LANG_BEAM_VM_STATE_H
#define PW_LANG_BEAM_VM_STATE_H

#include "lang/beam/input/lazy.h"
#include "lang/beam/vm/instructions.h"
#include "lang/beam/vm/process.h"
#include "lang/beam/vm/watch.h"

#include <setjmp.h>

#define PW_LIKELY(condition) __builtin_expect(!!(condition), 1)
/* Keeps a slow half out of its instruction, which then needs no stack frame. */
#define PW_SLOW __attribute__((noinline))

enum {
  PW_TURN = 4000,                     /* reductions, as on the real VM */
  PW_CALL_WORDS = PW_HEADER_WORDS + 2 /* the size of every instruction that is returned to */
};

typedef struct pw_catch {
  const pw_word *handler;
  size_t values, frames; /* the depths of the stacks */
  bool is_try;
} pw_catch;

/* Calls and handlers are kept apart from Y registers, so that none has to be searched for. */
typedef struct pw_stacks {
  pw_value *limit, *bottom; /* Y registers grow down, from the bottom to the limit */
  const pw_word **frames, **frame, **frames_end; /* the calls in progress, up to `frame` */
  PW_VECTOR(pw_catch) catches;
} pw_stacks;

/* The machine holds the running process's state. */
struct pw_process {
  pw_stacks stacks;
  pw_value *y, *x;
  size_t live, x_capacity;
  const pw_word *pc, *resume;
  const pw_origin *line;
  pw_process *next_free;
};

/* A call from C that is in progress. */
typedef struct pw_activation {
  struct pw_activation *outer;
  pw_process *process; /* NULL once it has died */
  unsigned depth;
  pw_result result;
  jmp_buf landing; /* goes on at the machine's `resume` */
} pw_activation;

typedef struct pw_line_record {
  const pw_origin *origin; /* NULL until it has run */
  uint64_t cost;           /* on this path, if it is profiled */
} pw_line_record;

struct pw_vm {
  pw_beam beam;
  uintptr_t bases[4]; /* by pw_base; that of Y is the top of the stack */
  int64_t fuel;       /* reductions left in this turn */
  /* The instruction that may raise or ask; in a built-in, its call. Fast paths leave it stale. */
  const pw_word *pc;
  pw_stacks stacks;
  pw_arena heap;

  const pw_word *guard;       /* where an exception goes instead, or NULL */
  const pw_function *builtin; /* the one that is running, or NULL */
  const pw_value *arguments;  /* its arguments */
  const pw_word *resume;      /* after a longjmp, or a built-in's tail call */
  size_t resume_live;         /* the arguments of that tail call */
  pw_activation *activation;
  jmp_buf ended;

  pw_process *running, *first, *free_processes;
  PW_VECTOR(pw_process *) processes; /* all ever made; the path has had `used_processes` of them */
  size_t used_processes, live_processes;

  pw_beam_options options;
  uint64_t granted, cells, counted_calls;
  uint64_t poll_at;  /* when `cells` reaches this */
  uint64_t unpolled; /* reductions of earlier paths */

  uint32_t site_offset;   /* of the case that a select is trying */
  uint64_t decision_from; /* later questions are one decision; UINT64_MAX outside a select */

  const pw_origin *line; /* the last of the user's that the process ran */
  PW_VECTOR(pw_line_record) lines;
  pw_profile *profile;
  uint64_t profiled; /* the cost that has been charged to lines */
  size_t line_index;

  const struct pw_trace *last_trace; /* the last that became a list */
  pw_map literal_atoms, functions, modules;
  pw_value x[PW_REGISTERS + PW_FLOAT_REGISTERS];
  pw_watch watch;
};

static inline pw_vm *pw_vm_of(pw_beam *beam) { return (pw_vm *)beam; }

static inline pw_value *pw_vm_at(const pw_vm *vm, pw_word operand) {
  return (pw_value *)(vm->bases[operand.slot & 3] + (operand.slot >> 2));
}
static inline pw_value *pw_vm_y(const pw_vm *vm) { return (pw_value *)vm->bases[PW_BASE_Y]; }
static inline void pw_vm_set_y(pw_vm *vm, pw_value *y) { vm->bases[PW_BASE_Y] = (uintptr_t)y; }

/* For an instruction to call before anything that takes a pw_beam. */
static inline pw_beam *pw_vm_here(pw_vm *vm, const pw_word *pc) {
  vm->pc = pc;
  return &vm->beam;
}

/* The instruction after one with so many operands. */
static inline const pw_word *pw_vm_after(const pw_word *pc, size_t operands) {
  return pc + operands + PW_HEADER_WORDS;
}

/* Goes on to an instruction. Where the compiler makes this a jump, each instruction gets a branch
 * of its own to predict. Calls, returns, jumps and waits go back to the loop instead, so the C
 * stack is bounded even where it does not. */
static inline const pw_word *pw_vm_go(pw_vm *vm, const pw_word *pc) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
  return pc->run(vm, pc);
#else
  (void)vm;
  return pc;
#endif
}
static inline const pw_word *pw_vm_next(pw_vm *vm, const pw_word *pc, size_t operands) {
  return pw_vm_go(vm, pw_vm_after(pc, operands));
}
/* For a test whose first operand is the label for failure. */
static inline const pw_word *pw_vm_test(pw_vm *vm, const pw_word *pc, size_t operands, bool holds) {
  return holds ? pw_vm_next(vm, pc, operands) : pw_vm_go(vm, pc[1].label);
}

/* ---- machine.c ---- */

void pw_vm_poll(pw_vm *vm);
pw_function *pw_vm_function(pw_vm *vm, pw_mfa name);
/* Ends the path, for code that no compiler would emit. */
_Noreturn void pw_vm_corrupt(pw_vm *vm, const pw_word *pc);

/* ---- process.c ---- */

void pw_vm_start_processes(pw_vm *vm);
void pw_vm_end_processes(pw_vm *vm);
void pw_vm_free_processes(pw_vm *vm);
/* Sets the running process aside for the one that makes the call under analysis. */
void pw_vm_take_up_first(pw_vm *vm);
void pw_vm_grow_values(pw_vm *vm, size_t count);
void pw_vm_grow_frames(pw_vm *vm);
size_t pw_vm_stack_bytes(const pw_vm *vm);
void pw_vm_push_catch(pw_vm *vm, const pw_word *handler, bool is_try);
/* Sets the process aside, to go on at `resume` with so many X registers. Returns what runs next. */
const pw_word *pw_vm_switch(pw_vm *vm, const pw_word *resume, size_t live);
/* Likewise when its fuel has run out. */
const pw_word *pw_vm_end_turn(pw_vm *vm, const pw_word *resume, size_t live);

static inline void pw_vm_push_frame(pw_vm *vm, const pw_word *call) {
  if (!PW_LIKELY(vm->stacks.frame < vm->stacks.frames_end)) pw_vm_grow_frames(vm);
  *vm->stacks.frame++ = call;
}

/* ---- call.c ---- */

/* Leaves whatever C code is running, and goes on at an instruction. */
_Noreturn void pw_vm_land(pw_vm *vm, const pw_word *pc);
/* Ends the first process's outermost call. */
_Noreturn void pw_vm_abandon(pw_vm *vm, pw_ending ending, pw_value reason);
/* Likewise, since the running process will never leave the loop with this trace. */
_Noreturn void pw_vm_hang(pw_vm *vm, struct pw_trace *trace);
/* What the registers say after a return, or else as a handler finds them. */
pw_result pw_vm_result(pw_vm *vm, bool raised);

/* ---- do_calls.c ---- */

/* With the arguments in the X registers: where a call of the fun goes, and how many registers are
 * then live. Raises badfun and badarity. */
const pw_word *pw_vm_open_fun(pw_vm *vm, pw_value fun, size_t count, size_t *live);

/* ---- trace.c ---- */

enum { PW_TRACE_DEPTH = 8 };

/* A stack trace, which becomes a list only if the program asks for that. */
typedef struct pw_trace {
  pw_box box;
  pw_value class, list; /* PW_NO_VALUE until the list is made */
  pw_place place;
  const pw_function *builtin; /* a frame above the origins, or NULL */
  pw_value arguments;         /* of the top frame, or PW_NO_VALUE */
  pw_value information;       /* the top frame's error_info, or PW_NO_VALUE */
  bool is_explained;          /* OTP has a module that words the errors of the built-in */
  size_t count;
  const pw_origin *origins[PW_TRACE_DEPTH];
} pw_trace;

/* The innermost line of the user's code in the running process, or NULL. */
const pw_origin *pw_trace_innermost(const pw_vm *vm);
/* Of the running process, with any running built-in on top. */
pw_trace *pw_trace_capture(pw_vm *vm, pw_value class);
/* From a list, or from another trace. */
pw_trace *pw_trace_adopt(pw_vm *vm, pw_value class, pw_value stack);
pw_value pw_trace_list(pw_vm *vm, pw_trace *trace);

/* ---- do_exceptions.c ---- */

_Noreturn void pw_vm_throw(pw_vm *vm, pw_value reason, pw_trace *trace);
/* The atom, if the value is error, exit or throw; otherwise PW_NO_VALUE. */
pw_value pw_vm_class(pw_vm *vm, pw_value value);

/* ---- lines.c ---- */

void pw_vm_finish_profile(pw_vm *vm);

#endif
