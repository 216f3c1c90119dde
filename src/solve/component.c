/* When moving a few values fails, the constraints that share variables are solved afresh: from the
 * cache, by trying every value, by the order graph with terms left opaque, and last by Z3. */
#include "base/text.h"
#include "solve/bisect.h"
#include "solve/blast.h"
#include "solve/boxes.h"
#include "solve/climb.h"
#include "solve/enumerate.h"
#include "solve/export.h"
#include "solve/general.h"
#include "solve/integers.h"
#include "solve/prover.h"
#include "solve/sample.h"
#include "solve/words.h"

enum {
  SMALL_COMPONENT = 256,       /* constraints; beyond this, part of it is tried first */
  LIMIT_WITHOUT_Z3 = 4096,     /* constraints */
  FIRST_ENUMERATION = 1 << 17, /* steps over all values, as are the next two */
  SECOND_ENUMERATION = 1 << 23,
  ENUMERATION_PER_SECOND = 1 << 28,
  FIRST_BLAST = 1 << 19, /* visits to clauses, as is the next for each second that Z3 is given */
  BLAST_PER_SECOND = 1 << 24,
  MOST_BISECTION = 1 << 18,      /* steps */
  FIRST_SAMPLING = 1 << 15,      /* steps, before Z3 is asked */
  SAMPLING_PER_SECOND = 1 << 23, /* steps for each second that Z3 was given in vain */
  FIRST_CLIMB = 1 << 17,         /* steps, as is the next for each second that Z3 was given */
  CLIMB_PER_SECOND = 1 << 24,
  MAX_CACHED_STEPS = 4096,
  MAX_CACHE_BYTES = 1 << 25,
  MAX_OPAQUE_STEPS = 1 << 16,
};

/* The group of the variables that stand for opaque terms. */
#define OPAQUE_GROUP UINT32_MAX

/* Constraints as the solver's listing, and values for its variables. */
typedef struct query {
  pw_solver *solver;
  const pw_listing *listing;
  PW_VECTOR(uint32_t) roots;
  pw_value *values;
  pw_text key; /* empty if it is too large to cache */
} query;

static query pose(pw_solver *solver, const pw_term_list *constraints,
                  const pw_vertex_list *vertices) {
  pw_listing *listing = &solver->listing;
  query asked = {.solver = solver, .listing = listing};
  pw_listing_clear(listing);
  for (size_t i = 0; i < constraints->count; i++)
    PW_PUSH(asked.roots, pw_listing_add(listing, solver->terms, constraints->items[i]));
  for (size_t i = 0; i < vertices->count; i++) {
    pw_term term = pw_vertex_at(solver, vertices->items[i])->term;
    if (pw_term_op(solver->terms, term) == PW_OP_VARIABLE)
      pw_listing_add(listing, solver->terms, term);
  }
  asked.values = pw_memory_new(listing->variables.count + 1, sizeof *asked.values);
  if (listing->steps.count <= MAX_CACHED_STEPS) {
    pw_listing_seal(listing, solver->terms);
    pw_text_append(&asked.key, &listing->steps.count, sizeof listing->steps.count);
    pw_text_append(&asked.key, listing->steps.items, (listing->steps.count + 1) * sizeof(pw_node));
    pw_text_append(&asked.key, asked.roots.items, asked.roots.count * sizeof(uint32_t));
  }
  return asked;
}

static void release(query *asked) {
  PW_RELEASE(asked->roots);
  free(asked->values);
  pw_text_free(&asked->key);
}

static bool is_satisfied(const query *asked) {
  pw_solver *solver = asked->solver;
  PW_RESERVE(solver->step_values, asked->listing->steps.count);
  pw_listing_run(asked->listing, solver->terms, asked->values, solver->step_values.items);
  for (size_t i = 0; i < asked->roots.count; i++)
    if (!solver->step_values.items[asked->roots.items[i]].bits) return false;
  return true;
}

