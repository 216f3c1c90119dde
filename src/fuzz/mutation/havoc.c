#include "fuzz/mutation/havoc.h"

#include "base/tunables.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* An edit is a place, and a piece that is put there. */
typedef struct edit {
  pw_havoc *havoc;
  pw_text *bytes, *piece;
  size_t count, most; /* in elements */
  size_t at;          /* in bytes */
} edit;

void pw_havoc_resize(pw_text *bytes, size_t size) {
  static const char zeroes[256];
  while (bytes->size < size)
    pw_text_append(bytes, zeroes, PW_MIN(sizeof zeroes, size - bytes->size));
  bytes->size = size;
  if (bytes->bytes) bytes->bytes[size] = '\0';
}

void pw_havoc_replace(pw_text *bytes, size_t at, size_t removed, pw_span inserted) {
  size_t tail = bytes->size - at - removed, size = at + inserted.size + tail;
  if (size > bytes->size) pw_havoc_resize(bytes, size);
  if (tail) memmove(bytes->bytes + at + inserted.size, bytes->bytes + at + removed, tail);
  if (inserted.size) memcpy(bytes->bytes + at, inserted.bytes, inserted.size);
  pw_havoc_resize(bytes, size);
}

static size_t below(const edit *self, size_t bound) { return pw_havoc_below(self->havoc, bound); }

/* From 1 to `most`, with each order of magnitude about as likely as the next, and then less so. */
static size_t some(const edit *self, size_t most) {
  size_t limit = 2;
  while (limit < most && below(self, 8) < 5) limit *= 2;
  return 1 + below(self, PW_MAX(PW_MIN(limit, most), 1));
}

static size_t rest_of(const edit *self) { return self->bytes->size - self->at; }

/* ---- Pieces ---- */

static void add_number(const edit *self, uint64_t number, size_t size) {
  if (self->havoc->unit > 1)
    size = self->havoc->unit;
  else if (size > 1 && below(self, 2))
    number = __builtin_bswap64(number) >> (64 - 8 * size);
  pw_text_append(self->piece, &number, size);
}

static void make_byte(const edit *self) {
  enum { PRINTABLE = '~' - ' ' + 1 };
  uint64_t any = pw_random_next(&self->havoc->random);
  add_number(self, below(self, 2) ? any : ' ' + any % PRINTABLE, 1);
}

static void make_boundary(const edit *self) {
  size_t size = self->havoc->unit > 1 ? self->havoc->unit : (size_t)1 << below(self, 4);
  uint64_t numbers[] = {0,
                        below(self, 16),
                        UINT64_C(1) << (8 * size - 1),
                        UINT64_C(1) << below(self, 8 * size),
                        rest_of(self),
                        self->count};
  add_number(self, numbers[below(self, PW_COUNT(numbers))] + below(self, 3) - 1, size);
}

static void make_token(const edit *self) {
  const pw_tokens *tokens = &self->havoc->tokens;
  if (!tokens->count) {
    make_byte(self);
    return;
  }
  pw_token token = tokens->items[below(self, tokens->count)];
  if (!token.is_number) {
    pw_text_append(self->piece, token.bytes, token.size);
    return;
  }
  uint64_t number = 0;
  memcpy(&number, token.bytes, token.size);
  size_t size = token.size, variant = below(self, 16);
  if (variant < 2) number += 2 * variant - 1;
  if (variant == 2 && size < sizeof number) size *= 2;
  if (variant == 3 && self->havoc->unit == 1)
    pw_text_format(self->piece, "%" PRIu64, number);
  else if (variant == 4 && self->havoc->unit == 1 && size > 1)
    pw_text_format(self->piece, "%" PRIx64, number);
  else
    add_number(self, number, size);
}

static void add_slice(const edit *self, pw_span from) {
  size_t unit = self->havoc->unit, count = from.size / unit;
  if (!count) {
    make_byte(self);
    return;
  }
  size_t taken = some(self, count);
  pw_text_append(self->piece, from.bytes + below(self, count - taken + 1) * unit, taken * unit);
}

static pw_span pick_donor(const edit *self) {
  const pw_havoc *havoc = self->havoc;
  return havoc->donors.count ? havoc->donors.items[below(self, havoc->donors.count)]
                             : pw_span_of(self->bytes);
}

static void make_own_slice(const edit *self) { add_slice(self, pw_span_of(self->bytes)); }
static void make_donor_slice(const edit *self) { add_slice(self, pick_donor(self)); }

/* What a donor was kept for is as a rule at its end, where the parser had got to. */
static void make_donor_tail(const edit *self) {
  pw_span donor = pick_donor(self);
  size_t unit = self->havoc->unit,
         skipped = below(self, 4) ? below(self, donor.size / unit + 1) * unit : 0;
  pw_text_append(self->piece, donor.bytes + skipped, donor.size - skipped);
}

/* Repeats what lies at the place, or a token. */
static void make_run(const edit *self) {
  size_t unit = self->havoc->unit;
  if (rest_of(self) && below(self, 2))
    pw_text_append(self->piece, self->bytes->bytes + self->at,
                   some(self, rest_of(self) / unit) * unit);
  else
    make_token(self);
  size_t period = self->piece->size, room = self->most * unit / period;
  size_t size = period * (below(self, 8) ? some(self, room) : 1 + below(self, room + 1));
  pw_havoc_resize(self->piece, size);
  for (size_t i = period; i < size; i++) self->piece->bytes[i] = self->piece->bytes[i - period];
}

