#include "lang/c/load/link.h"

#include "lang/c/abi/embedded.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/constructors.h"
#include "lang/c/load/dialect.h"
#include "lang/c/load/omissions.h"
#include "lang/c/load/suggest.h"
#include "lang/c/passes/redirect_calls.h"
#include "lang/c/passes/replaced_new.h"
#include "lang/c/passes/shift_counts.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

typedef struct linker {
  const pw_target_request *request;
  const pw_c_compiler *compiler;
  pw_c_units *units;
  pw_c_linked *linked;
  LLVMModuleRef *modules; /* one for each unit that compiled, until it is linked */
  LLVMModuleRef libc;     /* its function bodies are read only when they are linked */
  pw_names defined; /* external names of the units taken, and in `definers` the unit of each */
  PW_VECTOR(size_t) definers;
  PW_VECTOR(size_t) taken;
  size_t completed; /* how many of those have their inline functions */
  size_t current;
  pw_error llvm_error; /* LLVM's latest */
  pw_error *error;
  bool failed;
} linker;

/* Without a handler LLVM prints its errors and exits. */
static void keep_llvm_error(LLVMDiagnosticInfoRef info, void *llvm_error) {
  if (!llvm_error || LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
  char *message = LLVMGetDiagInfoDescription(info);
  pw_error_set(llvm_error, "%s", message);
  LLVMDisposeMessage(message);
}

static bool is_exported(LLVMValueRef global) {
  return !LLVMIsDeclaration(global) && !pw_c_ir_is_static(global) &&
         LLVMGetLinkage(global) != LLVMAppendingLinkage;
}

static bool is_defined(const linker *self, const char *name) {
  return pw_names_find(&self->defined, name, strlen(name)) != PW_NO_NAME;
}

static bool has_time(const linker *self) {
  return pw_c_has_time(&self->request->budget, self->error);
}

/* Takes the source, whether or not it can be linked, unless there is no time to try. */
static bool link_into(linker *self, LLVMModuleRef module, LLVMModuleRef *source, const char *name) {
  if (!has_time(self)) return false;
  bool failed = LLVMLinkModules2(module, *source);
  *source = NULL;
  return !failed ||
         pw_error_set(self->error, "%s: cannot link it: %s", name, self->llvm_error.message);
}

/* The linker copies a definition of this linkage only if something needs it. */
static void make_optional(LLVMValueRef global, void *unused) {
  (void)unused;
  if (is_exported(global)) LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
}

/* ---- The user's files ---- */

static const char *path_of(const linker *self, size_t place) {
  return self->units->items[place].path;
}

static void note_definition(LLVMValueRef global, void *context) {
  linker *self = context;
  const char *name = pw_c_ir_name(global);
  if (!is_exported(global)) return;
  uint32_t number = pw_names_intern(&self->defined, name, strlen(name));
  if (number == self->definers.count) PW_PUSH(self->definers, self->current);
  size_t *definer = &self->definers.items[number];
  if (*definer == self->current || LLVMGetLinkage(global) != LLVMExternalLinkage) return;
  if (LLVMGetLinkage(pw_c_ir_find_global(self->modules[*definer], name)) != LLVMExternalLinkage) {
    *definer = self->current;
  } else if (self->units->items[self->current].is_optional) {
    /* The file is needed for something else, and keeps this one for itself. */
    LLVMSetVisibility(global, LLVMDefaultVisibility);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    self->linked->has_duplicates = true;
  } else if (!self->failed) {
    self->failed = true;
    pw_error_set(self->error, "%s: '%s' is already defined in %s", path_of(self, self->current),
                 name, path_of(self, *definer));
  }
}

static bool parse_all(linker *self) {
  enum { MOST_WARNINGS = 3 };
  size_t failures = 0;
  for (size_t i = 0; i < self->units->count; i++) {
    pw_c_unit *unit = &self->units->items[i];
    unit->is_linked = false;
    if (!unit->failure && !has_time(self)) return false;
    self->modules[i] = pw_c_parse(unit, self->linked->context, self->error);
    if (!self->modules[i]) {
      if (!unit->is_optional || pw_budget_left(&self->request->budget) <= 0) return false;
      if (++failures <= MOST_WARNINGS)
        pw_ledger_warn(self->request->ledger, "left out %s: %s", unit->path, self->error->message);
      continue;
    }
    /* Each file may have a main of its own. */
    LLVMValueRef start = LLVMGetNamedFunction(self->modules[i], "main");
    if (start && is_exported(start)) LLVMSetLinkage(start, LLVMInternalLinkage);
  }
  if (failures > MOST_WARNINGS)
    pw_ledger_warn(self->request->ledger, "left out %zu more files that do not compile",
                   failures - MOST_WARNINGS);
  return true;
}

static void take(linker *self, size_t place) {
  pw_c_unit *unit = &self->units->items[place];
  if (unit->is_linked) return;
  unit->is_linked = true;
  if (unit->is_repeated)
    pw_ledger_assume(self->request->ledger, "%s is built in several ways, and the first is meant",
                     unit->path);
  PW_PUSH(self->taken, place);
  self->current = place;
  pw_c_ir_visit_globals(self->modules[place], note_definition, self);
}

static bool has_main(LLVMModuleRef module) {
  LLVMValueRef start = LLVMGetNamedFunction(module, "main");
  return start && !LLVMIsDeclaration(start);
}

/* How likely the unit is to be built into one program with the other; 0 if it lacks the name. */
static size_t closeness(const linker *self, size_t place, size_t other, const char *name) {
  LLVMValueRef global =
      self->modules[place] ? pw_c_ir_find_global(self->modules[place], name) : NULL;
  if (!global || !is_exported(global)) return 0;
  const char *left = path_of(self, place), *right = path_of(self, other);
  size_t folders = 1;
  for (; *left && *left == *right; left++, right++) folders += *left == '/';
  return has_main(self->modules[place]) ? 1 : 1 + folders;
}

/* Takes the optional unit that defines a name, as a linker takes a member of an archive. */
static void take_definer(LLVMValueRef global, void *context) {
  linker *self = context;
  const char *name = pw_c_ir_name(global);
  bool yields =
      LLVMGetLinkage(global) == LLVMCommonLinkage || LLVMGetLinkage(global) == LLVMWeakAnyLinkage;
  bool is_open =
      LLVMIsDeclaration(global) ? LLVMGetFirstUse(global) && !is_defined(self, name) : yields;
  if (!is_open || pw_budget_left(&self->request->budget) <= 0) return;
  size_t asker = self->current, best = 0, chosen = 0, rivals = 0;
  for (size_t i = self->request->file_count; i < self->units->count; i++) {
    size_t score = closeness(self, i, asker, name);
    if (!score ||
        (!LLVMIsDeclaration(global) &&
         LLVMGetLinkage(pw_c_ir_find_global(self->modules[i], name)) != LLVMExternalLinkage))
      continue;
    rivals++;
    if (score > best) chosen = i;
    best = PW_MAX(best, score);
  }
  if (rivals > 1)
    pw_ledger_assume(self->request->ledger, "%zu files define %s, and the one in %s is meant",
                     rivals, name, path_of(self, chosen));
  if (best) take(self, chosen);
  self->current = asker;
}

static bool take_needed(linker *self, size_t callee_unit) {
  take(self, callee_unit);
  for (size_t i = 0; i < self->taken.count && self->taken.count < self->units->count; i++) {
    self->current = self->taken.items[i];
    pw_c_ir_visit_globals(self->modules[self->current], take_definer, self);
  }
  return !self->failed;
}

static bool is_missing(const linker *self, LLVMValueRef function) {
  const char *name = pw_c_ir_name(function);
  return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) && !is_defined(self, name) &&
         strcmp(name, "main") != 0 && strncmp(name, "LLVMFuzzer", strlen("LLVMFuzzer")) != 0 &&
         !pw_c_is_primitive(name) && !LLVMGetNamedFunction(self->libc, name);
}

