/* Writes the C for one value of a call, which may be a literal that has inputs anywhere inside it.
 *
 *   value:   input | '...' input | literal | nodes | reference | C
 *   literal: ('&'? '(' type ')')? '{' (designator? value (',' designator? value)*)? '}'
 *   nodes:   'nodes' '(' type ',' count (',' shape)? ')' '{' ... '}'
 *
 * docs/c-harnesses.md gives their meanings. runtime/c/libc/build.c builds what needs a loop. */
#ifndef PW_LANG_C_ENTRY_VALUES_H
#define PW_LANG_C_ENTRY_VALUES_H

#include "base/text.h"
#include "explore/call/call.h"

/* Where the value that is being written will lie. Each part is C, or NULL if it is not known. */
typedef struct pw_c_spot {
  const char *place;     /* an lvalue */
  const char *enclosing; /* that of the braces around it */
  const char *owner;     /* a pointer to the last object on the heap that is not in a node */
} pw_c_spot;

/* A wrapper in the making. Start with `call`, `error` and `is_cxx`, and the rest zeroed. */
typedef struct pw_c_values {
  pw_text *call; /* each input is added to its arguments, and to the wrapper's parameters */
  pw_error *error;
  bool is_cxx;
  pw_text parameters;
  pw_text declarations, statements; /* which come before the function is called */
  pw_text body;                     /* the values themselves */
  bool uses_builders;

  pw_arena arena;
  pw_c_spot spot;
  struct pw_c_nodes *nodes; /* whose members are being written, or NULL */
  unsigned objects, lists;  /* how many of each have variables */
  pw_names numbers;         /* the integer expressions among the values */
  PW_VECTOR(struct pw_c_rows) rows;
} pw_c_values;

/* The macros and declarations that the values need. */
void pw_c_values_write_preamble(const pw_c_values *values, pw_text *text);
/* Comes before a value that is a `void *`, which C++ would not convert to other pointers. */
void pw_c_values_start_pointer(pw_c_values *values);
bool pw_c_values_write(pw_c_values *values, const char *text);
/* Passes an input as it is declared, or one of two dimensions as pointers to its rows. */
bool pw_c_values_write_input(pw_c_values *values, const pw_argument *input, bool as_rows);
/* Completes the declarations, once all the values are written. */
void pw_c_values_finish(pw_c_values *values);
void pw_c_values_free(pw_c_values *values);

#endif
