#include "lang/php/value/wildcard.h"

#include "base/tunables.h"
#include "lang/php/value/rope.h"

enum { ANY = -1 };

static void add(pw_php_wildcard *wildcard, int16_t item) {
  if (item == ANY && wildcard->size && wildcard->pattern[wildcard->size - 1] == ANY) return;
  if (wildcard->size + 1 >= PW_COUNT(wildcard->pattern) && item != ANY) {
    add(wildcard, ANY);
    return;
  }
  wildcard->pattern[wildcard->size++] = item;
  wildcard->known += item != ANY;
}

/* Bytes that do not fit become one wildcard, for which the last item is kept. */
static void add_text(pw_php_value text, pw_php_wildcard *wildcard) {
  uint32_t most = PW_COUNT(wildcard->pattern) - 1, at = wildcard->size;
  uint32_t size = PW_MIN(text->size, most - PW_MIN(at, most));
  const unsigned char *bytes = (const unsigned char *)text->text.bytes;
  for (uint32_t i = 0; i < size; i++) wildcard->pattern[at + i] = bytes[i];
  wildcard->size += size;
  wildcard->known += size;
  if (size < text->size) add(wildcard, ANY);
}

static void add_node(pw_php_value string, pw_php_wildcard *wildcard, unsigned *fuel);

/* Keeps what the alternatives start and end with. */
static void add_choice(pw_php_value choice, pw_php_wildcard *wildcard, unsigned *fuel) {
  pw_php_wildcard a, b;
  a.known = a.size = b.known = b.size = 0;
  add_node(choice->choice.then, &a, fuel);
  if (a.known) add_node(choice->choice.otherwise, &b, fuel);
  uint32_t shortest = PW_MIN(a.size, b.size), start = 0, end = 0;
  while (start < shortest && a.pattern[start] == b.pattern[start]) start++;
  while (start + end < shortest && a.pattern[a.size - 1 - end] == b.pattern[b.size - 1 - end])
    end++;
  for (uint32_t i = 0; i < start; i++) add(wildcard, a.pattern[i]);
  add(wildcard, ANY);
  for (uint32_t i = a.size - end; i < a.size; i++) add(wildcard, a.pattern[i]);
}

static void add_node(pw_php_value string, pw_php_wildcard *wildcard, unsigned *fuel) {
  if (string->kind == PW_PAGE_TEXT) {
    add_text(string, wildcard);
    return;
  }
  pw_page_kind kind = *fuel ? string->kind : PW_PAGE_UNKNOWN;
  *fuel -= *fuel > 0;
  switch (kind) {
  case PW_PAGE_CONCAT:
    add_node(string->concat.left, wildcard, fuel);
    add_node(string->concat.right, wildcard, fuel);
    break;
  case PW_PAGE_CHOICE: add_choice(string, wildcard, fuel); break;
  case PW_PAGE_SCOPE: add_node(string->group.body, wildcard, fuel); break;
  case PW_PAGE_PRINT: add_node(string->print.body, wildcard, fuel); break;
  default: add(wildcard, ANY);
  }
}

void pw_php_wildcard_of(pw_php_value string, pw_php_wildcard *wildcard) {
  unsigned fuel = PW_TUNED(php_wildcard_nodes);
  wildcard->known = wildcard->size = 0;
  add_node(string, wildcard, &fuel);
}

pw_php_value pw_php_wildcard_text(pw_php *php, const pw_php_wildcard *wildcard) {
  char bytes[PW_COUNT(wildcard->pattern)];
  for (uint32_t i = 0; i < wildcard->size; i++)
    bytes[i] = (char)(wildcard->pattern[i] == ANY ? '*' : wildcard->pattern[i]);
  return pw_php_string(php, bytes, wildcard->size);
}

void pw_php_wildcard_from_text(pw_php_text text, pw_php_wildcard *wildcard) {
  wildcard->known = wildcard->size = 0;
  for (uint32_t i = 0; i < text.size; i++)
    add(wildcard, (int16_t)(text.bytes[i] == '*' ? ANY : (unsigned char)text.bytes[i]));
}

bool pw_php_wildcard_matches(const pw_php_wildcard *wildcard, pw_php_text text) {
  if (text.size < wildcard->known) return false;
  uint32_t item = 0, retry_item = 0, retry_at = 0;
  for (uint32_t at = 0; at < text.size;) {
    if (item < wildcard->size && wildcard->pattern[item] == ANY) {
      retry_item = ++item;
      retry_at = at;
      if (item == wildcard->size) return true;
    } else if (item < wildcard->size && wildcard->pattern[item] == (unsigned char)text.bytes[at]) {
      item++, at++;
    } else if (retry_item) {
      item = retry_item;
      at = ++retry_at;
    } else {
      return false;
    }
  }
  return item + (item < wildcard->size && wildcard->pattern[item] == ANY) == wildcard->size;
}
