#include "lang/php/eval/call/method.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/builtin_call.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/class/name_match.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/project/open.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_CANDIDATES = 4 };

static const pw_php_symbol *folded_name(pw_php *php, pw_php_name name) {
  if (name.symbol) return name.symbol;
  pw_php_text text = pw_php_bytes(php, name.value);
  return text.bytes ? pw_php_intern_folded(php, text.bytes, text.size) : NULL;
}

static pw_php_value call_member(pw_php *php, const pw_php_member *method, pw_php_value self,
                                pw_php_class *called, const pw_php_arguments *arguments) {
  if (!method->node->children[1]) return pw_php_call_undefined(php, method->name->name, arguments);
  if (self && self->kind == PW_PAGE_OBJECT && !(method->node->flags & PW_PHP_AST_IS_STATIC))
    called = pw_php_object_of(self)->class;
  pw_php_callee callee = pw_php_method_callee(php, method, self, called);
  return pw_php_call_function(php, &callee, arguments);
}

static pw_php_value as_array(pw_php *php, const pw_php_arguments *arguments) {
  pw_php_value array =
      pw_php_array_of(php, arguments->values, arguments->names ? 0 : arguments->count);
  for (uint32_t i = 0; arguments->names && i < arguments->count; i++)
    array = pw_php_array_add(php, array, pw_php_always,
                             arguments->names[i] ? pw_php_c_string(php, arguments->names[i]) : NULL,
                             arguments->values[i]);
  return arguments->more ? pw_php_array_add_rest(php, array, NULL, arguments->more) : array;
}

static pw_php_value call_missing(pw_php *php, pw_php_class *class, pw_php_value self,
                                 pw_php_class *called, const pw_php_method_call *call) {
  const pw_php_member *magic = self ? pw_php_method_named(php, class, "__call") : NULL;
  if (magic && self->kind == PW_PAGE_OBJECT)
    magic = pw_php_method_named(php, pw_php_object_of(self)->class, "__call");
  if (!magic) magic = pw_php_method_named(php, class, "__callstatic");
  if (magic) {
    pw_php_value values[] = {call->name.value, as_array(php, call->arguments)};
    return call_member(php, magic, self, called, &(pw_php_arguments){.values = values, .count = 2});
  }
  pw_text name = {0};
  pw_text_format(&name, "%s::%s", pw_php_bytes(php, class->name).bytes,
                 pw_php_describe(php, call->name.value));
  const char *kept = pw_php_symbol_of(php, name.bytes)->name;
  pw_text_free(&name);
  pw_php_add_note(php,
                  pw_php_is_text(call->name.value) ? PW_PAGE_LOSS_UNDEFINED
                                                   : PW_PAGE_LOSS_UNKNOWN_CALLBACK,
                  kept);
  if (pw_php_is_text(call->name.value) && pw_php_is_all_known(class) &&
      !(self && pw_php_object_of(self)->is_weak) && call->arguments->site)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Call to undefined method %s()", kept);
  return pw_php_call_undefined(php, kept, call->arguments);
}

typedef struct method_guess {
  pw_php_class *class, *called;
  pw_php_value self;
  const pw_php_method_call *call;
  bool is_complete;
} method_guess;

static pw_php_value call_guessed(pw_php *php, pw_php_value name, void *context) {
  const method_guess *own = context;
  const pw_php_symbol *symbol =
      name == pw_php_absent ? NULL : folded_name(php, (pw_php_name){name, NULL});
  if (!symbol)
    return own->is_complete ? pw_php_fail(php)
                            : call_missing(php, own->class, own->self, own->called, own->call);
  return call_member(php, pw_php_member_of(php, own->class, PW_PHP_MEMBER_METHOD, symbol),
                     own->self, own->called, own->call->arguments);
}

static pw_php_value call_matching(pw_php *php, pw_php_class *class, pw_php_value self,
                                  pw_php_class *called, const pw_php_method_call *call) {
  pw_php_value found = pw_php_matching_methods(php, class, call->name.value);
  bool is_complete = pw_php_is_match_complete(php, call->name.value, found) &&
                     !class->has_unknown_parent && !pw_php_method_named(php, class, "__call") &&
                     !pw_php_method_named(php, class, "__callstatic");
  return pw_php_split(php, found, call_guessed,
                      &(method_guess){class, called, self, call, is_complete});
}

static pw_php_value call_in(pw_php *php, pw_php_class *class, pw_php_value self,
                            pw_php_class *called, const pw_php_method_call *call) {
  const pw_php_symbol *name = folded_name(php, call->name);
  pw_php_link(php, class);
  if (!name) return call_matching(php, class, self, called, call);
  const pw_php_member *method = pw_php_member_of(php, class, PW_PHP_MEMBER_METHOD, name);
  bool is_hidden = method && !pw_php_is_visible(php, method) &&
                   pw_php_method_named(php, class, self ? "__call" : "__callstatic");
  const pw_php_ast *site = call->arguments->site;
  if (method && !is_hidden && site && site->kind != PW_PHP_AST_CALL) {
    pw_php_check_access(php, class, method);
    if (!self && !(method->node->flags & PW_PHP_AST_IS_STATIC) && !php->frame->self)
      pw_php_raise(php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always,
                   "Non-static method %v::%s() cannot be called statically", method->owner->name,
                   method->node->text.bytes);
  }
  return method && !is_hidden ? call_member(php, method, self, called, call->arguments)
                              : call_missing(php, class, self, called, call);
}

