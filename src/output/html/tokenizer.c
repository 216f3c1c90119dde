#include "output/html/tokenizer.h"

#include "output/html/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* The standard's states. Those that differ only in which errors they report are one here. */
enum {
  DATA,
  RAW_TEXT,
  TAG_OPEN,
  END_TAG_OPEN,
  TAG_NAME,
  BEFORE_NAME,
  NAME,
  AFTER_NAME,
  SELF_CLOSING,
  BEFORE_VALUE,
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
  UNQUOTED,
  DECLARATION,
  COMMENT_START,
  COMMENT,
  COMMENT_END_BANG,
  BOGUS_COMMENT
};

enum { IS_END = 1, IS_NAMELESS = 2, HOLDS_DATA = 4 };
enum { UNESCAPED, ESCAPED, DOUBLE_ESCAPED };

_Static_assert(sizeof(pw_html_state) ==
                   sizeof(void *) + 12 + PW_HTML_NAME_SIZE + PW_HTML_VALUE_SIZE + 4,
               "states are compared as bytes");

static bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r' && byte != '\v');
}
static bool is_letter(char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; }
static char lower(char byte) { return is_letter(byte) ? (char)(byte | 32) : byte; }
static bool ends_name(char byte) { return is_space(byte) || byte == '/' || byte == '>'; }

static bool append(char *buffer, size_t capacity, char byte) {
  size_t size = strlen(buffer);
  if (size + 1 < capacity) buffer[size] = byte;
  return size + 1 < capacity;
}

static bool remember(pw_html_state *state, char byte) {
  return append(state->buffer, sizeof state->buffer, byte);
}

static void clear_buffer(pw_html_state *state) { memset(state->buffer, 0, sizeof state->buffer); }
static void restart(pw_html_state *state, uint8_t mode) { *state = (pw_html_state){.mode = mode}; }

static pw_html_event finish_tag(pw_html_state *state, pw_html_token *token) {
  bool is_empty = state->mode == SELF_CLOSING;
  uint8_t flags = state->flags;
  token->text = state->text;
  token->offset = state->offset;
  memcpy(token->name, state->tag, sizeof token->name);
  restart(state, DATA);
  if (flags & IS_NAMELESS) return PW_HTML_NOTHING;
  if (flags & IS_END) return PW_HTML_END_TAG;
  if (pw_html_is_among("script style textarea title xmp iframe noembed noframes", token->name)) {
    state->mode = RAW_TEXT;
    memcpy(state->tag, token->name, sizeof state->tag);
    if (strcmp(state->tag, "style") == 0) state->language = PW_HTML_LANGUAGE_STYLE;
    if (strcmp(state->tag, "script") == 0 && !(flags & HOLDS_DATA))
      state->language = PW_HTML_LANGUAGE_SCRIPT;
  }
  return is_empty ? PW_HTML_EMPTY_TAG : PW_HTML_START_TAG;
}

static pw_html_language language_of(const char *tag, const char *attribute) {
  if (strcmp(attribute, "id") == 0) return PW_HTML_LANGUAGE_ID;
  if (strncmp(attribute, "on", 2) == 0 && attribute[2]) return PW_HTML_LANGUAGE_SCRIPT;
  if (strcmp(attribute, "style") == 0) return PW_HTML_LANGUAGE_STYLE;
  if (strcmp(attribute, "srcdoc") == 0) return PW_HTML_LANGUAGE_DOCUMENT;
  if (strcmp(attribute, "type") == 0 && strcmp(tag, "script") == 0) return PW_HTML_LANGUAGE_TYPE;
  /* Only where the URL is followed or run: an image's source cannot run a script. */
  bool is_url = (pw_html_is_among("href xlink:href action formaction", attribute) &&
                 strcmp(tag, "link") != 0) ||
                (pw_html_is_among("src data", attribute) &&
                 pw_html_is_among("script iframe frame embed object", tag));
  return is_url ? PW_HTML_LANGUAGE_URL_START : PW_HTML_LANGUAGE_PLAIN;
}

static void step_host(pw_html_state *state) {
  const char *start = state->buffer;
  bool fits = strncmp(start, "//", strlen(start)) == 0 ||
              strncmp(start, "http://", strlen(start)) == 0 ||
              strncmp(start, "https://", strlen(start)) == 0;
  state->language = fits ? PW_HTML_LANGUAGE_SCRIPT_HOST : PW_HTML_LANGUAGE_URL;
  if (!fits) clear_buffer(state);
}

static void step_scheme(pw_html_state *state, char byte) {
  static const char scheme[] = "javascript:";
  if (is_space(byte) && (byte != ' ' || !state->buffer[0])) return;
  remember(state, lower(byte));
  if (strcmp(state->tag, "script") == 0) {
    step_host(state);
    return;
  }
  size_t size = strlen(state->buffer);
  bool fits = strncmp(state->buffer, scheme, size) == 0;
  if (fits && scheme[size]) return;
  state->language = fits ? PW_HTML_LANGUAGE_SCRIPT_URL : PW_HTML_LANGUAGE_URL;
  clear_buffer(state);
}

