#include "lang/c/lower/control.h"

#include "base/tunables.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/locations.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/constants.h"
#include "lang/c/lower/emit/opcodes.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/phis.h"

uint32_t pw_c_label_of(pw_c_lowering *lowering, LLVMBasicBlockRef block) {
  return (uint32_t)*pw_map_find(&lowering->blocks, pw_c_key(block));
}

static void emit_jump(pw_c_lowering *lowering, uint32_t label) {
  pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_JUMP, .edges = {{(int32_t)label, 0}}});
}

static uint32_t new_label(pw_c_lowering *lowering) {
  lowering->run_start = lowering->program->code.count;
  PW_PUSH(lowering->labels, (pw_c_edge){(int32_t)lowering->run_start, 0});
  return (uint32_t)lowering->labels.count - 1;
}

/* Points one of several edges at a block, by way of the moves that its phis need. */
static void connect(pw_c_lowering *lowering, size_t at, unsigned edge, LLVMValueRef terminator,
                    LLVMBasicBlockRef to) {
  uint32_t label = pw_c_label_of(lowering, to);
  if (LLVMIsAPHINode(LLVMGetFirstInstruction(to))) {
    uint32_t moves = new_label(lowering);
    pw_c_emit_phi_moves(lowering, LLVMGetInstructionParent(terminator), to);
    emit_jump(lowering, label);
    label = moves;
  }
  lowering->program->code.items[at].edges[edge].target = (int32_t)label;
}

bool pw_c_fuses_with_branch(pw_c_lowering *lowering, LLVMValueRef comparison) {
  if (!LLVMIsAICmpInst(comparison) || !pw_c_ir_has_one_use(comparison)) return false;
  LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(comparison));
  return LLVMIsABranchInst(user) &&
         LLVMGetInstructionParent(user) == LLVMGetInstructionParent(comparison) &&
         !pw_c_is_wide(pw_c_sort_of(lowering, LLVMTypeOf(LLVMGetOperand(comparison, 0))));
}

static pw_c_instruction branch_on(pw_c_lowering *lowering, LLVMValueRef condition) {
  pw_c_instruction branch = {.family = PW_C_BRANCH, .flags = PW_C_IMMEDIATE, .sort = 1};
  if (!pw_c_fuses_with_branch(lowering, condition)) {
    branch.detail = PW_C_LESS | PW_C_GREATER;
    branch.left = pw_c_in_register(lowering, pw_c_operand_of(lowering, condition));
    return branch;
  }
  branch.sort = pw_c_sort_of(lowering, LLVMTypeOf(LLVMGetOperand(condition, 0)));
  branch.detail = (uint8_t)pw_c_relations_of(condition, LLVMICmp);
  branch.left = pw_c_register_at(lowering, condition, 0);
  pw_c_operand right = pw_c_operand_at(lowering, condition, 1);
  if (!pw_c_is_number(right)) branch.flags = 0;
  branch.immediate = branch.flags ? right.offset : pw_c_in_register(lowering, right);
  return branch;
}

/* For the instruction that has just been emitted. Only the user's edges are counted natively. */
static void mark_location(const pw_c_lowering *lowering, LLVMValueRef instruction) {
  if (!lowering->in_library)
    pw_c_mark_location(instruction, PW_LAST(lowering->program->origins).location);
}

void pw_c_lower_branch(pw_c_lowering *lowering, LLVMValueRef instruction) {
  if (!LLVMIsConditional(instruction)) {
    LLVMBasicBlockRef to = LLVMGetSuccessor(instruction, 0);
    pw_c_emit_phi_moves(lowering, LLVMGetInstructionParent(instruction), to);
    emit_jump(lowering, pw_c_label_of(lowering, to));
    return;
  }
  pw_c_emit(lowering, branch_on(lowering, LLVMGetCondition(instruction)));
  mark_location(lowering, instruction);
  size_t at = lowering->program->code.count - 1;
  for (unsigned edge = 0; edge < 2; edge++)
    connect(lowering, at, edge, instruction, LLVMGetSuccessor(instruction, edge));
}

static int by_value(const void *left, const void *right) {
  int64_t a = ((const pw_c_case *)left)->value, b = ((const pw_c_case *)right)->value;
  return (a > b) - (a < b);
}

typedef PW_VECTOR(LLVMBasicBlockRef) block_list;

/* Adds the cases, and lists their distinct targets. A computed goto switches on a label's address,
 * and has NULL for its default. */
static void add_cases(pw_c_lowering *lowering, LLVMValueRef instruction, block_list *targets) {
  bool computed = LLVMGetInstructionOpcode(instruction) == LLVMIndirectBr;
  LLVMBasicBlockRef otherwise = computed ? NULL : LLVMGetSuccessor(instruction, 0);
  pw_map jumps = {0};
  PW_PUSH(*targets, otherwise);
  for (unsigned i = !computed; i < LLVMGetNumSuccessors(instruction); i++) {
    LLVMBasicBlockRef to = LLVMGetSuccessor(instruction, i);
    if (to == otherwise) continue;
    uint64_t *jump = pw_map_at(&jumps, pw_c_key(to));
    if (!*jump) {
      *jump = targets->count;
      PW_PUSH(*targets, to);
    }
    int64_t value = computed ? pw_c_label_of(lowering, to) + 1
                             : (int64_t)pw_c_evaluate(lowering, LLVMGetOperand(instruction, 2 * i));
    PW_PUSH(lowering->program->cases, (pw_c_case){value, (uint32_t)*jump});
  }
  pw_map_free(&jumps);
}

void pw_c_lower_switch(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_program *program = lowering->program;
  pw_c_instruction select = {.family = PW_C_SWITCH, .first = (uint32_t)program->cases.count};
  select.sort = pw_c_sort_of(lowering, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  if (pw_c_is_wide(select.sort)) pw_c_refuse(lowering, "a switch on more than 64 bits");
  select.left = pw_c_register_at(lowering, instruction, 0);
  block_list targets = {0};
  add_cases(lowering, instruction, &targets);
  select.count = (uint32_t)program->cases.count - select.first;
  select.third = (uint32_t)targets.count;
  if (select.count)
    qsort(program->cases.items + select.first, select.count, sizeof(pw_c_case), by_value);
  pw_c_emit(lowering, select);
  mark_location(lowering, instruction);
  uint32_t blocks = select.count / PW_TUNED(c_switch_block);
  pw_c_add_locations(lowering, select.third + (blocks ? blocks + 1 : 0));
  size_t first_jump = program->code.count;
  for (size_t i = 0; i < targets.count; i++) {
    if (targets.items[i])
      emit_jump(lowering, 0);
    else
      pw_c_emit_end(lowering, PW_END_OUT_OF_BOUNDS, "goto to an address that is not a label");
  }
  for (size_t i = 0; i < targets.count; i++)
    if (targets.items[i]) connect(lowering, first_jump + i, 0, instruction, targets.items[i]);
  PW_RELEASE(targets);
}