static pw_answer recall(query *asked) {
  const pw_query_cache *cache = &asked->solver->cache;
  if (!asked->key.size) return PW_UNKNOWN;
  uint32_t entry = pw_names_find(&cache->queries, asked->key.bytes, asked->key.size);
  if (entry == PW_NO_NAME) return PW_UNKNOWN;
  uint32_t model = cache->answers.items[entry];
  for (size_t i = 0; model && i < asked->listing->variables.count; i++)
    asked->values[i] = (pw_value){cache->models.items[model - 1 + i], PW_NO_TERM};
  return model ? PW_SAT : PW_UNSAT;
}

static void remember(const query *asked, pw_answer answer) {
  pw_query_cache *cache = &asked->solver->cache;
  size_t count = answer == PW_SAT ? asked->listing->variables.count : 0;
  if (!asked->key.size) return;
  for (size_t i = 0; i < count; i++)
    if (asked->values[i].high) return;
  if (cache->bytes > MAX_CACHE_BYTES) {
    pw_names_free(&cache->queries);
    cache->answers.count = cache->models.count = cache->bytes = 0;
  }
  pw_names_intern(&cache->queries, asked->key.bytes, asked->key.size);
  PW_PUSH(cache->answers, answer == PW_SAT ? (uint32_t)cache->models.count + 1 : 0);
  for (size_t i = 0; i < count; i++) PW_PUSH(cache->models, asked->values[i].bits);
  cache->bytes += asked->key.size + count * sizeof(uint64_t);
}

/* What may be spent on a method, given Z3's limit. It is 0 wherever Z3 is left out. */
static size_t allowance(const query *asked, size_t per_second) {
  return (size_t)(PW_MIN(asked->solver->options.query_seconds, 60) * (double)per_second);
}

static void start_from_model(query *asked) {
  for (size_t i = 0; i < asked->listing->variables.count; i++)
    asked->values[i] = pw_model_evaluate(asked->solver, asked->listing->variables.items[i]);
}

static pw_answer enumerate(query *asked, size_t least_work, size_t most_work) {
  return pw_enumerate_solve(asked->solver, asked->roots.items, asked->roots.count, least_work,
                            most_work, asked->values);
}

static pw_answer enumerate_few(query *asked) { return enumerate(asked, 0, FIRST_ENUMERATION); }

static pw_answer enumerate_more(query *asked) {
  return enumerate(asked, FIRST_ENUMERATION,
                   PW_MIN(SECOND_ENUMERATION, allowance(asked, ENUMERATION_PER_SECOND)));
}

static pw_answer enumerate_at_length(query *asked) {
  return enumerate(asked, SECOND_ENUMERATION, allowance(asked, ENUMERATION_PER_SECOND));
}

static pw_answer bisect(query *asked) {
  if (asked->solver->options.query_seconds <= 0) return PW_UNKNOWN;
  return pw_bisect_solve(asked->solver, asked->roots.items, asked->roots.count, MOST_BISECTION,
                         asked->values);
}

static pw_answer blast(query *asked, size_t effort) {
  if (!effort) return PW_UNKNOWN;
  start_from_model(asked);
  return pw_blast_solve(asked->solver, asked->roots.items, asked->roots.count, effort,
                        asked->values);
}

static pw_answer blast_briefly(query *asked) {
  return blast(asked, PW_MIN(FIRST_BLAST, allowance(asked, BLAST_PER_SECOND)));
}

static pw_answer blast_at_length(query *asked) {
  return blast(asked, allowance(asked, BLAST_PER_SECOND));
}

/* Whether the step is a widened variable, perhaps plus a constant, or a difference of variables.
 * The graph may read those, now that it gets all the constraints at once. */
static bool is_transparent(const pw_node *steps, const pw_node *step) {
  if (step->op == PW_OP_SUBTRACT)
    return steps[step->words[0]].op == PW_OP_VARIABLE && steps[step->words[1]].op == PW_OP_VARIABLE;
  if (step->op == PW_OP_ADD && steps[step->words[1]].op == PW_OP_CONSTANT)
    step = &steps[step->words[0]];
  return (step->op == PW_OP_ZERO_EXTEND || step->op == PW_OP_SIGN_EXTEND) &&
         steps[step->words[0]].op == PW_OP_VARIABLE;
}

