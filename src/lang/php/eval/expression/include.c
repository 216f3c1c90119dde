#include "lang/php/eval/expression/include.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/program.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/files.h"
#include "lang/php/state/generated.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/state/output.h"
#include "lang/php/state/overlay.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/variable.h"
#include "lang/php/summary/bootstrap.h"
#include "lang/php/summary/prescan.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <assert.h>
#include <string.h>

enum { LONGEST_PATH = 16 }; /* pieces, which bounds a recursion */

static pw_php_value run_unit(pw_php *php, pw_php_unit *unit, pw_php_value result) {
  if (php->stack.depth >= PW_PHP_MAX_DEPTH)
    pw_php_give_up(php, "the rest of the page, after includes that go too deep");
  if (!pw_php_alive(php)) return pw_php_null;
  uint32_t line = php->line;
  pw_php_frame frame;
  pw_php_enter_file(php, &frame, unit);
  frame.returns = pw_php_open_join(php, PW_PHP_JOIN_RETURN);
  php->stack.depth++;

  pw_php_hoist(php);
  pw_php_execute(php, unit->tree->root);
  assert(php->frame == &frame);
  php->stack.depth--;
  result = pw_php_close_join(php, frame.returns, result);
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
    pw_php_assign_cell(php, cell, pw_php_to_array(php, filled));
  }
}

static pw_php_value include_unresolved(pw_php *php, pw_php_value path) {
  if (!pw_php_alive(php)) return pw_php_null;
  const char *shown = pw_php_describe(php, path), *base = strrchr(shown, '/');
  pw_php_add_note(php, PW_PAGE_LOSS_UNRESOLVED_INCLUDE, shown);
  php->world->counts.lost_paths += !pw_php_is_text(path);
  if (strcasestr(base ? base : shown, "autoload") && !pw_php_is_in_library(php))
    php->world->hooks.lacks_autoloader = true;
  if (php->has_defaults) {
    pw_php_add_note(
        php, PW_PAGE_LOSS_ASSUMED,
        "where unknown settings blur a template's compiler, a missing file sets nothing");
    return pw_php_int(php, 1);
  }
  php->world->counts.missing_files++;
  php->world->globals.has_unknown_constants = true;
  pw_php_open_scope(php);
  if (PW_TUNED(php_missing_file_fills_arrays)) open_empty_arrays(php);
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
  if (running >= PW_TUNED(php_self_includes)) {
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a file that includes itself");
    pw_php_print_unknown(php, pw_php_null);
    return pw_php_unknown(php, PW_SOURCE_WIDENED, "include", PW_TYPE_ANY);
  }
  pw_php_set(php, pw_php_named(php, pw_php_symbol_of(php, file->path), PW_PHP_SPACE_INCLUDED),
             pw_php_true);
  size_t outer_includes = php->early_includes ? pw_php_note_early_include(php, file) : 0;
  result = run_unit(php, unit, pw_php_int(php, 1));
  if (php->early_includes && !php->limits.is_cut)
    pw_php_drop_early_includes(php->early_includes, outer_includes);
  return result;
}

/* The condition that the include runs the file at this path. No node stands for an
 * include_once. */
static pw_php_condition is_due(pw_php *php, const char *path, const pw_php_ast *node) {
  if (node && !(node->flags & PW_PHP_AST_ONCE)) return pw_php_always;
  return pw_php_is_absent(
      php, pw_php_get(php, pw_php_named(php, pw_php_symbol_of(php, path), PW_PHP_SPACE_INCLUDED)));
}

static pw_php_value include_found(pw_php *php, const pw_php_file *file, const pw_php_ast *node) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, is_due(php, file->path, node)))
    pw_php_leave_side(php, branch, pw_php_include_file(php, file));
  return pw_php_close_join(php, branch, pw_php_true);
}

void pw_php_include_once(pw_php *php, const pw_php_file *file) { include_found(php, file, NULL); }

/* Runs code from eval, with a NULL path, or from a file that the application has written. */
static pw_php_value run_variant(pw_php *php, pw_php_value code, const char *path) {
  uint64_t generated = php->world->counts.generated;
  pw_php_unit *unit = pw_php_compile(php, code, path);
  /* A library that has built a container starts on the request only now. */
  if (unit && path && !unit->is_template && generated != php->world->counts.generated &&
      !pw_php_has_dispatched(php) && pw_php_is_in_library(php))
    pw_php_renew_share(php);
  if (unit && unit->is_template) pw_php_keep_template(php, unit);
  if (unit) return run_unit(php, unit, path ? pw_php_int(php, 1) : pw_php_null);
  php->world->counts.unknown_code += pw_php_is_in_library(php);
  pw_php_lose(php, code, path ? "include" : "eval");
  pw_php_add_note(php, PW_PAGE_LOSS_WIDENED,
                  path ? "a written file whose code is not known"
                       : "eval of code that is not known");
  pw_php_print_unknown(php, code);
  pw_php_open_scope(php);
  return pw_php_any_of(php, code, PW_TYPE_ANY);
}

