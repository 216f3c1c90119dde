#include "output/markup/markup.h"

#include "base/tunables.h"
#include "output/html/elements.h"
#include "output/html/words.h"
#include "output/markup/inner.h"
#include "output/taint/path.h"
#include "page/session.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_OUTCOMES = 8, /* tokenizer states at one point of the page */
  DEEPEST = 4000,    /* nested calls, which the stack must hold */

  POLL_EVERY = 1 << 14,
  START_STATE = 0,
  IN_MAP = UINT32_MAX
};

/* A state that the tokenizer may be left in. On paths that do not exit, exactly one condition
 * holds. */
typedef struct outcome {
  uint32_t state;
  pw_bdd condition;
} outcome;

/* The result of tokenizing a node from one state. It has no outcome if the node always exits. */
typedef struct reading {
  uint32_t item, count;
  outcome outcomes[MOST_OUTCOMES];
} reading;

typedef struct reader {
  pw_markup *markup;
  pw_bdd_manager *bdds;
  const pw_markup_options *options;
  pw_budget *budget;
  pw_map known;    /* readings, by node and state */
  pw_map unique;   /* items, by their contents */
  uint32_t *plain; /* by id: 1 + the item of a node that is read from text to text, as most are */
  PW_VECTOR(reading) forked; /* the readings that have other than one outcome */
  PW_VECTOR(const pw_page_node *) spine;
  unsigned depth, steps;
  uint8_t wanted; /* flags without which a node means nothing in plain text */
} reader;

pw_html_state pw_markup_state(const pw_markup *markup, uint32_t number) {
  pw_html_state state;
  memcpy(&state, pw_names_text(&markup->states, number, NULL), sizeof state);
  return state;
}

static uint32_t number_of(reader *self, const pw_html_state *state) {
  if (pw_html_is_text(state) && self->markup->states.count) return START_STATE;
  return pw_names_intern(&self->markup->states, state, sizeof *state);
}

static uint32_t add_item(reader *self, pw_markup_item item) {
  uint64_t key = pw_hash_mix(pw_hash_mix(item.kind, (uintptr_t)item.node), item.condition);
  key = pw_hash_mix(key, (uint64_t)item.first << 32 | item.second);
  uint64_t *known =
      pw_map_at(&self->unique, pw_hash_mix(key, (uint64_t)item.name << 32 | item.offset));
  if (*known) return (uint32_t)*known;
  assert(item.first < self->markup->items.count && item.second < self->markup->items.count);
  pw_markup_item *first = &self->markup->items.items[item.first];
  pw_markup_item *second = &self->markup->items.items[item.second];
  item.flags |= first->flags | second->flags;
  if (item.kind == PW_MARKUP_BRANCH && !(first->flags & second->flags & PW_MARKUP_EXITS))
    item.flags &= ~PW_MARKUP_EXITS;
  item.size = (uint16_t)PW_MIN(1 + first->size + second->size, UINT16_MAX);
  first->uses += first->uses < 2;
  second->uses += second->uses < 2;
  *known = self->markup->items.count;
  PW_PUSH(self->markup->items, item);
  return (uint32_t)*known;
}

static uint32_t sequence(reader *self, uint32_t first, uint32_t second) {
  if (!first || !second) return first | second;
  return add_item(self, (pw_markup_item){PW_MARKUP_SEQUENCE, .first = first, .second = second});
}

static uint32_t branch(reader *self, pw_bdd condition, uint32_t then, uint32_t otherwise) {
  if (then == otherwise || condition == PW_BDD_TRUE) return then;
  if (condition == PW_BDD_FALSE) return otherwise;
  return add_item(self, (pw_markup_item){PW_MARKUP_BRANCH, .first = then, .second = otherwise,
                                         .condition = condition});
}

static uint32_t mark(reader *self, pw_markup_kind kind, uint8_t flags) {
  return add_item(self, (pw_markup_item){.kind = kind, .flags = flags});
}

static uint32_t exit_item(reader *self) {
  return mark(self, PW_MARKUP_EXIT, PW_MARKUP_MAY_EXIT | PW_MARKUP_EXITS);
}

static uint32_t opaque_item(reader *self) {
  return self->options->has_tags ? mark(self, PW_MARKUP_OPAQUE, PW_MARKUP_HAS_TAGS) : 0;
}

static reading single(uint32_t item, uint32_t state) {
  return (reading){item, 1, {{state, PW_BDD_TRUE}}};
}

