/* ETS tables. A key may be symbolic or lazy: finding it asks how it compares with the others.
 *
 * An ordered set keeps its rows sorted. The other types keep them in the order in which their keys
 * were added, which is not the real VM's order; but ETS promises none. */
#ifndef PW_LANG_BEAM_ETS_TABLE_H
#define PW_LANG_BEAM_ETS_TABLE_H

#include "lang/beam/process/pointers.h"
#include "lang/beam/process/process.h"

typedef enum pw_beam_ets_type {
  PW_BEAM_ETS_SET,
  PW_BEAM_ETS_ORDERED_SET,
  PW_BEAM_ETS_BAG,
  PW_BEAM_ETS_DUPLICATE_BAG
} pw_beam_ets_type;

/* The objects with one key, oldest first. A row that has none is as good as absent. */
typedef struct pw_beam_row {
  pw_beam_value key;
  pw_beam_value *objects;
  size_t count, capacity;
} pw_beam_row;

typedef struct pw_beam_ets {
  pw_beam_value reference, name, protection;
  pw_beam_value heir, heir_data; /* `heir` is a pid, or `none` */
  pw_beam_value tuning;          /* a map of the options that change nothing here */
  pw_beam_process *owner;        /* NULL once the table is deleted */
  pw_beam_ets_type type;
  bool is_named;
  uint32_t key_index;
  size_t fixes; /* while there are any, a traversal can go on from a deleted key */
  size_t size;  /* in objects */
  pw_beam_pointers rows;
  size_t start;            /* the rows before it are empty */
  pw_beam_value positions; /* a map from keys to indexes in `rows`; not for an ordered set */
} pw_beam_ets;

static inline bool pw_beam_ets_is_set(const pw_beam_ets *table) {
  return table->type == PW_BEAM_ETS_SET || table->type == PW_BEAM_ETS_ORDERED_SET;
}

/* Says that the program is about to see the order of the rows. */
static inline void pw_beam_ets_traverse(pw_beam *beam, const pw_beam_ets *table) {
  if (table->type != PW_BEAM_ETS_ORDERED_SET && table->size > 1)
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_TABLE_ORDER);
}

/* Raises badarg unless the object is a tuple that is long enough. */
pw_beam_value pw_beam_ets_key(pw_beam *beam, const pw_beam_ets *table, pw_beam_value object);
/* Whether the key has a row, perhaps an empty one. If not, in an ordered set, `*index` is where it
 * would go. */
bool pw_beam_ets_locate(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key, size_t *index);
/* NULL if no object has the key. */
pw_beam_row *pw_beam_ets_row(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key);
void pw_beam_ets_insert(pw_beam *beam, pw_beam_ets *table, pw_beam_value object);
/* Removes the row's objects that have been overwritten with PW_BEAM_NO_VALUE. Rows may move. */
void pw_beam_ets_sweep(pw_beam *beam, pw_beam_ets *table, pw_beam_row *row);
void pw_beam_ets_clear(pw_beam_ets *table);

#endif
