#include "lang/beam/loader/loader.h"

#include "lang/beam/code/module.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/inflate.h"
#include "lang/beam/loader/reader.h"
#include "lang/beam/loader/translate.h"

#include <setjmp.h>
#include <string.h>

enum { FILE_HEADER = 12, CHUNK_HEADER = 8, CODE_HEADER = 16 };

static void start_reading(pw_beam_loader *loader, const void *bytes, size_t size) {
  loader->next = bytes;
  loader->end = loader->next + size;
}

static bool open_chunk(pw_beam_loader *loader, const char *name) {
  size_t size;
  const uint8_t *bytes = pw_beam_module_chunk(loader->module, name, &size);
  loader->chunk = name;
  if (bytes) start_reading(loader, bytes, size);
  return bytes;
}

static void require_chunk(pw_beam_loader *loader, const char *name) {
  if (!open_chunk(loader, name))
    pw_beam_loader_fail(loader, "corrupt .beam file: it has no %s chunk", name);
}

static void adopt_image(pw_beam_loader *loader, pw_text *image) {
  if (image->size >= 2 && !memcmp(image->bytes, "\x1f\x8b", 2)) {
    if (!pw_beam_inflate(image->bytes, image->size, PW_BEAM_MAX_FILE_BYTES, &loader->inflated))
      pw_beam_loader_fail(loader, "truncated or corrupt .beam file: it cannot be decompressed");
    image = &loader->inflated;
  }
  start_reading(loader, pw_text_string(image), image->size);
  loader->module->image = (uint8_t *)image->bytes;
  *image = (pw_text){0};
}

static void read_container(pw_beam_loader *loader) {
  size_t size = (size_t)(loader->end - loader->next);
  if (memcmp(loader->next, "FOR1", PW_MIN(size, 4)) != 0 ||
      (size >= FILE_HEADER && memcmp(loader->next + 8, "BEAM", 4) != 0))
    pw_beam_loader_fail(loader, "not a .beam file");
  if (size < FILE_HEADER)
    pw_beam_loader_fail(loader, "truncated .beam file: it has %zu bytes", size);
  pw_beam_loader_take(loader, 4);
  size_t stated = (size_t)pw_beam_loader_number(loader, 4) + 8;
  if (stated > size)
    pw_beam_loader_fail(loader, "truncated .beam file: it has %zu of its %zu bytes", size, stated);
  start_reading(loader, loader->next + 4, PW_MAX(stated, FILE_HEADER) - FILE_HEADER);
  while (loader->end - loader->next >= CHUNK_HEADER) {
    pw_beam_chunk chunk = {0};
    memcpy(chunk.name, pw_beam_loader_take(loader, 4), 4);
    chunk.size = pw_beam_loader_number(loader, 4);
    size_t left = (size_t)(loader->end - loader->next);
    if (chunk.size > left)
      pw_beam_loader_fail(loader, "truncated or corrupt .beam file: a chunk runs past its end");
    chunk.bytes = pw_beam_loader_take(loader, PW_MIN((chunk.size + 3) & ~(size_t)3, left));
    PW_PUSH(loader->module->chunks, chunk);
  }
}

static size_t read_count(pw_beam_loader *loader, size_t least) {
  return pw_beam_loader_count(loader, pw_beam_loader_number(loader, 4), least);
}

/* A negative count, from OTP 28 on, means that lengths are in the compact encoding. */
static void read_atoms(pw_beam_loader *loader) {
  if (!open_chunk(loader, "AtU8") && open_chunk(loader, "Atom"))
    pw_beam_loader_fail(loader, "compiled by OTP 19 or earlier; compile it again");
  require_chunk(loader, "AtU8");
  int64_t stated = (int32_t)pw_beam_loader_number(loader, 4);
  loader->atom_count =
      1 + pw_beam_loader_count(loader, (uint64_t)(stated < 0 ? -stated : stated), 1);
  loader->atoms = pw_arena_new(&loader->module->arena, loader->atom_count, sizeof(pw_beam_value));
  loader->module->atoms = loader->atoms + 1;
  loader->module->atom_count = loader->atom_count - 1;
  loader->atoms[0] = PW_BEAM_NIL;
  for (size_t i = 1; i < loader->atom_count; i++) {
    unsigned tag;
    size_t size =
        stated < 0 ? pw_beam_loader_compact(loader, &tag) : pw_beam_loader_number(loader, 1);
    const char *text = (const char *)pw_beam_loader_take(loader, size);
    if (!pw_beam_atoms_is_valid(text, size)) pw_beam_loader_corrupt(loader, "an atom is not UTF-8");
    loader->atoms[i] = pw_beam_atoms_intern(loader->linker->atoms, text, size);
  }
}

