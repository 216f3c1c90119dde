#include "output/markup/balance.h"

#include "base/tunables.h"
#include "output/html/elements.h"

#include <assert.h>
#include <string.h>

enum {
  IS_UNCERTAIN = 1 << 0, /* it may be left over only because the model lost something */
  IS_IN_LOOP = 1 << 1,
  FOLLOWS_OPAQUE = 1 << 2
};

typedef struct tag {
  uint32_t item, name;
  pw_bdd condition;
  uint8_t kind, flags, traits;
} tag;

/* The tags that a part leaves unpaired, in order. */
typedef struct summary {
  PW_VECTOR(tag) tags;
  bool is_whole;   /* it starts where the page does, so nothing before it can be open */
  bool has_opaque; /* it holds markup that is not known */
} summary;

typedef struct pairing {
  pw_markup *markup;
  pw_bdd_manager *bdds;
  pw_markup_imbalances *found;
  summary **summaries; /* by item */
  uint8_t *traits;     /* by name */
  PW_VECTOR(uint32_t) spine;
  pw_arena arena;
} pairing;

static void add_imbalance(pairing *self, const tag *unpaired, uint32_t at, pw_bdd condition) {
  if (condition == PW_BDD_FALSE || unpaired->flags & IS_UNCERTAIN) return;
  if (unpaired->kind == PW_MARKUP_START ? unpaired->traits & PW_HTML_ELEMENT_OPTIONAL
                                        : unpaired->flags & FOLLOWS_OPAQUE)
    return;
  uint64_t *first = pw_map_at(&self->found->first, at);
  PW_PUSH(self->found->all, (pw_markup_imbalance){unpaired->item, at, condition, (uint32_t)*first});
  *first = self->found->all.count;
  self->markup->items.items[at].flags |= PW_MARKUP_HAS_SUSPECT;
}

/* Unknown markup may close whatever is open. */
static void add_opaque(summary *list) {
  list->has_opaque = true;
  for (size_t i = 0; i < list->tags.count; i++)
    if (list->tags.items[i].kind == PW_MARKUP_START) list->tags.items[i].flags |= IS_UNCERTAIN;
}

static void drop_cancelled(summary *list) {
  size_t kept = 0;
  for (size_t i = 0; i < list->tags.count; i++)
    if (list->tags.items[i].condition != PW_BDD_FALSE)
      list->tags.items[kept++] = list->tags.items[i];
  list->tags.count = kept;
}

static void push(const pairing *self, summary *list, tag added) {
  if (added.condition == PW_BDD_FALSE) return;
  if (list->tags.count >= (self->bdds->effort < PW_TUNED(balance_free_steps)
                               ? PW_TUNED(balance_tags)
                               : PW_TUNED(balance_late_tags))) {
    list->tags.count = 0;
    list->has_opaque = self->markup->caveats.is_sampled = true;
  }
  PW_PUSH(list->tags, added);
}

/* Where `condition` holds, `end` closes what was opened at `from` and after. */
static void close_from(pairing *self, summary *list, size_t from, const tag *end,
                       pw_bdd condition) {
  for (size_t i = from; i < list->tags.count; i++) {
    tag *inner = &list->tags.items[i];
    if (inner->kind != PW_MARKUP_START) continue;
    pw_bdd both = pw_bdd_and(self->bdds, inner->condition, condition);
    if (both == PW_BDD_FALSE) continue;
    if (end->flags & IS_UNCERTAIN) inner->flags |= IS_UNCERTAIN;
    add_imbalance(self, inner, end->item, both);
    inner->condition = pw_bdd_without(self->bdds, inner->condition, condition);
  }
}

/* Whether the open element keeps an optional end tag from closing anything outside it. */
static bool hides(const pairing *self, const tag *open, const tag *end) {
  if (!(end->traits & PW_HTML_ELEMENT_OPTIONAL)) return false;
  bool is_paragraph = strcmp(pw_names_text(&self->markup->names, end->name, NULL), "p") == 0;
  return open->traits & (is_paragraph ? PW_HTML_ELEMENT_BLOCK : PW_HTML_ELEMENT_CONTAINER);
}

static void pair(pairing *self, summary *list, size_t at, tag *end) {
  pw_bdd_manager *bdds = self->bdds;
  tag *start = &list->tags.items[at];
  assert(start->kind == PW_MARKUP_START && end->kind == PW_MARKUP_END && start->name == end->name);
  pw_bdd open = start->condition, both = pw_bdd_and(bdds, open, end->condition);
  bool is_inexact = open != end->condition &&
                    (pw_bdd_is_inexact(bdds, open) || pw_bdd_is_inexact(bdds, end->condition));
  if (both == PW_BDD_FALSE && !is_inexact) return;
  if (is_inexact || (start->flags | end->flags) & IS_UNCERTAIN ||
      start->flags & end->flags & IS_IN_LOOP) {
    start->flags |= IS_UNCERTAIN;
    end->flags |= IS_UNCERTAIN;
  }
  close_from(self, list, at + 1, end, both);
  start->condition = pw_bdd_without(bdds, open, end->condition);
  end->condition = pw_bdd_without(bdds, end->condition, open);
}

