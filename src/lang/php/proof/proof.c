#include "lang/php/proof/proof.h"

#include "lang/php/builtin/support/names.h"
#include "lang/php/project/open.h"
#include "lang/php/proof/hazard.h"
#include "lang/php/proof/unprintable.h"
#include "lang/php/proof/word.h"

#include <string.h>

typedef struct declared {
  const pw_php_ast *node; /* a named FUNCTION */
  uint32_t file;
  bool is_live;
} declared;

typedef struct prover {
  const pw_php_analysis *analysis;
  pw_php_proof *proof;
  pw_names functions, classes, mentioned, said;
  PW_VECTOR(declared) declarations;
  pw_php_hazard_kind worst; /* in the code that ran, or that the run met */
  bool are_names_open;
} prover;

static const pw_php_file *parsed_file(const prover *self, uint32_t index) {
  const pw_php_file *file = self->analysis->files.items[index].file;
  return file && !file->error ? file : NULL;
}

static void add_unseen(prover *self, pw_php_hazard hazard, uint32_t file, uint32_t line) {
  self->worst = PW_MAX(self->worst, hazard.kind);
  size_t known = self->said.count;
  if (pw_names_intern(&self->said, hazard.text, strlen(hazard.text)) == known)
    PW_PUSH(self->proof->unseen, (pw_php_note){PW_PAGE_LOSS_DOUBT, file, line, hazard.text});
}

static void add_whole(prover *self, bool holds, pw_php_hazard_kind kind, const char *text) {
  if (holds) add_unseen(self, (pw_php_hazard){kind, text}, PW_PAGE_NOWHERE, 0);
}

/* ---- What the run left out ---- */

static bool is_included(const prover *self, uint32_t file) {
  return file < self->analysis->files.count &&
         self->analysis->files.items[file].evidence.is_fragment;
}

static void weigh_notes(prover *self) {
  static const pw_php_hazard losses[] = {
      [PW_PAGE_LOSS_UNRESOLVED_INCLUDE] = {PW_PHP_HAZARD_CALL, "an include that was not found"},
      [PW_PAGE_LOSS_UNDEFINED] = {PW_PHP_HAZARD_CALL,
                                  "a function or class that is defined nowhere"},
      [PW_PAGE_LOSS_UNKNOWN_CALLBACK] = {PW_PHP_HAZARD_CALL, "a call whose name is not known"},
      [PW_PAGE_LOSS_SKIPPED] = {PW_PHP_HAZARD_BRANCH, "a costly call that was skipped"},
      [PW_PAGE_LOSS_DOUBT] = {0}};
  for (size_t i = 0; i < self->analysis->notes.count; i++) {
    const pw_php_note *note = &self->analysis->notes.items[i];
    pw_php_hazard hazard = losses[note->kind];
    if (!hazard.text) hazard = (pw_php_hazard){PW_PHP_HAZARD_BRANCH, note->text};
    if (strcmp(note->text, PW_PHP_UNSET_VARIABLE) != 0 || !is_included(self, note->file))
      add_unseen(self, hazard, note->file, note->line);
  }
}

static void weigh_entries(prover *self) {
  for (size_t i = 0; i < self->analysis->entries.count; i++) {
    const pw_page_entry *entry = &self->analysis->entries.items[i];
    if (entry->state != PW_PAGE_ENTRY_DONE)
      add_unseen(
          self, (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "an entry point that was not run to its end"},
          entry->file, 1);
    else if (entry->stop.place.file && !is_included(self, entry->file))
      add_unseen(self,
                 (pw_php_hazard){PW_PHP_HAZARD_BRANCH,
                                 "an entry point that always ends early, as if it were not set up"},
                 entry->file, 1);
  }
}

static void weigh_code(prover *self, uint32_t file, const pw_php_ast *node) {
  if (!node) return;
  bool is_function = node->kind == PW_PHP_AST_FUNCTION || node->kind == PW_PHP_AST_CLOSURE;
  if (is_function && !self->analysis->files.items[file].evidence.functions[node->id]) return;
  pw_php_hazard hazard = pw_php_hazard_of(node, &self->classes);
  if (hazard.kind) add_unseen(self, hazard, file, node->line);
  for (uint32_t i = 0; i < node->count; i++) weigh_code(self, file, node->children[i]);
}

/* ---- The proof from names ---- */

/* The methods that PHP calls by itself. */
static const char implicit[] = "__* current key next rewind valid count offset* getiterator "
                               "jsonserialize serialize unserialize seek";

