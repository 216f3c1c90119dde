/* Reversing the races of a history: the source sets of Abdulla, Aronis, Jonsson and Sagonas.
 *
 * For each race, the turn of its earlier step is offered to an actor that can start the way to its
 * later one. An actor that a step stopped from ever taking its own is offered that step's turn. */
#ifndef PW_LANG_BEAM_RACE_REVERSAL_H
#define PW_LANG_BEAM_RACE_REVERSAL_H

#include "lang/beam/process/history.h"

/* How many races one schedule may have reversed, and the words for that in the ledger. */
typedef struct pw_beam_race_bound {
  uint64_t reorderings;
  const char *text;
} pw_beam_race_bound;

/* Once the recording has stopped. It may ask what race/trial.h does. */
void pw_beam_reverse_races(pw_beam *beam, pw_beam_history *history, pw_beam_race_bound bound);

#endif
