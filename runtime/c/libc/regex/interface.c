/* regcomp and its kin, and GNU's re_compile_pattern and its kin. */
#include "regex.h"

#include "../process/process.h"

enum { REG_EXTENDED = 1, REG_ICASE = 2, REG_NEWLINE = 4, REG_NOSUB = 8 };
enum { REG_NOTBOL = 1, REG_NOTEOL = 2, REG_STARTEND = 4 };

enum {
  COMMON = CHAR_CLASSES | DOT_NEWLINE | DOT_NOT_NULL | INTERVALS | NO_EMPTY_RANGES,
  BASIC = COMMON | BK_PLUS_QM | CONTEXT_INVALID_DUP,
  EXTENDED = COMMON | CONTEXT_INDEP_ANCHORS | CONTEXT_INDEP_OPS | NO_BK_BRACES | NO_BK_PARENS |
             NO_BK_VBAR | CONTEXT_INVALID_OPS | UNMATCHED_RIGHT_PAREN_ORD
};

// clang-format off
static const char messages[][40] = {
    "Success", "No match", "Invalid regular expression", "Invalid collation character",
    "Invalid character class name", "Trailing backslash", "Invalid back reference",
    "Unmatched [, [^, [:, [., or [=", "Unmatched ( or \\(", "Unmatched \\{",
    "Invalid content of \\{\\}", "Invalid range end", "Memory exhausted",
    "Invalid preceding regular expression", "Premature end of regular expression",
    "Regular expression too big", "Unmatched ) or \\)"};
// clang-format on

/* The slots of a search, which the caller frees; or NULL if there is no match. */
static int *search(const regex *with, const subject *in, int first, int last) {
  int *slots = __pw_allocate(NULL, 2 * (with->groups + 1) * sizeof *slots);
  if (with->program && __pw_regex_search(with, in, first, last, slots) >= 0) return slots;
  free(slots);
  return NULL;
}

static int slot_of(const regex *with, const int *slots, size_t number) {
  return number / 2 <= with->groups ? slots[number] : -1;
}

/* ---- POSIX ---- */

int regcomp(regex *made, const char *pattern, int flags) {
  size_t syntax = (flags & REG_EXTENDED ? EXTENDED : BASIC) | (flags & REG_ICASE ? ICASE : 0);
  if (flags & REG_NEWLINE) syntax ^= DOT_NEWLINE | HAT_LISTS_NOT_NEWLINE;
  *made = (regex){
      .syntax = syntax, .no_sub = !!(flags & REG_NOSUB), .newline_anchor = !!(flags & REG_NEWLINE)};
  int error = __pw_regex_compile(made, pattern, strlen(pattern));
  if (!error) made->program->posix_flags = flags;
  return error == REG_ERPAREN ? REG_EPAREN : error;
}

/* A run that confirms a fault compiles the pattern again, with the system's regcomp. */
int __pw_regexec(const regex *with, UNUSED const char *pattern, UNUSED int pattern_flags,
                 const char *text, size_t count, int *matches, int flags) {
  bool has_bounds = flags & REG_STARTEND;
  subject in = {text, has_bounds ? matches[1] : (int)strlen(text), flags & REG_NOTBOL,
                flags & REG_NOTEOL};
  int first = has_bounds ? matches[0] : 0;
  int *slots = first <= in.size ? search(with, &in, first, in.size) : NULL;
  if (!slots) return REG_NOMATCH;
  for (size_t i = 0; !with->no_sub && i < 2 * count; i++) matches[i] = slot_of(with, slots, i);
  free(slots);
  return 0;
}

int regexec(const regex *with, const char *text, size_t count, int *matches, int flags) {
  if (flags & ~(REG_NOTBOL | REG_NOTEOL | REG_STARTEND)) return REG_BADPAT;
  return __pw_regexec(with, with->program->pattern, with->program->posix_flags, text, count,
                      matches, flags);
}

size_t regerror(int error, UNUSED const regex *of, char *text, size_t room) {
  if ((unsigned)error >= COUNT(messages)) abort();
  return (size_t)snprintf(text, room, "%s", messages[error]) + 1;
}

void regfree(regex *freed) {
  free(freed->program);
  free(freed->fastmap);
  free(freed->translation);
  freed->program = NULL;
  freed->allocated = 0;
  freed->fastmap = NULL;
  freed->translation = NULL;
}

/* ---- GNU ---- */

enum { REGS_UNALLOCATED, REGS_REALLOCATE, REGS_FIXED, FAILED = -2 };

typedef struct registers {
  unsigned count;
  int *starts, *ends;
} registers;

size_t re_syntax_options;

size_t re_set_syntax(size_t syntax) {
  size_t before = re_syntax_options;
  re_syntax_options = syntax;
  return before;
}

const char *re_compile_pattern(const char *pattern, size_t size, regex *made) {
  free(made->program);
  *made = (regex){.syntax = re_syntax_options,
                  .fastmap = made->fastmap,
                  .translation = made->translation,
                  .no_sub = !!(re_syntax_options & NO_SUB),
                  .newline_anchor = true};
  int error = __pw_regex_compile(made, pattern, size);
  made->allocated = made->used = error ? 0 : sizeof *made->program;
  return error ? messages[error] : NULL;
}

/* It need only hold every byte that can start a match. */
int re_compile_fastmap(regex *of) {
  memset(of->fastmap, true, UCHAR_MAX + 1);
  of->fastmap_accurate = true;
  return 0;
}

void re_set_registers(regex *of, registers *all, unsigned count, int *starts, int *ends) {
  of->registers_state = count ? REGS_REALLOCATE : REGS_UNALLOCATED;
  *all = count ? (registers){count, starts, ends} : (registers){0};
}

static bool grow(int **list, size_t count) {
  int *longer = realloc(*list, count * sizeof *longer);
  if (longer) *list = longer;
  return longer;
}

/* There is one register more than the groups need, which ends the list. */
static bool fill(regex *of, registers *all, const int *slots) {
  size_t needed = of->groups + 2;
  if (of->registers_state == REGS_UNALLOCATED) *all = (registers){0};
  if (of->registers_state != REGS_FIXED && all->count < needed) {
    if (!grow(&all->starts, needed) || !grow(&all->ends, needed)) return false;
    all->count = (unsigned)needed;
    of->registers_state = REGS_REALLOCATE;
  }
  for (size_t i = 0; i < all->count; i++) {
    all->starts[i] = slot_of(of, slots, 2 * i);
    all->ends[i] = slot_of(of, slots, 2 * i + 1);
  }
  return true;
}

/* Gives the slot of this number. */
static int run(regex *with, const char *text, int size, int first, long last, registers *all,
               int wanted) {
  if (first < 0 || first > size) return -1;
  last = last < 0 ? 0 : last > size ? size : last;
  int *slots = search(with, &(subject){text, size, with->not_bol, with->not_eol}, first, (int)last);
  if (!slots) return -1;
  int result = !all || with->no_sub || fill(with, all, slots) ? slots[wanted] : FAILED;
  free(slots);
  return result;
}

int re_search(regex *with, const char *text, int size, int first, int range, registers *all) {
  return run(with, text, size, first, (long)first + range, all, 0);
}

int re_match(regex *with, const char *text, int size, int first, registers *all) {
  int end = run(with, text, size, first, first, all, 1);
  return end < 0 ? end : end - first;
}
