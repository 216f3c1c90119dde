/* The known bytes of a string, in order, as a pattern. */
#include "lang/php/run/node.h"

enum { ANY = -1, MAX_NODES = 64 };

static void add(pw_php_clue *clue, int16_t item) {
  if (item == ANY && clue->size && clue->pattern[clue->size - 1] == ANY) return;
  if (clue->size + 1 >= PW_COUNT(clue->pattern) && item != ANY) {
    add(clue, ANY);
    return;
  }
  clue->pattern[clue->size++] = item;
  clue->known += item != ANY;
}

static void add_node(pw_php_value string, pw_php_clue *clue, unsigned *fuel);

/* Keeps what the alternatives start and end with. */
static void add_choice(pw_php_value choice, pw_php_clue *clue, unsigned *fuel) {
  pw_php_clue a = {0}, b = {0};
  add_node(choice->choice.then, &a, fuel);
  if (a.known) add_node(choice->choice.otherwise, &b, fuel);
  uint32_t shortest = PW_MIN(a.size, b.size), start = 0, end = 0;
  while (start < shortest && a.pattern[start] == b.pattern[start]) start++;
  while (start + end < shortest && a.pattern[a.size - 1 - end] == b.pattern[b.size - 1 - end])
    end++;
  for (uint32_t i = 0; i < start; i++) add(clue, a.pattern[i]);
  add(clue, ANY);
  for (uint32_t i = a.size - end; i < a.size; i++) add(clue, a.pattern[i]);
}

static void add_node(pw_php_value string, pw_php_clue *clue, unsigned *fuel) {
  if (string->kind == PW_PAGE_TEXT) {
    for (uint32_t i = 0; i < PW_MIN(string->size, PW_COUNT(clue->pattern)); i++)
      add(clue, (unsigned char)string->text.bytes[i]);
    return;
  }
  pw_page_kind kind = *fuel ? string->kind : PW_PAGE_UNKNOWN;
  *fuel -= *fuel > 0;
  switch (kind) {
  case PW_PAGE_CONCAT:
    add_node(string->concat.left, clue, fuel);
    add_node(string->concat.right, clue, fuel);
    break;
  case PW_PAGE_CHOICE: add_choice(string, clue, fuel); break;
  case PW_PAGE_SCOPE: add_node(string->group.body, clue, fuel); break;
  case PW_PAGE_PRINT: add_node(string->print.body, clue, fuel); break;
  default: add(clue, ANY);
  }
}

void pw_php_find_clue(pw_php_value string, pw_php_clue *clue) {
  unsigned fuel = MAX_NODES;
  clue->known = clue->size = 0;
  add_node(string, clue, &fuel);
}

bool pw_php_clue_fits(const pw_php_clue *clue, pw_php_text text) {
  if (text.size < clue->known) return false;
  uint32_t item = 0, retry_item = 0, retry_at = 0;
  for (uint32_t at = 0; at < text.size;) {
    if (item < clue->size && clue->pattern[item] == ANY) {
      retry_item = ++item;
      retry_at = at;
      if (item == clue->size) return true;
    } else if (item < clue->size && clue->pattern[item] == (unsigned char)text.bytes[at]) {
      item++, at++;
    } else if (retry_item) {
      item = retry_item;
      at = ++retry_at;
    } else {
      return false;
    }
  }
  return item + (item < clue->size && clue->pattern[item] == ANY) == clue->size;
}
