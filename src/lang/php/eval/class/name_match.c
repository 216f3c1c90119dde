#include "lang/php/eval/class/name_match.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/open.h"
#include "lang/php/project/program.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <string.h>
#include <strings.h>

typedef struct name_matches {
  pw_php_value name;
  bool is_merged; /* even if they are many */
  PW_VECTOR(pw_php_value) names;
  PW_VECTOR(pw_php_target) targets;
  pw_map known; /* the addresses of their conditions */
} name_matches;

static bool is_specific(pw_php *php, pw_php_value name) {
  return pw_php_known_edge(php, name, false).size + pw_php_known_edge(php, name, true).size >=
         PW_TUNED(php_known_name_bytes);
}

static void add(pw_php *php, name_matches *all, pw_php_value candidate) {
  pw_php_condition is_it = pw_php_atom(php, PW_TEST_IDENTICAL, all->name, candidate, 0);
  if (is_it == pw_php_never) return;
  if ((*pw_map_at(&all->known, (uintptr_t)is_it))++) return;
  PW_PUSH(all->names, candidate);
  PW_PUSH(all->targets, (pw_php_target){is_it, candidate->hash});
}

/* Where the path has tested that one of them exists, it is one of them. */
static pw_php_value choice_among(pw_php *php, const name_matches *all, size_t count) {
  pw_php_value found = pw_php_absent;
  for (size_t i = 0; i < count; i++) {
    pw_php_condition is_it = all->targets.items[i].is_picked;
    if (is_it == pw_php_always) return all->names.items[i];
    found = pw_php_choice_node(php, is_it, all->names.items[i], found);
  }
  bool exists = count && count <= PW_PHP_MAX_ALTERNATIVES &&
                pw_php_decide(php, pw_php_is_absent(php, found)) == pw_php_never;
  return exists ? pw_php_only(php, found, PW_TYPE_STRING) : found;
}

/* What a dispatch has found for this name holds for the rest of the run. NULL if there was none. */
static pw_php_value dispatched(const pw_php *php, pw_php_value name) {
  return pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(name, 'n'));
}

/* Up to `most` are merged. More are a dispatch, if the request picks among them. */
static pw_php_value pick(pw_php *php, const name_matches *all, size_t most) {
  size_t count = all->names.count;
  for (size_t i = 0; i < count; i++)
    if (all->targets.items[i].is_picked == pw_php_always) return all->names.items[i];
  if (count <= most) return choice_among(php, all, count);
  bool is_free =
      !all->is_merged && (all->name->flags & (PW_PAGE_TAINTED | PW_PAGE_PLURAL)) == PW_PAGE_TAINTED;
  uint32_t taken =
      is_free ? pw_php_choose_target(php, all->targets.items, (uint32_t)count) : PW_PHP_MERGED;
  if (taken == PW_PHP_MERGED) {
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED,
                    "a name that too many functions or classes may have");
    return is_free && pw_php_has_dispatched(php) ? pw_php_absent : choice_among(php, all, most);
  }
  pw_php_value found = taken == PW_PHP_NO_TARGET ? pw_php_absent : all->names.items[taken];
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(all->name, 'n'), found);
  return found;
}

static pw_php_value finish(pw_php *php, name_matches *all, size_t most) {
  pw_php_doubt(php, "a name that is computed");
  pw_php_value found = dispatched(php, all->name);
  if (!found) found = pick(php, all, most);
  PW_RELEASE(all->names);
  PW_RELEASE(all->targets);
  pw_map_free(&all->known);
  return found;
}

pw_php_value pw_php_matching_functions(pw_php *php, pw_php_value name) {
  if (!is_specific(php, name)) return pw_php_absent;
  name_matches all = {.name = name};
  pw_php_text start = pw_php_known_edge(php, name, false), end = pw_php_known_edge(php, name, true);
  pw_php_spend(php, 100);
  for (const pw_php_variable *one = php->world->globals.functions; one; one = one->next) {
    const pw_php_symbol *symbol = one->name;
    if (symbol->size >= start.size + end.size && one->cell->value != pw_php_absent &&
        !strncasecmp(symbol->name, start.bytes, start.size) &&
        !strcasecmp(symbol->name + symbol->size - end.size, end.bytes))
      add(php, &all, pw_php_string(php, symbol->name, symbol->size));
  }
  return finish(php, &all, PW_TUNED(php_callback_alternatives));
}