/* A handler's script is what is left once character references are decoded. */
static void step_handler(pw_html_state *state, char byte) {
  const char *name = state->buffer;
  if (*name && (isalnum((unsigned char)byte) || byte == '#') && remember(state, lower(byte)))
    return;
  if (*name && byte == ';') {
    if (name[1] == '#')
      byte = (char)(name[2] == 'x' ? strtol(name + 3, NULL, 16) : strtol(name + 2, NULL, 10));
    else
      byte = strcmp(name, "&quot") == 0 ? '"' : strcmp(name, "&apos") == 0 ? '\'' : '+';
    clear_buffer(state);
    pw_script_step(&state->script, byte);
    return;
  }
  if (*name) clear_buffer(state);
  if (byte == '&') remember(state, byte);
  pw_script_step(&state->script, byte == '&' && state->script.pending ? ' ' : byte);
}

static void step_value(pw_html_state *state, char byte) {
  switch (state->language) {
  case PW_HTML_LANGUAGE_ID:
  case PW_HTML_LANGUAGE_TYPE:
    if (!remember(state, byte)) pw_html_forget_id(state);
    break;
  case PW_HTML_LANGUAGE_URL_START:
  case PW_HTML_LANGUAGE_SCRIPT_HOST: step_scheme(state, byte); break;
  case PW_HTML_LANGUAGE_SCRIPT:
  case PW_HTML_LANGUAGE_SCRIPT_URL: step_handler(state, byte); break;
  default: break;
  }
}

static bool names_script(const char *type) {
  return !*type || strcasestr(type, "script") || strcasecmp(type, "module") == 0 ||
         strcasecmp(type, "importmap") == 0;
}

static pw_html_event finish_value(pw_html_state *state, pw_html_token *token) {
  /* An id such as "row-" is not reported: it is a prefix whose number the model took to be empty.
   */
  size_t size = strlen(state->buffer);
  bool is_id = state->language == PW_HTML_LANGUAGE_ID && size &&
               !strchr("-_", state->buffer[size - 1]) && !(state->flags & IS_END);
  if (is_id) {
    token->has_id = true;
    token->text = state->text;
    token->offset = state->offset;
    memcpy(token->id, state->buffer, sizeof token->id);
  }
  if (state->language == PW_HTML_LANGUAGE_TYPE && !names_script(state->buffer))
    state->flags |= HOLDS_DATA;
  clear_buffer(state);
  state->language = PW_HTML_LANGUAGE_PLAIN;
  state->script = (pw_script){0};
  state->mode = BEFORE_NAME;
  return is_id ? PW_HTML_ID : PW_HTML_NOTHING;
}

static pw_html_event step_between_values(pw_html_state *state, char byte, pw_html_token *token) {
  bool has_name = state->mode == NAME || state->mode == AFTER_NAME;
  if (byte == '>') return finish_tag(state, token);
  if (is_space(byte)) {
    state->mode = has_name ? AFTER_NAME : BEFORE_NAME;
  } else if (byte == '/') {
    clear_buffer(state);
    state->mode = SELF_CLOSING;
  } else if (byte == '=' && has_name) {
    state->language = language_of(state->tag, state->buffer);
    clear_buffer(state);
    state->mode = BEFORE_VALUE;
  } else {
    if (state->mode == AFTER_NAME) clear_buffer(state);
    remember(state, lower(byte));
    state->mode = NAME;
  }
  return PW_HTML_NOTHING;
}

/* In a script, "<!--" and then "<script" make the next end tag part of the text. */
static pw_html_event step_raw_text(pw_html_state *state, char byte, pw_html_token *token) {
  const char *markup = state->buffer;
  if (state->language == PW_HTML_LANGUAGE_SCRIPT) pw_script_step(&state->script, byte);
  if (byte == '>' && state->dashes == 2) state->escape = UNESCAPED;
  state->dashes = state->escape && byte == '-' ? (state->dashes ? 2 : 1) : 0;
  if (!*markup && byte != '<') return PW_HTML_NOTHING;
  bool is_named =
      *markup && ends_name(byte) && strcmp(markup + 1 + (markup[1] == '/'), state->tag) == 0;
  if (is_named && markup[1] == '/' && state->escape != DOUBLE_ESCAPED) {
    pw_html_state end = {state->text, state->offset, .mode = BEFORE_NAME, .flags = IS_END};
    memcpy(end.tag, state->tag, sizeof end.tag);
    *state = end;
    return step_between_values(state, byte, token);
  }
  if (is_named && state->escape) state->escape = markup[1] == '/' ? ESCAPED : DOUBLE_ESCAPED;
  if (byte == '-' && !state->escape && strcmp(markup, "<!-") == 0 &&
      strcmp(state->tag, "script") == 0)
    state->escape = ESCAPED, state->dashes = 2;
  bool goes_on = is_letter(byte) || (!markup[1] && (byte == '/' || byte == '!')) ||
                 (byte == '-' && strcmp(markup, "<!") == 0);
  if (goes_on && remember(state, lower(byte))) return PW_HTML_NOTHING;
  clear_buffer(state);
  state->text = NULL;
  state->offset = 0;
  if (byte != '<') return PW_HTML_NOTHING;
  remember(state, byte);
  return PW_HTML_LESS_THAN;
}

