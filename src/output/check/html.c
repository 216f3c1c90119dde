#include "output/check/html.h"

#include "base/tunables.h"

#include <assert.h>

void pw_check_html_start(pw_check_html *self, pw_checker *checker) {
  if (!checker->markup.caveats.limit)
    pw_markup_find_imbalances(&checker->markup, &self->imbalances);
  self->last_use = pw_memory_new(checker->markup.names.count + 1, sizeof *self->last_use);
}

void pw_check_html_free(pw_check_html *self) {
  pw_markup_imbalances_free(&self->imbalances);
  PW_RELEASE(self->id_uses);
  free(self->last_use);
}

static pw_place place_of(const pw_checker *checker, const pw_markup_item *item) {
  return item->node ? pw_page_place_of(checker->page->sources, item->node, item->offset)
                    : (pw_place){0};
}

static pw_check_finding suspect_at(const pw_checker *checker, const char *kind,
                                   const pw_markup_item *item) {
  return (pw_check_finding){{kind, .place = place_of(checker, item)}, .check = PW_CHECK_HTML};
}

static const char *name_of(const pw_checker *checker, const pw_markup_item *item) {
  return pw_names_text(&checker->markup.names, item->name, NULL);
}

/* Names the other tag that is involved. */
static void add_remark(pw_checker *checker, pw_check_finding *finding, const char *text,
                       const pw_markup_item *other) {
  pw_remark remark = {text, place_of(checker, other)};
  if (!remark.place.file) return;
  finding->base.remarks = pw_arena_copy(&checker->findings->arena, &remark, sizeof remark);
  finding->base.remark_count = 1;
}

static void judge_imbalance(pw_checker *checker, const pw_markup_imbalance *imbalance) {
  const pw_markup_item *tag = &checker->markup.items.items[imbalance->tag],
                       *at = &checker->markup.items.items[imbalance->at];
  bool is_start = tag->kind == PW_MARKUP_START;
  pw_check_finding finding = suspect_at(checker, is_start ? "unclosed-tag" : "stray-end-tag", tag);
  if (!pw_checker_is_new(checker, &finding) ||
      !pw_checker_is_feasible(checker, &finding, PW_CHECK_EMPTY_PATH, imbalance->condition, NULL))
    return;
  pw_arena *arena = &checker->findings->arena;
  const char *name = name_of(checker, tag);
  if (is_start) {
    const char *closer =
        at->node ? pw_arena_format(arena, "</%s>", name_of(checker, at)) : "the end of the page";
    finding.base.message = pw_arena_format(arena, "<%s> is still open at %s", name, closer);
    add_remark(checker, &finding, closer, at);
  } else {
    finding.base.message = pw_arena_format(arena, "</%s> has no <%s> to close", name, name);
  }
  pw_checker_report(checker, &finding, NULL);
}

void pw_check_html_tags(const pw_check_html *self, pw_checker *checker, uint32_t item) {
  const uint64_t *first = pw_map_find(&self->imbalances.first, item);
  for (uint64_t at = first ? *first : 0; at; at = self->imbalances.all.items[at - 1].next)
    judge_imbalance(checker, &self->imbalances.all.items[at - 1]);
}

/* Whether the test seldom holds in two iterations of a loop: an entry is missing or empty, or
 * equals a number or another unknown. */
static bool seldom_repeats(const pw_page_condition *atom) {
  if (atom->test == PW_TEST_TYPE) return atom->types == PW_TYPE_ABSENT;
  return (atom->test == PW_TEST_EQUAL || atom->test == PW_TEST_IDENTICAL) &&
         (!atom->operand->size || atom->operand->flags & PW_PAGE_VARIES);
}

/* Whether the condition can have this outcome in many iterations of the checker's loop. An inexact
 * test may be one that picks a single iteration. */
