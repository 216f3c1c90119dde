#include "lang/c/fuzz/edges.h"

#include "base/tunables.h"
#include "lang/c/abi/batches.h"
#include "lang/c/bytecode/program.h"
#include "lang/c/fuzz/loops.h"
#include "lang/c/fuzz/tokens.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/locations.h"
#include "lang/c/native/undefined.h"

#include <string.h>

/* Where an edge is counted. */
typedef struct probe {
  LLVMValueRef at;        /* a terminator; or the instruction before which it is counted */
  unsigned successor;     /* of that terminator, plus 1; or 0 */
  LLVMValueRef condition; /* for an auxiliary edge: the bits that are set in its count */
  LLVMValueRef amount;    /* or what is added to it, if that is not 1 */
} probe;

typedef struct counted_function {
  LLVMValueRef function;
  uint32_t first_edge, edge_count, contexts;
} counted_function;

typedef struct planner {
  const pw_c_prober *prober;
  bool measures;
  pw_instrumentation *counted;
  pw_c_gatherer gatherer;
  pw_c_undefined undefined;
  LLVMValueRef prefix_probe;
  const char *name;    /* of the function in hand */
  LLVMValueRef faults; /* whether any has happened since the block's last probe; or NULL */
  pw_end first_fault;
  PW_VECTOR(probe) probes; /* one for each edge */
  PW_VECTOR(counted_function) functions;
} planner;

/* ---- Finding the edges ---- */

static pw_place place_in_source(planner *self, LLVMValueRef instruction) {
  unsigned size = 0;
  const char *file = LLVMGetDebugLocFilename(instruction, &size);
  if (!size) return (pw_place){0};
  pw_names *texts = self->gatherer.bytes;
  return (pw_place){pw_names_text(texts, pw_names_intern(texts, file, size), NULL),
                    LLVMGetDebugLocLine(instruction)};
}

static void add_edge(planner *self, probe where, pw_counted_edge edge) {
  if (!edge.place.file) edge.place = place_in_source(self, where.at);
  edge.name = self->name;
  edge.function = (uint32_t)self->functions.count;
  edge.branch = (uint32_t)self->probes.count - (where.successor ? where.successor - 1 : 0);
  PW_PUSH(self->counted->edges, edge);
  PW_PUSH(self->probes, where);
}

static void add_branch(planner *self, LLVMValueRef branch) {
  LLVMValueRef condition = LLVMGetCondition(branch);
  uint32_t location = pw_c_location_of(branch), token = 0;
  if (LLVMIsAICmpInst(condition))
    token = pw_c_token_of(&self->gatherer, LLVMGetOperand(condition, 1));
  for (unsigned i = 0; i < 2; i++)
    add_edge(self, (probe){branch, i + 1, NULL, NULL},
             (pw_counted_edge){.location = location, .answer = !i, .token = token});
}

/* The interpreter asks about each distinct target but the default, in this order. */
static void add_switch(planner *self, LLVMValueRef terminator) {
  bool has_default = LLVMIsASwitchInst(terminator) != NULL;
  uint32_t location = pw_c_location_of(terminator);
  pw_map jumps = {0};
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
    LLVMBasicBlockRef to = LLVMGetSuccessor(terminator, i);
    pw_counted_edge edge = {.answer = true};
    if (has_default && i)
      edge.token = pw_c_token_of(&self->gatherer, LLVMGetOperand(terminator, 2 * i));
    if (location && !(has_default && to == LLVMGetSuccessor(terminator, 0))) {
      uint64_t *jump = pw_map_at(&jumps, (uintptr_t)to);
      if (!*jump) *jump = jumps.count;
      edge.location = location + PW_C_LOCATIONS + (uint32_t)*jump;
    }
    add_edge(self, (probe){terminator, i + 1, NULL, NULL}, edge);
  }
  pw_map_free(&jumps);
}

static void note_fault(void *context, LLVMValueRef instruction, LLVMValueRef condition,
                       pw_end fault) {
  (void)instruction;
  planner *self = context;
  if (!self->faults) self->first_fault = fault;
  self->faults =
      self->faults ? LLVMBuildOr(self->prober->builder, self->faults, condition, "") : condition;
}

static bool is_narrow(LLVMValueRef value) {
  if (LLVMIsAConstantInt(value))
    return LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64 &&
           (uint64_t)LLVMConstIntGetSExtValue(value) + INT8_MAX <= 2 * (uint64_t)INT8_MAX;
  return (LLVMIsAZExtInst(value) || LLVMIsASExtInst(value)) &&
         2 * LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(value, 0))) <=
             LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

