#include "output/match/search.h"

#include "base/heap.h"
#include "base/tunables.h"
#include "page/atoms.h"

#include <assert.h>
#include <string.h>

enum { NONE = 0, POLL_INTERVAL = 1 << 14 };

typedef enum role {
  ORDINARY,
  SCANNING, /* it looks for a later occurrence than the state that it replaces */
  FINISHED
} role;

typedef struct state {
  uint32_t instruction, frame;
  uint32_t offset, limit; /* the range that is open; one offset if they are equal */
  uint32_t facts; /* an interned, sorted list of tracked atoms, each times 2 plus its value */
  uint32_t literal_bytes;
  uint32_t previous, callee; /* after a call: the CALL, and the RETURN */
  uint32_t earlier_open;     /* the last state with an open range at the same point of the search */
  uint16_t deviations;       /* tests that went against their hints */
  uint8_t role;
  bool holds; /* how the TEST before it came out */
} state;

/* One start of a procedure, with all who called it there and all the ways in which it returned. */
typedef struct frame {
  uint32_t first_caller;
  PW_VECTOR(uint32_t) callers, returns;
} frame;

typedef struct queued {
  int64_t rank;
  uint32_t state;
} queued;

typedef struct search {
  pw_match_query *query;
  const pw_match_instruction *code;
  PW_VECTOR(state) states;
  PW_VECTOR(frame) frames;
  PW_VECTOR(queued) heap;
  pw_map seen, last_open, frame_numbers; /* by a 64-bit hash of what tells them apart */
  pw_names fact_lists;
  PW_VECTOR(uint32_t) facts;
  uint32_t furthest, furthest_score, best_finished;
} search;

/* The queue. Among equals the newest comes first, which makes the search go deep. */

static bool precedes(void *context, const void *left, const void *right) {
  (void)context;
  const queued *a = left, *b = right;
  return a->rank != b->rank ? a->rank < b->rank : a->state > b->state;
}

static const pw_heap_order by_rank = {sizeof(queued), .before = precedes};

static void add(search *self, state next) {
  const uint8_t *is_viable = self->query->is_viable;
  if (is_viable && !is_viable[next.instruction]) return;
  assert(next.literal_bytes <= next.offset && next.offset <= self->query->page->size);
  int64_t unknown_bytes = next.offset - next.literal_bytes;
  int64_t cost = self->query->order == PW_MATCH_BEST
                     ? unknown_bytes
                     : unknown_bytes * PW_TUNED(match_unknown_byte_cost) - next.literal_bytes;
  queued added = {cost * (UINT16_MAX + 1) + next.deviations, (uint32_t)self->states.count};
  PW_PUSH(self->states, next);
  PW_HEAP_PUSH(self->heap, &by_rank, NULL, added);
}

static state successor(const search *self, uint32_t from, uint32_t instruction) {
  state next = self->states.items[from];
  next.instruction = instruction;
  next.previous = from;
  next.callee = next.earlier_open = NONE;
  next.role = ORDINARY;
  return next;
}

static uint64_t pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* Whether the state was seen before, or is dominated: another state here had its range open from no
 * later an offset, and had read as many literal bytes. */
static bool is_redundant(search *self, uint32_t number) {
  state *now = &self->states.items[number];
  if (!self->code[now->instruction].is_join && now->role != SCANNING) return false;
  uint64_t key = pw_hash_mix(pw_hash_mix(now->role == SCANNING, pair(now->instruction, now->frame)),
                             pair(now->facts, now->limit));
  if (now->offset < now->limit && now->role != SCANNING) {
    uint64_t *latest = pw_map_at(&self->last_open, key);
    bool ignores_bytes = self->query->order == PW_MATCH_FIRST;
    for (uint32_t other = (uint32_t)*latest, i = 0; other && i < PW_TUNED(match_dominance_depth);
         i++) {
      const state *old = &self->states.items[other];
      if (old->offset <= now->offset && (ignores_bytes || old->literal_bytes >= now->literal_bytes))
        return true;
      other = old->earlier_open;
    }
    now->earlier_open = (uint32_t)*latest;
    *latest = number;
  }
  return (*pw_map_at(&self->seen, pw_hash_mix(key, now->offset)))++ > 0;
}

/* Conditions. */

static void load_facts(search *self, uint32_t list) {
  size_t size;
  const char *bytes = pw_names_text(&self->fact_lists, list, &size);
  PW_RESERVE(self->facts, size / sizeof(uint32_t) + 1);
  memcpy(self->facts.items, bytes, size);
  self->facts.count = size / sizeof(uint32_t);
}

/* A long list takes more memory than a state, so it is charged to the allowance of states. */
static uint32_t store_facts(search *self) {
  size_t size = self->facts.count * sizeof(uint32_t), *left = &self->query->states_left;
  *left -= PW_MIN(*left, size / (2 * sizeof(state)));
  return pw_names_intern(&self->fact_lists, self->facts.items, size);
}

