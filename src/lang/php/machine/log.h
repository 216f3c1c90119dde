/* Reading and writing cells through the machine's two logs.
 *
 * The undo log keeps what writes overwrote, so that a branch costs only what it changes. A cell
 * that was born after the horizon needs no entry, since only the path that made it can reach it.
 * The read log keeps what the calls that are being memoized depend on. */
#ifndef PW_LANG_PHP_MACHINE_LOG_H
#define PW_LANG_PHP_MACHINE_LOG_H

#include "lang/php/machine/machine.h"

#include <assert.h>

/* `born` is the epoch of whatever holds it, or 0 for a global one. */
pw_php_cell *pw_php_new_cell(pw_php *php, pw_php_value value, uint32_t born);
/* Puts a named cell at the front of a list. */
void pw_php_list_variable(pw_php *php, pw_php_variable **list, const pw_php_symbol *name,
                          pw_php_cell *cell);
/* Adds the whole cell to the read log, once for each call that is being memoized. */
void pw_php_note_read(pw_php *php, pw_php_cell *cell);

static inline pw_php_value pw_php_get(pw_php *php, pw_php_cell *cell) {
  if (cell->born < php->memo.began && cell->kind != PW_PHP_CELL_LOCAL) pw_php_note_read(php, cell);
  return cell->value;
}

/* A strong update. pw_php_set also handles weak cells. Nothing is written on a dead path. */
static inline void pw_php_overwrite(pw_php *php, pw_php_cell *cell, pw_php_value value) {
  assert(value && cell->kind != PW_PHP_CELL_WEAK);
  const pw_php_clock *clock = &php->world->clock;
  if (cell->value == value || !pw_php_alive(php)) return;
  if (cell->logged != clock->epoch && cell->born < clock->horizon) {
    cell->logged = clock->epoch;
    PW_PUSH(php->undo_log, (pw_php_write){cell, cell->value});
  }
  cell->value = value;
}

/* From now on every cell that exists is logged before it is written. Returns the new epoch. */
static inline uint32_t pw_php_new_horizon(pw_php *php) {
  return php->world->clock.horizon = ++php->world->clock.epoch;
}

/* Keeps the calls that are running from being memoized. */
static inline void pw_php_forbid_memos(pw_php *php) {
  php->memo.forbidden_at = php->world->clock.epoch;
}

#endif
