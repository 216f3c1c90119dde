/* What a solver answers, its options, and its statistics. Clients get these from solve/solver.h. */
#ifndef PW_SOLVE_CORE_ANSWER_H
#define PW_SOLVE_CORE_ANSWER_H

#include "base/budget.h"
#include "base/vector.h"
#include "term/term.h"

typedef enum pw_answer { PW_UNSAT, PW_SAT, PW_UNKNOWN } pw_answer;

typedef PW_VECTOR(pw_term) pw_term_list;

typedef struct pw_solver_options {
  pw_budget budget;     /* once it is spent, whatever takes real work is PW_UNKNOWN */
  double query_seconds; /* Z3's limit for a query; 0 leaves out Z3 and all that is nearly as slow */
  bool cross_check;     /* put every answer of a cheap layer to Z3 too, and count disagreements */
} pw_solver_options;

/* The layers that answers are counted under, cheapest first. */
typedef enum pw_layer {
  PW_LAYER_MODEL,        /* the model already satisfied the constraint */
  PW_LAYER_DOMAIN,       /* domains, interval arithmetic or enumeration */
  PW_LAYER_DIFFERENCE,   /* difference logic */
  PW_LAYER_LOCAL_SEARCH, /* inversion, hill climbing or sampling */
  PW_LAYER_CACHE,
  PW_LAYER_BITS, /* bit-blasting */
  PW_LAYER_Z3,
  PW_LAYER_COUNT
} pw_layer;

typedef struct pw_solver_counts {
  uint64_t answered[PW_LAYER_COUNT];
  uint64_t unknown;
  uint64_t disagreements; /* with Z3, under `cross_check` */
  uint64_t effort;        /* work done, in units of about one interpreted instruction */
} pw_solver_counts;

#endif
