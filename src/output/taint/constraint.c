#include "output/taint/constraint.h"

#include "output/taint/transfer.h"

#include <string.h>

static const pw_taint_constraint nothing;

static pw_page_tested_result result_of_order(const pw_page_condition *atom, bool holds) {
  const pw_page_node *left = atom->subject, *right = atom->operand;
  if (left->kind == PW_PAGE_INTEGER && left->integer == 0)
    return holds ? PW_RESULT_TRUTHY : PW_RESULT_FALSY;
  if (right->kind == PW_PAGE_INTEGER && right->integer == 1)
    return holds ? PW_RESULT_FALSY : PW_RESULT_TRUTHY;
  return PW_RESULT_ANY;
}

static pw_page_tested_result result_of(const pw_page_condition *atom, bool holds) {
  const pw_page_node *subject = atom->subject, *operand = atom->operand;
  if (atom->test == PW_TEST_TRUTHY) return holds ? PW_RESULT_TRUTHY : PW_RESULT_FALSY;
  if (atom->test == PW_TEST_LESS) return result_of_order(atom, holds);
  if (atom->test == PW_TEST_TYPE) {
    unsigned left = subject->types & (holds ? atom->types : ~atom->types);
    if (!(left & ~(PW_TYPE_FALSE | PW_TYPE_NOTHING))) return PW_RESULT_FALSE;
    if (left == PW_TYPE_TRUE) return PW_RESULT_TRUTHY;
    return left & PW_TYPE_FALSE ? PW_RESULT_ANY : PW_RESULT_NOT_FALSE;
  }
  if (!operand || operand->kind != PW_PAGE_INTEGER) return PW_RESULT_ANY;
  if (!holds && !pw_page_has_trait(subject, PW_TRAIT_ZERO_OR_ONE)) return PW_RESULT_ANY;
  if ((operand->integer != 0) == holds) return PW_RESULT_TRUTHY;
  return atom->test == PW_TEST_IDENTICAL ? PW_RESULT_ZERO : PW_RESULT_FALSY;
}

/* The URL whose scheme or first bytes this is, or NULL. */
static const pw_page_node *started_by(const pw_page_node *part) {
  pw_page_constant key;
  while (pw_page_has_trait(part, PW_TRAIT_CHANGES_CASE)) part = pw_page_argument(part, 0);
  const pw_page_node *whole = pw_page_argument(part, 0);
  if (pw_page_has_trait(part, PW_TRAIT_TAKES_START) && pw_page_integer_argument(part, 1, -1) == 0)
    return whole;
  if (!pw_page_is_step(part, PW_STEP_ELEMENT) || !pw_page_constant_argument(part, 1, &key))
    return NULL;
  if (strcmp(key.bytes, "0") == 0) return whole;
  return strcmp(key.bytes, "scheme") == 0 && pw_page_has_trait(whole, PW_TRAIT_PARSES_URL)
             ? pw_page_argument(whole, 0)
             : NULL;
}

/* What follows from the semantics of `call`, if its result is equal to `other`. */
static pw_taint_constraint by_equal_call(const pw_taint_policy *policy, const pw_page_node *call,
                                         const pw_page_node *other) {
  const pw_page_semantics *semantics = pw_page_semantics_of(call);
  if (semantics->if_equal) return semantics->if_equal(call, other);
  if (!(semantics->traits & PW_TRAIT_FILTERS) ||
      pw_page_argument(call, semantics->subject) != other)
    return nothing;
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  pw_taint_transfer(policy, call, semantics->subject, &taint);
  return pw_taint_only(other, taint.raw);
}

static pw_taint_constraint by_equality(const pw_taint_policy *policy, const pw_page_node *subject,
                                       const pw_page_node *operand) {
  if (pw_taint_is_absent_from(subject) && !pw_taint_is_absent_from(operand))
    return by_equality(policy, operand, subject);
  pw_taint_constraint found = by_equal_call(policy, operand, subject);
  if (found.value || (found = by_equal_call(policy, subject, operand)).value) return found;
  /* Any text is loosely equal to true. */
  if (!pw_taint_is_absent_from(operand) || !(subject->types & PW_TYPE_STRING) ||
      operand->types & PW_TYPE_TRUE)
    return nothing;
  const pw_page_node *url = started_by(subject);
  bool is_of_array =
      url && pw_page_is_step(subject, PW_STEP_ELEMENT) && !(url->types & PW_TYPE_STRING);
  if (!is_of_array && (found = pw_taint_starts_with(url, operand)).value) return found;
  return pw_taint_none(subject);
}

