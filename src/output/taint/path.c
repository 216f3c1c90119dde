#include "output/taint/path.h"

#include "base/tunables.h"

#include <assert.h>

enum { LONGEST_CHAIN = 4 }; /* of the calls that pw_taint_upper_bound looks at */

typedef struct search {
  const pw_taint_rules *rules;
  pw_arena *arena;
  pw_taint_step steps[PW_TAINT_LONGEST_PATH];
  PW_VECTOR(pw_taint_path) paths;
  unsigned visits;
  bool has_more;
  unsigned widenings;    /* on the path at hand */
  unsigned widened_left; /* how many more paths may have one */
} search;

bool pw_taint_may_be_untrusted(const pw_taint_policy *policy, const pw_page_node *value) {
  if (!(value->types & (PW_TYPE_STRING | PW_TYPE_ARRAY))) return false;
  if (policy->untrusted == 1U << PW_SOURCE_SESSION && value->kind == PW_PAGE_UNKNOWN)
    return value->unknown.source >= PW_SOURCE_SESSION;
  bool is_only_request = policy->untrusted == 1U << PW_SOURCE_REQUEST && !policy->sources.count;
  return value->flags & (is_only_request ? PW_PAGE_TAINTED : PW_PAGE_VARIES);
}

/* Whether the unknown has its source of itself, and not from an argument. */
static bool is_origin(const pw_page_unknown *unknown) {
  for (unsigned i = 0; i < unknown->count; i++) {
    const pw_page_node *argument = unknown->arguments[i];
    if (argument->kind == PW_PAGE_UNKNOWN ? argument->unknown.source >= unknown->source
                                          : argument->flags & PW_PAGE_VARIES)
      return false;
  }
  return true;
}

static bool contradicts(const pw_taint_choice *last) {
  for (const pw_taint_choice *other = last->outer; other; other = other->outer)
    if (other->condition == last->condition)
      return other->holds != last->holds && last->condition->test != PW_TEST_MAYBE;
  return false;
}

static const pw_taint_choice *keep_choices(pw_arena *arena, const pw_taint_choice *last) {
  const pw_taint_choice *first = NULL;
  for (const pw_taint_choice **place = &first; last; last = last->outer) {
    pw_taint_choice *copy = pw_arena_copy(arena, last, sizeof *last);
    *place = copy;
    place = &copy->outer;
  }
  return first;
}

/* Whether the value is worth following, and the search has room for it. */
static bool take_visit(search *self, const pw_page_node *value) {
  if (!pw_taint_may_be_untrusted(self->rules->policy, value)) return false;
  bool may_be_widened = self->widenings <= PW_TUNED(taint_widenings) && self->widened_left &&
                        self->visits < PW_TUNED(taint_widened_visits);
  bool has_room = self->paths.count < PW_TUNED(taint_paths) &&
                  (!self->widenings || may_be_widened) && ++self->visits <= PW_TUNED(taint_visits);
  self->has_more |= !has_room && !self->widenings;
  return has_room;
}

static void follow(search *self, const pw_page_node *value, uint32_t depth,
                   const pw_taint_choice *choices);

static void follow_unknown(search *self, const pw_page_node *value, uint32_t depth,
                           const pw_taint_choice *choices) {
  const pw_page_unknown *unknown = &value->unknown;
  if (pw_taint_is_declared_source(self->rules->policy, unknown->name) ||
      (self->rules->policy->untrusted >> unknown->source & 1 && is_origin(unknown))) {
    pw_taint_path path = {.steps = self->steps, .count = depth + 1};
    path.taint = pw_taint_along(self->rules, &path, NULL, 0, &path.confidence);
    if (self->widenings && self->widened_left) self->widened_left--;
    if (!path.taint.raw) return;
    path.steps = pw_arena_copy(self->arena, self->steps, path.count * sizeof *path.steps);
    path.choices = keep_choices(self->arena, choices);
    PW_PUSH(self->paths, path);
    return;
  }
  pw_taint_choice passed;
  if (pw_page_has_trait(value, PW_TRAIT_MARKS_TEST)) {
    const pw_page_node *test = unknown->arguments[1];
    passed = (pw_taint_choice){test->choice.condition, test->choice.then->integer, choices};
    choices = &passed;
  }
  bool is_widening = pw_taint_is_widening(value);

  self->widenings += is_widening;
  for (uint16_t i = 0; i < unknown->count; i++) {
    if (!pw_page_is_carried(value, i)) continue;
    self->steps[depth] = (pw_taint_step){value, i, false};
    follow(self, unknown->arguments[i], depth + 1, choices);
  }
  self->widenings -= is_widening;
}

