#include "lang/php/machine/class.h"

#include "lang/php/machine/machine.h"
#include "lang/php/machine/symbol.h"

static uint64_t member_key(const pw_php_class *class, pw_php_member_kind kind,
                           const pw_php_symbol *name) {
  return pw_php_key(class, name->hash + kind);
}

void pw_php_index_member(pw_php *php, const pw_php_class *class, const pw_php_member *member) {
  pw_php_remember(php, PW_PHP_NAMES, member_key(class, member->kind, member->name), member);
}

pw_php_member *pw_php_find_member(pw_php *php, const pw_php_class *class, pw_php_member_kind kind,
                                  const pw_php_symbol *name) {
  return pw_php_lookup(php, PW_PHP_NAMES, member_key(class, kind, name));
}

bool pw_php_descends(const pw_php_class *class, const pw_php_class *ancestor) {
  while (class && class != ancestor) class = class->parent;
  return class;
}

pw_php_member *pw_php_field_of(pw_php *php, pw_php_class *class, const pw_php_symbol *name) {
  pw_php_class *scope = class->has_shadows ? php->frame->class : NULL;
  pw_php_member *own = scope && pw_php_descends(class, scope)
                           ? pw_php_find_member(php, scope, PW_PHP_MEMBER_FIELD, name)
                           : NULL;
  if (own && own->node->flags & PW_PHP_AST_IS_PRIVATE) return own;
  pw_php_member *field = pw_php_find_member(php, class, PW_PHP_MEMBER_FIELD, name);
  /* To a subclass, its ancestor's private property is as if it were not declared. */
  bool is_hidden = field && field->owner != class && field->node->flags & PW_PHP_AST_IS_PRIVATE &&
                   !field->unit->is_prelude && php->frame->class &&
                   php->frame->class != field->owner &&
                   pw_php_descends(php->frame->class, field->owner);
  return is_hidden ? NULL : field;
}

bool pw_php_is_visible(pw_php *php, const pw_php_member *member) {
  const pw_php_class *scope = php->frame->class;
  unsigned flags = member->visibility ? member->visibility : member->node->flags;
  if (!(flags & (PW_PHP_AST_IS_PRIVATE | PW_PHP_AST_IS_PROTECTED))) return true;
  if (flags & PW_PHP_AST_IS_PRIVATE && !member->unit->is_prelude) return scope == member->owner;
  return scope && (pw_php_descends(scope, member->owner) || pw_php_descends(member->owner, scope));
}
