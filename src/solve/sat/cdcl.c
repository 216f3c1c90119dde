#include "solve/sat/cdcl.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/tunables.h"

#include <assert.h>

/* A clause is a run of arena in the arena: its size, the next clause in the watch list of each of
 * its first two literals, and the literals. Its reference is where it starts, which is never 0. */
enum { SIZE, NEXT, LITERALS = NEXT + 2 };

/* What conflict analysis knows of a variable. */
typedef enum mark { UNMARKED, IN_CLAUSE, IMPLIED, NEEDED } mark;

typedef struct variable {
  double activity;
  uint32_t level, reason;
  uint32_t place; /* one more than its index in the heap; or 0 */
  bool phase;
  uint8_t mark;
} variable;

typedef PW_VECTOR(uint32_t) numbers;

struct pw_sat {
  PW_VECTOR(variable) variables;
  PW_VECTOR(int8_t) values; /* by literal: 1, -1, or 0 if it is unassigned */
  numbers watches;          /* by literal: the first clause that watches it */
  numbers arena, heap, learned, marked;
  numbers trail, levels; /* the literals that are true, and where each level starts among them */
  size_t propagated, visits;
  double increment;
  bool is_refuted;
};

pw_sat *pw_sat_new(void) { return pw_memory_new(1, sizeof(pw_sat)); }

void pw_sat_free(pw_sat *sat) {
  if (!sat) return;
  void *arrays[] = {sat->variables.items, sat->values.items, sat->watches.items,
                    sat->arena.items,     sat->heap.items,   sat->learned.items,
                    sat->marked.items,    sat->trail.items,  sat->levels.items};
  for (size_t i = 0; i < PW_COUNT(arrays); i++) free(arrays[i]);
  free(sat);
}

static variable *variable_of(const pw_sat *sat, pw_sat_literal literal) {
  return &sat->variables.items[literal / 2];
}

/* ---- VSIDS: a heap of variables, most active first ---- */

static inline bool is_more_active(void *sat, const void *left, const void *right) {
  return variable_of(sat, *(const pw_sat_literal *)left)->activity >
         variable_of(sat, *(const pw_sat_literal *)right)->activity;
}

static inline void note_place(void *sat, const void *literal, size_t index) {
  variable_of(sat, *(const pw_sat_literal *)literal)->place = (uint32_t)index + 1;
}

static const pw_heap_order by_activity = {sizeof(pw_sat_literal), is_more_active, note_place};

static void enqueue(pw_sat *sat, pw_sat_literal literal) {
  if (!variable_of(sat, literal)->place) PW_HEAP_PUSH(sat->heap, &by_activity, sat, literal);
}

static pw_sat_literal dequeue(pw_sat *sat) {
  pw_sat_literal top = PW_HEAP_POP(sat->heap, &by_activity, sat);
  variable_of(sat, top)->place = 0;
  return top;
}

static void bump(pw_sat *sat, pw_sat_literal literal) {
  variable *bumped = variable_of(sat, literal);
  bumped->activity += sat->increment;
  if (bumped->place)
    pw_heap_sift_up(&by_activity, sat, sat->heap.items, bumped->place - 1);
  else
    enqueue(sat, literal);
}

static void decay(pw_sat *sat) {
  static const double LARGE = 1e100; /* activities are rescaled before they can overflow */
  sat->increment *= PW_TUNED(sat_activity_growth);
  if (sat->increment < LARGE) return;
  sat->increment /= LARGE;
  for (size_t i = 0; i < sat->variables.count; i++) sat->variables.items[i].activity /= LARGE;
}

/* ---- Clauses and assignments ---- */

static inline void assign(pw_sat *sat, pw_sat_literal literal, uint32_t reason) {
  assert(!sat->values.items[literal]);
  variable *assigned = variable_of(sat, literal);
  assigned->level = (uint32_t)sat->levels.count;
  assigned->reason = reason;
  assigned->phase = !(literal & 1);
  sat->values.items[literal] = 1;
  sat->values.items[literal ^ 1] = -1;
  PW_PUSH(sat->trail, literal);
}

static void backtrack(pw_sat *sat, size_t level) {
  if (level >= sat->levels.count) return;
  sat->propagated = sat->levels.items[level];
  sat->levels.count = level;
  while (sat->trail.count > sat->propagated) {
    pw_sat_literal literal = PW_POP(sat->trail);
    sat->values.items[literal] = sat->values.items[literal ^ 1] = 0;
    if (variable_of(sat, literal)->activity > 0) enqueue(sat, literal);
  }
}