/* Once there is no room for another state, the variants in it are treated as if they exited. */
static void add_outcome(reader *self, reading *all, uint32_t state, pw_bdd condition) {
  if (condition == PW_BDD_FALSE) return;
  assert(all->count <= MOST_OUTCOMES);
  if (all->count >= PW_TUNED(markup_states_with_ids)) {
    pw_html_state plain = pw_markup_state(self->markup, state);
    pw_html_forget_id(&plain);
    state = number_of(self, &plain);
  }
  for (uint32_t i = 0; i < all->count; i++)
    if (all->outcomes[i].state == state) {
      all->outcomes[i].condition = pw_bdd_or(self->bdds, all->outcomes[i].condition, condition);
      return;
    }
  self->markup->caveats.is_sampled |= all->count == MOST_OUTCOMES;
  if (all->count < MOST_OUTCOMES)
    all->outcomes[all->count++] = (outcome){state, condition};
  else
    all->item = sequence(self, all->item, branch(self, condition, exit_item(self), 0));
}

static void add_outcomes(reader *self, reading *all, const reading *part, pw_bdd condition) {
  for (uint32_t i = 0; i < part->count; i++)
    add_outcome(self, all, part->outcomes[i].state,
                pw_bdd_and(self->bdds, condition, part->outcomes[i].condition));
}

/* The side whose outcomes are those of both, or NULL. */
static const reading *common_outcomes(const reading *then, const reading *otherwise) {
  if (!then->count) return otherwise;
  bool is_alike = then->count == 1 && otherwise->count == 1 &&
                  then->outcomes[0].state == otherwise->outcomes[0].state;
  return is_alike || !otherwise->count ? then : NULL;
}

static reading either(reader *self, pw_bdd condition, const reading *then,
                      const reading *otherwise) {
  uint32_t item = branch(self, condition, then->item, otherwise->item);
  const reading *common = common_outcomes(then, otherwise);
  if (common) {
    reading both = *common;
    both.item = item;
    return both;
  }
  reading both = {.item = item};
  add_outcomes(self, &both, then, condition);
  add_outcomes(self, &both, otherwise, pw_bdd_not(self->bdds, condition));
  if (both.count == 1) both.outcomes[0].condition = PW_BDD_TRUE;
  return both;
}

static reading read_node(reader *self, const pw_page_node *node, uint32_t state);

static reading read_after(reader *self, const reading *before, const pw_page_node *node) {
  if (!before->count) return *before;
  reading rest = read_node(self, node, before->outcomes[before->count - 1].state);
  for (uint32_t i = before->count - 1; i-- > 0;) {
    reading part = read_node(self, node, before->outcomes[i].state);
    rest = either(self, before->outcomes[i].condition, &part, &rest);
  }
  rest.item = sequence(self, before->item, rest.item);
  return rest;
}

static uint32_t token_item(reader *self, pw_markup_kind kind, const char *name,
                           const pw_html_token *token) {
  pw_markup_item item = {kind, kind == PW_MARKUP_ID ? PW_MARKUP_HAS_SUSPECT : PW_MARKUP_HAS_TAGS,
                         .name = pw_names_intern(&self->markup->names, name, strlen(name)),
                         .offset = token->offset, .node = token->text};
  return add_item(self, item);
}

/* The roots of XML documents end the pairing, since their <link> has an end tag. */
static uint32_t tag_item(reader *self, pw_html_event event, const pw_html_token *token) {
  if (event < PW_HTML_START_TAG || event > PW_HTML_END_TAG) return 0;
  bool is_end = event == PW_HTML_END_TAG;
  if (is_end && strcmp(token->name, "html") == 0)
    return token_item(self, PW_MARKUP_FINISH, "html", token);
  if (pw_html_is_among("rss feed rdf:rdf opml urlset", token->name)) return opaque_item(self);
  unsigned traits = pw_html_element_traits(token->name);
  if (traits & PW_HTML_ELEMENT_IMPLIED || (!is_end && traits & PW_HTML_ELEMENT_VOID)) return 0;
  if (event == PW_HTML_EMPTY_TAG && !traits) return 0;
  return token_item(self, is_end ? PW_MARKUP_END : PW_MARKUP_START, token->name, token);
}

static reading read_text(reader *self, const pw_page_node *node, uint32_t start) {
  pw_html_state state = pw_markup_state(self->markup, start);
  pw_html_token token = {0};
  uint32_t item = 0;
  for (uint32_t at = 0; at < node->size; at++) {
    pw_html_event event = pw_html_step(&state, node->text.bytes[at], &token);
    if (event == PW_HTML_LESS_THAN && self->options->has_tags) state.text = node, state.offset = at;
    if ((event <= PW_HTML_LESS_THAN && !token.has_id) || !self->options->has_tags) continue;
    if (token.has_id) item = sequence(self, item, token_item(self, PW_MARKUP_ID, token.id, &token));
    token.has_id = false;
    item = sequence(self, item, tag_item(self, event, &token));
  }
  return single(item, number_of(self, &state));
}

