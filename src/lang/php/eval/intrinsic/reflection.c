/* Intrinsics that describe declarations, for the Reflection classes of the prelude. Those know a
 * declaration by a number. */
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/builtin_call.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/declaration.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <string.h>

/* A class, member, function or parameter. */
typedef struct declaration {
  const pw_php_ast *node;
  pw_php_unit *unit;
  pw_php_class *class; /* that it is, or that declares it; or NULL */
  const char *alias;   /* the name that a trait's method has there, or NULL */
} declaration;

static pw_php_value number_of(pw_php *php, declaration what) {
  uint64_t key = pw_php_key(what.node, pw_php_key(what.class, (uintptr_t)what.alias)) >> 1;
  if (!pw_php_lookup(php, PW_PHP_DERIVED, key))
    pw_php_remember(php, PW_PHP_DERIVED, key,
                    memcpy(pw_php_allocate(php, sizeof what), &what, sizeof what));
  return pw_php_int(php, (int64_t)key);
}

/* The first argument's, or NULL if that is not known. */
static const declaration *subject_of(const pw_php_call *call) {
  pw_php_value number = call->arguments[0];
  return number->kind == PW_PAGE_INTEGER
             ? pw_php_lookup(call->php, PW_PHP_DERIVED, (uint64_t)number->integer)
             : NULL;
}

static pw_php_value class_number(pw_php *php, pw_php_class *class) {
  return number_of(php, (declaration){class->node, class->unit, class, NULL});
}

static void put(pw_php *php, pw_php_value *array, const char *key, pw_php_value value) {
  *array =
      pw_php_array_add(php, *array, pw_php_always, key ? pw_php_c_string(php, key) : NULL, value);
}

/* ---- Finding declarations ---- */

/* Null for a class that surely does not exist. */
static pw_php_value find_class(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value subject = call->arguments[0];
  pw_php_value class = subject->kind == PW_PAGE_OBJECT || pw_php_is_text(subject)
                           ? pw_php_class_of(php, subject)
                           : pw_php_null;
  if (class->kind == PW_PAGE_DECLARATION)
    return pw_php_link(php, class->pointer) ? class_number(php, class->pointer) : NULL;
  pw_php_text name = pw_php_bytes(php, subject);
  bool is_missing =
      name.bytes && (!php->world->globals.has_unknown_constants || pw_php_is_in_library(php)) &&
      php->library->has_class(php, pw_php_intern_folded(php, name.bytes, name.size)->name) ==
          pw_php_never;
  return is_missing ? pw_php_null : NULL;
}

/* For a name or a closure: its number, and what it is bound to. One that was made from a callback
 * gives that instead, and a built-in gives nothing. */
static pw_php_value find_function(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value subject = call->arguments[0], found = pw_php_empty_array;
  pw_php_text name = pw_php_bytes(php, subject);
  pw_php_callee callee = {0};
  if (name.bytes) {
    pw_php_value declared =
        pw_php_declared_function(php, pw_php_intern_folded(php, name.bytes, name.size));
    declared = pw_php_only(php, declared, PW_TYPE_OBJECT);
    if (!declared || declared->kind != PW_PAGE_DECLARATION) return found;
    callee.function = declared->pointer;
  } else {
    const pw_php_closure *closure =
        subject->kind == PW_PAGE_OBJECT ? pw_php_object_of(subject)->closure : NULL;
    if (!closure) return NULL;
    if (closure->callback) put(php, &found, "callback", closure->callback);
    if (closure->callback) return found;
    callee = closure->callee;
  }
  const pw_php_ast *node = callee.function->node;
  pw_php_value captured = pw_php_empty_array;
  for (uint32_t i = 0; callee.captured && i < node->children[3]->count; i++)
    put(php, &captured, node->children[3]->children[i]->text.bytes,
        pw_php_resolve(php, callee.captured[i]));
  put(php, &found, "number",
      number_of(php, (declaration){node, callee.function->unit, callee.class, NULL}));
  put(php, &found, "this", callee.self ? callee.self : pw_php_null);
  put(php, &found, "captured", captured);
  return found;
}

