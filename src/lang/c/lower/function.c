#include "lang/c/lower/function.h"

#include "lang/c/abi/names.h"
#include "lang/c/ir/cost.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/pointer_rounding.h"
#include "lang/c/lower/aggregates.h"
#include "lang/c/lower/arithmetic.h"
#include "lang/c/lower/calls.h"
#include "lang/c/lower/control.h"
#include "lang/c/lower/emit/calls.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/limbs.h"
#include "lang/c/lower/memory.h"

#include <string.h>

typedef struct visit {
  LLVMBasicBlockRef block;
  unsigned successors_seen;
} visit;

typedef PW_VECTOR(visit) visits;

/* Moves to the source line of an instruction or a function, if it has one. */
static void locate(pw_c_lowering *lowering, LLVMValueRef value) {
  unsigned line = lowering->in_library ? 0 : LLVMGetDebugLocLine(value), length;
  if (!line) return;
  pw_c_program *program = lowering->program;
  const char *name = LLVMGetDebugLocFilename(value, &length);
  uint32_t file = pw_names_intern(&program->names, name ? name : "", length);
  uint64_t *place = pw_map_at(&lowering->places, (uint64_t)file << 32 | line);
  if (!*place) {
    *place = program->places.count;
    PW_PUSH(program->places, (pw_place){pw_names_text(&program->names, file, NULL), line});
  }
  lowering->place = (uint32_t)*place;
}

/* Whether the value is needed outside its block. Casts and addresses may stand for their operands.
 */
static bool outlives_block(LLVMValueRef value, unsigned depth) {
  if (LLVMIsAPHINode(value) || depth > 16) return true;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAPHINode(user) || LLVMGetInstructionParent(user) != LLVMGetInstructionParent(value))
      return true;
    if ((LLVMIsACastInst(user) || LLVMIsAGetElementPtrInst(user)) &&
        outlives_block(user, depth + 1))
      return true;
  }
  return false;
}

/* Parameters and values that cross blocks get registers of their own; blocks share the rest. */
static uint32_t assign_registers(pw_c_lowering *lowering) {
  LLVMValueRef function = lowering->function;
  pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at))
    pw_c_result_of(lowering, at);
  if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
    lowering->variadic_area = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  uint32_t parameters = lowering->next_register / PW_C_REGISTER_SIZE - 1;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    *pw_map_at(&lowering->blocks, pw_c_key(block)) = lowering->labels.count;
    PW_PUSH(lowering->labels, (pw_c_edge){-1, 0});
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      if (outlives_block(at, 0)) pw_c_result_of(lowering, at);
  }
  return parameters;
}

/* The reachable blocks in postorder. Lowered backwards, every value is met before its uses. */
static visits order_blocks(pw_c_lowering *lowering) {
  visits stack = {0}, order = {0};
  bool *seen = pw_memory_new(lowering->labels.count, sizeof *seen);
  PW_PUSH(stack, (visit){LLVMGetEntryBasicBlock(lowering->function), 0});
  while (stack.count) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(PW_LAST(stack).block);
    unsigned left = LLVMGetNumSuccessors(terminator) - PW_LAST(stack).successors_seen++;
    if (!left) {
      PW_PUSH(order, PW_POP(stack));
      continue;
    }
    LLVMBasicBlockRef next = LLVMGetSuccessor(terminator, left - 1);
    bool *next_seen = &seen[pw_c_label_of(lowering, next)];
    if (!*next_seen) PW_PUSH(stack, (visit){next, 0});
    *next_seen = true;
  }
  free(seen);
  PW_RELEASE(stack);
  return order;
}

static void refuse_opcode(pw_c_lowering *lowering, LLVMOpcode opcode) {
  pw_c_refuse(lowering, "%s",
              opcode == LLVMCallBr  ? "inline assembly"
              : opcode == LLVMVAArg ? "va_arg on this platform"
                                    : "exception handling");
}

