#include "lang/php/run/start.h"

#include "lang/php/run/bootstrap.h"
#include "lang/php/run/entries.h"
#include "lang/php/run/evaluate.h"

enum { WORTH_SHARING = 20000, BYTES_PER_STEP = 128, KEPT_BYTES = 96 << 20 };

static const struct {
  const char *name;
  pw_page_source source;
  unsigned types; /* that its entries may have, besides arrays and strings */
} superglobals[] = {{"$_GET", PW_SOURCE_REQUEST, 0},
                    {"$_POST", PW_SOURCE_REQUEST, 0},
                    {"$_REQUEST", PW_SOURCE_REQUEST, 0},
                    {"$_COOKIE", PW_SOURCE_REQUEST, 0},
                    {"$_FILES", PW_SOURCE_REQUEST, PW_TYPE_INT},
                    {"$_SERVER", PW_SOURCE_REQUEST, PW_TYPE_INT},
                    {"$_ENV", PW_SOURCE_ENVIRONMENT, 0},
                    {"$_SESSION", PW_SOURCE_SESSION, PW_TYPE_OBJECT}};

pw_php_value pw_php_superglobal(pw_php *php, const char *name) {
  size_t i = 0;
  while (strcmp(superglobals[i].name, name) != 0) i++;
  return pw_php_array_over(php, pw_php_root(php, superglobals[i].source, superglobals[i].name,
                                            PW_TYPE_ARRAY | superglobals[i].types));
}

static void install_prelude(pw_php *php, const char *code) {
  pw_php_unit *unit = pw_php_unit_from(php, code, strlen(code));
  for (size_t i = 0; unit && i < unit->tree->declarations.count; i++) {
    const pw_php_ast *node = unit->tree->declarations.items[i];
    pw_php_symbol *symbol = pw_php_intern_folded(php, node->text.bytes, node->text.size);
    if (symbol->prelude && symbol->prelude != unit) continue;
    *(node->kind == PW_PHP_AST_CLASS ? &symbol->prelude_class : &symbol->prelude_function) = node;
    symbol->prelude = unit;
  }
}

void pw_php_install(pw_php *php) {
  const pw_php_builtin *const tables[] = {pw_php_scope_builtins, pw_php_class_builtins,
                                          pw_php_output_builtins};
  for (size_t i = 0; i < PW_COUNT(tables); i++) {
    for (const pw_php_builtin *builtin = tables[i]; builtin->name; builtin++) {
      pw_php_symbol *symbol = pw_php_symbol_of(php, builtin->name);
      symbol->builtin = builtin;
      symbol->knows_builtin = symbol->is_own = true;
    }
  }
  for (size_t i = 0; i < PW_COUNT(superglobals); i++)
    pw_php_symbol_of(php, superglobals[i].name + 1)->is_superglobal = true;
  install_prelude(php, pw_php_core_prelude);
  install_prelude(php, pw_php_library_prelude());
}

static pw_php_value setting_value(pw_php *php, const char *text) {
  if (!strcasecmp(text, "true") || !strcasecmp(text, "false"))
    return pw_php_bool((text[0] | 0x20) == 't');
  return !strcasecmp(text, "null") ? pw_php_null
                                   : pw_php_normal_key(php, pw_php_c_string(php, text));
}

static void set_up_request(pw_php *php) {
  for (size_t i = 0; i < PW_COUNT(superglobals); i++) {
    pw_php_cell *cell = pw_php_global(php, pw_php_symbol_of(php, superglobals[i].name + 1));
    cell->value = pw_php_superglobal(php, superglobals[i].name);
  }
  const char *registers = pw_php_program_ini(php->program, "register_globals");
  if (registers &&
      (!strcmp(registers, "1") || !strcasecmp(registers, "on") || !strcasecmp(registers, "true")))
    php->world->registered = pw_php_root(php, PW_SOURCE_REQUEST, "$_REQUEST", PW_TYPE_ARRAY);
}

static void reset(pw_php *php) {
  pw_php_region_rewind(&php->values, php->frozen,
                       php->frozen > php->values.start ? KEPT_BYTES : 2 * KEPT_BYTES);
  pw_php_region_rewind(&php->state, php->state.start, php->base.state.count + KEPT_BYTES / 2);
  php->frame = NULL;
  php->status = PW_PHP_ALIVE;
  php->line = php->spoiled = 0;
  php->trail.count = php->reads.count = 0;
  php->is_cut = php->has_said_cut = php->is_misfit = php->is_ending = php->is_thrifty = false;
  php->target_count = php->recording = php->depth = php->trials = php->covering = 0;
  php->merging = php->catchers = php->aliasing = 0;
  php->scratch.count = php->merged.count = php->loading.count = 0;
  php->locals_top = php->locals;
  php->passed = NULL;
  php->next_poll = php->start_effort = 0;
}

