#include "output/check/check.h"

#include "base/tunables.h"
#include "output/check/html.h"
#include "output/check/session.h"
#include "output/check/xss.h"

#include <assert.h>

typedef struct traversal {
  pw_checker checker;
  pw_check_xss xss;
  pw_check_html html;
  PW_VECTOR(pw_check_link)
  survivals;                   /* that will hold after the branches which are being visited */
  PW_VECTOR(uint32_t) pending; /* the later parts of the sequences that are being visited */
  uint16_t *visits;            /* by item */
  bool seeks_loads;            /* see session.h */
} traversal;

static bool is_large_page(const pw_checker *checker) {
  return checker->paths.links.count >= PW_TUNED(check_large_page_links);
}

static void visit(traversal *self, uint32_t number);

/* Adds to `survivals` what is known, after the branch, of a path that did not exit in this side. */
static void visit_side(traversal *self, uint32_t branch, bool holds) {
  pw_checker *checker = &self->checker;
  const pw_markup_item *item = &checker->markup.items.items[branch];
  uint32_t number = holds ? item->first : item->second;
  uint8_t flags = checker->markup.items.items[number].flags;
  if (!(flags & (PW_MARKUP_HAS_SUSPECT | PW_MARKUP_MAY_EXIT))) return;
  size_t id_uses = self->html.id_uses.count;
  pw_check_link link = {.branch = branch, .holds = holds};
  pw_check_path before = checker->path,
                inside = pw_check_path_extend(&checker->paths, before, link);
  checker->path = inside;
  if (flags & PW_MARKUP_HAS_SUSPECT || !(flags & PW_MARKUP_EXITS)) visit(self, number);
  link.is_survival = true;
  if (flags & PW_MARKUP_EXITS) {
    PW_PUSH(self->survivals, link);
    pw_check_html_forget_ids(&self->html, checker, id_uses);
    checker->path = inside;
  }
  unsigned room =
      is_large_page(checker) ? PW_TUNED(check_few_survival_links) : PW_TUNED(check_survival_links);
  while (checker->path > inside && room--) {
    assert(checker->paths.links.items[checker->path].is_survival);
    link.inner = checker->path;
    PW_PUSH(self->survivals, link);
    checker->path = checker->paths.links.items[checker->path].previous;
  }
  checker->path = before;
}

static void visit_branch(traversal *self, uint32_t number) {
  pw_checker *checker = &self->checker;
  size_t base = self->survivals.count;
  visit_side(self, number, true);
  visit_side(self, number, false);
  while (self->survivals.count > base)
    checker->path = pw_check_path_extend(&checker->paths, checker->path, PW_POP(self->survivals));
}

/* Sequences lean left and can be very long, so their left spine is followed by a loop. */
static void visit_parts(traversal *self, const pw_markup_item *item) {
  pw_checker *checker = &self->checker;
  const pw_page_node *print = checker->print, *loop = checker->loop;
  pw_check_path loop_path = checker->loop_path;
  size_t base = self->pending.count;
  if (item->kind == PW_MARKUP_LOOP) checker->loop = item->node, checker->loop_path = checker->path;
  if (item->kind == PW_MARKUP_PRINT && item->node->print.file != PW_PAGE_NOWHERE)
    checker->print = item->node;
  for (;; item = &checker->markup.items.items[item->first]) {
    PW_PUSH(self->pending, item->second);
    const pw_markup_item *left = &checker->markup.items.items[item->first];
    if (left->kind != PW_MARKUP_SEQUENCE || left->uses > 1) break;
  }
  visit(self, item->first);
  while (self->pending.count > base) visit(self, PW_POP(self->pending));
  checker->print = print, checker->loop = loop, checker->loop_path = loop_path;
}

/* A large shared part is visited under only a few of its paths, which keeps the traversal linear.
 */
static bool take_visit(traversal *self, uint32_t number) {
  const pw_markup_item *item = &self->checker.markup.items.items[number];
  unsigned most = is_large_page(&self->checker)
                      ? PW_TUNED(check_few_visits)
                      : PW_MAX(PW_TUNED(check_visits), PW_TUNED(check_visited_items) / item->size);
  if (item->size > PW_TUNED(check_small_part_items) && self->visits[number] >= most) {
    self->checker.markup.caveats.is_sampled = true;
    return false;
  }
  self->visits[number]++;
  return true;
}

static void visit(traversal *self, uint32_t number) {
  pw_checker *checker = &self->checker;
  const pw_markup_item *item = &checker->markup.items.items[number];
  if (!(item->flags & (PW_MARKUP_HAS_SUSPECT | PW_MARKUP_MAY_EXIT)) ||
      checker->markup.caveats.limit)
    return;
  switch (item->kind) {
  case PW_MARKUP_BRANCH:
    if (take_visit(self, number)) visit_branch(self, number);
    break;
  case PW_MARKUP_SEQUENCE:
  case PW_MARKUP_LOOP:
  case PW_MARKUP_PRINT:
    if (take_visit(self, number)) visit_parts(self, item);
    break;
  case PW_MARKUP_HEADER:
  case PW_MARKUP_EXIT:
    checker->path =
        pw_check_path_extend(&checker->paths, checker->path, (pw_check_link){.is_survival = true});
    break;
  case PW_MARKUP_VALUE:
    (self->seeks_loads ? pw_check_session_load : pw_check_xss_value)(&self->xss, checker, item);
    break;
  case PW_MARKUP_STORE:
    if (!self->seeks_loads) pw_check_session_store(&self->xss, checker, item);
    break;
  case PW_MARKUP_ID: pw_check_html_id(&self->html, checker, number); break;
  default: pw_check_html_tags(&self->html, checker, number);
  }
}

/* Returns a bit for each source that the page prints. */
static unsigned traverse(const pw_check_page *page, const pw_check_options *options,
                         const pw_budget *budget, pw_check_findings *findings, bool seeks_loads) {
  traversal self = {.seeks_loads = seeks_loads};
  pw_checker_start(&self.checker, page, options, budget, findings);
  if (pw_check_is_enabled(options, PW_CHECK_HTML)) pw_check_html_start(&self.html, &self.checker);
  self.visits = pw_memory_new(self.checker.markup.items.count, sizeof *self.visits);
  visit(&self, self.checker.markup.root);
  assert(!self.survivals.count && !self.pending.count);
  free(self.visits);
  PW_RELEASE(self.survivals);
  PW_RELEASE(self.pending);
  pw_check_xss_free(&self.xss);
  pw_check_html_free(&self.html);
  unsigned printed = self.checker.markup.caveats.printed_sources;
  pw_checker_finish(&self.checker);
  return printed;
}

void pw_check_run(const pw_check_page *page, const pw_check_options *options,
                  const pw_budget *budget, pw_check_findings *findings) {
  unsigned session = 1U << PW_SOURCE_SESSION,
           printed = traverse(page, options, budget, findings, false);
  if (!pw_check_is_enabled(options, PW_CHECK_XSS) ||
      !(printed & session & ~options->taint.untrusted))
    return;
  pw_check_options loads = *options;
  loads.enabled = 1U << PW_CHECK_XSS;
  loads.taint.untrusted = session;
  loads.taint.sources.count = 0;
  /* A load that is too hard to decide is no suspect until something is stored for it. */
  size_t undecided = findings->undecided.count;
  traverse(page, &loads, budget, findings, true);
  findings->undecided.count = undecided;
}
