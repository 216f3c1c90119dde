/* Batches of concrete runs with coverage, which a target offers for fuzzing and for measuring.
 *
 * A runner's checks need not be exact. Whatever it reports as a fault is put to the target's
 * interpreter and to the real runtime before anyone believes it. */
#ifndef PW_EXPLORE_TARGET_RUNNER_H
#define PW_EXPLORE_TARGET_RUNNER_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/vector.h"
#include "explore/target/case.h"
#include "explore/target/outcome.h"

/* Bytes that the program looks for. A number is little-endian, in as few of 1, 2, 4 and 8 bytes as
 * hold it. */
typedef struct pw_token {
  const uint8_t *bytes;
  uint32_t size;
  bool is_number;
} pw_token;

typedef PW_VECTOR(pw_token) pw_tokens;

/* What an edge says of where the work is. Only a target that measures has any but the first. */
typedef enum pw_edge_role {
  PW_EDGE_PLAIN,
  PW_EDGE_LOOP,     /* it counts the turns of a loop, or the work of one call to a library */
  PW_EDGE_ENTRY,    /* it leads into the loop that is the nearest edge of that role before it */
  PW_EDGE_RECURSION /* it counts a function's calls of itself */
} pw_edge_role;

/* An auxiliary edge may stand for many counters, each of which is a small step, as in FuzzFactory.
 */
typedef enum pw_waypoint {
  PW_WAYPOINT_NONE,
  PW_WAYPOINT_DETAIL,  /* such as an edge of a library */
  PW_WAYPOINT_PROGRESS /* the nearest yet to an edge; once a run is nearer, it is no longer counted
                        */
} pw_waypoint;

/* One way out of a branch of the user's code. The edges of one branch are adjacent. */
typedef struct pw_counted_edge {
  uint32_t branch;   /* the first of them */
  uint32_t function; /* that it is in */
  /* The interpreter's question, as the low half of its site, and the answer that takes the edge.
   * The location is 0 if there is no such question. */
  uint32_t location;
  bool answer;
  bool is_auxiliary; /* it is no branch, but something else that is worth reaching */
  pw_waypoint waypoint;
  pw_end fault;      /* if that is undefined behaviour which a real run survives */
  uint32_t token;    /* the constant that the branch compares with, plus 1; or 0 */
  pw_edge_role role; /* any but the first is auxiliary */
  bool is_bulk;      /* it counts bytes that a real libc would take many at a time */
  pw_place place;    /* only from a target that measures */
  const char *name;  /* likewise, of its function; may be NULL */
} pw_counted_edge;

/* What the runs of a program count, and the constants in its code. It never changes. */
typedef struct pw_instrumentation {
  PW_VECTOR(pw_counted_edge) edges;
  /* For each counter, its edge. An edge has several where calling contexts are told apart. */
  PW_VECTOR(uint32_t) counters;
  pw_tokens tokens;
  /* For each function, and once more for the end: where its own tokens start. */
  PW_VECTOR(uint32_t) first_tokens;
  bool has_mutator; /* the user has written one */
} pw_instrumentation;

typedef struct pw_hit {
  uint32_t counter, count;
} pw_hit;

/* A counter, and the range in which its count is to lie. */
typedef struct pw_hit_range {
  uint32_t counter, least, most;
} pw_hit_range;

enum { PW_MOST_OPERAND_BYTES = 32, PW_MOST_WATCHED = 8 };

/* Two numbers or strings that a run found to differ. */
typedef struct pw_comparison {
  uint32_t site;
  bool is_number;
  bool is_constant; /* one operand is the same in every run */
  uint8_t sizes[2];
  uint8_t operands[2][PW_MOST_OPERAND_BYTES];
} pw_comparison;

typedef struct pw_run {
  pw_end end;        /* PW_END_TIME if it passed the batch's `run_seconds` */
  uint32_t site;     /* tells faults of one kind apart */
  uint64_t path;     /* a hash of its counts */
  uint64_t cost;     /* the sum of its counts */
  bool is_rejected;  /* the program asked for the case to be kept out of the corpus */
  bool has_survived; /* `end` is its first fault, after which it went on and returned */
  bool is_kept;      /* it returned, with counts in all of the batch's `kept` ranges */
  bool
      is_described; /* it has all its hits and comparisons; otherwise only those that are watched */
  size_t first_hit, hit_count, first_comparison, comparison_count; /* in the batch's lists */
} pw_run;

/* A run is described if it is asked for, or if it has a count in a bucket that is new to the
 * runner. The buckets start at 1, 2, 3, 4, 8, 16, 32 and 128. */
typedef struct pw_batch {
  pw_text cases; /* each after its size, as a uint32_t */
  size_t case_count;
  size_t described; /* how many of the first cases are asked for */
  PW_VECTOR(pw_hit_range) kept;
  uint32_t watched[PW_MOST_WATCHED]; /* sites of comparisons */
  size_t watched_count;
  double run_seconds;
  /* Unless it is 0, the batch measures. Every run then has all its hits, only those that are asked
   * for have comparisons, and one that would cost more ends as PW_END_EFFORT, with no hits. */
  uint32_t most_cost;
  PW_VECTOR(uint32_t) sizes; /* for a batch that measures, the n of each case */

  /* Filled in by the runner. It leaves out the last cases if the first ones were slow. */
  PW_VECTOR(pw_run) runs;
  PW_VECTOR(pw_hit) hits;
  PW_VECTOR(pw_comparison) comparisons;
} pw_batch;

/* Changes `bytes`, which may grow to `most`. */
typedef void pw_mutation(void *context, pw_text *bytes, size_t most);

typedef struct pw_runner pw_runner;

/* A front end embeds this as the first member of its own structure. It belongs to one thread. */
struct pw_runner {
  /* Runs at least one case, unless the budget ends first. False if no more runs can be made. */
  bool (*run)(pw_runner *runner, const pw_fields *fields, pw_batch *batch, const pw_budget *budget,
              pw_error *error);
  /* Passes the raw field's bytes to the user's mutator, which may call `inner` in its turn. False
   * if the mutator failed. */
  bool (*mutate)(pw_runner *runner, const pw_fields *fields, pw_text *bytes, uint32_t seed,
                 pw_mutation *inner, void *context, const pw_budget *budget);
  void (*free)(pw_runner *runner);
  /* For structured cases, what mutates them (fuzz/mutation/editor.h); else NULL. It is the
   * runner's own. */
  struct pw_editor *editor;
};

#endif