static bool add_optional(linker *self, size_t place, const pw_c_unit *unit) {
  pw_error ignored;
  LLVMModuleRef extra = pw_c_parse(unit, self->linked->context, &ignored);
  if (!extra) return true;
  static const char *const lists[] = {"llvm.global_ctors", "llvm.used", "llvm.compiler.used"};
  for (size_t i = 0; i < PW_COUNT(lists); i++)
    if (LLVMGetNamedGlobal(extra, lists[i])) LLVMDeleteGlobal(LLVMGetNamedGlobal(extra, lists[i]));
  pw_c_forget_ifuncs(extra, "");
  pw_c_ir_visit_globals(extra, make_optional, NULL);
  return link_into(self, self->modules[place], &extra, unit->path);
}

/* A C99 inline function has no body in unoptimised code, yet programs rely on its being inlined. */
static bool add_inline_functions(linker *self) {
  pw_c_units again = {0};
  PW_VECTOR(size_t) places = {0};
  while (self->completed < self->taken.count) {
    size_t place = self->taken.items[self->completed++];
    bool lacks_any = false;
    PW_C_EACH_FUNCTION(function, self->modules[place]) lacks_any |= is_missing(self, function);
    if (!lacks_any || pw_c_is_bitcode(path_of(self, place)) || pw_c_is_cxx(path_of(self, place)))
      continue;
    pw_c_units_add_copy(&again, &self->units->items[place]);
    PW_PUSH(places, place);
  }
  pw_c_compile_all(self->compiler, &again, "-fgnu89-inline");
  bool ok = true;
  for (size_t i = 0; ok && i < places.count; i++)
    ok = add_optional(self, places.items[i], &again.items[i]);
  PW_RELEASE(places);
  pw_c_units_free(&again);
  return ok;
}

