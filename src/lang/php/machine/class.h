/* Classes and their members. Nothing here loads or links a class; eval/class does. */
#ifndef PW_LANG_PHP_MACHINE_CLASS_H
#define PW_LANG_PHP_MACHINE_CLASS_H

#include "lang/php/machine/cell.h"
#include "lang/php/syntax/ast.h"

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
  uint32_t visibility; /* the flag that a trait's rule gives a method in place of its own, or 0 */
  uint32_t slot;       /* of a field */
  pw_php_cell *cell; /* of a static property or a constant; a field's initial value. Made on use */
} pw_php_member;

/* Its members, inherited ones too, are worked out when it is linked. */
struct pw_php_class {
  const pw_php_ast *node;
  pw_php_unit *unit;
  pw_php_value name, handle;     /* the latter is its DECLARATION */
  pw_php_value unknown_instance; /* or NULL; see pw_php_unknown_instance */
  pw_php_class *parent, *next;
  bool is_linked, has_unknown_parent;
  bool is_magic;    /* it has __get, __set, __isset or __unset */
  bool has_hooks;   /* a property has a get or set hook */
  bool has_shadows; /* it declares again a property that is private to an ancestor */
  pw_php_member **members;
  uint32_t member_count, member_capacity, field_count;
  uint32_t linking; /* while its supertypes load: 1 + the autoloaders that were running before */
};

/* The name of a member: a value, with its symbol where that is known already. */
typedef struct pw_php_name {
  pw_php_value value;
  const pw_php_symbol *symbol;
} pw_php_name;

/* Makes the member the one that its kind and name find in the class. */
void pw_php_index_member(pw_php *php, const pw_php_class *class, const pw_php_member *member);
/* NULL if there is none, or the class is not linked. */
pw_php_member *pw_php_find_member(pw_php *php, const pw_php_class *class, pw_php_member_kind kind,
                                  const pw_php_symbol *name);
/* Whether the class is `ancestor`, or extends it. */
bool pw_php_descends(const pw_php_class *class, const pw_php_class *ancestor);
/* The declared property that the running method means by this name, or NULL. */
pw_php_member *pw_php_field_of(pw_php *php, pw_php_class *class, const pw_php_symbol *name);
/* From the running method. */
bool pw_php_is_visible(pw_php *php, const pw_php_member *member);

#endif
