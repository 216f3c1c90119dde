/* Functions and calls. */
#ifndef PW_LANG_PHP_RUN_CALL_H
#define PW_LANG_PHP_RUN_CALL_H

#include "lang/php/run/outline.h"

enum {

  PW_PHP_FORWARDS = -7 /* the variant of a built-in that passes its arguments on */
};

/* A function as one entry point knows it, with what its runs have shown. */
struct pw_php_function {
  const pw_php_ast *node;
  pw_php_unit *unit;
  uint8_t *seen;
  pw_php_class *class;
  pw_php_value handle;
  struct pw_php_activation *active;
  pw_php_account account;
  pw_php_outline outline;
  bool knows_echo, has_echo;
  bool is_surveyed, keeps_references;
};

typedef struct pw_php_callee {
  pw_php_function *function;
  pw_php_value self;
  pw_php_class *class, *called_class;
  const pw_php_value *captured; /* of a closure */
} pw_php_callee;

typedef struct pw_php_arguments {
  pw_php_value *values;       /* one from an array may be an alias, or be absent on some paths */
  const pw_php_ast **sources; /* the expressions, where known; or NULL */
  const char **names;         /* of those that are named; or NULL */
  uint32_t count;
  pw_php_value more; /* any number of these follow, or NULL */
} pw_php_arguments;

/* A call that is running. */
typedef struct pw_php_activation {
  struct pw_php_activation *outer; /* of the same function */
  uint64_t key, subject; /* hashes of all its arguments, and of those that are not numbers */
  uint32_t depth, forked;
  pw_php_outline *alike;
  const pw_php_arguments *arguments;
  pw_page_node *output, *result; /* stand-ins given to calls of it from within, or NULL */
  bool is_general;               /* it runs on blurred arguments, so deeper calls may refer to it */
  bool is_entangled;             /* it used the stand-ins of a call further out */
} pw_php_activation;

/* What a generator's yields go to. */
typedef struct pw_php_consumer {
  void (*take)(pw_php *php, pw_php_value key, pw_php_value value, void *context);
  void *context;
  pw_php_frame *frame;
  pw_php_cell *next_key;
  pw_php_value result; /* of the generator */
  /* Instead, for one that is stepped by hand: */
  pw_php_value generator, sent;
  const pw_php_ast *resumed; /* the yield that gives `sent` or throws it, until it has */
  bool is_thrown, is_seeking;
} pw_php_consumer;

/* function.c */
pw_php_function *pw_php_function_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit,
                                     pw_php_class *class);
/* Whether its own text prints, or includes a file. */
bool pw_php_has_echo(pw_php_function *function);
/* For the cell of a function or a class. */
void pw_php_declare(pw_php *php, pw_php_cell *cell, pw_php_value declaration);
pw_php_value pw_php_declared(pw_php *php, pw_php_cell *cell);
void pw_php_declare_function(pw_php *php, const pw_php_ast *node);
/* A DECLARATION, absent, or a choice of those. */
pw_php_value pw_php_declared_function(pw_php *php, const pw_php_symbol *name);
/* With the arguments in the order of the parameters. */
pw_php_value pw_php_run_body(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, pw_php_activation *activation,
                             pw_php_consumer *consumer);
pw_php_value pw_php_call_function(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments);

/* activation.c: runs the call, or stands something in for it. */
pw_php_value pw_php_activate(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments);

/* summary.c. Recalling gives NULL if no earlier run with this key holds in the present state. */
pw_php_value pw_php_recall(pw_php *php, uint64_t key, const pw_php_arguments *arguments);
pw_php_value pw_php_summarize(pw_php *php, const pw_php_callee *callee,
                              const pw_php_arguments *arguments, pw_php_activation *activation);
/* Keeps the calls that are running from being summarized. */
void pw_php_spoil(pw_php *php);

/* call.c */
pw_php_value pw_php_evaluate_call(pw_php *php, const pw_php_ast *node);
void pw_php_spread(pw_php *php, pw_php_arguments *arguments, pw_php_value array);
pw_php_value pw_php_call_undefined(pw_php *php, const char *name,
                                   const pw_php_arguments *arguments);

/* callback.c */
pw_php_value pw_php_call_value(pw_php *php, pw_php_value callback,
                               const pw_php_arguments *arguments);
/* The same where the program itself calls it. */
pw_php_value pw_php_dispatch(pw_php *php, pw_php_value callback, const pw_php_arguments *arguments);
pw_php_value pw_php_call_named(pw_php *php, pw_php_symbol *name, const pw_php_arguments *arguments);
/* A call of something whose name is not known. */
pw_php_value pw_php_call_unseen(pw_php *php, const char *name, const pw_php_arguments *arguments);
pw_php_condition pw_php_function_exists(pw_php *php, pw_php_symbol *name);
pw_php_condition pw_php_is_callable(pw_php *php, pw_php_value callback);

/* builtin.c */
const pw_php_builtin *pw_php_builtin_named(pw_php *php, pw_php_symbol *name);
pw_php_value pw_php_call_builtin(pw_php *php, const pw_php_builtin *builtin,
                                 const pw_php_arguments *arguments);

/* The interpreter's own built-ins, each ending with a row without a name, and its own classes. */
extern const pw_php_builtin pw_php_scope_builtins[], pw_php_class_builtins[],
    pw_php_output_builtins[];
extern const char pw_php_core_prelude[];

#endif
