#include "lang/php/eval/class/name_match.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/project/program.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <string.h>
#include <strings.h>

enum { MAX_FUNCTIONS = 400 };

typedef struct name_matches {
  pw_php_value name, found;
  pw_php_condition tests[MAX_FUNCTIONS];
  unsigned count;
} name_matches;

static bool is_specific(pw_php *php, pw_php_value name) {
  return pw_php_known_edge(php, name, false).size + pw_php_known_edge(php, name, true).size >=
         PW_TUNED(php_known_name_bytes);
}

static void add(pw_php *php, name_matches *all, pw_php_value candidate) {
  pw_php_condition is_it = pw_php_atom(php, PW_TEST_IDENTICAL, all->name, candidate, 0);
  if (is_it == pw_php_never) return;
  for (unsigned i = 0; i < all->count; i++)
    if (all->tests[i] == is_it) return;
  all->found =
      is_it == pw_php_always ? candidate : pw_php_choice_node(php, is_it, candidate, all->found);
  all->tests[all->count++] = is_it;
}

/* Where the path has tested that one of them exists, it is one of them. */
static pw_php_value finish(pw_php *php, const name_matches *all) {
  pw_php_doubt(php, "a name that is computed");
  bool exists = all->count && all->count <= PW_PHP_MAX_ALTERNATIVES &&
                pw_php_decide(php, pw_php_is_absent(php, all->found)) == pw_php_never;
  return exists ? pw_php_only(php, all->found, PW_TYPE_STRING) : all->found;
}

pw_php_value pw_php_matching_functions(pw_php *php, pw_php_value name) {
  if (!is_specific(php, name)) return pw_php_absent;
  name_matches all = {.name = name, .found = pw_php_absent};
  pw_php_text start = pw_php_known_edge(php, name, false), end = pw_php_known_edge(php, name, true);
  pw_php_spend(php, 100);
  for (const pw_php_variable *one = php->world->globals.functions; one && all.count < MAX_FUNCTIONS;
       one = one->next) {
    const pw_php_symbol *symbol = one->name;
    if (symbol->size >= start.size + end.size && one->cell->value != pw_php_absent &&
        !strncasecmp(symbol->name, start.bytes, start.size) &&
        !strcasecmp(symbol->name + symbol->size - end.size, end.bytes))
      add(php, &all, pw_php_string(php, symbol->name, symbol->size));
  }
  return finish(php, &all);
}

pw_php_value pw_php_matching_methods(pw_php *php, pw_php_class *class, pw_php_value name) {
  bool is_free = name->flags & PW_PAGE_TAINTED;
  if (name->kind == PW_PAGE_CHOICE || !(is_free || is_specific(php, name))) return pw_php_absent;
  name_matches all = {.name = name, .found = pw_php_absent};
  for (uint32_t i = 0; i < class->member_count && all.count < PW_TUNED(php_matching_methods); i++) {
    const pw_php_member *method = class->members[i];
    if (method->kind == PW_PHP_MEMBER_METHOD && pw_php_is_visible(php, method) &&
        strncmp(method->name->name, "__", 2) != 0 && pw_php_may_be(php, name, method->node->text))
      add(php, &all, pw_php_string(php, method->node->text.bytes, method->node->text.size));
  }
  return finish(php, &all);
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
  for (size_t i = 0; i < count && all->count < PW_TUNED(php_matching_classes); i++) {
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

pw_php_value pw_php_matching_classes(pw_php *php, pw_php_value name) {
  if (!is_specific(php, name)) return pw_php_absent;
  name_matches all = {.name = name, .found = pw_php_absent};
  if (pw_php_get(php, &php->world->hooks.autoloaders) != pw_php_empty_array)
    add_loadable(php, &all);
  for (const pw_php_class *class = php->world->globals.classes;
       class && all.count < PW_TUNED(php_matching_classes); class = class->next) {
    pw_php_text own = pw_php_bytes(php, class->name);
    if (class->unit->file &&
        !(class->node->flags & (PW_PHP_AST_IS_ABSTRACT | PW_PHP_AST_IS_INTERFACE)) &&
        pw_php_may_be(php, name, own))
      add(php, &all, class->name);
  }
  return finish(php, &all);
}

bool pw_php_is_match_complete(const pw_php *php, pw_php_value name, pw_php_value found) {
  bool is_cut_short =
      found->kind == PW_PAGE_CHOICE && found->choice.leaves >= PW_TUNED(php_matching_classes);
  return name->flags & PW_PAGE_TAINTED && found != pw_php_absent && !is_cut_short &&
         !php->world->globals.has_unknown_constants;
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
