#include "output/taint/path.h"

#include "output/html/words.h"
#include "output/taint/operands.h"

#include <strings.h>

enum {
  MOST_WAYS = 24,
  MOST_DOUBTFUL = 2,
  MOST_WIDENINGS = 2,
  MOST_VISITS = 600,
  LONGEST_CHAIN = 4
};

typedef struct search {
  const pw_taint_rules *rules;
  pw_arena *arena;
  pw_taint_step steps[PW_TAINT_LONGEST_PATH];
  pw_taint_path paths[MOST_WAYS];
  size_t count;
  unsigned visits;
  bool has_more;
  unsigned widenings, doubtful; /* on the path at hand, and the paths found that have one */
} search;

static bool trusts_all_but_requests(const pw_taint_rules *rules) {
  return rules->policy->untrusted == 1U << PW_SOURCE_REQUEST && !rules->policy->sources.count;
}

bool pw_taint_may_be_untrusted(const pw_taint_rules *rules, const pw_page_node *unknown) {
  if (!(unknown->types & (PW_TYPE_STRING | PW_TYPE_ARRAY))) return false;
  return unknown->flags & (trusts_all_but_requests(rules) ? PW_PAGE_TAINTED : PW_PAGE_VARIES);
}

bool pw_flow_ends_html(const pw_page_node *unknown) {
  return unknown->types == PW_TYPE_NULL && pw_value_is_call(unknown, "header");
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

static bool goes_on(search *self, const pw_page_node *value) {
  if (!pw_taint_may_be_untrusted(self->rules, value)) return false;
  bool has_room =
      self->count < MOST_WAYS && self->widenings <= MOST_WIDENINGS &&
      (!self->widenings || (self->doubtful < MOST_DOUBTFUL && self->visits < MOST_VISITS / 4)) &&
      ++self->visits <= MOST_VISITS;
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
    self->doubtful += self->widenings > 0;
    if (!path.taint.raw) return;
    path.steps = pw_arena_copy(self->arena, self->steps, path.count * sizeof *path.steps);
    path.choices = keep_choices(self->arena, choices);
    self->paths[self->count++] = path;
    return;
  }
  pw_taint_choice passed;
  if (pw_value_is_call(value, PW_PAGE_TESTED)) {
    const pw_page_node *verdict = unknown->arguments[1];
    passed = (pw_taint_choice){verdict->choice.condition, verdict->choice.then->integer, choices};
    choices = &passed;
  }
  bool is_widening = pw_taint_is_widening(value);
  uint8_t carriers = pw_taint_carriers(value);
  self->widenings += is_widening;
  for (uint16_t i = 0; i < unknown->count; i++) {
    if (!(carriers >> PW_MIN(i, 7) & 1)) continue;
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
  if (!goes_on(self, part)) return;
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
    self->has_more |= !self->widenings && pw_taint_may_be_untrusted(self->rules, value);
    return;
  }
  if (!goes_on(self, value)) return;
  self->steps[depth] = (pw_taint_step){.value = value};
  if (value->kind == PW_PAGE_UNKNOWN)
    follow_unknown(self, value, depth, choices);
  else
    follow_parts(self, value, depth, choices, self->steps[depth]);
}

pw_taint_paths pw_taint_find_paths(const pw_taint_rules *rules, const pw_page_node *unknown,
                                   bool passes_widenings, pw_arena *arena) {
  search self = {.rules = rules, .arena = arena, .doubtful = passes_widenings ? 0 : MOST_DOUBTFUL};
  follow(&self, unknown, 0, NULL);
  return (pw_taint_paths){pw_arena_copy(arena, self.paths, self.count * sizeof *self.paths),
                          self.count, self.has_more};
}

/* The one argument from which untrusted data can come, or -1. */
static int only_carrier(const pw_taint_rules *rules, const pw_page_node *call) {
  int found = -1;
  for (int i = 0; i < call->unknown.count; i++) {
    if (!pw_taint_may_be_untrusted(rules, call->unknown.arguments[i])) continue;
    if (found >= 0) return -1;
    found = i;
  }
  return found;
}

pw_taint pw_taint_upper_bound(const pw_taint_rules *rules, const pw_page_node *unknown) {
  const pw_page_node *calls[LONGEST_CHAIN];
  int positions[LONGEST_CHAIN], count = 0;
  while (count < LONGEST_CHAIN && unknown->kind == PW_PAGE_UNKNOWN &&
         unknown->unknown.step == PW_STEP_CALL &&
         !pw_taint_is_declared_source(rules->policy, unknown->unknown.name) &&
         (positions[count] = only_carrier(rules, unknown)) >= 0) {
    calls[count] = unknown;
    unknown = pw_page_argument(unknown, (unsigned)positions[count++]);
  }
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  while (count--) {
    if (count && pw_taint_undoes(calls[count - 1], calls[count])) continue;
    pw_taint_apply(rules, calls[count], (unsigned)positions[count], &taint);
  }
  return taint;
}

