#include "lang/c/passes/poison.h"

#include "base/map.h"
#include "base/tunables.h"
#include "base/vector.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/nsw.h"

#include <llvm-c/DebugInfo.h>

typedef PW_VECTOR(LLVMValueRef) values;

typedef struct tracker {
  LLVMModuleRef module, scratch;
  LLVMBuilderRef builder;
  LLVMValueRef clean; /* false */
  pw_map made;        /* the instructions that compute flags */
  /* The operation in hand, and for each value that may depend on it the flag that says whether it
   * is poison. A flag is 0 until it is needed. */
  LLVMValueRef origin;
  pw_map flags;
} tracker;

static uint64_t key(LLVMValueRef value) { return (uintptr_t)value; }

static bool is_scalar(LLVMValueRef value) {
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  return kind != LLVMVectorTypeKind && kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind &&
         kind != LLVMVoidTypeKind;
}

static bool is_shift(LLVMValueRef at) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
  return opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
}

static const char *overflow_test(LLVMValueRef at) {
  switch (LLVMGetInstructionOpcode(at)) {
  case LLVMAdd: return "llvm.sadd.with.overflow";
  case LLVMSub: return "llvm.ssub.with.overflow";
  case LLVMMul: return "llvm.smul.with.overflow";
  default: return NULL;
  }
}

static bool calls_out(LLVMValueRef at) { return LLVMIsACallInst(at) && !LLVMIsAIntrinsicInst(at); }

/* Whether poison in any operand is a fault. */
static bool is_sink(LLVMValueRef at) {
  return LLVMIsATerminatorInst(at) || LLVMIsALoadInst(at) || LLVMIsAStoreInst(at) ||
         LLVMIsAMemIntrinsic(at) || calls_out(at);
}

/* Whether poison in any operand makes the result poison. */
static bool spreads(LLVMValueRef at) {
  return is_scalar(at) && (LLVMIsABinaryOperator(at) || LLVMIsACmpInst(at) || LLVMIsACastInst(at) ||
                           LLVMIsAGetElementPtrInst(at) || LLVMIsAIntrinsicInst(at));
}

static bool uses_any(LLVMValueRef at, const pw_map *set) {
  int count = LLVMIsASelectInst(at) ? 1 : LLVMGetNumOperands(at);
  for (int i = 0; i < count; i++)
    if (pw_map_find(set, key(LLVMGetOperand(at, (unsigned)i)))) return true;
  return false;
}

static bool is_surely_wanted(tracker *self, LLVMValueRef at) {
  pw_map_clear(&self->flags);
  pw_map_at(&self->flags, key(at));
  for (unsigned i = 0; i < PW_TUNED(c_poison_reach) && (at = LLVMGetNextInstruction(at)); i++) {
    bool is_reached = uses_any(at, &self->flags);
    if (is_reached && is_sink(at)) return true;
    if (calls_out(at)) return false;
    if (is_reached && (spreads(at) || LLVMIsASelectInst(at))) pw_map_at(&self->flags, key(at));
  }
  return false;
}

static LLVMValueRef own(tracker *self, LLVMValueRef value) {
  pw_map_at(&self->made, key(value));
  return value;
}

static void build_before(const tracker *self, LLVMValueRef at) {
  LLVMPositionBuilderBefore(self->builder, at);
  LLVMSetCurrentDebugLocation2(self->builder, LLVMInstructionGetDebugLoc(self->origin));
}

static LLVMValueRef either(tracker *self, LLVMValueRef left, LLVMValueRef right) {
  if (left == self->clean || right == self->clean) return left == self->clean ? right : left;
  return own(self, LLVMBuildOr(self->builder, left, right, ""));
}

static LLVMValueRef test_origin(tracker *self) {
  LLVMValueRef operands[] = {LLVMGetOperand(self->origin, 0), LLVMGetOperand(self->origin, 1)};
  LLVMTypeRef type = LLVMTypeOf(self->origin);
  if (is_shift(self->origin))
    return own(self, LLVMBuildICmp(self->builder, LLVMIntUGE, operands[1],
                                   LLVMConstInt(type, LLVMGetIntTypeWidth(type), false), ""));
  LLVMValueRef pair =
      own(self, pw_c_ir_call_intrinsic(self->builder, overflow_test(self->origin), operands, 2));
  return own(self, LLVMBuildExtractValue(self->builder, pair, 1, ""));
}

static LLVMValueRef flag_of(tracker *self, LLVMValueRef value);

static LLVMValueRef flag_of_phi(tracker *self, LLVMValueRef phi) {
  build_before(self, phi);
  LLVMValueRef flag = own(self, LLVMBuildPhi(self->builder, LLVMTypeOf(self->clean), ""));
  *pw_map_at(&self->flags, key(phi)) = key(flag);
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef incoming = flag_of(self, LLVMGetIncomingValue(phi, i));
    LLVMBasicBlockRef block = LLVMGetIncomingBlock(phi, i);
    LLVMAddIncoming(flag, &incoming, &block, 1);
  }
  return flag;
}