static pw_term opaque(const query *asked, uint32_t position) {
  pw_node step = asked->listing->steps.items[position];
  if (step.op <= PW_OP_VARIABLE || is_transparent(asked->listing->steps.items, &step))
    return asked->listing->sources.items[position];
  return pw_term_variable(asked->solver->terms, step.sort, OPAQUE_GROUP, position);
}

static pw_term abstract(const query *asked, uint32_t root) {
  pw_terms *terms = asked->solver->terms;
  pw_node step = asked->listing->steps.items[root];
  if (step.op == PW_OP_NOT) return pw_term_not(terms, abstract(asked, step.words[0]));
  if (step.op < PW_OP_EQUAL || step.op > PW_OP_UNSIGNED_LESS) return opaque(asked, root);
  return pw_term_binary(terms, step.op, opaque(asked, step.words[0]), opaque(asked, step.words[1]));
}

/* Comparisons that cannot hold of any values cannot hold of the values of these terms. */
static pw_answer refute(query *asked) {
  pw_solver *solver = asked->solver;
  if (solver->abstraction == solver || asked->listing->steps.count > MAX_OPAQUE_STEPS)
    return PW_UNKNOWN;
  if (!solver->abstraction) {
    solver->abstraction = pw_solver_new(solver->terms, &(pw_solver_options){0});
    solver->abstraction->abstraction = solver->abstraction;
  }
  pw_solver *inner = solver->abstraction;
  inner->options.budget = solver->options.budget;
  for (size_t i = 0; i < asked->roots.count; i++)
    pw_solver_defer(inner, abstract(asked, asked->roots.items[i]));
  pw_answer answer = pw_solver_settle(inner);
  pw_solver_reset(inner);
  return answer == PW_UNSAT ? PW_UNSAT : PW_UNKNOWN;
}

static pw_answer run_z3(query *asked, double seconds, pw_floats floats, unsigned word_width) {
  pw_solver *solver = asked->solver;
  if (seconds <= 0 || pw_state_exhausted(solver)) return PW_UNKNOWN;
  if (!solver->z3) solver->z3 = pw_z3_new();
  pw_budget budget = pw_budget_part(&solver->options.budget, seconds);
  pw_z3_query posed = {asked->listing, asked->roots.items, asked->roots.count, floats, word_width};
  return pw_z3_solve(solver->z3, solver->terms, &posed, &budget, asked->values);
}

static bool converts_integers_and_floats(const pw_listing *listing) {
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    if ((step->op == PW_OP_SIGNED_TO_FLOAT && step->from == PW_SORT_INTEGER) ||
        (step->op == PW_OP_FLOAT_TO_SIGNED && step->sort == PW_SORT_INTEGER))
      return true;
  }
  return false;
}

/* Z3 seldom decides those conversions, and may not stop when it is told to. A solution in real
 * numbers usually survives rounding; where there is none, the exact query is not worth its risk. */
static pw_answer consult_z3(query *asked, double seconds) {
  if (!converts_integers_and_floats(asked->listing))
    return run_z3(asked, seconds, PW_FLOATS_EXACT, 0);
  pw_answer guess = run_z3(asked, seconds / 2, PW_FLOATS_REAL, 0);
  if (guess == PW_SAT && is_satisfied(asked)) return PW_SAT;
  if (guess != PW_UNSAT) return run_z3(asked, seconds / 2, PW_FLOATS_EXACT, 0);
  return run_z3(asked, seconds / 2, PW_FLOATS_OPAQUE, 0) == PW_UNSAT ? PW_UNSAT : PW_UNKNOWN;
}

/* Variables get `bits` and a sign, and twice as many for as long as that is refuted. */
static pw_answer ask_in_words(query *asked, double seconds, unsigned bits) {
  pw_answer answer = PW_UNSAT;
  for (; answer == PW_UNSAT && bits <= 64; bits *= 2) {
    answer = run_z3(asked, seconds, PW_FLOATS_EXACT, bits + 1);
    if (pw_words_suffice(asked->listing, asked->roots.items, asked->roots.count, bits + 1))
      return answer;
  }
  return answer == PW_SAT ? PW_SAT : PW_UNKNOWN;
}

