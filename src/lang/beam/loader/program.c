#include "lang/beam/loader/program.h"

#include "base/os/files.h"
#include "lang/beam/code/module.h"
#include "lang/beam/loader/loader.h"
#include "lang/beam/loader/state.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct code_folder {
  const char *path;
  bool is_users;
} code_folder;

struct pw_beam_program {
  pthread_mutex_t lock; /* guards all below but the atoms, and is held while a module loads */
  pw_beam_linker linker;
  pw_arena arena;
  pw_names texts;
  PW_VECTOR(code_folder) folders;
  PW_VECTOR(pw_beam_module *) loaded, users;
  size_t line_count; /* the origins of all the user's modules */
};

pw_beam_function *pw_beam_program_function(pw_beam_program *program, pw_beam_mfa name) {
  pthread_mutex_lock(&program->lock);
  pw_beam_function *function = pw_beam_linker_function(&program->linker, name);
  pthread_mutex_unlock(&program->lock);
  return function;
}

pw_beam_program *pw_beam_program_new(const pw_beam_linkage *linkage) {
  pw_beam_program *program = pw_memory_new(1, sizeof *program);
  pthread_mutex_init(&program->lock, NULL);
  pw_beam_linker_init(&program->linker, linkage);
  return program;
}

void pw_beam_program_free(pw_beam_program *program) {
  if (!program) return;
  for (size_t i = 0; i < program->loaded.count; i++) pw_beam_module_free(program->loaded.items[i]);
  PW_RELEASE(program->folders);
  PW_RELEASE(program->loaded);
  PW_RELEASE(program->users);
  pw_beam_linker_free(&program->linker);
  pw_arena_free(&program->arena);
  pw_names_free(&program->texts);

  pthread_mutex_destroy(&program->lock);
  free(program);
}

const pw_beam_linkage *pw_beam_program_linkage(const pw_beam_program *program) {
  return program->linker.linkage;
}

pw_beam_atoms *pw_beam_program_atoms(const pw_beam_program *program) {
  return program->linker.atoms;
}

void pw_beam_program_add_folder(pw_beam_program *program, const char *folder, bool is_users) {
  const char *path = pw_arena_copy(&program->arena, folder, strlen(folder));
  PW_PUSH(program->folders, (code_folder){path, is_users});
}

void pw_beam_program_set_source(pw_beam_program *program, pw_beam_value module, const char *file) {
  const char *copy = pw_arena_copy(&program->arena, file, strlen(file));
  *pw_map_at(&program->linker.sources, module) = (uintptr_t)copy;
}

static pw_beam_module *load_image(pw_beam_program *program, pw_beam_value name, const char *file,
                                  pw_text *image, bool is_users, pw_error *error) {
  pw_beam_module *module = pw_memory_new(1, sizeof *module);
  *module = (pw_beam_module){.name = name, .is_users = is_users};
  module->first_line = program->line_count;
  module->file = pw_arena_copy(&module->arena, file, strlen(file));
  if (!pw_beam_loader_run(&program->linker, module, image, error)) {
    pw_beam_module_free(module);
    return NULL;
  }
  *pw_map_at(&program->linker.modules, module->name) = (uintptr_t)module;
  PW_PUSH(program->loaded, module);
  if (is_users) {
    PW_PUSH(program->users, module);
    program->line_count += module->origins.count;
  }
  /* Private functions are bound first. Another thread may call an exported one as soon as it is
   * bound, and must then find a body behind each local call. */
  for (int exported = 0; exported < 2; exported++)
    for (size_t i = 0; i < module->functions.count; i++)
      if (module->functions.items[i]->exported == exported)
        pw_beam_linker_bind(module->functions.items[i]);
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
  const char *text = pw_beam_atoms_text(program->linker.atoms, name, &size);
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
  pw_beam_module *module = pw_beam_linker_module(&program->linker, name);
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
  pw_beam_interception **last = &intercepted->interceptions;
  while (*last) last = &(*last)->next;
  *last = pw_arena_copy(&program->arena, &(pw_beam_interception){run, data, NULL},
                        sizeof(pw_beam_interception));
  pw_beam_linker_bind(intercepted);
}

void pw_beam_program_count_calls(pw_beam_program *program, pw_beam_mfa function) {
  pw_beam_function *counted = pw_beam_program_function(program, function);
  counted->counted = true;
  pw_beam_linker_bind(counted);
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

const char *pw_beam_program_keep(pw_beam_program *program, const char *text) {
  pthread_mutex_lock(&program->lock);
  text = pw_names_text(&program->texts, pw_names_intern(&program->texts, text, strlen(text)), NULL);
  pthread_mutex_unlock(&program->lock);
  return text;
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
pw_place pw_beam_program_locate(pw_beam_program *program, uint32_t location) {
  pthread_mutex_lock(&program->lock);
  pw_place place = locate_among(program->users.items, program->users.count, location);
  if (!place.file) place = locate_among(program->loaded.items, program->loaded.count, location);
  pthread_mutex_unlock(&program->lock);
  return place;
}
