/* Strings: ropes whose leaves remember their literals. */
#include "lang/php/run/node.h"

enum {
  SHORT_STRING = 128, /* up to this a constant is flattened at once, and so hashes by content */
  MAX_STRING = 4 << 20,
  MAX_EDGE = 256,
  MAX_MAPPED_DEPTH = 20000,
  MAX_PATTERN = 200
};

static pw_page_node *new_text(pw_php *php, const char *bytes, size_t size, pw_php_value source) {
  pw_page_node *node = pw_php_new_node(php, PW_PAGE_TEXT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(text));
  pw_php_text text = {bytes, (uint32_t)size};
  if (!source) {
    pw_php_fill_text(node, text, PW_PAGE_NOWHERE, PW_PAGE_NOWHERE);
    return node;
  }
  node->flags = source->flags & PW_PAGE_MARKUP;
  pw_php_fill_text(node, text, source->text.file, source->text.literal);
  node->text.offset = source->text.offset;
  return node;
}

static char *new_bytes(pw_php *php, size_t size) {
  php->world->effort += size / 128;
  char *bytes = pw_php_region_take(&php->values, size + 1);
  bytes[size] = '\0';
  return bytes;
}

pw_php_value pw_php_rewritten(pw_php *php, pw_php_value source, const char *bytes, size_t size) {
  if (!size) return pw_php_empty_string;
  if (size > MAX_STRING) return pw_php_any_of(php, source ? source : pw_php_null, PW_TYPE_STRING);
  if (source && source->kind != PW_PAGE_TEXT) source = NULL;
  return new_text(php, memcpy(new_bytes(php, size), bytes, size), size, source);
}

pw_php_value pw_php_string(pw_php *php, const char *bytes, size_t size) {
  return pw_php_rewritten(php, NULL, bytes, size);
}

pw_php_value pw_php_c_string(pw_php *php, const char *string) {
  return pw_php_string(php, string, strlen(string));
}

static void copy_bytes(pw_php_value string, char *into) {
  while (string->kind == PW_PAGE_CONCAT && !string->concat.flat) {
    copy_bytes(string->concat.right, into + string->concat.left->size);
    string = string->concat.left;
  }
  if (string->kind == PW_PAGE_CONCAT) string = string->concat.flat;
  memcpy(into, string->text.bytes, string->size);
}

static pw_php_value flatten(pw_php *php, pw_php_value string) {
  if (string->kind == PW_PAGE_TEXT) return string;
  if (string->concat.flat) return string->concat.flat;
  char *bytes = new_bytes(php, string->size);
  copy_bytes(string, bytes);
  pw_php_value flat = new_text(php, bytes, string->size, NULL);
  if ((const char *)string >= php->frozen) ((pw_page_node *)string)->concat.flat = flat;
  return flat;
}

pw_php_text pw_php_bytes(pw_php *php, pw_php_value value) {
  if (!pw_php_is_constant(value) || value->kind == PW_PAGE_ARRAY) return (pw_php_text){0};
  if (value->types != PW_TYPE_STRING) value = pw_php_to_string(php, value);
  value = flatten(php, value);
  /* A slice ends inside a longer string, which has its own NUL. */
  if (!value->text.bytes[value->size]) return (pw_php_text){value->text.bytes, value->size};
  return (pw_php_text){memcpy(new_bytes(php, value->size), value->text.bytes, value->size),
                       value->size};
}

uint64_t pw_php_text_hash(pw_php *php, pw_php_value string) {
  string = flatten(php, string);
  return string->flags & PW_PAGE_MARKUP ? pw_hash_bytes(string->text.bytes, string->size)
                                        : string->hash;
}

static uint32_t depth_of(pw_php_value string) {
  return string->kind == PW_PAGE_CONCAT ? string->concat.depth : 0;
}

pw_php_value pw_php_pair(pw_php *php, pw_php_value left, pw_php_value right) {
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_CONCAT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(concat));
  uint64_t size = (uint64_t)left->size + right->size;
  node->flags = left->flags | right->flags;
  if (node->flags & PW_PAGE_VARIES || size > MAX_STRING)
    node->flags |= PW_PAGE_VARIES | PW_PHP_SYMBOLIC;
  node->newest = PW_MAX(left->newest, right->newest);
  node->size = (uint32_t)PW_MIN(size, MAX_STRING);
  node->hash = pw_hash_mix(left->hash, right->hash);
  if (node->flags & PW_PAGE_EXITS) {
    node->always_exits = left->always_exits || right->always_exits;
    node->prints_otherwise = !node->always_exits &&
                             (pw_php_prints_and_goes_on(left) || pw_php_prints_and_goes_on(right));
  }
  node->concat.left = left;
  node->concat.right = right;
  node->concat.flat = NULL;
  node->concat.depth = depth_of(left) + 1;
  return node;
}

static bool is_empty(pw_php_value string) { return string->kind == PW_PAGE_TEXT && !string->size; }