static reading read_unknown(reader *self, const pw_page_node *node, uint32_t start) {
  const pw_page_semantics *semantics = pw_page_semantics_of(node);
  const pw_page_node *inner = semantics->same_markup ? semantics->same_markup(node) : NULL;
  if (inner) return read_node(self, inner, start);
  if (node->types == PW_TYPE_NULL && pw_page_has_trait(node, PW_TRAIT_ENDS_HTML))
    return single(mark(self, PW_MARKUP_HEADER, PW_MARKUP_MAY_EXIT), start);
  if (pw_page_is_session_store(node) && self->options->has_values)
    return single(
        add_item(self, (pw_markup_item){PW_MARKUP_STORE, PW_MARKUP_HAS_SUSPECT, .node = node}),
        start);
  if (!(node->types & ~(PW_TYPE_NOTHING | PW_TYPE_FALSE))) return single(0, start);
  bool is_number = !(node->types & (PW_TYPE_STRING | PW_TYPE_OBJECT));
  uint32_t item = 0;
  if (!is_number) self->markup->caveats.printed_sources |= 1U << node->unknown.source;
  if (!is_number && self->options->has_values &&
      pw_taint_may_be_untrusted(self->options->policy, node))
    item = add_item(self, (pw_markup_item){PW_MARKUP_VALUE, PW_MARKUP_HAS_SUSPECT, .name = start,
                                           .node = node});
  if (!is_number && pw_markup_may_be_unbalanced(node))
    item = sequence(self, item, opaque_item(self));
  if (start == START_STATE) return single(item, start);
  pw_html_state state = pw_markup_state(self->markup, start);
  pw_html_skip_unknown(&state, is_number);
  return single(item, number_of(self, &state));
}

/* A choice that is free each time still gets one variable, so both of its readings agree. */
static pw_bdd condition_of(pw_markup *markup, const pw_page_node *node) {
  bool is_loop = node->kind == PW_PAGE_REPEAT;
  if (!is_loop && node->choice.condition->test != PW_TEST_MAYBE)
    return pw_bdd_of(&markup->bdds, node->choice.condition);
  uint64_t *known = pw_map_at(&markup->choices, (uintptr_t)node);
  if (!*known) *known = pw_bdd_fresh(&markup->bdds, !is_loop);
  return (pw_bdd)*known;
}

pw_bdd pw_markup_condition(pw_markup *markup, uint32_t branch) {
  pw_markup_item *item = &markup->items.items[branch];
  assert(item->kind == PW_MARKUP_BRANCH);
  if (item->node) item->condition = condition_of(markup, item->node);
  item->node = NULL;
  return item->condition;
}

static reading read_choice(reader *self, const pw_page_node *node, uint32_t state) {
  reading then = read_node(self, node->choice.then, state);
  reading otherwise = read_node(self, node->choice.otherwise, state);
  const reading *common = common_outcomes(&then, &otherwise);
  if (!common) return either(self, condition_of(self->markup, node), &then, &otherwise);
  reading both = *common;
  if (then.item != otherwise.item)
    both.item = add_item(self, (pw_markup_item){PW_MARKUP_BRANCH, .first = then.item,
                                                .second = otherwise.item, .node = node});
  return both;
}

/* If the body changes the state, a second iteration is read from the state that the first left. */
static reading read_repeat(reader *self, const pw_page_node *node, uint32_t state) {
  reading none = single(0, state), some = read_node(self, node->group.body, state);
  bool is_steady = !some.count || (some.count == 1 && some.outcomes[0].state == state);
  if (is_steady && !some.item) return none;
  if (!is_steady) {
    reading more = read_after(self, &some, node->group.body);
    some = either(self, pw_bdd_fresh(self->bdds, true), &more, &some);
  } else if (some.count) {
    some.item = add_item(self, (pw_markup_item){PW_MARKUP_LOOP, .first = some.item, .node = node});
  }
  return either(self, condition_of(self->markup, node), &some, &none);
}

static uint64_t key_of(const pw_page_node *node, uint32_t state) {
  return pw_hash_mix(pw_hash_mix(0, (uintptr_t)node), state);
}

/* A reading with one outcome is kept in the map's value itself. */
static void keep(reader *self, const pw_page_node *node, uint32_t state, const reading *result) {
  if (node->id && state == START_STATE) {
    bool is_plain = result->count == 1 && result->outcomes[0].state == START_STATE;
    self->plain[node->id] = is_plain ? result->item + 1 : IN_MAP;
    if (is_plain) return;
  }
  uint64_t packed = (uint64_t)result->item << 32 | result->outcomes[0].state << 1;
  if (result->count != 1) {
    packed = self->forked.count << 1 | 1;
    PW_PUSH(self->forked, *result);
  }
  *pw_map_at(&self->known, key_of(node, state)) = packed;
}

