#include "lang/beam/models/models.h"

#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/code/module.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/number.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/ops/segment_numbers.h"
#include "lang/beam/scheduler/conclude.h"
#include "lang/beam/value/map.h"

#include <string.h>

enum { LAST_ASCII = 127, CASE_DISTANCE = 'a' - 'A', DEEPEST_OUTPUT = 64 };

static bool is_symbolic(const pw_beam *beam, pw_beam_value text) {
  return beam->path->wants.uses_models && !pw_beam_is_ground(text);
}

static bool is_binary(pw_beam *beam, pw_beam_value value) {
  return pw_beam_is(beam, value, PW_BEAM_KINDS(BITS)) &&
         !(pw_beam_bits_expect(beam, value).size & 7);
}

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
    beam->milestone = count;
    pw_beam_value code = pw_beam_scanner_peek(&scanner);
    bool fits = code && pw_beam_decision_branch(scanner.decision,
                                                pw_beam_number_within(beam, code, 0, last));
    beam->milestone = 0;
    if (!fits) break;
    code = change_letter(beam, code, from[count > 1]);
    if (scanner.list)
      pw_beam_list_add(beam, &list, code);
    else
      pw_beam_writer_byte(&writer, code);
  }
  if (!pw_beam_scanner_is_over(&scanner)) {
    pw_beam_deprioritize(beam);
    return PW_BEAM_NO_VALUE;
  }
  return scanner.list ? pw_beam_list_finish(&list, PW_BEAM_NIL) : pw_beam_writer_finish(&writer);
}

static pw_beam_value erlang_case(pw_beam *beam, pw_beam_value *arguments, void *from) {
  pw_beam_value text = arguments[0];
  if (!is_symbolic(beam, text)) return PW_BEAM_NO_VALUE;
  return change_case(
      (is_binary(beam, text) ? pw_beam_scanner_of_binary : pw_beam_scanner_of_list)(beam, text),
      from, LAST_ASCII);
}

static pw_beam_value elixir_case(pw_beam *beam, pw_beam_value *arguments, void *from) {
  pw_beam_value mode = pw_beam_peek(arguments[1]);
  bool is_bytewise = mode == PW_BEAM_ATOM(beam, "ascii");
  if (!is_symbolic(beam, arguments[0]) || !(is_bytewise || mode == PW_BEAM_ATOM(beam, "default")) ||
      !is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  return change_case(pw_beam_scanner_of_binary(beam, arguments[0]), from,
                     is_bytewise ? UINT8_MAX : LAST_ASCII);
}

/* ---- Trimming, which has a clause for each run of up to three bytes of white space ---- */

typedef enum edge { SPACE, VISIBLE, WIDE } edge;

/* What the first or last byte is. Having none counts as VISIBLE. */
static edge classify_edge(pw_beam *beam, const pw_beam_bits *bits, bool is_last) {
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
static pw_beam_value trim(pw_beam *beam, pw_beam_value *arguments, void *ends) {
  if (!is_symbolic(beam, arguments[0]) || !is_binary(beam, arguments[0])) return PW_BEAM_NO_VALUE;
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  edge found = VISIBLE;
  while (strchr(ends, '<') && (found = classify_edge(beam, &bits, false)) == SPACE)
    bits = pw_beam_bits_after(&bits, 8);
  if (found != WIDE && strchr(ends, '>')) {
    pw_beam_bits_concretize_size(beam, &bits);
    while ((found = classify_edge(beam, &bits, true)) == SPACE) bits.size -= 8;
  }
  arguments[0] = pw_beam_bits_value(beam, bits);
  if (found != WIDE) return arguments[0];
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}

/* ---- The next grapheme, which for two ASCII characters needs no tables ---- */

static pw_beam_value next_grapheme(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  if (!beam->path->wants.uses_models || !pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(BITS)) ||
      !is_symbolic(beam, arguments[0]) || !is_binary(beam, arguments[0]))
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

/* ---- Integer.parse/2, which has a clause for each digit ---- */

static pw_beam_value parse_integer(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  pw_beam_value base = pw_beam_peek(arguments[1]);
  if (!is_symbolic(beam, arguments[0]) || !pw_beam_is_small(base) ||
      pw_beam_small_number(base) < PW_BEAM_LEAST_BASE ||
      pw_beam_small_number(base) > PW_BEAM_MOST_BASE || !is_binary(beam, arguments[0]))
    return PW_BEAM_NO_VALUE;
  pw_beam_scanner scanner = pw_beam_scanner_of_binary(beam, arguments[0]);
  pw_beam_value integer = pw_beam_scanner_integer(&scanner, (unsigned)pw_beam_small_number(base));
  return integer ? PW_BEAM_TUPLE(beam->heap, integer, pw_beam_bits_value(beam, scanner.bits))
                 : PW_BEAM_ATOM(beam, "error");
}

/* ---- Float.round/2, which works on the bits ---- */

/* Scaling errs by far less than the margin, so away from a tie the nearest whole number is the
 * right one, and dividing it gives the nearest float. Zero is left out: its sign varies by version.
 */
static pw_beam_value round_float(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  enum { MOST_PLACES = 15 };
  static const double LARGEST = 0x1p40, MARGIN = 0x1p-10;
  pw_beam_value places = pw_beam_peek(arguments[1]);
  if (!is_symbolic(beam, arguments[0]) || !pw_beam_is_small(places) ||
      pw_beam_small_number(places) < 1 || pw_beam_small_number(places) > MOST_PLACES ||
      !pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(FLOAT)))
    return PW_BEAM_NO_VALUE;
  double power = 1;
  for (int64_t i = 0; i < pw_beam_small_number(places); i++) power *= 10;
  pw_terms *terms = beam->terms;
  pw_term scale = pw_beam_float_constant(terms, power);
  pw_term scaled =
      pw_term_binary(terms, PW_OP_FLOAT_MULTIPLY,
                     pw_beam_number_term(beam, pw_beam_force(beam, arguments[0])), scale);
  pw_term whole = pw_term_unary(terms, PW_OP_FLOAT_ROUND, scaled);
  pw_term is_moderate =
      pw_term_binary(terms, PW_OP_OR, pw_beam_float_within(terms, scaled, 0.5, LARGEST),
                     pw_beam_float_within(terms, scaled, -LARGEST, -0.5));
  pw_term is_clear =
      pw_beam_float_within(terms, pw_term_binary(terms, PW_OP_FLOAT_SUBTRACT, scaled, whole),
                           MARGIN - 0.5, 0.5 - MARGIN);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, is_moderate) && pw_beam_decision_branch(decision, is_clear))
    return pw_beam_number_from_term(beam, pw_term_binary(terms, PW_OP_FLOAT_DIVIDE, whole, scale));
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}

