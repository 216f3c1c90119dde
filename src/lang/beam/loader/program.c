#include "lang/beam/loader/program.h"

#include "base/os/files.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/loader/loader.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

typedef struct code_folder {
  const char *path;
  bool is_users;
} code_folder;

struct pw_beam_program {
  pthread_mutex_t lock; /* guards all below but the atoms, and is held while a module loads */
  pw_beam_atoms *atoms;
  pw_arena arena;
  PW_VECTOR(code_folder) folders;
  PW_VECTOR(pw_beam_module *) loaded, users;
  pw_map modules, sources, functions; /* pointers, by atom or by pw_beam_mfa_key */
  size_t line_count;
};

static void *find_pointer(const pw_map *map, uint64_t key) {
  const uint64_t *found = pw_map_find(map, key);
  return found ? (void *)(uintptr_t)*found : NULL;
}

/* Points calls straight at the body if nothing else has to happen first. */
static void link_function(pw_beam_function *function) {
  bool is_replaced = function->builtin || function->hooks || function->counted;
  bool is_plain = function->body && !is_replaced && !function->native && !function->withheld;
  const pw_beam_word *entry = is_plain ? function->body : &function->enter[1];
  atomic_store_explicit(&function->inside, entry, memory_order_release);
  if (!function->exported && !is_replaced) entry = &function->resolve[1];
  atomic_store_explicit(&function->outside, entry, memory_order_release);
}

pw_beam_function *pw_beam_program_function_locked(pw_beam_program *program, pw_beam_mfa name) {
  uint64_t *slot = pw_map_at(&program->functions, pw_beam_mfa_key(name));
  if (*slot) return (pw_beam_function *)(uintptr_t)*slot;
  pw_beam_function *function = pw_arena_new(&program->arena, 1, sizeof *function);
  function->name = name;
  function->enter[1].run = pw_beam_do_enter;
  function->resolve[1].run = pw_beam_do_resolve;
  function->enter[2].function = function->resolve[2].function = function;
  link_function(function);
  *slot = (uintptr_t)function;
  return function;
}

pw_beam_function *pw_beam_program_function(pw_beam_program *program, pw_beam_mfa name) {
  pthread_mutex_lock(&program->lock);
  pw_beam_function *function = pw_beam_program_function_locked(program, name);
  pthread_mutex_unlock(&program->lock);
  return function;
}

static void add_builtin(pw_beam_program *program, const pw_beam_bif *bif) {
  pw_beam_mfa name = {pw_beam_atoms_intern(program->atoms, bif->module, strlen(bif->module)),
                      pw_beam_atoms_intern(program->atoms, bif->name, strlen(bif->name)),
                      bif->arity};
  pw_beam_function *function = pw_beam_program_function_locked(program, name);
  if (!function->builtin) function->builtin = bif;
  link_function(function);
}

pw_beam_program *pw_beam_program_new(void) {
  pw_beam_program *program = pw_memory_new(1, sizeof *program);
  pthread_mutex_init(&program->lock, NULL);
  program->atoms = pw_beam_atoms_new();
  for (const pw_beam_bif *const *family = pw_beam_bif_families; *family; family++)
    for (const pw_beam_bif *bif = *family; bif->name; bif++) add_builtin(program, bif);
  return program;
}

void pw_beam_program_free(pw_beam_program *program) {
  if (!program) return;
  for (size_t i = 0; i < program->loaded.count; i++) pw_beam_module_free(program->loaded.items[i]);
  PW_RELEASE(program->folders);
  PW_RELEASE(program->loaded);
  PW_RELEASE(program->users);
  pw_map_free(&program->modules);
  pw_map_free(&program->sources);
  pw_map_free(&program->functions);
  pw_arena_free(&program->arena);
  pw_beam_atoms_free(program->atoms);
  pthread_mutex_destroy(&program->lock);
  free(program);
}

pw_beam_atoms *pw_beam_program_atoms(const pw_beam_program *program) { return program->atoms; }

void pw_beam_program_add_folder(pw_beam_program *program, const char *folder, bool is_users) {
  const char *path = pw_arena_copy(&program->arena, folder, strlen(folder));
  PW_PUSH(program->folders, (code_folder){path, is_users});
}

void pw_beam_program_set_source(pw_beam_program *program, pw_beam_value module, const char *file) {
  const char *copy = pw_arena_copy(&program->arena, file, strlen(file));
  *pw_map_at(&program->sources, module) = (uintptr_t)copy;
}

const char *pw_beam_program_source_locked(const pw_beam_program *program, pw_beam_value module) {
  return find_pointer(&program->sources, module);
}

bool pw_beam_program_has_module_locked(const pw_beam_program *program, pw_beam_value name) {
  return find_pointer(&program->modules, name);
}

