#include "lang/php/state/declaration.h"

#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/names.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

pw_php_function *pw_php_function_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit,
                                     pw_php_class *class) {
  uint64_t key = pw_php_key(node, (uintptr_t) class);
  pw_php_function *function = pw_php_lookup(php, PW_PHP_NAMES, key);
  if (function) return function;
  function = pw_php_new_state(php, sizeof *function);
  function->node = node;
  function->unit = unit;
  function->covered = pw_php_coverage_of(php, unit);
  function->class = class;
  function->handle = pw_php_handle(php, PW_PAGE_DECLARATION, function);
  pw_php_remember(php, PW_PHP_NAMES, key, function);
  return function;
}

void pw_php_declare(pw_php *php, pw_php_cell *cell, pw_php_value declaration) {
  if (cell->value == declaration) return;
  cell->declarations += cell->declarations < 2;
  pw_php_set(php, cell, declaration);
}

pw_php_value pw_php_declared(pw_php *php, pw_php_cell *cell) {
  if (cell->value->kind == PW_PAGE_DECLARATION && cell->declarations < 2) return cell->value;
  return pw_php_refine(php, pw_php_get(php, cell));
}

void pw_php_declare_function(pw_php *php, const pw_php_ast *node) {
  pw_php_cell *cell = pw_php_named(php, pw_php_site_symbol(php, node, true), PW_PHP_SPACE_FUNCTION);
  pw_php_declare(php, cell, pw_php_function_for(php, node, php->frame->unit, NULL)->handle);
}

pw_php_value pw_php_declared_function(pw_php *php, const pw_php_symbol *name) {
  if (name->prelude_function)
    return pw_php_function_for(php, name->prelude_function, name->prelude, NULL)->handle;
  return pw_php_declared(php, pw_php_named(php, name, PW_PHP_SPACE_FUNCTION));
}

pw_php_class *pw_php_class_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit) {
  pw_php_world *world = php->world;
  pw_php_class *class = pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(node, 'c'));
  if (class) return class;
  class = pw_php_new_state(php, sizeof *class);
  *class = (pw_php_class){.node = node,
                          .unit = unit,
                          .next = world->globals.classes,
                          .handle = pw_php_handle(php, PW_PAGE_DECLARATION, class)};
  class->name = node->text.bytes ? pw_php_string(php, node->text.bytes, node->text.size)
                                 : pw_php_c_string(php, "class@anonymous");
  pw_php_remember(php, PW_PHP_NAMES, pw_php_key(node, 'c'), class);
  return world->globals.classes = class;
}

void pw_php_declare_class(pw_php *php, const pw_php_ast *node) {
  pw_php_cell *cell = pw_php_named(php, pw_php_site_symbol(php, node, true), PW_PHP_SPACE_CLASS);
  pw_php_value class = pw_php_class_for(php, node, php->frame->unit)->handle;
  /* A template's class is declared for all paths, as a warm cache would have it. Otherwise each
   * would compile the template again. */
  if (php->frame->unit->is_template && cell->value == pw_php_absent) cell->value = class;
  pw_php_declare(php, cell, class);
}

pw_php_class *pw_php_builtin_class(pw_php *php, const char *name) {
  const pw_php_symbol *symbol = pw_php_symbol_of(php, name);
  return pw_php_class_for(php, symbol->prelude_class, symbol->prelude);
}

pw_php_callee pw_php_method_callee(pw_php *php, const pw_php_member *method, pw_php_value self,
                                   pw_php_class *called) {
  pw_php_function *function = pw_php_function_for(php, method->node, method->unit, method->owner);
  return (pw_php_callee){function, method->node->flags & PW_PHP_AST_IS_STATIC ? NULL : self,
                         method->owner, called, NULL};
}

void pw_php_hoist(pw_php *php) {
  const pw_php_ast *root = php->frame->unit->tree->root;
  for (uint32_t i = 0; i < root->count; i++) {
    if (root->children[i]->kind == PW_PHP_AST_FUNCTION)
      pw_php_declare_function(php, root->children[i]);
    if (root->children[i]->kind == PW_PHP_AST_CLASS) pw_php_declare_class(php, root->children[i]);
  }
}