static uint32_t add_clause(pw_sat *sat, const pw_sat_literal *literals, uint32_t count) {
  assert(count >= 2);
  uint32_t reference = (uint32_t)sat->arena.count;
  PW_RESERVE(sat->arena, (size_t)reference + LITERALS + count);
  sat->arena.count += LITERALS + count;
  uint32_t *clause = &sat->arena.items[reference];
  clause[SIZE] = count;
  for (uint32_t i = 0; i < count; i++) clause[LITERALS + i] = literals[i];
  for (unsigned side = 0; side < 2; side++) {
    clause[NEXT + side] = sat->watches.items[literals[side]];
    sat->watches.items[literals[side]] = reference;
  }
  return reference;
}

pw_sat_literal pw_sat_variable(pw_sat *sat, bool guess, bool is_input) {
  pw_sat_literal literal = 2 * (pw_sat_literal)sat->variables.count;
  PW_PUSH(sat->variables, (variable){.activity = is_input, .phase = guess});
  for (unsigned sign = 0; sign < 2; sign++) {
    PW_PUSH(sat->values, 0);
    PW_PUSH(sat->watches, 0);
  }
  if (is_input) enqueue(sat, literal);
  return literal;
}

void pw_sat_reset(pw_sat *sat) {
  sat->variables.count = sat->values.count = sat->watches.count = sat->arena.count = 0;
  sat->heap.count = sat->trail.count = sat->levels.count = sat->propagated = sat->visits = 0;
  sat->increment = 1;
  sat->is_refuted = false;
  PW_PUSH(sat->arena, 0);

  assign(sat, pw_sat_variable(sat, false, false) ^ 1, 0);
}

void pw_sat_clause(pw_sat *sat, pw_sat_literal first, pw_sat_literal second, pw_sat_literal third) {
  assert(!sat->levels.count);
  pw_sat_literal given[] = {first, second, third}, open[3];
  uint32_t count = 0;
  for (unsigned i = 0; i < 3; i++) {
    if (sat->values.items[given[i]] > 0) return;
    if (!sat->values.items[given[i]]) open[count++] = given[i];
  }
  if (count > 1) add_clause(sat, open, count);
  if (count == 1) assign(sat, open[0], 0);
  sat->is_refuted |= !count;
}

bool pw_sat_value(const pw_sat *sat, pw_sat_literal literal) {
  return variable_of(sat, literal)->phase != (literal & 1);
}

/* Visits the clauses that watch a literal that has become false. Each finds another watch,
 * propagates, or conflicts. Returns the conflicting clause, or 0. */
static uint32_t visit(pw_sat *sat, pw_sat_literal falsified) {
  const int8_t *values = sat->values.items;
  for (uint32_t *link = &sat->watches.items[falsified]; *link; sat->visits++) {
    uint32_t reference = *link, *clause = &sat->arena.items[reference],
             *literals = clause + LITERALS;
    assert(literals[0] == falsified || literals[1] == falsified);
    uint32_t side = literals[1] == falsified, other = literals[!side], replacement = 2;
    if (values[other] <= 0) {
      while (replacement < clause[SIZE] && values[literals[replacement]] < 0) replacement++;
      sat->visits += replacement / 8;
      if (replacement < clause[SIZE]) {
        literals[side] = literals[replacement];
        literals[replacement] = falsified;
        *link = clause[NEXT + side];
        clause[NEXT + side] = sat->watches.items[literals[side]];
        sat->watches.items[literals[side]] = reference;
        continue;
      }
      if (values[other] < 0) return reference;
      assign(sat, other, reference);
    }
    link = &clause[NEXT + side];
  }
  return 0;
}

static uint32_t propagate(pw_sat *sat) {
  uint32_t conflict = 0;
  while (!conflict && sat->propagated < sat->trail.count)
    conflict = visit(sat, sat->trail.items[sat->propagated++] ^ 1);
  return conflict;
}

/* ---- Conflict analysis ---- */

static void set_mark(pw_sat *sat, pw_sat_literal literal, mark state) {
  variable_of(sat, literal)->mark = state;
  PW_PUSH(sat->marked, literal);
}

/* Clause minimization: whether the other literals of the learned clause imply this one. */
static bool is_implied(pw_sat *sat, pw_sat_literal literal, unsigned depth) {
  const variable *asked = variable_of(sat, literal);
  if (!asked->level || (depth && asked->mark)) return asked->mark != NEEDED;
  if (!asked->reason || depth == PW_TUNED(sat_minimize_depth)) return false;
  const uint32_t *clause = &sat->arena.items[asked->reason];
  bool follows = true;
  for (uint32_t i = 0; follows && i < clause[SIZE]; i++)
    follows =
        clause[LITERALS + i] / 2 == literal / 2 || is_implied(sat, clause[LITERALS + i], depth + 1);
  if (depth) set_mark(sat, literal, follows ? IMPLIED : NEEDED);
  return follows;
}

