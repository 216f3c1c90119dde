/* The HTML standard's tokenizer, a byte at a time, as a state machine whose state is a small plain
 * value that can be saved and resumed.
 *
 * It also follows the language inside an attribute or an element: URL, JavaScript or CSS. Foreign
 * content is read as HTML, so CDATA sections are bogus comments. */
#ifndef PW_OUTPUT_HTML_TOKENIZER_H
#define PW_OUTPUT_HTML_TOKENIZER_H

#include "output/html/script.h"
#include "page/model.h"

enum { PW_HTML_NAME_SIZE = 24, PW_HTML_VALUE_SIZE = 64 };

/* Zeroed is the start of a page. It has no padding, and what no longer matters is zeroed, so
 * states can be compared as bytes. */
typedef struct pw_html_state {
  const pw_page_node *text; /* where the current tag began; the caller's to set */
  uint32_t offset;
  uint8_t mode;           /* the standard's state */
  uint8_t language;       /* a pw_html_language */
  uint8_t escape, dashes; /* progress through "<!--" and "-->" */
  uint8_t flags;
  pw_script script;
  char tag[PW_HTML_NAME_SIZE];
  char buffer[PW_HTML_VALUE_SIZE + 4]; /* the name, value or markup that is being read */
} pw_html_state;

typedef enum pw_html_event {
  PW_HTML_NOTHING,
  PW_HTML_LESS_THAN, /* a tag may begin at this byte */
  PW_HTML_START_TAG,
  PW_HTML_EMPTY_TAG, /* one that ends in "/>" */
  PW_HTML_END_TAG,
  PW_HTML_ID
} pw_html_event;

/* What one byte completed. Tags and ids with unknown parts are not reported. */
typedef struct pw_html_token {
  const pw_page_node *text;
  uint32_t offset;
  bool has_id;
  char name[PW_HTML_NAME_SIZE], id[PW_HTML_VALUE_SIZE + 4];
} pw_html_token;

/* An unquoted id can end with its tag, so the caller clears and tests `has_id` after any event. */
pw_html_event pw_html_step(pw_html_state *state, char byte, pw_html_token *token);
/* Passes over a value that is taken to hold no markup. */
void pw_html_skip_unknown(pw_html_state *state, bool is_number);
/* Whether only a "<" can change the state. */
bool pw_html_is_text(const pw_html_state *state);
/* Whether what comes next is part of the host in a script's source. */
bool pw_html_is_at_host(const pw_html_state *state);
/* Forgets the id that is being read, so that states which differ only in it become one. */
void pw_html_forget_id(pw_html_state *state);

/* Where the next byte falls in the syntax of HTML. */
typedef enum pw_html_position {
  PW_HTML_IN_TEXT,
  PW_HTML_IN_RAW_TEXT, /* of script, style, textarea, title and the like */
  PW_HTML_IN_COMMENT,
  PW_HTML_IN_TAG,
  PW_HTML_IN_DOUBLE_QUOTES,
  PW_HTML_IN_SINGLE_QUOTES,
  PW_HTML_IN_UNQUOTED
} pw_html_position;

/* What the text of the present attribute or element is. */
typedef enum pw_html_language {
  PW_HTML_LANGUAGE_PLAIN,
  PW_HTML_LANGUAGE_ID,
  PW_HTML_LANGUAGE_TYPE,        /* of a script element */
  PW_HTML_LANGUAGE_URL_START,   /* the scheme is still open */
  PW_HTML_LANGUAGE_SCRIPT_HOST, /* a script's source, which has not yet named a host or a path */
  PW_HTML_LANGUAGE_URL,
  PW_HTML_LANGUAGE_SCRIPT,
  PW_HTML_LANGUAGE_SCRIPT_URL,
  PW_HTML_LANGUAGE_STYLE,
  PW_HTML_LANGUAGE_DOCUMENT /* srcdoc */
} pw_html_language;

pw_html_position pw_html_position_of(const pw_html_state *state);

#endif
