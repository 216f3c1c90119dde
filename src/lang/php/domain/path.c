#include "lang/php/domain/path.h"

#include "base/tunables.h"
#include "lang/php/domain/allow_list.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"
#include "page/semantics.h"

#include <assert.h>

/* What is assumed of an unknown: the constant that it is, an integer with its types, its bounds if
 * it is an integer, and the latest disjunction that lists constants for it. */
typedef struct pw_php_facts {
  pw_php_cell known, types, least, most, allow_list;
} facts;

static facts *facts_about(pw_php *php, pw_php_value unknown, bool make) {
  uint64_t key = pw_hash_mix(0, unknown->id); /* no condition has the id 0 */
  facts *about = pw_php_lookup_by(php, unknown->id, key);
  if (about || !make) return about;
  about = pw_php_new_state(php, sizeof *about);
  about->known.kind = about->types.kind = about->allow_list.kind = PW_PHP_CELL_FACT;
  about->least.kind = about->most.kind = PW_PHP_CELL_FACT;
  pw_php_remember_by(php, unknown->id, key, about);
  return about;
}

static pw_php_value consult(pw_php *php, pw_php_cell *fact) {
  if (fact->value && fact->logged < php->memo.began) pw_php_note_read(php, fact);
  return fact->value;
}

static unsigned types_left(pw_php *php, facts *about, pw_php_value unknown) {
  pw_php_value types = consult(php, &about->types);
  return types ? (unsigned)types->integer : unknown->types;
}

unsigned pw_php_types_now(pw_php *php, pw_php_value value, pw_php_value *known) {
  if (value->kind != PW_PAGE_UNKNOWN || value->flags & PW_PAGE_PLURAL) return value->types;
  facts *about = facts_about(php, value, false);
  if (!about) return value->types;
  unsigned types = types_left(php, about, value);
  if (!known) return types;
  *known = consult(php, &about->known);
  if (types == PW_TYPE_TRUE || types == PW_TYPE_FALSE) *known = pw_php_bool(types == PW_TYPE_TRUE);
  if (!(types & ~PW_TYPE_NOTHING)) *known = types == PW_TYPE_ABSENT ? pw_php_absent : pw_php_null;
  return types;
}

pw_php_condition pw_php_allow_list(pw_php *php, pw_php_value unknown) {
  facts *about = facts_about(php, unknown, false);
  pw_php_value list = about ? consult(php, &about->allow_list) : NULL;
  return list ? list->pointer : pw_php_always;
}

/* Whether it is a test of an unknown integer against a constant one, on either side. */
static bool is_bound(pw_php_condition atom) {
  return atom->test == PW_TEST_LESS &&
         (atom->subject->types | atom->operand->types) == PW_TYPE_INT &&
         (atom->subject->kind == PW_PAGE_INTEGER || atom->operand->kind == PW_PAGE_INTEGER);
}

static uint64_t operand_key(pw_php *php, pw_php_value value) {
  if (!value) return 0;
  return pw_php_is_text(value) ? pw_php_text_hash(php, value) : pw_php_identity(value);
}

pw_php_condition pw_php_atom(pw_php *php, pw_page_test test, pw_php_value value,
                             pw_php_value operand, unsigned types) {
  assert(test > PW_TEST_OPAQUE);
  bool is_plural = (value->flags | (operand ? operand->flags : 0)) & PW_PAGE_PLURAL;
  uint64_t key = pw_hash_mix(pw_hash_mix(operand_key(php, value), types << 8 | test),
                             operand_key(php, operand));
  uint32_t id = PW_MAX(pw_php_open_id(value), operand ? pw_php_open_id(operand) : 0);
  pw_php_condition known = is_plural ? NULL : pw_php_lookup_by(php, id, key);
  if (known) return pw_php_decide(php, known);
  if (is_plural) value = pw_php_materialize(php, value);
  pw_php_proposition *made = pw_php_new_proposition(php, test);
  pw_page_condition *atom = &made->condition;
  atom->subject = value;
  atom->operand = operand;
  atom->types = (uint16_t)types;
  atom->newest = is_plural ? atom->id : PW_MAX(value->newest, operand ? operand->newest : 0);
  if (is_plural) return atom;
  if (is_bound(atom) && value->kind == PW_PAGE_INTEGER) value = operand;
  if (value->kind == PW_PAGE_UNKNOWN) made->about = facts_about(php, value, true);
  pw_php_remember_by(php, id, key, atom);
  return pw_php_decide(php, atom);
}

typedef enum answer { NO = -1, OPEN, YES } answer;

static answer answer_of(bool truth) { return truth ? YES : NO; }

typedef struct bounds {
  int64_t least, most;
} bounds;

static bounds bounds_of(pw_php *php, facts *about, pw_php_value integer) {
  pw_php_value known = integer->kind == PW_PAGE_INTEGER ? integer : consult(php, &about->known);
  if (known) return (bounds){known->integer, known->integer};
  pw_php_value least = consult(php, &about->least), most = consult(php, &about->most);
  bool is_size = pw_page_has_trait(integer, PW_TRAIT_COUNTS_ENTRIES | PW_TRAIT_LENGTH);
  return (bounds){least     ? least->integer
                  : is_size ? 0
                            : INT64_MIN,
                  most ? most->integer : INT64_MAX};
}

