#include "lang/php/run/setup.h"

#include "lang/php/domain/array.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/program.h"
#include "lang/php/state/constant.h"
#include "lang/php/state/request.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

static void install_prelude(pw_php *php, const char *code) {
  pw_php_source source = {.name = "prelude", .bytes = code, .size = strlen(code), .is_code = true};
  pw_php_unit *unit = pw_php_unit_from(php, &source, (uintptr_t)code);
  assert(unit);
  unit->is_prelude = true;
  for (size_t i = 0; i < unit->tree->declarations.count; i++) {
    const pw_php_ast *node = unit->tree->declarations.items[i];
    pw_php_symbol *symbol = pw_php_intern_folded(php, node->text.bytes, node->text.size);
    if (symbol->prelude && symbol->prelude != unit) continue;
    *(node->kind == PW_PHP_AST_CLASS ? &symbol->prelude_class : &symbol->prelude_function) = node;
    symbol->prelude = unit;
  }
}

void pw_php_install(pw_php *php) {
  const pw_php_builtin *const tables[] = {pw_php_scope_builtins, pw_php_class_builtins,
                                          pw_php_output_builtins, pw_php_error_builtins,
                                          pw_php_reflection_builtins};
  for (size_t i = 0; i < PW_COUNT(tables); i++) {
    for (const pw_php_builtin *builtin = tables[i]; builtin->name; builtin++) {
      pw_php_symbol *symbol = pw_php_symbol_of(php, builtin->name);
      symbol->builtin = builtin;
      symbol->knows_builtin = symbol->is_intrinsic = true;
    }
  }
  pw_php_name_superglobals(php);
  install_prelude(php, pw_php_core_prelude);
  install_prelude(php, php->library->prelude);
}

static pw_php_value setting_value(pw_php *php, const char *text) {
  if (!strcasecmp(text, "true") || !strcasecmp(text, "false"))
    return pw_php_bool((text[0] | 0x20) == 't');
  return !strcasecmp(text, "null") ? pw_php_null
                                   : pw_php_normal_key(php, pw_php_c_string(php, text));
}

void pw_php_enter_folder(pw_php *php, const pw_php_file *entry) {
  size_t size = (size_t)(strrchr(entry->path, '/') - entry->path);
  php->world->files.folder.value = pw_php_string(php, entry->path, PW_MAX(size, 1));
}

void pw_php_new_world(pw_php *php, const pw_php_file *entry) {
  assert(php->memory.state.next == php->memory.state.start);
  pw_php_world *world = php->world = pw_php_new_state(php, sizeof *world);
  world->clock.next_id = world->clock.epoch = 1;
  pw_php_open_precision(php);
  const pw_php_cell internal = {.value = pw_php_null, .is_internal = true};
  const pw_php_cell buffer = {.value = pw_php_null, .is_internal = true, .is_buffer = true};
  world->output.text = world->hooks.autoloaders = world->hooks.shutdown =
      world->heap.pending_destructors = internal;
  world->hooks.error_handler = world->hooks.exception_handler = world->files.folder =
      world->files.include_path = internal;
  world->hooks.error_level = internal;
  world->output.depth = buffer;
  for (unsigned i = 0; i < PW_PHP_MAX_BUFFERS; i++)
    world->output.marks[i] = world->output.handlers[i] = buffer;
  /* Every page grows from this one node, so any two have a common start. */
  world->output.text.value = pw_php_group(php, PW_PAGE_SCOPE, pw_php_empty_string, 1);
  world->output.depth.value = pw_php_int(php, 0);
  world->hooks.autoloaders.value = world->hooks.shutdown.value =
      world->heap.pending_destructors.value = pw_php_empty_array;
  world->globals.unnamed.value = pw_php_absent;
  pw_php_enter_folder(php, entry);
  const char *include_path = pw_php_program_ini(php->program, "include_path");
  world->files.include_path.value = pw_php_c_string(php, include_path ? include_path : ".");
  pw_php_set_up_request(php);
  const pw_php_deployment *deployment = pw_php_program_deployment(php->program);
  for (size_t i = 0; i < deployment->define_count; i++)
    pw_php_constant_cell(php, pw_php_symbol_of(php, deployment->defines[i].name))->value =
        setting_value(php, deployment->defines[i].value);
}
