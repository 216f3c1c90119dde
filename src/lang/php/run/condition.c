/* Canonical conditions, and what a path has assumed about them. There is no solver: a condition is
 * decided by its own fact, by its parts, or by what is known of its subject's type and value. */
#include "lang/php/run/flow.h"
#include "page/atoms.h"

enum { MAX_ATOMS = 24, THRIFTY_ATOMS = 6, DECIDE_DEPTH = 5 };

static const pw_page_condition always = {.test = PW_TEST_TRUE}, never = {.test = PW_TEST_FALSE},
                               maybe = {.test = PW_TEST_MAYBE};
const pw_php_condition pw_php_always = &always, pw_php_never = &never, pw_php_maybe = &maybe;

/* What is assumed of an unknown: the constant that it is, an integer with its types, its bounds if
 * it is an integer, and the latest disjunction that lists constants for it. */
typedef struct subject {
  pw_php_cell known, types, least, most, allow_list;
} subject;

/* Every condition but a negation and the three above is one of these. */
typedef struct proposition {
  pw_page_condition condition;
  pw_php_cell fact;
  pw_php_condition negation;
  subject *about;
} proposition;

static proposition *new_proposition(pw_php *php, pw_page_test test) {
  proposition *made = pw_php_new_state(php, sizeof *made);
  made->condition = (pw_page_condition){.test = test,
                                        .size = 1,
                                        .id = php->world->next_id++,
                                        .file = pw_php_here(php),
                                        .line = php->line};
  made->fact.kind = PW_PHP_CELL_FACT;
  php->world->effort++;
  return made;
}

pw_php_condition pw_php_new_condition(pw_php *php) {
  pw_page_condition *made = &new_proposition(php, PW_TEST_OPAQUE)->condition;
  made->newest = made->id;
  return made;
}

pw_php_condition pw_php_chance(pw_php *php) {
  pw_page_condition *made = (pw_page_condition *)pw_php_new_condition(php);
  made->is_chance = true;
  return made;
}

pw_php_condition pw_php_negate(pw_php *php, pw_php_condition condition) {
  switch (condition->test) {
  case PW_TEST_TRUE: return pw_php_never;
  case PW_TEST_FALSE: return pw_php_always;
  case PW_TEST_MAYBE: return condition;
  case PW_TEST_NOT: return condition->left;
  }
  proposition *positive = (proposition *)condition;
  if (positive->negation) return positive->negation;
  pw_page_condition *made = pw_php_region_take(&php->values, sizeof *made);
  *made = *condition;
  made->test = PW_TEST_NOT;
  made->id = php->world->next_id++;
  made->left = condition;
  made->right = NULL;
  return positive->negation = made;
}

static bool are_opposite(pw_php_condition a, pw_php_condition b) {
  return (a->test == PW_TEST_NOT && a->left == b) || (b->test == PW_TEST_NOT && b->left == a);
}

static pw_page_fact fact_of(pw_php_condition condition) {
  bool holds = condition->test != PW_TEST_NOT;
  return (pw_page_fact){holds ? condition : condition->left, holds};
}

/* A conjunction that needs no new node, or NULL. */
static pw_php_condition shorten(pw_php_condition whole, pw_php_condition part) {
  pw_page_fact first = fact_of(whole), second = fact_of(part);
  if (first.atom->test > PW_TEST_OPAQUE && second.atom->test > PW_TEST_OPAQUE) {
    if (pw_page_facts_conflict(first, second)) return pw_php_never;
    second.holds ^= true;
    return pw_page_facts_conflict(first, second) ? whole : NULL;
  }
  if (whole->test != PW_TEST_AND) return NULL;
  if (whole->left == part || whole->right == part) return whole;
  return are_opposite(whole->left, part) || are_opposite(whole->right, part) ? pw_php_never : NULL;
}

pw_php_condition pw_php_conjoin(pw_php *php, pw_php_condition left, pw_php_condition right) {
  if (left == pw_php_always || right == pw_php_never) return right;
  if (right == pw_php_always || left == pw_php_never || left == right) return left;
  if (left == pw_php_maybe || right == pw_php_maybe) return pw_php_maybe;
  if (are_opposite(left, right)) return pw_php_never;
  pw_php_condition known = shorten(left, right);
  if (known || (known = shorten(right, left))) return known;
  if (php->is_thrifty && left->size + right->size > THRIFTY_ATOMS) return pw_php_maybe;
  uint64_t key =
      pw_hash_mix(PW_MIN(left->id, right->id), (uint64_t)PW_MAX(left->id, right->id) << 8);
  if ((known = pw_php_table_get(&php->world->conditions, key))) return known;
  pw_page_condition *made = &new_proposition(php, PW_TEST_OPAQUE)->condition;
  made->newest = PW_MAX(left->newest, right->newest);
  if (left->size + right->size <= MAX_ATOMS) {
    made->test = PW_TEST_AND;
    made->size = left->size + right->size;
  }
  made->left = left;
  made->right = right;
  pw_php_remember(php, &php->world->conditions, key, made);
  return made;
}