static void put_member(pw_php *php, pw_php_value *members, const pw_php_member *member) {
  bool is_renamed = member->kind == PW_PHP_MEMBER_METHOD &&
                    strcasecmp(member->name->name, member->node->text.bytes) != 0;
  put(php, members, member->name->name,
      number_of(php, (declaration){member->node, member->unit, member->owner,
                                   is_renamed ? member->name->name : NULL}));
}

static bool is_listed(const pw_php_class *class, const pw_php_member *member,
                      pw_php_member_kind kind) {
  if (member->kind != kind &&
      !(kind == PW_PHP_MEMBER_FIELD && member->kind == PW_PHP_MEMBER_STATIC))
    return false;
  return kind == PW_PHP_MEMBER_METHOD || member->owner == class ||
         !(member->node->flags & PW_PHP_AST_IS_PRIVATE);
}

/* The numbers of a class's members by name, those of methods in lower case. As in PHP, its own come
 * first. */
static pw_php_value list_members(pw_php_call *call) {
  pw_php *php = call->php;
  const declaration *subject = subject_of(call);
  if (!subject) return NULL;
  const pw_php_class *class = subject->class;
  pw_php_member_kind kind = call->builtin->variant;
  uint64_t key = pw_php_key(class, 'r' + kind);
  pw_php_value members = pw_php_lookup(php, PW_PHP_DERIVED, key);
  if (members) return members;
  members = pw_php_empty_array;
  for (const pw_php_class *owner = class; owner; owner = owner->parent)
    for (uint32_t i = 0; i < owner->node->children[2]->count; i++)
      for (uint32_t j = 0; j < class->member_count; j++)
        if (class->members[j]->node == owner->node->children[2]->children[i] &&
            is_listed(class, class->members[j], kind))
          put_member(php, &members, class->members[j]);
  for (uint32_t i = 0; i < class->member_count; i++)
    if (is_listed(class, class->members[i], kind)) put_member(php, &members, class->members[i]);
  pw_php_spend(php, class->member_count);
  pw_php_remember(php, PW_PHP_DERIVED, key, members);
  return members;
}

/* ---- What a declaration says ---- */

/* As PHP numbers them. */
static int64_t modifiers_of(const pw_php_ast *node) {
  static const uint32_t flags[] = {
      PW_PHP_AST_IS_PUBLIC, PW_PHP_AST_IS_PROTECTED, PW_PHP_AST_IS_PRIVATE, 0, PW_PHP_AST_IS_STATIC,
      PW_PHP_AST_IS_FINAL,  PW_PHP_AST_IS_ABSTRACT,  PW_PHP_AST_IS_READONLY};
  int64_t modifiers = 0;
  for (size_t i = 0; i < PW_COUNT(flags); i++)
    if (node->flags & flags[i]) modifiers |= 1 << i;
  if (node->kind == PW_PHP_AST_FUNCTION && !node->children[1]) modifiers |= 64;
  bool may_be_hidden = node->kind != PW_PHP_AST_CLASS && node->kind != PW_PHP_AST_PARAMETER;
  return may_be_hidden && !(modifiers & 7) ? modifiers | 1 : modifiers;
}

static pw_php_value add_names(pw_php *php, pw_php_value names, const pw_php_ast *list) {
  for (uint32_t i = 0; list && i < list->count; i++)
    put(php, &names, NULL, pw_php_c_string(php, list->children[i]->text.bytes));
  return names;
}

static const pw_php_ast *type_of(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_FIELD) return node->children[1];
  return node->kind == PW_PHP_AST_CLASS || node->kind == PW_PHP_AST_DEFINE ? NULL
                                                                           : node->children[2];
}

static const pw_php_ast *initializer_of(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_PARAMETER) return node->children[1];
  return node->kind == PW_PHP_AST_FIELD || node->kind == PW_PHP_AST_DEFINE ? node->children[0]
                                                                           : NULL;
}

static void put_class_facts(pw_php *php, pw_php_value *facts, const pw_php_ast *node) {
  pw_php_value traits = pw_php_empty_array;
  for (uint32_t i = 0; i < node->children[2]->count; i++)
    if (node->children[2]->children[i]->kind == PW_PHP_AST_USE_TRAIT)
      traits = add_names(php, traits, node->children[2]->children[i]->children[0]);
  put(php, facts, "parent",
      node->children[0] ? pw_php_c_string(php, node->children[0]->text.bytes) : pw_php_null);
  put(php, facts, "interfaces", add_names(php, pw_php_empty_array, node->children[1]));
  put(php, facts, "traits", traits);
}

