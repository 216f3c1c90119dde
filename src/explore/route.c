#include "explore/route.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

/* The hints follow the turns. */
struct pw_stretch {
  pw_stretch *parent;
  atomic_uint users;
  uint32_t inherited; /* how many of the parent's turns come first */
  uint32_t turn_count, hint_count;
  pw_turn turns[];
};

static pw_stretch *share(pw_stretch *stretch) {
  if (stretch) atomic_fetch_add_explicit(&stretch->users, 1, memory_order_relaxed);
  return stretch;
}

static size_t stretch_size(size_t turns, size_t hints) {
  return sizeof(pw_stretch) + turns * sizeof(pw_turn) + hints * sizeof(pw_hint);
}

pw_route pw_route_extend(const pw_route *from, const pw_turns *turns, const pw_hints *hints,
                         uint32_t length) {
  size_t count = from->has_last + turns->count;
  pw_stretch *stretch = pw_memory_resize(NULL, 1, stretch_size(count, hints->count));
  stretch->parent = share(from->stretch);
  atomic_init(&stretch->users, 1);
  stretch->inherited = from->shared;
  stretch->turn_count = (uint32_t)count;
  stretch->hint_count = (uint32_t)hints->count;
  if (from->has_last) stretch->turns[0] = from->last;
  if (turns->count)
    memcpy(stretch->turns + from->has_last, turns->items, turns->count * sizeof(pw_turn));
  if (hints->count) memcpy(stretch->turns + count, hints->items, hints->count * sizeof(pw_hint));
  return (pw_route){.stretch = stretch, .shared = (uint32_t)count, .length = length};
}

pw_route pw_route_fork(const pw_route *whole, size_t unused, pw_turn turn) {
  return (pw_route){share(whole->stretch), whole->shared - (uint32_t)unused, turn.position + 1,
                    true, turn};
}

pw_route pw_route_copy(const pw_route *route) {
  share(route->stretch);
  return *route;
}

void pw_route_free(pw_route *route) {
  pw_stretch *stretch = route->stretch;
  while (stretch && atomic_fetch_sub_explicit(&stretch->users, 1, memory_order_acq_rel) == 1) {
    pw_stretch *parent = stretch->parent;
    free(stretch);
    stretch = parent;
  }
  *route = (pw_route){0};
}

void pw_route_turns(const pw_route *route, pw_turns *turns) {
  size_t count = route->shared;
  for (const pw_stretch *at = route->stretch; at; at = at->parent) count += at->inherited;
  PW_RESERVE(*turns, count + 1);
  turns->count = count;
  size_t used = route->shared;
  for (const pw_stretch *at = route->stretch; at; used = at->inherited, at = at->parent) {
    count -= used;
    memcpy(turns->items + count, at->turns, used * sizeof(pw_turn));
  }
  if (route->has_last) PW_PUSH(*turns, route->last);
}

const pw_hint *pw_route_hints(const pw_route *route, size_t *count) {
  const pw_stretch *stretch = route->stretch;
  *count = stretch ? stretch->hint_count : 0;
  return stretch ? (const pw_hint *)(stretch->turns + stretch->turn_count) : NULL;
}
