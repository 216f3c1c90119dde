#include "output/html/script.h"

#include <ctype.h>

static void step_code(pw_script *script, char pending, char byte) {
  if (pending == '/' && (byte == '/' || byte == '*')) {
    script->mode = byte == '/' ? PW_SCRIPT_LINE_COMMENT : PW_SCRIPT_BLOCK_COMMENT;
  } else if (pending == '/' && script->mode == PW_SCRIPT_OPERAND) {
    script->mode = PW_SCRIPT_REGEX;
    pw_script_step(script, byte);
  } else if (byte == '/') {
    script->pending = byte;
  } else if (byte == '\'' || byte == '"') {
    script->mode = byte == '"' ? PW_SCRIPT_DOUBLE : PW_SCRIPT_SINGLE;
  } else if (byte == '`' || (byte == '}' && script->braces && !--script->braces)) {
    script->mode = PW_SCRIPT_TEMPLATE;
  } else if (!isspace((unsigned char)byte)) {
    script->braces += byte == '{' && script->braces;
    bool ends_value =
        isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == ')' || byte == ']';
    script->mode = ends_value ? PW_SCRIPT_OPERATOR : PW_SCRIPT_OPERAND;
  }
}

/* A line's end also ends a string, so that a misread quote does not spoil the whole script. */
static void step_literal(pw_script *script, char pending, char byte) {
  static const char closers[] = {[PW_SCRIPT_SINGLE] = '\'',
                                 [PW_SCRIPT_DOUBLE] = '"',
                                 [PW_SCRIPT_TEMPLATE] = '`',
                                 [PW_SCRIPT_REGEX] = '/',
                                 [PW_SCRIPT_REGEX_CLASS] = ']'};
  bool is_template = script->mode == PW_SCRIPT_TEMPLATE;
  if (pending == '\\') {
    if (byte == '\r') script->pending = pending;
  } else if (byte == '\\' || (is_template && byte == '$')) {
    script->pending = byte;
  } else if (pending == '$' && byte == '{') {
    *script = (pw_script){.braces = 1};
  } else if (byte == closers[script->mode] || (byte == '\n' && !is_template)) {
    script->mode = byte == ']' ? PW_SCRIPT_REGEX : PW_SCRIPT_OPERATOR;
  } else if (byte == '[' && script->mode == PW_SCRIPT_REGEX) {
    script->mode = PW_SCRIPT_REGEX_CLASS;
  }
}

void pw_script_step(pw_script *script, char byte) {
  char pending = script->pending;
  script->pending = 0;
  switch (script->mode) {
  case PW_SCRIPT_OPERAND:
  case PW_SCRIPT_OPERATOR: step_code(script, pending, byte); break;
  case PW_SCRIPT_LINE_COMMENT:
    if (byte == '\n' || byte == '\r') script->mode = PW_SCRIPT_OPERAND;
    break;
  case PW_SCRIPT_BLOCK_COMMENT:
    if (pending && byte == '/') script->mode = PW_SCRIPT_OPERAND;
    if (byte == '*') script->pending = byte;
    break;
  default: step_literal(script, pending, byte);
  }
}
