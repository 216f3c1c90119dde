/* One worker's place in a search: the strategy that hunts faults.
 *
 * A trail lists the questions of the present path with their answers, and the solver holds their
 * constraints. A path first repeats the trail, then follows its task's route, and from there on
 * goes wherever the solver's model goes, which takes no solving. The other answers are looked at
 * once the path has ended (explore/forks.h). */
#ifndef PW_EXPLORE_TRAIL_H
#define PW_EXPLORE_TRAIL_H

#include "explore/allowance.h"
#include "explore/frontier.h"
#include "explore/prefix.h"
#include "explore/walk.h"

#include <pthread.h>

typedef enum pw_question_kind {
  PW_QUESTION_BRANCH,
  PW_QUESTION_CHECK,
  PW_QUESTION_VALUE, /* is the term this constant? */
  PW_QUESTION_CHOICE,
  PW_QUESTION_KNOWN,
  PW_QUESTION_ASSUMPTION
} pw_question_kind;

/* What is known of a question's other answers. */
typedef enum pw_others {
  PW_OTHERS_NONE, /* the answer is forced */
  PW_OTHERS_DONE, /* explored, given away or given up */
  PW_OTHERS_UNCHECKED,
  PW_OTHERS_FEASIBLE,
  PW_OTHERS_HARD /* the solver gave up within its first allowance */
} pw_others;

typedef struct pw_question {
  pw_term asked;
  uint32_t answer; /* whether the condition holds; the alternative; a pw_answer for an assumption */
  pw_term condition, constant;
  pw_site site;
  size_t mark;                  /* the solver's, from before the answer */
  uint32_t count, first, tried; /* of a choice */
  uint32_t depth;               /* with this question, once it has been surveyed */
  uint32_t cause;               /* of a narrowing that counts if it is within the depth, plus 1 */
  uint8_t kind, others;
  bool is_joined, is_charged, is_novel;
} pw_question;

/* Why a search is incomplete, as bits. A higher one hides the lower. */
typedef enum pw_cut {
  PW_CUT_DEPTH = 1,
  PW_CUT_SOLVER = 2,
  PW_CUT_UNSUPPORTED = 4,
  PW_CUT_MEMORY = 8,
  PW_CUT_TIME = 16
} pw_cut;

/* What the trails of one search share. */
typedef struct pw_commons {
  pw_inputs inputs;
  uint32_t depth_limit; /* 0 for none */
  double long_deadline; /* for a path that has overrun: a hang needs time to be confirmed */
  pw_prefix prefix;     /* as each path starts */
  pw_novelty *novelty;
  pw_frontier *frontier;
  pthread_mutex_t lock;
  /* Under the lock. */
  pw_names large_constants; /* in hexadecimal */
  pw_map claims; /* hashes of the beginnings of paths that a seed or a task has taken on */
} pw_commons;

/* Why the trail itself ended a path, as PW_END_EFFORT. */
typedef enum pw_pause { PW_PAUSE_NONE, PW_PAUSE_REPEATED, PW_PAUSE_COSTLY } pw_pause;

enum { PW_TRAIL_RECENT = 256 };

typedef struct pw_trail {
  pw_strategy strategy;
  pw_walker *walker;
  pw_commons *commons;

  pw_task task; /* borrowed */
  uint64_t task_number;
  pw_turns turns;
  size_t next_turn, next_hint;
  PW_VECTOR(pw_question) questions;
  size_t position;                  /* of the running path among them */
  size_t surveyed;                  /* how many have their depth */
  uint32_t recent[PW_TRAIL_RECENT]; /* by condition: where it may have been asked */

  pw_allowance allowance;
  pw_prefix prefix;
  bool is_seed, owes_allowance;
  pw_pause pause;
  bool found_novelty;
  bool is_overlong; /* the last path was cut after a long run, so it may have no end */
  unsigned cuts;
  pw_names causes;
  pw_map narrowed; /* entries and causes that have been reported */

  pw_term_list seeded; /* the undeclared variables that the path has given a first value */
  pw_turns spare_turns;
  pw_hints hints;
} pw_trail;

/* Borrows the walker and the commons. */
void pw_trail_init(pw_trail *trail, pw_walker *walker, pw_commons *commons);
void pw_trail_free(pw_trail *trail);

/* Empties the trail and the solver for a task. False if the budget ran out first. */
bool pw_trail_begin(pw_trail *trail, const pw_task *task);
/* Runs one path. `retries` raises its allowance. The outcome is the walker's. */
const pw_outcome *pw_trail_run(pw_trail *trail, unsigned retries);

/* Whether at least this many questions beyond the route may have another answer. */
bool pw_trail_has_open(const pw_trail *trail, size_t count);
/* Adds to the solver that the question's condition holds, or that it does not. */
pw_answer pw_trail_impose(pw_trail *trail, const pw_question *question, bool holds);
/* Notes that the question's answer has been taken. */
void pw_trail_cover(pw_trail *trail, pw_question *question);
/* Makes the search incomplete, and warns of the question's cause. */
void pw_trail_report_narrowing(pw_trail *trail, const pw_question *question);
/* The question at this position with another answer, as a route holds it. */
pw_turn pw_trail_turn(pw_trail *trail, size_t position, uint32_t answer);
/* Saves the model, for the routes that are made next. */
void pw_trail_save_model(pw_trail *trail);
/* The route to the end of the trail. */
pw_route pw_trail_route(pw_trail *trail);
/* Extends a hash of the answers before the question with one to it. */
uint64_t pw_trail_hash(const pw_trail *trail, uint64_t hash, const pw_question *question,
                       uint32_t answer);
/* A hash of the trail that is the same on every worker, and how many questions the target asked. */
uint64_t pw_trail_signature(const pw_trail *trail, uint32_t *length);

/* For trail.c: a turn's constant, and the values that the task's route suggests. */
pw_term pw_trail_constant(pw_trail *trail, const pw_turn *turn, pw_sort sort);
void pw_trail_suggest_inputs(pw_trail *trail);
void pw_trail_suggest(pw_trail *trail, pw_term variable, pw_term seed);

#endif