static void make_decimal(const edit *self) {
  uint64_t number =
      below(self, 2) ? below(self, 100) : (UINT64_C(1) << below(self, 64)) - below(self, 2);
  pw_text_format(self->piece, "%" PRIu64, number);
}

/* ---- Edits ---- */

/* Only whole elements are removed and inserted. */
static void put(const edit *self, size_t removed) {
  size_t unit = self->havoc->unit;
  removed = (removed + unit - 1) / unit * unit;
  if (unit > 1) pw_havoc_resize(self->piece, (self->piece->size + unit - 1) / unit * unit);
  pw_havoc_replace(self->bytes, self->at, PW_MIN(removed, rest_of(self)), pw_span_of(self->piece));
  self->havoc->focus = self->at + self->piece->size;
}

static void insert(edit *self) { put(self, 0); }
static void overwrite(edit *self) { put(self, self->piece->size); }
static void cut_tail(edit *self) { put(self, rest_of(self)); }

static void replace_some(edit *self) {
  put(self, some(self, rest_of(self) / self->havoc->unit) * self->havoc->unit);
}

static bool is_in_word(const edit *self, size_t at) {
  return at < self->bytes->size && isalnum((unsigned char)self->bytes->bytes[at]);
}

/* Replaces the word at the place, if there is one, and sets the piece apart from other words. */
static void replace_word(edit *self) {
  if (self->havoc->unit > 1) {
    overwrite(self);
    return;
  }
  size_t end = self->at;
  if (below(self, 2)) {
    while (is_in_word(self, end)) end++;
    while (self->at && is_in_word(self, self->at - 1)) self->at--;
  }
  static const pw_span space = {(const uint8_t *)" ", 1};
  if (self->at && is_in_word(self, self->at - 1)) pw_havoc_replace(self->piece, 0, 0, space);
  if (is_in_word(self, end)) pw_text_add(self->piece, " ");
  put(self, end - self->at);
}

static void flip_bit(edit *self) {
  if (!rest_of(self)) return;
  uint8_t *element = (uint8_t *)self->bytes->bytes + self->at;
  element[below(self, self->havoc->unit)] ^= (uint8_t)(1U << below(self, 8));
}

static void add_small(edit *self) {
  size_t unit = self->havoc->unit, size = unit > 1         ? unit
                                          : below(self, 2) ? 1
                                                           : 2U << below(self, 2);
  if (size > rest_of(self)) return;
  bool is_swapped = unit == 1 && below(self, 2);
  unsigned spare = 64 - 8 * (unsigned)size;
  uint64_t number = 0, change = some(self, 32);
  memcpy(&number, self->bytes->bytes + self->at, size);
  if (is_swapped) number = __builtin_bswap64(number) >> spare;
  number = below(self, 2) ? number + change : number - change;
  if (is_swapped) number = __builtin_bswap64(number << spare);
  memcpy(self->bytes->bytes + self->at, &number, size);
}

static void move_slice(edit *self) {
  size_t unit = self->havoc->unit, size = some(self, rest_of(self) / unit) * unit;
  if (!rest_of(self)) return;
  pw_text_append(self->piece, self->bytes->bytes + self->at, size);
  pw_havoc_replace(self->bytes, self->at, size, (pw_span){0});
  self->at = below(self, self->bytes->size / unit + 1) * unit;
  insert(self);
}

/* Each row is as likely as the next. */
static const struct {
  void (*make)(const edit *self); /* NULL for no piece */
  void (*place)(edit *self);
} edits[] = {{NULL, replace_some},
             {NULL, replace_some},
             {NULL, replace_some},
             {NULL, flip_bit},
             {NULL, flip_bit},
             {NULL, add_small},
             {NULL, move_slice},
             {make_byte, overwrite},
             {make_byte, overwrite},
             {make_byte, insert},
             {make_boundary, overwrite},
             {make_decimal, replace_word},
             {make_token, insert},
             {make_token, insert},
             {make_token, insert},
             {make_token, overwrite},
             {make_token, overwrite},
             {make_token, replace_some},
             {make_token, replace_word},
             {make_own_slice, insert},
             {make_own_slice, insert},
             {make_own_slice, overwrite},
             {make_run, insert},
             {make_run, insert},
             {make_donor_slice, insert},
             {make_donor_slice, insert},
             {make_donor_slice, overwrite},
             {make_donor_slice, replace_some},
             {make_donor_tail, cut_tail},
             {make_donor_tail, cut_tail},
             {make_donor_tail, insert},
             {make_donor_tail, replace_word},
             {make_token, replace_word}};

static size_t pick_place(const edit *self) {
  size_t percent = below(self, 100), size = self->bytes->size;
  if (percent < PW_TUNED(havoc_end_percent))
    return size - below(self, PW_MIN(self->count, 1) + 1) * self->havoc->unit;
  if (percent >= 100 - PW_TUNED(havoc_focus_percent) && self->havoc->focus <= size)
    return self->havoc->focus;
  return below(self, self->count + 1) * self->havoc->unit;
}

void pw_havoc_edit(pw_havoc *havoc, pw_text *bytes, size_t most) {
  edit self = {havoc, bytes, &havoc->piece, bytes->size / havoc->unit, most / havoc->unit, 0};
  self.at = pick_place(&self);
  havoc->piece.size = 0;
  size_t row = below(&self, PW_COUNT(edits));
  if (edits[row].make) edits[row].make(&self);
  edits[row].place(&self);
  if (bytes->size > most) pw_havoc_resize(bytes, most);
}

void pw_havoc_free(pw_havoc *havoc) {
  PW_RELEASE(havoc->tokens);
  PW_RELEASE(havoc->donors);
  pw_text_free(&havoc->piece);
}
