/* str_replace and strtr with an array. */
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/convert.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/replacements.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"

#include <string.h>
#include <strings.h>

typedef struct pair {
  pw_php_text needle;
  pw_php_value replacement;
} pair;

/* One pass over a string, in which the longest needle wins at each place. */
typedef struct replacer {
  pw_php_call *call;
  const pair *pairs;
  size_t count;
  bool ignores_case;
  pw_php_value search, replace; /* as the arguments of an unknown; strtr has no `replace` */
  int64_t hits;
  bool is_uncertain; /* of the hits */
} replacer;

static bool same(const replacer *self, const char *one, const char *other, size_t size) {
  if (!self->ignores_case) return *one == *other && !memcmp(one, other, size);
  for (size_t i = 0; i < size; i++)
    if (strncasecmp(one + i, other + i, 1)) return false;
  return true;
}

static const pair *match_at(const replacer *self, pw_php_text text, size_t at) {
  const pair *best = NULL;
  for (const pair *next = self->pairs; next < self->pairs + self->count; next++)
    if (next->needle.size <= text.size - at && (!best || next->needle.size > best->needle.size) &&
        same(self, text.bytes + at, next->needle.bytes, next->needle.size))
      best = next;
  return best;
}

static const pair *next_match(const replacer *self, pw_php_text text, size_t *at, size_t end) {
  if (self->count == 1 && !self->ignores_case) {
    pw_php_text needle = self->pairs->needle;
    const char *found = memmem(text.bytes + *at, end - *at, needle.bytes, needle.size);
    if (found) *at = found - text.bytes;
    return found ? self->pairs : NULL;
  }
  for (; *at < end; ++*at) {
    const pair *found = match_at(self, text, *at);
    if (found) return found;
  }
  return NULL;
}

static pw_php_value replace_range(replacer *self, pw_php_value string, size_t start, size_t end) {
  pw_php *php = self->call->php;
  pw_php_text text = pw_php_bytes(php, string);
  pw_php_value result = pw_php_empty_string;
  pw_php_spend(php, text.size * self->count / 128);
  size_t at = start;
  for (const pair *found; (found = next_match(self, text, &at, end)); self->hits++) {
    result =
        pw_php_concat(php, pw_php_copy_range(php, result, string, start, at), found->replacement);
    start = at += found->needle.size;
  }
  return !start && end == text.size ? string : pw_php_copy_range(php, result, string, start, end);
}

static pw_php_value replace_unknown(replacer *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  self->is_uncertain = true;
  pw_php_value ordinary[] = {self->search, self->replace, subject},
               table[] = {subject, self->search};
  return pw_php_result_of(php, self->call->builtin, self->replace ? ordinary : table,
                          self->replace ? 3 : 2, PW_TYPE_STRING,
                          pw_php_both(php, subject, self->replace ? self->replace : self->search));
}

/* How many bytes at one end of the text could be in a match that reaches past that end. */
static size_t overlap(const replacer *self, pw_php_text text, bool at_end) {
  size_t longest = 0;
  for (size_t i = 0; i < self->count; i++) {
    pw_php_text needle = self->pairs[i].needle;
    for (size_t inside = 1; inside < needle.size; inside++) {
      size_t size = PW_MIN(inside, text.size);
      if (size > longest &&
          (at_end ? same(self, text.bytes + text.size - size, needle.bytes + inside - size, size)
                  : same(self, text.bytes, needle.bytes + needle.size - inside, size)))
        longest = size;
    }
  }
  return longest;
}

/* Moves a border outwards until no match crosses it. */
static size_t move_border(const replacer *self, pw_php_text text, size_t border, bool backwards) {
  for (size_t i = 0; i < border; i++) {
    size_t at = backwards ? border - 1 - i : i;
    const pair *found = match_at(self, text, at);
    if (!found || at + found->needle.size <= border) continue;
    border = backwards ? at : at + found->needle.size;
    if (backwards) i = (size_t)-1;
  }
  return border;
}

