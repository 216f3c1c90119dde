#include "lang/beam/bits/valid_text.h"

#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"

enum { LONGEST_TAIL = 3 };

typedef struct text {
  uint32_t group;
  pw_term size;
} text;

/* The condition that the text has a byte at this index, and that it is in the range. */
static pw_term has_byte(pw_beam *beam, text input, int64_t index, int low, int high) {
  if (index < 0) return PW_FALSE;
  pw_terms *terms = beam->terms;
  pw_term exists =
      pw_term_binary(terms, PW_OP_SIGNED_LESS, pw_beam_integer_constant(terms, index), input.size);
  pw_beam_value byte =
      pw_beam_number_from_term(beam, pw_term_variable(terms, 8, input.group, (uint32_t)index));
  return pw_term_binary(terms, PW_OP_AND, exists, pw_beam_number_within(beam, byte, low, high));
}

/* The condition that the byte at this index, or the end of the text there, may follow the three
 * bytes before it. */
static pw_term fits_previous(pw_beam *beam, text input, int64_t index) {
  static const int least_lead[LONGEST_TAIL] = {0xC0, 0xE0, 0xF0};
  /* Overlong forms, surrogates, and what lies past the last character. */
  static const struct {
    int first_lead, last_lead, low, high;
  } banned[] = {{0xC0, 0xC1, 0x80, 0xBF}, {0xE0, 0xE0, 0x80, 0x9F}, {0xED, 0xED, 0xA0, 0xBF},
                {0xF0, 0xF0, 0x80, 0x8F}, {0xF4, 0xF4, 0x90, 0xBF}, {0xF5, 0xFF, 0x80, 0xBF}};
  pw_terms *terms = beam->terms;
  pw_term needs_continuation = PW_FALSE;
  for (int back = 1; back <= LONGEST_TAIL; back++)
    needs_continuation =
        pw_term_binary(terms, PW_OP_OR, needs_continuation,
                       has_byte(beam, input, index - back, least_lead[back - 1], 0xFF));
  pw_term is_wrong = pw_term_binary(terms, PW_OP_XOR, needs_continuation,
                                    has_byte(beam, input, index, 0x80, 0xBF));
  for (size_t i = 0; i < PW_COUNT(banned); i++) {
    pw_term lead = has_byte(beam, input, index - 1, banned[i].first_lead, banned[i].last_lead);
    pw_term next = has_byte(beam, input, index, banned[i].low, banned[i].high);
    is_wrong =
        pw_term_binary(terms, PW_OP_OR, is_wrong, pw_term_binary(terms, PW_OP_AND, lead, next));
  }
  return pw_term_not(terms, is_wrong);
}

pw_term pw_beam_valid_text_condition(pw_beam *beam, const pw_beam_store *store, pw_term size) {
  pw_terms *terms = beam->terms;
  text input = {store->group, size};
  int64_t from = (int64_t)store->checked / 8, end = (int64_t)store->reach + LONGEST_TAIL;
  if (from >= store->reach) return PW_TRUE;
  pw_beam_charge(beam, (uint64_t)(end - from));
  pw_term all = PW_TRUE;
  for (int64_t index = from; index < end; index++)
    all = pw_term_binary(terms, PW_OP_AND, all, fits_previous(beam, input, index));
  /* No character starts in the bytes beyond, or it would need bytes further still. */
  for (int64_t index = store->reach; index < end; index++)
    all = pw_term_binary(terms, PW_OP_AND, all,
                         pw_term_not(terms, has_byte(beam, input, index, 0xC0, 0xFF)));
  return all;
}

void pw_beam_valid_text_assume(pw_beam *beam, const pw_beam_store *store) {
  pw_beam_assume(beam, pw_beam_valid_text_condition(beam, store, store->text_size));
}

void pw_beam_valid_text_note(pw_beam *beam, const pw_beam_bits *bits, unsigned size) {
  if (bits->offset != bits->store->checked) return;
  bits->store->checked += size;
  if (!size && bits->extra) pw_beam_stop(beam, PW_END_INFEASIBLE, "text that is not UTF-8");
}
