/* Atoms to and from text.
 *
 * Only an atom of the input can have a symbolic name. Other symbolic text is therefore tried
 * against each atom that the user's module names, and stands for all other atoms with one example.
 */
#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bits/compare.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/value/list.h"

enum { MOST_BYTES = PW_UTF8_LONGEST * PW_BEAM_MAX_ATOM_CHARACTERS };

static bool is_latin1(pw_beam *beam, pw_beam_value encoding) {
  if (pw_beam_compare_exact(beam, encoding, PW_BEAM_ATOM(beam, "utf8")) ||
      pw_beam_compare_exact(beam, encoding, PW_BEAM_ATOM(beam, "unicode")))
    return false;
  if (!pw_beam_compare_exact(beam, encoding, PW_BEAM_ATOM(beam, "latin1"))) pw_beam_badarg(beam);
  return true;
}

/* ---- To text ---- */

static pw_beam_value name_of(pw_beam *beam, pw_beam_value atom) {
  if (!pw_beam_is(beam, atom, PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  return pw_beam_lazy_atom_name(beam, atom);
}

/* The characters of a name. Symbolic ones fork, so each is read only when the program asks for it.
 */
static pw_beam_value characters(pw_beam *beam, pw_beam_value name, const void *unused) {
  pw_beam_bits rest = pw_beam_bits_normalize(*pw_beam_as_bits(name));
  pw_beam_list_builder list = {0};
  pw_beam_decision decision = pw_beam_decision_open(beam);
  for (unsigned size = 0; pw_beam_bits_has(beam, &rest, 8);) {
    pw_beam_decision_continue(decision);
    pw_beam_value code = pw_beam_segment_read_character(beam, &rest, PW_BEAM_FORMAT_UTF8, &size);
    if (!code && rest.store->is_input)
      pw_beam_stop(beam, PW_END_INFEASIBLE, "a name that is not UTF-8");
    if (!code) break;
    pw_beam_list_add(beam->heap, &list, code);
    rest = pw_beam_bits_after(&rest, size);
    if (rest.store->is_input)
      return pw_beam_list_finish(&list, pw_beam_lazy_defer(beam, PW_BEAM_KINDS_LIST, characters,
                                                           pw_beam_bits_value(beam, rest), unused));
  }
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}

static pw_beam_value bif_atom_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value name = name_of(beam, arguments[0]);
  if (!pw_beam_bits_is_concrete(name))
    return pw_beam_lazy_defer(beam, PW_BEAM_KINDS_LIST, characters, name, NULL);
  pw_beam_charge(beam, (uint64_t)pw_beam_as_bits(name)->size / 8);
  return characters(beam, name, NULL);
}

static pw_beam_value bif_atom_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  if (!is_latin1(beam, arguments[1])) return name_of(beam, arguments[0]);
  pw_beam_writer writer = {.beam = beam};
  pw_beam_value list = bif_atom_to_list(beam, arguments), code = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &list, &code)) {
    if (!pw_beam_branch(beam, pw_beam_number_within(beam, code, 0, UINT8_MAX)))
      pw_beam_badarg(beam);
    pw_beam_writer_byte(&writer, code);
  }
  return pw_beam_writer_finish(&writer);
}

/* ---- From text ---- */

static _Noreturn void too_long(pw_beam *beam, bool must_exist) {
  if (must_exist) pw_beam_badarg(beam);
  pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
}

static pw_beam_value find_nearby(pw_beam_decision decision, pw_beam_value text) {
  pw_beam *beam = decision.beam;
  size_t count = 0;
  const pw_beam_value *atoms = pw_beam_nearby_atoms(beam, &count);
  pw_beam_charge(beam, count);
  for (size_t i = 0; i < count; i++) {
    pw_beam_decision_continue(decision);
    pw_term same = pw_beam_bits_equal(beam, text, pw_beam_lazy_atom_name(beam, atoms[i]));
    pw_beam_decision_close(decision);
    if (pw_beam_decision_branch(decision, same)) return atoms[i];
  }
  return PW_BEAM_NO_VALUE;
}

