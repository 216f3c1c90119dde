#include "output/match/subject.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_INTEGER = 20, LONGEST_FLOAT = 26 };

static const pw_match_offsets *occurrences_of(pw_match_subject *page, const char *bytes,
                                              size_t size) {
  uint64_t *number = pw_map_at(&page->numbers, pw_hash_mix((uintptr_t)bytes, size));
  if (!*number) *number = pw_names_intern(&page->texts, bytes, size) + (uint64_t)1;
  if (*number > page->occurrences.count) {
    pw_match_offsets found = {0};
    const char *end = page->bytes + page->size;
    for (const char *at = page->bytes; (at = memmem(at, (size_t)(end - at), bytes, size)); at++)
      PW_PUSH(found, (uint32_t)(at - page->bytes));
    PW_PUSH(page->occurrences, found);
  }
  return &page->occurrences.items[*number - 1];
}

static uint32_t find_text(pw_match_subject *page, const char *bytes, size_t size, uint32_t from) {
  const pw_match_offsets *found = occurrences_of(page, bytes, size);
  size_t low = 0, high = found->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (found->items[middle] < from)
      low = middle + 1;
    else
      high = middle;
  }
  return low < found->count ? found->items[low] : PW_MATCH_NONE;
}

uint32_t pw_match_find(pw_match_subject *page, const pw_match_instruction *reader, uint32_t from) {
  if (reader->op == PW_MATCH_TEXT)
    return find_text(page, reader->node->text.bytes, reader->node->size, from);
  while (from < page->size && !pw_match_read(page, reader, from, 0)) from++;
  return from < page->size ? from : PW_MATCH_NONE;
}

uint32_t pw_match_find_markup(pw_match_subject *page, uint32_t from) {
  uint32_t open = find_text(page, "<", 1, from), close = find_text(page, ">", 1, from);
  return PW_MIN(PW_MIN(open, close), page->size);
}

/* Every number that PHP prints ends in a digit, but for INF and NAN. */
static uint32_t read_number(const char *at, uint32_t left, uint32_t shorter, bool is_float) {
  uint32_t size = left && *at == '-';
  if (is_float && left >= size + 3 && (!memcmp(at + size, "INF", 3) || !memcmp(at, "NAN", 3)))
    return size + 3 > shorter ? size + 3 : 0;
  if (size == left || !isdigit((unsigned char)at[size])) return 0;
  left = PW_MIN(left, (uint32_t)(is_float ? LONGEST_FLOAT : LONGEST_INTEGER));
  for (; size < left; size++) {
    bool is_digit = isdigit((unsigned char)at[size]);
    if (is_digit && size >= shorter) return size + 1;
    if (!is_digit && !(is_float && at[size] && strchr(".E+-", at[size]))) break;
  }
  return 0;
}

static uint32_t read_text(const char *at, uint32_t left, const char *bytes, uint32_t size) {
  return size <= left && *at == *bytes && memcmp(at, bytes, size) == 0 ? size : 0;
}

uint32_t pw_match_read(const pw_match_subject *page, const pw_match_instruction *reader,
                       uint32_t at, uint32_t shorter) {
  const char *bytes = page->bytes + at;
  uint32_t left = page->size - at;
  if (reader->op == PW_MATCH_INTEGER || reader->op == PW_MATCH_FLOAT)
    return read_number(bytes, left, shorter, reader->op == PW_MATCH_FLOAT);
  if (shorter) return 0;
  if (reader->op == PW_MATCH_ONE) return read_text(bytes, left, "1", 1);
  if (reader->op == PW_MATCH_ARRAY) return read_text(bytes, left, "Array", strlen("Array"));
  return read_text(bytes, left, reader->node->text.bytes, reader->node->size);
}

void pw_match_subject_free(pw_match_subject *page) {
  for (size_t i = 0; i < page->occurrences.count; i++) PW_RELEASE(page->occurrences.items[i]);
  PW_RELEASE(page->occurrences);
  pw_names_free(&page->texts);
  pw_map_free(&page->numbers);
}