static void name_module(pw_beam_loader *loader) {
  pw_beam_module *module = loader->module;
  pw_beam_value name =
      loader->atoms[pw_beam_loader_index(loader, 1, loader->atom_count, "its name")];
  size_t size;
  const char *text = pw_beam_atoms_text(loader->linker->atoms, name, &size);
  if (module->name && module->name != name)
    pw_beam_loader_fail(loader, "it holds the module %s, and is named for another", text);
  module->name = name;
  loader->source = pw_beam_linker_source(loader->linker, name);
  module->first_site = (uint32_t)pw_hash_bytes(text, size);
}

static pw_beam_value read_atom(pw_beam_loader *loader) {
  uint32_t index = pw_beam_loader_number(loader, 4) - 1;
  return loader->atoms[1 + pw_beam_loader_index(loader, index, loader->atom_count - 1, "an atom")];
}

static pw_beam_mfa read_function(pw_beam_loader *loader, pw_beam_value module) {
  pw_beam_value name = read_atom(loader);
  size_t arity = pw_beam_loader_index(loader, pw_beam_loader_number(loader, 4),
                                      PW_BEAM_MAX_ARITY + 1, "an arity");
  return (pw_beam_mfa){module, name, (uint32_t)arity};
}

static void read_imports(pw_beam_loader *loader) {
  require_chunk(loader, "ImpT");
  loader->import_count = read_count(loader, 12);
  loader->imports =
      pw_arena_new(&loader->scratch, loader->import_count, sizeof(pw_beam_function *));
  for (size_t i = 0; i < loader->import_count; i++)
    loader->imports[i] =
        pw_beam_linker_function(loader->linker, read_function(loader, read_atom(loader)));
}

/* A stated size of 0, from OTP 28 on, means that the table is not compressed. */
static void read_literals(pw_beam_loader *loader) {
  if (!open_chunk(loader, "LitT")) return;
  size_t size = pw_beam_loader_number(loader, 4);
  if (size) {
    size_t limit = PW_MIN(size, PW_BEAM_MAX_FILE_BYTES);
    if (!pw_beam_inflate(loader->next, (size_t)(loader->end - loader->next), limit,
                         &loader->inflated))
      pw_beam_loader_corrupt(loader, "the data cannot be decompressed");
    start_reading(loader, pw_text_string(&loader->inflated), loader->inflated.size);
  }
  loader->literal_count = read_count(loader, 4);
  loader->literals = pw_arena_new(&loader->scratch, loader->literal_count, sizeof(pw_beam_value));
  pw_beam_etf_options options = {.heap = &loader->module->arena, .atoms = loader->linker->atoms};
  for (size_t i = 0; i < loader->literal_count; i++) {
    size = read_count(loader, 1);
    loader->literals[i] =
        pw_beam_etf_decode(&options, pw_beam_loader_take(loader, size), size, NULL, loader->error);
    if (!loader->literals[i]) pw_beam_loader_corrupt(loader, "%s", loader->error->message);
  }
}

/* Item 0 is no place, and file 0 is MODULE.erl; neither is written. */
static void read_lines(pw_beam_loader *loader) {
  if (!open_chunk(loader, "Line") || pw_beam_loader_number(loader, 4) != 0) return;
  pw_beam_loader_take(loader, 8);
  size_t count = 1 + read_count(loader, 1), file_count = 1 + read_count(loader, 2), file = 0;
  pw_place *lines = pw_arena_new(&loader->scratch, count, sizeof *lines);
  size_t *file_of = pw_arena_new(&loader->scratch, count, sizeof *file_of);
  for (size_t i = 1; i < count;) {
    unsigned tag;
    uint64_t number = pw_beam_loader_compact(loader, &tag);
    if (tag == PW_BEAM_COMPACT_ATOM) {
      file = pw_beam_loader_index(loader, number, file_count, "a file");
    } else {
      file_of[i] = file;
      lines[i++].line = (uint32_t)number;
    }
  }
  pw_arena *arena = &loader->module->arena;
  const char **files = pw_arena_new(&loader->scratch, file_count, sizeof *files);
  files[0] = pw_arena_format(arena, "%s.erl",
                             pw_beam_atoms_text(loader->linker->atoms, loader->module->name, NULL));
  for (size_t i = 1; i < file_count; i++) {
    size_t size = pw_beam_loader_number(loader, 2);
    files[i] = pw_arena_copy(arena, pw_beam_loader_take(loader, size), size);
  }
  for (size_t i = 1; i < count; i++) lines[i].file = files[file_of[i]];
  loader->lines = lines;
  loader->line_count = count;
}

