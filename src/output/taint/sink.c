#include "output/taint/sink.h"

#include <stdio.h>

static bool has(pw_charset available, const char *any) { return available & pw_charset_of(any); }

static bool found(pw_sink_exploit *exploit, const char *ability, pw_sink_context reached,
                  const char *before, const char *after) {
  *exploit = (pw_sink_exploit){.ability = ability, .reached = reached};
  snprintf(exploit->marker, sizeof exploit->marker, "%s" PW_SINK_MARKER "%s", before, after);
  return true;
}

static bool leaves_context(const pw_html_state *state, const pw_taint *taint,
                           pw_sink_exploit *exploit) {
  pw_charset available = taint->raw | taint->slashed;
  char end_tag[PW_HTML_NAME_SIZE + 8];
  switch (pw_html_position_of(state)) {
  case PW_HTML_IN_TEXT:
    return has(available, "<") && found(exploit, "open a tag", PW_SINK_TAG, "<", ">");
  case PW_HTML_IN_RAW_TEXT:
    snprintf(end_tag, sizeof end_tag, "</%s><", state->tag);
    return has(available, "<") && has(taint->raw, "/") &&
           found(exploit, "end the element", PW_SINK_TAG, end_tag, ">");
  case PW_HTML_IN_COMMENT:
    return has(available, "-") && has(available, ">") && has(available, "<") &&
           found(exploit, "end the comment", PW_SINK_TAG, "--><", ">");
  case PW_HTML_IN_DOUBLE_QUOTES:
    return has(available, "\"") && found(exploit, "end the attribute", PW_SINK_TAG, "\" ", "=\"");
  case PW_HTML_IN_SINGLE_QUOTES:
    return has(available, "'") && found(exploit, "end the attribute", PW_SINK_TAG, "' ", "='");
  case PW_HTML_IN_TAG:
    return has(available, "=>") && found(exploit, "add an attribute", PW_SINK_TAG, "x ", "=x");
  default:
    /* A JSON string's own quotes make the value a quoted one, which a quote inside then ends. */
    return ((has(available, " \t\n") && has(available, "=")) ||
            (has(available, ">") && has(available, "<"))) &&
           found(exploit, "add an attribute", PW_SINK_TAG, "x ", "=x");
  }
}

static bool runs_script(const pw_script *script, pw_charset available, const pw_taint *taint,
                        pw_sink_exploit *exploit) {
  static const char ends_string[] = "end the string";
  bool can_unslash = has(available, "\\");
  if (can_unslash) available |= taint->slashed;
  switch (pw_script_mode_of(script)) {
  case PW_SCRIPT_SINGLE:
    return has(available, "'") && found(exploit, ends_string, PW_SINK_CODE,
                                        has(taint->slashed, "'") ? "\\'+" : "'+", "+'");
  case PW_SCRIPT_DOUBLE:
    return has(available, "\"") &&
           found(exploit, ends_string, PW_SINK_CODE, taint->is_json ? "+" : "\"+", "+\"");
  case PW_SCRIPT_TEMPLATE:
    return (has(available, "`") || (has(available, "$") && has(available, "{"))) &&
           found(exploit, "run code", PW_SINK_CODE, "${", "}");
  case PW_SCRIPT_LINE_COMMENT:
    return has(available, "\n\r") && has(available, "(`=") &&
           found(exploit, "end the comment", PW_SINK_CODE, "\n", "//");
  case PW_SCRIPT_BLOCK_COMMENT:
    return has(available, "*") && has(available, "/") &&
           found(exploit, "end the comment", PW_SINK_CODE, "*/", "/*");
  case PW_SCRIPT_REGEX:
  case PW_SCRIPT_REGEX_CLASS:
    return has(available, "/") && has(available, "(`=") &&
           found(exploit, "end the pattern", PW_SINK_CODE, "x]/+", "+/[x");
  default:
    return (!taint->is_json || can_unslash) && has(available, "(`=") &&
           found(exploit, "run code", PW_SINK_CODE, "(", ")");
  }
}

