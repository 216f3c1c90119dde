#include "output/match/match.h"

#include "base/tunables.h"
#include "output/match/prune.h"
#include "output/match/search.h"
#include "page/atoms.h"
#include "page/describe.h"

#include <assert.h>
#include <string.h>

enum { LONGEST_EXPECTED = 60 }; /* bytes of a literal that a difference quotes */

typedef struct matcher {
  const pw_page_sources *sources;
  pw_match_code code;
  pw_match_subject page;
  pw_match_hint *hints;
  uint32_t *first_conflict; /* by atom: the first round in which a parse took it both ways, or 0 */
  uint32_t round;
  pw_match_parse parse;
  pw_match_result *match;
} matcher;

typedef struct outcome {
  uint32_t atom;
  bool holds;
} outcome;

typedef PW_VECTOR(outcome) outcomes;

static void note_conflict(matcher *self, uint32_t atom) {
  if (!self->first_conflict[atom]) {
    self->first_conflict[atom] = self->round;
    self->hints[atom].expected ^= true;
  }
  self->hints[atom].is_tracked |= self->first_conflict[atom] < self->round;
}

/* False if the outcome contradicts an earlier one of the parse. */
static bool add_outcome(matcher *self, outcomes *made, outcome next) {
  const pw_page_condition *const *atoms = self->code.atoms.items;
  for (size_t i = made->count; i-- > 0;) {
    outcome old = made->items[i];
    if (old.atom == next.atom && old.holds == next.holds) return true;
    if (!pw_page_facts_conflict((pw_page_fact){atoms[old.atom], old.holds},
                                (pw_page_fact){atoms[next.atom], next.holds}))
      continue;
    note_conflict(self, old.atom);
    note_conflict(self, next.atom);
    return false;
  }
  PW_PUSH(*made, next);
  return true;
}

