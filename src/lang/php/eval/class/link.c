#include "lang/php/eval/class/link.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"

#include <string.h>
#include <strings.h>

pw_php_member *pw_php_member_of(pw_php *php, pw_php_class *class, pw_php_member_kind kind,
                                const pw_php_symbol *name) {
  if (!class->is_linked) pw_php_link(php, class);
  return pw_php_find_member(php, class, kind, name);
}

pw_php_member *pw_php_method_named(pw_php *php, pw_php_class *class, const char *folded) {
  return pw_php_member_of(php, class, PW_PHP_MEMBER_METHOD, pw_php_symbol_of(php, folded));
}

bool pw_php_has_builtin_method(pw_php *php, pw_php_value object, const char *folded) {
  const pw_php_member *method = pw_php_method_named(php, pw_php_object_of(object)->class, folded);
  return !method || method->unit->is_prelude;
}

bool pw_php_derives(pw_php *php, pw_php_class *class, const char *folded) {
  return pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, pw_php_symbol_of(php, folded));
}

static void put_member(pw_php *php, pw_php_class *class, pw_php_member *member) {
  const pw_php_member *old = pw_php_member_of(php, class, member->kind, member->name);
  bool shadows = old && old->kind == PW_PHP_MEMBER_FIELD && old->owner != class &&
                 old->node->flags & PW_PHP_AST_IS_PRIVATE;
  class->has_shadows |= shadows;
  if (member->kind == PW_PHP_MEMBER_FIELD && member->owner == class)
    member->slot = old && !shadows ? old->slot : class->field_count++;
  const pw_php_ast *hooks =
      member->kind == PW_PHP_MEMBER_FIELD ? member->node->children[member->node->count - 1] : NULL;
  class->has_hooks |= hooks && hooks->count;
  pw_php_index_member(php, class, member);
  pw_php_spend(php, 1);
  for (uint32_t i = 0; old && i < class->member_count; i++)
    if (class->members[i] == old) class->members[i] = member;
  if (old) return;
  if (class->member_count == class->member_capacity) {
    class->member_capacity = 2 * class->member_capacity + 16;
    pw_php_member **members = pw_php_new_state(php, class->member_capacity * sizeof *members);
    for (uint32_t i = 0; i < class->member_count; i++) members[i] = class->members[i];
    class->members = members;
  }
  class->members[class->member_count++] = member;
}

static void add_member(pw_php *php, pw_php_class *class, pw_php_member member) {
  member.owner = class;
  member.cell = NULL;
  put_member(php, class, memcpy(pw_php_new_state(php, sizeof member), &member, sizeof member));
}

static void add_ancestor(pw_php *php, pw_php_class *class, pw_php_text name) {
  add_member(php, class,
             (pw_php_member){.kind = PW_PHP_MEMBER_ANCESTOR,
                             .name = pw_php_intern_folded(php, name.bytes, name.size)});
}

/* The class that `load_supertype` found for a name in a declaration, or NULL. */
static pw_php_class *supertype(pw_php *php, const pw_php_ast *name) {
  return pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(name, 's'));
}

/* Finds and links what the name stands for. False if that has to wait for a running autoloader. */
static bool load_supertype(pw_php *php, const pw_php_ast *name) {
  if (!name) return true;
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name->text.bytes, name->text.size);
  pw_php_value found =
      pw_php_only(php, pw_php_find_class_named(php, symbol, name->text, true), PW_TYPE_OBJECT);
  if (found && found->kind == PW_PAGE_CHOICE)
    pw_php_doubt(php, "a parent that has two declarations");
  while (found && found->kind == PW_PAGE_CHOICE) found = found->choice.then;
  if (!found || found->kind != PW_PAGE_DECLARATION) return !pw_php_is_autoloading(php, symbol);
  pw_php_class *class = found->pointer;
  bool is_own_ancestor = class->linking == php->stack.loading.count + 1;
  if (is_own_ancestor) return true;
  if (!pw_php_link(php, class)) return false;
  pw_php_remember(php, PW_PHP_NAMES, pw_php_key(name, 's'), class);
  return true;
}

