/* Which characters it takes to get out of each context, or to do harm inside it. */
#include "page/check/taint.h"

#include <stdio.h>

enum {
  LANDS_ELSEWHERE,
  LANDS_IN_TAG,
  LANDS_IN_CODE,
  LANDS_IN_HOST,
  LANDS_IN_SCHEME,
  LANDS_IN_STYLE,
  LANDS_IN_DOCUMENT
};

static bool has(pw_letters letters, const char *any) { return letters & pw_letters_of(any); }

static bool found(pw_hazard *hazard, const char *ability, uint8_t landing, const char *before,
                  const char *after) {
  *hazard = (pw_hazard){.ability = ability, .landing = landing};
  snprintf(hazard->marker, sizeof hazard->marker, "%s" PW_CHECK_MARKER "%s", before, after);
  return true;
}

static bool leaves_context(const pw_html_state *state, const pw_taint *taint, pw_hazard *hazard) {
  pw_letters letters = taint->raw | taint->slashed;
  char end_tag[PW_HTML_NAME_SIZE + 8];
  switch (pw_html_context_of(state)) {
  case PW_IN_TEXT: return has(letters, "<") && found(hazard, "open a tag", LANDS_IN_TAG, "<", ">");
  case PW_IN_RAW_TEXT:
    snprintf(end_tag, sizeof end_tag, "</%s><", state->tag);
    return has(letters, "<") && has(taint->raw, "/") &&
           found(hazard, "end the element", LANDS_IN_TAG, end_tag, ">");
  case PW_IN_COMMENT:
    return has(letters, "-") && has(letters, ">") && has(letters, "<") &&
           found(hazard, "end the comment", LANDS_IN_TAG, "--><", ">");
  case PW_IN_DOUBLE_QUOTES:
    return has(letters, "\"") && found(hazard, "end the attribute", LANDS_IN_TAG, "\" ", "=\"");
  case PW_IN_SINGLE_QUOTES:
    return has(letters, "'") && found(hazard, "end the attribute", LANDS_IN_TAG, "' ", "='");
  case PW_IN_TAG:
    return has(letters, "=>") && found(hazard, "add an attribute", LANDS_IN_TAG, "x ", "=x");
  default:
    /* A JSON string's own quotes make the value a quoted one, which a quote inside then ends. */
    return ((has(letters, " \t\n") && has(letters, "=")) ||
            (has(letters, ">") && has(letters, "<"))) &&
           found(hazard, "add an attribute", LANDS_IN_TAG, "x ", "=x");
  }
}

static bool runs_script(const pw_script *script, pw_letters letters, const pw_taint *taint,
                        pw_hazard *hazard) {
  static const char ends_string[] = "end the string";
  bool can_unslash = has(letters, "\\");
  if (can_unslash) letters |= taint->slashed;
  switch (pw_script_mode_of(script)) {
  case PW_SCRIPT_SINGLE:
    return has(letters, "'") && found(hazard, ends_string, LANDS_IN_CODE,
                                      has(taint->slashed, "'") ? "\\'+" : "'+", "+'");
  case PW_SCRIPT_DOUBLE:
    return has(letters, "\"") &&
           found(hazard, ends_string, LANDS_IN_CODE, taint->is_json ? "+" : "\"+", "+\"");
  case PW_SCRIPT_TEMPLATE:
    return (has(letters, "`") || (has(letters, "$") && has(letters, "{"))) &&
           found(hazard, "run code", LANDS_IN_CODE, "${", "}");
  case PW_SCRIPT_LINE_COMMENT:
    return has(letters, "\n\r") && has(letters, "(`=") &&
           found(hazard, "end the comment", LANDS_IN_CODE, "\n", "//");
  case PW_SCRIPT_BLOCK_COMMENT:
    return has(letters, "*") && has(letters, "/") &&
           found(hazard, "end the comment", LANDS_IN_CODE, "*/", "/*");
  case PW_SCRIPT_REGEX:
  case PW_SCRIPT_REGEX_CLASS:
    return has(letters, "/") && has(letters, "(`=") &&
           found(hazard, "end the pattern", LANDS_IN_CODE, "x]/+", "+/[x");
  default:
    return (!taint->is_json || can_unslash) && has(letters, "(`=") &&
           found(hazard, "run code", LANDS_IN_CODE, "(", ")");
  }
}

