#include "lang/php/domain/string.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/machine/note.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/wildcard.h"

#include <assert.h>
#include <string.h>

enum { MAX_EDGE = 256, MAX_MAPPED_DEPTH = 20000 };

pw_php_text pw_php_bytes(pw_php *php, pw_php_value value) {
  if (!pw_php_is_constant(value) || value->kind == PW_PAGE_ARRAY) return (pw_php_text){0};
  if (value->types != PW_TYPE_STRING) value = pw_php_plain_string(php, value);
  value = pw_php_flatten(php, value);
  /* A slice ends inside a longer string, which has its own NUL. */
  if (!value->text.bytes[value->size]) return (pw_php_text){value->text.bytes, value->size};
  return (pw_php_text){memcpy(pw_php_new_bytes(php, value->size), value->text.bytes, value->size),
                       value->size};
}

static uint32_t leaves_of(pw_php_value value) {
  return value->kind == PW_PAGE_CHOICE ? value->choice.leaves : 1;
}

static pw_php_value concat_before(pw_php *php, pw_php_value left, void *right) {
  return pw_php_plain_concat(php, left, right);
}

static pw_php_value concat_after(pw_php *php, pw_php_value right, void *left) {
  return pw_php_plain_concat(php, left, right);
}

static pw_php_value piece_of(pw_php *php, pw_php_value value) {
  return pw_php_is_piece(value) ? value : pw_php_plain_string(php, value);
}

pw_php_value pw_php_plain_concat(pw_php *php, pw_php_value left, pw_php_value right) {
  left = piece_of(php, left);
  return pw_php_concat_pieces(php, left, piece_of(php, right));
}

pw_php_value pw_php_concat_pieces(pw_php *php, pw_php_value left, pw_php_value right) {
  unsigned flags = left->flags | right->flags;
  /* Names of files, keys and callbacks stay choices among constants while they are few. */
  if ((flags & (PW_PAGE_VARIES | PW_PHP_SYMBOLIC | PW_PAGE_MARKUP)) == PW_PAGE_VARIES &&
      (uint64_t)leaves_of(left) * leaves_of(right) <= PW_PHP_MAX_ALTERNATIVES &&
      !pw_php_is_empty_text(left) && !pw_php_is_empty_text(right) &&
      left->size + right->size <= PW_TUNED(php_short_string) * 2)
    return left->kind == PW_PAGE_CHOICE ? pw_php_map_choice(php, left, concat_before, (void *)right)
                                        : pw_php_map_choice(php, right, concat_after, (void *)left);
  pw_php_value joined = pw_php_extend(php, left, right);
  if (joined->size >= PW_PHP_MAX_STRING) return pw_php_any_of(php, joined, PW_TYPE_STRING);
  if (joined != left && joined != right && !(flags & (PW_PAGE_VARIES | PW_PAGE_MARKUP)) &&
      joined->size <= PW_TUNED(php_short_string))
    ((pw_page_node *)joined)->hash = pw_php_flatten(php, joined)->hash;
  return joined;
}

pw_php_value pw_php_slice(pw_php *php, pw_php_value string, size_t start, size_t size) {
  if (!size) return pw_php_empty_string;
  if (string->types != PW_TYPE_STRING) string = pw_php_plain_string(php, string);
  assert(pw_php_is_text(string) && start + size <= string->size);
  while (string->kind == PW_PAGE_CONCAT && size != string->size) {
    size_t middle = string->concat.left->size;
    pw_php_spend(php, 1);
    if (start + size <= middle) {
      string = string->concat.left;
    } else if (start >= middle) {
      string = string->concat.right;
      start -= middle;
    } else {
      pw_php_value left = pw_php_slice(php, string->concat.left, start, middle - start);
      return pw_php_plain_concat(php, left,
                                 pw_php_slice(php, string->concat.right, 0, start + size - middle));
    }
  }
  if (size == string->size) return string;
  pw_page_node *node = pw_php_new_text(php, string->text.bytes + start, size, string);
  node->text.offset += (uint32_t)start;
  return node;
}

pw_php_value pw_php_repeat(pw_php *php, pw_php_value body) {
  body = pw_php_plain_string(php, body);
  return pw_php_is_empty_text(body) ? body : pw_php_group(php, PW_PAGE_REPEAT, body, 1);
}

typedef struct mapping {
  pw_php_mapper *change;
  void *context;
  pw_map done;
  uint32_t symbolic; /* the nodes with unknowns that it has met */
} mapping;

static pw_php_value map_node(pw_php *php, pw_php_value string, mapping *map, unsigned depth);

/* The place where data was joined to markup stays so, whatever is done to the text afterwards. */
static pw_php_value with_body(pw_php *php, pw_php_value old, pw_php_value body) {
  if (!(body->flags & PW_PHP_SYMBOLIC)) return body;
  pw_page_node *print =
      pw_php_new_node(php, PW_PAGE_PRINT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(print));
  print->flags = body->flags;
  print->newest = body->newest;
  print->size = body->size;
  print->hash = pw_hash_mix(body->hash, old->hash);
  print->print = old->print;
  print->print.body = body;
  return print;
}