/* A sum of narrow values cannot overflow, and a loop's counter would take too long to. */
static bool is_harmless_sum(LLVMValueRef at) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
  if ((opcode != LLVMAdd && opcode != LLVMSub) ||
      LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMIntegerTypeKind)
    return false;
  LLVMValueRef left = LLVMGetOperand(at, 0), right = LLVMGetOperand(at, 1);
  return is_narrow(right) && (is_narrow(left) || (LLVMIsAPHINode(left) && LLVMIsAConstant(right)));
}

static void plan_block(planner *self, LLVMBasicBlockRef block) {
  LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
  for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
    /* A call may not return. */
    if (self->faults && (at == last || (LLVMIsACallInst(at) && !LLVMIsAIntrinsicInst(at)))) {
      add_edge(self, (probe){at, 0, self->faults, NULL},
               (pw_counted_edge){.is_auxiliary = true, .fault = self->first_fault});
      self->faults = NULL;
    }
    if (LLVMIsACallInst(at) && LLVMGetCalledValue(at) == self->prefix_probe)
      add_edge(self, (probe){LLVMGetNextInstruction(at), 0, at, NULL},
               (pw_counted_edge){.is_auxiliary = true});
    LLVMPositionBuilderBefore(self->prober->builder, at);
    if (!self->measures && !is_harmless_sum(at)) pw_c_check_undefined(&self->undefined, at);
  }
  if (LLVMIsABranchInst(last) && LLVMIsConditional(last)) add_branch(self, last);
  if (LLVMIsASwitchInst(last) || LLVMIsAIndirectBrInst(last)) add_switch(self, last);
}

static void plan_loops(planner *self, LLVMValueRef function) {
  pw_c_loop_probes found = {0};
  pw_c_find_loops(self->prober, function, &found);
  for (size_t i = 0; i < found.count; i++) {
    const pw_c_loop_probe *each = &found.items[i];
    add_edge(self, (probe){each->before, 0, NULL, each->amount},
             (pw_counted_edge){.is_auxiliary = true,
                               .role = each->role,
                               .is_bulk = each->is_bulk,
                               .place = place_in_source(self, each->named)});
  }
  PW_RELEASE(found);
}

/* 0 if the function is also used in any other way. */
static uint32_t count_calls(LLVMValueRef function) {
  uint32_t count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use), count++) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsACallInst(user) ||
        use != LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1))
      return 0;
  }
  return count;
}

static void plan_function(planner *self, LLVMValueRef function) {
  counted_function made = {function, (uint32_t)self->probes.count, 0, count_calls(function)};
  PW_PUSH(self->counted->first_tokens, (uint32_t)self->counted->tokens.count);
  /* Linking adds a number to a name that clashes. */
  const char *name = pw_c_ir_name(function);
  pw_names *texts = self->gatherer.bytes;
  self->name = pw_names_text(texts, pw_names_intern(texts, name, strcspn(name, ".")), NULL);
  pw_c_gather_tokens(&self->gatherer, function);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    plan_block(self, block);
  if (self->measures) plan_loops(self, function);
  /* No branch tells which function a pointer has led to. */
  if (!made.contexts)
    add_edge(self, (probe){pw_c_ir_first_in(LLVMGetEntryBasicBlock(function)), 0, NULL, NULL},
             (pw_counted_edge){0});
  made.edge_count = (uint32_t)self->probes.count - made.first_edge;
  if (!made.contexts || (uint64_t)made.contexts * made.edge_count > PW_TUNED(c_context_counters))
    made.contexts = 1;
  PW_PUSH(self->functions, made);
}

/* ---- Counting them ---- */

typedef struct arrays {
  LLVMValueRef counters, entered, context;
} arrays;

static LLVMValueRef place_of(probe where) {
  if (!where.successor) return where.at;
  LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetSuccessor(where.at, where.successor - 1));
  while (LLVMIsAPHINode(first) || LLVMIsALandingPadInst(first))
    first = LLVMGetNextInstruction(first);
  return first;
}

