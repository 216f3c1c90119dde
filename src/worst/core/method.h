/* The interface of a method: one row of the table in methods/table.c.
 *
 * A method discovers recipes. A recipe is a way to make an input of any size, and its `state` is
 * whatever the method learned: a generator, a policy, a pattern. The race and the final choice know
 * a method only by this row. */
#ifndef PW_WORST_CORE_METHOD_H
#define PW_WORST_CORE_METHOD_H

#include "worst/core/context.h"
#include "worst/growth/points.h"

typedef struct pw_method pw_method;
typedef struct pw_proposals pw_proposals;

typedef enum pw_method_role {
  PW_METHOD_SELECTABLE, /* --method may name it, and `auto` tries it */
  PW_METHOD_BASELINE,   /* always in the race, for comparison; it may win only under `auto` */
  PW_METHOD_GIVEN       /* the user's own input */
} pw_method_role;

/* How a method makes an input, which says how its effort grows with the size. */
typedef enum pw_making {
  PW_MAKING_FILLS,   /* it writes the values down, at no cost worth counting */
  PW_MAKING_SOLVES,  /* it puts about one constraint for each element to the solver */
  PW_MAKING_EXECUTES /* it runs the program symbolically, so it grows as the input's own cost does
                      */
} pw_making;

/* Why there is no input. */
typedef struct pw_make_failure {
  pw_error why;
  pw_answer answer;   /* PW_SAT if it was made and failed later; PW_UNSAT if there is none */
  bool was_predicted; /* `answer` is the solver's, on one whole path condition */
} pw_make_failure;

/* One try at making an input. */
typedef struct pw_attempt {
  pw_budget budget;
  pw_text *smt;     /* if not NULL, gets the path condition that was solved */
  pw_inputs inputs; /* their shape; the method gives them values, which the caller frees */
  pw_make_failure failure;
} pw_attempt;

/* Only `name`, `state_size` and `make` are required. */
struct pw_method {
  /* In --method and in results. Rows may share a name; they then discover on one thread. */
  const char *name;
  pw_method_role role;
  pw_making making;
  bool is_closed_form;   /* it explains the cost so well that a tie with it is worth a long wait */
  bool has_only_samples; /* it has only the small sizes that were explored, so it shows no growth */
  bool
      may_hide_growth; /* one of its loops may grow too fast although its whole cost does not yet */
  size_t state_size;

  /* Whether `auto` should try it on this call. */
  bool (*suits)(const pw_worst_context *context);
  /* Adds recipes, its own or other methods', to the proposals. */
  void (*discover)(pw_worst_context *context, pw_proposals *proposals);
  /* The same, on the caller's thread, once it can see what all the others have discovered. */
  void (*follow_up)(pw_worst_context *context, pw_proposals *proposals);
  /* A method that learns from this one's paths. If that one is wanted, this one discovers too. */
  const pw_method *feeds;

  /* Gives values to the attempt's inputs, within its budget, or says why not. */
  bool (*make)(pw_worst_context *context, void *state, pw_attempt *attempt);
  /* The recipe makes only sizes that differ from the one asked for by a multiple of this. */
  unsigned (*period)(const void *state);
  /* Whether a recipe that was loaded can make this size. */
  bool (*covers)(const void *state, uint64_t size);
  /* Whether no input of the size asked for costs more than the recipe's. */
  bool (*is_proven)(const void *state);
  /* Whether two recipes make the same inputs, so that one of them can be dropped. */
  bool (*equals)(const pw_worst_context *context, const void *left, const void *right);

  /* What the recipe is called in a report, if not `name`. */
  const char *(*label)(const void *state);
  /* Appends what was learned as lines of text, and returns how many predicates or sites it has. */
  size_t (*describe)(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                     pw_text *text);
  /* Adds the state to an entry of a result's `learned`, which later releases must still read. */
  void (*save)(const void *state, size_t input_count, json_t *entry);
  /* Reads such an entry into a zeroed state. False if it is another method's, or is damaged. */
  bool (*load)(const json_t *entry, const pw_inputs *inputs, void *state);
  /* Frees what the state holds, even after `load` has failed. */
  void (*free)(void *state);
};

/* Whether the user asked for this method by name. */
bool pw_method_is_named(const pw_worst_context *context, const pw_method *method);
/* Whether the method's recipes may be the answer. */
bool pw_method_is_allowed(const pw_worst_context *context, const pw_method *method);
/* Whether it is allowed, and is either named or suits the call. */
bool pw_method_is_wanted(const pw_worst_context *context, const pw_method *method);

/* For `make`: gives the inputs the values of the solver's model, and writes its constraints. */
void pw_attempt_read_model(pw_attempt *attempt, pw_terms *terms, pw_solver *solver);

#endif
