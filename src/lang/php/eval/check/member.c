#include "lang/php/eval/check/member.h"

#include "lang/php/domain/choice.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/type.h"
#include "lang/php/machine/function.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/value/entries.h"

#include <string.h>

bool pw_php_is_all_known(const pw_php_class *class) {
  for (; class; class = class->parent)
    if (class->has_unknown_parent || class->unit->is_prelude) return false;
  return true;
}

static const pw_php_class *root_of(const pw_php_class *class) {
  while (class->parent) class = class->parent;
  return class;
}

void pw_php_check_access(pw_php *php, const pw_php_class *class, const pw_php_member *member) {
  if (pw_php_is_visible(php, member) || member->unit->is_prelude) return;
  const pw_php_class *scope = php->frame->class;
  bool is_private = member->node->flags & PW_PHP_AST_IS_PRIVATE;
  /* A protected member may have been declared first by a common ancestor, and an ancestor's private
   * property is as if it were not there. */
  if (is_private ? member->kind == PW_PHP_MEMBER_FIELD && member->owner != class
                 : scope && root_of(scope) == root_of(member->owner))
    return;
  const char *level = is_private ? "private" : "protected", *name = member->node->text.bytes;
  if (member->kind == PW_PHP_MEMBER_METHOD)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Call to %s %s%v::%s() from %s%v", level,
                 strcmp(member->name->name, "__construct") && strcmp(member->name->name, "__clone")
                     ? "method "
                     : "",
                 class->name, name, scope ? "scope " : "global scope",
                 scope ? scope->name : pw_php_empty_string);
  else
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                 member->kind == PW_PHP_MEMBER_CONSTANT ? "Cannot access %s constant %v::%s"
                                                        : "Cannot access %s property %v::$%s",
                 level, class->name, name);
}

void pw_php_check_initialized(pw_php *php, const pw_php_member *property, pw_php_value value) {
  if (value == pw_php_absent || pw_php_heeds(php, PW_PHP_ERROR))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_is_absent(php, value),
                 "Typed %sproperty %v::$%s must not be accessed before initialization",
                 property->kind == PW_PHP_MEMBER_STATIC ? "static " : "", property->owner->name,
                 property->name->name);
}

void pw_php_check_writable(pw_php *php, const pw_php_class *class, const pw_php_member *property,
                           pw_php_value old, bool is_unset) {
  if (!((property->node->flags | property->owner->node->flags) &
        (PW_PHP_AST_IS_READONLY | PW_PHP_AST_IS_ENUM)))
    return;
  const pw_php_function *running = php->frame->locals ? php->frame->function : NULL;
  /* Since PHP 8.3, __clone may set it again. */
  if (running && running->node->text.bytes && !strcasecmp(running->node->text.bytes, "__clone"))
    return;
  pw_php_raise(php, PW_PHP_ERROR, old->types & PW_TYPE_ABSENT ? pw_php_never : pw_php_always,
               "Cannot %s readonly property %v::$%s", is_unset ? "unset" : "modify", class->name,
               property->name->name);
  if (!php->frame->class)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                 "Cannot initialize readonly property %v::$%s from global scope", class->name,
                 property->name->name);
}

static pw_php_value typed_value(pw_php *php, const pw_php_member *property, pw_php_value value,
                                const char *through) {
  pw_php_typing typing = {pw_php_property_type(property), property->unit, property->owner,
                          .is_strict = php->frame->unit->tree->strict_types};
  if (!typing.type || pw_php_surely_fits(&typing, value)) return value;
  pw_php_condition fails = pw_php_misfit(php, &typing, value);
  if (fails != pw_php_never)
    pw_php_raise(php, PW_PHP_TYPE_ERROR, fails, "Cannot assign %t to %sproperty %v::$%s of type %s",
                 value, through, property->owner->name, property->name->name,
                 pw_php_type_text(php, &typing));
  return pw_php_coerce(php, &typing, value);
}

pw_php_value pw_php_typed_value(pw_php *php, const pw_php_member *property, pw_php_value value) {
  return typed_value(php, property, value, "");
}

pw_php_value pw_php_typed_referent(pw_php *php, const pw_php_member *property, pw_php_value value) {
  return typed_value(php, property, value, "reference held by ");
}

void pw_php_check_new_array(pw_php *php, const pw_php_member *property) {
  pw_php_typing typing = {pw_php_property_type(property), property->unit, property->owner,
                          .is_strict = true};
  if (typing.type && !pw_php_surely_fits(&typing, pw_php_empty_array))
    pw_php_raise(php, PW_PHP_TYPE_ERROR, pw_php_always,
                 "Cannot auto-initialize an array inside property %v::$%s of type %s",
                 property->owner->name, property->name->name, pw_php_type_text(php, &typing));
}

static bool allows_dynamic(const pw_php_class *class) {
  const pw_php_tree *tree = class->unit->tree;
  for (size_t i = 0; i < tree->attributes.count; i++) {
    const pw_php_ast *list = tree->attributes.items[i].list;
    for (uint32_t j = 0; tree->attributes.items[i].next == class->node->start && j < list->count;
         j++)
      if (!strcasecmp(list->children[j]->children[0]->text.bytes, "AllowDynamicProperties"))
        return true;
  }
  return class->parent && allows_dynamic(class->parent);
}

void pw_php_check_dynamic(pw_php *php, const pw_php_class *class, const pw_php_symbol *name) {
  if (class->node->flags & (PW_PHP_AST_IS_READONLY | PW_PHP_AST_IS_ENUM))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Cannot create dynamic property %v::$%s",
                 class->name, name->name);
  else if (pw_php_has_handler(php) && pw_php_is_all_known(class) && !allows_dynamic(class))
    pw_php_raise(php, PW_PHP_DEPRECATED, pw_php_always,
                 "Creation of dynamic property %v::$%s is deprecated", class->name, name->name);
}

void pw_php_check_instantiable(pw_php *php, const pw_php_class *class) {
  unsigned flags = class->node->flags;
  const char *kind = flags & PW_PHP_AST_IS_INTERFACE  ? "interface"
                     : flags & PW_PHP_AST_IS_TRAIT    ? "trait"
                     : flags & PW_PHP_AST_IS_ENUM     ? "enum"
                     : flags & PW_PHP_AST_IS_ABSTRACT ? "abstract class"
                                                      : NULL;
  if (kind)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Cannot instantiate %s %v", kind, class->name);
}