/* A test of the trimmed or lower-case value, or of a string or choice that holds it, is a test of
 * the value. */
static bool is_about(const pw_page_node *tested, const pw_page_node *value, unsigned depth) {
  if (!tested || depth > 6) return false;
  if (pw_page_identity(tested) == pw_page_identity(value)) return true;
  if (tested->kind == PW_PAGE_CONCAT)
    return is_about(tested->concat.left, value, depth + 1) ||
           is_about(tested->concat.right, value, depth + 1);
  if (tested->kind == PW_PAGE_CHOICE)
    return is_about(tested->choice.then, value, depth + 1) ||
           is_about(tested->choice.otherwise, value, depth + 1);
  bool is_harmless =
      pw_value_is_call(tested,
                       "strtolower strtoupper mb_strtolower trim ltrim rtrim (string) strval") &&
      tested->unknown.count == 1;
  return is_harmless && is_about(tested->unknown.arguments[0], value, depth + 1);
}

bool pw_taint_is_constrained(const pw_taint_path *path, const pw_taint_constraint *constraint) {
  for (uint32_t i = 0; constraint->value && i < path->count; i++)
    if (is_about(constraint->value, path->steps[i].value, 0)) return true;
  return false;
}

/* Most of $_SERVER and $_FILES is the server's own. It puts a slash first in a path, and a browser
 * sends only the web's schemes as a referrer. */
static void narrow_input(const pw_taint_path *path, pw_taint *taint) {
  const pw_page_unknown *root = &path->steps[path->count - 1].value->unknown;
  bool is_upload = strcmp(root->name, "$_FILES") == 0,
       is_database = root->source == PW_SOURCE_DATABASE;
  uint32_t depth = is_upload ? 3 : 2;
  if (path->count < depth || (!is_upload && !is_database && strcmp(root->name, "$_SERVER") != 0))
    return;
  const pw_page_node *element = path->steps[path->count - depth].value;
  pw_page_constant key;
  if (element->kind != PW_PAGE_UNKNOWN || element->unknown.step != PW_STEP_ELEMENT ||
      !pw_page_constant_of(pw_page_argument(element, 1), &key))
    return;
  if (is_database) {
    if (pw_html_is_among("num_rows insert_id affected_rows field_count errno connect_errno",
                         key.bytes))
      taint->raw = 0;
    return;
  }
  taint->has_fixed_start = pw_html_is_among(
      "PHP_SELF REQUEST_URI PATH_INFO ORIG_PATH_INFO REDIRECT_URL HTTP_REFERER", key.bytes);
  taint->is_own_host = strcmp(key.bytes, "HTTP_HOST") == 0;
  if (!taint->has_fixed_start && strncmp(key.bytes, "HTTP_", 5) != 0 &&
      !pw_html_is_among(
          "QUERY_STRING REDIRECT_QUERY_STRING PATH_TRANSLATED CONTENT_TYPE PHP_AUTH_USER "
          "PHP_AUTH_PW PHP_AUTH_DIGEST argv name full_path type",
          key.bytes))
    taint->raw = 0;
}

pw_taint pw_taint_along(const pw_taint_rules *rules, const pw_taint_path *path,
                        const pw_taint_constraint *constraints, size_t constraint_count,
                        pw_taint_confidence *confidence) {
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  if (confidence) *confidence = (pw_taint_confidence){0};
  narrow_input(path, &taint);
  const pw_page_node *last_call = NULL;
  pw_taint before_it = taint;
  for (uint32_t i = path->count; i-- > 0;) {
    const pw_taint_step *step = &path->steps[i];
    if (step->value->kind == PW_PAGE_UNKNOWN && i + 1 < path->count) {
      const pw_page_unknown *unknown = &step->value->unknown;
      pw_taint before = taint;
      if (pw_taint_undoes(step->value, last_call))
        taint = before_it;
      else if (!pw_taint_apply(rules, step->value, step->position, &taint) && confidence &&
               confidence->level != PW_TAINT_WIDENED)
        *confidence = unknown->step == PW_STEP_ANY_OF
                          ? (pw_taint_confidence){.level = PW_TAINT_WIDENED}
                          : (pw_taint_confidence){PW_TAINT_UNDEFINED, unknown->name};
      if (unknown->step >= PW_STEP_CALL) last_call = step->value, before_it = before;
    }
    taint.has_fixed_start |= step->follows_text;
    for (size_t k = 0; k < constraint_count; k++) {
      if (!is_about(constraints[k].value, step->value, 0)) continue;
      taint.raw &= constraints[k].allowed;
      taint.slashed &= constraints[k].allowed;
      if (!(constraints[k].allowed & pw_charset_single('&'))) taint.entities = 0;
      taint.has_fixed_start |= constraints[k].fixes_start;
    }
  }
  return taint;
}
