/* What the kinds of findings mean, for readers who have only a report. */
#ifndef PW_REPORT_KINDS_H
#define PW_REPORT_KINDS_H

#include <stdbool.h>

/* One sentence; or the kind itself, if it is not one of ours. */
const char *pw_kinds_describe(const char *kind);
/* Whether the program goes on working in spite of it. */
bool pw_kinds_is_mild(const char *kind);

#endif
