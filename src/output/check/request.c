#include "output/check/request.h"

#include "output/check/marker.h"
#include "output/html/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { DEEPEST = 8 };

typedef struct builder {
  PW_VECTOR(pw_http_parameter) parameters; /* a NULL value keeps a name out of the request */
  pw_arena *arena;
} builder;

static bool add_key(pw_request_input *input, const char *key) {
  size_t size = strlen(input->name), room = sizeof input->name - size;
  return (size_t)snprintf(input->name + size, room, size ? "[%s]" : "%s", key) < room;
}

static bool root_of(const char *name, pw_request_input *input) {
  static const struct {
    const char *name;
    pw_http_channel channel;
  } roots[] = {{"$_GET", PW_HTTP_QUERY},
               {"$_REQUEST", PW_HTTP_QUERY},
               {"$_POST", PW_HTTP_FORM},
               {"$_COOKIE", PW_HTTP_COOKIE},
               {"$_SERVER", PW_HTTP_SERVER}};
  for (size_t i = 0; i < PW_COUNT(roots); i++) {
    size_t size = strlen(roots[i].name);
    if (strncmp(name, roots[i].name, size) != 0) continue;
    *input = (pw_request_input){.channel = roots[i].channel};
    /* An interpreter may name one entry as a root of its own: $_SERVER['PHP_SELF']. */
    return !name[size] || sscanf(name + size, "['%127[^']", input->name) == 1;
  }
  return false;
}

static bool is_headers(const pw_page_node *value) {
  return value->kind == PW_PAGE_UNKNOWN &&
         pw_html_is_among("getallheaders apache_request_headers", value->unknown.name);
}

static bool path_of(const pw_page_node *value, pw_request_input *input, unsigned depth) {
  if (value->kind != PW_PAGE_UNKNOWN || depth > DEEPEST) return false;
  const pw_page_unknown *unknown = &value->unknown;
  if (unknown->step == PW_STEP_ROOT) return root_of(unknown->name, input);
  if (unknown->step != PW_STEP_ELEMENT) return false;
  pw_page_constant key;
  if (is_headers(unknown->arguments[0]) && pw_page_constant_of(pw_page_argument(value, 1), &key)) {
    *input = (pw_request_input){.channel = PW_HTTP_SERVER};
    snprintf(input->name, sizeof input->name, "HTTP_%.100s", key.bytes);
    for (char *at = input->name; *at; at++)
      *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    return true;
  }
  if (!path_of(unknown->arguments[0], input, depth + 1)) return false;
  if (unknown->count == 1) return add_key(input, "x");
  return pw_page_constant_of(unknown->arguments[1], &key) && add_key(input, key.bytes);
}

bool pw_request_input_of(const pw_page_node *value, pw_request_input *input) {
  return path_of(value, input, 0) && input->name[0];
}

static bool is_inside(const char *name, const char *array) {
  return strncmp(name, array, strlen(array)) == 0 && name[strlen(array)] == '[';
}

/* The first value for a name stays. */
static void add(builder *self, const pw_request_input *input, const char *value) {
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
  pw_request_input input;
  pw_text text = {0};
  pw_text_add(&text, marker);
  bool is_added = false;
  for (uint32_t i = 0; !is_added && i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    bool is_key = value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_KEY;
    pw_marker_add_start(decider, i, &text);
    is_added = is_key
                   ? path_of(value->unknown.arguments[0], &input, 0) && add_key(&input, text.bytes)
                   : pw_request_input_of(value, &input);
    if (is_added) add(self, &input, is_key ? "1" : text.bytes);
    pw_marker_trace_back(decider, i, &text);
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
static bool input_behind(const pw_page_node *value, pw_page_constant *text, pw_request_input *input,
                         unsigned depth) {
  pw_page_constant affix;
  if (!value || depth++ > DEEPEST) return false;
  if (pw_value_is_call(value, "(int) (float) (string) intval trim strtolower stripslashes "
                              "htmlspecialchars urldecode basename strip_tags filter_var"))
    return input_behind(pw_page_argument(value, 0), text, input, depth);
  if (value->kind == PW_PAGE_CHOICE)
    return input_behind(value->choice.then->flags & PW_PAGE_TAINTED ? value->choice.then
                                                                    : value->choice.otherwise,
                        text, input, depth);
  if (value->kind != PW_PAGE_CONCAT) return pw_request_input_of(value, input);
  bool is_at_end = value->concat.left->flags & PW_PAGE_VARIES;
  return pw_page_constant_of(is_at_end ? value->concat.right : value->concat.left, &affix) &&
         cut_affix(text, &affix, is_at_end) &&
         input_behind(is_at_end ? value->concat.left : value->concat.right, text, input, depth);
}

static bool add_sample(builder *self, pw_decider *decider, const pw_page_node *subject,
                       bool is_direct) {
  pw_request_input input;
  pw_example sample;
  bool is_validated = pw_value_is_call(subject, "ctype_digit ctype_alnum ctype_xdigit is_numeric");
  if (!pw_decider_example(decider, subject, &sample) ||
      !input_behind(is_validated ? pw_page_argument(subject, 0) : subject, &sample.text, &input, 0))
    return false;
  if (is_direct != (subject->kind == PW_PAGE_UNKNOWN && subject->unknown.step != PW_STEP_CALL))
    return true;
  if (is_validated)
    add(self, &input, sample.type == PW_TYPE_TRUE ? "1" : "-");
  else if (sample.type == PW_TYPE_ARRAY)
    add(self, &input, NULL), add_key(&input, "0"), add(self, &input, "1");
  else
    add(self, &input, sample.type & PW_TYPE_NOTHING ? NULL : sample.text.bytes);
  return true;
}

void pw_check_make_request(pw_decider *decider, const char *marker, pw_arena *arena,
                           pw_check_finding *finding) {
  builder self = {.arena = arena};
  finding->sink.has_marker = decider->attack && add_marker(&self, decider, marker);
  finding->needs_more = decider->attack && !finding->sink.has_marker;
  /* A test of what was computed from an input says more about it than isset does. */
  for (int is_direct = 0; is_direct < 2; is_direct++)
    for (size_t i = 0; i < decider->trail.count; i++) {
      const pw_page_node *subject = decider->trail.items[i].subject;
      finding->needs_more |= !subject || !add_sample(&self, decider, subject, is_direct);
    }
  pw_http_parameter *kept = pw_arena_new(arena, self.parameters.count + 1, sizeof *kept);
  for (size_t i = 0; i < self.parameters.count; i++)
    if (self.parameters.items[i].value)
      kept[finding->request.parameter_count++] = self.parameters.items[i];
  finding->request.parameters = kept;
  PW_RELEASE(self.parameters);
}
