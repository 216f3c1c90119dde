#include "lang/php/builtin/regex/branches.h"

#include "lang/php/builtin/regex/pattern.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/state/runs/dispatch.h"

#include <string.h>

enum { MOST_BRANCHES = 1 << 12 }; /* resets that follow one another multiply */

typedef PW_VECTOR(pw_php_value) branches;

/* Past the escape, class or other character at `at`. */
static const char *past_token(const char *at) {
  if (*at == '\\' && at[1]) return at + 2;
  if (*at != '[') return at + 1;
  at += 1 + (at[1] == '^');
  for (at += *at == ']'; *at && *at != ']';) {
    const char *named = at[0] == '[' && at[1] == ':' ? strstr(at, ":]") : NULL;
    at = named ? named + 2 : at + 1 + (*at == '\\' && at[1]);
  }
  return at + (*at != '\0');
}

/* The bar or the parenthesis that ends the alternative which starts at `at`, or the text's end. */
static const char *end_of_alternative(const char *at) {
  for (unsigned depth = 0; *at && (depth || (*at != '|' && *at != ')')); at = past_token(at))
    depth += (unsigned)((*at == '(') - (*at == ')'));
  return at;
}

/* The first group that starts so, and through which every match goes; or NULL. */
static const char *find_group(const char *at, const char *start) {
  for (unsigned depth = 0; *at; at = past_token(at)) {
    if (!depth && *at == '|') return NULL;
    if (!depth && !strncmp(at, start, strlen(start))) return at;
    depth += (unsigned)((*at == '(') - (*at == ')'));
  }
  return NULL;
}

/* Adds a pattern for each way through the resets that can match. A reset that is repeated or
 * optional stays whole. */
static void expand(pw_php *php, const char *pattern, branches *all) {
  const char *reset = all->count <= MOST_BRANCHES ? find_group(pattern + 1, "(?|") : NULL,
             *close = reset ? reset + 2 : "";
  while (*close == '|') close = end_of_alternative(close + 1);
  if (!*close || strchr("*+?{", close[1]) || *end_of_alternative(close + 1) == '|') {
    const char *failure = find_group(pattern + 1, "(*F)");
    if (!failure || *end_of_alternative(failure) == '|')
      PW_PUSH(*all, pw_php_c_string(php, pattern));
    return;
  }
  pw_text branch = {0};
  for (const char *at = reset + 3, *end; at <= close; at = end + 1) {
    end = end_of_alternative(at);
    pw_text_clear(&branch);
    pw_text_format(&branch, "%.*s%.*s%s", (int)(reset - pattern), pattern, (int)(end - at), at,
                   close + 1);
    expand(php, branch.bytes, all);
  }
  pw_text_free(&branch);
}

/* Whether expanding keeps the pattern's meaning: it is anchored, so the first alternative that can
 * match does, and nothing in it changes how the rest is read, or refers to a group. */
static bool can_expand(pw_php_text pattern) {
  if (pattern.size < 2 || pattern.bytes[1] != '^' || strlen(pattern.bytes) != pattern.size ||
      !strstr(pattern.bytes, "(?|") || strchr("( \t\r\n", *pattern.bytes))
    return false;
  const char *at = pattern.bytes + 1;
  for (; *at; at = past_token(at))
    if ((at[0] == '\\' && strchr("Qgk123456789", at[1])) ||
        (at[0] == '(' && at[1] == '?' && !strchr("|:=!<>", at[2]) && strncmp(at + 2, "P<", 2) != 0))
      return false;
  while (strchr("isDuSX", at[-1])) at--;
  return !strchr("mxUJnA", at[-1]);
}

static bool are_valid(pw_php *php, const branches *all) {
  for (size_t i = 0; i < all->count; i++)
    if (!pw_php_pattern_of(php, all->items[i])->compiled) return false;
  return all->count <= MOST_BRANCHES;
}

static pw_php_condition matches(pw_php *php, pw_php_value pattern, pw_php_value subject) {
  return pw_php_truth(php,
                      pw_php_result_of(php, pw_php_row_of(php, "preg_match"),
                                       (pw_php_value[]){pattern, subject}, 2, PW_TYPE_BOOL, NULL));
}

static pw_php_value match_any(pw_php_call *call, const branches *all, int64_t flags) {
  pw_php *php = call->php;
  pw_php_value subject = call->arguments[1], groups = pw_php_empty_array,
               result = pw_php_int(php, 0);
  pw_php_target *targets = pw_php_allocate(php, all->count * sizeof *targets);
  for (size_t i = 0; i < all->count; i++)
    targets[i] = (pw_php_target){matches(php, all->items[i], subject), all->items[i]->hash};
  uint32_t taken = subject->flags & PW_PAGE_TAINTED && all->count
                       ? pw_php_choose_route(php, targets, (uint32_t)all->count)
                       : PW_PHP_MERGED;
  if (taken == PW_PHP_MERGED && all->count > PW_PHP_MAX_ALTERNATIVES) return NULL;
  if (taken >= all->count && pw_php_pattern_of(php, call->arguments[0])->is_utf8)
    result = pw_php_either(php, result, pw_php_false);
  for (size_t i = all->count; i--;) {
    if (taken != PW_PHP_MERGED && taken != i) continue;
    pw_php_condition is_it = taken == i ? pw_php_always : targets[i].is_picked;
    groups = pw_php_choice(php, is_it,
                           pw_php_unknown_groups(php, all->items[i], subject, flags, pw_php_always),
                           groups);
    result = pw_php_choice(php, is_it, pw_php_int(php, 1), result);
  }
  call->arguments[2] = groups;
  return result;
}

pw_php_value pw_php_match_branches(pw_php_call *call, int64_t flags) {
  pw_php_text pattern = pw_php_text_at(call, 0);
  /* With that flag there is an entry for every group of the whole pattern. */
  if (call->count < 3 || call->count > 4 || flags & PW_PHP_PREG_UNMATCHED_AS_NULL ||
      !can_expand(pattern))
    return NULL;
  branches all = {0};
  expand(call->php, pattern.bytes, &all);
  pw_php_spend(call->php, all.count * (1 + pattern.size / 64));
  bool is_expanded =
      (!all.count || all.items[0]->size < pattern.size) && are_valid(call->php, &all);
  pw_php_value result = is_expanded ? match_any(call, &all, flags) : NULL;
  PW_RELEASE(all);
  return result;
}
