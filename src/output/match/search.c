#include "output/match/search.h"

#include "page/atoms.h"

#include <string.h>

enum { NONE = 0, RIVALS_COMPARED = 8, GREED = 4, POLL_INTERVAL = 1 << 14 };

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
  uint32_t rival;            /* the open state that came here before */
  uint16_t surprises;
  uint8_t role;
  bool holds; /* how the TEST before it came out */
} state;

typedef struct frame {
  uint32_t first_caller;
  PW_VECTOR(uint32_t) callers, returns;
} frame;

typedef struct ticket {
  int64_t rank;
  uint32_t state;
} ticket;

typedef struct search {
  pw_match_question *question;
  const pw_match_instruction *code;
  PW_VECTOR(state) states;
  PW_VECTOR(frame) frames;
  PW_VECTOR(ticket) heap;
  pw_map seen, rivals, frame_numbers; /* by a 64-bit hash of what tells them apart */
  pw_names fact_lists;
  PW_VECTOR(uint32_t) facts;
  uint32_t furthest, furthest_score, best_finished;
} search;

/* The queue. Among equals the newest comes first, which makes the search go deep. */

static bool precedes(ticket a, ticket b) {
  return a.rank != b.rank ? a.rank < b.rank : a.state > b.state;
}

static void add(search *self, state next) {
  const uint8_t *is_hopeful = self->question->is_hopeful;
  if (is_hopeful && !is_hopeful[next.instruction]) return;
  int64_t unknown_bytes = next.offset - next.literal_bytes;
  int64_t cost = self->question->order == PW_MATCH_BEST
                     ? unknown_bytes
                     : unknown_bytes * GREED - next.literal_bytes;
  ticket added = {cost * (UINT16_MAX + 1) + next.surprises, (uint32_t)self->states.count};
  PW_PUSH(self->states, next);
  PW_PUSH(self->heap, added);
  ticket *heap = self->heap.items;
  size_t at = self->heap.count - 1;
  for (; at && precedes(added, heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = added;
}

static uint32_t take(search *self) {
  ticket *heap = self->heap.items, first = heap[0], last = PW_POP(self->heap);
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < self->heap.count; at = child) {
    if (child + 1 < self->heap.count && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], last)) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return first.state;
}

static state successor(const search *self, uint32_t from, uint32_t instruction) {
  state next = self->states.items[from];
  next.instruction = instruction;
  next.previous = from;
  next.callee = next.rival = NONE;
  next.role = ORDINARY;
  return next;
}