static pw_php_value facts_of(pw_php_call *call) {
  static const struct {
    const char *name;
    uint32_t flag;
  } marks[] = {{"interface", PW_PHP_AST_IS_INTERFACE},
               {"trait", PW_PHP_AST_IS_TRAIT},
               {"enum", PW_PHP_AST_IS_ENUM},
               {"case", PW_PHP_AST_IS_ENUM_CASE},
               {"generator", PW_PHP_AST_IS_GENERATOR},
               {"variadic", PW_PHP_AST_SPREAD},
               {"by_reference", PW_PHP_AST_BY_REFERENCE}};
  pw_php *php = call->php;
  const declaration *subject = subject_of(call);
  pw_php_value facts =
      subject ? pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(subject, 'f')) : NULL;
  if (!subject || facts) return facts;
  const pw_php_ast *node = subject->node, *type = type_of(node);
  const char *path = subject->unit->file ? subject->unit->file->path : subject->unit->path;
  const char *name = subject->alias     ? subject->alias
                     : node->text.bytes ? node->text.bytes
                                        : "{closure}";
  facts = pw_php_empty_array;
  put(php, &facts, "name",
      node->kind == PW_PHP_AST_CLASS ? subject->class->name : pw_php_c_string(php, name));
  put(php, &facts, "class", subject->class ? subject->class->name : pw_php_null);
  put(php, &facts, "modifiers", pw_php_int(php, modifiers_of(node)));
  put(php, &facts, "file", path ? pw_php_c_string(php, path) : pw_php_false);
  put(php, &facts, "line", pw_php_int(php, node->line));
  put(php, &facts, "internal", pw_php_bool(subject->unit->is_prelude));
  put(php, &facts, "type", add_names(php, pw_php_empty_array, type));
  put(php, &facts, "intersection", pw_php_bool(type && type->flags & PW_PHP_AST_INTERSECTION));
  put(php, &facts, "has_default", pw_php_bool(initializer_of(node)));
  put(php, &facts, "promoted",
      pw_php_bool(node->kind == PW_PHP_AST_PARAMETER && modifiers_of(node)));
  for (size_t i = 0; i < PW_COUNT(marks); i++)
    put(php, &facts, marks[i].name, pw_php_bool(node->flags & marks[i].flag));
  if (node->kind == PW_PHP_AST_CLASS) put_class_facts(php, &facts, node);
  if (node->kind == PW_PHP_AST_FUNCTION || node->kind == PW_PHP_AST_CLOSURE) {
    pw_php_value parameters = pw_php_empty_array;
    for (uint32_t i = 0; i < node->children[0]->count; i++)
      put(php, &parameters, NULL,
          number_of(php, (declaration){node->children[0]->children[i], subject->unit,
                                       subject->class, NULL}));
    put(php, &facts, "parameters", parameters);
  }
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(subject, 'f'), facts);
  return facts;
}

/* Evaluates a constant expression where the declaration stands. */
static pw_php_value evaluate_at(pw_php *php, const declaration *place,
                                const pw_php_ast *expression) {
  pw_php_frame frame = {.caller = php->frame,
                        .unit = place->unit,
                        .covered = pw_php_coverage_of(php, place->unit),
                        .class = place->class,
                        .called_class = place->class,
                        .returns = php->frame->returns};
  php->frame = &frame;
  pw_php_value value = pw_php_value_of(php, expression);
  php->frame = frame.caller;
  return value;
}

static pw_php_value initial_value(pw_php_call *call) {
  const declaration *subject = subject_of(call);
  if (!subject) return NULL;
  return initializer_of(subject->node)
             ? evaluate_at(call->php, subject, initializer_of(subject->node))
             : pw_php_null;
}

/* A property's node starts at its name, after the modifiers and the type. */
static const pw_php_ast *attributes_of(const declaration *subject) {
  const pw_php_ast *node = subject->node,
                   *members = subject->class ? subject->class->node->children[2] : NULL;
  bool starts_late = node->kind == PW_PHP_AST_FIELD || node->kind == PW_PHP_AST_DEFINE;
  uint32_t earliest = node->start;
  for (uint32_t i = 0; starts_late && members && i < members->count; i++)
    if (members->children[i] == node)
      earliest = i ? members->children[i - 1]->end : subject->class->node->start + 1;
  const pw_php_tree *tree = subject->unit->tree;
  for (size_t i = 0; i < tree->attributes.count; i++)
    if (tree->attributes.items[i].next >= earliest && tree->attributes.items[i].next <= node->start)
      return tree->attributes.items[i].list;
  return NULL;
}

