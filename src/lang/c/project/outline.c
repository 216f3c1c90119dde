#include "lang/c/project/outline.h"

#include "base/map.h"

#include <ctype.h>
#include <string.h>

enum { LEAST_FILTER_BITS = 1024 };

/* A word, a quoted text or one other character. Its size is 0 at the end. */
typedef struct token {
  const char *start;
  size_t size;
} token;

typedef PW_VECTOR(token) tokens;

/* The declaration that is being read at the top level. */
typedef struct declaration {
  token first, last, before_last;
  bool is_static, only_declares, has_parameters, has_value, is_in_value, starts_with_call;
  unsigned parentheses;
} declaration;

typedef struct scanner {
  pw_arena *arena;
  pw_c_outline outline;
  const char *at, *end;
  unsigned depth;                    /* of braces */
  PW_VECTOR(unsigned) branch_depths; /* at each open #if */
  declaration now;
  tokens names;
  tokens prototype; /* the names of the last, which a body after K&R parameters belongs to */
} scanner;

/* ---- Words ---- */

static bool is_letter(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

bool pw_c_has_word(const pw_text *source, const char *name) {
  const char *start = pw_text_string(source), *end = start + source->size;
  size_t size = strlen(name);
  for (const char *at = start; size && (at = memmem(at, (size_t)(end - at), name, size)); at++)
    if ((at == start || !is_letter(at[-1])) && !is_letter(at[size])) return true;
  return false;
}

/* Sets the word's two bits, or only tells whether they are set. */
static bool touch_word(const pw_c_outline *outline, const char *word, size_t size, bool adds) {
  uint64_t hash = pw_hash_bytes(word, size);
  bool has = true;
  for (int i = 0; i < 2; i++, hash >>= 32) {
    size_t bit = hash & outline->word_mask;
    if (adds) outline->words[bit / 8] |= (uint8_t)(1 << bit % 8);
    has &= outline->words[bit / 8] >> bit % 8 & 1;
  }
  return has;
}

bool pw_c_outline_may_mention(const pw_c_outline *outline, const char *word) {
  return touch_word(outline, word, strlen(word), false);
}

/* ---- Tokens ---- */

static bool is(token found, const char *text) {
  return found.size == strlen(text) && !memcmp(found.start, text, found.size);
}

static bool is_any(token found, const char *const *texts) {
  while (*texts && !is(found, *texts)) texts++;
  return *texts != NULL;
}

static bool ends_line(char c) { return c == '\n' || c == '\r'; }

static bool is_word(token found) { return found.size && is_letter(*found.start); }

static const char *skip_word(scanner *self, const char *start) {
  const char *at = start;
  while (is_letter(*at)) at++;
  touch_word(&self->outline, start, (size_t)(at - start), true);
  return at;
}

/* Its words count, since attributes name sections and aliases in quotes. */
static const char *skip_quoted(scanner *self, const char *at) {
  char quote = *at++;
  while (at < self->end && *at != quote && !ends_line(*at))
    at = is_letter(*at) ? skip_word(self, at)
                        : at + 1 + (*at == '\\' && at + 1 < self->end) + !strncmp(at, "\\\r\n", 3);
  return at + (at < self->end && *at == quote);
}

/* Past `ending`, or else at the end. */
static const char *skip_past(const scanner *self, const char *at, const char *ending) {
  const char *found = memmem(at, (size_t)(self->end - at), ending, strlen(ending));
  return found ? found + strlen(ending) : self->end;
}

/* A directive's tokens end with its line. */
static token next_token(scanner *self, bool is_in_directive) {
  const char *at = self->at;
  while (at < self->end && (!ends_line(*at) || !is_in_directive)) {
    if (*at == '\\' && ends_line(at[1])) {
      at += 2 + (at[1] == '\r' && at[2] == '\n');
    } else if (*at == '/' && at[1] == '*') {
      at = skip_past(self, at + 2, "*/");
    } else if (*at == '/' && at[1] == '/') {
      at += strcspn(at, "\r\n");
    } else if ((unsigned char)*at <= ' ') {
      at++;
    } else {
      self->at = is_letter(*at)              ? skip_word(self, at)
                 : *at == '"' || *at == '\'' ? skip_quoted(self, at)
                                             : at + 1;
      return (token){at, (size_t)(self->at - at)};
    }
  }
  self->at = at;
  return (token){at, 0};
}

/* ---- Directives ---- */

static void read_include(scanner *self) {
  token name = next_token(self, true);
  if (is(name, "<")) name.size = strcspn(name.start, ">\r\n") + 1;
  if (name.size > 2 && !is_word(name))
    PW_PUSH(self->outline.includes, pw_arena_copy(self->arena, name.start + 1, name.size - 2));
}

static void read_directive(scanner *self) {
  token name = next_token(self, true);
  if (is(name, "include")) read_include(self);
  /* Each branch may open the same brace. */
  if (is_any(name, (const char *[]){"if", "ifdef", "ifndef", NULL}))
    PW_PUSH(self->branch_depths, self->depth);
  else if (self->branch_depths.count && (is(name, "else") || is(name, "elif")))
    self->depth = PW_LAST(self->branch_depths);
  else if (self->branch_depths.count && is(name, "endif"))
    self->branch_depths.count--;
  while (next_token(self, true).size) {
  }
  /* These words may have been in a branch that is not taken. */
  self->now.is_static = self->now.only_declares = false;
}

/* ---- Declarations ---- */

static void define(scanner *self, tokens *names) {
  pw_strings *list = self->now.is_static ? &self->outline.statics : &self->outline.exported;
  for (size_t i = 0; i < names->count; i++)
    PW_PUSH(*list, pw_arena_copy(self->arena, names->items[i].start, names->items[i].size));
  names->count = 0;
}

static void start_declaration(scanner *self) {
  self->now = (declaration){0};
  self->names.count = 0;
}

static void read_semicolon(scanner *self) {
  const declaration *now = &self->now;
  if (now->has_value || now->starts_with_call || (!now->only_declares && !now->has_parameters)) {
    define(self, &self->names);
  } else if (now->has_parameters) {
    tokens spare = self->prototype;
    self->prototype = self->names;
    self->names = spare;
  }
  start_declaration(self);
}

/* The braces of a namespace or of extern "C" leave us at the top level. */
static void read_opening_brace(scanner *self, token brace) {
  declaration *now = &self->now;
  bool is_transparent = is(now->first, "namespace") || is(now->before_last, "namespace") ||
                        (is(now->before_last, "extern") && *now->last.start == '"');
  self->depth += !is_transparent;
  now->last = brace;
  if (!now->first.size) define(self, &self->prototype);
  if (now->has_parameters || now->has_value) define(self, &self->names);
  if (is_transparent || now->has_parameters || !now->first.size) start_declaration(self);
}

/* Within parentheses only the first word can be a name: `(*name)`, or a macro's `(name, ...)`. */
static void read_word(scanner *self, token word) {
  static const char *const tags[] = {"struct", "union", "enum", "class", NULL};
  declaration *now = &self->now;
  bool leads = is(now->last, "(") || (is(now->last, "*") && is(now->before_last, "("));
  if (now->is_in_value || (now->parentheses && !leads) || is_any(now->last, tags)) return;
  now->is_static |= is(word, "static");
  now->only_declares |= is(word, "extern") || is(word, "typedef");
  PW_PUSH(self->names, word);
}

static void read_parenthesis(scanner *self) {
  static const char *const marks[] = {"__attribute__", "__asm__", "asm", "_Alignas", NULL};
  declaration *now = &self->now;
  bool is_list = !now->parentheses++ && !now->is_in_value && is_word(now->last) &&
                 !is_any(now->last, marks) && self->at[strspn(self->at, " \t")] != '*';
  now->has_parameters |= is_list;
  now->starts_with_call |= is_list && now->last.start == now->first.start;
  self->outline.calls_macros |= now->starts_with_call;
}

static void read_declaration_token(scanner *self, token next) {
  declaration *now = &self->now;
  if (!now->first.size) now->first = next;
  if (is_word(next)) read_word(self, next);
  if (is(next, "(")) read_parenthesis(self);
  if (is(next, ")") && now->parentheses) now->parentheses--;
  if (is(next, "=") && !now->parentheses) now->has_value = now->is_in_value = true;
  if (is(next, ",") && !now->parentheses) now->is_in_value = false;
  now->before_last = now->last;
  now->last = next;
}

pw_c_outline pw_c_outline_read(pw_arena *arena, const pw_text *source) {
  size_t bits = LEAST_FILTER_BITS;
  while (bits < source->size) bits *= 2;
  scanner self = {.arena = arena, .at = pw_text_string(source)};
  self.end = self.at + source->size;
  self.outline = (pw_c_outline){
      .size = source->size, .words = pw_arena_new(arena, bits / 8, 1), .word_mask = bits - 1};
  for (token next; (next = next_token(&self, false)).size;) {
    if (*next.start == '#')
      read_directive(&self);
    else if (self.depth)
      self.depth += (*next.start == '{') - (*next.start == '}');
    else if (*next.start == '{')
      read_opening_brace(&self, next);
    else if (*next.start == ';' || *next.start == '}')
      read_semicolon(&self);
    else
      read_declaration_token(&self, next);
  }
  read_semicolon(&self);
  PW_RELEASE(self.branch_depths);
  PW_RELEASE(self.names);
  PW_RELEASE(self.prototype);
  return self.outline;
}

void pw_c_outline_free(pw_c_outline *outline) {
  PW_RELEASE(outline->exported);
  PW_RELEASE(outline->statics);
  PW_RELEASE(outline->includes);
}