static void step_comment(pw_html_state *state, char byte) {
  uint8_t mode = state->mode, dashes = state->dashes;
  if (byte == '>' && (mode != COMMENT || dashes == 2)) {
    restart(state, DATA);
  } else if (mode == DECLARATION) {
    restart(state, byte != '-' ? BOGUS_COMMENT : dashes ? COMMENT_START : DECLARATION);
    state->dashes = state->mode == DECLARATION;
  } else if (mode != BOGUS_COMMENT) {
    state->dashes = byte == '-' ? (dashes ? 2 : 1) : 0;
    if (mode != COMMENT_START || state->dashes != 1)
      state->mode = byte == '!' && dashes == 2 ? COMMENT_END_BANG : COMMENT;
  }
}

static pw_html_event step_tag_open(pw_html_state *state, char byte, pw_html_token *token) {
  if (is_letter(byte)) {
    state->tag[0] = lower(byte);
    state->mode = TAG_NAME;
  } else if (state->mode == END_TAG_OPEN) {
    restart(state, byte == '>' ? DATA : BOGUS_COMMENT);
  } else if (byte == '/') {
    state->flags = IS_END;
    state->mode = END_TAG_OPEN;
  } else {
    restart(state, byte == '!' ? DECLARATION : byte == '?' ? BOGUS_COMMENT : DATA);
    if (byte == '<') return pw_html_step(state, byte, token);
  }
  return PW_HTML_NOTHING;
}

pw_html_event pw_html_step(pw_html_state *state, char byte, pw_html_token *token) {
  switch (state->mode) {
  case DATA:
    if (byte != '<') break;
    state->mode = TAG_OPEN;
    return PW_HTML_LESS_THAN;
  case RAW_TEXT: return step_raw_text(state, byte, token);
  case TAG_OPEN:
  case END_TAG_OPEN: return step_tag_open(state, byte, token);
  case TAG_NAME:
    if (ends_name(byte)) return step_between_values(state, byte, token);
    append(state->tag, sizeof state->tag, lower(byte));
    break;
  case BEFORE_NAME:
  case NAME:
  case AFTER_NAME:
  case SELF_CLOSING: return step_between_values(state, byte, token);
  case BEFORE_VALUE:
    if (is_space(byte)) break;
    state->mode = byte == '"' ? DOUBLE_QUOTED : byte == '\'' ? SINGLE_QUOTED : UNQUOTED;
    return state->mode == UNQUOTED ? pw_html_step(state, byte, token) : PW_HTML_NOTHING;
  case DOUBLE_QUOTED:
  case SINGLE_QUOTED:
    if (byte == (state->mode == DOUBLE_QUOTED ? '"' : '\'')) return finish_value(state, token);
    step_value(state, byte);
    break;
  case UNQUOTED:
    if (is_space(byte) || byte == '>') {
      pw_html_event event = finish_value(state, token);
      return byte == '>' ? finish_tag(state, token) : event;
    }
    step_value(state, byte);
    break;
  default: step_comment(state, byte);
  }
  return PW_HTML_NOTHING;
}

void pw_html_forget_id(pw_html_state *state) {
  if (state->language != PW_HTML_LANGUAGE_ID && state->language != PW_HTML_LANGUAGE_TYPE) return;
  state->language = PW_HTML_LANGUAGE_PLAIN;
  clear_buffer(state);
}

void pw_html_skip_unknown(pw_html_state *state, bool is_number) {
  pw_html_token token;
  pw_html_forget_id(state);
  pw_html_step(state, is_number ? '0' : 'x', &token);
  if (state->mode != TAG_NAME) return;
  state->flags |= IS_NAMELESS;
  memset(state->tag, 0, sizeof state->tag);
}

bool pw_html_is_text(const pw_html_state *state) { return state->mode == DATA; }

bool pw_html_is_at_host(const pw_html_state *state) {
  return state->language == PW_HTML_LANGUAGE_SCRIPT_HOST && strstr(state->buffer, "//");
}

pw_html_position pw_html_position_of(const pw_html_state *state) {
  switch (state->mode) {
  case DATA: return PW_HTML_IN_TEXT;
  case RAW_TEXT: return PW_HTML_IN_RAW_TEXT;
  case DOUBLE_QUOTED: return PW_HTML_IN_DOUBLE_QUOTES;
  case SINGLE_QUOTED: return PW_HTML_IN_SINGLE_QUOTES;
  case BEFORE_VALUE:
  case UNQUOTED: return PW_HTML_IN_UNQUOTED;
  default: return state->mode >= DECLARATION ? PW_HTML_IN_COMMENT : PW_HTML_IN_TAG;
  }
}
