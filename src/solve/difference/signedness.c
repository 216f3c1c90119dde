#include "solve/difference/signedness.h"

#include "base/tunables.h"
#include "solve/domain/domain.h"

/* Adds the far ends of a list of arcs to the group. False if the group cannot be flipped, because
 * an arc is more than a plain == or !=, or because it has grown too large. */
static bool gather(pw_store *store, const pw_arc *arcs, uint32_t at, unsigned end, uint32_t weight,
                   pw_vertex_list *group) {
  for (; at; at = arcs[at].next[end]) {
    pw_vertex_id id = arcs[at].ends[!end];
    pw_vertex *other = pw_store_vertex(store, id);
    const pw_vertex *first = pw_store_vertex(store, group->items[0]);
    if (arcs[at].weight != weight || other->sort != first->sort ||
        other->is_unsigned != first->is_unsigned)
      return false;
    if (other->scratch < group->count && group->items[other->scratch] == id) continue;
    other->scratch = (uint32_t)group->count;
    PW_PUSH(*group, id);
  }
  return group->count <= PW_TUNED(signedness_group);
}

/* Flips the vertex and all that == and != connect it to. Those hold under either signedness, so
 * long as both sides have the same. */
static bool flip_group(pw_store *store, pw_vertex_id id) {
  pw_vertex_list group = {0};
  PW_PUSH(group, id);
  pw_store_vertex(store, id)->scratch = 0;
  bool free_to_flip = true;
  for (size_t i = 0; i < group.count && free_to_flip; i++) {
    const pw_vertex *vertex = pw_store_vertex(store, group.items[i]);
    for (unsigned end = 0; end < 2 && free_to_flip; end++)
      free_to_flip =
          gather(store, store->graph.arcs.items, vertex->arcs[end], end, PW_WEIGHT_SAME, &group) &&
          gather(store, store->graph.disequalities.items, vertex->disequalities[end], end,
                 PW_WEIGHT_ZERO, &group);
  }
  for (size_t i = 0; i < group.count && free_to_flip; i++) pw_domain_flip(store, group.items[i]);
  PW_RELEASE(group);
  return free_to_flip;
}

bool pw_signedness_set(pw_store *store, pw_vertex_id id, bool is_unsigned) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (vertex->is_unsigned == is_unsigned || vertex->sort > 64) return true;
  if (vertex->sum || vertex->sort == PW_SORT_BOOL) return false;
  if (pw_vertex_is_linked(vertex)) return flip_group(store, id);
  pw_domain_flip(store, id);
  return true;
}