/* A constant with neighbours that are not: its ends are unknown if a match may straddle them. */
static pw_php_value replace_between(replacer *self, pw_php_value string, bool has_left,
                                    bool has_right) {
  pw_php *php = self->call->php;
  pw_php_text text = pw_php_bytes(php, string);
  size_t start = has_left ? move_border(self, text, overlap(self, text, false), false) : 0;
  size_t end = text.size - (has_right ? overlap(self, text, true) : 0);
  if (end < text.size) end = move_border(self, text, end, true);
  if (!start && end == text.size) return replace_range(self, string, 0, end);
  if (start >= end) return replace_unknown(self, string);
  pw_php_value result = replace_range(self, string, start, end);
  if (start)
    result = pw_php_concat(php, replace_unknown(self, pw_php_slice(php, string, 0, start)), result);
  if (end == text.size) return result;
  return pw_php_concat(php, result,
                       replace_unknown(self, pw_php_slice(php, string, end, text.size - end)));
}

static pw_php_value replace_leaf(pw_php *php, pw_php_value leaf, void *context) {
  (void)php;
  if (leaf->kind == PW_PAGE_TEXT) return replace_between(context, leaf, true, true);
  return replace_unknown(context, leaf);
}

static pw_php_value replace_string(pw_php *php, pw_php_value string, void *context) {
  replacer *self = context;
  if (pw_php_is_constant(string)) return replace_range(self, string, 0, string->size);
  self->is_uncertain = true;
  pw_php_pieces pieces = pw_php_pieces_of(php, string);
  bool has_changed = false;
  for (size_t i = 0; i < pieces.count; i++) {
    pw_php_value piece = pieces.items[i];
    pieces.items[i] = pw_php_is_constant(piece)
                          ? replace_between(self, piece, i > 0, i + 1 < pieces.count)
                          : pw_php_map_string(php, piece, replace_leaf, self);
    has_changed |= pieces.items[i] != piece;
  }
  return has_changed ? pw_php_join(php, pieces.items, pieces.count) : string;
}

static pw_php_value replace_all(replacer *self, pw_php_value string) {
  if (string->kind != PW_PAGE_CHOICE) return replace_string(self->call->php, string, self);
  self->is_uncertain = true;
  return pw_php_map_choice(self->call->php, string, replace_string, self);
}

/* A template engine's placeholder ends in a random part. Text that lacks its start is kept, on the
 * assumption that no placeholder begins in an unknown and ends in that text. */
static pw_php_value replace_placeholder(replacer *self, pw_php_value string) {
  enum { SHORTEST_START = 8 };
  pw_php *php = self->call->php;
  if (self->search->kind != PW_PAGE_CONCAT || !pw_php_is_in_library(php))
    return replace_unknown(self, string);
  pair start = {pw_php_known_edge(php, self->search, false), self->replace};
  if (start.needle.size < SHORTEST_START) return replace_unknown(self, string);
  replacer pass = *self;
  pass.pairs = &start;
  pw_php_value kept = replace_all(&pass, string);
  if (pass.hits) return replace_unknown(self, string);
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a library's placeholder is not partly in unknown data");
  self->is_uncertain = true;
  return kept;
}

static pw_php_value replace_one(replacer *self, pw_php_value search, pw_php_value replace,
                                pw_php_value string) {
  pw_php *php = self->call->php;
  pair only = {pw_php_bytes(php, search), pw_php_to_string(php, replace)};
  replacer pass = {self->call, &only, 1, self->ignores_case, search, only.replacement, 0, false};
  if (only.needle.bytes && !only.needle.size) return string;
  if (pw_php_is_constant(string) && !string->size) return string;
  string = only.needle.bytes ? replace_all(&pass, string) : replace_placeholder(&pass, string);
  self->hits += pass.hits;
  self->is_uncertain |= pass.is_uncertain;
  return string;
}

static bool is_exact_array(pw_php_value value) {
  return value->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(value);
}

