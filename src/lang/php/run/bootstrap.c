#include "lang/php/run/bootstrap.h"

#include "lang/php/run/evaluate.h"

enum { WORTH_RECORDING = 1000000, EARLY = 2000, FLAG_TYPES = PW_TYPE_ABSENT | PW_TYPE_BOOL };

typedef struct flag {
  pw_php_cell *cell;
  pw_php_value any;
} flag;

typedef struct pw_php_record {
  const pw_php_file *file;
  bool is_complete, is_replayed, has_foreign_constants, has_foreign_globals;
  const char *folder;
  const char *end; /* of the state that the file knew */
  uint64_t weak_changes;
  pw_php_value start, printed, result; /* the second holds the first, which is empty */
  pw_php_variable *relatives;
  flag *flags;
  pw_php_write *writes;
  size_t flag_count, write_count;
} record;

static pw_php_cell *cell_of(pw_php *php, const pw_php_flag *wanted) {
  const pw_php_symbol *name = pw_php_symbol_of(php, wanted->name);
  return wanted->is_constant ? pw_php_constant_cell(php, name) : pw_php_global(php, name);
}

static void raise_flags(pw_php *php, record *made, const pw_php_bootstrap *bootstrap) {
  made->flags = pw_php_allocate(php, (bootstrap->flags.count + 1) * sizeof *made->flags);
  for (size_t i = 0; i < bootstrap->flags.count; i++) {
    unsigned types = bootstrap->flags.items[i].types & PW_TYPE_BOOL;
    pw_php_cell *cell = cell_of(php, &bootstrap->flags.items[i]);
    if (cell->value != pw_php_absent) continue;
    pw_php_value set = types == PW_TYPE_BOOL ? pw_php_from_condition(php, pw_php_new_condition(php))
                                             : pw_php_bool(types == PW_TYPE_TRUE);
    pw_php_set(php, cell, pw_php_fork(php, pw_php_new_condition(php), set, pw_php_absent));
    made->flags[made->flag_count++] = (flag){cell, cell->value};
  }
}

/* Globals are listed apart, since those that a missing file may set are not on the trail. */
static void take_back(pw_php *php, record *made) {
  pw_php_world *world = php->world;
  size_t most = php->trail.count;
  for (const pw_php_variable *global = world->globals; global; global = global->next) most++;
  made->writes = pw_php_allocate(php, most * sizeof *made->writes);
  uint32_t mark = world->out.mark = ++world->marks;
  for (const pw_php_variable *global = world->globals; global; global = global->next) {
    if (global->name->is_superglobal || world->registered) continue;
    made->writes[made->write_count++] = (pw_php_write){global->cell, global->cell->value};
    global->cell->mark = mark;
    global->cell->value = pw_php_absent;
  }
  for (size_t i = 0; i < php->trail.count; i++) {
    pw_php_write write = php->trail.items[i];
    if (write.cell->mark == mark || write.cell->kind == PW_PHP_CELL_WEAK) continue;
    made->writes[made->write_count++] = (pw_php_write){write.cell, write.cell->value};
    write.cell->mark = mark;
    write.cell->value = write.value;
  }
  php->trail.count = 0;
  made->has_foreign_constants = world->has_foreign_constants;
  made->has_foreign_globals = world->has_foreign_globals;
  world->has_foreign_constants = world->has_foreign_globals = false;
}

bool pw_php_record_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap) {
  pw_php_world *world = php->world;
  record *made = world->record = pw_php_new_state(php, sizeof *made);
  made->file = bootstrap->file;
  made->folder = pw_php_bytes(php, world->folder.value).bytes;
  world->folder.value =
      pw_php_fork(php, pw_php_maybe, world->folder.value,
                  pw_php_root(php, PW_SOURCE_ENVIRONMENT, "getcwd", PW_TYPE_STRING));
  made->start = world->out.value;
  world->horizon = ++world->epoch;
  raise_flags(php, made, bootstrap);
  made->result = pw_php_include_file(php, bootstrap->file);
  made->printed = world->out.value;
  if (!pw_php_alive(php) || php->is_cut || world->effort < WORTH_RECORDING) return false;
  take_back(php, made);
  world->out.value = made->start;
  world->horizon = ++world->epoch;
  made->weak_changes = world->weak_changes;
  made->end = php->state.next;
  made->is_complete = true;
  return true;
}

bool pw_php_awaits_bootstrap(const pw_php *php) {
  return php->world->record && !php->world->record->is_replayed;
}

