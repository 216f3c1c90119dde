#include "lang/c/native/native.h"

#include "base/os/files.h"
#include "base/os/process.h"
#include "explore/call/scalar.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/abi/limits.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/abi/protocol.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/asan.h"
#include "lang/c/native/comparisons.h"
#include "lang/c/native/compile.h"
#include "lang/c/native/confine.h"
#include "lang/c/native/counters.h"
#include "lang/c/native/msan.h"
#include "lang/c/native/packing.h"
#include "lang/c/native/timed.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <string.h>

/* The driver handles signals itself, and the user's own settings must not hide a fault. */
static const char address_options[] =
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
    "use_sigaltstack=0:detect_stack_use_after_return=1:allocator_may_return_null=1:"
    "malloc_context_size=0:redzone=64:detect_odr_violation=0";
static const char memory_options[] =
    "MSAN_OPTIONS=symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
    "allocator_may_return_null=1:print_summary=1";

static const char *const *const build_flags[PW_C_BUILD_COUNT] = {
    /* A good instruction selector and register allocator, and no optimiser. */
    [PW_C_COUNTED] = (const char *const[]){"-O1", "-Xclang", "-disable-llvm-passes", "-fPIE", NULL},
    [PW_C_TIMED] = (const char *const[]){"-O2", "-fPIE", NULL},
    [PW_C_DIVERTED] = (const char *const[]){"-O2", "-fPIE", NULL},
    /* At a random address, the program may land in what an older sanitizer keeps for itself. */
    [PW_C_ADDRESS_SANITIZED] =
        (const char *const[]){"-O0", "-fsanitize=address", "-fno-pie", "-no-pie", NULL},
    [PW_C_MEMORY_SANITIZED] = (const char *const[]){
        "-O0", "-fsanitize=memory", "-fno-pie", "-no-pie", "-mllvm", "-msan-check-access-address",
        "-mllvm", "-msan-handle-icmp-exact", "-mllvm", "-msan-eager-checks=0", NULL}};

struct pw_c_native {
  pw_arena arena;
  char *folder;
  const char *program;
  pw_cost_kind cost;
  pw_c_build build;
  pw_c_place_table table;
  size_t sites; /* of comparisons, in a diverted build */
};

static bool is_sanitized(const pw_c_native *native) {
  return native->build == PW_C_MEMORY_SANITIZED || native->build == PW_C_ADDRESS_SANITIZED;
}

static bool is_optimised(const pw_c_native *native) {
  return native->build == PW_C_TIMED || native->build == PW_C_DIVERTED;
}

/* Tells the driver, just before each, which allocations are not the program's. */
static void mark_own_allocations(LLVMModuleRef module) {
  LLVMValueRef flag = pw_c_add_shared_word(module, "__pw_is_harness");
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_FUNCTION(function, module) {
    if (!pw_c_ir_is_harness(function)) continue;
    PW_C_EACH_INSTRUCTION(at, function) {
      if (!LLVMIsACallInst(at)) continue;
      LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(at));
      pw_c_primitive primitive = pw_c_find_primitive(pw_c_ir_name(callee)).primitive;
      if (!primitive || primitive > PW_C_PRIMITIVE_ALIGNED_ALLOC || !LLVMIsDeclaration(callee))
        continue;
      LLVMPositionBuilderBefore(builder, at);
      LLVMBuildStore(builder, LLVMConstInt(LLVMGlobalGetValueType(flag), 1, false), flag);
    }
  }
  LLVMDisposeBuilder(builder);
}

static void instrument(pw_c_native *native, LLVMModuleRef module, const pw_cost *cost) {
  if (native->build == PW_C_COUNTED) {
    pw_c_add_counters(module, cost, &native->table);
  } else if (is_optimised(native)) {
    if (native->build == PW_C_DIVERTED) native->sites = pw_c_divert_comparisons(module);
    pw_c_timed_bind(module);
  } else if (native->build == PW_C_MEMORY_SANITIZED) {
    pw_c_instrument_for_msan(module, &native->table);
  } else {
    pw_c_instrument_for_asan(module, &native->table);
  }
  mark_own_allocations(module);
}

static bool ready_copy(pw_c_native *native, LLVMModuleRef copy, const pw_cost *cost,
                       const pw_budget *budget, pw_error *error) {
  if (!pw_c_has_time(budget, error)) return false;
  instrument(native, copy, cost);
  if (!pw_c_has_time(budget, error)) return false;
  LLVMStripModuleDebugInfo(copy);
  pw_c_confine(copy);
  if (is_optimised(native)) pw_c_timed_allow_optimising(copy);
  if (!pw_c_has_time(budget, error)) return false;
  return native->build != PW_C_COUNTED || pw_c_ir_run_passes(copy, "function(mem2reg)", error);
}

