#include "page/check/marker.h"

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

/* A document with the text under the keys by which the way takes it out. */
static void add_json(pw_text *out, const pw_text *text, const pw_way *way, uint32_t at) {
  uint32_t depth = 0;
  for (pw_value_text key; depth < at && is_element(way->steps[at - depth - 1].value); depth++) {
    pw_value_text_of(pw_value_argument(way->steps[at - depth - 1].value, 1), &key);
    pw_text_format(out, "{\"%s\":", key.bytes);
  }
  pw_text_add(out, "\"");
  add_escaped(out, text, "\\u00", "");
  pw_text_add(out, "\"");
  while (depth--) pw_text_add(out, "}");
}

static bool is_undone(const pw_way *way, uint32_t at) {
  for (uint32_t i = at + 1; i < way->count; i++)
    if (way->steps[i].value->kind == PW_PAGE_UNKNOWN)
      return pw_taint_undoes(way->steps[at].value, way->steps[i].value);
  return false;
}

void pw_marker_trace_back(const pw_decider *decider, uint32_t at, pw_text *text) {
  const pw_way *way = decider->attack->way;
  const pw_page_node *call = way->steps[at].value;
  pw_text input = {0};
  pw_value_text separator;
  if (is_undone(way, at)) return;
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
    add_json(&input, text, way, at);
  } else if (pw_value_is_call(call, "explode") &&
             pw_value_text_of(pw_value_argument(call, 0), &separator)) {
    /* It is not known which field is printed. */
    for (int i = 0; i < 3; i++)
      pw_text_format(&input, "%s%s", i ? separator.bytes : "", text->bytes);
  } else {
    return;
  }
  pw_text_free(text);
  *text = input;
}

static bool start_wanted_by(pw_decider *decider, const pw_assigned *test, const pw_way *step,
                            pw_value_text *start) {
  const pw_page_node *call = test->subject, *first = pw_value_argument(call, 0);
  pw_sample sample;
  if (pw_value_is_call(call, "(int) intval (float)")) {
    if (!pw_flow_is_limited(step, &(pw_taint_limit){.value = first}) ||
        !pw_decide_sample(decider, call, &sample))
      return false;
    *start = sample.text;
    return true;
  }
  pw_taint_limit limit =
      pw_taint_limit_of(decider->options, test->outcome.atom, test->outcome.holds);
  if (!limit.fixes_start || !pw_flow_is_limited(step, &limit)) return false;
  if (pw_value_is_call(call, "preg_match")) {
    *start = pw_value_text_of(first, start) && strstr(start->bytes, "http")
                 ? (pw_value_text){"https://x.invalid/", 18}
                 : (pw_value_text){"/", 1};
    return true;
  }
  if (pw_value_is_call(call, "strpos stripos mb_strpos strncmp strncasecmp str_starts_with"))
    return pw_value_text_of(pw_value_argument(call, 1), start);
  return pw_value_text_of(test->outcome.atom->operand, start);
}

void pw_marker_add_start(pw_decider *decider, uint32_t at, pw_text *text) {
  pw_way step = {.steps = decider->attack->way->steps + at, .count = 1};
  pw_value_text start;
  for (size_t i = 0; step.steps->value->kind == PW_PAGE_UNKNOWN && i < decider->trail.count; i++) {
    const pw_assigned *test = &decider->trail.items[i];
    if (!test->subject || !start_wanted_by(decider, test, &step, &start)) continue;
    pw_text longer = {0};
    pw_text_format(&longer, "%s%s", start.bytes, pw_text_string(text));
    pw_text_free(text);
    *text = longer;
    return;
  }
}
