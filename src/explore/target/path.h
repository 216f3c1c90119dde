/* One path, as the target that runs it sees it.
 *
 * The target asks which way to go; whether the answer comes from a replayed prefix, a policy or a
 * seed is hidden from it. It asks only about terms that are not constants. Given the same answers
 * it must ask the same questions, since paths are replayed from their start.
 *
 * Any call may end the path. The target tests pw_path_ended after each, and returns if it is so.
 * Any call may also collect terms: those that the target needs afterwards must be among the call's
 * arguments, or where its `keep_terms` finds them. A target may forbid that; see pw_target. */
#ifndef PW_EXPLORE_TARGET_PATH_H
#define PW_EXPLORE_TARGET_PATH_H

#include "base/ledger.h"
#include "explore/target/capabilities.h"
#include "explore/target/inputs.h"
#include "explore/target/outcome.h"

/* A place that decides: the target's number for the location in the low half, and a hash of the
 * innermost few calls that led there in the high half. Both are the same in every run of a program.
 */
typedef uint64_t pw_site;

static inline pw_site pw_site_make(uint32_t location, uint32_t context) {
  return (uint64_t)context << 32 | location;
}

typedef struct pw_path {
  pw_terms *terms;
  /* Where an input has values the target uses them, and otherwise its variables. */
  const pw_inputs *inputs;
  /* A lookup in a constant table forks if it can give at most this many values; else it is a term.
   */
  unsigned few_values;
  bool picks_slots; /* an index into a table that can change is concretized, and never a lookup */
  size_t entry;     /* which of the target's entries to run */
  size_t seed;      /* which of the target's seeds to prefer, from 1; 0 for none */
  /* Unless it is NULL, the inputs that the target makes start with the lengths and values of this.
   */
  const struct pw_case *guide;
  pw_capabilities wants;
  /* The run audits a search. The target concretizes each input as soon as it makes it, so that none
   * of its symbolic shortcuts is used. */
  bool is_concrete;
  bool wants_state; /* pw_path_state is of use at present */
  /* The target may set this when it runs code for the first time, which steers the search. */
  bool has_discovered;
  bool is_rejected; /* the program has asked for its input to be kept out of the corpus */
  /* The target adds up `cost`, and fills in `place` if a question ends the path. */
  pw_outcome outcome;
  /* At a fault the target may name conditions that make an input a better witness. Each in turn is
   * imposed if it can be, before values are made simple. */
  pw_term preferred[3];
  struct pw_executor *executor; /* the engine's side */
} pw_path;

static inline bool pw_path_ended(const pw_path *path) { return path->outcome.end != PW_END_NONE; }

/* Ends the path, unless it has ended already. */
void pw_path_end(pw_path *path, pw_end end, const char *format, ...) PW_PRINTF(3, 4);
/* Tests the limits. The target calls it, with `outcome.cost` up to date, every 50,000 steps or so.
 */
void pw_path_poll(pw_path *path);
/* To be asked before taking much memory in one step. If it does not fit, the path ends. */
bool pw_path_has_room(pw_path *path, size_t bytes);
/* Frees the terms that nothing holds. The target has just called pw_terms_keep on all of its own.
 */
void pw_path_collect(pw_path *path);

/* Whether the Boolean holds on this path. */
bool pw_path_branch(pw_path *path, pw_site site, pw_term condition);
/* One of 0..count-1, each of which is a path of its own. */
uint32_t pw_path_choose(pw_path *path, pw_site site, uint32_t count);
/* The same, where `first` is the alternative that the seed takes or, off the seed, the simplest.
 * It is tried first, and is the answer wherever the path may not fork. */
uint32_t pw_path_choose_from(pw_path *path, pw_site site, uint32_t count, uint32_t first);
/* The constant that the term is on this path; its other values are other paths. */
pw_term pw_path_concretize(pw_path *path, pw_site site, pw_term term);
/* While the path is narrowed: the constant that the term is for one input that has come this way.
 * The term is not held to it, so whatever the target computes from it is a guess, which it must
 * check before the path ends. A strategy that has no use for guesses concretizes the term. */
pw_term pw_path_sample(pw_path *path, pw_site site, pw_term term);
/* The constant that the path so far forces the term to be, if that is cheap to see; else the term.
 */