pw_php_condition pw_php_disjoin(pw_php *php, pw_php_condition left, pw_php_condition right) {
  if (left == pw_php_never || right == pw_php_always) return right;
  if (right == pw_php_never || left == pw_php_always) return left;
  return pw_php_negate(php,
                       pw_php_conjoin(php, pw_php_negate(php, left), pw_php_negate(php, right)));
}

pw_php_condition pw_php_select(pw_php *php, pw_php_condition test, pw_php_condition then,
                               pw_php_condition otherwise) {
  if (then == otherwise) return then;
  if (then == pw_php_always) return pw_php_disjoin(php, test, otherwise);
  if (otherwise == pw_php_never) return pw_php_conjoin(php, test, then);
  pw_php_condition opposite = pw_php_negate(php, test);
  if (otherwise == pw_php_always) return pw_php_disjoin(php, opposite, then);
  pw_php_condition first = pw_php_conjoin(php, test, then);
  return pw_php_disjoin(php, first, pw_php_conjoin(php, opposite, otherwise));
}

static subject *subject_of(pw_php *php, pw_php_value unknown, bool make) {
  uint64_t key = pw_hash_mix(0, unknown->id); /* no condition has the id 0 */
  subject *about = pw_php_table_get(&php->world->conditions, key);
  if (about || !make) return about;
  about = pw_php_new_state(php, sizeof *about);
  about->known.kind = about->types.kind = about->allow_list.kind = PW_PHP_CELL_FACT;
  about->least.kind = about->most.kind = PW_PHP_CELL_FACT;
  pw_php_remember(php, &php->world->conditions, key, about);
  return about;
}

static pw_php_value consult(pw_php *php, pw_php_cell *fact) {
  if (fact->value && fact->logged < php->recording) pw_php_note_read(php, fact);
  return fact->value;
}

static unsigned types_left(pw_php *php, subject *about, pw_php_value unknown) {
  pw_php_value types = consult(php, &about->types);
  return types ? (unsigned)types->integer : unknown->types;
}

unsigned pw_php_types_now(pw_php *php, pw_php_value value, pw_php_value *known) {
  if (value->kind != PW_PAGE_UNKNOWN || value->flags & PW_PAGE_PLURAL) return value->types;
  subject *about = subject_of(php, value, false);
  if (!about) return value->types;
  unsigned types = types_left(php, about, value);
  if (!known) return types;
  *known = consult(php, &about->known);
  if (types == PW_TYPE_TRUE || types == PW_TYPE_FALSE) *known = pw_php_bool(types == PW_TYPE_TRUE);
  if (!(types & ~PW_TYPE_NOTHING)) *known = types == PW_TYPE_ABSENT ? pw_php_absent : pw_php_null;
  return types;
}

pw_php_condition pw_php_allow_list(pw_php *php, pw_php_value unknown) {
  subject *about = subject_of(php, unknown, false);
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
  bool is_plural = (value->flags | (operand ? operand->flags : 0)) & PW_PAGE_PLURAL;
  uint64_t key = pw_hash_mix(pw_hash_mix(operand_key(php, value), types << 8 | test),
                             operand_key(php, operand));
  pw_php_condition known = is_plural ? NULL : pw_php_table_get(&php->world->conditions, key);
  if (known) return pw_php_decide(php, known);
  if (is_plural) value = pw_php_focus(php, value);
  proposition *made = new_proposition(php, test);
  pw_page_condition *atom = &made->condition;
  atom->subject = value;
  atom->operand = operand;
  atom->types = (uint16_t)types;
  atom->newest = is_plural ? atom->id : PW_MAX(value->newest, operand ? operand->newest : 0);
  if (is_plural) return atom;
  if (is_bound(atom) && value->kind == PW_PAGE_INTEGER) value = operand;
  if (value->kind == PW_PAGE_UNKNOWN) made->about = subject_of(php, value, true);
  pw_php_remember(php, &php->world->conditions, key, atom);
  return pw_php_decide(php, atom);
}

typedef enum verdict { NO = -1, OPEN, YES } verdict;

static verdict verdict_of(bool truth) { return truth ? YES : NO; }

typedef struct bounds {
  int64_t least, most;
} bounds;

static bounds bounds_of(pw_php *php, subject *about, pw_php_value integer) {
  pw_php_value known = integer->kind == PW_PAGE_INTEGER ? integer : consult(php, &about->known);
  if (known) return (bounds){known->integer, known->integer};
  pw_php_value least = consult(php, &about->least), most = consult(php, &about->most);
  bool is_size =
      !strcmp(integer->unknown.name, "count") || !strcmp(integer->unknown.name, "strlen");
  return (bounds){least     ? least->integer
                  : is_size ? 0
                            : INT64_MIN,
                  most ? most->integer : INT64_MAX};
}

