/* Cells: the only mutable storage of the analysed program. Every variable, property, declaration
 * and assumed fact is one, so a single undo log can roll all of them back.
 *
 * Times are epochs of the world's clock. */
#ifndef PW_LANG_PHP_MACHINE_CELL_H
#define PW_LANG_PHP_MACHINE_CELL_H

#include "lang/php/machine/types.h"

typedef enum pw_php_cell_kind {
  PW_PHP_CELL_HEAP,
  PW_PHP_CELL_LOCAL, /* a function's variable, which ends with its call */
  PW_PHP_CELL_FACT,  /* something that the path has assumed; NULL for nothing */
  PW_PHP_CELL_WEAK   /* it takes weak updates only: it holds all that any path has written to it */
} pw_php_cell_kind;

typedef struct pw_php_cell {
  pw_php_value value;
  uint32_t born;       /* 0 if it stands for something that was always there */
  uint32_t logged;     /* when it last went into the undo log */
  uint32_t read;       /* when it last went into the read log */
  uint32_t mark, slot; /* scratch for one pass over a log; marks come from the clock */
  uint8_t kind;
  uint8_t memo_misses;   /* how often its changes have made a memo useless */
  bool is_appended : 1;  /* by .= */
  bool is_internal : 1;  /* it is no variable of the program, and is never weakened or havocked */
  bool is_buffer : 1;    /* it is part of the state of the output buffers */
  bool is_reference : 1; /* it counts its holders; see state/reference.h */
  bool is_library : 1;   /* a library was the last to assign to it */
  bool is_lazy : 1;      /* it gets its object on first use; see eval/expression/lazy.h */
  bool is_saved : 1;     /* it is part of the state of a generator */
  bool was_unset : 1;    /* a property, on some path */
  uint8_t declarations;  /* of a function or class: how many it has had, up to 2 */
} pw_php_cell;

typedef struct pw_php_write {
  pw_php_cell *cell;
  pw_php_value value;
} pw_php_write;

typedef struct pw_php_read {
  pw_php_cell *cell;
  pw_php_value key; /* if only one entry of its array was read */
  pw_php_value value;
} pw_php_read;

/* A list of named cells, the latest first. */
typedef struct pw_php_variable {
  const pw_php_symbol *name;
  pw_php_cell *cell;
  struct pw_php_variable *next;
} pw_php_variable;

#endif
