#include "explore/replay/prefix.h"

#include "base/memory.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

/* The hints follow the decisions. */
struct pw_prefix_segment {
  pw_prefix_segment *parent;
  atomic_uint users;
  uint32_t inherited; /* how many of the parent's decisions come first */
  uint32_t decision_count, hint_count;
  pw_decision decisions[];
};

static pw_prefix_segment *share(pw_prefix_segment *segment) {
  if (segment) atomic_fetch_add_explicit(&segment->users, 1, memory_order_relaxed);
  return segment;
}

static size_t segment_size(size_t decisions, size_t hints) {
  return sizeof(pw_prefix_segment) + decisions * sizeof(pw_decision) + hints * sizeof(pw_hint);
}

pw_prefix pw_prefix_extend(const pw_prefix *from, const pw_decisions *decisions,
                           const pw_hints *hints, uint32_t length) {
  assert(length >= from->length);
  assert(!decisions->count ||
         (decisions->items[0].position >= from->length && PW_LAST(*decisions).position < length));
  size_t count = from->has_last + decisions->count;
  pw_prefix_segment *segment = pw_memory_resize(NULL, 1, segment_size(count, hints->count));
  segment->parent = share(from->segment);
  atomic_init(&segment->users, 1);
  segment->inherited = from->shared;
  segment->decision_count = (uint32_t)count;
  segment->hint_count = (uint32_t)hints->count;
  if (from->has_last) segment->decisions[0] = from->last;
  if (decisions->count)
    memcpy(segment->decisions + from->has_last, decisions->items,
           decisions->count * sizeof(pw_decision));
  if (hints->count)
    memcpy(segment->decisions + count, hints->items, hints->count * sizeof(pw_hint));
  return (pw_prefix){.segment = segment, .shared = (uint32_t)count, .length = length};
}

pw_prefix pw_prefix_fork(const pw_prefix *whole, size_t unused, pw_decision decision) {
  assert(!whole->has_last && unused <= whole->shared);
  return (pw_prefix){share(whole->segment), whole->shared - (uint32_t)unused, decision.position + 1,
                     true, decision};
}

pw_prefix pw_prefix_rewind(const pw_prefix *whole, pw_decision decision) {
  pw_prefix kept = *whole;
  for (;;) {
    while (kept.shared && kept.segment->decisions[kept.shared - 1].position >= decision.position)
      kept.shared--;
    if (kept.shared || !kept.segment->parent) return pw_prefix_fork(&kept, 0, decision);
    kept.shared = kept.segment->inherited;
    kept.segment = kept.segment->parent;
  }
}

pw_prefix pw_prefix_copy(const pw_prefix *prefix) {
  share(prefix->segment);
  return *prefix;
}

void pw_prefix_free(pw_prefix *prefix) {
  pw_prefix_segment *segment = prefix->segment;
  while (segment && atomic_fetch_sub_explicit(&segment->users, 1, memory_order_acq_rel) == 1) {
    pw_prefix_segment *parent = segment->parent;
    free(segment);
    segment = parent;
  }
  *prefix = (pw_prefix){0};
}

void pw_prefix_decisions(const pw_prefix *prefix, pw_decisions *decisions) {
  size_t count = prefix->shared;
  for (const pw_prefix_segment *at = prefix->segment; at; at = at->parent) count += at->inherited;
  PW_RESERVE(*decisions, count + 1);
  decisions->count = count;
  size_t used = prefix->shared;
  for (const pw_prefix_segment *at = prefix->segment; at; used = at->inherited, at = at->parent) {
    count -= used;
    memcpy(decisions->items + count, at->decisions, used * sizeof(pw_decision));
  }
  if (prefix->has_last) PW_PUSH(*decisions, prefix->last);
}

const pw_hint *pw_prefix_hints(const pw_prefix *prefix, size_t *count) {
  const pw_prefix_segment *segment = prefix->segment;
  *count = segment ? segment->hint_count : 0;
  return segment ? (const pw_hint *)(segment->decisions + segment->decision_count) : NULL;
}
