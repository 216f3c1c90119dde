/* Scalars and unknowns. */
#include "lang/php/run/entries.h"

static const pw_page_node absent = {.kind = PW_PAGE_ABSENT, .types = PW_TYPE_ABSENT, .hash = 1};
static const pw_page_node null = {.kind = PW_PAGE_NULL, .types = PW_TYPE_NULL, .hash = 2};
static const pw_page_node no = {.kind = PW_PAGE_BOOLEAN, .types = PW_TYPE_FALSE, .hash = 3};
static const pw_page_node yes = {
    .kind = PW_PAGE_BOOLEAN, .types = PW_TYPE_TRUE, .hash = 4, .integer = 1};
static const pw_page_node empty = {.kind = PW_PAGE_TEXT,
                                   .types = PW_TYPE_STRING,
                                   .hash = 5,
                                   .text = {"", PW_PAGE_NOWHERE, PW_PAGE_NOWHERE, 0}};
const pw_php_value pw_php_absent = &absent, pw_php_null = &null, pw_php_false = &no,
                   pw_php_true = &yes, pw_php_empty_string = &empty;

enum { MAX_PARTS_DEPTH = 6, MAX_LOST_NODES = 400 };

void *pw_php_allocate(pw_php *php, size_t size) {
  php->world->effort += size / 256;
  return memset(pw_php_region_take(&php->values, size), 0, size);
}

void pw_php_spend(pw_php *php, size_t steps) { php->world->effort += steps; }

void pw_php_fill_int(pw_page_node *node, int64_t integer) {
  node->kind = PW_PAGE_INTEGER;
  node->types = PW_TYPE_INT;
  node->hash = pw_hash_mix(PW_PAGE_INTEGER, (uint64_t)integer);
  node->integer = integer;
}

pw_php_value pw_php_int(pw_php *php, int64_t integer) {
  if ((uint64_t)integer < PW_COUNT(php->small_integers)) return php->small_integers[integer];
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_INTEGER, PW_TYPE_INT, PW_PHP_NODE_SIZE(integer));
  pw_php_fill_int(node, integer);
  return node;
}

pw_php_value pw_php_float(pw_php *php, double real) {
  pw_page_node *node = pw_php_new_node(php, PW_PAGE_FLOAT, PW_TYPE_FLOAT, PW_PHP_NODE_SIZE(real));
  node->real = real;
  node->hash = pw_hash_mix(PW_PAGE_FLOAT, (uint64_t)node->integer);
  return node;
}

/* Markup hashes with its source, so that a summary never prints one candidate for another. */
void pw_php_fill_text(pw_page_node *node, pw_php_text text, uint32_t file, uint32_t literal) {
  node->kind = PW_PAGE_TEXT;
  node->types = PW_TYPE_STRING;
  node->flags = text.size ? node->flags | PW_PAGE_PRINTS : 0;
  node->size = text.size;
  node->hash = text.size ? pw_hash_bytes(text.bytes, text.size) : empty.hash;
  if (node->flags & PW_PAGE_MARKUP)
    node->hash = pw_hash_mix(node->hash, (uint64_t)file << 32 | literal);
  node->text.bytes = text.bytes;
  node->text.file = file;
  node->text.literal = literal;
  node->text.offset = 0;
}

pw_php_value pw_php_handle(pw_php *php, pw_page_kind kind, void *pointer) {
  unsigned types = kind == PW_PAGE_ALIAS ? PW_TYPE_ALIAS : PW_TYPE_OBJECT;
  pw_page_node *node = pw_php_new_node(php, kind, types, PW_PHP_NODE_SIZE(pointer));
  node->flags = PW_PAGE_OBJECTS;
  node->hash = pw_php_key(pointer, kind);
  node->pointer = pointer;
  return node;
}

static pw_page_source source_of(pw_php_value value, unsigned depth) {
  if (value->flags & PW_PAGE_TAINTED) return PW_SOURCE_REQUEST;
  if (!(value->flags & PW_PHP_SYMBOLIC) || depth > 3) return PW_SOURCE_COMPUTED;
  pw_php_value a = NULL, b = NULL;
  switch (value->kind) {
  case PW_PAGE_UNKNOWN: return value->unknown.source;
  case PW_PAGE_CONCAT: a = value->concat.left, b = value->concat.right; break;
  case PW_PAGE_CHOICE: a = value->choice.then, b = value->choice.otherwise; break;
  case PW_PAGE_ARRAY: a = pw_php_array_rest(value); break;
  case PW_PAGE_PRINT: a = value->print.body; break;
  default: a = value->group.body;
  }
  pw_page_source first = a ? source_of(a, depth + 1) : PW_SOURCE_COMPUTED;
  pw_page_source second = b ? source_of(b, depth + 1) : PW_SOURCE_COMPUTED;
  return PW_MAX(first, second);
}

static uint64_t hash_name(const char *name) { return pw_hash_bytes(name, strlen(name)); }

/* Only data from the request has a hash that tells how it was made: for any other, summaries gain
 * more from treating unknowns of a kind alike. */
