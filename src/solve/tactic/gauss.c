#include "solve/tactic/gauss.h"

enum { MOST_UNKNOWNS = 64 };

/* Flipping the unknown bits in `flips` flips those of the residue in `effect`. */
typedef struct row {
  pw_wide effect;
  uint64_t flips;
} row;

typedef struct system_of_equations {
  struct {
    uint32_t variable, bit;
  } unknowns[MOST_UNKNOWNS];
  row basis[MOST_UNKNOWNS]; /* each has its lowest bit of effect cleared in all later ones */
  unsigned count, rank;
} system_of_equations;

static bool is_worth_trying(const pw_query *query) {
  const pw_node *nodes = query->dag->nodes.items;
  bool has_equation = false, has_xor = false;
  for (size_t i = 0; i < query->roots.count; i++)
    has_equation |= nodes[query->roots.items[i]].op == PW_OP_EQUAL;
  for (size_t at = 0; has_equation && at < query->dag->nodes.count; at++) {
    if (nodes[at].sort > 64) return false;
    has_xor |= nodes[at].op == PW_OP_XOR;
  }
  return has_xor;
}

/* The bits in which the sides of the equations differ, for as many equations as fit. */
static pw_wide find_residue(const pw_query *query) {
  pw_query_count_violated(query);
  const pw_value *values = query->store->scratch.values.items;
  pw_wide residue = 0;
  for (size_t i = 0, width = 0; i < query->roots.count && width < PW_MAX_WIDTH; i++) {
    const pw_node *root = &query->dag->nodes.items[query->roots.items[i]];
    if (root->op != PW_OP_EQUAL) continue;
    residue |= (pw_wide)(values[root->words[0]].bits ^ values[root->words[1]].bits) << width;
    width += PW_MAX(root->from, 1U);
  }
  return residue;
}

static row reduce(const system_of_equations *self, row next) {
  for (const row *pivot = self->basis; pivot < self->basis + self->rank; pivot++)
    if (next.effect & pivot->effect & -pivot->effect)
      next = (row){next.effect ^ pivot->effect, next.flips ^ pivot->flips};
  return next;
}

static void flip(pw_query *query, const system_of_equations *self, uint64_t flips) {
  for (unsigned i = 0; i < self->count; i++)
    query->values[self->unknowns[i].variable].bits ^= (flips >> i & 1) << self->unknowns[i].bit;
}

/* The unknowns are the bits of the last variables, which are often the freest. */
static void choose_unknowns(const pw_query *query, system_of_equations *self, size_t most) {
  for (uint32_t variable = (uint32_t)query->dag->variables.count; variable--;) {
    const pw_vertex *vertex = pw_query_vertex(query, variable);
    for (uint32_t bit = 0; bit < vertex->sort && vertex->low < vertex->high; bit++) {
      if (self->count == most) return;
      self->unknowns[self->count].variable = variable;
      self->unknowns[self->count++].bit = bit;
    }
  }
}

pw_answer pw_gauss_solve(pw_query *query, size_t effort) {
  if (!is_worth_trying(query)) return PW_UNKNOWN;
  system_of_equations self = {0};
  choose_unknowns(query, &self, PW_MIN(effort / query->dag->nodes.count, (size_t)MOST_UNKNOWNS));
  pw_query_start_from_model(query);
  row wanted = {find_residue(query), 0};
  for (unsigned i = 0; i < self.count && reduce(&self, wanted).effect; i++) {
    uint64_t one = (uint64_t)1 << i;
    flip(query, &self, one);
    row next = reduce(&self, (row){find_residue(query) ^ wanted.effect, one});
    flip(query, &self, one);
    if (next.effect) self.basis[self.rank++] = next;
  }
  flip(query, &self, reduce(&self, wanted).flips);
  return pw_query_is_satisfied(query) ? PW_SAT : PW_UNKNOWN;
}
