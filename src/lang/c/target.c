#include "lang/c/target.h"

#include "lang/c/corpus.h"
#include "lang/c/discovery.h"
#include "lang/c/entry/file_tree.h"
#include "lang/c/fuzz/fields.h"
#include "lang/c/fuzz/runner.h"
#include "lang/c/lower/lower.h"
#include "lang/c/native/adversary.h"
#include "lang/c/native/confirm.h"
#include "lang/c/native/packing.h"
#include "lang/c/reproducer.h"
#include "lang/c/vm/explain.h"
#include "lang/c/vm/vm.h"

#include <inttypes.h>
#include <string.h>

typedef struct c_target {
  pw_target base;
  pw_target_request request;
  pw_c_harness harness;
  pw_c_stream_plan streams;
  pw_c_discovery discovery;
  pw_c_program *program;
  pw_c_native *native; /* NULL until it is prepared */
  pw_c_native *timed;  /* likewise, or if that failed */
  bool has_tried_timed;
  pw_c_adversary adversary;
  pw_c_native *replays[PW_C_BUILD_COUNT]; /* each NULL until there is a fault to confirm */
  pw_c_fuzz_build *fuzz_build;            /* NULL until runs are prepared */
} c_target;

static const pw_c_harness *harness_of(const pw_target *target) {
  return &((const c_target *)target)->harness;
}

static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  const c_target *self = (const c_target *)target;
  return pw_call_describe(&self->harness.call, size, inputs, error) &&
         pw_c_binding_check_size(&self->harness.binding, size, error) &&
         pw_c_files_describe(&self->harness.files, !self->request.wants.shapes_inputs, inputs,
                             error) &&
         pw_c_discovery_describe(&self->discovery, inputs, error);
}

static pw_place locate(const pw_target *target, pw_site site) {
  return pw_c_program_locate(((const c_target *)target)->program, site);
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  const c_target *self = (const c_target *)target;
  return (pw_machine *)pw_c_machine_new(self->program, &self->harness.lengths, &self->streams,
                                        terms);
}

static void free_machine(pw_machine *machine) { pw_c_machine_free((pw_c_machine *)machine); }

static void run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  pw_c_machine_run((pw_c_machine *)machine, path, profile);
}

static void keep_terms(pw_machine *machine) { pw_c_machine_keep_terms((pw_c_machine *)machine); }

static void cover(pw_machine *machine, pw_line_hits *lines) {
  pw_c_machine_cover((pw_c_machine *)machine, lines);
}

static void explain(pw_machine *machine, pw_path *path, pw_witness *witness) {
  pw_c_machine_explain((pw_c_machine *)machine, path, witness);
  pw_c_streams_explain((pw_c_machine *)machine, path, witness);
  /* Wrappers and the libc's inner functions would mean nothing to the user. */
  size_t kept = 0;
  for (size_t i = 0; i < witness->stack.count; i++) {
    pw_stack_frame frame = witness->stack.items[i];
    /* Linking adds a number to a name that clashes. */
    if (frame.function)
      frame.function = pw_arena_format(&witness->arena, "%.*s", (int)strcspn(frame.function, "."),
                                       frame.function);
    if (!frame.function || strncmp(frame.function, "__pw_", strlen("__pw_")) != 0)
      witness->stack.items[kept++] = frame;
  }
  witness->stack.count = kept;
}

static bool prepare_real(pw_target *target, const pw_budget *budget, pw_error *error) {
  c_target *self = (c_target *)target;
  if (!self->native)
    self->native = pw_c_native_build(self->harness.linked.module, PW_C_COUNTED, &self->request.cost,
                                     budget, error);
  return self->native != NULL;
}

static bool run_build(const c_target *self, const pw_c_native *build, const pw_inputs *inputs,
                      const pw_budget *budget, pw_outcome *outcome, pw_error *error) {
  if (!self->harness.has_streams) return pw_c_native_run(build, inputs, budget, outcome, error);
  pw_inputs *packed = pw_c_pack_streams(inputs, self->streams.declared);
  bool ok = pw_c_native_run(build, packed, budget, outcome, error);
  pw_c_packed_free(packed);
  return ok;
}

static bool run_real(pw_target *target, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error) {
  const c_target *self = (const c_target *)target;
  return prepare_real(target, budget, error) &&
         run_build(self, self->native, inputs, budget, outcome, error);
}

static bool prepare_timed(pw_target *target, const pw_budget *budget) {
  c_target *self = (c_target *)target;
  if (!self->has_tried_timed)
    self->timed = pw_c_native_build(self->harness.linked.module, PW_C_TIMED, &self->request.cost,
                                    budget, &(pw_error){0});
  self->has_tried_timed = true;
  return self->timed != NULL;
}

