#include "output/decide/example.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char attack_text[] = "<x>";

static bool is_scalar_constant(const pw_page_node *value) {
  return !(value->flags & PW_PAGE_VARIES) && value->types & (PW_TYPE_NUMBER | PW_TYPE_STRING) &&
         (value->types != PW_TYPE_STRING || value->size < PW_PAGE_LONGEST_CONSTANT - 1);
}

const pw_page_node *pw_example_subject(const pw_page_condition *atom) {
  if (atom->test <= PW_TEST_OPAQUE || atom->test == PW_TEST_INSTANCE) return NULL;
  if (!atom->operand || is_scalar_constant(atom->operand)) return atom->subject;
  return is_scalar_constant(atom->subject) ? atom->operand : NULL;
}

static void read_number(pw_example *example) {
  const char *text = example->text.bytes;
  char *end = NULL;
  example->is_number = *text && !text[strspn(text, " 0123456789+-.eE")];
  if (example->is_number) example->number = text[1] ? strtod(text, &end) : *text - '0';
  if (example->is_number)
    example->is_number = end ? end != text && !*end : isdigit((unsigned char)*text);
}

static void set(pw_example *example, unsigned type, const char *text) {
  example->type = type;
  example->text.size = (uint32_t)strlen(text);
  memcpy(example->text.bytes, text, example->text.size + 1);
  read_number(example);
}

/* Most numbers are only compared with others, so the text waits for pw_example_text. */
static void set_number(pw_example *example, unsigned type, double number) {
  set(example, type, "");
  example->is_number = true;
  example->number = number;
}

const char *pw_example_text(pw_example *example) {
  if (example->is_number && !example->text.size)
    example->text.size = (uint32_t)snprintf(example->text.bytes, sizeof example->text.bytes,
                                            "%.17g", example->number);
  return example->text.bytes;
}

static void constant_of(const pw_page_condition *atom, pw_example *constant) {
  const pw_page_node *value = is_scalar_constant(atom->operand) ? atom->operand : atom->subject;
  if (value->types != PW_TYPE_STRING) {
    set_number(constant, value->types,
               value->kind == PW_PAGE_FLOAT ? value->real : (double)value->integer);
    return;
  }
  constant->type = value->types;
  pw_page_constant_of(value, &constant->text);
  read_number(constant);
}

/* An array's text is empty if the array is. */
static bool truth_of(const pw_example *example) {
  if (example->type & (PW_TYPE_TRUE | PW_TYPE_OBJECT)) return true;
  if (!example->text.size) return example->is_number && example->number != 0;
  return strcmp(example->text.bytes, "0") != 0;
}

/* PHP 8's loose comparison with a number or a string. */
static int order_of(pw_example *example, pw_example *constant) {
  if (example->type & PW_TYPE_BOOL ||
      (example->type & PW_TYPE_NOTHING && constant->type != PW_TYPE_STRING))
    return truth_of(example) - truth_of(constant);
  if (example->type & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)) return 1;
  if (example->is_number && constant->is_number)
    return (example->number > constant->number) - (example->number < constant->number);
  return strcmp(pw_example_text(example), pw_example_text(constant));
}

static bool fits(const pw_page_fact *outcome, pw_example *example, bool is_attacked) {
  const pw_page_condition *atom = outcome->atom;
  if (atom->test == PW_TEST_TRUTHY) return truth_of(example) == outcome->holds;
  if (atom->test == PW_TEST_TYPE) return ((example->type & atom->types) != 0) == outcome->holds;
  if (is_attacked) return atom->test == PW_TEST_LESS || !outcome->holds;
  pw_example constant;
  constant_of(atom, &constant);
  if (atom->test == PW_TEST_LESS) {
    int order = order_of(example, &constant);
    return (is_scalar_constant(atom->operand) ? order < 0 : order > 0) == outcome->holds;
  }
  bool is_text = example->type == PW_TYPE_STRING && constant.type == PW_TYPE_STRING;
  if ((atom->test == PW_TEST_IDENTICAL && example->type != constant.type) ||
      (example->type & (PW_TYPE_STRING | PW_TYPE_NUMBER) &&
       example->is_number != constant.is_number))
    return !outcome->holds;
  bool is_equal = order_of(example, &constant) == 0;
  if (is_equal && is_text && atom->test == PW_TEST_IDENTICAL)
    is_equal = strcmp(pw_example_text(example), pw_example_text(&constant)) == 0;
  return is_equal == outcome->holds;
}