static pw_answer ask_z3(query *asked) {
  double seconds = asked->solver->options.query_seconds;
  pw_words_use use = pw_words_judge(asked->listing);
  pw_answer answer = use == PW_WORDS_FIRST ? ask_in_words(asked, seconds, 32) : PW_UNKNOWN;
  if (answer == PW_UNKNOWN) answer = consult_z3(asked, seconds);
  return answer == PW_UNKNOWN && use == PW_WORDS_LAST ? ask_in_words(asked, seconds, 16) : answer;
}

static pw_answer ask_in_integers(query *asked) {
  pw_solver *solver = asked->solver;
  if (solver->options.query_seconds <= 0 || pw_state_exhausted(solver)) return PW_UNKNOWN;
  if (!solver->z3) solver->z3 = pw_z3_new();
  pw_budget budget = pw_budget_part(&solver->options.budget, solver->options.query_seconds / 2);
  start_from_model(asked);
  pw_answer answer =
      pw_integers_solve(solver, asked->roots.items, asked->roots.count, &budget, asked->values);
  return answer == PW_SAT && !is_satisfied(asked) ? PW_UNKNOWN : answer;
}

static pw_answer refute_by_boxes(query *asked) {
  return pw_boxes_refute(asked->solver, asked->roots.items, asked->roots.count) ? PW_UNSAT
                                                                                : PW_UNKNOWN;
}

static pw_answer sample(query *asked, size_t effort) {
  return pw_sample_model(asked->solver, asked->roots.items, asked->roots.count, effort,
                         asked->values)
             ? PW_SAT
             : PW_UNKNOWN;
}

static pw_answer sample_briefly(query *asked) { return sample(asked, FIRST_SAMPLING); }

static pw_answer sample_at_length(query *asked) {
  return sample(asked, allowance(asked, SAMPLING_PER_SECOND));
}

/* Climbing costs about as much as a query, so it is left out wherever Z3 is. */
static pw_answer climb(query *asked, size_t effort) {
  pw_solver *solver = asked->solver;
  if (solver->options.query_seconds <= 0) return PW_UNKNOWN;
  start_from_model(asked);
  return pw_climb_model(solver, asked->roots.items, asked->roots.count, effort, asked->values)
             ? PW_SAT
             : PW_UNKNOWN;
}

static pw_answer climb_briefly(query *asked) { return climb(asked, FIRST_CLIMB); }

static pw_answer climb_at_length(query *asked) {
  return climb(asked, allowance(asked, CLIMB_PER_SECOND));
}

static pw_answer decide(query *asked) {
  static const struct {
    pw_answer (*ask)(query *asked);
    pw_layer layer;
  } methods[] = {{recall, PW_LAYER_CACHE},
                 {enumerate_few, PW_LAYER_DOMAIN},
                 {refute, PW_LAYER_ORDER},
                 {refute_by_boxes, PW_LAYER_DOMAIN},
                 {sample_briefly, PW_LAYER_INVERSE},
                 {blast_briefly, PW_LAYER_BITS},
                 {climb_briefly, PW_LAYER_INVERSE},
                 {bisect, PW_LAYER_DOMAIN},
                 {enumerate_more, PW_LAYER_DOMAIN},
                 {ask_in_integers, PW_LAYER_Z3},
                 {blast_at_length, PW_LAYER_BITS},
                 {enumerate_at_length, PW_LAYER_DOMAIN},
                 {ask_z3, PW_LAYER_Z3},
                 {climb_at_length, PW_LAYER_INVERSE},
                 {sample_at_length, PW_LAYER_INVERSE}};
  for (size_t i = 0; i < PW_COUNT(methods); i++) {
    pw_answer answer = methods[i].ask(asked);
    if (answer == PW_UNKNOWN) continue;
    if (answer == PW_SAT && !is_satisfied(asked)) return PW_UNKNOWN;
    if (methods[i].layer != PW_LAYER_CACHE) remember(asked, answer);
    if (asked->solver->layer != PW_LAYER_Z3) asked->solver->layer = methods[i].layer;
    return answer;
  }
  return PW_UNKNOWN;
}