static void count_edge(const pw_c_prober *prober, probe where, LLVMValueRef counter) {
  LLVMBuilderRef builder = prober->builder;
  LLVMValueRef given = where.condition ? where.condition : where.amount;
  LLVMValueRef amount = given ? LLVMBuildIntCast2(builder, given, prober->count, false, "")
                              : LLVMConstInt(prober->count, 1, false);
  LLVMValueRef before = pw_c_probe_load(prober, prober->count, counter);
  pw_c_probe_store(prober,
                   LLVMBuildBinOp(builder, where.condition ? LLVMOr : LLVMAdd, before, amount, ""),
                   counter);
}

/* Each call says where its own counters start among the function's. */
static void pass_contexts(const pw_c_prober *prober, const counted_function *callee,
                          LLVMValueRef variable) {
  uint64_t offset = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(callee->function); use; use = LLVMGetNextUse(use)) {
    LLVMPositionBuilderBefore(prober->builder, LLVMGetUser(use));
    pw_c_probe_store(prober, LLVMConstInt(prober->word, offset, false), variable);
    offset += callee->edge_count;
  }
}

static void count_function(const planner *self, const arrays *in, size_t number, size_t first) {
  const pw_c_prober *prober = self->prober;
  const counted_function *function = &self->functions.items[number];
  if (!function->edge_count) return;
  LLVMValueRef offset = NULL, variable = pw_c_probe_element(prober, in->context, 0, NULL);
  if (function->contexts > 1) pass_contexts(prober, function, variable);
  LLVMPositionBuilderBefore(prober->builder,
                            pw_c_ir_first_in(LLVMGetEntryBasicBlock(function->function)));
  pw_c_probe_store(prober, LLVMConstInt(prober->byte, 1, false),
                   pw_c_probe_element(prober, in->entered, number, NULL));
  if (function->contexts > 1) offset = pw_c_probe_load(prober, prober->word, variable);
  for (uint32_t i = 0; i < function->edge_count; i++) {
    probe where = self->probes.items[function->first_edge + i];
    LLVMPositionBuilderBefore(prober->builder, place_of(where));
    count_edge(prober, where, pw_c_probe_element(prober, in->counters, first + i, offset));
  }
}

static void add_counters(const planner *self) {
  const pw_c_prober *prober = self->prober;
  size_t count = self->functions.count;
  uint32_t *table = pw_memory_new(count + 2, sizeof *table), *firsts = table + 1;
  table[0] = (uint32_t)count;
  for (size_t i = 0; i < count; i++) {
    const counted_function *function = &self->functions.items[i];
    for (uint32_t k = 0; k < function->contexts * function->edge_count; k++)
      PW_PUSH(self->counted->counters, function->first_edge + k % function->edge_count);
    firsts[i + 1] = (uint32_t)self->counted->counters.count;
  }
  pw_c_probe_table(prober, "__pw_functions", table, count + 2);
  arrays made = {
      pw_c_probe_array(prober, "__pw_counters", prober->count, firsts[count] + PW_C_COUNTER_CHUNK,
                       true),
      pw_c_probe_array(prober, "__pw_entered", prober->byte, count + sizeof(uint64_t), false),
      pw_c_probe_array(prober, "__pw_context", prober->word, 1, true)};
  for (size_t i = 0; i < count; i++) count_function(self, &made, i, firsts[i]);
  free(table);
}

bool pw_c_count_edges(const pw_c_prober *prober, bool measures, pw_instrumentation *counted,
                      pw_names *texts, pw_error *error) {
  planner self = {.prober = prober,
                  .measures = measures,
                  .counted = counted,
                  .gatherer = {.tokens = &counted->tokens, .bytes = texts}};
  self.prefix_probe = LLVMGetNamedFunction(prober->module, PW_C_PREFIX_PROBE);
  self.undefined = (pw_c_undefined){prober->builder, NULL, note_fault, &self};
  PW_C_EACH_FUNCTION(function, prober->module) {
    if (pw_c_is_probed(function))
      plan_function(&self, function);
    else if (measures)
      pw_c_count_library_work(prober, function);
  }
  PW_PUSH(counted->first_tokens, (uint32_t)counted->tokens.count);
  /* Each edge then has a block of its own to be counted in. */
  bool ok = pw_c_ir_run_passes(prober->module, "function(break-crit-edges)", error);
  if (ok) add_counters(&self);
  if (self.undefined.scratch) LLVMDisposeModule(self.undefined.scratch);
  pw_c_gatherer_free(&self.gatherer);
  PW_RELEASE(self.probes);
  PW_RELEASE(self.functions);
  return ok;
}
