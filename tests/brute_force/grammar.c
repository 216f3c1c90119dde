#include "brute_force/grammar.h"

#include "base/os/files.h"
#include "base/vector.h"
#include "support/test.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* How many times a rule may be in use within itself before it takes its first alternative. */
enum { MOST_NESTING = 2 };
static const char NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyz_";

typedef struct alternative {
  pw_text text;
  unsigned weight;
} alternative;

typedef struct rule {
  PW_VECTOR(alternative) alternatives;
  unsigned weight, nesting;
} rule;

struct grammar {
  pw_names names;
  PW_VECTOR(rule) rules; /* in the order of `names` */
};

typedef struct expansion {
  grammar *grammar;
  pw_random *random;
  const range *inputs;
  pw_text *text;
  unsigned uses;
} expansion;

static void read_line(grammar *self, const char *line) {
  if (*line == '#') return;
  if (*line != ' ') {
    assert_int_equal(pw_names_intern(&self->names, line, strlen(line)), self->rules.count);
    PW_PUSH(self->rules, (rule){0});
    return;
  }
  rule *last = &PW_LAST(self->rules);
  const char *start = line + strspn(line, " ");
  unsigned weight = isdigit(start[0]) && start[1] == '|' ? (unsigned)(*start++ - '0') : 1;
  if (*start == '|') {
    PW_PUSH(last->alternatives, (alternative){.weight = weight});
    last->weight += weight;
    pw_text_add(&PW_LAST(last->alternatives).text, start + 1 + (start[1] == ' '));
  } else {
    pw_text_format(&PW_LAST(last->alternatives).text, "\n%s", start);
  }
}

grammar *grammar_read(const char *path) {
  grammar *self = pw_memory_new(1, sizeof *self);
  pw_text file = {0};
  pw_error error;
  if (!pw_files_read(path, SIZE_MAX, &file, &error)) fail_msg("%s", error.message);
  for (char *rest, *line = strtok_r(file.bytes, "\n", &rest); line;
       line = strtok_r(NULL, "\n", &rest))
    read_line(self, line);
  pw_text_free(&file);
  return self;
}

void grammar_free(grammar *self) {
  for (rule *each = self->rules.items; each < self->rules.items + self->rules.count; each++) {
    for (size_t i = 0; i < each->alternatives.count; i++)
      pw_text_free(&each->alternatives.items[i].text);
    PW_RELEASE(each->alternatives);
  }
  PW_RELEASE(self->rules);
  pw_names_free(&self->names);
  free(self);
}

static const char *choose(const rule *from, pw_random *random) {
  const alternative *chosen = from->alternatives.items;
  uint64_t left = from->nesting < MOST_NESTING ? pw_random_below(random, from->weight) : 0;
  for (; left >= chosen->weight; chosen++) left -= chosen->weight;
  return chosen->text.bytes;
}

static void add_number(expansion *self, range within) {
  uint64_t step = pw_random_below(self->random, (uint64_t)(within.high - within.low) + 1);
  pw_text_format(self->text, "%" PRId64, within.low + (int64_t)step);
}

static void expand(expansion *self, const char *name, size_t length) {
  uint32_t number = pw_names_find(&self->grammar->names, name, length);
  if (number == PW_NO_NAME) fail_msg("the grammar has no rule %.*s", (int)length, name);
  rule *used = &self->grammar->rules.items[number];
  const char *next = choose(used, self->random);
  unsigned use = self->uses++;
  used->nesting++;
  while (*next) {
    char letter = *next++;
    if (letter == '@') {
      pw_text_format(self->text, "%u", use);
    } else if (letter != '$') {
      pw_text_append(self->text, &letter, 1);
    } else if (isdigit(*next)) {
      add_number(self, self->inputs[*next++ - '1']);
    } else {
      size_t size = strspn(next, NAME_LETTERS);
      expand(self, next, size);
      next += size;
    }
  }
  used->nesting--;
}

void grammar_expand(grammar *self, const char *name, pw_random *random, const range *inputs,
                    pw_text *text) {
  expand(&(expansion){self, random, inputs, text, 0}, name, strlen(name));
}
