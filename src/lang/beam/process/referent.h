/* What the references that a path has made stand for: monitors, aliases, timers, tables and the
 * like. */
#ifndef PW_LANG_BEAM_PROCESS_REFERENT_H
#define PW_LANG_BEAM_PROCESS_REFERENT_H

#include "lang/beam/process/clock.h"

typedef enum pw_beam_alias {
  PW_BEAM_ALIAS_NONE,
  PW_BEAM_ALIAS_EXPLICIT,     /* lasts until unalias */
  PW_BEAM_ALIAS_WITH_MONITOR, /* or until the monitor goes */
  PW_BEAM_ALIAS_ONE_REPLY     /* or until a message comes through it, which ends the monitor too */
} pw_beam_alias;

/* What a reference stands for, if anything. */
typedef struct pw_beam_referent {
  pw_beam_value reference;
  pw_beam_process *owner; /* of the monitor or alias */
  pw_beam_alias alias;
  bool is_monitor;
  pw_beam_value target;          /* the pid that the monitor is on */
  pw_beam_value tag, item;       /* for the monitor's message */
  struct pw_beam_referent *next; /* among the monitors of one process */
  pw_beam_timer *timer;
  struct pw_beam_ets *table;
  struct pw_beam_atomics *atomics;
  struct pw_beam_match_spec *match_spec;
  const pw_beam_value *regex; /* its source and its options */
} pw_beam_referent;

pw_beam_referent *pw_beam_referent_new(pw_beam *beam);
/* One that stands for nothing if the reference is not ours, or has served its purpose. Raises
 * badarg for anything but a reference. */
pw_beam_referent *pw_beam_referent_find(pw_beam *beam, pw_beam_value reference);

/* Whether it is a monitor that has a process to tell. */
static inline bool pw_beam_referent_is_watching(const pw_beam_referent *referent) {
  return referent->is_monitor && referent->owner->state != PW_BEAM_PROCESS_DEAD;
}

/* Whether it lasts only as long as some value holds its reference. */
static inline bool pw_beam_referent_is_resource(const pw_beam_referent *referent) {
  return referent->atomics || referent->match_spec || referent->regex;
}

/* Ends the monitor, and any alias that lasts only as long as it does. */
void pw_beam_demonitor(pw_beam *beam, pw_beam_referent *monitor);

#endif
