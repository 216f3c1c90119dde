/* preg_replace and preg_replace_callback. */
#include "base/tunables.h"
#include "lang/php/builtin/regex/families.h"
#include "lang/php/builtin/regex/pattern.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/replacements.h"

#include <ctype.h>

typedef struct substitution {
  pw_php_call *call;
  pw_php_value pattern, replacement; /* or the callback */
  int64_t limit, flags, hits;
  bool is_uncertain;     /* of the hits */
  bool is_known;         /* the limit and the flags */
  pw_php_condition when; /* under which the subject is the alternative at hand */
} substitution;

/* The group in \1, $1 or ${1}, or -1. */
static int read_reference(const char **at) {
  const char *next = *at + 1;
  bool is_braced = **at == '$' && *next == '{';
  next += is_braced;
  if (!isdigit((unsigned char)*next)) return -1;
  int group = *next++ - '0';
  if (isdigit((unsigned char)*next)) group = group * 10 + *next++ - '0';
  if (is_braced && *next++ != '}') return -1;
  *at = next;
  return group;
}

static pw_php_value expand_leaf(pw_php *php, pw_php_value template, void *context) {
  const pw_php_scan *scan = context;
  pw_php_text text = pw_php_bytes(php, template);
  if (!text.bytes) return template;
  pw_php_value result = pw_php_empty_string;
  size_t copied = 0;
  for (const char *at = text.bytes; at < text.bytes + text.size;) {
    size_t here = at - text.bytes;
    int group = *at == '\\' || *at == '$' ? read_reference(&at) : -1;
    if (group >= 0) {
      result = pw_php_concat(php, pw_php_copy_range(php, result, template, copied, here),
                             pw_php_scan_group(scan, group, 0));
      copied = at - text.bytes;
    } else if (*at == '\\' && (at[1] == '\\' || at[1] == '$')) {
      result = pw_php_copy_range(php, result, template, copied, here);
      copied = here + 1;
      at += 2;
    } else {
      at++;
    }
  }
  return copied ? pw_php_copy_range(php, result, template, copied, text.size) : template;
}

static pw_php_value replacement_for(substitution *self, pw_php_scan *scan) {
  pw_php *php = scan->php;
  if (self->call->builtin->variant) {
    pw_php_value groups = pw_php_scan_groups(scan, self->flags);
    return pw_php_invoke_if(php, self->when, self->replacement, &groups, 1);
  }
  if (pw_php_is_constant(self->replacement)) return expand_leaf(php, self->replacement, scan);
  return pw_php_map_string(php, self->replacement, expand_leaf, scan);
}

/* The matches in the markup that a subject is made of, each once. */
typedef struct sighting {
  substitution *substitution;
  pw_php_pattern *pattern;
  pw_php_value results; /* or NULL */
  unsigned fuel;
  uint64_t key; /* under which what has been seen is remembered */
} sighting;

static bool is_new(pw_php *php, const sighting *self, uint64_t what) {
  bool is_seen = pw_php_lookup(php, PW_PHP_DERIVED, pw_hash_mix(self->key, what));
  pw_php_remember(php, PW_PHP_DERIVED, pw_hash_mix(self->key, what), pw_php_true);
  return !is_seen;
}

static void call_on_text(pw_php *php, sighting *self, pw_php_value text) {
  pw_php_scan scan = pw_php_scan_start(php, self->pattern, text);
  while (pw_php_alive(php) && pw_php_scan_next(&scan)) {
    if (!is_new(php, self, pw_php_text_hash(php, pw_php_scan_group(&scan, 0, 0)))) continue;
    pw_php_value groups = pw_php_scan_groups(&scan, self->substitution->flags);
    pw_php_value result =
        pw_php_to_string(php, pw_php_invoke_if(php, pw_php_chance(php),
                                               self->substitution->replacement, &groups, 1));
    self->results = self->results ? pw_php_both(php, self->results, result) : result;
  }
}

