#include "lang/c/load/select.h"

#include "base/tunables.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/symbols.h"
#include "lang/c/load/dialect.h"
#include "lang/c/project/system_names.h"

#include <string.h>

/* How far the search for a name has come. Each attempt from the last one on takes more files. */
enum { IN_DEFINERS, IN_LIKELIEST, IN_LIKELY, IN_INLINE_FUNCTIONS, IN_OTHERS, NOWHERE = UINT8_MAX };

typedef struct need {
  const pw_c_unit *asker; /* NULL if the name is not needed */
  bool is_essential;      /* it is worth more than a look at the files that plainly define it */
  bool is_inlined;
  uint8_t attempt;
  const pw_c_definition *definer; /* in a unit that is taken */
} need;

typedef struct visit {
  pw_c_unit *unit;
  uint32_t symbol;
} visit;

typedef struct selector {
  pw_c_archive *archive;
  const pw_target_request *request;
  LLVMModuleRef libc;
  pw_c_unit_list *taken;
  PW_VECTOR(need) needs; /* by the archive's numbers */
  PW_VECTOR(uint32_t) open;
  pw_map reached; /* symbols, by address */
  PW_VECTOR(visit) visits;
  bool reaches_all; /* of each unit that is taken */
  bool failed;
} selector;

/* It moves when a new name is numbered. */
static need *need_of(selector *self, uint32_t number) {
  while (self->needs.count <= number) PW_PUSH(self->needs, (need){0});
  return &self->needs.items[number];
}

static const char *name_of(const selector *self, uint32_t number) {
  return pw_names_text(&self->archive->names, number, NULL);
}

static uint32_t number_of(selector *self, const pw_c_unit *unit, uint32_t symbol) {
  return pw_c_archive_number(self->archive, pw_c_symbol_table_name(&unit->symbols, symbol));
}

static pw_c_linkage linkage_of(const pw_c_definition *definition) {
  return definition->unit->symbols.symbols[definition->symbol].linkage;
}

/* ---- Following references ---- */

static bool is_reached(const selector *self, const pw_c_unit *unit, uint32_t symbol) {
  return pw_map_find(&self->reached, (uintptr_t)&unit->symbols.symbols[symbol]) != NULL;
}

static void reach(selector *self, pw_c_unit *unit, uint32_t symbol) {
  if (is_reached(self, unit, symbol)) return;
  pw_map_at(&self->reached, (uintptr_t)&unit->symbols.symbols[symbol]);
  PW_PUSH(self->visits, (visit){unit, symbol});
}

static void want(selector *self, uint32_t number, const pw_c_unit *asker, bool is_essential) {
  need *wanted = need_of(self, number);
  if (wanted->asker && (wanted->is_essential || !is_essential)) return;
  if (!wanted->asker || wanted->attempt == NOWHERE) PW_PUSH(self->open, number);
  wanted->asker = asker;
  wanted->is_essential = is_essential;
  wanted->attempt = IN_DEFINERS;
  if (wanted->definer) reach(self, wanted->definer->unit, wanted->definer->symbol);
}

static void follow(selector *self) {
  while (self->visits.count) {
    visit at = PW_POP(self->visits);
    const pw_c_symbol_table *table = &at.unit->symbols;
    const pw_c_symbol *symbol = &table->symbols[at.symbol];
    if (symbol->linkage != PW_C_INTERNAL)
      want(self, number_of(self, at.unit, at.symbol), at.unit,
           symbol->linkage != PW_C_DECLARED_WEAK);
    for (uint32_t i = 0; i < symbol->used_count; i++)
      reach(self, at.unit, table->uses[symbol->first_used + i]);
  }
}

/* ---- Taking units ---- */

static void note_definition(selector *self, pw_c_unit *unit, uint32_t symbol) {
  const char *name = pw_c_symbol_table_name(&unit->symbols, symbol);
  need *defined = need_of(self, number_of(self, unit, symbol));
  pw_c_definition own = {unit, symbol, NULL};
  bool is_strong = linkage_of(&own) == PW_C_STRONG;
  if (!defined->definer || (is_strong && linkage_of(defined->definer) != PW_C_STRONG)) {
    defined->definer = pw_arena_copy(&self->archive->arena, &own, sizeof own);
  } else if (is_strong && unit->is_optional) {
    /* The file is needed for something else, and keeps this one for itself. */
    PW_PUSH(unit->hidden, name);
    return;
  } else if (is_strong && !self->failed) {
    self->failed = true;
    pw_error_set(self->archive->error, "%s: '%s' is already defined in %s", unit->path, name,
                 defined->definer->unit->path);
  }
  /* The libc and the entry use some of a program's names, though the program itself may not. */
  if (defined->asker || pw_c_ir_find_global(self->libc, name) ||
      !strcmp(name, "LLVMFuzzerInitialize"))
    reach(self, unit, symbol);
}

