/* Making a machine, and running one path on it. */
#ifndef PW_LANG_BEAM_INTERPRETER_RUN_H
#define PW_LANG_BEAM_INTERPRETER_RUN_H

#include "explore/target/target.h"
#include "lang/beam/loader/program.h"

/* The most heap and stack that one path may use, unless the options say otherwise. */
#define PW_BEAM_PATH_MEMORY ((size_t)1 << 30)
typedef struct pw_beam_machine_options {
  pw_beam_program *program;
  pw_terms *terms;
  struct pw_beam_helper *helper;
  unsigned release; /* of OTP, such as 25 */
  /* Reductions, calls of the functions given to pw_beam_program_count_calls, or bytes of heap. */
  pw_cost_kind cost;
  bool seeks_float_overflow;
  size_t memory; /* for one path, which past it ends as PW_END_MEMORY; 0 for PW_BEAM_PATH_MEMORY */
} pw_beam_machine_options;

/* A machine borrows all that its options point to, and belongs to one thread. */
pw_beam *pw_beam_machine_new(const pw_beam_machine_options *options);
void pw_beam_machine_free(pw_beam *beam);
/* Runs one path: empties the heap, and calls `body` as the first process. The body makes the
 * arguments, calls pw_beam_try, and may end the path; if it just returns, so has the path. Fills in
 * the outcome's cost, and `profile` unless it is NULL. Values last until the next path starts. */
typedef void pw_beam_body(pw_beam *beam, void *data);
void pw_beam_run(pw_beam *beam, pw_path *path, pw_profile *profile, pw_beam_body *body, void *data);
/* For a body whose call has ended after a wrong guess. Forgets its processes and its new lines, so
 * that it can be made again. Values, and what the path has decided, stay. */
void pw_beam_start_again(pw_beam *beam);

#endif
