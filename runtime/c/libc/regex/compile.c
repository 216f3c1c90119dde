/* From a pattern to a program. Jumps are relative, so code can be moved and copied. */
#include "regex.h"

enum { MOST_REPEATS = 0x7fff, MOST_INSTRUCTIONS = 1 << 20, ABSENT = -1, MALFORMED = -2 };

/* An operator is its character, in whichever way the syntax spells it. */
enum { END = -1, LITERAL = 0, LONE_BACKSLASH = '\\' };

typedef struct token {
  int kind;
  wint_t c;
  const char *end;
} token;

typedef struct compiler {
  regex *made;
  size_t syntax;
  const char *end;
  token next;
  instruction *code;
  int size, room, error;
  unsigned closed_groups; /* a bit for each that a reference may name */
  bool has_references;
} compiler;

wint_t __pw_regex_canonical(const regex *of, wint_t c) {
  if (of->translation && c <= UCHAR_MAX) c = of->translation[c];
  return of->syntax & ICASE ? towupper(c) : c;
}

/* ---- Tokens ---- */

static bool is_operator(size_t syntax, wint_t c, bool is_escaped) {
  switch (c) {
  case '|': return !(syntax & LIMITED_OPS) && is_escaped == !(syntax & NO_BK_VBAR);
  case '+':
  case '?': return !(syntax & LIMITED_OPS) && is_escaped != !(syntax & BK_PLUS_QM);
  case '{':
  case '}': return syntax & INTERVALS && is_escaped == !(syntax & NO_BK_BRACES);
  case '(':
  case ')': return is_escaped == !(syntax & NO_BK_PARENS);
  case '*':
  case '.':
  case '[':
  case '^':
  case '$': return !is_escaped;
  default:
    if (!is_escaped) return false;
    if (c - '1' < 9) return !(syntax & NO_BK_REFS);
    return !(syntax & NO_GNU_OPS) && c - 1 < 0x7f && strchr("<>bB`'wWsS", (int)c);
  }
}

static token token_at(const compiler *self, const char *at) {
  if (at == self->end) return (token){END, 0, at};
  bool is_escaped = *at == '\\';
  if (is_escaped && ++at == self->end) return (token){LONE_BACKSLASH, '\\', at};
  wint_t c = __pw_next_character(&at, (size_t)(self->end - at));
  if (!is_escaped && self->syntax & NEWLINE_ALT && c == '\n') return (token){'|', c, at};
  return (token){is_operator(self->syntax, c, is_escaped) ? (int)c : LITERAL, c, at};
}

static void advance(compiler *self) { self->next = token_at(self, self->next.end); }

static bool fail(compiler *self, int error) {
  self->error = error;
  return false;
}

/* ---- Code ---- */

static void reserve(compiler *self, int more) {
  if (self->size + more <= self->room) return;
  if (self->size + more > MOST_INSTRUCTIONS)
    __pw_unsupported("a regular expression of more than a million steps");
  while (self->room < self->size + more) self->room = 2 * self->room + 16;
  self->code = __pw_allocate(self->code, (size_t)self->room * sizeof *self->code);
}

static void insert(compiler *self, int at, instruction added) {
  reserve(self, 1);
  memmove(self->code + at + 1, self->code + at, (size_t)(self->size++ - at) * sizeof added);
  self->code[at] = added;
}

static void emit(compiler *self, operation operation, int a, int b) {
  insert(self, self->size, (instruction){operation, a, b});
}

static void emit_character(compiler *self, wint_t c) {
  emit(self, CHARACTER, (int)__pw_regex_canonical(self->made, c), 0);
}

static void close_set(compiler *self, int start, bool is_negated) {
  insert(self, start, (instruction){SET, self->size - start, is_negated});
}

