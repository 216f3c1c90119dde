#include "lang/c/fuzz/operands.h"

#include "base/tunables.h"
#include "lang/c/abi/batches.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/instrument.h"

#include <string.h>

/* The second operand is argument `right`, and `size` limits both unless it is 0. */
typedef struct comparer {
  const char *name;
  pw_c_operands kind;
  unsigned right, size;
} comparer;

static const comparer comparers[] = {
    {"memcmp", PW_C_BLOCKS, 1, 2},       {"bcmp", PW_C_BLOCKS, 1, 2},
    {"strcmp", PW_C_STRINGS, 1, 0},      {"strcasecmp", PW_C_STRINGS, 1, 0},
    {"strcoll", PW_C_STRINGS, 1, 0},     {"strncmp", PW_C_STRINGS, 1, 2},
    {"strncasecmp", PW_C_STRINGS, 1, 2}, {"strstr", PW_C_SEARCHED, 1, 0},
    {"strcasestr", PW_C_SEARCHED, 1, 0}, {"memmem", PW_C_SEARCHED, 2, 3}};

static bool is_pointer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static bool is_integer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind;
}

/* The bits that the value had before it was extended. */
static unsigned width_of(LLVMValueRef value) {
  while (LLVMIsAZExtInst(value) || LLVMIsASExtInst(value)) value = LLVMGetOperand(value, 0);
  return LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

/* 0 unless it is such an equality. */
static unsigned logged_width(LLVMValueRef at) {
  if (!LLVMIsAICmpInst(at)) return 0;
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(at);
  LLVMValueRef left = LLVMGetOperand(at, 0), right = LLVMGetOperand(at, 1);
  if ((predicate != LLVMIntEQ && predicate != LLVMIntNE) || !is_integer(left) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(left)) > 64)
    return 0;
  for (unsigned i = 0; i < 2; i++) {
    LLVMValueRef operand = i ? right : left;
    if (LLVMIsAConstantInt(operand) &&
        (uint64_t)LLVMConstIntGetSExtValue(operand) - INT8_MIN <= UINT8_MAX - INT8_MIN)
      return 0;
  }
  unsigned width = PW_MIN(width_of(left), width_of(right));
  return width > 8 ? width : 0;
}

static const comparer *comparer_of(LLVMValueRef at) {
  if (!LLVMIsACallInst(at)) return NULL;
  const char *name = pw_c_ir_name(pw_c_ir_uncast(LLVMGetCalledValue(at)));
  for (const comparer *row = comparers; row < comparers + PW_COUNT(comparers); row++)
    if (!strcmp(name, row->name) && LLVMGetNumArgOperands(at) > PW_MAX(row->right, row->size) &&
        is_pointer(LLVMGetOperand(at, 0)) && is_pointer(LLVMGetOperand(at, row->right)) &&
        (!row->size || is_integer(LLVMGetOperand(at, row->size))))
      return row;
  return NULL;
}

static bool has_constant(LLVMValueRef at, unsigned right) {
  return LLVMIsAConstant(LLVMGetOperand(at, 0)) || LLVMIsAConstant(LLVMGetOperand(at, right));
}

static void log_numbers(const pw_c_prober *prober, pw_c_logged_sites *sites) {
  PW_VECTOR(LLVMValueRef) found = {0};
  PW_C_EACH_FUNCTION(function, prober->module) {
    if (!pw_c_is_probed(function)) continue;
    PW_C_EACH_INSTRUCTION(at, function) {
      unsigned width = logged_width(at);
      if (!width) continue;
      PW_PUSH(found, at);
      PW_PUSH(*sites, (pw_c_logged_site){width <= 16   ? 2
                                         : width <= 32 ? 4
                                                       : 8,
                                         has_constant(at, 1)});
    }
  }
  pw_c_probe_table(prober, "__pw_operand_count", &(uint32_t){(uint32_t)found.count}, 1);
  LLVMValueRef slots =
      pw_c_probe_array(prober, "__pw_operands", prober->word, 2 * found.count + 1, true);
  for (size_t i = 0; i < 2 * found.count; i++) {
    LLVMValueRef at = found.items[i / 2];
    LLVMPositionBuilderBefore(prober->builder, at);
    LLVMValueRef operand = LLVMGetOperand(at, i % 2);
    pw_c_probe_store(prober, LLVMBuildZExtOrBitCast(prober->builder, operand, prober->word, ""),
                     pw_c_probe_element(prober, slots, i, NULL));
  }
  PW_RELEASE(found);
}

/* The standard C++ library compares its strings in functions that are not the user's. */
static void log_memory(const pw_c_prober *prober, pw_c_logged_sites *sites) {
  LLVMBuilderRef builder = prober->builder;
  LLVMTypeRef parameters[] = {prober->count, prober->count, prober->pointer, prober->pointer,
                              prober->word};
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(prober->context), parameters,
                                      PW_COUNT(parameters), false);
  LLVMValueRef log = LLVMAddFunction(prober->module, PW_C_CHECK_PREFIX "operands", type);
  LLVMTypeRef measuring =
      LLVMFunctionType(prober->count, parameters + 1, PW_COUNT(parameters) - 1, false);
  LLVMValueRef measure = LLVMAddFunction(prober->module, PW_C_PREFIX_PROBE, measuring);
  PW_C_EACH_FUNCTION(function, prober->module) {
    PW_C_EACH_INSTRUCTION(at, function) {
      const comparer *row = comparer_of(at);
      if (!row) continue;
      LLVMPositionBuilderBefore(builder, at);
      LLVMValueRef arguments[] = {
          LLVMConstInt(prober->count, sites->count, false),
          LLVMConstInt(prober->count, row->kind, false),
          LLVMBuildPointerCast(builder, LLVMGetOperand(at, 0), prober->pointer, ""),
          LLVMBuildPointerCast(builder, LLVMGetOperand(at, row->right), prober->pointer, ""),
          row->size
              ? LLVMBuildIntCast2(builder, LLVMGetOperand(at, row->size), prober->word, false, "")
              : LLVMConstAllOnes(prober->word)};
      LLVMBuildCall2(builder, type, log, arguments, PW_COUNT(arguments), "");
      if (PW_TUNED(c_counts_prefixes) && pw_c_is_probed(function) && row->kind != PW_C_SEARCHED &&
          has_constant(at, row->right))
        LLVMBuildCall2(builder, measuring, measure, arguments + 1, PW_COUNT(arguments) - 1, "");
      PW_PUSH(*sites, (pw_c_logged_site){0, has_constant(at, row->right)});
    }
  }
}

void pw_c_log_operands(const pw_c_prober *prober, pw_c_logged_sites *sites) {
  log_numbers(prober, sites);
  log_memory(prober, sites);
}
