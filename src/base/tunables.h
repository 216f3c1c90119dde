/* The thresholds, budgets and switches of every heuristic, in one table: tunables.def.
 *
 * A row is PW_TUNABLE(type, name, default, least, most, unit, reason), and code reads it as
 * PW_TUNED(name). The type is bool, an integer type or double. A tunable trades effort against the
 * quality of a result; no value may make a result claim more than is known. */
#ifndef PW_BASE_TUNABLES_H
#define PW_BASE_TUNABLES_H

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdint.h>

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables.def"
#undef PW_TUNABLE

/* The comma keeps it from being assigned to. */
#define PW_TUNED(name) ((void)0, pw_tuned_##name)

/* Overrides defaults from a list such as "name=0,other=2.5". Only before any analysis starts. */
bool pw_tunables_set(const char *settings, pw_error *error);
/* Gives every tunable its default again. */
void pw_tunables_reset(void);
/* Appends "name=value" for each tunable that is not at its default, with commas between. */
void pw_tunables_describe_changes(pw_text *text);
/* Appends the table as tab-separated text, with a heading. */
void pw_tunables_list(pw_text *text);

#endif