bool pw_hazard_find(const pw_html_state *state, const pw_taint *taint, pw_hazard *hazard) {
  if (!has(taint->raw, "a..zA..Z(")) return false;
  if (leaves_context(state, taint, hazard)) return true;
  pw_letters letters = taint->raw;
  if (pw_html_context_of(state) != PW_IN_RAW_TEXT)
    letters |= has(letters, "&") ? PW_ALL_LETTERS : taint->entities;
  if (state->language == PW_LANGUAGE_SCRIPT_URL && has(letters, "%")) letters = PW_ALL_LETTERS;
  switch (state->language) {
  case PW_LANGUAGE_URL_START:
    return !taint->has_fixed_start && !taint->is_safe_url && has(letters, ":") &&
           found(hazard, "choose a scheme such as javascript:", LANDS_IN_SCHEME, "", ":x");
  case PW_LANGUAGE_SCRIPT_HOST:
    return pw_html_is_at_host(state) && !taint->has_fixed_start && !taint->is_own_host &&
           has(letters, ".") &&
           found(hazard, "choose the script's host", LANDS_IN_HOST, "", ".invalid");
  case PW_LANGUAGE_SCRIPT:
  case PW_LANGUAGE_SCRIPT_URL:
    return !taint->is_safe_script && runs_script(&state->script, letters, taint, hazard);
  case PW_LANGUAGE_STYLE:
    return !taint->is_safe_style && has(letters, ":") && has(letters, ";{") &&
           found(hazard, "add style rules", LANDS_IN_STYLE, "x;", ":x");
  case PW_LANGUAGE_DOCUMENT:
    return has(letters, "<") &&
           found(hazard, "open a tag in the frame", LANDS_IN_DOCUMENT, "<", ">");
  default: return false;
  }
}

uint8_t pw_hazard_landing(const pw_html_state *state) {
  if (pw_html_context_of(state) == PW_IN_TAG) return LANDS_IN_TAG;
  switch (state->language) {
  case PW_LANGUAGE_URL_START: return LANDS_IN_SCHEME;
  case PW_LANGUAGE_SCRIPT:
  case PW_LANGUAGE_SCRIPT_URL:
    return pw_script_mode_of(&state->script) <= PW_SCRIPT_OPERATOR ? LANDS_IN_CODE
                                                                   : LANDS_ELSEWHERE;
  case PW_LANGUAGE_SCRIPT_HOST: return pw_html_is_at_host(state) ? LANDS_IN_HOST : LANDS_ELSEWHERE;
  case PW_LANGUAGE_STYLE: return LANDS_IN_STYLE;
  case PW_LANGUAGE_DOCUMENT: return LANDS_IN_DOCUMENT;
  default: return LANDS_ELSEWHERE;
  }
}

void pw_hazard_describe(const pw_html_state *state, pw_text *text) {
  static const char *const contexts[] = {[PW_IN_TEXT] = "text",
                                         [PW_IN_COMMENT] = "a comment",
                                         [PW_IN_TAG] = "a tag",
                                         [PW_IN_DOUBLE_QUOTES] = "a double-quoted attribute",
                                         [PW_IN_SINGLE_QUOTES] = "a single-quoted attribute",
                                         [PW_IN_UNQUOTED] = "an unquoted attribute"};
  pw_html_context context = pw_html_context_of(state);
  uint8_t mode = pw_script_mode_of(&state->script);
  if (state->language == PW_LANGUAGE_URL_START) pw_text_add(text, "the start of a URL in ");
  if (state->language == PW_LANGUAGE_URL || state->language == PW_LANGUAGE_SCRIPT_HOST)
    pw_text_add(text, "a URL in ");
  if (state->language == PW_LANGUAGE_STYLE) pw_text_add(text, "CSS in ");
  if (state->language == PW_LANGUAGE_DOCUMENT) pw_text_add(text, "a frame's document in ");
  if (state->language == PW_LANGUAGE_SCRIPT || state->language == PW_LANGUAGE_SCRIPT_URL)
    pw_text_add(text, mode <= PW_SCRIPT_OPERATOR   ? "JavaScript code in "
                      : mode <= PW_SCRIPT_TEMPLATE ? "a JavaScript string in "
                      : mode < PW_SCRIPT_REGEX     ? "a JavaScript comment in "
                                                   : "a JavaScript pattern in ");
  if (context == PW_IN_RAW_TEXT)
    pw_text_format(text, "a <%s> element", state->tag);
  else
    pw_text_add(text, contexts[context]);
}