static verdict judge_by_subject(pw_php *php, const proposition *atom) {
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
    if (known) return verdict_of(pw_php_constant_truth(php, known));
    return types & ~PW_PHP_FALSY ? OPEN : NO;
  case PW_TEST_IDENTICAL:
    if (is_constant) return verdict_of(pw_php_constants_identical(php, known, test->operand));
    return (types | test->operand->types) & PW_TYPE_NOTHING && !pw_php_is_constant(test->operand)
               ? OPEN
           : types & test->operand->types ? OPEN
                                          : NO;
  case PW_TEST_EQUAL:
    if (!known && !(types & ~PW_TYPE_NOTHING) && pw_php_is_constant(test->operand))
      return verdict_of(pw_php_constant_order(php, pw_php_null, test->operand) == 0);
    return is_constant ? verdict_of(pw_php_constant_order(php, known, test->operand) == 0) : OPEN;
  case PW_TEST_LESS:
    return is_constant ? verdict_of(pw_php_constant_order(php, known, test->operand) < 0) : OPEN;
  default: return types & PW_TYPE_OBJECT ? OPEN : NO;
  }
}

static verdict judge(pw_php *php, pw_php_condition condition, unsigned depth) {
  if (condition->test <= PW_TEST_MAYBE)
    return condition == pw_php_maybe ? OPEN : verdict_of(condition == pw_php_always);
  if (condition->test == PW_TEST_NOT) return -judge(php, condition->left, depth);
  proposition *positive = (proposition *)condition;
  if (consult(php, &positive->fact)) return verdict_of(positive->fact.value == pw_php_true);
  if (positive->about) return judge_by_subject(php, positive);
  if (condition->test != PW_TEST_AND || !depth) return OPEN;
  verdict right = judge(php, condition->right, depth - 1);
  if (right == NO) return NO;
  verdict left = judge(php, condition->left, depth - 1);
  return PW_MIN(left, right);
}

pw_php_condition pw_php_decide(pw_php *php, pw_php_condition condition) {
  verdict found = judge(php, condition, DECIDE_DEPTH);
  return found == OPEN ? condition : found == YES ? pw_php_always : pw_php_never;
}

static void narrow(pw_php *php, const proposition *atom, unsigned allowed) {
  unsigned types = types_left(php, atom->about, atom->condition.subject);
  if (!(types & allowed))
    php->status = PW_PHP_DEAD;
  else if (types & ~allowed)
    pw_php_set(php, &atom->about->types, pw_php_int(php, types & allowed));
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

/* Tells each value from the request that a disjunction may say which constant it is. */
static void offer_list(pw_php *php, pw_php_condition list, pw_php_condition part, bool truth) {
  if (part->test == PW_TEST_NOT || part->test == PW_TEST_AND)
    offer_list(php, list, part->left, truth ^ (part->test == PW_TEST_NOT));
  if (part->test == PW_TEST_AND) offer_list(php, list, part->right, truth);
  if (!truth || part->test < PW_TEST_IDENTICAL || !(part->subject->flags & PW_PAGE_TAINTED)) return;
  subject *about = ((const proposition *)part)->about;
  if (!about || (about->allow_list.value && about->allow_list.value->pointer == list) ||
      !pw_php_names_constant(php, part))
    return;
  pw_php_set(php, &about->allow_list, pw_php_handle(php, PW_PAGE_DECLARATION, (void *)list));
  narrow(php, (const proposition *)part, pw_php_allowed(php, part->subject)->types);
}

/* The test was open, so the new bound is the tighter one, and does not overflow. */
static void learn_bound(pw_php *php, const proposition *atom, bool truth) {
  pw_php_value left = atom->condition.subject, right = atom->condition.operand;
  if (right->kind == PW_PAGE_INTEGER)
    pw_php_set(php, truth ? &atom->about->most : &atom->about->least,
               pw_php_int(php, right->integer - truth));
  else
    pw_php_set(php, truth ? &atom->about->least : &atom->about->most,
               pw_php_int(php, left->integer + truth));
}

static void learn(pw_php *php, const proposition *atom, bool truth) {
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
    pw_php_set(php, &atom->about->known, test->operand);
}

void pw_php_assume(pw_php *php, pw_php_condition condition, bool truth) {
  if (condition->test == PW_TEST_NOT) condition = condition->left, truth = !truth;
  verdict found = judge(php, condition, 0);
  if (found == verdict_of(!truth)) php->status = PW_PHP_DEAD;
  if (found != OPEN || condition == pw_php_maybe) return;
  proposition *positive = (proposition *)condition;
  pw_php_set(php, &positive->fact, pw_php_bool(truth));
  if (positive->about) learn(php, positive, truth);
  if (condition->test != PW_TEST_AND) return;
  if (!truth) offer_list(php, pw_php_negate(php, condition), condition, false);
  if (truth || judge(php, condition->right, DECIDE_DEPTH) == YES)
    pw_php_assume(php, condition->left, truth);
  if (truth || judge(php, condition->left, DECIDE_DEPTH) == YES)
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
