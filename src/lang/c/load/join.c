#include "lang/c/load/join.h"

#include "base/os/cache.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/constructors.h"
#include "lang/c/passes/redirect_calls.h"

#include <inttypes.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <llvm/Config/llvm-config.h>

static bool has_time(const pw_c_joiner *self) {
  return pw_c_has_time(&self->archive->compiler->request->budget, self->archive->error);
}

bool pw_c_join_into(pw_c_joiner *joiner, LLVMModuleRef module, LLVMModuleRef *source,
                    const char *name) {
  if (!has_time(joiner)) return false;
  bool failed = LLVMLinkModules2(module, *source);
  *source = NULL;
  return !failed || pw_error_set(joiner->archive->error, "%s: cannot link it: %s", name,
                                 joiner->llvm_error.message);
}

void pw_c_make_optional(LLVMValueRef global, void *unused) {
  (void)unused;
  if (!LLVMIsDeclaration(global) && !pw_c_ir_is_static(global) &&
      LLVMGetLinkage(global) != LLVMAppendingLinkage)
    LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
}

static void hide(LLVMModuleRef module, const char *name) {
  LLVMValueRef global = pw_c_ir_find_global(module, name);
  if (!global) return;
  LLVMSetVisibility(global, LLVMDefaultVisibility);
  LLVMSetLinkage(global, LLVMInternalLinkage);
}

static bool parse(pw_c_joiner *self, pw_c_unit *unit) {
  return has_time(self) && pw_c_unit_parse(unit, self->archive->context, self->archive->error);
}

static bool add_inline_functions(pw_c_joiner *self, pw_c_unit *unit) {
  static const char *const lists[] = {"llvm.global_ctors", "llvm.global_dtors", "llvm.used",
                                      "llvm.compiler.used"};
  if (!parse(self, unit->inlined)) return false;
  LLVMModuleRef extra = unit->inlined->module;
  for (size_t i = 0; i < PW_COUNT(lists); i++)
    if (LLVMGetNamedGlobal(extra, lists[i])) LLVMDeleteGlobal(LLVMGetNamedGlobal(extra, lists[i]));
  pw_c_forget_ifuncs(extra, "");
  pw_c_ir_visit_globals(extra, pw_c_make_optional, NULL);
  return pw_c_join_into(self, unit->module, &unit->inlined->module, unit->path);
}

static size_t place_of(const pw_c_joiner *self, const pw_c_unit *unit) {
  return (size_t)(unit - self->archive->units->items);
}

static bool prepare(pw_c_joiner *self, pw_c_unit *unit) {
  if (!parse(self, unit)) return false;
  if (unit->symbols.has_main) hide(unit->module, "main");
  for (size_t i = 0; i < unit->hidden.count; i++) hide(unit->module, unit->hidden.items[i]);
  if (unit->links_inlined && !add_inline_functions(self, unit)) return false;
  pw_c_record_constructors(unit->module, place_of(self, unit));
  return true;
}

static bool link_pair(pw_c_joiner *self, const pw_c_unit *into, pw_c_unit *source) {
  return pw_c_join_into(self, into->module, &source->module, source->path);
}

/* LLVM goes through all of the destination at each link, so files are joined in pairs, and then
 * pairs of those. The callee's unit comes last, as the destination, where its static names stay as
 * they are. */
static bool link_units(pw_c_joiner *self, const pw_c_unit_list *taken, pw_c_unit *callee_unit) {
  pw_c_unit_list others = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < taken->count; i++) {
    ok = prepare(self, taken->items[i]);
    if (taken->items[i] != callee_unit) PW_PUSH(others, taken->items[i]);
  }
  for (size_t step = 1; step < others.count; step *= 2)
    for (size_t i = step; ok && i < others.count; i += 2 * step)
      ok = link_pair(self, others.items[i - step], others.items[i]);
  ok = ok && (!others.count || link_pair(self, callee_unit, others.items[0]));
  PW_RELEASE(others);
  return ok;
}

/* The libc stands for this build of pathwise, since the module refers to some of its functions. */
static void write_key(const pw_c_joiner *self, const pw_c_unit_list *taken,
                      const pw_c_unit *callee_unit, pw_text *key) {
  pw_text_format(key, "joined 1 " PW_VERSION " " LLVM_VERSION_STRING " %" PRIx64 " %zu\n",
                 pw_hash_bytes(pw_c_libc, pw_c_libc_size), place_of(self, callee_unit));
  for (size_t i = 0; i < taken->count; i++) {
    const pw_c_unit *unit = taken->items[i];
    pw_text_format(key, "%zu %d ", place_of(self, unit), unit->is_optional);
    pw_c_unit_add_to_key(unit, key);
    if (unit->links_inlined) pw_c_unit_add_to_key(unit->inlined, key);
  }
}

static void keep(const pw_text *key, LLVMModuleRef module) {
  char *store = pw_cache_folder("store");
  if (!store) return;
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
  pw_cache_put(key, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
  LLVMDisposeMemoryBuffer(bitcode);
  free(store);
}

LLVMModuleRef pw_c_join(pw_c_joiner *joiner, const pw_c_unit_list *taken, pw_c_unit *callee_unit) {
  pw_text key = {0};
  pw_c_unit whole = {.path = "the cached program"};
  if (taken->count > 1) write_key(joiner, taken, callee_unit, &key);
  bool is_cached = key.size && pw_cache_get(&key, &whole.bitcode) && parse(joiner, &whole);
  if (!is_cached && link_units(joiner, taken, callee_unit)) {
    whole.module = callee_unit->module;
    callee_unit->module = NULL;
    if (key.size) keep(&key, whole.module);
  }
  pw_text_free(&whole.bitcode);
  pw_text_free(&key);
  return whole.module;
}
