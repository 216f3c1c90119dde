#include "support/lang/beam_bench.h"

#ifdef PW_HAS_BEAM
#include "lang/beam/etf/decode.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/session/linkage.h"
#include "support/command.h"
#include "support/test.h"
#include "support/tuning.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/programs"

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  beam_bench *bench = (beam_bench *)target;
  bench->options.terms = terms;
  bench->beam = pw_beam_machine_new(&bench->options);
  return (pw_machine *)bench;
}

static void free_machine(pw_machine *machine) {
  pw_beam_machine_free(((beam_bench *)machine)->beam);
}

static void run_path(pw_machine *machine, pw_path *path, pw_profile *profile) {
  beam_bench *bench = (beam_bench *)machine;
  pw_beam_run(bench->beam, path, profile, bench->body, bench->data);
}

static const pw_beam_value *ask_oracle(beam_bench *bench, const char *module, const char *variant) {
  static const char start[] =
      "[File | Arguments] = init:get_plain_arguments(),"
      "{ok, M, Code} = compile:file(File, [binary, report]), code:load_binary(M, File, Code),"
      "M:main(Arguments).";
  static const char oracle[] = PROGRAMS "/vm_oracle.erl", folder[] = PROGRAMS;
  RUN(&bench->files, 0, "erl", "+S", "1", "-noshell", "-eval", start, "-extra", oracle, folder,
      module, variant);
  size_t size;
  const char *bytes = scratch_read(&bench->files, "oracle", &size);
  pw_error error;
  pw_beam_etf_options options = {.heap = &bench->arena, .atoms = bench->atoms};
  pw_beam_value answer = pw_beam_etf_decode(&options, bytes, size, NULL, &error);
  if (!answer) fail_msg("%s", error.message);
  return pw_beam_as_tuple(answer)->elements;
}

beam_bench *beam_bench_open(const char *module, const char *variant) {
  tune("");
  beam_bench *bench = pw_memory_new(1, sizeof *bench);
  bench->target = (pw_target){.new_machine = new_machine,
                              .free_machine = free_machine,
                              .run = run_path,
                              .collects_between_paths = true};
  bench->files = scratch_open();
  bench->program = bench->options.program = pw_beam_program_new(&pw_beam_standard_linkage);
  bench->atoms = pw_beam_program_atoms(bench->program);
  bench->module = beam_bench_atom(bench, module);

  const pw_beam_value *answer = ask_oracle(bench, module, variant);
  bench->options.release = (unsigned)pw_beam_small_number(answer[0]);
  bench->folders = answer[1];
  bench->results = pw_beam_as_cons(answer[2])->head;
  for (pw_beam_value rest = bench->folders; rest != PW_BEAM_NIL; rest = pw_beam_as_cons(rest)->tail)
    pw_beam_program_add_folder(
        bench->program, pw_beam_atoms_text(bench->atoms, pw_beam_as_cons(rest)->head, NULL), false);
  pw_error error;
  const char *file =
      scratch_path(&bench->files, pw_arena_format(&bench->arena, "%s.beam", variant));
  if (!pw_beam_program_add_file(bench->program, file, true, &error)) fail_msg("%s", error.message);
  return bench;
}

void beam_bench_close(beam_bench *bench) {
  if (bench->executor) pw_executor_free(bench->executor);
  pw_beam_program_free(bench->program);
  pw_arena_free(&bench->arena);
  scratch_close(&bench->files);
  free(bench);
}

pw_beam_value beam_bench_atom(const beam_bench *bench, const char *text) {
  return pw_beam_atoms_intern(bench->atoms, text, strlen(text));
}

pw_beam_mfa beam_bench_function(const beam_bench *bench, const char *name, uint32_t arity) {
  return (pw_beam_mfa){bench->module, beam_bench_atom(bench, name), arity};
}

pw_executor *beam_bench_walker(beam_bench *bench, pw_beam_body *body, void *data) {
  if (!bench->executor) bench->executor = pw_executor_new(&bench->target, &(pw_solver_options){0});
  pw_executor_limit(bench->executor, pw_budget_start(60, (size_t)1 << 32), UINT64_MAX / 2);
  bench->body = body;
  bench->data = data;
  return bench->executor;
}

typedef struct call {
  pw_beam_mfa function;
  const pw_beam_value *arguments;
  pw_beam_result *result;
} call;

static void make_call(pw_beam *beam, void *data) {
  const call *wanted = data;
  *wanted->result = pw_beam_try(beam, pw_beam_fun_new_external(beam->heap, wanted->function),
                                wanted->arguments, wanted->function.arity);
}

pw_outcome beam_bench_call(beam_bench *bench, pw_beam_mfa function, const pw_beam_value *arguments,
                           pw_profile *profile, pw_beam_result *result) {
  call wanted = {function, arguments, result};
  return pw_executor_run_concrete(beam_bench_walker(bench, make_call, &wanted), &(pw_inputs){0},
                                  profile);
}
#endif
