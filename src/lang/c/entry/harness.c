#include "lang/c/entry/harness.h"

#include "lang/c/abi/given_files.h"
#include "lang/c/abi/names.h"
#include "lang/c/entry/generate.h"
#include "lang/c/entry/infer.h"
#include "lang/c/entry/missing.h"
#include "lang/c/entry/openers.h"
#include "lang/c/entry/overloads.h"
#include "lang/c/entry/premises.h"
#include "lang/c/entry/wrapper.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/dialect.h"
#include "lang/c/load/omissions.h"
#include "lang/c/load/prune.h"

#include <string.h>

#define FUZZER "LLVMFuzzerTestOneInput"
#define INITIALIZER "LLVMFuzzerInitialize"

static const char fuzzer_call[] = FUZZER "(unsigned char data[n], n)";

static bool set_call(pw_c_harness *self, const char *text, pw_error *error) {
  pw_call_free(&self->call);
  return pw_call_parse(text, &self->call, error);
}

static LLVMValueRef find_function(const pw_c_harness *self, const char *name) {
  if (self->symbol && !strcmp(name, self->function)) name = self->symbol;
  return pw_c_ir_find_definition(self->linked.module, name);
}

static pw_c_signature read_signature(pw_c_harness *self) {
  const char *name = self->call.function;
  return pw_c_signature_read(&self->call.arena, find_function(self, name), name,
                             self->linked.callee_unit->path);
}

static bool bind_call(pw_c_harness *self, pw_error *error) {
  pw_c_signature signature = read_signature(self);
  return pw_c_bind_call(&self->call, &signature, self->linked.module, &self->binding, error);
}

static bool take_files(pw_c_harness *self, pw_error *error) {
  pw_text rest = {0};
  bool ok = pw_c_files_take(&self->files, &self->call, self->file_options, self->request->sizes,
                            &rest, error) &&
            (!rest.size || (set_call(self, rest.bytes, error) && bind_call(self, error)));
  pw_text_free(&rest);
  return ok;
}

/* Links the first of the functions that is defined, with only those of the libc that the entry may
 * call for them. */
static bool link_for(pw_c_harness *self, const pw_c_compiler *compiler, const char **names,
                     size_t count, pw_error *error) {
  pw_c_goal goal = {.functions = {names, count, count}};
  for (size_t i = 0; i < count; i++) {
    if (!strcmp(names[i], "main")) PW_PUSH(goal.helpers, "__pw_run_main");
    if (!strcmp(names[i], FUZZER))
      pw_c_words_add(&goal.helpers, (const char *[]){"__pw_run_fuzzer", "__pw_call_fuzzer", NULL});
  }
  if (self->variables.count)
    pw_c_words_add(&goal.helpers,
                   (const char *[]){PW_C_DECLARE_CONSTANT, PW_C_DECLARE_INPUT, NULL});
  pw_c_linked_free(&self->linked);
  bool ok = pw_c_link(compiler, &self->units, &goal, &self->linked, error);
  PW_RELEASE(goal.helpers);
  return ok;
}

/* ---- Kinds of harness ---- */

static bool start_fuzzer(pw_c_harness *self, pw_error *error) {
  self->kind = PW_C_HARNESS_FUZZER;
  self->has_initializer = find_function(self, INITIALIZER) != NULL;
  const char *initializer = self->has_initializer ? INITIALIZER : "NULL";
  const char *text = pw_arena_format(&self->arena, "__pw_run_fuzzer(" FUZZER ", %s)", initializer);
  self->shown = FUZZER;
  if (!self->request->wants.shapes_inputs) {
    self->shown = text = fuzzer_call;
    if (self->has_initializer)
      text = "__pw_call_fuzzer(" FUZZER ", " INITIALIZER ", unsigned char data[n], n)";
  }
  return set_call(self, text, error) && bind_call(self, error) && take_files(self, error);
}

/* Unoptimised code stores a parameter in a local whether or not it is used. */
static bool uses_parameter(LLVMValueRef function, unsigned index) {
  LLVMUseRef use =
      index < LLVMCountParams(function) ? LLVMGetFirstUse(LLVMGetParam(function, index)) : NULL;
  if (!use) return false;
  LLVMValueRef user = LLVMGetUser(use);
  if (LLVMGetNextUse(use) || !LLVMIsAStoreInst(user)) return true;
  LLVMValueRef local = LLVMGetOperand(user, 1);
  return !LLVMIsAAllocaInst(local) || LLVMGetNextUse(LLVMGetFirstUse(local));
}

/* Replaces a bare name with the call that its signature suggests. */
static bool write_out_call(pw_c_harness *self, pw_error *error) {
  pw_c_varying *varying = &self->varying;
  pw_c_signature signature = read_signature(self);
  pw_text text = {0};
  LLVMValueRef function = find_function(self, self->call.function);
  pw_names paths = {0};
  pw_c_list_path_parameters(function, self->request->wants.finds_faults, &paths);
  pw_c_hints hints = {function, &paths, self->request->sizes, self->request->wants.shapes_inputs};
  bool ok = pw_c_infer_call(self->function, &signature, &hints, &text, varying, error);
  pw_names_free(&paths);
  self->files.are_offered =
      self->request->wants.shapes_inputs && varying->strings.count && pw_c_opens_any_path(function);
  if (ok && signature.count)
    pw_ledger_assume(self->request->ledger, "the arguments are as %s suggests", signature.text);
  ok = ok && set_call(self, text.bytes, error);
  pw_text_free(&text);
  return ok;
}