static void take(selector *self, pw_c_unit *unit) {
  if (unit->is_linked) return;
  unit->is_linked = true;
  PW_PUSH(*self->taken, unit);
  for (uint32_t i = 0; i < unit->symbols.count; i++) {
    const pw_c_symbol *symbol = &unit->symbols.symbols[i];
    if (symbol->linkage > PW_C_INTERNAL) note_definition(self, unit, i);
    const char *name = pw_c_symbol_table_name(&unit->symbols, i);
    const pw_c_words *wanted = &self->archive->compiler->wanted;
    bool is_named = false;
    /* The call may name a static function, or any of several overloads. */
    for (size_t k = 0; symbol->linkage >= PW_C_INTERNAL && k < wanted->count; k++)
      is_named |= (symbol->linkage == PW_C_INTERNAL && !strcmp(name, wanted->items[k])) ||
                  pw_c_symbol_is(name, wanted->items[k]);
    if (symbol->is_root || is_named || (self->reaches_all && symbol->linkage >= PW_C_INTERNAL))
      reach(self, unit, i);
  }
}

/* How likely the unit is to be built into one program with the other. */
static size_t closeness(const pw_c_unit *unit, const pw_c_unit *other) {
  const char *left = unit->path, *right = other->path;
  size_t folders = 1;
  for (; *left && *left == *right; left++, right++) folders += *left == '/';
  return unit->symbols.has_main ? 1 : 1 + folders;
}

/* A definition that yields is settled only by a strong one, or once there is seen to be none. */
static bool is_settled(const need *wanted) {
  if (!wanted->definer) return wanted->is_inlined;
  return linkage_of(wanted->definer) != PW_C_YIELDING || wanted->attempt > IN_DEFINERS;
}

/* Takes the optional unit that defines a name, as a linker takes a member of an archive. */
static void take_definer(selector *self, uint32_t number) {
  const need *wanted = need_of(self, number);
  if (is_settled(wanted)) return;
  pw_c_unit *chosen = NULL;
  size_t best = 0, rivals = 0;
  for (const pw_c_definition *at = self->archive->definitions.items[number]; at; at = at->next) {
    if (wanted->definer && linkage_of(at) != PW_C_STRONG) continue;
    size_t score = closeness(at->unit, wanted->asker);
    rivals += linkage_of(at) != PW_C_SHARED;
    if (score > best) chosen = at->unit;
    best = PW_MAX(best, score);
  }
  if (!chosen) return;
  if (rivals > 1)
    pw_ledger_assume(self->request->ledger, "%zu files define %s, and the one in %s is meant",
                     rivals, name_of(self, number), chosen->path);
  take(self, chosen);
}

/* ---- C99 inline functions ---- */

static bool awaits_inline(selector *self, const pw_c_unit *unit, uint32_t symbol) {
  if (unit->symbols.symbols[symbol].linkage != PW_C_DECLARED ||
      !unit->symbols.symbols[symbol].is_function || !is_reached(self, unit, symbol))
    return false;
  const need *wanted = need_of(self, number_of(self, unit, symbol));
  return wanted->attempt == IN_INLINE_FUNCTIONS && !is_settled(wanted);
}

static void ask_for_inline_functions(selector *self) {
  for (size_t k = 0; k < self->taken->count; k++) {
    pw_c_unit *unit = self->taken->items[k];
    for (uint32_t i = 0; !unit->inlined && i < unit->symbols.count; i++)
      if (awaits_inline(self, unit, i)) pw_c_archive_ask_inlined(self->archive, unit);
  }
}

static void take_inline_functions(selector *self) {
  for (size_t k = 0; k < self->taken->count; k++) {
    pw_c_unit *unit = self->taken->items[k], *inlined = unit->inlined;
    for (uint32_t i = 0; inlined && i < inlined->symbols.count; i++) {
      if (inlined->symbols.symbols[i].linkage <= PW_C_INTERNAL) continue;
      need *wanted = need_of(self, number_of(self, inlined, i));
      if (!wanted->asker || wanted->definer || wanted->attempt != IN_INLINE_FUNCTIONS) continue;
      wanted->is_inlined = unit->links_inlined = true;
      reach(self, inlined, i);
    }
  }
}

/* ---- Looking for names ---- */

/* Asks for the files of the name's next attempt. False if it has no more attempts. */
static bool ask_for_files(selector *self, uint32_t number, bool can_try_all) {
  const need *wanted = need_of(self, number);
  const char *name = name_of(self, number);
  if (wanted->attempt == IN_DEFINERS) {
    pw_c_archive_ask_for(self->archive, name, PW_C_DEFINITION, SIZE_MAX);
    return true;
  }
  if (!wanted->is_essential || pw_c_is_primitive(name) || pw_c_ir_find_global(self->libc, name) ||
      !strcmp(name, "main") || !strncmp(name, "LLVMFuzzer", strlen("LLVMFuzzer")))
    return false;
  if (wanted->attempt == IN_INLINE_FUNCTIONS) return true;
  bool is_early = wanted->attempt < IN_INLINE_FUNCTIONS;
  size_t most = (size_t)1 << wanted->attempt;
  if (pw_c_system_library_of(name))
    return pw_c_archive_ask_for(self->archive, name, PW_C_LIKENESS, most) || is_early;
  return pw_c_archive_ask_for(self->archive, name, PW_C_MENTION, most) || is_early ||
         pw_c_archive_ask_for(self->archive, name, PW_C_MACROS, most) ||
         (can_try_all && pw_c_archive_ask_for(self->archive, name, PW_C_NO_EVIDENCE, most));
}

