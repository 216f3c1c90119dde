#include "lang/php/value/unknown.h"

#include "base/tunables.h"
#include "lang/php/machine/library.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/value.h"
#include "page/semantics.h"

#include <string.h>

static pw_page_source source_of(pw_php_value value, unsigned depth) {
  if (value->flags & PW_PAGE_TAINTED) return PW_SOURCE_REQUEST;
  if (!(value->flags & PW_PHP_SYMBOLIC) || depth > PW_TUNED(php_source_depth))
    return PW_SOURCE_COMPUTED;
  pw_php_value a = NULL, b = NULL;
  switch (value->kind) {
  case PW_PAGE_UNKNOWN: return value->unknown.source;
  case PW_PAGE_CONCAT: a = value->concat.left, b = value->concat.right; break;
  case PW_PAGE_CHOICE: a = value->choice.then, b = value->choice.otherwise; break;
  case PW_PAGE_ARRAY: a = pw_php_entries_of(value)->rest; break;
  case PW_PAGE_PRINT: a = value->print.body; break;
  default: a = value->group.body;
  }
  pw_page_source first = a ? source_of(a, depth + 1) : PW_SOURCE_COMPUTED;
  pw_page_source second = b ? source_of(b, depth + 1) : PW_SOURCE_COMPUTED;
  return PW_MAX(first, second);
}

static uint64_t hash_name(const char *name) { return pw_hash_bytes(name, strlen(name)); }

/* Only data from the request has a hash that tells how it was made. Other unknowns with the same
 * origin and types hash alike, so that more calls match a memo. */
pw_page_node *pw_php_new_unknown(pw_php *php, pw_page_unknown unknown, unsigned types) {
  size_t size = unknown.count * sizeof(pw_php_value);
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_UNKNOWN, types, PW_PHP_NODE_SIZE(unknown) + size);
  pw_php_note_symbolic(php);
  uint64_t history = 0;
  for (size_t i = 0; i < unknown.count; i++) {
    pw_page_source source = source_of(unknown.arguments[i], 0);
    unknown.source = PW_MAX(unknown.source, source);
    history = pw_hash_mix(history, unknown.arguments[i]->hash);
  }
  if (size)
    unknown.arguments = memcpy((char *)node + PW_PHP_NODE_SIZE(unknown), unknown.arguments, size);
  if (!(types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT))) unknown.parts = NULL;
  unknown.file = pw_php_here(php);
  unknown.line = php->line;
  node->unknown = unknown;
  node->flags = PW_PAGE_VARIES | PW_PAGE_PRINTS | PW_PHP_SYMBOLIC;
  node->newest = node->id;
  node->hash = pw_hash_mix(unknown.source, types);
  if (unknown.source == PW_SOURCE_REQUEST && types & (PW_TYPE_STRING | PW_TYPE_ARRAY)) {
    node->flags |= PW_PAGE_TAINTED;
    if (unknown.step != PW_STEP_ANY_OF) node->hash ^= pw_hash_mix(history, hash_name(unknown.name));
  }
  if (unknown.parts) {
    node->flags |= PW_PAGE_MARKUP;
    node->hash = pw_hash_mix(node->hash, unknown.parts->hash);
  }
  return node;
}

pw_php_value pw_php_unknown(pw_php *php, pw_page_source source, const char *name, unsigned types) {
  return pw_php_new_unknown(php, (pw_page_unknown){.source = source, .name = name}, types);
}

/* The one unknown for this step from these arguments. */
static pw_php_value canonical(pw_php *php, pw_page_unknown unknown, unsigned types,
                              pw_php_value parts) {
  uint64_t key = pw_hash_mix(hash_name(unknown.name), types << 8 | unknown.step);
  uint32_t newest = 0, id = 0;
  unsigned flags = 0;
  for (size_t i = 0; i < unknown.count; i++) {
    key = pw_hash_mix(key, pw_php_identity(unknown.arguments[i]));
    newest = PW_MAX(newest, unknown.arguments[i]->newest);
    id = PW_MAX(id, pw_php_open_id(unknown.arguments[i]));
    flags |= unknown.arguments[i]->flags;
  }
  bool is_stable = !(flags & (PW_PAGE_PLURAL | PW_PAGE_OBJECTS));
  pw_php_value known = is_stable ? pw_php_lookup_by(php, id, key) : NULL;
  if (known) return known;
  unknown.parts = parts ? pw_php_parts(php, parts) : NULL;
  pw_page_node *node = pw_php_new_unknown(php, unknown, types);
  if (!is_stable) return node;
  node->newest = newest;
  if (!newest) node->hash = key;
  pw_php_remember_by(php, id, key, node);
  return node;
}

pw_php_value pw_php_root(pw_php *php, pw_page_source source, const char *name, unsigned types) {
  return canonical(php, (pw_page_unknown){.source = source, .name = name}, types, NULL);
}

pw_php_value pw_php_result_of(pw_php *php, const pw_php_builtin *builtin,
                              const pw_php_value *arguments, size_t count, unsigned types,
                              pw_php_value parts) {
  pw_page_unknown unknown = {.step = PW_STEP_CALL,
                             .count = (uint16_t)PW_MIN(count, UINT16_MAX),
                             .name = builtin->name,
                             .semantics = builtin->semantics,
                             .arguments = arguments};
  return canonical(php, unknown, types, parts);
}