static pw_php_value map_children(pw_php *php, pw_php_value string, mapping *map, unsigned depth) {
  if (string->kind == PW_PAGE_CONCAT) {
    pw_php_value left = map_node(php, string->concat.left, map, depth);
    pw_php_value right = map_node(php, string->concat.right, map, depth);
    if (left == string->concat.left && right == string->concat.right) return string;
    return pw_php_plain_concat(php, left, right);
  }
  if (string->kind == PW_PAGE_CHOICE) {
    pw_php_value then = map_node(php, string->choice.then, map, depth);
    pw_php_value otherwise = map_node(php, string->choice.otherwise, map, depth);
    if (then == string->choice.then && otherwise == string->choice.otherwise) return string;
    return pw_php_choice(php, string->choice.condition, then, otherwise);
  }
  pw_php_value old = string->kind == PW_PAGE_PRINT ? string->print.body : string->group.body;
  pw_php_value body = map_node(php, old, map, depth);
  if (body == old) return string;
  if (string->kind == PW_PAGE_PRINT)
    return string->print.is_joined ? with_body(php, string, body) : body;
  return pw_php_group(php, string->kind, pw_php_plain_string(php, body), string->group.first_local);
}

static pw_php_value map_node(pw_php *php, pw_php_value string, mapping *map, unsigned depth) {
  if (string->kind == PW_PAGE_EXIT || pw_php_is_empty_text(string)) return string;
  pw_php_spend(php, 1);
  if (string->kind == PW_PAGE_REFERENCE || depth > MAX_MAPPED_DEPTH)
    return map->change(php, pw_php_any_of(php, string, PW_TYPE_STRING), map->context);
  if (string->kind == PW_PAGE_TEXT || string->kind == PW_PAGE_UNKNOWN)
    return map->change(php, string, map->context);
  if (depth < 3) return map_children(php, string, map, depth + 1);
  const uint64_t *done = pw_map_find(&map->done, (uintptr_t)string);
  if (done) return (pw_php_value)(uintptr_t)*done;
  /* Replacements that follow one another can multiply a string's size each time. */
  bool is_surplus = string->flags & PW_PHP_SYMBOLIC &&
                    ++map->symbolic > PW_TUNED(php_mapped_nodes) &&
                    !(string->flags & PW_PAGE_EXITS);
  if (is_surplus)
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a string with too many unknown parts");
  pw_php_value mapped =
      is_surplus ? map->change(php, pw_php_any_of(php, string, PW_TYPE_STRING), map->context)
                 : map_children(php, string, map, depth + 1);
  *pw_map_at(&map->done, (uintptr_t)string) = (uintptr_t)mapped;
  return mapped;
}

pw_php_value pw_php_map_string(pw_php *php, pw_php_value string, pw_php_mapper *change,
                               void *context) {
  mapping map = {change, context, {0}, 0};
  pw_php_value mapped = map_node(php, piece_of(php, string), &map, 0);
  pw_map_free(&map.done);
  return pw_php_plain_string(php, mapped);
}

/* Bytes from one end of a string, going inwards. */
typedef struct edge {
  char bytes[MAX_EDGE];
  size_t size;
  unsigned fuel;
  bool at_end;
} edge;

/* Returns whether all of the string was taken. */
static bool take_edge(pw_php_value string, edge *known) {
  if (!known->fuel) return false;
  known->fuel--;
  switch (string->kind) {
  case PW_PAGE_TEXT:
    for (size_t i = 0; i < string->size; i++) {
      if (known->size == MAX_EDGE) return false;
      known->bytes[known->size++] = string->text.bytes[known->at_end ? string->size - 1 - i : i];
    }
    return true;
  case PW_PAGE_CONCAT:
    if (known->at_end)
      return take_edge(string->concat.right, known) && take_edge(string->concat.left, known);
    return take_edge(string->concat.left, known) && take_edge(string->concat.right, known);
  case PW_PAGE_CHOICE: {
    edge other;
    other.size = 0, other.fuel = known->fuel / 2, other.at_end = known->at_end;
    size_t start = known->size, shared = 0;
    take_edge(string->choice.then, known);
    if (known->size > start) take_edge(string->choice.otherwise, &other);
    while (shared < other.size && start + shared < known->size &&
           known->bytes[start + shared] == other.bytes[shared])
      shared++;
    known->size = start + shared;
    return false;
  }
  case PW_PAGE_SCOPE: return take_edge(string->group.body, known);
  case PW_PAGE_PRINT: return take_edge(string->print.body, known);
  default: return false;
  }
}

static void find_edge(pw_php_value string, bool at_end, edge *known) {
  known->size = 0, known->fuel = PW_TUNED(php_edge_nodes), known->at_end = at_end;
  take_edge(string, known);
}

pw_php_text pw_php_known_edge(pw_php *php, pw_php_value string, bool at_end) {
  edge known;
  find_edge(piece_of(php, string), at_end, &known);
  char *bytes = pw_php_new_bytes(php, known.size);
  for (size_t i = 0; i < known.size; i++) bytes[at_end ? known.size - 1 - i : i] = known.bytes[i];
  return (pw_php_text){bytes, (uint32_t)known.size};
}

bool pw_php_may_be(pw_php *php, pw_php_value string, pw_php_text text) {
  if (string->kind == PW_PAGE_UNKNOWN)
    return !pw_php_is(string, PW_TYPE_INT) || pw_php_numeric(php, text);
  if (string->kind == PW_PAGE_CONCAT && pw_php_is_empty_text(string->concat.left))
    return pw_php_may_be(php, string->concat.right, text);
  if (pw_php_is_split(string))
    return pw_php_may_be(php, string->choice.then, text) ||
           pw_php_may_be(php, string->choice.otherwise, text);
  string = piece_of(php, string);
  if (string->size > text.size) return false;
  if (pw_php_is_text(string))
    return string->size == text.size &&
           !memcmp(pw_php_flatten(php, string)->text.bytes, text.bytes, text.size);
  pw_php_wildcard wildcard;
  pw_php_wildcard_of(string, &wildcard);
  return pw_php_wildcard_matches(&wildcard, text);
}
