#include "lang/c/entry/premises.h"

#include "lang/c/abi/names.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"

#include <inttypes.h>

static bool mentions_size(const pw_expression *expression) {
  for (size_t i = 0; expression && i < expression->count; i++)
    if (expression->steps[i].op == PW_EXPRESSION_SIZE) return true;
  return false;
}

static bool grows(const pw_argument *argument) {
  for (unsigned k = 0; k < argument->rank; k++)
    if (mentions_size(argument->dimensions[k])) return true;
  return false;
}

static bool call_uses_size(const pw_c_harness *self) {
  /* A wrapper is always passed n, whether or not it has a use for it. */
  LLVMValueRef wrapper = LLVMGetNamedFunction(self->linked.module, PW_C_WRAPPER);
  bool found = wrapper && LLVMGetFirstUse(LLVMGetParam(wrapper, 0));
  for (size_t i = wrapper != NULL; i < self->call.arguments.count; i++) {
    const pw_argument *argument = &self->call.arguments.items[i];
    found |= grows(argument) || mentions_size(argument->value) || mentions_size(argument->low) ||
             mentions_size(argument->high);
  }
  return found;
}

static const char *unit_of(const pw_input *input, uint64_t count) {
  if (pw_scalar_size(input->sort) == 1 && input->rank == 1) return count == 1 ? "byte" : "bytes";
  return count == 1 ? "element" : "elements";
}

/* The inputs that follow one choice of a length. */
static void state_lengths(const pw_c_harness *self, const pw_inputs *inputs, unsigned choice) {
  pw_text names = {0};
  const char *unit = NULL;
  size_t count = 0;
  for (size_t k = 0; k < inputs->count; k++) {
    if (self->lengths.choices[k] != choice ||
        pw_c_is_of_nodes(&self->varying, inputs->items[k].name))
      continue;
    pw_text_format(&names, "%s%s", count++ ? " and " : "", inputs->items[k].name);
    if (!unit || *unit == 'b') unit = unit_of(&inputs->items[k], inputs->size);
  }
  if (count)
    pw_ledger_bound(self->request->ledger, "%s: every input of %s %" PRIu64 " %s%s (--size)",
                    names.bytes, choice == 1 && self->lengths.is_never_empty ? "1 to" : "up to",
                    inputs->size, unit, count > 1 ? ", all of one length" : "");
  pw_text_free(&names);
}

/* A call that makes no sense at this size is refused later. */
static void state_call(const pw_c_harness *self) {
  pw_inputs inputs;
  if (!pw_call_describe(&self->call, self->request->size, &inputs, &(pw_error){0})) return;
  for (unsigned choice = 1; choice <= self->lengths.count; choice++)
    state_lengths(self, &inputs, choice);
  bool is_stated = self->lengths.count || self->varying.lists.count;
  for (size_t i = 0; i < self->call.arguments.count; i++) {
    const pw_argument *argument = &self->call.arguments.items[i];
    if (!grows(argument) || self->lengths.choices[argument->input] ||
        pw_c_is_of_nodes(&self->varying, argument->name))
      continue;
    const pw_input *input = &inputs.items[argument->input];
    pw_ledger_bound(self->request->ledger, "%s: exactly %zu %s (--size)", input->name, input->count,
                    unit_of(input, input->count));
    is_stated = true;
  }
  if (!is_stated) pw_ledger_bound(self->request->ledger, "n is %" PRIu64 " (--size)", inputs.size);
}

/* What a name alone leaves out of lists and trees keeps `worst` from seeing all their growth. */
static void state_cut_links(const pw_c_harness *self, const char *what) {
  if (self->request->wants.shapes_inputs)
    pw_ledger_bound(self->request->ledger, "%s", what);
  else
    pw_ledger_gap(self->request->ledger, PW_GAP_GROWTH,
                  "%s at every size; call a wrapper that builds it from an array", what);
}