pw_php_value pw_php_extend(pw_php *php, pw_php_value left, pw_php_value right) {
  if (is_empty(right) && left->types == PW_TYPE_STRING) return left;
  if (is_empty(left) && right->types == PW_TYPE_STRING) return right;
  return pw_php_pair(php, left, right);
}

static uint32_t leaves_of(pw_php_value value) {
  return value->kind == PW_PAGE_CHOICE ? value->choice.leaves : 1;
}

static pw_php_value concat_before(pw_php *php, pw_php_value left, void *right) {
  return pw_php_concat(php, left, right);
}

static pw_php_value concat_after(pw_php *php, pw_php_value right, void *left) {
  return pw_php_concat(php, left, right);
}

/* An unknown stands in a rope as it is, whatever its types. */
static pw_php_value piece_of(pw_php *php, pw_php_value value) {
  bool is_ready = value->types == PW_TYPE_STRING || value->kind == PW_PAGE_UNKNOWN;
  return is_ready ? value : pw_php_to_string(php, value);
}

pw_php_value pw_php_concat(pw_php *php, pw_php_value left, pw_php_value right) {
  left = piece_of(php, left);
  right = piece_of(php, right);
  unsigned flags = left->flags | right->flags;
  /* Names of files, keys and callbacks stay choices among constants while they are few. */
  if ((flags & (PW_PAGE_VARIES | PW_PHP_SYMBOLIC | PW_PAGE_MARKUP)) == PW_PAGE_VARIES &&
      (uint64_t)leaves_of(left) * leaves_of(right) <= PW_PHP_MAX_ALTERNATIVES && !is_empty(left) &&
      !is_empty(right) && left->size + right->size <= SHORT_STRING * 2)
    return left->kind == PW_PAGE_CHOICE ? pw_php_map_choice(php, left, concat_before, (void *)right)
                                        : pw_php_map_choice(php, right, concat_after, (void *)left);
  pw_php_value joined = pw_php_extend(php, left, right);
  if (joined->size >= MAX_STRING) return pw_php_any_of(php, joined, PW_TYPE_STRING);
  if (joined != left && joined != right && !(flags & (PW_PAGE_VARIES | PW_PAGE_MARKUP)) &&
      joined->size <= SHORT_STRING)
    ((pw_page_node *)joined)->hash = flatten(php, joined)->hash;
  return joined;
}

pw_php_value pw_php_slice(pw_php *php, pw_php_value string, size_t start, size_t size) {
  if (!size) return pw_php_empty_string;
  if (string->types != PW_TYPE_STRING) string = pw_php_to_string(php, string);
  while (string->kind == PW_PAGE_CONCAT && size != string->size) {
    size_t middle = string->concat.left->size;
    php->world->effort++;
    if (start + size <= middle) {
      string = string->concat.left;
    } else if (start >= middle) {
      string = string->concat.right;
      start -= middle;
    } else {
      pw_php_value left = pw_php_slice(php, string->concat.left, start, middle - start);
      return pw_php_concat(php, left,
                           pw_php_slice(php, string->concat.right, 0, start + size - middle));
    }
  }
  if (size == string->size) return string;
  pw_page_node *node = new_text(php, string->text.bytes + start, size, string);
  node->text.offset += (uint32_t)start;
  return node;
}

pw_page_node *pw_php_group(pw_php *php, pw_page_kind kind, pw_php_value body,
                           uint32_t first_local) {
  pw_page_node *node = pw_php_new_node(php, kind, PW_TYPE_STRING, PW_PHP_NODE_SIZE(group));
  node->flags = body->flags | PW_PAGE_VARIES | PW_PHP_SYMBOLIC | PW_PAGE_PLURAL;
  node->newest = PW_MIN(body->newest, first_local - 1);
  node->size = kind == PW_PAGE_SCOPE ? body->size : 0;
  node->hash = kind == PW_PAGE_SCOPE ? body->hash ^ 1 : pw_hash_mix(body->hash, kind);
  node->always_exits = kind == PW_PAGE_SCOPE && body->always_exits;
  node->prints_otherwise = pw_php_prints_and_goes_on(body);
  node->group.body = body;
  node->group.first_local = first_local;
  node->group.end_local = node->id;
  return node;
}

pw_php_value pw_php_repeat(pw_php *php, pw_php_value body) {
  body = pw_php_to_string(php, body);
  return is_empty(body) ? body : pw_php_group(php, PW_PAGE_REPEAT, body, 1);
}

pw_php_value pw_php_common_start(pw_php_value a, pw_php_value b) {
  while (a != b) {
    uint32_t depth_a = depth_of(a), depth_b = depth_of(b);
    if (!depth_a && !depth_b) return NULL;
    if (depth_a >= depth_b) a = a->concat.left;
    if (depth_b >= depth_a) b = b->concat.left;
  }
  return a;
}