static void read_code(prover *self, uint32_t file, const pw_php_ast *node) {
  if (!node || self->are_names_open) return;
  self->are_names_open = pw_php_calls_any_name(node) ||
                         pw_php_hazard_of(node, &self->classes).kind == PW_PHP_HAZARD_CALL;
  if (node->kind == PW_PHP_AST_NAME || node->kind == PW_PHP_AST_STRING ||
      node->kind == PW_PHP_AST_TRAIT_RULE)
    pw_php_add_word(&self->mentioned, node->text);
  /* Before PHP 8, a method with the name of its class is the constructor. */
  if (node->kind == PW_PHP_AST_CLASS && node->text.bytes)
    pw_php_add_word(&self->mentioned, node->text);
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *child = node->children[i];
    if (child && child->kind == PW_PHP_AST_FUNCTION && node->kind == PW_PHP_AST_LIST)
      PW_PUSH(self->declarations, (declared){child, file, false});
    else
      read_code(self, file, child);
  }
}

static bool may_be_called(const prover *self, pw_php_text name) {
  pw_php_word word = pw_php_word_of(name);
  bool is_hook = !strcmp(word.bytes, "get") || !strcmp(word.bytes, "set");
  return is_hook || pw_php_has_word(&self->mentioned, name) || pw_php_listed(implicit, word.bytes);
}

static void mark_never_named(const prover *self, const declared *function) {
  const pw_php_tree *tree = &parsed_file(self, function->file)->tree;
  for (size_t i = 0; i < tree->literals.count; i++) {
    const pw_php_literal *literal = &tree->literals.items[i];
    if (literal->start >= function->node->start && literal->end <= function->node->end)
      self->proof->marks[function->file][i] |= PW_PHP_NEVER_NAMED;
  }
}

/* The top level of every file is live, and so is each function that live code names. */
static void prove_from_names(prover *self) {
  for (uint32_t i = 0; i < self->analysis->files.count; i++)
    read_code(self, i, parsed_file(self, i)->tree.root);
  for (bool is_growing = true; is_growing && !self->are_names_open;) {
    is_growing = false;
    for (size_t i = 0; i < self->declarations.count; i++) {
      declared function = self->declarations.items[i];
      if (function.is_live || !may_be_called(self, function.node->text)) continue;
      is_growing = self->declarations.items[i].is_live = true;
      read_code(self, function.file, function.node);
    }
  }
  for (size_t i = 0; i < self->declarations.count && !self->are_names_open; i++)
    if (!self->declarations.items[i].is_live) mark_never_named(self, &self->declarations.items[i]);
}

static void list_declarations(prover *self, const pw_php_tree *tree) {
  for (size_t i = 0; i < tree->declarations.count; i++) {
    const pw_php_ast *node = tree->declarations.items[i];
    pw_php_add_word(node->kind == PW_PHP_AST_CLASS ? &self->classes : &self->functions, node->text);
  }
}

void pw_php_prove(pw_php_program *program, const pw_php_analysis *analysis, const char *hidden,
                  pw_php_proof *proof) {
  prover self = {analysis, .proof = proof};
  uint32_t count = (uint32_t)analysis->files.count;
  bool has_unparsed = false;
  for (uint32_t i = 0; i < count; i++) {
    has_unparsed |= !parsed_file(&self, i);
    if (parsed_file(&self, i)) list_declarations(&self, &parsed_file(&self, i)->tree);
  }
  add_whole(&self, hidden, PW_PHP_HAZARD_CALL, hidden);
  add_whole(&self, has_unparsed, PW_PHP_HAZARD_CALL, "a file that was not parsed");
  add_whole(&self, analysis->limit, PW_PHP_HAZARD_BRANCH, "what was left when a limit was reached");
  weigh_notes(&self);
  add_whole(&self, pw_php_program_libraries(program)->count || pw_php_program_name(program, count),
            PW_PHP_HAZARD_CALL, "libraries, or other files that are not counted");
  weigh_entries(&self);
  proof->marks = pw_arena_new(&proof->arena, count + 1, sizeof *proof->marks);
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_file *file = parsed_file(&self, i);
    if (!file) continue;
    proof->marks[i] = pw_arena_new(&proof->arena, file->tree.literals.count + 1, 1);
    pw_php_mark_unprintable(&file->tree, &self.functions, proof->marks[i]);
    /* Once nothing more can be proved, further hazards would only lengthen the list. */
    if (analysis->files.items[i].evidence.is_included && self.worst < PW_PHP_HAZARD_CALL)
      weigh_code(&self, i, file->tree.root);
  }
  if (self.worst < PW_PHP_HAZARD_CALL) prove_from_names(&self);
  proof->proves_unreached = self.worst <= PW_PHP_HAZARD_LEAK;
  proof->proves_discarded = self.worst == PW_PHP_HAZARD_NONE;
  pw_names_free(&self.functions);
  pw_names_free(&self.classes);
  pw_names_free(&self.mentioned);
  pw_names_free(&self.said);
  PW_RELEASE(self.declarations);
}

void pw_php_proof_free(pw_php_proof *proof) {
  PW_RELEASE(proof->unseen);
  pw_arena_free(&proof->arena);
}
