/* Holding every atom to one value would multiply the search by every test that the page does not
 * decide. So the search starts with none, and each way that it finds is checked. An atom that the
 * way contradicts is first expected to go the other way, and if that does not help, is tracked. */
#include "output/match/match.h"

#include "output/match/prune.h"
#include "output/match/search.h"
#include "page/atoms.h"
#include "page/describe.h"

#include <string.h>

enum {
  SMALLEST_PRUNED = 50 /* instructions */,
  LARGEST_PRUNED = 1 << 19 /* bytes of a page */,
  EXPLAINING_STATES = 2000000
};
enum { LONGEST_EXPECTED = 60, SEARCHES_PER_ORDER = 3 /* of the largest size */ };

typedef struct matcher {
  const pw_page_sources *sources;
  pw_match_code code;
  pw_match_subject page;
  pw_match_belief *beliefs;
  uint32_t *first_blamed; /* by atom: the round, or 0 */
  uint32_t round;
  pw_match_way way;
  pw_match_result *match;
} matcher;

typedef struct decision {
  uint32_t atom;
  bool holds;
} decision;

typedef PW_VECTOR(decision) decisions;

static void blame(matcher *self, uint32_t atom) {
  if (!self->first_blamed[atom]) {
    self->first_blamed[atom] = self->round;
    self->beliefs[atom].expected ^= true;
  }
  self->beliefs[atom].is_tracked |= self->first_blamed[atom] < self->round;
}

/* False if it contradicts an earlier one. */
static bool decide(matcher *self, decisions *made, decision next) {
  const pw_page_condition *const *atoms = self->code.atoms.items;
  for (size_t i = made->count; i-- > 0;) {
    decision old = made->items[i];
    if (old.atom == next.atom && old.holds == next.holds) return true;
    if (!pw_page_facts_conflict((pw_page_fact){atoms[old.atom], old.holds},
                                (pw_page_fact){atoms[next.atom], next.holds}))
      continue;
    blame(self, old.atom);
    blame(self, next.atom);
    return false;
  }
  PW_PUSH(*made, next);
  return true;
}

static size_t count_contradictions(matcher *self) {
  decisions made = {0};
  size_t count = 0;
  self->round++;
  for (size_t i = 0; i + 1 < self->way.count; i++) {
    const pw_match_instruction *done =
        &self->code.instructions.items[self->way.items[i].instruction];
    if (done->op == PW_MATCH_TEST)
      count += !decide(self, &made, (decision){done->atom, self->way.items[i + 1].holds});
    if (done->op != PW_MATCH_FORGET) continue;
    size_t kept = 0;
    for (size_t j = 0; j < made.count; j++)
      if (!pw_page_is_local(self->code.atoms.items[made.items[j].atom], done->node))
        made.items[kept++] = made.items[j];
    made.count = kept;
  }
  PW_RELEASE(made);
  return count;
}

static const char *describe(const matcher *self, const pw_page_node *unknown) {
  pw_text text = {0};
  pw_page_describe_value(unknown, self->sources, &text);
  const char *kept = pw_arena_copy(&self->match->arena, pw_text_string(&text), text.size);
  pw_text_free(&text);
  return kept;
}

static pw_place place_of(const matcher *self, const pw_page_node *node, uint32_t offset) {
  return node->kind == PW_PAGE_TEXT
             ? pw_page_place_of(self->sources, node, offset)
             : pw_page_place_at(self->sources, node->unknown.file, node->unknown.line);
}

static void add_part(const matcher *self, const pw_page_node *node, uint32_t *from, uint32_t to) {
  if (!node || to <= *from) return;
  bool is_literal = node->kind == PW_PAGE_TEXT;
  pw_match_part part = {*from, to - *from, place_of(self, node, 0),
                        is_literal ? NULL : describe(self, node)};
  PW_PUSH(self->match->parts, part);
  if (is_literal) self->match->literal_bytes += part.size;
  *from = to;
}

/* Where unknowns follow one another, the first that could have printed anything gets the bytes. */
static void attribute(const matcher *self) {
  const pw_match_instruction *open = NULL;
  uint32_t offset = 0;
  self->match->parts.count = self->match->literal_bytes = 0;
  for (size_t i = 0; i + 1 < self->way.count; i++) {
    const pw_match_step *step = &self->way.items[i];
    const pw_match_instruction *done = &self->code.instructions.items[step->instruction];
    if (done->op == PW_MATCH_ANY || done->op == PW_MATCH_ESCAPED) {
      if (!open || open->op > done->op) open = done;
    } else if (done->op <= PW_MATCH_ARRAY || done->op == PW_MATCH_END) {
      uint32_t end = step[1].offset, size = done->op == PW_MATCH_TEXT ? done->node->size : 0;
      if (open) add_part(self, open->node, &offset, end - size);
      add_part(self, done->node, &offset, end);
      open = NULL;
    }
  }
}

