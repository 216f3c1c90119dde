/* Walks a trace with the conditions of the path, and decides each suspect on the way. */
#include "page/check/balance.h"
#include "page/check/doubt.h"
#include "page/check/explain.h"
#include "page/check/route.h"

#include <string.h>

enum { MOST_VISITS = 8, FEW_VISITS = 3, SMALL_ITEM = 24, VISITING_EFFORT = 4096 };
enum { EFFORT_PER_LINE = 8000, MOST_SIGHTINGS = 12, MOST_WIDENED = 16 };
/* Once a page has taken this much effort, each line gets less. */
enum { LEEWAY = 30000, LATE_COST = 8 };
/* Fewer facts are kept on a page with many links, and heeded for a value that was widened. */
enum { MOST_FACTS = 64, FEW_FACTS = 8, MANY_LINKS = 50000 };

typedef struct sighting {
  uint32_t item, path, previous; /* `previous` has the same id, and counts from 1 */
} sighting;

typedef struct inspector {
  const pw_check_options *options;
  const char *entry;
  pw_check_findings *findings;
  pw_budget budget;
  pw_markup trace;
  pw_imbalances imbalances;
  pw_decider decider;
  pw_check_routes routes;
  PW_VECTOR(sighting) sightings;
  PW_VECTOR(pw_check_link) lifted;
  PW_VECTOR(uint32_t) spine;
  uint32_t path, *latest; /* by id: its last sighting */
  uint16_t *visits;       /* by item */
  const pw_page_node *print, *loop;
  uint32_t loop_path;
  unsigned widened; /* findings of that kind */
  pw_map reported, undecided, efforts, ways;
  pw_arena arena;
} inspector;

/* Returns false, for the caller's answer. */
static bool leave_undecided(inspector *self, const pw_check_finding *finding) {
  if (!(*pw_map_at(&self->undecided, pw_check_finding_key(finding)))++)
    PW_PUSH(self->findings->undecided, *finding);
  return false;
}

/* Whether a request can come this way, having come along `earlier` too, while `guard` holds. */
static bool is_possible(inspector *self, const pw_check_finding *finding, uint32_t earlier,
                        pw_guard guard, const pw_attack *attack) {
  uint64_t *spent = pw_map_at(&self->efforts, pw_check_finding_key(finding));
  if (*spent > EFFORT_PER_LINE) return leave_undecided(self, finding);
  if (!self->trace.caveats.limit) self->trace.caveats.limit = pw_budget_poll(&self->budget);
  size_t before = self->decider.effort;
  pw_check_routes *routes = &self->routes;
  routes->clauses.count = 0;
  pw_check_require_facts(routes, self->path,
                         finding->undefined && !*finding->undefined ? FEW_FACTS : SIZE_MAX);
  pw_check_require_turns(routes, earlier);
  pw_check_require_turns(routes, self->path);
  pw_check_require(routes, guard, true);
  for (const pw_way_choice *choice = attack ? attack->way->choices : NULL; choice;
       choice = choice->outer)
    pw_check_require(routes, pw_guard_of(&self->trace.guards, choice->condition), choice->holds);
  pw_decided answer =
      pw_decide(&self->decider, routes->clauses.items, routes->clauses.count, attack);
  *spent += answer == PW_UNDECIDED ? EFFORT_PER_LINE + 1
                                   : (self->decider.effort - before + routes->clauses.count) *
                                         (before < LEEWAY ? 1 : LATE_COST);
  return answer == PW_UNDECIDED ? leave_undecided(self, finding) : answer == PW_POSSIBLE;
}

static bool is_new(const inspector *self, const pw_check_finding *finding) {
  return finding->place.file && !pw_map_find(&self->reported, pw_check_finding_key(finding));
}

static void report(inspector *self, pw_check_finding *finding) {
  pw_map_at(&self->reported, pw_check_finding_key(finding));
  self->widened += finding->undefined && !*finding->undefined;
  self->budget.deadline -= PW_CHECK_SECONDS_PER_FINDING;
  finding->entry = self->entry;
  pw_explain(self->options, &self->decider, &self->findings->arena, finding);
  PW_PUSH(self->findings->items, *finding);
}

static pw_page_place place_of(const inspector *self, const pw_markup_item *item) {
  return item->node ? pw_page_place_of(&self->options->places, item->node, item->offset)
                    : (pw_page_place){0};
}