bool pw_sink_find_exploit(const pw_html_state *state, const pw_taint *taint,
                          pw_sink_exploit *exploit) {
  if (!has(taint->raw, "a..zA..Z(")) return false;
  if (leaves_context(state, taint, exploit)) return true;
  pw_charset available = taint->raw;
  if (pw_html_position_of(state) != PW_HTML_IN_RAW_TEXT)
    available |= has(available, "&") ? PW_CHARSET_ALL : taint->entities;
  if (state->language == PW_HTML_LANGUAGE_SCRIPT_URL && has(available, "%"))
    available = PW_CHARSET_ALL;
  switch (state->language) {
  case PW_HTML_LANGUAGE_URL_START:
    return !taint->has_fixed_start && !taint->is_safe_url && has(available, ":") &&
           found(exploit, "choose a scheme such as javascript:", PW_SINK_SCHEME, "", ":x");
  case PW_HTML_LANGUAGE_SCRIPT_HOST:
    return pw_html_is_at_host(state) && !taint->has_fixed_start && !taint->is_own_host &&
           has(available, ".") &&
           found(exploit, "choose the script's host", PW_SINK_HOST, "", ".invalid");
  case PW_HTML_LANGUAGE_SCRIPT:
  case PW_HTML_LANGUAGE_SCRIPT_URL:
    return !taint->is_safe_script && runs_script(&state->script, available, taint, exploit);
  case PW_HTML_LANGUAGE_STYLE:
    return !taint->is_safe_style && has(available, ":") && has(available, ";{") &&
           found(exploit, "add style rules", PW_SINK_STYLE, "x;", ":x");
  case PW_HTML_LANGUAGE_DOCUMENT:
    return has(available, "<") &&
           found(exploit, "open a tag in the frame", PW_SINK_DOCUMENT, "<", ">");
  default: return false;
  }
}

pw_sink_context pw_sink_context_of(const pw_html_state *state) {
  if (pw_html_position_of(state) == PW_HTML_IN_TAG) return PW_SINK_TAG;
  switch (state->language) {
  case PW_HTML_LANGUAGE_URL_START: return PW_SINK_SCHEME;
  case PW_HTML_LANGUAGE_SCRIPT:
  case PW_HTML_LANGUAGE_SCRIPT_URL:
    return pw_script_mode_of(&state->script) <= PW_SCRIPT_OPERATOR ? PW_SINK_CODE
                                                                   : PW_SINK_HARMLESS;
  case PW_HTML_LANGUAGE_SCRIPT_HOST:
    return pw_html_is_at_host(state) ? PW_SINK_HOST : PW_SINK_HARMLESS;
  case PW_HTML_LANGUAGE_STYLE: return PW_SINK_STYLE;
  case PW_HTML_LANGUAGE_DOCUMENT: return PW_SINK_DOCUMENT;
  default: return PW_SINK_HARMLESS;
  }
}

void pw_sink_describe(const pw_html_state *state, pw_text *text) {
  static const char *const contexts[] = {[PW_HTML_IN_TEXT] = "text",
                                         [PW_HTML_IN_COMMENT] = "a comment",
                                         [PW_HTML_IN_TAG] = "a tag",
                                         [PW_HTML_IN_DOUBLE_QUOTES] = "a double-quoted attribute",
                                         [PW_HTML_IN_SINGLE_QUOTES] = "a single-quoted attribute",
                                         [PW_HTML_IN_UNQUOTED] = "an unquoted attribute"};
  pw_html_position context = pw_html_position_of(state);
  uint8_t mode = pw_script_mode_of(&state->script);
  if (state->language == PW_HTML_LANGUAGE_URL_START) pw_text_add(text, "the start of a URL in ");
  if (state->language == PW_HTML_LANGUAGE_URL || state->language == PW_HTML_LANGUAGE_SCRIPT_HOST)
    pw_text_add(text, "a URL in ");
  if (state->language == PW_HTML_LANGUAGE_STYLE) pw_text_add(text, "CSS in ");
  if (state->language == PW_HTML_LANGUAGE_DOCUMENT) pw_text_add(text, "a frame's document in ");
  if (state->language == PW_HTML_LANGUAGE_SCRIPT || state->language == PW_HTML_LANGUAGE_SCRIPT_URL)
    pw_text_add(text, mode <= PW_SCRIPT_OPERATOR   ? "JavaScript code in "
                      : mode <= PW_SCRIPT_TEMPLATE ? "a JavaScript string in "
                      : mode < PW_SCRIPT_REGEX     ? "a JavaScript comment in "
                                                   : "a JavaScript pattern in ");
  if (context == PW_HTML_IN_RAW_TEXT)
    pw_text_format(text, "a <%s> element", state->tag);
  else
    pw_text_add(text, contexts[context]);
}
