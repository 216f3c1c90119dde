/* A request is a `heading`, the roots, the steps, and then in their order what the steps refer to:
 * the high part of each large constant, and each lookup's table. A reply is the answer and, for
 * PW_SAT, each variable's value. */
#include "solve/prover.h"

#include "base/map.h"
#include "solve/context.h"
#include "solve/server.h"

#include <string.h>

struct pw_z3 {
  pw_server server;
  pw_text request, reply;
};

typedef struct heading {
  size_t roots, steps, variables;
  pw_floats floats;
  unsigned word_width;
} heading;

static void take(const char **next, void *bytes, size_t size) {
  if (size) memcpy(bytes, *next, size);
  *next += size;
}

/* The caller frees the array. */
static void *take_array(const char **next, size_t count, size_t size) {
  void *items = pw_memory_new(count, size);
  take(next, items, count * size);
  return items;
}

/* A value's `high`, in decimal. */
static void put_high(pw_text *message, const pw_terms *terms, pw_term high) {
  char *digits = high ? pw_value_digits(terms, PW_SORT_INTEGER, pw_value_of(terms, high)) : NULL;
  pw_text_append(message, digits ? digits : "", (digits ? strlen(digits) : 0) + 1);
  free(digits);
}

static pw_term take_high(const char **next, pw_terms *terms) {
  const char *digits = *next;
  *next += strlen(digits) + 1;
  if (!*digits) return PW_NO_TERM;
  mpz_t number;
  mpz_init_set_str(number, digits, 10);
  pw_term high = pw_term_integer(terms, number);
  mpz_clear(number);
  return high;
}

static void put_table(pw_text *message, const pw_terms *terms, pw_table table) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, table, &count);
  pw_text_append(message, &count, sizeof count);
  pw_text_append(message, cells, count * sizeof *cells);
}

static pw_table take_table(const char **next, pw_terms *terms, pw_sort sort) {
  size_t count = 0;
  take(next, &count, sizeof count);
  uint64_t *cells = take_array(next, count, sizeof *cells);
  pw_table table = pw_term_table(terms, sort, cells, count);
  free(cells);
  return table;
}

static void put_query(pw_text *request, const pw_terms *terms, const pw_z3_query *query) {
  const pw_listing *listing = query->listing;
  heading head = {query->count, listing->steps.count, listing->variables.count, query->floats,
                  query->word_width};
  pw_text_append(request, &head, sizeof head);
  pw_text_append(request, query->roots, head.roots * sizeof *query->roots);
  pw_text_append(request, listing->steps.items, head.steps * sizeof(pw_node));
  pw_map sent = {0};
  for (size_t at = 0; at < head.steps; at++) {
    const pw_node *step = &listing->steps.items[at];
    if (step->op == PW_OP_CONSTANT) put_high(request, terms, pw_node_value(step).high);
    if (step->op == PW_OP_LOOKUP && !(*pw_map_at(&sent, step->words[1]))++)
      put_table(request, terms, step->words[1]);
  }
  pw_map_free(&sent);
}

/* The steps, with the handles of these terms in place of the sender's. The caller frees them. */
static pw_node *take_steps(const char **next, pw_terms *terms, size_t count) {
  pw_node *steps = take_array(next, count, sizeof *steps);
  pw_map tables = {0}; /* by the sender's handle, one more than ours */
  for (pw_node *step = steps; step < steps + count; step++) {
    if (step->op == PW_OP_CONSTANT) step->words[2] = take_high(next, terms);
    if (step->op != PW_OP_LOOKUP) continue;
    uint64_t *table = pw_map_at(&tables, step->words[1]);
    if (!*table) *table = take_table(next, terms, step->sort) + 1;
    step->words[1] = (pw_table)(*table - 1);
  }
  pw_map_free(&tables);
  return steps;
}

static void *prepare(void) { return pw_z3_context_new(); }

static void answer_query(void *context, const pw_text *request, pw_text *reply) {
  const char *next = request->bytes;
  heading head;
  take(&next, &head, sizeof head);
  pw_terms *terms = pw_terms_new();
  uint32_t *roots = take_array(&next, head.roots, sizeof *roots);
  pw_listing listing = {.steps = {take_steps(&next, terms, head.steps), head.steps, head.steps}};
  pw_value *values = pw_memory_new(head.variables, sizeof *values);
  pw_z3_query query = {&listing, roots, head.roots, head.floats, head.word_width};
  pw_answer answer = pw_z3_context_solve(context, terms, &query, values);
  pw_text_append(reply, &answer, sizeof answer);
  for (size_t i = 0; answer == PW_SAT && i < head.variables; i++) {
    pw_text_append(reply, &values[i].bits, sizeof values[i].bits);
    put_high(reply, terms, values[i].high);
  }
  free(values);
  free(roots);
  pw_listing_free(&listing);
  pw_terms_free(terms);
}

pw_z3 *pw_z3_new(void) {
  pw_z3 *z3 = pw_memory_new(1, sizeof *z3);
  z3->server = (pw_server){.prepare = prepare, .answer = answer_query};
  return z3;
}

void pw_z3_free(pw_z3 *z3) {
  if (!z3) return;
  pw_server_stop(&z3->server);
  pw_text_free(&z3->request);
  pw_text_free(&z3->reply);
  free(z3);
}

pw_answer pw_z3_solve(pw_z3 *z3, pw_terms *terms, const pw_z3_query *query, const pw_budget *budget,
                      pw_value *values) {
  pw_text_clear(&z3->request);
  put_query(&z3->request, terms, query);
  if (!pw_server_ask(&z3->server, &z3->request, budget, &z3->reply)) return PW_UNKNOWN;
  const char *next = z3->reply.bytes;
  pw_answer answer;
  take(&next, &answer, sizeof answer);
  for (size_t i = 0; answer == PW_SAT && i < query->listing->variables.count; i++) {
    take(&next, &values[i].bits, sizeof values[i].bits);
    values[i].high = take_high(&next, terms);
  }
  return answer;
}
