#include "lang/beam/mutation/text.h"

#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/beam/input/member.h"
#include "lang/beam/mutation/numbers.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

#include <ctype.h>
#include <string.h>

enum { HAVOC_GROWTH = 48, LONGEST_PERIOD = 8, MOST_FIXED_BYTES = 1 << 16 };

static void add_character(pw_text *text, uint32_t code) {
  char bytes[PW_UTF8_LONGEST];
  pw_text_append(text, bytes, pw_utf8_encode(code, bytes));
}

static bool append(pw_beam_stock *stock, pw_beam_value value, pw_text *text) {
  if (pw_beam_is_atom(value)) {
    size_t size;
    const char *name = pw_beam_atoms_text(stock->atoms, value, &size);
    pw_text_append(text, name, size);
    return true;
  }
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_BITS) && pw_beam_bits_is_concrete(value)) {
    size_t size = (size_t)pw_beam_as_bits(value)->size / 8;
    if (size) pw_text_append(text, pw_beam_bits_bytes(&stock->heap, value), size);
    return true;
  }
  for (; pw_beam_is_cons(value); value = pw_beam_as_cons(value)->tail) {
    pw_beam_value head = pw_beam_as_cons(value)->head;
    if (!pw_beam_is_small(head) || !pw_utf8_is_scalar((uint64_t)pw_beam_small_number(head)))
      return false;
    add_character(text, (uint32_t)pw_beam_small_number(head));
  }
  return value == PW_BEAM_NIL;
}

bool pw_beam_text_load(pw_beam_stock *stock, pw_beam_value value, pw_text *text) {
  pw_text_clear(text);
  pw_text_add(text, "");
  return append(stock, value, text);
}

/* ---- Edits ---- */

/* A place between two characters, and often one of the ends. */
static size_t pick_place(pw_beam_stock *stock) {
  const pw_text *text = &stock->text;
  if (pw_beam_one_in(stock, 4)) return pw_beam_one_in(stock, 3) ? 0 : text->size;
  size_t at = pw_beam_below(stock, text->size + 1);
  while (at < text->size && pw_utf8_is_continuation((unsigned char)text->bytes[at])) at++;
  return at;
}

static size_t character_size(const pw_text *text, size_t at) {
  uint32_t code;
  size_t size = at < text->size ? pw_utf8_decode(text->bytes + at, text->size - at, &code) : 0;
  return size ? size : at < text->size;
}

/* Puts havoc's piece before a character, or in its place. */
static void put_piece(pw_beam_stock *stock) {
  size_t at = pick_place(stock);
  size_t removed = pw_beam_one_in(stock, 3) ? character_size(&stock->text, at) : 0;
  pw_havoc_replace(&stock->text, at, removed, pw_span_of(&stock->havoc->piece));
}

/* Characters of each length in UTF-8, that change length with case, that are spaces or digits
 * beyond ASCII, or that join their neighbours. */
static void put_rare_character(pw_beam_stock *stock) {
  static const uint32_t codes[] = {
      0,      '\t',   '\n',   '\r',   0x7f,   0x80,   0x85,    0xa0,    0xdf,    0xe9,   0xff,
      0x130,  0x1c5,  0x301,  0x3a3,  0x5d0,  0x660,  0x1100,  0x200d,  0x2028,  0x20ac, 0x3000,
      0x4e2d, 0xac00, 0xfb01, 0xfeff, 0xfffd, 0xffff, 0x1f1e6, 0x1f600, 0x10ffff};
  add_character(&stock->havoc->piece, codes[pw_beam_below(stock, PW_COUNT(codes))]);
  put_piece(stock);
}

static void put_plain_character(pw_beam_stock *stock) {
  static const char usual[] = "aaAz0019  ,.:;/-+_=%&\"'\\<>[]{}()#@*?\n";
  pw_text_append(&stock->havoc->piece, &usual[pw_beam_below(stock, sizeof usual - 1)], 1);
  put_piece(stock);
}