/* The one example that stands for all other texts is likely to be short, valid, and an atom
 * already, so it would miss the failures. This first forks a path each for text that is too long,
 * text that is not UTF-8, and a name that is unlikely to exist. */
static void branch_to_failures(pw_beam_decision decision, pw_beam_value text, bool must_exist) {
  pw_beam *beam = decision.beam;
  const pw_beam_bits *bits = pw_beam_as_bits(text);
  if (pw_beam_bits_has_within(decision, bits, 8 * (PW_BEAM_MAX_ATOM_CHARACTERS + 1))) {
    /* The example is shown as it is taken, so it is made of letters where it can be. */
    for (uint64_t i = 0; i <= PW_BEAM_MAX_ATOM_CHARACTERS; i++)
      pw_beam_prefer(beam, pw_beam_number_within(beam, pw_beam_bits_byte(beam, bits, i), 'a', 'a'));
    return;
  }
  if (!pw_beam_bits_has_within(decision, bits, 8) ||
      pw_beam_decision_branch(
          decision, pw_beam_number_within(beam, pw_beam_bits_byte(beam, bits, 0), 0xF8, 0xFF)))
    return;
  if (!must_exist || !pw_beam_bits_has_within(decision, bits, 16)) return;
  pw_beam_value rare = pw_beam_new_bits(beam->heap, "zq", 16);
  pw_beam_decision_branch(decision, pw_beam_bits_agree(beam, bits, pw_beam_as_bits(rare), 16));
}

/* The real VM has the atoms of all the modules that it starts with, and not only of those run. */
static bool exists_on_helper(pw_beam *beam, pw_beam_value text) {
  pw_beam_value arguments[] = {text, PW_BEAM_ATOM(beam, "utf8")}, outcome = PW_BEAM_NO_VALUE;
  pw_error error = {0};
  return beam->helper &&
         pw_beam_helper_apply(beam->helper, PW_BEAM_ATOM(beam, "erlang"),
                              PW_BEAM_ATOM(beam, "binary_to_existing_atom"),
                              pw_beam_new_list(beam->heap, arguments, 2, PW_BEAM_NIL), beam->heap,
                              &outcome, &error) &&
         pw_beam_as_tuple(outcome)->elements[0] == PW_BEAM_ATOM(beam, "ok");
}

/* The atoms that this path has made from text, as a digital search tree on their numbers. Adding
 * one copies the nodes above it, so an earlier root stays valid. */
typedef struct pw_beam_dynamic_atom {
  pw_beam_value atom;
  struct pw_beam_dynamic_atom *below[2];
} pw_beam_dynamic_atom;

static bool exists_here(pw_beam *beam, pw_beam_value atom) {
  if (!atom) return false;
  if (!pw_beam_atoms_is_dynamic(beam->atoms, atom)) return true;
  const pw_beam_dynamic_atom *node = beam->dynamic_atoms;
  for (uint64_t bits = atom >> 3; node && node->atom != atom; bits >>= 1)
    node = node->below[bits & 1];
  return node;
}

static pw_beam_value make_dynamic_atom(pw_beam *beam, const char *bytes, size_t size) {
  pw_beam_value atom = pw_beam_atoms_intern_dynamic(beam->atoms, bytes, size);
  if (exists_here(beam, atom)) return atom;
  pw_beam_dynamic_atom **link = &beam->dynamic_atoms;
  for (uint64_t bits = atom >> 3; *link; bits >>= 1) {
    *link = pw_arena_copy(beam->heap, *link, sizeof **link);
    link = &(*link)->below[bits & 1];
  }
  *link = pw_arena_copy(beam->heap, &(pw_beam_dynamic_atom){.atom = atom}, sizeof **link);
  return atom;
}

/* Raises the error for concrete text that cannot be an atom's name. The real VM reads characters
 * until one is invalid or there are too many. */
static _Noreturn void refuse(pw_beam *beam, pw_beam_bits rest, bool must_exist) {
  if (rest.size > 8 * MOST_BYTES) too_long(beam, must_exist);
  for (unsigned count = 0, size = 0; count <= PW_BEAM_MAX_ATOM_CHARACTERS; count++) {
    if (!pw_beam_segment_read_character(beam, &rest, PW_BEAM_FORMAT_UTF8, &size))
      pw_beam_badarg(beam);
    rest = pw_beam_bits_after(&rest, size);
  }
  too_long(beam, must_exist);
}

