#include "lang/php/state/generated.h"

#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/project/sources.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HOLE_SIZE = 10, FIRST_HOLE = 1000000000 };

/* Bytes of the code that come from one place. */
typedef struct span {
  uint32_t start, size;
  uint32_t file, literal, offset;
  uint32_t line; /* in the unit's file: its own, or else that of the latest span from there */
  bool is_markup;
  uint64_t hole; /* the number that stands for it, or 0 */
} span;

/* Bytes of a literal's decoded text that come from one span. */
typedef struct piece {
  const span *from;
  uint32_t size, skipped; /* the latter of the span */
} piece;

typedef struct pw_php_origins {
  span *spans;
  uint32_t span_count;
  piece **pieces; /* by literal: a list that covers its text */
} origins;

typedef struct draft {
  pw_text code;
  PW_VECTOR(span) spans;
  uint64_t key;
  unsigned holes;
} draft;

static uint64_t hole_key(uint64_t hole) { return pw_hash_mix('h', hole); }

/* Data from the request could be any code, and markup is too much to lose. */
pw_php_value pw_php_stand_in(pw_php *php, pw_php_value value) {
  bool is_small = value->kind == PW_PAGE_UNKNOWN
                      ? value->unknown.source <= PW_SOURCE_ENVIRONMENT
                      : value->kind == PW_PAGE_CHOICE && !(value->flags & PW_PHP_SYMBOLIC);
  if (!is_small || value->flags & (PW_PAGE_MARKUP | PW_PAGE_PLURAL)) return NULL;
  uint32_t hole = FIRST_HOLE + (uint32_t)(pw_hash_mix(0, pw_php_identity(value)) % FIRST_HOLE);
  pw_php_remember(php, PW_PHP_DERIVED, hole_key(hole), value);
  char *digits = pw_php_new_bytes(php, HOLE_SIZE);
  snprintf(digits, HOLE_SIZE + 1, "%" PRIu32, hole);
  pw_page_node *text = pw_php_new_text(php, digits, HOLE_SIZE, NULL);
  text->text.literal = hole;
  return text;
}

static pw_php_value fill_leaf(pw_php *php, pw_php_value leaf, void *context) {
  (void)context;
  pw_php_value stand_in = leaf->kind == PW_PAGE_UNKNOWN ? pw_php_stand_in(php, leaf) : NULL;
  return stand_in ? stand_in : leaf;
}

bool pw_php_starts_as_code(pw_php_value string) {
  while (string->kind == PW_PAGE_CONCAT || string->kind == PW_PAGE_CHOICE)
    string = string->kind == PW_PAGE_CHOICE ? string->choice.then
             : string->concat.left->size    ? string->concat.left
                                            : string->concat.right;
  return string->kind == PW_PAGE_TEXT && string->size >= 5 &&
         !memcmp(string->text.bytes, "<?php", 5);
}

pw_php_value pw_php_fill_holes(pw_php *php, pw_php_value value) {
  bool has_holes = value->types == PW_TYPE_STRING &&
                   (value->flags & (PW_PHP_SYMBOLIC | PW_PAGE_TAINTED)) == PW_PHP_SYMBOLIC;
  return has_holes && pw_php_starts_as_code(value) ? pw_php_map_string(php, value, fill_leaf, NULL)
                                                   : value;
}

static void add_text(draft *self, pw_php_value text) {
  if (!text->size) return;
  bool is_hole = text->text.file == PW_PAGE_NOWHERE && text->text.literal != PW_PAGE_NOWHERE &&
                 text->size == HOLE_SIZE;
  self->holes += is_hole;
  PW_PUSH(self->spans,
          (span){(uint32_t)self->code.size, text->size, text->text.file, text->text.literal,
                 text->text.offset, .is_markup = text->flags & PW_PAGE_MARKUP,
                 .hole = is_hole ? text->text.literal : 0});
  pw_text_append(&self->code, text->text.bytes, text->size);
  self->key = pw_hash_mix(self->key + text->text.offset,
                          (uint64_t)text->text.file << 32 | text->text.literal);
}