static double run_timed(pw_target *target, const pw_inputs *inputs, const pw_budget *budget) {
  const c_target *self = (const c_target *)target;
  pw_outcome outcome;
  bool ran = prepare_timed(target, budget) &&
             run_build(self, self->timed, inputs, budget, &outcome, &(pw_error){0});
  return ran && outcome.end == PW_END_RETURNED ? (double)outcome.cost / 1e9 : -1;
}

static size_t find_keys(pw_target *target, const pw_inputs *first, const pw_inputs *second,
                        const pw_budget *budget) {
  c_target *self = (c_target *)target;
  if (self->harness.has_streams) return 0;
  return pw_c_adversary_find_keys(&self->adversary, self->harness.linked.module, first, second,
                                  budget);
}

static bool run_adversary(pw_target *target, const pw_inputs *inputs, pw_adversary_run *run,
                          const pw_budget *budget) {
  return pw_c_adversary_run(&((const c_target *)target)->adversary, inputs, run, budget);
}

static bool confirm(pw_target *target, pw_witness *const *witnesses, size_t count,
                    const pw_budget *budget, pw_error *error) {
  c_target *self = (c_target *)target;
  size_t packed = self->harness.has_streams ? count : 0;
  pw_inputs **own = pw_memory_new(packed + 1, sizeof(pw_inputs *));
  for (size_t i = 0; i < packed; i++) {
    own[i] = witnesses[i]->inputs;
    witnesses[i]->inputs = pw_c_pack_streams(own[i], self->streams.declared);
  }
  bool ok = pw_c_native_confirm(self->harness.linked.module, self->replays, witnesses, count,
                                budget, error);
  for (size_t i = 0; i < packed; i++) {
    pw_c_packed_free(witnesses[i]->inputs);
    witnesses[i]->inputs = own[i];
  }
  free((void *)own);
  return ok;
}

static bool write_reproducer(const pw_target *target, const pw_inputs *inputs, const char *folder,
                             pw_error *error) {
  return pw_c_write_reproducer(harness_of(target), inputs, folder, error);
}

static bool write_failure(const pw_target *target, const pw_witness *witness, const char *folder,
                          pw_error *error) {
  return pw_c_write_failure(harness_of(target), witness, folder, error);
}

static bool write_corpus(pw_target *target, const pw_witness *const *witnesses, size_t count,
                         const char *folder, pw_error *error) {
  return pw_c_write_corpus(harness_of(target), witnesses, count, folder, error);
}

static void list_fields(const pw_target *target, const pw_inputs *declared, pw_fields *fields) {
  if (target->runs_measure)
    pw_c_list_measured_fields(harness_of(target), declared, fields);
  else
    pw_c_list_fields(harness_of(target), declared, fields);
}

static const pw_instrumentation *prepare_runs(pw_target *target, const pw_budget *budget,
                                              pw_error *error) {
  c_target *self = (c_target *)target;
  if (!self->fuzz_build)
    self->fuzz_build =
        pw_c_fuzz_build_new(self->harness.linked.module, target->runs_measure, budget, error);
  return self->fuzz_build ? &self->fuzz_build->counted : NULL;
}

static pw_runner *new_runner(const pw_target *target, size_t memory) {
  return pw_c_runner_new(((const c_target *)target)->fuzz_build, memory);
}

static void free_target(pw_target *target) {
  c_target *self = (c_target *)target;
  pw_c_fuzz_build_free(self->fuzz_build);
  if (self->native) pw_c_native_free(self->native);
  if (self->timed) pw_c_native_free(self->timed);
  pw_c_adversary_free(&self->adversary);
  for (size_t i = 0; i < PW_COUNT(self->replays); i++)
    if (self->replays[i]) pw_c_native_free(self->replays[i]);
  if (self->program) pw_c_program_free(self->program);
  pw_c_harness_free(&self->harness);
  pw_arena_free(&self->discovery.arena);
  free(self);
}

static bool take_seeds(c_target *self, pw_error *error) {
  const pw_target_request *request = &self->request;
  if (!request->seed_count) return true;
  /* The files of a call that declares one input go to the fuzzer alone. */
  if (self->harness.kind != PW_C_HARNESS_FUZZER && !self->harness.reads_stdin &&
      !self->harness.files.inputs.input_count)
    return (self->harness.call.input_count == 1 && !self->harness.linked.makes_objects) ||
           pw_error_set(
               error,
               "--corpus gives seeds to LLVMFuzzerTestOneInput, with no --call, "
               "to a program that reads standard input or a file, or to a call of one input");
  size_t longest = 0;
  for (size_t i = 0; i < request->seed_count; i++)
    longest = PW_MAX(longest, request->seeds[i].size);
  if (longest > request->size)
    pw_ledger_warn(request->ledger,
                   "seeds are cut to %" PRIu64 " bytes; --size %zu would take them whole",
                   request->size, longest);
  self->streams.seeds = request->seeds;
  self->base.seed_count = request->seed_count;
  return true;
}