/* The method of this name in a CLASS, if that has a body. */
static const pw_php_ast *method_in(const pw_php_ast *class, const pw_php_symbol *name) {
  const pw_php_ast *members = class->children[2];
  for (uint32_t i = 0; !(class->flags & PW_PHP_AST_IS_TRAIT) && i < members->count; i++) {
    const pw_php_ast *member = members->children[i];
    if (member->text.size == name->size && member->kind == PW_PHP_AST_FUNCTION &&
        member->children[1] && !strcasecmp(member->text.bytes, name->name))
      return member;
  }
  return NULL;
}

/* Whether the call gives that method all the arguments that it needs. */
static bool takes(const pw_php_class *class, const pw_php_symbol *name,
                  const pw_php_arguments *arguments) {
  const pw_php_ast *parameters = method_in(class->node, name)->children[0];
  if (arguments->more || arguments->count >= parameters->count) return true;
  const pw_php_ast *missing = parameters->children[arguments->count];
  return missing->children[1] || missing->flags & PW_PHP_AST_SPREAD;
}

/* A method that wraps another object's of its name is no guess for that object. */
static bool is_wrapper(pw_php *php, pw_php_class *class, const pw_php_symbol *name) {
  return pw_php_function_for(php, method_in(class->node, name), class->unit, class)->active;
}

/* The declared classes that define a method, worked out again when there are new classes. */
typedef struct candidates {
  const pw_php_class *newest;
  pw_php_class *classes[MAX_CANDIDATES];
  uint32_t count;
} candidates;

static candidates candidates_for(pw_php *php, const pw_php_symbol *name) {
  candidates *known = pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(name, 'm'));
  if (!known)
    pw_php_remember(php, PW_PHP_NAMES, pw_php_key(name, 'm'),
                    known = pw_php_new_state(php, sizeof *known));
  for (pw_php_class *class = php->world->globals.classes; class != known->newest;
       class = class->next)
    if (class->unit->file && method_in(class->node, name) && known->count++ < MAX_CANDIDATES)
      known->classes[known->count - 1] = class;
  known->newest = php->world->globals.classes;
  return *known;
}

/* An object of a class that a setting names, or one from the session, may be of one that nothing
 * has loaded yet. */
static void load_candidates(pw_php *php, const pw_php_symbol *name) {
  if (pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(name, 'l'))) return;
  pw_php_remember(php, PW_PHP_NAMES, pw_php_key(name, 'l'), name);
  const pw_php_ast *found[MAX_CANDIDATES];
  uint32_t count = 0, files = pw_php_program_own_count(php->program);
  pw_php_spend(php, files);
  for (uint32_t i = 0; i < files; i++) {
    const pw_php_tree *tree = &pw_php_program_file(php->program, i)->tree;
    for (size_t j = 0; j < tree->declarations.count; j++) {
      const pw_php_ast *node = tree->declarations.items[j];
      if (node->kind == PW_PHP_AST_CLASS && method_in(node, name) && count++ < MAX_CANDIDATES)
        found[count - 1] = node;
    }
  }
  for (uint32_t i = 0; count <= MAX_CANDIDATES && i < count; i++)
    pw_php_find_class(php, pw_php_string(php, found[i]->text.bytes, found[i]->text.size), true);
}

static pw_php_value call_database(pw_php *php, const pw_php_symbol *method,
                                  const pw_php_arguments *arguments) {
  char name[64];
  snprintf(name, sizeof name, "->%s", method->name);
  return pw_php_call_builtin(php, pw_php_builtin_named(php, pw_php_symbol_of(php, name)),
                             arguments);
}