static answer judge_by_subject(pw_php *php, const pw_php_proposition *atom) {
  const pw_page_condition *test = &atom->condition;
  if (test->operand && test->test <= PW_TEST_LESS &&
      (test->subject->types | test->operand->types) == PW_TYPE_INT &&
      (test->operand->kind == PW_PAGE_INTEGER || test->subject->kind == PW_PAGE_INTEGER)) {
    bounds left = bounds_of(php, atom->about, test->subject),
           right = bounds_of(php, atom->about, test->operand);
    if (test->test == PW_TEST_LESS)
      return left.most < right.least ? YES : left.least >= right.most ? NO : OPEN;
    return left.most < right.least || left.least > right.most ? NO
           : left.least == left.most                          ? YES
                                                              : OPEN;
  }
  pw_php_value known = consult(php, &atom->about->known);
  unsigned types = known ? known->types : types_left(php, atom->about, test->subject);
  bool is_constant = known && test->operand && pw_php_is_constant(test->operand);
  switch (test->test) {
  case PW_TEST_TYPE: return !(types & test->types) ? NO : types & ~test->types ? OPEN : YES;
  case PW_TEST_TRUTHY:
    if (known) return answer_of(pw_php_constant_truth(php, known));
    return types & ~PW_PHP_FALSY ? OPEN : NO;
  case PW_TEST_IDENTICAL:
    if (is_constant) return answer_of(pw_php_constants_identical(php, known, test->operand));
    return (types | test->operand->types) & PW_TYPE_NOTHING && !pw_php_is_constant(test->operand)
               ? OPEN
           : types & test->operand->types ? OPEN
                                          : NO;
  case PW_TEST_EQUAL:
    if (!known && !(types & ~PW_TYPE_NOTHING) && pw_php_is_constant(test->operand))
      return answer_of(pw_php_constant_order(php, pw_php_null, test->operand) == 0);
    return is_constant ? answer_of(pw_php_constant_order(php, known, test->operand) == 0) : OPEN;
  case PW_TEST_LESS:
    return is_constant ? answer_of(pw_php_constant_order(php, known, test->operand) < 0) : OPEN;
  default: return types & PW_TYPE_OBJECT ? OPEN : NO;
  }
}

static answer judge(pw_php *php, pw_php_condition condition, unsigned depth) {
  if (condition->test <= PW_TEST_MAYBE)
    return condition == pw_php_maybe ? OPEN : answer_of(condition == pw_php_always);
  if (condition->test == PW_TEST_NOT) return -judge(php, condition->left, depth);
  pw_php_proposition *positive = (pw_php_proposition *)condition;
  if (consult(php, &positive->fact)) return answer_of(positive->fact.value == pw_php_true);
  if (positive->about) return judge_by_subject(php, positive);
  if (condition->test != PW_TEST_AND || !depth) return OPEN;
  answer right = judge(php, condition->right, depth - 1);
  if (right == NO) return NO;
  answer left = judge(php, condition->left, depth - 1);
  return PW_MIN(left, right);
}

pw_php_condition pw_php_decide(pw_php *php, pw_php_condition condition) {
  answer found = judge(php, condition, PW_TUNED(php_decide_depth));
  return found == OPEN ? condition : found == YES ? pw_php_always : pw_php_never;
}

static void narrow(pw_php *php, const pw_php_proposition *atom, unsigned allowed) {
  unsigned types = types_left(php, atom->about, atom->condition.subject);
  if (!(types & allowed))
    php->status = PW_PHP_DEAD;
  else if (types & ~allowed)
    pw_php_overwrite(php, &atom->about->types, pw_php_int(php, types & allowed));
}

/* Whether only the constant itself can be == to it, among values of these types. */
static bool equals_only_itself(pw_php *php, pw_php_value constant, unsigned types) {
  if (types == PW_TYPE_INT) return constant->kind == PW_PAGE_INTEGER;
  return pw_php_is_text(constant) && constant->size && !(types & (PW_TYPE_TRUE | PW_TYPE_OBJECT)) &&
         !pw_php_numeric(php, pw_php_bytes(php, constant));
}

bool pw_php_names_constant(pw_php *php, pw_php_condition atom) {
  if (atom->test != PW_TEST_IDENTICAL && atom->test != PW_TEST_EQUAL) return false;
  return pw_php_is_constant(atom->operand) &&
         (atom->test == PW_TEST_IDENTICAL ||
          equals_only_itself(php, atom->operand, atom->subject->types));
}

/* Records an assumed disjunction with each value from the request that it compares with a constant.
 */