static void call_on_parts(pw_php *php, sighting *self, pw_php_value string) {
  if (!string || !(string->flags & PW_PAGE_MARKUP) || !self->fuel ||
      !is_new(php, self, (uintptr_t)string))
    return;
  self->fuel--;
  if (pw_php_is_text(string))
    call_on_text(php, self, string);
  else if (string->kind == PW_PAGE_UNKNOWN)
    call_on_parts(php, self, string->unknown.parts);
  else if (string->kind == PW_PAGE_CONCAT || string->kind == PW_PAGE_CHOICE) {
    call_on_parts(php, self,
                  string->kind == PW_PAGE_CONCAT ? string->concat.left : string->choice.then);
    call_on_parts(php, self,
                  string->kind == PW_PAGE_CONCAT ? string->concat.right : string->choice.otherwise);
  } else if (string->kind == PW_PAGE_SCOPE || string->kind == PW_PAGE_REPEAT)
    call_on_parts(php, self, string->group.body);
}

/* A template engine that replaces its tags by a callback has mostly cut the template first, in ways
 * that are not known. The tags are still those of its text. NULL if there is none. */
static pw_php_value call_on_tags(substitution *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  sighting tags = {self, pw_php_pattern_of(php, self->pattern), NULL, PW_TUNED(php_lost_nodes),
                   pw_php_key(self->call->builtin, php->world->clock.next_id++)};
  if (tags.pattern && php->world->files.has_templates && !pw_php_is_in_library(php))
    call_on_parts(php, &tags, subject);
  return tags.results;
}

/* The unknown's second argument is what may be inserted: for a callback, what that returns. */
static pw_php_value substitute_unknown(substitution *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  pw_php_value inserted = self->replacement;
  if (self->call->builtin->variant) {
    pw_php_value groups =
        pw_php_unknown_groups(php, self->pattern, subject, self->flags, pw_php_always);
    pw_php_value known = call_on_tags(self, subject);
    inserted = pw_php_to_string(php, pw_php_invoke_many(php, self->replacement, &groups, 1));
    if (known) inserted = pw_php_both(php, known, inserted);
  }
  self->is_uncertain = true;
  pw_php_value arguments[] = {self->pattern, inserted, subject, pw_php_argument(self->call, 3)};

  return pw_php_result_of(php, self->call->builtin, arguments,
                          self->is_known && self->limit < 0 ? 3 : 4, PW_TYPE_STRING,
                          pw_php_both(php, subject, inserted));
}

static pw_php_value substitute(substitution *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  pw_php_pattern *pattern = pw_php_pattern_of(php, self->pattern);
  if (subject->kind == PW_PAGE_CHOICE &&
      subject->choice.leaves <= PW_TUNED(builtin_replaced_choices)) {
    pw_php_condition outer = self->when, condition = subject->choice.condition;
    self->is_uncertain = true;
    self->when = pw_php_and(php, outer, condition);
    pw_php_value then = substitute(self, subject->choice.then);
    self->when = pw_php_and(php, outer, pw_php_not(php, condition));
    pw_php_value otherwise = substitute(self, subject->choice.otherwise);
    self->when = outer;
    return pw_php_choice(php, condition, then, otherwise);
  }
  if (subject->kind == PW_PAGE_NULL) return subject;
  if (!pattern || !self->is_known || !pw_php_is_constant(subject))
    return substitute_unknown(self, subject);
  pw_php_scan scan = pw_php_scan_start(php, pattern, subject);
  pw_php_value result = pw_php_empty_string;
  size_t copied = 0;
  int64_t hits = 0;
  for (; hits != self->limit && pw_php_scan_next(&scan); hits++, copied = scan.spans[1])
    result = pw_php_concat(php, pw_php_copy_range(php, result, subject, copied, scan.spans[0]),
                           replacement_for(self, &scan));
  self->hits += hits;
  if (scan.state == PW_PHP_SCAN_FAILED) return pw_php_null;
  if (scan.state == PW_PHP_SCAN_UNDECIDED) return substitute_unknown(self, subject);
  return hits ? pw_php_copy_range(php, result, subject, copied, subject->size) : subject;
}