/* The length stays, as a field of fixed width needs. */
static void change_character(pw_beam_stock *stock) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  if (!stock->text.size) return;
  char *byte = &stock->text.bytes[pw_beam_below(stock, stock->text.size)];
  int step = (int)pw_beam_some(stock, 16) * (pw_beam_one_in(stock, 2) ? 1 : -1);
  *byte = (char)(pw_beam_one_in(stock, 2) ? *byte + step
                                          : alphabet[pw_beam_below(stock, sizeof alphabet - 1)]);
}

static void put_known_text(pw_beam_stock *stock) {
  static const pw_beam_kind kinds[] = {PW_BEAM_KIND_BITS, PW_BEAM_KIND_BITS, PW_BEAM_KIND_CONS,
                                       PW_BEAM_KIND_ATOM};
  pw_beam_value known = pw_beam_stock_pick(stock, kinds[pw_beam_below(stock, PW_COUNT(kinds))]);
  if (known) append(stock, known, &stock->havoc->piece);
  put_piece(stock);
}

static bool is_digit_at(const pw_text *text, size_t at) {
  return at < text->size && isdigit((unsigned char)text->bytes[at]);
}

/* Replaces the next numeral, if there is one. Half of the time it keeps its width, as a date's. */
static void put_numeral(pw_beam_stock *stock) {
  enum { EXACT_DIGITS = 15, ROOM = 128 };
  pw_text *text = &stock->text;
  size_t place = pick_place(stock), start = place;
  while (start < text->size && !is_digit_at(text, start)) start++;
  if (start == text->size) start = place;
  while (start && is_digit_at(text, start - 1)) start--;
  size_t end = start;
  int64_t present = 0;
  for (; is_digit_at(text, end); end++)
    if (end - start < EXACT_DIGITS) present = 10 * present + text->bytes[end] - '0';
  pw_beam_number_view view;
  mpz_srcptr drawn =
      pw_beam_number_read(pw_beam_draw_integer(stock, NULL, pw_beam_small(present)), &view);
  char digits[ROOM];
  gmp_snprintf(digits, sizeof digits, "%0*Zd",
               pw_beam_one_in(stock, 2) ? (int)PW_MIN(end - start, ROOM / 2) : 0, drawn);
  pw_havoc_replace(text, start, end - start, (pw_span){(const uint8_t *)digits, strlen(digits)});
}

static void change_case(pw_beam_stock *stock) {
  pw_text *text = &stock->text;
  size_t at = pick_place(stock), end = at + pw_beam_some(stock, text->size - at);
  for (; at < PW_MIN(end, text->size); at++)
    if (isalpha((unsigned char)text->bytes[at])) text->bytes[at] ^= 'a' - 'A';
}

void pw_beam_text_resize(pw_beam_stock *stock, size_t size) {
  pw_text *text = &stock->text, *piece = &stock->havoc->piece;
  if (size <= text->size) {
    size_t at = pw_beam_one_in(stock, 2) ? size : pw_beam_below(stock, size + 1);
    pw_havoc_replace(text, at, text->size - size, (pw_span){0});
    return;
  }
  size_t at = pick_place(stock),
         period = pw_beam_one_in(stock, 2) ? 1 : pw_beam_some(stock, LONGEST_PERIOD);
  if (at == text->size && at) at -= PW_MIN(period, at);
  period = PW_MIN(period, text->size - at);
  bool is_own = period && !pw_beam_one_in(stock, 4);
  piece->size = 0;
  pw_havoc_resize(piece, size - text->size);
  for (size_t i = 0; i < piece->size; i++)
    piece->bytes[piece->size - 1 - i] =
        (char)(is_own ? text->bytes[at + period - 1 - i % period] : 'a');
  pw_havoc_replace(text, at, 0, pw_span_of(piece));
}

static void stretch(pw_beam_stock *stock) {
  pw_beam_text_resize(stock, pw_beam_draw_length(stock));
}

static void lengthen(pw_beam_stock *stock) {
  pw_beam_text_resize(stock, stock->text.size + pw_beam_some(stock, 32));
}

static void cut_end(pw_beam_stock *stock) { pw_havoc_resize(&stock->text, pick_place(stock)); }