/* Code with a few choices in it is run for each way that they can go. */
static pw_php_value run_generated(pw_php *php, pw_php_value code, const char *path,
                                  unsigned splits) {
  pw_php_condition open =
      splits < PW_TUNED(php_code_choices) ? pw_php_open_condition(php, code) : NULL;
  if (!open) return run_variant(php, code, path);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, open))
    pw_php_leave_side(php, branch, run_generated(php, code, path, splits + 1));
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch, run_generated(php, code, path, splits + 1));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_condition is_file(pw_php *php, pw_php_value path, const pw_php_file_matches *found,
                                size_t index) {
  pw_php_value name = pw_php_c_string(php, found->paths[index]);
  if (found->is_verbatim) return pw_php_atom(php, PW_TEST_IDENTICAL, path, name, 0);
  return pw_php_truth(
      php, pw_php_derive(php, "is the file", (pw_php_value[]){path, name}, 2, PW_TYPE_BOOL, NULL));
}

/* Too many files to merge are a dispatch, if the request picks among them. */
static pw_php_value include_one_of_many(pw_php *php, pw_php_value path,
                                        const pw_php_file_matches *found, const pw_php_ast *node) {
  if (!(path->flags & PW_PAGE_TAINTED) || pw_php_is_lost_in_target(php, found->count))
    return include_unresolved(php, path);
  pw_php_target *targets = pw_php_allocate(php, found->count * sizeof *targets);
  for (size_t i = 0; i < found->count; i++)
    targets[i] = (pw_php_target){is_file(php, path, found, i),
                                 pw_hash_bytes(found->paths[i], strlen(found->paths[i]))};
  uint32_t taken = pw_php_choose_target(php, targets, (uint32_t)found->count);
  if (taken == PW_PHP_NO_TARGET && found->is_complete) return pw_php_false;
  const pw_php_file *file =
      taken < found->count ? pw_php_program_load(php->program, found->paths[taken]) : NULL;
  return file ? include_found(php, file, node) : include_unresolved(php, path);
}

static bool runs_code(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (runs_code(node->children[i])) return true;
  return node && ((node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_NEW) ||
                  node->kind == PW_PHP_AST_INCLUDE || node->kind >= PW_PHP_AST_FUNCTION);
}

/* Whether the files only hold data, as those of translations do. Any number of those are merged. */
static bool hold_data(pw_php *php, const pw_php_file_matches *found) {
  for (size_t i = 0; i < found->count; i++) {
    const pw_php_file *file = pw_php_program_load(php->program, found->paths[i]);
    if (!file || file->error || runs_code(file->tree.root)) return false;
  }
  return true;
}

static pw_php_value include_matching(pw_php *php, pw_php_value path, const pw_php_ast *node) {
  const pw_php_file_matches *found = pw_php_matching_files(php, path);
  pw_php_doubt(php, "an include whose path is computed");
  if (found->count > PW_TUNED(php_merged_files) && !hold_data(php, found))
    return include_one_of_many(php, path, found, node);
  bool is_one_of_them = found->is_complete && pw_php_file_exists(php, path) == pw_php_always;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  for (size_t i = 0; i < found->count; i++) {
    const pw_php_file *file = pw_php_program_load(php->program, found->paths[i]);
    if (file &&
        pw_php_enter_side(php, branch,
                          is_one_of_them && i + 1 == found->count ? pw_php_always
                                                                  : is_file(php, path, found, i)))
      pw_php_leave_side(php, branch, include_found(php, file, node));
  }
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch,
                      found->is_complete ? pw_php_false : include_unresolved(php, path));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_value include_from_disk(pw_php *php, pw_php_value path, const pw_php_ast *node) {
  pw_php_text text = pw_php_bytes(php, path);
  const char *locations[16];
  size_t count =
      text.size ? pw_php_search_path(php, text.bytes, locations, PW_COUNT(locations)) : 0;
  for (size_t i = 0; i < count; i++) {
    const pw_php_file *file = pw_php_program_load(php->program, locations[i]);
    if (file) return include_found(php, file, node);
  }
  for (size_t i = 0; i < count; i++) {
    const pw_php_file *sample = pw_php_sample_to_run(php, locations[i]);
    if (sample) return include_found(php, sample, node);
  }
  /* PHP stops if a required file is not there. */
  if (node->flags & PW_PHP_AST_REQUIRED && pw_php_file_exists(php, path) != pw_php_always) {
    pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter_side(php, branch, pw_php_maybe)) {
      pw_php_end_page(php);
      pw_php_leave_side(php, branch, NULL);
    }
    pw_php_close_join(php, branch, NULL);
  }
  return text.bytes ? include_unresolved(php, path) : include_matching(php, path, node);
}