/* Repeats the code from `start` on. `most` may be ABSENT. */
static void repeat(compiler *self, int start, int least, int most) {
  int size = self->size - start, copies = most != ABSENT ? most : least ? least : 1;
  if (!size) return;
  instruction *body = __pw_allocate(NULL, (size_t)size * sizeof *body);
  memcpy(body, self->code + start, (size_t)size * sizeof *body);
  self->size = start;
  for (int i = 0; i < copies; i++) {
    if (i >= least) emit(self, SPLIT, 0, 0);
    reserve(self, size);
    memcpy(self->code + self->size, body, (size_t)size * sizeof *body);
    self->size += size;
  }
  if (most == ABSENT) emit(self, LOOP, -size, 0);
  for (int i = least, at = start + least * size; i < copies; i++, at += size + 1)
    self->code[at].a = self->size - at;
  free(body);
}

/* ---- Sets ---- */

typedef struct member {
  int kind; /* LITERAL, or the ':', '=' or '.' inside its brackets */
  wint_t c;
  const char *name;
  size_t size;
} member;

static bool read_member(compiler *self, const char **at, member *read) {
  const char *start = *at, *end = self->end;
  int kind = *start == '[' && start + 1 < end ? start[1] : LITERAL;
  if (kind != '.' && kind != '=' && !(kind == ':' && self->syntax & CHAR_CLASSES)) {
    if (self->syntax & BACKSLASH_ESCAPE_IN_LISTS && *start == '\\' && start + 1 < end) ++*at;
    wint_t c = __pw_next_character(at, (size_t)(end - *at));
    *read = (member){.c = __pw_regex_canonical(self->made, c)};
    return true;
  }
  const char *name = start + 2, *close = name;
  while (close + 1 < end && !(close[0] == kind && close[1] == ']')) close++;
  if (close + 1 >= end) return fail(self, REG_EBRACK);
  *read = (member){kind, __pw_regex_canonical(self->made, (unsigned char)*name), name,
                   (size_t)(close - name)};
  *at = close + 2;
  return true;
}

static bool emit_class(compiler *self, const member *class) {
  char name[sizeof "xdigit"] = "";
  if (class->size < sizeof name) memcpy(name, class->name, class->size);
  bool is_case = !strcmp(name, "upper") || !strcmp(name, "lower");
  unsigned long mask = wctype(is_case && self->syntax & ICASE ? "alpha" : name);
  emit(self, CLASS, (int)mask, 0);
  return mask || fail(self, REG_ECTYPE);
}

static bool emit_range(compiler *self, const member *low, const member *high) {
  if ((low->kind && low->size != 1) || (high->kind && high->size != 1))
    return fail(self, REG_ECOLLATE);
  if (low != high && self->syntax & NO_EMPTY_RANGES && low->c > high->c)
    return fail(self, REG_ERANGE);
  emit(self, RANGE, (int)low->c, (int)high->c);
  return true;
}

static bool is_class(const member *read) { return read->kind == ':' || read->kind == '='; }

/* item: member ('-' member)? */
static bool read_item(compiler *self, const char **at, bool is_first) {
  member low, high;
  bool is_hyphen = **at == '-';
  if (!read_member(self, at, &low)) return false;
  if (is_hyphen && !is_first && (*at == self->end || **at != ']')) return fail(self, REG_ERANGE);
  if (low.kind == ':') return emit_class(self, &low);
  if (is_class(&low)) return emit_range(self, &low, &low);
  if (*at == self->end || (**at == '-' && *at + 1 == self->end)) return fail(self, REG_EBRACK);
  if (**at != '-' || (*at)[1] == ']') return emit_range(self, &low, &low);
  ++*at;
  if (!read_member(self, at, &high)) return false;
  return is_class(&high) ? fail(self, REG_ERANGE) : emit_range(self, &low, &high);
}