static bool prepare_streams(c_target *self, pw_error *error) {
  const pw_c_harness *harness = &self->harness;
  self->streams.declared = harness->call.input_count;
  self->streams.files = &harness->files;
  if (!harness->has_streams) return true;
  if (self->streams.declared >= PW_MAX_INPUTS)
    return pw_error_set(error, "the limit is %d declared inputs for a program that makes more",
                        PW_MAX_INPUTS - 1);
  if (self->request.wants.shapes_inputs) return true;
  self->streams.is_discovery = true;
  bool ok = pw_c_discovery_run(&self->base, &self->request.budget, &self->discovery, error);
  self->streams.is_discovery = false;
  for (size_t k = 0; k < self->discovery.large.count; k++)
    if (!strcmp(self->discovery.large.items[k].name, "stdin"))
      pw_ledger_assume(self->request.ledger, "standard input has n bytes");
  if (ok && !self->discovery.large.count && !harness->files.declared &&
      harness->kind == PW_C_HARNESS_MAIN)
    return pw_error_set(error,
                        "%s: main takes no input; say which function to run, as in "
                        "--call 'sort(int a[n], n)'",
                        harness->linked.callee_unit->path);
  return ok;
}

static void warn_of_libraries(const pw_target_request *request) {
  for (size_t i = 0; i < request->flag_count; i++) {
    const char *flag = request->flags[i];
    if (!strncmp(flag, "-l", 2) && strcmp(flag, "-lm") != 0 && strcmp(flag, "-lc") != 0)
      pw_ledger_warn(request->ledger,
                     "%s is used only in the reproducer: to have a library's "
                     "functions analysed, name its sources or bitcode",
                     flag);
  }
}

/* Clang adds these checks, since they need the source's types. */
static void note_unchecked_bitcode(const pw_target_request *request) {
  enum {
    IN_SOURCE = PW_OPTIONAL_MISALIGNED | PW_OPTIONAL_SHIFT_OVERFLOW | PW_OPTIONAL_FLOAT_CONVERSION
  };
  for (size_t i = 0; request->checks & IN_SOURCE && i < request->file_count; i++)
    if (pw_c_is_bitcode(request->files[i]))
      pw_ledger_gap(request->ledger, PW_GAP_INPUT,
                    "%s: bitcode cannot be checked for misaligned, shift-overflow or "
                    "float-conversion; name its source",
                    request->files[i]);
}

static const char *cost_unit(c_target *self) {
  const pw_cost *cost = &self->request.cost;
  if (cost->kind == PW_COST_CALLS)
    return pw_arena_format(&self->harness.arena, "calls:%s", cost->function);
  return cost->kind == PW_COST_BYTES ? "bytes" : "instructions";
}

pw_target *pw_c_open(const pw_target_request *request, const pw_c_options *options,
                     pw_error *error) {
  c_target *self = pw_memory_new(1, sizeof *self);
  self->request = *request;
  if (pw_c_harness_open(&self->request, options, &self->harness, error) &&
      pw_c_give_files(&self->harness, &options->files, error))
    self->program = pw_c_lower(self->harness.linked.module, &self->request, error);
  if (!self->program) {
    free_target(&self->base);
    return NULL;
  }
  warn_of_libraries(request);
  note_unchecked_bitcode(request);
  self->base = (pw_target){.language = "C",
                           .call = self->harness.shown,
                           .cost_unit = cost_unit(self),
                           .counts_alike = true,
                           .default_size = request->has_default_size ? self->request.size : 0,
                           .missing = self->harness.missing,
                           .uses_size = self->harness.uses_size,
                           .describe = describe,
                           .locate = locate,
                           .new_machine = new_machine,
                           .free_machine = free_machine,
                           .run = run,
                           .keep_terms = keep_terms,
                           .prepare_real = prepare_real,
                           .run_real = run_real,
                           .prepare_timed = prepare_timed,
                           .run_timed = run_timed,
                           .find_keys = find_keys,
                           .run_adversary = run_adversary,
                           .confirm = confirm,
                           .write_reproducer = write_reproducer,
                           .write_failure = write_failure,
                           .free = free_target,
                           .encoding_file = "input.ktest",
                           .write_corpus = write_corpus,
                           .explain = explain,
                           .cover = cover,
                           .list_fields = list_fields,
                           .prepare_runs = prepare_runs,
                           .new_runner = new_runner,
                           .runs_measure =
                               !request->wants.finds_faults && request->cost.kind == PW_COST_STEPS};
  if (prepare_streams(self, error) && take_seeds(self, error)) return &self->base;
  free_target(&self->base);
  return NULL;
}