typedef struct inclusion {
  const pw_php_ast *node;
  pw_php_value path;
} inclusion;

static pw_php_value include_written(pw_php *php, pw_php_value content, void *context) {
  const inclusion *own = context;
  if (!(content->types & PW_TYPE_STRING)) return include_from_disk(php, own->path, own->node);
  const char *known = pw_php_bytes(php, own->path).bytes;
  const char *path = pw_php_absolute_path(php, known ? known : pw_php_describe(php, own->path));
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, is_due(php, path, own->node))) {
    pw_php_set(php, pw_php_named(php, pw_php_symbol_of(php, path), PW_PHP_SPACE_INCLUDED),
               pw_php_true);
    pw_php_leave_side(php, branch, run_generated(php, content, path, 0));
  }
  return pw_php_close_join(php, branch, pw_php_true);
}

pw_php_value pw_php_read_wrapped(pw_php *php, pw_php_value path) {
  const char *known = pw_php_bytes(php, path).bytes;
  return known && strstr(known, "://") && strncmp(known, "php://", 6) != 0
             ? pw_php_invoke(php, pw_php_c_string(php, "__Wrappers::read"), &path, 1)
             : pw_php_null;
}

static pw_php_value include_leaf(pw_php *php, pw_php_value path, void *node) {
  pw_php_value wrapped = pw_php_read_wrapped(php, path);
  if (wrapped != pw_php_null)
    return pw_php_split(php, wrapped, include_written, &(inclusion){node, path});
  /* A path on which writing the file failed has mostly ended by now, though no condition shows it.
   */
  pw_php_value content = pw_php_written(php, path),
               code = pw_php_only(php, content, PW_TYPE_STRING);
  const char *known = code ? pw_php_bytes(php, path).bytes : NULL;
  if (code &&
      (!known || pw_php_presence_at(php, pw_php_absolute_path(php, known)) == PW_PHP_MISSING))
    content = code;
  return pw_php_split(php, content, include_written, &(inclusion){node, path});
}

static bool is_computed(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (is_computed(node->children[i])) return true;
  return node && node->kind == PW_PHP_AST_VARIABLE;
}

static bool starts_with_variable(pw_php_value path) {
  while (path->kind == PW_PAGE_CONCAT)
    path = path->concat.left->size || !pw_php_is_text(path->concat.left) ? path->concat.left
                                                                         : path->concat.right;
  return path->kind == PW_PAGE_UNKNOWN && path->unknown.step == PW_STEP_CALL &&
         !strcmp(path->unknown.name, "getenv");
}

/* An environment variable may stand in for a path that is known. Following both would make all that
 * the file declares uncertain. */
static pw_php_value without_override(pw_php *php, pw_php_value path) {
  path = pw_php_refine(php, path);
  if (path->kind == PW_PAGE_CONCAT && path->flags & PW_PHP_SYMBOLIC &&
      path->concat.depth < LONGEST_PATH) {
    pw_php_value start = without_override(php, path->concat.left);
    return start == path->concat.left ? path : pw_php_concat(php, start, path->concat.right);
  }
  if (path->kind != PW_PAGE_CHOICE || path->choice.condition == pw_php_maybe) return path;
  bool holds = pw_php_is_constant(path->choice.then);
  pw_php_value known = holds ? path->choice.then : path->choice.otherwise;
  if (!pw_php_is_constant(known) ||
      !starts_with_variable(holds ? path->choice.otherwise : path->choice.then))
    return path;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "an environment variable that would move an included file is not set");
  pw_php_forbid_memos(php);
  pw_php_assume(php, path->choice.condition, holds);
  return known;
}

pw_php_value pw_php_evaluate_include(pw_php *php, const pw_php_ast *node) {
  pw_php_value path =
      without_override(php, pw_php_to_string(php, pw_php_value_of(php, node->children[0])));
  /* A function that includes what it is given, such as a view, is like one that calls back. */
  if (PW_TUNED(php_includes_dispatch) && php->frame->locals && !php->stack.loading.count &&
      !(node->flags & PW_PHP_AST_ONCE) && is_computed(node->children[0]))
    pw_php_note_dispatch(php);
  return pw_php_alive(php) ? pw_php_split(php, path, include_leaf, (void *)node) : pw_php_null;
}

static pw_php_value eval_leaf(pw_php *php, pw_php_value code, void *context) {
  (void)context;
  return run_generated(php, code, NULL, 0);
}

pw_php_value pw_php_eval(pw_php *php, pw_php_value code) {
  return pw_php_split(php, pw_php_to_string(php, code), eval_leaf, NULL);
}