pw_php_value pw_php_matching_methods(pw_php *php, pw_php_class *class, pw_php_value name) {
  bool is_free = name->flags & PW_PAGE_TAINTED;
  if (name->kind == PW_PAGE_CHOICE || pw_php_is_blind(php, name) ||
      !(is_free || is_specific(php, name)))
    return pw_php_absent;
  name_matches all = {.name = name};
  size_t repeats = pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS) && !is_specific(php, name)
                       ? PW_TUNED(php_repeated_methods)
                       : SIZE_MAX;
  for (uint32_t i = 0; i < class->member_count; i++) {
    const pw_php_member *method = class->members[i];
    if (method->kind == PW_PHP_MEMBER_METHOD && pw_php_is_visible(php, method) &&
        strncmp(method->name->name, "__", 2) != 0 && pw_php_may_be(php, name, method->node->text)) {
      bool has_run = pw_php_function_for(php, method->node, method->unit, method->owner)->history;
      if (has_run && !repeats) {
        pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(name, 'c'), pw_php_true);
        continue;
      }
      repeats -= has_run;
      add(php, &all, pw_php_string(php, method->node->text.bytes, method->node->text.size));
    }
  }
  /* A loop over instructions or events calls any number of the methods, and is no dispatch. Nor is
   * a name that has blurred in degraded mode. */
  all.is_merged = php->nesting.fixpoints || pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS);
  bool is_any = php->nesting.fixpoints && !is_specific(php, name);
  return finish(php, &all, is_any ? all.names.count : PW_TUNED(php_matching_methods));
}

/* An autoloader is taken to keep a class in a file of its name. Where nothing is known of that
 * name, the file must be in a folder named as its namespace. */
static void add_loadable(pw_php *php, name_matches *all) {
  pw_php_text start = pw_php_known_edge(php, all->name, false);
  const char *end = memrchr(start.bytes, '\\', start.size);
  size_t space = end ? (size_t)(end + 1 - start.bytes) : 0, count;
  const char *before = end ? memrchr(start.bytes, '\\', space - 1) : NULL;
  const char *folder = before ? before + 1 : start.bytes;
  size_t folder_size = end ? (size_t)(end - folder) : 0;
  bool is_bare = space == start.size && !pw_php_known_edge(php, all->name, true).size;
  const char *const *paths = pw_php_program_paths(php->program, &count);
  pw_php_spend(php, count);
  for (size_t i = 0; i < count; i++) {
    const char *base = strrchr(paths[i], '/') + 1;
    if (is_bare && ((size_t)(base - paths[i]) <= folder_size ||
                    strncasecmp(base - 1 - folder_size, folder, folder_size) != 0))
      continue;
    size_t size = strcspn(base, ".");
    char *name = pw_php_allocate(php, space + size + 1);
    memcpy(mempcpy(name, start.bytes, space), base, size);
    if (pw_php_may_be(php, all->name, (pw_php_text){name, (uint32_t)(space + size)}))
      add(php, all, pw_php_string(php, name, space + size));
  }
}

/* The application's own classes, wherever its autoloaders keep them. */
static void add_declared(pw_php *php, name_matches *all) {
  pw_php_text start = pw_php_known_edge(php, all->name, false);
  uint32_t count = pw_php_program_own_count(php->program);
  pw_php_spend(php, count);
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_tree *tree = &pw_php_program_file(php->program, i)->tree;
    for (size_t j = 0; j < tree->declarations.count; j++) {
      const pw_php_ast *node = tree->declarations.items[j];
      if (node->kind == PW_PHP_AST_CLASS &&
          !(node->flags &
            (PW_PHP_AST_IS_ABSTRACT | PW_PHP_AST_IS_INTERFACE | PW_PHP_AST_IS_TRAIT)) &&
          !strncmp(node->text.bytes, start.bytes, start.size) &&
          pw_php_may_be(php, all->name, node->text))
        add(php, all, pw_php_string(php, node->text.bytes, node->text.size));
    }
  }
}

