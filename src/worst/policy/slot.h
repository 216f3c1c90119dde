/* Finds how a program computes a hash table's slot from a key, by one concolic run. */
#ifndef PW_WORST_POLICY_SLOT_H
#define PW_WORST_POLICY_SLOT_H

#include "explore/strategy/concolic.h"
#include "worst/core/context.h"

/* Equal pieces of one input, side by side. */
typedef struct pw_key_layout {
  uint32_t group;
  size_t first, size, count;
} pw_key_layout;

typedef struct pw_slot {
  pw_key_layout keys;
  size_t key;   /* the last, since the table has by then grown to its final size */
  pw_site site; /* where its slot is used */
  /* What another key must satisfy in its place: its first slot at each site, and the tests that it
   * passed before its very first slot. They last until the executor's next path. */
  pw_term_list conditions;
  pw_concolic concolic;
} pw_slot;

/* Fills in a zeroed slot, which the caller frees. Without `words`, keys are the elements, rows or
 * equal pieces of any array. False if no index depends on just one key, or the run did not end. */
bool pw_slot_trace(pw_worst_context *context, const pw_inputs *inputs, const pw_key_layout *words,
                   pw_slot *slot);
void pw_slot_free(pw_slot *slot);

#endif
