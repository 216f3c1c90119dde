#include "lang/c/entry/file_tree.h"

#include "base/os/files.h"
#include "lang/c/abi/given_files.h"

#include <dirent.h>
#include <errno.h>
#include <llvm-c/Core.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 10000, MOST_MIB = 64, FOLDER_PERMISSIONS = 0755, FILE_PERMISSIONS = 0644 };

/* Real files keep this one, unless a path shows where it is: results then depend on that place. */
static const char usual_folder[] = "/work";

typedef struct node {
  const char *name, *bytes;
  pw_c_given_file record; /* without its offsets */
  struct node *parent, *first, *last, *next;
} node;

typedef struct tree {
  pw_c_harness *harness;
  pw_arena arena;
  node root, *working;
  size_t files_left, bytes_left;
  pw_error *error;
} tree;

/* ---- Building ---- */

/* A name that is new starts as a folder. */
static node *child_of(tree *self, node *folder, const char *name, size_t size) {
  if (!size || (size == 1 && *name == '.')) return folder;
  if (size == 2 && !memcmp(name, "..", 2)) return folder->parent ? folder->parent : folder;
  for (node *at = folder->first; at; at = at->next)
    if (!strncmp(at->name, name, size) && !at->name[size]) return at;
  node *made = pw_arena_new(&self->arena, 1, sizeof *made);
  *made = (node){pw_arena_copy(&self->arena, name, size),
                 .record = {PW_C_GIVEN_FOLDER, FOLDER_PERMISSIONS}, .parent = folder};
  *(folder->last ? &folder->last->next : &folder->first) = made;
  return folder->last = made;
}

static node *node_at(tree *self, const char *path) {
  node *at = *path == '/' ? &self->root : self->working;
  for (size_t size; *path; path += size + (path[size] == '/'))
    at = child_of(self, at, path, size = strcspn(path, "/"));
  return at;
}

static void add(tree *self, const char *path, pw_c_given_file record, const char *bytes) {
  node *file = node_at(self, path);
  file->record = record;
  file->bytes = bytes;
}

static void add_usual(tree *self) {
  static const struct {
    const char *path;
    pw_c_given_file record;
  } usual[] = {{"/dev/null", {PW_C_GIVEN_NULL, .permissions = 0666}},
               {"/dev/zero", {PW_C_GIVEN_ZERO, .permissions = 0666}},
               {"/dev/full", {PW_C_GIVEN_FULL, .permissions = 0666}},
               {"/dev/random", {PW_C_GIVEN_RANDOM, .permissions = 0666}},
               {"/dev/urandom", {PW_C_GIVEN_RANDOM, .permissions = 0666}},
               {"/dev/stdin", {PW_C_GIVEN_DESCRIPTOR, 0777, .size = 0}},
               {"/dev/stdout", {PW_C_GIVEN_DESCRIPTOR, 0777, .size = 1}},
               {"/dev/stderr", {PW_C_GIVEN_DESCRIPTOR, 0777, .size = 2}},
               {"/tmp", {PW_C_GIVEN_FOLDER, .permissions = 01777}},
               {"/home/user", {PW_C_GIVEN_FOLDER, .permissions = FOLDER_PERMISSIONS}}};
  for (size_t i = 0; i < PW_COUNT(usual); i++) add(self, usual[i].path, usual[i].record, NULL);
}

static void add_inputs(tree *self) {
  const pw_c_files *files = &self->harness->files;
  for (size_t k = 0; k < files->inputs.input_count; k++) {
    const char *name = files->inputs.arguments.items[k].name;
    add(self, files->paths.items[k],
        (pw_c_given_file){PW_C_GIVEN_INPUT, FILE_PERMISSIONS, .size = (uint32_t)strlen(name)},
        name);
  }
}

/* ---- Real files ---- */