static pw_beam_module *load_image(pw_beam_program *program, pw_beam_value name, const char *file,
                                  pw_text *image, bool is_users, pw_error *error) {
  pw_beam_module *module = pw_memory_new(1, sizeof *module);
  *module = (pw_beam_module){.program = program, .name = name, .is_users = is_users};
  module->first_line = program->line_count;
  module->file = pw_arena_copy(&module->arena, file, strlen(file));
  if (!pw_beam_loader_run(module, image, error)) {
    pw_beam_module_free(module);
    return NULL;
  }
  *pw_map_at(&program->modules, module->name) = (uintptr_t)module;
  PW_PUSH(program->loaded, module);
  if (is_users) {
    PW_PUSH(program->users, module);
    program->line_count += module->origins.count;
  }
  /* Other threads may enter as soon as `outside` is set. They must find a body at each `inside`. */
  for (int exported = 0; exported < 2; exported++)
    for (size_t i = 0; i < module->functions.count; i++)
      if (module->functions.items[i]->exported == exported)
        link_function(module->functions.items[i]);
  return module;
}

static pw_beam_module *load_file(pw_beam_program *program, pw_beam_value name, const char *file,
                                 bool is_users, pw_error *error) {
  pw_text image = {0};
  if (pw_files_read(file, PW_BEAM_MAX_FILE_BYTES, &image, error))
    return load_image(program, name, file, &image, is_users, error);
  pw_text_free(&image);
  return NULL;
}

const pw_beam_module *pw_beam_program_add_module(pw_beam_program *program, const char *file,
                                                 const void *bytes, size_t size, bool is_users,
                                                 pw_error *error) {
  pw_text image = {0};
  pw_text_append(&image, bytes, size);
  return load_image(program, PW_BEAM_NO_VALUE, file, &image, is_users, error);
}

const pw_beam_module *pw_beam_program_add_file(pw_beam_program *program, const char *file,
                                               bool is_users, pw_error *error) {
  return load_file(program, PW_BEAM_NO_VALUE, file, is_users, error);
}

static pw_beam_module *search_folders(pw_beam_program *program, pw_beam_value name,
                                      pw_error *error) {
  size_t size;
  const char *text = pw_beam_atoms_text(program->atoms, name, &size);
  /* A program may compute any name, and none may lead out of the code path. */
  if (strlen(text) != size || strchr(text, '/')) return NULL;
  pw_text file = {0};
  pw_beam_module *module = NULL;
  for (size_t i = 0; i < program->folders.count; i++) {
    const code_folder *folder = &program->folders.items[i];
    pw_text_clear(&file);
    pw_text_format(&file, "%s/%s.beam", folder->path, text);
    if (access(file.bytes, F_OK) != 0) continue;
    module = load_file(program, name, file.bytes, folder->is_users, error);
    break;
  }
  pw_text_free(&file);
  return module;
}

const pw_beam_module *pw_beam_program_module(pw_beam_program *program, pw_beam_value name,
                                             pw_error *error) {
  error->message[0] = '\0';
  pthread_mutex_lock(&program->lock);
  pw_beam_module *module = find_pointer(&program->modules, name);
  if (!module) module = search_folders(program, name, error);
  pthread_mutex_unlock(&program->lock);
  return module;
}

const pw_beam_module *pw_beam_program_users_module(pw_beam_program *program, size_t index) {
  pthread_mutex_lock(&program->lock);
  const pw_beam_module *module = index < program->users.count ? program->users.items[index] : NULL;
  pthread_mutex_unlock(&program->lock);
  return module;
}

void pw_beam_program_intercept(pw_beam_program *program, pw_beam_mfa function,
                               pw_beam_interceptor *run, void *data) {
  pw_beam_function *intercepted = pw_beam_program_function(program, function);
  pw_beam_interception **last = &intercepted->hooks;
  while (*last) last = &(*last)->next;
  *last = pw_arena_copy(&program->arena, &(pw_beam_interception){run, data, NULL},
                        sizeof(pw_beam_interception));
  link_function(intercepted);
}

void pw_beam_program_count_calls(pw_beam_program *program, pw_beam_mfa function) {
  pw_beam_function *counted = pw_beam_program_function(program, function);
  counted->counted = true;
  link_function(counted);
}

const pw_beam_lambda *pw_beam_program_find_lambda(void *program, pw_beam_value module,
                                                  uint32_t index, uint32_t checksum) {
  pw_error error;
  const pw_beam_module *found = pw_beam_program_module(program, module, &error);
  for (size_t i = 0; found && i < found->lambda_count; i++)
    if (found->lambdas[i].index == index && found->lambdas[i].checksum == checksum)
      return &found->lambdas[i];
  return NULL;
}

static pw_place locate_among(pw_beam_module *const *modules, size_t count, uint32_t location) {
  for (size_t i = 0; i < count; i++) {
    uint32_t offset = location - modules[i]->first_site;
    if (offset >= modules[i]->code.count) continue;
    size_t after = modules[i]->origins.count;
    while (modules[i]->origins.items[after - 1]->offset > offset) after--;
    return modules[i]->origins.items[after - 1]->place;
  }
  return (pw_place){0};
}

/* The sites of two modules overlap once in tens of thousands of pairs. The user's then wins. */
pw_place pw_beam_program_locate(pw_beam_program *program, pw_site site) {
  pthread_mutex_lock(&program->lock);
  pw_place place = locate_among(program->users.items, program->users.count, (uint32_t)site);
  if (!place.file)
    place = locate_among(program->loaded.items, program->loaded.count, (uint32_t)site);
  pthread_mutex_unlock(&program->lock);
  return place;
}