/* What is next done to the value at this depth; ROOT if it is only printed, as "Array". */
static pw_page_step use_of(const search *self, uint32_t depth) {
  while (depth--) {
    const pw_page_node *value = self->steps[depth].value;
    if (value->kind == PW_PAGE_UNKNOWN &&
        (value->unknown.step != PW_STEP_ANY_OF || pw_taint_is_widening(value)))
      return value->unknown.step;
  }
  return PW_STEP_ROOT;
}

/* The parts of one string or choice share a step, so that a long one fits. */
static void follow_parts(search *self, const pw_page_node *part, uint32_t depth,
                         const pw_taint_choice *choices, pw_taint_step step) {
  if (!take_visit(self, part)) return;
  const pw_page_node *member, *key;
  switch (part->kind) {
  case PW_PAGE_CONCAT:
    follow_parts(self, part->concat.right, depth, choices,
                 (pw_taint_step){step.value, 0, step.follows_text || part->concat.left->size});
    follow_parts(self, part->concat.left, depth, choices, step);
    break;
  case PW_PAGE_CHOICE:
    for (int holds = 1; holds >= 0; holds--) {
      pw_taint_choice made = {part->choice.condition, holds, choices};
      if (!contradicts(&made))
        follow_parts(self, holds ? part->choice.then : part->choice.otherwise, depth, &made, step);
    }
    break;
  case PW_PAGE_REPEAT:
  case PW_PAGE_SCOPE: follow_parts(self, part->group.body, depth, choices, step); break;
  case PW_PAGE_PRINT: follow_parts(self, part->print.body, depth, choices, step); break;
  case PW_PAGE_ARRAY: {
    pw_page_step use = use_of(self, depth);
    for (uint32_t i = 0;
         use != PW_STEP_ROOT && (member = self->rules->language->member(part, i, &key)); i++) {
      if (use != PW_STEP_KEY || member->types & PW_TYPE_ARRAY)
        follow_parts(self, member, depth, choices, step);
      if (use != PW_STEP_ELEMENT && key) follow_parts(self, key, depth, choices, step);
    }
    break;
  }
  case PW_PAGE_UNKNOWN:
    self->steps[depth] = step;
    follow(self, part, depth + 1, choices);
    break;
  default: break;
  }
}

static void follow(search *self, const pw_page_node *value, uint32_t depth,
                   const pw_taint_choice *choices) {
  if (depth >= PW_TAINT_LONGEST_PATH) {
    self->has_more |= !self->widenings && pw_taint_may_be_untrusted(self->rules->policy, value);
    return;
  }
  if (!take_visit(self, value)) return;
  self->steps[depth] = (pw_taint_step){.value = value};
  if (value->kind == PW_PAGE_UNKNOWN)
    follow_unknown(self, value, depth, choices);
  else
    follow_parts(self, value, depth, choices, self->steps[depth]);
}

pw_taint_paths pw_taint_find_paths(const pw_taint_rules *rules, const pw_page_node *unknown,
                                   bool passes_widenings, pw_arena *arena) {
  search self = {rules, arena,
                 .widened_left = passes_widenings ? PW_TUNED(taint_widened_paths) : 0};
  follow(&self, unknown, 0, NULL);
  assert(!self.widenings);
  /* The shortest is the plainest to read and to confirm. */
  for (size_t i = 1; i < self.paths.count; i++)
    for (pw_taint_path *at = self.paths.items + i;
         at > self.paths.items && at->count < at[-1].count; at--) {
      pw_taint_path shorter = *at;
      *at = at[-1];
      at[-1] = shorter;
    }
  pw_taint_paths found = {NULL, self.paths.count, self.has_more};
  if (found.count)
    found.items = pw_arena_copy(arena, self.paths.items, found.count * sizeof *found.items);
  PW_RELEASE(self.paths);
  return found;
}

/* The one argument from which untrusted data can come, or -1. */
static int only_carrier(const pw_taint_policy *policy, const pw_page_node *call) {
  int found = -1;
  for (int i = 0; i < call->unknown.count; i++) {
    if (!pw_taint_may_be_untrusted(policy, call->unknown.arguments[i])) continue;
    if (found >= 0) return -1;
    found = i;
  }
  return found;
}