static void enter_folder(pw_php *php, const pw_php_file *entry) {
  size_t size = (size_t)(strrchr(entry->path, '/') - entry->path);
  php->world->folder.value = pw_php_string(php, entry->path, PW_MAX(size, 1));
}

static void new_world(pw_php *php, const pw_php_file *entry) {
  reset(php);
  pw_php_world *world = php->world = pw_php_new_state(php, sizeof *world);
  world->next_id = world->epoch = 1;
  const pw_php_cell fixed = {.value = pw_php_null, .is_fixed = true};
  world->out = world->buffer_depth = world->autoloaders = world->shutdown = world->mortals = fixed;
  world->error_handler = world->exception_handler = world->folder = world->include_path = fixed;
  for (unsigned i = 0; i < PW_PHP_MAX_BUFFERS; i++)
    world->buffers[i] = world->buffer_handlers[i] = fixed;
  /* Every page grows from this one node, so any two have a common start. */
  world->out.value = pw_php_group(php, PW_PAGE_SCOPE, pw_php_empty_string, 1);
  world->buffer_depth.value = pw_php_int(php, 0);
  world->autoloaders.value = world->shutdown.value = world->mortals.value = pw_php_empty_array;
  world->unnamed.value = pw_php_absent;
  enter_folder(php, entry);
  const char *include_path = pw_php_program_ini(php->program, "include_path");
  world->include_path.value = pw_php_c_string(php, include_path ? include_path : ".");
  set_up_request(php);
  const pw_php_deployment *deployment = pw_php_program_deployment(php->program);
  for (size_t i = 0; i < deployment->define_count; i++)
    pw_php_constant_cell(php, pw_php_symbol_of(php, deployment->defines[i].name))->value =
        setting_value(php, deployment->defines[i].value);
}

/* Folds in an expression that means the same in any file of a folder. False if it is not one. */
static bool hash_portable(const pw_php_ast *node, const pw_php_tree *tree, bool is_in_dirname,
                          uint64_t *hash) {
  if (!node) return true;
  bool is_dirname = node->kind == PW_PHP_AST_CALL && node->children[0]->kind == PW_PHP_AST_NAME &&
                    !strcasecmp(node->children[0]->text.bytes, "dirname");
  switch (node->kind) {
  case PW_PHP_AST_STRING:
    if (node->literal != PW_PHP_NO_LITERAL && tree->literals.items[node->literal].is_candidate)
      return false;
    break;
  case PW_PHP_AST_MAGIC:
    if (node->op != PW_PHP_MAGIC_DIR && !is_in_dirname) return false;
    break;
  case PW_PHP_AST_INTEGER:
  case PW_PHP_AST_BOOLEAN: *hash = pw_hash_mix(*hash, (uint64_t)node->integer); break;
  case PW_PHP_AST_LIST:
  case PW_PHP_AST_ARGUMENT: is_dirname = is_in_dirname; break;
  case PW_PHP_AST_NAME:
  case PW_PHP_AST_CONSTANT:
  case PW_PHP_AST_CALL:
  case PW_PHP_AST_BINARY:
  case PW_PHP_AST_VARIABLE:
  case PW_PHP_AST_ASSIGN:
  case PW_PHP_AST_INCLUDE: break;
  default: return false;
  }
  *hash = pw_hash_mix(*hash, node->kind << 8 | node->op);
  if (node->text.bytes)
    *hash = pw_hash_mix(*hash, pw_hash_bytes(node->text.bytes, node->text.size));
  for (uint32_t i = 0; i < node->count; i++)
    if (!hash_portable(node->children[i], tree, is_dirname, hash)) return false;
  return true;
}

/* The statements up to the first include, if they are all portable; else 0. */
static uint32_t shared_length(const pw_php_file *entry, uint64_t *key) {
  const pw_php_ast *root = entry->tree.root;
  *key = pw_hash_bytes(entry->path, (size_t)(strrchr(entry->path, '/') - entry->path));
  for (uint32_t i = 0; !entry->error && i < root->count; i++) {
    if (!hash_portable(root->children[i], &entry->tree, false, key)) break;
    if (root->children[i]->kind == PW_PHP_AST_INCLUDE) return i + 1;
  }
  return 0;
}

uint64_t pw_php_start_key(const pw_php_file *entry) {
  uint64_t key;
  return shared_length(entry, &key) ? key | 1 : 0;
}

static void save(pw_php *php, pw_php_snapshot *snapshot, uint64_t key) {
  snapshot->key = key;
  snapshot->status = php->status;
  snapshot->is_cut = php->is_cut;
  snapshot->frozen = php->values.next;
  snapshot->state.count = (size_t)(php->state.next - php->state.start);
  PW_RESERVE(snapshot->state, snapshot->state.count);
  memcpy(snapshot->state.items, php->state.start, snapshot->state.count);
}

