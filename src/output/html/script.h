/* Just enough of JavaScript's lexical grammar to tell code from strings and comments. */
#ifndef PW_OUTPUT_HTML_SCRIPT_H
#define PW_OUTPUT_HTML_SCRIPT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum pw_script_mode {
  PW_SCRIPT_OPERAND,  /* code, where a slash starts a regular expression */
  PW_SCRIPT_OPERATOR, /* code, where it divides */
  PW_SCRIPT_SINGLE,
  PW_SCRIPT_DOUBLE,
  PW_SCRIPT_TEMPLATE,
  PW_SCRIPT_LINE_COMMENT,
  PW_SCRIPT_BLOCK_COMMENT,
  PW_SCRIPT_REGEX,
  PW_SCRIPT_REGEX_CLASS
} pw_script_mode;

/* Zeroed is the start of a script. */
typedef struct pw_script {
  uint8_t mode;
  char pending;   /* the last byte, if it changes the meaning of the next */
  uint8_t braces; /* open in a template's substitution */
} pw_script;

void pw_script_step(pw_script *script, char byte);

/* The mode in which a value that comes next is read. */
static inline uint8_t pw_script_mode_of(const pw_script *script) {
  return script->mode == PW_SCRIPT_OPERAND && script->pending == '/' ? PW_SCRIPT_REGEX
                                                                     : script->mode;
}

#endif
