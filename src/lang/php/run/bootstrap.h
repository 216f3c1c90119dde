/* Running a bootstrap once for entry points that reach it by different ways.
 *
 * The file is run in a new world in which the flags that any of them sets first are unknown. Its
 * writes are then listed and taken back. An entry point starts in that world, and where it includes
 * the file, makes those writes instead, unless it has changed anything else that the file touched.
 */
#ifndef PW_LANG_PHP_RUN_BOOTSTRAP_H
#define PW_LANG_PHP_RUN_BOOTSTRAP_H

#include "lang/php/run/machine.h"

/* In a new world. False if the file costs too little to be worth it, or never returns. */
bool pw_php_record_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap);
/* The include's result, or NULL if the file must be run. */
pw_php_value pw_php_replay_bootstrap(pw_php *php, const pw_php_file *file);
bool pw_php_awaits_bootstrap(const pw_php *php);
/* The record holds only in folders where this path leads to the same thing. */
void pw_php_note_relative(pw_php *php, const char *path);

/* While scouting: lists the file as a lead if little has run. Returns how many there were. */
size_t pw_php_note_lead(pw_php *php, const pw_php_file *file);

#endif