/* Drops the names that are settled, and gives the earliest attempt of the rest. */
static unsigned drop_settled(selector *self) {
  unsigned earliest = NOWHERE;
  size_t count = 0;
  for (size_t i = 0; i < self->open.count; i++) {
    const need *wanted = need_of(self, self->open.items[i]);
    if (is_settled(wanted) || wanted->attempt == NOWHERE) continue;
    self->open.items[count++] = self->open.items[i];
    earliest = PW_MIN(earliest, wanted->attempt);
  }
  self->open.count = count;
  return earliest;
}

/* All the names that have come least far make one attempt, whose files are compiled together. */
static bool make_attempt(selector *self, unsigned attempt) {
  size_t unread = 0;
  for (size_t i = 0; i < self->archive->units->count; i++)
    unread += !self->archive->units->items[i].is_compiled;
  bool can_try_all = unread <= PW_TUNED(c_blind_files);
  for (size_t i = 0; i < self->open.count; i++) {
    uint32_t number = self->open.items[i];
    if (need_of(self, number)->attempt == attempt && !ask_for_files(self, number, can_try_all))
      need_of(self, number)->attempt = NOWHERE;
  }
  if (attempt == IN_INLINE_FUNCTIONS) ask_for_inline_functions(self);
  if (!pw_c_archive_load(self->archive)) return false;
  if (attempt == IN_INLINE_FUNCTIONS) take_inline_functions(self);
  for (size_t i = 0; i < self->open.count; i++) {
    take_definer(self, self->open.items[i]);
    need *wanted = need_of(self, self->open.items[i]);
    wanted->attempt += wanted->attempt == attempt;
  }
  return !self->failed && pw_c_has_time(&self->request->budget, self->archive->error);
}

static bool take_needed(selector *self) {
  for (;;) {
    follow(self);
    unsigned attempt = drop_settled(self);
    if (attempt == NOWHERE) return !self->failed;
    if (!make_attempt(self, attempt)) return false;
  }
}

/* A real linker takes a file for any reference to it, and the file's constructors then run. No
 * text shows which C++ files have any. */
static bool may_lack_constructors(const selector *self) {
  const pw_c_units *units = self->archive->units;
  for (const pw_c_unit *unit = units->items; unit < units->items + units->count; unit++)
    if (unit->is_linked ? units->count > self->request->file_count && pw_c_is_cxx(unit->path)
                        : unit->symbols.has_constructors && !unit->symbols.has_main)
      return true;
  return false;
}

static bool take_all_referred_to(selector *self) {
  self->reaches_all = true;
  for (size_t k = 0; k < self->taken->count; k++) {
    pw_c_unit *unit = self->taken->items[k];
    for (uint32_t i = 0; i < unit->symbols.count; i++)
      if (unit->symbols.symbols[i].linkage >= PW_C_INTERNAL) reach(self, unit, i);
  }
  return take_needed(self);
}

bool pw_c_select(pw_c_archive *archive, const pw_c_callee *callee, LLVMModuleRef libc,
                 pw_c_unit_list *taken) {
  selector self = {archive, archive->compiler->request, libc, taken, .failed = false};
  pw_c_units *units = archive->units;
  for (pw_c_unit *unit = units->items; unit < units->items + units->count; unit++) {
    unit->is_linked = unit->links_inlined = false;
    unit->hidden.count = 0;
  }
  for (size_t i = 0; i < self.request->file_count; i++) take(&self, &units->items[i]);
  take(&self, callee->unit);
  reach(&self, callee->home, callee->symbol);
  if (callee->home != callee->unit)
    need_of(&self, number_of(&self, callee->home, callee->symbol))->is_inlined =
        callee->unit->links_inlined = true;
  const pw_c_words *wanted = &archive->compiler->wanted;
  for (size_t i = 0; i < wanted->count; i++)
    if (strcmp(wanted->items[i], callee->name) != 0)
      want(&self, pw_c_archive_number(archive, wanted->items[i]), callee->unit, false);
  bool ok = take_needed(&self) && (!may_lack_constructors(&self) || take_all_referred_to(&self));
  PW_RELEASE(self.needs);
  PW_RELEASE(self.open);
  PW_RELEASE(self.visits);
  pw_map_free(&self.reached);
  return ok;
}
