/* Two watched literals, learning at the first implication point, decaying activities, saved phases
 * and Luby's restarts. */
#include "solve/sat.h"

#include "base/memory.h"

enum { CONFLICTS_PER_RESTART = 64, DEEPEST_REASON = 32 };

/* A clause is a run of words: its size, the next clause that watches each of its first two bits,
 * and the bits. It is named by where it starts, which is never 0. */
enum { SIZE, NEXT, BITS = NEXT + 2 };

typedef enum mark { UNMARKED, IN_CLAUSE, IMPLIED, NEEDED } mark;

typedef struct variable {
  double activity;
  uint32_t level, reason;
  uint32_t place; /* in the heap, from 1; or 0 */
  bool phase;
  uint8_t mark;
} variable;

typedef PW_VECTOR(uint32_t) numbers;

struct pw_sat {
  PW_VECTOR(variable) variables;
  PW_VECTOR(int8_t) values; /* by bit: 1, -1, or 0 while it is open */
  numbers watchers;         /* by bit: the first clause that watches it */
  numbers words, heap, learned, marked;
  numbers trail, levels; /* the bits that are true, and where each decision is among them */
  size_t propagated, visits;
  double increment;
  bool is_refuted;
};

pw_sat *pw_sat_new(void) { return pw_memory_new(1, sizeof(pw_sat)); }

void pw_sat_free(pw_sat *sat) {
  if (!sat) return;
  void *arrays[] = {sat->variables.items, sat->values.items, sat->watchers.items,
                    sat->words.items,     sat->heap.items,   sat->learned.items,
                    sat->marked.items,    sat->trail.items,  sat->levels.items};
  for (size_t i = 0; i < PW_COUNT(arrays); i++) free(arrays[i]);
  free(sat);
}

static variable *variable_of(const pw_sat *sat, pw_bit bit) {
  return &sat->variables.items[bit / 2];
}

/* ---- The heap of open variables, most active first ---- */

static void put(pw_sat *sat, size_t place, pw_bit bit) {
  sat->heap.items[place] = bit;
  variable_of(sat, bit)->place = (uint32_t)place;
}

static double activity_at(const pw_sat *sat, size_t place) {
  return variable_of(sat, sat->heap.items[place])->activity;
}

static void lift(pw_sat *sat, size_t place, pw_bit bit) {
  double activity = variable_of(sat, bit)->activity;
  for (; place > 1 && activity_at(sat, place / 2) < activity; place /= 2)
    put(sat, place, sat->heap.items[place / 2]);
  put(sat, place, bit);
}

static void enqueue(pw_sat *sat, pw_bit bit) {
  if (variable_of(sat, bit)->place) return;
  PW_PUSH(sat->heap, bit);
  lift(sat, sat->heap.count - 1, bit);
}

static pw_bit dequeue(pw_sat *sat) {
  pw_bit top = sat->heap.items[1], last = PW_POP(sat->heap);
  double activity = variable_of(sat, last)->activity;
  size_t place = 1, count = sat->heap.count;
  for (size_t child = 2; child < count; place = child, child *= 2) {
    child += child + 1 < count && activity_at(sat, child + 1) > activity_at(sat, child);
    if (activity_at(sat, child) <= activity) break;
    put(sat, place, sat->heap.items[child]);
  }
  put(sat, place, last);
  variable_of(sat, top)->place = 0;
  return top;
}

static void bump(pw_sat *sat, pw_bit bit) {
  variable *bumped = variable_of(sat, bit);
  bumped->activity += sat->increment;
  if (bumped->place)
    lift(sat, bumped->place, bit);
  else
    enqueue(sat, bit);
}

static void decay(pw_sat *sat) {
  static const double GROWTH = 1.05, LARGE = 1e100;
  sat->increment *= GROWTH;
  if (sat->increment < LARGE) return;
  sat->increment /= LARGE;
  for (size_t i = 0; i < sat->variables.count; i++) sat->variables.items[i].activity /= LARGE;
}

/* ---- Clauses and assignments ---- */