/* Clang's place would be a line that the user has never seen. */
static bool report_call(const pw_c_harness *self, pw_error *error) {
  static const char place[] = "the call:", undeclared[] = "undeclared identifier '";
  pw_error fault = *error;
  const char *cause = strstr(fault.message, ": "), *name = strstr(fault.message, undeclared);
  if (!cause || strncmp(fault.message, place, strlen(place)) != 0) return false;
  if (!name) return pw_error_set(error, "the call '%.300s'%s", self->shown, cause);
  name += strlen(undeclared);
  int size = (int)strcspn(name, "'");
  return pw_error_set(error,
                      "the call '%.300s': %s does not declare '%.*s'; to make it an input, declare "
                      "it, as in 'int %.*s' or 'int %.*s[n]'",
                      self->shown, self->linked.callee_unit->path, size, name, size, name, size,
                      name);
}

static bool wrap_call(pw_c_harness *self, const pw_c_compiler *compiler, pw_error *error) {
  pw_c_unit *callee_unit = self->linked.callee_unit;
  if (pw_c_is_bitcode(callee_unit->path))
    return pw_error_set(error, "%s: the call '%.300s' needs the function's source, and not bitcode",
                        callee_unit->path, self->shown);
  pw_text call = {0};
  bool ok = pw_c_wrap_call(&self->binding, self->linked.module, pw_c_is_cxx(callee_unit->path),
                           &self->wrapper, &call, error) &&
            set_call(self, call.bytes, error);
  pw_text_free(&call);
  if (!ok) return false;
  const char *text = pw_arena_format(&self->arena, "#line 1 \"the call\"\n%s", self->wrapper.bytes);
  if (!pw_c_compile_with(compiler, callee_unit, text, error)) return report_call(self, error);
  return link_for(self, compiler, (const char *[]){PW_C_WRAPPER}, 1, error) &&
         bind_call(self, error);
}

/* A reproducer in C cannot name a function of C++. */
static bool needs_wrapper(const pw_c_harness *self) {
  for (size_t i = 0; i < self->call.arguments.count; i++)
    if (self->binding.actuals[i].kind == PW_C_ACTUAL_FUNCTION &&
        pw_c_is_cxx(self->linked.callee_unit->path))
      return true;
  return pw_c_binding_needs_wrapper(&self->binding);
}

static bool start_call(pw_c_harness *self, const pw_c_compiler *compiler, pw_error *error) {
  LLVMValueRef function =
      pw_c_choose_overload(&self->linked, &self->call, self->request->ledger, error);
  if (!function) return false;
  self->symbol = pw_arena_format(&self->arena, "%s", pw_c_ir_name(function));
  bool ok = !self->call.bare || write_out_call(self, error);
  if (ok) self->shown = pw_arena_format(&self->arena, "%s", self->call.text);
  ok = ok && bind_call(self, error) && (!needs_wrapper(self) || wrap_call(self, compiler, error));
  ok = ok && take_files(self, error);
  if (ok && self->request->wants.shapes_inputs)
    self->lengths = pw_c_plan_lengths(&self->varying, &self->call);
  return ok;
}

/* The worst case of a program that opens what it is given lies in the file, and not in its name. */
static bool start_main_on_file(pw_c_harness *self, const pw_c_compiler *compiler, pw_error *error) {
  bool has_variables = LLVMCountParams(find_function(self, "main")) > 2;
  self->takes_arguments = false;
  pw_ledger_assume(self->request->ledger, "main has one argument, which names a file of n bytes");
  return set_call(self,
                  pw_arena_format(&self->arena,
                                  "main(2, (char *[]){\"program\", file input[n], NULL}%s)",
                                  has_variables ? ", (char *[]){NULL}" : ""),
                  error) &&
         start_call(self, compiler, error);
}

static bool start_main(pw_c_harness *self, const pw_c_compiler *compiler, pw_error *error) {
  LLVMValueRef function = find_function(self, "main");
  self->takes_arguments =
      !self->linked.makes_objects && (uses_parameter(function, 0) || uses_parameter(function, 1));
  bool opens = self->takes_arguments && pw_c_opens_any_path(function);
  if (opens && !self->request->wants.shapes_inputs && LLVMCountParams(function) > 1 &&
      !pw_c_is_bitcode(self->linked.callee_unit->path))
    return start_main_on_file(self, compiler, error);
  self->kind = PW_C_HARNESS_MAIN;
  self->shown = "main";
  self->files.are_offered = opens && self->request->wants.shapes_inputs;
  int most = self->takes_arguments ? PW_C_MOST_ARGUMENTS : 0;
  return set_call(self, pw_arena_format(&self->arena, "__pw_run_main(main, %d, n)", most), error) &&
         bind_call(self, error) && take_files(self, error);
}