pw_php_value pw_php_suffix(pw_php *php, pw_php_value string, pw_php_value start) {
  if (is_empty(start)) return string;
  size_t base = php->scratch.count;
  for (uint32_t depth = depth_of(start); depth_of(string) > depth; string = string->concat.left)
    PW_PUSH(php->scratch, string->concat.right);
  pw_php_spend(php, (php->scratch.count - base) / 4);
  pw_php_value suffix = string == start ? pw_php_empty_string : NULL;
  while (suffix && php->scratch.count > base)
    suffix = pw_php_extend(php, suffix, PW_POP(php->scratch));
  php->scratch.count = base;
  return suffix;
}

typedef struct mapping {
  pw_php_mapper *change;
  void *context;
  pw_map done;
} mapping;

static pw_php_value map_node(pw_php *php, pw_php_value string, mapping *map, unsigned depth);

static pw_php_value map_children(pw_php *php, pw_php_value string, mapping *map, unsigned depth) {
  if (string->kind == PW_PAGE_CONCAT) {
    pw_php_value left = map_node(php, string->concat.left, map, depth);
    pw_php_value right = map_node(php, string->concat.right, map, depth);
    if (left == string->concat.left && right == string->concat.right) return string;
    return pw_php_concat(php, left, right);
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
  if (string->kind == PW_PAGE_PRINT) return body;
  return pw_php_group(php, string->kind, pw_php_to_string(php, body), string->group.first_local);
}

static pw_php_value map_node(pw_php *php, pw_php_value string, mapping *map, unsigned depth) {
  if (string->kind == PW_PAGE_EXIT || is_empty(string)) return string;
  php->world->effort++;
  if (string->kind == PW_PAGE_REFERENCE || depth > MAX_MAPPED_DEPTH)
    return map->change(php, pw_php_any_of(php, string, PW_TYPE_STRING), map->context);
  if (string->kind == PW_PAGE_TEXT || string->kind == PW_PAGE_UNKNOWN)
    return map->change(php, string, map->context);
  if (depth < 3) return map_children(php, string, map, depth + 1);
  const uint64_t *done = pw_map_find(&map->done, (uintptr_t)string);
  if (done) return (pw_php_value)(uintptr_t)*done;
  pw_php_value mapped = map_children(php, string, map, depth + 1);
  *pw_map_at(&map->done, (uintptr_t)string) = (uintptr_t)mapped;
  return mapped;
}

pw_php_value pw_php_map_string(pw_php *php, pw_php_value string, pw_php_mapper *change,
                               void *context) {
  mapping map = {change, context, {0}};
  pw_php_value mapped = map_node(php, piece_of(php, string), &map, 0);
  pw_map_free(&map.done);
  return pw_php_to_string(php, mapped);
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
  known->size = 0, known->fuel = 100, known->at_end = at_end;
  take_edge(string, known);
}

pw_php_text pw_php_known_edge(pw_php *php, pw_php_value string, bool at_end) {
  edge known;
  find_edge(piece_of(php, string), at_end, &known);
  char *bytes = new_bytes(php, known.size);
  for (size_t i = 0; i < known.size; i++) bytes[at_end ? known.size - 1 - i : i] = known.bytes[i];
  return (pw_php_text){bytes, (uint32_t)known.size};
}

bool pw_php_may_be(pw_php *php, pw_php_value string, pw_php_text text) {
  if (string->kind == PW_PAGE_UNKNOWN)
    return !pw_php_is(string, PW_TYPE_INT) || pw_php_numeric(php, text);
  if (string->kind == PW_PAGE_CONCAT && is_empty(string->concat.left))
    return pw_php_may_be(php, string->concat.right, text);
  if (pw_php_is_split(string))
    return pw_php_may_be(php, string->choice.then, text) ||
           pw_php_may_be(php, string->choice.otherwise, text);
  string = piece_of(php, string);
  if (string->size > text.size) return false;
  if (pw_php_is_text(string))
    return string->size == text.size &&
           !memcmp(flatten(php, string)->text.bytes, text.bytes, text.size);
  pw_php_clue clue;
  pw_php_find_clue(string, &clue);
  return pw_php_clue_fits(&clue, text);
}

static void add_pattern(pw_php_value string, char *pattern, size_t *size, unsigned depth) {
  if (string->kind == PW_PAGE_CONCAT && depth < 32 && *size < MAX_PATTERN) {
    add_pattern(string->concat.left, pattern, size, depth + 1);
    add_pattern(string->concat.right, pattern, size, depth + 1);
  } else if (string->kind == PW_PAGE_SCOPE) {
    add_pattern(string->group.body, pattern, size, depth + 1);
  } else if (string->kind == PW_PAGE_TEXT && *size + string->size < MAX_PATTERN) {
    memcpy(pattern + *size, string->text.bytes, string->size);
    *size += string->size;
  } else if (*size < MAX_PATTERN && (!*size || pattern[*size - 1] != '*')) {
    pattern[(*size)++] = '*';
  }
}

const char *pw_php_pattern(pw_php *php, pw_php_value value) {
  char pattern[MAX_PATTERN + 1];
  size_t size = 0;
  pattern[0] = '\0';
  add_pattern(value, pattern, &size, 0);
  return memcpy(new_bytes(php, size), pattern, size);
}