static bool compile(pw_c_native *native, LLVMModuleRef module, const pw_cost *cost,
                    const pw_budget *budget, pw_error *error) {
  pw_c_recipe recipe = {build_flags[native->build], pw_c_driver, pw_c_driver_size,
                        is_sanitized(native)};
  native->program = pw_arena_format(&native->arena, "%s/" PW_C_PROGRAM_NAME, native->folder);
  pw_c_lock_modules();
  LLVMModuleRef copy = LLVMCloneModule(module);
  bool ok = ready_copy(native, copy, cost, budget, error) &&
            pw_c_compile_program(copy, &recipe, native->folder, budget, error);
  LLVMDisposeModule(copy);
  pw_c_unlock_modules();
  return ok;
}

pw_c_native *pw_c_native_build(LLVMModuleRef module, pw_c_build build, const pw_cost *cost,
                               const pw_budget *budget, pw_error *error) {
  pw_c_native *native = pw_memory_new(1, sizeof *native);
  native->cost = cost->kind;
  native->build = build;
  native->folder = pw_files_make_temporary(error);
  if (native->folder && compile(native, module, cost, budget, error)) return native;
  pw_c_native_free(native);
  return NULL;
}

void pw_c_native_free(pw_c_native *native) {
  if (native->folder) pw_files_remove_tree(native->folder);
  free(native->folder);
  pw_names_free(&native->table.files);
  PW_RELEASE(native->table.places);
  pw_arena_free(&native->arena);
  free(native);
}

static void encode_input(const pw_input *input, pw_text *bytes) {
  uint64_t size = input->count * pw_scalar_size(input->sort) + input->terminated;
  pw_text_append(bytes, &size, sizeof size);
  pw_c_input_bytes(input, bytes);
  if (input->terminated) pw_text_append(bytes, "", 1);
}

static pw_place place_of(const pw_c_native *native, uint64_t place_number) {
  return place_number && place_number <= native->table.places.count
             ? native->table.places.items[place_number - 1]
             : (pw_place){0};
}

static void read_reply(const pw_c_native *native, const pw_text *output, pw_outcome *outcome) {
  pw_c_native_reply reply;
  memcpy(&reply, output->bytes, sizeof reply);
  outcome->cost = reply.cost;
  outcome->end = PW_END_ABORT;
  for (pw_end end = PW_END_RETURNED; end < PW_END_COUNT; end++)
    if (!strncmp(reply.end, pw_end_name(end), sizeof reply.end)) outcome->end = end;
  outcome->place = place_of(native, reply.place_number);
  snprintf(outcome->message, sizeof outcome->message, "%.*s", (int)sizeof reply.message - 1,
           reply.message);
}

bool pw_c_is_same_place(pw_place left, pw_place right) {
  if (!left.file || !right.file || !left.line) return true;
  return left.line == right.line && !strcmp(left.file, right.file);
}

/* Of the blocks that have leaked, takes one from the expected line if there is any. */
static void read_leaks(const pw_c_native *native, const pw_text *output, pw_place expected,
                       pw_outcome *outcome) {
  for (size_t at = sizeof(pw_c_native_reply); at + sizeof(uint64_t) <= output->size;
       at += sizeof(uint64_t)) {
    uint64_t place_number;
    memcpy(&place_number, output->bytes + at, sizeof place_number);
    outcome->end = PW_END_LEAK;
    outcome->place = place_of(native, place_number);
    if (pw_c_is_same_place(outcome->place, expected)) return;
  }
}

static bool read_outcome(const pw_c_native *native, const pw_completion *done, pw_outcome *outcome,
                         pw_error *error) {
  *outcome = (pw_outcome){0};
  if (done->output.size >= sizeof(pw_c_native_reply)) {
    read_reply(native, &done->output, outcome);
  } else if (done->timed_out) {
    outcome->end = PW_END_TIME;
  } else if (is_sanitized(native) && strstr(pw_text_string(&done->errors), "ulimit")) {
    return pw_error_set(error, "the sanitizer cannot reserve its address space; lift the hard "
                               "limit of ulimit -v or -d, or use --no-confirm");
  } else if (done->signal) {
    /* The system kills a process when it is out of memory. The driver catches every signal that
     * the program can raise, so another one says nothing about the program. */
    outcome->end = done->signal == SIGKILL ? PW_END_MEMORY : PW_END_UNSUPPORTED;
    pw_error ending = pw_process_ending(done);
    snprintf(outcome->message, sizeof outcome->message, "the native program %.100s",
             ending.message);
  } else {
    return pw_error_set(error, "the native program did not start: %.200s",
                        pw_text_string(&done->errors));
  }
  return true;
}