static bool computes_with_limbs(LLVMValueRef at) {
  return (LLVMIsABinaryOperator(at) || LLVMIsACastInst(at) || LLVMIsACmpInst(at)) &&
         (pw_c_has_limbs(LLVMTypeOf(at)) || pw_c_has_limbs(LLVMTypeOf(LLVMGetOperand(at, 0))));
}

static void translate(pw_c_lowering *lowering, LLVMValueRef at) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
  switch (opcode) {
  case LLVMPHI:
  case LLVMFence: break;
  case LLVMRet: pw_c_lower_return(lowering, at); break;
  case LLVMBr: pw_c_lower_branch(lowering, at); break;
  case LLVMSwitch:
  case LLVMIndirectBr: pw_c_lower_switch(lowering, at); break;
  case LLVMUnreachable: pw_c_emit_end(lowering, PW_END_ABORT, "unreachable code"); break;
  case LLVMCall: pw_c_lower_call(lowering, at); break;
  case LLVMICmp:
  case LLVMFCmp: pw_c_lower_compare(lowering, at); break;
  case LLVMSelect: pw_c_lower_select(lowering, at); break;
  case LLVMFRem: pw_c_emit_math(lowering, at, "fmod", 2); break;
  case LLVMGetElementPtr: pw_c_define(lowering, at, pw_c_address_of(lowering, at)); break;
  case LLVMAlloca:
  case LLVMLoad:
  case LLVMStore:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg: pw_c_lower_memory(lowering, at); break;
  case LLVMExtractValue:
  case LLVMInsertValue:
  case LLVMExtractElement:
  case LLVMInsertElement:
  case LLVMShuffleVector:
  case LLVMFreeze: pw_c_lower_aggregate(lowering, at); break;
  default:
    if (LLVMIsABinaryOperator(at))
      pw_c_lower_binary(lowering, at);
    else if (LLVMIsACastInst(at) || opcode == LLVMFNeg)
      pw_c_lower_cast(lowering, at);
    else
      refuse_opcode(lowering, opcode);
  }
}

static void lower_instruction(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_program *program = lowering->program;
  size_t start = program->code.count;
  lowering->problem = NULL;
  program->rounds_pointers |= !lowering->in_library && pw_c_rounds_pointer(instruction);
  if (computes_with_limbs(instruction))
    pw_c_lower_limbs(lowering, instruction);
  else
    translate(lowering, instruction);
  if (!lowering->problem) return;
  program->code.count = program->origins.count = start;
  pw_c_emit_end(lowering, PW_END_UNSUPPORTED, lowering->problem);
}

/* What a function does before its first instruction. */
static void emit_prologue(pw_c_lowering *lowering) {
  LLVMValueRef function = lowering->function;
  if (lowering->counted && strcmp(pw_c_ir_name(function), lowering->counted) == 0)
    pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_COUNT});
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    uint64_t size = pw_c_by_value_size(
        lowering, LLVMGetEnumAttributeAtIndex(function, i + 1, pw_c_ir_attribute_kind("byval")));
    if (!size) continue;
    pw_c_register parameter = pw_c_result_of(lowering, LLVMGetParam(function, i));
    pw_c_operand copy = pw_c_emit_local(lowering, size);
    pw_c_emit_copy(lowering, copy, pw_c_held_in(parameter), size);
    pw_c_emit_move(lowering, parameter, copy);
  }
}

static void charge_line(pw_c_lowering *lowering, size_t first_charge) {
  pw_c_program *program = lowering->program;
  if (program->charges.count == first_charge || PW_LAST(program->charges).place != lowering->place)
    PW_PUSH(program->charges, (pw_c_line_charge){lowering->place, 0});
  PW_LAST(program->charges).cost++;
}

/* The block that can only be entered by this jump, if it is one. */
static LLVMBasicBlockRef sole_successor(LLVMValueRef terminator) {
  if (!LLVMIsABranchInst(terminator) || LLVMIsConditional(terminator)) return NULL;
  LLVMBasicBlockRef next = LLVMGetSuccessor(terminator, 0);
  bool alone = pw_c_ir_has_one_use(LLVMBasicBlockAsValue(next));
  return alone && !LLVMIsAPHINode(LLVMGetFirstInstruction(next)) ? next : NULL;
}