static bool load_each(pw_php *php, const pw_php_ast *names) {
  for (uint32_t i = 0; names && i < names->count; i++)
    if (!load_supertype(php, names->children[i])) return false;
  return true;
}

static bool load_supertypes(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *members = node->children[2];
  if (!load_supertype(php, node->children[0]) || !load_each(php, node->children[1])) return false;
  for (uint32_t i = 0; i < members->count; i++) {
    if (members->children[i]->kind != PW_PHP_AST_USE_TRAIT) continue;
    if (!load_each(php, members->children[i]->children[0])) return false;
    const pw_php_ast *rules = members->children[i]->children[1];
    for (uint32_t j = 0; rules && j < rules->count; j++)
      if (!load_supertype(php, rules->children[j]->children[0])) return false;
  }
  return true;
}

/* An interface's properties have no slots in the class, which must declare them itself. */
static void inherit(pw_php *php, pw_php_class *class, const pw_php_ast *name, bool with_fields) {
  const pw_php_class *from = supertype(php, name);
  add_ancestor(php, class, name->text);
  for (uint32_t i = 0; from && i < from->member_count; i++) {
    pw_php_member *member = from->members[i];
    if ((with_fields || member->kind != PW_PHP_MEMBER_FIELD) &&
        !pw_php_member_of(php, class, member->kind, member->name))
      put_member(php, class, member);
  }
}

static void use_traits(pw_php *php, pw_php_class *class, const pw_php_ast *use) {
  const pw_php_ast *names = use->children[0], *rules = use->children[1];
  for (uint32_t i = 0; i < names->count; i++) {
    const pw_php_class *trait = supertype(php, names->children[i]);
    class->has_unknown_parent |= !trait;
    for (uint32_t j = 0; trait && j < trait->member_count; j++) {
      const pw_php_member *member = trait->members[j];
      if (member->kind != PW_PHP_MEMBER_ANCESTOR && !(member->node->flags & PW_PHP_AST_IS_ABSTRACT))
        add_member(php, class, *member);
    }
  }
  for (uint32_t i = 0; rules && i < rules->count; i++) {
    const pw_php_ast *rule = rules->children[i];
    pw_php_class *from = rule->children[0] ? supertype(php, rule->children[0]) : class;
    const pw_php_member *method =
        from ? pw_php_member_of(php, from, PW_PHP_MEMBER_METHOD,
                                pw_php_intern_folded(php, rule->text.bytes, rule->text.size))
             : NULL;
    if (!method) continue;
    pw_php_member renamed = *method;
    if (rule->other) renamed.name = pw_php_intern_folded(php, rule->other, strlen(rule->other));
    unsigned visibility =
        rule->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE);
    if (visibility) renamed.visibility = visibility;
    add_member(php, class, renamed);
  }
}

static bool holds(const pw_php_ast *node, bool (*test)(const pw_php_ast *)) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (holds(node->children[i], test)) return true;
  return node && test(node);
}

static bool returns_value(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_RETURN && node->count && node->children[0] &&
         node->children[0]->kind != PW_PHP_AST_BOOLEAN;
}

static bool may_set_up(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_STATIC_CALL || node->kind == PW_PHP_AST_ASSIGN ||
         node->kind == PW_PHP_AST_METHOD_CALL;
}

/* Before PHP 8 a method named after its class is the constructor, and since then it is a method
 * like any other. It is taken for the former if it reads like one. */
static bool is_old_constructor(const pw_php_class *class, const pw_php_ast *method) {
  return !(class->node->flags & PW_PHP_AST_IS_TRAIT) && !(method->flags & PW_PHP_AST_IS_STATIC) &&
         !method->children[2] && holds(method->children[1], may_set_up) &&
         !holds(method->children[1], returns_value);
}