static void ask_for(const pw_witness *witness, pw_c_native_request *request) {
  if (witness->end == PW_END_STACK_OVERFLOW) request->stack_size = PW_C_USUAL_STACK;
  if (witness->end == PW_END_HANG) request->seconds = PW_C_HANG_SECONDS;
  request->is_replay = true;
  request->seeks_leaks = witness->end == PW_END_LEAK;
  memcpy(&request->heap, pw_text_string(&witness->replay),
         PW_MIN(witness->replay.size, sizeof request->heap));
}

static pw_c_native_request request_for(const pw_c_native *native, const pw_inputs *inputs,
                                       const pw_budget *budget) {
  size_t memory = budget->memory ? budget->memory : SIZE_MAX;
  return (pw_c_native_request){.size = inputs->size,
                               .input_count = inputs->count,
                               .counts_copies = native->cost == PW_COST_STEPS,
                               .counts_bytes = native->cost == PW_COST_BYTES,
                               .counts_time = native->build == PW_C_TIMED,
                               .heap_limit = PW_MIN(memory, (size_t)PW_C_MAX_HEAP),
                               .stack_size = PW_MIN(memory, (size_t)PW_C_MAX_STACK)};
}

static void encode_sites(size_t count, const pw_text *sites, pw_text *bytes) {
  uint64_t size = count;
  pw_text_append(bytes, &size, sizeof size);
  for (size_t i = 0; i < count; i++)
    pw_text_append(bytes, sites->size ? &sites->bytes[i] : "\1", 1);
}

/* The caller releases `done`. `sites` is needed only if the request has any. */
static bool run(const pw_c_native *native, const pw_c_native_request *request,
                const pw_inputs *inputs, const pw_text *sites, const pw_budget *budget,
                pw_completion *done, pw_outcome *outcome, pw_error *error) {
  pw_text bytes = {0};
  pw_text_append(&bytes, request, sizeof *request);
  for (size_t k = 0; k < inputs->count; k++) encode_input(&inputs->items[k], &bytes);
  if (sites) encode_sites(request->order.site_count, sites, &bytes);
  /* The sanitizer reserves terabytes, so only the driver can limit its heap. */
  pw_command command = {.arguments = (const char *[]){native->program, NULL},
                        .input = bytes.bytes,
                        .input_size = bytes.size,
                        .variables = (const char *[]){address_options, memory_options, NULL},
                        .memory = is_sanitized(native) ? 0 : budget->memory,
                        .reserves_addresses = is_sanitized(native),
                        .stack = request->stack_size};
  bool ok =
      pw_process_run(&command, budget, done, error) && read_outcome(native, done, outcome, error);
  pw_text_free(&bytes);
  return ok;
}

bool pw_c_native_run(const pw_c_native *native, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error) {
  pw_c_native_request request = request_for(native, inputs, budget);
  pw_completion done;
  bool ok = run(native, &request, inputs, NULL, budget, &done, outcome, error);
  pw_process_release(&done);
  return ok;
}

bool pw_c_native_replay(const pw_c_native *native, const pw_witness *witness, bool checks_reach,
                        const pw_budget *budget, pw_outcome *outcome, pw_error *error) {
  pw_c_native_request request = request_for(native, witness->inputs, budget);
  request.checks_reach = checks_reach;
  ask_for(witness, &request);
  pw_completion done;
  bool ok = run(native, &request, witness->inputs, NULL, budget, &done, outcome, error);
  if (ok) read_leaks(native, &done.output, witness->finding.place, outcome);
  pw_process_release(&done);
  return ok;
}

bool pw_c_native_run_diverted(const pw_c_native *native, const pw_inputs *inputs,
                              pw_c_order_request order, const pw_text *sites,
                              const pw_budget *budget, uint64_t *cost, pw_text *rest) {
  *cost = 0;
  if (!native->sites) return false;
  pw_c_native_request request = request_for(native, inputs, budget);
  request.order = order;
  request.order.site_count = native->sites;
  pw_completion done;
  pw_outcome outcome = {0};
  bool has_returned =
      run(native, &request, inputs, sites, budget, &done, &outcome, &(pw_error){0}) &&
      outcome.end == PW_END_RETURNED;
  *cost = outcome.cost;
  if (has_returned)
    pw_text_append(rest, done.output.bytes + sizeof(pw_c_native_reply),
                   done.output.size - sizeof(pw_c_native_reply));
  pw_process_release(&done);
  return has_returned;
}
