#include "term/listing.h"

#include <string.h>

static bool is_listed(const pw_listing *listing, pw_term term) {
  uint32_t position = listing->positions.items[term];
  return position < listing->sources.count && listing->sources.items[position] == term;
}

static void append(pw_listing *listing, pw_term term, pw_node step) {
  for (unsigned i = 0; i < pw_term_ops[step.op].arity; i++)
    step.words[i] = listing->positions.items[step.words[i]];
  if (step.op == PW_OP_VARIABLE) {
    step.words[0] = (uint32_t)listing->variables.count;
    step.words[1] = 0;
    PW_PUSH(listing->variables, term);
  }
  listing->positions.items[term] = (uint32_t)listing->steps.count;
  PW_PUSH(listing->steps, step);
  PW_PUSH(listing->sources, term);
}

uint32_t pw_listing_add(pw_listing *listing, const pw_terms *terms, pw_term term) {
  size_t known = listing->positions.count, limit = pw_terms_peek(terms)->limit;
  if (known < limit) {
    PW_RESERVE(listing->positions, limit);
    memset(listing->positions.items + known, 0, (limit - known) * sizeof(uint32_t));
    listing->positions.count = limit;
  }
  if (!is_listed(listing, term)) PW_PUSH(listing->pending, term);
  while (listing->pending.count) {
    pw_term top = PW_LAST(listing->pending);
    pw_node node = pw_term_node(terms, top);
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    while (next < arity && is_listed(listing, node.words[next])) next++;
    if (next < arity) {
      PW_PUSH(listing->pending, node.words[next]);
    } else {
      append(listing, top, node);
      listing->pending.count--;
    }
  }
  return listing->positions.items[term];
}

void pw_listing_seal(pw_listing *listing, const pw_terms *terms) {
  pw_node seal = {0};
  for (size_t at = 0; at < listing->steps.count; at++)
    if (listing->steps.items[at].op == PW_OP_CONSTANT && listing->steps.items[at].words[2])
      seal.words[0] = pw_terms_peek(terms)->sweeps;
  PW_PUSH(listing->steps, seal);
  listing->steps.count--;
}

void pw_listing_run(const pw_listing *listing, pw_terms *terms, const pw_value *variables,
                    pw_value *values) {
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    if (step->op <= PW_OP_VARIABLE) {
      values[at] = step->op == PW_OP_CONSTANT ? pw_node_value(step) : variables[step->words[0]];
      continue;
    }
    pw_value operands[3];
    for (unsigned i = 0; i < pw_term_ops[step->op].arity; i++) operands[i] = values[step->words[i]];
    values[at] = pw_value_apply(terms, step, operands);
  }
}

void pw_listing_clear(pw_listing *listing) {
  listing->steps.count = listing->sources.count = listing->variables.count = 0;
}

void pw_listing_free(pw_listing *listing) {
  PW_RELEASE(listing->steps);
  PW_RELEASE(listing->sources);
  PW_RELEASE(listing->variables);
  PW_RELEASE(listing->positions);
  PW_RELEASE(listing->pending);
}
