/* Sink contexts: which characters it takes to get out of each HTML, URL, JavaScript or CSS context,
 * or to do harm inside it. */
#ifndef PW_OUTPUT_TAINT_SINK_H
#define PW_OUTPUT_TAINT_SINK_H

#include "base/text.h"
#include "output/html/tokenizer.h"
#include "page/taint.h"

/* The harmless word that a request carries, to show where its input lands. */
#define PW_SINK_MARKER "pwmarker"

/* The kinds of place in which an attacker's text takes effect. */
typedef enum pw_sink_context {
  PW_SINK_HARMLESS,
  PW_SINK_TAG,
  PW_SINK_CODE,
  PW_SINK_HOST,
  PW_SINK_SCHEME,
  PW_SINK_STYLE,
  PW_SINK_DOCUMENT
} pw_sink_context;

typedef struct pw_sink_exploit {
  const char *ability;     /* as in "it can ..." */
  char marker[64];         /* a harmless value around PW_SINK_MARKER that shows it */
  pw_sink_context reached; /* where that value puts PW_SINK_MARKER */
} pw_sink_exploit;

/* False if a value with this taint is safe where the tokenizer is in this state. */
bool pw_sink_find_exploit(const pw_html_state *state, const pw_taint *taint,
                          pw_sink_exploit *exploit);
pw_sink_context pw_sink_context_of(const pw_html_state *state);
/* Appends words such as "a JavaScript string in a double-quoted attribute". */
void pw_sink_describe(const pw_html_state *state, pw_text *text);

#endif
