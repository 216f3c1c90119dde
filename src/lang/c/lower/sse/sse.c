#include "lang/c/lower/sse/sse.h"

#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/sse/lanes.h"

#include <fnmatch.h>
#include <string.h>

static const pw_c_lanes_row *find_row(const char *name) {
  static const char *const sets[] = {"llvm.x86.sse*.*", "llvm.x86.ssse3.*", "llvm.x86.avx.*",
                                     "llvm.x86.avx2.*"};
  const pw_c_lanes_row *tables[] = {pw_c_integer_rows, pw_c_string_rows, pw_c_float_rows};
  bool is_known = false;
  for (size_t i = 0; i < PW_COUNT(sets); i++) is_known |= fnmatch(sets[i], name, 0) == 0;
  if (!is_known) return NULL;
  const char *stem = strchr(name + strlen("llvm.x86."), '.') + 1;
  for (size_t i = 0; i < PW_COUNT(tables); i++)
    for (const pw_c_lanes_row *row = tables[i]; row->name; row++) {
      size_t size = strlen(row->name);
      if (!strncmp(stem, row->name, size) && (!stem[size] || stem[size] == '.')) return row;
    }
  return NULL;
}

static unsigned count_lanes(LLVMTypeRef type) {
  return pw_c_is_composite(type) ? pw_c_member_count(type) : 1;
}

bool pw_c_lower_sse(pw_c_lowering *lowering, LLVMValueRef call, const char *name) {
  const pw_c_lanes_row *row = find_row(name);
  if (!row) return false;
  if (!row->lower) return true;
  LLVMTypeRef first = LLVMTypeOf(LLVMGetOperand(call, 0)), result = LLVMTypeOf(call);
  pw_c_lanes at = {.lowering = lowering,
                   .call = call,
                   .detail = row->detail,
                   .count = count_lanes(first),
                   .results = count_lanes(result),
                   .from = pw_c_sort_of(lowering, first),
                   .to = pw_c_sort_of(lowering, result),
                   .sort = 32};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call) && i < PW_COUNT(at.arguments); i++)
    at.arguments[i] = pw_c_operand_at(lowering, call, i);
  /* The type of an MMX register has been refused by now. */
  if (!lowering->problem) row->lower(&at);
  return true;
}