static int ascending(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static void install(const query *asked, const pw_slice *slice) {
  pw_solver *solver = asked->solver;
  for (size_t i = 0; i < asked->listing->variables.count; i++)
    pw_vertex_assign(solver, pw_vertex_of(solver, asked->listing->variables.items[i]),
                     asked->values[i]);
  /* Older sums first, since newer ones are built on them. */
  uint32_t *sums = pw_memory_new(slice->vertices.count + 1, sizeof *sums);
  size_t count = 0;
  for (size_t i = 0; i < slice->vertices.count; i++)
    if (pw_vertex_at(solver, slice->vertices.items[i])->is_derived)
      sums[count++] = pw_vertex_at(solver, slice->vertices.items[i])->sum;
  qsort(sums, count, sizeof *sums, ascending);
  for (size_t i = 0; i < count; i++) {
    const pw_sum *sum = &solver->sums.items[sums[i]];
    pw_number key =
        sum->offset + pw_vertex_at(solver, sum->base)->key + pw_vertex_at(solver, sum->part)->key;
    pw_vertex_move(solver, sum->total, (int64_t)key);
  }
  free(sums);
  solver->moves.count = 0;
}

static pw_answer solve(pw_solver *solver, const pw_slice *slice) {
  query asked = pose(solver, &slice->constraints, &slice->vertices);
  pw_answer answer = decide(&asked);
  if (answer == PW_SAT) install(&asked, slice);
  release(&asked);
  return answer;
}

static pw_answer solve_large(pw_solver *solver, pw_term constraint, bool model_is_valid,
                             pw_slice *slice) {
  if (model_is_valid && solver->sums.count == 1 &&
      pw_export_neighbourhood(solver, constraint, LIMIT_WITHOUT_Z3, slice) &&
      solve(solver, slice) == PW_SAT)
    return PW_SAT;
  /* Any part of a component that cannot hold condemns the whole. */
  pw_export_component(solver, constraint, SMALL_COMPONENT, slice);
  query nearest = pose(solver, &slice->constraints, &slice->vertices);
  nearest.key.size = 0; /* the answer may rest on domains that were left out */
  pw_answer answer = decide(&nearest);
  release(&nearest);
  if (answer == PW_UNSAT) return answer;
  /* Past this, Z3 would not finish reading the query within any sensible limit. */
  enum { LIMIT_WITH_Z3 = 1 << 21 };
  size_t limit = solver->options.query_seconds > 0 ? LIMIT_WITH_Z3 : LIMIT_WITHOUT_Z3;
  return pw_export_component(solver, constraint, limit, slice) ? solve(solver, slice) : PW_UNKNOWN;
}

pw_answer pw_component_solve(pw_solver *solver, pw_term constraint, bool model_is_valid) {
  if (pw_state_exhausted(solver)) return PW_UNKNOWN;
  pw_slice slice = {0};
  pw_answer answer = pw_export_component(solver, constraint, SMALL_COMPONENT, &slice)
                         ? solve(solver, &slice)
                         : solve_large(solver, constraint, model_is_valid, &slice);
  pw_slice_free(&slice);
  return answer;
}

void pw_component_cross_check(pw_solver *solver, const pw_term_list *constraints,
                              pw_answer answer) {
  enum { DEFAULT_SECONDS = 10 };
  bool wrong = false;
  for (size_t i = 0; answer == PW_SAT && i < constraints->count; i++)
    wrong |= !pw_model_evaluate(solver, constraints->items[i]).bits;
  query asked = pose(solver, constraints, &(pw_vertex_list){0});
  double seconds = solver->options.query_seconds;
  pw_answer second = consult_z3(&asked, seconds > 0 ? seconds : DEFAULT_SECONDS);
  solver->counts.disagreements += wrong || (second != PW_UNKNOWN && second != answer);
  release(&asked);
}