pw_php_value pw_php_derive(pw_php *php, const char *name, const pw_php_value *arguments,
                           size_t count, unsigned types, pw_php_value parts) {
  return pw_php_result_of(php, &(pw_php_builtin){.name = name}, arguments, count, types, parts);
}

pw_php_value pw_php_fresh_result_of(pw_php *php, const pw_php_builtin *builtin, unsigned types) {
  pw_page_unknown unknown = {
      .source = builtin->source, .name = builtin->name, .semantics = builtin->semantics};
  return pw_php_new_unknown(php, unknown, types);
}

pw_php_value pw_php_element(pw_php *php, pw_php_value unknown, pw_php_value key) {
  unsigned types = PW_TYPE_DATA | (unknown->types & PW_TYPE_OBJECT);
  const pw_page_unknown *origin = &unknown->unknown;
  bool is_input = origin->step == PW_STEP_ROOT || origin->step == PW_STEP_ELEMENT;
  if (origin->source == PW_SOURCE_REQUEST && is_input && !(unknown->types & PW_TYPE_NULL))
    types = PW_TYPE_STRING | PW_TYPE_ARRAY | (unknown->types & PW_TYPE_INT ? PW_TYPE_NUMBER : 0);
  /* A skipped call, and the widening that follows it, forget that an array held objects. */
  if (origin->step == PW_STEP_ANY_OF && php->world->counts.skipped_calls) types |= PW_TYPE_OBJECT;
  if (key) types |= PW_TYPE_ABSENT;
  pw_php_value arguments[] = {unknown, key};
  pw_page_unknown step = {.step = PW_STEP_ELEMENT,
                          .count = key ? 2 : 1,
                          .name = "[]",
                          .arguments = arguments,
                          .parts = origin->parts};
  return key ? canonical(php, step, types, origin->parts) : pw_php_new_unknown(php, step, types);
}

pw_php_value pw_php_key_of(pw_php *php, pw_php_value unknown) {
  pw_page_unknown step = {.step = PW_STEP_KEY, .count = 1, .name = "key", .arguments = &unknown};
  return pw_php_new_unknown(php, step, PW_TYPE_INT | PW_TYPE_STRING);
}

static pw_php_value add_part(pw_php *php, pw_php_value parts, pw_php_value part) {
  if (!parts || !part || parts->hash == part->hash) return parts ? parts : part;
  return pw_php_choice_node(php, pw_php_maybe, parts, part);
}

static pw_php_value parts_within(pw_php *php, pw_php_value value, unsigned depth) {
  if (!value || !(value->flags & PW_PAGE_MARKUP)) return NULL;
  if (value->kind == PW_PAGE_UNKNOWN) return value->unknown.parts;
  if (value->types == PW_TYPE_STRING) return value;
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_value first = parts_within(php, value->choice.then, depth);
    return add_part(php, first, parts_within(php, value->choice.otherwise, depth));
  }
  if (value->kind != PW_PAGE_ARRAY || depth > PW_TUNED(php_markup_depth)) return NULL;
  uint64_t key = pw_php_key(value, 'p');
  pw_php_value parts = pw_php_lookup_by(php, value->id, key);
  if (parts) return parts;
  const pw_php_entries *entries = value->pointer;
  parts = parts_within(php, entries->rest, depth + 1);
  for (uint32_t i = 0; i < entries->count; i++)
    parts = add_part(php, parts, parts_within(php, pw_php_entry_at(entries, i), depth + 1));
  pw_php_spend(php, entries->count / 4);
  if (parts) pw_php_remember_by(php, value->id, key, parts);
  return parts;
}

pw_php_value pw_php_parts(pw_php *php, pw_php_value value) { return parts_within(php, value, 0); }

pw_php_value pw_php_any_of(pw_php *php, pw_php_value value, unsigned types) {
  pw_page_unknown unknown = {.source = PW_SOURCE_WIDENED,
                             .step = PW_STEP_ANY_OF,
                             .count = 1,
                             .name = "any of",
                             .arguments = &value,
                             .parts = pw_php_parts(php, value)};
  return pw_php_new_unknown(php, unknown, types);
}

pw_php_value pw_php_tested(pw_php *php, pw_php_value value, pw_php_condition test) {
  if (value->kind != PW_PAGE_UNKNOWN || !(value->flags & PW_PAGE_TAINTED) ||
      test->test <= PW_TEST_MAYBE || value->unknown.step == PW_STEP_ANY_OF ||
      test->newest < value->newest)
    return value;
  pw_page_node *marked = pw_php_copy_node(php, value);
  pw_php_value *arguments = pw_php_allocate(php, 2 * sizeof *arguments);
  arguments[0] = value, arguments[1] = pw_php_from_condition(php, test);
  marked->unknown.step = PW_STEP_CALL, marked->unknown.name = "tested";
  marked->unknown.semantics = &pw_page_test_mark;
  marked->unknown.arguments = arguments, marked->unknown.count = 2;
  marked->hash = pw_hash_mix(value->hash, test->line);
  return marked;
}

bool pw_php_is_missing_file_variable(pw_php_value value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ROOT &&
         value->types == (PW_TYPE_ABSENT | PW_TYPE_DATA) && value->unknown.name[0] == '$';
}