/* set: '[' '^'? item+ ']' */
static bool read_set(compiler *self) {
  const char *at = self->next.end;
  int start = self->size;
  bool is_negated = at < self->end && *at == '^';
  if (is_negated) at++;
  if (at == self->end) return fail(self, REG_BADPAT);
  if (is_negated && self->syntax & HAT_LISTS_NOT_NEWLINE) emit(self, RANGE, '\n', '\n');
  for (bool is_first = true; is_first || *at != ']'; is_first = false) {
    if (!read_item(self, &at, is_first)) return false;
    if (at == self->end) return fail(self, REG_EBRACK);
  }
  close_set(self, start, is_negated);
  self->next.end = at + 1;
  return true;
}

/* For '.', \w, \s and their opposites. */
static void emit_named_set(compiler *self, int name) {
  int start = self->size;
  if (name == '.') {
    if (!(self->syntax & DOT_NEWLINE)) emit(self, RANGE, '\n', '\n');
    if (self->syntax & DOT_NOT_NULL) emit(self, RANGE, 0, 0);
  } else if (FOLD(name) == 'w') {
    emit(self, CLASS, (int)wctype("alnum"), 0);
    emit(self, RANGE, '_', '_');
  } else {
    emit(self, CLASS, (int)wctype("space"), 0);
  }
  close_set(self, start, name != 'w' && name != 's');
}

/* ---- Expressions ---- */

static bool read_choice(compiler *self, int depth);

/* Reads up to a ',' or the closing brace. */
static int read_bound(compiler *self) {
  int bound = ABSENT;
  for (advance(self); self->next.kind != '}' && self->next.c != ','; advance(self)) {
    if (self->next.kind == END) return MALFORMED;
    if (self->next.kind != LITERAL || self->next.c - '0' > 9 || bound == MALFORMED)
      bound = MALFORMED;
    else if (bound <= MOST_REPEATS)
      bound = (bound == ABSENT ? 0 : bound * 10) + (int)self->next.c - '0';
  }
  return bound;
}

/* interval: '{' (number | number? ',' number?) '}'. A malformed one may be left as a literal. */
static bool read_interval(compiler *self, int start) {
  token brace = self->next;
  int least = read_bound(self), most = least;
  if (least == ABSENT && self->next.kind == '}') return fail(self, REG_BADBR);
  if (least != MALFORMED && self->next.kind != '}') most = read_bound(self);
  if (most == MALFORMED) {
    if (!(self->syntax & INVALID_INTERVAL_ORD))
      return fail(self, self->next.kind == END ? REG_EBRACE : REG_BADBR);
    self->next = (token){LITERAL, brace.c, brace.end};
    return true;
  }
  if (least == ABSENT) least = 0;
  if ((most != ABSENT && least > most) || self->next.kind != '}') return fail(self, REG_BADBR);
  if (least > MOST_REPEATS || most > MOST_REPEATS) return fail(self, REG_ESIZE);
  repeat(self, start, least, most);
  advance(self);
  return true;
}

static bool is_repeat(int kind) { return kind == '*' || kind == '+' || kind == '?' || kind == '{'; }

static bool read_repeats(compiler *self, int start) {
  for (int kind; is_repeat(kind = self->next.kind);) {
    if (kind == '{') {
      if (!read_interval(self, start)) return false;
    } else {
      repeat(self, start, kind == '+', kind == '?' ? 1 : ABSENT);
      advance(self);
    }
    if (self->syntax & CONTEXT_INVALID_DUP && (self->next.kind == '*' || self->next.kind == '{'))
      return fail(self, REG_BADRPT);
  }
  return true;
}

static bool read_group(compiler *self, int depth) {
  int number = (int)++self->made->groups;
  emit(self, SAVE, 2 * number, 0);
  advance(self);
  if (!read_choice(self, depth + 1)) return false;
  if (self->next.kind != ')') return fail(self, REG_EPAREN);
  emit(self, SAVE, 2 * number + 1, 0);
  if (number <= 9) self->closed_groups |= 1U << number;
  return true;
}

