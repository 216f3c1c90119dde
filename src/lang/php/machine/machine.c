#include "lang/php/machine/machine.h"

#include "base/tunables.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/region.h"

#include <stdlib.h>
#include <string.h>

void *pw_php_allocate(pw_php *php, size_t size) {
  pw_php_spend(php, size / 256);
  return memset(pw_php_region_take(&php->memory.values, size), 0, size);
}

void pw_php_remember_by(pw_php *php, uint32_t id, uint64_t key, const void *value) {
  pw_php_cohorts *cohorts = &php->world->cohorts;
  uint32_t number = id / PW_PHP_COHORT;
  if (number >= cohorts->count) {
    pw_php_cohorts old = *cohorts;
    cohorts->count = 2 * number + 1;
    cohorts->tables = pw_php_new_state(php, cohorts->count * sizeof *old.tables);
    if (old.count) memcpy(cohorts->tables, old.tables, old.count * sizeof *old.tables);
  }
  pw_php_table_put(&cohorts->tables[number], &php->memory.state, key, value);
}

pw_php *pw_php_open_machine(pw_php_program *program, const pw_php_library *library) {
  pw_php *php = pw_memory_new(1, sizeof *php);
  php->program = program;
  php->library = library;
  pw_php_region_open(&php->memory.values, (size_t)4 << 30);
  pw_php_region_open(&php->memory.state, (size_t)2 << 30);
  php->memory.frozen = php->memory.values.start;
  php->stack.locals = php->stack.locals_top =
      pw_memory_new(PW_PHP_MAX_LOCALS, sizeof *php->stack.locals);
  return php;
}

void pw_php_close_machine(pw_php *php) {
  free(php->stack.locals);
  PW_RELEASE(php->stack.loading);
  PW_RELEASE(php->undo_log);
  PW_RELEASE(php->weak_log);
  PW_RELEASE(php->memo.reads);
  PW_RELEASE(php->symbols.list);
  pw_names_free(&php->symbols.names);
  PW_RELEASE(php->notes.list);
  pw_map_free(&php->notes.keys);
  pw_names_free(&php->written_names);
  pw_map_free(&php->spelled);
  PW_RELEASE(php->memory.scratch);
  PW_RELEASE(php->memory.visited);
  pw_arena_free(&php->memory.arena);
  pw_php_region_close(&php->memory.values);
  pw_php_region_close(&php->memory.state);
  free(php);
}

void pw_php_reset_machine(pw_php *php, char *frozen, size_t preserved, size_t state_size) {
  size_t kept = PW_TUNED(php_kept_memory) << 20;
  php->memory.frozen = frozen;
  pw_php_region_rewind(&php->memory.values, frozen, preserved + kept);
  pw_php_region_rewind(&php->memory.state, php->memory.state.start, state_size + kept / 2);
  php->frame = NULL;
  php->status = PW_PHP_ALIVE;
  php->line = 0;
  php->undo_log.count = php->weak_log.count = php->memory.scratch.count = 0;
  php->joins.count = php->joins.catchers = 0;
  php->joins.merged.count = php->stack.loading.count = php->memo.reads.count = 0;
  php->stack.locals_top = php->stack.locals;
  php->stack.depth = php->stack.compiler_start = 0;
  php->stack.running = NULL;
  php->stack.passed = NULL;
  php->stack.prefix = NULL;
  php->stack.is_ending = false;
  php->nesting = (pw_php_nesting){0};
  php->memo.began = php->memo.forbidden_at = 0;
  php->limits.is_cut = php->limits.has_said_cut = false;
  php->limits.deepest = 0;
  php->limits.next_poll = php->limits.start_effort = php->limits.start_charged = 0;
}
