/* Classes and objects. */
#ifndef PW_LANG_PHP_RUN_OBJECT_H
#define PW_LANG_PHP_RUN_OBJECT_H

#include "lang/php/run/call.h"

typedef enum pw_php_member_kind {
  PW_PHP_MEMBER_METHOD,
  PW_PHP_MEMBER_FIELD,
  PW_PHP_MEMBER_STATIC,
  PW_PHP_MEMBER_CONSTANT,
  PW_PHP_MEMBER_ANCESTOR /* a class or interface that it is an instance of */
} pw_php_member_kind;

typedef struct pw_php_member {
  pw_php_member_kind kind;
  const pw_php_symbol *name;
  const pw_php_ast *node, *initializer;
  pw_php_unit *unit;
  pw_php_class *owner;
  uint32_t slot;     /* of a field */
  pw_php_cell *cell; /* of a static property or a constant; a field's initial value. Made on use */
} pw_php_member;

/* Its members, inherited ones too, are worked out when it is first used. */
struct pw_php_class {
  const pw_php_ast *node;
  pw_php_unit *unit;
  pw_php_value name, handle;
  pw_php_value stand_in; /* an instance of which nothing is known */
  pw_php_class *parent, *next;
  bool is_linked, has_unknown_parent, is_magic, has_hooks;
  bool has_shadows; /* it declares again a property that is private to an ancestor */
  pw_php_member **members;
  uint32_t member_count, member_capacity, field_count;
  uint32_t linking; /* while its supertypes load: 1 + the autoloaders that were running before */
};

/* A closure, or a generator that has not run. */
typedef struct pw_php_closure {
  pw_php_callee callee;
  pw_php_value callback; /* instead, if it was made from one */
  pw_php_arguments arguments;
  bool is_generator;
} pw_php_closure;

typedef struct pw_php_object {
  pw_php_class *class;
  uint64_t site; /* where it was made */
  uint32_t born, number;
  uint32_t made_at_depth; /* of frames; lowered as they return */
  bool is_shared;         /* it stands for many objects, and all its cells are weak */
  const pw_php_closure *closure;
  pw_php_variable *extras; /* properties that are not declared, the latest first */
  pw_php_cell rest;        /* what was stored under unknown names */
  pw_php_cell fields[];
} pw_php_object;

static inline pw_php_object *pw_php_object_of(pw_php_value value) { return value->pointer; }

/* class.c */
pw_php_class *pw_php_class_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit);
void pw_php_declare_class(pw_php *php, const pw_php_ast *node);
/* Loads the class's supertypes, and works out its members. False while one of those is still being
 * autoloaded: as in PHP, the class does not exist until then, so it has no members or instances. */
bool pw_php_link(pw_php *php, pw_php_class *class);
/* A DECLARATION, absent, or a choice of those. */
pw_php_value pw_php_find_class(pw_php *php, pw_php_value name, bool may_autoload);
/* The same for a class as an expression names it, or a value; a string if no class has that name.
 */
