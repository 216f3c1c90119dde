/* Includes and eval. */
#include "lang/php/run/bootstrap.h"
#include "lang/php/run/evaluate.h"

#include <fnmatch.h>

enum { MAX_FITTING = 80, MAX_SELF_INCLUDES = 2 };

const char *pw_php_absolute_path(pw_php *php, const char *path) {
  if (path[0] == '/') return path;
  pw_php_note_relative(php, path);
  pw_php_value folder = pw_php_refine(php, pw_php_get(php, &php->world->folder));
  while (folder->kind == PW_PAGE_CHOICE) folder = folder->choice.then;
  if (!pw_php_is_text(folder))
    folder = pw_php_c_string(php, pw_php_program_deployment(php->program)->root);
  return pw_php_bytes(php, pw_php_concat(php, folder,
                                         pw_php_concat(php, pw_php_c_string(php, "/"),
                                                       pw_php_c_string(php, path))))
      .bytes;
}

void pw_php_enter_file(pw_php *php, pw_php_frame *frame, pw_php_unit *unit) {
  *frame = php->frame ? *php->frame : (pw_php_frame){0};
  frame->caller = php->frame;
  frame->unit = unit;
  frame->seen = pw_php_seen_in(php, unit);
  frame->scope = &unit->tree->scope;
  frame->locals = NULL;
  frame->activation = NULL;
  frame->bound = pw_php_allocate(php, (frame->scope->variable_count + 1) * sizeof *frame->bound);
  unit->evidence.is_included = true;
  php->frame = frame;
}

void pw_php_hoist(pw_php *php) {
  const pw_php_ast *root = php->frame->unit->tree->root;
  for (uint32_t i = 0; i < root->count; i++) {
    if (root->children[i]->kind == PW_PHP_AST_FUNCTION)
      pw_php_declare_function(php, root->children[i]);
    if (root->children[i]->kind == PW_PHP_AST_CLASS) pw_php_declare_class(php, root->children[i]);
  }
}

static pw_php_value run_unit(pw_php *php, pw_php_unit *unit, pw_php_value result) {
  if (php->depth >= PW_PHP_MAX_DEPTH)
    pw_php_give_up(php, "the rest of the page, after includes that go too deep");
  if (!pw_php_alive(php)) return pw_php_null;
  uint32_t line = php->line;
  pw_php_frame frame;
  pw_php_enter_file(php, &frame, unit);
  frame.returns = pw_php_open(php, PW_PHP_JOIN_RETURN);
  php->depth++;
  pw_php_hoist(php);
  pw_php_execute(php, unit->tree->root);
  php->depth--;
  result = pw_php_close(php, frame.returns, result);
  php->frame = frame.caller;
  php->line = line;
  return result;
}

/* A file of settings often fills an array that its includer has just made. */
static void open_empty_arrays(pw_php *php) {
  const pw_php_frame *frame = php->frame;
  for (uint32_t slot = 0; frame && frame->scope && slot < frame->scope->variable_count; slot++) {
    pw_php_cell *cell = frame->locals ? &frame->locals[slot] : frame->bound[slot];
    if (!cell || pw_php_load(php, cell, NULL) != pw_php_empty_array) continue;
    pw_php_value filled = pw_php_unknown(php, PW_SOURCE_ENVIRONMENT,
                                         "an array that a missing file fills", PW_TYPE_ARRAY);
    pw_php_change_place(php, &(pw_php_place){.cell = cell}, PW_PHP_CHANGE_ASSIGN,
                        pw_php_to_array(php, filled));
  }
}

static pw_php_value include_unresolved(pw_php *php, pw_php_value path) {
  if (!pw_php_alive(php)) return pw_php_null;
  pw_php_add_note(php, PW_NOTE_UNRESOLVED_INCLUDE, pw_php_pattern(php, path));
  php->world->has_foreign_constants = true;
  pw_php_open_scope(php);
  open_empty_arrays(php);
  return pw_php_unknown(php, PW_SOURCE_FILE, "include", PW_TYPE_ANY);
}

pw_php_value pw_php_include_file(pw_php *php, const pw_php_file *file) {
  /* The unit is also the evidence that a file which does not parse was wanted. */
  pw_php_unit *unit = pw_php_unit_of(php, file);
  if (file->error) return include_unresolved(php, pw_php_c_string(php, file->path));
  unit->evidence.is_fragment = true;
  pw_php_value result = pw_php_replay_bootstrap(php, file);
  if (result) return result;
  unsigned running = 0;
  for (const pw_php_frame *frame = php->frame; frame; frame = frame->caller)
    running += frame->unit == unit && frame->bound;
  if (running >= MAX_SELF_INCLUDES) {
    pw_php_add_note(php, PW_NOTE_WIDENED, "a file that includes itself");
    pw_php_print_unknown(php, pw_php_null);
    return pw_php_unknown(php, PW_SOURCE_WIDENED, "include", PW_TYPE_ANY);
  }
  pw_php_set(php, pw_php_named(php, pw_php_symbol_of(php, file->path), PW_PHP_SPACE_INCLUDED),
             pw_php_true);
  size_t leads = php->leads ? pw_php_note_lead(php, file) : 0;
  result = run_unit(php, unit, pw_php_int(php, 1));
  if (php->leads && !php->is_cut) pw_php_drop_leads(php->leads, leads);
  return result;
}