/* Of these units, the one with an external definition, or else the first with any; or `end`. */
static size_t find_callee_unit(const linker *self, const char *name, size_t start, size_t end) {
  size_t callee_unit = end, rival = end;
  bool is_external = false;
  for (size_t i = start; i < end; i++) {
    LLVMValueRef function =
        self->modules[i] ? pw_c_ir_find_definition(self->modules[i], name) : NULL;
    if (!function) continue;
    bool is_strong = LLVMGetLinkage(function) == LLVMExternalLinkage;
    if (callee_unit == end || (is_strong && !is_external)) {
      callee_unit = i;
      rival = end;
      is_external = is_strong;
    } else if (rival == end && is_strong == is_external) {
      rival = i;
    }
  }
  if (rival < end)
    pw_ledger_assume(self->request->ledger, "%s has a %s of its own, and the one in %s is meant",
                     path_of(self, rival), name, path_of(self, callee_unit));
  return callee_unit;
}

/* The function to call may itself be an inline one. */
static bool take_named(linker *self) {
  for (size_t i = 0; i < self->request->file_count; i++) take(self, i);
  return !self->failed && add_inline_functions(self);
}

/* The files that the user named are looked in first. */
static bool choose_callee_unit(linker *self, const pw_c_words *functions, size_t *callee_unit) {
  const size_t bounds[] = {0, self->request->file_count, self->units->count};
  for (size_t group = 0; group < 2; group++)
    for (size_t i = 0; i < functions->count; i++) {
      self->linked->function = functions->items[i];
      *callee_unit = find_callee_unit(self, functions->items[i], bounds[group], bounds[group + 1]);
      if (*callee_unit < bounds[group + 1]) return true;
    }
  return pw_c_report_unknown(self->compiler, self->units, self->linked->context,
                             functions->items[0], self->error);
}

/* ---- The libc ---- */

static bool open_libc(linker *self) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange((const char *)pw_c_libc, pw_c_libc_size, "libc", false);
  return !LLVMGetBitcodeModuleInContext2(self->linked->context, buffer, &self->libc) ||
         pw_error_set(self->error, "cannot read the built-in libc: %s", self->llvm_error.message);
}

static void adapt_to_program(LLVMValueRef global, void *program) {
  if (LLVMIsDeclaration(global)) return;
  if (LLVMIsAFunction(global)) {
    LLVMAttributeRef mark =
        LLVMCreateStringAttribute(LLVMGetModuleContext(program), PW_C_LIBRARY_ATTRIBUTE,
                                  sizeof PW_C_LIBRARY_ATTRIBUTE - 1, "", 0);
    LLVMAddAttributeAtIndex(global, LLVMAttributeFunctionIndex, mark);
  }
  /* The program's own strlen serves the program; the libc goes on using the one that it knows. */
  LLVMValueRef own = pw_c_ir_find_global(program, pw_c_ir_name(global));
  if (!own || LLVMIsDeclaration(own)) {
    make_optional(global, NULL);
    return;
  }
  pw_text name = {0};
  pw_text_format(&name, "libc.%s", pw_c_ir_name(global));
  pw_c_ir_rename(global, name.bytes);
  pw_text_free(&name);
  LLVMSetLinkage(global, LLVMInternalLinkage);
}

