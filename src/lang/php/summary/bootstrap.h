/* A summary of a whole file: recording a costly bootstrap once, and replaying it for entry points
 * that reach it by different ways.
 *
 * The file is run in a new world, in which the flags that any of them sets first are unknown. Its
 * writes are then listed and undone. An entry point starts in that world, and where it includes the
 * file makes those writes instead, unless it has changed anything else that the file touched. */
#ifndef PW_LANG_PHP_SUMMARY_BOOTSTRAP_H
#define PW_LANG_PHP_SUMMARY_BOOTSTRAP_H

#include "lang/php/machine/types.h"
#include "lang/php/project/program.h"

/* A constant or global variable that an entry point may set to true or false. */
typedef struct pw_php_flag {
  const char *name;
  bool is_constant;
  unsigned types;
} pw_php_flag;

/* A costly file that entry points include early, and the flags that they may have set by then. */
typedef struct pw_php_bootstrap {
  const pw_php_file *file;
  const pw_php_file *entry; /* one of them */
  PW_VECTOR(pw_php_flag) flags;
} pw_php_bootstrap;

/* In a new world, before the file is included. */
void pw_php_begin_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap);
/* After it, with the include's result. False if the file costs too little to be worth it, or never
 * returns; the world is then of no use. */
bool pw_php_end_bootstrap(pw_php *php, pw_php_value result);
/* Whether the record did not hold where the entry point included the file. Its run was then cut,
 * and must be repeated without a bootstrap. */
bool pw_php_missed_bootstrap(const pw_php *php);
/* Whether there is a record that has not been replayed. */
bool pw_php_awaits_bootstrap(const pw_php *php);
/* The include's result, or NULL if the file must be run. */
pw_php_value pw_php_replay_bootstrap(pw_php *php, const pw_php_file *file);

#endif