void pw_beam_text_edit(pw_beam_stock *stock) {
  /* Each row is as likely as the next. */
  static void (*const edits[])(pw_beam_stock *) = {put_rare_character,
                                                   put_rare_character,
                                                   put_plain_character,
                                                   put_plain_character,
                                                   put_plain_character,
                                                   put_known_text,
                                                   put_known_text,
                                                   put_known_text,
                                                   put_numeral,
                                                   put_numeral,
                                                   change_case,
                                                   stretch,
                                                   lengthen,
                                                   cut_end,
                                                   change_character,
                                                   change_character,
                                                   change_character,
                                                   change_character,
                                                   change_character};
  pw_havoc *havoc = stock->havoc;
  havoc->unit = 1;
  havoc->piece.size = 0;
  if (pw_beam_below(stock, 100) < PW_TUNED(beam_havoc_percent))
    pw_havoc_edit(havoc, &stock->text,
                  stock->text.size + pw_beam_some(stock, HAVOC_GROWTH) + HAVOC_GROWTH / 4);
  else
    edits[pw_beam_below(stock, PW_COUNT(edits))](stock);
}

/* ---- Back to a value ---- */

void pw_beam_text_repair(pw_text *text) {
  uint32_t code;
  for (size_t at = 0; at < text->size; at += character_size(text, at))
    if (!pw_utf8_decode(text->bytes + at, text->size - at, &code)) text->bytes[at] &= 0x7f;
}

/* Now and then a bitstring that may have odd bits gets some. */
static pw_beam_value store_bits(pw_beam_stock *stock, const pw_beam_shape *shape) {
  enum { ODD = 16 };
  pw_text *text = &stock->text;
  uint64_t base = shape->bits.base, unit = shape->bits.unit, size = 8 * (uint64_t)text->size;
  if (shape->example) return shape->example;
  if (base > 8 * (uint64_t)MOST_FIXED_BYTES) return PW_BEAM_NO_VALUE;
  if (shape->bits.is_text) pw_beam_text_repair(text);
  if (unit % 8 && text->size && pw_beam_one_in(stock, ODD)) size -= pw_beam_below(stock, 8);
  size = base + (unit && size > base ? (size - base + unit - 1) / unit * unit : 0);
  pw_havoc_resize(text, (size + 7) / 8);
  if (size % 8) text->bytes[size / 8] = (char)(text->bytes[size / 8] & 0xff00 >> size % 8);
  return pw_beam_new_bits(&stock->heap, text->bytes, size);
}

/* A byte that is no part of a character stands for itself. A list of bytes gets UTF-8. */
static pw_beam_value store_list(pw_beam_stock *stock, const pw_beam_shape *shape) {
  const pw_text *text = &stock->text;
  pw_beam_list_builder list = {0};
  for (size_t at = 0, size; at < text->size; at += PW_MAX(size, 1)) {
    uint32_t code;
    size = pw_utf8_decode(text->bytes + at, text->size - at, &code);
    if (size > 1 && !pw_beam_type_admits_ground(shape->list.head, pw_beam_small(code)))
      code = (unsigned char)text->bytes[at], size = 1;
    pw_beam_list_add(&stock->heap, &list, pw_beam_small(code));
  }
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}

/* Atoms are never freed, so only so many are made up. */
static pw_beam_value store_atom(pw_beam_stock *stock, const pw_beam_shape *shape) {
  pw_text *text = &stock->text;
  if (shape->atom || shape->example) return PW_BEAM_NO_VALUE;
  pw_havoc_resize(text, PW_MIN(text->size, PW_BEAM_MAX_ATOM_CHARACTERS));
  pw_beam_text_repair(text);
  pw_beam_value known = pw_beam_atoms_find(stock->atoms, pw_text_string(text), text->size);
  if (!known && stock->names++ >= PW_TUNED(beam_most_made_atoms)) return PW_BEAM_NO_VALUE;
  return pw_beam_atoms_intern(stock->atoms, pw_text_string(text), text->size);
}

pw_beam_value pw_beam_text_store(pw_beam_stock *stock, const pw_beam_shape *shape) {
  if (shape->kind == PW_BEAM_KIND_BITS) return store_bits(stock, shape);
  if (shape->kind == PW_BEAM_KIND_CONS) return store_list(stock, shape);
  return shape->kind == PW_BEAM_KIND_ATOM ? store_atom(stock, shape) : PW_BEAM_NO_VALUE;
}