/* A list of pairs: a name, and its arguments. */
static pw_php_value list_attributes(pw_php_call *call) {
  pw_php *php = call->php;
  const declaration *subject = subject_of(call);
  if (!subject) return NULL;
  const pw_php_ast *list = attributes_of(subject);
  pw_php_value all = pw_php_empty_array;
  for (uint32_t i = 0; list && i < list->count; i++) {
    const pw_php_ast *arguments = list->children[i]->children[1];
    pw_php_value pair[] = {pw_php_c_string(php, list->children[i]->children[0]->text.bytes),
                           pw_php_empty_array};
    for (uint32_t j = 0; j < arguments->count; j++)
      put(php, &pair[1], arguments->children[j]->text.bytes,
          evaluate_at(php, subject, arguments->children[j]->children[0]));
    put(php, &all, NULL, pw_php_array_of(php, pair, 2));
  }
  return all;
}

/* The tree keeps no comments, so the file is read again. NULL if there is none. */
static pw_php_value source_of(pw_php *php, const pw_php_unit *unit) {
  pw_php_value source = pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(unit, 's'));
  pw_text content = {0};
  if (!source && unit->file &&
      pw_php_program_read(php->program, unit->file->path, PW_PHP_MAX_STRING, &content))
    pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(unit, 's'),
                    source = pw_php_string(php, content.bytes, content.size));
  pw_text_free(&content);
  return source;
}

static pw_php_value doc_comment(pw_php_call *call) {
  const declaration *subject = subject_of(call);
  if (!subject) return NULL;
  pw_php_value source = source_of(call->php, subject->unit);
  const pw_php_ast *attributes = attributes_of(subject);
  size_t end = attributes ? attributes->start : subject->node->start;
  if (!source || end > source->size) return pw_php_false;
  const char *bytes = source->text.bytes;
  while (end && !strchr(";{}(,/", bytes[end - 1])) end--;
  if (end < 2 || strncmp(bytes + end - 2, "*/", 2) != 0) return pw_php_false;
  for (size_t start = end - 2; start--;) {
    if (!strncmp(bytes + start, "*/", 2)) break;
    bool starts_word = !start || strchr(" \t\r\n;{}(,", bytes[start - 1]);
    if (starts_word && !strncmp(bytes + start, "/**", 3))
      return pw_php_slice(call->php, source, start, end - start);
  }
  return pw_php_false;
}

static pw_php_value instantiate(pw_php_call *call) {
  const declaration *subject = subject_of(call);
  return subject ? pw_php_new_object(call->php, subject->class) : NULL;
}

#define OF_DECLARATION(called, how, gives, ...)                                                    \
  { .name = (called), .function = (how), .types = (gives), .required = 1, .split = 1, __VA_ARGS__ }

const pw_php_builtin pw_php_reflection_builtins[] = {
    OF_DECLARATION("__find_class", find_class, PW_TYPE_INT),
    OF_DECLARATION("__find_function", find_function, PW_TYPE_ARRAY),
    OF_DECLARATION("__methods", list_members, PW_TYPE_ARRAY, .variant = PW_PHP_MEMBER_METHOD),
    OF_DECLARATION("__properties", list_members, PW_TYPE_ARRAY, .variant = PW_PHP_MEMBER_FIELD),
    OF_DECLARATION("__constants", list_members, PW_TYPE_ARRAY, .variant = PW_PHP_MEMBER_CONSTANT),
    OF_DECLARATION("__facts", facts_of, PW_TYPE_ARRAY),
    OF_DECLARATION("__initial_value", initial_value, PW_TYPE_DATA),
    OF_DECLARATION("__attributes", list_attributes, PW_TYPE_ARRAY),
    OF_DECLARATION("__doc_comment", doc_comment, PW_TYPE_STRING | PW_TYPE_FALSE),
    OF_DECLARATION("__instantiate", instantiate, PW_TYPE_OBJECT),
    {0}};
