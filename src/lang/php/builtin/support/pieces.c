#include "lang/php/builtin/support/pieces.h"

#include "base/tunables.h"
#include "lang/php/builtin/support/results.h"

#include <string.h>

enum { MOST_ARGUMENTS = 8 };

typedef PW_VECTOR(pw_php_value) values;

/* A shared string can be exponentially long, so past a limit concatenations are left whole. */
static values flatten(pw_php_value string, bool into_constants) {
  values found = {0}, pending = {0};
  PW_PUSH(pending, string);
  while (pending.count) {
    pw_php_value next = PW_POP(pending);
    if (next->kind == PW_PAGE_CONCAT && (into_constants || !pw_php_is_constant(next)) &&
        found.count + pending.count < PW_TUNED(builtin_pieces)) {
      PW_PUSH(pending, next->concat.right);
      PW_PUSH(pending, next->concat.left);
    } else if (next->kind == PW_PAGE_PRINT && next->print.is_joined &&
               next->print.body->kind == PW_PAGE_CONCAT) {
      /* What a template prints of another has the places of its own parts. */
      PW_PUSH(pending, next->print.body);
    } else {
      PW_PUSH(found, next);
    }
  }
  PW_RELEASE(pending);
  return found;
}

pw_php_pieces pw_php_pieces_of(pw_php *php, pw_php_value string) {
  values found = flatten(string, false);
  pw_php_pieces pieces = {pw_php_allocate(php, found.count * sizeof(pw_php_value)), 0};
  bool follows_constant = false;
  for (size_t i = 0; i < found.count; i++) {
    pw_php_value piece = found.items[i];
    bool is_constant = pw_php_is_constant(piece);
    if (is_constant && !piece->size) continue;
    if (is_constant && follows_constant)
      piece = pw_php_concat(php, pieces.items[--pieces.count], piece);
    pieces.items[pieces.count++] = piece;
    follows_constant = is_constant;
  }
  pw_php_spend(php, found.count);
  PW_RELEASE(found);
  return pieces;
}

pw_php_value pw_php_join(pw_php *php, const pw_php_value *items, size_t count) {
  pw_php_value joined = pw_php_empty_string;
  for (size_t i = 0; i < count; i++) joined = pw_php_concat(php, joined, items[i]);
  return joined;
}

pw_php_value pw_php_edge_of(pw_php *php, pw_php_value string, bool at_end) {
  if (pw_php_is_constant(string)) return string;
  if (string->kind != PW_PAGE_CONCAT) return pw_php_empty_string;
  pw_php_pieces pieces = pw_php_pieces_of(php, string);
  pw_php_value edge = pieces.items[at_end ? pieces.count - 1 : 0];
  return pw_php_is_constant(edge) ? edge : pw_php_empty_string;
}

pw_php_value pw_php_with_last_iteration(pw_php *php, pw_php_value string, pw_php_value *without) {
  pw_php_value last = string->kind == PW_PAGE_CONCAT ? string->concat.right : string;
  if (!PW_TUNED(builtin_peels_loops) || last->kind != PW_PAGE_REPEAT ||
      !pw_php_edge_of(php, last->group.body, true)->size)
    return NULL;
  *without = last == string ? pw_php_empty_string : string->concat.left;
  return pw_php_concat(php, string, last->group.body);
}

pw_php_value pw_php_copy_range(pw_php *php, pw_php_value onto, pw_php_value string, size_t start,
                               size_t end) {
  if (start >= end) return onto;
  return pw_php_concat(php, onto, pw_php_slice(php, string, start, end - start));
}

static pw_php_value attribute_gap(pw_php *php, pw_php_value leaf, const char *bytes, size_t size) {
  if (leaf && leaf->kind == PW_PAGE_TEXT) return pw_php_rewritten(php, leaf, bytes, size);
  return pw_php_string(php, bytes, size);
}