static pw_php_value call_on_unknown(pw_php *php, pw_php_value object,
                                    const pw_php_method_call *call) {
  const pw_php_symbol *name = folded_name(php, call->name);
  bool is_client =
      object->unknown.source == PW_SOURCE_DATABASE && object->unknown.step != PW_STEP_CALL;
  if (name && is_client) return call_database(php, name, call->arguments);
  pw_php_doubt(php, "a method of an unknown object");
  bool is_undefined_class =
      object->unknown.step == PW_STEP_CALL && !strcmp(object->unknown.name, "new");
  bool may_be_unloaded = object->unknown.source == PW_SOURCE_SESSION ||
                         (object->unknown.step == PW_STEP_CALL &&
                          !strcmp(object->unknown.name, "new of an unknown class"));
  if (name && may_be_unloaded && !pw_php_is_in_library(php)) load_candidates(php, name);
  candidates found = name && !is_undefined_class && object->unknown.source != PW_SOURCE_DATABASE
                         ? candidates_for(php, name)
                         : (candidates){0};
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  for (uint32_t i = 0; found.count <= PW_TUNED(php_receiver_classes) && i < found.count; i++) {
    pw_php_class *class = found.classes[i];
    if (class->unit->is_library && !PW_TUNED(php_libraries_guess) &&
        (pw_php_is_in_library(php) || php->world->counts.skipped_calls))
      continue;
    if (!takes(class, name, call->arguments) ||
        (php->world->counts.skipped_calls && is_wrapper(php, class, name)))
      continue;
    if (pw_php_find_class(php, class->name, false) == pw_php_absent) continue;
    if (!pw_php_enter_side(php, branch, pw_php_atom(php, PW_TEST_INSTANCE, object, class->name, 0)))
      continue;
    pw_php_leave_side(php, branch,
                      pw_php_link(php, class)
                          ? call_in(php, class, pw_php_unknown_instance(php, class), class, call)
                          : pw_php_call_undefined(php, name->name, call->arguments));
  }
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch,
                      pw_php_call_undefined(php, name ? name->name : "*", call->arguments));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_value call_by_name(pw_php *php, pw_php_value name, void *context) {
  pw_php_method_call call = *(const pw_php_method_call *)context;
  call.name.value = name;
  pw_php_value receiver = call.receiver;
  const pw_php_frame *frame = php->frame;
  if (receiver->kind == PW_PAGE_UNKNOWN) return call_on_unknown(php, receiver, &call);
  if (receiver->kind == PW_PAGE_DECLARATION) {
    pw_php_class *class = receiver->pointer;
    pw_php_value self =
        frame->self && pw_php_instance_of(php, frame->self, receiver) == pw_php_always ? frame->self
                                                                                       : NULL;
    return call_in(php, class, self,
                   call.is_forwarded && frame->called_class ? frame->called_class : class, &call);
  }
  const pw_php_object *object = receiver->pointer;
  const pw_php_symbol *symbol =
      frame->class && frame->class != object->class ? folded_name(php, call.name) : NULL;
  const pw_php_member *own =
      symbol ? pw_php_member_of(php, frame->class, PW_PHP_MEMBER_METHOD, symbol) : NULL;
  if (own && own->owner == frame->class && own->node->flags & PW_PHP_AST_IS_PRIVATE &&
      pw_php_instance_of(php, receiver, frame->class->handle) == pw_php_always)
    return call_member(php, own, receiver, object->class, call.arguments);
  return call_in(php, object->class, receiver, object->class, &call);
}

static pw_php_value call_on_leaf(pw_php *php, pw_php_value receiver, void *context) {
  pw_php_method_call call = *(const pw_php_method_call *)context;
  call.receiver = receiver;
  if (!(pw_php_types_now(php, receiver, NULL) & PW_TYPE_OBJECT)) {
    if (pw_php_error_catcher(php) || !php->world->counts.forks)
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Call to a member function %v() on %t",
                   call.name.value, receiver);
    return pw_php_fail(php);
  }
  return pw_php_split(php, call.name.value, call_by_name, &call);
}

pw_php_value pw_php_call_method(pw_php *php, pw_php_value object, pw_php_name name,
                                const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  /* What a skipped call or a missing file would have made is not known to be missing. */
  if (!(object->types & PW_TYPE_OBJECT) &&
      (php->world->counts.skipped_calls || object->flags & PW_PHP_SYMBOLIC))
    object = pw_php_unknown(php, PW_SOURCE_WIDENED, "an object", PW_TYPE_OBJECT);
  return pw_php_split(php, object, call_on_leaf,
                      &(pw_php_method_call){.name = name, .arguments = arguments});
}

static pw_php_value call_on_class(pw_php *php, pw_php_value class, void *context) {
  pw_php_method_call call = *(const pw_php_method_call *)context;
  call.receiver = class;
  if (class->kind == PW_PAGE_DECLARATION)
    return pw_php_split(php, call.name.value, call_by_name, &call);
  const char *name = pw_php_symbol_of(php, pw_php_describe(php, class))->name;
  pw_php_add_note(
      php, pw_php_is_text(class) ? PW_PAGE_LOSS_UNDEFINED : PW_PAGE_LOSS_UNKNOWN_CALLBACK, name);
  return pw_php_call_undefined(php, name, call.arguments);
}

pw_php_value pw_php_call_static(pw_php *php, pw_php_value class, pw_php_name name,
                                bool is_forwarded, const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  return pw_php_split(php, class, call_on_class,
                      &(pw_php_method_call){name, arguments, NULL, is_forwarded});
}

pw_php_value pw_php_send(pw_php *php, pw_php_value object, const char *folded, pw_php_value *values,
                         uint32_t count) {
  pw_php_name name = {pw_php_c_string(php, folded), pw_php_symbol_of(php, folded)};
  pw_php_value result =
      pw_php_call_method(php, object, name, &(pw_php_arguments){.values = values, .count = count});
  return pw_php_defined(php, pw_php_resolve(php, result));
}