pw_taint pw_taint_upper_bound(const pw_taint_policy *policy, const pw_page_node *unknown) {
  const pw_page_node *calls[LONGEST_CHAIN];
  int positions[LONGEST_CHAIN], count = 0;
  while (count < LONGEST_CHAIN && unknown->kind == PW_PAGE_UNKNOWN &&
         unknown->unknown.step == PW_STEP_CALL &&
         !pw_taint_is_declared_source(policy, unknown->unknown.name) &&
         (positions[count] = only_carrier(policy, unknown)) >= 0) {
    calls[count] = unknown;
    unknown = pw_page_argument(unknown, (unsigned)positions[count++]);
  }
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  while (count--) {
    if (count && pw_page_undoes(calls[count - 1], calls[count])) continue;
    pw_taint_transfer(policy, calls[count], (unsigned)positions[count], &taint);
  }
  return taint;
}

/* A test of the trimmed or lower-case value, or of a string or choice that holds it, is a test of
 * the value. */
static bool is_about(const pw_page_node *tested, const pw_page_node *value, unsigned depth) {
  if (!tested || depth > PW_TUNED(taint_tested_depth)) return false;
  if (pw_page_identity(tested) == pw_page_identity(value)) return true;
  if (tested->kind == PW_PAGE_CONCAT)
    return is_about(tested->concat.left, value, depth + 1) ||
           is_about(tested->concat.right, value, depth + 1);
  if (tested->kind == PW_PAGE_CHOICE)
    return is_about(tested->choice.then, value, depth + 1) ||
           is_about(tested->choice.otherwise, value, depth + 1);
  bool is_normalized = pw_page_has_trait(tested, PW_TRAIT_CHANGES_CASE | PW_TRAIT_TRIMS) &&
                       tested->unknown.count == 1;
  return is_normalized && is_about(tested->unknown.arguments[0], value, depth + 1);
}

bool pw_taint_is_tested_by(const pw_taint_path *path, const pw_page_node *tested) {
  for (uint32_t i = 0; tested && i < path->count; i++)
    if (is_about(tested, path->steps[i].value, 0)) return true;
  return false;
}

static void constrain(pw_taint *taint, const pw_taint_constraint *constraint) {
  taint->raw &= constraint->allowed;
  taint->slashed &= constraint->allowed;
  if (!(constraint->allowed & pw_charset_single('&'))) taint->entities = 0;
  taint->has_fixed_start |= constraint->fixes_start;
}

/* Widening is worse than an undefined function, which the user can describe. */
static void lower_confidence(pw_taint_confidence *confidence, const pw_page_unknown *cause) {
  if (!confidence || confidence->level == PW_TAINT_WIDENED) return;
  *confidence = cause->step == PW_STEP_ANY_OF
                    ? (pw_taint_confidence){.level = PW_TAINT_WIDENED}
                    : (pw_taint_confidence){PW_TAINT_UNDEFINED, cause->name};
}

pw_taint pw_taint_along(const pw_taint_rules *rules, const pw_taint_path *path,
                        const pw_taint_constraint *constraints, size_t constraint_count,
                        pw_taint_confidence *confidence) {
  assert(path->count && path->steps[path->count - 1].value->kind == PW_PAGE_UNKNOWN);
  const pw_taint_step *source = &path->steps[path->count - 1];
  pw_taint taint =
      rules->language->source_taint(source->value, path->count > 1 ? source[-1].value : NULL,
                                    path->count > 2 ? source[-2].value : NULL);
  if (confidence) *confidence = (pw_taint_confidence){0};
  const pw_page_node *last_call = NULL;
  pw_taint before_last_call = taint;
  for (uint32_t i = path->count; i-- > 0;) {
    const pw_taint_step *step = &path->steps[i];
    if (step->value->kind == PW_PAGE_UNKNOWN && step != source) {
      pw_taint before = taint;
      if (pw_page_undoes(step->value, last_call))
        taint = before_last_call;
      else if (!pw_taint_transfer(rules->policy, step->value, step->position, &taint))
        lower_confidence(confidence, &step->value->unknown);
      if (step->value->unknown.step >= PW_STEP_CALL)
        last_call = step->value, before_last_call = before;
    }
    taint.has_fixed_start |= step->follows_text;
    for (size_t k = 0; k < constraint_count; k++)
      if (is_about(constraints[k].value, step->value, 0)) constrain(&taint, &constraints[k]);
  }
  return taint;
}
