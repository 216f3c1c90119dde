#include "lang/c/target.h"

#include "lang/c/entry/assume.h"
#include "lang/c/entry/generate.h"
#include "lang/c/ir.h"
#include "lang/c/load/link.h"
#include "lang/c/load/prune.h"
#include "lang/c/native/native.h"
#include "lang/c/reproducer.h"
#include "lang/c/vm/vm.h"

#include <string.h>

static const char fuzzer_call[] = "LLVMFuzzerTestOneInput(unsigned char data[n], n)";

typedef struct c_target {
  pw_target base;
  pw_target_request request;
  pw_call call;
  pw_c_linked linked;
  pw_c_fit fit;
  pw_c_program *program;
  pw_c_native *native;    /* NULL until it is prepared */
  pw_c_native *sanitized; /* NULL until there is a fault to confirm */
} c_target;

static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  const c_target *self = (const c_target *)target;
  return pw_call_describe(&self->call, size, inputs, error) &&
         pw_c_fit_size(&self->fit, size, error);
}

static pw_place locate(const pw_target *target, pw_site site) {
  return pw_c_program_locate(((const c_target *)target)->program, site);
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  return pw_c_machine_new(((const c_target *)target)->program, terms);
}

static bool prepare_real(pw_target *target, const pw_budget *budget, pw_error *error) {
  c_target *self = (c_target *)target;
  if (!self->native)
    self->native = pw_c_native_build(self->linked.module, &self->request.cost, budget, error);
  return self->native != NULL;
}

static bool run_real(pw_target *target, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error) {
  return prepare_real(target, budget, error) &&
         pw_c_native_run(((c_target *)target)->native, inputs, budget, outcome, error);
}

static bool confirm(pw_target *target, pw_witness *const *witnesses, size_t count,
                    const pw_budget *budget, pw_error *error) {
  c_target *self = (c_target *)target;
  if (!self->sanitized)
    self->sanitized = pw_c_native_build(self->linked.module, NULL, budget, error);
  return self->sanitized && pw_c_native_confirm(self->sanitized, witnesses, count, budget, error);
}

static bool write_reproducer(const pw_target *target, const pw_inputs *inputs, const char *folder,
                             pw_error *error) {
  const c_target *self = (const c_target *)target;
  return pw_c_write_reproducer(&self->request, &self->linked, &self->fit, inputs, folder, error);
}

static void free_target(pw_target *target) {
  c_target *self = (c_target *)target;
  if (self->native) pw_c_native_free(self->native);
  if (self->sanitized) pw_c_native_free(self->sanitized);
  if (self->program) pw_c_program_free(self->program);
  pw_c_linked_free(&self->linked);
  pw_call_free(&self->call);
  free(self);
}

static bool link_program(c_target *self, pw_error *error) {
  const pw_cost *cost = &self->request.cost;
  if (!pw_c_is_identifier(self->call.function))
    return pw_error_set(error, "'%s' is not the name of a C function", self->call.function);
  pw_c_words wanted = {0};
  PW_PUSH(wanted, self->call.function);
  for (size_t i = 0; i < self->call.arguments.count; i++)
    if (pw_c_names_function(&self->call.arguments.items[i]))
      PW_PUSH(wanted, self->call.arguments.items[i].text);
  if (cost->kind == PW_COST_CALLS && pw_c_is_identifier(cost->function))
    PW_PUSH(wanted, cost->function);
  bool ok = pw_c_link(&self->request, &wanted, &self->linked, error);
  PW_RELEASE(wanted);
  return ok;
}

/* Replaces a bare name with the call that its signature suggests. */
static bool write_out_call(c_target *self, LLVMValueRef function, pw_error *error) {
  const char *name = self->call.function;
  pw_c_signature signature =
      pw_c_signature_read(&self->call.arena, function, name, self->linked.home);
  pw_text text = {0};
  bool ok = pw_c_assume_call(name, &signature, &text, error);
  if (ok) {
    if (signature.count)
      pw_warnings_add(self->request.warnings, "assumed the call '%s' from the signature %s",
                      text.bytes, signature.text);
    pw_call_free(&self->call);
    ok = pw_call_parse(text.bytes, &self->call, error);
  }
  pw_text_free(&text);
  return ok;
}

static bool add_entry(c_target *self, pw_error *error) {
  LLVMValueRef function = pw_c_ir_find_definition(self->linked.module, self->call.function);
  if (self->call.bare && !write_out_call(self, function, error)) return false;
  pw_c_signature signature =
      pw_c_signature_read(&self->call.arena, function, self->call.function, self->linked.home);
  return pw_c_fit_call(&self->call, &signature, self->linked.module, &self->fit, error) &&
         pw_c_generate_entry(function, &self->fit, error);
}

static void warn_of_libraries(const pw_target_request *request) {
  for (size_t i = 0; i < request->flag_count; i++) {
    const char *flag = request->flags[i];
    if (!strncmp(flag, "-l", 2) && strcmp(flag, "-lm") != 0 && strcmp(flag, "-lc") != 0)
      pw_warnings_add(request->warnings,
                      "%s is used only in the reproducer: to have a library's "
                      "functions analysed, name its sources or bitcode",
                      flag);
  }
}

static const char *cost_unit(c_target *self) {
  const pw_cost *cost = &self->request.cost;
  if (cost->kind == PW_COST_CALLS)
    return pw_arena_format(&self->call.arena, "calls:%s", cost->function);
  return cost->kind == PW_COST_BYTES ? "bytes" : "instructions";
}

pw_target *pw_c_open(const pw_target_request *request, pw_error *error) {
  c_target *self = pw_memory_new(1, sizeof *self);
  self->request = *request;
  if (pw_call_parse(request->call ? request->call : fuzzer_call, &self->call, error) &&
      link_program(self, error) && add_entry(self, error) &&
      pw_c_prune(self->linked.module, request, error))
    self->program = pw_c_lower(self->linked.module, &self->request.cost, error);
  if (!self->program) {
    free_target(&self->base);
    return NULL;
  }
  warn_of_libraries(request);
  self->base = (pw_target){.language = "C",
                           .call = self->call.text,
                           .cost_unit = cost_unit(self),
                           .describe = describe,
                           .locate = locate,
                           .new_machine = new_machine,
                           .free_machine = pw_c_machine_free,
                           .run = pw_c_machine_run,
                           .keep_terms = pw_c_machine_keep_terms,
                           .prepare_real = prepare_real,
                           .run_real = run_real,
                           .confirm = confirm,
                           .write_reproducer = write_reproducer,
                           .free = free_target,
                           .explain = pw_c_machine_explain,
                           .cover = pw_c_machine_cover};
  return &self->base;
}