static const char *name_of(inspector *self, const pw_markup_item *item) {
  return pw_arena_format(&self->findings->arena, "%s",
                         pw_names_text(&self->trace.names, item->name, NULL));
}

/* Names the other tag that is involved. */
static void relate(inspector *self, pw_check_finding *finding, const char *text,
                   pw_page_place place) {
  if (!place.file) return;
  finding->steps =
      pw_arena_copy(&self->findings->arena, &(pw_check_step){text, place}, sizeof(pw_check_step));
  finding->step_count = 1;
}

static void inspect_imbalance(inspector *self, const pw_imbalance *imbalance) {
  const pw_markup_item *tag = &self->trace.items.items[imbalance->tag],
                       *at = &self->trace.items.items[imbalance->at];
  bool is_start = tag->kind == PW_MARKUP_START;
  pw_check_finding finding = {is_start ? "unclosed-tag" : "stray-end-tag",
                              .place = place_of(self, tag)};
  if (!is_new(self, &finding) || !is_possible(self, &finding, 0, imbalance->guard, NULL)) return;
  pw_arena *arena = &self->findings->arena;
  const char *name = finding.subject = name_of(self, tag);
  const char *closer =
      at->node ? pw_arena_format(arena, "</%s>", name_of(self, at)) : "the end of the page";
  finding.message = is_start ? pw_arena_format(arena, "<%s> is still open at %s", name, closer)
                             : pw_arena_format(arena, "</%s> has no <%s> to close", name, name);
  if (is_start) relate(self, &finding, closer, place_of(self, at));
  report(self, &finding);
}

/* An outcome that hardly holds for two entries: it is missing or empty, or equals a number or
 * another unknown.
 */
static bool is_exceptional(const pw_page_condition *atom) {
  if (atom->test == PW_TEST_TYPE) return atom->types == PW_TYPE_ABSENT;
  return (atom->test == PW_TEST_EQUAL || atom->test == PW_TEST_IDENTICAL) &&
         (!atom->operand->size || atom->operand->flags & PW_PAGE_VARIES);
}

/* Whether ordinary rounds give the guard this outcome. A vague test may pick just one. */
static bool is_ordinary(const inspector *self, pw_guard guard, bool holds, unsigned *steps) {
  if (guard <= PW_ALWAYS) return guard == holds;
  const pw_decision *test = &self->trace.guards.decisions.items[guard];
  const pw_page_condition *atom = self->trace.guards.atoms.items[test->variable];
  if (test->is_vague || !*steps) return false;
  --*steps;
  bool is_local = atom && atom->newest >= self->loop->group.first_local &&
                  atom->newest < self->loop->group.end_local;
  return is_ordinary(self, test->low, holds, steps) ||
         (!(is_local && is_exceptional(atom)) && is_ordinary(self, test->high, holds, steps));
}

static bool is_in_every_round(inspector *self) {
  const pw_check_link *links = self->routes.links.items;
  unsigned steps = 200;
  for (uint32_t at = self->path; self->loop && at > self->loop_path; at = links[at].previous)
    if (!links[at].is_fact && !is_ordinary(self, pw_markup_guard(&self->trace, links[at].branch),
                                           links[at].holds, &steps))
      return false;
  return self->loop;
}

/* Whether the model can tell that both paths are taken together: of two vague tests, one may rule
 * out the other, and one is enough to tell two runs of the same statement apart. */
static bool are_comparable(inspector *self, const sighting *one, const sighting *other) {
  uint32_t paths[] = {one->path, other->path};
  unsigned vague = one->item == other->item;
  while (paths[0] != paths[1] && vague < 2) {
    int later = paths[1] > paths[0];
    const pw_check_link *last = &self->routes.links.items[paths[later]];
    vague += !last->is_fact &&
             pw_guard_is_vague(&self->trace.guards, pw_markup_guard(&self->trace, last->branch));
    paths[later] = last->previous;
  }
  return vague < 2;
}