/* LLVM goes through all of the destination at each link, so files are joined in pairs, and then
 * pairs of those. The called function's unit comes last, as the destination, where its static names
 * stay as they are.
 */
static bool link_others(linker *self, size_t callee_unit) {
  size_t *places = self->taken.items, count = 0;
  for (size_t i = 0; i < self->taken.count; i++)
    if (places[i] != callee_unit) places[count++] = places[i];
  self->taken.count = count;
  LLVMModuleRef *modules = self->modules;
  for (size_t i = 0; i < count; i++) self->linked->has_duplicates |= has_main(modules[places[i]]);
  for (size_t step = 1; step < count; step *= 2)
    for (size_t i = step; i < count; i += 2 * step)
      if (!link_into(self, modules[places[i - step]], &modules[places[i]],
                     path_of(self, places[i])))
        return false;
  return !count || link_into(self, modules[callee_unit], &modules[*places], path_of(self, *places));
}

static bool link_all(linker *self, size_t callee_unit, const char *const *helpers) {
  pw_c_linked *linked = self->linked;
  linked->callee_unit = &self->units->items[callee_unit];
  linked->module = self->modules[callee_unit];
  if (!has_time(self)) return false;
  pw_c_note_omissions(self->units, self->modules, self->request->ledger);
  for (size_t i = 0; i < self->taken.count; i++)
    pw_c_record_constructors(self->modules[self->taken.items[i]], self->taken.items[i]);
  if (!link_others(self, callee_unit)) return false;
  for (size_t i = 0; i < self->units->count; i++)
    if (i != callee_unit && self->modules[i]) LLVMDisposeModule(self->modules[i]);
  linked->makes_objects = pw_c_makes_objects(linked->module);
  pw_c_forward_to_replaced_new(linked->module);
  pw_c_redirect_calls(linked->module, self->request);
  if (self->request->wants.finds_faults) pw_c_keep_long_shifts(linked->module);
  for (; *helpers; helpers++)
    LLVMAddFunction(linked->module, *helpers,
                    LLVMGlobalGetValueType(LLVMGetNamedFunction(self->libc, *helpers)));
  pw_c_ir_visit_globals(self->libc, adapt_to_program, linked->module);
  if (!link_into(self, linked->module, &self->libc, "the built-in libc")) return false;
  if (!self->request->wants.finds_faults) pw_c_drop_requirements(linked->module);
  return true;
}

bool pw_c_link(const pw_c_compiler *compiler, pw_c_units *units, const pw_c_goal *goal,
               pw_c_linked *linked, pw_error *error) {
  *linked = (pw_c_linked){.context = LLVMContextCreate()};
  linker self = {compiler->request, compiler, units, linked, .error = error};
  self.modules = pw_memory_new(units->count, sizeof(LLVMModuleRef));
  LLVMContextSetDiagnosticHandler(linked->context, keep_llvm_error, &self.llvm_error);
  size_t callee_unit = 0;
  bool ok = parse_all(&self) && open_libc(&self) && take_named(&self) &&
            choose_callee_unit(&self, &goal->functions, &callee_unit) &&
            take_needed(&self, callee_unit) && add_inline_functions(&self) &&
            link_all(&self, callee_unit, goal->helpers);
  LLVMContextSetDiagnosticHandler(linked->context, keep_llvm_error, NULL);
  pw_names_free(&self.defined);
  PW_RELEASE(self.definers);
  PW_RELEASE(self.taken);
  free((void *)self.modules);
  return ok;
}

/* The context takes with it every module that is left. */
void pw_c_linked_free(pw_c_linked *linked) {
  if (linked->context) LLVMContextDispose(linked->context);
  *linked = (pw_c_linked){0};
}
