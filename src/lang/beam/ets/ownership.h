/* Finding ETS tables by name or reference, access rights, and what becomes of a table when its
 * owner changes or dies. */
#ifndef PW_LANG_BEAM_ETS_OWNERSHIP_H
#define PW_LANG_BEAM_ETS_OWNERSHIP_H

#include "lang/beam/ets/table.h"

typedef enum pw_beam_access {
  PW_BEAM_ACCESS_INFO,
  PW_BEAM_ACCESS_READ,
  PW_BEAM_ACCESS_WRITE
} pw_beam_access;

/* From a name or a reference. NULL if there is no such table. */
pw_beam_ets *pw_beam_ets_find(pw_beam *beam, pw_beam_value identifier);
/* Raises badarg unless there is one, and the running process may use it so. */
pw_beam_ets *pw_beam_ets_expect(pw_beam *beam, pw_beam_value identifier, pw_beam_access access);

/* NULL if no table has the name, which is known to be an atom. */
pw_beam_ets *pw_beam_ets_named(pw_beam *beam, pw_beam_value name);
/* What a program calls the table: its name if it is a named table, or else its reference. */
pw_beam_value pw_beam_ets_identifier(const pw_beam_ets *table);
/* Makes a named table's name stand for a reference, or for nothing if that is `undefined`. */
void pw_beam_ets_bind_name(pw_beam *beam, const pw_beam_ets *table, pw_beam_value reference);

void pw_beam_ets_delete(pw_beam *beam, pw_beam_ets *table);
/* Adds a new table to those of the system. */
void pw_beam_ets_enlist(pw_beam *beam, pw_beam_ets *table);
/* The receiver gets an ETS-TRANSFER message, unless `data` is PW_BEAM_NO_VALUE. */
void pw_beam_ets_transfer(pw_beam *beam, pw_beam_ets *table, pw_beam_process *receiver,
                          pw_beam_value data);
/* Deletes the tables of a process that has died, or hands them to their heirs. */
void pw_beam_ets_release_tables(pw_beam *beam, pw_beam_process *owner);

#endif
