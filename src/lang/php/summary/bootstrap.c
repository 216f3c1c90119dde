#include "lang/php/summary/bootstrap.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/program.h"
#include "lang/php/state/constant.h"
#include "lang/php/state/files.h"
#include "lang/php/state/output.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <assert.h>

typedef struct flag {
  pw_php_cell *cell;
  pw_php_value any;
} flag;

typedef struct pw_php_record {
  const pw_php_file *file;
  bool is_complete, is_replayed, is_missed, has_unknown_constants, has_unknown_variables;
  const char *folder;
  const char *end; /* of the state that the file knew */
  uint64_t weak_changes;
  pw_php_value start, printed, result; /* the second holds the first, which is empty */

  flag *flags;
  pw_php_write *writes;
  size_t flag_count, write_count;
} record;

static pw_php_cell *cell_of(pw_php *php, const pw_php_flag *wanted) {
  const pw_php_symbol *name = pw_php_symbol_of(php, wanted->name);
  return wanted->is_constant ? pw_php_constant_cell(php, name) : pw_php_global(php, name);
}

/* Gives each flag every value that an entry point may have given it, or none. */
static void make_flags_unknown(pw_php *php, record *made, const pw_php_bootstrap *bootstrap) {
  made->flags = pw_php_allocate(php, (bootstrap->flags.count + 1) * sizeof *made->flags);
  for (size_t i = 0; i < bootstrap->flags.count; i++) {
    unsigned types = bootstrap->flags.items[i].types & PW_TYPE_BOOL;
    pw_php_cell *cell = cell_of(php, &bootstrap->flags.items[i]);
    if (cell->value != pw_php_absent) continue;
    pw_php_value set = types == PW_TYPE_BOOL ? pw_php_from_condition(php, pw_php_new_condition(php))
                                             : pw_php_bool(types == PW_TYPE_TRUE);
    pw_php_set(php, cell, pw_php_choice_node(php, pw_php_new_condition(php), set, pw_php_absent));
    made->flags[made->flag_count++] = (flag){cell, cell->value};
  }
}

void pw_php_begin_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap) {
  pw_php_world *world = php->world;
  assert(!world->bootstrap && !php->joins.count);
  record *made = world->bootstrap = pw_php_new_state(php, sizeof *made);
  made->file = bootstrap->file;
  made->folder = pw_php_bytes(php, world->files.folder.value).bytes;
  world->files.folder.value =
      pw_php_choice_node(php, pw_php_maybe, world->files.folder.value,
                         pw_php_root(php, PW_SOURCE_ENVIRONMENT, "getcwd", PW_TYPE_STRING));
  world->files.is_logging = true;
  made->start = world->output.text.value;
  pw_php_new_horizon(php);
  make_flags_unknown(php, made, bootstrap);
}

/* Moves the writes from the undo log to the record, and undoes them. Globals are listed apart,
 * since those that a missing file may set are not logged. */
static void take_back(pw_php *php, record *made) {
  pw_php_world *world = php->world;
  size_t most = php->undo_log.count;
  for (const pw_php_variable *global = world->globals.variables; global; global = global->next)
    most++;
  made->writes = pw_php_allocate(php, most * sizeof *made->writes);
  uint32_t mark = world->output.text.mark = ++world->clock.marks;
  for (const pw_php_variable *global = world->globals.variables; global; global = global->next) {
    if (global->name->is_superglobal || world->globals.registered) continue;
    made->writes[made->write_count++] = (pw_php_write){global->cell, global->cell->value};
    global->cell->mark = mark;
    global->cell->value = pw_php_absent;
  }
  for (size_t i = 0; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    if (write.cell->mark == mark || write.cell->kind == PW_PHP_CELL_WEAK) continue;
    made->writes[made->write_count++] = (pw_php_write){write.cell, write.cell->value};
    write.cell->mark = mark;
    write.cell->value = write.value;
  }
  php->undo_log.count = 0;
  made->has_unknown_constants = world->globals.has_unknown_constants;
  made->has_unknown_variables = world->globals.has_unknown_variables;
  world->globals.has_unknown_constants = world->globals.has_unknown_variables = false;
}