pw_page_node *pw_php_new_unknown(pw_php *php, pw_page_unknown unknown, unsigned types) {
  size_t size = unknown.count * sizeof(pw_php_value);
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_UNKNOWN, types, PW_PHP_NODE_SIZE(unknown) + size);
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
  uint32_t newest = 0;
  unsigned flags = 0;
  for (size_t i = 0; i < unknown.count; i++) {
    key = pw_hash_mix(key, pw_php_identity(unknown.arguments[i]));
    newest = PW_MAX(newest, unknown.arguments[i]->newest);
    flags |= unknown.arguments[i]->flags;
  }
  bool is_stable = !(flags & (PW_PAGE_PLURAL | PW_PAGE_OBJECTS));
  pw_php_value known = is_stable ? pw_php_table_get(&php->world->derived, key) : NULL;
  if (known) return known;
  unknown.parts = parts ? pw_php_parts(php, parts) : NULL;
  pw_page_node *node = pw_php_new_unknown(php, unknown, types);
  if (!is_stable) return node;
  node->newest = newest;
  if (!newest) node->hash = key;
  pw_php_remember(php, &php->world->derived, key, node);
  return node;
}

pw_php_value pw_php_root(pw_php *php, pw_page_source source, const char *name, unsigned types) {
  return canonical(php, (pw_page_unknown){.source = source, .name = name}, types, NULL);
}

pw_php_value pw_php_derive(pw_php *php, const char *name, const pw_php_value *arguments,
                           size_t count, unsigned types, pw_php_value parts) {
  pw_page_unknown unknown = {.step = PW_STEP_CALL,
                             .count = (uint16_t)PW_MIN(count, UINT16_MAX),
                             .name = name,
                             .arguments = arguments};
  return canonical(php, unknown, types, parts);
}

pw_php_value pw_php_element(pw_php *php, pw_php_value unknown, pw_php_value key) {
  unsigned types = PW_TYPE_DATA | (unknown->types & PW_TYPE_OBJECT);
  const pw_page_unknown *origin = &unknown->unknown;
  bool is_input = origin->step == PW_STEP_ROOT || origin->step == PW_STEP_ELEMENT;
  if (origin->source == PW_SOURCE_REQUEST && is_input && !(unknown->types & PW_TYPE_NULL))
    types = PW_TYPE_STRING | PW_TYPE_ARRAY | (unknown->types & PW_TYPE_INT ? PW_TYPE_NUMBER : 0);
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
  return pw_php_fork(php, pw_php_maybe, parts, part);
}

static pw_php_value parts_within(pw_php *php, pw_php_value value, unsigned depth) {
  if (!value || !(value->flags & PW_PAGE_MARKUP)) return NULL;
  if (value->kind == PW_PAGE_UNKNOWN) return value->unknown.parts;
  if (value->types == PW_TYPE_STRING) return value;
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_value first = parts_within(php, value->choice.then, depth);
    return add_part(php, first, parts_within(php, value->choice.otherwise, depth));
  }
  if (value->kind != PW_PAGE_ARRAY || depth > MAX_PARTS_DEPTH) return NULL;
  uint64_t key = pw_php_key(value, 'p');
  pw_php_value parts = pw_php_table_get(&php->world->derived, key);
  if (parts) return parts;
  const pw_php_entries *entries = value->pointer;
  parts = parts_within(php, entries->rest, depth + 1);
  for (uint32_t i = 0; i < entries->count; i++)
    parts = add_part(php, parts, parts_within(php, pw_php_entry_at(entries, i), depth + 1));
  pw_php_spend(php, entries->count / 4);
  if (parts) pw_php_remember(php, &php->world->derived, key, parts);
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

static void lose(pw_php *php, pw_php_value value, const char *name, unsigned *fuel) {
  while (value && value->flags & PW_PAGE_MARKUP && *fuel) {
    --*fuel;
    switch (value->kind) {
    case PW_PAGE_TEXT:
      if (value->text.file != PW_PAGE_NOWHERE) {
        const char **in =
            &php->units.items[value->text.file]->evidence.lost_in[value->text.literal];
        /* The least name wins, so that the order of entry points does not matter. */
        if (!*in || strcmp(name, *in) < 0) *in = name;
      }
      return;
    case PW_PAGE_CONCAT:
      lose(php, value->concat.right, name, fuel);
      value = value->concat.left;
      break;
    case PW_PAGE_CHOICE:
      lose(php, value->choice.then, name, fuel);
      value = value->choice.otherwise;
      break;
    case PW_PAGE_UNKNOWN: value = value->unknown.parts; break;
    case PW_PAGE_PRINT: value = value->print.body; break;
    case PW_PAGE_ARRAY: value = pw_php_parts(php, value); break;
    default: value = value->group.body;
    }
  }
}

void pw_php_lose(pw_php *php, pw_php_value value, const char *name) {
  unsigned fuel = MAX_LOST_NODES;
  if (value->flags & PW_PAGE_MARKUP) lose(php, value, pw_php_symbol_of(php, name)->name, &fuel);
}