static bool assume(search *self, state *next, uint32_t atom) {
  const pw_page_condition *const *atoms = self->query->code->atoms.items;
  uint32_t added = atom * 2 + next->holds;
  load_facts(self, next->facts);
  size_t at = 0;
  for (size_t i = 0; i < self->facts.count; i++) {
    uint32_t known = self->facts.items[i];
    if (known == added) return true;
    if (pw_page_facts_conflict((pw_page_fact){atoms[known / 2], known % 2},
                               (pw_page_fact){atoms[atom], next->holds}))
      return false;
    at += known < added;
  }
  uint32_t *place = self->facts.items + at;
  memmove(place + 1, place, (self->facts.count++ - at) * sizeof *place);
  *place = added;
  next->facts = store_facts(self);
  return true;
}

static void branch(search *self, uint32_t from, const pw_match_instruction *test, bool holds) {
  const pw_match_hint *hint = &self->query->hints[test->atom];
  state next = successor(self, from, test->target);
  if (holds == test->holds) next.instruction = (uint32_t)(test - self->code) + 1;
  next.holds = holds;
  next.deviations += holds != hint->expected && next.deviations < UINT16_MAX;
  if (!hint->is_tracked || assume(self, &next, test->atom)) add(self, next);
}

static uint32_t forget(search *self, uint32_t list, const pw_page_node *group) {
  load_facts(self, list);
  size_t kept = 0;
  for (size_t i = 0; i < self->facts.count; i++)
    if (!pw_page_is_local(self->query->code->atoms.items[self->facts.items[i] / 2], group))
      self->facts.items[kept++] = self->facts.items[i];
  if (kept == self->facts.count) return list;
  self->facts.count = kept;
  return store_facts(self);
}

/* Procedures. */

static void resume(search *self, uint32_t caller, uint32_t callee) {
  const state *end = &self->states.items[callee];
  const state *start = &self->states.items[self->frames.items[end->frame].first_caller];
  state next = successor(self, caller, self->states.items[caller].instruction + 1);
  next.offset = end->offset;
  next.limit = end->limit;
  next.facts = end->facts;
  next.literal_bytes += end->literal_bytes - start->literal_bytes;
  next.deviations =
      (uint16_t)PW_MIN(next.deviations + end->deviations - start->deviations, UINT16_MAX);
  next.callee = callee;
  add(self, next);
}

static void call(search *self, uint32_t from, uint32_t procedure) {
  state next = successor(self, from, procedure);
  uint64_t key =
      pw_hash_mix(pw_hash_mix(0, pair(procedure, next.facts)), pair(next.offset, next.limit));
  uint64_t *number = pw_map_at(&self->frame_numbers, key);
  if (!*number) {
    *number = next.frame = (uint32_t)self->frames.count;
    PW_PUSH(self->frames, (frame){.first_caller = from});
    add(self, next);
  }
  frame *called = &self->frames.items[*number];
  PW_PUSH(called->callers, from);
  for (size_t i = 0; i < called->returns.count; i++) resume(self, from, called->returns.items[i]);
}

static void complete_call(search *self, uint32_t from) {
  frame *own = &self->frames.items[self->states.items[from].frame];
  PW_PUSH(own->returns, from);
  for (size_t i = 0; i < own->callers.count; i++) resume(self, own->callers.items[i], from);
}

/* Reading. */

static void note_failure(search *self, uint32_t number, const pw_match_instruction *reader) {
  const pw_match_subject *page = self->query->page;
  const state *now = &self->states.items[number];
  uint32_t same = 0, most = reader->op == PW_MATCH_TEXT ? reader->node->size : 0;
  while (same < most && now->offset + same < page->size &&
         page->bytes[now->offset + same] == reader->node->text.bytes[same])
    same++;
  if (self->furthest && now->literal_bytes + same <= self->furthest_score) return;
  self->furthest = number;
  self->furthest_score = now->literal_bytes + same;
}

static void read_bytes(search *self, uint32_t from, const pw_match_instruction *reader) {
  pw_match_subject *page = self->query->page;
  state now = self->states.items[from];
  uint32_t at = now.offset < now.limit ? pw_match_find(page, reader, now.offset) : now.offset;
  uint32_t size = at <= now.limit ? pw_match_read(page, reader, at, 0) : 0;
  if (!size && now.role != SCANNING) note_failure(self, from, reader);
  for (; size; size = pw_match_read(page, reader, at, size)) {
    state next = successor(self, from, now.instruction + 1);
    next.offset = next.limit = at + size;
    if (reader->op == PW_MATCH_TEXT) next.literal_bytes += size;
    add(self, next);
  }
  if (at >= now.limit) return;
  now.offset = at + 1;
  now.role = SCANNING;
  add(self, now);
}

