#include "lang/php/proof/proof.h"

#include "lang/php/builtin/support/names.h"
#include "lang/php/project/open.h"
#include "lang/php/proof/hazard.h"
#include "lang/php/proof/unnamed.h"
#include "lang/php/proof/unprintable.h"
#include "lang/php/proof/word.h"

#include <string.h>

enum { LONGEST_SETTINGS = 1 << 20 };

typedef struct prover {
  const pw_php_analysis *analysis;
  pw_php_proof *proof;
  pw_php_own_names own;
  pw_names said;
  pw_php_hazard_kind worst; /* in the code that ran, or that the run met */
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
    if (note->kind == PW_PAGE_LOSS_DOUBT && note->text[0] == PW_PHP_CALLED_BACK)
      hazard = pw_php_hazard_of_builtin(note->text + 1);
    if (hazard.kind &&
        (strcmp(note->text, PW_PHP_UNSET_VARIABLE) != 0 || !is_included(self, note->file)))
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
  pw_php_hazard hazard = pw_php_hazard_of(node, &self->own);
  if (hazard.kind) add_unseen(self, hazard, file, node->line);
  for (uint32_t i = 0; i < node->count; i++) weigh_code(self, file, node->children[i]);
}

/* A server may run files that are not counted: by their endings, or because its settings say so. */
static void weigh_other_files(prover *self, pw_php_program *program) {
  size_t count;
  const char *const *paths = pw_php_program_other_paths(program, &count);
  for (size_t i = 0; i < count; i++) {
    const char *name = strrchr(paths[i], '/') + 1, *ending = strrchr(name, '.');
    add_whole(self, ending && pw_php_listed(".php3 .php4 .php5 .php7 .php8 .pht .phar", ending),
              PW_PHP_HAZARD_CALL, "PHP files with other endings, which are not counted");
    if (!pw_php_listed(".htaccess .user.ini php.ini", name)) continue;
    pw_text settings = {0};
    bool is_read = pw_php_program_read(program, paths[i], LONGEST_SETTINGS, &settings);
    const char *text = pw_text_string(&settings);
    add_whole(self,
              !is_read || strstr(text, "pend_file") || strstr(text, "-php") ||
                  strstr(text, "_handler") || strstr(text, "_callback"),
              PW_PHP_HAZARD_CALL, "settings of the server that may run other code");
    pw_text_free(&settings);
  }
}

/* Adds the names that `const` and define() give. */
static void list_constants(prover *self, const pw_php_ast *node) {
  if (!node || node->kind == PW_PHP_AST_CLASS) return;
  if (node->kind == PW_PHP_AST_DEFINE) pw_php_add_word(&self->own.constants, node->text);
  if (node->kind == PW_PHP_AST_CALL && node->children[0]->kind == PW_PHP_AST_NAME &&
      !strcmp(pw_php_word_of(node->children[0]->text).bytes, "define") && node->children[1] &&
      node->children[1]->count) {
    const pw_php_ast *name = node->children[1]->children[0]->children[0];
    if (name->kind == PW_PHP_AST_STRING) pw_php_add_word(&self->own.constants, name->text);
  }
  for (uint32_t i = 0; i < node->count; i++) list_constants(self, node->children[i]);
}

static void list_declarations(prover *self, const pw_php_tree *tree) {
  for (size_t i = 0; i < tree->declarations.count; i++) {
    const pw_php_ast *node = tree->declarations.items[i];
    pw_php_add_word(node->kind == PW_PHP_AST_CLASS ? &self->own.classes : &self->own.functions,
                    node->text);
  }
  list_constants(self, tree->root);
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
  weigh_other_files(&self, program);
  weigh_entries(&self);
  proof->marks = pw_arena_new(&proof->arena, count + 1, sizeof *proof->marks);
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_file *file = parsed_file(&self, i);
    if (!file) continue;
    proof->marks[i] = pw_arena_new(&proof->arena, file->tree.literals.count + 1, 1);
    pw_php_mark_unprintable(&file->tree, &self.own.functions, proof->marks[i]);
    /* Once nothing more can be proved, further hazards would only lengthen the list. */
    if (analysis->files.items[i].evidence.is_included && self.worst < PW_PHP_HAZARD_CALL)
      weigh_code(&self, i, file->tree.root);
  }
  if (self.worst < PW_PHP_HAZARD_CALL)
    pw_php_mark_unnamed(analysis, &self.own, proof->marks, PW_PHP_NEVER_NAMED);
  proof->proves_unreached = self.worst <= PW_PHP_HAZARD_LEAK;
  proof->proves_discarded = self.worst == PW_PHP_HAZARD_NONE;
  pw_names_free(&self.own.functions);
  pw_names_free(&self.own.classes);
  pw_names_free(&self.own.constants);
  pw_names_free(&self.said);
}

void pw_php_proof_free(pw_php_proof *proof) {
  PW_RELEASE(proof->unseen);
  pw_arena_free(&proof->arena);
}
