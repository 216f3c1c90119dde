/* The replay engine: depth-first symbolic execution by re-execution, with no copies of the machine.
 *
 * The decision stack lists the questions of the present path with their answers, and the solver
 * holds their constraints. A path first repeats the stack, then follows the prefix if there is one,
 * and from there on goes wherever the solver's model goes, which takes no solving. The other
 * answers are looked at once the path has ended (backtrack.h).
 *
 * Exhaustive exploration, concolic execution and the search for faults are all this engine, with
 * different settings. */
#ifndef PW_EXPLORE_REPLAY_REPLAYER_H
#define PW_EXPLORE_REPLAY_REPLAYER_H

#include "explore/executor/executor.h"
#include "explore/replay/constant_pool.h"
#include "explore/replay/prefix.h"
#include "explore/replay/shard.h"

/* The kinds up to PW_QUESTION_VALUE have a condition, and those up to PW_QUESTION_CHOICE may fork.
 */
typedef enum pw_question_kind {
  PW_QUESTION_BRANCH,
  PW_QUESTION_CHECK,
  PW_QUESTION_VALUE, /* is the term this constant? */
  PW_QUESTION_CHOICE,
  PW_QUESTION_KNOWN,
  PW_QUESTION_ASSUMPTION,
  PW_QUESTION_TURN /* which actor takes the next step? */
} pw_question_kind;

/* Added to the actor that answers a turn, if it is there because of an offer. */
enum { PW_TURN_REORDERED = 1 << 30 };

/* What is known of a question's other answers. From PW_ALTERNATIVES_UNCHECKED on, it is open. */
typedef enum pw_alternatives {
  PW_ALTERNATIVES_NONE, /* the answer is forced */
  PW_ALTERNATIVES_DONE, /* explored, given away or given up */
  PW_ALTERNATIVES_UNCHECKED,
  PW_ALTERNATIVES_FEASIBLE,
  PW_ALTERNATIVES_HARD /* the solver gave up within its first time limit */
} pw_alternatives;

typedef struct pw_question {
  pw_term asked;
  uint32_t answer; /* whether the condition holds; the alternative; a pw_answer for an assumption */
  pw_term condition, constant;
  pw_site site;
  size_t mark;                  /* the solver's, from before the answer */
  uint32_t count, first, tried; /* of a choice */
  uint8_t kind, alternatives;
  bool is_joined; /* it is part of the same decision as the question before */

  /* The rest is for the replayer's owner. */
  bool is_charged; /* its decision has been counted in `depth` */
  bool has_new_coverage;
  uint32_t depth; /* decisions up to and with this question */
  uint32_t cause; /* of a narrowing that is yet to be reported, plus 1 */
} pw_question;

static inline bool pw_question_may_fork(const pw_question *question) {
  return question->kind <= PW_QUESTION_CHOICE;
}

static inline bool pw_question_is_open(const pw_question *question) {
  return question->alternatives >= PW_ALTERNATIVES_UNCHECKED;
}

typedef PW_VECTOR(pw_question) pw_decision_stack;

typedef struct pw_replayer pw_replayer;

/* The owner may change these between paths. */
typedef struct pw_replay_settings {
  /* The path is that of the solver's model, and the solver is told nothing. No question is open. */
  bool is_concolic;
  bool tries_simplest_value; /* a term's values are enumerated from the simplest, not the model's */
  bool accelerates_loops;    /* see acceleration.h */
  bool wants_states;         /* beyond the prefix, the target is asked for pw_path_state */
  /* After this many of a term's values the rest are given up, unless they all lie near 0. */
  unsigned most_values;
  pw_shard_filter shard; /* as each path starts */

  /* Called for a new open branch, which has the model's answer. It may move the model to the other
   * side, and is then true. May be NULL. */
  bool (*steers)(pw_replayer *replayer, const pw_question *question);
  void *context; /* for that */
  /* Called when a question has been pushed on the stack. May be NULL. */
  void (*on_question)(pw_replayer *replayer, pw_question *question);
  /* Called when a question is closed to its other answers, which may exist, while the solver holds
   * only what came before it. NULL only if `is_concolic`. */
  void (*on_narrowing)(pw_replayer *replayer, pw_question *question, const char *cause);
} pw_replay_settings;

enum { PW_REPLAYER_RECENT = 256 };

/* An owner that has callbacks embeds this as its first member. */
struct pw_replayer {
  pw_strategy strategy;
  pw_replay_settings settings;
  pw_executor *executor;
  pw_constant_pool *constants; /* NULL if no prefix is followed or made */

  const pw_inputs *inputs;
  pw_prefix prefix;       /* borrowed */
  uint64_t prefix_number; /* how many have been begun */
  pw_decisions decisions; /* of the prefix */
  size_t next_decision, next_hint;

  pw_decision_stack stack;
  size_t position;                     /* of the running path in the stack */
  uint32_t recent[PW_REPLAYER_RECENT]; /* by condition: where it may have been asked */
  pw_shard_filter shard_filter;        /* of the running path */
  size_t hashed;                       /* how many of its questions are in `point` */
  uint64_t point;

  pw_term_list seeded; /* the undeclared variables that the path has given a first value */
  pw_hints hints;      /* the model that was last saved */
  pw_decisions spare_decisions;
};

/* Borrows the executor. Its paths have no capabilities until the owner adds some to the strategy.
 */
void pw_replayer_init(pw_replayer *replayer, pw_executor *executor, pw_replay_settings settings);
void pw_replayer_free(pw_replayer *replayer);

/* Empties the stack and the solver, for the paths that start with the prefix. It borrows that and
 * the inputs, which have no values. False if the budget ran out first. */
bool pw_replayer_begin(pw_replayer *replayer, const pw_inputs *inputs, const pw_prefix *prefix);
/* Runs the path that the stack leads to. The outcome is the executor's. */
pw_outcome *pw_replayer_run(pw_replayer *replayer);

/* As pw_path_take_turn, with no sleep set. */
pw_turn pw_replayer_take_turn(pw_replayer *replayer, uint32_t first);
/* Whether the running path is still repeating the stack or following the prefix. */
bool pw_replayer_is_replaying(const pw_replayer *replayer);
/* Whether the questions beyond the prefix may have at least this many other answers. */
bool pw_replayer_has_open(const pw_replayer *replayer, size_t count);
/* That the question's condition holds, or that it does not. */
pw_term pw_replayer_constraint(const pw_replayer *replayer, const pw_question *question,
                               bool holds);
/* Adds that constraint to the solver. */
pw_answer pw_replayer_impose(pw_replayer *replayer, const pw_question *question, bool holds);

#endif