/* ---- Regex, whose compiled form says nothing that the search can use ---- */

static pw_beam_value run_from_source(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  if (!is_symbolic(beam, arguments[1]) || !pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(MAP)))
    return PW_BEAM_NO_VALUE;
  pw_beam_value source = pw_beam_map_find(beam, arguments[0], PW_BEAM_ATOM(beam, "source"));
  pw_beam_value flags = pw_beam_map_find(beam, arguments[0], PW_BEAM_ATOM(beam, "opts"));
  if (source && flags && pw_beam_is(beam, flags, PW_BEAM_KINDS_LIST)) {
    size_t count = 0;
    const pw_beam_value *each = pw_beam_list_elements(beam, flags, &count);
    pw_beam_value call[] = {arguments[1], source,
                            pw_beam_new_list(beam->heap, each, count, arguments[2])};
    return pw_beam_tail_apply(
        beam, (pw_beam_mfa){PW_BEAM_ATOM(beam, "re"), PW_BEAM_ATOM(beam, "run"), 3}, call);
  }
  /* Elixir 1.14 keeps letters, and translates them if the expression is from another version. */
  pw_beam_value stale =
      pw_beam_map_update(beam, arguments[0], PW_BEAM_ATOM(beam, "re_version"), PW_BEAM_NIL);
  if (stale) arguments[0] = stale;
  return PW_BEAM_NO_VALUE;
}

/* ---- Output, which is discarded but must be valid text ---- */

/* One example of invalid text is left to fail as it does. Any other input must be valid from now
 * on, as it has been printed. */
static bool take_as_text(pw_beam *beam, const pw_beam_bits *input) {
  if (input->store->text_size) return true;
  pw_term is_invalid = pw_term_binary(
      beam->terms, PW_OP_AND, pw_beam_bits_at_least(beam, input, 8),
      pw_beam_number_within(beam, pw_beam_bits_byte(beam, input, 0), UINT8_MAX, UINT8_MAX));
  if (pw_beam_branch(beam, is_invalid)) return false;
  input->store->text_size = input->extra;
  return true;
}