/* ---- Opening ---- */

static void list_wanted(const pw_c_harness *self, pw_c_words *wanted) {
  const pw_cost *cost = &self->request->cost;
  for (size_t i = 0; i < self->call.arguments.count; i++) {
    const pw_argument *argument = &self->call.arguments.items[i];
    if (pw_c_names_function(argument)) PW_PUSH(*wanted, argument->text);
  }
  if (cost->kind == PW_COST_CALLS && pw_c_is_function_name(cost->function))
    PW_PUSH(*wanted, cost->function);
  PW_PUSH(*wanted, self->call.function);
}

static bool link_program(pw_c_harness *self, pw_c_compiler *compiler, pw_error *error) {
  const pw_target_request *request = self->request;
  if (!pw_call_parse(request->call ? request->call : FUZZER, &self->call, error)) return false;
  if (!pw_c_is_function_name(self->call.function))
    return pw_error_set(error, "'%s' is not the name of a C function", self->call.function);
  pw_c_words wanted = {0};
  list_wanted(self, &wanted);
  bool ok = pw_c_units_read(request, self->compile_commands, &self->units, error) &&
            pw_c_compiler_open(compiler, request, &wanted, error);
  PW_RELEASE(wanted);
  if (!ok) return false;
  const char *names[] = {pw_arena_format(&self->arena, "%s", self->call.function), "main"};
  if (!link_for(self, compiler, names, request->call ? 1 : 2, error)) return false;
  self->function = self->linked.function;
  return true;
}

static bool choose_start(pw_c_harness *self, const pw_c_compiler *compiler, pw_error *error) {
  bool is_bare = self->call.bare;
  if (is_bare && !strcmp(self->function, "main")) return start_main(self, compiler, error);
  if ((is_bare && !strcmp(self->function, FUZZER)) ||
      (!self->request->wants.shapes_inputs && !strcmp(self->call.text, fuzzer_call)))
    return start_fuzzer(self, error);
  return start_call(self, compiler, error);
}

/* Any use of a descriptor links the code that reads an input file, but it takes more to run it. */
static bool can_ask_for_input(const pw_c_harness *self) {
  LLVMModuleRef module = self->linked.module;
  LLVMValueRef input = LLVMGetNamedFunction(module, "__pw_input");
  return input && (!find_function(self, "__pw_fetch") || !pw_c_ir_has_one_use(input) ||
                   self->reads_stdin || LLVMGetNamedGlobal(module, PW_C_GIVEN_FILES));
}

/* Only what is left after pruning tells whether the call can reach a stream. */
static void attach_streams(pw_c_harness *self) {
  LLVMModuleRef module = self->linked.module;
  self->reads_stdin =
      find_function(self, "__pw_fetch") &&
      (LLVMGetNamedGlobal(module, "stdin") || find_function(self, "__pw_named_description"));
  self->has_streams = can_ask_for_input(self);
  if (self->has_streams) pw_c_generate_attachment(module, self->call.input_count);
  if (self->kind == PW_C_HARNESS_MAIN && !self->reads_stdin && !self->takes_arguments &&
      !self->linked.makes_objects && !self->variables.has_input && !self->files.declared &&
      self->request->wants.shapes_inputs)
    pw_ledger_warn(self->request->ledger, "main takes no input; name a function with --call");
}

bool pw_c_harness_open(pw_target_request *request, const pw_c_options *options,
                       pw_c_harness *harness, pw_error *error) {
  *harness = (pw_c_harness){.request = request,
                            .compile_commands = options->compile_commands,
                            .file_options = &options->files};
  pw_c_compiler compiler = {0};
  bool ok = pw_c_variables_read(&options->variables, &harness->arena, &harness->variables, error) &&
            link_program(harness, &compiler, error) && choose_start(harness, &compiler, error) &&
            pw_c_generate_entry(find_function(harness, harness->call.function), &harness->binding,
                                &harness->variables, request, error) &&
            pw_c_prune(harness->linked.module, request, error);
  pw_c_compiler_close(&compiler);
  if (!ok) return false;
  pw_c_note_omissions(&harness->units, request->ledger);
  pw_c_list_missing(harness->linked.module, &harness->units, request, &harness->arena,
                    &harness->missing);
  for (size_t i = 0; i < harness->units.count; i++)
    pw_c_unit_forget_bitcode(&harness->units.items[i]);
  attach_streams(harness);
  if (request->has_default_size)
    request->size = pw_c_size_for_trees(&harness->varying, request->size);
  pw_c_state_premises(harness);
  return true;
}

void pw_c_harness_free(pw_c_harness *harness) {
  pw_c_linked_free(&harness->linked);
  pw_c_units_free(&harness->units);
  pw_call_free(&harness->call);
  pw_c_files_free(&harness->files);
  pw_text_free(&harness->wrapper);
  PW_RELEASE(harness->missing);
  pw_c_varying_free(&harness->varying);
  pw_arena_free(&harness->arena);
}
