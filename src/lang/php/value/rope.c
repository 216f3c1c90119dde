#include "lang/php/value/rope.h"

#include "lang/php/machine/region.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <string.h>

enum { MAX_PATTERN = 200 };

pw_page_node *pw_php_new_text(pw_php *php, const char *bytes, size_t size, pw_php_value source) {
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

char *pw_php_new_bytes(pw_php *php, size_t size) {
  pw_php_spend(php, size / 128);
  char *bytes = pw_php_region_take(&php->memory.values, size + 1);
  bytes[size] = '\0';
  return bytes;
}

pw_php_value pw_php_rewritten(pw_php *php, pw_php_value source, const char *bytes, size_t size) {
  if (!size) return pw_php_empty_string;
  if (size > PW_PHP_MAX_STRING)
    return pw_php_any_of(php, source ? source : pw_php_null, PW_TYPE_STRING);
  if (source && source->kind != PW_PAGE_TEXT) source = NULL;
  return pw_php_new_text(php, memcpy(pw_php_new_bytes(php, size), bytes, size), size, source);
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

pw_php_value pw_php_flatten(pw_php *php, pw_php_value string) {
  assert(pw_php_is_text(string));
  if (string->kind == PW_PAGE_TEXT) return string;
  if (string->concat.flat) return string->concat.flat;
  char *bytes = pw_php_new_bytes(php, string->size);
  copy_bytes(string, bytes);
  pw_php_value flat = pw_php_new_text(php, bytes, string->size, NULL);
  if ((const char *)string >= php->memory.frozen) ((pw_page_node *)string)->concat.flat = flat;
  return flat;
}

uint64_t pw_php_text_hash(pw_php *php, pw_php_value string) {
  string = pw_php_flatten(php, string);
  return string->flags & PW_PAGE_MARKUP ? pw_hash_bytes(string->text.bytes, string->size)
                                        : string->hash;
}

static uint32_t depth_of(pw_php_value string) {
  return string->kind == PW_PAGE_CONCAT ? string->concat.depth : 0;
}

pw_php_value pw_php_pair(pw_php *php, pw_php_value left, pw_php_value right) {
  assert(left->kind <= PW_PAGE_EXIT && right->kind <= PW_PAGE_EXIT);
  pw_page_node *node =
      pw_php_new_node(php, PW_PAGE_CONCAT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(concat));
  uint64_t size = (uint64_t)left->size + right->size;
  node->flags = left->flags | right->flags;
  if (node->flags & PW_PAGE_VARIES || size > PW_PHP_MAX_STRING)
    node->flags |= PW_PAGE_VARIES | PW_PHP_SYMBOLIC;
  node->newest = PW_MAX(left->newest, right->newest);
  node->size = (uint32_t)PW_MIN(size, PW_PHP_MAX_STRING);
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

pw_php_value pw_php_extend(pw_php *php, pw_php_value left, pw_php_value right) {
  if (pw_php_is_empty_text(right) && left->types == PW_TYPE_STRING) return left;
  if (pw_php_is_empty_text(left) && right->types == PW_TYPE_STRING) return right;
  return pw_php_pair(php, left, right);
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
  if (pw_php_is_empty_text(start)) return string;
  size_t base = php->memory.scratch.count;
  for (uint32_t depth = depth_of(start); depth_of(string) > depth; string = string->concat.left)
    PW_PUSH(php->memory.scratch, string->concat.right);
  pw_php_spend(php, (php->memory.scratch.count - base) / 4);
  pw_php_value suffix = string == start ? pw_php_empty_string : NULL;
  while (suffix && php->memory.scratch.count > base)
    suffix = pw_php_extend(php, suffix, PW_POP(php->memory.scratch));
  php->memory.scratch.count = base;
  return suffix;
}

static void add_description(pw_php_value string, char *pattern, size_t *size, unsigned depth) {
  if (string->kind == PW_PAGE_CONCAT && depth < 32 && *size < MAX_PATTERN) {
    add_description(string->concat.left, pattern, size, depth + 1);
    add_description(string->concat.right, pattern, size, depth + 1);
  } else if (string->kind == PW_PAGE_SCOPE) {
    add_description(string->group.body, pattern, size, depth + 1);
  } else if (string->kind == PW_PAGE_TEXT && *size + string->size < MAX_PATTERN) {
    memcpy(pattern + *size, string->text.bytes, string->size);
    *size += string->size;
  } else if (*size < MAX_PATTERN && (!*size || pattern[*size - 1] != '*')) {
    pattern[(*size)++] = '*';
  }
}

const char *pw_php_describe(pw_php *php, pw_php_value value) {
  char pattern[MAX_PATTERN + 1];
  size_t size = 0;
  pattern[0] = '\0';
  add_description(value, pattern, &size, 0);
  return memcpy(pw_php_new_bytes(php, size), pattern, size);
}