/* Whether the view is a whole concatenation of binaries, of which nothing has been read. */
static bool is_unread(const pw_beam_bits *bits) {
  const pw_beam_store *store = bits->store;
  int64_t size = 0;
  for (size_t i = 0; i < store->part_count; i++) {
    if (store->parts[i].size & 7) return false;
    size += store->parts[i].size;
  }
  return store->part_count && !store->used && size == bits->size;
}

/* Character data that can be printed just if this can. */
static pw_beam_value without_inputs(pw_beam *beam, pw_beam_value data, unsigned depth) {
  data = pw_beam_peek(data);
  if (depth > DEEPEST_OUTPUT) return data;
  if (pw_beam_is_cons(data)) {
    pw_beam_value head = without_inputs(beam, pw_beam_as_cons(data)->head, depth + 1);
    return pw_beam_new_cons(beam->heap, head,
                            without_inputs(beam, pw_beam_as_cons(data)->tail, depth + 1));
  }
  if (!is_binary(beam, data)) return data;
  pw_beam_bits bits = *pw_beam_as_bits(pw_beam_force(beam, data));
  if (!bits.extra || bits.offset) return data;
  if (bits.store->is_input) return !bits.size && take_as_text(beam, &bits) ? PW_BEAM_NIL : data;
  if (!is_unread(&bits)) return data;
  pw_beam_list_builder parts = {0};
  for (size_t i = 0; i < bits.store->part_count; i++)
    pw_beam_list_add(
        beam, &parts,
        without_inputs(beam, pw_beam_bits_value(beam, bits.store->parts[i]), depth + 1));
  return pw_beam_list_finish(&parts, PW_BEAM_NIL);
}

/* Other devices may be processes that keep what they are given. */
static pw_beam_value put_characters(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  pw_beam_value device = pw_beam_peek(arguments[0]);
  if (is_symbolic(beam, arguments[1]) && pw_beam_discards_output(beam, device))
    arguments[1] = without_inputs(beam, arguments[1], 0);
  return PW_BEAM_NO_VALUE;
}

/* ---- Random numbers ---- */

/* The module rand seeds itself from the clock, which is the same on every path. */
static pw_beam_value seed_randomly(pw_beam *beam, pw_beam_value *arguments, void *data) {
  (void)data;
  if (pw_beam_is_atom(arguments[0])) pw_beam_rely_on(beam, PW_BEAM_ASSUME_RANDOM_NUMBERS);
  return PW_BEAM_NO_VALUE;
}

/* ---- Installing ---- */

static bool is_under_test(pw_beam_program *program, pw_beam_value name) {
  const pw_beam_module *module;
  for (size_t i = 0; (module = pw_beam_program_users_module(program, i)); i++)
    if (module->name == name) return true;
  return false;
}

void pw_beam_models_install(pw_beam_program *program) {
  static const struct {
    const char *module, *name;
    uint32_t arity;
    pw_beam_interceptor *run;
    const char *data;
  } shortcuts[] = {{"string", "lowercase", 1, erlang_case, "AA"},
                   {"string", "uppercase", 1, erlang_case, "aa"},
                   {"string", "casefold", 1, erlang_case, "AA"},
                   {"Elixir.String", "downcase", 2, elixir_case, "AA"},
                   {"Elixir.String", "upcase", 2, elixir_case, "aa"},
                   {"Elixir.String", "capitalize", 2, elixir_case, "aA"},
                   {"Elixir.String", "trim", 1, trim, "<>"},
                   {"Elixir.String", "trim_leading", 1, trim, "<"},
                   {"Elixir.String", "trim_trailing", 1, trim, ">"},
                   {"unicode_util", "gc", 1, next_grapheme, NULL},
                   {"Elixir.Float", "round", 2, round_float, NULL},
                   {"Elixir.Integer", "parse", 2, parse_integer, NULL},
                   {"Elixir.Regex", "safe_run", 3, run_from_source, NULL},
                   {"rand", "seed_s", 1, seed_randomly, NULL},
                   {"io", "put_chars", 2, put_characters, NULL}};
  pw_beam_atoms *atoms = pw_beam_program_atoms(program);
  for (size_t i = 0; i < PW_COUNT(shortcuts); i++) {
    pw_beam_mfa function = {
        pw_beam_atoms_intern(atoms, shortcuts[i].module, strlen(shortcuts[i].module)),
        pw_beam_atoms_intern(atoms, shortcuts[i].name, strlen(shortcuts[i].name)),
        shortcuts[i].arity};
    if (!is_under_test(program, function.module))
      pw_beam_program_intercept(program, function, shortcuts[i].run, (void *)shortcuts[i].data);
  }
}