static pw_beam_value from_utf8(pw_beam *beam, pw_beam_value text, bool must_exist) {
  if (!pw_beam_bits_is_concrete(text)) {
    pw_beam_value named = pw_beam_lazy_atom_of_name(beam, text);
    if (named) return named;
    pw_beam_decision decision = pw_beam_decision_open(beam);
    pw_beam_value nearby = find_nearby(decision, text);
    if (nearby) return nearby;
    if (PW_TUNED(beam_probes_atoms)) branch_to_failures(decision, text, must_exist);
    text = pw_beam_sample_value(beam, text, "text made into an atom");
  }
  const char *bytes = (const char *)pw_beam_bits_bytes(beam->heap, text);
  size_t size = (size_t)pw_beam_as_bits(text)->size / 8;
  pw_beam_charge(beam, size / 8);
  if (!pw_beam_atoms_is_valid(bytes, size)) refuse(beam, *pw_beam_as_bits(text), must_exist);
  if (!must_exist) return make_dynamic_atom(beam, bytes, size);
  pw_beam_value atom = pw_beam_atoms_find(beam->atoms, bytes, size);
  if (exists_here(beam, atom)) return atom;
  if (!exists_on_helper(beam, text)) pw_beam_badarg(beam);
  return pw_beam_atoms_intern(beam->atoms, bytes, size);
}

static pw_beam_value from_list(pw_beam *beam, pw_beam_value list, bool must_exist) {
  pw_beam_writer writer = {.beam = beam};
  pw_beam_value code = PW_BEAM_NO_VALUE;
  for (unsigned count = 0;; count++) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    if (!pw_beam_list_next(beam, &list, &code)) break;
    if (count == PW_BEAM_MAX_ATOM_CHARACTERS) too_long(beam, must_exist);
    code = pw_beam_expect(beam, code, PW_BEAM_KINDS(INTEGER));
    pw_beam_decision_continue(decision);
    if (!pw_beam_segment_write_character(&writer, code, PW_BEAM_FORMAT_UTF8)) pw_beam_badarg(beam);
    pw_beam_decision_close(decision);
  }
  pw_beam_list_expect_end(beam, list);
  return from_utf8(beam, pw_beam_writer_finish(&writer), must_exist);
}

static pw_beam_value from_binary(pw_beam *beam, const pw_beam_value *arguments, bool must_exist) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, arguments[0]);
  return is_latin1(beam, arguments[1])
             ? from_list(beam, pw_beam_bits_list(beam, bits, PW_BEAM_NIL), must_exist)
             : from_utf8(beam, pw_beam_bits_value(beam, bits), must_exist);
}

static pw_beam_value bif_list_to_atom(pw_beam *beam, const pw_beam_value *arguments) {
  return from_list(beam, arguments[0], false);
}

static pw_beam_value bif_list_to_existing_atom(pw_beam *beam, const pw_beam_value *arguments) {
  return from_list(beam, arguments[0], true);
}

static pw_beam_value bif_binary_to_atom(pw_beam *beam, const pw_beam_value *arguments) {
  return from_binary(beam, arguments, false);
}

static pw_beam_value bif_binary_to_existing_atom(pw_beam *beam, const pw_beam_value *arguments) {
  return from_binary(beam, arguments, true);
}

const pw_beam_bif pw_beam_bifs_text_atoms[] = {
    {"erlang", "atom_to_list", 1, bif_atom_to_list},
    {"erlang", "atom_to_binary", 2, bif_atom_to_binary},
    {"erlang", "list_to_atom", 1, bif_list_to_atom},
    {"erlang", "list_to_existing_atom", 1, bif_list_to_existing_atom},
    {"erlang", "binary_to_atom", 2, bif_binary_to_atom},
    {"erlang", "binary_to_existing_atom", 2, bif_binary_to_existing_atom},
    {0},
};
