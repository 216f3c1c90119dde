#include "lang/php/state/runs/session.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/output.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"
#include "page/session.h"

#include <string.h>

enum { DEEPEST = 2, LONGEST_CHAIN = 12 };

static void add_literal(pw_php_session_store *store, pw_php_stored_literal literal) {
  uint64_t hash = pw_hash_mix(literal.key, (uint64_t)literal.file << 32 | literal.literal);
  if (!(*pw_map_at(&store->known, hash))++) PW_PUSH(store->literals, literal);
}

static void add_printed(pw_php_session_store *store, uint64_t key) {
  if (!(*pw_map_at(&store->known, key))++) PW_PUSH(store->printed, key);
}

/* An integer or an unknown is a position in a list, and tells nothing. */
static uint64_t extended(uint64_t path, pw_php_value key) {
  return key && key->kind == PW_PAGE_TEXT
             ? pw_hash_mix(path, pw_hash_bytes(key->text.bytes, key->size))
             : path;
}

static void store_value(pw_php *php, pw_php_value value, pw_php_stored_literal place,
                        unsigned depth, unsigned *fuel);

static void store_array(pw_php *php, pw_php_value array, pw_php_stored_literal place,
                        unsigned depth, unsigned *fuel) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  if (depth) store_value(php, entries->stored, place, DEEPEST, fuel);
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value value = pw_php_entry_at(entries, i);
    if (!value || !(value->flags & PW_PAGE_MARKUP)) continue;
    pw_php_stored_literal inner = place;
    if (depth < DEEPEST) inner.key = extended(place.key, pw_php_key_at(php, entries, i));
    if (!depth) inner.outer_key = inner.key;
    store_value(php, value, inner, depth + 1, fuel);
  }
}

static void store_value(pw_php *php, pw_php_value value, pw_php_stored_literal place,
                        unsigned depth, unsigned *fuel) {
  if (!value || !(value->flags & PW_PAGE_MARKUP) || !*fuel) return;
  --*fuel;
  switch (value->kind) {
  case PW_PAGE_TEXT:
    place.file = value->text.file, place.literal = value->text.literal;
    if (depth && place.file != PW_PAGE_NOWHERE) add_literal(php->session, place);
    break;
  case PW_PAGE_CONCAT:
  case PW_PAGE_CHOICE:
    store_value(php, value->kind == PW_PAGE_CONCAT ? value->concat.right : value->choice.then,
                place, depth, fuel);
    store_value(php, value->kind == PW_PAGE_CONCAT ? value->concat.left : value->choice.otherwise,
                place, depth, fuel);
    break;
  case PW_PAGE_ARRAY: store_array(php, value, place, depth, fuel); break;
  case PW_PAGE_UNKNOWN: store_value(php, value->unknown.parts, place, depth, fuel); break;
  default:
    store_value(php, value->kind == PW_PAGE_PRINT ? value->print.body : value->group.body, place,
                depth, fuel);
  }
}

/* The stores for the request's data in a value, as a string to print. */
static pw_php_value stores_of(pw_php *php, pw_php_value value, pw_text *key, unsigned *fuel) {
  static const pw_php_builtin store = {"the session keeps", .semantics = &pw_page_session_store};
  value = value ? pw_php_refine(php, pw_php_resolve(php, value)) : pw_php_null;
  if (!(value->flags & PW_PAGE_TAINTED) || !*fuel) return pw_php_empty_string;
  --*fuel;
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_value then = stores_of(php, value->choice.then, key, fuel);
    return pw_php_choice(php, value->choice.condition, then,
                         stores_of(php, value->choice.otherwise, key, fuel));
  }
  if (value->kind != PW_PAGE_ARRAY) {
    pw_php_value arguments[] = {value, pw_php_c_string(php, pw_text_string(key))};
    return key->size ? pw_php_result_of(php, &store, arguments, 2, PW_TYPE_NULL, NULL)
                     : pw_php_empty_string;
  }
  const pw_php_entries *entries = pw_php_entries_of(value);
  pw_php_value all = stores_of(php, entries->base, key, fuel);
  all = pw_php_extend(php, all, stores_of(php, entries->stored, key, fuel));
  pw_text inner = {0};
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value entry = pw_php_entry_at(entries, i);
    if (!entry) continue;
    pw_text_clear(&inner);
    pw_text_add(&inner, pw_text_string(key));
    pw_page_extend_session_key(&inner, pw_php_key_at(php, entries, i));
    all = pw_php_extend(php, all, stores_of(php, entry, &inner, fuel));
  }
  pw_text_free(&inner);
  return all;
}

