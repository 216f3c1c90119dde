#include "lang/php/state/joined.h"

#include "lang/php/machine/unit.h"
#include "lang/php/project/sources.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

enum { FARTHEST = 32, DEEPEST = 20000 };

typedef struct joining {
  bool is_in_own_code; /* the printing statement is, so only a template is a better place */
  pw_map done;
  unsigned depth;
} joining;

static pw_php_value print_node(pw_php *php, pw_php_value body, uint32_t file, uint32_t line,
                               bool is_joined) {
  pw_page_node *print =
      pw_php_new_node(php, PW_PAGE_PRINT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(print));
  print->flags = body->flags;
  print->newest = body->newest;
  print->size = body->size;
  print->hash = pw_hash_mix(body->hash, (uint64_t)file << 32 | line);
  print->print.body = body;
  print->print.file = file;
  print->print.line = line;
  print->print.is_joined = is_joined;
  return print;
}

static const pw_php_file *own_file(const pw_php *php, uint32_t index) {
  const pw_php_file *file = index == PW_PAGE_NOWHERE ? NULL : php->units.files.items[index]->file;
  return file && !file->is_library ? file : NULL;
}

/* The user's literal that is nearest to one end of a string, or NULL. */
static pw_php_value literal_near(const pw_php *php, pw_php_value string, bool at_end,
                                 unsigned *fuel) {
  if (!*fuel) return NULL;
  --*fuel;
  if (string->kind == PW_PAGE_TEXT)
    return string->size && own_file(php, string->text.file) ? string : NULL;
  if (string->kind != PW_PAGE_CONCAT) return NULL;
  pw_php_value near =
      literal_near(php, at_end ? string->concat.right : string->concat.left, at_end, fuel);
  return near
             ? near
             : literal_near(php, at_end ? string->concat.left : string->concat.right, at_end, fuel);
}

/* A literal beside a piece of data. */
typedef struct neighbour {
  pw_php_value text; /* or NULL */
  bool is_before;
} neighbour;

static pw_php_value join_unknown(pw_php *php, const joining *self, pw_php_value unknown,
                                 neighbour beside) {
  pw_php_value text = beside.text;
  if (!text || (self->is_in_own_code && !own_file(php, text->text.file)->is_text)) return unknown;
  pw_page_sources sources = pw_php_sources(php->program);
  return print_node(php, unknown, text->text.file,
                    pw_page_place_of(&sources, text, beside.is_before ? text->size : 0).line, true);
}

static pw_php_value join(pw_php *php, joining *self, pw_php_value string, neighbour beside);

static pw_php_value join_concat(pw_php *php, joining *self, pw_php_value string, neighbour beside) {
  pw_php_value left = string->concat.left, right = string->concat.right;
  neighbour after = {literal_near(php, right, false, &(unsigned){FARTHEST}), false};
  neighbour before = {literal_near(php, left, true, &(unsigned){FARTHEST}), true};
  left = join(php, self, left, after.text ? after : beside);
  right = join(php, self, right, before.text ? before : beside);
  return left == string->concat.left && right == string->concat.right
             ? string
             : pw_php_pair(php, left, right);
}

static pw_php_value join_parts(pw_php *php, joining *self, pw_php_value string, neighbour beside) {
  switch (string->kind) {
  case PW_PAGE_UNKNOWN: return join_unknown(php, self, string, beside);
  case PW_PAGE_CONCAT: return join_concat(php, self, string, beside);
  case PW_PAGE_CHOICE: {
    pw_php_value then = join(php, self, string->choice.then, beside),
                 otherwise = join(php, self, string->choice.otherwise, beside);
    if (then == string->choice.then && otherwise == string->choice.otherwise) return string;
    return pw_php_choice_node(php, string->choice.condition, then, otherwise);
  }
  case PW_PAGE_PRINT: {
    if (own_file(php, string->print.file)) return string;
    pw_php_value body = join(php, self, string->print.body, beside);
    return body == string->print.body ? string : body;
  }
  case PW_PAGE_REPEAT:
  case PW_PAGE_SCOPE: {
    pw_php_value body = join(php, self, string->group.body, beside);
    if (body == string->group.body) return string;
    pw_page_node *group = pw_php_copy_node(php, string);
    group->group.body = body;
    return group;
  }
  default: return string;
  }
}

static pw_php_value join(pw_php *php, joining *self, pw_php_value string, neighbour beside) {
  if (!(string->flags & PW_PAGE_TAINTED) || self->depth > DEEPEST) return string;
  /* A part that has markup mostly has literals of its own, so it is done once for all neighbours.
   */
  uint64_t key =
      pw_php_key(string, string->flags & PW_PAGE_MARKUP && string->kind != PW_PAGE_UNKNOWN
                             ? 0
                             : (uintptr_t)beside.text);
  const uint64_t *done = pw_map_find(&self->done, key);
  if (done) return (pw_php_value)(uintptr_t)*done;
  pw_php_spend(php, 1);
  self->depth++;
  pw_php_value joined = join_parts(php, self, string, beside);
  self->depth--;
  *pw_map_at(&self->done, key) = (uintptr_t)joined;
  return joined;
}

pw_php_value pw_php_as_printed(pw_php *php, pw_php_value string) {
  const pw_php_unit *unit = php->frame->unit;
  joining self = {.is_in_own_code = pw_php_is_own_unit(php, unit)};
  if (!self.is_in_own_code || (php->world->files.has_templates && !unit->is_template))
    string = join(php, &self, string, (neighbour){0});
  pw_map_free(&self.done);
  return print_node(php, string, unit->index, php->line, unit->origins);
}