static pw_php_value include_found(pw_php *php, const pw_php_file *file, const pw_php_ast *node) {
  if (!(node->flags & PW_PHP_AST_ONCE)) return pw_php_include_file(php, file);
  pw_php_value included =
      pw_php_get(php, pw_php_named(php, pw_php_symbol_of(php, file->path), PW_PHP_SPACE_INCLUDED));
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, pw_php_is_absent(php, included)))
    pw_php_leave(php, branch, pw_php_include_file(php, file));
  return pw_php_close(php, branch, pw_php_true);
}

static const char *joined_path(pw_php *php, const char *folder, size_t size, const char *path) {
  char *joined = pw_php_allocate(php, size + strlen(path) + 2);
  memcpy(joined, folder, size);
  joined[size] = '/';
  memcpy(joined + size + 1, path, strlen(path) + 1);
  return pw_php_absolute_path(php, joined);
}

/* The include path, with * for what is not known of it. */
static const char *known_folders(pw_php *php) {
  pw_php_value folders = pw_php_refine(php, pw_php_get(php, &php->world->include_path));
  while (folders->kind == PW_PAGE_CHOICE) folders = folders->choice.then;
  return pw_php_is_text(folders) ? pw_php_bytes(php, folders).bytes : pw_php_pattern(php, folders);
}

/* The places where PHP looks for a path, in order. Returns how many. */
static size_t places_for(pw_php *php, const char *path, const char **places, size_t room) {
  size_t count = 0;
  bool is_searched = path[0] != '/' && strncmp(path, "./", 2) != 0 && strncmp(path, "../", 3) != 0;
  const char *folders = is_searched ? known_folders(php) : NULL;
  while (folders && *folders && count + 2 < room) {
    size_t size = strcspn(folders, ":");
    if (size && !memchr(folders, '*', size))
      places[count++] = joined_path(php, folders, size, path);
    folders += size + (folders[size] == ':');
  }
  const pw_php_file *file = php->frame->unit->file;
  if (is_searched && file)
    places[count++] =
        joined_path(php, file->path, (size_t)(strrchr(file->path, '/') - file->path), path);
  places[count++] = pw_php_absolute_path(php, path);
  return count;
}

/* Without "." and "..", as the program's paths are, and with only * special. */
static const char *normal_pattern(pw_php *php, const char *path) {
  char *normal = pw_php_allocate(php, 2 * strlen(path) + 2), *end = normal;
  while (*path) {
    size_t size = strcspn(path, "/");
    if (size == 2 && !strncmp(path, "..", 2)) {
      while (end > normal && *--end != '/') continue;
    } else if (size && (size > 1 || path[0] != '.')) {
      if (end > normal || path[0] != '*') *end++ = '/';
      for (size_t i = 0; i < size; i++) {
        if (strchr("?[\\", path[i])) *end++ = '\\';
        *end++ = path[i];
      }
    }
    path += size + (path[size] == '/');
  }
  *end = '\0';
  return normal;
}

typedef struct fitting {
  const char *paths[MAX_FITTING + 1];
  size_t count;
  bool is_complete; /* no other file can fit */
  bool is_verbatim; /* a path that fits is the very string */
} fitting;

static void match_paths(pw_php *php, const char *pattern, int flags, fitting *found) {
  size_t count, fixed = strcspn(pattern, "*\\");
  const char *const *paths = pw_php_program_paths(php->program, &count);
  found->count = 0;
  pw_php_spend(php, count / 4);
  for (size_t i = 0; i < count && found->count <= MAX_FITTING; i++)
    if (!strncmp(pattern, paths[i], fixed) && !fnmatch(pattern, paths[i], flags))
      found->paths[found->count++] = paths[i];
}

/* The PHP files that a partly unknown path fits. One that says no more than its extension fits
 * none. */
