/* A program of tests/lang/beam/programs, compiled and run by the real VM on PATH, and a machine to
 * run it on. Any failure fails the test. */
#ifndef PW_TESTS_SUPPORT_LANG_BEAM_BENCH_H
#define PW_TESTS_SUPPORT_LANG_BEAM_BENCH_H

#include "explore/executor/executor.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/machine/activation.h"
#include "support/scratch.h"

typedef struct beam_bench {
  pw_target target;
  scratch files; /* holds VARIANT.beam for each variant */
  pw_arena arena;
  pw_beam_program *program;
  pw_beam_atoms *atoms;
  pw_beam_value folders; /* the real VM's code path, as a list of atoms */
  pw_beam_value results; /* of the variant: {Name, Value} for each function of no arguments */
  pw_beam_value module;

  pw_beam_machine_options options; /* may be changed before the first run */
  pw_executor *executor;
  pw_beam *beam;
  pw_beam_body *body;
  void *data;
} beam_bench;

/* The variants are those of vm_oracle.erl. The module is the user's. */
beam_bench *beam_bench_open(const char *module, const char *variant);
void beam_bench_close(beam_bench *bench);
pw_beam_value beam_bench_atom(const beam_bench *bench, const char *text);
pw_beam_mfa beam_bench_function(const beam_bench *bench, const char *name, uint32_t arity);

/* The executor, with `body` as what its paths run. */
pw_executor *beam_bench_walker(beam_bench *bench, pw_beam_body *body, void *data);
/* Runs one path that calls a function of the module. `profile` may be NULL. The result is set only
 * if the path ends as PW_END_RETURNED. */
pw_outcome beam_bench_call(beam_bench *bench, pw_beam_mfa function, const pw_beam_value *arguments,
                           pw_profile *profile, pw_beam_result *result);

#endif