static void inspect_id(inspector *self, uint32_t number) {
  const pw_markup_item *item = &self->trace.items.items[number];
  uint32_t at = self->latest[item->name];
  PW_PUSH(self->sightings, (sighting){number, self->path, at});
  self->latest[item->name] = (uint32_t)self->sightings.count;
  bool repeats = is_in_every_round(self);
  if (!at && !repeats) return;
  pw_check_finding finding = {"duplicate-id", .place = place_of(self, item)};
  if (!is_new(self, &finding)) return;
  const sighting *first =
      repeats && is_possible(self, &finding, 0, PW_ALWAYS, NULL) ? &PW_LAST(self->sightings) : NULL;
  for (int tries = 0; !first && at && tries < MOST_SIGHTINGS; tries++) {
    const sighting *other = &self->sightings.items[at - 1];
    if (are_comparable(self, other, &PW_LAST(self->sightings)) &&
        is_possible(self, &finding, other->path, PW_ALWAYS, NULL))
      first = other;
    at = other->previous;
  }
  if (!first) return;
  finding.subject = name_of(self, item);
  finding.message =
      pw_arena_format(&self->findings->arena, "the id \"%s\" is %s", finding.subject,
                      repeats ? "printed in each round of a loop" : "already in the page");
  relate(self, &finding, "its first use", place_of(self, &self->trace.items.items[first->item]));
  report(self, &finding);
}

static pw_ways ways_to(inspector *self, const pw_page_node *value) {
  uint64_t *known = pw_map_at(&self->ways, (uintptr_t)value);
  if (!*known) {
    pw_ways ways = pw_flow_ways(self->options, value, self->widened < MOST_WIDENED, &self->arena);
    *known = (uintptr_t)pw_arena_copy(&self->arena, &ways, sizeof ways);
  }
  return *(const pw_ways *)(uintptr_t)*known;
}

static void inspect_value(inspector *self, const pw_markup_item *item) {
  const pw_page_sources *places = &self->options->places;
  const pw_page_node *print = self->print;
  pw_page_place place =
      print ? pw_page_place_at(places, print->print.file, print->print.line)
            : pw_page_place_at(places, item->node->unknown.file, item->node->unknown.line);
  if (!is_new(self, &(pw_check_finding){"xss", .place = place})) return;
  if (self->widened >= MOST_WIDENED && pw_taint_is_widening(item->node)) return;
  pw_html_state state = pw_markup_state(&self->trace, item->name);
  pw_hazard hazard;
  pw_taint worst = pw_flow_worst(self->options, item->node);
  if (!pw_hazard_find(&state, &worst, &hazard)) return;
  pw_ways ways = ways_to(self, item->node);
  if (ways.has_more) leave_undecided(self, &(pw_check_finding){"xss", .place = place});
  for (size_t i = 0; i < ways.count; i++) {
    pw_check_finding finding = {"xss", .place = place, .undefined = ways.items[i].undefined};
    pw_attack attack = {&ways.items[i], &state};
    if (is_new(self, &finding) && pw_hazard_find(&state, &attack.way->taint, &hazard) &&
        is_possible(self, &finding, 0, PW_ALWAYS, &attack)) {
      const char *doubt = finding.undefined ? NULL : pw_doubt_path(&self->decider);
      if (doubt) {
        *pw_map_at(&self->efforts, pw_check_finding_key(&finding)) += EFFORT_PER_LINE / 4;
        finding.undefined = doubt;
      }
      if (is_new(self, &finding)) report(self, &finding);
    }
  }
}

static void visit(inspector *self, uint32_t number);

/* Leaves in `lifted` what is known, outside the side, of paths that come through it alive. */
static void visit_side(inspector *self, uint32_t branch, bool holds) {
  const pw_markup_item *item = &self->trace.items.items[branch];
  uint32_t number = holds ? item->first : item->second;
  uint8_t flags = self->trace.items.items[number].flags;
  if (!(flags & (PW_MARKUP_HAS_SUSPECT | PW_MARKUP_MAY_EXIT))) return;
  uint32_t before = self->path;
  size_t sighted = self->sightings.count;
  pw_check_link link = {.branch = branch, .holds = holds};
  uint32_t inside = self->path = pw_check_route_extend(&self->routes, before, link);
  if (flags & PW_MARKUP_HAS_SUSPECT || !(flags & PW_MARKUP_EXITS)) visit(self, number);
  link.is_fact = true;
  if (flags & PW_MARKUP_EXITS) {
    PW_PUSH(self->lifted, link);
    while (self->sightings.count > sighted) {
      sighting gone = PW_POP(self->sightings);
      self->latest[self->trace.items.items[gone.item].name] = gone.previous;
    }
    self->path = inside;
  }
  int room = self->routes.links.count < MANY_LINKS ? MOST_FACTS : FEW_FACTS;
  while (self->path > inside && room--) {
    link.inner = self->path;
    PW_PUSH(self->lifted, link);
    self->path = self->routes.links.items[self->path].previous;
  }
  self->path = before;
}

