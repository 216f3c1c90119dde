/* Running syntax in the current frame. On a dead path nothing runs, and every value is null. */
#ifndef PW_LANG_PHP_RUN_EVALUATE_H
#define PW_LANG_PHP_RUN_EVALUATE_H

#include "lang/php/run/object.h"

/* expression.c */
pw_php_value pw_php_value_of(pw_php *php, const pw_php_ast *node);
pw_php_condition pw_php_test(pw_php *php, const pw_php_ast *node);

/* literal.c */
pw_php_value pw_php_scalar(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_array(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_constant(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_closure(pw_php *php, const pw_php_ast *node);
pw_php_cell *pw_php_constant_cell(pw_php *php, const pw_php_symbol *name);
/* What a constant is where the program does not define it. */
pw_php_value pw_php_foreign_constant(pw_php *php, const pw_php_symbol *name);
void pw_php_define(pw_php *php, const pw_php_symbol *name, pw_php_value value);

/* variable.c */
pw_php_cell *pw_php_global(pw_php *php, const pw_php_symbol *name);
pw_php_cell *pw_php_variable_named(pw_php *php, const pw_php_symbol *name);
pw_php_cell *pw_php_bind_slot(pw_php *php, uint32_t slot);
static inline pw_php_cell *pw_php_slot(pw_php *php, uint32_t slot) {
  pw_php_frame *frame = php->frame;
  return frame->locals ? &frame->locals[slot] : pw_php_bind_slot(php, slot);
}
/* The cell of a VARIABLE other than $this, which may be a superglobal. */
pw_php_cell *pw_php_variable_cell(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_alias_of(pw_php *php, pw_php_cell *cell);
/* The cell for variables whose names are unknown, global ones or those of the current scope. */
pw_php_cell *pw_php_unnamed(pw_php *php, bool is_global);
/* Lets a file that is not there have defined any variable of the scope that is still undefined. */
void pw_php_open_scope(pw_php *php);
pw_php_value pw_php_scope_array(pw_php *php, bool is_global);
bool pw_php_is_named(const pw_php_ast *node, const char *variable);

/* read.c */
/* A variable, entry or property, which may be absent. Any other expression is evaluated. */
pw_php_value pw_php_fetch(pw_php *php, const pw_php_ast *node, bool is_quiet);
/* With a key, a summary depends only on that entry of the cell's array. */
pw_php_value pw_php_load(pw_php *php, pw_php_cell *cell, pw_php_value key);
pw_php_value pw_php_index(pw_php *php, pw_php_value base, pw_php_value key, bool is_quiet);

/* place.c */
enum { PW_PHP_MAX_KEYS = 12 };

/* Something that can be assigned to, with all its parts evaluated. */
typedef struct pw_php_place {
  pw_php_cell *cell;
  pw_php_value holder; /* instead: aliases to write through, or with a name an object */
  pw_php_name name;
  pw_php_value keys[PW_PHP_MAX_KEYS]; /* NULL for [] */
  uint32_t key_count;
} pw_php_place;

typedef enum pw_php_change_kind {
  PW_PHP_CHANGE_ASSIGN,
  PW_PHP_CHANGE_APPEND, /* an assignment by .= */
  PW_PHP_CHANGE_BIND,   /* replaces an alias rather than writing through it; absent unsets */
  PW_PHP_CHANGE_SHARE   /* makes it an alias, and leaves that in `value` */
} pw_php_change_kind;

typedef struct pw_php_change {
  pw_php_change_kind kind;
  pw_php_value value;
  const pw_php_value *keys;
  uint32_t key_count;
} pw_php_change;

bool pw_php_is_place(const pw_php_ast *node);
void pw_php_find_place(pw_php *php, const pw_php_ast *node, pw_php_place *place);
pw_php_value pw_php_read_place(pw_php *php, const pw_php_place *place);
pw_php_value pw_php_change_place(pw_php *php, const pw_php_place *place, pw_php_change_kind kind,
                                 pw_php_value value);
/* What `old` becomes; writes through aliases happen only where `when` holds. */
pw_php_value pw_php_changed(pw_php *php, pw_php_value old, pw_php_change *change, uint32_t at,
                            pw_php_condition when);
void pw_php_change_cell(pw_php *php, pw_php_cell *cell, pw_php_change *change, uint32_t at,
                        pw_php_condition when);
/* To a place or a list pattern. */
void pw_php_assign(pw_php *php, const pw_php_ast *target, pw_php_value value);
void pw_php_bind(pw_php *php, const pw_php_ast *target, pw_php_value alias);
/* An alias of a place; the value of anything else. */
pw_php_value pw_php_reference(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_assignment(pw_php *php, const pw_php_ast *node);

/* statement.c */
void pw_php_execute(pw_php *php, const pw_php_ast *node);

/* jump.c */
/* Runs any `finally` on the way. */
void pw_php_leave_for(pw_php *php, pw_php_target *target, pw_php_value result);
void pw_php_execute_break(pw_php *php, const pw_php_ast *node);
void pw_php_execute_goto(pw_php *php, const pw_php_ast *node);
void pw_php_execute_labelled(pw_php *php, const pw_php_ast *block, uint32_t first);
void pw_php_execute_try(pw_php *php, const pw_php_ast *node);
void pw_php_throw(pw_php *php, pw_php_value exception);
/* For code that we cannot see, where something would catch what it throws. */
void pw_php_may_throw(pw_php *php, pw_php_value like);
/* The Error of a call on something that is not an object. Returns null. */
pw_php_value pw_php_fail(pw_php *php);

/* loop.c and foreach.c */
void pw_php_execute_body(pw_php *php, const pw_php_ast *body);
void pw_php_execute_loop(pw_php *php, const pw_php_ast *node);
void pw_php_execute_foreach(pw_php *php, const pw_php_ast *node);
/* rewrite.c: a foreach that replaces every entry of the variable that it goes through. */
bool pw_php_is_rewrite(const pw_php_ast *loop);
void pw_php_start_rewrite(pw_php *php, const pw_php_ast *loop, pw_php_value array);
void pw_php_finish_rewrite(pw_php *php, const pw_php_ast *loop);
/* Gives each entry of anything iterable to the consumer. */
void pw_php_traverse(pw_php *php, pw_php_value value, pw_php_consumer *consumer);
void pw_php_give(pw_php *php, pw_php_consumer *consumer, pw_php_value key, pw_php_value value);
/* What follows a round of a loop whose BREAK target is the innermost. */
void pw_php_continue_loop(pw_php *php, const pw_php_ast *node);
void pw_php_continue_foreach(pw_php *php, const pw_php_ast *node, pw_php_value cursor);

/* generator.c */
pw_php_value pw_php_yield(pw_php *php, const pw_php_ast *node);
/* Runs all of it; false if it has been started already. */
bool pw_php_run_generator(pw_php *php, pw_php_value generator, pw_php_consumer *consumer);
/* The subject of a foreach, as a cursor if the loop may be suspended. */
pw_php_value pw_php_suspendable(pw_php *php, const pw_php_ast *loop, pw_php_value subject);
/* Runs a statement from the yield in it that is being resumed. */
void pw_php_seek(pw_php *php, const pw_php_ast *node);
/* The built-in Pathwise\resume($generator, $sent, $is_thrown). */
pw_php_value pw_php_resume(pw_php_call *call);

/* include.c */
void pw_php_hoist(pw_php *php);
pw_php_value pw_php_include_file(pw_php *php, const pw_php_file *file);
pw_php_value pw_php_evaluate_include(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_eval(pw_php *php, pw_php_value code);
void pw_php_enter_file(pw_php *php, pw_php_frame *frame, pw_php_unit *unit);

#endif