static size_t count_contradictions(matcher *self) {
  outcomes made = {0};
  size_t count = 0;
  self->round++;
  for (size_t i = 0; i + 1 < self->parse.count; i++) {
    const pw_match_instruction *done =
        &self->code.instructions.items[self->parse.items[i].instruction];
    if (done->op == PW_MATCH_TEST)
      count += !add_outcome(self, &made, (outcome){done->atom, self->parse.items[i + 1].holds});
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

/* Divides the page into parts by the parse. Where unknowns follow one another, the first that could
 * have printed anything gets the bytes. */
static void attribute(const matcher *self) {
  const pw_match_instruction *open = NULL;
  uint32_t offset = 0;
  self->match->parts.count = self->match->literal_bytes = 0;
  for (size_t i = 0; i + 1 < self->parse.count; i++) {
    const pw_match_step *step = &self->parse.items[i];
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
  if (!self->parse.count) return;
  const pw_page_node *node = self->code.instructions.items[PW_LAST(self->parse).instruction].node;
  uint32_t offset = PW_LAST(self->parse).offset, same = 0;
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

/* An exact parse is better than a relaxed one, and then one that reads more literals. */
static void keep_if_better(matcher *self, size_t relaxed, bool is_best) {
  pw_match_result *match = self->match;
  size_t bytes = 0;
  for (size_t i = 0; i < self->parse.count; i++) {
    const pw_match_instruction *done =
        &self->code.instructions.items[self->parse.items[i].instruction];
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

/* The parse that gets furthest is one that pruning left out, so the search is repeated without. */
static void report_difference(matcher *self, pw_match_query query) {
  if (query.is_viable) {
    query.is_viable = NULL;
    query.order = PW_MATCH_GREEDY;
    query.states_left = PW_TUNED(match_explaining_states) + self->page.size;
    pw_match_search(&query, &self->parse);
  }
  self->match->answer = PW_MATCH_DIFFERS;
  self->match->relaxed = 0;
  attribute(self);
  explain_difference(self);
}

/* Searches again until a parse has no contradiction. Returns whether that gave a final answer. */
static bool refine(matcher *self, pw_match_query *query) {
  size_t most = query->states_left;
  for (size_t left = most * (query->tries_parts ? 1 : PW_TUNED(match_searches_per_order)); left;) {
    size_t granted = query->states_left = PW_MIN(most, left);
    pw_match_outcome found = pw_match_search(query, &self->parse);
    left -= granted - query->states_left;
    if (found == PW_MATCH_GAVE_UP) return false;
    if (found == PW_MATCH_NO_PARSE) {
      report_difference(self, *query);
      return true;
    }
    size_t relaxed = count_contradictions(self);
    keep_if_better(self, relaxed,
                   query->order == PW_MATCH_BEST && found == PW_MATCH_FOUND && !relaxed);
    if (!relaxed || found == PW_MATCH_FOUND_ONE)
      return !relaxed && (found == PW_MATCH_FOUND || query->order != PW_MATCH_BEST);
  }
  return false;
}

static void search_in_orders(matcher *self, pw_match_query query, pw_match_order last) {
  /* Counts of states, not seconds, so that the answer is the same on any machine. */
  const size_t allowances[] = {[PW_MATCH_BEST] = PW_TUNED(match_best_states),
                               [PW_MATCH_GREEDY] = PW_TUNED(match_greedy_states),
                               [PW_MATCH_FIRST] = PW_TUNED(match_first_states)};
  for (query.order = PW_MATCH_BEST; query.order <= last; query.order++) {
    query.states_left = allowances[query.order] + self->page.size;
    if (refine(self, &query)) return;
  }
}

void pw_match_run(const pw_page_model *model, const pw_page_sources *sources, const char *page,
                  size_t size, pw_budget *budget, pw_match_result *match) {
  assert(size <= PW_MATCH_LARGEST_PAGE);
  matcher self = {
      .sources = sources, .page = {.bytes = page, .size = (uint32_t)size}, .match = match};
  pw_match_compile(model, &self.code);
  self.hints = pw_memory_new(self.code.atoms.count + 1, sizeof *self.hints);
  self.first_conflict = pw_memory_new(self.code.atoms.count + 1, sizeof *self.first_conflict);
  match->answer = PW_MATCH_UNDECIDED;
  uint8_t *is_viable = size <= PW_TUNED(match_prune_largest_page) &&
                               self.code.instructions.count >= PW_TUNED(match_prune_least_code)
                           ? pw_match_find_viable(&self.code, &self.page)
                           : NULL;
  /* The literals inside unknowns cannot change the answer, and are most of a large model, so they
   * are tried only after a match is found. */
  pw_match_query query = {.code = &self.code,
                          .page = &self.page,
                          .hints = self.hints,
                          .budget = budget,
                          .is_viable = is_viable};
  search_in_orders(&self, query, PW_MATCH_FIRST);
  query.tries_parts = true;
  if (match->answer == PW_MATCH_MATCHES && self.code.has_parts) {
    assert(match->literal_bytes <= size);
    match->is_best = match->is_best && match->literal_bytes == size;
    if (!match->is_best) search_in_orders(&self, query, PW_MATCH_GREEDY);
  }
  free(is_viable);
  free(self.hints);
  free(self.first_conflict);
  PW_RELEASE(self.parse);
  pw_match_subject_free(&self.page);
  pw_match_code_free(&self.code);
}

bool pw_match_is_only_unknowns(const pw_match_result *match, const pw_text *page) {
  for (size_t i = 0; i < match->parts.count; i++) {
    const pw_match_part *part = &match->parts.items[i];
    if (!part->unknown && memchr(page->bytes + part->offset, '<', part->size) &&
        part->size > strlen("<p"))
      return false;
  }
  return (double)match->literal_bytes < PW_TUNED(match_telling_share) * (double)page->size;
}

void pw_match_free(pw_match_result *match) {
  PW_RELEASE(match->parts);
  pw_arena_free(&match->arena);
}
