/* The analysis behind `pathwise bugs`: search a target for failing paths, group them, make their
 * inputs simple, and confirm them on the real runtime. */
#ifndef PW_BUGS_BUGS_H
#define PW_BUGS_BUGS_H

#include "bugs/coverage.h"
#include "explore/search.h"

enum { PW_BUGS_MOST_ALSO = 10 };

typedef struct pw_bugs_options {
  uint64_t size;  /* n, for declared inputs */
  uint32_t depth; /* 0 for no limit */
  unsigned jobs;
  size_t shard, shard_count; /* as in pw_search_options */
  size_t max_inputs;         /* how many failing paths to list apart from the findings */
  bool confirm, cross_check, want_corpus;
  pw_budget budget; /* for all of it */
  pw_ledger *ledger;
  void (*progress)(void *context, const char *activity); /* may be NULL */
  void *progress_context;
} pw_bugs_options;

typedef PW_VECTOR(const pw_witness *) pw_witnesses;

/* The failing paths of one kind, place and reason. */
typedef struct pw_finding {
  const pw_witness *witness; /* the simplest that was confirmed, or else the simplest */
  pw_witnesses also;
  uint64_t paths;
  double found_after; /* seconds of searching until the first of them */
} pw_finding;

typedef PW_VECTOR(pw_finding) pw_findings;

typedef struct pw_entry_result {
  const char *name;
  pw_tally tally;
} pw_entry_result;

/* Zeroed is empty. It borrows strings from the target. */
typedef struct pw_bugs_result {
  /* In order of place. A finding has been confirmed, unless confirmation is off or its path must
   * not be run for real. */
  pw_findings findings, unconfirmed;
  pw_witnesses failing; /* up to `max_inputs`, simplest first */
  pw_witnesses corpus;  /* if wanted: with the findings, they cover what the search covered */
  pw_tally tally;
  PW_VECTOR(pw_entry_result) entries;
  pw_coverage coverage;
  pw_solver_counts solver;
  struct {
    double explore, simplify, confirm;
  } seconds;
  struct pw_groups *groups; /* owns the witnesses */
} pw_bugs_result;

/* False if the call makes no sense at that size. Either way the caller frees the result. */
bool pw_bugs_run(pw_target *target, const pw_bugs_options *options, pw_bugs_result *result,
                 pw_error *error);
void pw_bugs_free(pw_bugs_result *result);

#endif
