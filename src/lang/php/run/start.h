/* Starting an entry point, from a snapshot where it shares a bootstrap or a prologue with the one
 * before. */
#ifndef PW_LANG_PHP_RUN_START_H
#define PW_LANG_PHP_RUN_START_H

#include "lang/php/machine/frame.h"
#include "lang/php/summary/bootstrap.h"

typedef struct pw_php_task {
  const pw_php_file *entry;          /* it must have parsed */
  const pw_php_bootstrap *bootstrap; /* or NULL; a worker records it once for tasks in a row */
  bool has_defaults;                 /* see pw_php_needs_defaults in precision/limits.h */
  bool has_followers;                /* entry points with the same prologue may come next */
} pw_php_task;

/* Sets up the world, enters the entry point in `frame`, runs or restores its prologue, and hoists
 * its declarations. Returns how many of its statements have run. */
uint32_t pw_php_start(pw_php *php, const pw_php_task *task, pw_php_frame *frame);
void pw_php_free_snapshots(pw_php *php);

#endif