static bool recall(const reader *self, const pw_page_node *node, uint32_t state, reading *result) {
  if (state == START_STATE && !(node->flags & self->wanted)) {
    *result = single(0, state);
    return true;
  }
  uint32_t plain = node->id && state == START_STATE ? self->plain[node->id] : IN_MAP;
  if (plain != IN_MAP) {
    if (plain) *result = single(plain - 1, state);
    return plain;
  }
  const uint64_t *packed = pw_map_find(&self->known, key_of(node, state));
  if (!packed) return false;
  *result = *packed & 1 ? self->forked.items[*packed >> 1]
                        : single((uint32_t)(*packed >> 32), (uint32_t)*packed >> 1);
  return true;
}

static reading read_concat(reader *self, const pw_page_node *node, uint32_t state) {
  size_t base = self->spine.count;
  reading result;
  do {
    PW_PUSH(self->spine, node);
    node = node->concat.left;
  } while (node->kind == PW_PAGE_CONCAT && !recall(self, node, state, &result));
  result = read_node(self, node, state);
  while (self->spine.count > base) {
    node = PW_POP(self->spine);
    result = read_after(self, &result, node->concat.right);
    if (self->spine.count > base) keep(self, node, state, &result);
  }
  return result;
}

static reading read_anew(reader *self, const pw_page_node *node, uint32_t state) {
  reading result = single(0, state);
  switch (node->kind) {
  case PW_PAGE_TEXT: return read_text(self, node, state);
  case PW_PAGE_UNKNOWN: return read_unknown(self, node, state);
  case PW_PAGE_CONCAT: return read_concat(self, node, state);
  case PW_PAGE_CHOICE: return read_choice(self, node, state);
  case PW_PAGE_REPEAT: return read_repeat(self, node, state);
  case PW_PAGE_EXIT: return (reading){.item = exit_item(self)};
  case PW_PAGE_REFERENCE:
    /* Met again inside itself, it is taken to leave things as they were. */
    keep(self, node, state, &result);
    return node->group.body ? read_node(self, node->group.body, state) : result;
  case PW_PAGE_SCOPE: return read_node(self, node->group.body, state);
  case PW_PAGE_PRINT:
    result = read_node(self, node->print.body, state);
    if (self->markup->items.items[result.item].flags & PW_MARKUP_HAS_SUSPECT)
      result.item =
          add_item(self, (pw_markup_item){PW_MARKUP_PRINT, .first = result.item, .node = node});
    return result;
  default: return result;
  }
}

static reading read_node(reader *self, const pw_page_node *node, uint32_t state) {
  reading result;
  if (recall(self, node, state, &result)) return result;
  pw_markup_caveats *caveats = &self->markup->caveats;
  if (!caveats->limit && ++self->steps % POLL_EVERY == 0)
    caveats->limit = pw_budget_poll(self->budget);
  if (caveats->limit) return (reading){.item = exit_item(self)};
  if (self->depth > DEEPEST) {
    caveats->is_too_deep = true;
    return single(opaque_item(self), state);
  }
  self->depth++;
  result = read_anew(self, node, state);
  self->depth--;
  keep(self, node, state, &result);
  return result;
}

void pw_markup_build(pw_markup *markup, const pw_page_model *model,
                     const pw_markup_options *options, pw_budget *budget) {
  *markup = (pw_markup){0};
  pw_bdd_start(&markup->bdds);
  PW_PUSH(markup->items, (pw_markup_item){0});
  reader self = {markup, &markup->bdds, options, budget,
                 .wanted = PW_PAGE_MARKUP | PW_PAGE_EXITS | PW_PAGE_VARIES};
  self.plain = pw_memory_new(model->id_count + 1, sizeof *self.plain);
  number_of(&self, &(pw_html_state){0});
  reading page = read_node(&self, model->root, START_STATE);
  markup->root = page.count
                     ? sequence(&self, page.item, mark(&self, PW_MARKUP_FINISH, PW_MARKUP_HAS_TAGS))
                     : page.item;
  free(self.plain);
  pw_map_free(&self.known);
  pw_map_free(&self.unique);
  PW_RELEASE(self.forked);
  PW_RELEASE(self.spine);
}

void pw_markup_free(pw_markup *markup) {
  PW_RELEASE(markup->items);
  pw_map_free(&markup->choices);
  pw_names_free(&markup->names);
  pw_names_free(&markup->states);
  pw_bdd_free(&markup->bdds);
}