static bool can_repeat(const pw_checker *checker, pw_bdd condition, bool holds, unsigned *steps) {
  if (condition <= PW_BDD_TRUE) return condition == holds;
  const pw_bdd_node *test = &checker->markup.bdds.nodes.items[condition];
  const pw_page_condition *atom = checker->markup.bdds.atoms.items[test->variable];
  if (test->is_inexact || !*steps) return false;
  --*steps;
  bool is_rare = atom && pw_page_is_local(atom, checker->loop) && seldom_repeats(atom);
  return can_repeat(checker, test->low, holds, steps) ||
         (!is_rare && can_repeat(checker, test->high, holds, steps));
}

static bool is_in_many_iterations(pw_checker *checker) {
  const pw_check_link *links = checker->paths.links.items;
  unsigned steps = PW_TUNED(check_loop_id_steps);
  if (!checker->loop) return false;
  for (pw_check_path at = checker->path; at > checker->loop_path; at = links[at].previous)
    if (!links[at].is_survival &&
        !can_repeat(checker, pw_markup_condition(&checker->markup, links[at].branch),
                    links[at].holds, &steps))
      return false;
  return true;
}

/* Whether the model can tell that both paths are taken together. Of two inexact tests, one may rule
 * out the other; and one is enough to tell two runs of the same statement apart. */
static bool are_comparable(pw_checker *checker, const pw_check_id_use *one,
                           const pw_check_id_use *other) {
  pw_check_path paths[] = {one->path, other->path};
  unsigned inexact = one->item == other->item;
  while (paths[0] != paths[1] && inexact < 2) {
    int later = paths[1] > paths[0];
    const pw_check_link *last = &checker->paths.links.items[paths[later]];
    inexact += !last->is_survival &&
               pw_bdd_is_inexact(&checker->markup.bdds,
                                 pw_markup_condition(&checker->markup, last->branch));
    paths[later] = last->previous;
  }
  return inexact < 2;
}

/* An earlier use of the id that a request can print as well as the latest one, or NULL. */
static const pw_check_id_use *find_earlier_use(const pw_check_html *self, pw_checker *checker,
                                               const pw_check_finding *suspect) {
  const pw_check_id_use *latest = &PW_LAST(self->id_uses), *other = latest;
  for (unsigned tries = 0; other->previous && tries < PW_TUNED(check_earlier_ids); tries++) {
    other = &self->id_uses.items[other->previous - 1];
    if (are_comparable(checker, other, latest) &&
        pw_checker_is_feasible(checker, suspect, other->path, PW_BDD_TRUE, NULL))
      return other;
  }
  return NULL;
}

void pw_check_html_id(pw_check_html *self, pw_checker *checker, uint32_t number) {
  const pw_markup_item *item = &checker->markup.items.items[number];
  assert(item->kind == PW_MARKUP_ID);
  uint32_t previous = self->last_use[item->name];
  PW_PUSH(self->id_uses, (pw_check_id_use){number, checker->path, previous});
  self->last_use[item->name] = (uint32_t)self->id_uses.count;
  bool repeats = is_in_many_iterations(checker);
  if (!previous && !repeats) return;
  pw_check_finding finding = suspect_at(checker, "duplicate-id", item);
  if (!pw_checker_is_new(checker, &finding)) return;
  const pw_check_id_use *first =
      repeats && pw_checker_is_feasible(checker, &finding, PW_CHECK_EMPTY_PATH, PW_BDD_TRUE, NULL)
          ? &PW_LAST(self->id_uses)
          : find_earlier_use(self, checker, &finding);
  if (!first) return;
  finding.base.message =
      pw_arena_format(&checker->findings->arena, "the id \"%s\" is %s", name_of(checker, item),
                      repeats ? "printed in each round of a loop" : "already in the page");
  add_remark(checker, &finding, "its first use", &checker->markup.items.items[first->item]);
  pw_checker_report(checker, &finding, NULL);
}

void pw_check_html_forget_ids(pw_check_html *self, const pw_checker *checker, size_t count) {
  while (self->id_uses.count > count) {
    pw_check_id_use gone = PW_POP(self->id_uses);
    self->last_use[checker->markup.items.items[gone.item].name] = gone.previous;
  }
}