static uint64_t pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* An open state adds nothing if another was open no later, and had read as many literal bytes. */
static bool is_redundant(search *self, uint32_t number) {
  state *now = &self->states.items[number];
  if (!self->code[now->instruction].is_join && now->role != SCANNING) return false;
  uint64_t key = pw_hash_mix(pw_hash_mix(now->role == SCANNING, pair(now->instruction, now->frame)),
                             pair(now->facts, now->limit));
  if (now->offset < now->limit && now->role != SCANNING) {
    uint64_t *latest = pw_map_at(&self->rivals, key);
    bool ignores_bytes = self->question->order == PW_MATCH_FIRST;
    for (uint32_t other = (uint32_t)*latest, i = 0; other && i < RIVALS_COMPARED; i++) {
      const state *rival = &self->states.items[other];
      if (rival->offset <= now->offset &&
          (ignores_bytes || rival->literal_bytes >= now->literal_bytes))
        return true;
      other = rival->rival;
    }
    now->rival = (uint32_t)*latest;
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

/* Long lists are paid for as states, which they outweigh. */
static uint32_t store_facts(search *self) {
  size_t size = self->facts.count * sizeof(uint32_t), *left = &self->question->states_left;
  *left -= PW_MIN(*left, size / (2 * sizeof(state)));
  return pw_names_intern(&self->fact_lists, self->facts.items, size);
}

static bool assume(search *self, state *next, uint32_t atom) {
  const pw_page_condition *const *atoms = self->question->code->atoms.items;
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
  const pw_match_belief *belief = &self->question->beliefs[test->atom];
  state next = successor(self, from, test->target);
  if (holds == test->holds) next.instruction = (uint32_t)(test - self->code) + 1;
  next.holds = holds;
  next.surprises += holds != belief->expected && next.surprises < UINT16_MAX;
  if (!belief->is_tracked || assume(self, &next, test->atom)) add(self, next);
}

static uint32_t forget(search *self, uint32_t list, const pw_page_node *group) {
  load_facts(self, list);
  size_t kept = 0;
  for (size_t i = 0; i < self->facts.count; i++)
    if (!pw_page_is_local(self->question->code->atoms.items[self->facts.items[i] / 2], group))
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
  next.surprises = (uint16_t)PW_MIN(next.surprises + end->surprises - start->surprises, UINT16_MAX);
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

static void give_back(search *self, uint32_t from) {
  frame *own = &self->frames.items[self->states.items[from].frame];
  PW_PUSH(own->returns, from);
  for (size_t i = 0; i < own->callers.count; i++) resume(self, own->callers.items[i], from);
}

/* Reading. */

static void note_failure(search *self, uint32_t number, const pw_match_instruction *reader) {
  const pw_match_subject *page = self->question->page;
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
  pw_match_subject *page = self->question->page;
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
  next.offset = self->question->page->size;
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
  case PW_MATCH_ANY: next.limit = self->question->page->size; break;
  case PW_MATCH_ESCAPED: next.limit = pw_match_find_markup(self->question->page, next.limit); break;
  case PW_MATCH_EITHER:
    add(self, successor(self, from, instruction->target));
    if (instruction->opens_parts && !self->question->tries_parts) return;
    break;
  case PW_MATCH_JUMP: next.instruction = instruction->target; break;
  case PW_MATCH_FORGET: next.facts = forget(self, next.facts, instruction->node); break;
  case PW_MATCH_TEST:
    branch(self, from, instruction, false);
    branch(self, from, instruction, true);
    return;
  case PW_MATCH_CALL: call(self, from, instruction->target); return;
  case PW_MATCH_RETURN: give_back(self, from); return;
  case PW_MATCH_END: finish(self, from, instruction); return;
  default: read_bytes(self, from, instruction); return;
  }
  add(self, next);
}

/* False if the way is too long to hold, as one through parts that double at each level can be. */
static bool trace(const search *self, uint32_t last, pw_match_way *way) {
  const size_t longest = (size_t)1 << 24;
  PW_VECTOR(uint32_t) callers = {0};
  way->count = 0;
  for (uint32_t at = last; at && way->count < longest;) {
    const state *now = &self->states.items[at];
    PW_PUSH(*way, (pw_match_step){now->instruction, now->offset, now->holds});
    bool is_first = now->frame != self->states.items[now->previous].frame;
    if (now->callee) PW_PUSH(callers, now->previous);
    at = now->callee ? now->callee : is_first && callers.count ? PW_POP(callers) : now->previous;
  }
  PW_RELEASE(callers);
  for (size_t i = 0; i < way->count / 2; i++) {
    pw_match_step early = way->items[way->count - 1 - i];
    way->items[way->count - 1 - i] = way->items[i];
    way->items[i] = early;
  }
  return way->count < longest;
}

static pw_match_outcome give_up(const search *self, pw_match_way *way) {
  if (self->best_finished && trace(self, self->best_finished, way)) return PW_MATCH_FOUND_ONE;
  if (!trace(self, self->furthest, way)) way->count = 0;
  return PW_MATCH_GAVE_UP;
}

static pw_match_outcome explore(search *self, pw_match_way *way) {
  pw_match_question *question = self->question;
  for (size_t turn = 1; self->heap.count; turn++) {
    if (self->states.count > question->states_left ||
        (turn % POLL_INTERVAL == 0 && pw_budget_poll(question->budget)))
      return give_up(self, way);
    uint32_t number = take(self);
    if (self->states.items[number].role == FINISHED)
      return trace(self, number, way) ? PW_MATCH_FOUND : PW_MATCH_GAVE_UP;
    if (!is_redundant(self, number)) advance(self, number);
  }
  if (!trace(self, self->furthest, way)) way->count = 0;
  return PW_MATCH_NO_WAY;
}

pw_match_outcome pw_match_search(pw_match_question *question, pw_match_way *way) {
  search self = {.question = question, .code = question->code->instructions.items};
  PW_PUSH(self.states, (state){0}); /* NONE */
  PW_PUSH(self.frames, (frame){0}); /* of the page itself */
  add(&self, (state){.facts = pw_names_intern(&self.fact_lists, "", 0)});
  pw_match_outcome outcome = explore(&self, way);
  question->states_left -= PW_MIN(question->states_left, self.states.count);
  for (size_t i = 0; i < self.frames.count; i++) {
    PW_RELEASE(self.frames.items[i].callers);
    PW_RELEASE(self.frames.items[i].returns);
  }
  PW_RELEASE(self.states);
  PW_RELEASE(self.frames);
  PW_RELEASE(self.heap);
  PW_RELEASE(self.facts);
  pw_map_free(&self.seen);
  pw_map_free(&self.rivals);
  pw_map_free(&self.frame_numbers);
  pw_names_free(&self.fact_lists);
  return outcome;
}