static LLVMValueRef flag_of(tracker *self, LLVMValueRef value) {
  const uint64_t *known = pw_map_find(&self->flags, key(value));
  if (!known) return self->clean;
  if (*known) return (LLVMValueRef)*known; // NOLINT(performance-no-int-to-ptr)
  if (LLVMIsAPHINode(value)) return flag_of_phi(self, value);
  values operands = {0};
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    LLVMValueRef flag = flag_of(self, LLVMGetOperand(value, (unsigned)i));
    PW_PUSH(operands, flag);
  }
  build_before(self, value);
  LLVMValueRef flag = value == self->origin ? test_origin(self) : self->clean;
  if (LLVMIsASelectInst(value)) {
    flag = own(self, LLVMBuildSelect(self->builder, LLVMGetOperand(value, 0), operands.items[1],
                                     operands.items[2], ""));
    operands.count = 1;
  }
  while (operands.count) flag = either(self, flag, PW_POP(operands));
  PW_RELEASE(operands);
  *pw_map_at(&self->flags, key(value)) = key(flag);
  return flag;
}

static void check_use(tracker *self, LLVMValueRef value, LLVMValueRef user) {
  LLVMTypeRef word = LLVMInt32TypeInContext(LLVMGetModuleContext(self->module));
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetTypeContext(word)),
                                      (LLVMTypeRef[]){word, word}, 2, false);
  LLVMValueRef check = LLVMGetNamedFunction(self->module, "__pw_poisoned");
  if (!check) check = LLVMAddFunction(self->module, "__pw_poisoned", type);
  LLVMValueRef flag = flag_of(self, value);
  build_before(self, user);
  LLVMValueRef arguments[] = {own(self, LLVMBuildZExt(self->builder, flag, word, "")),
                              LLVMConstInt(word, is_shift(self->origin), false)};
  own(self, LLVMBuildCall2(self->builder, type, check, arguments, 2, ""));
}

static void follow(tracker *self) {
  values reached = {0}, uses = {0}; /* a use is a value and then its user */
  pw_map_clear(&self->flags);
  pw_map_at(&self->flags, key(self->origin));
  PW_PUSH(reached, self->origin);
  for (size_t i = 0; i < reached.count; i++)
    for (LLVMUseRef use = LLVMGetFirstUse(reached.items[i]); use; use = LLVMGetNextUse(use)) {
      LLVMValueRef user = LLVMGetUser(use);
      if (pw_map_find(&self->made, key(user)) || pw_map_find(&self->flags, key(user))) continue;
      bool passes_on =
          spreads(user) || (is_scalar(user) && (LLVMIsAPHINode(user) || LLVMIsASelectInst(user)));
      if (is_sink(user)) {
        PW_PUSH(uses, reached.items[i]);
        PW_PUSH(uses, user);
      } else if (passes_on && reached.count < PW_TUNED(c_poison_reach)) {
        pw_map_at(&self->flags, key(user));
        PW_PUSH(reached, user);
      }
    }
  for (size_t i = 0; i < uses.count; i += 2) check_use(self, uses.items[i], uses.items[i + 1]);
  PW_RELEASE(reached);
  PW_RELEASE(uses);
}

static LLVMValueRef width_of(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
    return LLVMConstInt(type, LLVMGetIntTypeWidth(type), false);
  values lanes = {0};
  while (lanes.count < LLVMGetVectorSize(type)) PW_PUSH(lanes, width_of(LLVMGetElementType(type)));
  LLVMValueRef vector = LLVMConstVector(lanes.items, (unsigned)lanes.count);
  PW_RELEASE(lanes);
  return vector;
}

/* Built afresh, an operation lacks the promise that it does not overflow. */
static void make_total(const tracker *self, LLVMValueRef at) {
  LLVMValueRef right = LLVMGetOperand(at, 1);
  build_before(self, at);
  if (is_shift(at)) right = LLVMBuildURem(self->builder, right, width_of(LLVMTypeOf(at)), "");
  LLVMReplaceAllUsesWith(at, LLVMBuildBinOp(self->builder, LLVMGetInstructionOpcode(at),
                                            LLVMGetOperand(at, 0), right, ""));
  LLVMInstructionEraseFromParent(at);
}

static bool may_give_poison(tracker *self, LLVMValueRef at) {
  if (is_shift(at)) return !LLVMIsAConstant(LLVMGetOperand(at, 1));
  return overflow_test(at) && pw_c_has_nsw(&self->scratch, at);
}

static void defer_in(tracker *self, LLVMValueRef function) {
  values origins = {0};
  PW_C_EACH_INSTRUCTION(at, function) {
    if (may_give_poison(self, at) && !(is_scalar(at) && is_surely_wanted(self, at)))
      PW_PUSH(origins, at);
  }
  for (size_t i = 0; i < origins.count; i++) {
    self->origin = origins.items[i];
    if (is_scalar(self->origin)) follow(self);
  }
  for (size_t i = 0; i < origins.count; i++) make_total(self, self->origin = origins.items[i]);
  PW_RELEASE(origins);
  pw_map_free(&self->made);
}

void pw_c_defer_poison(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  tracker self = {.module = module,
                  .builder = LLVMCreateBuilderInContext(context),
                  .clean = LLVMConstNull(LLVMInt1TypeInContext(context))};
  PW_C_EACH_FUNCTION(function, module) {
    if (pw_c_ir_is_optimised(function)) defer_in(&self, function);
  }
  if (self.scratch) LLVMDisposeModule(self.scratch);
  LLVMDisposeBuilder(self.builder);
  pw_map_free(&self.flags);
}