static void visit_branch(inspector *self, uint32_t number) {
  size_t base = self->lifted.count;
  visit_side(self, number, true);
  visit_side(self, number, false);
  while (self->lifted.count > base)
    self->path = pw_check_route_extend(&self->routes, self->path, PW_POP(self->lifted));
}

static void visit_parts(inspector *self, const pw_markup_item *item) {
  const pw_page_node *print = self->print, *loop = self->loop;
  uint32_t loop_path = self->loop_path;
  size_t base = self->spine.count;
  if (item->kind == PW_MARKUP_LOOP) self->loop = item->node, self->loop_path = self->path;
  if (item->kind == PW_MARKUP_PRINT && item->node->print.file != PW_PAGE_NOWHERE)
    self->print = item->node;
  for (;; item = &self->trace.items.items[item->first]) {
    PW_PUSH(self->spine, item->second);
    const pw_markup_item *left = &self->trace.items.items[item->first];
    if (left->kind != PW_MARKUP_SEQUENCE || left->uses > 1) break;
  }
  visit(self, item->first);
  while (self->spine.count > base) visit(self, PW_POP(self->spine));
  self->print = print, self->loop = loop, self->loop_path = loop_path;
}

/* A large shared part is looked at under a few of its paths only, which keeps the walk linear. */
static void visit(inspector *self, uint32_t number) {
  const pw_markup_item *item = &self->trace.items.items[number];
  if (!(item->flags & (PW_MARKUP_HAS_SUSPECT | PW_MARKUP_MAY_EXIT)) || self->trace.caveats.limit)
    return;
  if (item->kind < PW_MARKUP_START) {
    uint16_t *visits = &self->visits[number];
    int most = self->routes.links.count < MANY_LINKS
                   ? PW_MAX(MOST_VISITS, VISITING_EFFORT / item->size)
                   : FEW_VISITS;
    if (item->size > SMALL_ITEM && *visits >= most) {
      self->trace.caveats.is_sampled = true;
      return;
    }
    ++*visits;
    if (item->kind == PW_MARKUP_BRANCH)
      visit_branch(self, number);
    else
      visit_parts(self, item);
  } else if (item->kind == PW_MARKUP_ID) {
    inspect_id(self, number);
  } else if (item->kind == PW_MARKUP_VALUE) {
    inspect_value(self, item);
  } else if (item->flags & PW_MARKUP_MAY_EXIT) {
    self->path = pw_check_route_extend(&self->routes, self->path, (pw_check_link){.is_fact = true});
  } else {
    for (uint64_t at = *pw_map_at(&self->imbalances.first, number); at;
         at = self->imbalances.all.items[at - 1].next)
      inspect_imbalance(self, &self->imbalances.all.items[at - 1]);
  }
}

void pw_check_model(const pw_page_model *model, const char *entry, const pw_check_options *options,
                    const pw_budget *budget, pw_check_findings *findings) {
  inspector self = {.options = options, .entry = entry, .findings = findings, .budget = *budget};
  pw_markup_build(&self.trace, model, options, &self.budget);
  if (options->html && !self.trace.caveats.limit) pw_balance_find(&self.trace, &self.imbalances);
  self.decider.options = options;
  self.decider.guards = &self.trace.guards;
  self.visits = pw_arena_new(&self.arena, self.trace.items.count, sizeof *self.visits);
  self.latest = pw_arena_new(&self.arena, self.trace.names.count + 1, sizeof *self.latest);
  pw_check_routes_start(&self.routes, &self.trace, &self.decider);
  visit(&self, self.trace.root);
  findings->caveats = self.trace.caveats;
  pw_markup_free(&self.trace);
  pw_balance_free(&self.imbalances);
  pw_decider_free(&self.decider);
  pw_check_routes_free(&self.routes);
  PW_RELEASE(self.sightings);
  PW_RELEASE(self.lifted);
  PW_RELEASE(self.spine);
  pw_map_free(&self.reported);
  pw_map_free(&self.undecided);
  pw_map_free(&self.efforts);
  pw_map_free(&self.ways);
  pw_arena_free(&self.arena);
}
