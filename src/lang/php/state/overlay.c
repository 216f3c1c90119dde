#include "lang/php/state/overlay.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/log.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/files.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <string.h>

pw_php_presence pw_php_presence_at(pw_php *php, const char *path) {
  return pw_php_program_probe(php->program, path);
}

/* The rope is balanced, since a lexer takes many slices of it. */
static pw_php_value rope_of(pw_php *php, const pw_php_file *text, uint32_t first, uint32_t end) {
  if (end - first > 1) {
    uint32_t middle = first + (end - first) / 2;
    pw_php_value left = rope_of(php, text, first, middle);
    return pw_php_concat_pieces(php, left, rope_of(php, text, middle, end));
  }
  const pw_php_literal *literal = &text->tree.literals.items[first];
  pw_page_node *leaf = pw_php_new_node(php, PW_PAGE_TEXT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(text));
  if (literal->is_candidate) leaf->flags = PW_PAGE_MARKUP;
  pw_php_fill_text(leaf, literal->text, text->index, first);
  return leaf;
}

pw_php_value pw_php_text_of(pw_php *php, const char *path) {
  const pw_php_file *text = pw_php_program_load_text(php->program, path);
  if (!text || !text->tree.literals.count) return NULL;
  pw_php_value rope = pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(text, 't'));
  if (rope) return rope;
  pw_php_unit_of(php, text)->evidence.is_included = true;
  php->world->files.has_templates = true;
  php->world->counts.library_templates += pw_php_is_in_library(php);
  pw_php_note_new_text(php);
  pw_php_spend(php, text->tree.literals.count);
  rope = rope_of(php, text, 0, (uint32_t)text->tree.literals.count);
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(text, 't'), rope);
  return rope;
}

/* A hash of an absolute path that ignores ".", ".." and repeated slashes. */
static uint64_t hash_path(const char *path) {
  enum { DEEPEST = 64 };
  uint64_t hashes[DEEPEST + 1] = {0};
  for (size_t depth = 0, size;; path += size) {
    path += strspn(path, "/");
    size = strcspn(path, "/");
    if (!size) return hashes[depth];
    if (size == 2 && !strncmp(path, "..", 2)) {
      depth -= depth > 0;
    } else if (size > 1 || *path != '.') {
      uint64_t hash = pw_hash_mix(hashes[depth], pw_hash_bytes(path, size));
      hashes[depth += depth < DEEPEST] = hash;
    }
  }
}

/* A path that is partly unknown, such as that of a temporary file, is the same if its pieces are.
 */
static uint64_t hash_pieces(pw_php_value path, uint64_t hash) {
  if (path->kind == PW_PAGE_CONCAT)
    return hash_pieces(path->concat.right, hash_pieces(path->concat.left, hash));
  if (path->kind != PW_PAGE_TEXT)
    return pw_hash_mix(hash, path->kind == PW_PAGE_UNKNOWN ? path->id : pw_php_identity(path));
  for (uint32_t i = 0; i < path->size; i++)
    hash = pw_hash_mix(hash, (unsigned char)path->text.bytes[i]);
  return hash;
}

static pw_php_cell *cell_at(pw_php *php, pw_php_value path) {
  const char *known = pw_php_bytes(php, path).bytes;
  uint64_t key =
      pw_hash_mix('w', known ? hash_path(pw_php_absolute_path(php, known)) : hash_pieces(path, 1));
  pw_php_cell *cell = pw_php_lookup(php, PW_PHP_NAMES, key);
  if (cell) return cell;
  cell = pw_php_new_cell(php, pw_php_absent, 0);
  cell->is_internal = true;
  pw_php_remember(php, PW_PHP_NAMES, key, cell);
  return cell;
}

static uint64_t names_key(const char *folder) { return pw_hash_mix('l', hash_path(folder)); }

pw_php_value pw_php_written_names(pw_php *php, const char *folder) {
  pw_php_value names = pw_php_lookup(php, PW_PHP_NAMES, names_key(folder));
  return names ? names : pw_php_empty_array;
}

/* The list is no cell, since a name tells nothing until the cell at its path is read. */
static void list_in_folder(pw_php *php, const char *path) {
  size_t end = strlen(path);
  while (end && path[end - 1] == '/') end--;
  const char *slash = memrchr(path, '/', end);
  if (!slash) return;
  pw_php_value name = pw_php_string(php, slash + 1, end - (size_t)(slash + 1 - path));
  const char *folder = pw_php_bytes(php, pw_php_string(php, path, (size_t)(slash - path))).bytes;
  pw_php_value names = pw_php_written_names(php, folder);
  if (pw_php_array_get(php, names, name) != pw_php_absent) return;
  pw_php_forbid_memos(php);
  pw_php_remember(php, PW_PHP_NAMES, names_key(folder), pw_php_array_set(php, names, name, name));
}

pw_php_value pw_php_written(pw_php *php, pw_php_value path) {
  return pw_php_refine(php, pw_php_get(php, cell_at(php, path)));
}

void pw_php_write_over(pw_php *php, pw_php_value path, pw_php_value content) {
  const char *known = pw_php_bytes(php, path).bytes;
  if (known) list_in_folder(php, pw_php_absolute_path(php, known));
  pw_php_set(php, cell_at(php, path), content);
}

pw_php_value pw_php_time_of_writing(pw_php *php) {
  return pw_php_root(php, PW_SOURCE_ENVIRONMENT, "filemtime", PW_TYPE_INT);
}