static inline void assign(pw_sat *sat, pw_bit bit, uint32_t reason) {
  variable *assigned = variable_of(sat, bit);
  assigned->level = (uint32_t)sat->levels.count;
  assigned->reason = reason;
  assigned->phase = !(bit & 1);
  sat->values.items[bit] = 1;
  sat->values.items[bit ^ 1] = -1;
  PW_PUSH(sat->trail, bit);
}

static void backtrack(pw_sat *sat, size_t level) {
  if (level >= sat->levels.count) return;
  sat->propagated = sat->levels.items[level];
  sat->levels.count = level;
  while (sat->trail.count > sat->propagated) {
    pw_bit bit = PW_POP(sat->trail);
    sat->values.items[bit] = sat->values.items[bit ^ 1] = 0;
    if (variable_of(sat, bit)->activity > 0) enqueue(sat, bit);
  }
}

static uint32_t store(pw_sat *sat, const pw_bit *bits, uint32_t count) {
  uint32_t name = (uint32_t)sat->words.count;
  PW_RESERVE(sat->words, (size_t)name + BITS + count);
  sat->words.count += BITS + count;
  uint32_t *clause = &sat->words.items[name];
  clause[SIZE] = count;
  for (uint32_t i = 0; i < count; i++) clause[BITS + i] = bits[i];
  for (unsigned side = 0; side < 2; side++) {
    clause[NEXT + side] = sat->watchers.items[bits[side]];
    sat->watchers.items[bits[side]] = name;
  }
  return name;
}

pw_bit pw_sat_variable(pw_sat *sat, bool guess, bool is_input) {
  pw_bit bit = 2 * (pw_bit)sat->variables.count;
  PW_PUSH(sat->variables, (variable){.activity = is_input, .phase = guess});
  for (unsigned sign = 0; sign < 2; sign++) {
    PW_PUSH(sat->values, 0);
    PW_PUSH(sat->watchers, 0);
  }
  if (is_input) enqueue(sat, bit);
  return bit;
}

void pw_sat_reset(pw_sat *sat) {
  sat->variables.count = sat->values.count = sat->watchers.count = sat->words.count = 0;
  sat->heap.count = sat->trail.count = sat->levels.count = sat->propagated = sat->visits = 0;
  sat->increment = 1;
  sat->is_refuted = false;
  PW_PUSH(sat->words, 0);
  PW_PUSH(sat->heap, 0);
  assign(sat, pw_sat_variable(sat, false, false) ^ 1, 0);
}

void pw_sat_clause(pw_sat *sat, pw_bit first, pw_bit second, pw_bit third) {
  pw_bit given[] = {first, second, third}, open[3];
  uint32_t count = 0;
  for (unsigned i = 0; i < 3; i++) {
    if (sat->values.items[given[i]] > 0) return;
    if (!sat->values.items[given[i]]) open[count++] = given[i];
  }
  if (count > 1) store(sat, open, count);
  if (count == 1) assign(sat, open[0], 0);
  sat->is_refuted |= !count;
}

bool pw_sat_value(const pw_sat *sat, pw_bit bit) {
  return variable_of(sat, bit)->phase != (bit & 1);
}