static pw_php_value replace_in_turn(replacer *self, pw_php_value subject) {
  pw_php *php = self->call->php;
  pw_php_value search = self->search, replace = self->replace,
               string = pw_php_to_string(php, subject);
  if (!(search->types & PW_TYPE_ARRAY)) return replace_one(self, search, replace, string);
  bool has_list = replace->types & PW_TYPE_ARRAY;
  if (string->kind == PW_PAGE_UNKNOWN || !is_exact_array(search) ||
      (has_list && !is_exact_array(replace)))
    return replace_unknown(self, string);
  pw_php_entry with = {0};
  for (pw_php_entry entry = {0}; pw_php_array_next(php, search, &entry);) {
    pw_php_value next = replace;
    if (has_list) next = pw_php_array_next(php, replace, &with) ? with.value : pw_php_empty_string;
    string = replace_one(self, entry.value, next, string);
  }
  return string;
}

static pw_php_value replace_in_array(replacer *self, pw_php_value array) {
  pw_php *php = self->call->php;
  pw_php_value result = pw_php_empty_array;
  self->is_uncertain |= !pw_php_array_is_exact(array);
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    item.value = replace_in_turn(self, item.value);
    result = pw_php_add_item(php, result, &item, false);
  }
  return result;
}

static pw_php_value str_replace(pw_php_call *call) {
  pw_php *php = call->php;
  replacer self = {.call = call,
                   .ignores_case = call->builtin->variant,
                   .search = call->arguments[0],
                   .replace = call->arguments[1]};
  pw_php_value subject = call->arguments[2], result;
  if (subject->kind == PW_PAGE_ARRAY) {
    result = replace_in_array(&self, subject);
  } else if (subject->kind == PW_PAGE_UNKNOWN && subject->types & PW_TYPE_ARRAY) {
    result =
        pw_php_result_of(php, call->builtin, call->arguments, 3, PW_TYPE_STRING | PW_TYPE_ARRAY,
                         replace_unknown(&self, subject)->unknown.parts);
  } else {
    result = replace_in_turn(&self, subject);
  }
  if (call->count > 3)
    call->arguments[3] = self.is_uncertain
                             ? pw_php_result_of(php, pw_php_row_of(php, "substr_count"),
                                                call->arguments, 3, PW_TYPE_INT, NULL)
                             : pw_php_int(php, self.hits);
  return result;
}

static pw_php_value strtr(pw_php_call *call) {
  pw_php *php = call->php;
  if (call->count > 2) return pw_php_translate_bytes(call);
  pw_php_value string = pw_php_string_at(call, 0), table = pw_php_array_at(call, 1);
  replacer self = {.call = call, .search = table};
  if (!pw_php_array_is_exact(table) || string->kind == PW_PAGE_UNKNOWN)
    return replace_unknown(&self, string);
  /* Most needles of a large table do not occur, so those whose first byte is missing are dropped.
   */
  pw_php_text text = pw_php_bytes(php, string);
  PW_VECTOR(pair) pairs = {0};
  for (pw_php_entry entry = {0}; pw_php_array_next(php, table, &entry);) {
    pw_php_text needle = pw_php_bytes(php, entry.key);
    if (needle.size && (!text.bytes || memchr(text.bytes, *needle.bytes, text.size)))
      PW_PUSH(pairs, (pair){needle, pw_php_to_string(php, entry.value)});
  }
  self.pairs = pairs.items;
  self.count = pairs.count;
  pw_php_value result = pairs.count ? replace_all(&self, string) : string;
  PW_RELEASE(pairs);
  return result;
}

const pw_php_builtin pw_php_replace_builtins[] = {
    {"str_replace", str_replace, PW_TYPE_STRING | PW_TYPE_ARRAY, 3, 8, .split = 5,
     .parameters = "search,replace,subject,count",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1) | PW_PAGE_ARGUMENT(2), .subject = 2,
                      .transfer = pw_php_taint_replace_text, .if_limited = pw_php_limit_replaced,
                      .tags = PW_TAGS_REPLACED, .traits = PW_TRAIT_FILTERS)},
    {"str_ireplace", str_replace, PW_TYPE_STRING | PW_TYPE_ARRAY, 3, 8, .split = 5, .variant = true,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1) | PW_PAGE_ARGUMENT(2), .subject = 2,
                      .transfer = pw_php_taint_replace_text, .tags = PW_TAGS_REPLACED)},
    {"strtr", strtr, PW_TYPE_STRING, 2, .split = 6,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_translate)},
    {0}};
