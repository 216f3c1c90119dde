/* Hybrid fuzzing: between the time slices of a search, its workers also mutate inputs on the
 * target's runner, flip branches along their traces, and put them to the interpreter. All of these
 * share one corpus and one coverage map, and the time goes to whichever is finding.
 *
 * The runner may take a build, so it is started only once the search has not finished quickly. The
 * fuzzer claims nothing: whether a search is complete is for the search alone to say. */
#ifndef PW_BUGS_HYBRID_H
#define PW_BUGS_HYBRID_H

#include "bugs/round.h"
#include "fuzz/corpus/folder.h"
#include "fuzz/detours.h"
#include "fuzz/flips.h"
#include "fuzz/fuzzer.h"

typedef enum pw_hybrid_state {
  PW_HYBRID_WAITING,
  PW_HYBRID_BUILDING,
  PW_HYBRID_RUNNING,
  PW_HYBRID_OFF /* the runner could not be built, or has been lost */
} pw_hybrid_state;

/* What one worker of the search fuzzes with. Both tools are made when they are first needed. */
typedef struct pw_hybrid_worker {
  pw_fuzzer *fuzzer;
  pw_tracer *tracer;
  pw_detours detours;
  pw_sequels sequels;
  pw_random random;
  pw_text input;
} pw_hybrid_worker;

typedef struct pw_hybrid {
  pw_round *round;
  pw_campaign *campaign;
  pw_hybrid_worker *workers;

  /* Under the campaign's lock. */
  pw_hybrid_state state;
  pw_error trouble;      /* why it is off */
  double last_discovery; /* of the search, on the budget's clock */
  double next_exchange;  /* with the folder; infinite while a worker is at it */
  uint64_t early_paths;  /* that the search ran before fuzzing began */
  size_t published;      /* edges that the search has been told of */
  pw_map suspects;       /* a hash of a place -> overlong paths there, since a run was first cut */
  uint64_t spell_began;  /* the campaign's cost when the search had no path left, plus 1; or 0 */
  size_t unexplored_at;  /* the edges covered when one was last seen to be left, plus 1; or 0 */
  uint64_t shown_runs;   /* at the last line of progress */
  double shown_at;

  pw_corpus_folder folder; /* of --corpus */
} pw_hybrid;

/* NULL if the round is not one to fuzz. It comes before the round's search. */
pw_hybrid *pw_hybrid_new(pw_round *round);
void pw_hybrid_free(pw_hybrid *hybrid);

/* The search's `interlude`. */
bool pw_hybrid_work(pw_hybrid *hybrid, const pw_interlude *interlude);
/* Takes the inputs of a path on which the search has covered something new. */
void pw_hybrid_offer(pw_hybrid *hybrid, const pw_inputs *inputs);
/* Likewise for the executor's last path, if the runner is the interpreter. It costs little. */
void pw_hybrid_offer_path(pw_hybrid *hybrid, pw_executor *executor);
/* Takes the input of the overlong path that the executor has just run. False unless it is fuzzing.
 */
bool pw_hybrid_try_suspect(pw_hybrid *hybrid, pw_executor *executor);
/* Appends ", 120 of 200 edges, 95000 runs/s" once it is fuzzing. */
void pw_hybrid_describe(pw_hybrid *hybrid, pw_text *activity);
/* The worker's tracer. */
pw_tracer *pw_hybrid_tracer(pw_hybrid *hybrid, unsigned worker);

#endif
