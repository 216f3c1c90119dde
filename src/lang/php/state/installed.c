#include "lang/php/state/installed.h"

#include "base/tunables.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/function.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/project/open.h"
#include "lang/php/project/written.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* A sample's name has one of these at its end, or before an ending such as .php or .inc.php. */
static const char *const sample_words[] = {"dist", "sample", "example", "default", "template"};

static bool is_file(pw_php *php, const char *path) {
  return pw_php_program_probe(php->program, path) == PW_PHP_IS_FILE;
}

/* It lasts as long as the worker. NULL if there is none. */
static const char *sample_of(pw_php *php, const char *path) {
  const char *base = strrchr(path, '/') + 1;
  const char *first = strchr(base + (*base == '.'), '.'), *last = strrchr(base, '.');
  const char *const places[] = {base + strlen(base), first ? last : NULL, first};
  for (size_t i = 0; *base && i < PW_COUNT(places) * PW_COUNT(sample_words); i++) {
    const char *place = places[i / PW_COUNT(sample_words)];
    for (const char *joint = ".-_"; place && *joint; joint++) {
      char sample[PATH_MAX];
      int size = snprintf(sample, sizeof sample, "%.*s%c%s%s", (int)(place - path), path, *joint,
                          sample_words[i % PW_COUNT(sample_words)], place);
      if (size < (int)sizeof sample && is_file(php, sample))
        return pw_php_symbol_of(php, sample)->name;
    }
  }
  return NULL;
}

static uint64_t key_of(pw_php *php, const char *path) {
  return pw_php_key(pw_php_symbol_of(php, path), '?');
}

static void assume(pw_php *php, const char *path, const char *what) {
  char sentence[PATH_MAX];
  snprintf(sentence, sizeof sentence, "%s is missing, but %s",
           pw_php_program_relative(php->program, path), what);
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, sentence);
}

static bool is_asked_by_application(const pw_php *php) {
  const pw_php_frame *frame = php->frame;
  while (frame && !frame->unit->file) frame = frame->caller;
  return !php->stack.loading.count && frame && !frame->unit->file->is_library;
}

static bool tests_writing(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (tests_writing(node->children[i])) return true;
  const char *name = !node || node->kind != PW_PHP_AST_NAME ? ""
                     : node->other                          ? node->other
                                                            : node->text.bytes;
  return !strcasecmp(name, "is_writable") || !strcasecmp(name, "is_writeable");
}

/* A function that asks whether it can write to a folder expects the installation to have made it.
 */
static bool is_data_folder(const pw_php *php, const char *base) {
  return (!strchr(base, '.') || !strcmp(base, ".")) && php->frame->locals &&
         tests_writing(php->frame->function->node);
}

bool pw_php_may_exist(pw_php *php, const char *path) {
  if (!PW_TUNED(php_missing_files_may_exist) || !is_asked_by_application(php)) return false;
  pw_php_value answer = pw_php_lookup(php, PW_PHP_NAMES, key_of(php, path));
  if (!answer) {
    if (!php->written_names.count) pw_php_list_written(php->program, &php->written_names);
    const char *base = strrchr(path, '/') + 1;
    answer = pw_php_bool(*base &&
                         (pw_names_find(&php->written_names, base, strlen(base)) != PW_NO_NAME ||
                          sample_of(php, path)));
    pw_php_remember(php, PW_PHP_NAMES, key_of(php, path), answer);
  }
  if (answer != pw_php_true && is_data_folder(php, strrchr(path, '/') + 1))
    answer = pw_php_bool(pw_php_let_exist(php, path));
  if (answer == pw_php_true)
    assume(php, path, "may exist once the application is installed");
  else
    php->stack.missed_path = pw_php_symbol_of(php, path)->name;
  return answer == pw_php_true;
}

static bool holds_code(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (holds_code(node->children[i])) return true;
  return node && (node->kind == PW_PHP_AST_INCLUDE || node->kind == PW_PHP_AST_FUNCTION ||
                  node->kind == PW_PHP_AST_CLASS || node->kind == PW_PHP_AST_NEW);
}

const pw_php_file *pw_php_sample_to_run(pw_php *php, const char *path) {
  if (!PW_TUNED(php_missing_files_may_exist) || !is_asked_by_application(php)) return NULL;
  const char *sample = sample_of(php, path);
  const pw_php_file *file = sample ? pw_php_program_load(php->program, sample) : NULL;
  if (!file || file->error || !holds_code(file->tree.root)) return NULL;
  assume(php, path, "is taken to be like the sample beside it");
  return file;
}

static const pw_php_file *find_declaration(pw_php *php, const pw_php_symbol *name) {
  const pw_php_file *found = NULL;
  uint32_t count = pw_php_program_own_count(php->program);
  pw_php_spend(php, count / 4);
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_file *file = pw_php_program_file(php->program, i);
    for (size_t j = 0; !file->error && j < file->tree.declarations.count; j++) {
      const pw_php_ast *node = file->tree.declarations.items[j];
      if (node->kind != PW_PHP_AST_CLASS || node->text.size != name->size ||
          strcasecmp(node->text.bytes, name->name) != 0)
        continue;
      if (found && found != file) return NULL;
      found = file;
    }
  }
  return found;
}

const pw_php_file *pw_php_file_of_class(pw_php *php, const pw_php_symbol *name) {
  uint64_t key = pw_php_key(name, 'f');
  if (!PW_TUNED(php_missing_files_may_exist) || pw_php_lookup(php, PW_PHP_NAMES, key)) return NULL;
  const pw_php_file *file = find_declaration(php, name);
  if (file)
    pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                    "an autoloader that is missing, or whose map is, finds a class in the one file "
                    "that declares it");
  else
    pw_php_remember(php, PW_PHP_NAMES, key, pw_php_false);
  return file;
}

bool pw_php_let_exist(pw_php *php, const char *path) {
  if (pw_php_lookup(php, PW_PHP_NAMES, key_of(php, path)) == pw_php_true) return false;
  pw_php_remember(php, PW_PHP_NAMES, key_of(php, path), pw_php_true);
  return true;
}

pw_php_guard pw_php_open_guard(pw_php *php, pw_php_condition outcome) {
  if (!php->stack.missed_path || outcome->test > PW_TEST_FALSE || !pw_php_alive(php))
    return (pw_php_guard){0};
  pw_php_join_point *trial = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  return (pw_php_guard){trial, php->stack.missed_path, pw_php_effort(php)};
}

bool pw_php_close_guard(pw_php *php, pw_php_guard guard) {
  if (!guard.trial) return false;
  if (php->status != PW_PHP_EXITED || php->limits.is_cut ||
      pw_php_effort(php) - guard.effort > PW_TUNED(php_guard_effort) ||
      !pw_php_let_exist(php, guard.path)) {
    pw_php_close_join(php, guard.trial, NULL);
    return false;
  }
  pw_php_roll_back(php, guard.trial);
  return true;
}