/* Visits the clauses that watch a bit that has become false. Returns one that fails, or 0. */
static uint32_t visit(pw_sat *sat, pw_bit lost) {
  const int8_t *values = sat->values.items;
  for (uint32_t *link = &sat->watchers.items[lost]; *link; sat->visits++) {
    uint32_t name = *link, *clause = &sat->words.items[name], *bits = clause + BITS;
    uint32_t side = bits[1] == lost, other = bits[!side], spare = 2;
    if (values[other] <= 0) {
      while (spare < clause[SIZE] && values[bits[spare]] < 0) spare++;
      sat->visits += spare / 8;
      if (spare < clause[SIZE]) {
        bits[side] = bits[spare];
        bits[spare] = lost;
        *link = clause[NEXT + side];
        clause[NEXT + side] = sat->watchers.items[bits[side]];
        sat->watchers.items[bits[side]] = name;
        continue;
      }
      if (values[other] < 0) return name;
      assign(sat, other, name);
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

/* ---- Learning ---- */

static void set_mark(pw_sat *sat, pw_bit bit, mark state) {
  variable_of(sat, bit)->mark = state;
  PW_PUSH(sat->marked, bit);
}

/* Whether the bit's value follows from those of the other bits of the learned clause. */
static bool is_implied(pw_sat *sat, pw_bit bit, unsigned depth) {
  const variable *asked = variable_of(sat, bit);
  if (!asked->level || (depth && asked->mark)) return asked->mark != NEEDED;
  if (!asked->reason || depth == DEEPEST_REASON) return false;
  const uint32_t *clause = &sat->words.items[asked->reason];
  bool follows = true;
  for (uint32_t i = 0; follows && i < clause[SIZE]; i++)
    follows = clause[BITS + i] / 2 == bit / 2 || is_implied(sat, clause[BITS + i], depth + 1);
  if (depth) set_mark(sat, bit, follows ? IMPLIED : NEEDED);
  return follows;
}

/* Resolves the conflict until one bit of the last level is left, which goes first. */
static void resolve(pw_sat *sat, uint32_t name) {
  sat->learned.count = 0;
  PW_PUSH(sat->learned, 0);
  size_t at = sat->trail.count, open = 0;
  do {
    const uint32_t *clause = &sat->words.items[name];
    for (uint32_t i = 0; i < clause[SIZE]; i++) {
      pw_bit bit = clause[BITS + i];
      const variable *met = variable_of(sat, bit);
      if (met->mark || !met->level) continue;
      set_mark(sat, bit, IN_CLAUSE);
      bump(sat, bit);
      if (met->level == sat->levels.count)
        open++;
      else
        PW_PUSH(sat->learned, bit);
    }
    do at--;
    while (!variable_of(sat, sat->trail.items[at])->mark);
    name = variable_of(sat, sat->trail.items[at])->reason;
  } while (--open);
  sat->learned.items[0] = sat->trail.items[at] ^ 1;
}

static void learn(pw_sat *sat, uint32_t conflict) {
  resolve(sat, conflict);
  pw_bit *bits = sat->learned.items;
  uint32_t count = 1, level = 0;
  for (size_t i = 1; i < sat->learned.count; i++) {
    pw_bit bit = bits[i];
    if (is_implied(sat, bit, 0)) continue;
    bits[count++] = bit;
    if (variable_of(sat, bit)->level <= level) continue;
    level = variable_of(sat, bit)->level;
    bits[count - 1] = bits[1];
    bits[1] = bit;
  }
  sat->visits += sat->marked.count;
  while (sat->marked.count) variable_of(sat, PW_POP(sat->marked))->mark = UNMARKED;
  backtrack(sat, level);
  assign(sat, bits[0], count > 1 ? store(sat, bits, count) : 0);
  decay(sat);
}

/* ---- Searching ---- */

/* False if nothing is open. Once the inputs are fixed, the other variables follow from them. */
static bool decide(pw_sat *sat) {
  while (sat->heap.count > 1) {
    pw_bit bit = dequeue(sat);
    if (sat->values.items[bit]) continue;
    PW_PUSH(sat->levels, (uint32_t)sat->trail.count);
    assign(sat, (bit | 1) - variable_of(sat, bit)->phase, 0);
    return true;
  }
  return false;
}

static pw_answer search(pw_sat *sat, size_t conflicts, size_t effort) {
  backtrack(sat, 0);
  while (conflicts && sat->visits < effort) {
    uint32_t conflict = propagate(sat);
    if (conflict && !sat->levels.count) return PW_UNSAT;
    if (conflict) {
      learn(sat, conflict);
      conflicts--;
    } else if (!decide(sat)) {
      return PW_SAT;
    }
  }
  return PW_UNKNOWN;
}

pw_answer pw_sat_solve(pw_sat *sat, size_t effort, pw_budget *budget) {
  if (sat->is_refuted) return PW_UNSAT;
  /* Knuth's way to count 1, 1, 2, 1, 1, 2, 4... */
  for (size_t round = 1, length = 1;;) {
    pw_answer answer = search(sat, length * CONFLICTS_PER_RESTART, effort);
    if (answer != PW_UNKNOWN || sat->visits >= effort || pw_budget_poll(budget) != PW_LIMIT_NONE)
      return answer;
    bool is_last = (round & -round) == length;
    round += is_last;
    length = is_last ? 1 : 2 * length;
  }
}