/* Leaves that survive whole are found in order. What lies between goes to one that did not. */
pw_php_value pw_php_attribute(pw_php *php, pw_php_value source, pw_php_text text) {
  if (!text.size) return pw_php_empty_string;
  if (source->kind == PW_PAGE_TEXT) return attribute_gap(php, source, text.bytes, text.size);
  values leaves = flatten(source, true);
  pw_php_value result = pw_php_empty_string, changed = NULL;
  const char *at = text.bytes, *end = at + text.size;
  for (size_t i = 0; i < leaves.count; i++) {
    pw_php_value leaf = leaves.items[i];
    if (leaf->kind != PW_PAGE_TEXT || !leaf->size) continue;
    const char *found = memmem(at, end - at, leaf->text.bytes, leaf->size);
    if (!found) {
      if (!changed) changed = leaf;
      continue;
    }
    if (found > at)
      result = pw_php_concat(php, result, attribute_gap(php, changed, at, found - at));
    result = pw_php_concat(php, result, leaf);
    at = found + leaf->size;
    changed = NULL;
  }
  PW_RELEASE(leaves);
  return at < end ? pw_php_concat(php, result, attribute_gap(php, changed, at, end - at)) : result;
}

/* More than the tunable allows if there are too many, or they cannot be listed. */
static size_t count_variants(pw_php_value value, bool allow_unknowns, int *visits) {
  if (pw_php_is_constant(value)) return 1;
  if (++*visits > PW_TUNED(builtin_variant_nodes)) return PW_TUNED(builtin_variants) + 1;
  bool is_choice = value->kind == PW_PAGE_CHOICE;
  if (!is_choice && value->kind != PW_PAGE_CONCAT)
    return allow_unknowns ? 1 : PW_TUNED(builtin_variants) + 1;
  size_t one =
      count_variants(is_choice ? value->choice.then : value->concat.right, allow_unknowns, visits);
  if (one > PW_TUNED(builtin_variants)) return one;
  size_t other = count_variants(is_choice ? value->choice.otherwise : value->concat.left,
                                allow_unknowns, visits);
  return is_choice ? one + other : one * other;
}

static pw_php_value first_choice(pw_php_value value) {
  if (value->kind == PW_PAGE_CHOICE) return value;
  if (value->kind != PW_PAGE_CONCAT || pw_php_is_constant(value)) return NULL;
  pw_php_value found = first_choice(value->concat.left);
  return found ? found : first_choice(value->concat.right);
}

/* Takes one side of `choice`, and of its neighbours that have the same condition. */
static pw_php_value restrict_to(pw_php *php, pw_php_value value, pw_php_value *choice,
                                pw_php_condition condition, bool truth) {
  if (value->kind == PW_PAGE_CONCAT && !pw_php_is_constant(value)) {
    pw_php_value left = restrict_to(php, value->concat.left, choice, condition, truth);
    return pw_php_concat(php, left,
                         restrict_to(php, value->concat.right, choice, condition, truth));
  }
  if (value->kind != PW_PAGE_CHOICE || value->choice.condition != condition) return value;
  if (value != *choice && (condition == pw_php_maybe || condition->test == PW_TEST_AND))
    return value;
  *choice = NULL;
  return truth ? value->choice.then : value->choice.otherwise;
}

static pw_php_value expand(pw_php_call *call, uint32_t index) {
  pw_php_value choice = first_choice(call->arguments[index]);
  if (!choice) {
    pw_php_value result = call->builtin->function(call);
    return result ? result : pw_php_opaque(call, NULL);
  }
  pw_php_condition condition = choice->choice.condition;
  pw_php_value arguments[2][MOST_ARGUMENTS], results[2];
  for (int side = 0; side < 2; side++) {
    pw_php_call variant = {call->php, call->builtin, arguments[side], call->count};
    memcpy(variant.arguments, call->arguments, call->count * sizeof(pw_php_value));
    pw_php_value pending = choice;
    variant.arguments[index] =
        restrict_to(call->php, call->arguments[index], &pending, condition, !side);
    results[side] = expand(&variant, index);
  }
  for (uint32_t i = 0; i < call->count; i++)
    if (call->builtin->by_reference >> i & 1)
      call->arguments[i] = pw_php_choice(call->php, condition, arguments[0][i], arguments[1][i]);
  return pw_php_choice(call->php, condition, results[0], results[1]);
}

static pw_php_value each(pw_php_call *call, uint32_t index, bool allow_unknowns) {
  if (index >= call->count || call->count > MOST_ARGUMENTS) return NULL;
  int visits = 0;
  size_t count = count_variants(call->arguments[index], allow_unknowns, &visits);
  return count > 1 && count <= PW_TUNED(builtin_variants) ? expand(call, index) : NULL;
}

pw_php_value pw_php_each_variant(pw_php_call *call, uint32_t index) {
  return each(call, index, false);
}

pw_php_value pw_php_each_partial_variant(pw_php_call *call, uint32_t index) {
  return each(call, index, true);
}
