/* A worker with a new world and a frame, but nothing running, for testing the interpreter's parts.
 */
#ifndef TESTS_LANG_PHP_MACHINE_FIXTURE_H
#define TESTS_LANG_PHP_MACHINE_FIXTURE_H

#include "base/tunables.h"
#include "lang/php/builtin/library.h"
#include "lang/php/project/open.h"
#include "lang/php/run/setup.h"
#include "lang/php/run/worker.h"
#include "lang/php/state/variable.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct machine_fixture {
  scratch files;
  pw_php_flags flags;
  pw_ledger ledger;
  pw_php_program *program;
  pw_php_frame frame;
  pw_php *php;
} machine_fixture;

/* The application has one entry point. */
static inline pw_php *machine_open(machine_fixture *self) {
  *self = (machine_fixture){.files = scratch_open()};
  pw_error error;
  self->program = pw_php_program_open(scratch_write(&self->files, "page.php", "<?php\n"),
                                      &self->flags, &self->ledger, &error);
  if (!self->program) fail_msg("%s", error.message);
  const pw_php_file *entry = pw_php_program_file(self->program, 0);
  self->php = pw_php_new(self->program, &pw_php_standard_library);
  pw_php_new_world(self->php, entry);
  pw_php_enter_file(self->php, &self->frame, pw_php_unit_of(self->php, entry));
  return self->php;
}

static inline void machine_close(machine_fixture *self) {
  pw_php_free(self->php);
  pw_php_program_close(self->program);
  pw_ledger_free(&self->ledger);
  scratch_close(&self->files);
  pw_tunables_reset();
}

#endif