pw_php_value pw_php_evaluate_class(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_class_of(pw_php *php, pw_php_value value);
pw_php_class *pw_php_builtin_class(pw_php *php, const char *name);
pw_php_member *pw_php_member_of(pw_php *php, pw_php_class *class, pw_php_member_kind kind,
                                const pw_php_symbol *name);
pw_php_member *pw_php_method_named(pw_php *php, pw_php_class *class, const char *folded);
/* The declared property that the running method means by this name, or NULL. */
pw_php_member *pw_php_field_of(pw_php *php, pw_php_class *class, const pw_php_symbol *name);
pw_php_cell *pw_php_member_cell(pw_php *php, pw_php_member *member);
bool pw_php_is_visible(pw_php *php, const pw_php_member *member);
bool pw_php_derives(pw_php *php, pw_php_class *class, const char *folded);
pw_php_condition pw_php_instance_of(pw_php *php, pw_php_value value, pw_php_value class_name);

/* object.c. A class that is given an instance must be one that can be linked. */
pw_php_value pw_php_new_object(pw_php *php, pw_php_class *class);
pw_php_value pw_php_new_closure(pw_php *php, const char *class_name, pw_php_closure closure);
pw_php_value pw_php_construct(pw_php *php, pw_php_value class, const pw_php_arguments *arguments);
pw_php_value pw_php_clone(pw_php *php, pw_php_value value);
pw_php_value pw_php_stand_in(pw_php *php, pw_php_class *class);
void pw_php_share(pw_php *php, pw_php_value value);
/* Makes `old` stand for `added` too, if they are objects from one place, or aliases. */
bool pw_php_absorb_object(pw_php *php, pw_php_value old, pw_php_value added);
/* One object that stands for two of a class, and leaves them as they are. NULL if there is none. */
pw_php_value pw_php_unite_objects(pw_php *php, pw_php_value a, pw_php_value b);
pw_php_value pw_php_unite_aliases(pw_php *php, pw_php_value a, pw_php_value b);
pw_php_value pw_php_object_to_string(pw_php *php, pw_php_value object);
pw_php_value pw_php_object_to_array(pw_php *php, pw_php_value value, bool with_hidden);
pw_php_cell *pw_php_property_cell(pw_php *php, pw_php_object *object, const pw_php_symbol *name);

/* fitting.c. Each gives a choice of constant names, with pw_php_absent for any other. */
pw_php_value pw_php_fitting_functions(pw_php *php, pw_php_value name);
pw_php_value pw_php_fitting_methods(pw_php *php, pw_php_class *class, pw_php_value name);
pw_php_value pw_php_fitting_classes(pw_php *php, pw_php_value name);
/* Whether nothing but those can have the name, which is so for a router's names from the request.
 */
bool pw_php_is_all_that_fits(const pw_php *php, pw_php_value name, pw_php_value found);
/* If so, a built-in such as class_exists for each of them as argument 0 or 1. Otherwise NULL. */
pw_php_value pw_php_ask_of_fitting(const pw_php_call *call, uint32_t index, pw_php_value found);

/* destructor.c */
void pw_php_await_destructor(pw_php *php, pw_php_value value);
/* Runs the destructors of objects that nothing holds any more. `in_hand` is the result of a call
 * that has just ended, or NULL after a statement. */
void pw_php_release_slowly(pw_php *php, pw_php_value in_hand);
static inline void pw_php_release(pw_php *php, pw_php_value in_hand) {
  if (php->world->mortals.value != pw_php_empty_array) pw_php_release_slowly(php, in_hand);
}
void pw_php_destroy_all(pw_php *php);

/* property.c. A member's name is a value, with its symbol where that is known already. */
typedef struct pw_php_name {
  pw_php_value value;
  const pw_php_symbol *symbol;
} pw_php_name;
pw_php_name pw_php_evaluate_name(pw_php *php, const pw_php_ast *node, bool is_folded);
/* May be absent. With a key, only that entry of it will be looked at. */
pw_php_value pw_php_read_property(pw_php *php, pw_php_value object, pw_php_name name, bool is_quiet,
                                  pw_php_value key);
struct pw_php_change;
void pw_php_change_property(pw_php *php, pw_php_value object, pw_php_name name,
                            struct pw_php_change *change);
pw_php_value pw_php_class_constant(pw_php *php, pw_php_value class, pw_php_name name);
/* An ALIAS of the property, an unknown, or a choice of those. */
pw_php_value pw_php_static_property(pw_php *php, const pw_php_ast *node);

/* method.c */
struct pw_php_sending {
  pw_php_name name;
  const pw_php_arguments *arguments;
  pw_php_value target;
  bool is_forwarded;
};
pw_php_callee pw_php_method_callee(pw_php *php, const pw_php_member *method, pw_php_value self,
                                   pw_php_class *called);
pw_php_value pw_php_call_method(pw_php *php, pw_php_value object, pw_php_name name,
                                const pw_php_arguments *arguments);
/* `is_forwarded` for self::, parent:: and static::. */
pw_php_value pw_php_call_static(pw_php *php, pw_php_value class, pw_php_name name,
                                bool is_forwarded, const pw_php_arguments *arguments);
/* Calls a method that PHP itself calls, such as offsetGet. */
pw_php_value pw_php_send(pw_php *php, pw_php_value object, const char *folded, pw_php_value *values,
                         uint32_t count);

#endif