static void read_lambdas(pw_beam_loader *loader) {
  pw_beam_module *module = loader->module;
  if (!open_chunk(loader, "FunT")) return;
  module->lambda_count = read_count(loader, 24);
  module->lambdas = pw_arena_new(&module->arena, module->lambda_count, sizeof(pw_beam_lambda));
  for (size_t i = 0; i < module->lambda_count; i++) {
    pw_beam_lambda *lambda = &module->lambdas[i];
    lambda->function = read_function(loader, module->name);
    lambda->code = pw_beam_linker_function(loader->linker, lambda->function);
    pw_beam_loader_take(loader, 4); /* the label, for which the name stands */
    lambda->index = pw_beam_loader_number(loader, 4);
    lambda->captured = (uint32_t)pw_beam_loader_index(loader, pw_beam_loader_number(loader, 4),
                                                      lambda->function.arity + 1, "a fun's size");
    lambda->checksum = pw_beam_loader_number(loader, 4);
  }
}

static void read_code(pw_beam_loader *loader) {
  if (open_chunk(loader, "StrT")) {
    loader->strings = loader->next;
    loader->string_size = (size_t)(loader->end - loader->next);
  }
  require_chunk(loader, "Code");
  size_t header = read_count(loader, 1);
  if (header < CODE_HEADER) pw_beam_loader_corrupt(loader, "the header is too short");
  if (pw_beam_loader_number(loader, 4) != 0)
    pw_beam_loader_fail(loader, "its instruction set is from a newer OTP than pathwise knows");
  pw_beam_loader_take(loader, 4); /* the highest opcode, which a module need not use */
  loader->label_count = read_count(loader, 1);
  loader->labels = pw_arena_new(&loader->scratch, loader->label_count, sizeof(pw_beam_label));
  pw_beam_loader_take(loader, header - 12);
  pw_beam_loader_translate(loader);
}

static void read_exports(pw_beam_loader *loader) {
  pw_beam_module *module = loader->module;
  require_chunk(loader, "ExpT");
  module->export_count = read_count(loader, 12);
  module->exports = pw_arena_new(&module->arena, module->export_count, sizeof(pw_beam_mfa));
  for (size_t i = 0; i < module->export_count; i++) {
    module->exports[i] = read_function(loader, module->name);
    pw_beam_definition *definition =
        pw_beam_loader_definition(loader, pw_beam_loader_number(loader, 4));
    if (pw_beam_mfa_key(definition->function->name) != pw_beam_mfa_key(module->exports[i]))
      pw_beam_loader_corrupt(loader, "an export names another function's code");
    definition->exported = true;
  }
}

/* A NIF's stub may raise through a helper. An exported function that only calls a private NIF is
 * native too, since the real VM can be asked for nothing else. */
static bool is_native(pw_beam_loader *loader, const pw_beam_definition *definition) {
  for (int hops = 0; hops < 3 && !definition->native && definition->forwards_to; hops++) {
    definition = pw_beam_loader_definition(loader, definition->forwards_to);
    if (definition->exported || definition->function->builtin) return false;
  }
  return definition->native;
}

static void define_functions(pw_beam_loader *loader) {
  pw_beam_module *module = loader->module;
  const pw_beam_linkage *linkage = loader->linker->linkage;
  const char *module_name = pw_beam_atoms_text(loader->linker->atoms, module->name, NULL);
  for (size_t i = 0; i < loader->definitions.count; i++) {
    const pw_beam_definition *definition = &loader->definitions.items[i];
    pw_beam_function *function = definition->function;
    const char *name = pw_beam_atoms_text(loader->linker->atoms, function->name.name, NULL);
    function->module = module;
    function->body = module->code.items + loader->labels[definition->label].offset;
    function->exported = definition->exported;
    function->native = is_native(loader, definition);
    function->withheld = function->exported && !function->builtin && !module->is_users &&
                         linkage->is_withheld &&
                         linkage->is_withheld(module_name, name, function->name.arity);
    PW_PUSH(module->functions, function);
  }
}

static bool read_module(pw_beam_loader *loader, pw_text *image) {
  if (setjmp(loader->failed)) return false;
  adopt_image(loader, image);
  read_container(loader);
  read_atoms(loader);
  name_module(loader);
  if (pw_beam_linker_module(loader->linker, loader->module->name))
    pw_beam_loader_fail(loader, "the module %s is defined twice",
                        pw_beam_atoms_text(loader->linker->atoms, loader->module->name, NULL));
  read_imports(loader);
  read_literals(loader);
  read_lines(loader);
  read_lambdas(loader);
  read_code(loader);
  read_exports(loader);
  define_functions(loader);
  return true;
}

bool pw_beam_loader_run(pw_beam_linker *linker, pw_beam_module *module, pw_text *image,
                        pw_error *error) {
  pw_beam_loader loader = {.module = module, .linker = linker, .error = error};
  bool loaded = read_module(&loader, image);
  pw_text_free(image);
  pw_text_free(&loader.inflated);
  pw_arena_free(&loader.scratch);
  PW_RELEASE(loader.definitions);
  PW_RELEASE(loader.fixups);
  PW_RELEASE(loader.items);
  return loaded;
}