typedef struct query {
  const pw_page_fact *outcomes;
  size_t count;
  unsigned types;
  bool is_attacked;
} query;

static bool satisfies(const query *asked, pw_example *example) {
  if (!(example->type & asked->types)) return false;
  for (size_t i = asked->count; i-- > 0;)
    if (!fits(&asked->outcomes[i], example, asked->is_attacked)) return false;
  return true;
}

static bool try_near(const query *asked, const pw_page_condition *atom, pw_example *example) {
  static const double steps[] = {0, 1, -1, 0.5, -0.5};
  static const unsigned types[] = {PW_TYPE_STRING, PW_TYPE_INT, PW_TYPE_FLOAT};
  constant_of(atom, example);
  if (satisfies(asked, example)) return true;
  if (!example->is_number) return false;
  double number = example->number;
  for (size_t i = 0; i < PW_COUNT(steps); i++)
    for (size_t k = 0; k < PW_COUNT(types); k++) {
      set_number(example, types[k],
                 types[k] == PW_TYPE_INT ? floor(number + steps[i]) : number + steps[i]);
      if (satisfies(asked, example)) return true;
    }
  return false;
}

bool pw_example_find(const pw_page_fact *outcomes, size_t count, unsigned types, bool is_attacked,
                     pw_example *example) {
  static const struct {
    unsigned type;
    const char *text;
  } plain[] = {{PW_TYPE_ABSENT, ""}, {PW_TYPE_STRING, "1"}, {PW_TYPE_STRING, "x"},
               {PW_TYPE_STRING, ""}, {PW_TYPE_STRING, "0"}, {PW_TYPE_STRING, "~~"},
               {PW_TYPE_NULL, ""},   {PW_TYPE_FALSE, ""},   {PW_TYPE_TRUE, ""},
               {PW_TYPE_INT, "0"},   {PW_TYPE_INT, "1"},    {PW_TYPE_FLOAT, "0"},
               {PW_TYPE_FLOAT, "1"}},
    compound[] = {{PW_TYPE_ARRAY, "1"}, {PW_TYPE_ARRAY, ""}, {PW_TYPE_OBJECT, ""}};
  query asked = {outcomes, count, types, is_attacked};
  if (is_attacked) {
    set(example, PW_TYPE_STRING, attack_text);
    if (satisfies(&asked, example)) return true;
  }
  for (size_t i = 0; !is_attacked && i < PW_COUNT(plain); i++) {
    set(example, plain[i].type, plain[i].text);
    if (satisfies(&asked, example)) return true;
  }
  /* An equality that holds leaves no other constant to try. */
  const pw_page_condition *named = NULL;
  for (size_t i = 0; i < count; i++)
    if (outcomes[i].holds && outcomes[i].atom->operand && outcomes[i].atom->test != PW_TEST_LESS)
      named = outcomes[i].atom;
  for (size_t i = count; !is_attacked && i-- > 0;)
    if (outcomes[i].atom->operand && (!named || named == outcomes[i].atom) &&
        try_near(&asked, outcomes[i].atom, example))
      return true;
  for (size_t i = 0; i < (is_attacked ? 1 : PW_COUNT(compound)); i++) {
    set(example, compound[i].type, compound[i].text);
    if (satisfies(&asked, example)) return true;
  }
  return false;
}
