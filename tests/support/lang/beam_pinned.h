/* Running a BEAM machine on variables whose values the test knows. Questions are answered by
 * evaluating them, with no solver. */
#ifndef PW_TESTS_SUPPORT_LANG_BEAM_PINNED_H
#define PW_TESTS_SUPPORT_LANG_BEAM_PINNED_H

#include "base/map.h"
#include "explore/executor/executor.h"
#include "lang/beam/interpreter/run.h"

typedef struct pinned {
  pw_target target;
  pw_strategy strategy;
  pw_beam_machine_options options; /* the release may be changed between paths */
  pw_executor *executor;
  pw_beam_body *body;
  void *data;

  /* Of the latest path. */
  pw_map values; /* by term */
  uint32_t variables;
  pw_term_list asked; /* the conditions of its branches */
  unsigned decisions; /* questions that were not joined to another */
} pinned;

/* Borrows the program, and the helper, which may be NULL. */
pinned *pinned_new(pw_beam_program *program, struct pw_beam_helper *helper);
void pinned_free(pinned *self);
pw_outcome pinned_run(pinned *self, pw_beam_body *body, void *data);

/* On a path: a new variable that has the constant's value, and the value of any term. */
pw_term pinned_variable(pw_beam *beam, pw_term constant);
pw_term pinned_value(pw_beam *beam, pw_term term);
pinned *pinned_of(const pw_beam *beam);

/* The built-in with this name, which must exist. */
const pw_beam_bif *pinned_bif(const char *module, const char *name, unsigned arity);

#endif
