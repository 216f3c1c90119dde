#include "report/text/brief.h"

#include <string.h>

enum {
  LONGEST_UNIT = 16, /* elements in a unit that is looked for */
  SHORTEST_RUN = 12, /* elements that repeats must cover to be worth naming */
  MOST_PIECES = 5,
  WIDTH = 72 /* characters that a brief aims to stay within */
};

/* `repeats` times the `size` elements from `start`. */
typedef struct piece {
  size_t start, size, repeats;
} piece;

typedef struct sequence {
  const json_t *values;
  size_t count;
  bool is_text;
} sequence;

static bool same_elements(const sequence *all, size_t a, size_t b) {
  const json_t *first = json_array_get(all->values, a), *second = json_array_get(all->values, b);
  return first == second || json_equal(first, second);
}

/* The longest run that starts here; it has no repeats if there is none worth naming. */
static piece run_at(const sequence *all, size_t start) {
  piece best = {start, 0, 0};
  size_t covered = SHORTEST_RUN - 1;
  for (size_t size = 1; size <= LONGEST_UNIT; size++) {
    if (best.size && size % best.size == 0 && 2 * size <= covered) continue;
    size_t end = start + size;
    while (end < all->count && same_elements(all, end, end - size)) end++;
    size_t repeats = (end - start) / size;
    if (repeats < 3 || repeats * size <= covered) continue;
    best = (piece){start, size, repeats};
    covered = repeats * size;
  }
  return best;
}

/* Splits the whole sequence into runs and short stretches between them. 0 if it has no such form.
 */
static size_t split(const sequence *all, piece pieces[MOST_PIECES]) {
  size_t count = 0;
  for (size_t at = 0; at < all->count;) {
    piece next = run_at(all, at);
    if (!next.repeats && count && pieces[count - 1].repeats == 1) {
      if (++pieces[count - 1].size > WIDTH) return 0;
      at++;
      continue;
    }
    if (count == MOST_PIECES) return 0;
    if (!next.repeats) next = (piece){at, 1, 1};
    pieces[count++] = next;
    at += next.size * next.repeats;
  }
  return count;
}

/* Adds elements until there are no more or they have taken `width` characters. Returns how many. */
static size_t add_elements(const sequence *all, size_t start, size_t count, size_t width,
                           pw_text *brief) {
  size_t added = 0;
  for (size_t limit = brief->size + width; added < count && brief->size < limit; added++) {
    const json_t *value = json_array_get(all->values, start + added);
    if (added && !all->is_text) pw_text_add(brief, ", ");
    if (all->is_text)
      pw_text_escape(brief, (unsigned char)json_integer_value(value), '"');
    else
      pw_json_write_number(value, brief);
  }
  return added;
}

static bool add_pattern(const sequence *all, pw_text *brief) {
  piece pieces[MOST_PIECES];
  size_t count = split(all, pieces);
  pw_text pattern = {0};
  for (size_t i = 0; i < count; i++) {
    pw_text_format(&pattern, "%s%c", i ? " + " : "", all->is_text ? '"' : '[');
    add_elements(all, pieces[i].start, pieces[i].size, WIDTH, &pattern);
    pw_text_add(&pattern, all->is_text ? "\"" : "]");
    if (pieces[i].repeats > 1) pw_text_format(&pattern, " * %zu", pieces[i].repeats);
  }
  bool fits = count && pattern.size <= WIDTH;
  if (fits) pw_text_add(brief, pattern.bytes);
  pw_text_free(&pattern);
  return fits;
}

static void add_ends(const sequence *all, pw_text *brief) {
  size_t tail = PW_MIN(all->count, all->is_text ? 6U : 2U), rest = all->count - tail;
  pw_text_add(brief, all->is_text ? "\"" : "[");
  size_t head = add_elements(all, 0, rest, WIDTH / 2, brief);
  if (head < rest) pw_text_add(brief, all->is_text ? "\" ... \"" : ", ...");
  if (head && !all->is_text) pw_text_add(brief, ", ");
  add_elements(all, rest, tail, WIDTH, brief);
  pw_text_add(brief, all->is_text ? "\"" : "]");
}

void pw_report_brief(const json_t *values, bool is_text, pw_text *brief) {
  sequence all = {values, json_array_size(values), is_text};
  if (!json_is_array(values))
    pw_json_write_number(values, brief);
  else if (!add_pattern(&all, brief))
    add_ends(&all, brief);
}
