#include "solve/domain/support.h"

#include "base/tunables.h"

/* A support is PW_NO_TERM, one variable, or this. */
#define SEVERAL UINT32_MAX

/* Walks at most `*fuel` nodes without the memo. False if it meets a second variable, as it soon
 * does in most large terms. */
static bool probe(const pw_terms *terms, pw_term term, pw_term *variable, int *fuel) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_VARIABLE) {
    if (!*variable) *variable = term;
    return *variable == term;
  }
  for (unsigned i = pw_term_ops[node.op].arity; i > 0 && --*fuel > 0; i--)
    if (!probe(terms, node.words[i - 1], variable, fuel)) return false;
  return true;
}

static bool recall(const pw_store *store, pw_term term, pw_term *variable) {
  pw_op op = pw_term_op(store->terms, term);
  *variable = op == PW_OP_VARIABLE ? term : PW_NO_TERM;
  if (op <= PW_OP_VARIABLE) return true;
  if (term >= store->memos.variables.count) return false;
  *variable = store->memos.variables.items[term].variable;
  return store->memos.variables.items[term].stamp == store->memos.sweeps + 1;
}

pw_term pw_support_single(pw_store *store, pw_term term) {
  pw_term only = PW_NO_TERM;
  int fuel = PW_TUNED(support_probe_nodes);
  if (!probe(store->terms, term, &only, &fuel)) return PW_NO_TERM;
  if (fuel <= 0 && !recall(store, term, &only)) PW_PUSH(store->scratch.pending, term);
  while (store->scratch.pending.count) {
    pw_term top = PW_LAST(store->scratch.pending), part = PW_NO_TERM;
    pw_node node = pw_term_node(store->terms, top);
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    for (only = PW_NO_TERM; next < arity && recall(store, node.words[next], &part); next++)
      if (part && part != only) only = only ? SEVERAL : part;
    if (next < arity && only != SEVERAL) {
      PW_PUSH(store->scratch.pending, node.words[next]);
      continue;
    }
    PW_STORE_COVER(store->memos.variables, top);
    store->memos.variables.items[top] = (pw_support_memo){store->memos.sweeps + 1, only};
    store->scratch.pending.count--;
  }
  return only == SEVERAL ? PW_NO_TERM : only;
}