static bool write_out(pw_php *php, draft *self, pw_php_value code) {
  size_t base = php->memory.scratch.count;
  bool is_known = true;
  PW_PUSH(php->memory.scratch, code);
  while (is_known && php->memory.scratch.count > base) {
    pw_php_value next = PW_POP(php->memory.scratch);
    if (next->kind == PW_PAGE_CONCAT) {
      PW_PUSH(php->memory.scratch, next->concat.right);
      PW_PUSH(php->memory.scratch, next->concat.left);
    } else if (next->kind == PW_PAGE_PRINT || next->kind == PW_PAGE_SCOPE) {
      PW_PUSH(php->memory.scratch,
              next->kind == PW_PAGE_PRINT ? next->print.body : next->group.body);
    } else if (next->kind == PW_PAGE_CHOICE && pw_php_refine(php, next) != next) {
      PW_PUSH(php->memory.scratch, pw_php_refine(php, next));
    } else if (next->kind == PW_PAGE_TEXT) {
      add_text(self, next);
    } else {
      is_known = (next = pw_php_stand_in(php, next));
      if (is_known) add_text(self, next);
    }
  }
  php->memory.scratch.count = base;
  return is_known;
}

/* The span that holds the byte, or the last. */
static span *span_at(const origins *self, uint32_t offset) {
  uint32_t low = 0, high = self->span_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(self->spans[middle].start <= offset ? &low : &high) = middle;
  }
  return &self->spans[low];
}

/* ---- Places ---- */

/* Whether the bytes end as their own file's name does. */
static bool names_template(const pw_php_file *file, const span *one, const char *code) {
  const char *ending = strrchr(file->path, '.');
  size_t size = ending ? strlen(ending) : SIZE_MAX;
  return size < one->size && !memcmp(code + one->start + one->size - size, ending, size);
}

/* A text outweighs any PHP file, since those hold the compiler's own words. Its markup outweighs
 * the rest, such as a template's name, which comes from the one that includes it. A library's files
 * are no place for the user to look. */
static uint32_t home_of(const pw_php *php, const origins *self, const char *code) {
  enum { TEXT_SHIFT = 20, MARKUP_SHIFT = 40 };
  pw_map weights = {0};
  uint32_t home = PW_PAGE_NOWHERE;
  uint64_t most = 0;
  for (const span *one = self->spans; one < self->spans + self->span_count; one++) {
    const pw_php_file *file =
        one->file == PW_PAGE_NOWHERE ? NULL : php->units.files.items[one->file]->file;
    if (!file || (file->is_library && !file->is_text)) continue;
    unsigned shift = !file->is_text || names_template(file, one, code) ? 0
                     : one->is_markup                                  ? MARKUP_SHIFT
                                                                       : TEXT_SHIFT;
    uint64_t weight = *pw_map_at(&weights, one->file) += (uint64_t)one->size << shift;
    if (weight > most) most = weight, home = one->file;
  }
  pw_map_free(&weights);
  return home;
}

static void find_lines(const pw_php *php, origins *self, uint32_t home) {
  pw_page_sources sources = pw_php_sources(php->program);
  uint32_t line = 1;
  for (span *one = self->spans; one < self->spans + self->span_count; one++) {
    if (one->file == home) line = sources.line(sources.context, home, one->literal, one->offset);
    one->line = line;
  }
}

/* A node stands where the first of its bytes from the home file does. */
static void move_nodes(const pw_php *php, const origins *self, uint32_t home,
                       const pw_php_ast *node) {
  if (!node) return;
  const span *first = span_at(self, node->start), *found = first;
  while (found->file != home && found + 1 < self->spans + self->span_count &&
         found[1].start < node->end)
    found++;
  uint32_t line = found->line;
  if (found == first && first->file == home) {
    pw_page_sources sources = pw_php_sources(php->program);
    line = sources.line(sources.context, home, first->literal,
                        first->offset + node->start - first->start);
  }
  ((pw_php_ast *)node)->line = line;
  for (uint32_t i = 0; i < node->count; i++) move_nodes(php, self, home, node->children[i]);
}

/* ---- Literals ---- */

