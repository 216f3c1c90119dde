#include "solve/core/window.h"

static const pw_window_memo scattered = {.is_scattered = true};

static pw_window_memo unite(pw_window_memo low, pw_window_memo high) {
  if (low.is_scattered || high.is_scattered) return scattered;
  if (!low.members || !high.members) return low.members ? low : high;
  if (low.first > high.first) return unite(high, low);
  uint32_t distance = high.first - low.first;
  if (low.group != high.group || distance > (uint32_t)__builtin_clzll(high.members))
    return scattered;
  low.members |= high.members << distance;
  return low;
}

static bool recall(const pw_store *store, pw_term term, pw_window_memo *window) {
  pw_node node = pw_term_node(store->terms, term);
  if (node.op == PW_OP_CONSTANT)
    *window = (pw_window_memo){0};
  else if (node.op == PW_OP_VARIABLE)
    *window =
        node.sort == 8 ? (pw_window_memo){1, 0, node.words[0], node.words[1], false} : scattered;
  else if (term < store->memos.windows.count &&
           store->memos.windows.items[term].stamp == store->memos.sweeps + 1)
    *window = store->memos.windows.items[term];
  else
    return false;
  return true;
}

pw_window_memo pw_window_of(pw_store *store, pw_term term) {
  pw_window_memo all = {0}, part;
  if (!recall(store, term, &all)) PW_PUSH(store->scratch.pending, term);
  while (store->scratch.pending.count) {
    pw_term top = PW_LAST(store->scratch.pending);
    pw_node node = pw_term_node(store->terms, top);
    unsigned left = pw_term_ops[node.op].arity;
    for (all = (pw_window_memo){0}; left && recall(store, node.words[left - 1], &part); left--)
      all = unite(all, part);
    if (left && !all.is_scattered) {
      PW_PUSH(store->scratch.pending, node.words[left - 1]);
      continue;
    }
    all.stamp = store->memos.sweeps + 1;
    PW_STORE_COVER(store->memos.windows, top);
    store->memos.windows.items[top] = all;
    store->scratch.pending.count--;
  }
  return all;
}
