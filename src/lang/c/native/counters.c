#include "lang/c/native/counters.h"

#include "lang/c/ir/cost.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/confine.h"
#include "lang/c/passes/system_headers.h"

#include <string.h>

/* A function adds up its cost in a local, which becomes a register, and hands it on to the total
 * only before it calls or returns. */
typedef struct counter {
  const pw_cost *cost;
  pw_c_place_table *table;
  LLVMBuilderRef builder;
  LLVMTypeRef word;
  LLVMValueRef total, place_number, local;
} counter;

static LLVMValueRef number(const counter *self, uint64_t value) {
  return LLVMConstInt(self->word, value, false);
}

static void add(const counter *self, LLVMValueRef variable, LLVMValueRef amount) {
  LLVMValueRef before = LLVMBuildLoad2(self->builder, self->word, variable, "");
  LLVMBuildStore(self->builder, LLVMBuildAdd(self->builder, before, amount, ""), variable);
}

static void hand_on(const counter *self) {
  add(self, self->total, LLVMBuildLoad2(self->builder, self->word, self->local, ""));
  LLVMBuildStore(self->builder, number(self, 0), self->local);
}

static void add_copy_cost(const counter *self, LLVMValueRef copy) {
  LLVMValueRef size =
      LLVMBuildIntCast2(self->builder, LLVMGetOperand(copy, 2), self->word, false, "");
  LLVMValueRef rounded = LLVMBuildAdd(self->builder, size, number(self, 7), "");
  add(self, self->local, LLVMBuildLShr(self->builder, rounded, number(self, 3), ""));
}

static void note_place(const counter *self, LLVMValueRef instruction) {
  if (pw_c_ir_is_library(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)))) return;
  uint64_t place_number = pw_c_number_place(self->table, instruction);
  if (place_number) LLVMBuildStore(self->builder, number(self, place_number), self->place_number);
}

static bool leaves_user_code(LLVMValueRef call) {
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(call));
  return !LLVMIsAFunction(callee) || LLVMIsDeclaration(callee) || pw_c_ir_is_library(callee);
}

static void count_instruction(const counter *self, LLVMValueRef instruction) {
  bool is_call = (LLVMIsACallInst(instruction) || LLVMIsACallBrInst(instruction)) &&
                 !LLVMIsAIntrinsicInst(instruction);
  LLVMPositionBuilderBefore(self->builder, instruction);
  if ((is_call && leaves_user_code(instruction)) || pw_c_undefined_variable(instruction))
    note_place(self, instruction);
  /* A template may allocate after it has called the user's constructor. */
  if (is_call && pw_c_is_from_system_header(pw_c_ir_function_of(instruction)) &&
      pw_c_ir_calls_back(instruction)) {
    pw_c_keep_place(self->builder, self->place_number, instruction);
    LLVMPositionBuilderBefore(self->builder, instruction);
  }
  if (!self->local) return;
  if (LLVMIsAMemIntrinsic(instruction)) add_copy_cost(self, instruction);
  if (is_call || LLVMIsAReturnInst(instruction)) hand_on(self);
}

static void count_block(const counter *self, LLVMBasicBlockRef block, uint32_t cost) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  /* The first two instructions of a function that counts make its local. */
  if (first == self->local) first = LLVMGetNextInstruction(LLVMGetNextInstruction(first));
  while (LLVMIsAPHINode(first) || LLVMIsALandingPadInst(first))
    first = LLVMGetNextInstruction(first);
  LLVMPositionBuilderBefore(self->builder, first);
  if (self->local) add(self, self->local, number(self, cost));
  for (LLVMValueRef at = first; at; at = LLVMGetNextInstruction(at)) count_instruction(self, at);
}

/* The driver charges for the blocks that it gives out and copies, whoever asks. */
static void refund_primitives(const counter *self, LLVMValueRef function) {
  PW_C_EACH_INSTRUCTION(at, function) {
    LLVMValueRef callee =
        LLVMIsACallInst(at) && !LLVMIsAIntrinsicInst(at) ? pw_c_ir_callee(at) : NULL;
    if (!callee || !LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee)) continue;
    LLVMPositionBuilderBefore(self->builder, at);
    LLVMValueRef before = LLVMBuildLoad2(self->builder, self->word, self->total, "");
    LLVMPositionBuilderBefore(self->builder, LLVMGetNextInstruction(at));
    LLVMBuildStore(self->builder, before, self->total);
  }
}

static void count_function(counter *self, LLVMValueRef function) {
  LLVMBasicBlockRef start = LLVMGetEntryBasicBlock(function);
  uint32_t start_cost = pw_c_block_cost(start);
  self->local = NULL;
  LLVMPositionBuilderBefore(self->builder, LLVMGetFirstInstruction(start));
  if (pw_c_ir_makes_arguments(function)) {
    refund_primitives(self, function);
  } else if (self->cost->kind == PW_COST_STEPS) {
    self->local = LLVMBuildAlloca(self->builder, self->word, "");
    LLVMBuildStore(self->builder, number(self, 0), self->local);
  } else if (self->cost->kind == PW_COST_CALLS &&
             !strcmp(pw_c_ir_name(function), self->cost->function)) {
    add(self, self->total, number(self, 1));
  }
  for (LLVMBasicBlockRef block = start; block; block = LLVMGetNextBasicBlock(block))
    count_block(self, block, block == start ? start_cost : pw_c_block_cost(block));
}

void pw_c_add_counters(LLVMModuleRef module, const pw_cost *cost, pw_c_place_table *table) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  counter self = {
      cost, table, LLVMCreateBuilderInContext(context), LLVMInt64TypeInContext(context), NULL,
      NULL, NULL};
  self.total = pw_c_add_shared_word(module, "__pw_cost");
  self.place_number = pw_c_add_shared_word(module, "__pw_place");
  PW_C_EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function)) count_function(&self, function);
  }
  LLVMDisposeBuilder(self.builder);
}