/* How many bytes of a quoted string's source give the next decoded one. */
static uint32_t encoded_size(const char *source, char decoded) {
  if (source[0] != '\\' || (decoded == '\\' && source[1] != '\\')) return 1;
  if (source[1] == 'x')
    return 2 + (uint32_t)PW_MIN(strspn(source + 2, "0123456789abcdefABCDEF"), 2);
  return 1 + (uint32_t)PW_MAX(PW_MIN(strspn(source + 1, "01234567"), 3), 1);
}

/* Aligns the decoded text with its source. What is not found there, such as a heredoc's
 * indentation, is passed over. */
static piece *pieces_of(pw_php *php, const origins *self, const char *code,
                        const pw_php_literal *literal) {
  uint32_t at = literal->start;
  const span *from = span_at(self, at), *last = span_at(self, literal->end - 1);
  piece *pieces = pw_arena_new(&php->memory.arena, (size_t)(PW_MAX(last, from) - from) + 1,
                               sizeof *pieces),
        *open = pieces;
  at += !literal->is_html && literal->end - at >= literal->text.size + 2 &&
        strchr("'\"", code[at]) && code[at] == code[literal->end - 1];
  for (uint32_t i = 0; i < literal->text.size; i++) {
    char decoded = literal->text.bytes[i];
    while (at < literal->end && code[at] != decoded && code[at] != '\\') at++;
    while (from < last && from[1].start <= at) from++;
    if (open->from != from) {
      open += open->from != NULL;
      *open = (piece){from, 0, at - from->start};
    }
    open->size++;
    if (at < literal->end) at += literal->is_html ? 1 : encoded_size(code + at, decoded);
  }
  return pieces;
}

/* ---- Holes ---- */

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || byte == '$';
}

static bool is_in_literal(const pw_php_tree *tree, uint32_t offset) {
  for (size_t i = 0; i < tree->literals.count; i++)
    if (tree->literals.items[i].start <= offset && offset < tree->literals.items[i].end)
      return true;
  return false;
}

/* A hole that is part of a name stays a number everywhere, so that strings still spell the name. */
static void close_named_holes(origins *self, const pw_php_tree *tree, const char *code) {
  span *end = self->spans + self->span_count;
  for (const span *one = self->spans; one < end; one++) {
    uint64_t hole = one->hole;
    if (!hole || !one->start || !is_word_byte(code[one->start - 1]) ||
        is_in_literal(tree, one->start))
      continue;
    for (span *other = self->spans; other < end; other++)
      if (other->hole == hole) other->hole = 0;
  }
}

/* Whether a hole stands as an operand, though it is no number and so may be any code. */
static bool has_open_code(const pw_php *php, const origins *self, const pw_php_ast *node) {
  if (!node) return false;
  const span *one = node->kind == PW_PHP_AST_INTEGER ? span_at(self, node->start) : NULL;
  pw_php_value value =
      one && one->hole ? pw_php_lookup(php, PW_PHP_DERIVED, hole_key(one->hole)) : NULL;
  if (value && !pw_php_is(value, PW_TYPE_NUMBER)) return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (has_open_code(php, self, node->children[i])) return true;
  return false;
}

static void trace_origins(pw_php *php, pw_php_unit *unit, const draft *made, const char *path) {
  pw_arena *arena = &php->memory.arena;
  const pw_php_tree *tree = unit->tree;
  origins *self = pw_arena_new(arena, 1, sizeof *self);
  self->spans = pw_arena_copy(arena, made->spans.items, made->spans.count * sizeof(span));
  self->span_count = (uint32_t)made->spans.count;
  self->pieces = pw_arena_new(arena, tree->literals.count + 1, sizeof(piece *));
  for (size_t i = 0; i < tree->literals.count; i++)
    self->pieces[i] = pieces_of(php, self, made->code.bytes, &tree->literals.items[i]);
  close_named_holes(self, tree, made->code.bytes);
  unit->origins = self;
  unit->path = path ? pw_arena_copy(arena, path, strlen(path)) : NULL;
  unit->index = home_of(php, self, made->code.bytes);
  if (unit->index == PW_PAGE_NOWHERE) return;
  pw_php_unit *home = php->units.files.items[unit->index];
  unit->is_template = home->file->is_text;
  home->evidence.is_compiled |= unit->is_template;
  find_lines(php, self, unit->index);
  move_nodes(php, self, unit->index, tree->root);
}

