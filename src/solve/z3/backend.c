/* A request is a request_header, the roots, the nodes, and then what the nodes refer to, in their
 * order: the high part of each large constant, and each lookup's table. A reply is the answer, the
 * work done and, for PW_SAT, each variable's value. */
#include "solve/z3/backend.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/tunables.h"
#include "solve/z3/context.h"
#include "solve/z3/server.h"

#include <math.h>
#include <string.h>

struct pw_z3 {
  pw_server server;
  pw_text request, reply;
};

typedef struct request_header {
  size_t roots, nodes, variables;
  pw_z3_floats floats;
  unsigned word_width;
} request_header;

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
  const pw_dag *dag = query->dag;
  request_header head = {query->count, dag->nodes.count, dag->variables.count, query->floats,
                         query->word_width};
  pw_text_append(request, &head, sizeof head);
  pw_text_append(request, query->roots, head.roots * sizeof *query->roots);
  pw_text_append(request, dag->nodes.items, head.nodes * sizeof(pw_node));
  pw_map sent = {0};
  for (size_t at = 0; at < head.nodes; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op == PW_OP_CONSTANT) put_high(request, terms, pw_node_value(node).high);
    if (node->op == PW_OP_LOOKUP && !(*pw_map_at(&sent, node->words[1]))++)
      put_table(request, terms, node->words[1]);
  }
  pw_map_free(&sent);
}

/* The nodes, with handles into `terms` in place of the sender's. The caller frees them. */
static pw_node *take_nodes(const char **next, pw_terms *terms, size_t count) {
  pw_node *nodes = take_array(next, count, sizeof *nodes);
  pw_map tables = {0}; /* by the sender's handle, one more than ours */
  for (pw_node *node = nodes; node < nodes + count; node++) {
    if (node->op == PW_OP_CONSTANT) node->words[2] = take_high(next, terms);
    if (node->op != PW_OP_LOOKUP) continue;
    uint64_t *table = pw_map_at(&tables, node->words[1]);
    if (!*table) *table = take_table(next, terms, node->sort) + 1;
    node->words[1] = (pw_table)(*table - 1);
  }
  pw_map_free(&tables);
  return nodes;
}

static void *prepare(void) { return pw_z3_context_new(); }

static void answer_query(void *context, const pw_text *request, pw_text *reply) {
  const char *next = request->bytes;
  request_header head;
  take(&next, &head, sizeof head);
  pw_terms *terms = pw_terms_new();
  uint32_t *roots = take_array(&next, head.roots, sizeof *roots);
  pw_dag dag = {.nodes = {take_nodes(&next, terms, head.nodes), head.nodes, head.nodes}};
  pw_value *values = pw_memory_new(head.variables, sizeof *values);
  pw_z3_query query = {&dag, roots, head.roots, head.floats, head.word_width};
  pw_answer answer = pw_z3_context_solve(context, terms, &query, values);
  uint64_t work = pw_z3_context_take_work(context);
  pw_text_append(reply, &answer, sizeof answer);
  pw_text_append(reply, &work, sizeof work);
  for (size_t i = 0; answer == PW_SAT && i < head.variables; i++) {
    pw_text_append(reply, &values[i].bits, sizeof values[i].bits);
    put_high(reply, terms, values[i].high);
  }
  free(values);
  free(roots);
  pw_dag_free(&dag);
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

/* A query that is stopped reports no work, so it is charged the time that it was given. That is
 * rounded to hundredths of a second, so that it does not depend on when the clock was read. */
static uint64_t effort_allowed(const pw_budget *budget) {
  enum { MOST_SECONDS = 3600 };
  double seconds = floor(pw_budget_left(budget) * 100 + 0.75) / 100;
  return (uint64_t)(PW_MIN(seconds, MOST_SECONDS) * PW_EFFORT_PER_SECOND);
}

pw_answer pw_z3_solve(pw_z3 *z3, pw_terms *terms, const pw_z3_query *query, const pw_budget *budget,
                      pw_value *values, uint64_t *effort) {
  pw_text_clear(&z3->request);
  put_query(&z3->request, terms, query);
  uint64_t if_stopped = effort_allowed(budget);
  bool has_answered = pw_server_ask(&z3->server, &z3->request, budget, &z3->reply);
  *effort += has_answered ? PW_TUNED(effort_z3_query) : if_stopped;
  if (!has_answered) return PW_UNKNOWN;
  const char *next = z3->reply.bytes;
  pw_answer answer;
  uint64_t work;
  take(&next, &answer, sizeof answer);
  take(&next, &work, sizeof work);
  *effort += work * PW_TUNED(effort_z3_work);
  for (size_t i = 0; answer == PW_SAT && i < query->dag->variables.count; i++) {
    take(&next, &values[i].bits, sizeof values[i].bits);
    values[i].high = take_high(&next, terms);
  }
  return answer;
}