/* Returns the block that is to follow with no jump between, or NULL. Its cost is then charged
 * early, which only a call that exits could tell. */
static LLVMBasicBlockRef lower_block(pw_c_lowering *lowering, LLVMBasicBlockRef block, bool counted,
                                     size_t first_charge) {
  bool calls = false;
  for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
    if (LLVMIsAPHINode(at) || LLVMIsADbgInfoIntrinsic(at)) continue;
    locate(lowering, at);
    bool is_free = pw_c_instruction_is_free(at);
    if (counted && !is_free) charge_line(lowering, first_charge);
    calls |= LLVMIsACallInst(at) && !is_free;
    LLVMBasicBlockRef next = calls ? NULL : sole_successor(at);
    if (next) return next;
    lower_instruction(lowering, at);
  }
  return NULL;
}

/* Such a function can come back to the middle of a block, so its blocks share no registers. */
static bool calls_setjmp(LLVMValueRef function) {
  return pw_c_ir_has_attribute(function, "optnone");
}

static void lower_run(pw_c_lowering *lowering, LLVMBasicBlockRef block) {
  pw_c_program *program = lowering->program;
  uint32_t label = pw_c_label_of(lowering, block), cost = 0;
  size_t start = program->code.count, first_charge = program->charges.count;
  pw_c_register shared = lowering->next_register;
  if (label == 0) emit_prologue(lowering);
  while (block) {
    uint32_t own = pw_c_block_cost(block);
    cost += own;
    lowering->labels.items[pw_c_label_of(lowering, block)].target = (int32_t)start;
    lowering->run_start = start;
    block = lower_block(lowering, block, own != 0, first_charge);
    if (!calls_setjmp(lowering->function)) lowering->next_register = shared;
  }
  lowering->labels.items[label].cost = cost;
  program->origins.items[start].first_charge = (uint32_t)first_charge;
  program->origins.items[start].charge_count = (uint32_t)(program->charges.count - first_charge);
}

static void begin_function(pw_c_lowering *lowering, LLVMValueRef function) {
  lowering->function = function;
  lowering->in_library =
      strcmp(pw_c_ir_name(function), PW_C_ENTRY) == 0 ||
      LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                    PW_C_LIBRARY_ATTRIBUTE, sizeof PW_C_LIBRARY_ATTRIBUTE - 1);
  lowering->place = lowering->next_register = lowering->frame_size = 0;
  lowering->operands.count = lowering->labels.count = 0;
  pw_map_free(&lowering->values);
  pw_map_free(&lowering->blocks);
  locate(lowering, function);
}

void pw_c_lower_function(pw_c_lowering *lowering, LLVMValueRef function, uint32_t number) {
  pw_c_program *program = lowering->program;
  size_t entry = program->code.count;
  begin_function(lowering, function);
  uint32_t parameters = assign_registers(lowering);
  visits order = order_blocks(lowering);
  while (order.count) {
    LLVMBasicBlockRef block = PW_POP(order).block;
    if (lowering->labels.items[pw_c_label_of(lowering, block)].target < 0)
      lower_run(lowering, block);
  }
  PW_RELEASE(order);
  for (size_t i = entry; i < program->code.count; i++) {
    pw_c_instruction *instruction = &program->code.items[i];
    for (unsigned edge = 0; edge < pw_c_edge_count(instruction); edge++)
      instruction->edges[edge] = lowering->labels.items[instruction->edges[edge].target];
  }
  pw_c_function *lowered = &program->functions.items[number];
  lowered->entry = (uint32_t)entry;
  lowered->entry_cost = lowering->labels.items[0].cost;
  lowered->size = (uint32_t)(program->code.count - entry);
  lowered->is_optimised = pw_c_ir_is_optimised(function);
  lowered->is_library = pw_c_ir_is_library(function);
  lowered->is_free = pw_c_ir_makes_arguments(function);
  lowered->is_harness = pw_c_ir_is_harness(function);
  lowered->parameters = parameters;
  lowered->frame_size = lowering->frame_size;
}
