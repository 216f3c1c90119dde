#include "output/check/marker.h"

#include <ctype.h>
#include <string.h>

static void add_escaped(pw_text *out, const pw_text *text, const char *before, const char *after) {
  for (const char *at = pw_text_string(text); *at; at++)
    if (isalnum((unsigned char)*at))
      pw_text_append(out, at, 1);
    else
      pw_text_format(out, "%s%02x%s", before, (unsigned char)*at, after);
}

static bool is_element(const pw_page_node *value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ELEMENT;
}

/* A document with the text under the keys by which the path takes it out. */
static void add_json(pw_text *out, const pw_text *text, const pw_taint_path *path, uint32_t at) {
  uint32_t depth = 0;
  for (pw_page_constant key; depth < at && is_element(path->steps[at - depth - 1].value); depth++) {
    pw_page_constant_of(pw_page_argument(path->steps[at - depth - 1].value, 1), &key);
    pw_text_format(out, "{\"%s\":", key.bytes);
  }
  pw_text_add(out, "\"");
  add_escaped(out, text, "\\u00", "");
  pw_text_add(out, "\"");
  while (depth--) pw_text_add(out, "}");
}

static bool is_undone(const pw_taint_path *path, uint32_t at) {
  for (uint32_t i = at + 1; i < path->count; i++)
    if (path->steps[i].value->kind == PW_PAGE_UNKNOWN)
      return pw_taint_undoes(path->steps[at].value, path->steps[i].value);
  return false;
}

void pw_marker_trace_back(const pw_decider *decider, uint32_t at, pw_text *text) {
  const pw_taint_path *path = decider->attack->path;
  const pw_page_node *call = path->steps[at].value;
  pw_text input = {0};
  pw_page_constant separator;
  if (is_undone(path, at)) return;
  if (pw_value_is_call(call, "base64_decode")) {
    pw_text_add_base64(&input, text->bytes, text->size);
  } else if (pw_value_is_call(call, "hex2bin")) {
    for (size_t i = 0; i < text->size; i++)
      pw_text_format(&input, "%02x", (unsigned char)text->bytes[i]);
  } else if (pw_value_is_call(call, "urldecode rawurldecode")) {
    add_escaped(&input, text, "%", "");
  } else if (pw_value_is_call(call, "html_entity_decode")) {
    add_escaped(&input, text, "&#x", ";");
  } else if (pw_value_is_call(call, "json_decode")) {
    add_json(&input, text, path, at);
  } else if (pw_value_is_call(call, "explode") &&
             pw_page_constant_of(pw_page_argument(call, 0), &separator)) {
    /* It is not known which field is printed. */
    for (int i = 0; i < 3; i++)
      pw_text_format(&input, "%s%s", i ? separator.bytes : "", text->bytes);
  } else {
    return;
  }
  pw_text_free(text);
  *text = input;
}

static bool start_wanted_by(pw_decider *decider, const pw_decider_assignment *test,
                            const pw_taint_path *step, pw_page_constant *start) {
  const pw_page_node *call = test->subject, *first = pw_page_argument(call, 0);
  pw_example sample;
  if (pw_value_is_call(call, "(int) intval (float)")) {
    if (!pw_taint_is_constrained(step, &(pw_taint_constraint){.value = first}) ||
        !pw_decider_example(decider, call, &sample))
      return false;
    *start = sample.text;
    return true;
  }
  pw_taint_constraint limit =
      pw_taint_constraint_of(decider->rules, test->outcome.atom, test->outcome.holds);
  if (!limit.fixes_start || !pw_taint_is_constrained(step, &limit)) return false;
  if (pw_value_is_call(call, "preg_match")) {
    *start = pw_page_constant_of(first, start) && strstr(start->bytes, "http")
                 ? (pw_page_constant){"https://x.invalid/", 18}
                 : (pw_page_constant){"/", 1};
    return true;
  }
  if (pw_value_is_call(call, "strpos stripos mb_strpos strncmp strncasecmp str_starts_with"))
    return pw_page_constant_of(pw_page_argument(call, 1), start);
  return pw_page_constant_of(test->outcome.atom->operand, start);
}

void pw_marker_add_start(pw_decider *decider, uint32_t at, pw_text *text) {
  pw_taint_path step = {.steps = decider->attack->path->steps + at, .count = 1};
  pw_page_constant start;
  for (size_t i = 0; step.steps->value->kind == PW_PAGE_UNKNOWN && i < decider->trail.count; i++) {
    const pw_decider_assignment *test = &decider->trail.items[i];
    if (!test->subject || !start_wanted_by(decider, test, &step, &start)) continue;
    pw_text longer = {0};
    pw_text_format(&longer, "%s%s", start.bytes, pw_text_string(text));
    pw_text_free(text);
    *text = longer;
    return;
  }
}