/* The numbers below 128 that give a comparison with `constant` this outcome. */
static pw_charset numbers_fitting(const pw_page_condition *atom, bool holds, int64_t constant,
                                  bool is_on_right) {
  pw_charset fitting = 0;
  for (int number = 0; number < 128; number++)
    if (holds == (atom->test != PW_TEST_LESS ? number == constant
                  : is_on_right              ? number < constant
                                             : constant < number))
      fitting |= (pw_charset)1 << number;
  return fitting;
}

/* Comparisons of a value's length, and of one of its bytes. */
static pw_taint_constraint by_measure(const pw_page_condition *atom, bool holds) {
  if (!atom->operand) return nothing;
  bool is_on_right = !(atom->operand->flags & PW_PAGE_VARIES);
  const pw_page_node *value = is_on_right ? atom->subject : atom->operand,
                     *constant = is_on_right ? atom->operand : atom->subject;
  if (constant->kind == PW_PAGE_TEXT && constant->size == 1 && pw_page_is_byte(value)) {
    /* That the first byte is a given one says more of the whole, as by_equality finds. */
    if (holds && atom->test != PW_TEST_LESS && pw_page_integer_argument(value, 1, -1) == 0)
      return nothing;
    return pw_taint_only(value, numbers_fitting(atom, holds, *constant->text.bytes, is_on_right));
  }
  const pw_page_node *measured = pw_page_argument(value, 0);
  if (constant->kind != PW_PAGE_INTEGER ||
      !pw_page_has_trait(value, PW_TRAIT_BYTE_CODE | PW_TRAIT_LENGTH))
    return nothing;
  pw_charset fitting = numbers_fitting(atom, holds, constant->integer, is_on_right);
  if (pw_page_has_trait(value, PW_TRAIT_BYTE_CODE))
    return pw_page_is_byte(measured) ? pw_taint_only(measured, fitting) : nothing;
  bool is_short = fitting && !(fitting >> (PW_TAINT_HARMLESS_SIZE + 1));
  return is_short ? pw_taint_none(measured) : nothing;
}

static pw_taint_constraint by_atom(const pw_taint_policy *policy, const pw_page_condition *atom,
                                   bool holds) {
  pw_taint_constraint found = by_measure(atom, holds);
  if (found.value) return found;
  const pw_page_node *subject = atom->subject;
  if (atom->test == PW_TEST_LESS && subject->kind != PW_PAGE_UNKNOWN) subject = atom->operand;
  if (holds && (atom->test == PW_TEST_IDENTICAL || atom->test == PW_TEST_EQUAL) &&
      (found = by_equality(policy, subject, atom->operand)).value)
    return found;
  if (subject->kind != PW_PAGE_UNKNOWN) return nothing;
  pw_page_tested_result result = result_of(atom, holds);
  /* A declared sanitizer also serves as a validator. */
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  if (subject->unknown.step == PW_STEP_UNDEFINED && subject->unknown.count &&
      result == PW_RESULT_TRUTHY && pw_taint_transfer(policy, subject, 0, &taint))
    return (pw_taint_constraint){subject->unknown.arguments[0], taint.raw,
                                 .fixes_start = taint.is_safe_url};
  /* isset($allowed[$value]) */
  if (subject->unknown.step == PW_STEP_ELEMENT &&
      pw_taint_is_absent_from(pw_page_argument(subject, 0)) &&
      (result == PW_RESULT_TRUTHY ||
       (atom->test == PW_TEST_TYPE && !holds && atom->types & PW_TYPE_ABSENT)))
    return pw_taint_none(pw_page_argument(subject, 1));
  const pw_page_semantics *semantics = pw_page_semantics_of(subject);
  return semantics->if_tested && result != PW_RESULT_ANY ? semantics->if_tested(subject, result)
                                                         : nothing;
}

pw_taint_constraint pw_taint_constraint_of(const pw_taint_policy *policy,
                                           const pw_page_condition *atom, bool holds) {
  if (atom->test <= PW_TEST_OPAQUE || atom->test == PW_TEST_INSTANCE) return nothing;
  pw_taint_constraint found = by_atom(policy, atom, holds);
  while (!found.fixes_start && pw_page_semantics_of(found.value)->if_limited) {
    pw_taint_constraint inner =
        pw_page_semantics_of(found.value)->if_limited(found.value, found.allowed);
    if (!inner.value) break;
    found = inner;
  }
  return found;
}