static void add_declared(pw_php *php, pw_php_class *class, const pw_php_ast *node) {
  pw_php_member member = {.node = node, .unit = class->unit};
  if (node->kind != PW_PHP_AST_FUNCTION) {
    member.kind = node->kind == PW_PHP_AST_DEFINE      ? PW_PHP_MEMBER_CONSTANT
                  : node->flags & PW_PHP_AST_IS_STATIC ? PW_PHP_MEMBER_STATIC
                                                       : PW_PHP_MEMBER_FIELD;
    member.name = pw_php_intern(php, node->text.bytes, node->text.size);
    member.initializer = node->count ? node->children[0] : NULL;
    add_member(php, class, member);
    return;
  }
  member.name = pw_php_intern_folded(php, node->text.bytes, node->text.size);
  add_member(php, class, member);
  const pw_php_member *constructor = pw_php_method_named(php, class, "__construct");
  if (class->node->text.bytes && !strcasecmp(node->text.bytes, class->node->text.bytes) &&
      (!constructor || constructor->owner != class)) {
    pw_php_doubt(php, "a method that is its class's constructor before PHP 8");
    member.name = pw_php_symbol_of(php, "__construct");
    if (is_old_constructor(class, node)) add_member(php, class, member);
  }
  for (uint32_t i = 0; i < node->children[0]->count; i++) {
    const pw_php_ast *parameter = node->children[0]->children[i];
    pw_php_text name = parameter->children[0]->text;
    if (parameter->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE |
                            PW_PHP_AST_IS_READONLY))
      add_member(php, class,
                 (pw_php_member){.kind = PW_PHP_MEMBER_FIELD,
                                 .name = pw_php_intern(php, name.bytes, name.size),
                                 .node = parameter,
                                 .unit = class->unit});
  }
}

/* No code of the application runs meanwhile, so none sees a class with half of its members. */
static void add_members(pw_php *php, pw_php_class *class) {
  const pw_php_ast *node = class->node, *interfaces = node->children[1],
                   *members = node->children[2];
  if (node->children[0]) {
    class->parent = supertype(php, node->children[0]);
    inherit(php, class, node->children[0], true);
    class->has_unknown_parent = !class->parent || class->parent->has_unknown_parent;
    class->has_shadows = class->parent && class->parent->has_shadows;
    class->field_count = class->parent ? class->parent->field_count : 0;
  }
  for (uint32_t i = 0; interfaces && i < interfaces->count; i++)
    inherit(php, class, interfaces->children[i], false);
  add_ancestor(php, class, pw_php_bytes(php, class->name));
  if (node->flags & PW_PHP_AST_IS_ENUM) {
    pw_php_class *common = pw_php_builtin_class(php, "pathwise\\enumeration");
    pw_php_link(php, common);
    add_ancestor(php, class, (pw_php_text){"unitenum", 8});
    for (uint32_t i = 0; i < members->count; i++)
      if (members->children[i]->flags & PW_PHP_AST_IS_ENUM_CASE &&
          members->children[i]->children[0])
        add_ancestor(php, class, (pw_php_text){"backedenum", 10});
    for (uint32_t i = 0; i < common->member_count; i++) add_member(php, class, *common->members[i]);
  }
  for (uint32_t i = 0; i < members->count; i++)
    if (members->children[i]->kind == PW_PHP_AST_USE_TRAIT)
      use_traits(php, class, members->children[i]);
  for (uint32_t i = 0; i < members->count; i++)
    if (members->children[i]->kind != PW_PHP_AST_USE_TRAIT)
      add_declared(php, class, members->children[i]);
  if (pw_php_method_named(php, class, "__tostring"))
    add_ancestor(php, class, (pw_php_text){"stringable", 10});
  class->is_magic =
      pw_php_method_named(php, class, "__get") || pw_php_method_named(php, class, "__set") ||
      pw_php_method_named(php, class, "__isset") || pw_php_method_named(php, class, "__unset");
}

bool pw_php_link(pw_php *php, pw_php_class *class) {
  if (class->is_linked || class->linking) return class->is_linked;
  class->linking = (uint32_t)php->stack.loading.count + 1;
  class->is_linked = load_supertypes(php, class->node);
  class->linking = 0;
  if (class->is_linked) add_members(php, class);
  return class->is_linked;
}