/* In a basic syntax ^ and $ are anchors only at the ends of a branch. */
static bool is_anchor(const compiler *self, bool is_first) {
  int kind = self->next.kind;
  if (kind != '^' && kind != '$') return kind > LITERAL && strchr("<>bB`'", kind);
  if (self->syntax & CONTEXT_INDEP_ANCHORS) return true;
  if (kind == '^') return is_first;
  int after = token_at(self, self->next.end).kind;
  return after == END || after == '|' || after == ')';
}

static bool read_atom(compiler *self, int depth) {
  int kind = self->next.kind;
  switch (kind) {
  case '(': return read_group(self, depth);
  case '[': return read_set(self);
  case LONE_BACKSLASH: return fail(self, REG_EESCAPE);
  case '.':
  case 'w':
  case 'W':
  case 's':
  case 'S': emit_named_set(self, kind); return true;
  case '1' ... '9':
    emit(self, REFERENCE, kind - '0', 0);
    self->has_references = true;
    return self->closed_groups >> (kind - '0') & 1 || fail(self, REG_ESUBREG);
  default:
    emit_character(self, self->next.c);
    return kind != ')' || self->syntax & UNMATCHED_RIGHT_PAREN_ORD || fail(self, REG_ERPAREN);
  }
}

/* branch: (anchor | atom repeat*)*. A repeat of nothing is an error, is left out, or is a literal.
 */
static bool read_branch(compiler *self, int depth) {
  size_t syntax = self->syntax;
  for (bool is_first = true;; is_first = false) {
    int kind = self->next.kind, start = self->size;
    if (kind == END || kind == '|' || (kind == ')' && depth)) return true;
    if (is_repeat(kind) &&
        (syntax & CONTEXT_INVALID_DUP ? kind == '{' : syntax & CONTEXT_INVALID_OPS))
      return fail(self, REG_BADRPT);
    if (is_repeat(kind) && syntax & CONTEXT_INDEP_OPS) {
      advance(self);
    } else if (is_anchor(self, is_first)) {
      emit(self, ANCHOR, kind, 0);
      advance(self);
    } else {
      if (!read_atom(self, depth)) return false;
      advance(self);
      if (!read_repeats(self, start)) return false;
    }
  }
}

/* choice: branch ('|' branch)*. Each jump leads to the next one, and the last to the end. */
static bool read_choice(compiler *self, int depth) {
  unsigned before = self->closed_groups, all = 0;
  for (int jump = ABSENT;; advance(self)) {
    int start = self->size;
    self->closed_groups = before;
    if (!read_branch(self, depth)) return false;
    self->closed_groups = all |= self->closed_groups;
    bool has_more = self->next.kind == '|';
    if (has_more) insert(self, start, (instruction){SPLIT, self->size - start + 2, 0});
    if (jump != ABSENT) self->code[jump].a = self->size - jump;
    if (!has_more) return true;
    jump = self->size;
    emit(self, JUMP, 0, 0);
  }
}

static int finish(compiler *self, const char *pattern, size_t size) {
  emit(self, ACCEPT, 0, 0);
  size_t code_size = (size_t)self->size * sizeof *self->code;
  program *made = malloc(sizeof *made + code_size + size + 1);
  if (!made) return REG_ESPACE;
  char *copy = memcpy(made->code + self->size, pattern, size);
  copy[size] = '\0';
  *made = (program){self->size, -1, self->has_references, copy};
  memcpy(made->code, self->code, code_size);
  self->made->program = made;
  return 0;
}

int __pw_regex_compile(regex *made, const char *pattern, size_t size) {
  compiler self = {.made = made, .syntax = made->syntax, .end = pattern + size};
  made->program = NULL;
  made->groups = 0;
  self.next = token_at(&self, pattern);
  if (read_choice(&self, 0)) self.error = finish(&self, pattern, size);
  free(self.code);
  return self.error;
}