bool pw_php_end_bootstrap(pw_php *php, pw_php_value result) {
  pw_php_world *world = php->world;
  record *made = world->bootstrap;
  made->result = result;
  made->printed = world->output.text.value;
  if (!pw_php_alive(php) || php->limits.is_cut ||
      pw_php_effort(php) < PW_TUNED(php_bootstrap_effort))
    return false;
  take_back(php, made);
  world->output.text.value = made->start;
  world->files.is_logging = false;
  pw_php_new_horizon(php);
  made->weak_changes = world->heap.weak_changes;
  made->end = php->memory.state.next;
  made->is_complete = true;
  return true;
}

bool pw_php_missed_bootstrap(const pw_php *php) {
  return php->world->bootstrap && php->world->bootstrap->is_missed;
}

bool pw_php_awaits_bootstrap(const pw_php *php) {
  return php->world->bootstrap && !php->world->bootstrap->is_replayed;
}

static bool resolves_alike(pw_php *php, const record *known, const char *relative) {
  pw_text there = {0};
  pw_text_format(&there, "%s/%s", known->folder, relative);
  const char *here = pw_php_absolute_path(php, relative);
  pw_php_presence a = pw_php_program_probe(php->program, here),
                  b = pw_php_program_probe(php->program, there.bytes);
  bool is_alike =
      (a == PW_PHP_IS_FOLDER) == (b == PW_PHP_IS_FOLDER) &&
      pw_php_program_load(php->program, here) == pw_php_program_load(php->program, there.bytes);
  pw_text_free(&there);
  return is_alike;
}

static const flag *flag_of(const record *known, const pw_php_cell *cell) {
  for (size_t i = 0; i < known->flag_count; i++)
    if (known->flags[i].cell == cell) return &known->flags[i];
  return NULL;
}

/* Whether the recorded run includes all that the file would do now. */
static bool holds(pw_php *php, const record *known) {
  pw_php_world *world = php->world;
  if (php->frame->owner || php->joins.catchers || world->heap.weak_changes != known->weak_changes ||
      world->globals.has_unknown_constants || world->globals.has_unknown_variables)
    return false;
  for (size_t i = 0; i < php->undo_log.count; i++) {
    const pw_php_cell *cell = php->undo_log.items[i].cell;
    if (cell->kind != PW_PHP_CELL_HEAP || (const char *)cell >= known->end ||
        cell == &world->output.text || cell == &world->files.folder)
      continue;
    const flag *shared = flag_of(known, cell);
    if (!shared || !pw_php_is(cell->value, shared->any->types)) return false;
  }
  for (const pw_php_variable *path = world->files.relative_paths; path; path = path->next)
    if (!resolves_alike(php, known, path->name->name)) return false;
  return true;
}

static void make_write(pw_php *php, const record *known, pw_php_write write) {
  pw_php_cell *cell = write.cell;
  if (cell->kind == PW_PHP_CELL_FACT && cell->value) return;
  /* A constant keeps its first value. */
  bool is_defined = cell->is_internal && cell->value != pw_php_absent && flag_of(known, cell);
  pw_php_set(php, cell,
             is_defined ? pw_php_replace_absent(php, cell->value, write.value) : write.value);
}

pw_php_value pw_php_replay_bootstrap(pw_php *php, const pw_php_file *file) {
  pw_php_world *world = php->world;
  record *known = world->bootstrap;
  if (!known || !known->is_complete || known->file != file || known->is_replayed) return NULL;
  if (!holds(php, known)) {
    known->is_missed = php->limits.is_cut = php->limits.has_said_cut = true;
    pw_php_end_page(php);
    return pw_php_null;
  }
  known->is_replayed = true;
  pw_php_value *own = pw_php_allocate(php, (known->flag_count + 1) * sizeof *own);
  for (size_t i = 0; i < known->flag_count; i++) own[i] = known->flags[i].cell->value;
  for (size_t i = 0; i < known->write_count; i++) make_write(php, known, known->writes[i]);
  /* Buffers that the file left open are marks in the very string that it printed. */
  bool is_first = world->output.text.value == known->start;
  pw_php_set(php, &world->output.text,
             is_first ? known->printed
                      : pw_php_extend(php, world->output.text.value, known->printed));
  world->globals.has_unknown_constants = known->has_unknown_constants;
  if (known->has_unknown_variables) pw_php_open_scope(php);
  pw_php_note_replay(php);
  for (size_t i = 0; i < known->flag_count; i++)
    pw_php_assume(php, pw_php_has_type(php, known->flags[i].any, own[i]->types), true);
  /* With these flags, every way through the file ends the page. */
  if (php->status == PW_PHP_DEAD) php->status = PW_PHP_EXITED;
  return known->result;
}