static bool add_content(tree *self, const char *path, const struct stat *status) {
  if ((size_t)status->st_size > self->bytes_left)
    return pw_error_set(self->error, "%s: the limit on real files is %d MiB in all", path,
                        MOST_MIB);
  pw_text content = {0};
  bool ok = pw_files_read(path, self->bytes_left, &content, self->error);
  if (ok) {
    pw_arena *arena = &self->harness->files.arena;
    pw_c_file_copy copy = {pw_arena_copy(arena, path, strlen(path)),
                           pw_arena_copy(arena, pw_text_string(&content), content.size),
                           content.size};
    /* Whoever owns it, the program sees it as the user's. */
    uint32_t permissions = (status->st_mode & 0777) | S_IRUSR;
    add(self, path, (pw_c_given_file){PW_C_GIVEN_CONTENT, permissions, .size = (uint32_t)copy.size},
        copy.bytes);
    if (!pw_c_files_is_outside(path)) PW_PUSH(self->harness->files.copies, copy);
    self->bytes_left -= content.size;
  }
  pw_text_free(&content);
  return ok;
}

static bool add_real(tree *self, const char *path, bool is_named);

static int by_name(const struct dirent **left, const struct dirent **right) {
  return strcmp((*left)->d_name, (*right)->d_name);
}

static bool add_folder(tree *self, const char *path) {
  struct dirent **names;
  int count = scandir(path, &names, NULL, by_name);
  if (count < 0) return pw_error_set(self->error, "%s: %s", path, strerror(errno));
  node_at(self, path);
  bool ok = true;
  for (int i = 0; i < count; i++) {
    const char *name = names[i]->d_name;
    if (ok && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
      ok = add_real(self, pw_arena_format(&self->arena, "%s/%s", path, name), false);
    free(names[i]);
  }
  free((void *)names);
  return ok;
}

/* Within a folder, a link to a file is that file, and any other link or special file is left out.
 */
static bool add_real(tree *self, const char *path, bool is_named) {
  struct stat status, own;
  bool exists = stat(path, &status) == 0;
  if (!exists && is_named) return pw_error_set(self->error, "%s: %s", path, strerror(errno));
  if (!self->files_left--)
    return pw_error_set(self->error, "%s: the limit is %d real files", path, MOST_FILES);
  if (exists && S_ISREG(status.st_mode)) return add_content(self, path, &status);
  if (exists && S_ISDIR(status.st_mode) &&
      (is_named || (lstat(path, &own) == 0 && S_ISDIR(own.st_mode))))
    return add_folder(self, path);
  if (is_named)
    return pw_error_set(self->error, "%s: --file takes regular files and folders", path);
  pw_ledger_assume(self->harness->request->ledger,
                   "%s does not exist, since it is neither a regular file nor a folder", path);
  return true;
}

static void add_if_file(const tree *self, const char *path, pw_strings *found) {
  const pw_strings *inputs = &self->harness->files.paths;
  for (size_t k = 0; k < inputs->count; k++)
    if (!strcmp(inputs->items[k], path)) return;
  struct stat status;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0 &&
      status.st_size <= (off_t)MOST_MIB << 20)
    PW_PUSH(*found, path);
}

/* A path may also be the value of an option, as in "--from=words.txt". */
static void find_in_call(tree *self, pw_strings *found) {
  const char *at = self->harness->request->call;
  for (const char *end; at && *at && (end = pw_call_skip_token(at, &(pw_error){0})); at = end) {
    if (*at != '"') continue;
    char *text = pw_arena_new(&self->arena, (size_t)(end - at), 1);
    size_t size = 0;
    for (at++; at < end - 1;) text[size++] = (char)pw_expression_character(&at);
    add_if_file(self, text, found);
    if (strchr(text, '=')) add_if_file(self, strchr(text, '=') + 1, found);
  }
}

static bool add_all_real(tree *self, const pw_strings *paths, const pw_strings *found) {
  for (size_t i = 0; i < paths->count; i++)
    if (!add_real(self, paths->items[i], true)) return false;
  for (size_t i = 0; i < found->count; i++) {
    if (!add_real(self, found->items[i], true)) return false;
    pw_ledger_assume(self->harness->request->ledger,
                     "'%s' in the call is the real file of that name", found->items[i]);
  }
  return true;
}

