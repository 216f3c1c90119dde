#include "lang/c/project/symbol_table.h"

#include "base/vector.h"
#include "lang/c/ir/ir.h"

#include <string.h>

/* The bytes are this, the symbols, the uses and the names. */
typedef struct heading {
  uint32_t symbol_count, use_count, has_main, has_constructors;
} heading;

typedef struct maker {
  PW_VECTOR(LLVMValueRef) globals;
  pw_map places;            /* of the globals */
  PW_VECTOR(uint64_t) uses; /* the user's place above that of what it uses */
} maker;

static void add_global(LLVMValueRef global, void *context) {
  maker *self = context;
  if (LLVMIsAFunction(global) && LLVMGetIntrinsicID(global)) return;
  *pw_map_at(&self->places, (uintptr_t)global) = self->globals.count;
  PW_PUSH(self->globals, global);
}

/* `value` is the global at the place `used`, or a constant that holds it. */
static void add_uses(maker *self, LLVMValueRef value, uint64_t used) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAInstruction(user)) user = pw_c_ir_function_of(user);
    const uint64_t *place = pw_map_find(&self->places, (uintptr_t)user);
    if (place)
      PW_PUSH(self->uses, *place << 32 | used);
    else
      add_uses(self, user, used);
  }
}

static int ascending(const void *left, const void *right) {
  uint64_t one = *(const uint64_t *)left, other = *(const uint64_t *)right;
  return (one > other) - (one < other);
}

static pw_c_linkage linkage_of(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  if (LLVMIsDeclaration(global))
    return linkage == LLVMExternalWeakLinkage ? PW_C_DECLARED_WEAK : PW_C_DECLARED;
  if (pw_c_ir_is_static(global) || linkage == LLVMAppendingLinkage ||
      (LLVMIsAFunction(global) && !strcmp(pw_c_ir_name(global), "main")))
    return PW_C_INTERNAL;
  if (linkage == LLVMCommonLinkage || linkage == LLVMWeakAnyLinkage) return PW_C_YIELDING;
  return linkage == LLVMExternalLinkage ? PW_C_STRONG : PW_C_SHARED;
}

static bool is_root(LLVMValueRef global) {
  if (!LLVMIsAGlobalVariable(global) || LLVMIsDeclaration(global)) return false;
  if (LLVMGetLinkage(global) == LLVMAppendingLinkage)
    return !pw_text_ends_with(pw_c_ir_name(global), ".used");
  const char *section = LLVMGetSection(global);
  return section && *section;
}

void pw_c_symbol_table_make(pw_c_symbol_table *table, LLVMModuleRef module, bool has_constructors) {
  maker self = {0};
  pw_c_ir_visit_globals(module, add_global, &self);
  for (LLVMValueRef at = LLVMGetFirstGlobalIFunc(module); at; at = LLVMGetNextGlobalIFunc(at))
    add_global(at, &self);
  for (size_t i = 0; i < self.globals.count; i++) add_uses(&self, self.globals.items[i], i);
  if (self.uses.count) qsort(self.uses.items, self.uses.count, sizeof(uint64_t), ascending);

  LLVMValueRef start = LLVMGetNamedFunction(module, "main");
  heading head = {(uint32_t)self.globals.count, 0, start && !LLVMIsDeclaration(start),
                  has_constructors};
  pw_text uses = {0}, names = {0};
  pw_text_append(&table->bytes, &head, sizeof head);
  for (size_t i = 0, next = 0; i < self.globals.count; i++) {
    LLVMValueRef global = self.globals.items[i];
    pw_c_symbol symbol;
    memset(&symbol, 0, sizeof symbol);
    symbol.name = (uint32_t)names.size;
    symbol.first_used = head.use_count;
    symbol.linkage = (uint8_t)linkage_of(global);
    symbol.is_function = LLVMIsAFunction(global) != NULL;
    symbol.is_root = is_root(global);
    for (; next < self.uses.count && self.uses.items[next] >> 32 == i; next++) {
      if (next && self.uses.items[next] == self.uses.items[next - 1]) continue;
      pw_text_append(&uses, &(uint32_t){(uint32_t)self.uses.items[next]}, sizeof(uint32_t));
      symbol.used_count++;
    }
    head.use_count += symbol.used_count;
    pw_text_append(&table->bytes, &symbol, sizeof symbol);
    pw_text_append(&names, pw_c_ir_name(global), strlen(pw_c_ir_name(global)) + 1);
  }
  memcpy(table->bytes.bytes, &head, sizeof head);
  pw_text_append(&table->bytes, pw_text_string(&uses), uses.size);
  pw_text_append(&table->bytes, pw_text_string(&names), names.size);
  pw_c_symbol_table_open(table);
  pw_text_free(&uses);
  pw_text_free(&names);
  PW_RELEASE(self.globals);
  PW_RELEASE(self.uses);
  pw_map_free(&self.places);
}

void pw_c_symbol_table_open(pw_c_symbol_table *table) {
  const heading *head = (const void *)table->bytes.bytes;
  table->symbols = (const void *)(head + 1);
  table->count = head->symbol_count;
  table->uses = (const void *)(table->symbols + table->count);
  table->names = (const void *)(table->uses + head->use_count);
  table->has_main = head->has_main;
  table->has_constructors = head->has_constructors;
}

void pw_c_symbol_table_free(pw_c_symbol_table *table) {
  pw_text_free(&table->bytes);
  *table = (pw_c_symbol_table){0};
}
