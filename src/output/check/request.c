#include "output/check/request.h"

#include "base/tunables.h"
#include "output/check/marker.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct builder {
  PW_VECTOR(pw_http_parameter) parameters; /* a NULL value keeps a name out of the request */
  pw_arena *arena;
  const pw_page_language *language;
} builder;

static bool add_key(pw_page_input *input, const char *key) {
  size_t size = strlen(input->name), room = sizeof input->name - size;
  return (size_t)snprintf(input->name + size, room, size ? "[%s]" : "%s", key) < room;
}

/* Under CGI, the header X-Name is the variable HTTP_X_NAME. */
static pw_page_input header_named(const char *name) {
  pw_page_input input = {.channel = PW_HTTP_SERVER};
  snprintf(input.name, sizeof input.name, "HTTP_%.100s", name);
  for (char *at = input.name; *at; at++)
    *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
  return input;
}

/* Whether the value is a part of the request as it arrived, which may be a whole channel. */
static bool locate(const builder *self, const pw_page_node *value, pw_page_input *input,
                   unsigned depth) {
  if (depth > PW_TUNED(check_input_depth)) return false;
  if (pw_page_is_step(value, PW_STEP_ROOT)) return self->language->input_of(value, input);
  if (!pw_page_is_step(value, PW_STEP_ELEMENT)) return false;
  const pw_page_unknown *element = &value->unknown;
  pw_page_constant key;
  if (pw_page_has_trait(element->arguments[0], PW_TRAIT_REQUEST_HEADERS) &&
      pw_page_constant_argument(value, 1, &key)) {
    *input = header_named(key.bytes);
    return true;
  }
  if (!locate(self, element->arguments[0], input, depth + 1)) return false;
  if (element->count == 1) return add_key(input, "x");
  return pw_page_constant_of(element->arguments[1], &key) && add_key(input, key.bytes);
}

static bool is_input(const builder *self, const pw_page_node *value, pw_page_input *input) {
  return locate(self, value, input, 0) && input->name[0];
}

static bool is_inside(const char *name, const char *array) {
  return strncmp(name, array, strlen(array)) == 0 && name[strlen(array)] == '[';
}

/* The first value for a name stays. */
static void add(builder *self, const pw_page_input *input, const char *value) {
  for (size_t i = 0; i < self->parameters.count; i++) {
    const pw_http_parameter *known = &self->parameters.items[i];
    if (known->channel == input->channel && (strcmp(known->name, input->name) == 0 ||
                                             (known->value && is_inside(known->name, input->name))))
      return;
  }
  pw_http_parameter made = {input->channel, pw_arena_format(self->arena, "%s", input->name),
                            value ? pw_arena_format(self->arena, "%s", value) : NULL};
  PW_PUSH(self->parameters, made);
}

static bool add_marker(builder *self, pw_decider *decider, const char *marker) {
  const pw_taint_path *path = decider->attack->path;
  pw_page_input input;
  pw_text text = {0};
  pw_text_add(&text, marker);
  bool is_added = false;
  for (uint32_t i = 0; !is_added && i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    bool is_key = value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_KEY;
    pw_check_add_wanted_start(decider, i, &text);
    is_added =
        is_key ? locate(self, value->unknown.arguments[0], &input, 0) && add_key(&input, text.bytes)
               : is_input(self, value, &input);
    if (is_added) add(self, &input, is_key ? "1" : text.bytes);
    pw_check_invert_step(decider, i, &text);
  }
  pw_text_free(&text);
  return is_added;
}

static bool cut_affix(pw_page_constant *text, const pw_page_constant *affix, bool is_at_end) {
  if (affix->size > text->size) return false;
  uint32_t rest = text->size - affix->size;
  if (memcmp(text->bytes + (is_at_end ? rest : 0), affix->bytes, affix->size) != 0) return false;
  if (!is_at_end) memmove(text->bytes, text->bytes + affix->size, rest);
  text->bytes[text->size = rest] = '\0';
  return true;
}

/* The input from which a value is made, taking `text` from the value's to the input's. */
static bool input_behind(const builder *self, const pw_page_node *value, pw_page_constant *text,
                         pw_page_input *input, unsigned depth) {
  pw_page_constant affix;
  if (!value || depth++ > PW_TUNED(check_input_depth)) return false;
  if (pw_page_has_trait(value, PW_TRAIT_KEEPS_PLAIN))
    return input_behind(self, pw_page_argument(value, 0), text, input, depth);
  if (value->kind == PW_PAGE_CHOICE)
    return input_behind(self,
                        value->choice.then->flags & PW_PAGE_TAINTED ? value->choice.then
                                                                    : value->choice.otherwise,
                        text, input, depth);
  if (value->kind != PW_PAGE_CONCAT) return is_input(self, value, input);
  bool is_at_end = value->concat.left->flags & PW_PAGE_VARIES;
  return pw_page_constant_of(is_at_end ? value->concat.right : value->concat.left, &affix) &&
         cut_affix(text, &affix, is_at_end) &&
         input_behind(self, is_at_end ? value->concat.left : value->concat.right, text, input,
                      depth);
}

/* Gives the input behind a tested value what the tests want, if the value is a plain input or is
 * not, as `is_direct` says. False if no input is behind it. */
static bool add_example(builder *self, pw_decider *decider, const pw_page_node *subject,
                        bool is_direct) {
  pw_page_input input;
  pw_example example;
  bool is_validated = pw_page_has_trait(subject, PW_TRAIT_ACCEPTS_DIGITS);
  if (!pw_decider_example(decider, subject, &example) ||
      !input_behind(self, is_validated ? pw_page_argument(subject, 0) : subject, &example.text,
                    &input, 0))
    return false;
  if (is_direct != (subject->kind == PW_PAGE_UNKNOWN && subject->unknown.step != PW_STEP_CALL))
    return true;
  if (is_validated)
    add(self, &input, example.type == PW_TYPE_TRUE ? "1" : "-");
  else if (example.type == PW_TYPE_ARRAY)
    add(self, &input, NULL), add_key(&input, "0"), add(self, &input, "1");
  else
    add(self, &input, example.type & PW_TYPE_NOTHING ? NULL : example.text.bytes);
  return true;
}

void pw_check_make_request(pw_decider *decider, const char *marker, pw_arena *arena,
                           pw_check_finding *finding) {
  builder self = {.arena = arena, .language = decider->rules->language};
  finding->sink.has_marker = decider->attack && add_marker(&self, decider, marker);
  finding->needs_more = decider->attack && !finding->sink.has_marker;
  /* A test of what was computed from an input says more about it than isset does. */
  for (int is_direct = 0; is_direct < 2; is_direct++)
    for (size_t i = 0; i < decider->trail.count; i++) {
      const pw_page_node *subject = decider->trail.items[i].subject;
      finding->needs_more |= !subject || !add_example(&self, decider, subject, is_direct);
    }
  pw_http_parameter *kept = pw_arena_new(arena, self.parameters.count + 1, sizeof *kept);
  for (size_t i = 0; i < self.parameters.count; i++)
    if (self.parameters.items[i].value)
      kept[finding->request.parameter_count++] = self.parameters.items[i];
  finding->request.parameters = kept;
  PW_RELEASE(self.parameters);
}