static pw_php_value substitute_in_turn(substitution *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  pw_php_value patterns = self->call->arguments[0], replacement = self->call->arguments[1];
  bool calls = self->call->builtin->variant,
       has_list = !calls && replacement->kind == PW_PAGE_ARRAY;
  subject = pw_php_to_string(php, subject);
  self->pattern = patterns;
  self->replacement = calls      ? replacement
                      : has_list ? pw_php_any_of(php, replacement, PW_TYPE_STRING)
                                 : pw_php_to_string(php, replacement);
  if (patterns->kind != PW_PAGE_ARRAY || !pw_php_array_is_exact(patterns) ||
      (has_list && !pw_php_array_is_exact(replacement)))
    return substitute(self, subject);
  pw_php_entry with = {0};
  for (pw_php_entry entry = {0}; pw_php_array_next(php, patterns, &entry);) {
    self->pattern = entry.value;
    if (has_list)
      self->replacement = pw_php_array_next(php, replacement, &with)
                              ? pw_php_to_string(php, with.value)
                              : pw_php_empty_string;
    subject = substitute(self, subject);
  }
  return subject;
}

static pw_php_value preg_replace(pw_php_call *call) {
  pw_php *php = call->php;
  substitution self = {.call = call, .limit = -1, .when = pw_php_always};
  self.is_known =
      pw_php_integer_at(call, 3, &self.limit) && pw_php_integer_at(call, 5, &self.flags);
  pw_php_value subject = call->arguments[2], result = pw_php_empty_array;
  if (subject->kind == PW_PAGE_ARRAY) {
    self.is_uncertain = !pw_php_array_is_exact(subject);
    for (pw_php_item entry = {0}; pw_php_next_item(php, subject, &entry);) {
      self.when = entry.present;
      entry.value = substitute_in_turn(&self, entry.value);
      if (entry.value != pw_php_null) result = pw_php_add_item(php, result, &entry, false);
    }
  } else if (call->builtin->variant || subject->kind != PW_PAGE_CONCAT ||
             !(result = pw_php_each_variant(call, 2))) {
    result = substitute_in_turn(&self, subject);
    if (result->kind == PW_PAGE_UNKNOWN && subject->types & PW_TYPE_ARRAY)
      result =
          pw_php_result_of(php, call->builtin, result->unknown.arguments, result->unknown.count,
                           PW_TYPE_STRING | PW_TYPE_ARRAY, result->unknown.parts);
  } else {
    return result;
  }
  if (call->count > 4)
    call->arguments[4] = self.is_uncertain
                             ? pw_php_result_of(php, pw_php_row_of(php, "substr_count"),
                                                call->arguments, 3, PW_TYPE_INT, NULL)
                             : pw_php_int(php, self.hits);
  return result;
}

const pw_php_builtin pw_php_substitute_builtins[] = {
    {"preg_replace", preg_replace, PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_NULL, 3, 16, 5,
     .parameters = "pattern,replacement,subject,limit,count",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1) | PW_PAGE_ARGUMENT(2), .subject = 2,
                      .transfer = pw_php_taint_replace_pattern, .tags = PW_TAGS_REPLACED,
                      .same_markup = pw_php_markup_of_replaced, .traits = PW_TRAIT_FILTERS)},
    {"preg_replace_callback", preg_replace, PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_NULL, 3, 16,
     .variant = true, .parameters = "pattern,callback,subject,limit,count,flags",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1) | PW_PAGE_ARGUMENT(2), .subject = 2,
                      .transfer = pw_php_taint_replace_by_callback)},
    {0}};
