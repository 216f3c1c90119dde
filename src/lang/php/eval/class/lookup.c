#include "lang/php/eval/class/lookup.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/class/name_match.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/value/rope.h"

#include <strings.h>

bool pw_php_is_autoloading(const pw_php *php, const pw_php_symbol *symbol) {
  for (size_t i = 0; i < php->stack.loading.count; i++)
    if (php->stack.loading.items[i] == symbol) return true;
  return false;
}

static void autoload(pw_php *php, pw_php_value name, const pw_php_symbol *symbol,
                     pw_php_cell *cell) {
  if (pw_php_is_autoloading(php, symbol)) return;
  PW_PUSH(php->stack.loading, symbol);
  uint64_t lost_paths = php->world->counts.lost_paths;
  pw_php_value loaders = pw_php_to_array(php, pw_php_get(php, &php->world->hooks.autoloaders));
  if (loaders == pw_php_empty_array &&
      pw_php_declared_function(php, pw_php_symbol_of(php, "__autoload")) != pw_php_absent)
    pw_php_invoke(php, pw_php_c_string(php, "__autoload"), &name, 1);
  for (pw_php_entry entry = {0};
       cell->value->types & PW_TYPE_ABSENT && pw_php_array_next(php, loaders, &entry);)
    pw_php_invoke_if(php, pw_php_and(php, entry.present, pw_php_is_absent(php, cell->value)),
                     entry.value, &name, 1);
  bool is_blind = php->world->hooks.lacks_autoloader || php->world->counts.lost_paths != lost_paths;
  const pw_php_file *file =
      is_blind && cell->value == pw_php_absent ? pw_php_file_of_class(php, symbol) : NULL;
  if (file) pw_php_include_once(php, file);
  php->stack.loading.count--;
}

pw_php_value pw_php_find_class_named(pw_php *php, const pw_php_symbol *symbol, pw_php_text name,
                                     bool may_autoload) {
  pw_php_cell *cell = pw_php_named(php, symbol, PW_PHP_SPACE_CLASS);
  if (symbol->prelude_class && cell->value == pw_php_absent)
    return pw_php_class_for(php, symbol->prelude_class, symbol->prelude)->handle;
  pw_php_value class = pw_php_declared(php, cell);
  /* One that an autoloader has given on some paths is not asked for again: it would be the same. */
  if (class != pw_php_absent || !may_autoload) return class;
  autoload(
      php,
      pw_php_string(php, name.bytes + (name.bytes[0] == '\\'), name.size - (name.bytes[0] == '\\')),
      symbol, cell);
  return pw_php_declared(php, cell);
}

pw_php_value pw_php_find_class(pw_php *php, pw_php_value name, bool may_autoload) {
  pw_php_text text = pw_php_bytes(php, name);
  return text.size ? pw_php_find_class_named(php, pw_php_intern_folded(php, text.bytes, text.size),
                                             text, may_autoload)
                   : pw_php_absent;
}

static pw_php_value relative_class(pw_php *php, pw_php_op which) {
  pw_php_class *class = which == PW_PHP_STATIC ? php->frame->called_class : php->frame->class;
  if (class && which == PW_PHP_PARENT) class = class->parent;
  return class ? class->handle : pw_php_c_string(php, "parent");
}

static pw_php_value class_guessed(pw_php *php, pw_php_value name, void *context) {
  return name == pw_php_absent ? context : pw_php_class_of(php, name);
}

static pw_php_value class_of_leaf(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT) return pw_php_object_of(value)->class->handle;
  if (value->types != PW_TYPE_STRING) return value;
  if (!pw_php_is_text(value))
    return pw_php_split(php, pw_php_matching_classes(php, value), class_guessed, (void *)value);
  const char *name = pw_php_bytes(php, value).bytes;
  if (!strcasecmp(name, "self") || !strcasecmp(name, "static"))
    return relative_class(php, name[1] == 'e' ? PW_PHP_SELF : PW_PHP_STATIC);
  if (!strcasecmp(name, "parent")) return relative_class(php, PW_PHP_PARENT);
  pw_php_value class = pw_php_only(php, pw_php_find_class(php, value, true), PW_TYPE_OBJECT);
  return class ? class : value;
}

pw_php_value pw_php_class_of(pw_php *php, pw_php_value value) {
  return pw_php_split(php, value, class_of_leaf, NULL);
}

pw_php_value pw_php_evaluate_class(pw_php *php, const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_CLASS) return pw_php_class_for(php, node, php->frame->unit)->handle;
  if (node->kind != PW_PHP_AST_NAME) return pw_php_class_of(php, pw_php_value_of(php, node));
  if (node->op >= PW_PHP_SELF && node->op <= PW_PHP_STATIC) return relative_class(php, node->op);
  pw_php_value class = pw_php_only(
      php, pw_php_find_class_named(php, pw_php_site_symbol(php, node, true), node->text, true),
      PW_TYPE_OBJECT);
  return class ? class : pw_php_string(php, node->text.bytes, node->text.size);
}