/* Resolves the conflict up to the first unique implication point, whose literal goes first in
 * `learned`. */
static void resolve(pw_sat *sat, uint32_t reference) {
  assert(sat->levels.count && !sat->marked.count);
  sat->learned.count = 0;
  PW_PUSH(sat->learned, 0);
  size_t at = sat->trail.count, open = 0;
  do {
    const uint32_t *clause = &sat->arena.items[reference];
    for (uint32_t i = 0; i < clause[SIZE]; i++) {
      pw_sat_literal literal = clause[LITERALS + i];
      const variable *met = variable_of(sat, literal);
      if (met->mark || !met->level) continue;
      set_mark(sat, literal, IN_CLAUSE);
      bump(sat, literal);
      if (met->level == sat->levels.count)
        open++;
      else
        PW_PUSH(sat->learned, literal);
    }
    do at--;
    while (!variable_of(sat, sat->trail.items[at])->mark);
    reference = variable_of(sat, sat->trail.items[at])->reason;
  } while (--open);
  sat->learned.items[0] = sat->trail.items[at] ^ 1;
}

/* Learns a clause, backjumps to the second highest level in it, and propagates its first literal.
 */
static void learn(pw_sat *sat, uint32_t conflict) {
  resolve(sat, conflict);
  pw_sat_literal *literals = sat->learned.items;
  uint32_t count = 1, level = 0;
  for (size_t i = 1; i < sat->learned.count; i++) {
    pw_sat_literal literal = literals[i];
    if (is_implied(sat, literal, 0)) continue;
    literals[count++] = literal;
    if (variable_of(sat, literal)->level <= level) continue;
    level = variable_of(sat, literal)->level;
    literals[count - 1] = literals[1];
    literals[1] = literal;
  }
  sat->visits += sat->marked.count;
  while (sat->marked.count) variable_of(sat, PW_POP(sat->marked))->mark = UNMARKED;
  backtrack(sat, level);
  assert(count == 1 ||
         (sat->values.items[literals[1]] < 0 && variable_of(sat, literals[1])->level == level));
  assign(sat, literals[0], count > 1 ? add_clause(sat, literals, count) : 0);
  decay(sat);
}

/* ---- Searching ---- */

/* False if the heap holds no unassigned variable. All inputs then have values, so propagation has
 * given the other variables theirs. */
static bool decide(pw_sat *sat) {
  while (sat->heap.count) {
    pw_sat_literal literal = dequeue(sat);
    if (sat->values.items[literal]) continue;
    PW_PUSH(sat->levels, (uint32_t)sat->trail.count);
    assign(sat, (literal | 1) - variable_of(sat, literal)->phase, 0);
    return true;
  }
  return false;
}

__attribute__((unused)) static bool satisfies_every_clause(const pw_sat *sat) {
  for (size_t reference = 1; reference < sat->arena.count;
       reference += LITERALS + sat->arena.items[reference + SIZE]) {
    const uint32_t *clause = &sat->arena.items[reference];
    uint32_t i = 0;
    while (i < clause[SIZE] && sat->values.items[clause[LITERALS + i]] <= 0) i++;
    if (i == clause[SIZE]) return false;
  }
  return true;
}

/* Restarts, and searches until there have been this many conflicts. */
static pw_answer search(pw_sat *sat, size_t conflicts, size_t effort) {
  backtrack(sat, 0);
  while (conflicts && sat->visits < effort) {
    uint32_t conflict = propagate(sat);
    if (conflict && !sat->levels.count) return PW_UNSAT;
    if (conflict) {
      learn(sat, conflict);
      conflicts--;
    } else if (!decide(sat)) {
      assert(satisfies_every_clause(sat));
      return PW_SAT;
    }
  }
  return PW_UNKNOWN;
}

pw_answer pw_sat_solve(pw_sat *sat, size_t effort, pw_budget *budget) {
  if (sat->is_refuted) return PW_UNSAT;
  /* The Luby sequence 1, 1, 2, 1, 1, 2, 4..., by Knuth's reluctant doubling. */
  for (size_t round = 1, length = 1;;) {
    pw_answer answer = search(sat, length * PW_TUNED(sat_restart_conflicts), effort);
    if (answer != PW_UNKNOWN || sat->visits >= effort || pw_budget_poll(budget) != PW_LIMIT_NONE)
      return answer;
    bool is_last = (round & -round) == length;
    round += is_last;
    length = is_last ? 1 : 2 * length;
  }
}

size_t pw_sat_visits(const pw_sat *sat) { return sat->visits; }
