#include "lang/php/value/value.h"

#include "base/tunables.h"
#include "lang/php/machine/region.h"

#include <assert.h>
#include <string.h>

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

void pw_php_fill_int(pw_page_node *node, int64_t integer) {
  node->kind = PW_PAGE_INTEGER;
  node->types = PW_TYPE_INT;
  node->hash = pw_hash_mix(PW_PAGE_INTEGER, (uint64_t)integer);
  node->integer = integer;
}

pw_php_value pw_php_int(pw_php *php, int64_t integer) {
  if ((uint64_t)integer < PW_COUNT(php->memory.small_integers))
    return php->memory.small_integers[integer];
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

/* Markup hashes with its source, so that a memo never prints one literal for another. */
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
  assert(kind >= PW_PAGE_OBJECT && pointer);
  unsigned types = kind == PW_PAGE_ALIAS ? PW_TYPE_ALIAS : PW_TYPE_OBJECT;
  pw_page_node *node = pw_php_new_node(php, kind, types, PW_PHP_NODE_SIZE(pointer));
  node->flags = PW_PAGE_OBJECTS;
  node->hash = pw_php_key(pointer, kind);
  node->pointer = pointer;
  return node;
}

void pw_php_make_small_integers(pw_php *php) {
  for (size_t i = 0; i < PW_COUNT(php->memory.small_integers); i++) {
    pw_page_node *integer = pw_arena_new(&php->memory.arena, 1, PW_PHP_NODE_SIZE(integer));
    pw_php_fill_int(integer, (int64_t)i);
    php->memory.small_integers[i] = integer;
  }
}

pw_page_node *pw_php_copy_node(pw_php *php, pw_php_value value) {
  size_t size = value->kind == PW_PAGE_UNKNOWN  ? PW_PHP_NODE_SIZE(unknown)
                : value->kind == PW_PAGE_CONCAT ? PW_PHP_NODE_SIZE(concat)
                : value->kind == PW_PAGE_CHOICE ? PW_PHP_NODE_SIZE(choice)
                : value->kind == PW_PAGE_ARRAY  ? PW_PHP_NODE_SIZE(pointer)
                                                : PW_PHP_NODE_SIZE(group);
  pw_page_node *copy = memcpy(pw_php_region_take(&php->memory.values, size), value, size);
  copy->id = php->world->clock.next_id++;
  return copy;
}

static uint32_t weight(pw_php_value value, bool is_among_strings) {
  if (value->kind != PW_PAGE_CHOICE) return 1;
  if (is_among_strings || value->types != PW_TYPE_STRING) return value->choice.leaves;
  return PW_MIN(value->choice.leaves, PW_TUNED(php_strings_weight));
}

pw_php_value pw_php_choice_node(pw_php *php, pw_php_condition condition, pw_php_value then,
                                pw_php_value otherwise) {
  assert(condition && then && otherwise);
  pw_php_note_symbolic(php);
  unsigned types = then->types | otherwise->types;
  pw_page_node *node = pw_php_new_node(php, PW_PAGE_CHOICE, types, PW_PHP_NODE_SIZE(choice));
  bool is_string = types == PW_TYPE_STRING;
  node->flags = then->flags | otherwise->flags | PW_PAGE_VARIES;
  if (condition == pw_php_maybe) node->flags |= PW_PAGE_PLURAL;
  node->newest = PW_MAX(condition->newest, PW_MAX(then->newest, otherwise->newest));
  node->size = PW_MIN(then->size, otherwise->size);
  node->hash =
      pw_hash_mix(then->hash + (condition->newest ? 0 : condition->id) + 7, ~otherwise->hash);
  if (node->flags & PW_PAGE_EXITS) {
    node->always_exits = then->always_exits && otherwise->always_exits;
    node->prints_otherwise =
        pw_php_prints_and_goes_on(then) || pw_php_prints_and_goes_on(otherwise);
  }
  node->choice.condition = condition;
  node->choice.then = then;
  node->choice.otherwise = otherwise;
  node->choice.leaves = PW_MIN(weight(then, is_string) + weight(otherwise, is_string), 1U << 30);
  return node;
}