static void restore(pw_php *php, const pw_php_snapshot *snapshot) {
  php->frozen = snapshot->frozen;
  reset(php);
  memcpy(pw_php_region_take(&php->state, snapshot->state.count), snapshot->state.items,
         snapshot->state.count);
  php->status = snapshot->status;
  php->is_cut = php->has_said_cut = snapshot->is_cut;
  php->start_effort = php->world->effort;
}

static void change_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap) {
  php->bootstrap = bootstrap;
  php->base.key = php->snapshot.key = 0;
  PW_RELEASE(php->base.state);
  PW_RELEASE(php->snapshot.state);
  if (!bootstrap) return;
  php->frozen = php->values.start;
  new_world(php, bootstrap->entry);
  if (pw_php_record_bootstrap(php, bootstrap)) save(php, &php->base, 1);
}

/* The world before the entry's first statement. */
static void begin(pw_php *php, const pw_php_file *entry, pw_php_frame *frame) {
  php->snapshot.key = 0;
  if (php->base.key) {
    restore(php, &php->base);
    enter_folder(php, entry);
  } else {
    php->frozen = php->values.start;
    new_world(php, entry);
  }
  pw_php_enter_file(php, frame, pw_php_unit_of(php, entry));
  const pw_php_file *prepend = pw_php_program_deployment(php->program)->prepend;
  if (prepend) pw_php_include_file(php, prepend);
}

/* Whether the shared beginning would have gone otherwise had it known this entry. */
static bool is_mentioned(pw_php *php, const pw_php_file *entry) {
  if (pw_php_find_named(php, pw_php_symbol_of(php, entry->path), PW_PHP_SPACE_INCLUDED))
    return true;
  const pw_php_ast *root = entry->tree.root;
  for (uint32_t i = 0; i < root->count; i++) {
    const pw_php_ast *node = root->children[i];
    if (node->kind != PW_PHP_AST_FUNCTION && node->kind != PW_PHP_AST_CLASS) continue;
    const pw_php_symbol *name = pw_php_intern_folded(php, node->text.bytes, node->text.size);
    if (pw_php_find_named(
            php, name, node->kind == PW_PHP_AST_CLASS ? PW_PHP_SPACE_CLASS : PW_PHP_SPACE_FUNCTION))
      return true;
  }
  return false;
}

static void reach_literals(pw_php_unit *unit, const pw_php_ast *node) {
  if (node && node->kind == PW_PHP_AST_STRING && node->literal != PW_PHP_NO_LITERAL)
    unit->evidence.reached[node->literal] = true;
  for (uint32_t i = 0; node && i < node->count; i++) reach_literals(unit, node->children[i]);
}

/* On top of a bootstrap, a second copy of the state is dear. */
static bool is_worth_sharing(const pw_php *php) {
  return php->world->effort - php->start_effort >=
         WORTH_SHARING + php->base.state.count / BYTES_PER_STEP;
}

static bool start_shared(pw_php *php, const pw_php_task *task, pw_php_frame *frame, uint32_t length,
                         uint64_t key) {
  const pw_php_file *entry = task->entry;
  if (php->snapshot.key == key) {
    restore(php, &php->snapshot);
  } else {
    begin(php, entry, frame);
    for (uint32_t i = 0; i < length; i++) pw_php_execute(php, entry->tree.root->children[i]);
    if (php->is_misfit) return true;
    if (is_worth_sharing(php) && !pw_php_awaits_bootstrap(php)) {
      php->frozen = php->values.next;
      php->trail.count = 0;
      if (task->has_followers) save(php, &php->snapshot, key);
    }
  }
  /* Each entry's frame binds its own variables, in memory of its own. */
  php->frame = NULL;
  pw_php_enter_file(php, frame, pw_php_unit_of(php, entry));
  for (uint32_t i = 0; i < length; i++) reach_literals(frame->unit, entry->tree.root->children[i]);
  return !is_mentioned(php, entry);
}

uint32_t pw_php_start(pw_php *php, const pw_php_task *task, pw_php_frame *frame) {
  const pw_php_file *entry = task->entry;
  if (task->bootstrap != php->bootstrap) change_bootstrap(php, task->bootstrap);
  uint64_t key;
  uint32_t length = php->leads ? 0 : shared_length(entry, &key);
  if (!length || !start_shared(php, task, frame, length, key | 1)) {
    length = 0;
    begin(php, entry, frame);
  }
  php->start_effort = php->world->effort;
  php->spoiled = 0;
  pw_php_set(php, pw_php_named(php, pw_php_symbol_of(php, entry->path), PW_PHP_SPACE_INCLUDED),
             pw_php_true);
  pw_php_hoist(php);
  return length;
}