static void add_end(pairing *self, summary *list, tag end) {
  /* Past an end tag that is itself unpaired, the answer depends on what came before the list. */
  pw_bdd waiting = PW_BDD_FALSE;
  if (list->has_opaque) end.flags |= FOLLOWS_OPAQUE;
  for (size_t i = list->tags.count; i-- > 0 && end.condition != PW_BDD_FALSE;) {
    const tag *other = &list->tags.items[i];
    bool is_start = other->kind == PW_MARKUP_START;
    if (is_start && other->name == end.name) {
      pair(self, list, i, &end);
    } else if (!is_start || hides(self, other, &end)) {
      pw_bdd both = pw_bdd_and(self->bdds, end.condition, other->condition);
      if (!is_start)
        waiting = pw_bdd_or(self->bdds, waiting, both);
      else if (!(other->flags & IS_UNCERTAIN) && !pw_bdd_is_inexact(self->bdds, both))
        add_imbalance(self, &end, end.item, both);
      end.condition = pw_bdd_without(self->bdds, end.condition, other->condition);
    }
  }
  drop_cancelled(list);
  end.condition = pw_bdd_or(self->bdds, end.condition, waiting);
  if (list->is_whole)
    add_imbalance(self, &end, end.item, end.condition);
  else
    push(self, list, end);
}

static void add_tag(pairing *self, summary *list, tag added) {
  if (added.condition == PW_BDD_FALSE) return;
  if (added.kind == PW_MARKUP_END) {
    add_end(self, list, added);
  } else if (added.kind == PW_MARKUP_START) {
    tag *last = list->tags.count ? &PW_LAST(list->tags) : NULL;
    if (last && added.traits & PW_HTML_ELEMENT_OPTIONAL && last->kind == PW_MARKUP_START &&
        last->name == added.name) {
      last->condition = pw_bdd_or(self->bdds, last->condition, added.condition);
      last->flags |= added.flags;
    } else {
      push(self, list, added);
    }
  } else if (list->is_whole || !list->tags.count) {
    close_from(self, list, 0, &added, added.condition);
    drop_cancelled(list);
    if (!list->is_whole) push(self, list, added);
  } else {
    push(self, list, added);
  }
}

static void add_item(pairing *self, summary *list, uint32_t number);

static const summary *summary_of(pairing *self, uint32_t number);

static void add_summary(pairing *self, summary *list, const summary *part, pw_bdd condition,
                        uint8_t flags) {
  if (part->has_opaque) add_opaque(list);
  for (size_t i = 0; i < part->tags.count; i++) {
    tag added = part->tags.items[i];
    added.condition = pw_bdd_and(self->bdds, added.condition, condition);
    added.flags |= flags;
    add_tag(self, list, added);
  }
}

/* A side that always exits leaves nothing to what follows it. */
static void add_side(pairing *self, summary *list, uint32_t branch, bool holds) {
  const pw_markup_item *items = self->markup->items.items;
  uint32_t own = holds ? items[branch].first : items[branch].second;
  uint8_t flags = items[own].flags,
          other = items[holds ? items[branch].second : items[branch].first].flags;
  if (!(flags & PW_MARKUP_HAS_TAGS)) return;
  const summary *part = summary_of(self, own);
  bool is_only_survivor = other & PW_MARKUP_EXITS && !(flags & PW_MARKUP_EXITS);
  pw_bdd condition = PW_BDD_TRUE;
  if (part->tags.count && !is_only_survivor) {
    condition = pw_markup_condition(self->markup, branch);
    if (!holds) condition = pw_bdd_not(self->bdds, condition);
  }
  if (!(flags & PW_MARKUP_EXITS)) {
    add_summary(self, list, part, condition, 0);
    return;
  }
  summary copy = {.is_whole = list->is_whole, .has_opaque = list->has_opaque};
  for (size_t i = 0; part->tags.count && i < list->tags.count; i++)
    PW_PUSH(copy.tags, list->tags.items[i]);
  add_summary(self, &copy, part, condition, 0);
  PW_RELEASE(copy.tags);
}

static bool is_same_tag(const tag *a, const tag *b) {
  return a->item == b->item || (a->kind == b->kind && a->name == b->name &&
                                a->kind == PW_MARKUP_START && a->traits & PW_HTML_ELEMENT_OPTIONAL);
}