static bool choose_working_folder(tree *self, const pw_strings *paths, const pw_strings *found) {
  bool is_seen = false;
  for (size_t i = 0; i < paths->count; i++) is_seen |= pw_c_files_is_outside(paths->items[i]);
  for (size_t i = 0; i < found->count; i++) is_seen |= pw_c_files_is_outside(found->items[i]);
  char *real = is_seen ? getcwd(NULL, 0) : NULL;
  if (is_seen && !real) return pw_error_set(self->error, "the working folder: %s", strerror(errno));
  self->root.name = real ? pw_arena_copy(&self->arena, real, strlen(real)) : usual_folder;
  self->working = node_at(self, self->root.name);
  free(real);
  return true;
}

/* ---- The constant ---- */

/* Gives the offset of so many new bytes, which end in a NUL and leave the next aligned. */
static uint32_t append(pw_text *block, const void *bytes, size_t size) {
  size_t start = block->size;
  pw_text_append(block, bytes, size);
  pw_text_append(block, &(uint32_t){0}, sizeof(uint32_t) - size % sizeof(uint32_t));
  return (uint32_t)start;
}

static void write_record(pw_text *block, size_t offset, const node *file) {
  pw_c_given_file record = file->record;
  record.name = append(block, file->name, strlen(file->name));
  record.start = file->bytes ? append(block, file->bytes, record.size) : (uint32_t)block->size;
  if (record.kind == PW_C_GIVEN_FOLDER) {
    for (const node *at = file->first; at; at = at->next, record.size++)
      pw_text_append(block, &record, sizeof record);
    size_t next = record.start;
    for (const node *at = file->first; at; at = at->next, next += sizeof record)
      write_record(block, next, at);
  }
  memcpy(block->bytes + offset, &record, sizeof record);
}

static void define(const tree *self, LLVMValueRef pointer) {
  pw_text block = {0};
  pw_text_append(&block, &self->root.record, sizeof self->root.record);
  write_record(&block, 0, &self->root);
  LLVMModuleRef module = LLVMGetGlobalParent(pointer);
  LLVMValueRef bytes = LLVMConstStringInContext(LLVMGetModuleContext(module), block.bytes,
                                                (unsigned)block.size, true);
  pw_text_free(&block);
  LLVMValueRef constant = LLVMAddGlobal(module, LLVMTypeOf(bytes), ".files");
  LLVMSetInitializer(constant, bytes);
  LLVMSetGlobalConstant(constant, true);
  LLVMSetLinkage(constant, LLVMInternalLinkage);
  LLVMSetAlignment(constant, _Alignof(pw_c_given_file));
  LLVMSetInitializer(pointer, LLVMConstPointerCast(constant, LLVMGlobalGetValueType(pointer)));
}

bool pw_c_give_files(pw_c_harness *harness, const pw_strings *options, pw_error *error) {
  LLVMModuleRef module = harness->linked.module;
  LLVMValueRef pointer = LLVMGetNamedGlobal(module, PW_C_GIVEN_FILES);
  LLVMValueRef reads_ahead = LLVMGetNamedGlobal(module, PW_C_READS_AHEAD);
  if (reads_ahead && !harness->request->wants.shapes_inputs)
    LLVMSetInitializer(reads_ahead, LLVMConstInt(LLVMGlobalGetValueType(reads_ahead), 1, false));
  if (!pointer && (options->count || harness->files.declared))
    pw_ledger_warn(harness->request->ledger, "the call opens no file by its path");
  tree self = {harness, .root.record = {PW_C_GIVEN_FOLDER, FOLDER_PERMISSIONS},
               .files_left = MOST_FILES, .bytes_left = (size_t)MOST_MIB << 20, .error = error};
  pw_strings paths = {0}, found = {0};
  for (size_t i = 0; i < options->count; i++)
    if (!pw_c_files_declares(options->items[i])) PW_PUSH(paths, options->items[i]);
  if (pointer) find_in_call(&self, &found);
  add_usual(&self);
  bool ok = choose_working_folder(&self, &paths, &found) && add_all_real(&self, &paths, &found);
  if (ok && pointer) {
    add_inputs(&self);
    define(&self, pointer);
  }
  PW_RELEASE(paths);
  PW_RELEASE(found);
  pw_arena_free(&self.arena);
  return ok;
}
