/* Making a machine, running a path on it, and calling Erlang from C. */
#ifndef PW_LANG_BEAM_OPS_CALL_H
#define PW_LANG_BEAM_OPS_CALL_H

#include "explore/target/target.h"
#include "lang/beam/loader/program.h"

/* The most heap and stack that one path may use, unless the options say otherwise. */
#define PW_BEAM_PATH_MEMORY ((size_t)1 << 30)

typedef struct pw_beam_options {
  pw_beam_program *program;
  pw_terms *terms;
  struct pw_beam_helper *helper;
  unsigned release; /* of OTP, such as 25 */
  /* Reductions, calls of the functions given to pw_beam_program_count_calls, or bytes of heap. */
  pw_cost_kind cost;
  bool seeks_float_overflow;
  size_t memory; /* for one path, which past it ends as PW_END_MEMORY; 0 for PW_BEAM_PATH_MEMORY */
} pw_beam_options;

/* A machine borrows all that its options point to, and belongs to one thread. */
pw_beam *pw_beam_new(const pw_beam_options *options);
void pw_beam_free(pw_beam *beam);

/* Runs one path: empties the heap, and calls `body` as the first process. The body makes the
 * arguments, calls pw_beam_try, and may end the path; if it just returns, so has the path. Fills in
 * the outcome's cost, and `profile` unless it is NULL. Values last until the next path starts. */
typedef void pw_beam_body(pw_beam *beam, void *data);
void pw_beam_run(pw_beam *beam, pw_path *path, pw_profile *profile, pw_beam_body *body, void *data);
/* For a search for faults, after a path that time, memory or effort has ended: the stack trace of
 * the loop that it was in. The outcome has the place. */
pw_beam_value pw_beam_loop_stack(pw_beam *beam);
/* The cost of the path so far. */
uint64_t pw_beam_cost(const pw_beam *beam);
/* The reductions of all processes of the path so far. */
uint64_t pw_beam_reductions(const pw_beam *beam);
/* For pw_target.cover: the lines of the user's modules that are loaded, as all runs so far have
 * covered them. A line counts if it starts a function, calls, or may raise. */
void pw_beam_cover(pw_beam *beam, pw_line_hits *lines);

typedef enum pw_beam_ending {
  PW_BEAM_ENDING_RETURNED,
  PW_BEAM_ENDING_RAISED,
  PW_BEAM_ENDING_KILLED, /* by an exit signal: `class` is exit, and `stack` is where it then was */
  PW_BEAM_ENDING_DEADLOCK, /* it waits forever, at `stack` */
  PW_BEAM_ENDING_HANG /* it, or the only process that could wake it, loops forever at `stack` */
} pw_beam_ending;

typedef struct pw_beam_result {
  pw_beam_ending ending;
  pw_beam_value value; /* what was returned, or the reason; may be lazy or symbolic, at any depth */
  /* The rest are set unless the call returned. */
  pw_beam_value class, stack;
  pw_place place; /* the innermost frame in the user's modules, or else their last line to run */
} pw_beam_result;

/* Calls a fun (see pw_beam_fun_new_external for Module:Name) in the running process, from a body or
 * a built-in. Other processes run while it waits. Only a body's call is killed, deadlocks or hangs.
 */
pw_beam_result pw_beam_try(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count);
/* Likewise from a built-in, letting exceptions pass. Prefer a tail call, which uses no C stack. */
pw_beam_value pw_beam_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count);

/* A built-in, native fun or interceptor that returns what one of these returns is replaced by the
 * call. There are at most PW_BEAM_MAX_ARITY arguments, which may overlap the built-in's own. */
pw_beam_value pw_beam_tail_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                                size_t count);
pw_beam_value pw_beam_tail_apply(pw_beam *beam, pw_beam_mfa function,
                                 const pw_beam_value *arguments);

/* The innermost line of the user's code in the running process. */
pw_place pw_beam_place(pw_beam *beam);
/* The atoms that the code of that line's module names. */
const pw_beam_value *pw_beam_nearby_atoms(pw_beam *beam, size_t *count);
/* The first entry of a stack trace that is in the user's modules; no file if there is none. */
pw_place pw_beam_trace_place(pw_beam *beam, pw_beam_value stack);

#endif