static void explain_difference(const matcher *self) {
  pw_match_result *match = self->match;
  if (!self->way.count) return;
  const pw_page_node *node = self->code.instructions.items[PW_LAST(self->way).instruction].node;
  uint32_t offset = PW_LAST(self->way).offset, same = 0;
  if (node && node->kind == PW_PAGE_TEXT) {
    while (same < node->size && offset + same < self->page.size &&
           self->page.bytes[offset + same] == node->text.bytes[same])
      same++;
    match->difference.text = pw_arena_copy(&match->arena, node->text.bytes + same,
                                           PW_MIN(node->size - same, (uint32_t)LONGEST_EXPECTED));
    add_part(self, node, &offset, offset + same);
  } else if (node) {
    match->difference.unknown = describe(self, node);
  }
  match->difference.offset = offset;
  if (node) match->difference.place = place_of(self, node, same);
}

/* An exact way is better than a relaxed one, and then one that reads more literals. */
static void keep_if_better(matcher *self, size_t relaxed, bool is_best) {
  pw_match_result *match = self->match;
  size_t bytes = 0;
  for (size_t i = 0; i < self->way.count; i++) {
    const pw_match_instruction *done =
        &self->code.instructions.items[self->way.items[i].instruction];
    if (done->op == PW_MATCH_TEXT) bytes += done->node->size;
  }
  bool is_better = !relaxed != !match->relaxed     ? !relaxed
                   : bytes != match->literal_bytes ? bytes > match->literal_bytes
                                                   : relaxed < match->relaxed;
  if (match->answer == PW_MATCH_MATCHES && !is_better && !is_best) return;
  match->answer = PW_MATCH_MATCHES;
  match->relaxed = relaxed;
  match->is_best = is_best;
  attribute(self);
}

/* The closest reading lies among the ways that pruning leaves out. */
static void report_difference(matcher *self, pw_match_question question) {
  if (question.is_hopeful) {
    question.is_hopeful = NULL;
    question.order = PW_MATCH_GREEDY;
    question.states_left = EXPLAINING_STATES + self->page.size;
    pw_match_search(&question, &self->way);
  }
  self->match->answer = PW_MATCH_DIFFERS;
  self->match->relaxed = 0;
  attribute(self);
  explain_difference(self);
}

/* Whether it settled the question. */
static bool refine(matcher *self, pw_match_question *question) {
  size_t most = question->states_left;
  for (size_t left = most * (question->tries_parts ? 1 : SEARCHES_PER_ORDER); left;) {
    size_t granted = question->states_left = PW_MIN(most, left);
    pw_match_outcome outcome = pw_match_search(question, &self->way);
    left -= granted - question->states_left;
    if (outcome == PW_MATCH_GAVE_UP) return false;
    if (outcome == PW_MATCH_NO_WAY) {
      report_difference(self, *question);
      return true;
    }
    size_t relaxed = count_contradictions(self);
    keep_if_better(self, relaxed,
                   question->order == PW_MATCH_BEST && outcome == PW_MATCH_FOUND && !relaxed);
    if (!relaxed || outcome == PW_MATCH_FOUND_ONE)
      return !relaxed && (outcome == PW_MATCH_FOUND || question->order != PW_MATCH_BEST);
  }
  return false;
}

static void search_in_orders(matcher *self, pw_match_question question, pw_match_order last) {
  /* Counts of states, not seconds, so that the answer is the same on any machine. */
  static const size_t allowances[] = {
      [PW_MATCH_BEST] = 2000000, [PW_MATCH_GREEDY] = 4000000, [PW_MATCH_FIRST] = 6000000};
  for (question.order = PW_MATCH_BEST; question.order <= last; question.order++) {
    question.states_left = allowances[question.order] + self->page.size;
    if (refine(self, &question)) return;
  }
}

void pw_match_run(const pw_page_model *model, const pw_page_sources *sources, const char *page,
                  size_t size, pw_budget *budget, pw_match_result *match) {
  matcher self = {
      .sources = sources, .page = {.bytes = page, .size = (uint32_t)size}, .match = match};
  pw_match_compile(model, &self.code);
  self.beliefs = pw_memory_new(self.code.atoms.count + 1, sizeof *self.beliefs);
  self.first_blamed = pw_memory_new(self.code.atoms.count + 1, sizeof *self.first_blamed);
  match->answer = PW_MATCH_UNDECIDED;
  uint8_t *is_hopeful = size <= LARGEST_PRUNED && self.code.instructions.count >= SMALLEST_PRUNED
                            ? pw_match_find_hopeful(&self.code, &self.page)
                            : NULL;
  /* The parts of unknowns decide nothing, and are most of a large model, so they come second. */
  pw_match_question question = {.code = &self.code,
                                .page = &self.page,
                                .beliefs = self.beliefs,
                                .budget = budget,
                                .is_hopeful = is_hopeful};
  search_in_orders(&self, question, PW_MATCH_FIRST);
  question.tries_parts = true;
  if (match->answer == PW_MATCH_MATCHES && self.code.has_parts) {
    match->is_best = match->is_best && match->literal_bytes == size;
    if (!match->is_best) search_in_orders(&self, question, PW_MATCH_GREEDY);
  }
  free(is_hopeful);
  free(self.beliefs);
  free(self.first_blamed);
  PW_RELEASE(self.way);
  pw_match_subject_free(&self.page);
  pw_match_code_free(&self.code);
}

void pw_match_free(pw_match_result *match) {
  PW_RELEASE(match->parts);
  pw_arena_free(&match->arena);
}