/* The string with each choice in it decided for a constant, or NULL if there is none. */
static pw_php_value default_of(pw_php *php, pw_php_value name, unsigned *fuel) {
  if (pw_php_is_text(name) || !*fuel) return *fuel && name->size ? name : NULL;
  --*fuel;
  if (name->kind == PW_PAGE_CHOICE) {
    pw_php_value then = default_of(php, name->choice.then, fuel);
    return then ? then : default_of(php, name->choice.otherwise, fuel);
  }
  pw_php_value left =
      name->kind == PW_PAGE_CONCAT ? default_of(php, name->concat.left, fuel) : NULL;
  pw_php_value right = left ? default_of(php, name->concat.right, fuel) : NULL;
  return right ? pw_php_plain_concat(php, left, right) : NULL;
}

static const pw_php_class *root_class(pw_php *php, pw_php_value name) {
  pw_php_value found = pw_php_only(php, pw_php_find_class(php, name, true), PW_TYPE_OBJECT);
  if (!found || found->kind != PW_PAGE_DECLARATION || !pw_php_link(php, found->pointer))
    return NULL;
  const pw_php_class *class = found->pointer;
  while (class->parent) class = class->parent;
  return class;
}

/* A setting that names a driver has a default. Any other driver is of that one's family. */
static void keep_siblings(pw_php *php, name_matches *all) {
  pw_php_value usual = all->name->flags & PW_PAGE_TAINTED && !php->world->counts.skipped_calls
                           ? NULL
                           : default_of(php, all->name, &(unsigned){PW_TUNED(php_wildcard_nodes)});
  const pw_php_class *family = usual ? root_class(php, usual) : NULL;
  if (!family || !strcasecmp(pw_php_bytes(php, family->name).bytes, pw_php_bytes(php, usual).bytes))
    return;
  size_t kept = 0;
  for (size_t i = 0; i < all->names.count; i++) {
    if (root_class(php, all->names.items[i]) != family) continue;
    all->names.items[kept] = all->names.items[i];
    all->targets.items[kept++] = all->targets.items[i];
  }
  all->names.count = all->targets.count = kept;
}

pw_php_value pw_php_matching_classes(pw_php *php, pw_php_value name) {
  if (!is_specific(php, name)) return pw_php_absent;
  name_matches all = {.name = name};
  if (pw_php_get(php, &php->world->hooks.autoloaders) != pw_php_empty_array ||
      php->world->hooks.lacks_autoloader) {
    add_loadable(php, &all);
    add_declared(php, &all);
  }
  for (const pw_php_class *class = php->world->globals.classes; class; class = class->next) {
    pw_php_text own = pw_php_bytes(php, class->name);
    if (class->unit->file &&
        !(class->node->flags & (PW_PHP_AST_IS_ABSTRACT | PW_PHP_AST_IS_INTERFACE)) &&
        pw_php_may_be(php, name, own))
      add(php, &all, class->name);
  }
  if (all.names.count > PW_TUNED(php_matching_classes)) keep_siblings(php, &all);
  if (pw_php_is_lost_in_target(php, all.names.count)) {
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED,
                    "a name that too many functions or classes may have");
    all.names.count = all.targets.count = 0;
  }
  return finish(php, &all, PW_TUNED(php_matching_classes));
}

bool pw_php_is_match_complete(const pw_php *php, pw_php_value name, pw_php_value found) {
  bool was_dispatch = dispatched(php, name);
  bool is_cut_short =
      pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(name, 'c')) ||
      (found->kind == PW_PAGE_CHOICE && found->choice.leaves >= PW_TUNED(php_matching_classes));
  return name->flags & PW_PAGE_TAINTED && (found != pw_php_absent || was_dispatch) &&
         !is_cut_short && (was_dispatch || !php->world->globals.has_unknown_constants);
}

typedef struct repeated_call {
  const pw_php_call *call;
  uint32_t index;
} repeated_call;

static pw_php_value ask(pw_php *php, pw_php_value name, void *context) {
  const repeated_call *own = context;
  if (name == pw_php_absent) return pw_php_false;
  pw_php_value arguments[] = {own->call->arguments[0], name};
  arguments[own->index] = name;
  pw_php_call call = {php, own->call->builtin, arguments, own->index + 1};
  pw_php_value answer = call.builtin->function(&call);
  return answer ? answer : pw_php_from_condition(php, pw_php_new_condition(php));
}

pw_php_value pw_php_call_with_matches(const pw_php_call *call, uint32_t index, pw_php_value found) {
  if (!pw_php_is_match_complete(call->php, call->arguments[index], found)) return NULL;
  return pw_php_split(call->php, found, ask, &(repeated_call){call, index});
}
