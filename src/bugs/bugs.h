/* The analysis behind `pathwise bugs`: search a target for failing paths, group them, make their
 * inputs simple, and confirm them on the real runtime. */
#ifndef PW_BUGS_BUGS_H
#define PW_BUGS_BUGS_H

#include "bugs/coverage.h"
#include "explore/search/search.h"
#include "fuzz/campaign.h"

enum { PW_BUGS_MOST_ALSO = 10 };

typedef struct pw_bugs_result pw_bugs_result;

typedef struct pw_bugs_options {
  uint64_t size;  /* n, for declared inputs */
  uint32_t depth; /* 0 for no limit */
  unsigned jobs;
  size_t shard, shard_count; /* as in pw_search_options */
  size_t max_inputs;         /* how many failing paths to list apart from the findings */
  uint64_t seed;             /* of the audit and the fuzzer */
  bool confirm, cross_check, want_corpus;
  bool fuzz;            /* if the target can be */
  pw_tokens dictionary; /* the user's */
  const char *corpus;   /* a folder of cases for the fuzzer, or NULL */
  bool updates_corpus;  /* the fuzzer writes its own there, and reads what others do */
  bool looks_beyond; /* the size and the depth are only defaults, so larger ones get a short turn */
  pw_budget budget;  /* for all of it */
  pw_ledger *ledger;
  void (*progress)(void *context, const char *activity); /* may be NULL */
  /* Given a provisional result whenever it changes, on any thread but on one at a time. May be
   * NULL. */
  void (*save)(void *context, const pw_bugs_result *result);
  void *context;
} pw_bugs_options;

typedef PW_VECTOR(const pw_witness *) pw_witnesses;

/* The failing paths of one kind, place and reason. */
typedef struct pw_bug {
  const pw_witness *witness; /* the simplest that was confirmed, or else the simplest */
  pw_witnesses also;
  uint64_t paths;
  double found_after; /* seconds of searching until the first of them */
  /* The bound under which it was found, if that is past those of the question; else 0. */
  uint64_t size;
  uint32_t depth;
} pw_bug;

typedef PW_VECTOR(pw_bug) pw_bug_list;

typedef struct pw_entry_result {
  const char *name;
  size_t number; /* among the target's */
  pw_tally tally;
} pw_entry_result;

/* What the fuzzer did. It has no runs if it was not started. */
typedef struct pw_fuzzing {
  uint64_t runs;
  bool is_interpreted;
  size_t edges, covered, corpus;
  uint64_t seeds[PW_ORIGIN_COUNT];
  double seconds[PW_SIDE_COUNT];
  PW_VECTOR(pw_progress) history;
} pw_fuzzing;

/* Zeroed is empty. It borrows strings from the target. */
struct pw_bugs_result {
  /* In order of place. A finding has been confirmed, unless confirmation is off or its path must
   * not be run for real. */
  pw_bug_list findings, unconfirmed;
  pw_witnesses failing; /* up to `max_inputs`, simplest first */
  pw_witnesses corpus;  /* if wanted: with the findings, they cover what the search covered */
  pw_tally tally;
  PW_VECTOR(pw_entry_result) entries;
  pw_coverage coverage;
  pw_solver_counts solver;
  pw_fuzzing fuzzing;
  struct {
    uint64_t runs, disagreements;
  } audit;
  struct {
    uint64_t paths, size; /* `size` and `depth` are the largest tried, or 0 */
    uint32_t depth;
  } beyond;
  struct {
    double explore, simplify, confirm;
  } seconds;
  struct pw_groups *groups; /* owns the witnesses */
};

/* False if the call makes no sense at that size. Either way the caller frees the result. */
bool pw_bugs_run(pw_target *target, const pw_bugs_options *options, pw_bugs_result *result,
                 pw_error *error);
/* Whether the witness stands as a finding. */
bool pw_bugs_is_credible(const pw_bugs_options *options, const pw_witness *witness);
/* Makes the result's findings from its groups, which have been confirmed and sorted. */
void pw_bugs_conclude(const pw_bugs_options *options, double started, pw_bugs_result *result);
void pw_bugs_free(pw_bugs_result *result);

#endif
