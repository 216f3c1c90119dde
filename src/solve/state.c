#include "solve/order.h"

#include <string.h>

void *pw_state_cover(void *items, size_t *count, size_t *capacity, pw_term term, size_t size) {
  size_t wanted = (size_t)term + 256;
  if (wanted > *capacity) items = pw_vector_grow(items, capacity, wanted, size);
  memset((char *)items + *count * size, 0, (wanted - *count) * size);
  *count = wanted;
  return items;
}

static void restore_domain(pw_solver *solver, const pw_saved_domain *saved) {
  pw_vertex *vertex = pw_vertex_at(solver, saved->vertex);
  if (vertex->is_unsigned != saved->is_unsigned) pw_vertex_flip(vertex);
  vertex->low = saved->low;
  vertex->high = saved->high;
  vertex->gaps = saved->gaps;
}

static void drop_sum(pw_solver *solver, const pw_sum *sum) {
  pw_vertex *part = pw_vertex_at(solver, sum->part), *total = pw_vertex_at(solver, sum->total);
  part->sum = 0;
  part->is_derived = false;
  solver->slots.items[total->term] = 0;
  *total = (pw_vertex){.is_unsigned = true}; /* a Boolean that is always false */
  PW_PUSH(solver->spare_vertices, sum->total);
  solver->version++;
}

void pw_state_restore(pw_solver *solver, const pw_frame *frame) {
  while (solver->edges.count > frame->edges) pw_order_pop(solver);
  while (solver->distincts.count > frame->distincts) pw_distinct_pop(solver);
  while (solver->watches.count > frame->watches) {
    pw_watch watch = PW_POP(solver->watches);
    pw_vertex_at(solver, watch.vertex)->watches = watch.next;
  }
  while (solver->generals.count > frame->generals) {
    pw_term general = PW_POP(solver->generals);
    solver->slots.items[general] = 0;
  }
  if (solver->domains.count > frame->domains || solver->sums.count > frame->sums)
    solver->oldest_range = solver->range_stamp + 1;
  while (solver->domains.count > frame->domains) restore_domain(solver, &PW_POP(solver->domains));
  while (solver->sums.count > frame->sums) drop_sum(solver, &PW_POP(solver->sums));
  solver->weights.count = frame->weights;
  solver->holes.count = frame->holes;
  solver->sets.count = frame->sets;
}