/* What both sides begin with is added once: they often share a long beginning. */
static void add_branch(pairing *self, summary *list, uint32_t number) {
  const pw_markup_item *items = self->markup->items.items, *item = &items[number];
  uint8_t first = items[item->first].flags, second = items[item->second].flags;
  if (!(first & second & PW_MARKUP_HAS_TAGS) || (first | second) & PW_MARKUP_EXITS) {
    add_side(self, list, number, true);
    add_side(self, list, number, false);
    return;
  }
  summary then = *summary_of(self, item->first), otherwise = *summary_of(self, item->second);
  if (then.has_opaque || otherwise.has_opaque) add_opaque(list);
  if (!then.tags.count && !otherwise.tags.count) return;
  pw_bdd condition = pw_markup_condition(self->markup, number);
  while (then.tags.count && otherwise.tags.count &&
         is_same_tag(then.tags.items, otherwise.tags.items)) {
    tag both = *then.tags.items++, other = *otherwise.tags.items++;
    then.tags.count--, otherwise.tags.count--;
    both.condition = pw_bdd_ite(self->bdds, condition, both.condition, other.condition);
    both.flags |= other.flags;
    add_tag(self, list, both);
  }
  add_summary(self, list, &then, condition, 0);
  add_summary(self, list, &otherwise, pw_bdd_not(self->bdds, condition), 0);
}

/* Two iterations show a tag that each iteration leaves open, or closes once too often. */
static void add_loop(pairing *self, summary *list, const pw_markup_item *item) {
  const summary *body = summary_of(self, item->first);
  /* One iteration may close what another opened, by tests whose order the model does not know. */
  tag *tags = body->tags.items;
  for (size_t i = 0; i < body->tags.count; i++)
    for (size_t k = 0; k < body->tags.count; k++)
      if (tags[i].name == tags[k].name && tags[i].kind != tags[k].kind &&
          (pw_bdd_is_inexact(self->bdds, tags[i].condition) ||
           pw_bdd_is_inexact(self->bdds, tags[k].condition)))
        tags[i].flags |= IS_UNCERTAIN;
  add_summary(self, list, body, PW_BDD_TRUE, IS_IN_LOOP);
  add_summary(self, list, body, PW_BDD_TRUE, IS_IN_LOOP);
}

static void add_parts(pairing *self, summary *list, uint32_t number) {
  const pw_markup_item *items = self->markup->items.items, *item = &items[number];
  size_t base = self->spine.count;
  switch (item->kind) {
  case PW_MARKUP_SEQUENCE:
    for (;; item = &items[item->first]) {
      PW_PUSH(self->spine, item->second);
      const pw_markup_item *left = &items[item->first];
      if (left->kind != PW_MARKUP_SEQUENCE || (left->uses > 1 && !list->is_whole)) break;
    }
    add_item(self, list, item->first);
    while (self->spine.count > base) add_item(self, list, PW_POP(self->spine));
    break;
  case PW_MARKUP_BRANCH: add_branch(self, list, number); break;
  case PW_MARKUP_LOOP: add_loop(self, list, item); break;
  case PW_MARKUP_PRINT: add_item(self, list, item->first); break;
  case PW_MARKUP_OPAQUE: add_opaque(list); break;
  default:
    add_tag(self, list,
            (tag){number, item->name, PW_BDD_TRUE, item->kind,
                  .traits = item->node ? self->traits[item->name] : 0});
  }
}

static void add_item(pairing *self, summary *list, uint32_t number) {
  const pw_markup_item *item = &self->markup->items.items[number];
  if (!(item->flags & PW_MARKUP_HAS_TAGS)) return;
  if (item->uses > 1 && item->kind < PW_MARKUP_START)
    add_summary(self, list, summary_of(self, number), PW_BDD_TRUE, 0);
  else
    add_parts(self, list, number);
}

static const summary *summary_of(pairing *self, uint32_t number) {
  if (self->summaries[number]) return self->summaries[number];
  summary list = {0}, *kept = pw_arena_new(&self->arena, 1, sizeof *kept);
  add_parts(self, &list, number);
  *kept = list;
  if (list.tags.count)
    kept->tags.items = pw_arena_copy(&self->arena, list.tags.items, list.tags.count * sizeof(tag));
  PW_RELEASE(list.tags);
  return self->summaries[number] = kept;
}

void pw_markup_find_imbalances(pw_markup *markup, pw_markup_imbalances *found) {
  pairing self = {.markup = markup, .bdds = &markup->bdds, .found = found};
  self.summaries = pw_arena_new(&self.arena, markup->items.count, sizeof *self.summaries);
  self.traits = pw_arena_new(&self.arena, markup->names.count + 1, 1);
  for (uint32_t i = 0; i < markup->names.count; i++)
    self.traits[i] = (uint8_t)pw_html_element_traits(pw_names_text(&markup->names, i, NULL));
  summary page = {.is_whole = true};
  add_item(&self, &page, markup->root);
  pw_markup_item *items = markup->items.items;
  for (size_t i = 0; i < markup->items.count; i++)
    items[i].flags |=
        (items[items[i].first].flags | items[items[i].second].flags) & PW_MARKUP_HAS_SUSPECT;
  PW_RELEASE(page.tags);
  PW_RELEASE(self.spine);
  pw_arena_free(&self.arena);
}

void pw_markup_imbalances_free(pw_markup_imbalances *found) {
  PW_RELEASE(found->all);
  pw_map_free(&found->first);
}
