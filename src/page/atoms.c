#include "page/atoms.h"

#include <ctype.h>
#include <string.h>

/* The values that a fact leaves its subject. */
typedef struct range {
  unsigned types;
  int64_t least, most;      /* if it is an integer */
  const pw_page_node *text; /* if it is a string, this one; or NULL for any */
} range;

static bool is_constant(const pw_page_node *node) {
  return node->kind == PW_PAGE_TEXT ||
         (node->kind >= PW_PAGE_ABSENT && node->kind <= PW_PAGE_FLOAT);
}

static bool has_operand(const pw_page_condition *atom) { return atom->test >= PW_TEST_IDENTICAL; }

bool pw_page_atom_is_free(const pw_page_condition *atom) {
  if (atom->test <= PW_TEST_OPAQUE) return atom->test != PW_TEST_OPAQUE;
  return (atom->subject->flags | (has_operand(atom) ? atom->operand->flags : 0)) & PW_PAGE_PLURAL;
}

static const pw_page_node *subject_of(const pw_page_condition *atom) {
  if (atom->test <= PW_TEST_OPAQUE) return NULL;
  return atom->test == PW_TEST_LESS && is_constant(atom->subject) ? atom->operand : atom->subject;
}

static bool same_text(const pw_page_node *a, const pw_page_node *b) {
  return a->size == b->size && (!a->size || memcmp(a->text.bytes, b->text.bytes, a->size) == 0);
}

/* A string that is loosely equal to no other string, and in PHP 8 to no integer. */
static bool is_word(const pw_page_node *node) {
  return node->kind == PW_PAGE_TEXT && node->size &&
         (isalpha((unsigned char)*node->text.bytes) || *node->text.bytes == '_');
}

static void narrow_by_order(range *values, pw_page_fact fact) {
  const pw_page_node *left = fact.atom->subject, *right = fact.atom->operand;
  if (right->kind == PW_PAGE_INTEGER && right->integer > INT64_MIN)
    *(fact.holds ? &values->most : &values->least) = right->integer - fact.holds;
  else if (left->kind == PW_PAGE_INTEGER && left->integer < INT64_MAX)
    *(fact.holds ? &values->least : &values->most) = left->integer + fact.holds;
}

static void narrow_by_constant(range *values, const pw_page_node *constant, bool is_strict) {
  if (is_strict)
    values->types &= constant->types & PW_TYPE_NOTHING ? PW_TYPE_NOTHING : constant->types;
  else if (is_word(constant))
    values->types &= PW_TYPE_STRING | PW_TYPE_TRUE | PW_TYPE_FLOAT | PW_TYPE_OBJECT;
  else if (constant->kind == PW_PAGE_INTEGER && constant->integer)
    values->types &= ~(unsigned)(PW_TYPE_NOTHING | PW_TYPE_FALSE | PW_TYPE_ARRAY);
  if (constant->kind == PW_PAGE_INTEGER) values->least = values->most = constant->integer;
  if (constant->kind == PW_PAGE_TEXT && (is_strict || is_word(constant))) values->text = constant;
}

static range range_of(pw_page_fact fact) {
  const pw_page_condition *atom = fact.atom;
  range values = {subject_of(atom)->types, INT64_MIN, INT64_MAX, NULL};
  switch (atom->test) {
  case PW_TEST_TYPE: values.types &= fact.holds ? atom->types : ~(unsigned)atom->types; break;
  case PW_TEST_TRUTHY:
    values.types &= ~(unsigned)(fact.holds ? PW_TYPE_NOTHING | PW_TYPE_FALSE : PW_TYPE_TRUE);
    if (!fact.holds) values.least = values.most = 0;
    break;
  case PW_TEST_LESS: narrow_by_order(&values, fact); break;
  case PW_TEST_INSTANCE: values.types &= fact.holds ? PW_TYPE_OBJECT : ~0U; break;
  default:
    if (fact.holds && is_constant(atom->operand))
      narrow_by_constant(&values, atom->operand, atom->test == PW_TEST_IDENTICAL);
  }
  return values;
}

static bool denies_constant(pw_page_fact fact, pw_page_kind kind) {
  return !fact.holds &&
         (fact.atom->test == PW_TEST_IDENTICAL || fact.atom->test == PW_TEST_EQUAL) &&
         fact.atom->operand->kind == kind;
}

static bool allows_text(pw_page_fact fact, const pw_page_node *text) {
  if (fact.atom->test == PW_TEST_TRUTHY)
    return fact.holds == (text->size > 1 || (text->size && *text->text.bytes != '0'));
  return !denies_constant(fact, PW_PAGE_TEXT) || !same_text(fact.atom->operand, text);
}

static bool allows_integer(pw_page_fact fact, int64_t number) {
  if (fact.atom->test == PW_TEST_TRUTHY) return fact.holds == (number != 0);
  return !denies_constant(fact, PW_PAGE_INTEGER) || fact.atom->operand->integer != number;
}

/* Whether a loose comparison says which number the subject is, be it a float or a string. */
static bool names_number(pw_page_fact fact, int64_t *number) {
  const pw_page_condition *atom = fact.atom;
  if (!fact.holds || atom->test != PW_TEST_EQUAL) return false;
  const pw_page_node *constant = atom->operand;
  if (constant->kind == PW_PAGE_INTEGER) {
    *number = constant->integer;
    return *number > -INT32_MAX && *number < INT32_MAX;
  }
  if (constant->kind != PW_PAGE_TEXT || !constant->size || constant->size > 9) return false;
  *number = 0;
  for (const char *at = constant->text.bytes; at < constant->text.bytes + constant->size; at++) {
    if (!isdigit((unsigned char)*at)) return false;
    *number = *number * 10 + (*at - '0');
  }
  return true;
}

static bool has_string(pw_page_fact a, pw_page_fact b, const range *left, const range *right) {
  if (left->text && right->text) return same_text(left->text, right->text);
  return left->text ? allows_text(b, left->text) : !right->text || allows_text(a, right->text);
}

bool pw_page_facts_conflict(pw_page_fact a, pw_page_fact b) {
  if (a.atom == b.atom) return a.holds != b.holds;
  const pw_page_node *subject = subject_of(a.atom);
  if (!subject || subject != subject_of(b.atom)) return false;
  range left = range_of(a), right = range_of(b);
  unsigned types = left.types & right.types;
  int64_t least = left.least > right.least ? left.least : right.least, first, second;
  int64_t most = left.most < right.most ? left.most : right.most;
  if (least > most || (least == most && !(allows_integer(a, least) && allows_integer(b, least))))
    types &= ~(unsigned)PW_TYPE_INT;
  if (!has_string(a, b, &left, &right)) types &= ~(unsigned)PW_TYPE_STRING;
  if (left.text && right.text && !same_text(left.text, right.text))
    types &= ~(unsigned)PW_TYPE_FLOAT;
  if (names_number(a, &first) && names_number(b, &second) && first != second)
    types &= ~(unsigned)(PW_TYPE_NUMBER | PW_TYPE_STRING);
  return !types;
}