pw_php_condition pw_php_open_condition(pw_php *php, pw_php_value code) {
  pw_php_condition open = NULL;
  while (!open && code->flags & PW_PAGE_VARIES &&
         (code->kind == PW_PAGE_CONCAT || code->kind == PW_PAGE_CHOICE)) {
    pw_php_spend(php, 1);
    if (code->kind == PW_PAGE_CHOICE && pw_php_refine(php, code) == code)
      return code->choice.condition == pw_php_maybe ? NULL : code->choice.condition;
    if (code->kind == PW_PAGE_CONCAT) open = pw_php_open_condition(php, code->concat.right);
    code = code->kind == PW_PAGE_CONCAT ? code->concat.left : pw_php_refine(php, code);
  }
  return open;
}

pw_php_unit *pw_php_compile(pw_php *php, pw_php_value code, const char *path) {
  draft made = {.key = path ? pw_hash_bytes(path, strlen(path)) : 0};
  pw_php_unit *unit = NULL;
  if (write_out(php, &made, code) && made.holes * HOLE_SIZE <= made.code.size / 2) {
    pw_php_source source = {.name = "generated code",
                            .bytes = pw_text_string(&made.code),
                            .size = made.code.size,
                            .short_open_tag = true,
                            .is_code = !path};
    unit = pw_php_unit_from(php, &source,
                            pw_hash_mix(made.key, pw_hash_bytes(source.bytes, source.size)));
    if (unit && !unit->origins && made.spans.count) trace_origins(php, unit, &made, path);
    if (unit && made.holes && has_open_code(php, unit->origins, unit->tree->root)) unit = NULL;
  }
  pw_php_spend(php, made.spans.count + made.code.size / 16);
  pw_text_free(&made.code);
  PW_RELEASE(made.spans);
  if (!unit || pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(unit, 'g'))) return unit;
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(unit, 'g'), unit);
  php->world->counts.generated++;
  return unit;
}

/* Code that another run generated has lost the values of its holes. */
static pw_php_value hole_value(pw_php *php, const span *from, unsigned types) {
  pw_php_value value = pw_php_lookup(php, PW_PHP_DERIVED, hole_key(from->hole));
  return value ? value
               : pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "a part of generated code", types);
}

static pw_php_value piece_value(pw_php *php, const piece *part, const char *bytes) {
  const span *from = part->from;
  if (from->hole) return hole_value(php, from, PW_TYPE_STRING);
  pw_page_node *text = pw_php_new_node(php, PW_PAGE_TEXT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(text));
  if (from->is_markup) text->flags = PW_PAGE_MARKUP;
  pw_php_fill_text(text, (pw_php_text){bytes, part->size}, from->file, from->literal);
  text->text.offset = from->offset + part->skipped;
  if (from->file != PW_PAGE_NOWHERE)
    php->units.files.items[from->file]->evidence.reached[from->literal] |= PW_PHP_REACHED;
  return text;
}

pw_php_value pw_php_generated_scalar(pw_php *php, const pw_php_ast *node) {
  const origins *self = php->frame->unit->origins;
  if (node->kind == PW_PHP_AST_INTEGER) {
    const span *from = span_at(self, node->start);
    return from->hole ? hole_value(php, from, PW_TYPE_INT) : NULL;
  }
  if (node->literal == PW_PHP_NO_LITERAL) return NULL;
  pw_php_value string = pw_php_lookup(php, PW_PHP_DERIVED, pw_php_key(node, 'g'));
  if (string) return string;
  string = pw_php_empty_string;
  const piece *part = self->pieces[node->literal];
  for (uint32_t at = 0; at < node->text.size; at += part++->size)
    string = pw_php_plain_concat(php, string, piece_value(php, part, node->text.bytes + at));
  pw_php_remember(php, PW_PHP_DERIVED, pw_php_key(node, 'g'), string);
  return string;
}