void pw_php_store_session(pw_php *php) {
  if (!php->session) return;
  pw_php_value session = pw_php_global(php, pw_php_symbol_of(php, "_SESSION"))->value;
  unsigned fuel = PW_TUNED(php_lost_nodes);
  store_value(php, session, (pw_php_stored_literal){0}, 0, &fuel);
  if (!php->session->shows_stores) return;
  fuel = PW_TUNED(php_session_nodes);
  pw_text key = {0};
  pw_php_append_output(php, stores_of(php, session, &key, &fuel));
  if (!fuel)
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a session with too much of the request in it");
}

/* How many keys lead from $_SESSION to the unknown, or -1 if it is no part of that. */
static int trace(pw_php_value unknown, uint64_t *key) {
  const pw_page_unknown *origin = &unknown->unknown;
  if (unknown->kind != PW_PAGE_UNKNOWN) return -1;
  if (origin->step == PW_STEP_ROOT) return strcmp(origin->name, "$_SESSION") != 0 ? -1 : 0;
  int depth = origin->step == PW_STEP_ELEMENT ? trace(origin->arguments[0], key) : -1;
  if (depth >= 0 && depth < DEEPEST)
    *key = extended(*key, origin->count > 1 ? origin->arguments[1] : NULL);
  return depth < 0 ? depth : depth + 1;
}

static void note_printed(pw_php *php, pw_php_value value, unsigned *fuel) {
  if (!(value->flags & PW_PHP_SYMBOLIC) || !*fuel) return;
  --*fuel;
  if (value->kind == PW_PAGE_CONCAT || value->kind == PW_PAGE_CHOICE) {
    note_printed(php, value->kind == PW_PAGE_CONCAT ? value->concat.right : value->choice.then,
                 fuel);
    note_printed(php, value->kind == PW_PAGE_CONCAT ? value->concat.left : value->choice.otherwise,
                 fuel);
  }
  if (value->kind != PW_PAGE_UNKNOWN || value->unknown.source < PW_SOURCE_SESSION ||
      !(value->types & PW_TYPE_STRING))
    return;
  uint64_t key = 0;
  if (trace(value, &key) > 0 && key) add_printed(php->session, key);
  bool passes_text = value->unknown.step == PW_STEP_CALL || value->unknown.step == PW_STEP_ANY_OF;
  for (unsigned i = 0; passes_text && i < value->unknown.count; i++)
    if (pw_page_is_carried(value, i)) note_printed(php, value->unknown.arguments[i], fuel);
}

void pw_php_note_printed_unknown(pw_php *php, pw_php_value unknown) {
  unsigned fuel = LONGEST_CHAIN;
  note_printed(php, unknown, &fuel);
}

void pw_php_merge_sessions(pw_php_session_store *into, const pw_php_session_store *from) {
  for (size_t i = 0; i < from->literals.count; i++) add_literal(into, from->literals.items[i]);
  for (size_t i = 0; i < from->printed.count; i++) add_printed(into, from->printed.items[i]);
}

bool pw_php_is_stored_literal_printed(const pw_php_session_store *store,
                                      const pw_php_stored_literal *literal) {
  return pw_map_find(&store->known, literal->key) || pw_map_find(&store->known, literal->outer_key);
}

void pw_php_free_session(pw_php_session_store *store) {
  PW_RELEASE(store->literals);
  PW_RELEASE(store->printed);
  pw_map_free(&store->known);
}
