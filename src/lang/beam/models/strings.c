/* Models of string functions, for ASCII text. Other text goes to the library's own tables. */
#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/models/families.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/list.h"

#include <string.h>

enum { LAST_ASCII = 127, CASE_DISTANCE = 'a' - 'A' };

/* ---- Upper and lower case ---- */

/* `first` is the first letter of the case that is changed. */
static pw_beam_value change_letter(pw_beam *beam, pw_beam_value code, char first) {
  pw_term changes = pw_beam_number_within(beam, code, first, first + 'z' - 'a');
  int64_t shift = first == 'a' ? -CASE_DISTANCE : CASE_DISTANCE;
  pw_beam_value changed = pw_beam_number_add(beam, code, pw_beam_small(shift));
  pw_term term = pw_beam_number_term(beam, code);
  if (!pw_beam_is_packed(beam->terms, term))
    return pw_beam_number_from_term(
        beam, pw_term_if(beam->terms, changes, pw_beam_number_term(beam, changed), term));
  return pw_beam_number_from_term(beam, pw_term_if(beam->terms, changes,
                                                   pw_beam_number_low_bits(beam, changed, 8),
                                                   pw_beam_number_low_bits(beam, code, 8)));
}

/* PW_BEAM_NO_VALUE unless the text is flat and has no character above `last`. `from` names the case
 * that is changed in the first character, and in the others. */
static pw_beam_value change_case(pw_beam_scanner scanner, const char from[2], int64_t last) {
  pw_beam *beam = scanner.beam;
  pw_beam_list_builder list = {0};
  pw_beam_writer writer = {.beam = beam};
  for (uint32_t count = 1;; count++, pw_beam_scanner_advance(&scanner)) {
    beam->iteration = count;
    pw_beam_value code = pw_beam_scanner_peek(&scanner);
    bool fits = code && pw_beam_decision_branch(scanner.decision,
                                                pw_beam_number_within(beam, code, 0, last));
    beam->iteration = 0;
    if (!fits) break;
    code = change_letter(beam, code, from[count > 1]);
    if (scanner.list)
      pw_beam_list_add(beam->heap, &list, code);
    else
      pw_beam_writer_byte(&writer, code);
  }
  if (!pw_beam_scanner_is_over(&scanner)) {
    pw_beam_deprioritize(beam);
    return PW_BEAM_NO_VALUE;
  }
  return scanner.list ? pw_beam_list_finish(&list, PW_BEAM_NIL) : pw_beam_writer_finish(&writer);
}

pw_beam_value pw_beam_model_erlang_case(pw_beam *beam, pw_beam_value *arguments, void *from) {
  pw_beam_value text = arguments[0];
  if (!pw_beam_model_applies(beam, text)) return PW_BEAM_NO_VALUE;
  return change_case((pw_beam_is_binary(beam, text) ? pw_beam_scanner_of_binary
                                                    : pw_beam_scanner_of_list)(beam, text),
                     from, LAST_ASCII);
}

pw_beam_value pw_beam_model_elixir_case(pw_beam *beam, pw_beam_value *arguments, void *from) {
  pw_beam_value mode = pw_beam_peek(arguments[1]);
  bool is_bytewise = mode == PW_BEAM_ATOM(beam, "ascii");
  if (!pw_beam_model_applies(beam, arguments[0]) ||
      !(is_bytewise || mode == PW_BEAM_ATOM(beam, "default")) ||
      !pw_beam_is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  return change_case(pw_beam_scanner_of_binary(beam, arguments[0]), from,
                     is_bytewise ? UINT8_MAX : LAST_ASCII);
}

/* ---- Trimming, which has a clause for each run of up to three bytes of white space ---- */

typedef enum byte_class { SPACE, VISIBLE, WIDE } byte_class;

/* What the first or last byte is. Having none counts as VISIBLE. */
static byte_class classify_end(pw_beam *beam, const pw_beam_bits *bits, bool is_last) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_bits_has_within(decision, bits, 8)) return VISIBLE;
  pw_beam_charge(beam, 1);
  pw_beam_value byte = pw_beam_bits_byte(beam, bits, is_last ? (uint64_t)bits->size / 8 - 1 : 0);
  if (!pw_beam_decision_branch(decision, pw_beam_number_within(beam, byte, 0, LAST_ASCII)))
    return WIDE;
  pw_term is_space =
      pw_term_binary(beam->terms, PW_OP_OR, pw_beam_number_within(beam, byte, '\t', '\r'),
                     pw_beam_number_within(beam, byte, ' ', ' '));
  return pw_beam_decision_branch(decision, is_space) ? SPACE : VISIBLE;
}

/* `ends` has < for the start and > for the end. */
pw_beam_value pw_beam_model_trim(pw_beam *beam, pw_beam_value *arguments, void *ends) {
  if (!pw_beam_model_applies(beam, arguments[0]) || !pw_beam_is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  byte_class found = VISIBLE;
  while (strchr(ends, '<') && (found = classify_end(beam, &bits, false)) == SPACE)
    bits = pw_beam_bits_after(&bits, 8);
  if (found != WIDE && strchr(ends, '>')) {
    pw_beam_bits_concretize_size(beam, &bits);
    while ((found = classify_end(beam, &bits, true)) == SPACE) bits.size -= 8;
  }
  arguments[0] = pw_beam_bits_value(beam, bits);
  if (found != WIDE) return arguments[0];
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}

/* ---- The next grapheme, which for two ASCII characters needs no tables ---- */

pw_beam_value pw_beam_model_next_grapheme(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  if (!beam->path->wants.uses_models || !pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(BITS)) ||
      !pw_beam_model_applies(beam, arguments[0]) || !pw_beam_is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_bits_has_within(decision, &bits, 8)) return PW_BEAM_NO_VALUE;
  pw_beam_value first = pw_beam_bits_byte(beam, &bits, 0);
  pw_term is_plain =
      pw_term_binary(beam->terms, PW_OP_AND, pw_beam_number_within(beam, first, 0, LAST_ASCII),
                     pw_term_not(beam->terms, pw_beam_number_within(beam, first, '\r', '\r')));
  if (pw_beam_decision_branch(decision, is_plain) &&
      (!pw_beam_bits_has_within(decision, &bits, 16) ||
       pw_beam_decision_branch(
           decision,
           pw_beam_number_within(beam, pw_beam_bits_byte(beam, &bits, 1), 0, LAST_ASCII))))
    return pw_beam_new_cons(beam->heap, first,
                            pw_beam_bits_value(beam, pw_beam_bits_after(&bits, 8)));
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}