void pw_php_note_relative(pw_php *php, const char *path) {
  record *made = php->world->record;
  if (!made || made->is_complete) return;
  const pw_php_symbol *name = pw_php_symbol_of(php, path);
  if (pw_php_table_get(&php->world->names, pw_php_key(name, '/'))) return;
  pw_php_remember(php, &php->world->names, pw_php_key(name, '/'), name);
  pw_php_list_variable(php, &made->relatives, name, NULL);
}

static bool leads_alike(pw_php *php, const record *known, const char *relative) {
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

/* Whether the file's run covers what it would do now. */
static bool holds(pw_php *php, const record *known) {
  pw_php_world *world = php->world;
  if (php->frame->owner || php->catchers || world->weak_changes != known->weak_changes ||
      world->has_foreign_constants || world->has_foreign_globals)
    return false;
  for (size_t i = 0; i < php->trail.count; i++) {
    const pw_php_cell *cell = php->trail.items[i].cell;
    if (cell->kind != PW_PHP_CELL_HEAP || (const char *)cell >= known->end || cell == &world->out ||
        cell == &world->folder)
      continue;
    const flag *raised = flag_of(known, cell);
    if (!raised || !pw_php_is(cell->value, raised->any->types)) return false;
  }
  for (const pw_php_variable *path = known->relatives; path; path = path->next)
    if (!leads_alike(php, known, path->name->name)) return false;
  return true;
}

static void make_write(pw_php *php, const record *known, pw_php_write write) {
  pw_php_cell *cell = write.cell;
  if (cell->kind == PW_PHP_CELL_FACT && cell->value) return;
  /* A constant keeps its first value. */
  bool is_defined = cell->is_fixed && cell->value != pw_php_absent && flag_of(known, cell);
  pw_php_set(php, cell,
             is_defined ? pw_php_replace_absent(php, cell->value, write.value) : write.value);
}

pw_php_value pw_php_replay_bootstrap(pw_php *php, const pw_php_file *file) {
  pw_php_world *world = php->world;
  record *known = world->record;
  if (!known || !known->is_complete || known->file != file || known->is_replayed) return NULL;
  if (!holds(php, known)) {
    php->is_misfit = php->is_cut = php->has_said_cut = true;
    pw_php_end_page(php);
    return pw_php_null;
  }
  known->is_replayed = true;
  pw_php_value *own = pw_php_allocate(php, (known->flag_count + 1) * sizeof *own);
  for (size_t i = 0; i < known->flag_count; i++) own[i] = known->flags[i].cell->value;
  for (size_t i = 0; i < known->write_count; i++) make_write(php, known, known->writes[i]);
  /* Buffers that the file left open are marks in the very string that it printed. */
  bool is_first = world->out.value == known->start;
  pw_php_set(php, &world->out,
             is_first ? known->printed : pw_php_extend(php, world->out.value, known->printed));
  world->has_foreign_constants = known->has_foreign_constants;
  if (known->has_foreign_globals) pw_php_open_scope(php);
  world->last_news = world->effort;
  for (size_t i = 0; i < known->flag_count; i++)
    pw_php_assume(php, pw_php_has_type(php, known->flags[i].any, own[i]->types), true);
  /* With these flags, every way through the file ends the page. */
  if (php->status == PW_PHP_DEAD) php->status = PW_PHP_EXITED;
  return known->result;
}

static void list_flags(const pw_php_variable *variable, bool is_constant, pw_php_bootstrap *lead) {
  for (; variable; variable = variable->next) {
    pw_php_value value = variable->cell->value;
    if (variable->cell->logged && value->types & PW_TYPE_BOOL && pw_php_is(value, FLAG_TYPES))
      PW_PUSH(lead->flags, (pw_php_flag){variable->name->name, is_constant, value->types});
  }
}

size_t pw_php_note_lead(pw_php *php, const pw_php_file *file) {
  pw_php_leads *leads = php->leads;
  size_t count = leads->count;
  if (php->world->effort > EARLY || (php->frame && php->frame->owner)) return count;
  pw_php_bootstrap lead = {.file = file};
  list_flags(php->world->constants, true, &lead);
  list_flags(php->world->globals, false, &lead);
  PW_PUSH(*leads, lead);
  return count;
}

void pw_php_drop_leads(pw_php_leads *leads, size_t count) {
  while (leads->count > count) free(PW_POP(*leads).flags.items);
}
