/* The order of ground values as map keys. It is Erlang's term order, except that every integer
 * is before every float, so that only exactly equal values tie. Each function gives a negative
 * number, zero or a positive one. */
#ifndef PW_LANG_BEAM_VALUE_ORDER_H
#define PW_LANG_BEAM_VALUE_ORDER_H

#include "lang/beam/value/atoms.h"

static inline int pw_beam_order_unsigned(uint64_t a, uint64_t b) { return (a > b) - (a < b); }
int pw_beam_order_atoms(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b);

/* Of two small integers, atoms or handles. */
static inline int pw_beam_order_immediates(const pw_beam_atoms *atoms, pw_beam_value a,
                                           pw_beam_value b) {
  if (a == b) return 0;
  if (pw_beam_is_small(a) && pw_beam_is_small(b)) return (int64_t)a < (int64_t)b ? -1 : 1;
  if (pw_beam_kind_of(a) != pw_beam_kind_of(b))
    return pw_beam_order_unsigned(pw_beam_kind_of(a), pw_beam_kind_of(b));
  return pw_beam_is_atom(a) ? pw_beam_order_atoms(atoms, a, b) : pw_beam_order_unsigned(a, b);
}

/* Of two funs, apart from the values that they have captured. */
int pw_beam_order_code(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b);
/* Of any two. -0.0 is before 0.0. */
int pw_beam_order_ground(const pw_beam_atoms *atoms, pw_beam_value a, pw_beam_value b);

/* The order by which a map's keys are sorted and searched. Without `compare` it is the one
 * above. With it, keys may be of any sort, and `compare` orders those whose words and kinds do
 * not settle the matter. */
typedef struct pw_beam_key_order {
  const pw_beam_atoms *atoms;
  int (*compare)(void *context, pw_beam_value a, pw_beam_value b);
  void *context;
} pw_beam_key_order;

static inline int pw_beam_order_keys(const pw_beam_key_order *order, pw_beam_value a,
                                     pw_beam_value b) {
  if (pw_beam_is_immediate(a) && pw_beam_is_immediate(b))
    return pw_beam_order_immediates(order->atoms, a, b);
  if (!pw_beam_is_lazy(a) && !pw_beam_is_lazy(b) && pw_beam_kind_of(a) != pw_beam_kind_of(b))
    return pw_beam_order_unsigned(pw_beam_kind_of(a), pw_beam_kind_of(b));
  return order->compare ? order->compare(order->context, a, b)
                        : pw_beam_order_ground(order->atoms, a, b);
}

#endif
