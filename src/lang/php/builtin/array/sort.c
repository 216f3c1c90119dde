/* Sorting. Entries that may be missing keep their conditions; an order that depends on an unknown
 * is unknown as a whole. */
#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"

#include <string.h>

enum { BY_KEY = 1, KEEPS_KEYS = 2, REVERSED = 4, CALLS = 8, NATURAL = 16, FOLDS = 32 };
enum {
  SORT_NUMERIC = 1,
  SORT_STRING = 2,
  SORT_LOCALE_STRING = 5,
  SORT_NATURAL = 6,
  SORT_FLAG_CASE = 8
};

typedef struct sorter {
  pw_php *php;
  int variant;
  int64_t flags;
  pw_php_value callback;
  bool failed;
} sorter;

static pw_php_value compare(const sorter *self, pw_php_value *pair) {
  pw_php *php = self->php;
  if (self->callback) return pw_php_to_int(php, pw_php_invoke(php, self->callback, pair, 2));
  bool folds = self->flags & SORT_FLAG_CASE;
  switch (self->flags & ~SORT_FLAG_CASE) {
  case SORT_NUMERIC:
    return pw_php_binary(php, PW_PHP_SPACESHIP, pw_php_to_float(php, pair[0]),
                         pw_php_to_float(php, pair[1]));
  case SORT_STRING:
  case SORT_LOCALE_STRING: return pw_php_delegate(php, folds ? "strcasecmp" : "strcmp", pair, 2);
  case SORT_NATURAL: return pw_php_delegate(php, folds ? "strnatcasecmp" : "strnatcmp", pair, 2);
  default: return pw_php_binary(php, PW_PHP_SPACESHIP, pair[0], pair[1]);
  }
}

static bool is_after(sorter *self, const pw_php_item *one, const pw_php_item *other) {
  if (self->failed) return false;
  bool by_key = self->variant & BY_KEY, is_reversed = self->variant & REVERSED;
  pw_php_value pair[2];
  pair[is_reversed] = by_key ? one->key : one->value;
  pair[!is_reversed] = by_key ? other->key : other->value;
  pw_php_spend(self->php, 1);
  /* The order of two entries is needed even where one is missing, to place those between them. */
  pw_php_value order = compare(self, pair);
  pw_php_condition is_greater =
      pw_php_compare(self->php, PW_PHP_GREATER, order, pw_php_int(self->php, 0));
  self->failed = is_greater != pw_php_always && is_greater != pw_php_never;
  return is_greater == pw_php_always;
}

static void merge_sort(sorter *self, pw_php_item *entries, pw_php_item *spare, size_t size) {
  if (size < 2) return;
  size_t half = size / 2, left = 0, right = half;
  merge_sort(self, entries, spare, half);
  merge_sort(self, entries + half, spare, size - half);
  memcpy(spare, entries, half * sizeof *spare);
  for (size_t out = 0; left < half; out++)
    entries[out] = right < size && is_after(self, &spare[left], &entries[right]) ? entries[right++]
                                                                                 : spare[left++];
}

static pw_php_value sort(pw_php_call *call) {
  pw_php *php = call->php;
  sorter self = {.php = php, .variant = call->builtin->variant};
  pw_php_value array = pw_php_array_at(call, 0), sorted = pw_php_empty_array;
  bool keeps_keys = self.variant & (BY_KEY | KEEPS_KEYS);
  if (self.variant & CALLS)
    self.callback = call->arguments[1];
  else if (self.variant & NATURAL)
    self.flags = SORT_NATURAL | (self.variant & FOLDS ? SORT_FLAG_CASE : 0);
  else
    self.failed = !pw_php_integer_at(call, 1, &self.flags);
  self.failed |= pw_php_array_rest(array) != NULL;
  size_t size;
  pw_php_item *entries = pw_php_items(php, array, &size);
  merge_sort(&self, entries, pw_php_allocate(php, (size / 2 + 1) * sizeof *entries), size);
  for (size_t i = 0; i < size && !self.failed; i++)
    sorted = pw_php_array_add(php, sorted, entries[i].present, keeps_keys ? entries[i].key : NULL,
                              entries[i].reference ? entries[i].reference : entries[i].value);
  if (self.failed && self.callback) {
    pw_php_value any =
        (self.variant & BY_KEY ? pw_php_array_any_key : pw_php_array_any)(php, array);
    if (any) pw_php_invoke_many(php, self.callback, (pw_php_value[]){any, any}, 2);
  }
  call->arguments[0] = self.failed ? pw_php_unordered(php, array, !keeps_keys) : sorted;
  return pw_php_true;
}

static pw_php_value shuffle(pw_php_call *call) {
  call->arguments[0] = pw_php_unordered(call->php, pw_php_array_at(call, 0), true);
  return pw_php_true;
}

static pw_php_value array_multisort(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value all = pw_php_array_of(php, call->arguments, call->count);
  pw_php_value sorted = pw_php_all_constant(call) && !(all->flags & PW_PAGE_MARKUP)
                            ? pw_php_evaluate(&(pw_php_call){php, call->builtin, &all, 1})
                            : NULL;
  if (sorted) {
    for (uint32_t i = 0; i < call->count; i++)
      call->arguments[i] = pw_php_array_get(php, sorted, pw_php_int(php, i));
    return pw_php_true;
  }
  for (uint32_t i = 0; i < call->count; i++) {
    pw_php_value array = call->arguments[i];
    pw_php_value key = array->kind == PW_PAGE_ARRAY ? pw_php_array_any_key(call->php, array) : NULL;
    if (key) call->arguments[i] = pw_php_unordered(call->php, array, pw_php_is(key, PW_TYPE_INT));
  }
  return pw_php_true;
}

const pw_php_builtin pw_php_sort_builtins[] = {
    {"sort", sort, PW_TYPE_BOOL, 1, 1, .parameters = "array,flags"},
    {"rsort", sort, PW_TYPE_BOOL, 1, 1, .variant = REVERSED},
    {"usort", sort, PW_TYPE_BOOL, 2, 1, .variant = CALLS},
    {"asort", sort, PW_TYPE_BOOL, 1, 1, .variant = KEEPS_KEYS},
    {"arsort", sort, PW_TYPE_BOOL, 1, 1, .variant = KEEPS_KEYS | REVERSED},
    {"uasort", sort, PW_TYPE_BOOL, 2, 1, .variant = KEEPS_KEYS | CALLS},
    {"ksort", sort, PW_TYPE_BOOL, 1, 1, .variant = BY_KEY},
    {"krsort", sort, PW_TYPE_BOOL, 1, 1, .variant = BY_KEY | REVERSED},
    {"uksort", sort, PW_TYPE_BOOL, 2, 1, .variant = BY_KEY | CALLS},
    {"natsort", sort, PW_TYPE_BOOL, 1, 1, .variant = KEEPS_KEYS | NATURAL},
    {"natcasesort", sort, PW_TYPE_BOOL, 1, 1, .variant = KEEPS_KEYS | NATURAL | FOLDS},
    {"shuffle", shuffle, PW_TYPE_BOOL, 1, .by_reference = 1},
    {"array_multisort", array_multisort, PW_TYPE_BOOL, 1, .by_reference = PW_PHP_EVERY_ARGUMENT},
    {0}};