static void state_nodes(pw_c_harness *self) {
  const pw_c_varying *varying = &self->varying;
  pw_ledger *ledger = self->request->ledger;
  if (varying->has_rings) state_cut_links(self, "a ring that lies inside its nodes is empty");
  if (varying->links)
    state_cut_links(self, pw_arena_format(&self->arena,
                                          "a list or tree inside a structure stays %u nodes deep",
                                          varying->links));
  if (varying->lists.count)
    pw_ledger_assume(
        ledger,
        "lists and trees have no cycle and share no node, and their values are in any order");
  if (!self->request->wants.shapes_inputs) return;
  for (size_t i = 0; i < varying->lists.count; i++) {
    const pw_c_nodes_use *list = &varying->lists.items[i];
    if (list->is_fixed) continue;
    pw_ledger_bound(ledger, "%s: every %s of up to %" PRIu64 " node%s%s%s (--size)", list->name,
                    list->branches > 1 ? "tree" : "list", self->request->size,
                    self->request->size == 1 ? "" : "s",
                    list->shares_count ? ", as many as has " : "",
                    list->shares_count ? list[-1].name : "");
  }
  for (uint32_t i = 0; i < varying->short_strings.count; i++)
    pw_ledger_bound(ledger, "%s: each string has up to %d bytes",
                    pw_names_text(&varying->short_strings, i, NULL), PW_C_SHORT_LENGTH);
  if (varying->short_strings.count)
    pw_ledger_assume(ledger,
                     "one of many strings may be read past its NUL, as far as the longest reaches");
}

static bool has_growing_file(const pw_c_harness *self) {
  const pw_call *files = &self->files.inputs;
  for (size_t i = 0; i < files->arguments.count; i++)
    if (grows(&files->arguments.items[i])) return true;
  return false;
}

static void state_files(const pw_c_harness *self) {
  pw_inputs inputs;
  if (!pw_call_describe(&self->files.inputs, self->request->size, &inputs, &(pw_error){0})) return;
  for (size_t k = 0; k < inputs.count; k++) {
    const pw_input *file = &inputs.items[k];
    pw_ledger_bound(self->request->ledger, "%s%s: every file of up to %zu %s%s", file->name,
                    k < self->files.declared ? "" : ", which an argument may name", file->count,
                    unit_of(file, file->count),
                    grows(&self->files.inputs.arguments.items[k]) ? " (--size)" : "");
  }
}

static void state_streams(const pw_c_harness *self) {
  pw_ledger *ledger = self->request->ledger;
  uint64_t size = self->request->size;
  const char *bytes = size == 1 ? "byte" : "bytes";
  if (self->kind == PW_C_HARNESS_FUZZER)
    pw_ledger_bound(ledger, "every input of up to %" PRIu64 " %s (--size)", size, bytes);
  if (self->reads_stdin)
    pw_ledger_bound(ledger, "standard input: every input of up to %" PRIu64 " %s (--size)", size,
                    bytes);
  for (size_t i = 0; i < self->variables.count; i++)
    if (self->variables.items[i].input)
      pw_ledger_bound(ledger, "%s: unset, or every value of up to %" PRIu64 " %s (--size)",
                      self->variables.items[i].name, size, bytes);
  if (self->variables.has_input)
    pw_ledger_assume(ledger, "a variable may be read past its NUL, as far as the longest reaches");
  if (!self->takes_arguments) return;
  pw_ledger_bound(ledger, "up to %d arguments, each of up to %" PRIu64 " %s (--size)",
                  PW_C_MOST_ARGUMENTS, size, bytes);
  pw_ledger_assume(ledger, "an argument may be read past its NUL, as far as the longest reaches");
}

static bool uses_errno(LLVMModuleRef module) {
  LLVMValueRef locate = LLVMGetNamedFunction(module, "__errno_location");
  for (LLVMUseRef use = locate ? LLVMGetFirstUse(locate) : NULL; use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsAInstruction(user) ||
        !pw_c_ir_is_library(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user))))
      return true;
  }
  return false;
}

static void state_math(LLVMModuleRef module, pw_ledger *ledger) {
  if (!uses_errno(module)) return;
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) &&
        pw_c_find_primitive(pw_c_ir_name(function)).primitive == PW_C_PRIMITIVE_MATH)
      pw_ledger_assume(ledger, "the functions of math.h do not set errno");
  }
}

void pw_c_state_premises(pw_c_harness *harness) {
  pw_ledger *ledger = harness->request->ledger;
  bool call_grows = harness->kind == PW_C_HARNESS_CALL && call_uses_size(harness);
  harness->uses_size = call_grows || harness->kind == PW_C_HARNESS_FUZZER || harness->reads_stdin ||
                       harness->takes_arguments || harness->variables.has_input ||
                       has_growing_file(harness);
  state_math(harness->linked.module, ledger);
  state_nodes(harness);
  if (harness->request->wants.shapes_inputs) {
    if (call_grows) state_call(harness);
    state_files(harness);
    state_streams(harness);
    return;
  }
  if (harness->takes_arguments) pw_ledger_assume(ledger, "main has one argument, of n bytes");
}