static const fitting *fit(pw_php *php, pw_php_value path) {
  const char *pattern = pw_php_pattern(php, path), *places[16] = {pattern};
  size_t count = pattern[0] == '*' ? 1 : places_for(php, pattern, places, PW_COUNT(places));
  uint64_t key = pw_hash_mix(pw_hash_bytes(places[0], strlen(places[0])),
                             (uintptr_t)php->frame->unit * (count > 1));
  fitting *found = pw_php_table_get(&php->world->derived, key);
  if (found) return found;
  pw_php_remember(php, &php->world->derived, key, found = pw_php_allocate(php, sizeof *found));
  const char *tail = strrchr(pattern, '*');
  if (!tail || (pattern[0] == '*' && strcspn(pattern + strspn(pattern, "*/"), "*.") < 3))
    return found;
  for (size_t i = 0; i < count && !found->count; i++) {
    const char *normal = normal_pattern(php, places[i]);
    match_paths(php, normal, 0, found);
    if (found->count > MAX_FITTING) found->count = 0;
    found->is_verbatim = !strcmp(normal, pattern);
    found->is_complete = found->count && normal[0] == '/' && pw_text_ends_with(tail, ".php");
  }
  return found;
}

static pw_php_condition is_file(pw_php *php, pw_php_value path, const fitting *found,
                                size_t index) {
  pw_php_value name = pw_php_c_string(php, found->paths[index]);
  if (found->is_verbatim) return pw_php_atom(php, PW_TEST_IDENTICAL, path, name, 0);
  return pw_php_truth(
      php, pw_php_derive(php, "is the file", (pw_php_value[]){path, name}, 2, PW_TYPE_BOOL, NULL));
}

static pw_php_value exists_leaf(pw_php *php, pw_php_value path, void *context) {
  (void)context;
  pw_php_text text = pw_php_bytes(php, path);
  if (text.bytes) {
    if (!text.size || strlen(text.bytes) < text.size) return pw_php_false;
    pw_php_presence presence =
        pw_php_program_probe(php->program, pw_php_absolute_path(php, text.bytes));
    if (presence != PW_PHP_OUTSIDE) return pw_php_bool(presence != PW_PHP_MISSING);
  }
  return pw_php_derive(php, "file_exists", &path, 1, PW_TYPE_BOOL, NULL);
}

pw_php_condition pw_php_file_exists(pw_php *php, pw_php_value path) {
  return pw_php_truth(php, pw_php_map_choice(php, pw_php_to_string(php, path), exists_leaf, NULL));
}

static pw_php_value include_fitting(pw_php *php, pw_php_value path, const pw_php_ast *node) {
  const fitting *found = fit(php, path);
  bool is_one_of_them = found->is_complete && pw_php_file_exists(php, path) == pw_php_always;
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  for (size_t i = 0; i < found->count; i++) {
    const pw_php_file *file = pw_php_program_load(php->program, found->paths[i]);
    if (file &&
        pw_php_enter(php, branch,
                     is_one_of_them && i + 1 == found->count ? pw_php_always
                                                             : is_file(php, path, found, i)))
      pw_php_leave(php, branch, include_found(php, file, node));
  }
  if (pw_php_enter(php, branch, pw_php_always))
    pw_php_leave(php, branch, found->is_complete ? pw_php_false : include_unresolved(php, path));
  return pw_php_close(php, branch, NULL);
}

static pw_php_value include_leaf(pw_php *php, pw_php_value path, void *context) {
  const pw_php_ast *node = context;
  pw_php_text text = pw_php_bytes(php, path);
  const char *places[16];
  size_t count = text.size ? places_for(php, text.bytes, places, PW_COUNT(places)) : 0;
  for (size_t i = 0; i < count; i++) {
    const pw_php_file *file = pw_php_program_load(php->program, places[i]);
    if (file) return include_found(php, file, node);
  }
  /* PHP stops if a required file is not there. */
  if (node->flags & PW_PHP_AST_REQUIRED && pw_php_file_exists(php, path) != pw_php_always) {
    pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter(php, branch, pw_php_maybe)) {
      pw_php_end_page(php);
      pw_php_leave(php, branch, NULL);
    }
    pw_php_close(php, branch, NULL);
  }
  return text.bytes ? include_unresolved(php, path) : include_fitting(php, path, node);
}

pw_php_value pw_php_evaluate_include(pw_php *php, const pw_php_ast *node) {
  pw_php_value path = pw_php_to_string(php, pw_php_value_of(php, node->children[0]));
  return pw_php_alive(php) ? pw_php_split(php, path, include_leaf, (void *)node) : pw_php_null;
}

static pw_php_value eval_leaf(pw_php *php, pw_php_value code, void *context) {
  (void)context;
  pw_php_text text = pw_php_bytes(php, code);
  pw_php_unit *unit = text.bytes ? pw_php_unit_from(php, text.bytes, text.size) : NULL;
  pw_php_lose(php, code, "eval");
  if (unit) return run_unit(php, unit, pw_php_null);
  pw_php_add_note(php, PW_NOTE_WIDENED, "eval of code that is not known");
  pw_php_print_unknown(php, code);
  pw_php_open_scope(php);
  return pw_php_any_of(php, code, PW_TYPE_ANY);
}

pw_php_value pw_php_eval(pw_php *php, pw_php_value code) {
  return pw_php_split(php, pw_php_to_string(php, code), eval_leaf, NULL);
}