pw_term pw_path_known(pw_path *path, pw_term term);
/* Keeps only the inputs for which the condition holds. */
void pw_path_assume(pw_path *path, pw_term condition);
/* The same if there is such an input. Otherwise it is false, and the path goes on as it was. */
bool pw_path_prefer(pw_path *path, pw_term condition);
/* The program fails with `fault` unless the condition holds. Costs no depth, and no policy sees it.
 */
void pw_path_check(pw_path *path, pw_site site, pw_term condition, pw_end fault);
/* A check that a real run survives, with `result` as the undefined value: signed overflow, or a bad
 * shift. An analysis that is not looking for faults enforces it only once a decision depends on
 * `result`. Where the operands are concrete and fail, pass PW_FALSE and PW_NO_TERM, and carry on
 * with the wrapped value unless the path has ended. */
void pw_path_guard(pw_path *path, pw_site site, pw_term condition, pw_end fault, pw_term result);

/* ---- Inputs that take shape during the path ---- */

/* Which values of a variable are the simplest to read. */
typedef enum pw_preference {
  PW_PREFER_SIGNED,   /* near 0, and positive before negative; for floats too */
  PW_PREFER_UNSIGNED, /* near 0 */
  PW_PREFER_TEXT      /* a letter, or else printable ASCII */
} pw_preference;

static inline pw_preference pw_input_preference(const pw_input *input) {
  return input->is_text ? PW_PREFER_TEXT : input->is_signed ? PW_PREFER_SIGNED : PW_PREFER_UNSIGNED;
}

/* A new variable, with nothing assumed of it. It starts with the value `seed`, a constant of that
 * sort, or 0 for PW_NO_TERM; so the first path of an entry is the seed's own. Costs no depth. */
pw_term pw_path_fresh(pw_path *path, pw_sort sort, pw_preference preference, pw_term seed);
/* Likewise starts a variable that the target names itself, and that nothing constrains yet: an
 * element of a declared input, or one of a group above PW_MAX_INPUTS, such as a byte of a binary
 * whose size is open. */
void pw_path_seed(pw_path *path, pw_term variable, pw_term seed);
/* Counts a variable of such a higher group among those that a witness makes simple, in this order.
 * Only once the path has made its last fresh variable. */
void pw_path_adopt(pw_path *path, pw_term variable, pw_preference preference);
/* The constant that the term is for one input that takes this path. Only for `explain`, or once
 * the path has asked its last question: the path itself must not depend on it. */
pw_term pw_path_value(pw_path *path, pw_term term);

/* ---- Steering the search ---- */

/* Makes the next question part of the same decision as the last, so that it costs no more depth.
 * Only for a bounded number of questions, such as the cases of one switch. */
void pw_path_join(pw_path *path);
/* Asks that a search first try an input for which the condition holds, if one is easy to find. It
 * changes the order of paths and nothing else, and never the path of a seed. */
void pw_path_lean(pw_path *path, pw_term condition);
/* Until this is called again with NULL, questions get the seed's or the simplest answer and do not
 * fork. If one had another answer, the search is incomplete and a gap names the cause, such as
 * "crypto:hash/2". An empty cause says that other paths cover those answers, so nothing is lost.
 * The string is borrowed meanwhile. Returns the cause that was in force. */
const char *pw_path_narrow(pw_path *path, const char *cause);
/* Reports a hash of all the concrete state that is live, best just before a question. A path that
 * comes to a state already seen is postponed. Optional, and ignored unless `wants_state`. */
void pw_path_state(pw_path *path, uint64_t hash);
/* Adds a warning to the result. The same text is shown once. */
void pw_path_warn(pw_path *path, const char *format, ...) PW_PRINTF(2, 3);
/* States a bound or an assumption that this path has met. Each call formats and hashes the text, so
 * a machine that meets it often should remember that it has said so. */
void pw_path_note(pw_path *path, pw_note_kind kind, const char *format, ...) PW_PRINTF(3, 4);
/* Records that something was left out, though the path goes on. */
void pw_path_gap(pw_path *path, pw_gap gap, const char *format, ...) PW_PRINTF(3, 4);

#endif