static void finish(search *self, uint32_t from, const pw_match_instruction *end) {
  state next = successor(self, from, (uint32_t)(end - self->code));
  next.offset = self->query->page->size;
  next.role = FINISHED;
  if (next.limit != next.offset) {
    note_failure(self, from, end);
    return;
  }
  if (!self->best_finished ||
      next.literal_bytes > self->states.items[self->best_finished].literal_bytes)
    self->best_finished = (uint32_t)self->states.count;
  add(self, next);
}

static void advance(search *self, uint32_t from) {
  uint32_t at = self->states.items[from].instruction;
  const pw_match_instruction *instruction = &self->code[at];
  state next = successor(self, from, at + 1);
  switch (instruction->op) {
  case PW_MATCH_ANY: next.limit = self->query->page->size; break;
  case PW_MATCH_ESCAPED: next.limit = pw_match_find_markup(self->query->page, next.limit); break;
  case PW_MATCH_EITHER:
    add(self, successor(self, from, instruction->target));
    if (instruction->opens_parts && !self->query->tries_parts) return;
    break;
  case PW_MATCH_JUMP: next.instruction = instruction->target; break;
  case PW_MATCH_FORGET: next.facts = forget(self, next.facts, instruction->node); break;
  case PW_MATCH_TEST:
    branch(self, from, instruction, false);
    branch(self, from, instruction, true);
    return;
  case PW_MATCH_CALL: call(self, from, instruction->target); return;
  case PW_MATCH_RETURN: complete_call(self, from); return;
  case PW_MATCH_END: finish(self, from, instruction); return;
  default: read_bytes(self, from, instruction); return;
  }
  add(self, next);
}

/* Follows the links back from a state. False if the parse is too long to hold, as one through
 * shared parts that double at each level can be. */
static bool read_back(const search *self, uint32_t last, pw_match_parse *parse) {
  const size_t longest = (size_t)1 << 24;
  PW_VECTOR(uint32_t) callers = {0};
  parse->count = 0;
  for (uint32_t at = last; at && parse->count < longest;) {
    const state *now = &self->states.items[at];
    PW_PUSH(*parse, (pw_match_step){now->instruction, now->offset, now->holds});
    bool is_first = now->frame != self->states.items[now->previous].frame;
    if (now->callee) PW_PUSH(callers, now->previous);
    at = now->callee ? now->callee : is_first && callers.count ? PW_POP(callers) : now->previous;
  }
  PW_RELEASE(callers);
  for (size_t i = 0; i < parse->count / 2; i++) {
    pw_match_step early = parse->items[parse->count - 1 - i];
    parse->items[parse->count - 1 - i] = parse->items[i];
    parse->items[i] = early;
  }
  return parse->count < longest;
}

static pw_match_outcome give_up(const search *self, pw_match_parse *parse) {
  if (self->best_finished && read_back(self, self->best_finished, parse)) return PW_MATCH_FOUND_ONE;
  if (!read_back(self, self->furthest, parse)) parse->count = 0;
  return PW_MATCH_GAVE_UP;
}

static pw_match_outcome explore(search *self, pw_match_parse *parse) {
  pw_match_query *query = self->query;
  for (size_t step = 1; self->heap.count; step++) {
    if (self->states.count > query->states_left ||
        (step % POLL_INTERVAL == 0 && pw_budget_poll(query->budget)))
      return give_up(self, parse);
    uint32_t number = PW_HEAP_POP(self->heap, &by_rank, NULL).state;
    if (self->states.items[number].role == FINISHED)
      return read_back(self, number, parse) ? PW_MATCH_FOUND : PW_MATCH_GAVE_UP;
    if (!is_redundant(self, number)) advance(self, number);
  }
  if (!read_back(self, self->furthest, parse)) parse->count = 0;
  return PW_MATCH_NO_PARSE;
}

pw_match_outcome pw_match_search(pw_match_query *query, pw_match_parse *parse) {
  search self = {.query = query, .code = query->code->instructions.items};
  PW_PUSH(self.states, (state){0}); /* NONE */
  PW_PUSH(self.frames, (frame){0}); /* of the page itself */
  add(&self, (state){.facts = pw_names_intern(&self.fact_lists, "", 0)});
  pw_match_outcome outcome = explore(&self, parse);
  query->states_left -= PW_MIN(query->states_left, self.states.count);
  for (size_t i = 0; i < self.frames.count; i++) {
    PW_RELEASE(self.frames.items[i].callers);
    PW_RELEASE(self.frames.items[i].returns);
  }
  PW_RELEASE(self.states);
  PW_RELEASE(self.frames);
  PW_RELEASE(self.heap);
  PW_RELEASE(self.facts);
  pw_map_free(&self.seen);
  pw_map_free(&self.last_open);
  pw_map_free(&self.frame_numbers);
  pw_names_free(&self.fact_lists);
  return outcome;
}