static void offer_allow_list(pw_php *php, pw_php_condition list, pw_php_condition part,
                             bool truth) {
  if (part->test == PW_TEST_NOT || part->test == PW_TEST_AND)
    offer_allow_list(php, list, part->left, truth ^ (part->test == PW_TEST_NOT));
  if (part->test == PW_TEST_AND) offer_allow_list(php, list, part->right, truth);
  if (!truth || part->test < PW_TEST_IDENTICAL || !(part->subject->flags & PW_PAGE_TAINTED)) return;
  facts *about = ((const pw_php_proposition *)part)->about;
  if (!about || (about->allow_list.value && about->allow_list.value->pointer == list) ||
      !pw_php_names_constant(php, part))
    return;
  pw_php_overwrite(php, &about->allow_list, pw_php_handle(php, PW_PAGE_DECLARATION, (void *)list));
  narrow(php, (const pw_php_proposition *)part, pw_php_apply_allow_list(php, part->subject)->types);
}

/* The test was open, so the new bound is the tighter one, and does not overflow. */
static void learn_bound(pw_php *php, const pw_php_proposition *atom, bool truth) {
  pw_php_value left = atom->condition.subject, right = atom->condition.operand;
  if (right->kind == PW_PAGE_INTEGER)
    pw_php_overwrite(php, truth ? &atom->about->most : &atom->about->least,
                     pw_php_int(php, right->integer - truth));
  else
    pw_php_overwrite(php, truth ? &atom->about->least : &atom->about->most,
                     pw_php_int(php, left->integer + truth));
}

static void learn(pw_php *php, const pw_php_proposition *atom, bool truth) {
  const pw_page_condition *test = &atom->condition;
  if (is_bound(test)) learn_bound(php, atom, truth);
  if (test->test == PW_TEST_TYPE) narrow(php, atom, truth ? test->types : ~test->types);
  if (test->test == PW_TEST_TRUTHY)
    narrow(php, atom, truth ? ~PW_PHP_FALSY : ~(PW_TYPE_TRUE | PW_TYPE_OBJECT));
  if (!truth) return;
  if (test->test == PW_TEST_INSTANCE) narrow(php, atom, PW_TYPE_OBJECT);
  if (!test->operand || !pw_php_is_constant(test->operand)) return;
  if (test->test == PW_TEST_EQUAL && pw_php_constant_truth(php, test->operand))
    narrow(php, atom, ~PW_PHP_FALSY);
  if (test->test == PW_TEST_IDENTICAL ||
      (test->test == PW_TEST_EQUAL &&
       equals_only_itself(php, test->operand, types_left(php, atom->about, test->subject))))
    pw_php_overwrite(php, &atom->about->known, test->operand);
}

void pw_php_assume(pw_php *php, pw_php_condition condition, bool truth) {
  if (condition->test == PW_TEST_NOT) condition = condition->left, truth = !truth;
  answer found = judge(php, condition, 0);
  if (found == answer_of(!truth)) php->status = PW_PHP_DEAD;
  if (found != OPEN || condition == pw_php_maybe) return;
  pw_php_proposition *positive = (pw_php_proposition *)condition;
  pw_php_overwrite(php, &positive->fact, pw_php_bool(truth));
  if (positive->about) learn(php, positive, truth);
  if (condition->test != PW_TEST_AND) return;
  if (!truth) offer_allow_list(php, pw_php_negate(php, condition), condition, false);
  if (truth || judge(php, condition->right, PW_TUNED(php_decide_depth)) == YES)
    pw_php_assume(php, condition->left, truth);
  if (truth || judge(php, condition->left, PW_TUNED(php_decide_depth)) == YES)
    pw_php_assume(php, condition->right, truth);
}

pw_php_condition pw_php_not(pw_php *php, pw_php_condition condition) {
  return pw_php_negate(php, condition);
}

pw_php_condition pw_php_and(pw_php *php, pw_php_condition left, pw_php_condition right) {
  return pw_php_decide(php, pw_php_conjoin(php, left, right));
}

pw_php_condition pw_php_or(pw_php *php, pw_php_condition left, pw_php_condition right) {
  return pw_php_decide(php, pw_php_disjoin(php, left, right));
}

/* A compiler that forked would compile every template at once. Its choices from before it began are
 * mostly of whether something is set up yet, so it takes the side on which that is. */
static pw_php_condition settle(pw_php *php, pw_php_value choice) {
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a template is compiled with one of the settings that its compiler may have");
  pw_php_value then = choice->choice.then, otherwise = choice->choice.otherwise;
  bool is_unset = pw_php_is(then, PW_PHP_FALSY) || then == pw_php_empty_array;
  return is_unset && !pw_php_is(otherwise, PW_PHP_FALSY) ? pw_php_never : pw_php_always;
}

pw_php_value pw_php_refine_slowly(pw_php *php, pw_php_value value) {
  if (value->flags & PW_PAGE_TAINTED) value = pw_php_apply_allow_list(php, value);
  while (value->kind == PW_PAGE_CHOICE) {
    pw_php_condition decided = pw_php_decide(php, value->choice.condition);
    if (decided == value->choice.condition) {
      if (value->id >= php->stack.compiler_start ||
          value->flags & (PW_PHP_SYMBOLIC | PW_PAGE_MARKUP))
        return value;
      decided = settle(php, value);
    }
    value = decided == pw_php_always ? value->choice.then : value->choice.otherwise;
  }
  pw_php_value known = NULL;
  pw_php_types_now(php, value, &known);
  return known ? known : value;
}
